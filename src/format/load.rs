//! Reads a test file and hands it to the front end that its extension names.

use std::path::Path;

use super::context::Context;
use super::text::{self, LineStarts};
use super::{Blank, Diagnostic, Severity, TestLocation, amber, piglit};
use crate::plan::{CaseName, Line, Plan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Cl,
    ProgramTest,
    Amber,
}

impl Format {
    /// Where two files share a stem, the earlier format gets the bare id.
    pub const EXTENSIONS: [(&str, Self); 3] =
        [("cl", Self::Cl), ("program_test", Self::ProgramTest), ("amber", Self::Amber)];

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::EXTENSIONS
            .into_iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known))
            .map(|(_, format)| format)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Normal,
    /// Also point out what Piglit's tester would refuse.
    Portable,
    /// Let a `?` stand for an expected value.
    Blessing,
}

pub struct Parsed {
    /// Without a plan there are errors, and these are the names of the cases that could be made out.
    pub plan: Result<Plan, Vec<CaseName>>,
    pub diagnostics: Vec<Diagnostic>,
    /// What the diagnostics point into; empty if there are none.
    pub text: String,
    /// Changes with the file, and with each file that it names.
    pub digest: u64,
    /// It is OpenCL C with no word about testing, so it may be only a part of another test.
    pub is_bare_source: bool,
    pub blanks: Vec<Blank>,
}

impl Parsed {
    /// A plan that no text stands behind.
    pub fn generated(plan: Plan, digest: u64) -> Self {
        let (diagnostics, text, blanks) = Default::default();
        Self { plan: Ok(plan), diagnostics, text, digest, is_bare_source: false, blanks }
    }

    /// A file that could not be read.
    pub fn unreadable(message: String) -> Self {
        let diagnostics = vec![Diagnostic::error(0..0, message)];
        Self { plan: Err(Vec::new()), diagnostics, ..Self::generated(Plan::default(), 0) }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn first_error(&self) -> Option<(Line, &str)> {
        let error = self.errors().next()?;
        Some((LineStarts::new(&self.text).line_of(error.span.start), &error.message))
    }
}

pub fn load(format: Format, origin: TestLocation, strictness: Strictness) -> Parsed {
    match text::read_bytes(origin.path) {
        Ok(bytes) => parse(format, bytes, origin, strictness),
        Err(error) => Parsed::unreadable(format!("cannot read {}: {error}", origin.path.display())),
    }
}

pub fn parse(format: Format, mut bytes: Vec<u8>, origin: TestLocation, strictness: Strictness) -> Parsed {
    let binary = if format == Format::ProgramTest { piglit::take_binary_section(&mut bytes) } else { None };
    let text = text::decode(&bytes);
    let mut context = Context::new(&text, origin, strictness);
    if format == Format::Amber {
        context.unportable(0..0, "AmberScript");
    } else if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
        context.unportable(0..0, "UTF-16");
    } else if format == Format::ProgramTest && bytes.starts_with("\u{feff}".as_bytes()) {
        context.unportable(0..0, "a byte-order mark");
    } else if context.checks_portability() && bytes.contains(&b'\r') && !bytes.contains(&b'\n') {
        context.unportable(0..0, "lines that end in a carriage return alone");
    }
    drop(bytes);
    let plan = if let Some(at) = text.find('\0') {
        let error = Diagnostic::error(at..at + 1, "the file holds a NUL byte");
        context.report(error.with_help("if it is UTF-16, save it with a byte-order mark, or as UTF-8"));
        Plan::default()
    } else {
        match format {
            Format::Cl => piglit::parse_cl(&mut context),
            Format::ProgramTest => piglit::parse_program_test(&mut context, binary),
            Format::Amber => amber::parse(&mut context),
        }
    };
    let plan = if context.has_errors() {
        Err(plan.cases.into_iter().map(|case| case.name).collect())
    } else {
        Ok(Plan { named_files: std::mem::take(&mut context.named_files), ..plan })
    };
    let blanks = std::mem::take(&mut context.blanks);
    let (diagnostics, digest) = context.finish();
    let is_bare_source = format == Format::Cl && !text.contains("/*!") && !text.contains("[test]");
    Parsed {
        blanks,
        is_bare_source,
        plan,
        text: if diagnostics.is_empty() { String::new() } else { text },
        diagnostics,
        digest,
    }
}
