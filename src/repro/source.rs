//! A program's source as it stands alone: without the tests that its file held in comments.

use std::ops::Range;

use crate::plan::{Program, SourceText};

/// Lines keep the numbers of the test's file only where the outcome could turn on them, because a
/// reader is better served by a log that points into the file at hand.
pub fn standalone(source: &SourceText, program: &Program) -> String {
    let text = &*source.text;
    let has_patterns = !program.log_patterns.is_empty();
    let is_numbered = has_patterns || text.contains("__LINE__");
    // The log that the patterns see names the test's own file.
    let name = source.origin.replace(|c: char| c.is_control() || c == '"' || c == '\\', "_");
    let name = if has_patterns { format!(" \"{name}\"") } else { String::new() };

    let mut alone = String::new();
    let mut from = 0;
    for block in test_blocks(text).into_iter().chain(std::iter::once(text.len()..text.len())) {
        let piece = &text[from..block.start];
        let piece = if alone.is_empty() { piece.trim_start_matches('\n') } else { piece };
        if is_numbered && !piece.is_empty() {
            let line = source.lines_before + text[..block.start - piece.len()].matches('\n').count() + 1;
            alone += &format!("#line {line}{name}\n");
        }
        alone += piece;
        from = block.end;
    }
    // Drivers crash on an empty source.
    if alone.ends_with('\n') { alone } else { alone + "\n" }
}

/// The `/*!` ... `!*/` comments that fill whole lines, each with its last line's end.
fn test_blocks(text: &str) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..].find(['/', '"']).map(|found| at + found) {
        let rest = &text[start..];
        let length = if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + "/**/".len())
        } else if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(string) = rest.strip_prefix('"') {
            string.find(['"', '\n']).map_or(rest.len(), |end| end + 2)
        } else {
            1
        };
        at = start + length;
        if rest.starts_with("/*!") && rest[..length].ends_with("!*/") {
            let before = text[..start].trim_end_matches([' ', '\t']);
            let after = text[at..].trim_start_matches([' ', '\t']);
            if (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n'))
            {
                blocks.push(before.len()..text.len() - after.len().saturating_sub(1));
            }
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::Version;
    use crate::plan::{Code, Language};

    fn alone(text: &str) -> String {
        let source = SourceText { origin: "a.cl".to_owned(), text: text.into(), lines_before: 0 };
        let language = Language::Between { min: Version::V1_0, max: None };
        standalone(&source, &Program::new(Code::Source(source.clone()), String::new(), language))
    }

    #[test]
    fn tests_go_and_other_comments_stay() {
        assert_eq!(alone("/*!\n[config]\n!*/\n\n/*! doc */\nint a;"), "/*! doc */\nint a;\n");
        assert_eq!(alone("// /*!\nint a;\n// !*/\n"), "// /*!\nint a;\n// !*/\n");
        assert_eq!(alone("/*!\n!*/"), "\n");
    }

    #[test]
    fn a_source_that_reads_its_line_numbers_keeps_them() {
        assert_eq!(
            alone("int a;\n/*!\n!*/\nint b = __LINE__;\n"),
            "#line 1\nint a;\n#line 4\nint b = __LINE__;\n"
        );
    }
}
