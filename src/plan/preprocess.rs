//! OpenCL C as the preprocessor first sees it: whole lines, with no comments. Conditions are not
//! evaluated and macros are not expanded.

/// One line, with those that a backslash or an open comment joins to it.
pub struct LogicalLine<'a> {
    pub written: &'a str,
    /// Each comment is a space.
    pub code: String,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Directive<'a> {
    Include {
        name: &'a str,
        is_angled: bool,
    },
    /// Looks for a file in a way that only a preprocessor can follow: by a macro, `__has_include` or the like.
    ComputedInclude,
    PragmaOnce,
    Other,
}

/// The lines of `text`, which must end them with `\n`.
pub fn logical_lines(text: &str) -> impl Iterator<Item = LogicalLine<'_>> {
    let (mut lines, mut end) = (text.split_inclusive('\n'), 0);
    std::iter::from_fn(move || {
        let (start, mut code, mut joined, mut in_comment) = (end, String::new(), String::new(), false);
        for line in lines.by_ref() {
            end += line.len();
            let head = ["\\", "??/"].iter().find_map(|mark| line.trim_end().strip_suffix(mark));
            joined += head.unwrap_or(line);
            if head.is_none() || end == text.len() {
                in_comment = add_code(&std::mem::take(&mut joined), in_comment, &mut code);
                if !in_comment {
                    break;
                }
            }
        }
        (end > start).then(|| LogicalLine { written: &text[start..end], code })
    })
}

/// The names and numbers in `code`, in order.
pub fn code_words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Adds what is no comment to `code`, and returns whether a comment is still open.
fn add_code(mut rest: &str, mut in_comment: bool, code: &mut String) -> bool {
    loop {
        if in_comment {
            let Some((_, after)) = rest.split_once("*/") else { return true };
            rest = after;
            code.push(' ');
        }
        let (plain, marked) = rest.split_at(rest.find(['/', '"', '\'', '<']).unwrap_or(rest.len()));
        *code += plain;
        let length = match marked.as_bytes() {
            [] | [b'/', b'/', ..] => return false,
            [b'/', b'*', ..] => 0,
            [b'<', ..] if code.trim_end().ends_with("include") => marked.find('>').unwrap_or(1),
            [quote @ (b'"' | b'\''), inside @ ..] => {
                let mut is_escaped = false;
                let is_end = |byte: &u8| {
                    let was_escaped = is_escaped;
                    is_escaped = *byte == b'\\' && !was_escaped;
                    byte == quote && !was_escaped
                };
                inside.iter().position(is_end).map_or(marked.len(), |at| at + 2)
            }
            _ => 1,
        };
        *code += &marked[..length];
        in_comment = length == 0;
        rest = &marked[if in_comment { "/*".len() } else { length }..];
    }
}

impl LogicalLine<'_> {
    pub fn directive(&self) -> Option<Directive<'_>> {
        let line = ["#", "%:", "??="].iter().find_map(|mark| self.code.trim().strip_prefix(mark))?.trim();
        let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
        let between = |open, close| Some(rest.trim().strip_prefix(open)?.split_once(close)?.0);
        Some(match (word, between('"', '"'), between('<', '>')) {
            ("include", Some(name), _) => Directive::Include { name, is_angled: false },
            ("include", _, Some(name)) => Directive::Include { name, is_angled: true },
            ("include" | "import" | "embed", ..) => Directive::ComputedInclude,
            ("pragma", ..) if rest.trim() == "once" => Directive::PragmaOnce,
            _ if rest.contains("__has_include") || rest.contains("__has_embed") => Directive::ComputedInclude,
            _ => Directive::Other,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_include_is_found_where_the_compiler_finds_one() {
        let found = |text| {
            logical_lines(text).any(|line| matches!(line.directive(), Some(Directive::Include { name, .. }) if name.ends_with("a.h")))
        };
        for text in [
            "#inc\\\nlude \\ \n \"a.h\"\\",
            "/* 1\n2 */ # /**/ include /* \"b.h\" */ <x//a.h> // c",
            "char *s = \"\\\"/*\", c = '\"'; // /*\n%:include<a.h>",
            "#if 0\nit's /*\n#endif\n??=include \"a.h\"",
        ] {
            assert!(found(text), "{text}");
        }
        for text in [
            "/*\n#include \"a.h\"\n*/",
            "/*/\n#include \"a.h\"",
            "// \\\n#include \"a.h\"",
            "char *s = \"\\\n#include <a.h>\";",
            "char c = '\"'; /*\n#include \"a.h\" */",
        ] {
            assert!(!found(text), "{text}");
        }
    }
}
