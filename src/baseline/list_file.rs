//! What baselines, skips and flakes have in common as files: their reading, and their errors.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ruzstd::decoding::StreamingDecoder;

use crate::format::{self, Diagnostic, text};
use crate::plan::Line;
use crate::plan::limits::{FILE_BYTES, describe_bytes};

const MOST_ERRORS: usize = 20;
/// What a spreadsheet may put between cells.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// Rendered diagnostics.
    #[error("{}", .0.trim_start_matches("error: ").trim_end())]
    Invalid(String),
    #[error(
        "{place}: a list may hold at most {most} regular expressions, of 32 MiB once compiled; plain names are not limited"
    )]
    TooManyPatterns { place: String, most: usize },
}

impl ListError {
    pub(super) fn check(path: &Path, text: &str, errors: &[Diagnostic]) -> Result<(), Self> {
        let shown = errors.iter().take(MOST_ERRORS);
        let render = || format::render(&path.display().to_string(), text, shown);
        if errors.is_empty() { Ok(()) } else { Err(Self::Invalid(render())) }
    }
}

/// As in deqp-runner, `NAME.zst` takes the place of `NAME`.
pub fn compressed_form(path: &Path) -> Option<PathBuf> {
    let named = path.extension().is_some_and(|it| it == "zst").then(|| path.to_owned());
    named.or_else(|| Some(path.with_added_extension("zst")).filter(|path| path.exists()))
}

pub fn read_list_bytes(path: &Path) -> io::Result<Vec<u8>> {
    if path.canonicalize().is_ok_and(|path| path == Path::new("/dev/null")) {
        return Ok(Vec::new());
    }
    let Some(compressed) = compressed_form(path) else { return text::read_bytes(path) };
    let (packed, mut bytes) = (text::read_bytes(&compressed)?, Vec::new());
    let mut rest = &packed[..];
    // Lists that were joined by `cat` are several frames.
    while !rest.is_empty() {
        let room = FILE_BYTES + 1 - bytes.len() as u64;
        StreamingDecoder::new(&mut rest).map_err(io::Error::other)?.take(room).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > FILE_BYTES {
            return Err(io::Error::other(format!("it unpacks to more than {}", describe_bytes(FILE_BYTES))));
        }
    }
    // One of the two is stale, and a checkout leaves no dates to tell which.
    if compressed != path && path.exists() && text::read_bytes(path)? != bytes {
        let other = compressed.display();
        return Err(io::Error::other(format!(
            "{other} would take its place, and differs; remove one of them"
        )));
    }
    Ok(bytes)
}

pub fn read_list(path: &Path) -> Result<String, ListError> {
    let unreadable = |cause| ListError::Unreadable { path: path.to_owned(), cause };
    let text = text::decode(&read_list_bytes(path).map_err(unreadable)?);
    if text.contains('\0') {
        return Err(unreadable(io::Error::other("it holds a NUL byte; if it is UTF-16, save it as UTF-8")));
    }
    Ok(text)
}

/// A line without what `cat` and spreadsheets add: a byte-order mark, empty cells, and quotes around it all.
pub(super) fn bare(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    let line = line.trim_end_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let inner = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.replace("\"\"", "").contains('"')).unwrap_or(line)
}

pub(super) fn is_comment(line: &str) -> bool {
    bare(line).trim_start_matches('"').starts_with('#')
}

/// The lines that say something.
pub(super) fn meaningful_lines(text: &str) -> impl Iterator<Item = (Line, &str)> {
    let lines = (1..).map(Line).zip(text.lines().map(bare));
    lines.filter(|(_, line)| !line.is_empty() && !is_comment(line) && !matches!(*line, "sep=" | "sep=|"))
}
