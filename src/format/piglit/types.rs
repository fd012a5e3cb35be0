//! The type names that an argument can use: OpenCL's own, raw bytes, the file's structs, and
//! `gentype` for a test that runs over a list of types.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use nom::Parser;
use nom::bytes::complete::{take_till, take_till1};
use nom::character::complete::char;
use nom::sequence::delimited;

use super::keys::Key;
use super::sections::Section;
use super::words::{KeyLine, ValueResult, Words};
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::limits::{OBJECT_BYTES, STRUCT_BYTES, VALUE_BYTES, describe_bytes};
use crate::value::{Layout, Packing, Scalar, VECTOR_WIDTHS, literal};

static BUILT_IN: LazyLock<BTreeMap<String, Arc<Layout>>> = LazyLock::new(|| {
    let layouts =
        Scalar::ALL.into_iter().flat_map(|scalar| VECTOR_WIDTHS.map(|width| Layout::vector(scalar, width)));
    layouts.map(|layout| (layout.name().to_owned(), Arc::new(layout))).collect()
});

const OTHER_WORDS: [&str; 8] =
    ["buffer", "image", "sampler", "local", "shared", "bytes", "gentype", "sgentype"];

/// An unknown type is compared with only this many structs, or suggestions would take quadratic time.
const MOST_SUGGESTED_STRUCTS: usize = 32;

/// One entry of a type list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instance {
    pub scalar: Scalar,
    pub width: usize,
}

impl Instance {
    pub fn layout(self) -> Layout {
        Layout::vector(self.scalar, self.width)
    }

    /// The macros that tell the kernel its type.
    pub fn build_options(self) -> String {
        format!(
            "-D gentype={} -D sgentype={} -D GENTYPE_WIDTH={}",
            self.layout().name(),
            self.scalar,
            self.width
        )
    }
}

/// How a type's values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Plain,
    /// Pairs of hex digits.
    Bytes,
    /// One number may stand for a whole vector, and any integer wraps.
    Generic,
    /// A struct with a generic member: any integer wraps.
    PartlyGeneric,
}

#[derive(Clone)]
pub struct Type {
    pub layout: Arc<Layout>,
    pub notation: Notation,
    /// The type that all lanes share, if they do. It is kept because a struct can have 65,536 lanes.
    pub uniform: Option<Scalar>,
    pub has_floats: bool,
}

impl Type {
    fn new(layout: Arc<Layout>, notation: Notation) -> Self {
        let has_floats = layout.lanes().iter().any(|lane| lane.scalar.is_float());
        Self { uniform: layout.uniform_scalar(), has_floats, layout, notation }
    }

    pub fn is_generic(&self) -> bool {
        matches!(self.notation, Notation::Generic | Notation::PartlyGeneric)
    }
}

pub struct Types {
    instance: Option<Instance>,
    structs: BTreeMap<String, Type>,
}

impl Types {
    pub fn new<'a>(
        context: &mut Context,
        instance: Option<Instance>,
        structs: impl Iterator<Item = &'a KeyLine>,
    ) -> Self {
        let mut types = Self { instance, structs: BTreeMap::new() };
        let mut bytes = 0;
        for entry in structs {
            let defined = entry.parse(|words| types.structure(context, words));
            if let Some(defined) = context.keep(defined) {
                bytes += defined.layout.size() as u64;
                types.structs.insert(defined.layout.name().to_owned(), defined);
            }
            if bytes > STRUCT_BYTES {
                let most = describe_bytes(STRUCT_BYTES);
                context.report(entry.error(format!("the structs of a file may take at most {most} in all")));
            }
            if bytes > STRUCT_BYTES || context.is_full() {
                break;
            }
        }
        types
    }

    /// `NAME [packed] MEMBER...`
    fn structure(&self, context: &mut Context, words: &mut Words) -> ValueResult<Type> {
        let name = words.name("the struct's name")?;
        if !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Err(words.error("a struct starts with its name, made of letters, digits and `_`"));
        }
        if BUILT_IN.contains_key(name) || OTHER_WORDS.contains(&name) || self.structs.contains_key(name) {
            return Err(
                words.error(format!("the name `{name}` is taken; a struct starts with a name of its own"))
            );
        }
        let packing = if words.eat("packed") { Packing::Packed } else { Packing::Natural };
        let (mut bytes, mut notation) = (0, Notation::Plain);
        let members = words.list(|words| {
            let member = self.name(context, words)?;
            let length = count(words, &member)?.unwrap_or(1);
            bytes += length * member.layout.size() as u64;
            if bytes > VALUE_BYTES {
                return Err(words.error(format!("a struct may take at most {}", describe_bytes(VALUE_BYTES))));
            }
            if member.is_generic() {
                notation = Notation::PartlyGeneric;
            }
            Ok((Layout::clone(&member.layout), length as usize))
        })?;
        Ok(Type::new(Layout::structure(name.to_owned(), &members, packing).into(), notation))
    }

    /// A type's name, without any count.
    pub fn name(&self, context: &mut Context, words: &mut Words) -> ValueResult<Type> {
        let name = words
            .take_with(take_till1(|c: char| c.is_whitespace() || c == '['))
            .ok_or_else(|| words.error("expected a type after this"))?;
        if let Some(layout) = BUILT_IN.get(name) {
            return Ok(Type::new(layout.clone(), Notation::Plain));
        }
        let generic = |layout: Layout| Type::new(layout.into(), Notation::Generic);
        let found = match (name, self.instance) {
            ("bytes", _) => Type::new(Layout::vector(Scalar::Uchar, 1).into(), Notation::Bytes),
            ("gentype", Some(instance)) => generic(instance.layout()),
            ("sgentype", Some(instance)) => generic(Layout::vector(instance.scalar, 1)),
            ("gentype" | "sgentype", None) => {
                return Err(words.error(format!("`{name}` needs a `types` list")));
            }
            _ => self.structs.get(name).cloned().ok_or_else(|| {
                let known = BUILT_IN
                    .keys()
                    .chain(self.structs.keys().take(MOST_SUGGESTED_STRUCTS))
                    .map(String::as_str)
                    .chain(OTHER_WORDS);
                Diagnostic::unknown(words.span(), "type", name, known)
            })?,
        };
        context.unportable(words.span(), &format!("the type `{name}`"));
        Ok(found)
    }

    /// `TYPE[COUNT]`
    pub fn array(&self, context: &mut Context, words: &mut Words) -> ValueResult<(Type, u64)> {
        let element = self.name(context, words)?;
        let count = count(words, &element)?
            .ok_or_else(|| words.error("expected a count in brackets after the type"))?;
        Ok((element, count))
    }
}

/// `[COUNT]`, if it is there.
pub fn count(words: &mut Words, element: &Type) -> ValueResult<Option<u64>> {
    let Some(text) = words.take_with(delimited(char('['), take_till(|c| c == ']'), char(']')).map(str::trim))
    else {
        return Ok(None);
    };
    let count = literal::unsigned(text).map_err(|error| words.literal_error("a count", error))?;
    check_size(element, Some(count)).map(Some).map_err(|message| words.error(message))
}

/// Refuses an empty or oversized object. `None` is a count that has overflowed already.
pub fn check_size(element: &Type, count: Option<u64>) -> Result<u64, String> {
    match count.zip(count.and_then(|count| count.checked_mul(element.layout.size() as u64))) {
        Some((0, _)) => Err("the count must be at least 1".to_owned()),
        Some((count, ..=OBJECT_BYTES)) => Ok(count),
        _ => Err(format!(
            "this is larger than the limit of {} for one buffer or image",
            describe_bytes(OBJECT_BYTES)
        )),
    }
}

/// The `types` and `widths` that apply to a section. A test starts from those of `[config]`.
#[derive(Clone, Default)]
pub struct TypeList {
    scalars: Option<Vec<Scalar>>,
    widths: Option<(Vec<usize>, Span)>,
}

impl TypeList {
    /// This list, changed by the keys in `section`.
    pub fn with(&self, context: &mut Context, section: &Section) -> Self {
        let mut list = self.clone();
        if let Some(entry) = section.entry(Key::Types) {
            list.scalars = Some(context.keep(entry.parse(scalar_list)).unwrap_or_default());
        }
        if let Some(entry) = section.entry(Key::Widths) {
            list.widths =
                context.keep(entry.parse(width_list)).map(|widths| (widths, entry.key_span.clone()));
        }
        list
    }

    /// Each type at each width, or one `None` where there is no list.
    pub fn instances(&self, context: &mut Context) -> Vec<Option<Instance>> {
        let Some(scalars) = &self.scalars else {
            if let Some((_, span)) = &self.widths {
                context.report(Diagnostic::error(span.clone(), "`widths` needs a `types` list"));
            }
            return vec![None];
        };
        let widths = self.widths.as_ref().map_or(&[1][..], |widths| &widths.0);
        let of_scalar = |&scalar| widths.iter().map(move |&width| Some(Instance { scalar, width }));
        scalars.iter().flat_map(of_scalar).collect()
    }
}

fn scalar_list(words: &mut Words) -> ValueResult<Vec<Scalar>> {
    distinct(words, |words| words.choice("scalar type", &Scalar::ALL.map(|scalar| (scalar.name(), scalar))))
}

fn width_list(words: &mut Words) -> ValueResult<Vec<usize>> {
    distinct(words, |words| {
        let width = words.number("a width")?;
        VECTOR_WIDTHS
            .into_iter()
            .find(|&known| known as u64 == width)
            .ok_or_else(|| words.error("a width is 1, 2, 3, 4, 8 or 16"))
    })
}

fn distinct<T: Copy + PartialEq>(
    words: &mut Words,
    item: impl Fn(&mut Words) -> ValueResult<T>,
) -> ValueResult<Vec<T>> {
    let mut seen = Vec::new();
    words.list(|words| {
        let next = item(words)?;
        if seen.contains(&next) {
            return Err(words.error("this is in the list already"));
        }
        seen.push(next);
        Ok(next)
    })
}
