//! Regular expressions from tests, lists and the command line. A short one can compile to
//! megabytes, so each has a size limit, and whoever reads many gives them a limit together.

use std::fmt;
use std::sync::Arc;

use regex_automata::Input;
use regex_automata::meta::Regex;
use regex_syntax::ast::{self, AssertionKind, Ast};
use regex_syntax::hir::{Hir, HirKind, Look};
use serde::{Deserialize, Serialize};

use super::limits::{PATTERN_BYTES, PATTERN_TEXT_BYTES, describe_bytes};

/// What a compiled expression takes besides the automata that it reports.
const FIXED_BYTES: usize = 4 << 10;
/// The most that a search may cache, for each expression and thread.
const CACHE_BYTES: usize = 256 << 10;

/// An unanchored regular expression.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern {
    text: Arc<str>,
    matcher: Matcher,
}

#[derive(Clone)]
enum Matcher {
    /// Most lines of a list are plain names, which are not worth compiling.
    Plain(PlainText),
    Compiled(Arc<Regex>),
}

/// A pattern that is only text, perhaps anchored.
#[derive(Clone)]
pub struct PlainText {
    pub text: String,
    pub at_start: bool,
    pub at_end: bool,
}

impl PlainText {
    pub fn of(pattern: &str) -> Option<Self> {
        Matcher::plain(&regex_syntax::parse(pattern).ok()?)
    }
}

impl Pattern {
    /// Parses one of several patterns that may take `limit` bytes together, and adds its size to
    /// `spent`, which starts at 0. Plain text, with or without `^` and `$`, costs only its length.
    pub fn parse_within(text: &str, limit: u64, spent: &mut u64) -> Result<Self, String> {
        let too_many = || {
            format!("the regular expressions so far take more than the limit of {}", describe_bytes(limit))
        };
        if *spent > limit {
            return Err(too_many());
        }
        if text.len() > PATTERN_TEXT_BYTES {
            let most = describe_bytes(PATTERN_TEXT_BYTES as u64);
            return Err(format!("bad regular expression: it is longer than the limit of {most}"));
        }
        let syntax = parse_syntax(text)?;
        let matcher =
            Matcher::plain(&syntax).map_or_else(|| Matcher::compile(&syntax), |it| Ok(Matcher::Plain(it)));
        // One that is too large counts too, because finding that out takes as long as compiling it.
        *spent += matcher.as_ref().map_or(PATTERN_BYTES, Matcher::byte_size);
        let matcher = matcher?;
        if *spent > limit { Err(too_many()) } else { Ok(Self { text: text.into(), matcher }) }
    }

    pub fn is_match(&self, subject: &str) -> bool {
        match &self.matcher {
            Matcher::Plain(PlainText { text, at_start: true, at_end: true }) => subject == text,
            Matcher::Plain(PlainText { text, at_start: true, .. }) => subject.starts_with(text),
            Matcher::Plain(PlainText { text, at_end: true, .. }) => subject.ends_with(text),
            Matcher::Plain(PlainText { text, .. }) => subject.contains(text),
            Matcher::Compiled(regex) => regex.is_match(subject),
        }
    }

    /// Where the first match that begins at `start` or later ends.
    pub fn end_of_match(&self, subject: &str, start: usize) -> Option<usize> {
        match &self.matcher {
            Matcher::Plain(PlainText { text, at_start, at_end }) => {
                let rest = &subject[start..];
                let at =
                    start + if *at_end { rest.strip_suffix(&**text)?.len() } else { rest.find(&**text)? };
                (at == 0 || !at_start).then_some(at + text.len())
            }
            Matcher::Compiled(regex) => Some(regex.find(Input::new(subject).range(start..))?.end()),
        }
    }

    /// Whether it plainly matches no text, as with a `^` after a letter.
    pub fn is_impossible(&self) -> bool {
        parse_syntax(&self.text).is_ok_and(|syntax| is_impossible(&syntax))
    }

    /// Whether one way to match it takes nothing but white space, as in `a|` or `a| `.
    pub fn has_blank_alternative(&self) -> bool {
        ast::parse::Parser::new().parse(&self.text).is_ok_and(|syntax| may_be_blank(&syntax))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}

fn parse_syntax(text: &str) -> Result<Hir, String> {
    regex_syntax::parse(text).map_err(|error| match error {
        regex_syntax::Error::Parse(error) => format!("bad regular expression: {}", error.kind()),
        regex_syntax::Error::Translate(error) => format!("bad regular expression: {}", error.kind()),
        other => format!("bad regular expression: {other}"),
    })
}

fn may_be_blank(syntax: &Ast) -> bool {
    match syntax {
        Ast::Empty(_) | Ast::Flags(_) => true,
        Ast::Literal(literal) => literal.c.is_whitespace(),
        Ast::Assertion(assertion) => assertion.kind == AssertionKind::StartLine,
        Ast::Group(group) => may_be_blank(&group.ast),
        Ast::Alternation(choices) => choices.asts.iter().any(may_be_blank),
        Ast::Concat(parts) => parts.asts.iter().all(may_be_blank),
        _ => false,
    }
}

fn is_anchor(part: &Hir, anchor: Look) -> bool {
    *part.kind() == HirKind::Look(anchor)
}

fn is_impossible(syntax: &Hir) -> bool {
    let takes_text = |part: &&Hir| part.properties().minimum_len() != Some(0);
    match syntax.kind() {
        HirKind::Alternation(choices) => choices.iter().all(is_impossible),
        HirKind::Capture(group) => is_impossible(&group.sub),
        HirKind::Concat(parts) => {
            parts.iter().any(is_impossible)
                || parts.iter().skip_while(|it| !takes_text(it)).any(|it| is_anchor(it, Look::Start))
                || parts.iter().rev().skip_while(|it| !takes_text(it)).any(|it| is_anchor(it, Look::End))
        }
        HirKind::Class(class) => class.is_empty(),
        _ => false,
    }
}

impl Matcher {
    fn plain(syntax: &Hir) -> Option<PlainText> {
        let parts = match syntax.kind() {
            HirKind::Concat(parts) => parts,
            _ => std::slice::from_ref(syntax),
        };
        let at_start = is_anchor(parts.first()?, Look::Start);
        let at_end = is_anchor(parts.last()?, Look::End);
        let [only] = parts.get(usize::from(at_start)..parts.len() - usize::from(at_end))? else {
            return None;
        };
        let HirKind::Literal(literal) = only.kind() else { return None };
        Some(PlainText { text: str::from_utf8(&literal.0).ok()?.into(), at_start, at_end })
    }

    fn compile(syntax: &Hir) -> Result<Self, String> {
        let limits =
            Regex::config().nfa_size_limit(Some(PATTERN_BYTES as usize)).hybrid_cache_capacity(CACHE_BYTES);
        match Regex::builder().configure(limits).build_from_hir(syntax) {
            Ok(regex) => Ok(Self::Compiled(regex.into())),
            Err(error) if error.size_limit().is_some() => {
                let most = describe_bytes(PATTERN_BYTES);
                Err(format!("bad regular expression: compiled, it is larger than the limit of {most}"))
            }
            Err(error) => Err(format!("bad regular expression: {error}")),
        }
    }

    fn byte_size(&self) -> u64 {
        match self {
            Self::Plain(PlainText { text, .. }) => text.len() as u64,
            Self::Compiled(regex) => (FIXED_BYTES + regex.memory_usage()) as u64,
        }
    }
}

impl std::str::FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse_within(text, u64::MAX, &mut 0)
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.to_string()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pattern").field(&self.text).finish()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn plain_lines_are_cheap_and_expressions_share_a_limit() {
        let mut spent = 0;
        for number in 0..20_000 {
            Pattern::parse_within(&format!(r"^a\.b::case {number}$"), 1 << 20, &mut spent).unwrap();
        }
        let error = (0..1000).find_map(|_| Pattern::parse_within("a.*b", 1 << 20, &mut spent).err());
        assert!(error.unwrap().ends_with("more than the limit of 1 MiB"));
    }

    #[test]
    fn one_pattern_has_limits() {
        assert!(r"\w{1000}".parse::<Pattern>().unwrap_err().ends_with("limit of 10 MiB"));
        assert!("a".repeat(PATTERN_TEXT_BYTES + 1).parse::<Pattern>().unwrap_err().ends_with("64 KiB"));
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn shortcuts_agree_with_the_library(text in r"[\^$abé|?()]{0,5}", subject in "[abé]{0,3}") {
            let ours = text.parse::<Pattern>().ok();
            let found = regex::Regex::new(&text).ok().map(|regex| regex.is_match(&subject));
            prop_assert_eq!(ours.as_ref().map(|pattern| pattern.is_match(&subject)), found);
            let end = regex::Regex::new(&text).ok().map(|regex| regex.find(&subject).map(|it| it.end()));
            prop_assert_eq!(ours.as_ref().map(|pattern| pattern.end_of_match(&subject, 0)), end);
            prop_assert!(!ours.is_some_and(|pattern| pattern.is_impossible()) || found == Some(false));
        }
    }
}
