//! Imports between the folders of `src/` run one way, as the table in `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use regex::Regex;
use walkdir::WalkDir;

use crate::harness::project;

/// Each folder, with all that it may use: those that its row names, and whatever they may use.
type Layers = BTreeMap<String, BTreeSet<String>>;

/// A row may name only rows above it, which rules out cycles.
fn layers(page: &str) -> Result<Layers, String> {
    let mut layers = Layers::new();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Folder in `src/`")).skip(2);
    for row in rows.take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = row.trim_matches('|').split('|').map(str::trim).collect();
        let folder = cells[0].trim_matches(['`', '/']);
        let mut allowed = BTreeSet::new();
        for name in cells[cells.len() - 1].split(", ") {
            match (name, layers.get(name)) {
                ("nothing", _) => {}
                ("all", _) => allowed.extend(layers.keys().cloned()),
                (_, Some(further)) => allowed.extend(further.iter().cloned().chain([name.to_owned()])),
                (_, None) => return Err(format!("{folder} names {name}, which is not above it")),
            }
        }
        layers.insert(folder.to_owned(), allowed);
    }
    Ok(layers)
}

/// The names at the crate's root that a file mentions. `path` starts from `src/`.
fn roots_named(path: &str, code: &str) -> BTreeSet<String> {
    let depth = path.trim_end_matches("/mod.rs").split('/').count();
    let start = Regex::new(&format!(r"\bcrate::|(?:\bsuper::){{{depth},}}")).unwrap();
    let first_word = |text: &str| {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().to_owned()
    };
    let mut names = BTreeSet::new();
    for rest in start.find_iter(code).map(|found| &code[found.end()..]) {
        names.insert(first_word(rest));
        // A group, such as `{plan::{A, B}, value}`, names one after its brace and after each of its own commas.
        let mut open = 0;
        for (at, c) in rest.char_indices() {
            open += i32::from(c == '{') - i32::from(c == '}');
            match (open, c) {
                (..=0, _) => break,
                (1, '{' | ',') => drop(names.insert(first_word(&rest[at + 1..]))),
                _ => {}
            }
        }
    }
    names
}

fn faults(layers: &Layers, path: &str, code: &str) -> Vec<String> {
    let Some((folder, _)) = path.split_once('/') else { return Vec::new() };
    let Some(allowed) = layers.get(folder) else { return vec![format!("{folder} has no row in the table")] };
    // Unit tests are no part of the program, and may need a later stage to judge an earlier one.
    if path.ends_with("/tests.rs") || path.contains("/tests/") {
        return Vec::new();
    }
    let is_forbidden = |name: &String| layers.contains_key(name) && name != folder && !allowed.contains(name);
    roots_named(path, code)
        .into_iter()
        .filter(is_forbidden)
        .map(|name| format!("{path} uses {name}"))
        .collect()
}

#[test]
fn imports_follow_the_table() {
    let layers = layers(&fs::read_to_string(project("docs/architecture.md")).unwrap()).unwrap();
    let source = project("src");
    let mut found: BTreeSet<String> = layers
        .keys()
        .filter(|it| !source.join(it).is_dir())
        .map(|it| format!("{it} has a row but no folder"))
        .collect();
    for path in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.strip_prefix(&source).unwrap().to_str().unwrap();
            found.extend(faults(&layers, name, &fs::read_to_string(&path).unwrap()));
        }
    }
    assert!(found.is_empty(), "against docs/architecture.md: {found:#?}");
}

#[test]
fn an_import_the_wrong_way_is_found_however_it_is_written() {
    let table = |rows: &str| layers(&format!("| Folder in `src/` | May use |\n|---|---|\n{rows}"));
    let layers = table("| `low/` | nothing |\n| `mid/` | low |\n| `top/` | mid |").unwrap();
    for code in ["use crate::top::A;", "use crate::{low::{A, B}, top};", "super::super::top::f()"] {
        assert_eq!(faults(&layers, "mid/a.rs", code), ["mid/a.rs uses top"], "{code}");
    }
    assert_eq!(faults(&layers, "mid/mod.rs", "use super::top;"), ["mid/mod.rs uses top"]);
    assert_eq!(faults(&layers, "new/a.rs", ""), ["new has no row in the table"]);
    assert!(faults(&layers, "mid/a.rs", "use super::top; use crate::low::{top, B};").is_empty());
    assert!(faults(&layers, "mid/tests.rs", "use crate::top::A;").is_empty());
    assert!(faults(&layers, "top/a.rs", "use crate::low::A;").is_empty());
    assert_eq!(table("| `a/` | b |\n| `b/` | a |").unwrap_err(), "a names b, which is not above it");
}

/// Files from which following imports leads back to themselves.
fn in_circles(imports: &BTreeMap<String, BTreeSet<String>>) -> Vec<&str> {
    let leads_back = |start: &&String| {
        let (mut seen, mut pending) = (BTreeSet::new(), Vec::from_iter(&imports[*start]));
        while let Some(file) = pending.pop() {
            if seen.insert(file) {
                pending.extend(imports.get(file).into_iter().flatten());
            }
        }
        seen.contains(start)
    };
    imports.keys().filter(leads_back).map(String::as_str).collect()
}

/// The modules of `folder` that `code` imports from. A name that only `mod.rs` offers counts as `mod`,
/// which imports every file.
fn siblings_named(folder: &str, code: &str, modules: &BTreeSet<String>) -> BTreeSet<String> {
    let code = code.split("#[cfg(test)]").next().unwrap();
    let import = Regex::new(&format!(r"\b(?:super|crate::{folder})::(?:\{{([^}}]*)\}}|(\w+))")).unwrap();
    let lists = import.captures_iter(code).map(|found| found.get(1).or(found.get(2)).unwrap().as_str());
    let names = lists.flat_map(|list| list.split(',')).map(|name| name.trim().split("::").next().unwrap());
    names
        .filter(|name| !name.is_empty())
        .map(|name| if modules.contains(name) { name } else { "mod" }.to_owned())
        .collect()
}

#[test]
fn no_files_of_one_folder_import_each_other_in_a_circle() {
    for folder in ["cli", "session", "schedule"] {
        let files =
            WalkDir::new(project("src").join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
        let files: Vec<_> = files
            .filter(|path| path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs"))
            .collect();
        let stem = |path: &PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
        let modules: BTreeSet<String> = files.iter().map(stem).collect();
        let named = |path| (stem(path), siblings_named(folder, &fs::read_to_string(path).unwrap(), &modules));
        let mut imports: BTreeMap<_, _> = files.iter().map(named).collect();
        imports.insert("mod".to_owned(), modules.iter().filter(|it| *it != "mod").cloned().collect());
        assert_eq!(in_circles(&imports), [""; 0], "in {folder}");
    }
}

#[test]
fn a_circle_is_found_however_long_it_is() {
    let modules = ["a", "b", "c", "d"].map(str::to_owned).into();
    let files =
        [("a", "use super::b::B;"), ("b", "use super::{c, d};"), ("c", "crate::x::a::f()"), ("d", "")];
    let imports = files.map(|(name, code)| (name.to_owned(), siblings_named("x", code, &modules))).into();
    assert_eq!(in_circles(&imports), ["a", "b", "c"]);
}

#[test]
fn one_name_means_one_type() {
    let definition = Regex::new(
        r"(?m)^\s*(?:pub(?:\(\w+\))? )?(?:struct|enum|trait) ([A-Z]\w*)|^(?:pub(?:\(\w+\))? )?type (\w+)",
    )
    .unwrap();
    let mut places: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for path in WalkDir::new(project("src")).into_iter().map(|entry| entry.unwrap().into_path()) {
        let code = if path.extension().is_some_and(|it| it == "rs") {
            fs::read_to_string(&path).unwrap()
        } else {
            continue;
        };
        for found in definition.captures_iter(&code) {
            places
                .entry(found.get(1).or(found.get(2)).unwrap().as_str().to_owned())
                .or_default()
                .push(path.clone());
        }
    }
    places.retain(|name, paths| paths.len() > 1 && name != "Result");
    assert!(places.is_empty(), "{places:#?}");
}
