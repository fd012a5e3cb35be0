//! All there is to show of each case: its explanation, source lines, logs and pictures. Text is
//! pooled by the line, since failures repeat one another. `script/detail.js` reads it.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::grid::{GridRow, ResultGrid};
use super::pool::{Pool, PoolIndex};
use crate::baseline::{Judged, Verdict};
use crate::compare::{Mismatch, Pictures};
use crate::outcome::{Attempt, Excerpt, Finding, Outcome, Output, Target};
use crate::plan::{Line, printable};
use crate::report::{explain, verdict};

/// Beyond these, cases keep their one-line reason only, so that the page stays quick to open.
const TEXT_BYTES: usize = 12 << 20;
const PICTURE_BYTES: usize = 8 << 20;
/// About what a key takes as JSON.
const KEY_BYTES: usize = 6;

#[derive(Default, Serialize)]
pub struct Details<'a> {
    lines: Pool<String>,
    quotes: Pool<Quote<'a>>,
    /// For each column, by row. `None` is a case for which there was no room.
    columns: Vec<BTreeMap<usize, Option<Detail<'a>>>>,
    #[serde(skip)]
    text_bytes: usize,
    #[serde(skip)]
    picture_bytes: usize,
}

#[derive(Serialize)]
struct Detail<'a> {
    explanation: Vec<PoolIndex>,
    rerun: PoolIndex,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    source: Vec<PoolIndex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    logs: Vec<Log>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    figures: Vec<Figure<'a>>,
}

#[derive(Default, PartialEq, Eq, Hash, Serialize)]
struct Quote<'a> {
    path: PoolIndex,
    first_line: usize,
    lines: Vec<PoolIndex>,
    marked: &'a [Line],
}

#[derive(Serialize)]
struct Log {
    title: &'static str,
    lines: Vec<PoolIndex>,
}

#[derive(Serialize)]
struct Figure<'a> {
    subject: PoolIndex,
    /// `None` if there was no room.
    pictures: Option<&'a Pictures>,
}

impl<'a> Details<'a> {
    /// What is `urgent` has the first claim to the room, and passes have the last.
    pub fn of(grid: &ResultGrid<'a>, urgent: impl Iterator<Item = GridRow>) -> Self {
        let header = &grid.assessment.record.header;
        let mut is_urgent = HashSet::new();
        let urgent: Vec<GridRow> = urgent.filter(|&row| is_urgent.insert(row)).collect();
        let others = grid.rows().filter(|row| !is_urgent.contains(row));
        let (bad, rest): (Vec<_>, Vec<_>) =
            others.partition(|&row| grid.across(row).any(|case| case.result.outcome().is_bad()));

        let mut details = Self::default();
        details.columns.resize_with(header.targets.len(), BTreeMap::new);
        for row in [urgent, bad, rest].concat() {
            for case in grid.across(row).filter(|case| has_details(case)) {
                let target = case.result.target;
                let detail =
                    (details.text_bytes < TEXT_BYTES).then(|| details.detail(case, header.target(target)));
                details.columns[target.0].insert(row.0, detail);
            }
        }
        details
    }

    fn detail(&mut self, case: &Judged<'a>, target: &Target) -> Detail<'a> {
        let result = case.result;
        let rerun = explain::rerun_command(result, case.file, target);
        // The page gives the command a place of its own.
        let explanation = verdict::explain(case, target);
        let explanation = explanation
            .rsplit_once(explain::RERUN)
            .filter(|it| it.1 == printable(&rerun))
            .map_or(&*explanation, |it| it.0);
        let findings = result.attempts().flat_map(|it| &it.findings);
        Detail {
            explanation: self.text(explanation),
            rerun: self.line(&rerun),
            source: result.attempt.source.iter().map(|excerpt| self.quote(excerpt)).collect(),
            logs: self.whole_logs(&result.attempt),
            figures: findings.filter_map(|finding| self.figure(finding)).collect(),
        }
    }

    /// What the explanation leaves out, or has only a part of.
    fn whole_logs(&mut self, attempt: &Attempt) -> Vec<Log> {
        let (output, frames) = (&attempt.output, explain::numbered_frames(&attempt.output).join("\n"));
        let of_run = [
            ("All of the driver's stdout", &output.stdout, explain::MOST_OUTPUT_LINES),
            ("All of the driver's stderr", &output.stderr, explain::MOST_OUTPUT_LINES),
            ("The whole backtrace", &frames, explain::MOST_FRAMES),
        ];
        let of_builds = attempt.builds.iter().flat_map(|build| {
            [
                ("The build log", &build.log, 0),
                ("The driver's stdout during the build", &build.printed.stdout, 0),
                ("The driver's stderr during the build", &build.printed.stderr, 0),
            ]
        });
        let long =
            of_run.into_iter().chain(of_builds).filter(|(_, text, shown)| text.lines().count() > *shown);
        long.map(|(title, text, _)| Log { title, lines: self.text(text) }).collect()
    }

    fn figure(&mut self, finding: &'a Finding) -> Option<Figure<'a>> {
        let Finding::Mismatch(Mismatch { subject, pictures: Some(pictures), .. }) = finding else {
            return None;
        };
        self.picture_bytes += pictures.byte_size();
        let pictures = (self.picture_bytes <= PICTURE_BYTES).then_some(&**pictures);
        Some(Figure { subject: self.line(subject), pictures })
    }

    fn quote(&mut self, excerpt: &'a Excerpt) -> PoolIndex {
        let lines = excerpt.lines.iter().map(|line| self.pooled(line)).collect();
        let quote = Quote {
            path: self.line(&excerpt.path),
            first_line: excerpt.first_line.0,
            lines,
            marked: &excerpt.marked,
        };
        if !self.quotes.has(&quote) {
            self.text_bytes += KEY_BYTES * quote.lines.len();
        }
        self.quotes.key(quote)
    }

    fn text(&mut self, text: &str) -> Vec<PoolIndex> {
        text.lines().map(|line| self.line(line)).collect()
    }

    fn line(&mut self, line: &str) -> PoolIndex {
        self.text_bytes += KEY_BYTES;
        self.pooled(line)
    }

    fn pooled(&mut self, line: &str) -> PoolIndex {
        let line = printable(line).into_owned();
        if !self.lines.has(&line) {
            self.text_bytes += line.len();
        }
        self.lines.key(line)
    }
}

/// Whether there is more to say than the one-line reason.
fn has_details(case: &Judged) -> bool {
    let attempt = &case.result.attempt;
    case.verdict != Verdict::Fine
        || attempt.outcome == Outcome::Warn
        || attempt.findings.len() > 1
        || attempt.output != Output::default()
}
