//! A program's source as it stands alone: without the tests that its file held in comments.

use crate::plan::{BuildText, Program, SourceText, logical_lines};

/// Lines keep their numbers in the test's file only if `__LINE__` or a log pattern depends on them.
/// Otherwise a build log should point into the new file.
pub fn standalone_source(source: &SourceText, program: &Program) -> String {
    let text = &*source.text;
    let has_patterns = program.checks(BuildText::Log);
    let is_numbered = has_patterns || text.contains("__LINE__");
    // The log that the patterns see names the test's own file.
    let name = source.origin.replace(|c: char| c.is_control() || c == '"' || c == '\\', "_");
    let name = if has_patterns { format!(" \"{name}\"") } else { String::new() };

    let (mut alone, mut number, mut follows_gap) = (String::new(), source.lines_before + 1, true);
    for line in logical_lines(text) {
        let written = line.written.trim();
        let is_block = line.code.trim().is_empty() && written.starts_with("/*!") && written.ends_with("!*/");
        if is_block || (alone.is_empty() && line.written == "\n") {
            follows_gap = true;
        } else {
            if std::mem::take(&mut follows_gap) && is_numbered {
                alone += &format!("#line {number}{name}\n");
            }
            alone += line.written;
        }
        number += line.written.matches('\n').count();
    }
    // Drivers crash on an empty source.
    if alone.ends_with('\n') { alone } else { alone + "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::Version;
    use crate::plan::{Code, Language};

    fn alone(text: &str) -> String {
        let source = SourceText { origin: "a.cl".to_owned(), text: text.into(), lines_before: 0 };
        let language = Language::Between { min: Version::V1_0, max: None };
        standalone_source(&source, &Program::new(Code::Source(source.clone()), String::new(), language))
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
