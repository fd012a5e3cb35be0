//! How a script ends, and the bytes that its data is made of.

use opencl_sys::{CL_INVALID_COMMAND_QUEUE, CL_OUT_OF_RESOURCES};
use serde::{Deserialize, Serialize};

use crate::device::DeviceKind;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ScriptEnd {
    /// It ran to its end, after this many judged calls and expectations.
    Passed {
        checks: u64,
    },
    /// The device lacks this.
    Lacks(String),
    Wrong(WrongAnswer),
    /// The script itself has a mistake.
    Invalid(String),
}

/// A call's status, or an expectation, that the specification does not allow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WrongAnswer {
    /// The call or the expectation, as it is written.
    pub check: String,
    /// The test's own call of the helper that holds it, if one does.
    pub within: Option<String>,
    /// What came back, and what was allowed.
    pub problem: String,
    /// The problem before its sequence was shrunk, by which the failure is known.
    pub unshrunk_problem: Option<String>,
    /// What a call returned.
    pub status: Option<i32>,
    /// A command has run that must not, or has written the wrong bytes.
    pub may_have_spoilt_memory: bool,
}

impl WrongAnswer {
    /// A driver whose context has died says so with these, or with a code of its own.
    pub fn may_have_lost_context(&self) -> bool {
        matches!(self.status, Some(CL_OUT_OF_RESOURCES | CL_INVALID_COMMAND_QUEUE | ..-1000))
    }

    /// A GPU's memory is not the worker's own.
    pub fn spoils_worker(&self, kind: DeviceKind) -> bool {
        self.may_have_spoilt_memory && !kind.serialises_contexts()
    }
}

/// It has no short period, so bytes from a wrong place never pass. `fill_pattern` in C is its twin.
pub fn pattern_byte(seed: u32, at: usize) -> u8 {
    let mixed = seed.wrapping_mul(0x9e37_79b9).wrapping_add(at as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 24) as u8
}
