//! A kernel as its driver describes it, held against a launch that went wrong. A test that disagrees
//! with its own kernel would otherwise look like a driver's bug.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::signature::suits;
use super::{Argument, Launch, Line, Object, Parameter, ParameterKind, Storage};
use crate::value::Scalar;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KernelDeclaration {
    pub name: String,
    /// Of its parameters.
    pub count: u32,
    /// A driver need not tell more than their count.
    pub parameters: Option<Vec<DeclaredParameter>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeclaredParameter {
    pub name: String,
    pub kind: ParameterKind,
    pub type_name: String,
    pub is_constant: bool,
}

impl fmt::Display for DeclaredParameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = match self.kind {
            ParameterKind::Pointer if self.is_constant => "constant ",
            ParameterKind::Pointer => "global ",
            ParameterKind::Local => "local ",
            _ => "",
        };
        match self.type_name.strip_suffix('*') {
            Some(pointee) => write!(f, "{space}{} *{}", pointee.trim_end(), self.name),
            None => write!(f, "{space}{} {}", self.type_name, self.name),
        }
    }
}

impl DeclaredParameter {
    /// In bytes, if it is a scalar or a vector that no typedef hides.
    fn size(&self) -> Option<u64> {
        let base = self.type_name.trim_end_matches(|c: char| c.is_ascii_digit());
        let width: u64 = self.type_name[base.len()..].parse().unwrap_or(1);
        Some(Scalar::from_name(base)?.size() as u64 * width.checked_next_power_of_two()?)
    }

    fn takes(&self, argument: &Argument, objects: &[Object]) -> bool {
        match (argument, self.kind) {
            (Argument::Value(data), ParameterKind::Value) => {
                self.size().is_none_or(|size| size == data.byte_size())
            }
            (Argument::Object(id), ParameterKind::Pointer) => {
                !matches!(objects[id.0].storage, Storage::Image(_) | Storage::Pipe)
            }
            (Argument::Object(id), ParameterKind::Image(kind)) => match objects[id.0].storage {
                Storage::Image(image) => kind.is_none_or(|kind| kind == image.kind),
                Storage::Buffer | Storage::SubBuffer { .. } | Storage::Svm(_) => false,
                // A pipe has an access qualifier too.
                Storage::Pipe => kind.is_none(),
                Storage::AsDeclared(_) => true,
            },
            (Argument::Unbacked { bytes }, ParameterKind::Pointer) => *bytes == size_of::<usize>() as u64,
            // Drivers describe it in no one way.
            (Argument::DeviceQueue, _) => self.type_name.contains("queue") || self.size().is_none(),
            // A typedef hides a sampler.
            (Argument::Sampler(_), ParameterKind::Value) => self.size().is_none(),
            (argument, kind) => suits(argument, kind),
        }
    }
}

fn describe(argument: &Argument, objects: &[Object]) -> String {
    match argument {
        Argument::Value(data) if data.count == 1 => format!("a `{}`", data.layout.name()),
        Argument::Value(data) => format!("a `{}[{}]` by value", data.layout.name(), data.count),
        Argument::Object(id) => match &objects[id.0].storage {
            Storage::Image(image) => format!("a {} image", image.kind),
            Storage::Pipe => "a pipe".to_owned(),
            _ => format!("a buffer of `{}`", objects[id.0].contents.data().layout.name()),
        },
        Argument::Unbacked { .. } => "`local` memory".to_owned(),
        Argument::NullPointer => "NULL".to_owned(),
        Argument::Sampler(_) => "a sampler".to_owned(),
        Argument::DeviceQueue => "a queue".to_owned(),
    }
}

impl KernelDeclaration {
    /// The first way in which `launch` does not fit, with the line to blame.
    pub fn disagreement(&self, launch: &Launch, objects: &[Object]) -> Option<(String, Line)> {
        // Any other way of binding has been checked against the kernel already.
        let by_index = launch.bindings.iter().map(|binding| match binding.parameter {
            Parameter::Index(index) => Some((index, binding)),
            _ => None,
        });
        let given: BTreeMap<_, _> = by_index.collect::<Option<_>>()?;
        let Self { name, count, .. } = self;
        if let Some((index, binding)) = given.range(count..).next() {
            return Some((
                format!("kernel `{name}` has no argument {index}: it takes {count}, counted from 0"),
                binding.line,
            ));
        }
        (0..*count).find_map(|index| {
            let declared = self.parameters.as_ref().and_then(|all| all.get(index as usize));
            let is = declared.map_or("is there".to_owned(), |declared| format!("is `{declared}`"));
            let (passed, line) = match given.get(&index) {
                None => ("nothing".to_owned(), launch.line),
                Some(binding) if declared.is_none_or(|it| it.takes(&binding.argument, objects)) => {
                    return None;
                }
                Some(binding) => (describe(&binding.argument, objects), binding.line),
            };
            Some((format!("kernel `{name}`: argument {index} {is}; the test passes {passed}"), line))
        })
    }
}
