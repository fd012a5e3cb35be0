//! The data of an argument (a list, `repeat`, `series` or `random`) and the rule for comparing it.

use std::collections::BTreeMap;

use super::portable;
use super::types::{Notation, Type};
use super::words::{Remark, ValueResult, Words};
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::{Choice, Data, Rule, Values};
use crate::value::{Narrowing, Scalar, literal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

/// Data as it was written. An image's comes before its size is known.
pub struct WrittenData {
    span: Span,
    form: DataForm,
}

enum DataForm {
    List { cells: Cells, repeats: bool },
    Generated(Values),
}

#[derive(Default)]
struct Cells {
    bits: Vec<u64>,
    choices: BTreeMap<usize, Choice>,
}

fn ends_values(word: &str) -> bool {
    ["tolerance", "exact", "as", "sub_buffer", "svm"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
        || word.starts_with("image_")
}

/// `default_seed` serves a bare `random`.
pub fn data(
    context: &mut Context,
    words: &mut Words,
    element: &Type,
    direction: Direction,
    default_seed: u64,
) -> ValueResult<WrittenData> {
    let start = words.peek().map_or(words.span(), |word| words.span_of(word)).start;
    let form = if words.eat("random") {
        DataForm::Generated(random(context, words, element, direction, default_seed)?)
    } else if words.eat("series") {
        context.unportable(words.span(), "`series`");
        DataForm::Generated(series(context, words, element)?)
    } else if words.eat("null") {
        return Err(words.error("only a value or a buffer in `arg_in` can be NULL"));
    } else {
        let repeats = words.eat("repeat");
        DataForm::List { cells: cells(context, words, element, direction)?, repeats }
    };
    Ok(WrittenData { span: start..words.span().end, form })
}

fn cells(
    context: &mut Context,
    words: &mut Words,
    element: &Type,
    direction: Direction,
) -> ValueResult<Cells> {
    let mut cells = Cells::default();
    while let Some(word) = words.peek().filter(|word| !ends_values(word)) {
        words.next();
        if element.notation == Notation::Bytes {
            bytes(words, word, &mut cells)?;
        } else if word == "_" {
            cells.push_anything();
        } else {
            let scalar = element.layout.scalar_at(cells.bits.len());
            let mut answers = word.split('|').map(|text| number(context, words, element, scalar, text));
            cells.bits.extend(answers.next().transpose()?);
            let others = answers.collect::<ValueResult<Vec<_>>>()?;
            if !others.is_empty() {
                cells.choices.insert(cells.bits.len() - 1, Choice::Also(others));
            }
        }
        if direction == Direction::In && !cells.choices.is_empty() {
            return Err(words.error("an input needs one definite value; `_` and `|` are for `arg_out`"));
        }
        if cells.choices.len() == 1 && cells.choices.contains_key(&(cells.bits.len() - 1)) {
            context.unportable(words.span(), "`_` or `|` among values");
        }
    }
    if cells.bits.is_empty() { Err(words.error("expected values after this")) } else { Ok(cells) }
}

impl Cells {
    fn push_anything(&mut self) {
        self.choices.insert(self.bits.len(), Choice::Anything);
        self.bits.push(0);
    }

    /// Gives each value to `width` lanes in a row.
    fn broadcast(self, width: usize) -> Self {
        let lanes = |(index, choice): (usize, Choice)| {
            (0..width).map(move |lane| (index * width + lane, choice.clone()))
        };
        Self {
            bits: self.bits.iter().flat_map(|&bits| std::iter::repeat_n(bits, width)).collect(),
            choices: self.choices.into_iter().flat_map(lanes).collect(),
        }
    }
}

fn bytes(words: &Words, word: &str, cells: &mut Cells) -> ValueResult<()> {
    for pair in word.as_bytes().chunks(2) {
        let digit = |at: usize| char::from(*pair.get(at)?).to_digit(16);
        match digit(0).zip(digit(1)) {
            Some((high, low)) => cells.bits.push(u64::from(high << 4 | low)),
            None if pair == b"__" => cells.push_anything(),
            None => {
                return Err(words.error("bytes are pairs of hex digits without `0x`, or `__` for any byte"));
            }
        }
    }
    Ok(())
}

fn number(
    context: &mut Context,
    words: &mut Words,
    element: &Type,
    scalar: Scalar,
    text: &str,
) -> ValueResult<u64> {
    if let Some(end) = ["min", "max"].iter().position(|&name| name == text) {
        if words.is_first(Remark::Extreme) {
            context.unportable(words.span(), "`min` or `max` as a value");
        }
        return Ok(scalar.extremes()[end]);
    }
    let generic = element.is_generic();
    let read_as = if generic && !scalar.is_float() { Scalar::Long } else { scalar };
    let value = literal::parse(read_as, text)
        .map_err(|error| words.literal_error(&format!("a valid {scalar}"), error))?;
    if value.wrapped && words.is_first(Remark::Wrapped) {
        let message =
            format!("this does not fit {scalar}, and wraps to {}", scalar.decimal(scalar.wrap(value.bits)));
        context.report(Diagnostic::warning(words.span(), message));
    }
    if scalar.is_float() {
        check_float_spelling(context, words, text);
    }
    Ok(scalar.wrap(value.bits))
}

fn check_float_spelling(context: &mut Context, words: &mut Words, text: &str) {
    if context.checks_portability() && !portable::reads_float(text) && words.is_first(Remark::Spelling) {
        context.unportable(words.span(), "a float written this way");
    }
}

fn uniform_scalar(words: &Words, element: &Type) -> ValueResult<Scalar> {
    element.uniform.ok_or_else(|| words.error("this needs a type whose values are all alike"))
}

/// `START STEP`
fn series(context: &mut Context, words: &mut Words, element: &Type) -> ValueResult<Values> {
    let scalar = uniform_scalar(words, element)?;
    // Both are read at full width: a step may be negative, and must not be rounded before it is summed.
    let wide = if scalar.is_float() { Scalar::Double } else { Scalar::Long };
    let text = words.word("the first value")?;
    let start = match text {
        "min" | "max" if scalar.is_float() => {
            scalar.real(number(context, words, element, scalar, text)?).to_bits()
        }
        _ => number(context, words, element, if scalar.is_float() { wide } else { scalar }, text)?,
    };
    let step = literal::parse(wide, words.word("the step")?)
        .map_err(|error| words.literal_error("a step", error))?
        .bits;
    Ok(match scalar.is_float() {
        true => Values::FloatSeries {
            start: f64::from_bits(start),
            step: f64::from_bits(step),
            narrowing: Narrowing::Nearest,
        },
        false => Values::IntegerSeries { start, step },
    })
}

/// `[seed N] [range LOW HIGH]`
fn random(
    context: &mut Context,
    words: &mut Words,
    element: &Type,
    direction: Direction,
    default_seed: u64,
) -> ValueResult<Values> {
    let seed = if words.eat("seed") {
        context.unportable(words.span(), "a seed");
        words.number("a seed")?
    } else if direction == Direction::Out {
        return Err(words
            .error("an expected value cannot be just `random`")
            .with_help("write `random seed N`, as on the input"));
    } else {
        default_seed
    };
    if !words.eat("range") {
        return Ok(Values::Random { seed, bounds: None });
    }
    context.unportable(words.span(), "a range");
    let scalar = uniform_scalar(words, element)?;
    let mut bound = |what| words.word(what).and_then(|text| number(context, words, element, scalar, text));
    let [low, high] = [bound("the lowest value")?, bound("the highest value")?];
    let ordered = match scalar.is_float() {
        true => {
            scalar.real(low) <= scalar.real(high)
                && [low, high].iter().all(|&end| scalar.real(end).is_finite())
        }
        false => scalar.integer(low) <= scalar.integer(high),
    };
    if !ordered {
        return Err(words.error(format!("a range runs from a lower to a higher finite {scalar}")));
    }
    Ok(Values::Random { seed, bounds: Some([low, high]) })
}

impl WrittenData {
    /// The data of `count` elements, and the other answers that are allowed in it.
    pub fn sized(self, element: &Type, count: u64) -> ValueResult<(Data, BTreeMap<usize, Choice>)> {
        let layout = element.layout.clone();
        let (mut cells, repeats) = match self.form {
            DataForm::Generated(values) => return Ok((Data { layout, count, values }, BTreeMap::new())),
            DataForm::List { cells, repeats } => (cells, repeats),
        };
        let (lanes, uniform) = (layout.lanes().len(), element.uniform.is_some());
        if !repeats && element.notation == Notation::Generic && cells.bits.len() as u64 == count {
            cells = cells.broadcast(lanes);
        }
        let (wanted, given) = (count * lanes as u64, cells.bits.len());
        if !repeats && given as u64 != wanted {
            let message = format!(
                "wrong number of values for {}[{count}]: {wanted} wanted, {given} given",
                layout.name()
            );
            return Err(Diagnostic::error(self.span, message));
        }
        if !uniform && given % lanes != 0 {
            let message = format!("`repeat` needs whole structs: a multiple of {lanes} values, not {given}");
            return Err(Diagnostic::error(self.span, message));
        }
        Ok((Data { layout, count, values: Values::Cycle(cells.bits.into()) }, cells.choices))
    }
}

/// `tolerance T [ulp]`, `exact` or nothing.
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
    let mut ahead = words.clone();
    if ahead.next().is_some() && ahead.eat("ulp") {
        // A type list may mix integers, which then have to be equal, with floats.
        if !element.has_floats && !element.is_generic() {
            return Err(
                ahead.error(format!("`ulp` is for floating-point types, not {}", element.layout.name()))
            );
        }
        let limit = words.number("a whole number of ulp")?;
        words.next();
        return Ok(Some(Rule::Ulp(limit)));
    }
    if !element.has_floats {
        return Ok(Some(Rule::Distance(words.number("a tolerance")?)));
    }
    let text = words.word("a tolerance")?;
    let limit = literal::real(text).map_err(|error| words.literal_error("a tolerance", error))?;
    check_float_spelling(context, words, text);
    if limit.is_nan() || limit < 0.0 {
        return Err(words.error("a tolerance cannot be negative or NaN"));
    }
    let format = element.uniform.and_then(Scalar::float_format);
    let narrowed = format.map(|format| format.widen(format.narrow(limit)));
    Ok(Some(Rule::Absolute(narrowed.filter(|narrowed| narrowed.is_finite()).unwrap_or(limit))))
}
