//! What a buffer starts with: listed values, a fill, a series or a file. A fill and a series stay
//! recipes, whatever their size.

use super::buffer::{Buffer, ImageExtent};
use super::element::scalar_name;
use super::fault::{StatementError, StatementResult};
use super::lexer::{Lexer, Word};
use super::number::{NARROWING, ScriptNumber};
use super::script::Script;
use crate::format::picture::{PngFile, TEXEL_BYTES};
use crate::format::{Diagnostic, text};
use crate::plan::{Data, Values};
use crate::value::Scalar;

#[derive(Clone, Copy)]
pub enum Initialiser {
    Data,
    Fill,
    Series,
    File,
}

impl Initialiser {
    pub const NAMED: [(&str, Self); 4] =
        [("FILL", Self::Fill), ("SERIES_FROM", Self::Series), ("FILE", Self::File), ("DATA", Self::Data)];
}

fn bits(word: Word, scalar: Scalar) -> StatementResult<(u64, ScriptNumber)> {
    let name = scalar_name(scalar);
    let number = ScriptNumber::parse(word, "a value")?;
    let bits = number
        .bits(scalar)
        .ok_or_else(|| word.error(format!("{word} is a float, but `{name}` takes integers")))?;
    Ok((bits, number))
}

/// The bit pattern of `word` as a `scalar`.
pub fn value(script: &mut Script, word: Word, scalar: Scalar) -> StatementResult<u64> {
    let (bits, number) = bits(word, scalar)?;
    if number.overflows(scalar) {
        let message =
            format!("{word} does not fit `{}`, and becomes {}", scalar_name(scalar), scalar.decimal(bits));
        script.report(Diagnostic::warning(word.span(), message));
    }
    Ok(bits)
}

/// Reads the one value after `FILL`, `SERIES_FROM`, `INC_BY` or a type. Amber stores zero for a
/// float in an integer's place, which is right for `0.0`, and scripts rely on that.
pub fn single_value(script: &mut Script, scalar: Scalar) -> StatementResult<u64> {
    let word = script.words.word("a value")?;
    match ScriptNumber::parse(word, "a value")? {
        ScriptNumber::Real(zero) if zero == 0.0 && !scalar.is_float() => Ok(0),
        _ => value(script, word, scalar),
    }
}

pub fn fill(script: &mut Script, buffer: &Buffer, count: u64) -> StatementResult<Data> {
    let values = Values::Cycle([single_value(script, buffer.element.scalar)?].into());
    Ok(Data { layout: buffer.layout.clone(), count, values })
}

pub fn series(script: &mut Script, buffer: &Buffer, count: u64) -> StatementResult<Data> {
    if buffer.element.lanes() > 1 {
        let message = format!("`SERIES_FROM` takes a scalar type, not `{}`", buffer.layout.name());
        return Err(script.words.taken().error(message).into());
    }
    let scalar = buffer.element.scalar;
    let term_type = if scalar.is_float() { Scalar::Double } else { scalar };
    let start = single_value(script, term_type)?;
    script.words.keyword("INC_BY")?;
    let step = single_value(script, term_type)?;
    let values = match scalar.is_float() {
        true => Values::FloatSeries {
            start: f64::from_bits(start),
            step: f64::from_bits(step),
            narrowing: NARROWING,
        },
        false => Values::IntegerSeries { start, step },
    };
    Ok(Data { layout: buffer.layout.clone(), count, values })
}

/// Reads the values after `DATA`, and the `END`.
pub fn listed(script: &mut Script, buffer: &Buffer) -> StatementResult<Data> {
    let opener = script.words.taken();
    let mut values = Vec::new();
    script.list(opener, |script, word| {
        values.push(value(script, word, buffer.element.scalar)?);
        Ok(())
    })?;
    let count = element_count(opener, buffer, values.len(), buffer.element.lanes(), "values")?;
    Ok(Data { layout: buffer.layout.clone(), count, values: Values::Cycle(values.into()) })
}

fn element_count(word: Word, buffer: &Buffer, given: usize, each: usize, unit: &str) -> StatementResult<u64> {
    let name = buffer.layout.name();
    match given {
        0 => Err(word.error(format!("{word} holds no {unit}, and a buffer cannot be empty")).into()),
        _ if given.is_multiple_of(each) => Ok((given / each) as u64),
        _ => Err(word.error(format!("each `{name}` takes {each} {unit}, but {word} holds {given}")).into()),
    }
}

/// Reads what follows `FILE`. Only a PNG file has an extent.
pub fn file(script: &mut Script, buffer: &Buffer) -> StatementResult<(Data, Option<ImageExtent>)> {
    const KINDS: [&str; 3] = ["TEXT", "BINARY", "PNG"];
    let kind = KINDS.into_iter().find(|kind| script.words.eat(kind));
    let path = script.words.word("a path")?;
    if kind.is_none()
        && script.words.peek().is_some_and(|next| !["MIP_LEVELS", "SAMPLES"].contains(&next.text))
    {
        return Err(path.unknown("kind of file", KINDS).into());
    }
    let bytes = script.read(path)?;
    let (bytes, extent) = match kind {
        Some("TEXT") => return Ok((text_file(script, buffer, path, &text::decode(&bytes))?, None)),
        Some("BINARY") => (bytes, None),
        _ => png_file(script, buffer, path, &bytes).map(|(texels, extent)| (texels, Some(extent)))?,
    };
    let count = element_count(path, buffer, bytes.len(), buffer.layout.size(), "bytes")?;
    Ok((Data { layout: buffer.layout.clone(), count, values: Values::Bytes(bytes.into()) }, extent))
}

fn text_file(script: &mut Script, buffer: &Buffer, path: Word, text: &str) -> StatementResult<Data> {
    let mut words = Lexer::new(text);
    let mut values = Vec::new();
    while let Some(word) = words.next_across_lines() {
        match bits(word, buffer.element.scalar) {
            Ok((bits, _)) => values.push(bits),
            Err(StatementError::Error(error)) => {
                let line = text::LineStarts::new(text).line_of(error.span.start);
                let message = format!("line {line} of {path}: {}", error.message);
                return Err(Diagnostic { span: path.span(), message, ..error }.into());
            }
            Err(other) => return Err(other),
        }
    }
    script.expand(path, size_of_val(values.as_slice()))?;
    let count = element_count(path, buffer, values.len(), buffer.element.lanes(), "values")?;
    Ok(Data { layout: buffer.layout.clone(), count, values: Values::Cycle(values.into()) })
}

fn png_file(
    script: &mut Script,
    buffer: &Buffer,
    path: Word,
    bytes: &[u8],
) -> StatementResult<(Vec<u8>, ImageExtent)> {
    if buffer.layout.size() != TEXEL_BYTES {
        let message = format!("a PNG file gives texels of 4 bytes, which `{}` is not", buffer.layout.name());
        return Err(path.error(message).into());
    }
    let unreadable = |error| path.error(format!("cannot read {path} as PNG: {error}"));
    let picture = PngFile::open(bytes).map_err(unreadable)?;
    let [width, height] = picture.extent();
    script.expand(path, picture.byte_size())?;
    Ok((picture.texels().map_err(unreadable)?, ImageExtent::plane(width, height)))
}
