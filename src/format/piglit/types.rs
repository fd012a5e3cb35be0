//! The type names that an argument can use: OpenCL's own, raw bytes, the file's structs, and
//! `gentype` for a test that runs over a list of types.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use nom::Parser;
use nom::bytes::complete::{tag, take_till, take_till1, take_while1};
use nom::character::complete::{char, space0};
use nom::sequence::{delimited, terminated};

use super::instances::{GENERIC_NAMES, generic_type};
use super::words::{KeyLine, ValueResult, Words};
use crate::format::context::Context;
use crate::format::{Diagnostic, VectorType};
use crate::plan::SourceOutline;
use crate::plan::limits::{OBJECT_BYTES, STRUCT_BYTES, VALUE_BYTES, describe_bytes};
use crate::value::{Layout, MemberShape, Packing, Scalar, VECTOR_WIDTHS, literal};

static BUILT_IN: LazyLock<BTreeMap<String, Arc<Layout>>> = LazyLock::new(|| {
    let layouts =
        Scalar::ALL.into_iter().flat_map(|scalar| VECTOR_WIDTHS.map(|width| Layout::vector(scalar, width)));
    layouts.map(|layout| (layout.name().to_owned(), Arc::new(layout))).collect()
});

const OTHER_WORDS: [&str; 8] =
    ["buffer", "image", "sampler", "local", "shared", "bytes", "gentype", "sgentype"];

const MOST_ALIGNMENT: u64 = 4096;

/// An unknown type is compared with only this many structs, or suggestions would take quadratic time.
const MOST_SUGGESTED_STRUCTS: usize = 32;

/// A scalar or a vector, by its name.
pub fn built_in(name: &str) -> Option<VectorType> {
    BUILT_IN.get(name)?.vector_type()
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
    /// The test's own, for a formula among the values.
    pub gentype: Option<VectorType>,
}

impl Type {
    fn new(layout: Arc<Layout>, notation: Notation) -> Self {
        let has_floats = layout.has_floats();
        Self { uniform: layout.uniform_scalar(), has_floats, layout, notation, gentype: None }
    }

    pub fn is_generic(&self) -> bool {
        matches!(self.notation, Notation::Generic | Notation::PartlyGeneric)
    }
}

pub struct Types {
    gentype: Option<VectorType>,
    structs: BTreeMap<String, Type>,
}

impl Types {
    pub fn new<'a>(
        context: &mut Context,
        gentype: Option<VectorType>,
        structs: impl Iterator<Item = &'a KeyLine>,
        outline: impl Fn() -> &'a SourceOutline,
    ) -> Self {
        let mut types = Self { gentype, structs: BTreeMap::new() };
        let mut bytes = 0;
        for entry in structs {
            let defined = entry.parse(|words| types.structure(context, words, outline()));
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

    pub fn has_struct(&self, name: &str) -> bool {
        self.structs.contains_key(name)
    }

    /// About what its structs take in memory.
    pub fn byte_size(&self) -> u64 {
        self.structs.values().map(|it| size_of_val(it.layout.lanes()) as u64).sum()
    }

    /// `NAME [packed] [aligned(N)]`, and then each member as `[NAME:]TYPE [aligned(N)]`.
    fn structure(
        &self,
        context: &mut Context,
        words: &mut Words,
        outline: &SourceOutline,
    ) -> ValueResult<Type> {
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
        let own_alignment = alignment(words)?;
        let (mut bytes, mut notation, mut names) = (0, Notation::Plain, Vec::new());
        let members = words.list(|words| {
            let named = terminated(take_while1(|c: char| c.is_alphanumeric() || c == '_'), char(':'));
            names.push(words.take_with(named).map(str::to_owned));
            let member = self.name(context, words)?;
            let length = count(words, &member)?.unwrap_or(1);
            let least_alignment = alignment(words)?;
            bytes += length * member.layout.size() as u64 + least_alignment as u64 - 1;
            if bytes > VALUE_BYTES {
                return Err(words.error(format!("a struct may take at most {}", describe_bytes(VALUE_BYTES))));
            }
            if member.is_generic() {
                notation = Notation::PartlyGeneric;
            }
            Ok(MemberShape {
                layout: Layout::clone(&member.layout),
                length: length as usize,
                least_alignment,
            })
        })?;
        let declared = Some(outline.members(name)).filter(|declared| declared.len() == names.len());
        let names =
            names.into_iter().enumerate().map(|(at, name)| name.or_else(|| Some(declared?[at].clone())));
        let layout = Layout::structure(name.to_owned(), &members, packing).aligned(own_alignment);
        Ok(Type::new(layout.with_member_names(names).into(), notation))
    }

    /// A type's name, without any count.
    pub fn name(&self, context: &mut Context, words: &mut Words) -> ValueResult<Type> {
        let name = words
            .take_with(take_till1(|c: char| c.is_whitespace() || c == '['))
            .ok_or_else(|| words.error("expected a type after this"))?;
        if let Some(layout) = BUILT_IN.get(name) {
            return Ok(Type { gentype: self.gentype, ..Type::new(layout.clone(), Notation::Plain) });
        }
        let generic = self.gentype.and_then(|gentype| generic_type(name, gentype));
        let found = match (name, generic.filter(|_| !self.structs.contains_key(name))) {
            ("bytes", _) => Type::new(Layout::vector(Scalar::Uchar, 1).into(), Notation::Bytes),
            (_, Some((scalar, width))) => Type::new(Layout::vector(scalar, width).into(), Notation::Generic),
            _ if GENERIC_NAMES.contains(&name) && !self.structs.contains_key(name) => {
                return Err(words.error(format!("`{name}` needs a `types` list")));
            }
            _ => self.structs.get(name).cloned().ok_or_else(|| {
                let known = BUILT_IN
                    .keys()
                    .chain(self.structs.keys().take(MOST_SUGGESTED_STRUCTS))
                    .map(String::as_str)
                    .chain(OTHER_WORDS)
                    .chain(GENERIC_NAMES);
                Diagnostic::unknown(words.span(), "type", name, known)
                    .or_help("a struct needs a line in [config], such as `struct: NAME int float2`")
            })?,
        };
        context.unportable(words.span(), &format!("the type `{name}`"));
        Ok(Type { gentype: self.gentype, ..found })
    }

    /// `TYPE[COUNT]`, or `TYPE[]`.
    pub fn array(&self, context: &mut Context, words: &mut Words) -> ValueResult<(Type, Option<u64>)> {
        let element = self.name(context, words)?;
        if words.take_with((char('['), space0, char(']'))).is_some() {
            return Ok((element, None));
        }
        let count = count(words, &element)?
            .ok_or_else(|| words.error("expected a count in brackets after the type"))?;
        Ok((element, Some(count)))
    }
}

/// `aligned(BYTES)`, or else 1.
fn alignment(words: &mut Words) -> ValueResult<usize> {
    let Some(text) = words.take_with(delimited(tag("aligned("), take_till(|c| c == ')'), char(')'))) else {
        return Ok(1);
    };
    let bytes =
        literal::unsigned(text.trim()).ok().filter(|it| it.is_power_of_two() && *it <= MOST_ALIGNMENT);
    let error = || words.error(format!("an alignment is a power of two, up to {MOST_ALIGNMENT}"));
    bytes.map(|it| it as usize).ok_or_else(error)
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
