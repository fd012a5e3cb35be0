//! Lays whole runs side by side. A run's target joins the first column that has its driver and
//! none of its files, so different tests on one device add up, and a second night gets a column.

use std::collections::{HashMap, HashSet};

use super::{FileEntry, LoadedRecord, MergedFrom, RunHeader, Target, TargetId, sameness};
use crate::plan::FileId;

#[derive(Default)]
pub(super) struct Columns {
    targets: Vec<Target>,
    /// For each target.
    files: Vec<Vec<FileEntry>>,
    origins: Vec<MergedFrom>,
}

impl Columns {
    /// Returns the column of each of the part's targets.
    pub fn add(&mut self, part: &LoadedRecord) -> Vec<TargetId> {
        let header = &part.record.header;
        let mut places = Vec::new();
        for id in header.target_ids() {
            places.push(self.place(header.target(id), header.files_of(id), &places));
        }
        for mut origin in header.origins_or_own(&part.path.display().to_string()) {
            origin.targets = origin.targets.iter().filter_map(|id| places.get(id.0).copied()).collect();
            self.origins.push(origin);
        }
        places
    }

    fn place(&mut self, target: &Target, files: &[FileEntry], taken: &[TargetId]) -> TargetId {
        let ids: HashSet<&FileId> = files.iter().map(|file| &file.id).collect();
        let has_room = |id: &TargetId| {
            !taken.contains(id)
                && sameness::is_same_target(&self.targets[id.0], target)
                && !self.files[id.0].iter().any(|file| ids.contains(&file.id))
        };
        let Some(id) = (0..self.targets.len()).map(TargetId).find(has_room) else {
            let name = target.name.distinct(|name| self.targets.iter().any(|known| known.name == *name));
            self.targets.push(Target { name, ..target.clone() });
            self.files.push(files.to_vec());
            return TargetId(self.targets.len() - 1);
        };
        self.targets[id.0].lists.keep_gone_from_both(&target.lists);
        self.files[id.0].extend_from_slice(files);
        id
    }

    /// Makes `header` that of all the runs together.
    pub fn describe_in(self, header: &mut RunHeader) {
        header.files = union(&self.files);
        let are_alike = self.files.iter().all(|files| *files == header.files);
        header.target_files = if are_alike { Vec::new() } else { self.files };
        header.targets = self.targets;
        let mut depths = self.origins.iter().filter_map(|origin| origin.depth);
        header.options.depth = depths.next().filter(|&first| depths.all(|depth| depth == first));
        header.origins = self.origins;
    }
}

/// Every file and every case that any column has, in the order of first sight.
fn union(columns: &[Vec<FileEntry>]) -> Vec<FileEntry> {
    let mut all: Vec<FileEntry> = Vec::new();
    let mut places: HashMap<&FileId, usize> = HashMap::new();
    for file in columns.iter().flatten() {
        let place = *places.entry(&file.id).or_insert(all.len());
        let Some(known) = all.get_mut(place) else {
            all.push(file.clone());
            continue;
        };
        let had: HashSet<_> = known.cases.iter().cloned().collect();
        known.cases.extend(file.cases.iter().filter(|case| !had.contains(case)).cloned());
        let has: HashSet<_> = known.cases.iter().collect();
        known.left_out.retain(|case| !has.contains(case));
    }
    all
}
