//! The cases that the page opens on. Where a device was run again later, the later run speaks for
//! it, and what changed between the two comes first.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::grid::{GridRow, ResultGrid};
use crate::baseline::{Change, Diff, Judged, Verdict};
use crate::outcome::{Outcome, RunHeader, TargetId};
use crate::report::diff;

/// In the order in which they are shown. A case is listed under the first that any target has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Concern {
    Regression,
    NewFailure,
    Changed,
    Fix,
    Flake,
    BecameSkip,
    Warning,
}

impl Concern {
    fn of(case: &Judged, since_earlier_run: Option<Change>) -> Option<Self> {
        Some(match (since_earlier_run, case.verdict) {
            (Some(Change::Regression), _) => Self::Regression,
            (_, Verdict::New) => Self::NewFailure,
            (_, Verdict::Changed(_)) => Self::Changed,
            (Some(Change::Fix), _) | (_, Verdict::Fixed(_)) => Self::Fix,
            (Some(Change::Flaky), _) | (_, Verdict::Flake | Verdict::Tolerated) => Self::Flake,
            (Some(Change::BecameSkip), _) => Self::BecameSkip,
            (_, Verdict::Fine) if case.result.outcome() == Outcome::Warn => Self::Warning,
            (_, Verdict::Fine | Verdict::Known(_)) => return None,
        })
    }

    fn title(self) -> &'static str {
        match self {
            Self::Regression => diff::title(Change::Regression),
            Self::NewFailure => "New failures",
            Self::Changed => "Failing in another way",
            Self::Fix => diff::title(Change::Fix),
            Self::Flake => diff::title(Change::Flaky),
            Self::BecameSkip => diff::title(Change::BecameSkip),
            Self::Warning => "Warnings",
        }
    }
}

#[derive(Serialize)]
pub struct AttentionGroup {
    pub title: &'static str,
    pub rows: Vec<GridRow>,
}

#[derive(Serialize)]
pub struct Attention {
    pub overall: Vec<AttentionGroup>,
    /// For a reader who picks one column.
    by_target: Vec<Vec<AttentionGroup>>,
}

impl Attention {
    pub fn of(grid: &ResultGrid) -> Self {
        let record = grid.assessment.record;
        let reruns = reruns(&record.header);
        let mut changes = HashMap::new();
        for &Rerun { earlier, later } in &reruns {
            for case in Diff::within(record, earlier, later).changes {
                changes
                    .extend(case.new.and_then(|it| grid.row_of(it)).map(|row| ((row, later), case.change)));
            }
        }
        let concern = |row: GridRow, target: TargetId| {
            Concern::of(grid.column(target)[row.0].judged()?, changes.get(&(row, target)).copied())
        };
        let is_latest = |row: GridRow, target: TargetId| {
            !reruns.iter().any(|it| it.earlier == target && grid.column(it.later)[row.0].judged().is_some())
        };
        let targets = || record.header.target_ids();
        let overall =
            |row| targets().filter(|&it| is_latest(row, it)).filter_map(|it| concern(row, it)).min();
        Self {
            overall: groups(grid, overall),
            by_target: targets().map(|target| groups(grid, |row| concern(row, target))).collect(),
        }
    }
}

fn groups(grid: &ResultGrid, concern: impl Fn(GridRow) -> Option<Concern>) -> Vec<AttentionGroup> {
    let mut groups: BTreeMap<Concern, Vec<GridRow>> = BTreeMap::new();
    for (concern, row) in grid.rows().filter_map(|row| Some((concern(row)?, row))) {
        groups.entry(concern).or_default().push(row);
    }
    groups.into_iter().map(|(concern, rows)| AttentionGroup { title: concern.title(), rows }).collect()
}

struct Rerun {
    earlier: TargetId,
    later: TargetId,
}

/// Pairs each target with the last one before it that had its device, under any driver version.
fn reruns(header: &RunHeader) -> Vec<Rerun> {
    // The place in the list settles which of two runs in one second came first.
    let time = |id: TargetId| {
        let origins = header.origins.iter().enumerate().filter(|(_, it)| it.targets.contains(&id));
        origins.map(|(place, origin)| (origin.started, place)).min()
    };
    let setup = |id: TargetId| {
        let target = header.target(id);
        (&target.device.name, &target.device.platform.name, &target.configuration, &target.build_options)
    };
    let rerun = |later: TargetId| {
        let candidates =
            header.target_ids().filter(|&id| setup(id) == setup(later) && time(id) < time(later));
        let is_in_place = |id| header.target(id).device.location == header.target(later).device.location;
        Some(Rerun { earlier: candidates.max_by_key(|&id| (time(id), is_in_place(id)))?, later })
    };
    header.target_ids().filter_map(rerun).collect()
}
