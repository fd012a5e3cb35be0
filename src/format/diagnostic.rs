//! What is wrong with a file and where, and how that is shown: in rustc's style.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::LineStarts;
use crate::plan::printable;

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
    // Each snippet gets only its own line, so that many errors in a long file stay cheap.
    let snippet = |span: &Span, kind: AnnotationKind, label: Option<&'static str>| {
        let line = lines.line_of(span.start);
        let start = lines.start_of(line);
        let source = text[start..].split('\n').next().unwrap_or_default();
        let within = span.start - start..(span.end - start).min(source.len());
        Snippet::source(source).path(path).line_start(line.0).annotation(kind.span(within).label(label))
    };
    let mut rendered = String::new();
    for diagnostic in diagnostics {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Unportable => Level::WARNING.with_name("not portable"),
        };
        let group = Group::with_title(level.primary_title(&diagnostic.message))
            .element(snippet(&diagnostic.span, AnnotationKind::Primary, None))
            .elements(
                diagnostic
                    .related
                    .iter()
                    .map(|(span, label)| snippet(span, AnnotationKind::Context, Some(label))),
            )
            .elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
        rendered += &printable(&Renderer::plain().render(&[group]));
        rendered += "\n\n";
    }
    rendered
}
