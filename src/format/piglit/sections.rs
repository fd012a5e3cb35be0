//! Splits configuration text into sections of `key: value` entries, minding comments and
//! continued lines. It knows nothing of what the keys mean.

use std::sync::LazyLock;

use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::{char, space0};
use nom::combinator::{all_consuming, rest};
use nom::sequence::{delimited, separated_pair};
use nom::{IResult, Parser};

use super::instances::Instance;
use super::keys::Key;
use super::words::{JoinedLine, KeyLine};
use super::{portable, text_checks};
use crate::format::context::Context;
use crate::format::text::offset_in;
use crate::format::{Diagnostic, Span};
use crate::plan::limits::CASES_PER_FILE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SectionName {
    Config,
    Test,
    Launch,
    Program(ProgramPart),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProgramPart {
    Source,
    Binary,
    Spirv,
    Unit,
    Library,
    Header(String),
}

impl SectionName {
    const NAMES: [&str; 9] = [
        "config",
        "test",
        "launch",
        "program source",
        "program binary",
        "program spirv",
        "program unit",
        "program library",
        "program header NAME",
    ];

    pub fn named(name: &str) -> Option<Self> {
        Some(match name.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            ["config"] => Self::Config,
            ["test"] => Self::Test,
            ["launch"] => Self::Launch,
            ["program", "source"] => Self::Program(ProgramPart::Source),
            ["program", "binary"] => Self::Program(ProgramPart::Binary),
            ["program", "spirv"] => Self::Program(ProgramPart::Spirv),
            ["program", "unit"] => Self::Program(ProgramPart::Unit),
            ["program", "library"] => Self::Program(ProgramPart::Library),
            ["program", "header", name] => Self::Program(ProgramPart::Header(name.to_owned())),
            _ => return None,
        })
    }
}

#[derive(Clone)]
pub struct Section {
    pub header: SectionName,
    pub span: Span,
    pub entries: Vec<KeyLine>,
    /// The text of a program section, untouched.
    pub body: Span,
}

impl Section {
    /// The entry that counts: as in Piglit, the last.
    pub fn entry(&self, key: Key) -> Option<&KeyLine> {
        self.entries.iter().rfind(|entry| entry.key == key)
    }

    /// About what it takes in a plan, for one lane of one combination.
    pub fn written_out(&self, instance: &Instance) -> u64 {
        // What a section or an entry takes, besides its values.
        const OVERHEAD: usize = 16;
        let size = |value: &str| match instance.longest_value() {
            0 => value.len(),
            longest => value.len() + value.matches('$').count() * longest,
        };
        self.entries.iter().fold(OVERHEAD, |sum, entry| sum + OVERHEAD + size(entry.value())) as u64
    }

    pub fn all(&self, key: Key) -> impl Iterator<Item = &KeyLine> {
        self.entries.iter().filter(move |entry| entry.key == key)
    }
}

fn uncommented(line: &str) -> &str {
    // A link may have a fragment.
    let mark = if line.trim_start().starts_with("bug:") { " #" } else { "#" };
    line.split(mark).next().unwrap_or_default().trim_end()
}

/// The name between the brackets, if `line` is a section line.
pub fn header(line: &str) -> Option<&str> {
    let name: IResult<&str, &str> = all_consuming(delimited(char('['), take_till(|c| c == ']'), char(']')))
        .parse(uncommented(line).trim_start());
    name.ok().map(|(_, name)| name.trim())
}

fn key_and_value(line: &str) -> IResult<&str, (&str, &str)> {
    let key = take_while1(|c: char| c.is_alphanumeric() || c == '_' || c == '-');
    separated_pair(key, (space0, char(':')), rest).parse(line.trim_start())
}

pub fn parse(context: &mut Context, regions: &[Span]) -> Vec<Section> {
    let text = context.text;
    let span_of = |part: &str| crate::format::text::span_of(text, part);
    let mut sections: Vec<Section> = Vec::new();
    // The entries under a misspelt section line are skipped, since each would be reported as misplaced.
    let mut lost = false;
    let mut lines = regions.iter().flat_map(|region| text[region.clone()].split_inclusive('\n')).peekable();
    let mut tests = 0;
    while tests <= CASES_PER_FILE
        && !context.is_full()
        && let Some(line) = lines.next()
    {
        if let Some(name) = header(line) {
            let span = span_of(uncommented(line).trim_start());
            let Some(kind) = SectionName::named(name) else {
                context.report(Diagnostic::unknown(span, "section", name, SectionName::NAMES));
                lost = true;
                continue;
            };
            lost = false;
            tests += usize::from(kind == SectionName::Test);
            if matches!(kind, SectionName::Program(ProgramPart::Source | ProgramPart::Binary))
                && name.split(' ').count() != 2
            {
                context.unportable(span.clone(), "anything but one space between these words");
            }
            let mut body = span_of(line).end..span_of(line).end;
            if matches!(kind, SectionName::Program(_)) {
                while let Some(code) =
                    lines.next_if(|line| header(line).and_then(SectionName::named).is_none())
                {
                    body.end = span_of(code).end;
                }
            }
            sections.push(Section { header: kind, span, entries: Vec::new(), body });
            continue;
        }

        let mut joined = JoinedLine::default();
        let (mut last_line, mut piece) = (line, uncommented(line));
        while let Some(head) = piece.strip_suffix('\\') {
            joined.push(head, offset_in(text, head));
            let backslash = span_of(&piece[head.len()..]);
            if lines.peek().is_some_and(|next| starts_anew(next)) {
                let error =
                    Diagnostic::error(backslash, "this `\\` would make the next line part of this value");
                context.report(error.with_help("remove it, since a key or a section follows"));
            }
            last_line = lines.next_if(|next| !starts_anew(next)).unwrap_or(&piece[piece.len()..]);
            piece = uncommented(last_line);
        }
        joined.push(piece, offset_in(text, piece));
        if joined.text().trim().is_empty() || lost {
            continue;
        }
        match (entry(joined), sections.last_mut()) {
            (Ok(entry), Some(section)) => match cut_by_comment(&entry, last_line) {
                Some(comment) => {
                    let message = format!("`#` starts a comment, so this is no part of `{}`", entry.key);
                    context.report(Diagnostic::error(span_of(comment), message).with_help(
                        r"put spaces around a comment's `#`; in a pattern or in quoted output, write the character as \x23",
                    ));
                }
                None => add(context, section, entry),
            },
            (Ok(entry), None) => {
                context.report(Diagnostic::error(entry.key_span, "expected `[config]` before the first key"));
                lost = true;
            }
            (Err(error), _) => context.report(error),
        }
    }
    sections
}

/// Whether `line` is a section line or starts with a key.
fn starts_anew(line: &str) -> bool {
    header(line).and_then(SectionName::named).is_some()
        || key_and_value(line).is_ok_and(|(_, (name, _))| Key::named(name).is_some())
}

/// The comment on an entry's `last_line`, if it looks like a part of the value.
fn cut_by_comment<'a>(entry: &KeyLine, last_line: &'a str) -> Option<&'a str> {
    let (before, comment) = last_line.trim_end().split_at(last_line.find('#')?);
    let touches_value = before.ends_with(|c: char| !c.is_whitespace());
    let touches_comment = comment.trim_start_matches('#').starts_with(|c: char| !c.is_whitespace());
    let is_empty = entry.value().is_empty();
    let is_cut = match entry.key {
        Key::ExpectPrintf if entry.value().starts_with('"') => false,
        Key::Bug => is_empty,
        key if key == Key::ExpectPrintf || text_checks::is_one(key) => {
            is_empty || touches_value || touches_comment
        }
        Key::PlatformRegex | Key::DeviceRegex => is_empty || touches_value,
        Key::BuildOptions | Key::LinkOptions | Key::BuildVariant => {
            touches_value || (is_empty && touches_comment)
        }
        _ => is_empty && touches_comment,
    };
    is_cut.then_some(comment)
}

fn entry(line: JoinedLine) -> Result<KeyLine, Diagnostic> {
    let Ok((_, (name, value))) = key_and_value(line.text()) else {
        let error =
            Diagnostic::error(line.span_of(line.text().trim()), "expected `key: value` or a section line");
        return Err(error.with_help(
            "a value goes on only if its line ends in `\\`, and a blank or comment line ends it",
        ));
    };
    let key_span = line.span_of(name);
    let key =
        Key::named(name).ok_or_else(|| Diagnostic::unknown(key_span.clone(), "key", name, Key::names()))?;
    let value_start = offset_in(line.text(), value);
    Ok(KeyLine::new(key, key_span, line, value_start))
}

fn add(context: &mut Context, section: &mut Section, entry: KeyLine) {
    let (key, span) = (entry.key, entry.key_span.clone());
    if let Err(places) = key.belongs_in(&section.header) {
        return context.report(Diagnostic::error(span, format!("`{key}` belongs in {places}")));
    }
    if key.is_extension() {
        context.unportable(span.clone(), &format!("the key `{key}`"));
    } else if context.checks_portability() {
        portable::check(context, &entry);
    }
    if !key.is_repeatable()
        && let Some(earlier) = section.entry(key)
    {
        let diagnostic = match key == Key::Name || earlier.value() == entry.value() {
            true => Diagnostic::warning(span, format!("`{key}` is given twice, and the last one counts")),
            false => {
                Diagnostic::error(span, format!("`{key}` is given twice, so the first value would be lost"))
            }
        };
        context.report(diagnostic.with_related(earlier.key_span.clone(), "first given here"));
    }
    section.entries.push(entry);
}

/// Cuts the body of a `[program binary]` section out of a file before it is decoded as text.
/// Its line breaks stay, so that later lines keep their numbers.
pub fn take_binary_section(file: &mut Vec<u8>) -> Option<Vec<u8>> {
    use regex::bytes::Regex;
    static LINES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let opening = r"(?m-u)^[ \t]*\[[ \t]*program[ \t]+binary[ \t]*\][ \t\r]*(#[^\n]*)?\n";
        let next = r"(?m-u)^[ \t]*\[[ \t]*(test|launch|program [^\]\n]*)[ \t]*\][ \t\r]*(#[^\n]*)?$";
        [opening, next].map(|line| Regex::new(line).expect("a valid expression"))
    });
    let [opening, next] = &*LINES;
    let start = opening.find(file)?.end();
    let end = next.find_at(file, start).map_or(file.len(), |found| found.start());
    let breaks: Vec<u8> = file[start..end].iter().copied().filter(|&byte| byte == b'\n').collect();
    Some(file.splice(start..end, breaks).collect())
}
