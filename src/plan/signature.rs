//! Matches a launch's bindings to its kernel's parameters, whether a driver or the source describes those.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::{
    Argument, Binding, Image, ImageKind, Launch, Line, Numbering, Object, ObjectId, Parameter, SkipReason,
    Storage,
};

/// The name and kind of each of a kernel's parameters.
pub type Signature = [(String, ParameterKind)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParameterKind {
    /// Of this kind, unless a typedef hides it.
    Image(Option<ImageKind>),
    Sampler,
    Pointer,
    Local,
    Value,
}

/// By parameter index: the binding that counts, and the image that its object is passed as if it is one.
pub type BoundArguments<'a> = BTreeMap<u32, (&'a Binding, Option<&'a Image>)>;

pub enum BindingError {
    /// The test does not fit its kernel.
    Mismatch {
        problem: String,
        line: Line,
    },
    Skip(SkipReason),
}

impl Launch {
    pub fn needs_signature(&self) -> bool {
        self.bindings.iter().any(|binding| !matches!(binding.parameter, Parameter::Index(_)))
    }

    /// The first parameter that is given this object by its index.
    pub fn index_of_object(&self, object: ObjectId) -> Option<u32> {
        self.bindings.iter().find_map(|binding| match (&binding.parameter, &binding.argument) {
            (Parameter::Index(index), Argument::Object(id)) if *id == object => Some(*index),
            _ => None,
        })
    }

    /// Without a `signature`, indices are taken as they are.
    pub fn resolve<'a>(
        &'a self,
        signature: Option<&Signature>,
        object: impl Fn(ObjectId) -> &'a Object,
    ) -> Result<BoundArguments<'a>, BindingError> {
        let chosen = self.bindings.iter().map(|it| Ok((self.index_of(it, signature)?, (it, None))));
        let mut bound = chosen.collect::<Result<BoundArguments, _>>()?;
        for (index, (name, kind)) in (0..).zip(signature.into_iter().flatten()) {
            let binding = bound.get(&index).map(|found| found.0);
            let problem = match (binding.map(|binding| &binding.argument), kind) {
                (None, _) => "is never set",
                (Some(argument), _) if !suits(argument, *kind) => "cannot take what is bound to it",
                // Drivers need not check this, and the wrong answer that follows would be blamed on them.
                (Some(Argument::Object(id)), ParameterKind::Image(Some(declared))) if matches!(&object(*id).storage, Storage::AsDeclared(Ok(it)) if it.kind != *declared) => {
                    "is an image of other dimensions than the one bound to it"
                }
                _ => continue,
            };
            let problem = format!("parameter `{name}` of kernel `{}` {problem}", self.kernel);
            return Err(BindingError::Mismatch { problem, line: binding.map_or(self.line, |it| it.line) });
        }

        let mut is_image = HashMap::new();
        for (&index, (binding, image)) in &mut bound {
            let Argument::Object(id) = binding.argument else { continue };
            *image = match (&object(id).storage, signature.and_then(|it| it.get(index as usize))) {
                (Storage::Image(image), _) => Some(image),
                (Storage::AsDeclared(image), Some((_, ParameterKind::Image(_)))) => {
                    Some(image.as_ref().map_err(|reason| BindingError::Skip(reason.clone()))?)
                }
                _ => None,
            };
            // Creating the image would release the buffer, which is already an argument.
            if *is_image.entry(id.0).or_insert(image.is_some()) != image.is_some() {
                return Err(unsupported("passes one object as both a buffer and an image"));
            }
        }
        Ok(bound)
    }

    fn index_of(&self, binding: &Binding, signature: Option<&Signature>) -> Result<u32, BindingError> {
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
                let past_the_last = || unsupported("binds a descriptor past the kernel's last argument");
                Some(counted.nth(*binding as usize).ok_or_else(past_the_last)?)
            }
        };
        found.map(|(index, _)| index).ok_or_else(|| BindingError::Mismatch {
            problem: format!("kernel `{}` has no {}", self.kernel, binding.parameter),
            line: binding.line,
        })
    }
}

fn unsupported(reason: &str) -> BindingError {
    BindingError::Skip(SkipReason::Unsupported(reason.to_owned()))
}

/// A driver would take a value of a handle's size for a handle, and the other way round.
pub(super) fn suits(argument: &Argument, kind: ParameterKind) -> bool {
    match argument {
        Argument::Object(_) => matches!(kind, ParameterKind::Pointer | ParameterKind::Image(_)),
        Argument::Value(_) | Argument::DeviceQueue => kind == ParameterKind::Value,
        Argument::Unbacked { .. } | Argument::NullPointer => {
            matches!(kind, ParameterKind::Pointer | ParameterKind::Local)
        }
        Argument::Sampler(_) => kind == ParameterKind::Sampler,
    }
}
