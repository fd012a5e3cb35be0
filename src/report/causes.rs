//! Bad cases grouped by their cause, the largest group first, and the words for each group.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::explain::{headline, in_call, on_one_line, rerun_command, summarise};
use super::summary::on_target;
use super::{findings, verdict};
use crate::baseline::{Assessment, Judged, Verdict};
use crate::compare::Mismatch;
use crate::outcome::{CaseResult, Cause, CauseScope, FileEntry, Finding, Record, TargetId};
use crate::plan::printable;

/// Later causes get one line each, so that the table fits a screen.
const MOST_IN_FULL: usize = 6;
const MOST_TITLE_CHARACTERS: usize = 200;

pub type FiledResult<'r> = (&'r FileEntry, &'r CaseResult);

pub struct CauseGroup<'r> {
    pub title: String,
    /// They are all on one target. The simplest is first.
    pub cases: Vec<FiledResult<'r>>,
}

impl CauseGroup<'_> {
    pub fn simplest(&self) -> &CaseResult {
        self.cases[0].1
    }

    pub fn rerun(&self, record: &Record) -> String {
        let (file, result) = self.cases[0];
        printable(&rerun_command(result, file, record.header.target(result.target))).into_owned()
    }
}

#[derive(PartialEq, Eq, Hash)]
enum GroupKey<'r> {
    Cause(Cause),
    /// The comment above a baseline's row.
    Reason(&'r str),
}

pub struct Causes<'r>(pub Vec<CauseGroup<'r>>);

impl<'r> Causes<'r> {
    pub fn of(record: &Record, cases: impl Iterator<Item = FiledResult<'r>>) -> Self {
        let cases = Vec::from_iter(cases.filter_map(|case| Some((Cause::of(case.1)?, case))));
        let reduced = cases.iter().filter_map(|(cause, (_, it))| {
            Some((it.attempt.reduced.as_ref()?.ingredients.len(), it.target, cause))
        });
        let reduced = BTreeSet::from_iter(reduced);
        let key = |cause, target| {
            reduced.iter().find(|it| it.1 == target && it.2.takes_in(cause)).map_or(cause, |it| it.2)
        };
        Self::by_key(
            record,
            cases.iter().map(|(cause, case)| (GroupKey::Cause(key(cause, case.1.target).clone()), *case)),
        )
    }

    pub fn unexpected(assessment: &Assessment<'r>) -> Self {
        let cases = assessment.cases().filter(|case| has_cause(case));
        Self::of(assessment.record, cases.map(|case| (case.file, case.result)))
    }

    /// By the reason that the baseline gives, where it gives one.
    pub fn known(assessment: &Assessment<'r>) -> Self {
        let record = assessment.record;
        let keyed = |case: &Judged<'r>| {
            let reason = verdict::reason(case, record.header.target(case.result.target));
            let key = reason.map(GroupKey::Reason).or_else(|| Cause::of(case.result).map(GroupKey::Cause));
            Some((key?, (case.file, case.result)))
        };
        let known = assessment.cases().filter(|case| matches!(case.verdict, Verdict::Known(_)));
        Self::by_key(record, known.filter_map(keyed))
    }

    fn by_key(record: &Record, cases: impl Iterator<Item = (GroupKey<'r>, FiledResult<'r>)>) -> Self {
        let mut groups: HashMap<(TargetId, GroupKey), (usize, Vec<FiledResult>)> = HashMap::new();
        for (place, (key, case)) in cases.enumerate() {
            groups.entry((case.1.target, key)).or_insert((place, Vec::new())).1.push(case);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, (first, cases))| (Reverse(cases.len()), *first));
        let group =
            |((target, key), (_, mut cases)): ((TargetId, GroupKey), (usize, Vec<FiledResult<'r>>))| {
                let reduced_size = |it: &CaseResult| {
                    it.attempt.reduced.as_ref().map(|it| (it.ingredients.len(), it.code_lines, it.text.len()))
                };
                cases.sort_by_key(|case| (reduced_size(case.1).is_none(), reduced_size(case.1), case.1.size));
                let title = match key {
                    GroupKey::Cause(cause) => title(&cause, cases[0].1),
                    GroupKey::Reason(reason) => reason.to_owned(),
                };
                let title = if cases[0].1.is_flaky() { format!("at times, {title}") } else { title };
                let title = on_one_line(&title);
                let title = console::truncate_str(&title, MOST_TITLE_CHARACTERS, "...");
                CauseGroup { title: format!("{title}{}", on_target(record, target)), cases }
            };
        Self(groups.into_iter().map(group).collect())
    }

    /// The number of each case's group, from 1, by its target and id.
    pub fn numbers(&self) -> HashMap<(TargetId, String), usize> {
        let cases =
            (1..).zip(&self.0).flat_map(|(number, group)| group.cases.iter().map(move |it| (number, it.1)));
        cases.map(|(number, result)| ((result.target, result.id()), number)).collect()
    }

    /// An entry for each cause, of one line or three.
    pub fn table(&self, record: &Record) -> Vec<String> {
        let entry = |(index, group): (usize, &CauseGroup)| {
            let (count, title, simplest) = (group.cases.len(), &group.title, group.simplest());
            let reduced =
                simplest.attempt.reduced.as_ref().map(|it| findings::path_of(simplest.outcome(), it));
            let id =
                simplest.id() + &reduced.map_or(String::new(), |it| format!(", reduced to {}", it.display()));
            match index {
                ..MOST_IN_FULL => {
                    format!("{count:7}  {title}\n{:9}{id}\n{:9}{}", "", "", group.rerun(record))
                }
                _ => format!("{count:7}  {title}; rerun: {}", group.rerun(record)),
            }
        };
        self.0.iter().enumerate().map(entry).collect()
    }
}

/// A fix is unexpected too, but nothing went wrong in it.
pub fn has_cause(case: &Judged) -> bool {
    matches!(case.verdict, Verdict::New | Verdict::Changed(_))
}

/// In the words of the simplest case, without what holds for that alone.
fn title(cause: &Cause, simplest: &CaseResult) -> String {
    let (attempt, file) = (&simplest.attempt, &simplest.file);
    match (attempt.decisive(), &cause.scope) {
        (Some(finding), CauseScope::Ingredients(ingredients)) => {
            let what = if let Finding::Mismatch(_) = finding {
                "wrong values".to_owned()
            } else {
                headline(attempt)
            };
            match ingredients {
                Some(all) if all.is_empty() => format!("{what}, in a kernel that only moves data"),
                Some(all) => format!(
                    "{what}, in a kernel with: {}",
                    Vec::from_iter(all.iter().map(String::as_str)).join(", ")
                ),
                None => format!("{what}, in random kernels that were not reduced"),
            }
        }
        (Some(Finding::Api(failure)), _) => failure.error.to_string(),
        (Some(Finding::Mismatch(Mismatch { kernel: Some(kernel), .. })), _) => {
            format!("wrong values from `{kernel}` in {file}")
        }
        (Some(Finding::Mismatch(_)), _) => format!("wrong values in {file}"),
        (Some(Finding::WrongResults(wrong)), _) => {
            format!("{file} is not {}", wrong.examples.first().map_or("right", |example| &example.rule))
        }
        (Some(finding), CauseScope::Frames(frames)) => {
            format!("{}, in {}", in_call(summarise(finding), attempt), frames.join(" < "))
        }
        (_, CauseScope::Test(..)) => format!("{file}: {}", headline(attempt)),
        _ => headline(attempt),
    }
}
