//! One `arg_in` or `arg_out` line.

use super::image;
use super::keys::Key;
use super::types::{self, Notation, Types};
use super::values::{self, Direction};
use super::words::{KeyLine, ValueResult, Words};
use crate::device::SvmGrain;
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::limits::{VALUE_BYTES, describe_bytes};
use crate::plan::{Argument, Data, Expected, Leniency, Rule, Storage};

pub struct ArgumentLine {
    pub index: u32,
    pub span: Span,
    pub direction: Direction,
    pub kind: ArgumentKind,
}

pub enum ArgumentKind {
    /// Passed as it is, with no object behind it.
    Direct(Argument),
    Memory(Memory),
    /// The object that an earlier argument named with `as`.
    Shared(String),
}

pub struct Memory {
    /// For an input, only the data means anything.
    pub values: Expected,
    pub storage: Storage,
    pub name: Option<String>,
}

pub fn parse(context: &mut Context, types: &Types, entry: &KeyLine) -> ValueResult<ArgumentLine> {
    let direction = if entry.key == Key::ArgIn { Direction::In } else { Direction::Out };
    entry.parse(|words| {
        let index = words.index("an argument index")?;
        let mut parser = Parser { context, types, words, direction, index, span: entry.span() };
        Ok(ArgumentLine { index, span: entry.span(), direction, kind: parser.kind()? })
    })
}

/// `TYPE VALUES`, as a specialisation constant has it.
pub fn value(context: &mut Context, types: &Types, words: &mut Words) -> ValueResult<Data> {
    let element = types.name(context, words)?;
    Ok(values::data(context, words, &element, Direction::In, 0)?.sized(&element, 1)?.0)
}

struct Parser<'p, 'c, 'w> {
    context: &'p mut Context<'c>,
    types: &'p Types,
    words: &'p mut Words<'w>,
    direction: Direction,
    index: u32,
    span: Span,
}

impl Parser<'_, '_, '_> {
    fn kind(&mut self) -> ValueResult<ArgumentKind> {
        if self.words.eat("buffer") {
            let (element, count) = self.types.array(self.context, self.words)?;
            if self.direction == Direction::In && self.words.eat("null") {
                return Ok(ArgumentKind::Direct(Argument::NullPointer));
            }
            return self.memory(&element, Some(count));
        }
        if self.words.eat("image") {
            let pixel = self.types.name(self.context, self.words)?;
            return self.memory(&pixel, None);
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
            let (element, count) = self.types.array(self.context, self.words)?;
            return Ok(ArgumentKind::Direct(Argument::Unbacked {
                bytes: count * element.layout.size() as u64,
            }));
        }
        if self.words.eat("shared") {
            self.context.unportable(self.words.span(), "`shared`");
            return Ok(ArgumentKind::Shared(self.words.word("a name")?.to_owned()));
        }
        self.by_value().map(ArgumentKind::Direct)
    }

    fn by_value(&mut self) -> ValueResult<Argument> {
        let element = self.types.name(self.context, self.words)?;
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
        Ok(Argument::Value(written.sized(&element, count)?.0))
    }

    /// The rest of a buffer, which has its `count` by now, or of an image.
    fn memory(&mut self, element: &types::Type, count: Option<u64>) -> ValueResult<ArgumentKind> {
        let written = values::data(self.context, self.words, element, self.direction, self.index.into())?;
        let mut rule = values::rule(self.context, self.words, element, self.direction)?;
        let (count, storage) = match count {
            Some(count) => (count, self.buffer_storage()?),
            None => {
                self.refuse_buffer_storage("only a buffer can be a sub-buffer or shared virtual memory")?;
                let image = image::image(self.context, self.words, element, self.direction, &self.span)?;
                let pixels = image.extent.into_iter().try_fold(1, u64::checked_mul);
                let pixels = types::check_size(element, pixels)
                    .map_err(|message| Diagnostic::error(self.span.clone(), message))?;
                (pixels, Storage::Image(image))
            }
        };
        if rule.is_none() {
            rule = values::rule(self.context, self.words, element, self.direction)?;
        }
        let mut name = None;
        if self.words.eat("as") {
            self.context.unportable(self.words.span(), "`as`");
            name = Some(self.words.word("a name")?.to_owned());
        }
        let (data, choices) = written.sized(element, count)?;
        let values = Expected {
            choices,
            leniency: Leniency::OnRequest,
            ..Expected::whole(data, rule.unwrap_or(Rule::Ulp(0)))
        };
        Ok(ArgumentKind::Memory(Memory { values, storage, name }))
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
