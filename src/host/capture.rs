//! Drains one of a worker's output streams. However much comes, only its start and end are kept.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, Read};

use serde::{Deserialize, Serialize};

use crate::plan::limits::CAPTURED_BYTES;

const TAIL_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutputStream {
    Stdout,
    Stderr,
}

pub struct Capture {
    /// `None` once every writer has gone.
    pub pipe: Option<PipeReader>,
    kept: Captured,
}

#[derive(Default)]
pub struct Captured {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    total: usize,
}

impl Capture {
    pub fn new(pipe: PipeReader) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe: Some(pipe), kept: Captured::default() })
    }

    /// Reads what is waiting, but not for ever: a flood must not keep a deadline from being seen.
    pub fn drain(&mut self, scratch: &mut [u8], mut on_bytes: impl FnMut(&[u8])) {
        for _ in 0..32 {
            match self.pipe.as_mut().map(|pipe| pipe.read(scratch)) {
                Some(Ok(count @ 1..)) => {
                    self.kept.push(&scratch[..count]);
                    on_bytes(&scratch[..count]);
                }
                Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
                Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => return,
                _ => return self.pipe = None,
            }
        }
    }

    pub fn take(&mut self) -> Captured {
        std::mem::take(&mut self.kept)
    }
}

impl Captured {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len();
        let (head, rest) = bytes.split_at(bytes.len().min(CAPTURED_BYTES - self.head.len()));
        self.head.extend(head);
        self.tail.extend(&rest[rest.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }

    /// All that was kept. It is whole if it is no longer than [`CAPTURED_BYTES`].
    pub fn bytes(&self) -> Vec<u8> {
        self.head.iter().chain(&self.tail).copied().collect()
    }

    /// The first and last few KiB, for a person to read.
    pub fn excerpt(&self) -> String {
        let bytes = self.bytes();
        if self.total <= 2 * TAIL_BYTES {
            return String::from_utf8_lossy(&bytes).into_owned();
        }
        let [head, tail] =
            [&bytes[..TAIL_BYTES], &bytes[bytes.len() - TAIL_BYTES..]].map(String::from_utf8_lossy);
        format!("{head}\n[{} bytes left out]\n{tail}", self.total - 2 * TAIL_BYTES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_first_and_last_words() {
        let mut captured = Captured::default();
        captured.push(b"first ");
        (0..1000).for_each(|_| captured.push(&[b'x'; 1000]));
        captured.push(b" last");
        let excerpt = captured.excerpt();
        assert!(excerpt.starts_with("first x") && excerpt.ends_with("x last"));
        assert!(excerpt.contains("[991819 bytes left out]"));
        assert_eq!(captured.bytes().len(), CAPTURED_BYTES + TAIL_BYTES);
    }
}
