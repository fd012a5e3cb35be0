//! Ties a baseline's rows to the files and cases of a run, and judges results by them.
//!
//! A file's row usually sums up the rows of its cases, and then says nothing of its own. Where no
//! case's row has its status, it stands for what Piglit's tester could not report case by case:
//! a failed build, or a crash or a hang together with the rest of the file. With a signature, it stands
//! for that failure alone.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::names::{CaseFinder, readings};
use super::verdict::{predicts, reached_a_verdict, signature_allows};
use super::{ExpectedStatus, Judged, ListedCases, Verdict};
use crate::device::Phase;
use crate::outcome::{
    Attempt, CaseResult, FileEntry, Finding, Incident, Lists, Options, Outcome, Precision, Record, Row,
    RowStatus, RunHeader, Target, TargetId,
};
use crate::plan::{CaseName, ExternalSuite, FileId, Line};

/// Why a row can never apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Staleness {
    NoSuchFile,
    NoSuchCase,
    /// An earlier row means the same, in another spelling.
    Repeats(Line),
}

/// One target's baseline and flakes list.
pub struct BoundBaseline {
    target: TargetId,
    pub(super) options: Options,
    flakes: ListedCases,
    /// Without the baseline.
    pub(super) lists: Lists,
    /// The files of which the baseline has every skip.
    with_skips: HashSet<FileId>,
    /// It was made under other options than the run has, so a pass or a skip is no news.
    is_approximate: bool,
    files: HashMap<FileId, FileRows>,
    pub stale: Vec<(Row, Staleness)>,
    /// How many rows are about Piglit's C programs, in a run that has none of those.
    pub foreign: usize,
}

#[derive(Default)]
pub(super) struct FileRows {
    pub own: Option<Row>,
    pub cases: HashMap<CaseName, Row>,
    /// Of one of Piglit's C programs, by the names that the rows give them.
    pub subtests: Vec<(String, Row)>,
    /// Those that the cases' rows have.
    statuses: BTreeSet<RowStatus>,
}

impl FileRows {
    /// The file's row, unless it only sums up.
    pub fn lone(&self) -> Option<&Row> {
        let says_more = |status: RowStatus| status.expects_trouble() && !self.statuses.contains(&status);
        self.own.as_ref().filter(|own| says_more(own.prediction.status))
    }

    pub fn expect_trouble_of_a_case(&self) -> bool {
        self.statuses.iter().any(|status| status.expects_trouble())
    }
}

impl BoundBaseline {
    /// One for each target.
    pub fn all(header: &RunHeader) -> Vec<Self> {
        header.target_ids().map(|target| Self::new(header, target, &header.target(target).lists)).collect()
    }

    pub(super) fn new(header: &RunHeader, target: TargetId, lists: &Lists) -> Self {
        let files = header.files_of(target);
        let (options, flakes) = (header.options.clone(), ListedCases::of(&lists.flakes, lists, files));
        let mut binding = Self {
            target,
            options,
            flakes,
            lists: Lists { baseline: None, ..lists.clone() },
            with_skips: HashSet::new(),
            is_approximate: false,
            files: HashMap::new(),
            stale: Vec::new(),
            foreign: 0,
        };
        let Some(baseline) = &lists.baseline else { return binding };
        let Target { build_options, spirv, .. } = header.target(target);
        let is_plain = build_options.is_empty() && spirv.is_none() && header.options.clc_version.is_none();
        binding.is_approximate = baseline.is_shipped && !is_plain;
        let files: Vec<_> =
            files.iter().filter(|file| file.suite.is_some() || !baseline.is_shipped).collect();
        if baseline.lists_skips && !binding.is_approximate {
            // No baseline could list the skips of every seed.
            binding.with_skips =
                files.iter().map(|file| file.id.clone()).filter(|id| !id.is_of_random_kernels()).collect();
        }
        let (mut finders, has_piglits_programs) =
            (HashMap::new(), files.iter().any(|it| it.is_piglit_program()));
        let mut by_name: HashMap<String, &FileEntry> =
            files.iter().map(|&file| (file.id.as_str().replace(',', "-"), file)).collect();
        for file in files {
            by_name.extend(file.piglit_name.iter().map(|name| (name.replace(',', "-"), file)));
            by_name.extend(file.piglit_name.iter().map(|name| (name.clone(), file)));
            by_name.insert(file.id.to_string(), file);
        }
        for row in &baseline.rows {
            let named =
                readings(&row.name).into_iter().find_map(|(file, case)| Some((*by_name.get(&file)?, case)));
            let staleness = match named {
                Some((file, Some(name)))
                    if file.is_piglit_program() && name != CaseName::whole_program().as_str() =>
                {
                    binding
                        .files
                        .entry(file.id.clone())
                        .or_default()
                        .subtests
                        .push((name.to_owned(), row.clone()));
                    None
                }
                Some((file, _)) if file.is_piglit_program() => {
                    binding.bind(row, file, Some(Some(&CaseName::whole_program()))).err()
                }
                Some((file, case)) => {
                    let finder = finders.entry(&file.id).or_insert_with(|| CaseFinder::of(file));
                    binding.bind(row, file, case.map(|name| finder.find(name))).err()
                }
                None => {
                    let is_piglits = ExternalSuite::of_name(&row.name) == Some(ExternalSuite::Piglit);
                    binding.foreign += usize::from(is_piglits && !has_piglits_programs);
                    baseline.gone.contains(&row.name).then_some(Staleness::NoSuchFile)
                }
            };
            binding.stale.extend(staleness.map(|why| (row.clone(), why)));
        }
        binding
    }

    /// `case` is `None` for a row that names none, and otherwise the case that was found for it.
    fn bind(
        &mut self,
        row: &Row,
        file: &FileEntry,
        case: Option<Option<&CaseName>>,
    ) -> Result<(), Staleness> {
        // The cases of a file with errors are not known.
        if file.cases == [CaseName::invalid()] {
            return Ok(());
        }
        let rows = self.files.entry(file.id.clone()).or_default();
        let first = match case {
            Some(None) => return Err(Staleness::NoSuchCase),
            Some(Some(case)) => {
                let first = rows.cases.entry(case.clone()).or_insert_with(|| row.clone());
                rows.statuses.insert(first.prediction.status);
                first
            }
            None => rows.own.get_or_insert_with(|| row.clone()),
        };
        if first.line == row.line { Ok(()) } else { Err(Staleness::Repeats(first.line)) }
    }

    pub(super) fn rows_of(&self, file: &FileId) -> Option<&FileRows> {
        self.files.get(file)
    }

    /// The row for the file itself.
    pub fn file_row(&self, file: &FileId) -> Option<ExpectedStatus> {
        self.rows_of(file)?.own.as_ref().map(ExpectedStatus::from)
    }

    /// Whether the verdict on one of the file's cases can depend on the outcomes of the others.
    pub fn judges_as_a_whole(&self, file: &FileId) -> bool {
        self.rows_of(file).is_some_and(|rows| rows.lone().is_some())
    }

    /// The row that expects just this bad attempt, so that trying again would be a waste.
    pub fn row_expecting(&self, file: &FileId, case: &CaseName, attempt: &Attempt) -> Option<&Row> {
        let rows = self.rows_of(file)?;
        let row = rows.cases.get(case).or(rows.lone().filter(|_| is_of_build(attempt)));
        // A subtest without a row is a surprise, whatever its program's row says.
        let row = row.filter(|_| {
            attempt.subtests().iter().filter(|it| it.outcome.is_bad()).count() <= rows.subtests.len()
        });
        row.filter(|_| matches!(Verdict::of(attempt, row, &self.options, false), Verdict::Known(_)))
    }

    /// For a file that is not judged as a whole.
    pub fn judge_case<'r>(&self, file: &'r FileEntry, result: &'r CaseResult) -> Judged<'r> {
        self.judge(file, result, self.own_row(result))
    }

    /// The results that the file has so far, in file order.
    pub fn judge_file<'r>(&self, record: &'r Record, file: &'r FileEntry) -> Vec<Judged<'r>> {
        let results: Vec<_> = record.results_in(self.target, file).collect();
        let Some(lone) = self.rows_of(&file.id).and_then(FileRows::lone) else {
            return results.into_iter().map(|result| self.judge_case(file, result)).collect();
        };
        let is_in_doubt = !self.ran_whole(record, file)
            || results.iter().any(|it| it.outcome().is_bad() && self.own_row(it).is_none())
            || results.iter().any(|result| predicts(lone.prediction.status, result.outcome()))
            || record.incidents.iter().any(|incident| self.has_row_for(incident, file));
        let mut is_lost = false;
        let judge = |result: &'r CaseResult| {
            let (attempt, outcome) = (&result.attempt, result.outcome());
            let was_lost = is_lost;
            is_lost |= outcome > Outcome::Fail
                && predicts(lone.prediction.status, outcome)
                && lone.prediction.signature.is_none();
            match self.own_row(result) {
                Some(row) => self.judge(file, result, Some(row)),
                None if was_lost && outcome.is_bad() && reached_a_verdict(attempt, &self.options) => {
                    Judged { file, result, verdict: Verdict::Known(lone.into()) }
                }
                None => {
                    let applies = match outcome {
                        Outcome::Fail => is_of_build(attempt),
                        Outcome::Warn if lone.prediction.status == RowStatus::Warn => true,
                        _ => outcome.is_bad() || !is_in_doubt,
                    };
                    self.judge(file, result, applies.then_some(lone))
                }
            }
        };
        results.iter().copied().map(judge).collect()
    }

    /// Whether a list allows for a worker that was lost after its last verdict in `file`.
    pub(super) fn excuses(&self, incident: &Incident, file: &FileEntry) -> bool {
        // Which file a worker serves before its exit is a matter of timing, unless it serves only one.
        let is_of_file = incident.phase != Phase::Exit || self.options.isolate;
        self.has_row_for(incident, file) || (is_of_file && self.flakes.has(&file.id, None))
    }

    /// Whether the case's signature has no digest of its values, as when they are garbage.
    pub(super) fn leaves_values_open(&self, result: &CaseResult) -> bool {
        let signature = self.own_row(result).and_then(|row| row.prediction.signature.as_ref());
        signature.is_some_and(|it| !it.reaches(Precision::Values))
    }

    /// Whether the driver gave a steady answer to every case that the file has.
    pub(super) fn ran_whole(&self, record: &Record, file: &FileEntry) -> bool {
        let results = record.results_in(self.target, file);
        let answered = results.filter(|it| reached_a_verdict(&it.attempt, &self.options) && !it.is_flaky());
        file.left_out.is_empty() && answered.count() == file.cases.len()
    }

    pub(super) fn has_row_for(&self, incident: &Incident, file: &FileEntry) -> bool {
        let lone = self.rows_of(&file.id).and_then(FileRows::lone);
        let covers = |row: &Row| {
            let lost = Finding::Lost { phase: incident.phase, loss: incident.loss.clone() };
            let attempt = Attempt { output: incident.output.clone(), ..lost.into() };
            predicts(row.prediction.status, attempt.outcome) && signature_allows(row, &attempt)
        };
        (incident.target, incident.file.as_ref()) == (self.target, Some(&file.id)) && lone.is_some_and(covers)
    }

    fn own_row(&self, result: &CaseResult) -> Option<&Row> {
        self.rows_of(&result.file)?.cases.get(&result.case)
    }

    fn judge<'r>(&self, file: &'r FileEntry, result: &'r CaseResult, row: Option<&Row>) -> Judged<'r> {
        let verdict =
            match Verdict::of(&result.attempt, row, &self.options, self.with_skips.contains(&file.id)) {
                Verdict::Fixed(_) if self.is_approximate => Verdict::Fine,
                verdict => self.with_subtests(verdict, file, result),
            };
        let is_tolerated = verdict.is_unexpected()
            && reached_a_verdict(&result.attempt, &self.options)
            && self.flakes.has(&file.id, Some(&result.case));
        Judged { file, result, verdict: if is_tolerated { Verdict::Tolerated } else { verdict } }
    }
}

pub(super) fn is_of_build(attempt: &Attempt) -> bool {
    attempt.decisive().is_some_and(Finding::is_about_build)
}
