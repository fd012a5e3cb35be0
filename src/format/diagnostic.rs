//! What is wrong with a file and where, and how that is shown: in rustc's style.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::text::LineStarts;
use crate::plan::printable;

/// How many bytes of a long line are shown on each side of a fault.
const EXCERPT_REACH: usize = 500;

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
        let word = abbreviated(word);
        let error = Self::error(span, format!("unknown {what} `{word}`"));
        match nearest(&word, known.iter().copied()) {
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

    pub fn with_related(self, span: Span, label: &'static str) -> Self {
        Self { related: Some((span, label)), ..self }
    }
}

/// The one of the `known` words that `word` is probably a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = abbreviated(word).to_lowercase();
    let distances =
        known.into_iter().map(|name| (strsim::damerau_levenshtein(&name.to_lowercase(), &word), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= name.len().div_ceil(3)).then_some(name)
}

/// Enough of a word to recognise it in a message.
pub fn abbreviated(word: &str) -> String {
    match word.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &word[..end]),
        None => word.to_owned(),
    }
}

/// Renders the diagnostics of the file at `path` as plain text, each followed by a blank line.
pub fn render<'a>(path: &str, text: &str, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let lines = LineStarts::new(text);
    // The renderer's time grows with the source that it is given, so it gets one line or a part of it.
    let excerpt = |span: &Span, kind: AnnotationKind, label: Option<&'static str>| -> Vec<Element> {
        let line = lines.line_of(span.start);
        let line_start = lines.start_of(line);
        let start = text.ceil_char_boundary(span.start.saturating_sub(EXCERPT_REACH)).max(line_start);
        let end = text.floor_char_boundary(span.start + EXCERPT_REACH);
        let source = text[start..end].split('\n').next().unwrap_or_default();
        let within = span.start - start..(span.end - start).min(source.len());
        let snippet = Snippet::source(source).line_start(line.0).annotation(kind.span(within).label(label));
        if start == line_start {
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
        let group = Group::with_title(level.primary_title(&diagnostic.message))
            .elements(excerpt(&diagnostic.span, AnnotationKind::Primary, None))
            .elements(
                diagnostic
                    .related
                    .iter()
                    .flat_map(|(span, label)| excerpt(span, AnnotationKind::Context, Some(label))),
            )
            .elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
        rendered += &printable(&Renderer::plain().render(&[group]));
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
}
