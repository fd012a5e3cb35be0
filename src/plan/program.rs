//! Programs: what is handed to the driver's compiler, and what should come of it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BuildText, Language, SkipReason, TextCheck};
use crate::device::quirks::StickyOptions;
use crate::device::{Device, Version};

pub const SPIRV_MAGIC: u32 = 0x0723_0203;

/// An index into a plan's programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ProgramId(pub usize);

#[derive(Clone, Debug)]
pub struct Program {
    pub recipe: Recipe,
    pub language: Language,
    pub expectation: BuildExpectation,
    pub text_checks: Vec<TextCheck>,
    /// Things a reader of the result should know, such as options that were dropped.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildExpectation {
    Builds,
    Fails,
}

/// The part of a program that a worker needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    pub code: Code,
    pub options: String,
    /// Searched after the `-I` folders in the options.
    pub include_folders: Vec<PathBuf>,
    /// Build, fetch the device's binary, and run a second program made from that.
    pub round_trip: bool,
    /// Send the built program's binary back.
    pub reports_binary: bool,
    /// A kernel that must exist, whether or not a case launches it.
    pub required_kernel: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Code {
    Source(SourceText),
    /// Compiled unit by unit, then linked.
    Linked(Arc<Linkage>),
    Binary(Arc<[u8]>),
    Spirv {
        module: Arc<[u8]>,
        constants: Vec<SpecConstant>,
    },
}

/// OpenCL C text. Its lines are numbered as in the file at `origin`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceText {
    pub origin: String,
    pub text: Arc<str>,
    /// The lines of that file that come before `text`.
    pub lines_before: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Linkage {
    pub units: Vec<SourceText>,
    pub headers: Vec<EmbeddedHeader>,
    /// Each is linked into a library of its own first.
    pub libraries: Vec<SourceText>,
    pub options: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EmbeddedHeader {
    pub name: String,
    pub source: SourceText,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpecConstant {
    pub id: u32,
    pub value: Vec<u8>,
}

impl Program {
    /// A program that should simply build.
    pub fn new(code: Code, options: String, language: Language) -> Self {
        Self {
            recipe: Recipe {
                code,
                options,
                include_folders: Vec::new(),
                round_trip: false,
                reports_binary: false,
                required_kernel: None,
            },
            language,
            expectation: BuildExpectation::Builds,
            text_checks: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// What the driver gets: its own options, the user's, and the language version unless those name one.
    pub fn options_with(&self, added: &str, language: Option<Version>) -> String {
        let mut options = vec![self.recipe.options.clone(), added.to_owned()];
        let takes_version = !matches!(self.recipe.code, Code::Spirv { .. })
            && !options.iter().any(|it| it.contains("-cl-std"));
        let version = language.filter(|&version| takes_version && version > Version::V1_0);
        options.extend(version.map(|version| format!("-cl-std=CL{version}")));
        options.retain(|part| !part.trim().is_empty());
        options.join(" ").trim().to_owned()
    }

    /// Whether its outcome could turn on options that earlier builds have left behind.
    pub fn is_swayed_by(&self, earlier: StickyOptions) -> bool {
        let mut own = StickyOptions::default();
        own.add_from(&self.recipe.options);
        let needs_warnings = !own.silences_warnings && (own.fails_on_warnings || self.checks(BuildText::Log));
        (earlier.silences_warnings && needs_warnings) || (earlier.fails_on_warnings && !own.fails_on_warnings)
    }

    pub fn checks(&self, text: BuildText) -> bool {
        self.text_checks.iter().any(|check| check.text == text)
    }

    /// The language version to build with, if `device` can take this program at all.
    pub fn admit(&self, device: &Device, cap: Option<Version>) -> Result<Version, SkipReason> {
        let lacks = |what: &str| Err(SkipReason::Lacks(what.to_owned()));
        match &self.recipe.code {
            Code::Source(_) | Code::Linked(_) | Code::Spirv { .. } if device.lacks_compiler => {
                lacks("a compiler, and CL_DEVICE_COMPILER_AVAILABLE is false")
            }
            Code::Linked(_) if !device.linker => lacks("separate compilation and linking"),
            Code::Spirv { .. } if !device.takes_spirv() => lacks("SPIR-V"),
            Code::Spirv { constants, .. }
                if !constants.is_empty() && device.api_version() < (Version { major: 2, minor: 2 }) =>
            {
                lacks("specialisation constants")
            }
            Code::Spirv { module, .. } => lack_for_spirv(module, self.recipe.code.spirv_version(), device)
                .map_or_else(|| self.language.choose(device, cap), |it| lacks(&it)),
            _ => self.language.choose(device, cap),
        }
    }
}

fn spirv_word(module: &[u8], at: usize) -> Option<u32> {
    let read =
        if module.starts_with(&SPIRV_MAGIC.to_be_bytes()) { u32::from_be_bytes } else { u32::from_le_bytes };
    Some(read(*module.as_chunks().0.get(at)?))
}

/// What a module needs and the device lacks. One that is malformed is the driver's to refuse.
fn lack_for_spirv(module: &[u8], version: Option<Version>, device: &Device) -> Option<String> {
    const OP_MEMORY_MODEL: u32 = 14;
    let (word, version) = (|at| spirv_word(module, at), version?);
    if !device.spirv_versions().any(|offered| offered == version.to_string()) {
        return Some(format!("SPIR-V {version}, and CL_DEVICE_IL_VERSION is {}", device.il_version));
    }
    let mut instructions = std::iter::successors(Some(5), |&at| Some(at + (word(at)? as usize >> 16).max(1)));
    let memory_model = instructions.find(|&at| word(at).is_some_and(|it| it & 0xffff == OP_MEMORY_MODEL))?;
    let bits = [(1, 32), (2, 64)].into_iter().find(|model| word(memory_model + 1) == Some(model.0))?.1;
    (bits != device.address_bits).then(|| {
        format!("{bits}-bit addresses for its SPIR-V, and CL_DEVICE_ADDRESS_BITS is {}", device.address_bits)
    })
}

impl Code {
    /// For a build that only shows whether anything builds.
    pub fn empty_kernel() -> Self {
        let text = "kernel void control(void) {}".into();
        Self::Source(SourceText { origin: "(control)".to_owned(), text, lines_before: 0 })
    }

    pub fn spirv_version(&self) -> Option<Version> {
        let Self::Spirv { module, .. } = self else { return None };
        let [_, major, minor, _] = spirv_word(module, 1)?.to_be_bytes();
        (spirv_word(module, 0)? == SPIRV_MAGIC)
            .then_some(Version { major: major.into(), minor: minor.into() })
    }

    pub fn sources(&self) -> Vec<&SourceText> {
        match self {
            Self::Source(source) => vec![source],
            Self::Linked(linkage) => {
                let headers = linkage.headers.iter().map(|header| &header.source);
                linkage.units.iter().chain(&linkage.libraries).chain(headers).collect()
            }
            Self::Binary(_) | Self::Spirv { .. } => Vec::new(),
        }
    }
}
