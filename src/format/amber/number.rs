//! Numbers as AmberScript writes them, which is not as C does: a leading zero is not octal, only a
//! point makes a float, and a negative value wraps in an unsigned type.

use std::ops::RangeInclusive;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit0, digit1, hex_digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::fault::StatementResult;
use super::lexer::{Lexer, Word};
use crate::format::Diagnostic;
use crate::value::literal::{self, LiteralError};
use crate::value::{Narrowing, Scalar};

pub const NARROWING: Narrowing = Narrowing::TruncateHalves;

#[derive(Clone, Copy)]
pub enum ScriptNumber {
    /// It fits 64 bits, signed or unsigned.
    Integer(i128),
    Real(f64),
}

pub fn decimal(input: &str) -> IResult<&str, &str> {
    let whole = || (opt(char('-')), digit1);
    let pointed = alt((recognize((whole(), char('.'), digit0)), recognize((char('.'), digit1))));
    let exponent = (one_of("eE"), opt(one_of("+-")), digit1);
    alt((recognize((pointed, opt(exponent))), recognize(whole()))).parse(input)
}

fn hexadecimal(input: &str) -> IResult<&str, &str> {
    preceded(tag("0x"), hex_digit1).parse(input)
}

impl ScriptNumber {
    pub fn parse(word: Word, what: &str) -> StatementResult<Self> {
        let refuse = |cause: LiteralError| word.error(format!("{word} is not {what}: {cause}"));
        let text = word.text;
        let integer = if let Ok((_, digits)) = all_consuming(hexadecimal).parse(text) {
            i128::from_str_radix(digits, 16)
        } else if text.eq_ignore_ascii_case("nan") {
            return Ok(Self::Real(f64::NAN));
        } else if all_consuming(decimal).parse(text).is_err() {
            return Err(literal::real(text).map_or_else(refuse, |value| c_spelling(word, value)).into());
        } else if text.contains('.') {
            return Ok(Self::Real(literal::real(text).map_err(refuse)?));
        } else {
            text.parse()
        };
        let fits = |value: &i128| (i128::from(i64::MIN)..=i128::from(u64::MAX)).contains(value);
        Ok(Self::Integer(integer.ok().filter(fits).ok_or_else(|| refuse(LiteralError::TooLarge))?))
    }

    pub fn real(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Real(value) => value,
        }
    }

    /// The bit pattern as a `scalar`. A float has none as an integer.
    pub fn bits(self, scalar: Scalar) -> Option<u64> {
        match (scalar.float_format(), self) {
            (Some(format), _) => Some(NARROWING.apply(format, self.real())),
            (None, Self::Integer(value)) => Some(scalar.wrap(value as u64)),
            (None, Self::Real(_)) => None,
        }
    }

    /// Whether an integer `scalar` is too narrow for the value, read as signed or as unsigned.
    pub fn overflows(self, scalar: Scalar) -> bool {
        let span = 1_i128 << (8 * scalar.size());
        matches!(self, Self::Integer(value) if !scalar.is_float() && !(-span / 2..span).contains(&value))
    }
}

/// The error for a number that C would take.
fn c_spelling(word: Word, value: f64) -> Diagnostic {
    let spelling = match format!("{value:?}") {
        _ if value.is_nan() => "nan".to_owned(),
        text if value.is_infinite() => text.replace("inf", "1.0e999"),
        text if !text.contains('.') => text.replace('e', ".0e"),
        text if literal::parse(Scalar::Long, word.text).is_ok() => text.replace(".0", ""),
        text => text,
    };
    word.error(format!("{word} is not a number in AmberScript")).with_help(format!("write `{spelling}`"))
}

fn integer_within(word: Word, what: &str, range: RangeInclusive<u64>) -> StatementResult<u64> {
    let ScriptNumber::Integer(value) = ScriptNumber::parse(word, what)? else {
        return Err(word.error(format!("{word} is not {what}: {}", LiteralError::NotAnInteger)).into());
    };
    let out_of_range = || word.error(format!("{what} must be from {} to {}", range.start(), range.end()));
    Ok(u64::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(out_of_range)?)
}

impl Lexer<'_> {
    pub fn number(&mut self, what: &str) -> StatementResult<ScriptNumber> {
        ScriptNumber::parse(self.word(what)?, what)
    }

    pub fn integer(&mut self, what: &str, range: RangeInclusive<u64>) -> StatementResult<u64> {
        integer_within(self.word(what)?, what, range)
    }

    pub fn index(&mut self, what: &str) -> StatementResult<u32> {
        Ok(self.integer(what, 0..=u32::MAX.into())? as u32)
    }

    /// A number from 1 that fits 32 bits.
    pub fn positive(&mut self, what: &str) -> StatementResult<u64> {
        self.integer(what, 1..=u32::MAX.into())
    }
}
