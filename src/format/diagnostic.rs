//! What is wrong with a file and where, and how that is shown: in rustc's style.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::text::LineStarts;
use crate::value::literal::visible;

/// How many bytes of a long line are shown on each side of a fault.
const EXCERPT_REACH: usize = 500;

/// How many columns of a word a message shows.
const LONGEST_WORD: usize = 64;

/// Byte offsets into a file's decoded text.
pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    /// Fine here, but Piglit's own tester would refuse it.
    Unportable,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// A second place that takes part, with its label.
    pub related: Option<(Span, &'static str)>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), span, related: None, help: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// An unknown word, with the nearest of the `known` ones as a suggestion, or else all of them.
    pub fn unknown<'a>(span: Span, what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let error = Self::error(span, format!("unknown {what} `{}`", spelt_out(word)));
        match nearest(word, known.iter().copied()) {
            Some(name) => error.with_help(format!("did you mean `{name}`?")),
            None if (1..=16).contains(&known.len()) => {
                error.with_help(format!("expected one of: {}", known.join(", ")))
            }
            None => error,
        }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Unless it has help already.
    pub fn or_help(self, help: impl Into<String>) -> Self {
        if self.help.is_some() { self } else { self.with_help(help) }
    }

    pub fn with_related(self, span: Span, label: &'static str) -> Self {
        Self { related: Some((span, label)), ..self }
    }
}

/// The one of the `known` words that `word` is probably a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(LONGEST_WORD).collect::<String>().to_lowercase();
    let distances =
        known.into_iter().map(|name| (strsim::damerau_levenshtein(&name.to_lowercase(), &word), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= name.len().div_ceil(3)).then_some(name)
}

/// Enough of a word to recognise it in a message.
pub fn abbreviated(word: &str) -> String {
    console::truncate_str(&visible(word), LONGEST_WORD, "...").into_owned()
}

/// A word that is at fault, with escapes for all that is not ASCII, since that may look like ASCII.
pub fn spelt_out(word: &str) -> String {
    let escape = |c: char| if c.is_ascii() { c.to_string() } else { c.escape_unicode().to_string() };
    abbreviated(&word.chars().take(LONGEST_WORD + 1).map(escape).collect::<String>())
}

/// Renders the diagnostics of the file at `path` as plain text, each followed by a blank line.
/// Invisible characters are shown as escapes.
pub fn render<'a>(path: &str, text: &str, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let (lines, path) = (LineStarts::new(text), &*visible(path));
    // The renderer's time grows with the source that it is given, so it gets one line or a part of it.
    let excerpt = |span: &Span, kind: AnnotationKind, label: Option<&'static str>| -> Vec<Element> {
        let line = lines.line_of(span.start);
        let line_start = lines.start_of(line);
        let start = text.ceil_char_boundary(span.start.saturating_sub(EXCERPT_REACH)).max(line_start);
        let end = text.floor_char_boundary(span.start + EXCERPT_REACH);
        let source = text[start..end].split('\n').next().unwrap_or_default();
        let shown_at = |offset: usize| visible(&source[..(offset - start).min(source.len())]).len();
        let within = shown_at(span.start)..shown_at(span.end);
        let is_shifted = start != line_start || within.start != span.start - start;
        let snippet =
            Snippet::source(visible(source)).line_start(line.0).annotation(kind.span(within).label(label));
        if !is_shifted {
            return vec![snippet.path(path).into()];
        }
        let column = text[line_start..span.start].chars().count() + 1;
        vec![Origin::path(path).line(line.0).char_column(column).into(), snippet.into()]
    };
    let mut rendered = String::new();
    for diagnostic in diagnostics {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Unportable => Level::WARNING.with_name("not portable"),
        };
        let group = Group::with_title(level.primary_title(visible(&diagnostic.message)))
            .elements(excerpt(&diagnostic.span, AnnotationKind::Primary, None))
            .elements(
                diagnostic
                    .related
                    .iter()
                    .flat_map(|(span, label)| excerpt(span, AnnotationKind::Context, Some(label))),
            )
            .elements(diagnostic.help.iter().map(|help| Level::HELP.message(visible(help))));
        rendered += &Renderer::plain().render(&[group]);
        rendered += "\n\n";
    }
    rendered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_far_along_a_line_keeps_its_column() {
        let text = format!("first\n{}oops{}", "é ".repeat(5000), " 1".repeat(5000));
        let rendered = render("a.cl", &text, [&Diagnostic::error(15_006..15_010, "bad")]);
        assert!(rendered.contains("a.cl:2:10001") && rendered.contains("é oops 1"), "{rendered}");
        assert!(rendered.len() < 1000, "{rendered}");
    }

    #[test]
    fn invisible_characters_and_look_alikes_are_shown_as_escapes() {
        let text = "é\u{a0}\u{430}rg\u{200b} \u{fffd}";
        let rendered = render("a.cl", text, [&Diagnostic::unknown(4..11, "key", &text[4..11], ["arg"])]);
        assert!(
            rendered.contains(r"unknown key `\u{430}rg\u{200b}`") && rendered.contains("a.cl:1:3"),
            "{rendered}"
        );
        assert!(
            rendered.contains("1 | é\\u{a0}\u{430}rg\\u{200b} \\u{fffd}\n  |        ^^^^^^^^^^^\n"),
            "{rendered}"
        );
    }
}
