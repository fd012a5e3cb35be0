//! Which rules a sweep's results are held to, and how far the device, its profile and the build
//! options let them depart from IEEE 754.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Column, Subnormals};
use crate::device::{Device, FpCapability, Version};
use crate::value::FloatFormat;

/// Which wrong results fail a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// All that the specification requires
    #[default]
    Spec,
    /// Only what the Khronos conformance tests check too
    Cts,
}

/// How firm the rule is that a wrong result breaks. The firmer class comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleClass {
    /// The Khronos conformance tests try such inputs, and refuse such a result.
    Cts,
    /// Only the specification requires it.
    Spec,
}

impl Rules {
    pub fn include(self, class: RuleClass) -> bool {
        self == Self::Spec || class == RuleClass::Cts
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Cts { "cts" } else { "spec" })
    }
}

/// The default is a full-profile device with subnormals, older than OpenCL 3.1, and no build options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arithmetic {
    pub is_embedded: bool,
    /// Before OpenCL 3.1, a saturated conversion of a NaN was only recommended to give zero.
    pub saturates_nan_to_zero: bool,
    /// Division and `sqrt` of float are correctly rounded.
    pub rounds_divide_and_sqrt: bool,
    pub has_unsafe_optimisations: bool,
    has_unsigned_zeros: bool,
    /// An option lets the compiler fuse operations or narrow constants.
    may_rewrite: bool,
    formats: [Departures; 3],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Departures {
    pub flushes: bool,
    /// Its default rounding is toward zero.
    pub truncates: bool,
    pub non_finite: NonFinite,
}

/// What holds where an operand or a result is infinite or NaN. The loosest comes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum NonFinite {
    #[default]
    Defined,
    /// The embedded profile without `CL_FP_INF_NAN`, where conversions and functions stay defined.
    OpenInOperators,
    Open,
}

impl Arithmetic {
    pub fn of(device: &Device, build_options: &str) -> Self {
        let has_option = |name: &str| build_options.split_whitespace().any(|word| word == name);
        let is_fast = has_option("-cl-fast-relaxed-math");
        let is_unsafe = is_fast || has_option("-cl-unsafe-math-optimizations");
        let is_finite_only = is_fast || has_option("-cl-finite-math-only");
        let is_told_to_flush = is_unsafe || has_option("-cl-denorms-are-zero");
        let formats = [FloatFormat::Half, FloatFormat::Float, FloatFormat::Double].map(|format| {
            let has = |capability| device.has_fp(format, capability);
            let is_half = format == FloatFormat::Half;
            // Any device may do with less for half, an embedded one for float, and none for double.
            let has_choice = is_half || (device.embedded_profile && format == FloatFormat::Float);
            Departures {
                // The option names only single and double precision.
                flushes: !has(FpCapability::Denorm) || (is_told_to_flush && !is_half),
                truncates: has_choice && has(FpCapability::RoundToZero) && !has(FpCapability::RoundToNearest),
                non_finite: match has_choice && !has(FpCapability::InfNan) {
                    _ if is_finite_only || is_unsafe => NonFinite::Open,
                    true if is_half => NonFinite::Open,
                    true => NonFinite::OpenInOperators,
                    false => NonFinite::Defined,
                },
            }
        });
        Self {
            is_embedded: device.embedded_profile,
            saturates_nan_to_zero: device.api_version() >= Version { major: 3, minor: 1 },
            rounds_divide_and_sqrt: has_option("-cl-fp32-correctly-rounded-divide-sqrt"),
            has_unsafe_optimisations: is_unsafe,
            has_unsigned_zeros: is_unsafe || has_option("-cl-no-signed-zeros"),
            may_rewrite: has_option("-cl-mad-enable") || has_option("-cl-single-precision-constant"),
            formats,
        }
    }

    /// Whether float and double keep to IEEE 754 in all but their subnormals.
    pub fn is_exact(&self) -> bool {
        let is_finite_only = self.departures(FloatFormat::Float).non_finite != NonFinite::Defined;
        !(self.is_embedded || self.has_unsigned_zeros || self.may_rewrite || is_finite_only)
    }

    #[inline]
    pub fn departures(&self, format: FloatFormat) -> Departures {
        self.formats[format as usize]
    }

    pub fn may_flush(&self, column: &Column) -> bool {
        column.scalar.float_format().is_some_and(|format| match column.subnormals {
            Subnormals::Moved | Subnormals::Kept => false,
            Subnormals::KeptInFullProfile => self.is_embedded,
            Subnormals::AsDevice => self.departures(format).flushes,
            Subnormals::MayFlush => true,
        })
    }

    pub fn may_flush_value(&self, column: &Column, bits: u64) -> bool {
        self.may_flush(column) && column.scalar.float_format().is_some_and(|format| format.is_subnormal(bits))
    }

    /// Whether `bits` is a zero that `-cl-no-signed-zeros` lets stand for the other one.
    pub fn ignores_sign_of(&self, column: &Column, bits: u64) -> bool {
        self.has_unsigned_zeros
            && column.subnormals != Subnormals::Moved
            && column.scalar.float_format().is_some_and(|format| format.widen(bits) == 0.0)
    }

    /// The other rows that a device may take `inputs` for. A flushed operand is a zero of either sign
    /// (7.5.3), and so is a zero whose sign does not count.
    pub fn flushings(&self, columns: &[Column], inputs: &[u64]) -> Vec<Vec<u64>> {
        const MOST_CROSSED: usize = 4;
        let zeros = |at: usize| {
            let (column, bits) = (&columns[at], inputs[at]);
            let sign = column.scalar.float_format()?.sign_bit();
            // In a function of whole vectors, the sign of a zero can reach only a result that is zero.
            let is_unsigned = inputs.len() <= MOST_CROSSED && self.ignores_sign_of(column, bits);
            (is_unsigned || self.may_flush_value(column, bits)).then_some((at, [bits & sign, !bits & sign]))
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
