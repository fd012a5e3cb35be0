//! An error code from the driver, and what it says about the state of its context.

use std::fmt;

// Only a table of names, which loads no driver.
use cl3::error_codes::error_text;
use opencl_sys as cl;
use serde::{Deserialize, Serialize};

/// One of the error codes of core OpenCL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ErrorCode(i32);

impl ErrorCode {
    /// Every code, under the name that reports give it.
    pub fn named() -> Vec<(&'static str, Self)> {
        let all = (cl::CL_MAX_SIZE_RESTRICTION_EXCEEDED..0).map(|code| (error_text(code), Self(code)));
        all.filter(|(name, _)| name.starts_with("CL_")).collect()
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(error_text(self.0))
    }
}

/// An OpenCL call that returned an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{call} returned {name} ({code})")]
pub struct ApiError {
    pub call: String,
    pub code: i32,
    pub name: String,
}

impl ApiError {
    pub fn is_among(&self, codes: &[ErrorCode]) -> bool {
        codes.contains(&ErrorCode(self.code))
    }

    /// Whether it came from binding an argument or enqueuing a kernel, and not from a call around those.
    pub fn refuses_launch(&self) -> bool {
        ["clSetKernelArg", "clSetKernelArgSVMPointer", "clEnqueueNDRangeKernel"].contains(&self.call.as_str())
    }

    /// Whether this is a driver's considered refusal of a program or its options, and not a breakdown.
    pub fn rejects_program(&self) -> bool {
        let failures =
            [cl::CL_BUILD_PROGRAM_FAILURE, cl::CL_COMPILE_PROGRAM_FAILURE, cl::CL_LINK_PROGRAM_FAILURE];
        failures.contains(&self.code) || self.code == cl::CL_INVALID_BINARY || self.rejects_options()
    }

    pub fn is_unknown_kernel(&self) -> bool {
        self.code == cl::CL_INVALID_KERNEL_NAME
    }

    pub fn rejects_options(&self) -> bool {
        [cl::CL_INVALID_BUILD_OPTIONS, cl::CL_INVALID_COMPILER_OPTIONS, cl::CL_INVALID_LINKER_OPTIONS]
            .contains(&self.code)
    }

    /// Whether later cases could suffer from it. A refused kernel name, argument or range does no harm.
    pub fn may_spoil_context(&self) -> bool {
        let refusals = cl::CL_INVALID_GLOBAL_OFFSET..=cl::CL_INVALID_KERNEL_NAME;
        !(self.rejects_program()
            || refusals.contains(&self.code)
            || self.code == cl::CL_INVALID_GLOBAL_WORK_SIZE)
    }
}
