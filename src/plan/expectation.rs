//! What a case expects to find, the rule by which one value matches another, and the poison that
//! an output starts with so that it cannot match by luck.

use std::cmp::Ordering;
use std::collections::{BTreeMap, TryReserveError};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Data, Line, Near, ObjectId, Values, poison_pattern};
use crate::value::{FloatFormat, Lane, Layout, Scalar};

#[derive(Clone, Debug)]
pub struct Expectation {
    pub line: Line,
    pub object: ObjectId,
    /// What the test calls the object, such as `argument 0`.
    pub subject: String,
    /// The kernel that last had the object.
    pub kernel: Option<String>,
    pub check: Check,
    pub polarity: Polarity,
    /// Shown beside a wrong value.
    pub inputs: Vec<Input>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    MustMatch,
    MustDiffer,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub label: String,
    pub data: Data,
}

impl Input {
    /// More inputs than this would bury the wrong value that they explain.
    pub const MOST_SHOWN: usize = 8;
}

#[derive(Clone, Debug)]
pub enum Check {
    Values(Arc<Expected>),
    /// Every value has the same bits as in `other`.
    Identical {
        other: ObjectId,
        layout: Arc<Layout>,
    },
    /// The root mean square of the differences from `other` is at most `limit`.
    RootMeanSquare {
        other: ObjectId,
        layout: Arc<Layout>,
        limit: f64,
    },
    /// For each of four 8-bit channels, the earth mover's distance between the histograms is at most `limit`.
    Histogram {
        other: ObjectId,
        limit: f64,
    },
    Texels(TexelRegion),
    Agrees(Agreement),
    Depends(Dependence),
}

/// Values that follow from an integer that the device chooses, such as the size of a sub-group.
#[derive(Clone, Debug)]
pub struct Dependence {
    /// Where the kernel writes that integer. It has a check of its own.
    pub on: ObjectId,
    /// Its label and its type.
    pub choice: (String, Scalar),
    /// For each that the device may choose. Never empty.
    pub variants: Vec<(u64, Arc<Expected>)>,
}

/// An object must equal its twin, which went through the same steps in another way.
#[derive(Clone, Debug)]
pub struct Agreement {
    pub twin: ObjectId,
    /// Such as "kernel `plain`".
    pub way: String,
    pub layout: Arc<Layout>,
    pub rule: Rule,
    /// What the two start as, unless they have an input. These differ, so that two unwritten values do too.
    pub poisons: Option<[Data; 2]>,
}

impl Agreement {
    pub fn poisons(layout: &Arc<Layout>, count: u64) -> [Data; 2] {
        [0, u64::MAX].map(|flip| {
            let poison = |lane: &Lane| {
                let nan = lane.scalar.float_format().map_or(0, FloatFormat::quiet_nan);
                lane.scalar.wrap(poison_pattern(lane.scalar) ^ flip) | nan
            };
            Data { count, ..Data::listed(layout.clone(), layout.lanes().iter().map(poison)) }
        })
    }
}

/// A rectangle whose texels all have one colour.
#[derive(Clone, Debug)]
pub struct TexelRegion {
    pub layout: Arc<Layout>,
    pub row_length: u64,
    pub origin: [u64; 2],
    pub extent: [u64; 2],
    /// What a stored value is divided by to give its colour.
    pub scale: f64,
    /// The lane, colour and tolerance of each channel that is compared.
    pub channels: Vec<(usize, f64, f64)>,
}

impl Expectation {
    /// The objects to read back, in the order that the comparison takes them.
    pub fn objects(&self) -> Vec<ObjectId> {
        match self.check {
            Check::Values(_) | Check::Texels(_) => vec![self.object],
            Check::Identical { other, .. }
            | Check::Agrees(Agreement { twin: other, .. })
            | Check::Depends(Dependence { on: other, .. })
            | Check::RootMeanSquare { other, .. }
            | Check::Histogram { other, .. } => {
                vec![self.object, other]
            }
        }
    }

    /// As plain values, given the bytes that the device has chosen.
    pub fn settled(
        &self,
        Dependence { choice: (label, scalar), variants, .. }: &Dependence,
        chosen: &[u8],
    ) -> Self {
        let bits = scalar.load(chosen);
        let (bits, expected) = variants.iter().find(|it| it.0 == bits).unwrap_or(&variants[0]);
        let shown = Input { label: label.clone(), data: Data::of(*scalar, 1, [*bits]) };
        let (subject, kernel) = (self.subject.clone(), self.kernel.clone());
        let inputs = self.inputs.iter().cloned().chain([shown]).collect();
        Self { check: Check::Values(expected.clone()), subject, kernel, inputs, ..*self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expected {
    pub data: Data,
    pub rule: Rule,
    /// Other right answers, by position in the list of a [`Values::Cycle`].
    pub choices: BTreeMap<usize, Choice>,
    /// Each value before it was rounded, if a formula gave them. A tolerance counts from these.
    #[serde(skip)]
    pub unrounded: Option<Arc<[f64]>>,
    /// The element of the object that `data` starts at.
    pub first_element: u64,
    /// How many values are compared. The last element may be incomplete.
    pub value_count: usize,
    pub leniency: Leniency,
}

/// Whether the user's choice of a looser comparison reaches an expectation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leniency {
    Never,
    OnRequest,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Choice {
    Anything,
    Also(Vec<u64>),
}

/// When an actual value matches an expected one. Except under `Bits`, any NaN matches any NaN and
/// the two zeros are equal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rule {
    Bits,
    /// Integers must be equal.
    Ulp(f64),
    /// For integers only, and exact where a double would not be.
    Distance(u64),
    Absolute(f64),
    /// A share of the expected value.
    Percent(f64),
    /// `actual RELATION expected`.
    Related(Relation),
    /// Further away than this share of the expected value, in percent.
    Unequal(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
}

fn is_boundless(format: FloatFormat, ulp_limit: f64) -> bool {
    ulp_limit >= (1_u64 << format.precision()) as f64
}

impl Rule {
    pub const EQUAL: Self = Self::Ulp(0.0);

    /// Whether it lets a value be some way off.
    pub fn is_tolerant(self) -> bool {
        matches!(self, Self::Ulp(limit) | Self::Absolute(limit) | Self::Percent(limit) if limit > 0.0)
    }

    fn is_near(self, format: FloatFormat, real: f64, actual: u64) -> bool {
        let distance = (format.widen(actual) - real).abs();
        match self {
            Self::Ulp(limit) => {
                is_boundless(format, limit) || Near::exactly(real).error(format, actual) <= limit
            }
            Self::Absolute(limit) => distance <= limit,
            Self::Percent(share) => distance <= real.abs() * share / 100.0,
            _ => false,
        }
    }

    pub fn accepts(self, scalar: Scalar, expected: u64, actual: u64) -> bool {
        let (wanted, got) = (scalar.real(expected), scalar.real(actual));
        let integer_distance = || scalar.integer(expected).abs_diff(scalar.integer(actual));
        let within = |limit: f64| match scalar.is_float() {
            false => integer_distance() as f64 <= limit,
            true if wanted.is_finite() && got.is_finite() => (got - wanted).abs() <= limit,
            true => wanted == got || (wanted.is_nan() && got.is_nan()),
        };
        match self {
            Self::Bits => expected == actual,
            Self::Ulp(limit) => match scalar.float_format() {
                None => expected == actual,
                Some(format) if is_boundless(format, limit) => true,
                Some(format) => match format.ulp_distance(expected, actual) {
                    Some(distance) => distance <= limit,
                    None => within(0.0),
                },
            },
            Self::Distance(limit) => integer_distance() <= u128::from(limit),
            Self::Absolute(limit) => within(limit),
            Self::Percent(share) => within(wanted.abs() * share / 100.0),
            Self::Unequal(share) => !within(wanted.abs() * share / 100.0),
            Self::Related(relation) => scalar.order(actual, expected).is_some_and(match relation {
                Relation::Less => Ordering::is_lt,
                Relation::AtMost => Ordering::is_le,
                Relation::Greater => Ordering::is_gt,
                Relation::AtLeast => Ordering::is_ge,
            }),
        }
    }
}

impl Expected {
    /// Expects all of `data`, from the start of an object.
    pub fn whole(data: Data, rule: Rule) -> Self {
        Self {
            value_count: data.value_count(),
            data,
            rule,
            choices: BTreeMap::new(),
            unrounded: None,
            first_element: 0,
            leniency: Leniency::Never,
        }
    }

    pub fn choice_at(&self, index: usize) -> Option<&Choice> {
        match &self.data.values {
            Values::Cycle(list) if !self.choices.is_empty() => self.choices.get(&(index % list.len())),
            _ => None,
        }
    }

    /// Whether `test` holds for `expected`, the value at `index`, or for one of its alternatives.
    pub fn any_answer(&self, index: usize, expected: u64, test: impl Fn(u64) -> bool) -> bool {
        match self.choice_at(index) {
            None => test(expected),
            Some(Choice::Anything) => true,
            Some(Choice::Also(others)) => test(expected) || others.iter().copied().any(test),
        }
    }

    /// Whether `actual` is right as the value at `index`, which is listed as `expected`.
    #[inline]
    pub fn accepts(&self, index: usize, scalar: Scalar, expected: u64, actual: u64) -> bool {
        self.any_answer(index, expected, |answer| match self.unrounded_at(index).zip(scalar.float_format()) {
            Some((real, format)) => actual == answer || self.rule.is_near(format, real, actual),
            None => self.rule.accepts(scalar, answer, actual),
        })
    }

    pub fn unrounded_at(&self, index: usize) -> Option<f64> {
        self.unrounded.as_ref().map(|reals| reals[index]).filter(|real| real.is_finite())
    }

    /// What the value at `index` starts as in an output: something conspicuous that the rule refuses.
    pub fn poison(&self, index: usize, scalar: Scalar, expected: u64) -> u64 {
        let pattern = poison_pattern(scalar);
        let first = scalar.float_format().map_or(pattern, |format| format.quiet_nan() | pattern);
        let refused = |&poison: &u64| !self.accepts(index, scalar, expected, poison);
        if refused(&first) {
            return first;
        }
        [pattern, scalar.wrap(!pattern)].into_iter().chain(scalar.extremes()).find(refused).unwrap_or(first)
    }

    pub fn poison_bytes(&self, spare_capacity: usize) -> Result<Vec<u8>, TryReserveError> {
        self.data.map_to_bytes(spare_capacity, |index, scalar, expected| self.poison(index, scalar, expected))
    }
}

/// What a case's kernels must print.
#[derive(Clone, Debug)]
pub struct Printed {
    pub line: Line,
    /// Any one of these. Never empty.
    pub texts: Vec<Vec<u8>>,
    pub order: LineOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineOrder {
    AsWritten,
    /// Work-items print in no particular order.
    Any,
}
