//! The syntax of an idiom: a little of C, whose names may be holes. docs/contributing.md describes it.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{digit1, multispace0, one_of};
use nom::combinator::{all_consuming, map_res, not, opt, recognize, value, verify};
use nom::multi::{many0, separated_list0};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::source::fuzz::tree::{Binary, Jump, Unary};
use crate::value::Scalar;

pub type IdiomWord = &'static str;
type IdiomParse<T> = IResult<IdiomWord, T>;

#[derive(Clone, Debug)]
pub enum Term {
    Whole(i64),
    Real(f64),
    Name(IdiomWord),
    Unary(Unary, Box<Term>),
    AddressOf(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
    Choose(Box<[Term; 3]>),
    Cast(IdiomWord, Box<Term>),
    Call(IdiomWord, Vec<Term>),
    Index(Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Given(Binary),
    /// `@`
    AnyArithmetic,
    /// `#`
    AnyBitwise,
    /// `<>`
    AnyComparison,
}

#[derive(Clone, Debug)]
pub enum IdiomClause {
    /// With no type, it takes the value's.
    Declare(Option<IdiomWord>, IdiomWord, Term),
    Assign(Term, Option<Operator>, Term),
    Do(Term),
    If(Term, Vec<IdiomClause>, Vec<IdiomClause>),
    For {
        start: Vec<IdiomClause>,
        condition: Term,
        step: Vec<IdiomClause>,
        body: Vec<IdiomClause>,
    },
    /// `for (i)`, with any head that keeps the counter from 0 to 7.
    AnyFor(IdiomWord, Vec<IdiomClause>),
    /// `several { ... }`: a run of these, in any order and with repeats.
    Several(Vec<IdiomClause>),
    Jump(Jump),
}

pub fn is_type(word: &str) -> bool {
    (word.len() == 1 && word.starts_with(|c: char| c.is_ascii_uppercase()))
        || Scalar::from_name(word).is_some()
}

/// A lone term needs no semicolon.
pub fn parse(text: IdiomWord) -> Option<Vec<IdiomClause>> {
    let lone = all_consuming(term).map(|it| vec![IdiomClause::Do(it)]);
    alt((lone, all_consuming(many0(clause)))).parse(text).ok().map(|parsed| parsed.1)
}

fn sign(text: IdiomWord) -> impl FnMut(IdiomWord) -> IdiomParse<IdiomWord> {
    move |input| preceded(multispace0, tag(text)).parse(input)
}

fn word(input: IdiomWord) -> IdiomParse<IdiomWord> {
    preceded(multispace0, take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_')).parse(input)
}

fn keyword(text: IdiomWord) -> impl FnMut(IdiomWord) -> IdiomParse<IdiomWord> {
    move |input| verify(word, |it: &str| it == text).parse(input)
}

fn bracketed(input: IdiomWord) -> IdiomParse<Term> {
    delimited(sign("("), term, sign(")")).parse(input)
}

fn primary(input: IdiomWord) -> IdiomParse<Term> {
    let real = map_res(recognize((digit1, tag("."), digit1)), str::parse).map(Term::Real);
    let number = preceded(multispace0, alt((real, map_res(digit1, str::parse).map(Term::Whole))));
    let arguments = delimited(sign("("), separated_list0(sign(","), term), sign(")"));
    let named =
        (word, opt(arguments)).map(|(name, all)| all.map_or(Term::Name(name), |all| Term::Call(name, all)));
    let indices = many0(delimited(sign("["), term, sign("]")));
    let indexed =
        |(base, all): (Term, Vec<Term>)| all.into_iter().fold(base, |it, at| Term::Index([it, at].into()));
    (alt((number, named, bracketed)), indices).map(indexed).parse(input)
}

fn prefixed(input: IdiomWord) -> IdiomParse<Term> {
    let op = alt((
        value(Unary::Negate, sign("-")),
        value(Unary::Complement, sign("~")),
        value(Unary::Not, sign("!")),
    ));
    alt((
        (op, prefixed).map(|(op, it)| Term::Unary(op, it.into())),
        preceded(sign("&"), prefixed).map(|it| Term::AddressOf(it.into())),
        (delimited(sign("("), verify(word, is_type), sign(")")), prefixed)
            .map(|(ty, it)| Term::Cast(ty, it.into())),
        primary,
    ))
    .parse(input)
}

fn operator(input: IdiomWord) -> IdiomParse<Operator> {
    let input = input.trim_start();
    let open = [("@", Operator::AnyArithmetic), ("#", Operator::AnyBitwise), ("<>", Operator::AnyComparison)];
    let all = Binary::all().map(|op| (op.sign(), Operator::Given(op))).chain(open);
    let longest = all.filter(|it| input.starts_with(it.0)).max_by_key(|it| it.0.len());
    let unknown = nom::Err::Error(nom::error::make_error(input, nom::error::ErrorKind::Tag));
    longest.map(|(text, op)| (&input[text.len()..], op)).ok_or(unknown)
}

/// Operands that are joined by operators of at least this precedence.
fn joined(input: IdiomWord, least: u8) -> IdiomParse<Term> {
    let (mut input, mut left) = prefixed(input)?;
    while let Ok((rest, op)) = terminated(operator, not(one_of("=+"))).parse(input) {
        let precedence = match op {
            Operator::Given(op) => op,
            Operator::AnyArithmetic | Operator::AnyBitwise => Binary::Add,
            Operator::AnyComparison => Binary::Less,
        }
        .precedence();
        let Some(Ok((rest, right))) = (precedence >= least).then(|| joined(rest, precedence + 1)) else {
            break;
        };
        (input, left) = (rest, Term::Binary(op, [left, right].into()));
    }
    Ok((input, left))
}

fn term(input: IdiomWord) -> IdiomParse<Term> {
    let arms = opt((preceded(sign("?"), term), preceded(sign(":"), term)));
    let (rest, (test, arms)) = (|input| joined(input, 0), arms).parse(input)?;
    Ok((
        rest,
        if let Some((then, otherwise)) = arms { Term::Choose([test, then, otherwise].into()) } else { test },
    ))
}

fn simple(input: IdiomWord) -> IdiomParse<IdiomClause> {
    let ty = alt((value(None, keyword("let")), verify(word, is_type).map(Some)));
    let step = alt((value(Binary::Add, sign("++")), value(Binary::Subtract, sign("--"))));
    alt((
        value(IdiomClause::Jump(Jump::Break), keyword("break")),
        value(IdiomClause::Jump(Jump::Continue), keyword("continue")),
        (ty, word, sign("="), term).map(|(ty, name, _, value)| IdiomClause::Declare(ty, name, value)),
        (primary, step)
            .map(|(place, op)| IdiomClause::Assign(place, Some(Operator::Given(op)), Term::Whole(1))),
        (primary, opt(operator), sign("="), term)
            .map(|(place, op, _, value)| IdiomClause::Assign(place, op, value)),
        term.map(IdiomClause::Do),
    ))
    .parse(input)
}

fn block(input: IdiomWord) -> IdiomParse<Vec<IdiomClause>> {
    alt((delimited(sign("{"), many0(clause), sign("}")), clause.map(|it| vec![it]))).parse(input)
}

fn clause(input: IdiomWord) -> IdiomParse<IdiomClause> {
    let several = |end| terminated(separated_list0(sign(","), simple), sign(end));
    let branch = (keyword("if"), bracketed, block, opt(preceded(keyword("else"), block)));
    let repetition = (keyword("for"), sign("("), several(";"), term, sign(";"), several(")"), block);
    alt((
        branch.map(|(_, test, then, otherwise)| IdiomClause::If(test, then, otherwise.unwrap_or_default())),
        (keyword("for"), delimited(sign("("), word, sign(")")), block)
            .map(|(_, counter, body)| IdiomClause::AnyFor(counter, body)),
        preceded(keyword("several"), block).map(IdiomClause::Several),
        repetition.map(|(_, _, start, condition, _, step, body)| IdiomClause::For {
            start,
            condition,
            step,
            body,
        }),
        terminated(simple, sign(";")),
    ))
    .parse(input)
}
