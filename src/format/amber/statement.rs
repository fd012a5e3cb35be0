//! The words that start a statement, and the reading of a block of statements. After a mistake the
//! reader finds its way back, so that each mistake is reported once and none hides another.

use super::fault::{StatementError, StatementResult};
use super::lexer::{Lexer, Word};
use super::pipeline;
use super::script::Script;
use crate::format::diagnostic::nearest;
use crate::format::text::offset_in;
use crate::format::{Diagnostic, Span};

/// A statement outside every pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    AccelerationStructure,
    Buffer,
    Clear,
    Copy,
    DerivePipeline,
    DeviceFeature,
    DeviceProperty,
    Expect,
    Extension,
    Image,
    Pipeline,
    Repeat,
    Run,
    Sampler,
    Set,
    Shader,
    Struct,
    VirtualFile,
}

pub const KEYWORDS: [(&str, Keyword); 22] = [
    ("ACCELERATION_STRUCTURE", Keyword::AccelerationStructure),
    ("BUFFER", Keyword::Buffer),
    ("CLEAR", Keyword::Clear),
    ("CLEAR_COLOR", Keyword::Clear),
    ("CLEAR_DEPTH", Keyword::Clear),
    ("CLEAR_STENCIL", Keyword::Clear),
    ("COPY", Keyword::Copy),
    ("DERIVE_PIPELINE", Keyword::DerivePipeline),
    ("DEVICE_EXTENSION", Keyword::Extension),
    ("DEVICE_FEATURE", Keyword::DeviceFeature),
    ("DEVICE_PROPERTY", Keyword::DeviceProperty),
    ("EXPECT", Keyword::Expect),
    ("IMAGE", Keyword::Image),
    ("INSTANCE_EXTENSION", Keyword::Extension),
    ("PIPELINE", Keyword::Pipeline),
    ("REPEAT", Keyword::Repeat),
    ("RUN", Keyword::Run),
    ("SAMPLER", Keyword::Sampler),
    ("SET", Keyword::Set),
    ("SHADER", Keyword::Shader),
    ("STRUCT", Keyword::Struct),
    ("VIRTUAL_FILE", Keyword::VirtualFile),
];

fn is_keyword(word: Word) -> bool {
    KEYWORDS.iter().any(|row| row.0 == word.text)
}

fn missing_end(opener: Word) -> Diagnostic {
    opener.error(format!("this {opener} has no `END`"))
}

/// Whether `word` was meant to start a statement, and is not part of the body of one that could not
/// be read, such as OpenCL C or data.
fn looks_like_keyword<K>(word: Word, table: &[(&str, K)]) -> bool {
    let is_shouted = word.text.len() > 2 && word.text.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    word.text != "END" && (is_shouted || table.iter().any(|row| row.0.eq_ignore_ascii_case(word.text)))
}

/// The keyword of the first line of raw text that can only be a statement. A macro may have a
/// keyword's name, so comments, lines with C's punctuation and names that suit a type do not count.
fn swallowed_statement(text: &str) -> Option<&str> {
    use Keyword::{Copy, DerivePipeline, Expect, Pipeline, Repeat, Run, Shader, VirtualFile};
    let mut is_in_comment = false;
    text.lines().find_map(|line| {
        let starts_in_comment = is_in_comment;
        let (opened, closed) = (line.rfind("/*"), line.rfind("*/"));
        if opened != closed {
            is_in_comment = opened > closed;
        }
        let mut words = Lexer::new(line).map(|word| word.text).peekable();
        let first = words.next().filter(|_| !starts_in_comment)?;
        let keyword = KEYWORDS.iter().find(|row| row.0 == first)?.1;
        (matches!(keyword, Copy | DerivePipeline | Expect | Pipeline | Repeat | Run | Shader | VirtualFile)
            && words.peek().is_some()
            && !words.any(|word| word.contains([';', ',', '(', ')', '{', '}', '='])))
        .then_some(first)
    })
}

impl<'a> Script<'_, 'a> {
    /// The lines up to the `END` of `opener`. Were that forgotten, a later block's would end them, and
    /// the checks between would be lost.
    pub fn raw_text(&mut self, opener: Word) -> StatementResult<Span> {
        let body = self
            .words
            .raw_text()
            .ok_or_else(|| missing_end(opener).with_help("`END` must start its line"))?;
        let Some(keyword) = swallowed_statement(body.text) else { return Ok(body.span()) };
        let start = body.span().start + offset_in(body.text, keyword);
        Err(missing_end(opener).with_related(start..start + keyword.len(), "it is needed before this").into())
    }

    /// Hands each statement to `handle`, up to the `END` of `opener`, or of the file if there is none.
    pub fn statements<K: Copy>(
        &mut self,
        opener: Option<Word<'a>>,
        table: &[(&str, K)],
        mut handle: impl FnMut(&mut Self, K, Word<'a>) -> StatementResult<()>,
    ) {
        let mut is_lost = false;
        while let Some(word) = self.next_word() {
            if opener.is_some() && self.is_end(word) {
                return;
            }
            let mut found = table.iter().find(|row| row.0 == word.text);
            if found.is_none() && is_keyword(word) {
                self.words.put_back(word);
                break;
            }
            if found.is_none() && (!is_lost || looks_like_keyword(word, table)) {
                found = self.guess(word, table);
            }
            is_lost = found.is_none_or(|row| {
                let result = handle(self, row.1, word).and_then(|()| self.words.end_statement());
                self.keep(result).is_none()
            });
            self.words.skip_statement();
        }
        if let Some(opener) = opener {
            self.report(missing_end(opener));
        }
    }

    /// Hands each word to `handle`, over any number of lines, up to the `END` of `opener`.
    pub fn list(
        &mut self,
        opener: Word<'a>,
        mut handle: impl FnMut(&mut Self, Word<'a>) -> StatementResult<()>,
    ) -> StatementResult<()> {
        let mut outcome = Ok(());
        while let Some(word) = self.next_word() {
            if self.is_end(word) {
                return outcome;
            }
            if is_keyword(word) || pipeline::is_keyword(word) {
                self.words.put_back(word);
                break;
            }
            let result = handle(self, word);
            if self.keep(result).is_none() {
                outcome = Err(StatementError::Inherited);
            }
        }
        Err(missing_end(opener).into())
    }

    /// Passes over a block that has no other inside it.
    pub fn skip_block(&mut self, opener: Word<'a>) -> StatementResult<()> {
        self.list(opener, |_, _| Ok(()))
    }

    /// Passes over everything before the next statement outside a pipeline.
    pub fn skip_to_keyword(&mut self) {
        while let Some(word) = self.next_word() {
            if is_keyword(word) {
                return self.words.put_back(word);
            }
            self.words.skip_statement();
        }
    }

    fn next_word(&mut self) -> Option<Word<'a>> {
        if self.context.is_full() { None } else { self.words.next_across_lines() }
    }

    fn is_end(&mut self, word: Word) -> bool {
        let is_end = word.text.eq_ignore_ascii_case("END");
        if is_end && word.text != "END" {
            self.report(word.unknown("command", ["END"]));
        }
        is_end
    }

    /// Reports an unknown first word, and returns what it was probably meant to be.
    fn guess<'t, K>(&mut self, word: Word, table: &'t [(&'t str, K)]) -> Option<&'t (&'t str, K)> {
        let names = || table.iter().map(|row| row.0);
        if word.text == "END" {
            self.report(word.error("this `END` closes nothing"));
            return None;
        }
        if pipeline::is_keyword(word) {
            self.report(word.error(format!("{word} belongs inside a `PIPELINE`")));
            return None;
        }
        self.report(word.unknown("command", names()));
        let guess = nearest(word.text, names())?;
        table.iter().find(|row| row.0 == guess)
    }
}
