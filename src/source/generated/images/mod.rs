//! Every image format with every kind of image, against a reference sampler.

mod cases;
mod kernels;
mod pixels;
mod sampler;

pub(super) use cases::files;
