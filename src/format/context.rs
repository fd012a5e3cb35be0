//! What every front end has while it parses one file: the text, the files beside it, and a place
//! for diagnostics.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3Default;

use super::text::{self, LineStarts};
use super::{Blank, Calculator, Diagnostic, Severity, Span, Strictness};
use crate::plan::limits::{EXPANDED_BYTES, FILE_PATTERNS_BYTES, describe_bytes};
use crate::plan::{Line, Pattern, SourceText};

/// A file shows no more diagnostics of one severity than this.
const MOST_DIAGNOSTICS: usize = 500;

/// Where a test file lies, and what it can draw on.
#[derive(Clone, Copy)]
pub struct TestLocation<'a> {
    pub path: &'a Path,
    pub suite_root: &'a Path,
    /// A program that the user pairs with a configuration-only file.
    pub paired_program: Option<&'a Path>,
    pub calculator: Calculator,
}

pub struct Context<'a> {
    pub text: &'a str,
    pub origin: TestLocation<'a>,
    pub named_files: Vec<PathBuf>,
    pub blanks: Vec<Blank>,
    /// What is left of [`EXPANDED_BYTES`].
    pub room: u64,
    strictness: Strictness,
    lines: LineStarts,
    diagnostics: Vec<Diagnostic>,
    seen: HashSet<Diagnostic>,
    counts: [usize; 3],
    pattern_bytes: u64,
    digest: Xxh3Default,
}

impl<'a> Context<'a> {
    pub fn new(text: &'a str, origin: TestLocation<'a>, strictness: Strictness) -> Self {
        let mut digest = Xxh3Default::new();
        digest.update(text.as_bytes());
        let (diagnostics, seen, counts, pattern_bytes) = Default::default();
        Self {
            text,
            origin,
            named_files: Vec::new(),
            blanks: Vec::new(),
            room: EXPANDED_BYTES,
            strictness,
            lines: LineStarts::new(text),
            diagnostics,
            seen,
            counts,
            pattern_bytes,
            digest,
        }
    }

    pub fn line(&self, span: &Span) -> Line {
        self.lines.line_of(span.start)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        let count = &mut self.counts[diagnostic.severity as usize];
        if *count < MOST_DIAGNOSTICS && self.seen.insert(diagnostic.clone()) {
            *count += 1;
            self.diagnostics.push(diagnostic);
        }
    }

    /// The value, or `None` once the error is reported.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    pub fn error_count(&self) -> usize {
        self.counts[Severity::Error as usize]
    }

    pub fn has_errors(&self) -> bool {
        self.error_count() > 0
    }

    /// Whether any further error would be dropped.
    pub fn is_full(&self) -> bool {
        self.error_count() >= MOST_DIAGNOSTICS
    }

    pub fn checks_portability(&self) -> bool {
        self.strictness == Strictness::Portable
    }

    pub fn allows_blanks(&self) -> bool {
        self.strictness == Strictness::Blessing
    }

    /// Counts what the text at `span` comes to once it is written out.
    pub fn spend(&mut self, bytes: u64, span: &Span) -> Result<(), Diagnostic> {
        let left = self.room.checked_sub(bytes);
        self.room = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| {
            let most = describe_bytes(EXPANDED_BYTES);
            let message =
                format!("written out for each type and lane, this file is larger than the limit of {most}");
            Diagnostic::error(span.clone(), message)
        })
    }

    /// Notes that Piglit's tester would refuse `what`.
    pub fn unportable(&mut self, span: Span, what: &str) {
        if self.checks_portability() {
            let message = format!("Piglit does not accept {what}");
            self.report(Diagnostic { severity: Severity::Unportable, ..Diagnostic::error(span, message) });
        }
    }

    /// One of the file's regular expressions, which share a size limit.
    pub fn pattern(&mut self, text: &str) -> Result<Pattern, String> {
        Pattern::parse_within(text, FILE_PATTERNS_BYTES, &mut self.pattern_bytes)
    }

    /// The folder of the test file.
    pub fn folder(&self) -> &'a Path {
        self.origin.path.parent().unwrap_or(Path::new(""))
    }

    /// Where the compiler looks for included files, whatever the working directory.
    pub fn include_folders(&self) -> Vec<PathBuf> {
        let own = std::path::absolute(self.folder().join(".")).ok();
        let mut folders: Vec<PathBuf> = own.into_iter().chain([self.origin.suite_root.to_owned()]).collect();
        folders.dedup();
        folders
    }

    /// Reads a file that the test names at `span`. It becomes part of the test's digest.
    pub fn read(&mut self, path: &Path, span: &Span) -> Result<Vec<u8>, Diagnostic> {
        let bytes = text::read_bytes(path).map_err(|error| {
            Diagnostic::error(span.clone(), format!("cannot read {}: {error}", path.display()))
        })?;
        self.digest.update(&bytes);
        self.named_files.push(path.to_owned());
        Ok(bytes)
    }

    pub fn read_source(&mut self, path: &Path, span: &Span) -> Result<SourceText, Diagnostic> {
        let text = text::decode(&self.read(path, span)?);
        if text.contains('\0') {
            return Err(Diagnostic::error(span.clone(), format!("{} holds a NUL byte", path.display())));
        }
        Ok(SourceText { origin: path.display().to_string(), text: text.into(), lines_before: 0 })
    }

    /// The part of this file at `span` as a program's source.
    pub fn inline_source(&self, span: &Span) -> SourceText {
        SourceText {
            origin: self.origin.path.display().to_string(),
            text: self.text[span.clone()].into(),
            lines_before: self.line(span).0 - 1,
        }
    }

    pub fn add_to_digest(&mut self, bytes: &[u8]) {
        self.digest.update(bytes);
    }

    /// The diagnostics in file order, and a digest of all that was read.
    pub fn finish(mut self) -> (Vec<Diagnostic>, u64) {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        (self.diagnostics, self.digest.digest())
    }
}
