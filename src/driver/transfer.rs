//! Bulk transfers to and from buffers that are used again and again.

use std::ptr;

use opencl3::memory::{
    self as api, CL_MAP_READ, CL_MAP_WRITE, CL_MEM_ALLOC_HOST_PTR, CL_MEM_READ_WRITE, ClMem,
};
use opencl3::types::CL_BLOCKING;

use super::session::failed;
use super::{BufferHandle, OpenDevice};
use crate::device::{ApiError, Version};

/// Host memory of the driver's own, which a GPU reaches several times faster than any other.
pub struct Pinned<'a> {
    session: &'a OpenDevice,
    buffer: api::Buffer<u8>,
    start: *mut u8,
    length: usize,
}

impl Pinned<'_> {
    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: this much stays mapped until the drop, and no command uses it meanwhile.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.length) }
    }
}

impl Drop for Pinned<'_> {
    fn drop(&mut self) {
        let queue = &self.session.queue;
        // SAFETY: the pointer came from mapping this buffer, and no borrow of it is left.
        let _ = unsafe { queue.enqueue_unmap_mem_object(self.buffer.get(), self.start.cast(), &[]) };
        let _ = queue.finish();
    }
}

impl OpenDevice {
    fn allocate(&self, flags: u64, length: usize) -> Result<api::Buffer<u8>, ApiError> {
        // SAFETY: no host memory is given.
        unsafe { api::Buffer::create(&self.context, CL_MEM_READ_WRITE | flags, length, ptr::null_mut()) }
            .map_err(failed("clCreateBuffer"))
    }

    pub fn blank_buffer(&self, length: usize) -> Result<BufferHandle, ApiError> {
        self.allocate(0, length).map(BufferHandle)
    }

    pub fn pinned(&self, length: usize) -> Result<Pinned<'_>, ApiError> {
        let (buffer, mut start) = (self.allocate(CL_MEM_ALLOC_HOST_PTR, length)?, ptr::null_mut());
        let flags = CL_MAP_READ | CL_MAP_WRITE;
        // SAFETY: the call blocks, and the range is the whole buffer.
        unsafe { self.queue.enqueue_map_buffer(&buffer, CL_BLOCKING, flags, 0, length, &mut start, &[]) }
            .map_err(failed("clEnqueueMapBuffer"))?;
        if start.is_null() {
            return Err(failed("clEnqueueMapBuffer")(opencl3::error_codes::CL_MAP_FAILURE));
        }
        Ok(Pinned { session: self, buffer, start: start.cast(), length })
    }

    pub fn write_buffer(&self, buffer: &mut BufferHandle, bytes: &[u8]) -> Result<(), ApiError> {
        // SAFETY: the write blocks, so `bytes` outlives it.
        unsafe { self.queue.enqueue_write_buffer(&mut buffer.0, CL_BLOCKING, 0, bytes, &[]) }
            .map(drop)
            .map_err(failed("clEnqueueWriteBuffer"))
    }

    /// Sets the first `length` bytes, a multiple of 16, to `byte`.
    pub fn fill_buffer(&self, buffer: &mut BufferHandle, byte: u8, length: usize) -> Result<(), ApiError> {
        if self.device.api_version() < Version::V1_2 {
            return self.write_buffer(buffer, &vec![byte; length]);
        }
        // SAFETY: the driver copies the pattern before it returns.
        unsafe { self.queue.enqueue_fill_buffer(&mut buffer.0, &[byte; 16], 0, length, &[]) }
            .map(drop)
            .map_err(failed("clEnqueueFillBuffer"))
    }

    pub fn read_buffer_into(
        &self,
        buffer: &BufferHandle,
        offset: usize,
        bytes: &mut [u8],
    ) -> Result<(), ApiError> {
        // SAFETY: the read blocks, so `bytes` outlives it.
        unsafe { self.queue.enqueue_read_buffer(&buffer.0, CL_BLOCKING, offset, bytes, &[]) }
            .map(drop)
            .map_err(failed("clEnqueueReadBuffer"))
    }
}
