//! A launch and its checks from some rows of a sweep. They must pass on any device that the sweep
//! passes on, so a limit that a `.cl` test cannot state is widened.

use std::sync::Arc;

use crate::plan::{
    Answer, Argument, Arithmetic, Binding, Check, Choice, Column, Contents, Data, Expectation, Expected,
    Family, Grid, Launch, Line, Near, Object, ObjectId, Oracle, POISON, Parameter, Polarity, ProgramId, Rule,
    Step, Steps, Storage, Sweep, Values,
};
use crate::source::builtins::lower::TypedFunction;
use crate::value::{FloatFormat, Layout, Scalar};

/// The least number of rows that fills a whole number of vectors of every width.
pub const SAMPLE_ROWS: usize = 48;
/// A limit up to this is spelt out value by value where a tolerance would be too loose.
const MOST_LISTED_ULP: f64 = 16.0;

pub fn is_exact((scalar, answer): &(Scalar, Answer)) -> bool {
    match answer {
        Answer::OneOf(choices, _) => !choices.iter().any(|&bits| scalar.real(bits).is_nan()),
        Answer::Near(_) | Answer::Within { .. } => false,
        Answer::Anything | Answer::Bits(_) | Answer::Quotient { .. } => true,
    }
}

pub struct SweepPart<'a> {
    pub subject: &'a TypedFunction,
    pub sweep: &'a Sweep,
    pub forms: Vec<usize>,
    pub arithmetic: Arithmetic,
}

impl SweepPart<'_> {
    fn answer(&self, family: Family, row: &[u64], output: usize) -> Answer {
        self.subject.answer(family, &self.arithmetic, row, output)
    }

    pub fn answers(&self, row: &[u64]) -> impl Iterator<Item = (Scalar, Answer)> {
        self.forms.iter().flat_map(move |&form| {
            let outputs = self.subject.output_types.iter().enumerate();
            outputs.map(move |(output, &scalar)| {
                (scalar, self.answer(self.sweep.forms[form].family, row, output))
            })
        })
    }

    /// Whether a row has a result to check, and the same one whatever a device flushes.
    pub fn is_portable(&self, row: &[u64]) -> bool {
        let is_plain = |(scalar, &bits): (&Scalar, &u64)| {
            scalar.float_format().is_none_or(|format| match format.is_nan(bits) {
                true => bits == format.quiet_nan(),
                false => !format.is_subnormal(bits),
            })
        };
        let is_portable_answer = |(scalar, answer): (Scalar, Answer)| match (scalar.float_format(), answer) {
            (_, Answer::Near(near)) if !near.limit.is_finite() => false,
            (Some(format), Answer::Near(near))
                if near.estimate.abs() > format.widen(format.largest()) / 2.0 =>
            {
                false
            }
            // One tolerance serves the whole buffer, so it must be a modest one.
            (_, Answer::Within { tolerance, .. }) => tolerance <= 1e-3,
            (Some(format), _) => !answer.reaches_subnormals(format),
            (None, _) => true,
        };
        let is_only_copied = self.sweep.inputs[0].lanes > 4;
        (is_only_copied
            || (self.subject.input_types.iter().zip(row).all(is_plain)
                && self.answers(row).all(is_portable_answer)))
            && self.answers(row).any(|(_, answer)| answer != Answer::Anything)
    }

    /// With a `culprit`, only that row is checked.
    pub fn steps(&self, rows: &[Vec<u64>], culprit: Option<usize>) -> Steps {
        let (mut contents, mut outputs, mut first) = (Vec::new(), Vec::new(), 0);
        for column in &self.sweep.outputs {
            let expected = Arc::new(self.output(column, first, rows, culprit));
            // A store must leave its neighbours as they were, so they need a known start.
            contents.push(match column.lanes > 16 {
                true => Contents::Data(listed(Scalar::Uchar, expected.data.byte_size(), &[POISON.into()])),
                false => Contents::Poison(expected.clone()),
            });
            outputs.push(expected);
            first += column.lanes;
        }
        first = 0;
        for column in &self.sweep.inputs {
            let values: Vec<u64> =
                rows.iter().flat_map(|row| &row[first..first + column.lanes]).copied().collect();
            contents.push(Contents::Data(listed(
                written_type(column.scalar, &values),
                values.len() as u64,
                &values,
            )));
            first += column.lanes;
        }

        let (mut steps, line) = (Steps::default(), Line::NONE);
        let binding = |at| Binding {
            line,
            parameter: Parameter::Index(at as u32),
            argument: Argument::Object(ObjectId(at)),
        };
        let local = Some(vec![if rows.len() == SAMPLE_ROWS { 16 } else { 1 }]);
        let grid = Grid::Items { global: vec![rows.len() as u64], local, offset: None };
        let (kernel, bindings) = (self.sweep.kernel.clone(), (0..contents.len()).map(binding).collect());
        let launch = Launch { line, program: ProgramId(0), kernel, bindings, grid, expected_error: None };
        let object = |contents| Object { label: String::new(), line, contents, storage: Storage::Buffer };
        steps.procedure.objects.extend(contents.into_iter().map(object));
        steps.procedure.steps.push(Step::Launch(launch.into()));
        for (at, check) in outputs.into_iter().map(Check::Values).enumerate() {
            let ((subject, kernel, inputs), polarity) = (Default::default(), Polarity::MustMatch);
            steps.expect(Expectation {
                line,
                object: ObjectId(at),
                subject,
                kernel,
                check,
                polarity,
                inputs,
            });
        }
        steps
    }

    fn output(&self, column: &Column, first: usize, rows: &[Vec<u64>], culprit: Option<usize>) -> Expected {
        let mut cells: Vec<Vec<Answer>> = Vec::new();
        for family in self.forms.iter().map(|&form| self.sweep.forms[form].family) {
            for (at, row) in rows.iter().enumerate() {
                cells.extend((first..first + column.lanes).map(|output| match culprit {
                    Some(culprit) if culprit != at => vec![Answer::Anything],
                    _ => self.alternatives(family, row, output, column),
                }));
            }
        }
        let is_bitwise = cells.iter().flatten().all(|&answer| is_exact(&(column.scalar, answer)));
        let bits = cells
            .iter()
            .flatten()
            .filter_map(|it| if let Answer::Bits(bits) = it { Some(*bits) } else { None });
        let scalar = written_type(column.scalar, &bits.collect::<Vec<_>>());
        let is_listed = |near: &Near| culprit.is_some() && near.limit <= MOST_LISTED_ULP;
        let (mut ulp, mut distance) = (0_f64, 0_f64);
        let mut choices = |answer: &Answer| -> Option<Vec<u64>> {
            Some(match (*answer, column.scalar.float_format()) {
                (Answer::Bits(bits), _) => vec![bits],
                (Answer::OneOf(choices, _), _) => choices.into(),
                (Answer::Near(near), Some(format)) if is_listed(&near) => {
                    let (nearest, reach) = (format.narrow(near.estimate), 2 * near.limit as u64 + 2);
                    let around =
                        (nearest.saturating_sub(reach)..=nearest + reach).map(|it| column.scalar.wrap(it));
                    around.filter(|&bits| answer.may_be(column.scalar, bits)).collect()
                }
                (Answer::Near(near), Some(format)) => {
                    let limit = (near.limit + near.doubt + 0.5).floor();
                    ulp = ulp.max(limit);
                    centres(format, near.estimate, limit as u64)
                }
                (Answer::Within { exact, tolerance }, Some(format)) => {
                    let nearest = format.narrow(exact);
                    distance = distance.max(tolerance + (format.widen(nearest) - exact).abs());
                    vec![nearest]
                }
                // How many bits of a quotient are kept is up to the implementation.
                _ => return None,
            })
        };
        let quiet =
            |bits| scalar.float_format().filter(|it| it.is_nan(bits)).map_or(bits, FloatFormat::quiet_nan);
        let allowed = |cell: &Vec<Answer>| {
            let values: Option<Vec<Vec<u64>>> = cell.iter().map(&mut choices).collect();
            let mut values: Vec<u64> = values.into_iter().flatten().flatten().map(quiet).collect();
            values.dedup();
            values
        };
        let mut allowed: Vec<Vec<u64>> = cells.iter().map(allowed).collect();
        let period = rows.len() * column.lanes;
        if allowed.chunks(period).all(|form| form == &allowed[..period]) {
            allowed.truncate(period);
        }
        let rule = match scalar.float_format() {
            Some(_) if is_bitwise => Rule::Bits,
            // The format holds a tolerance in the values' type.
            Some(format) if ulp == 0.0 && distance > 0.0 => Rule::Absolute(
                Some(format.widen(format.narrow(distance))).filter(|it| it.is_finite()).unwrap_or(distance),
            ),
            _ => Rule::Ulp((ulp as u64) as f64),
        };
        let choice = |(at, values): (usize, &Vec<u64>)| match &values[..] {
            [] => Some((at, Choice::Anything)),
            [_] => None,
            [_, others @ ..] => Some((at, Choice::Also(others.to_vec()))),
        };
        let list: Vec<u64> = allowed.iter().map(|values| values.first().copied().unwrap_or(0)).collect();
        let choices = allowed.iter().enumerate().filter_map(choice).collect();
        Expected { choices, ..Expected::whole(listed(scalar, cells.len() as u64, &list), rule) }
    }

    /// The answer, and those that the device's flushing allows besides.
    fn alternatives(&self, family: Family, row: &[u64], output: usize, column: &Column) -> Vec<Answer> {
        let flushed = self.arithmetic.flushings(&Column::spread(&self.sweep.inputs), row);
        let rows = [row].into_iter().chain(flushed.iter().map(Vec::as_slice));
        let mut answers: Vec<Answer> = rows.map(|row| self.answer(family, row, output)).collect();
        if let Some(format) = column.scalar.float_format().filter(|_| self.arithmetic.may_flush(column))
            && answers.iter().any(|answer| answer.reaches_subnormals(format))
        {
            answers.extend([0, format.sign_bit()].map(Answer::Bits));
        }
        answers
    }
}

/// The type to write values as. A NaN's payload can be given only as an integer.
fn written_type(scalar: Scalar, values: &[u64]) -> Scalar {
    let has_payload =
        |format: FloatFormat| values.iter().any(|&it| format.is_nan(it) && it != format.quiet_nan());
    if scalar.float_format().is_some_and(has_payload) { scalar.integers()[1] } else { scalar }
}

/// The values that a tolerance of `limit` ULP is counted from. An estimate that rounds down to a power of
/// two has twice that power's ULP, so it needs one more on each side.
fn centres(format: FloatFormat, estimate: f64, limit: u64) -> Vec<u64> {
    let nearest = format.narrow(estimate);
    let magnitude = nearest & !format.sign_bit();
    let is_power = magnitude > format.least_normal() && magnitude.is_multiple_of(format.least_normal());
    match is_power && estimate.abs() >= format.widen(magnitude) && magnitude < format.infinity() {
        true => vec![nearest, nearest + 1, nearest - limit.min(magnitude)],
        false => vec![nearest],
    }
}

fn listed(scalar: Scalar, count: u64, list: &[u64]) -> Data {
    Data { layout: Layout::vector(scalar, 1).into(), count, values: Values::Cycle(list.into()) }
}
