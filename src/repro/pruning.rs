//! Takes the kernels that a case does not launch out of its source. It reads no macros, so only a
//! trial on the device shows that the rest still does the same.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::plan::{Code, Plan, code_words, logical_lines};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    /// Those that are written out, and that nothing else names.
    Kernels,
    /// Also each use of a macro at the top level whose first argument is in no launched kernel's name.
    KernelsAndMacros,
}

/// Something at the top level, with the comment above it and the blank lines below.
#[derive(Default)]
struct TopLevelItem {
    written: String,
    /// Without comments and literals.
    code: String,
    has_directive: bool,
}

/// `plan` has one case. `None` if there is nothing to take out.
pub fn pruned(plan: &Plan, pruning: Pruning) -> Option<Plan> {
    let case = plan.cases.first()?;
    let launches = case.steps()?.procedure.launches();
    let mut smaller = plan.clone();
    let mut has_changed = false;
    for id in &case.programs {
        let program = &mut smaller.programs[id.0];
        let Code::Source(source) = &mut program.recipe.code else { continue };
        let kernels = launches.iter().map(|launch| &launch.kernel).chain(&program.recipe.required_kernel);
        let text = without_others(&source.text, &Vec::from_iter(kernels.map(String::as_str)), pruning);
        if *text != *source.text && program.text_checks.is_empty() && !source.text.contains("__LINE__") {
            (source.text, has_changed) = (text.into(), true);
        }
    }
    has_changed.then_some(smaller)
}

fn regex(text: &str) -> Regex {
    Regex::new(text).expect("it is a valid expression")
}

static MACRO_USE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?s)^\s*[A-Z][A-Z0-9_]*\(\s*(\w+)[^{]*\);?\s*$"));

fn without_others(text: &str, wanted: &[&str], pruning: Pruning) -> String {
    static KERNEL: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^[^{;]*?\b(?:__)?kernel\b[^{;]*?\bvoid\s+(\w+)\s*\([^{;]*\{"));
    let items = top_level_items(text);
    let mut mentions: HashMap<&str, usize> = HashMap::new();
    let words = items.iter().flat_map(|item| code_words(&item.code));
    words.for_each(|word| *mentions.entry(word).or_default() += 1);
    let is_other = |item: &TopLevelItem| match (KERNEL.captures(&item.code), MACRO_USE.captures(&item.code)) {
        _ if item.has_directive => false,
        (Some(kernel), _) => !wanted.contains(&&kernel[1]) && mentions.get(&kernel[1]) == Some(&1),
        (_, Some(used)) => {
            pruning == Pruning::KernelsAndMacros && !wanted.iter().any(|it| it.contains(&used[1]))
        }
        _ => false,
    };
    items.iter().filter(|item| !is_other(item)).map(|item| &*item.written).collect()
}

fn top_level_items(text: &str) -> Vec<TopLevelItem> {
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| regex(r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"#));
    let (mut items, mut depth, mut has_ended) = (Vec::<TopLevelItem>::new(), 0, true);
    for line in logical_lines(text) {
        let (code, is_blank) = (LITERAL.replace_all(&line.code, "0"), line.written.trim().is_empty());
        // What looked like the use of a macro was the head of a function.
        if items.is_empty() || (has_ended && !is_blank && !code.trim_start().starts_with('{')) {
            items.push(TopLevelItem::default());
        }
        let Some(item) = items.last_mut() else { break };
        item.written += line.written;
        item.code += &code;
        if line.directive().is_some() {
            item.has_directive |= depth == 0 || !code.contains("pragma");
            has_ended = depth == 0;
        } else {
            depth += code.matches('{').count().cast_signed() - code.matches('}').count().cast_signed();
            let so_far = item.code.trim_end();
            let is_whole = so_far.ends_with(['}', ';']) || (so_far.is_empty() && is_blank);
            has_ended = depth == 0
                && (is_whole
                    || (so_far.ends_with(')') && MACRO_USE.is_match(&item.code))
                    || (has_ended && is_blank));
        }
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_kernels_go_with_their_comments_and_all_else_stays() {
        let kept = "// The file.\n\n#define K(t) kernel void k_##t(void) {}\nint helper(void) { return '}'; }\n\
                    kernel void called(void) {}\nkernel void a(void) { called(); }\n\
                    kernel void odd(void) {\n#endif\n}\nK(int)\n";
        let other = "// About b.\n__attribute__((x))\n__kernel void\nb(void)\n{\n  printf(\"}\");\n}\n\n";
        let text = format!("{kept}{other}K(char);\n");
        assert_eq!(without_others(&text, &["a", "k_int"], Pruning::Kernels), format!("{kept}K(char);\n"));
        assert_eq!(without_others(&text, &["a", "k_int"], Pruning::KernelsAndMacros), kept);
    }
}
