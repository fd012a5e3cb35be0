//! Turns files as people save them into text with `\n` line ends.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::Span;
use crate::plan::Line;
use crate::plan::limits::{FILE_BYTES, describe_bytes};

/// Reads a regular file within the size limit. Opening anything else, such as a pipe, could block.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    if metadata.len() > FILE_BYTES {
        return Err(io::Error::other(format!("larger than the limit of {}", describe_bytes(FILE_BYTES))));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read(path: &Path) -> io::Result<String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// Follows a byte-order mark. Without one, whatever is not UTF-8 is taken for Latin-1.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// `text` with the line ends and the byte-order mark of `original`, for a file that is rewritten.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let has_crlf = UTF_8.decode(original).0.contains("\r\n");
    let text = if has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
    let marked = format!("\u{feff}{text}");
    match original {
        [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}

/// Where each line of a text starts.
pub struct LineStarts(Vec<usize>);

impl LineStarts {
    pub fn new(text: &str) -> Self {
        Self([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    pub fn line_of(&self, offset: usize) -> Line {
        Line(self.0.partition_point(|&start| start <= offset))
    }

    pub fn start_of(&self, line: Line) -> usize {
        self.0[line.0 - 1]
    }
}

/// Where `part`, a slice of `whole`, lies.
pub fn span_of(whole: &str, part: &str) -> Span {
    let start = offset_in(whole, part);
    start..start + part.len()
}

/// Where `part`, a slice of `whole`, starts.
pub fn offset_in(whole: &str, part: &str) -> usize {
    nom::Offset::offset(whole, part)
}
