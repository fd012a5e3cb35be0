//! Comments such as `// expected-warning {{unused}}`, as clang's `-verify` reads them. Each becomes
//! a pattern for the build log.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::words::ValueResult;
use crate::format::context::Context;
use crate::format::diagnostic::abbreviated;
use crate::format::text::LineStarts;
use crate::format::{Diagnostic, Span};
use crate::plan::{
    BuildText, Demand, HeaderFile, IncludeSearch, Line, Recipe, SourceText, TextCheck, logical_lines,
};

const KINDS: [&str; 6] = ["error", "warning", "note", "no-warning", "no-note", "no-diagnostics"];

/// The checks of a program's comments.
#[derive(Default)]
pub struct ExpectedDiagnostics {
    pub checks: Vec<TextCheck>,
    /// The first that asks for an error, and so for a build that fails.
    pub error: Option<Span>,
}

/// A source in another file than the test has its mistakes shown at `elsewhere`.
pub fn read(context: &mut Context, source: &SourceText, elsewhere: &Span) -> ExpectedDiagnostics {
    static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x) (?<opener> (?://|/\*) [\ \t]* )? (?-u:\b) (?<whole> (?<start> (?i-u:expect(?:ed)?)[-_\ ] ) (?<kind> [A-Za-z-]+ )
            (?<place> @[^\s{]* )? [\ \t]* (?<count> [0-9][0-9+-]* [\ \t]* \{ )? )";
        Regex::new(pattern).expect("it is a valid expression")
    });
    let (text, mut expected) = (&*source.text, ExpectedDiagnostics::default());
    if !text.contains("xpect") && !text.contains("EXPECT") {
        return expected;
    }
    let (lines, own_lines) = (LineStarts::new(text), LineStarts::new(context.text));
    let is_inline = source.origin == context.origin.path.display().to_string();
    // Another spelling is prose, unless braces follow it.
    let is_meant = |it: &Captures| {
        is_spelt_right(it) || (KINDS.contains(&&it["kind"]) && text[it.get_match().end()..].starts_with("{{"))
    };
    let found = Vec::from_iter(DIRECTIVE.captures_iter(text).filter(is_meant));
    let last_line = Line(lines.line_of(text.len()).0 + source.lines_before);
    let is_renumbered = !found.is_empty()
        && logical_lines(text).any(|it| {
            it.code.trim_start_matches([' ', '\t', '#']).starts_with("line ") && it.directive().is_some()
        });
    for (at, directive) in found.iter().enumerate() {
        let Some(whole) = directive.name("whole") else { continue };
        let next = found.get(at + 1).and_then(|it| it.name("whole")).map_or(text.len(), |it| it.start());
        let rest = text[whole.end()..next].split('\n').next().unwrap_or_default();
        let in_source = lines.line_of(whole.start());
        let line = Line(in_source.0 + source.lines_before);
        let start =
            if is_inline { own_lines.start_of(line) + whole.start() - lines.start_of(in_source) } else { 0 };
        // A line that a block ends on may have been blanked, and then its columns have moved.
        let span = start..start + whole.as_str().trim_end().len();
        let span =
            if is_inline && context.text.get(span.clone()).is_some() { span } else { elsewhere.clone() };
        let check = check(context, directive, rest, line..=last_line, &span).and_then(|check| match check {
            Some(_) if is_renumbered => Err(Diagnostic::error(
                span.clone(),
                "the source has `#line`, so the log's lines are not these",
            )),
            check => Ok(check),
        });
        let check = check.map_err(|error| match is_inline {
            true => error,
            false => Diagnostic { message: format!("{}:{line}: {}", source.origin, error.message), ..error },
        });
        let Some(check) = context.keep(check).flatten() else { continue };
        if directive["kind"].to_lowercase().starts_with("error") {
            expected.error.get_or_insert(span.clone());
        }
        context.unportable(span, "an expected diagnostic");
        expected.checks.push(check);
    }
    expected
}

fn is_spelt_right(directive: &Captures) -> bool {
    directive["start"].eq_ignore_ascii_case("expected-")
}

/// Only the test's own sources are read for these, so one in a header would check nothing.
pub fn refuse_in_headers(context: &mut Context, recipe: &Recipe, span: &Span) {
    static MARK: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(r"expected-[a-z-]+(@\S+)? *\{\{").expect("it is a valid expression")
    });
    IncludeSearch::new(recipe, "").for_each_header(|HeaderFile { path, bytes, .. }| {
        if MARK.is_match(bytes) {
            let message =
                format!("{} expects a diagnostic, and headers are not read for those", path.display());
            context.report(Diagnostic::error(span.clone(), message).with_help("use `expect_build_log`"));
        }
    });
}

/// `None` for words that only happen to start like a directive. `rest` is what follows on the line.
fn check(
    context: &mut Context,
    directive: &Captures,
    rest: &str,
    own_to_last: RangeInclusive<Line>,
    span: &Span,
) -> ValueResult<Option<TextCheck>> {
    let error = |message: &str| Diagnostic::error(span.clone(), message);
    let (line, last_line) = own_to_last.into_inner();
    if !is_spelt_right(directive) {
        return Err(
            error("this would check nothing").with_help(format!("write `expected-{}`", &directive["kind"]))
        );
    }
    let written = directive["kind"].to_lowercase();
    let (kind, is_regex) = written.strip_suffix("-re").map_or((&*written, false), |kind| (kind, true));
    let is_marked = rest.starts_with("{{") || directive.name("place").is_some();
    let leads_comment =
        directive.name("opener").is_some() || rest.starts_with('{') || directive.name("count").is_some();
    match KINDS.contains(&kind) {
        false if is_marked => {
            return Err(Diagnostic::unknown(span.clone(), "kind of diagnostic", kind, KINDS));
        }
        true if is_marked || leads_comment || kind == "no-diagnostics" => {}
        _ => return Ok(None),
    }
    let demand = if kind.starts_with("no-") { Demand::Absent } else { Demand::Present };
    let severity = kind.trim_start_matches("no-");
    let (pattern, diagnostic) = if severity == "diagnostics" {
        (either_order("[0-9]+", "(warning|error)", ""), "warning or error".to_owned())
    } else if directive.name("count").is_some() {
        return Err(error("a count is not supported, since drivers repeat diagnostics differently"));
    } else {
        let target = match directive.name("place").map(|it| &it.as_str()[1..]) {
            None => Some(line.0),
            Some(offset) if offset.starts_with(['+', '-']) => {
                offset.parse().ok().and_then(|it| line.0.checked_add_signed(it))
            }
            Some(number) => number.parse().ok(),
        };
        let target = target
            .filter(|it| (1..=last_line.0).contains(it))
            .ok_or_else(|| error("after `@` comes a line of the source, such as `12`, `+1` or `-2`"))?;
        let inside = rest
            .strip_prefix("{{")
            .and_then(|it| if is_regex { it.rsplit_once("}}") } else { it.split_once("}}") });
        let missing = || {
            error("expected a part of the message in double braces")
                .with_help("write `{{unused}}`, or `{{}}` for any message")
        };
        let (words, after) = inside.ok_or_else(missing)?;
        if after.trim_start().starts_with("{{") {
            return Err(error("a second text needs an `expected-` of its own"));
        }
        let saying =
            if words.is_empty() { String::new() } else { format!(" that says `{}`", abbreviated(words)) };
        let words = if is_regex { with_expressions(words) } else { regex::escape(words) };
        (either_order(&target.to_string(), severity, &words), format!("{severity} on line {target}{saying}"))
    };
    let pattern = context.pattern(&pattern).map_err(|message| error(&message))?;
    Ok(Some(TextCheck { line, text: BuildText::Log, demand, pattern, diagnostic: Some(diagnostic) }))
}

/// clang puts the place before the severity, and PoCL after it.
fn either_order(line: &str, severity: &str, words: &str) -> String {
    format!(":{line}:[0-9]+: (fatal )?{severity}: .*{words}|{severity}: :{line}:[0-9]+.*{words}")
}

/// Plain text, but for the regular expressions in double braces.
fn with_expressions(words: &str) -> String {
    let mut parts = words.split("{{");
    let first = regex::escape(parts.next().unwrap_or_default());
    parts.fold(first, |pattern, part| {
        let (expression, plain) = part.rsplit_once("}}").unwrap_or((part, ""));
        format!("{pattern}({expression}){}", regex::escape(plain))
    })
}
