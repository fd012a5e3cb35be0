//! What each case took in an earlier run, by which work is ordered and shards are evened out.

use std::collections::HashMap;

use crate::outcome::Record;
use crate::plan::{CaseName, FileId};

pub struct EarlierTimes {
    /// Microseconds, over all targets and attempts.
    cases: HashMap<FileId, HashMap<CaseName, u64>>,
    mean_us: u64,
}

impl EarlierTimes {
    pub fn of(record: &Record) -> Self {
        let mut cases: HashMap<FileId, HashMap<CaseName, u64>> = HashMap::new();
        for result in record.results() {
            let time = cases.entry(result.file.clone()).or_default().entry(result.case.clone()).or_default();
            *time = time.saturating_add(result.total_us());
        }
        let all = || cases.values().flat_map(HashMap::values).copied();
        let mean_us = all().fold(0, u64::saturating_add) / all().count().max(1) as u64;
        Self { cases, mean_us }
    }

    pub(super) fn of_case(&self, file: &FileId, case: &CaseName) -> Option<u64> {
        self.cases.get(file)?.get(case).copied()
    }

    /// A new case counts as an average one. A damaged record cannot make a sum overflow.
    pub(super) fn weight(&self, file: &FileId, case: &CaseName) -> u64 {
        self.of_case(file, case).unwrap_or(self.mean_us).div_ceil(1000).min(u32::MAX.into())
    }
}
