//! Shared virtual memory. The host reaches a coarse-grain allocation only while it is mapped, and a
//! fine-grain one as it is, which is the difference that a test asks for.

use std::ffi::c_void;
use std::ptr;

use cl3::command_queue::{enqueue_svm_map, enqueue_svm_unmap};
use opencl3::error_codes::CL_INVALID_VALUE;
use opencl3::event::Event;
use opencl3::memory::{
    self as api, CL_MAP_READ, CL_MAP_WRITE, CL_MEM_READ_WRITE, CL_MEM_SVM_FINE_GRAIN_BUFFER,
};
use opencl3::types::{CL_BLOCKING, cl_map_flags};

use super::OpenDevice;
use super::session::failed;
use crate::device::{ApiError, SvmGrain};

pub struct SvmAllocation<'a> {
    session: &'a OpenDevice,
    pub(super) start: *mut c_void,
    length: usize,
    grain: SvmGrain,
}

impl OpenDevice {
    pub fn svm(&self, grain: SvmGrain, contents: &[u8]) -> Result<SvmAllocation<'_>, ApiError> {
        let flags = match grain {
            SvmGrain::Coarse => CL_MEM_READ_WRITE,
            SvmGrain::Fine => CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER,
        };
        // The call has no code to give, and cl3 makes one up.
        let refused = |_| ApiError { call: "clSVMAlloc".to_owned(), code: 0, name: "NULL".to_owned() };
        // SAFETY: the flags are valid. An alignment of 0 is that of the widest type.
        let start =
            unsafe { api::svm_alloc(self.context.get(), flags, contents.len(), 0) }.map_err(refused)?;
        let allocation = SvmAllocation { session: self, start, length: contents.len(), grain };
        // SAFETY: the allocation has the length of `contents`, and is new.
        allocation.on_host(CL_MAP_WRITE, || unsafe {
            ptr::copy_nonoverlapping(contents.as_ptr(), start.cast(), contents.len());
        })?;
        Ok(allocation)
    }
}

impl SvmAllocation<'_> {
    pub fn read_into(&self, offset: usize, bytes: &mut [u8]) -> Result<(), ApiError> {
        if offset.saturating_add(bytes.len()) > self.length {
            return Err(failed("clEnqueueSVMMap")(CL_INVALID_VALUE));
        }
        // SAFETY: the range was checked to lie in the allocation, which nothing else borrows.
        self.on_host(CL_MAP_READ, || unsafe {
            ptr::copy_nonoverlapping(self.start.cast::<u8>().add(offset), bytes.as_mut_ptr(), bytes.len());
        })
    }

    /// Calls `access` while the memory is the host's.
    fn on_host(&self, flags: cl_map_flags, access: impl FnOnce()) -> Result<(), ApiError> {
        let queue = &self.session.queue;
        if self.grain == SvmGrain::Fine {
            return self.session.finish().map(|()| access());
        }
        // SAFETY: the range is the whole allocation. opencl3's own call wants a slice of it before it is mapped.
        unsafe { enqueue_svm_map(queue.get(), CL_BLOCKING, flags, self.start, self.length, 0, ptr::null()) }
            .map(Event::new)
            .map_err(failed("clEnqueueSVMMap"))?;
        access();
        // SAFETY: it was mapped just now.
        let unmapped = unsafe { enqueue_svm_unmap(queue.get(), self.start, 0, ptr::null()) }
            .map(Event::new)
            .map_err(failed("clEnqueueSVMUnmap"))?;
        self.session.complete(&unmapped, "the event of clEnqueueSVMUnmap")
    }
}

impl Drop for SvmAllocation<'_> {
    fn drop(&mut self) {
        // `clSVMFree` waits for no command, so the memory is leaked if one may still use it.
        if self.session.queue.finish().is_ok() {
            // SAFETY: the pointer is this context's, and is not used again.
            let _ = unsafe { api::svm_free(self.session.context.get(), self.start) };
        }
    }
}
