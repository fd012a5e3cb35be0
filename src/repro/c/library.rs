//! The C helpers, and the choice of those that a case needs.
//!
//! A fragment is a list of items, each a paragraph that starts in the first column. An item goes
//! into a program if the program mentions a name that it defines, so an item must come after those
//! that it uses, and no local variable may share a helper's name. `#include` lines move to the top.
//! A line that ends in `// with NAME...` is kept only if the case itself mentions one of the names.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;

const HEAD: &str = include_str!("head.c");
const MAIN: &str = include_str!("main.c");
pub const FOR_STEPS: [&str; 11] = [
    include_str!("library/process.c"),
    include_str!("library/device.c"),
    include_str!("library/program.c"),
    include_str!("library/types.c"),
    include_str!("library/data.c"),
    include_str!("library/objects.c"),
    include_str!("library/kernels.c"),
    include_str!("library/signature.c"),
    include_str!("library/rules.c"),
    include_str!("library/checks.c"),
    include_str!("library/printed.c"),
];

/// A test of the host API brings most of its helpers along.
pub const FOR_HOST_CALLS: [&str; 3] = [FOR_STEPS[0], FOR_STEPS[1], include_str!("library/calls.c")];

/// The whole program. `settings` are macros for the helpers, and `case` defines `run_case`.
pub fn assemble(fragments: &[&'static str], settings: &str, case: &str) -> String {
    let own: HashSet<&str> = mentions(case).collect();
    let mut wanted: HashSet<&str> = mentions(MAIN).chain(own.iter().copied()).collect();
    let mut chosen = vec![case.lines().collect(), MAIN.lines().collect()];
    for item in items(fragments).into_iter().rev() {
        if definitions(item).any(|name| wanted.contains(name)) {
            let lines: Vec<&str> = item.lines().filter_map(|line| kept(line, &own)).collect();
            wanted.extend(lines.iter().flat_map(|line| mentions(line)));
            chosen.push(lines);
        }
    }
    let is_include = |line: &mut &str| line.starts_with("#include");
    let includes: BTreeSet<&str> =
        chosen.iter_mut().flat_map(|lines| lines.extract_if(.., is_include)).collect();
    let head = [HEAD.to_owned() + &Vec::from_iter(includes).join("\n"), settings.to_owned()];
    head.into_iter().chain(chosen.iter().rev().map(|lines| lines.join("\n"))).collect::<Vec<_>>().join("\n\n")
        + "\n"
}

fn kept<'a>(line: &'a str, mentioned: &HashSet<&str>) -> Option<&'a str> {
    match line.split_once(" // with ") {
        Some((code, names)) => names.split(' ').any(|name| mentioned.contains(name)).then_some(code),
        None => Some(line),
    }
}

fn items(fragments: &[&'static str]) -> Vec<&'static str> {
    fragments.iter().flat_map(|fragment| fragment.trim_end().split("\n\n")).collect()
}

fn definitions(item: &str) -> impl Iterator<Item = &str> {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r"#define (\w+)",
            r"(?:_Noreturn )?static [\w *]*?(\w+)(?:[(\[;]| =)",
            r"(?:typedef .*)?\} (\w+);",
            r"typedef \w+ (\w+)\(",
            r"enum \{ (\w+)",
        ];
        Regex::new(&format!("(?m-u)^(?:{})", forms.join("|").replace('.', r"[ -~]")))
            .expect("a valid expression")
    });
    DEFINITION
        .captures_iter(item)
        .filter_map(|groups| groups.iter().skip(1).flatten().next())
        .map(|name| name.as_str())
}

/// The identifiers in `code`, other than members. Strings hold text from tests, which must not count.
fn mentions(code: &str) -> impl Iterator<Item = &str> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"/\*.*?\*/|//.*|"(?:[^"\\]|\\.)*"|(?:\.|->)?[0-9A-Za-z_]+"#).expect("a valid expression")
    });
    let tokens = TOKEN.find_iter(code).map(|token| token.as_str());
    tokens.filter(|token| token.starts_with(|c: char| c.is_ascii_alphabetic()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_defines_a_name_and_comes_before_its_users() {
        let mut used = HashSet::new();
        for item in items(&FOR_STEPS) {
            assert!(definitions(item).count() > 0, "{item}");
            assert_eq!(definitions(item).find(|name| used.contains(name)), None, "{item}");
            used.extend(mentions(item));
        }
    }

    #[test]
    fn only_code_calls_for_a_helper() {
        let program =
            assemble(&FOR_STEPS, "", r#"/* split_mix */ f("\" widen_half", x.narrow_half, narrow_float);"#);
        let has = |name| program.contains(&format!(" {name}("));
        assert_eq!(
            ["split_mix", "widen_half", "narrow_half", "narrow_float"].map(has),
            [false, false, false, true]
        );
    }
}
