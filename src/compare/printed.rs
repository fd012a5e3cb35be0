//! Compares what kernels printed with what they should have.

use super::PrintedMismatch;
use crate::plan::{LineOrder, Printed};

pub fn judge_printed(printed: &Printed, actual: &[u8]) -> Option<PrintedMismatch> {
    let [mut expected, mut actual] = [&printed.text[..], actual]
        .map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    if printed.order == LineOrder::Any {
        expected.sort_unstable();
        actual.sort_unstable();
    }
    let at = (0..expected.len().max(actual.len())).find(|&at| expected.get(at) != actual.get(at))?;
    let show =
        |lines: &[&[u8]]| lines.get(at).map(|line| line[..line.len().min(400)].escape_ascii().to_string());
    Some(PrintedMismatch { line: printed.line, expected: show(&expected), actual: show(&actual) })
}
