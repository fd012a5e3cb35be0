//! The programs of a script: one for each pair of source text and options as the driver gets them,
//! however many pipelines share it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::options::CompileOptions;
use crate::device::Version;
use crate::format::context::Context;
use crate::format::vacuity;
use crate::plan::{Code, Language, Program, ProgramId, SourceText};

/// Shaders with the same text have the same id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SourceId(usize);

#[derive(Default)]
pub struct Programs {
    sources: Vec<SourceText>,
    blank_sources: HashSet<SourceId>,
    source_ids: HashMap<Arc<str>, SourceId>,
    /// Each with the options that any of its pipelines had to drop.
    programs: Vec<(Program, BTreeSet<String>)>,
    program_ids: HashMap<(SourceId, String, Version), ProgramId>,
}

impl Programs {
    pub fn add_source(&mut self, source: SourceText) -> SourceId {
        *self.source_ids.entry(source.text.clone()).or_insert_with(|| {
            let id = SourceId(self.sources.len());
            self.blank_sources.extend((!vacuity::has_code(&source.text)).then_some(id));
            self.sources.push(source);
            id
        })
    }

    pub fn is_blank(&self, source: SourceId) -> bool {
        self.blank_sources.contains(&source)
    }

    /// The program, and how many bytes of source this adds to what a worker is sent.
    pub fn add(
        &mut self,
        context: &Context,
        source: SourceId,
        options: &CompileOptions,
    ) -> (ProgramId, usize) {
        let mut added_bytes = 0;
        let key = (source, options.for_driver(), options.version);
        let id = *self.program_ids.entry(key).or_insert_with(|| {
            let source = self.sources[source.0].clone();
            added_bytes = source.text.len();
            self.programs.push((program(context, source, options), BTreeSet::new()));
            ProgramId(self.programs.len() - 1)
        });
        self.programs[id.0].1.extend(options.dropped.iter().cloned());
        (id, added_bytes)
    }

    pub fn is_empty(&self) -> bool {
        self.programs.is_empty()
    }

    pub fn finish(self) -> Vec<Program> {
        let with_note = |(mut program, dropped): (Program, BTreeSet<String>)| {
            if !dropped.is_empty() {
                let dropped = Vec::from_iter(dropped).join(" ");
                program.notes.push(format!("dropped options that are not OpenCL's: {dropped}"));
            }
            program
        };
        self.programs.into_iter().map(with_note).collect()
    }
}

fn program(context: &Context, source: SourceText, options: &CompileOptions) -> Program {
    let substitute = (options.version == Version::V2_0).then_some(Version::V3_0);
    let language = Language::Exactly { version: options.version, substitute };
    let mut program = Program::new(Code::Source(source), options.for_driver(), language);
    program.recipe.include_folders = context.include_folders();
    program
}
