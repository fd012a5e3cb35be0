//! Finds a test that no wrong result could fail.

use super::keys::Key;
use super::sections::Section;
use super::words::Words;
use crate::format::{Diagnostic, vacuity};
use crate::plan::{Check, Contents, Expectation, Polarity, Rule, Steps};

/// Says so if no wrong result could fail `steps`, which come from a `[test]` and its `[launch]` sections.
pub fn emptiness(sections: &[&Section], steps: &Steps) -> Option<Diagnostic> {
    let test = sections[0];
    let checks = |expectation: &Expectation| {
        let is_poisoned =
            matches!(steps.procedure.objects[expectation.object.0].contents, Contents::Poison(_));
        let checks_writing = is_poisoned
            && expectation.polarity == Polarity::MustMatch
            && asks_for_any_float(&expectation.check);
        checks_writing || vacuity::can_fail(&expectation.check)
    };
    if steps.expectations.iter().any(checks) {
        return None;
    }
    let output = sections.iter().find_map(|section| section.all(Key::ArgOut).next());
    let negation = test.entry(Key::ExpectTestFail).filter(|entry| entry.parse(Words::boolean) == Ok(true));
    let expects_error = steps.procedure.launches().iter().any(|launch| launch.expected_error.is_some());
    let without_output = "this test has no `arg_out`, so it checks no result";
    let error = match (output, negation) {
        (None, Some(entry)) => {
            return Some(entry.error("`expect_test_fail` needs an `arg_out` that can mismatch"));
        }
        _ if steps.printed.is_some() || expects_error => return None,
        (Some(entry), _) => {
            entry.error("every output of this test accepts any value, so it checks no result")
        }
        // A kernel with no buffer or image has no result to check.
        (None, None) if steps.procedure.objects.is_empty() => {
            return Some(Diagnostic::warning(test.span.clone(), without_output));
        }
        (None, None) => Diagnostic::error(test.span.clone(), without_output),
    };
    Some(error.with_help("if the launch alone is the test, add `expect_printf: \"\"`"))
}

/// Piglit's corpus writes 2^24 ulp for a function whose accuracy is left open, and that still
/// checks that a result is written. 2^11 and 2^53 are the same for half and double.
fn asks_for_any_float(check: &Check) -> bool {
    let Check::Values(expected) = check else { return false };
    let precision = expected.data.layout.scalar_at(0).float_format().map(|format| format.precision());
    let is_idiom =
        |precision| [24, precision].iter().any(|bits| expected.rule == Rule::Ulp((1_u64 << bits) as f64));
    expected.choices.is_empty() && precision.is_some_and(is_idiom)
}
