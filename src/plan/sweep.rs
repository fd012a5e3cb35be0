//! A kernel that is swept over far more inputs than a plan could list. Inputs come as rows, a batch
//! at a time. The kernel gives a result for each row in each of several forms, such as the vector
//! widths of a function, and an oracle says what each may be.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Answer, Arithmetic, Precise, RuleClass, Rules, SkipReason};
use crate::value::Scalar;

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
    /// The values are only moved, so no device or option may change them, nor the sign of a zero.
    Moved,
    Kept,
    /// Halves in memory, which only the embedded profile may flush.
    KeptInFullProfile,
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

    /// Whether the device or an option may allow any result of a row that has no signalling NaN.
    fn may_leave_rows_open(&self, arithmetic: &Arithmetic) -> bool;

    /// The answers of several rows, leaving aside signalling NaNs and whatever else only allows more.
    fn strict_answers(
        &self,
        family: Family,
        arithmetic: &Arithmetic,
        rows: &[u64],
        output: usize,
        answers: &mut [Answer],
    );

    /// A slow second opinion on an answer that is only an estimate.
    fn precise(&self, family: Family, inputs: &[u64], output: usize) -> Option<Precise>;

    /// Whether [`Self::precise`] ever has one.
    fn has_precise(&self) -> bool;

    fn screen(&self, arithmetic: &Arithmetic) -> Option<Screen>;

    fn class(&self, arithmetic: &Arithmetic, wrong: &WrongCall) -> RuleClass;

    /// Why no result could fail under these rules and build options, if that is so.
    fn skip_reason(&self, arithmetic: &Arithmetic, rules: Rules) -> Option<SkipReason>;
}

/// One wrong value in the results of one form.
pub struct WrongCall<'a> {
    pub form: usize,
    pub inputs: &'a [u64],
    /// The first argument in each lane of the call, which spans [`Form::rows_per_call`] rows.
    pub first_argument: &'a dyn Fn(usize) -> u64,
    pub output: usize,
    pub answer: Answer,
    pub actual: u64,
}

pub type BulkEstimate = fn(&[f32], &mut [f64]);

/// A function of one argument, to the precision of a double or nearly.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub at: fn(f64) -> f64,
    /// A quicker way for many floats.
    pub in_bulk: Option<BulkEstimate>,
    /// Outside these arguments it may go up and down between one float and the next few.
    pub smooth: [f32; 2],
}

/// The answers of a function from one float to one float, in a shape that is quick to use.
#[derive(Clone, Copy)]
pub struct Screen {
    pub estimate: Estimate,
    /// In ULP, or [`super::ROUNDED`].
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

/// Fills a slice with whole rows, from the one with this number.
type MakeRows = Box<dyn Fn(u64, &mut [u64]) + Send + Sync>;

pub struct Rows {
    /// A multiple of [`Sweep::ROW_UNIT`].
    pub count: u64,
    /// So many rows at the start mostly repeat the one [`Sweep::ECHO`] rows earlier.
    pub echoing: u64,
    /// These rows are each one 32-bit value, counting from 0, so they can be made in bulk.
    pub counting: Range<u64>,
    pub make: MakeRows,
}

impl Rows {
    /// The value of the first of these rows, if they are all counting ones.
    pub fn counted_from(&self, first_row: u64, rows: usize) -> Option<u32> {
        let are_counting = self.counting.start <= first_row && first_row + rows as u64 <= self.counting.end;
        are_counting.then(|| (first_row - self.counting.start) as u32)
    }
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
