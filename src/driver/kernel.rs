//! Kernels: their parameters, their arguments and their launch.

use std::ffi::c_void;
use std::ptr;

use opencl3::kernel as api;
use opencl3::memory::{self, ClMem};
use opencl3::types::cl_mem;

use super::program::c_string;
use super::session::failed;
use super::{BufferHandle, DeviceQueue, ImageObject, OpenDevice, ProgramHandle, SvmAllocation};
use crate::device::{ApiError, Version};
use crate::plan::{DeclaredParameter, ImageKind, KernelDeclaration, ParameterKind, Sampler};

pub struct Kernel {
    handle: api::Kernel,
    /// A kernel does not keep its arguments alive.
    samplers: Vec<memory::Sampler>,
}

impl ProgramHandle {
    pub fn kernel(&self, name: &str) -> Result<Kernel, ApiError> {
        let handle = api::create_kernel(self.0, &c_string(name, "clCreateKernel")?)
            .map_err(failed("clCreateKernel"))?;
        Ok(Kernel { handle: api::Kernel::new(handle), samplers: Vec::new() })
    }
}

impl Kernel {
    /// The name and kind of each parameter. Some drivers answer only after `-cl-kernel-arg-info`.
    pub fn parameters(&self) -> Result<Vec<(String, ParameterKind)>, ApiError> {
        let describe = |index| -> opencl3::Result<_> {
            let type_name = self.handle.get_arg_type_name(index)?;
            // Images report the global address space, so they and samplers are recognised first.
            let kind = if self.handle.get_arg_access_qualifier(index)? != api::CL_KERNEL_ARG_ACCESS_NONE {
                let named = ImageKind::NAMED.iter().find(|(name, _)| type_name == format!("image{name}_t"));
                ParameterKind::Image(named.map(|row| row.1))
            } else if type_name == "sampler_t" {
                ParameterKind::Sampler
            } else {
                match self.handle.get_arg_address_qualifier(index)? {
                    api::CL_KERNEL_ARG_ADDRESS_PRIVATE => ParameterKind::Value,
                    api::CL_KERNEL_ARG_ADDRESS_LOCAL => ParameterKind::Local,
                    _ => ParameterKind::Pointer,
                }
            };
            Ok((self.handle.get_arg_name(index)?, kind))
        };
        let count = self.handle.num_args().map_err(failed("clGetKernelInfo"))?;
        (0..count).map(describe).collect::<Result<_, _>>().map_err(failed("clGetKernelArgInfo"))
    }

    fn declared_parameters(&self) -> Option<Vec<DeclaredParameter>> {
        let declared = |(index, (name, kind))| {
            let is_constant =
                self.handle.get_arg_address_qualifier(index).ok()? == api::CL_KERNEL_ARG_ADDRESS_CONSTANT;
            Some(DeclaredParameter {
                name,
                kind,
                type_name: self.handle.get_arg_type_name(index).ok()?,
                is_constant,
            })
        };
        (0..).zip(self.parameters().ok()?).map(declared).collect()
    }

    pub fn set_bytes(&self, index: u32, bytes: &[u8]) -> Result<(), ApiError> {
        // Drivers have read arguments with aligned vector loads; 128 bytes suits the widest type.
        #[derive(Clone, Copy)]
        #[repr(align(128))]
        struct Block(#[allow(dead_code, reason = "read by the driver")] [u8; 128]);
        let block = |chunk: &[u8]| Block(std::array::from_fn(|at| chunk.get(at).copied().unwrap_or(0)));
        let blocks: Vec<Block> = bytes.chunks(128).map(block).collect();
        // SAFETY: `blocks` starts with `bytes`.
        unsafe { self.set(index, bytes.len(), blocks.as_ptr().cast()) }
    }

    pub fn set_null(&self, index: u32, size: usize) -> Result<(), ApiError> {
        // SAFETY: the API takes a null value with any size.
        unsafe { self.set(index, size, ptr::null()) }
    }

    pub fn set_buffer(&self, index: u32, buffer: &BufferHandle) -> Result<(), ApiError> {
        self.set_handle(index, buffer.0.get())
    }

    pub fn set_svm(&self, index: u32, allocation: &SvmAllocation) -> Result<(), ApiError> {
        // SAFETY: the pointer is that of a live allocation.
        unsafe { self.handle.set_arg_svm_pointer(index, allocation.start) }
            .map_err(failed("clSetKernelArgSVMPointer"))
    }

    pub fn set_image(&self, index: u32, image: &ImageObject) -> Result<(), ApiError> {
        self.set_handle(index, image.handle.get())
    }

    pub fn set_queue(&self, index: u32, queue: &DeviceQueue) -> Result<(), ApiError> {
        self.set_handle(index, queue.0.get())
    }

    pub fn set_sampler(
        &mut self,
        session: &OpenDevice,
        index: u32,
        sampler: Sampler,
    ) -> Result<(), ApiError> {
        let Sampler { normalized, addressing, filter } = sampler;
        let sampler =
            memory::Sampler::create(&session.context, normalized.into(), addressing as u32, filter as u32)
                .map_err(failed("clCreateSampler"))?;
        let handle = sampler.get();
        self.samplers.push(sampler);
        self.set_handle(index, handle)
    }

    fn set_handle(&self, index: u32, handle: cl_mem) -> Result<(), ApiError> {
        // SAFETY: the size and the pointer describe `handle`.
        unsafe { self.set(index, size_of::<cl_mem>(), (&raw const handle).cast()) }
    }

    /// # Safety
    /// `value` is null or points to `size` bytes.
    unsafe fn set(&self, index: u32, size: usize, value: *const c_void) -> Result<(), ApiError> {
        // SAFETY: as the caller promises.
        unsafe { api::set_kernel_arg(self.handle.get(), index, size, value) }
            .map_err(failed("clSetKernelArg"))
    }
}

impl OpenDevice {
    /// The kernel's `reqd_work_group_size`, if it has one.
    pub fn required_group_size(&self, kernel: &Kernel) -> Result<Option<Vec<u64>>, ApiError> {
        let sizes =
            kernel.handle.get_compile_work_group_size(self.id).map_err(failed("clGetKernelWorkGroupInfo"))?;
        Ok(sizes.iter().any(|&size| size != 0).then(|| sizes.into_iter().map(|size| size as u64).collect()))
    }

    /// The most work-items in a group of `kernel`.
    pub fn largest_group(&self, kernel: &Kernel) -> Result<u64, ApiError> {
        match kernel.handle.get_work_group_size(self.id).map_err(failed("clGetKernelWorkGroupInfo"))? {
            // Taken at its word, this would skip every case.
            0 => Err(ApiError {
                call: "clGetKernelWorkGroupInfo".to_owned(),
                code: 0,
                name: "a CL_KERNEL_WORK_GROUP_SIZE of 0".to_owned(),
            }),
            items => Ok(items as u64),
        }
    }

    /// The program's kernels, and as much of their parameters as the driver will tell.
    pub fn declarations(&self, program: &ProgramHandle) -> Result<Vec<KernelDeclaration>, ApiError> {
        let describe = |kernel: Kernel| {
            let parameters =
                (self.device.api_version() >= Version::V1_2).then(|| kernel.declared_parameters()).flatten();
            Ok(KernelDeclaration {
                name: kernel.handle.function_name()?,
                count: kernel.handle.num_args()?,
                parameters,
            })
        };
        let handles =
            api::create_kernels_in_program(program.0).map_err(failed("clCreateKernelsInProgram"))?;
        let kernels = handles
            .into_iter()
            .map(|handle| Kernel { handle: api::Kernel::new(handle), samplers: Vec::new() });
        kernels.map(describe).collect::<opencl3::Result<_>>().map_err(failed("clGetKernelInfo"))
    }

    /// Launches `kernel` and waits for it.
    pub fn launch(
        &self,
        kernel: &Kernel,
        global: &[u64],
        local: Option<&[u64]>,
        offset: Option<&[u64]>,
    ) -> Result<(), ApiError> {
        let triple = |sizes: &[u64], rest| -> [usize; 3] {
            std::array::from_fn(|at| sizes.get(at).map_or(rest, |&n| n as usize))
        };
        let pointer = |sizes: &Option<[usize; 3]>| sizes.as_ref().map_or(ptr::null(), |sizes| sizes.as_ptr());
        let dimensions = global.len().min(3) as u32;
        let (global, local, offset) =
            (triple(global, 1), local.map(|it| triple(it, 1)), offset.map(|it| triple(it, 0)));
        // SAFETY: each list has three entries. What the kernel then does is why this is a worker process.
        let event = unsafe {
            self.queue.enqueue_nd_range_kernel(
                kernel.handle.get(),
                dimensions,
                pointer(&offset),
                global.as_ptr(),
                pointer(&local),
                &[],
            )
        }
        .map_err(failed("clEnqueueNDRangeKernel"))?;
        self.complete(&event, "the kernel's event")
    }
}
