//! The cases on which a run's targets disagree, with the values that each one gave.

use super::explain::{details, headline};
use crate::compare::{Fault, Mismatch};
use crate::outcome::{CaseResult, Finding, Outcome, Record};
use crate::plan::printable;

/// Every disagreement gets its row, and this many get their values too.
const MOST_EXPLAINED: usize = 40;

/// A table with a column for each target; nothing where all agree.
pub fn rows(record: &Record) -> Vec<String> {
    let header = &record.header;
    let names: Vec<&str> = header.targets.iter().map(|target| target.name.as_str()).collect();
    let line = |cells: Vec<&str>, rest: &str| {
        let cells = cells.iter().zip(&names).map(|(cell, name)| format!("  {cell:<0$}", name.len().max(7)));
        format!("{}  {rest}", cells.collect::<String>()).trim_end().to_owned()
    };
    let cases = header.files.iter().flat_map(|file| file.cases.iter().map(move |case| (&file.id, case)));
    let cases = cases.map(|(file, case)| {
        (file, case, header.target_ids().map(|target| record.result(target, file, case)).collect::<Vec<_>>())
    });
    let mut rows = Vec::new();
    for (number, (file, case, results)) in cases.filter(|case| disagree(&case.2)).enumerate() {
        if number == 0 {
            rows.push(line(names.clone(), ""));
        }
        rows.push(line(
            results.iter().map(|it| it.map_or("-", |it| it.outcome().word())).collect(),
            &file.case(case),
        ));
        for (name, result) in names.iter().zip(&results).filter(|_| number < MOST_EXPLAINED) {
            rows.extend(result.iter().flat_map(|result| answer(name, result)));
        }
    }
    rows
}

/// A device that skips a case has no opinion on it.
pub(super) fn disagree(results: &[Option<&CaseResult>]) -> bool {
    let answered = results.iter().flatten().filter(|result| result.outcome() != Outcome::Skip);
    let mut answers = answered.map(|result| (result.outcome().max(Outcome::Warn), wrong_values(result)));
    answers.next().is_some_and(|first| answers.any(|other| other != first))
}

/// Two failures agree if these do. Build logs and error texts differ between any two drivers.
fn wrong_values(result: &CaseResult) -> Vec<&Finding> {
    let findings = result.attempt.findings.iter();
    findings.filter(|finding| matches!(finding, Finding::Mismatch(_) | Finding::Printed(_))).collect()
}

fn answer(name: &str, result: &CaseResult) -> Vec<String> {
    let summary = match result.outcome() {
        Outcome::Skip => return Vec::new(),
        Outcome::Pass | Outcome::Warn => "gave the expected values".to_owned(),
        _ => headline(&result.attempt),
    };
    let has_values = |finding: &&Finding| {
        matches!(finding, Finding::Mismatch(Mismatch { fault: Fault::Values(_), .. }) | Finding::Printed(_))
    };
    let values = result.attempt.decisive().filter(has_values).into_iter().flat_map(details);
    let values = values.map(|line| format!("        {}", printable(&line)));
    [format!("      {name}: {summary}")].into_iter().chain(values).collect()
}
