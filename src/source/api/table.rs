//! Reads the tables. docs/contributing.md describes their rows.

use std::collections::HashSet;
use std::sync::Arc;

use super::catalogue::ApiCase;
use super::{commands, queries};

/// Between the cells of a row.
const CELLS: &str = " :: ";

/// One `==` block, after its `with` row has been put in.
#[derive(Default)]
pub struct TableBlock {
    /// What every case starts with.
    pub given: String,
    /// The one call that `refuses` rows make, with `given`'s variables as its arguments.
    pub call: String,
    /// What must hold once the call has done its work.
    pub after: String,
    /// Each name, with its script.
    pub cases: Vec<(String, String)>,
    /// The same for those that need not be repeated for each `with` row.
    pub shared_cases: Vec<(String, String)>,
}

impl TableBlock {
    /// A case that changes `given`'s variables so that the call breaks one rule.
    pub fn refusal(&self, codes: &str, change: &str, first: &str) -> String {
        let Self { given, call, .. } = self;
        let call = call.split_once(" = ").map_or(&**call, |assignment| assignment.1);
        let codes = Vec::from_iter(codes.split(' ').map(|code| match code {
            _ if code.starts_with("CL_") => code.to_owned(),
            _ => format!("CL_INVALID_{code}"),
        }));
        let no_event = if call.contains(commands::EVENT_ARGUMENTS) { "expect(event == NULL);\n" } else { "" };
        format!(
            "{first}\n{given}\n{change}\ncl_ulong references = count_references();\nfails({call}, {});\n{no_event}\
             expect_unchanged(); expect_no_leak(references);",
            codes.join(", ")
        )
    }

    fn read(rows: &[(&str, String)]) -> Self {
        let mut block = Self::default();
        let one = |key: &str| rows.iter().find(|row| row.0 == key).map(|row| row.1.clone());
        (block.given, block.after) = (one("given").unwrap_or_default(), one("after").unwrap_or_default());
        block.call = one("call").unwrap_or_default();
        if let Some(command) = one("command") {
            let shapes = rows.iter().filter(|row| row.0 == "shape");
            commands::add_cases(&mut block, &command, &Vec::from_iter(shapes.map(|row| cells(&row.1))));
        } else if let Some(query) = one("query") {
            let names = rows.iter().filter(|row| row.0 == "name");
            queries::add_cases(&mut block, &query, &Vec::from_iter(names.map(|row| cells(&row.1))));
        } else if !block.call.is_empty() && one("after").is_some() {
            let Self { given, call, after, .. } = &block;
            let script = format!("{given}\n{call};\n{after}");
            let untold =
                call.contains("&status").then(|| script.replace(call, &call.replace("&status", "NULL")));
            block.cases.push(("succeeds".to_owned(), script));
            block
                .cases
                .extend(untold.map(|script| ("succeeds with no place for its status".to_owned(), script)));
        }
        for (key, text) in rows {
            match (*key, cells(text)) {
                ("case", [name, script, ..]) => {
                    let script = script.replace("CALL", &block.call);
                    block.cases.push((name.to_owned(), format!("{}\n{script}", block.given)));
                }
                ("alone", [name, script, ..]) => block.cases.push((name.to_owned(), script.to_owned())),
                ("refuses", [name, codes, change, first]) => {
                    block.cases.push((format!("refuses {name}"), block.refusal(codes, change, first)));
                }
                ("null", _) => {
                    for (variable, codes) in text.split(", ").filter_map(|pair| pair.split_once(' ')) {
                        let script = block.refusal(codes, &format!("{variable} = NULL;"), "");
                        block.shared_cases.push((format!("refuses NULL as {variable}"), script));
                    }
                }
                ("given" | "after" | "call" | "command" | "query" | "name" | "shape" | "with", _) => {}
                _ => unreachable!("a unit test has read the row `{key}`"),
            }
        }
        block
    }
}

fn cells(row: &str) -> [&str; 4] {
    let mut cells = row.split(CELLS.trim_end()).map(str::trim);
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

/// A row is `key: text`, and goes on over the indented lines below it.
fn rows_of(block: &str) -> Vec<(&str, String)> {
    let mut rows: Vec<(&str, String)> = Vec::new();
    for line in block.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (line.strip_prefix("  "), rows.last_mut()) {
            (Some(more), Some(row)) => row.1 += &format!("\n{more}"),
            _ => rows.push(
                line.split_once(':')
                    .map_or((line, String::new()), |(key, text)| (key, text.trim().to_owned())),
            ),
        }
    }
    rows
}

pub(super) fn cases(group: &str, table: &str) -> Vec<ApiCase> {
    let (mut all, mut shared) = (Vec::new(), HashSet::new());
    for (head, body) in table.split("\n== ").skip(1).filter_map(|block| block.split_once('\n')) {
        let ([subject, section, ..], rows) = (cells(head), rows_of(body));
        let variants = Vec::from_iter(rows.iter().filter(|row| row.0 == "with").map(|row| &*row.1));
        for variant in if variants.is_empty() { vec![""] } else { variants } {
            let values = Vec::from_iter(variant.split(CELLS));
            let filled = |text: &str| {
                (1..)
                    .zip(&values)
                    .fold(text.to_owned(), |text, (at, value)| text.replace(&format!("${at}"), value))
            };
            let block = TableBlock::read(&Vec::from_iter(rows.iter().map(|row| (row.0, filled(&row.1)))));
            let is_own_subject = variant.is_empty() || subject.contains("$1");
            let subject = format!("{group}/{}", filled(subject));
            let suffix = if is_own_subject { String::new() } else { format!(" ({})", values[0]) };
            let own = block.cases.into_iter().map(|(name, script)| (name + &suffix, script));
            let new = block
                .shared_cases
                .into_iter()
                .filter(|case| shared.insert((subject.clone(), case.0.clone())));
            all.extend(own.chain(new).map(|(name, script)| {
                let lines = Vec::from_iter(script.lines().filter(|line| !line.is_empty()));
                ApiCase {
                    subject: subject.clone(),
                    name,
                    section: filled(section),
                    script: Arc::new(lines.join("\n")),
                }
            }));
        }
    }
    all
}
