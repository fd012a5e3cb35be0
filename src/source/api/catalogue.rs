//! The tests of the host API, with one file for each subject.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use xxhash_rust::xxh3::xxh3_64;

use super::{sequences, table};
use crate::format::Parsed;
use crate::plan::{Body, Case, CaseName, FileId, HostCalls, HostScript, Line, Plan};
use crate::source::listing::{Listing, Source, SuiteName};

pub const API_PREFIX: &str = "api/";

macro_rules! tables {
    ($($group:literal)+) => { [$(($group, include_str!(concat!("tables/", $group, ".txt")))),+] };
}

const TABLES: [(&str, &str); 15] = tables!(
    "platforms" "devices" "contexts" "queues" "buffers" "transfers" "images" "ways" "svm" "programs" "kernels" "launches" "events"
    "extensions" "command-buffers"
);

pub(super) struct ApiCase {
    /// With its group.
    pub subject: String,
    pub name: String,
    pub section: String,
    pub script: Arc<dyn HostScript>,
}

static SUBJECTS: LazyLock<Vec<(FileId, Vec<Case>)>> = LazyLock::new(|| {
    let mut subjects: Vec<(FileId, Vec<Case>)> = Vec::new();
    let cases = TABLES.iter().flat_map(|(group, text)| table::cases(group, text)).chain(sequences::cases());
    for ApiCase { subject, name, section, script } in cases {
        let id = FileId::new(&format!("{API_PREFIX}{subject}"));
        let case = Case::new(
            CaseName::new(&name),
            Line::NONE,
            Vec::new(),
            Body::Calls(HostCalls { section, script }),
        );
        match subjects.iter_mut().rfind(|known| known.0 == id) {
            Some(known) => known.1.push(case),
            None => subjects.push((id, vec![case])),
        }
    }
    subjects
});

#[derive(Debug, thiserror::Error)]
#[error("`{}` is no group or subject of the API's tests; `clcheck list --suite api` shows the ids", .0.display())]
pub struct UnknownSubject(PathBuf);

pub struct HostApi {
    wanted: Vec<&'static (FileId, Vec<Case>)>,
}

impl HostApi {
    /// `names` are groups or subjects, such as `events`, `events/clWaitForEvents` or plain `clWaitForEvents`.
    pub fn named(names: &[PathBuf]) -> Result<Self, UnknownSubject> {
        let is_named = |id: &FileId, name: &Path| id.is_named(API_PREFIX, name);
        match names.iter().find(|name| !SUBJECTS.iter().any(|it| is_named(&it.0, name))) {
            Some(name) => Err(UnknownSubject(name.clone())),
            None if names.is_empty() => Ok(Self { wanted: Vec::new() }),
            None => Ok(Self {
                wanted: SUBJECTS.iter().filter(|it| names.iter().any(|name| is_named(&it.0, name))).collect(),
            }),
        }
    }

    pub fn has_subject(id: &str) -> bool {
        id.starts_with(API_PREFIX) && SUBJECTS.iter().any(|it| it.0.as_str() == id)
    }
}

impl Source for HostApi {
    fn list(&self) -> Vec<Listing> {
        let (ids, suite) = (self.wanted.iter().map(|it| &it.0), Some(SuiteName::Api));
        ids.map(|id| Listing::generated(id.clone(), suite)).collect()
    }

    fn load(&self, index: usize) -> Parsed {
        let cases = self.wanted[index].1.clone();
        let digest = xxh3_64(format!("{} {cases:?}", env!("CARGO_PKG_VERSION")).as_bytes());
        Parsed::generated(Plan { cases, ..Plan::default() }, digest)
    }

    fn holds(&self, name: &str) -> bool {
        Self::has_subject(name)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::device::Device;

    #[test]
    fn every_script_parses_and_has_a_name_of_its_own() {
        let (mut ids, mut mistakes) = (HashSet::new(), Vec::new());
        for (file, case) in SUBJECTS.iter().flat_map(|(file, cases)| cases.iter().map(move |it| (file, it))) {
            let Body::Calls(calls) = &case.body else { panic!("{file} has another kind of case") };
            let text = calls.text(&Device::typical(), &calls.all_commands());
            let id = file.case(&case.name);
            mistakes
                .extend(crate::script::parse_statements(&text).err().map(|error| format!("{id}: {error}")));
            assert!(!id.contains(',') && ids.insert(id.clone()), "{id}");
        }
        assert_eq!(mistakes, [""; 0]);
    }
}
