//! Gives each binding its index. The format knows no other way to name a parameter, so the others
//! are looked up in the kernel's declaration, where that can be read without a preprocessor.

use std::collections::BTreeMap;

use regex::Regex;

use super::file::{Inexpressible, Result};
use crate::plan::{Argument, Image, ImageKind, Launch, Numbering, Object, Parameter, Storage};

/// An argument, and the image that it is passed as if it is one.
pub type Passed<'a> = (&'a Argument, Option<Image>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum DeclaredKind {
    Image(ImageKind),
    Sampler,
    Pointer,
    Local,
    Value,
}

pub fn resolve<'a>(
    launch: &'a Launch,
    objects: &[Object],
    source: &str,
) -> Result<BTreeMap<u32, Passed<'a>>> {
    let is_plain = launch.bindings.iter().all(|binding| matches!(binding.parameter, Parameter::Index(_)));
    let declared = if is_plain { None } else { Some(parameters(&launch.kernel, source)?) };
    let mut chosen = BTreeMap::new();
    for binding in launch.bindings.iter() {
        let mut all = (0..).zip(declared.iter().flatten());
        let index = match &binding.parameter {
            Parameter::Index(index) | Parameter::CheckedIndex(index) => Some(*index),
            Parameter::Name(wanted) => all.find(|(_, (name, _))| name == wanted).map(|found| found.0),
            Parameter::Descriptor { binding, numbering } => {
                let counts = |kind| {
                    kind != DeclaredKind::Local
                        && (kind != DeclaredKind::Value || *numbering == Numbering::All)
                };
                all.filter(|(_, (_, kind))| counts(*kind)).nth(*binding as usize).map(|found| found.0)
            }
        };
        chosen.insert(index.ok_or(Inexpressible::Bindings)?, &binding.argument);
    }
    if declared.as_ref().is_some_and(|declared| !chosen.keys().copied().eq(0..declared.len() as u32)) {
        return Err(Inexpressible::Bindings);
    }
    let passed = |(index, argument): (u32, &'a Argument)| {
        let kind = declared.as_ref().map(|declared| declared[index as usize].1);
        let image = match (argument, kind) {
            (Argument::Object(id), _) => match (&objects[id.0].storage, kind) {
                (Storage::Image(image), _) => Some(*image),
                (Storage::AsDeclared(Ok(image)), Some(DeclaredKind::Image(kind))) if image.kind == kind => {
                    Some(*image)
                }
                (_, None | Some(DeclaredKind::Pointer)) => None,
                _ => return Err(Inexpressible::Bindings),
            },
            (_, None)
            | (Argument::Value(_), Some(DeclaredKind::Value))
            | (Argument::Sampler(_), Some(DeclaredKind::Sampler)) => None,
            _ => return Err(Inexpressible::Bindings),
        };
        Ok((index, (argument, image)))
    };
    chosen.into_iter().map(passed).collect()
}

/// The kernel must be declared just once, with no macro or directive among its parameters.
fn parameters(kernel: &str, source: &str) -> Result<Vec<(String, DeclaredKind)>> {
    let regex = |pattern: &str| Regex::new(pattern).map_err(|_| Inexpressible::Bindings);
    let code = regex(r"(?s)/\*.*?\*/|//[^\n]*")?.replace_all(source, " ");
    let declaration = regex(&format!(r"kernel\b[^;{{}}]*?\b{}\s*\(([^()#]*)\)", regex::escape(kernel)))?;
    let lists: Vec<&str> = declaration.captures_iter(&code).map(|found| found.extract::<1>().1[0]).collect();
    let [list] = lists[..] else { return Err(Inexpressible::Bindings) };
    let parameter = |text: &str| {
        let head = text.split('[').next().unwrap_or_default();
        let words: Vec<&str> = head.split(['*', ' ', '\t', '\n']).filter(|word| !word.is_empty()).collect();
        let has = |word: &str| words.iter().any(|it| it.trim_start_matches("__") == word);
        let kind = match ImageKind::NAMED.iter().find(|(name, _)| has(&format!("image{name}_t"))) {
            Some(&(_, kind)) => DeclaredKind::Image(kind),
            None if has("sampler_t") => DeclaredKind::Sampler,
            None if has("local") => DeclaredKind::Local,
            None if has("global") || has("constant") => DeclaredKind::Pointer,
            None => DeclaredKind::Value,
        };
        words.last().map(|&name| (name.to_owned(), kind)).ok_or(Inexpressible::Bindings)
    };
    list.split(',').map(parameter).collect()
}
