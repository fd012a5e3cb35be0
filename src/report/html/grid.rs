//! A record as a table: a row for each case that any target has, and a column for each target.

use std::collections::HashMap;

use serde::Serialize;

use crate::baseline::{Assessment, Judged};
use crate::outcome::{CaseResult, TargetId};
use crate::plan::{CaseName, FileId};

/// The cases of the header's files, counted in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct GridRow(pub usize);

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    /// The target was never to run this case.
    Absent,
    NotRun,
    Done(&'a Judged<'a>),
}

impl<'a> Cell<'a> {
    pub fn judged(self) -> Option<&'a Judged<'a>> {
        if let Self::Done(case) = self { Some(case) } else { None }
    }
}

pub struct ResultGrid<'a> {
    pub assessment: &'a Assessment<'a>,
    rows: HashMap<(&'a FileId, &'a CaseName), GridRow>,
    row_count: usize,
    columns: Vec<Vec<Cell<'a>>>,
}

impl<'a> ResultGrid<'a> {
    pub fn of(assessment: &'a Assessment<'a>) -> Self {
        let header = &assessment.record.header;
        let cases = || header.files.iter().flat_map(|file| file.cases.iter().map(|case| (&file.id, case)));
        let rows: HashMap<_, _> = cases().zip((0..).map(GridRow)).collect();
        let row_count = cases().count();
        let column = |target| {
            let mut cells = vec![Cell::Absent; row_count];
            for (file, judged) in assessment.files(target) {
                let planned = file.cases.iter().map(|case| (case, Cell::NotRun));
                for (case, cell) in planned.chain(judged.iter().map(|it| (&it.result.case, Cell::Done(it)))) {
                    if let Some(row) = rows.get(&(&file.id, case)) {
                        cells[row.0] = cell;
                    }
                }
            }
            cells
        };
        Self { assessment, columns: header.target_ids().map(column).collect(), rows, row_count }
    }

    pub fn rows(&self) -> impl Iterator<Item = GridRow> + use<> {
        (0..self.row_count).map(GridRow)
    }

    pub fn row_of(&self, result: &CaseResult) -> Option<GridRow> {
        self.rows.get(&(&result.file, &result.case)).copied()
    }

    pub fn column(&self, target: TargetId) -> &[Cell<'a>] {
        &self.columns[target.0]
    }

    /// The results that a case has.
    pub fn across(&self, row: GridRow) -> impl Iterator<Item = &'a Judged<'a>> {
        self.columns.iter().filter_map(move |column| column[row.0].judged())
    }
}
