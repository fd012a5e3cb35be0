//! One `[test]` section from some rows. It must pass on any device that the sweep passes on, so each
//! value is as loose as the format needs it to be.

use crate::builtins::lower::TypedFunction;
use crate::plan::{Answer, Arithmetic, Column, Family, Near, Oracle, POISON, Sweep};
use crate::value::{FloatFormat, Scalar};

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

pub struct Test<'a> {
    pub subject: &'a TypedFunction,
    pub sweep: &'a Sweep,
    pub forms: Vec<usize>,
    pub arithmetic: Arithmetic,
}

impl Test<'_> {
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
        let is_tame = |(scalar, answer): (Scalar, Answer)| match (scalar.float_format(), answer) {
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
        let is_moved = self.sweep.inputs[0].lanes > 4;
        (is_moved
            || (self.subject.input_types.iter().zip(row).all(is_plain) && self.answers(row).all(is_tame)))
            && self.answers(row).any(|(_, answer)| answer != Answer::Anything)
    }

    /// With a `culprit`, only that row is checked.
    pub fn section(&self, name: &str, rows: &[Vec<u64>], culprit: Option<usize>) -> String {
        let local = if rows.len() == SAMPLE_ROWS { 16 } else { 1 };
        let mut text = format!(
            "\n[test]\nname: {name}\nkernel_name: {}\ndimensions: 1\nglobal_size: {} 0 0\nlocal_size: {local} 0 0\n",
            self.sweep.kernel,
            rows.len()
        );
        let (mut index, mut first) = (0, 0);
        for column in &self.sweep.outputs {
            text += &self.output(index, column, first, rows, culprit);
            (index, first) = (index + 1, first + column.lanes);
        }
        first = 0;
        for column in &self.sweep.inputs {
            let values: Vec<u64> =
                rows.iter().flat_map(|row| &row[first..first + column.lanes]).copied().collect();
            let scalar = spelling(column.scalar, &values);
            let words: Vec<String> =
                values.iter().map(|&bits| literal(column.scalar, scalar, bits)).collect();
            text += &format!("arg_in: {index} buffer {scalar}[{}] {}\n", words.len(), wrapped(&words));
            (index, first) = (index + 1, first + column.lanes);
        }
        text
    }

    fn output(
        &self,
        index: usize,
        column: &Column,
        first: usize,
        rows: &[Vec<u64>],
        culprit: Option<usize>,
    ) -> String {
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
        let scalar = spelling(column.scalar, &bits.collect::<Vec<_>>());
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
                    ulp = ulp.max((near.limit + near.doubt + 0.5).floor());
                    vec![format.narrow(near.estimate)]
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
        let mut words: Vec<String> = Vec::new();
        for cell in &cells {
            let values: Option<Vec<Vec<u64>>> = cell.iter().map(&mut choices).collect();
            let mut values: Vec<String> =
                values.iter().flatten().flatten().map(|&it| literal(column.scalar, scalar, it)).collect();
            values.dedup();
            words.push(if values.is_empty() { "_".to_owned() } else { values.join("|") });
        }
        let rule = match scalar.is_float() {
            true if is_bitwise => " exact".to_owned(),
            true if ulp > 0.0 => format!(" tolerance {ulp} ulp"),
            true if distance > 0.0 => format!(" tolerance {distance:e}"),
            _ => String::new(),
        };
        let (count, period) = (words.len(), rows.len() * column.lanes);
        let list = match count > period && words.chunks(period).all(|form| form == &words[..period]) {
            true => format!("repeat {}", wrapped(&words[..period])),
            false => wrapped(&words),
        };
        // A store must leave its neighbours as they were, so they need a known start.
        let start = format!("arg_in: {index} buffer uchar[{}] repeat {POISON:#x}\n", count * scalar.size());
        format!(
            "{}arg_out: {index} buffer {scalar}[{count}] {list}{rule}\n",
            if column.lanes > 16 { &start } else { "" }
        )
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
fn spelling(scalar: Scalar, values: &[u64]) -> Scalar {
    let has_payload =
        |format: FloatFormat| values.iter().any(|&it| format.is_nan(it) && it != format.quiet_nan());
    if scalar.float_format().is_some_and(has_payload) { scalar.integers()[1] } else { scalar }
}

fn literal(scalar: Scalar, spelling: Scalar, bits: u64) -> String {
    match scalar.float_format() {
        _ if spelling != scalar => scalar.hex(bits),
        // A literal is read as a double first, and the shortest text of a float could be rounded twice.
        Some(format)
            if !format.is_nan(bits)
                && scalar.decimal(bits).parse().map(|it| format.narrow(it)) != Ok(bits) =>
        {
            format!("{:?}", format.widen(bits))
        }
        _ => scalar.decimal(bits),
    }
}

fn wrapped(words: &[String]) -> String {
    words.chunks(8).map(|line| line.join(" ")).collect::<Vec<_>>().join(" \\\n    ")
}
