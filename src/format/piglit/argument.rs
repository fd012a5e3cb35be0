//! One `arg_in` or `arg_out` line.

use super::keys::Key;
use super::types::{self, Notation, Types};
use super::values::{self, DataOrigin, Direction, SizedData};
use super::words::{KeyLine, ValueResult, Words};
use super::{image, tolerance};
use crate::device::SvmGrain;
use crate::format::context::Context;
use crate::format::diagnostic::abbreviated;
use crate::format::{Calculated, Diagnostic, Operand, Span};
use crate::plan::limits::{VALUE_BYTES, describe_bytes};
use crate::plan::{Argument, Data, Expected, Leniency, Rule, Signature, Storage, Values};
use crate::value::Scalar;

/// A formula sees only this many of the inputs, or a long list of them would take quadratic time.
pub const MOST_OPERANDS: usize = 256;

pub struct ArgumentLine {
    pub index: u32,
    pub span: Span,
    pub direction: Direction,
    pub kind: ArgumentKind,
}

pub enum ArgumentKind {
    /// Passed as it is, with no object behind it.
    Direct(Argument),
    Memory(Box<Memory>),
    /// The object that an earlier argument named with `as`.
    Shared(String),
}

pub struct Memory {
    /// For an input, only the data means anything.
    pub values: Expected,
    pub origin: DataOrigin,
    pub notation: Notation,
    pub storage: Storage,
    pub name: Option<String>,
}

/// What a line may draw on.
#[derive(Clone, Copy)]
pub struct ArgumentScope<'a, 'i> {
    pub types: &'a Types,
    pub kernel: &'a str,
    /// Reading the source costs time, so it is done only for a line that needs it.
    pub signature: &'a dyn Fn() -> Option<&'a Signature>,
    /// The inputs so far, with their indices.
    pub inputs: &'i [(u32, Option<Data>)],
    pub work_items: Option<u64>,
}

impl<'a> ArgumentScope<'a, '_> {
    pub fn with_inputs<'i>(self, inputs: &'i [(u32, Option<Data>)]) -> ArgumentScope<'a, 'i> {
        let Self { types, kernel, signature, work_items, .. } = self;
        ArgumentScope { types, kernel, signature, inputs, work_items }
    }

    fn index(&self, words: &mut Words) -> ValueResult<u32> {
        let Some(name) =
            words.peek().filter(|word| word.starts_with(|c: char| c.is_alphabetic() || c == '_'))
        else {
            return words.index("an argument index");
        };
        words.next();
        let Some(signature) = (self.signature)() else {
            let message = format!(
                "`{}` is not an argument index, and the source does not spell out the parameters of `{}`",
                abbreviated(name),
                self.kernel
            );
            return Err(words
                .error(message)
                .with_help("where a macro or a header declares the kernel, number its arguments from 0"));
        };
        let names = signature.iter().map(|parameter| parameter.0.as_str());
        let found = (0..).zip(names.clone()).find(|it| it.1 == name);
        found.map(|it| it.0).ok_or_else(|| Diagnostic::unknown(words.span(), "parameter", name, names))
    }

    pub fn operands(&self) -> Vec<Operand> {
        let operand = |(index, data): &(u32, Option<Data>)| {
            let declared = (self.signature)().and_then(|all| all.get(*index as usize)).map(|it| it.0.clone());
            Operand {
                names: declared.into_iter().chain([format!("arg{index}")]).collect(),
                data: data.clone(),
            }
        };
        self.inputs.iter().take(MOST_OPERANDS).map(operand).collect()
    }
}

pub fn parse(context: &mut Context, scope: ArgumentScope, entry: &KeyLine) -> ValueResult<ArgumentLine> {
    let direction = if entry.key == Key::ArgIn { Direction::In } else { Direction::Out };
    entry.parse(|words| {
        let index = scope.index(words)?;
        let operands = if entry.value().contains('=') { scope.operands() } else { Vec::new() };
        let mut parser = Parser { context, scope, operands, words, direction, index, span: entry.span() };
        Ok(ArgumentLine { index, span: entry.span(), direction, kind: parser.kind()? })
    })
}

/// `TYPE VALUES`, as a specialisation constant has it.
pub fn value(context: &mut Context, types: &Types, words: &mut Words) -> ValueResult<Data> {
    let element = types.name(context, words)?;
    Ok(values::data(context, words, &element, Direction::In, 0)?.sized(context, &element, 1, &[])?.data)
}

enum MemoryShape {
    /// With its count, unless that is `[]`.
    Buffer(Option<u64>),
    Image,
}

struct Parser<'p, 'c, 's, 'w> {
    context: &'p mut Context<'c>,
    scope: ArgumentScope<'s, 'p>,
    operands: Vec<Operand>,
    words: &'p mut Words<'w>,
    direction: Direction,
    index: u32,
    span: Span,
}

impl Parser<'_, '_, '_, '_> {
    fn kind(&mut self) -> ValueResult<ArgumentKind> {
        if self.words.eat("buffer") {
            let (element, count) = self.scope.types.array(self.context, self.words)?;
            if self.direction == Direction::In && self.words.eat("null") {
                return Ok(ArgumentKind::Direct(Argument::NullPointer));
            }
            return self.memory(&element, MemoryShape::Buffer(count));
        }
        if self.words.eat("image") {
            let pixel = self.scope.types.name(self.context, self.words)?;
            return self.memory(&pixel, MemoryShape::Image);
        }
        if self.direction == Direction::Out {
            self.words.next();
            return Err(self.words.error("expected `buffer` or `image`: nothing else can be an output"));
        }
        if self.words.eat("sampler") {
            return Ok(ArgumentKind::Direct(Argument::Sampler(image::sampler(self.words, &self.span)?)));
        }
        if self.words.eat("local") {
            self.context.unportable(self.words.span(), "a sized `local` argument");
            let (element, count) = self.scope.types.array(self.context, self.words)?;
            let count = count.ok_or_else(|| self.words.error("`local` memory needs its count"))?;
            return Ok(ArgumentKind::Direct(Argument::Unbacked {
                bytes: count * element.layout.size() as u64,
            }));
        }
        if !self.scope.types.has_struct("queue") && self.words.eat("queue") {
            self.context.unportable(self.words.span(), "a queue");
            return Ok(ArgumentKind::Direct(Argument::DeviceQueue));
        }
        if !self.scope.types.has_struct("pipe") && self.words.eat("pipe") {
            return self.pipe();
        }
        if self.words.eat("shared") {
            self.context.unportable(self.words.span(), "`shared`");
            return Ok(ArgumentKind::Shared(self.words.word("a name")?.to_owned()));
        }
        self.by_value().map(ArgumentKind::Direct)
    }

    fn pipe(&mut self) -> ValueResult<ArgumentKind> {
        self.context.unportable(self.words.span(), "a pipe");
        let (packet, count) = self.scope.types.array(self.context, self.words)?;
        let count = count.ok_or_else(|| self.words.error("a pipe needs its count of packets"))?;
        let zeros = Values::Cycle(vec![0; packet.layout.lanes().len()].into());
        let values = Expected::whole(Data { layout: packet.layout, count, values: zeros }, Rule::EQUAL);
        let (origin, notation, name) = (DataOrigin::Listed, packet.notation, self.shared_name()?);
        Ok(ArgumentKind::Memory(Memory { values, origin, notation, storage: Storage::Pipe, name }.into()))
    }

    fn shared_name(&mut self) -> ValueResult<Option<String>> {
        if !self.words.eat("as") {
            return Ok(None);
        }
        self.context.unportable(self.words.span(), "`as`");
        Ok(Some(self.words.word("a name")?.to_owned()))
    }

    fn by_value(&mut self) -> ValueResult<Argument> {
        let element = self.scope.types.name(self.context, self.words)?;
        let count = match (types::count(self.words, &element)?, element.notation) {
            (Some(count @ ..=VALUE_BYTES), Notation::Bytes) => count,
            (_, Notation::Bytes) => {
                let most = describe_bytes(VALUE_BYTES);
                return Err(self.words.error(format!("write `bytes[COUNT]`, with at most {most} by value")));
            }
            (Some(_), _) => {
                return Err(self
                    .words
                    .error("a value has no count")
                    .with_help("for an array, put `buffer` before the type"));
            }
            (None, _) => 1,
        };
        if self.words.eat("null") {
            return Ok(Argument::Unbacked { bytes: count * element.layout.size() as u64 });
        }
        if let Some(word) =
            self.words.peek().filter(|word| ["repeat", "random"].contains(&&*word.to_lowercase()))
        {
            self.context
                .unportable(self.words.span_of(word), "generated data for an argument passed by value");
        }
        let written = values::data(self.context, self.words, &element, Direction::In, self.index.into())?;
        Ok(Argument::Value(written.sized(self.context, &element, count, &self.operands)?.data))
    }

    /// What `[]` stands for: as many as are listed, as the argument's input has, as a formula's inputs have, or as there are work-items.
    fn implied_count(&self, written: &values::WrittenData, element: &types::Type) -> ValueResult<u64> {
        let inputs = self.scope.inputs.iter().filter(|_| self.direction == Direction::Out);
        let of_input = || {
            Some(
                inputs.take(MOST_OPERANDS).find(|it| it.0 == self.index)?.1.as_ref()?.byte_size()
                    / element.layout.size() as u64,
            )
        };
        let count = written
            .own_count(element)
            .or_else(of_input)
            .or_else(|| written.count_of_operands(&self.operands))
            .or(self.scope.work_items)
            .ok_or_else(|| {
                Diagnostic::error(
                    self.span.clone(),
                    "this data does not count itself, so `[]` needs a `global_size`",
                )
                .with_help("give that key, or write the count between the brackets")
            })?;
        types::check_size(element, Some(count))
            .map_err(|message| Diagnostic::error(self.span.clone(), message))
    }

    /// The rest of a buffer or an image, after its type.
    fn memory(&mut self, element: &types::Type, shape: MemoryShape) -> ValueResult<ArgumentKind> {
        let written = values::data(self.context, self.words, element, self.direction, self.index.into())?;
        let mut rule = tolerance::rule(self.context, self.words, element, self.direction)?;
        let (count, storage) = match shape {
            MemoryShape::Buffer(Some(count)) => (count, self.buffer_storage()?),
            MemoryShape::Buffer(None) => (self.implied_count(&written, element)?, self.buffer_storage()?),
            MemoryShape::Image => {
                self.refuse_buffer_storage("only a buffer can be a sub-buffer or shared virtual memory")?;
                let image = image::image(
                    self.context,
                    self.words,
                    element,
                    self.direction,
                    (&self.span, written.extent()),
                )?;
                let pixels = image.extent.into_iter().try_fold(1, u64::checked_mul);
                let pixels = types::check_size(element, pixels)
                    .map_err(|message| Diagnostic::error(self.span.clone(), message))?;
                if let Some([width, height]) = written.extent().filter(|it| it[0] != image.extent[0]) {
                    let message = format!(
                        "the picture is {width} by {height} pixels, and `image_width` is {}",
                        image.extent[0]
                    );
                    return Err(Diagnostic::error(self.span.clone(), message));
                }
                (pixels, Storage::Image(image))
            }
        };
        if rule.is_none() {
            rule = tolerance::rule(self.context, self.words, element, self.direction)?;
        }
        let name = self.shared_name()?;
        let SizedData { data, choices, mut origin } =
            written.sized(self.context, element, count, &self.operands)?;
        let mut values = Expected { choices, ..Expected::whole(data, rule.unwrap_or(Rule::EQUAL)) };
        match (&mut origin, values.rule) {
            (DataOrigin::Formula(Calculated { free_nan: Some(at), .. }), Rule::Bits) => {
                let message =
                    format!("for i = {at} this works out a NaN, whose bits are the device's choice");
                return Err(Diagnostic::error(self.span.clone(), message)
                    .with_help("leave out `exact`, or give `random` a range"));
            }
            // The formula's own result is rounded, by up to half a ULP.
            (DataOrigin::Formula(_), Rule::Ulp(limit)) if element.uniform == Some(Scalar::Double) => {
                values.rule = Rule::Ulp(limit.round());
            }
            (DataOrigin::Formula(it), rule) if rule.is_tolerant() && !it.unrounded.is_empty() => {
                values.unrounded = Some(std::mem::take(&mut it.unrounded).into());
            }
            (DataOrigin::Listed, _) => values.leniency = Leniency::OnRequest,
            _ => {}
        }
        Ok(ArgumentKind::Memory(Memory { values, origin, notation: element.notation, storage, name }.into()))
    }

    /// `sub_buffer ORIGIN`, `svm GRAIN` or nothing.
    fn buffer_storage(&mut self) -> ValueResult<Storage> {
        let storage = if self.words.eat("sub_buffer") {
            self.context.unportable(self.words.span(), "`sub_buffer`");
            Storage::SubBuffer { origin: self.words.index("a sub-buffer's origin")? }
        } else if self.words.eat("svm") {
            self.context.unportable(self.words.span(), "`svm`");
            Storage::Svm(self.words.choice("SVM grain", &SvmGrain::NAMED)?)
        } else {
            return Ok(Storage::Buffer);
        };
        self.refuse_buffer_storage("a buffer takes one `sub_buffer` or one `svm`, and not both")
            .map(|()| storage)
    }

    fn refuse_buffer_storage(&mut self, message: &str) -> ValueResult<()> {
        let is_given = self.words.eat("sub_buffer") || self.words.eat("svm");
        if is_given { Err(self.words.error(message)) } else { Ok(()) }
    }
}
