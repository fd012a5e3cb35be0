//! The lists that multiply a test: its types, widths and parameters. Each combination is one case.

use std::borrow::Cow;
use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use nom::bytes::complete::{take_till1, take_while1};
use nom::character::complete::one_of;

use super::keys::Key;
use super::sections::Section;
use super::types;
use super::words::{KeyLine, ValueResult, Words};
use crate::format::context::Context;
use crate::format::{Diagnostic, Span, VectorType};
use crate::plan::Requirement;
use crate::plan::limits::{COMBINATIONS, NAME_BYTES};
use crate::value::{Layout, Scalar, VECTOR_WIDTHS, literal};

/// A name, and its values.
type FreeParameter = (Arc<str>, Arc<[Arc<str>]>);

const MOST_PARAMETERS: usize = 16;

/// The names that a type list gives, both as macros and after `$`.
pub const GENERIC_NAMES: [&str; 4] = ["gentype", "sgentype", "ugentype", "sugentype"];

type TypeSet = (&'static str, fn(&Scalar) -> bool);

const TYPE_SETS: [TypeSet; 5] = [
    ("integers", |it| !it.is_float()),
    ("signed", |it| !it.is_float() && !it.is_unsigned()),
    ("unsigned", |it| it.is_unsigned()),
    ("floats", |it| it.is_float()),
    ("all", |_| true),
];

/// One combination.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Instance {
    pub gentype: Option<VectorType>,
    /// Each with its value.
    parameters: Vec<(Arc<str>, Arc<str>)>,
}

/// What one of [`GENERIC_NAMES`] stands for.
pub fn generic_type(name: &str, (scalar, width): VectorType) -> Option<VectorType> {
    let unsigned = scalar.integers()[1];
    let all = [(scalar, width), (scalar, 1), (unsigned, width), (unsigned, 1)];
    GENERIC_NAMES.iter().position(|&known| known == name).map(|at| all[at])
}

impl Instance {
    pub fn has_parameters(&self) -> bool {
        !self.parameters.is_empty()
    }

    fn macros(&self) -> Vec<(&str, String)> {
        let generic = GENERIC_NAMES.into_iter().filter_map(|name| {
            let (scalar, width) = generic_type(name, self.gentype?)?;
            Some((name, Layout::vector(scalar, width).name().to_owned()))
        });
        let width = self.gentype.map(|(_, width)| ("GENTYPE_WIDTH", width.to_string()));
        generic.chain(width).chain(self.parameters.iter().map(|it| (&*it.0, it.1.to_string()))).collect()
    }

    /// The macros that tell the kernel its combination, each with a space before it.
    pub fn build_options(&self) -> String {
        self.macros().iter().map(|(name, value)| format!(" -D {name}={value}")).collect()
    }

    /// What it adds to the name of a case.
    pub fn suffix(&self) -> String {
        let gentype =
            self.gentype.map(|(scalar, width)| format!(" {}", Layout::vector(scalar, width).name()));
        gentype
            .into_iter()
            .chain(self.parameters.iter().map(|(name, value)| format!(" {name}={value}")))
            .collect()
    }

    /// Its type, and each parameter that is one.
    pub fn requirements(&self) -> impl Iterator<Item = Requirement> {
        let named = self.parameters.iter().filter_map(|(_, value)| types::built_in(value));
        self.gentype.into_iter().chain(named).map(|(scalar, _)| Requirement::Type(scalar))
    }

    /// The section with its values in the place of each `$NAME` and `${NAME}`.
    pub fn fill<'s>(&self, section: &'s Section) -> Cow<'s, Section> {
        if *self == Self::default() || !section.entries.iter().any(|entry| entry.value().contains('$')) {
            return Cow::Borrowed(section);
        }
        let mut values = self.macros();
        values.extend(
            self.gentype.map(|(_, width)| ("n", if width == 1 { String::new() } else { width.to_string() })),
        );
        let value_at = |text: &str| {
            let length = |name: &str| match text.strip_prefix('{') {
                Some(inside) => inside.strip_prefix(name)?.starts_with('}').then_some(name.len() + 2),
                None => (!text.strip_prefix(name)?.starts_with(char::is_alphanumeric)).then_some(name.len()),
            };
            values
                .iter()
                .filter_map(|(name, value)| Some((value.as_str(), length(name)?)))
                .max_by_key(|it| it.1)
        };
        let entries = section.entries.iter().map(|entry| entry.filled(value_at)).collect();
        let (header, span, body) = (section.header.clone(), section.span.clone(), section.body.clone());
        Cow::Owned(Section { header, span, entries, body })
    }

    /// A bound on what [`Self::fill`] adds to one `$`.
    pub fn longest_value(&self) -> usize {
        self.parameters.iter().map(|it| it.1.len()).max().unwrap_or(0)
    }
}

/// The lists that apply to a section. A test starts from those of `[config]`.
#[derive(Clone, Default)]
pub struct InstanceLists {
    scalars: Option<Vec<Scalar>>,
    widths: Option<(Vec<usize>, Span)>,
    parameters: Vec<FreeParameter>,
}

impl InstanceLists {
    /// These lists, changed by the keys in `section`.
    pub fn with(&self, context: &mut Context, section: &Section) -> Self {
        let mut lists = self.clone();
        if let Some(entry) = section.entry(Key::Types) {
            lists.scalars =
                Some(context.keep(entry.parse(|words| distinct(words, scalars))).unwrap_or_default());
        }
        if let Some(entry) = section.entry(Key::Widths) {
            let widths = context.keep(entry.parse(|words| distinct(words, widths)));
            lists.widths = widths.map(|widths| (widths, entry.key_span.clone()));
        }
        let mut own = Vec::new();
        for entry in section.all(Key::Param) {
            let parsed = parameter(entry).and_then(|(name, values)| match () {
                () if own.contains(&name) => {
                    Err(entry.error(format!("the parameter `{name}` is given twice")))
                }
                () if lists.parameters.len() == MOST_PARAMETERS => {
                    Err(entry.error(format!("a test has at most {MOST_PARAMETERS} parameters")))
                }
                () => Ok((name, values)),
            });
            // With no values there are no cases, so no `$NAME` is reported as well.
            let (name, values) = context.keep(parsed).unwrap_or_default();
            own.push(name.clone());
            match lists.parameters.iter_mut().find(|known| known.0 == name) {
                Some(known) => known.1 = values,
                None => lists.parameters.push((name, values)),
            }
            if context.has_errors() {
                break;
            }
        }
        lists
    }

    /// Every combination, or the one empty one where there is no list. `span` is the section's.
    pub fn instances(&self, span: &Span) -> ValueResult<Vec<Instance>> {
        let gentypes: Vec<Option<VectorType>> = match (&self.scalars, &self.widths) {
            (None, Some((_, span))) => {
                return Err(Diagnostic::error(span.clone(), "`widths` needs a `types` list"));
            }
            (None, None) => vec![None],
            (Some(scalars), widths) => {
                let widths = widths.as_ref().map_or(&[1][..], |widths| &widths.0);
                scalars
                    .iter()
                    .flat_map(|&scalar| widths.iter().map(move |&width| Some((scalar, width))))
                    .collect()
            }
        };
        match self.parameters.iter().fold(gentypes.len(), |count, it| count.saturating_mul(it.1.len())) {
            0 => return Ok(Vec::new()),
            1..=COMBINATIONS => {}
            _ => {
                let message = format!(
                    "its types, widths and parameters give more than the limit of {COMBINATIONS} combinations"
                );
                return Err(Diagnostic::error(span.clone(), message));
            }
        }
        let mut all =
            Vec::from_iter(gentypes.into_iter().map(|gentype| Instance { gentype, parameters: Vec::new() }));
        for (name, values) in &self.parameters {
            let with = |instance: &Instance, value: &Arc<str>| {
                let mut instance = instance.clone();
                instance.parameters.push((name.clone(), value.clone()));
                instance
            };
            all = all
                .iter()
                .flat_map(|instance| values.iter().map(move |value| with(instance, value)))
                .collect();
        }
        Ok(all)
    }
}

fn type_set(name: &str) -> Option<impl Iterator<Item = Scalar>> {
    TYPE_SETS
        .iter()
        .find(|set| set.0.eq_ignore_ascii_case(name))
        .map(|set| Scalar::ALL.into_iter().filter(set.1))
}

fn scalars(words: &Words, word: &str) -> ValueResult<Vec<Scalar>> {
    let known = || Scalar::ALL.map(Scalar::name).into_iter().chain(TYPE_SETS.map(|set| set.0));
    let one = || Scalar::from_name(&word.to_lowercase()).map(|scalar| vec![scalar]);
    let found = type_set(word).map(Iterator::collect).or_else(one);
    found.ok_or_else(|| Diagnostic::unknown(words.span(), "scalar type", word, known()))
}

fn widths(words: &Words, word: &str) -> ValueResult<Vec<usize>> {
    match &*word.to_lowercase() {
        "all" => Ok(VECTOR_WIDTHS.into()),
        "vectors" => Ok(VECTOR_WIDTHS[1..].into()),
        _ => {
            let width =
                literal::unsigned(word).ok().map(|it| it as usize).filter(|it| VECTOR_WIDTHS.contains(it));
            let error =
                || words.error("a width is 1, 2, 3, 4, 8 or 16, and the sets are `all` and `vectors`");
            width.map(|width| vec![width]).ok_or_else(error)
        }
    }
}

/// `NAME VALUE...`, with an optional `=`.
fn parameter(entry: &KeyLine) -> ValueResult<FreeParameter> {
    entry.plain_text()?;
    entry.parse(|words| {
        let name = words.take_with(take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_'));
        let name =
            name.filter(|name| !name.starts_with(|c: char| c.is_ascii_digit()) && name.len() <= NAME_BYTES);
        let name =
            name.ok_or_else(|| entry.error("a parameter starts with its name, as in `OP add_sat sub_sat`"))?;
        if GENERIC_NAMES.contains(&name) || ["n", "GENTYPE_WIDTH"].contains(&name) {
            return Err(words.error(format!("the name `{name}` is taken by type lists")));
        }
        words.take_with(one_of("="));
        let values = distinct(words, |words, word| match type_set(word).filter(|_| word != "all") {
            Some(set) => Ok(set.map(|scalar| scalar.name().into()).collect()),
            None if word.len() > NAME_BYTES || word.contains(['"', '\'', '\\', '$']) => {
                Err(words.error(format!(
                    "a parameter's value is one word of up to {NAME_BYTES} bytes, with no quotes, `\\` or `$`"
                )))
            }
            None => Ok(vec![Arc::from(word)]),
        })?;
        Ok((name.into(), values.into()))
    })
}

/// A list with spaces or commas between its words, each of which stands for one item or more.
fn distinct<T: Clone + Eq + Hash>(
    words: &mut Words,
    items: impl Fn(&Words, &str) -> ValueResult<Vec<T>>,
) -> ValueResult<Vec<T>> {
    let (mut list, mut seen) = (Vec::new(), HashSet::new());
    while let Some(word) = words.take_with(take_till1(|c: char| c.is_whitespace() || c == ',')) {
        for item in items(words, word)? {
            if !seen.insert(item.clone()) {
                return Err(words.error("this is in the list already"));
            }
            list.push(item);
        }
        words.take_with(one_of(","));
    }
    if list.is_empty() { Err(words.error("expected a list after this")) } else { Ok(list) }
}
