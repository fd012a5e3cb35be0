//! Recognises what no driver could fail: a program with no code, and an expectation that any
//! result meets. The front ends refuse a test that is nothing more.

use crate::plan::{Agreement, Check, Data, Expected, Rule, Values};
use crate::value::literal::invisible_slip;
use crate::value::{Lane, Scalar};

/// How many values of a series or of random data are tried.
const SAMPLED_VALUES: usize = 256;

/// Whether `source` holds anything but blanks and comments.
pub fn has_code(source: &str) -> bool {
    let is_blank = |c: char| c.is_whitespace() || invisible_slip(c.encode_utf8(&mut [0; 4])).is_some();
    let mut rest = source;
    loop {
        rest = rest.trim_start_matches(is_blank);
        let after_comment = match rest.split_at_checked(2) {
            Some(("//", comment)) => comment.split_once('\n').map(|(_, after)| after).or(Some("")),
            Some(("/*", comment)) => comment.split_once("*/").map(|(_, after)| after),
            _ => None,
        };
        match after_comment {
            Some(after) => rest = after,
            None => return !rest.is_empty(),
        }
    }
}

/// Whether some result would fail `check`.
pub fn can_fail(check: &Check) -> bool {
    match check {
        Check::Values(expected) => refuses_a_value(expected),
        Check::Depends(it) => it.variants.iter().any(|variant| refuses_a_value(&variant.1)),
        Check::Identical { .. } => true,
        Check::Agrees(Agreement { layout, rule, .. }) => {
            let ones = Data::listed(layout.clone(), layout.lanes().iter().map(|it| it.scalar.whole(1)));
            refuses_a_value(&Expected::whole(ones, *rule))
        }
        Check::RootMeanSquare { layout, limit, .. } => *limit < width_of_range(layout.scalar_at(0)),
        Check::Histogram { limit, .. } => *limit < 1.0,
        Check::Texels(region) => region.channels.iter().any(|&(lane, colour, tolerance)| {
            let scalar = region.layout.scalar_at(lane);
            scalar.extremes().iter().any(|&end| (scalar.real(end) / region.scale - colour).abs() > tolerance)
        }),
    }
}

fn width_of_range(scalar: Scalar) -> f64 {
    let [lowest, highest] = scalar.extremes();
    scalar.real(highest) - scalar.real(lowest)
}

/// Whether there is a number that one of the values may not be.
fn refuses_a_value(expected: &Expected) -> bool {
    let period = match &expected.data.values {
        Values::Cycle(list) => list.len(),
        _ if expected.data.layout.lanes().len() > SAMPLED_VALUES => return true,
        _ => SAMPLED_VALUES,
    };
    let refuses = |(index, (Lane { scalar, .. }, bits)): (usize, (Lane, u64))| {
        // A test for being at least minus infinity is how a script refuses NaN.
        let nan = scalar.float_format().filter(|_| matches!(expected.rule, Rule::Related(_)));
        let others = [bits, scalar.wrap(0x3333_3333_3333_3333), scalar.wrap(0x5555_5555_5555_5555)];
        let mut results = scalar.extremes().into_iter().chain(others).chain(nan.map(|it| it.quiet_nan()));
        results.any(|result| !expected.accepts(index, scalar, bits, result))
    };
    expected.data.iter().take(period.min(expected.value_count)).enumerate().any(refuses)
}
