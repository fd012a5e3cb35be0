//! `COMPILE_OPTIONS`, which are written for clspv. Those that OpenCL defines go to the driver; any
//! other would fail the build, and is dropped.

use super::fault::{Obstacle, Result};
use super::lexer::Word;
use super::script::Script;
use crate::device::Version;
use crate::format::Diagnostic;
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

const VERSIONS: [(&str, Option<Version>); 7] = [
    ("CL1.0", Some(Version::V1_0)),
    ("CL1.1", Some(Version::V1_1)),
    ("CL1.2", Some(Version::V1_2)),
    ("CL2.0", Some(Version::V2_0)),
    ("CL3.0", Some(Version::V3_0)),
    ("CLC++", None),
    ("CLC++2021", None),
];

#[derive(Clone)]
pub struct CompileOptions {
    kept: Vec<String>,
    pub dropped: Vec<String>,
    pub version: Version,
    pub numbering: Numbering,
}

impl Default for CompileOptions {
    /// As clspv has them.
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
    pub fn parse<'a>(script: &mut Script<'_, 'a>, opener: Word<'a>) -> Result<Self> {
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
        while let Some((word, text)) = words.next() {
            let added = options.add(script, word, &text, || words.next().map(|next| next.1));
            script.keep(added);
        }
        Ok(options)
    }

    fn add(
        &mut self,
        script: &mut Script,
        word: Word,
        text: &str,
        next: impl FnOnce() -> Option<String>,
    ) -> Result<()> {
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
            match VERSIONS.iter().find(|row| row.0.eq_ignore_ascii_case(&value)) {
                Some((_, Some(version))) => self.version = *version,
                Some((_, None)) => script.skip(Obstacle::Unsupported("C++ for OpenCL")),
                None => {
                    let known = VERSIONS.map(|row| row.0);
                    return Err(Diagnostic::unknown(word.span(), "language version", &value, known).into());
                }
            }
        } else if STANDARD_FLAGS.contains(&name) {
            self.kept.push(format!("-{name}"));
        } else if name != ARGUMENT_INFO {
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
