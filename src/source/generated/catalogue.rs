//! The generated tests as files and cases.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::{groups, images, litmus};
use crate::device::Version;
use crate::format::Parsed;
use crate::plan::{CaseName, Depth, FileId, Language, Plan, ProgramId, Requirement, Steps};
use crate::source::listing::{Listing, Source, SuiteName};

pub const GENERATED_PREFIX: &str = "generated/";

/// For what came with OpenCL C 2.0.
pub(super) const SINCE_2_0: Language =
    Language::Exactly { version: Version::V3_0, substitute: Some(Version::V2_0) };

pub(super) struct TableFile {
    /// Its id, after the prefix.
    pub name: String,
    pub language: Language,
    pub cases: Box<dyn Fn() -> Vec<TableCase> + Send + Sync>,
}

pub(super) struct TableCase {
    pub name: String,
    pub source: String,
    pub requirements: Vec<Requirement>,
    /// The expected values take time, so only a case that runs gets its steps.
    pub steps: Box<dyn Fn(ProgramId, Depth) -> Steps>,
}

static FILES: LazyLock<Vec<(FileId, TableFile)>> = LazyLock::new(|| {
    let files = images::files().chain(groups::files()).chain(litmus::files());
    files.map(|file| (FileId::new(&format!("{GENERATED_PREFIX}{}", file.name)), file)).collect()
});

pub struct Generated {
    wanted: Vec<&'static (FileId, TableFile)>,
    depth: Depth,
}

impl Generated {
    pub fn new(is_wanted: impl Fn(&FileId) -> bool, depth: Depth) -> Self {
        Self { wanted: FILES.iter().filter(|it| is_wanted(&it.0)).collect(), depth }
    }

    pub fn has_file(id: &str) -> bool {
        id.starts_with(GENERATED_PREFIX) && FILES.iter().any(|it| it.0.as_str() == id)
    }

    fn plan(&self, index: usize, has_steps: impl Fn(&CaseName) -> bool) -> Plan {
        let ((id, file), mut plan) = (self.wanted[index], Plan::default());
        for TableCase { name, source, requirements, steps } in (file.cases)() {
            let program = plan.add_source(id, &source, file.language);
            let steps =
                if has_steps(&CaseName::new(&name)) { steps(program, self.depth) } else { Steps::default() };
            plan.add_steps(&name, program, requirements, steps);
        }
        plan
    }
}

impl Source for Generated {
    fn list(&self) -> Vec<Listing> {
        self.wanted.iter().map(|it| Listing::generated(it.0.clone(), Some(SuiteName::Generated))).collect()
    }

    fn load(&self, index: usize) -> Parsed {
        let plan = self.plan(index, |_| false);
        let digest = plan.source_digest();
        Parsed::generated(plan, digest)
    }

    fn fill(&self, index: usize, outline: Plan) -> Plan {
        let wanted: HashSet<&CaseName> = outline.cases.iter().map(|case| &case.name).collect();
        self.plan(index, |name| wanted.contains(name)).narrowed(&wanted)
    }

    fn holds(&self, name: &str) -> bool {
        Self::has_file(name)
    }
}
