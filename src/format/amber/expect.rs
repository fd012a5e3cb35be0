//! `EXPECT` in its three forms: values from a byte offset, a rectangle of texels, and a comparison
//! with another buffer.

use std::sync::Arc;

use super::buffer::{self, BufferShape};
use super::contents;
use super::element::{Element, Padding};
use super::fault::{Obstacle, StatementError, StatementResult};
use super::lexer::{Lexer, Word};
use super::number::ScriptNumber;
use super::script::Script;
use crate::format::{Diagnostic, vacuity};
use crate::plan::limits::describe_bytes;
use crate::plan::{Check, Data, Expectation, Expected, Polarity, Relation, Rule, TexelRegion, Values};
use crate::value::Layout;

/// How far apart two floats may be and still be equal to Amber, in percent.
const FLOAT_SLACK: f64 = 1e-6;
const COLOUR_TOLERANCE: f64 = 0.002;
const MOST_TOLERANCES: usize = 4;

#[derive(Clone, Copy)]
enum ExpectForm {
    Indexed,
    Whole(Measure),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Identical,
    RootMeanSquare,
    Histogram,
}

const FORMS: [(&str, ExpectForm); 4] = [
    ("IDX", ExpectForm::Indexed),
    ("EQ_BUFFER", ExpectForm::Whole(Measure::Identical)),
    ("RMSE_BUFFER", ExpectForm::Whole(Measure::RootMeanSquare)),
    ("EQ_HISTOGRAM_EMD_BUFFER", ExpectForm::Whole(Measure::Histogram)),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Comparator {
    Equal,
    Unequal,
    Related(Relation),
}

const COMPARATORS: [(&str, Comparator); 6] = [
    ("EQ", Comparator::Equal),
    ("NE", Comparator::Unequal),
    ("LT", Comparator::Related(Relation::Less)),
    ("LE", Comparator::Related(Relation::AtMost)),
    ("GT", Comparator::Related(Relation::Greater)),
    ("GE", Comparator::Related(Relation::AtLeast)),
];

#[derive(Clone, Copy, PartialEq)]
enum Tolerance {
    Absolute(f64),
    Percent(f64),
}

/// A buffer as an `EXPECT` finds it.
struct ExpectedBuffer<'a> {
    name: Word<'a>,
    element: Element,
    layout: Arc<Layout>,
    kernel: Option<String>,
    shape: BufferShape,
}

impl<'a> ExpectedBuffer<'a> {
    fn parse(script: &mut Script<'_, 'a>) -> StatementResult<Self> {
        let name = script.words.word("a buffer's name")?;
        let slot = script.buffers.slot(name)?;
        // The script is a skip already, and a graphics pipeline may have changed the buffer's size.
        if script.has_foreign_work() {
            return Err(StatementError::Inherited);
        }
        let shape = script.use_buffer(slot, name)?;
        let buffer = script.buffers.get(slot)?;
        // In a loop, a later `RUN` comes before the next round's `EXPECT`.
        script.checks_a_kernel |= buffer.kernel.is_some() || script.current_loop.is_some();
        let (element, layout, kernel) =
            (buffer.element.clone(), buffer.layout.clone(), buffer.kernel.clone());
        Ok(Self { name, element, layout, kernel, shape })
    }

    fn count(&self) -> u64 {
        self.shape.bytes / self.layout.size() as u64
    }

    fn sides(&self) -> [u64; 3] {
        self.shape.extent.map_or([1; 3], |extent| extent.sides)
    }

    fn describe(&self) -> String {
        let size = match self.shape.extent {
            Some(extent) => {
                Vec::from_iter(extent.sides[..extent.kind.axes()].iter().map(u64::to_string)).join(" x ")
            }
            None => self.count().to_string(),
        };
        let padding = if self.element.padding == Padding::Std140 { " in STD140" } else { "" };
        format!("{} is {size} of `{}`{padding}", self.name, self.layout.name())
    }
}

pub fn expect(script: &mut Script, keyword: Word) -> StatementResult<()> {
    let subject = ExpectedBuffer::parse(script)?;
    let check = match script.words.choice("form of `EXPECT`", &FORMS)? {
        ExpectForm::Whole(measure) => whole(script, &subject, measure)?,
        ExpectForm::Indexed if script.words.clone().take(3).any(|word| word.text == "SIZE") => {
            texels(script, &subject)?
        }
        ExpectForm::Indexed => values(script, &subject)?,
    };
    if !vacuity::can_fail(&check) && !script.context.has_errors() {
        return Err(keyword.error("any value meets this `EXPECT`, so it checks nothing").into());
    }
    script.steps.expect(Expectation {
        line: script.line(keyword),
        object: subject.shape.object,
        subject: buffer::label(subject.name),
        kernel: subject.kernel,
        check,
        polarity: Polarity::MustMatch,
        inputs: Vec::new(),
    });
    Ok(())
}

fn values(script: &mut Script, subject: &ExpectedBuffer) -> StatementResult<Check> {
    let ExpectedBuffer { name, layout, .. } = subject;
    let (scalar, size) = (subject.element.scalar, layout.size() as u64);
    let offset = script.words.integer("a byte offset", 0..=u64::MAX)?;
    let offset_word = script.words.taken();
    if !offset.is_multiple_of(size) {
        let error = offset_word
            .error(format!("{offset} is not a multiple of {size}, the size of `{}`", layout.name()));
        return Err(error.with_help("`IDX` counts bytes, not elements").into());
    }
    let rule = rule(script, scalar.is_float())?;
    let mut values = Vec::new();
    let mut next = Some(script.words.word("a value")?);
    while let Some(word) = next {
        if word.text == "TOLERANCE" {
            return Err(word.error("`TOLERANCE` comes before `EQ`").into());
        }
        if (offset / size).saturating_add((values.len() / layout.lanes().len()) as u64) >= subject.count() {
            let culprit = if values.is_empty() { offset_word } else { word };
            let bytes = describe_bytes(subject.shape.bytes);
            return Err(culprit.error(format!("this is past the end of {name}, which holds {bytes}")).into());
        }
        let value = contents::value(script, word, scalar);
        values.push(script.keep(value).unwrap_or_default());
        next = script.words.next();
    }
    let value_count = values.len();
    let count = value_count.div_ceil(layout.lanes().len()) as u64;
    let data = Data { layout: layout.clone(), count, values: Values::Cycle(values.into()) };
    let expected = Expected { first_element: offset / size, value_count, ..Expected::whole(data, rule) };
    Ok(Check::Values(Arc::new(expected)))
}

/// Reads any tolerance, and the comparator.
fn rule(script: &mut Script, is_float: bool) -> StatementResult<Rule> {
    let tolerances = tolerances(&mut script.words)?;
    let comparator = script.words.choice("comparator", &COMPARATORS)?;
    let word = script.words.taken();
    if tolerances.iter().any(|other| *other != tolerances[0]) {
        script.report(Diagnostic::warning(word.span(), "only the first tolerance counts, for every value"));
    }
    Ok(match (comparator, tolerances.first()) {
        (Comparator::Equal, Some(&Tolerance::Absolute(limit))) => Rule::Absolute(limit),
        (Comparator::Equal, Some(&Tolerance::Percent(share))) => Rule::Percent(share),
        (_, Some(_)) => return Err(word.error("`TOLERANCE` goes only with `EQ`").into()),
        (Comparator::Equal, None) if is_float => Rule::Percent(FLOAT_SLACK),
        (Comparator::Equal, None) => Rule::EQUAL,
        (Comparator::Unequal, None) => Rule::Unequal(if is_float { FLOAT_SLACK } else { 0.0 }),
        (Comparator::Related(relation), None) => Rule::Related(relation),
    })
}

/// Reads `TOLERANCE` and its numbers, if they are next.
fn tolerances(words: &mut Lexer) -> StatementResult<Vec<Tolerance>> {
    let mut tolerances = Vec::new();
    if !words.eat("TOLERANCE") {
        return Ok(tolerances);
    }
    while tolerances.is_empty()
        || words.peek().is_some_and(|word| !word.text.starts_with(char::is_alphabetic))
    {
        let amount = tolerance(words)?;
        if tolerances.len() == MOST_TOLERANCES {
            return Err(words
                .taken()
                .error(format!("`TOLERANCE` takes at most {MOST_TOLERANCES} numbers"))
                .into());
        }
        tolerances.push(if words.eat("%") {
            Tolerance::Percent(amount)
        } else {
            Tolerance::Absolute(amount)
        });
    }
    Ok(tolerances)
}

fn tolerance(words: &mut Lexer) -> StatementResult<f64> {
    match words.number("a tolerance").map(ScriptNumber::real)? {
        amount if amount >= 0.0 => Ok(amount),
        _ => Err(words.taken().error("a tolerance must be zero or more").into()),
    }
}

fn texels(script: &mut Script, subject: &ExpectedBuffer) -> StatementResult<Check> {
    let words = &mut script.words;
    let origin = [words.index("a texel's x")?.into(), words.index("a texel's y")?.into()];
    words.keyword("SIZE")?;
    let size_word = words.taken();
    let extent = [words.positive("a width")?, words.positive("a height")?];
    let mut colour = Vec::new();
    for _ in 0..words.choice("comparator", &[("EQ_RGB", 3), ("EQ_RGBA", 4)])? {
        colour.push(words.integer("a colour value", 0..=255)? as f64 / 255.0);
    }
    let tolerances = tolerances(words)?;

    let [width, height, _] = subject.sides();
    if subject.shape.extent.is_none() {
        return Err(subject
            .name
            .error(format!("{} has no width and height, so it has no texels", subject.name))
            .into());
    }
    if origin[0] + extent[0] > width || origin[1] + extent[1] > height {
        return Err(size_word
            .error(format!("this rectangle reaches past the edge: {}", subject.describe()))
            .into());
    }
    let Some(scale) = subject.element.colour_scale() else {
        return Err(script.abandon(Obstacle::Unsupported("EQ_RGB on packed, sRGB, depth or matrix texels")));
    };
    let channel = |(index, (lane, colour)): (usize, (Option<usize>, f64))| {
        let tolerance = match tolerances.get(if tolerances.len() == MOST_TOLERANCES { index } else { 0 }) {
            Some(&Tolerance::Absolute(limit)) => limit,
            Some(&Tolerance::Percent(share)) => colour * share / 100.0,
            None => COLOUR_TOLERANCE,
        };
        Some((lane?, colour, tolerance))
    };
    let channels = subject.element.colour_lanes().zip(colour).enumerate().filter_map(channel).collect();
    Ok(Check::Texels(TexelRegion {
        layout: subject.layout.clone(),
        row_length: width,
        origin,
        extent,
        scale,
        channels,
    }))
}

fn whole(script: &mut Script, subject: &ExpectedBuffer, measure: Measure) -> StatementResult<Check> {
    let form = script.words.taken();
    let reference = ExpectedBuffer::parse(script)?;
    let key = |it: &ExpectedBuffer| (it.element.clone(), it.shape.bytes, it.sides());
    if key(subject) != key(&reference) {
        let error = reference.name.error(format!("{form} needs two buffers of the same type and size"));
        return Err(error.with_help(format!("{}, and {}", subject.describe(), reference.describe())).into());
    }
    if subject.count() == 0 || !subject.shape.bytes.is_multiple_of(subject.layout.size() as u64) {
        let message = format!("a `COPY` left {} with a part of a `{}`", subject.name, subject.layout.name());
        return Err(subject.name.error(message).into());
    }
    if subject.shape.object == reference.shape.object {
        return Err(reference.name.error("this compares a buffer with itself, so it checks nothing").into());
    }
    let (other, layout) = (reference.shape.object, subject.layout.clone());
    let mut limit = || script.words.keyword("TOLERANCE").and_then(|()| tolerance(&mut script.words));
    match measure {
        Measure::Identical => Ok(Check::Identical { other, layout }),
        Measure::RootMeanSquare => Ok(Check::RootMeanSquare { other, layout, limit: limit()? }),
        Measure::Histogram if subject.element.has_four_unsigned_bytes() => {
            Ok(Check::Histogram { other, limit: limit()? })
        }
        Measure::Histogram => Err(form
            .error(format!("{form} needs four unsigned 8-bit channels, not `{}`", layout.name()))
            .into()),
    }
}
