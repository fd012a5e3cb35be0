//! The kernels and structs that a source declares, as far as that can be read with no preprocessor.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::{Code, ImageKind, ParameterKind, Signature, logical_lines};

#[derive(Default)]
pub struct SourceOutline {
    /// A kernel has `None` if a macro or a directive may change its parameters.
    kernels: BTreeMap<String, Option<Box<Signature>>>,
    /// The members' names, by the struct's tag and by its typedef.
    structs: HashMap<String, Vec<String>>,
}

impl SourceOutline {
    pub fn of(code: &Code) -> Self {
        static KERNEL: LazyLock<Regex> = LazyLock::new(|| {
            let head = r"(?-u:\b)(?:__)?kernel\s[^;{}]*?void\s+(?:__attribute__[^;{}]*?\)\s*\)\s*)*";
            Regex::new(&format!(r"{head}([[:word:]]+)\s*\(([^()#]*\))?")).expect("it is a valid expression")
        });
        static STRUCT: LazyLock<Regex> = LazyLock::new(|| {
            let name = r"\s*(?:__attribute__\s*\(\([^{};]*\)\)\s*)?([[:word:]]*)\s*";
            Regex::new(&format!(r"struct{name}\{{([^{{}}]*)\}}{name}")).expect("it is a valid expression")
        });
        let lines = code.sources().into_iter().flat_map(|source| logical_lines(&source.text));
        let text: String = lines
            .map(|it| if it.directive().is_some() { "#\n".to_owned() } else { it.code + "\n" })
            .collect();

        let mut outline = Self::default();
        for found in KERNEL.captures_iter(&text) {
            let parameters = found.get(2).and_then(|list| match list.as_str().trim_end_matches(')').trim() {
                "" | "void" => Some(Box::default()),
                list => list.split(',').map(parameter).collect(),
            });
            let known = outline.kernels.entry(found[1].to_owned()).or_insert_with(|| parameters.clone());
            known.take_if(|known| Some(&*known) != parameters.as_ref());
        }
        for (_, [tag, body, typedef]) in STRUCT.captures_iter(&text).map(|it| it.extract()) {
            let members = body.split([';', ',']).filter_map(|it| Some((*words(it).last()?).to_owned()));
            outline.structs.extend([tag, typedef].map(|name| (name.to_owned(), members.clone().collect())));
        }
        outline
    }

    pub fn kernels(&self) -> impl Iterator<Item = &str> {
        self.kernels.keys().map(String::as_str)
    }

    pub fn signature(&self, kernel: &str) -> Option<&Signature> {
        self.kernels.get(kernel)?.as_deref()
    }

    pub fn members(&self, name: &str) -> &[String] {
        self.structs.get(name).map_or(&[], Vec::as_slice)
    }
}

/// Of a declaration, up to its name.
fn words(text: &str) -> Vec<&str> {
    text.split('[').take(1).flat_map(|it| it.split('*')).flat_map(str::split_whitespace).collect()
}

fn parameter(text: &str) -> Option<(String, ParameterKind)> {
    // A lone word is a macro, which may stand for any number of parameters.
    let words = Some(words(text)).filter(|words| words.len() > 1)?;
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
