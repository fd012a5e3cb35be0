//! Turns the addresses that a lost worker left into frames, with the symbols that its libraries have.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

use blazesym::symbolize::source::{Elf, Source};
use blazesym::symbolize::{Input, Symbolized, Symbolizer};

use crate::outcome::StackFrame;
use crate::protocol::RawTrace;

const MOST_TRACE_BYTES: u64 = 4 << 20;
const MOST_FRAMES: usize = 32;
/// A C++ name can run to many kilobytes.
const MOST_NAME_CHARACTERS: usize = 300;

thread_local! {
    /// It keeps the tables that it has read, and a driver that crashes once crashes often.
    static SYMBOLIZER: Symbolizer = Symbolizer::builder().enable_inlined_fns(false).build();
}

/// Empty if the worker left nothing.
pub fn read(file: &File) -> Vec<StackFrame> {
    let mut bytes = vec![0; file.metadata().map_or(0, |it| it.len().min(MOST_TRACE_BYTES)) as usize];
    if bytes.is_empty() || file.read_exact_at(&mut bytes, 0).is_err() {
        return Vec::new();
    }
    let (text, own) = (String::from_utf8_lossy(&bytes), std::env::current_exe().unwrap_or_default());
    let places = RawTrace::parse(&text).0;
    // clcheck's own frames say nothing of the driver, unless the fault is in them.
    let first_own = places.iter().position(|place| place.is_some_and(|(path, _)| path == own));
    let count = first_own.filter(|&at| at > 0).unwrap_or(usize::MAX).min(MOST_FRAMES);
    places.into_iter().take(count).map(|place| place.map(frame).unwrap_or_default()).collect()
}

fn frame((path, offset): (&Path, u64)) -> StackFrame {
    let library = path.file_name().map(|name| name.to_string_lossy().into_owned());
    let mut frame = StackFrame { library, offset: Some(offset), ..StackFrame::default() };
    SYMBOLIZER.with(|symbolizer| {
        let source = Source::Elf(Elf::new(path));
        let found = path.is_file().then(|| symbolizer.symbolize_single(&source, Input::VirtOffset(offset)));
        if let Some(Ok(Symbolized::Sym(symbol))) = found {
            frame.function =
                Some(console::truncate_str(&symbol.name, MOST_NAME_CHARACTERS, "...").into_owned());
            frame.source =
                symbol.code_info.and_then(|it| Some(format!("{}:{}", it.file.display(), it.line?)));
        }
    });
    frame
}
