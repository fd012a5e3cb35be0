//! Number literals as C writes them, parsed to bit patterns.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1, hex_digit0, hex_digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize, value};
use nom::number::complete::recognize_float;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::{FloatFormat, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LiteralError {
    #[error("expected an integer")]
    NotAnInteger,
    #[error("expected a number")]
    NotANumber,
    #[error("a leading 0 makes a number octal, and octal has no 8 or 9")]
    BadOctal,
    #[error("an unsigned value cannot have a minus sign")]
    NegativeUnsigned,
    #[error("the number is too large")]
    TooLarge,
    #[error("a comma is neither a separator nor a decimal point here; write 1.5, with spaces between values")]
    Comma,
    #[error("it holds a typographic minus sign or dash; write the ASCII `-`")]
    TypographicMinus,
    #[error("it holds typographic quotes")]
    TypographicQuote,
}

/// Names the word processor's or the locale's doing, if `text` shows any.
pub fn typing_slip(text: &str) -> Option<LiteralError> {
    text.chars().find_map(|c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some(LiteralError::TypographicMinus),
        '\u{2018}'..='\u{201f}' | '«' | '»' => Some(LiteralError::TypographicQuote),
        _ => None,
    })
}

fn explain(text: &str, otherwise: LiteralError) -> LiteralError {
    typing_slip(text).unwrap_or(if text.contains(',') { LiteralError::Comma } else { otherwise })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub bits: u64,
    /// The value fits the type's width neither signed nor unsigned.
    pub wrapped: bool,
}

/// Parses a value of `scalar`. Integers wrap; floats are read as a double and then narrowed.
pub fn parse(scalar: Scalar, text: &str) -> Result<Literal, LiteralError> {
    if let Some(format) = scalar.float_format() {
        return Ok(Literal { bits: format.narrow(real(text)?), wrapped: false });
    }
    let Integer { negative, magnitude, overflowed } = integer(text)?;
    if negative && scalar.is_unsigned() {
        return Err(LiteralError::NegativeUnsigned);
    }
    let all_ones = scalar.wrap(u64::MAX);
    let (bits, limit) =
        if negative { (magnitude.wrapping_neg(), all_ones / 2 + 1) } else { (magnitude, all_ones) };
    Ok(Literal { bits: scalar.wrap(bits), wrapped: overflowed || magnitude > limit })
}

/// Parses a size, count or index, which must not wrap.
pub fn unsigned(text: &str) -> Result<u64, LiteralError> {
    match parse(Scalar::Ulong, text)? {
        Literal { wrapped: true, .. } => Err(LiteralError::TooLarge),
        Literal { bits, .. } => Ok(bits),
    }
}

/// Parses a decimal or hexadecimal float, `nan`, `inf` or `infinity`.
pub fn real(text: &str) -> Result<f64, LiteralError> {
    let magnitude = alt((
        hex_float,
        value(f64::NAN, tag_no_case("nan")),
        value(f64::INFINITY, alt((tag_no_case("infinity"), tag_no_case("inf")))),
        terminated(recognize_float, opt(one_of("fF")))
            .map_opt(|digits: &str| digits.parse().ok().filter(|_| !digits.starts_with(['+', '-']))),
    ));
    let (_, (negative, magnitude)) =
        all_consuming((minus, magnitude)).parse(text).map_err(|_| explain(text, LiteralError::NotANumber))?;
    Ok(if negative { -magnitude } else { magnitude })
}

struct Integer {
    negative: bool,
    /// The low 64 bits.
    magnitude: u64,
    overflowed: bool,
}

fn integer(text: &str) -> Result<Integer, LiteralError> {
    let digits = alt((
        preceded(tag_no_case("0x"), hex_digit1).map(|digits| (16, digits)),
        digit1.map(|digits: &str| (if digits.starts_with('0') { 8 } else { 10 }, digits)),
    ));
    let (_, (negative, (radix, digits))) =
        all_consuming((minus, digits)).parse(text).map_err(|_| explain(text, LiteralError::NotAnInteger))?;
    let mut number = Integer { negative, magnitude: 0, overflowed: false };
    for digit in digits.chars() {
        let digit = digit.to_digit(radix).ok_or(LiteralError::BadOctal)?;
        let next = u128::from(number.magnitude) * u128::from(radix) + u128::from(digit);
        number.magnitude = next as u64;
        number.overflowed |= next > u128::from(u64::MAX);
    }
    Ok(number)
}

fn minus(input: &str) -> IResult<&str, bool> {
    opt(one_of("+-")).map(|sign| sign == Some('-')).parse(input)
}

fn hex_float(input: &str) -> IResult<&str, f64> {
    let exponent = recognize((opt(one_of("+-")), digit1));
    let exponent = preceded(one_of("pP"), terminated(exponent, opt(one_of("fF"))));
    (preceded(tag_no_case("0x"), hex_digit0), opt(preceded(char('.'), hex_digit0)), opt(exponent))
        .map_opt(|(whole, fraction, exponent): (&str, Option<&str>, Option<&str>)| {
            let fraction = fraction.unwrap_or("");
            // Far past every format's range, and small enough not to overflow below.
            let exponent = exponent.unwrap_or("0").parse::<f64>().ok()?.clamp(-1e12, 1e12) as i64;
            (whole.len() + fraction.len() > 0).then(|| hex_value(whole, fraction, exponent))
        })
        .parse(input)
}

fn hex_value(whole: &str, fraction: &str, exponent: i64) -> f64 {
    let mut significand = 0_u64;
    let mut exponent = exponent - 4 * fraction.len() as i64;
    for digit in whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16)) {
        if significand >> 60 == 0 {
            significand = significand << 4 | u64::from(digit);
        } else {
            // Digits this far down can only break a tie, so one sticky bit stands for them all.
            significand |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    f64::from_bits(FloatFormat::Double.round(significand, exponent))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn literals_give_their_bits() {
        for (scalar, text, bits) in [
            (Scalar::Int, "010", 8),
            (Scalar::Int, "-0X80000000", 0x8000_0000),
            (Scalar::Char, "255", 0xff),
            (Scalar::Long, "+9", 9),
            (Scalar::Float, "0x10", 0x4180_0000),
            (Scalar::Float, "010", 0x4120_0000),
            (Scalar::Float, "0x1.8p3", 0x4140_0000),
            (Scalar::Float, "0x1.8", 0x3fc0_0000),
            (Scalar::Float, "1E5", 0x47c3_5000),
            (Scalar::Float, ".5", 0x3f00_0000),
            (Scalar::Float, "1.", 0x3f80_0000),
            (Scalar::Float, "1.0f", 0x3f80_0000),
            (Scalar::Float, "-INFINITY", 0xff80_0000),
            (Scalar::Float, "-NaN", 0xffc0_0000),
            (Scalar::Half, "1e9", 0x7c00),
            (Scalar::Half, "0x1p-24", 1),
            (Scalar::Double, "0x1p-1075", 0),
            (Scalar::Double, "0x1.00000000000000000001p-1075", 1),
            (Scalar::Double, "0x1p99999999999999999999", 0x7ff0 << 48),
        ] {
            assert_eq!(parse(scalar, text), Ok(Literal { bits, wrapped: false }), "{scalar} {text}");
        }
    }

    #[test]
    fn mistakes_name_their_cause() {
        for (scalar, text, error) in [
            (Scalar::Int, "08", LiteralError::BadOctal),
            (Scalar::Int, "1.0", LiteralError::NotAnInteger),
            (Scalar::Uint, "-1", LiteralError::NegativeUnsigned),
            (Scalar::Float, "1,5", LiteralError::Comma),
            (Scalar::Float, "\u{2212}1", LiteralError::TypographicMinus),
            (Scalar::Float, "--1", LiteralError::NotANumber),
            (Scalar::Float, "0x", LiteralError::NotANumber),
            (Scalar::Float, "1e", LiteralError::NotANumber),
        ] {
            assert_eq!(parse(scalar, text), Err(error), "{scalar} {text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn printed_values_read_back(scalar in prop::sample::select(Scalar::ALL.to_vec()), bits: u64) {
            let bits = scalar.wrap(bits);
            prop_assume!(!scalar.real(bits).is_nan());
            prop_assert_eq!(parse(scalar, &scalar.decimal(bits)), Ok(Literal { bits, wrapped: false }));
        }

        #[test]
        fn integers_wrap_like_a_cast(value in -70_000..70_000_i64) {
            let literal = parse(Scalar::Short, &value.to_string()).unwrap();
            prop_assert_eq!(literal.bits, u64::from(value as u16));
            prop_assert_eq!(literal.wrapped, !(-32768..65536).contains(&value));
        }

        #[test]
        fn hex_floats_round_like_a_cast(digits: u128, exponent in -800..800_i32) {
            let expected = digits as f64 * 2_f64.powi(exponent);
            prop_assert_eq!(real(&format!("0x{digits:x}p{exponent}")), Ok(expected));
        }
    }
}
