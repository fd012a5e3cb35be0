//! What the script needs to list, search and filter every case: lists of small numbers, with each
//! text given once. `script/model.js` reads it.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::attention::Attention;
use super::grid::{Cell, GridRow, ResultGrid};
use super::pool::{Pool, PoolIndex};
use super::state::{CaseState, Tone};
use crate::baseline::longest_build;
use crate::outcome::{Finding, RunHeader, TargetId};
use crate::plan::printable;
use crate::report::causes::{CauseGroup, Causes};
use crate::report::{disagreement, sweep, verdict};

#[derive(Serialize)]
pub struct Matrix<'a> {
    files: Vec<MatrixFile<'a>>,
    columns: Vec<TargetColumn<'a>>,
    runs: Vec<MergedRun<'a>>,
    states: Pool<CaseState>,
    reasons: Pool<String>,
    causes: Vec<CauseRows>,
    attention: Attention,
    disagreements: Vec<GridRow>,
}

#[derive(Serialize)]
struct MatrixFile<'a> {
    id: Cow<'a, str>,
    cases: Vec<Cow<'a, str>>,
}

#[derive(Serialize)]
struct TargetColumn<'a> {
    name: &'a str,
    /// These three have an entry for each row.
    states: Vec<PoolIndex>,
    reasons: Vec<PoolIndex>,
    run_us: Vec<u64>,
    /// The longest build of each file.
    build_us: Vec<u64>,
    /// By row.
    accuracy: BTreeMap<usize, Measurement>,
}

#[derive(Serialize)]
struct CauseRows {
    title: String,
    target: TargetId,
    is_known: bool,
    /// The simplest is first.
    rows: Vec<GridRow>,
}

/// A generated case's worst error, in ULP.
#[derive(Serialize)]
struct Measurement {
    /// `None` for a function that must be exact, and is not.
    worst: Option<f64>,
    limit: Option<f64>,
    words: String,
}

/// One of the runs that were merged.
#[derive(Serialize)]
struct MergedRun<'a> {
    name: Cow<'a, str>,
    columns: &'a [TargetId],
    /// Places in the list of files.
    files: Vec<usize>,
}

impl<'a> Matrix<'a> {
    /// The simplest case of each cause, and then all that need attention.
    pub fn urgent_rows(&self) -> impl Iterator<Item = GridRow> {
        let simplest =
            self.causes.iter().filter(|cause| !cause.is_known).filter_map(|cause| cause.rows.first());
        simplest.chain(self.attention.overall.iter().flat_map(|group| &group.rows)).copied()
    }

    pub fn of(grid: &ResultGrid<'a>) -> Self {
        let record = grid.assessment.record;
        let header = &record.header;
        let (mut states, mut reasons) = (Pool::default(), Pool::default());
        let column = |target| {
            let cells = grid.column(target);
            let run_us = |cell: &Cell| cell.judged().map_or(0, |case| case.result.attempt.run_us);
            TargetColumn {
                name: header.target(target).name.as_str(),
                states: cells.iter().map(|&cell| states.key(cell.into())).collect(),
                reasons: cells.iter().map(|&cell| reasons.key(reason(cell))).collect(),
                run_us: cells.iter().map(run_us).collect(),
                build_us: header
                    .files
                    .iter()
                    .map(|it| longest_build(record.results_in(target, it)))
                    .collect(),
                accuracy: (0..)
                    .zip(cells)
                    .filter_map(|(row, &cell)| Some((row, measurement(cell)?)))
                    .collect(),
            }
        };
        let columns = header.target_ids().map(column).collect();
        let files = header.files.iter().map(|file| MatrixFile {
            id: printable(file.id.as_str()),
            cases: file.cases.iter().map(|case| printable(case.as_str())).collect(),
        });
        let is_disputed = |&row: &GridRow| {
            disagreement::disagree(&grid.across(row).map(|case| Some(case.result)).collect::<Vec<_>>())
        };
        let rows_of = |causes: Causes, is_known| {
            let rows = |group: CauseGroup| CauseRows {
                target: group.simplest().target,
                rows: group.cases.iter().filter_map(|case| grid.row_of(case.1)).collect(),
                title: group.title,
                is_known,
            };
            causes.0.into_iter().map(rows).collect::<Vec<_>>()
        };
        let mut causes = rows_of(Causes::unexpected(grid.assessment), false);
        causes.extend(rows_of(Causes::known(grid.assessment), true));
        Self {
            causes,
            files: files.collect(),
            columns,
            runs: runs(header),
            states,
            reasons,
            attention: Attention::of(grid),
            disagreements: grid.rows().filter(is_disputed).collect(),
        }
    }
}

/// Empty for a plain pass.
fn reason(cell: Cell) -> String {
    let has_reason = CaseState::from(cell).tone != Tone::Good;
    let case = cell.judged().filter(|case| has_reason || !case.result.attempt.findings.is_empty());
    case.map(verdict::headline).unwrap_or_default()
}

fn measurement(cell: Cell) -> Option<Measurement> {
    let attempt = &cell.judged()?.result.attempt;
    let Some(accuracy) = &attempt.accuracy else {
        let is_wrong = attempt.findings.iter().any(|it| matches!(it, Finding::WrongResults(_)));
        return is_wrong.then(|| Measurement { worst: None, limit: Some(0.0), words: String::new() });
    };
    let words = printable(&sweep::describe_accuracy(accuracy)).into_owned();
    Some(Measurement { worst: Some(accuracy.worst_ulp), limit: accuracy.limit_ulp, words })
}

fn runs(header: &RunHeader) -> Vec<MergedRun<'_>> {
    let places: HashMap<_, _> = header.files.iter().map(|file| &file.id).zip(0..).collect();
    let runs = header.origins.iter().map(|origin| MergedRun {
        name: printable(&origin.name),
        columns: &origin.targets,
        files: origin.files.iter().filter_map(|id| places.get(id).copied()).collect(),
    });
    runs.collect()
}
