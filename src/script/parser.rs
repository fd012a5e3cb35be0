//! Reads scripts and their helpers. They are clcheck's own, so an error only needs to say where it is.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until, take_while1};
use nom::character::complete::{anychar, char, multispace1, none_of, one_of};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Offset, Parser};

use super::Arithmetical::*;
use super::constants::constant;
use super::{Arithmetical, CDeclaration, CStatement, CType, Expression, ExpressionForm, Helper, Prefix};

#[derive(Debug, thiserror::Error)]
#[error("expected {wanted} at `{place}`")]
pub struct ScriptSyntaxError {
    wanted: &'static str,
    place: String,
}

type Reading<T> = Result<T, ScriptSyntaxError>;

/// From the loosest to the tightest, after `||` and `&&`.
const LEVELS: [&[(&str, Arithmetical)]; 8] = [
    &[("|", Or)],
    &[("^", Xor)],
    &[("&", And)],
    &[("==", Equal), ("!=", Unequal)],
    &[("<", Less), ("<=", AtMost), (">", Greater), (">=", AtLeast)],
    &[("<<", ShiftLeft), (">>", ShiftRight)],
    &[("+", Add), ("-", Subtract)],
    &[("*", Multiply), ("/", Divide), ("%", Remainder)],
];

pub fn parse_statements(text: &str) -> Reading<CStatement<'_>> {
    let (mut reader, mut statements) = (ScriptReader::new(text), Vec::new());
    while !reader.peek().is_empty() {
        statements.push(reader.statement()?);
    }
    Ok(CStatement::Block(statements))
}

pub(super) enum LibraryItem<'s> {
    Helper(Box<Helper<'s>>),
    Globals(Vec<CDeclaration<'s>>),
}

/// One function, or one declaration of variables.
pub(super) fn parse_item(text: &str) -> Reading<LibraryItem<'_>> {
    let mut reader = ScriptReader::new(text);
    let base = reader.base_type().ok_or_else(|| reader.error("a type"))?;
    let start = reader.next;
    let (result, name) = (reader.pointers(base), reader.take());
    if !reader.eat("(") {
        reader.next = start;
        return reader.declarations(base).map(LibraryItem::Globals);
    }
    let parameters = reader.list(")", |reader| {
        let base = reader.base_type().ok_or_else(|| reader.error("a type"))?;
        let kind = reader.pointers(base);
        Ok((reader.peek() != ")").then(|| (reader.take(), kind)))
    })?;
    let parameters = parameters.into_iter().flatten().collect();
    Ok(LibraryItem::Helper(Box::new(Helper { name, result, parameters, body: reader.statement()? })))
}

fn token(text: &str) -> IResult<&str, &str> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let (text, mut word) = (text.trim_ascii_start(), take_while1(is_in_word));
    // Each new worker reads the whole library, so the commonest tokens skip the alternatives.
    match text.as_bytes().first() {
        Some(b'(' | b')' | b',' | b';') => return Ok((&text[1..], &text[..1])),
        Some(&first) if is_in_word(first.into()) => return word.parse(text),
        _ => {}
    }
    let blank = alt((multispace1, recognize((tag("/*"), take_until("*/"), tag("*/")))));
    let quoted =
        recognize((char('"'), many0_count(alt((preceded(char('\\'), anychar), none_of("\"")))), char('"')));
    let character = recognize((char('\''), anychar, char('\'')));
    let pair = alt((tag("->"), tag("++"), tag("--"), tag("&&"), tag("||"), tag("<<"), tag(">>")));
    let with_equals = recognize((one_of("=!<>+-*/|&^"), char('=')));
    preceded(many0_count(blank), alt((word, quoted, character, pair, with_equals, recognize(anychar))))
        .parse(text)
}

/// The words and signs of some C.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (rest, token) = token(text).ok()?;
        text = rest;
        Some(token)
    })
}

/// The escapes are `\n`, `\xNN`, and a character for itself.
fn unquoted(token: &str, bytes: &mut Vec<u8>) {
    let mut rest = &token[1..token.len() - 1];
    while let Some((plain, escaped)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (byte, length) = match escaped.as_bytes()[0] {
            b'n' => (b'\n', 1),
            b'x' => (escaped.get(1..3).and_then(|it| u8::from_str_radix(it, 16).ok()).unwrap_or(0), 3),
            other => (other, 1),
        };
        bytes.push(byte);
        rest = escaped.get(length..).unwrap_or_default();
    }
    bytes.extend(rest.bytes());
}

fn number(token: &str) -> Option<ExpressionForm<'static>> {
    let value =
        token.strip_prefix("0x").map_or(token.parse(), |digits| u64::from_str_radix(digits, 16)).ok()?;
    let kind = match value {
        ..=0x7fff_ffff => CType::INT,
        0x8000_0000..=0xffff_ffff if token.starts_with("0x") => CType::UINT,
        0x8000_0000..=0x7fff_ffff_ffff_ffff => CType::LONG,
        _ => CType::SIZE,
    };
    Some(ExpressionForm::Number(value, kind))
}

struct ScriptReader<'s> {
    text: &'s str,
    tokens: Vec<&'s str>,
    next: usize,
}

impl<'s> ScriptReader<'s> {
    fn new(text: &'s str) -> Self {
        Self { text, tokens: tokens(text).collect(), next: 0 }
    }

    /// Empty at the end.
    fn peek(&self) -> &'s str {
        self.tokens.get(self.next).copied().unwrap_or_default()
    }

    fn take(&mut self) -> &'s str {
        let token = self.peek();
        self.next += 1;
        token
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && !self.take().is_empty()
    }

    fn need(&mut self, token: &'static str) -> Reading<()> {
        if self.eat(token) { Ok(()) } else { Err(self.error(token)) }
    }

    fn error(&self, wanted: &'static str) -> ScriptSyntaxError {
        let near = self.tokens.iter().skip(self.next.saturating_sub(4)).take(10);
        ScriptSyntaxError { wanted, place: near.copied().collect::<Vec<_>>().join(" ") }
    }

    fn list<T>(&mut self, end: &'static str, item: impl Fn(&mut Self) -> Reading<T>) -> Reading<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            items.push(item(self)?);
            if self.peek() != end {
                self.need(",")?;
            }
        }
        Ok(items)
    }

    fn base_type(&mut self) -> Option<CType> {
        while self.eat("static") || self.eat("const") || self.eat("volatile") {}
        CType::named(self.peek()).inspect(|_| self.next += 1)
    }

    fn pointers(&mut self, kind: CType) -> CType {
        if self.eat("*") { self.pointers(kind.pointer()) } else { kind }
    }

    /// What follows the name: an array's brackets, and the initialiser.
    fn declaration(&mut self, name: &'s str, kind: CType, equals: &'static str) -> Reading<CDeclaration<'s>> {
        let brackets =
            self.eat("[").then(|| self.list("]", |it| it.take().parse().map_err(|_| it.error("a length"))));
        let brackets: Option<Vec<usize>> = brackets.transpose()?;
        let initialiser = match self.eat(equals) {
            true if self.eat("{") => self.list("}", Self::expression)?,
            true => vec![self.expression()?],
            false => Vec::new(),
        };
        let length = brackets.map(|given| given.first().copied().unwrap_or(initialiser.len()));
        Ok(CDeclaration { name, kind, length, initialiser })
    }

    fn declarations(&mut self, base: CType) -> Reading<Vec<CDeclaration<'s>>> {
        self.list(";", |reader| {
            let (kind, name) = (reader.pointers(base), reader.take());
            reader.declaration(name, kind, "=")
        })
    }

    fn statement(&mut self) -> Reading<CStatement<'s>> {
        let then = |reader: &mut Self, end| reader.expression().and_then(|it| reader.need(end).map(|()| it));
        if let Some(base) = self.base_type() {
            return self.declarations(base).map(CStatement::Declare);
        }
        Ok(match self.take() {
            "{" => {
                let mut statements = Vec::new();
                while !self.eat("}") {
                    statements.push(self.statement()?);
                }
                CStatement::Block(statements)
            }
            "if" => {
                let condition = self.need("(").and_then(|()| then(self, ")"))?;
                let then = self.statement()?.into();
                CStatement::If {
                    condition,
                    then,
                    otherwise: self.eat("else").then(|| self.statement()).transpose()?.map(Box::new),
                }
            }
            "while" => {
                let condition = self.need("(").and_then(|()| then(self, ")"))?;
                CStatement::Loop { condition, step: None, body: self.statement()?.into() }
            }
            "for" => {
                let (start, condition) = (self.need("(").and_then(|()| self.statement())?, then(self, ";")?);
                let step = Some(then(self, ")")?);
                CStatement::Block(vec![
                    start,
                    CStatement::Loop { condition, step, body: self.statement()?.into() },
                ])
            }
            "continue" => self.need(";").map(|()| CStatement::Continue)?,
            "return" if self.eat(";") => CStatement::Return(None),
            "return" => CStatement::Return(Some(then(self, ";")?)),
            _ => {
                self.next -= 1;
                CStatement::Evaluate(then(self, ";")?)
            }
        })
    }

    /// Of the tokens from `start` up to here.
    fn made(&self, start: usize, form: ExpressionForm<'s>) -> Expression<'s> {
        let (first, last) = (self.tokens[start], self.tokens[self.next - 1]);
        Expression { text: &self.text[self.text.offset(first)..self.text.offset(last) + last.len()], form }
    }

    fn expression(&mut self) -> Reading<Expression<'s>> {
        let (start, left) = (self.next, self.logical(true)?);
        let sign = self.peek().strip_suffix('=');
        let operator = LEVELS.into_iter().flatten().find(|row| sign == Some(row.0)).map(|row| row.1);
        let form = if self.eat("?") {
            let first = self.expression()?;
            self.need(":")?;
            ExpressionForm::Choice([left, first, self.expression()?].into())
        } else if sign == Some("") || operator.is_some() {
            self.take();
            ExpressionForm::Assign(operator, [left, self.expression()?].into())
        } else {
            return Ok(left);
        };
        Ok(self.made(start, form))
    }

    fn logical(&mut self, is_or: bool) -> Reading<Expression<'s>> {
        let side = |reader: &mut Self| if is_or { reader.logical(false) } else { reader.binary(0) };
        let (start, mut left) = (self.next, side(self)?);
        while self.eat(if is_or { "||" } else { "&&" }) {
            let sides = [left, side(self)?].into();
            left = self.made(start, ExpressionForm::Logical { is_decided_by: is_or, sides });
        }
        Ok(left)
    }

    fn binary(&mut self, level: usize) -> Reading<Expression<'s>> {
        let Some(operators) = LEVELS.get(level) else { return self.prefixed() };
        let (start, mut left) = (self.next, self.binary(level + 1)?);
        while let Some(&(_, operator)) = operators.iter().find(|row| self.eat(row.0)) {
            let sides = [left, self.binary(level + 1)?].into();
            left = self.made(start, ExpressionForm::Binary(operator, sides));
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Reading<Expression<'s>> {
        let start = self.next;
        let (first, is_size) = (self.take(), self.tokens.get(start..start + 2) == Some(&["sizeof", "("]));
        self.next += usize::from(is_size);
        let kind = (first == "(" || is_size).then(|| self.base_type()).flatten().map(|it| self.pointers(it));
        let prefix = match (first, kind) {
            ("sizeof", Some(kind)) => {
                self.need(")")?;
                return Ok(self.made(start, ExpressionForm::Number(kind.size() as u64, CType::SIZE)));
            }
            (_, Some(kind)) if self.peek() == "[" || self.tokens.get(self.next + 1) == Some(&"{") => {
                let literal = self.declaration("", kind, ")")?;
                return Ok(self.made(start, ExpressionForm::Literal(literal.into())));
            }
            (_, Some(kind)) => self.need(")").map(|()| Prefix::Cast(kind))?,
            ("sizeof", None) => {
                self.next = start + 1;
                Prefix::SizeOf
            }
            ("-", _) => Prefix::Minus,
            ("!", _) => Prefix::Not,
            ("~", _) => Prefix::Complement,
            ("*", _) => Prefix::Contents,
            ("&", _) => Prefix::Address,
            _ => {
                self.next = start;
                return self.suffixed();
            }
        };
        let operand = self.prefixed()?;
        Ok(self.made(start, ExpressionForm::Prefixed(prefix, operand.into())))
    }

    fn suffixed(&mut self) -> Reading<Expression<'s>> {
        let (start, mut left) = (self.next, self.primary()?);
        let contents = |of: Expression<'s>| ExpressionForm::Prefixed(Prefix::Contents, of.into());
        loop {
            let form = match self.peek() {
                "[" => {
                    let (_, index) = (self.take(), self.expression()?);
                    self.need("]")?;
                    contents(self.made(start, ExpressionForm::Binary(Add, [left, index].into())))
                }
                "." | "->" => {
                    let owner = if self.take() == "." { left } else { self.made(start, contents(left)) };
                    ExpressionForm::Member(owner.into(), self.take())
                }
                "++" | "--" => {
                    let operator = if self.take() == "++" { Add } else { Subtract };
                    let one = self.made(start, ExpressionForm::Number(1, CType::INT));
                    ExpressionForm::Assign(Some(operator), [left, one].into())
                }
                _ => return Ok(left),
            };
            left = self.made(start, form);
        }
    }

    fn primary(&mut self) -> Reading<Expression<'s>> {
        let (start, token) = (self.next, self.take());
        let form = match token.as_bytes() {
            b"(" => self.expression().and_then(|inner| self.need(")").map(|()| inner.form))?,
            [b'"', _, ..] => {
                let mut bytes = Vec::new();
                unquoted(token, &mut bytes);
                while self.peek().starts_with('"') {
                    unquoted(self.take(), &mut bytes);
                }
                bytes.push(0);
                ExpressionForm::Text(bytes)
            }
            [b'\'', character, _] => ExpressionForm::Number((*character).into(), CType::INT),
            [b'0'..=b'9', ..] => number(token).ok_or_else(|| self.error("a number"))?,
            [b'a'..=b'z' | b'_', ..] if self.eat("(") => {
                ExpressionForm::Call(token, self.list(")", Self::expression)?)
            }
            [b'a'..=b'z', ..] => ExpressionForm::Name(token),
            _ => constant(token).ok_or_else(|| self.error("a known constant"))?,
        };
        Ok(self.made(start, form))
    }
}
