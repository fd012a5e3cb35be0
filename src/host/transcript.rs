//! All that one process prints: shown as it comes, kept on disk, or neither.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use crate::plan::printable;

const CUT: &[u8] = b"\n[the rest is left out; --keep-output keeps all]\n";

pub struct Transcript {
    is_shown: bool,
    /// It has no name, and goes with its last part.
    spool: Option<Arc<File>>,
    /// What has been added since the last part was taken.
    pending: Range<u64>,
    /// How many more bytes it keeps.
    room: u64,
}

/// A part of a transcript that is kept.
#[derive(Clone)]
pub struct TranscriptPart(Arc<File>, Range<u64>);

impl Transcript {
    pub fn new(is_shown: bool, spool: Option<File>, room: u64) -> Self {
        Self { is_shown, spool: spool.map(Arc::new), pending: 0..0, room }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        if self.is_shown {
            let _ = io::stderr().write_all(printable(&String::from_utf8_lossy(bytes)).as_bytes());
        }
        if let Some(mut spool) = self.spool.as_deref().filter(|_| self.room > 0) {
            self.room = self.room.saturating_sub(bytes.len() as u64);
            let bytes = if self.room > 0 { bytes } else { CUT };
            // After a failed write the file is too short, which shows when it is copied.
            let _ = spool.write_all(bytes);
            self.pending.end += bytes.len() as u64;
        }
    }

    pub fn take_part(&mut self) -> Option<TranscriptPart> {
        let end = self.pending.end;
        Some(TranscriptPart(self.spool.clone()?, std::mem::replace(&mut self.pending, end..end)))
    }
}

impl TranscriptPart {
    pub fn copy_to(&self, sink: &mut impl Write) -> io::Result<()> {
        let (Self(spool, range), mut piece) = (self, vec![0; 64 << 10]);
        for start in range.clone().step_by(piece.len()) {
            let length = piece.len().min((range.end - start) as usize);
            spool.read_exact_at(&mut piece[..length], start)?;
            sink.write_all(&piece[..length])?;
        }
        Ok(())
    }
}
