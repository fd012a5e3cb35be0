//! One result that a tally keeps, and what the run record says of it.

use std::collections::BTreeSet;

use super::mismatch::{InputValue, Number};
use super::ruling::{Judge, SweepRow};
use super::wrong_results::{Accuracy, WrongResult};
use crate::plan::{Answer, Clause, RuleClass, Sweep, poison_pattern};
use crate::value::Scalar;

pub struct Sample {
    pub row: u64,
    pub form: usize,
    pub output: usize,
    pub inputs: Vec<u64>,
    pub answer: Answer,
    pub actual: u64,
}

impl Sample {
    fn precise_error(&self, judge: &Judge) -> Option<f64> {
        let Answer::Near(near) = self.answer else { return None };
        let row =
            SweepRow { family: judge.sweep.forms[self.form].family, inputs: &self.inputs, answers: &[] };
        let format = judge.outputs[self.output].scalar.float_format()?;
        judge.precise_error(row, self.output, near, format, self.actual)
    }

    pub fn error(&self, judge: &Judge) -> Option<f64> {
        let Answer::Near(near) = self.answer else { return None };
        let format = judge.outputs[self.output].scalar.float_format()?;
        Some(self.precise_error(judge).unwrap_or(near.error(format, self.actual)).min(Accuracy::MOST_ULP))
    }

    pub fn show_inputs(&self, sweep: &Sweep) -> Vec<InputValue> {
        let mut rest = &self.inputs[..];
        let columns = sweep.inputs.iter().zip(&sweep.forms[self.form].lanes_read).map(|(column, &read)| {
            let values = rest.split_off(..column.lanes).unwrap_or_default().iter().take(read);
            InputValue {
                label: column.name.to_owned(),
                values: values.map(|&bits| Number::new(column.scalar, bits)).collect(),
            }
        });
        columns.collect()
    }

    pub fn show(&self, judge: &Judge, class: RuleClass) -> WrongResult {
        let (form, column) = (&judge.sweep.forms[self.form], judge.outputs[self.output]);
        let (expected, mut rule) = self.demand(judge, column.scalar);
        if judge.arithmetic.may_flush(&column) && judge.may_flush_an_operand(&self.inputs) {
            rule += ", with or without flushing subnormals (7.5.3)";
        }
        WrongResult {
            row: self.row,
            form: form.name.clone(),
            output: column.name.to_owned(),
            lane: match form.rows_per_call {
                1 => Some(self.output).filter(|_| column.lanes > 1),
                width => Some((self.row % width as u64) as usize),
            },
            inputs: self.show_inputs(judge.sweep),
            expected,
            actual: Number::new(column.scalar, self.actual),
            error_ulp: self.error(judge),
            rule,
            class: Some(class),
        }
    }

    /// What was expected, and by which rule.
    fn demand(&self, judge: &Judge, scalar: Scalar) -> (String, String) {
        let shown = |bits| format!("{} ({})", scalar.decimal(bits), scalar.hex(bits));
        let definition = format!("as defined in {}", judge.sweep.section);
        match self.answer {
            Answer::Anything => ("anything".to_owned(), definition),
            Answer::Bits(bits) if bits == poison_pattern(scalar) => {
                (format!("{}, untouched", scalar.hex(bits)), definition)
            }
            Answer::Bits(bits) => (shown(bits), definition),
            Answer::OneOf(choices, clause) => {
                let choices: Vec<String> = BTreeSet::from(choices).into_iter().map(shown).collect();
                let rule = match clause {
                    Clause::Definition => definition,
                    Clause::NewDefinition => format!("{definition} from OpenCL 3.1"),
                    Clause::CorrectRounding => "correctly rounded (7.4)".to_owned(),
                    Clause::EdgeCase => "as prescribed for this edge case (7.5.1, and F.9 of C99)".to_owned(),
                };
                (choices.join(" or "), rule)
            }
            Answer::Near(near) => {
                let allowance = match self.precise_error(judge) {
                    None if near.doubt > 0.0 => format!(", and {} for the reference", near.doubt),
                    _ => String::new(),
                };
                (format!("{:?}", near.estimate), format!("within {} ulp (7.4){allowance}", near.limit))
            }
            Answer::Within { exact, tolerance } => {
                (format!("{exact:?}"), format!("within {tolerance:.3e} (7.4)"))
            }
            Answer::Quotient { is_negative, low_bits } => (
                format!("{}{low_bits}, in the sign and seven low bits", if is_negative { "-" } else { "" }),
                definition,
            ),
        }
    }
}
