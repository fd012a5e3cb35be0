//! Reads kernels' parameters from their declarations, where that needs no preprocessor. The format
//! names a parameter only by its index, so a binding by name or descriptor is looked up here.

use std::collections::HashMap;

use regex::Regex;

use crate::plan::{ImageKind, ParameterKind, Signature, logical_lines};

/// By kernel. One that is declared twice has `None`.
pub type DeclaredSignatures = HashMap<String, Option<Box<Signature>>>;

/// Leaves out a kernel with a macro call or a directive among its parameters.
pub fn declared(source: &str) -> DeclaredSignatures {
    let code: String = logical_lines(source).map(|line| line.code + "\n").collect();
    let declaration =
        Regex::new(r"kernel\b[^;{}]*?\bvoid\s+(?:__attribute__[^;{}]*?\)\s*\)\s*)*(\w+)\s*\(([^()#]*)\)");
    let mut signatures = DeclaredSignatures::new();
    for (_, [kernel, list]) in
        declaration.iter().flat_map(|it| it.captures_iter(&code)).map(|it| it.extract())
    {
        let parameters = || list.split(',').map(parameter).collect();
        signatures.entry(kernel.to_owned()).and_modify(|known| *known = None).or_insert_with(parameters);
    }
    signatures
}

fn parameter(text: &str) -> Option<(String, ParameterKind)> {
    let words: Vec<&str> = text.split('[').next()?.split('*').flat_map(str::split_whitespace).collect();
    let has = |word: &str| words.iter().any(|it| it.trim_start_matches("__") == word);
    let kind = match ImageKind::NAMED.iter().find(|(name, _)| has(&format!("image{name}_t"))) {
        Some(&(_, kind)) => ParameterKind::Image(Some(kind)),
        None if has("sampler_t") => ParameterKind::Sampler,
        None if has("local") => ParameterKind::Local,
        None if has("global") || has("constant") => ParameterKind::Pointer,
        None => ParameterKind::Value,
    };
    Some(((*words.last()?).to_owned(), kind))
}
