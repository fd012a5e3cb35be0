//! Sets a kernel's arguments from a launch's bindings.

use super::objects::{Objects, Place};
use crate::driver::{Kernel, OpenDevice};
use crate::plan::{Argument, BindingError, Launch};
use crate::protocol::RequestError;

pub fn bind(
    session: &OpenDevice,
    kernel: &mut Kernel,
    launch: &Launch,
    objects: &mut Objects,
) -> Result<(), RequestError> {
    let signature = launch.needs_signature().then(|| kernel.parameters()).transpose();
    let signature = signature.map_err(super::run::kernel_halt(launch))?;
    let bound =
        launch.resolve(signature.as_deref(), |id| objects.planned(id)).map_err(|error| match error {
            BindingError::Mismatch { problem, line } => RequestError::Binding { problem, line },
            BindingError::Skip(reason) => reason.into(),
        })?;
    for (index, (binding, image)) in bound {
        let status = match &binding.argument {
            Argument::Object(id) => match objects.expose(*id, image)? {
                Place::Buffer(buffer) | Place::Pipe(buffer) | Place::SubBuffer { part: buffer, .. } => {
                    kernel.set_buffer(index, buffer)
                }
                Place::Svm(allocation) => kernel.set_svm(index, allocation),
                Place::Image(image) => kernel.set_image(index, image),
                Place::Planned | Place::Host(_) => Ok(()),
            },
            Argument::Value(data) => kernel.set_bytes(index, &data.to_bytes(0)?),
            Argument::Unbacked { bytes } => kernel.set_null(index, *bytes as usize),
            Argument::NullPointer => kernel.set_null(index, size_of::<usize>()),
            Argument::DeviceQueue => {
                objects.device_queue.iter().try_for_each(|it| kernel.set_queue(index, it))
            }
            Argument::Sampler(sampler) => kernel.set_sampler(session, index, *sampler),
        };
        status.map_err(|error| RequestError::Api {
            error,
            subject: format!("{} of kernel `{}`", binding.parameter, launch.kernel),
            line: Some(binding.line),
        })?;
    }
    Ok(())
}
