//! Finds the configuration among the comments of a `.cl` file.

use super::sections::{SectionName, header};
use crate::format::context::Context;
use crate::format::text::{offset_in, span_of};
use crate::format::{Diagnostic, Span};
use crate::plan::Line;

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
                let warning = Diagnostic::warning(
                    opener.clone(),
                    "this block has no section line, so it is a plain comment",
                );
                context.report(warning.with_help("start it with `[config]`"));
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
    check_portability(context, &blocks);
    blocks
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

/// For a file with no block: finds tests that are passed over, as they are after `/*` or behind
/// Doxygen's stars, and says so.
pub fn stray_tests(context: &mut Context) -> Option<(Line, String)> {
    let text = context.text;
    let lines = || text.lines().map(|line| line.trim_start_matches([' ', '\t', '*', '/']));
    let name = lines().filter_map(header).find(|&name| name == "config" || name == "test")?;
    let span = span_of(text, name);
    let message = "this section is outside any `/*!` block, so the file is only a build test";
    context.report(Diagnostic::warning(span.clone(), message));
    lines().any(|line| line.starts_with("arg_out")).then(|| (context.line(&span), message.to_owned()))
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
