//! Finds the configuration among the comments of a `.cl` file, and any test that was meant to be
//! part of it but stands outside.

use std::sync::LazyLock;

use regex::Regex;

use super::keys::Key;
use super::sections::{SectionName, header};
use crate::format::context::Context;
use crate::format::text::{offset_in, span_of};
use crate::format::{Diagnostic, Span};

const OPENER: &str = "/*!";
const CLOSER: &str = "!*/";

/// The text between the opener and the closer of each configuration block.
pub fn find(context: &mut Context) -> Vec<Span> {
    let text = context.text;
    let mut blocks = Vec::new();
    let mut from = 0;
    while let Some(found) = text[from..].find(OPENER) {
        let opener = from + found..from + found + OPENER.len();
        let comment_end = text[opener.end..].find("*/").map_or(text.len(), |end| opener.end + end);
        let comment = &text[opener.end..comment_end];
        let closed_as_block = comment.ends_with('!');
        let Some(section) = first_section(comment.trim_end_matches('!'), closed_as_block) else {
            if closed_as_block {
                context.report(without_sections(opener, comment));
            }
            from = comment_end;
            continue;
        };
        // An opener inside a `//` comment or a string is followed by the real one.
        let start = opener.end + comment[..section].rfind(OPENER).map_or(0, |inner| inner + OPENER.len());
        let Some(length) = text[start..].find(CLOSER) else {
            let mut error =
                Diagnostic::error(start - OPENER.len()..start, "this block is never closed by `!*/`");
            if comment_end < text.len() {
                error = error.with_related(comment_end..comment_end + 2, "write `!*/` here");
            }
            context.report(error);
            blocks.push(start..comment_end);
            break;
        };
        blocks.push(start..start + length);
        from = start + length + CLOSER.len();
    }
    if !context.has_errors() {
        let starts = [0].into_iter().chain(blocks.iter().map(|block| block.end + CLOSER.len()));
        let ends = blocks.iter().map(|block| block.start - OPENER.len()).chain([text.len()]);
        for stray in starts.zip(ends).filter_map(|(start, end)| stray_test(text, &(start..end))) {
            let error =
                Diagnostic::error(stray, "this is outside any `/*!` block, so it would be passed over");
            context.report(error.with_help(
                "a block runs from `/*!` to `!*/`, with lower-case section names and no `*` before its lines; \
                 inside one, `#` turns a line off",
            ));
        }
    }
    check_portability(context, &blocks);
    blocks
}

/// For a comment that opens and closes as a block does. Without any key it may be Doxygen's.
fn without_sections(opener: Span, comment: &str) -> Diagnostic {
    let mut words = comment.split_inclusive(':').filter_map(|part| part.strip_suffix(':'));
    let has_key = words.any(|before| before.split_whitespace().next_back().and_then(Key::named).is_some());
    let diagnostic = match has_key {
        true => Diagnostic::error(opener, "this block has no section line, so its keys would be passed over"),
        false => Diagnostic::warning(opener, "this block has no section line, so it is a plain comment"),
    };
    diagnostic.with_help("start it with `[config]` on a line of its own")
}

/// Piglit takes all that lies between the first opener and the last closer, and compiles it too.
fn check_portability(context: &mut Context, blocks: &[Span]) {
    let text = context.text;
    if !context.checks_portability() {
        return;
    }
    let Some((opener, closer)) = text.find(OPENER).zip(text.rfind(CLOSER)) else { return };
    let taken = opener + OPENER.len()..closer;
    let Some(inside) = text.get(taken.clone()) else { return };
    match blocks {
        [block] if *block == taken => {
            if let Some(at) = inside.find("*/").map(|at| taken.start + at) {
                context.unportable(at..at + 2, "`*/` inside the configuration");
            }
        }
        [block, ..] if block.start == taken.start => {
            context.unportable(closer..closer + CLOSER.len(), "a second `!*/`");
        }
        _ => context.unportable(opener..taken.start, "a `/*!` that does not open the configuration"),
    }
}

/// Doxygen has lines such as `[in]`, so an unknown name counts only in a comment that ends in `!*/`.
fn first_section(comment: &str, closed_as_block: bool) -> Option<usize> {
    let is_section = |line: &&str| {
        let line = line.rsplit(OPENER).next().unwrap_or_default();
        header(line).is_some_and(|name| closed_as_block || SectionName::named(name).is_some())
    };
    comment.lines().find(is_section).map(|line| offset_in(comment, line) + line.len())
}

/// The first section line, argument or expectation in `code`, which is a program's text. It counts
/// in any letter case and behind any comment marks, but not behind `#` or within a sentence.
pub fn stray_test(text: &str, code: &Span) -> Option<Span> {
    static STRAY: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?mx) (?: ^ | /\* ) [^[:word:]\#\[\n]* ((?i-u:
              \[ [\ \t]* (?: config | test | launch ) [\ \t]* \] [\ \t]* (?: $ | \# | !?\*/ | \w+: )
            | arg_ (?: in | out ) [\ \t]* : [\ \t]* (?: [0-9] | \w+ [\ \t]+ (?: buffer | image ) [\ \t] )
            | expect_ (?: build_fail | build_log | printf | test_fail ) [\ \t]* :
            | expect_error [\ \t]* : [\ \t]* CL_    # Without a code it may be a label.
        ))";
        Regex::new(pattern).expect("a valid expression")
    });
    let found = STRAY.captures(&text[code.clone()])?.get(1)?;
    Some(span_of(text, found.as_str()))
}

/// The file as a program. A block that holds comment marks, as a test's name may, is blanked so
/// that the compiler does not trip over them.
pub fn program_text(text: &str, blocks: &[Span]) -> String {
    let mut program = String::with_capacity(text.len());
    let mut copied = 0;
    for block in blocks {
        let inside = &text[block.clone()];
        if inside.contains("*/") || inside.contains("/*") {
            program += &text[copied..block.start];
            program.extend(inside.matches('\n'));
            copied = block.end;
        }
    }
    program + &text[copied..]
}
