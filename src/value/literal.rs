//! Number literals as C writes them, parsed to bit patterns, and the characters that get into
//! pasted text unnoticed.

use std::borrow::Cow;
use std::sync::LazyLock;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1, hex_digit0, hex_digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize, value};
use nom::number::complete::recognize_float;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use regex::{Captures, Regex};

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
    #[error("it holds a typographic minus sign or dash, `{}`; write the ASCII `-`", .0.escape_unicode())]
    TypographicMinus(char),
    #[error("it holds typographic quotes, such as `{}`", .0.escape_unicode())]
    TypographicQuote(char),
    #[error("it holds the invisible character `{}`", .0.escape_unicode())]
    Invisible(char),
    #[error("it holds `{}`, which stands for a byte that is not UTF-8", '\u{fffd}'.escape_unicode())]
    Undecodable,
    #[error("it holds `{}`, which is not ASCII", .0.escape_unicode())]
    NotAscii(char),
}

/// Whatever shows as a blank or as nothing, but for a space, a tab and a newline; and U+FFFD.
static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| {
    let class = r"[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u{2800}\u{fffd}-\u{ffff}--[ \t\n]]";
    Regex::new(class).expect("a valid class")
});

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n'))
}

/// `text` with each invisible character written as an escape, such as `\u{a0}`.
pub fn visible(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return Cow::Borrowed(text);
    }
    INVISIBLE.replace_all(text, |found: &Captures| found[0].escape_unicode().to_string())
}

/// The first character of `text` that its author cannot see.
pub fn invisible_slip(text: &str) -> Option<LiteralError> {
    if is_plain(text) {
        return None;
    }
    Some(match INVISIBLE.find(text)?.as_str().chars().next()? {
        char::REPLACEMENT_CHARACTER => LiteralError::Undecodable,
        other => LiteralError::Invisible(other),
    })
}

/// Checks text that no parser of ours reads, such as build options. A driver would misread an
/// invisible character or a look-alike of ASCII, and be blamed. Paths and values may hold any letter.
pub fn typing_slip(text: &str) -> Option<LiteralError> {
    let look_alike = |c: char| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' => {
            Some(LiteralError::TypographicMinus(c))
        }
        '\u{2018}'..='\u{201f}' | '«' | '»' | '′' | '″' => Some(LiteralError::TypographicQuote(c)),
        // The full-width copies of ASCII.
        '\u{ff01}'..='\u{ff5e}' => Some(LiteralError::NotAscii(c)),
        _ => None,
    };
    let options = text.split_whitespace().filter(|word| word.starts_with('-') && !word.starts_with("-I"));
    let mut option_names = options.filter_map(|option| option.split('=').next());
    invisible_slip(text)
        .or_else(|| text.chars().find_map(look_alike))
        .or_else(|| option_names.find_map(not_ascii))
}

fn not_ascii(text: &str) -> Option<LiteralError> {
    text.chars().find(|c| !c.is_ascii()).map(LiteralError::NotAscii)
}

fn explain(text: &str, otherwise: LiteralError) -> LiteralError {
    let comma = text.contains(',').then_some(LiteralError::Comma);
    typing_slip(text).or_else(|| not_ascii(text)).or(comma).unwrap_or(otherwise)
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
            (Scalar::Float, "\u{2212}1", LiteralError::TypographicMinus('\u{2212}')),
            (Scalar::Int, "1\u{200b}", LiteralError::Invisible('\u{200b}')),
            (Scalar::Int, "0\u{445}1", LiteralError::NotAscii('\u{445}')),
            (Scalar::Float, "--1", LiteralError::NotANumber),
            (Scalar::Float, "0x", LiteralError::NotANumber),
            (Scalar::Float, "1e", LiteralError::NotANumber),
        ] {
            assert_eq!(parse(scalar, text), Err(error), "{scalar} {text}");
        }
    }

    #[test]
    fn pasted_characters_are_found_and_letters_are_not() {
        for c in "\u{a0}\u{ad}\u{200b}\u{202f}\u{2060}\u{3164}\u{fe0f}\u{feff}\u{1b}\u{e0041}".chars() {
            let text = format!("-DA=1{c}-DB=1");
            assert_eq!(typing_slip(&text), Some(LiteralError::Invisible(c)));
            assert_eq!(visible(&text), format!("-DA=1{}-DB=1", c.escape_unicode()));
        }
        assert_eq!(typing_slip("-DA=\u{fffd}"), Some(LiteralError::Undecodable));
        assert_eq!(typing_slip("-D A\u{ff1d}1"), Some(LiteralError::NotAscii('\u{ff1d}')));
        assert_eq!(typing_slip("-w -\u{441}l-opt-disable"), Some(LiteralError::NotAscii('\u{441}')));
        assert_eq!(typing_slip("-I déjà\t-Ivu/e\u{301} -DUNIT=\"°\""), None);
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
