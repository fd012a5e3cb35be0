//! Every example of a test file below `docs/` passes. The guide's fails on purpose, and is left to `guide.rs`.

use std::fs;

use walkdir::WalkDir;

use crate::extensions::spirv_sandbox;
use crate::harness::{Driver, Sandbox, project};

/// The name of a fence, and the extension of the file that it holds.
const FENCES: [(&str, &str); 3] = [("```opencl", "cl"), ("```ini", "program_test"), ("```amber", "amber")];

/// Each example, as a file that is named after its page's path and its line.
fn examples() -> Vec<(String, String)> {
    let mut examples = Vec::new();
    let docs = project("docs");
    for page in WalkDir::new(&docs).into_iter().map(|entry| entry.unwrap().into_path()) {
        if page.extension().is_none_or(|extension| extension != "md") || page == docs.join("guide.md") {
            continue;
        }
        let stem = page.strip_prefix(&docs).unwrap().with_extension("");
        let text = fs::read_to_string(&page).unwrap();
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            if let Some((_, extension)) = FENCES.iter().find(|fence| fence.0 == line) {
                let body: Vec<&str> =
                    lines.by_ref().map(|it| it.1).take_while(|&line| line != "```").collect();
                let name = format!("{}-{number}.{extension}", stem.display());
                examples.push((name, body.join("\n") + "\n"));
            }
        }
    }
    examples
}

fn all_pass(sandbox: &Sandbox, wanted: impl Fn(&str) -> bool) {
    let mut examples = examples();
    examples.retain(|(_, text)| wanted(text));
    for (name, text) in &examples {
        sandbox.write(name, text);
    }
    let checked = sandbox.clcheck(&["check", ".", "--deny-warnings"]);
    assert_eq!(checked.status, 0, "{}{}", checked.stdout, checked.stderr);
    let run = sandbox.run(&["."]);
    let outcomes = run.outcomes();
    assert!(outcomes.split(' ').all(|outcome| outcome == "pass"), "{}", run.text);
    assert!(run.cases().len() >= examples.len(), "{}", run.text);
}

#[test]
fn examples_in_opencl_c() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    all_pass(&sandbox, |text| !text.contains("[program spirv]"));
}

#[test]
fn examples_in_spirv() {
    let Some(sandbox) = spirv_sandbox() else { return };
    all_pass(&sandbox, |text| text.contains("[program spirv]"));
}
