//! Memory that a supervisor shares with one worker, for batches too bulky for the socket. It costs
//! nothing until it is first used.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::MmapMut;

pub struct Window {
    file: File,
    map: Option<MmapMut>,
}

impl Window {
    /// `file` is sealed against shrinking.
    pub fn new(file: File) -> Self {
        Self { file, map: None }
    }

    /// The bytes in `range`, which the window grows to hold.
    pub fn bytes(&mut self, range: std::ops::Range<usize>) -> io::Result<&mut [u8]> {
        let map = match self.map.take().filter(|map| map.len() >= range.end) {
            Some(map) => map,
            None => {
                if self.file.metadata()?.len() < range.end as u64 {
                    self.file.set_len(range.end as u64)?;
                }
                // SAFETY: the file cannot shrink, and the two sides take turns with each part of it. A
                // driver that writes out of turn changes only plain bytes, which are never used as indices.
                unsafe { MmapMut::map_mut(&self.file)? }
            }
        };
        Ok(&mut self.map.insert(map)[range])
    }
}
