//! The entry points for cargo-fuzz. They exist only under `--cfg fuzzing`.

use std::path::Path;

use crate::config::Config;
use crate::format::{self, Format, Strictness, TestLocation};

/// Parses `bytes` as a file with this extension, and renders what is wrong with it.
pub fn test_file(extension: &str, bytes: &[u8]) {
    let path = Path::new("/nonexistent/test").with_extension(extension);
    let Some(format) = Format::of(&path) else { return };
    let origin = TestLocation {
        path: &path,
        suite_root: Path::new("/nonexistent"),
        paired_program: None,
        calculator: crate::source::calculate,
    };
    let parsed = format::parse(format, bytes.to_vec(), origin, Strictness::Portable);
    assert_eq!(parsed.plan.is_err(), parsed.first_error().is_some());
    assert!(parsed.diagnostics.iter().all(|diagnostic| parsed.text.get(diagnostic.span.clone()).is_some()));
    format::render("test", &parsed.text, parsed.diagnostics.iter().take(3));
    let objects = parsed
        .plan
        .iter()
        .flat_map(|plan| &plan.cases)
        .filter_map(|case| case.steps())
        .flat_map(|it| &it.procedure.objects);
    for object in objects.filter(|object| object.byte_size() <= 4096).take(20) {
        assert_eq!(object.contents.to_bytes(0).map(|bytes| bytes.len() as u64), Ok(object.byte_size()));
    }
}

/// Parses `bytes` as `runner.toml`.
pub fn config(bytes: &[u8]) {
    let text = format::text::decode(bytes);
    if let Err(error) = Config::parse(&text) {
        format::render("runner.toml", &text, [&error]);
    }
}
