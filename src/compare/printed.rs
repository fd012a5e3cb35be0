//! Compares what kernels printed with what they should have.

use super::PrintedMismatch;
use crate::plan::{LineOrder, Printed};

/// Of several right texts, a mismatch is with the one that agrees the longest.
pub fn judge_printed(printed: &Printed, actual: &[u8]) -> Option<PrintedMismatch> {
    let actual = lines_of(actual, printed.order);
    let departures = printed.texts.iter().rev().map(|text| {
        let expected = lines_of(text, printed.order);
        let at = (0..expected.len().max(actual.len())).find(|&at| expected.get(at) != actual.get(at))?;
        Some((at, expected))
    });
    let (at, expected) = departures.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|it| it.0)?;
    let show =
        |lines: &[&[u8]]| lines.get(at).map(|line| line[..line.len().min(400)].escape_ascii().to_string());
    Some(PrintedMismatch { line: printed.line, expected: show(&expected), actual: show(&actual) })
}

fn lines_of(text: &[u8], order: LineOrder) -> Vec<&[u8]> {
    let mut lines = Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n'));
    if order == LineOrder::Any {
        lines.sort_unstable();
    }
    lines
}
