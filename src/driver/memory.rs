//! Buffers and images: created from bytes, and read back into bytes.

use std::ffi::c_void;
use std::ptr;

use opencl3::error_codes::{CL_SUCCESS, DLOPEN_FUNCTION_NOT_AVAILABLE};
use opencl3::memory::{self as api, CL_MEM_COPY_HOST_PTR, CL_MEM_READ_WRITE, ClMem};
use opencl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format, cl_mem_flags};

use super::OpenDevice;
use super::session::failed;
use crate::device::{ApiError, Version};
use crate::plan::{Access, BlockPlacement, FormatCodes, Image, ImageKind};

pub struct BufferHandle(pub(super) api::Buffer<u8>);

pub struct ImageObject {
    pub(super) handle: api::Image,
    planned: Image,
    /// What a 1D-buffer image lives in. It is released after the image.
    backing: Option<BufferHandle>,
}

impl BufferHandle {
    pub fn sub_buffer(&self, origin: usize, length: usize) -> Result<Self, ApiError> {
        // SAFETY: no host memory is given, and the driver checks the region.
        unsafe { self.0.create_sub_buffer(CL_MEM_READ_WRITE, origin, length) }
            .map(Self)
            .map_err(failed("clCreateSubBuffer"))
    }
}

impl ImageObject {
    pub fn planned(&self) -> &Image {
        &self.planned
    }

    pub fn backing(&self) -> Option<&BufferHandle> {
        self.backing.as_ref()
    }
}

fn format_of(image: &Image) -> cl_image_format {
    cl_image_format {
        image_channel_order: image.format.order as u32,
        image_channel_data_type: image.format.channel as u32,
    }
}

fn holds(bytes: &[u8], image: &Image) -> bool {
    bytes.len() as u64 >= BlockPlacement::of_image(image).block_bytes
}

fn pitches_of(image: &Image) -> [usize; 2] {
    image.pitches.or_zero().map(|pitch| pitch as usize)
}

impl OpenDevice {
    pub fn buffer(&self, contents: &mut [u8]) -> Result<BufferHandle, ApiError> {
        let flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
        // SAFETY: the driver copies exactly `contents` before it returns.
        unsafe { api::Buffer::create(&self.context, flags, contents.len(), contents.as_mut_ptr().cast()) }
            .map(BufferHandle)
            .map_err(failed("clCreateBuffer"))
    }

    /// The handle serves only as an argument.
    pub fn pipe(&self, packet_bytes: u32, packets: u32) -> Result<BufferHandle, ApiError> {
        // SAFETY: the call takes no memory.
        unsafe { api::create_pipe(self.context.get(), CL_MEM_READ_WRITE, packet_bytes, packets) }
            .map(|handle| BufferHandle(api::Buffer::new(handle)))
            .map_err(failed("clCreatePipe"))
    }

    /// For images of this one's kind and access.
    pub fn listed_formats(&self, image: &Image) -> Result<Vec<FormatCodes>, ApiError> {
        let formats = self
            .context
            .get_supported_image_formats(image.access as cl_mem_flags, image.kind as u32)
            .map_err(failed("clGetSupportedImageFormats"))?;
        let codes = |it: cl_image_format| FormatCodes {
            order: it.image_channel_order,
            channel: it.image_channel_data_type,
        };
        Ok(formats.into_iter().map(codes).collect())
    }

    /// `contents` holds the pixels, at the image's pitches. Whatever follows them goes into a 1D-buffer image's buffer too.
    pub fn image(&self, image: &Image, contents: &mut [u8]) -> Result<ImageObject, ApiError> {
        let region = image.extent.map(|size| size as usize);
        let [image_row_pitch, image_slice_pitch] = pitches_of(image);
        if !holds(contents, image) {
            return Err(failed("clCreateImage")(opencl3::error_codes::CL_INVALID_HOST_PTR));
        }
        let backing = (image.kind == ImageKind::RowBuffer).then(|| self.buffer(contents)).transpose()?;
        let (image_height, image_depth, image_array_size) = match image.kind {
            ImageKind::Row | ImageKind::RowBuffer => (0, 0, 0),
            ImageKind::RowArray => (0, 0, region[1]),
            ImageKind::Plane => (region[1], 0, 0),
            ImageKind::PlaneArray => (region[1], 0, region[2]),
            ImageKind::Volume => (region[1], region[2], 0),
        };
        let description = cl_image_desc {
            image_type: image.kind as u32,
            image_width: region[0],
            image_height,
            image_depth,
            image_array_size,
            image_row_pitch,
            image_slice_pitch,
            num_mip_levels: 0,
            num_samples: 0,
            buffer: backing.as_ref().map_or(ptr::null_mut(), |buffer| buffer.0.get()),
        };
        let access = if image.access == Access::ReadAndWrite {
            CL_MEM_READ_WRITE
        } else {
            image.access as cl_mem_flags
        };
        let (flags, pixels) = match backing {
            Some(_) => (access, ptr::null_mut()),
            None => (access | CL_MEM_COPY_HOST_PTR, contents.as_mut_ptr().cast()),
        };
        if self.device.api_version() < Version::V1_2 {
            let handle = self.old_image(image, flags, pixels)?;
            return Ok(ImageObject { handle, planned: *image, backing });
        }
        // SAFETY: `contents` was checked to hold every pixel, and the driver copies them before it returns.
        let handle = unsafe {
            api::Image::create(&self.context, flags, &format_of(image), &raw const description, pixels)
        }
        .map_err(failed("clCreateImage"))?;
        Ok(ImageObject { handle, planned: *image, backing })
    }

    /// Before OpenCL 1.2 there are only 2D and 3D images, each with a call of its own.
    fn old_image(
        &self,
        image: &Image,
        flags: cl_mem_flags,
        pixels: *mut c_void,
    ) -> Result<api::Image, ApiError> {
        let ([width, height, depth], mut format) = (image.extent.map(|size| size as usize), format_of(image));
        let (table, context, mut status) =
            (cl3::load_library().as_ref().ok(), self.context.get(), DLOPEN_FUNCTION_NOT_AVAILABLE);
        let (format, error, [row, slice]) = (&raw mut format, &raw mut status, pitches_of(image));
        let (call, handle) = match image.kind {
            ImageKind::Volume => (
                "clCreateImage3D",
                table.and_then(|it| {
                    it.clCreateImage3D(
                        context, flags, format, width, height, depth, row, slice, pixels, error,
                    )
                }),
            ),
            _ => (
                "clCreateImage2D",
                table.and_then(|it| {
                    it.clCreateImage2D(context, flags, format, width, height, row, pixels, error)
                }),
            ),
        };
        handle.filter(|_| status == CL_SUCCESS).map(api::Image::new).ok_or_else(|| failed(call)(status))
    }

    pub fn read_image(&self, image: &ImageObject, bytes: &mut [u8]) -> Result<(), ApiError> {
        if !holds(bytes, &image.planned) {
            return Err(failed("clEnqueueReadImage")(opencl3::error_codes::CL_INVALID_VALUE));
        }
        let (origin, region) = ([0; 3], image.planned.extent.map(|size| size as usize));
        let ([row_pitch, slice_pitch], target) = (pitches_of(&image.planned), bytes.as_mut_ptr().cast());
        // SAFETY: the read blocks, and `bytes` has room for the whole region, at these pitches.
        unsafe {
            self.queue.enqueue_read_image(
                &image.handle,
                CL_BLOCKING,
                origin.as_ptr(),
                region.as_ptr(),
                row_pitch,
                slice_pitch,
                target,
                &[],
            )
        }
        .map_err(failed("clEnqueueReadImage"))?;
        Ok(())
    }
}
