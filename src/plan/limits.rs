//! Bounds on what a test may ask for. They are checked before anything is allocated.

use std::time::Duration;

/// A test file, or a file that a test names.
pub const FILE_BYTES: u64 = 64 << 20;
/// One buffer or image. A smaller one that the device cannot hold is a skip.
pub const OBJECT_BYTES: u64 = 256 << 30;
/// The name of a case, a kernel or a struct.
pub const NAME_BYTES: usize = 1024;
/// All the structs of one file.
pub const STRUCT_BYTES: u64 = 256 << 10;
/// An argument passed by value, and so one struct.
pub const VALUE_BYTES: u64 = 64 << 10;
/// The cases of one file, after type lists are expanded.
pub const CASES_PER_FILE: usize = 100_000;
/// The types, widths and parameter values of one test, multiplied.
pub const COMBINATIONS: usize = 10_000;
/// The names, numbers and operators of one formula.
pub const FORMULA_TERMS: usize = 100;
/// A program's binary that a test looks into.
pub const SEARCHED_BINARY_BYTES: usize = 15 << 20;
/// What one file may add up to, once the files that it names and the parts that it reuses are written out.
pub const EXPANDED_BYTES: u64 = 256 << 20;
/// How often a step may be repeated.
pub const REPETITIONS: u64 = 1_000_000;
/// The text of one regular expression.
pub const PATTERN_TEXT_BYTES: usize = 64 << 10;
/// One regular expression, once it is compiled.
pub const PATTERN_BYTES: u64 = 10 << 20;
/// All the regular expressions of one test file, once they are compiled.
pub const FILE_PATTERNS_BYTES: u64 = 16 << 20;
/// The tail behind every buffer, in which a write past its end shows.
pub const GUARD_BYTES: usize = 4 << 10;
/// What is kept of each of a driver's output streams for one case, and of a build log.
pub const CAPTURED_BYTES: usize = 64 << 10;
/// The longest deadline, which stands for none.
pub const NO_DEADLINE: Duration = Duration::from_secs(365 * 24 * 3600);

/// A byte count in the largest binary unit that divides it. It is never rounded, since limits and
/// overruns are stated to the byte.
pub fn describe_bytes(bytes: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units.into_iter().find(|&(shift, _)| bytes != 0 && bytes.trailing_zeros() >= shift) {
        Some((shift, unit)) => format!("{} {unit}", bytes >> shift),
        None if bytes == 1 => "1 byte".to_owned(),
        None => format!("{bytes} bytes"),
    }
}
