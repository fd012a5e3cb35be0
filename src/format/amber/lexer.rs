//! Splits a script into words, one statement at a time. It knows comments, quotes and continued
//! lines, and no keyword but the `END` that closes raw text.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{char, none_of};
use nom::combinator::{eof, opt, peek, recognize};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::fault::StatementResult;
use super::number;
use crate::format::diagnostic::{abbreviated, spelt_out};
use crate::format::text::offset_in;
use crate::format::{Diagnostic, Span};
use crate::plan::limits::NAME_BYTES;
use crate::value::literal::{self, LiteralError};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// As written, with any quotes.
    pub text: &'a str,
    start: usize,
}

impl Word<'_> {
    pub fn span(self) -> Span {
        self.start..self.start + self.text.len()
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(), message)
    }

    pub fn unknown<'k>(self, what: &str, known: impl IntoIterator<Item = &'k str>) -> Diagnostic {
        Diagnostic::unknown(self.span(), what, self.text, known)
    }

    /// The row of `table` that this word names.
    pub fn choice<T: Copy>(self, what: &str, table: &[(&str, T)]) -> StatementResult<T> {
        let found = table.iter().find(|row| row.0 == self.text);
        Ok(found.ok_or_else(|| self.unknown(what, table.iter().map(|row| row.0)))?.1)
    }

    /// The name of a kernel or of its parameter, which goes to the driver.
    pub fn identifier(self) -> StatementResult<String> {
        let name = self.unquoted()?;
        let fault = match literal::typing_slip(&name) {
            _ if name.len() > NAME_BYTES => format!("it may take at most {NAME_BYTES} bytes"),
            Some(slip) => slip.to_string(),
            None if name.contains(['\'', '`', ';', ',', '(']) => "it holds punctuation".to_owned(),
            None => return Ok(name),
        };
        Err(self.error(format!("bad name {self}: {fault}")).into())
    }

    /// The text less its quotes and escapes.
    pub fn unquoted(self) -> StatementResult<String> {
        let Some(body) = self.text.strip_prefix('"') else {
            return match literal::typing_slip(self.text) {
                Some(slip @ LiteralError::TypographicQuote(_))
                    if !self.text.starts_with(char::is_alphanumeric) =>
                {
                    Err(self.error(format!("bad string: {slip}")).with_help("write the ASCII `\"`").into())
                }
                _ => Ok(self.text.to_owned()),
            };
        };
        let (mut text, mut chars) = (String::new(), body.chars());
        loop {
            text.push(match chars.next() {
                Some('"') => return Ok(text),
                Some('\\') => chars.next().map_or('\\', unescape),
                Some(plain) => plain,
                None => return Err(self.error("this string has no closing `\"`").into()),
            });
        }
    }
}

impl std::fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}`", abbreviated(self.text))
    }
}

fn unescape(letter: char) -> char {
    match letter {
        'a' => '\x07',
        'b' => '\x08',
        't' => '\t',
        'n' => '\n',
        'v' => '\x0b',
        'f' => '\x0c',
        'r' => '\r',
        other => other,
    }
}

/// As an iterator, it yields the words that are left in the current statement.
#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    last: Word<'a>,
    /// `rest` starts the next statement.
    is_between_statements: bool,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        if self.is_between_statements {
            return None;
        }
        self.rest = gap(self.rest).map_or(self.rest, |(rest, _)| rest);
        let (rest, text) = word(self.rest).ok()?;
        (self.rest, self.last) = (rest, Word { text, start: offset_in(self.text, text) });
        Some(self.last)
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, last: Word { text: "", start: 0 }, is_between_statements: false }
    }

    /// The word that was taken last.
    pub fn taken(&self) -> Word<'a> {
        self.last
    }

    pub fn peek(&self) -> Option<Word<'a>> {
        self.clone().next()
    }

    /// The next word, on this line or a later one.
    pub fn next_across_lines(&mut self) -> Option<Word<'a>> {
        self.is_between_statements = false;
        loop {
            if let Some(word) = self.next() {
                return Some(word);
            }
            self.rest = self.rest.strip_prefix('\n')?;
        }
    }

    /// Ends the current statement just before `word`, which starts the next one.
    pub fn put_back(&mut self, word: Word<'a>) {
        self.rest = &self.text[word.start..];
        self.is_between_statements = true;
    }

    pub fn skip_statement(&mut self) {
        self.for_each(drop);
    }

    pub fn end_statement(&mut self) -> StatementResult<()> {
        self.next().map_or(Ok(()), |extra| {
            Err(extra.error(format!("unexpected `{}`", spelt_out(extra.text))).into())
        })
    }

    /// Takes the next word if it is `keyword`.
    pub fn eat(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.text == keyword) && self.next().is_some()
    }

    pub fn word(&mut self, what: &str) -> StatementResult<Word<'a>> {
        Ok(self.next().ok_or_else(|| self.last.error(format!("expected {what} after this")))?)
    }

    pub fn keyword(&mut self, keyword: &str) -> StatementResult<()> {
        match self.word(&format!("`{keyword}`"))? {
            word if word.text == keyword => Ok(()),
            word => Err(word.error(format!("expected `{keyword}`, found `{}`", spelt_out(word.text))).into()),
        }
    }

    pub fn choice<T: Copy>(&mut self, what: &str, table: &[(&str, T)]) -> StatementResult<T> {
        self.word(&format!("the {what}"))?.choice(what, table)
    }

    /// Passes the rest of this statement, and takes the lines before the first that starts with
    /// the word `END`. Without such a line, it takes the rest of the file and returns `None`.
    pub fn raw_text(&mut self) -> Option<Word<'a>> {
        self.skip_statement();
        let body = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        let Some(line) = body.split_inclusive('\n').find(|line| end_line(line).is_ok()) else {
            self.rest = &body[body.len()..];
            return None;
        };
        let taken = Word { text: &body[..offset_in(body, line)], start: offset_in(self.text, body) };
        let end = Word { text: "END", start: offset_in(self.text, line.trim_start()) };
        (self.rest, self.last) = (&self.text[end.span().end..], end);
        Some(taken)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

/// Blanks, continued lines and a comment, up to a word or the end of the statement.
fn gap(input: &str) -> IResult<&str, &str> {
    let continuation = recognize((char('\\'), take_while(is_blank), alt((tag("\n"), eof))));
    let comment = (char('#'), take_till(|c| c == '\n'));
    recognize((many0_count(alt((take_while1(is_blank), continuation))), opt(comment))).parse(input)
}

/// Amber also ends a word at `,`, `(` and `)`, and then accepts none of them. Leaving them in the
/// word lets `1,5` be explained as a decimal comma.
fn word(input: &str) -> IResult<&str, &str> {
    let escape = preceded(char('\\'), none_of("\n"));
    let string = recognize((char('"'), many0_count(alt((escape, none_of("\"\n")))), opt(char('"'))));
    let number = terminated(number::decimal, peek(alt((char('%'), char('#')))));
    alt((string, number, take_till1(char::is_whitespace))).parse(input)
}

fn end_line(line: &str) -> IResult<&str, &str> {
    let boundary = alt((eof, tag("#"), take_while1(char::is_whitespace)));
    preceded(take_while(is_blank), terminated(tag("END"), boundary)).parse(line)
}
