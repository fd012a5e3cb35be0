//! An entry's value, read word by word. Every word can be traced back to its place in the file,
//! also when the value was continued over several lines.

use nom::bytes::complete::{take_till1, take_while};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::keys::Key;
use crate::format::diagnostic::{abbreviated, spelt_out};
use crate::format::text::offset_in;
use crate::format::{Diagnostic, Span};
use crate::plan::limits::NAME_BYTES;
use crate::value::literal::{self, LiteralError};

pub type ValueResult<T> = Result<T, Diagnostic>;

/// Continued lines, joined as Piglit joins them: with nothing in between.
#[derive(Clone, Default)]
pub struct JoinedLine {
    text: String,
    /// Where each piece starts in `text`, and in the file.
    pieces: Vec<(usize, usize)>,
    /// Each place in `text` that holds a parameter's value, and the place of its `$NAME` before that.
    replaced: Vec<(Span, Span)>,
}

impl JoinedLine {
    pub fn push(&mut self, piece: &str, file_offset: usize) {
        if !piece.is_empty() || self.pieces.is_empty() {
            self.pieces.push((self.text.len(), file_offset));
            self.text += piece;
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where `part`, a slice of this line's text, lies in the file.
    pub fn span_of(&self, part: &str) -> Span {
        let in_file = |offset: usize| {
            let (start, file_offset) =
                self.pieces[self.pieces.partition_point(|piece| piece.0 <= offset) - 1];
            file_offset + offset - start
        };
        let as_written = |offset: usize, within: fn(&Span) -> usize| match self.replaced
            [..self.replaced.partition_point(|it| it.0.start <= offset)]
            .last()
        {
            Some((now, written)) if offset < now.end => within(written),
            Some((now, written)) => written.end + offset - now.end,
            None => offset,
        };
        let start = offset_in(&self.text, part);
        let first = in_file(as_written(start, |name| name.start));
        first..if part.is_empty() {
            first
        } else {
            in_file(as_written(start + part.len() - 1, |name| name.end - 1)) + 1
        }
    }
}

#[derive(Clone)]
pub struct KeyLine {
    pub key: Key,
    pub key_span: Span,
    line: JoinedLine,
    value_start: usize,
}

impl KeyLine {
    pub fn new(key: Key, key_span: Span, line: JoinedLine, value_start: usize) -> Self {
        Self { key, key_span, line, value_start }
    }

    /// With each `$` replaced for which `value_at` has a value, and the length of the name behind it.
    pub fn filled<'v>(&self, value_at: impl Fn(&str) -> Option<(&'v str, usize)>) -> Self {
        let (written, mut copied) = (&self.line.text, 0);
        let mut line = JoinedLine { pieces: self.line.pieces.clone(), ..JoinedLine::default() };
        for (at, _) in written.match_indices('$') {
            let Some((value, length)) = value_at(&written[at + 1..]) else { continue };
            line.text += &written[copied..at];
            copied = at + 1 + length;
            line.replaced.push((line.text.len()..line.text.len() + value.len(), at..copied));
            line.text += value;
        }
        line.text += &written[copied..];
        Self { line, key_span: self.key_span.clone(), ..*self }
    }

    pub fn value(&self) -> &str {
        self.line.text[self.value_start..].trim()
    }

    pub fn span(&self) -> Span {
        self.span_of(self.value())
    }

    pub fn span_of(&self, part: &str) -> Span {
        self.line.span_of(part)
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(), message)
    }

    /// The value, as text for the driver. It holds no invisible character and no look-alike of ASCII.
    pub fn plain_text(&self) -> ValueResult<&str> {
        match literal::typing_slip(self.value()) {
            Some(slip) => Err(self.error(format!("bad `{}`: {slip}", self.key))),
            None => Ok(self.value()),
        }
    }

    /// Reads the whole value with `parser`.
    pub fn parse<'a, T>(&'a self, parser: impl FnOnce(&mut Words<'a>) -> ValueResult<T>) -> ValueResult<T> {
        let value = self.value();
        let mut words = Words { entry: self, rest: value, last: &value[..0], remarks: [false; 3] };
        let parsed = parser(&mut words)?;
        match words.next() {
            Some(extra) => Err(words.error(format!("unexpected `{}`", spelt_out(extra)))),
            None => Ok(parsed),
        }
    }
}

#[derive(Clone)]
pub struct Words<'a> {
    entry: &'a KeyLine,
    rest: &'a str,
    last: &'a str,
    remarks: [bool; 3],
}

/// A diagnostic about a number. It is given once for a list, however many numbers deserve it.
#[derive(Clone, Copy)]
pub enum Remark {
    Wrapped,
    Extreme,
    Spelling,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.take_with(take_till1(char::is_whitespace))
    }
}

impl<'a> Words<'a> {
    /// Skips spaces and applies `parser`. Nothing is consumed if it fails.
    pub fn take_with<T>(
        &mut self,
        parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    ) -> Option<T> {
        let parsed: IResult<_, _> =
            preceded(take_while(char::is_whitespace), nom::combinator::consumed(parser)).parse(self.rest);
        let (rest, (taken, output)) = parsed.ok()?;
        (self.rest, self.last) = (rest, taken);
        Some(output)
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    /// All the words before the first that `ends` them, as they are written.
    pub fn up_to(&mut self, ends: impl Fn(&str) -> bool) -> &'a str {
        let start = self.rest.trim_start();
        let mut length = 0;
        while let Some(word) = self.peek().filter(|word| !ends(word)) {
            length = offset_in(start, word) + word.len();
            self.next();
        }
        self.last = &start[..length];
        self.last
    }

    /// Takes the next word if it is `keyword`, in either letter case.
    pub fn eat(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword)) && self.next().is_some()
    }

    /// Whether this value has not had `remark` before.
    pub fn is_first(&mut self, remark: Remark) -> bool {
        !std::mem::replace(&mut self.remarks[remark as usize], true)
    }

    /// The span of what was taken last.
    pub fn span(&self) -> Span {
        self.span_of(self.last)
    }

    pub fn span_of(&self, word: &str) -> Span {
        self.entry.span_of(word)
    }

    /// An error at what was taken last.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(), message)
    }

    pub fn literal_error(&self, what: &str, error: LiteralError) -> Diagnostic {
        self.error(format!("`{}` is not {what}: {error}", abbreviated(self.last)))
    }

    pub fn word(&mut self, what: &str) -> ValueResult<&'a str> {
        self.next().ok_or_else(|| self.error(format!("expected {what} after this")))
    }

    /// A word of bounded length, for a name that each case copies.
    pub fn name(&mut self, what: &str) -> ValueResult<&'a str> {
        match self.word(what)? {
            name if name.len() <= NAME_BYTES => Ok(name),
            _ => Err(self.error(format!("{what} may take at most {NAME_BYTES} bytes"))),
        }
    }

    pub fn number(&mut self, what: &str) -> ValueResult<u64> {
        literal::unsigned(self.word(what)?).map_err(|error| self.literal_error(what, error))
    }

    /// A number from 1 to `most`.
    pub fn count(&mut self, what: &str, most: u64) -> ValueResult<u64> {
        match self.number(what)? {
            count if (1..=most).contains(&count) => Ok(count),
            _ => Err(self.error(format!("{what} must be from 1 to {most}"))),
        }
    }

    pub fn index(&mut self, what: &str) -> ValueResult<u32> {
        u32::try_from(self.number(what)?).map_err(|_| self.literal_error(what, LiteralError::TooLarge))
    }

    pub fn boolean(&mut self) -> ValueResult<bool> {
        self.choice("boolean", &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    /// One of the names in `table`, in either letter case.
    pub fn choice<T: Copy>(&mut self, what: &str, table: &[(&str, T)]) -> ValueResult<T> {
        let word = self.word(&format!("the {what}"))?;
        let found = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found
            .map(|row| row.1)
            .ok_or_else(|| Diagnostic::unknown(self.span(), what, word, table.iter().map(|row| row.0)))
    }

    /// One or more items, up to the end of the value.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> ValueResult<T>) -> ValueResult<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.peek().is_some() {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
