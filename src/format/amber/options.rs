//! `COMPILE_OPTIONS`, which are written for clspv. Those that OpenCL defines go to the driver; any
//! other would fail the build, and is dropped.

use super::fault::{Obstacle, StatementResult};
use super::lexer::Word;
use super::script::Script;
use crate::device::Version;
use crate::format::Diagnostic;
use crate::format::diagnostic::spelt_out;
use crate::plan::Numbering;
use crate::value::literal;

/// Binding by name or by descriptor needs the kernel's signature.
const ARGUMENT_INFO: &str = "cl-kernel-arg-info";

/// The compiler flags in the OpenCL API specification.
const STANDARD_FLAGS: [&str; 14] = [
    "w",
    "Werror",
    "cl-single-precision-constant",
    "cl-denorms-are-zero",
    "cl-fp32-correctly-rounded-divide-sqrt",
    "cl-opt-disable",
    "cl-strict-aliasing",
    "cl-uniform-work-group-size",
    "cl-no-subgroup-ifp",
    "cl-mad-enable",
    "cl-no-signed-zeros",
    "cl-unsafe-math-optimizations",
    "cl-finite-math-only",
    "cl-fast-relaxed-math",
];

const CPP_VERSIONS: [&str; 2] = ["CLC++", "CLC++2021"];

#[derive(Clone)]
pub struct CompileOptions {
    kept: Vec<String>,
    pub dropped: Vec<String>,
    pub version: Version,
    pub numbering: Numbering,
}

impl Default for CompileOptions {
    /// clspv's defaults.
    fn default() -> Self {
        Self {
            kept: Vec::new(),
            dropped: Vec::new(),
            version: Version::V1_2,
            numbering: Numbering::Resources,
        }
    }
}

impl CompileOptions {
    /// Reads the words after the first line of the block that `opener` starts.
    pub fn parse<'a>(script: &mut Script<'_, 'a>, opener: Word<'a>) -> StatementResult<Self> {
        let mut words: Vec<(Word, String)> = Vec::new();
        script.list(opener, |_, word| {
            if let Some(slip) = literal::typing_slip(word.text) {
                return Err(word.error(format!("bad option {word}: {slip}")).into());
            }
            // Amber joins the options into one command line, so quotes do not keep words together.
            words.extend(word.unquoted()?.split_whitespace().map(|text| (word, text.to_owned())));
            Ok(())
        })?;
        let mut options = Self::default();
        let mut words = words.into_iter();
        // One of clspv's options may have its value in the next word.
        let mut may_be_value = false;
        while let Some((word, text)) = words.next() {
            if !text.starts_with('-') && !may_be_value {
                script
                    .report(word.error(format!("`{}` is no option, since it has no `-`", spelt_out(&text))));
                continue;
            }
            let dropped = options.dropped.len();
            let added = options.add(script, word, &text, || words.next().map(|next| next.1));
            script.keep(added);
            may_be_value = options.dropped.len() > dropped && text.starts_with('-') && !text.contains('=');
        }
        Ok(options)
    }

    fn add(
        &mut self,
        script: &mut Script,
        word: Word,
        text: &str,
        next: impl FnOnce() -> Option<String>,
    ) -> StatementResult<()> {
        let name = text.strip_prefix("--").or(text.strip_prefix('-')).unwrap_or_default();
        let value = |attached: &str| match attached.strip_prefix('=').unwrap_or(attached) {
            "" => next().ok_or_else(|| word.error(format!("expected a value after {word}"))),
            attached => Ok(attached.to_owned()),
        };
        if let Some(attached) = name.strip_prefix('D') {
            self.kept.push(format!("-D {}", value(attached)?));
        } else if let Some(attached) = name.strip_prefix('I') {
            self.kept.push(format!("-I {}", value(attached)?));
        } else if let Some(attached) = name.strip_prefix("cl-std") {
            let value = value(attached)?;
            let names = Version::LANGUAGES.map(|version| format!("CL{version}"));
            match names.iter().position(|name| name.eq_ignore_ascii_case(&value)) {
                Some(index) => self.version = Version::LANGUAGES[index],
                None if CPP_VERSIONS.contains(&value.to_uppercase().as_str()) => {
                    script.skip(Obstacle::Unsupported("C++ for OpenCL"));
                }
                None => {
                    let known = names.iter().map(String::as_str).chain(CPP_VERSIONS);
                    return Err(Diagnostic::unknown(word.span(), "language version", &value, known).into());
                }
            }
        } else if STANDARD_FLAGS.contains(&name) {
            self.kept.push(format!("-{name}"));
        } else if name != ARGUMENT_INFO {
            if let Some(meant) = misspelt_flag(text) {
                let error = word.error(format!("unknown option `{}`", spelt_out(text)));
                return Err(error.with_help(format!("did you mean `-{meant}`?")).into());
            }
            if let Some(setting) = name.strip_prefix("cluster-pod-kernel-args") {
                let is_off = ["=0", "=false"].contains(&setting.to_lowercase().as_str());
                self.numbering = if is_off { Numbering::All } else { Numbering::Resources };
            }
            self.dropped.push(text.to_owned());
        }
        Ok(())
    }

    /// Without `-cl-std`, which depends on the device.
    pub fn for_driver(&self) -> String {
        self.kept.iter().fold(format!("-{ARGUMENT_INFO}"), |all, option| all + " " + option)
    }

    pub fn byte_size(&self) -> usize {
        self.kept.iter().chain(&self.dropped).map(|option| size_of::<String>() + option.len()).sum()
    }
}

/// The flag of OpenCL's that `option` is all but the same as. Dropping it would weaken the test unseen.
fn misspelt_flag(option: &str) -> Option<&'static str> {
    const MOST_EDITS: usize = 2;
    let name = option.trim_start_matches('-').replace('_', "-").to_lowercase();
    // Short names are that near to many of clspv's.
    let mut flags = STANDARD_FLAGS.into_iter().filter(|flag| flag.len() > 2 * MOST_EDITS);
    flags.find(|flag| {
        name.len().abs_diff(flag.len()) <= MOST_EDITS
            && strsim::damerau_levenshtein(&name, &flag.to_lowercase()) <= MOST_EDITS
    })
}
