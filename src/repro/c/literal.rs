//! Text and numbers as C literals. Text from a test reaches a program only through [`string`].

use crate::value::Scalar;

/// Holds nothing but printable ASCII, and no trigraph.
pub fn string(text: impl AsRef<[u8]>) -> String {
    let mut literal = String::from('"');
    for &byte in text.as_ref() {
        match byte {
            b'\n' => literal += "\\n",
            b'"' | b'\\' => literal.extend(['\\', byte.into()]),
            b'?' if literal.ends_with('?') => literal += "\\?",
            b' '..=b'~' => literal.push(byte.into()),
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal + "\""
}

pub fn double(value: f64) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    match value {
        _ if value.is_nan() => format!("{sign}NAN"),
        _ if value.is_infinite() => format!("{sign}INFINITY"),
        _ => format!("{value:?}"),
    }
}

/// Any value of `int64_t` or `uint64_t`. C has no literal for the lowest, and none that is signed above the highest.
pub fn integer(value: impl Into<i128>) -> String {
    match value.into() {
        value if value == i64::MIN.into() => "INT64_MIN".to_owned(),
        value if value > i64::MAX.into() => format!("{value}u"),
        value => value.to_string(),
    }
}

/// The value as one of its own type in C, which has none for a half or for a NaN with a payload.
pub fn typed(scalar: Scalar, bits: u64) -> Option<String> {
    let Some(format) = scalar.float_format() else { return Some(integer(scalar.integer(bits))) };
    let value = format.widen(bits);
    match scalar {
        _ if format.narrow(value) != bits => None,
        Scalar::Half => None,
        Scalar::Float if value.is_finite() => Some(scalar.decimal(bits) + "f"),
        _ => Some(double(value)),
    }
}

/// The value's bits, as an unsigned integer.
pub fn bits(scalar: Scalar, bits: u64) -> String {
    if scalar.is_float() {
        format!("{} /* {} */", scalar.hex(bits), scalar.decimal(bits))
    } else {
        integer(scalar.integer(bits))
    }
}

/// Three sizes, of which those past `given` are `rest`.
pub fn sizes(given: &[u64], rest: u64) -> String {
    let [x, y, z] = [0, 1, 2].map(|axis| integer(given.get(axis).copied().unwrap_or(rest)));
    format!("(size_t[]){{{x}, {y}, {z}}}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_string() {
        assert_eq!(string("\"); ???/ \\\n\x001é"), r#""\"); ?\?\?/ \\\n\0001\303\251""#);
    }

    #[test]
    fn values_that_c_cannot_spell_have_no_typed_form() {
        let floats = [0x3dcc_cccd, 0x8000_0000, 0xffc0_0000, 0x7fc0_0001].map(|it| typed(Scalar::Float, it));
        assert_eq!(
            floats.each_ref().map(Option::as_deref),
            [Some("0.1f"), Some("-0.0f"), Some("-NAN"), None]
        );
        assert_eq!(typed(Scalar::Long, 1 << 63).as_deref(), Some("INT64_MIN"));
        assert_eq!(typed(Scalar::Half, 0x3c00), None);
    }
}
