//! The two comparisons, and exactly what Piglit's lets through that the strict one does not.

use serde::{Deserialize, Serialize};

use crate::plan::Rule;
use crate::value::FloatFormat;
use crate::value::Scalar;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// NaN, infinity and absolute tolerances mean what they say
    #[default]
    Strict,
    /// Pass whatever Piglit's tester passes
    Piglit,
}

pub fn piglit_accepts(rule: Rule, scalar: Scalar, expected: u64, actual: u64) -> bool {
    let Some(format) = scalar.float_format() else { return rule.accepts(scalar, expected, actual) };
    let rule = match rule {
        // Piglit takes the tolerance's bits for a count of ULP.
        Rule::Absolute(limit) if format == FloatFormat::Float => Rule::Ulp(format.narrow(limit) as f64),
        Rule::Absolute(_) | Rule::Ulp(_) => rule,
        _ => return rule.accepts(scalar, expected, actual),
    };
    // Its limit is NaN or infinite for these expected values, and no distance is greater than that.
    let has_no_limit = expected & !format.sign_bit() >= format.largest();
    // Its ULP is the gap away from zero, which at a power of two is twice the specification's.
    let (wanted, got) = (format.widen(expected), format.widen(actual));
    let is_near = matches!(rule, Rule::Ulp(limit) if (got - wanted).abs() / format.gap_at(wanted) <= limit);
    is_near || rule.accepts(scalar, expected, actual) || (has_no_limit && !format.widen(actual).is_nan())
}
