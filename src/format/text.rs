//! Turns files as people save them into text with `\n` line ends.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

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

/// UTF-8, unless a byte-order mark says otherwise. A byte that does not fit becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = UTF_8.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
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
