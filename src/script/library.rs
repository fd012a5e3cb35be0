//! The helpers that scripts share. Each paragraph of a file in `library/` is one function or one
//! declaration, and comes after all that it uses.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::parser::{LibraryItem, parse_item, tokens};
use super::{CDeclaration, Helper};

const FILES: [&str; 8] = [
    include_str!("library/facts.c"),
    include_str!("library/events.c"),
    include_str!("library/memory.c"),
    include_str!("library/images.c"),
    include_str!("library/programs.c"),
    include_str!("library/threads.c"),
    include_str!("library/ways.c"),
    include_str!("library/extensions.c"),
];

pub static LIBRARY: LazyLock<Library> = LazyLock::new(Library::read);

#[derive(Default)]
pub struct Library {
    pub helpers: HashMap<&'static str, Helper<'static>>,
    /// They start as zeroes, and last as long as the worker.
    pub globals: Vec<CDeclaration<'static>>,
    /// Each paragraph, with the names that it defines.
    paragraphs: Vec<(&'static str, Vec<&'static str>)>,
}

impl Library {
    fn read() -> Self {
        let mut library = Self::default();
        for paragraph in FILES.iter().flat_map(|file| file.trim_end().split("\n\n")) {
            let names = match parse_item(paragraph).expect("a unit test has read it") {
                LibraryItem::Helper(helper) => {
                    let name = helper.name;
                    library.helpers.insert(name, *helper);
                    vec![name]
                }
                LibraryItem::Globals(globals) => {
                    let names = globals.iter().map(|global| global.name).collect();
                    library.globals.extend(globals);
                    names
                }
            };
            library.paragraphs.push((paragraph, names));
        }
        library
    }

    /// The paragraphs that `script` needs, in order.
    pub fn needed_by(&self, script: &str) -> Vec<&'static str> {
        let (mut wanted, mut needed): (HashSet<&str>, _) = (tokens(script).collect(), Vec::new());
        for (paragraph, names) in self.paragraphs.iter().rev() {
            if names.iter().any(|name| wanted.contains(name)) {
                wanted.extend(tokens(paragraph));
                needed.insert(0, *paragraph);
            }
        }
        needed
    }
}
