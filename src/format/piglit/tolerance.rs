//! The rule that an output is compared by.

use super::types::Type;
use super::values::{Direction, check_float_spelling};
use super::words::{ValueResult, Words};
use crate::format::context::Context;
use crate::plan::Rule;
use crate::value::{Scalar, literal};

/// `tolerance T [ulp|relative]`, `tolerance T%`, `exact` or nothing.
pub fn rule(
    context: &mut Context,
    words: &mut Words,
    element: &Type,
    direction: Direction,
) -> ValueResult<Option<Rule>> {
    let exact = words.eat("exact");
    if !exact && !words.eat("tolerance") {
        return Ok(None);
    }
    if direction == Direction::In {
        return Err(words.error("only `arg_out` is compared, so this belongs there"));
    }
    if exact {
        context.unportable(words.span(), "`exact`");
        return Ok(Some(Rule::Bits));
    }
    let text = words.word("a tolerance")?;
    let (at_number, span) = (words.clone(), words.span());
    let real =
        |text| match literal::real(text).map_err(|error| at_number.literal_error("a tolerance", error))? {
            limit if limit.is_nan() || limit < 0.0 => {
                Err(at_number.error("a tolerance cannot be negative or NaN"))
            }
            limit => Ok(limit),
        };
    let rule = if words.eat("ulp") {
        // A type list may mix integers, which then have to be equal, with floats.
        if !element.has_floats && !element.is_generic() {
            return Err(
                words.error(format!("`ulp` is for floating-point types, not {}", element.layout.name()))
            );
        }
        let whole = literal::unsigned(text);
        if whole.is_err() {
            context.unportable(span, "a fraction of a ULP");
        }
        Rule::Ulp(whole.map_or_else(|_| real(text), |whole| Ok(whole as f64))?)
    } else if let Some(share) = text.strip_suffix('%').or_else(|| words.eat("%").then_some(text)) {
        context.unportable(span, "a relative tolerance");
        Rule::Percent(real(share)?)
    } else if words.eat("relative") {
        context.unportable(span, "a relative tolerance");
        Rule::Percent(100.0 * real(text)?)
    } else if !element.has_floats {
        Rule::Distance(literal::unsigned(text).map_err(|error| words.literal_error("a tolerance", error))?)
    } else {
        let limit = real(text)?;
        check_float_spelling(context, words, text);
        let format = element.uniform.and_then(Scalar::float_format);
        let narrowed = format.map(|format| format.widen(format.narrow(limit)));
        Rule::Absolute(narrowed.filter(|narrowed| narrowed.is_finite()).unwrap_or(limit))
    };
    Ok(Some(rule))
}
