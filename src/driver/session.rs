//! One device with its context and queue, kept for the life of a worker.

use std::ptr;

use opencl3::command_queue::{
    CL_QUEUE_ON_DEVICE, CL_QUEUE_ON_DEVICE_DEFAULT, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
    CL_QUEUE_PROFILING_ENABLE, CommandQueue,
};
use opencl3::context::Context;
use opencl3::error_codes::{ClError, error_text};
use opencl3::event::Event;
use opencl3::types::{cl_device_id, cl_platform_id};

use crate::device::{ApiError, Device};

/// Names the call behind an error code.
pub(super) fn failed<E: Into<ClError>>(call: &'static str) -> impl Fn(E) -> ApiError {
    move |error| {
        let code = error.into().0;
        ApiError { call: call.to_owned(), code, name: error_text(code).to_owned() }
    }
}

pub struct OpenDevice {
    pub device: Device,
    pub(super) platform: cl_platform_id,
    pub(super) id: cl_device_id,
    pub(super) queue: CommandQueue,
    pub(super) context: Context,
}

pub struct DeviceQueue(pub(super) CommandQueue);

impl OpenDevice {
    pub(super) fn open(
        platform: cl_platform_id,
        handle: &opencl3::device::Device,
        device: Device,
    ) -> Result<Self, ApiError> {
        let context = Context::from_device(handle).map_err(failed("clCreateContext"))?;
        // The 1.x call, which every driver has.
        let queue = CommandQueue::create_default(&context, 0).map_err(failed("clCreateCommandQueue"))?;
        Ok(Self { device, platform, id: handle.id(), queue, context })
    }

    /// The default one, of the size that the device prefers. Every such device can profile it.
    pub fn device_queue(&self) -> Result<DeviceQueue, ApiError> {
        let properties = CL_QUEUE_ON_DEVICE
            | CL_QUEUE_ON_DEVICE_DEFAULT
            | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
            | CL_QUEUE_PROFILING_ENABLE;
        CommandQueue::create_default_with_properties(&self.context, properties, 0)
            .map(DeviceQueue)
            .map_err(failed("clCreateCommandQueueWithProperties"))
    }

    pub fn finish(&self) -> Result<(), ApiError> {
        self.queue.finish().map_err(failed("clFinish"))
    }

    /// Waits for a command. `clFinish` succeeds even if that has failed, which only its event tells.
    pub(super) fn complete(&self, event: &Event, name: &'static str) -> Result<(), ApiError> {
        self.finish()?;
        match event.command_execution_status().map_err(failed("clGetEventInfo"))?.0 {
            code @ ..0 => Err(failed(name)(code)),
            _ => Ok(()),
        }
    }
}

/// Sends on what a driver has printed through C's buffered streams, so that it lands in the right case.
pub fn flush_c_streams() {
    // SAFETY: a null stream is C's way to ask for all of them.
    unsafe { libc::fflush(ptr::null_mut()) };
}
