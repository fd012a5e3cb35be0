//! A kernel that is swept over far more inputs than a plan could list. Inputs come as rows, a batch
//! at a time. The kernel gives a result for each row in each of several forms, such as the vector
//! widths of a function, and an oracle says what each may be.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Answer, Precise};
use crate::device::{Device, FpCapability};
use crate::value::{FloatFormat, Scalar};

/// The kernel takes a buffer for each output column, then one for each input column. It is launched
/// with one work-item a row. An output buffer holds the results of one form after another.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub kernel: String,
    /// Where the specification defines the results.
    pub section: &'static str,
    pub inputs: Vec<Column>,
    pub outputs: Vec<Column>,
    pub forms: Vec<Form>,
    pub oracle: Arc<dyn Oracle>,
}

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub name: &'static str,
    pub scalar: Scalar,
    /// Values in each row.
    pub lanes: usize,
    pub subnormals: Subnormals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subnormals {
    /// The values are only moved, so no device may change them.
    Kept,
    AsDevice,
    MayFlush,
}

#[derive(Clone, Debug)]
pub struct Form {
    /// Such as `fmax(float4, float)`.
    pub name: String,
    /// How many rows make up the lanes of one call.
    pub rows_per_call: usize,
    /// How many lanes of each input column it reads.
    pub lanes_read: Vec<usize>,
    pub family: Family,
}

/// Forms of one family have the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Family(pub usize);

/// Knows a sweep's inputs and what may come of them. A row is its columns' values, end to end.
pub trait Oracle: fmt::Debug + Send + Sync {
    fn rows(&self) -> Rows;

    /// What value number `output` of the results may be.
    fn answer(&self, family: Family, arithmetic: &Arithmetic, inputs: &[u64], output: usize) -> Answer;

    /// A slow second opinion on an answer that is only an estimate.
    fn precise(&self, family: Family, inputs: &[u64], output: usize) -> Option<Precise>;

    fn screen(&self, arithmetic: &Arithmetic) -> Option<Screen>;
}

#[derive(Clone, Copy)]
pub enum Estimate {
    OneByOne(fn(f64) -> f64),
    InBulk(fn(&[f32], &mut [f64])),
}

/// The answers of a function from one float to one float, in a shape that is quick to use.
#[derive(Clone, Copy)]
pub struct Screen {
    pub estimate: Estimate,
    pub limit: f64,
}

/// How many rows are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    /// Special values, hard points, and up to a million others
    #[default]
    Quick,
    /// 64 times as many of the others
    Full,
    /// As full, but every input where there is one argument of up to 32 bits
    Exhaustive,
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

pub type MakeRow = Box<dyn Fn(u64, &mut [u64]) + Send + Sync>;

pub struct Rows {
    /// A multiple of [`Sweep::ROW_UNIT`].
    pub count: u64,
    /// So many rows at the start mostly repeat the one [`Sweep::ECHO`] rows earlier.
    pub echoing: u64,
    /// These rows are each one 32-bit value, counting from 0, so they can be made in bulk.
    pub counting: Range<u64>,
    pub make: MakeRow,
}

impl Sweep {
    /// Every vector width and the work-group size divide this, and it keeps each form's results aligned.
    pub const ROW_UNIT: usize = 48 * Self::GROUP_SIZE;
    pub const GROUP_SIZE: usize = 32;
    /// A row that comes back this much later lands in another lane of every vector width.
    pub const ECHO: usize = 17;
}

impl Column {
    pub fn row_bytes(&self) -> usize {
        self.lanes * self.scalar.size()
    }

    /// The column of each value in a row.
    pub fn spread(columns: &[Self]) -> Vec<Self> {
        columns.iter().flat_map(|&column| std::iter::repeat_n(column, column.lanes)).collect()
    }
}

/// How far a device may depart from IEEE 754.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arithmetic {
    pub is_embedded: bool,
    formats: [Departures; 3],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Departures {
    pub flushes: bool,
    /// Its default rounding is toward zero.
    pub truncates: bool,
    pub lacks_inf_and_nan: bool,
}

impl Arithmetic {
    pub fn of(device: &Device, build_options: &str) -> Self {
        let is_told_to_flush = build_options.split_whitespace().any(|word| word == "-cl-denorms-are-zero");
        let formats = [FloatFormat::Half, FloatFormat::Float, FloatFormat::Double].map(|format| {
            let has = |capability| device.has_fp(format, capability);
            // A full-profile device cannot opt out of these for float or double.
            let has_choice = device.embedded_profile || format == FloatFormat::Half;
            Departures {
                flushes: is_told_to_flush || !has(FpCapability::Denorm),
                truncates: has_choice && has(FpCapability::RoundToZero) && !has(FpCapability::RoundToNearest),
                lacks_inf_and_nan: device.embedded_profile && !has(FpCapability::InfNan),
            }
        });
        Self { is_embedded: device.embedded_profile, formats }
    }

    pub fn departures(&self, format: FloatFormat) -> Departures {
        self.formats[format as usize]
    }

    pub fn may_flush(&self, column: &Column) -> bool {
        column.scalar.float_format().is_some_and(|format| match column.subnormals {
            Subnormals::Kept => false,
            Subnormals::AsDevice => self.departures(format).flushes,
            Subnormals::MayFlush => true,
        })
    }

    /// The other rows that a device may take `inputs` for: a flushed operand is a zero of either sign (7.5.3).
    pub fn flushings(&self, columns: &[Column], inputs: &[u64]) -> Vec<Vec<u64>> {
        const MOST_CROSSED: usize = 4;
        let zeros = |at: usize| {
            let format = columns[at].scalar.float_format().filter(|_| self.may_flush(&columns[at]))?;
            let same_sign = inputs[at] & format.sign_bit();
            format.is_subnormal(inputs[at]).then_some((at, [same_sign, same_sign ^ format.sign_bit()]))
        };
        let flushable: Vec<_> = (0..inputs.len()).filter_map(zeros).collect();
        let mut rows = vec![inputs.to_vec()];
        if flushable.len() > MOST_CROSSED {
            flushable.iter().for_each(|&(at, [zero, _])| rows[0][at] = zero);
            return rows;
        }
        for (at, zeros) in flushable {
            let with = |row: &Vec<u64>, zero| [&row[..at], &[zero], &row[at + 1..]].concat();
            rows.extend(rows.iter().flat_map(|row| zeros.map(|zero| with(row, zero))).collect::<Vec<_>>());
        }
        rows.split_off(1)
    }
}

/// Where the columns of one batch of rows lie in memory: the inputs, then each output form by form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch {
    pub rows: usize,
    pub input_row_bytes: Vec<usize>,
    pub output_row_bytes: Vec<usize>,
    pub families: Vec<Family>,
}

impl Batch {
    pub fn of(sweep: &Sweep, rows: usize) -> Self {
        let sizes = |columns: &[Column]| columns.iter().map(Column::row_bytes).collect();
        Self {
            rows,
            input_row_bytes: sizes(&sweep.inputs),
            output_row_bytes: sizes(&sweep.outputs),
            families: sweep.forms.iter().map(|form| form.family).collect(),
        }
    }

    pub fn input(&self, column: usize) -> Range<usize> {
        let start = self.rows * self.input_row_bytes[..column].iter().sum::<usize>();
        start..start + self.rows * self.input_row_bytes[column]
    }

    /// The results of all forms.
    pub fn output(&self, column: usize) -> Range<usize> {
        let results = self.rows * self.families.len();
        let start = self.input_bytes() + results * self.output_row_bytes[..column].iter().sum::<usize>();
        start..start + results * self.output_row_bytes[column]
    }

    pub fn form_output(&self, column: usize, form: usize) -> Range<usize> {
        let length = self.rows * self.output_row_bytes[column];
        let start = self.output(column).start + form * length;
        start..start + length
    }

    pub fn input_bytes(&self) -> usize {
        self.rows * self.input_row_bytes.iter().sum::<usize>()
    }

    pub fn bytes(&self) -> usize {
        self.input_bytes() + self.rows * self.families.len() * self.output_row_bytes.iter().sum::<usize>()
    }
}
