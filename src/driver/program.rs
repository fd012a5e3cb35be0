//! Creates, builds, compiles and links programs. opencl3's `Program` cannot wrap a linked handle,
//! and its calls for several headers and for linking are unsound, so this keeps a handle of its own.

use std::ffi::{CString, c_char, c_void};
use std::ptr;

use opencl3::error_codes::{CL_INVALID_BINARY, CL_INVALID_VALUE, CL_SUCCESS, DLOPEN_FUNCTION_NOT_AVAILABLE};
use opencl3::program as api;
use opencl3::types::{cl_context, cl_int, cl_program};

use super::OpenDevice;
use super::session::failed;
use crate::device::{ApiError, Version};
use crate::plan::SpecConstant;

pub struct ProgramHandle(pub(super) cl_program);

impl Drop for ProgramHandle {
    fn drop(&mut self) {
        // SAFETY: the handle is live and this is its only owner.
        let _ = unsafe { api::release_program(self.0) };
    }
}

/// How one step of the compiler ended, and what it had to say.
pub struct Compiled {
    pub program: Result<ProgramHandle, ApiError>,
    pub log: String,
}

pub(super) fn c_string(text: &str, call: &'static str) -> Result<CString, ApiError> {
    CString::new(text).map_err(|_| failed(call)(CL_INVALID_VALUE))
}

fn checked(status: Option<cl_int>, call: &'static str) -> Result<(), ApiError> {
    match status.unwrap_or(DLOPEN_FUNCTION_NOT_AVAILABLE) {
        CL_SUCCESS => Ok(()),
        code => Err(failed(call)(code)),
    }
}

impl OpenDevice {
    pub fn program_from_source(&self, text: &str) -> Result<ProgramHandle, ApiError> {
        // An empty string would tell C to look for a NUL, and more than one is passed wrongly.
        let text = format!("{text}\n");
        api::create_program_with_source(self.context.get(), &[&text])
            .map(ProgramHandle)
            .map_err(failed("clCreateProgramWithSource"))
    }

    pub fn program_from_binary(&self, binary: &[u8]) -> Result<ProgramHandle, ApiError> {
        // SAFETY: the device belongs to the context, and has exactly one binary.
        unsafe { api::create_program_with_binary(self.context.get(), &[self.id], &[binary]) }
            .map(ProgramHandle)
            .map_err(failed("clCreateProgramWithBinary"))
    }

    pub fn program_from_spirv(
        &self,
        module: &[u8],
        constants: &[SpecConstant],
    ) -> Result<ProgramHandle, ApiError> {
        let program = ProgramHandle(if self.device.api_version() > Version::V2_0 {
            api::create_program_with_il(self.context.get(), module)
                .map_err(failed("clCreateProgramWithIL"))?
        } else {
            self.program_through_extension(module).map_err(failed("clCreateProgramWithILKHR"))?
        });
        for SpecConstant { id, value } in constants {
            // SAFETY: the pointer and the size describe `value`.
            unsafe {
                api::set_program_specialization_constant(program.0, *id, value.len(), value.as_ptr().cast())
            }
            .map_err(failed("clSetProgramSpecializationConstant"))?;
        }
        Ok(program)
    }

    /// opencl3 looks for this among the loader's symbols, where it is not.
    fn program_through_extension(&self, module: &[u8]) -> Result<cl_program, cl_int> {
        type Create = unsafe extern "C" fn(cl_context, *const c_void, usize, *mut cl_int) -> cl_program;
        let (table, name) = (cl3::load_library().as_ref().ok(), c"clCreateProgramWithILKHR".as_ptr());
        let address =
            table.and_then(|table| table.clGetExtensionFunctionAddressForPlatform(self.platform, name));
        let (address, mut status) =
            (address.filter(|it| !it.is_null()).ok_or(DLOPEN_FUNCTION_NOT_AVAILABLE)?, CL_SUCCESS);
        // SAFETY: `cl_khr_il_program` gives the function this type, and the pointer and the size describe `module`.
        let program = unsafe {
            std::mem::transmute::<*mut c_void, Create>(address)(
                self.context.get(),
                module.as_ptr().cast(),
                module.len(),
                &raw mut status,
            )
        };
        if status == CL_SUCCESS { Ok(program) } else { Err(status) }
    }

    pub fn build(&self, program: ProgramHandle, options: &str) -> Compiled {
        let status = c_string(options, "clBuildProgram").and_then(|options| {
            api::build_program(program.0, &[self.id], &options, None, ptr::null_mut())
                .map_err(failed("clBuildProgram"))?;
            self.confirm_built(&program)
        });
        self.with_log(program, status)
    }

    /// A build that both succeeded and failed is a fault of the driver's, and no refusal of the program.
    fn confirm_built(&self, program: &ProgramHandle) -> Result<(), ApiError> {
        let status = api::get_program_build_data(program.0, self.id, api::CL_PROGRAM_BUILD_STATUS);
        if status.is_ok_and(|bytes| bytes == api::CL_BUILD_ERROR.to_ne_bytes()) {
            let (call, name) = ("clGetProgramBuildInfo".to_owned(), "CL_BUILD_ERROR".to_owned());
            return Err(ApiError { call, code: api::CL_BUILD_ERROR, name });
        }
        Ok(())
    }

    pub fn compile(
        &self,
        program: ProgramHandle,
        options: &str,
        headers: &[(&str, ProgramHandle)],
    ) -> Compiled {
        const CALL: &str = "clCompileProgram";
        let compile = || {
            let options = c_string(options, CALL)?;
            let names =
                headers.iter().map(|(name, _)| c_string(name, CALL)).collect::<Result<Vec<_>, _>>()?;
            let names: Vec<*const c_char> = names.iter().map(|name| name.as_ptr()).collect();
            let handles: Vec<cl_program> = headers.iter().map(|(_, header)| header.0).collect();
            let (handles, names) = if headers.is_empty() {
                (ptr::null(), ptr::null())
            } else {
                (handles.as_ptr(), names.as_ptr())
            };
            let status = cl3::load_library().as_ref().ok().and_then(|table| {
                let count = headers.len() as u32;
                table.clCompileProgram(
                    program.0,
                    1,
                    &raw const self.id,
                    options.as_ptr(),
                    count,
                    handles,
                    names,
                    None,
                    ptr::null_mut(),
                )
            });
            checked(status, CALL)
        };
        let status = compile();
        self.with_log(program, status)
    }

    /// Goes through the loader's table, because cl3 drops the handle, and so the log, of a failed link.
    pub fn link(&self, inputs: &[ProgramHandle], options: &str) -> Compiled {
        const CALL: &str = "clLinkProgram";
        let options = match c_string(options, CALL) {
            Ok(options) => options,
            Err(error) => return Compiled { program: Err(error), log: String::new() },
        };
        let handles: Vec<cl_program> = inputs.iter().map(|input| input.0).collect();
        let mut status = DLOPEN_FUNCTION_NOT_AVAILABLE;
        let linked = cl3::load_library().as_ref().ok().and_then(|table| {
            let (context, device, count) = (self.context.get(), &raw const self.id, handles.len() as u32);
            table.clLinkProgram(
                context,
                1,
                device,
                options.as_ptr(),
                count,
                handles.as_ptr(),
                None,
                ptr::null_mut(),
                &raw mut status,
            )
        });
        match linked.filter(|handle| !handle.is_null()) {
            Some(handle) => self.with_log(ProgramHandle(handle), checked(Some(status), CALL)),
            None => Compiled { program: Err(failed(CALL)(status)), log: String::new() },
        }
    }

    pub fn binary(&self, program: &ProgramHandle) -> Result<Vec<u8>, ApiError> {
        let failed = failed("clGetProgramInfo");
        let binaries: Vec<Vec<u8>> =
            api::get_program_info(program.0, api::CL_PROGRAM_BINARIES).map_err(&failed)?.into();
        binaries.into_iter().find(|binary| !binary.is_empty()).ok_or_else(|| failed(CL_INVALID_BINARY))
    }

    fn with_log(&self, program: ProgramHandle, status: Result<(), ApiError>) -> Compiled {
        let log =
            api::get_program_build_data(program.0, self.id, api::CL_PROGRAM_BUILD_LOG).unwrap_or_default();
        Compiled { program: status.map(|()| program), log: String::from_utf8_lossy(&log).replace('\0', "") }
    }
}
