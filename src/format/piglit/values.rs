//! The data of an argument as it is written: a list, a recipe, a formula, a file, or a promise of one of these.

use std::collections::BTreeMap;

use nom::character::complete::char;

use super::blanks::{self, BlankForm};
use super::twins::Way;
use super::types::{Notation, Type};
use super::words::{Remark, ValueResult, Words};
use super::{data_file, portable};
use crate::format::context::Context;
use crate::format::diagnostic::abbreviated;
use crate::format::text::offset_in;
use crate::format::{Calculated, Diagnostic, Formula, Operand, Span, VectorType};
use crate::plan::limits::FORMULA_TERMS;
use crate::plan::{Choice, Data, Values, code_words};
use crate::value::{Narrowing, Scalar, literal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

/// Data as it was written. An image's comes before its size is known.
pub struct WrittenData<'a> {
    span: Span,
    form: DataForm<'a>,
}

enum DataForm<'a> {
    List {
        cells: Cells,
        repeats: bool,
    },
    Generated(Values),
    /// A file's elements, as they lie in memory. A picture has its width and height.
    Raw(Vec<u8>, Option<[u64; 2]>),
    /// With the words that it is among, for the places of its errors.
    Formula(&'a str, Words<'a>),
    Twin(Way),
    Blank(Span, BlankForm),
}

#[derive(Default)]
struct Cells {
    bits: Vec<u64>,
    choices: BTreeMap<usize, Choice>,
    /// Each `?`, with its value's number.
    blanks: Vec<(Span, usize)>,
}

/// Data with its size.
pub struct SizedData {
    pub data: Data,
    /// The other answers that are allowed.
    pub choices: BTreeMap<usize, Choice>,
    pub origin: DataOrigin,
}

/// What more there is to know of some data than its values.
pub enum DataOrigin {
    Listed,
    Formula(Calculated),
    /// The values are placeholders.
    Twin(Way),
    Blanks(Vec<(Span, BlankForm)>),
}

const MOST_IN_RANGE: i128 = 1024;

fn ends_values(word: &str) -> bool {
    ["tolerance", "exact", "as", "sub_buffer", "svm"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
        || word.starts_with("image_")
}

/// `default_seed` serves a bare `random`.
pub fn data<'a>(
    context: &mut Context,
    words: &mut Words<'a>,
    element: &Type,
    direction: Direction,
    default_seed: u64,
) -> ValueResult<WrittenData<'a>> {
    let start = words.peek().map_or(words.span(), |word| words.span_of(word)).start;
    let form = if words.eat("random") {
        DataForm::Generated(random(context, words, element, direction, default_seed)?)
    } else if words.eat("range") {
        context.unportable(words.span(), "a range");
        DataForm::List { cells: any_between(context, words, element, direction)?, repeats: true }
    } else if words.eat("series") {
        context.unportable(words.span(), "`series`");
        DataForm::Generated(series(context, words, element)?)
    } else if words.take_with(char('=')).is_some() {
        context.unportable(words.span(), "a formula");
        DataForm::Formula(words.up_to(ends_values), words.clone())
    } else if words.eat("file") {
        context.unportable(words.span(), "data from a file");
        match data_file::read(context, words, element)? {
            data_file::FileData::Numbers(bits) => {
                DataForm::List { cells: Cells { bits, ..Cells::default() }, repeats: false }
            }
            data_file::FileData::Raw(bytes, extent) => DataForm::Raw(bytes, extent),
        }
    } else if words.eat("same_as") {
        context.unportable(words.span(), "`same_as`");
        if direction == Direction::In {
            return Err(words.error("only an `arg_out` can be the same as another kernel's or variant's"));
        }
        DataForm::Twin(Way::parse(words)?)
    } else if let Some((span, form)) = blanks::whole(context, words, direction, ends_values)? {
        DataForm::Blank(span, form)
    } else if words.eat("null") {
        return Err(words.error("only a value or a buffer in `arg_in` can be NULL"));
    } else {
        let repeats = words.eat("repeat");
        let cells = cells(context, words, element, direction)?;
        if let Some((span, _)) = cells.blanks.first().filter(|_| repeats) {
            return Err(Diagnostic::error(
                span.clone(),
                "a `?` stands for one value, so it cannot be repeated",
            ));
        }
        DataForm::List { cells, repeats }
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
        } else if word == "?" {
            blanks::admit(context, words, direction)?;
            cells.blanks.push((words.span(), cells.bits.len()));
            cells.push_anything();
        } else if word == "_" {
            cells.push_anything();
        } else {
            let scalar = element.layout.scalar_at(cells.bits.len());
            let mut depth = 0;
            let is_between_answers = |c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                c == '|' && depth == 0
            };
            let mut answers =
                word.split(is_between_answers).map(|text| number(context, words, element, scalar, text));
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
            blanks: self.blanks.into_iter().map(|(span, index)| (span, index * width)).collect(),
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
    // `1-2` is more likely two values with no space between them.
    if text.contains(['(', '<', '*', '/', '~'])
        || ["bits", "min", "max"].iter().any(|name| text.contains(name))
    {
        context.unportable(words.span(), "a formula");
        if let Some((name, _)) = names_in(text).find(|it| ["i", "lane", "count"].contains(&it.0)) {
            let error = words.error(format!("this is one value of a list, so it has no `{name}`"));
            return Err(error.with_help(format!("for every element, write `= {}`", abbreviated(text))));
        }
        return Ok(calculate(context, (text, words), &[], element, (scalar, 1), 1)?.bits[0]);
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

/// Each with the text after it.
pub fn names_in(formula: &str) -> impl Iterator<Item = (&str, &str)> {
    code_words(formula).map(|name| (name, formula[offset_in(formula, name) + name.len()..].trim_start()))
}

fn calculate(
    context: &mut Context,
    (text, words): (&str, &Words),
    operands: &[Operand],
    element: &Type,
    result: VectorType,
    count: u64,
) -> ValueResult<Calculated> {
    let formula = Formula { text, operands, gentype: element.gentype, result, count, room: context.room };
    let calculated = (context.origin.calculator)(&formula);
    let calculated =
        calculated.map_err(|error| Diagnostic { span: words.span_of(&text[error.span.clone()]), ..error })?;
    context.spend(calculated.cost, &words.span_of(text)).map(|()| calculated)
}

pub fn check_float_spelling(context: &mut Context, words: &mut Words, text: &str) {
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
    Ok(Values::Random { seed, bounds: Some(bounds(context, words, element)?) })
}

/// `LOW HIGH`, as the choices of an output.
fn any_between(
    context: &mut Context,
    words: &mut Words,
    element: &Type,
    direction: Direction,
) -> ValueResult<Cells> {
    let scalar = uniform_scalar(words, element)?;
    if direction == Direction::In || scalar.is_float() {
        let error = words.error("a range by itself is for an `arg_out` of integers");
        return Err(error.with_help("write `random range LOW HIGH` for an input, and a tolerance for floats"));
    }
    let [low, high] = bounds(context, words, element)?.map(|bits| scalar.integer(bits));
    if high - low >= MOST_IN_RANGE {
        return Err(words.error(format!("such a range has at most {MOST_IN_RANGE} values; use a tolerance")));
    }
    let others = Vec::from_iter((low + 1..=high).map(|it| scalar.wrap(it as u64)));
    context.spend(size_of_val(&*others) as u64, &words.span())?;
    let choices = BTreeMap::from([(0, Choice::Also(others))]);
    Ok(Cells { bits: vec![scalar.wrap(low as u64)], choices, blanks: Vec::new() })
}

/// `LOW HIGH`
fn bounds(context: &mut Context, words: &mut Words, element: &Type) -> ValueResult<[u64; 2]> {
    let scalar = uniform_scalar(words, element)?;
    let mut bound = |what| words.word(what).and_then(|text| number(context, words, element, scalar, text));
    let [low, high] = [bound("the lowest value")?, bound("the highest value")?];
    let is_finite = [low, high].iter().all(|&end| scalar.real(end).is_finite());
    if !is_finite || scalar.order(low, high).is_some_and(|it| it.is_gt()) {
        return Err(words.error(format!("a range runs from a lower to a higher finite {scalar}")));
    }
    Ok([low, high])
}

impl WrittenData<'_> {
    /// How many elements it holds, if it is a list or a file. A part of one counts as one.
    pub fn own_count(&self, element: &Type) -> Option<u64> {
        let each = if element.notation == Notation::Generic { 1 } else { element.layout.lanes().len() };
        match &self.form {
            DataForm::List { cells, repeats: false } => Some(cells.bits.len().div_ceil(each) as u64),
            DataForm::Raw(bytes, _) => Some(bytes.len().div_ceil(element.layout.size()) as u64),
            _ => None,
        }
    }

    /// The most elements of any buffer that a formula names with no index.
    pub fn count_of_operands(&self, operands: &[Operand]) -> Option<u64> {
        let DataForm::Formula(text, _) = self.form else { return None };
        let bare = names_in(text).take(FORMULA_TERMS).filter(|(_, after)| !after.starts_with('['));
        let named = bare
            .filter_map(|(name, _)| operands.iter().find(|it| it.names.iter().any(|known| known == name)));
        named.filter_map(|it| Some(it.data.as_ref()?.count)).max().filter(|&count| count > 1)
    }

    /// The width and height, if it is a picture.
    pub fn extent(&self) -> Option<[u64; 2]> {
        if let DataForm::Raw(_, extent) = self.form { extent } else { None }
    }

    /// The data of `count` elements. A formula may name the `operands`.
    pub fn sized(
        self,
        context: &mut Context,
        element: &Type,
        count: u64,
        operands: &[Operand],
    ) -> ValueResult<SizedData> {
        let (layout, lanes) = (element.layout.clone(), element.layout.lanes().len());
        let error = |message: String| Diagnostic::error(self.span.clone(), message);
        let zeros = || Values::Cycle(vec![0; lanes].into());
        let anything = |index| (index, Choice::Anything);
        let (values, choices, origin) = match self.form {
            DataForm::Generated(values) => (values, BTreeMap::new(), DataOrigin::Listed),
            DataForm::Twin(way) => (zeros(), BTreeMap::new(), DataOrigin::Twin(way)),
            DataForm::Blank(span, form) => {
                (zeros(), (0..lanes).map(anything).collect(), DataOrigin::Blanks(vec![(span, form)]))
            }
            DataForm::Raw(bytes, _) if bytes.len() as u64 == count * layout.size() as u64 => {
                (Values::Bytes(bytes.into()), BTreeMap::new(), DataOrigin::Listed)
            }
            DataForm::Raw(bytes, _) => {
                let (wanted, given) = (count * layout.size() as u64, bytes.len());
                let message =
                    format!("{}[{count}] takes {wanted} bytes, and this file gives {given}", layout.name());
                return Err(error(message).with_help("a file of numbers as text ends in .txt, .csv or .tsv"));
            }
            DataForm::Formula(text, words) => {
                let result = layout
                    .vector_type()
                    .ok_or_else(|| error("a formula gives scalars or vectors, and no struct".to_owned()))?;
                let mut calculated = calculate(context, (text, &words), operands, element, result, count)?;
                let (bits, open) =
                    (std::mem::take(&mut calculated.bits), std::mem::take(&mut calculated.open));
                (
                    Values::Cycle(bits.into()),
                    open.into_iter().map(anything).collect(),
                    DataOrigin::Formula(calculated),
                )
            }
            DataForm::List { mut cells, repeats } => {
                if !repeats && element.notation == Notation::Generic && cells.bits.len() as u64 == count {
                    cells = cells.broadcast(lanes);
                }
                let (wanted, given) = (count * lanes as u64, cells.bits.len());
                if !repeats && given as u64 != wanted {
                    let name = layout.name();
                    return Err(error(format!(
                        "wrong number of values for {name}[{count}]: {wanted} wanted, {given} given"
                    )));
                }
                if element.uniform.is_none() && given % lanes != 0 {
                    return Err(error(format!(
                        "`repeat` needs whole structs: a multiple of {lanes} values, not {given}"
                    )));
                }
                let blanks =
                    Vec::from_iter(cells.blanks.into_iter().map(|(span, at)| (span, BlankForm::Value(at))));
                let origin = if blanks.is_empty() { DataOrigin::Listed } else { DataOrigin::Blanks(blanks) };
                (Values::Cycle(cells.bits.into()), cells.choices, origin)
            }
        };
        Ok(SizedData { data: Data { layout, count, values }, choices, origin })
    }
}
