//! Reads a formula, which is an expression of OpenCL C, straight into a typed tree.

use std::sync::Arc;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{anychar, multispace0, one_of, satisfy};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::calculate::{VALUE_COST, too_large};
use super::typing::{self, Typed, converted};
use crate::format::text::span_of;
use crate::format::{Diagnostic, Formula, GENERIC_NAMES, built_in, generic_type};
use crate::plan::limits::FORMULA_TERMS;
use crate::source::builtins::ExactFunction;
use crate::source::fuzz::interpret::evaluate;
use crate::source::fuzz::tree::{Binary, Expr, Numeric, Op, Query, Unary};
use crate::value::{Scalar, VECTOR_WIDTHS, literal};

const WORDS: [&str; 10] = ["i", "lane", "count", "bits", "min", "max", "inf", "nan", "M_PI", "M_E"];

/// An argument that the formula reads.
pub struct UsedOperand {
    /// Its place among the formula's operands.
    pub at: usize,
    pub number: Numeric,
    pub values: Arc<[u64]>,
    /// Whether each element of the result comes of the element with its own index.
    pub is_in_step: bool,
    /// Whether any other is read.
    pub is_indexed: bool,
}

type FormulaResult<T> = Result<T, Diagnostic>;

/// The tree, how many terms it was written with, and what it reads.
pub fn parse(formula: &Formula) -> FormulaResult<(Expr, usize, Vec<UsedOperand>)> {
    let mut reader = FormulaReader { formula, rest: formula.text, terms: 0, used: Vec::new() };
    let expr = reader.expression()?;
    match reader.take()? {
        "" => Ok((expr, reader.terms, reader.used)),
        extra => Err(reader.error(extra, "expected an operator, or the end of the formula")),
    }
}

fn token(text: &str) -> IResult<&str, &str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let rest = |exponent: &'static str| {
        many0_count(alt((
            recognize((one_of(exponent), one_of("+-"))),
            recognize(satisfy(move |c| is_word(c) || c == '.')),
        )))
    };
    let hex = (tag("0x"), rest("pP"));
    let decimal = (opt(tag(".")), satisfy(|c| c.is_ascii_digit()), rest("eE"));
    let pair = alt((tag("<<"), tag(">>"), tag("<="), tag(">="), tag("=="), tag("!="), tag("&&"), tag("||")));
    preceded(
        multispace0,
        alt((recognize(hex), recognize(decimal), take_while1(is_word), pair, recognize(anychar))),
    )
    .parse(text)
}

struct FormulaReader<'f> {
    formula: &'f Formula<'f>,
    rest: &'f str,
    terms: usize,
    used: Vec<UsedOperand>,
}

impl<'f> FormulaReader<'f> {
    /// Empty at the end.
    fn peek(&self) -> &'f str {
        token(self.rest).map_or(&self.rest[self.rest.len()..], |parsed| parsed.1)
    }

    fn take(&mut self) -> FormulaResult<&'f str> {
        let word = self.peek();
        self.rest = token(self.rest).map_or(word, |parsed| parsed.0);
        self.terms += usize::from(![")", "]", ",", ":", ""].contains(&word));
        match self.terms {
            ..=FORMULA_TERMS => Ok(word),
            _ => Err(self
                .error(word, format!("a formula has at most {FORMULA_TERMS} names, numbers and operators"))),
        }
    }

    fn eat(&mut self, word: &str) -> FormulaResult<bool> {
        Ok(self.peek() == word && !self.take()?.is_empty())
    }

    fn need(&mut self, word: &str) -> FormulaResult<()> {
        if self.eat(word)? { Ok(()) } else { Err(self.error(self.peek(), format!("expected `{word}`"))) }
    }

    fn error(&self, word: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(span_of(self.formula.text, word), message)
    }

    fn typed(&self, word: &str, typed: Typed) -> FormulaResult<Expr> {
        typed.map_err(|message| self.error(word, message))
    }

    fn expression(&mut self) -> FormulaResult<Expr> {
        let (test, mark) = (self.joined(0)?, self.peek());
        if !self.eat("?")? {
            return Ok(test);
        }
        let then = self.expression()?;
        self.need(":")?;
        let otherwise = self.expression()?;
        self.typed(mark, typing::choose(test, then, otherwise))
    }

    /// Operands that are joined by operators of at least this precedence.
    fn joined(&mut self, least: u8) -> FormulaResult<Expr> {
        let mut left = self.prefixed()?;
        while let Some(op) = Binary::all().find(|op| op.sign() == self.peek() && op.precedence() >= least) {
            let (sign, right) = (self.take()?, self.joined(op.precedence() + 1)?);
            let is_plain = |it: &Expr| matches!(it.op, Op::Literal(_)) && it.number() == Numeric::INT;
            if op == Binary::Divide && is_plain(&left) && is_plain(&right) && self.formula.result.0.is_float()
            {
                return Err(self
                    .error(sign, "this divides whole numbers, and so drops the fraction")
                    .with_help("write `1.0/3`"));
            } else if op == Binary::ShiftLeft && is_plain(&left) && self.needs_long(&right) {
                left = converted(left, Numeric::scalar(Scalar::Long));
            }
            left = self.typed(sign, typing::binary(op, left, right))?;
        }
        Ok(left)
    }

    /// So that `1 << (bits - 1)` serves `long` too, and `(1 << bits) - 1` serves `uint`.
    fn needs_long(&self, shift: &Expr) -> bool {
        let is_far = || evaluate(shift, 0..1).is_ok_and(|lanes| lanes.iter().any(|&bits| bits >= 32));
        typing::is_constant(shift) && (self.formula.result.0.size() == 8 || is_far())
    }

    fn prefixed(&mut self) -> FormulaResult<Expr> {
        let word = self.take()?;
        let op = match word {
            "+" => return self.prefixed(),
            "-" => Unary::Negate,
            "~" => Unary::Complement,
            "!" => Unary::Not,
            _ => return self.suffixed(word),
        };
        let operand = self.prefixed()?;
        self.typed(word, typing::unary(op, operand))
    }

    fn suffixed(&mut self, word: &'f str) -> FormulaResult<Expr> {
        let mut value = self.primary(word)?;
        while self.eat(".")? {
            let (name, width) = (self.take()?, value.number().width);
            let lane = |c: char| match name.starts_with(['s', 'S']) {
                true => c.to_digit(16).map(|lane| lane as usize),
                false => "xyzw".find(c),
            };
            let half = width.div_ceil(2);
            let lanes: Option<Vec<usize>> = match name {
                "lo" | "hi" | "even" | "odd" if width == 1 => None,
                "lo" => Some((0..half).collect()),
                "hi" => Some((half..2 * half).collect()),
                "even" | "odd" => Some((0..half).map(|at| 2 * at + usize::from(name == "odd")).collect()),
                _ => name.trim_start_matches(['s', 'S']).chars().map(lane).collect(),
            };
            let is_valid = |lanes: &Vec<usize>| {
                VECTOR_WIDTHS.contains(&lanes.len()) && lanes.iter().all(|&it| it < width)
            };
            let unknown = || {
                self.error(
                    name,
                    format!("a {} has no such lanes; write them as `.x`, `.wzyx` or `.s07`", value.number()),
                )
            };
            let lanes = lanes.filter(is_valid).ok_or_else(unknown)?;
            value = value.swizzle(lanes);
        }
        Ok(value)
    }

    fn primary(&mut self, word: &'f str) -> FormulaResult<Expr> {
        match word.chars().next() {
            Some('(') => match self.type_named(self.peek()) {
                Some(to) => {
                    self.take().and_then(|_| self.need(")"))?;
                    let typed = match to.is_vector() && self.eat("(")? {
                        true => typing::compose(self.arguments()?, to),
                        false => typing::cast(self.prefixed()?, to),
                    };
                    self.typed(word, typed)
                }
                None => self.expression().and_then(|inner| self.need(")").map(|()| inner)),
            },
            Some('0'..='9' | '.') => self.typed(word, number(word)),
            Some(first) if first.is_alphabetic() || first == '_' => {
                if self.eat("(")? {
                    self.call(word)
                } else {
                    self.name(word)
                }
            }
            _ => Err(self.error(
                word,
                literal::typing_slip(word)
                    .map_or("expected a number, a name or `(`".to_owned(), |it| it.to_string()),
            )),
        }
    }

    fn type_named(&self, name: &str) -> Option<Numeric> {
        let name = if name == "unsigned" { "uint" } else { name };
        let (scalar, width) = built_in(name).or_else(|| generic_type(name, self.formula.gentype?))?;
        Some(Numeric { scalar, width })
    }

    /// Up to their closing bracket.
    fn arguments(&mut self) -> FormulaResult<Vec<Expr>> {
        let mut arguments = vec![self.expression()?];
        while self.eat(",")? {
            arguments.push(self.expression()?);
        }
        self.need(")").map(|()| arguments)
    }

    fn call(&mut self, name: &'f str) -> FormulaResult<Expr> {
        if name.starts_with("get_") {
            return Err(self
                .error(name, "a formula has no work-items")
                .with_help("the element's index is `i`"));
        }
        let arguments = self.arguments()?;
        let mut parts = name.splitn(3, '_');
        let (head, to, modes) = (parts.next(), parts.next().and_then(|it| self.type_named(it)), parts.next());
        let typed = match (head, to, &arguments[..]) {
            (Some("as"), Some(to), [only]) if modes.is_none() => Some(typing::reinterpret(only.clone(), to)),
            // The table leaves a signed result open if it does not fit, and a cast wraps it.
            (Some("convert"), Some(to), [only])
                if !to.is_float() && !only.number().is_float() && !name.contains("_sat") =>
            {
                Some(typing::cast(only.clone(), to))
            }
            (Some("convert"), Some(to), _) => typing::call(
                &format!("convert_{}{}", to.scalar, modes.map_or(String::new(), |it| format!("_{it}"))),
                arguments,
            ),
            _ => typing::call(name, arguments),
        };
        let unknown = || {
            let (span, known) = (span_of(self.formula.text, name), ExactFunction::callable_names());
            Diagnostic::unknown(span, "function", name, known).or_help(
                "a formula has the built-ins that work lane by lane and take no pointer; \
                 for others, use `same_as kernel NAME`",
            )
        };
        self.typed(name, typed.ok_or_else(unknown)?)
    }

    fn name(&mut self, name: &'f str) -> FormulaResult<Expr> {
        let Formula { operands, gentype, result: (scalar, width), count, .. } = *self.formula;
        if let Some(at) = operands.iter().position(|it| it.names.iter().any(|known| known == name)) {
            return self.operand(name, at);
        }
        let real = |value: f64| Expr::literal(Numeric::scalar(Scalar::Double), value.to_bits());
        Ok(match name {
            "i" => index(),
            "lane" => Expr::new(
                Numeric { width, ..Numeric::INT },
                Op::Compose,
                Vec::from_iter((0..width).map(Expr::int)),
            ),
            "count" => Expr::int(count as usize),
            "bits" => Expr::int(gentype.map_or(scalar, |it| it.0).bits() as usize),
            "min" | "max" => {
                Expr::literal(Numeric::scalar(scalar), scalar.extremes()[usize::from(name == "max")])
            }
            "inf" | "INFINITY" => real(f64::INFINITY),
            "nan" | "NAN" => real(f64::NAN),
            "M_PI" | "M_PI_F" => real(std::f64::consts::PI),
            "M_E" | "M_E_F" => real(std::f64::consts::E),
            _ if GENERIC_NAMES.contains(&name) && gentype.is_none() => {
                return Err(self.error(name, format!("`{name}` needs a `types` list")));
            }
            _ => {
                let known = operands.iter().flat_map(|it| &it.names).map(String::as_str).chain(WORDS);
                let mut error = Diagnostic::unknown(span_of(self.formula.text, name), "name", name, known);
                if !name.contains(char::is_lowercase) && !name.starts_with("M_") {
                    error.help = Some(format!(
                        "a formula has no macros; a parameter is `${name}`, and the type's ends are `min` and `max`"
                    ));
                }
                let help = "a formula names this section's inputs, as the kernel does or as `arg0`";
                return Err(error.or_help(help));
            }
        })
    }

    /// With no index, it is element `i`, or the only one.
    fn operand(&mut self, name: &'f str, at: usize) -> FormulaResult<Expr> {
        let data = self.formula.operands[at].data.as_ref();
        let Some((data, (scalar, width))) = data.and_then(|data| Some((data, data.layout.vector_type()?)))
        else {
            return Err(self.error(
                name,
                "a formula reads only scalars and vectors that this section's `arg_in` lines give",
            ));
        };
        let is_indexed = self.eat("[")?;
        let place = match data.count {
            _ if is_indexed => self.expression().and_then(|it| self.need("]").map(|()| it))?,
            1 => Expr::int(0),
            _ => index(),
        };
        if place.number().is_float() || place.number().is_vector() {
            return Err(
                self.error(name, format!("an index is an integer, and this one is a {}", place.number()))
            );
        }
        let known = self.used.iter().position(|it| it.at == at).unwrap_or(self.used.len());
        if known == self.used.len() {
            let so_far: usize = self.used.iter().map(|it| it.values.len()).sum();
            if (so_far + data.value_count()) as u64 > self.formula.room / VALUE_COST {
                return Err(too_large(self.formula));
            }
            let (number, values) = (Numeric { scalar, width }, data.iter().map(|(_, bits)| bits).collect());
            self.used.push(UsedOperand { at, number, values, is_in_step: false, is_indexed: false });
        }
        let used = &mut self.used[known];
        used.is_in_step |= place == index();
        used.is_indexed |= is_indexed && place != index();
        Ok(Expr::new(used.number, Op::Lookup(used.values.clone()), [place]))
    }
}

fn index() -> Expr {
    Expr::new(Numeric::INT, Op::WorkItem(Query::GlobalId, 0), [])
}

/// A literal has the type that C gives it.
fn number(word: &str) -> Typed {
    let invalid = |error| format!("this is not a number: {error}");
    let is_hex = word.starts_with("0x") || word.starts_with("0X");
    if word.contains('.') || word.contains(if is_hex { ['p', 'P'] } else { ['e', 'E'] }) {
        let scalar = if word.ends_with(['f', 'F']) { Scalar::Float } else { Scalar::Double };
        return Ok(Expr::literal(
            Numeric::scalar(scalar),
            literal::parse(scalar, word).map_err(invalid)?.bits,
        ));
    }
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let (value, suffix) = (literal::unsigned(digits).map_err(invalid)?, word[digits.len()..].to_lowercase());
    let suits = |scalar: &Scalar| {
        let sign_suits = if scalar.is_unsigned() {
            suffix.contains('u') || word.starts_with('0')
        } else {
            !suffix.contains('u')
        };
        sign_suits
            && (scalar.size() == 8 || !suffix.contains('l'))
            && scalar.integer_range().contains(&value.into())
    };
    let scalar = [Scalar::Int, Scalar::Uint, Scalar::Long].into_iter().find(suits).unwrap_or(Scalar::Ulong);
    Ok(Expr::literal(Numeric::scalar(scalar), value))
}
