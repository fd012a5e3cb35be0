//! Matches a launch's bindings to the kernel's parameters, and sets the arguments.

use std::collections::{BTreeMap, HashMap};

use super::objects::{Objects, Place};
use crate::driver::{Kernel, OpenDevice, ParameterKind};
use crate::plan::{Argument, Binding, Launch, Numbering, Parameter, SkipReason, Storage};
use crate::protocol::RequestError;

type Signature = Vec<(String, ParameterKind)>;

pub fn bind(
    session: &OpenDevice,
    kernel: &mut Kernel,
    launch: &Launch,
    objects: &mut Objects,
) -> Result<(), RequestError> {
    let needs_signature = |binding: &Binding| !matches!(binding.parameter, Parameter::Index(_));
    let signature = launch.bindings.iter().any(needs_signature).then(|| kernel.parameters()).transpose();
    let signature = signature.map_err(super::run::kernel_halt(launch))?;

    let mut chosen = BTreeMap::new();
    for binding in launch.bindings.iter() {
        chosen.insert(index_of(binding, signature.as_ref(), launch)?, binding);
    }
    for (index, (name, kind)) in (0..).zip(signature.iter().flatten()) {
        let problem = match chosen.get(&index) {
            None => "is never set",
            Some(binding) if !suits(&binding.argument, *kind) => "cannot take what is bound to it",
            Some(binding) if is_other_image(&binding.argument, *kind, objects) => {
                "is an image of other dimensions than the one bound to it"
            }
            Some(_) => continue,
        };
        let line = chosen.get(&index).map_or(launch.line, |binding| binding.line);
        return Err(RequestError::Binding {
            problem: format!("parameter `{name}` of kernel `{}` {problem}", launch.kernel),
            line,
        });
    }

    let mut is_image = HashMap::new();
    for (index, binding) in chosen {
        let status = match &binding.argument {
            Argument::Object(id) => {
                let declared = signature.as_ref().and_then(|signature| signature.get(index as usize));
                let image = match &objects.planned(*id).storage {
                    Storage::Image(image) => Some(image),
                    Storage::AsDeclared(image) if matches!(declared, Some((_, ParameterKind::Image(_)))) => {
                        Some(image.as_ref().map_err(SkipReason::clone)?)
                    }
                    Storage::Buffer | Storage::AsDeclared(_) => None,
                };
                // Making the one would release the other, which is already an argument.
                if *is_image.entry(id.0).or_insert(image.is_some()) != image.is_some() {
                    let reason = "passes one object as both a buffer and an image";
                    return Err(SkipReason::Unsupported(reason.to_owned()).into());
                }
                match objects.expose(*id, image)? {
                    Place::Buffer(buffer) => kernel.set_buffer(index, buffer),
                    Place::Image(image) => kernel.set_image(index, image),
                    Place::Planned | Place::Host(_) => Ok(()),
                }
            }
            Argument::Value(data) => {
                kernel.set_bytes(index, &data.to_bytes(0).map_err(|_| SkipReason::TooBig)?)
            }
            Argument::Unbacked { bytes } => kernel.set_null(index, *bytes as usize),
            Argument::NullPointer => kernel.set_null(index, size_of::<usize>()),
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

fn index_of(binding: &Binding, signature: Option<&Signature>, launch: &Launch) -> Result<u32, RequestError> {
    let mut parameters = (0..).zip(signature.into_iter().flatten());
    let found = match &binding.parameter {
        Parameter::Index(index) if signature.is_none() => return Ok(*index),
        Parameter::Index(index) | Parameter::CheckedIndex(index) => parameters.nth(*index as usize),
        Parameter::Name(wanted) => parameters.find(|(_, (name, _))| name == wanted),
        Parameter::Descriptor { binding, numbering } => {
            let mut counted = parameters.filter(|(_, (_, kind))| match kind {
                ParameterKind::Image(_) | ParameterKind::Sampler | ParameterKind::Pointer => true,
                ParameterKind::Value => *numbering == Numbering::All,
                ParameterKind::Local => false,
            });
            let past_the_last =
                || SkipReason::Unsupported("binds a descriptor past the kernel's last argument".to_owned());
            Some(counted.nth(*binding as usize).ok_or_else(past_the_last)?)
        }
    };
    found.map(|(index, _)| index).ok_or_else(|| RequestError::Binding {
        problem: format!("kernel `{}` has no {}", launch.kernel, binding.parameter),
        line: binding.line,
    })
}

/// A driver would take a value of a handle's size for a handle, and the other way round.
fn suits(argument: &Argument, kind: ParameterKind) -> bool {
    match argument {
        Argument::Object(_) => matches!(kind, ParameterKind::Pointer | ParameterKind::Image(_)),
        Argument::Value(_) => kind == ParameterKind::Value,
        Argument::Unbacked { .. } | Argument::NullPointer => {
            matches!(kind, ParameterKind::Pointer | ParameterKind::Local)
        }
        Argument::Sampler(_) => kind == ParameterKind::Sampler,
    }
}

/// Drivers need not check this, and the wrong answer that follows would be blamed on them.
fn is_other_image(argument: &Argument, kind: ParameterKind, objects: &Objects) -> bool {
    let (Argument::Object(id), ParameterKind::Image(Some(declared))) = (argument, kind) else { return false };
    matches!(&objects.planned(*id).storage, Storage::AsDeclared(Ok(image)) if image.kind != declared)
}
