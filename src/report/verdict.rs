//! Words for a verdict: what the baseline and the flakes list add to a case's outcome.

use super::explain;
use crate::baseline::{Judged, Verdict};
use crate::outcome::{FailureSignature, Outcome, Target};
use crate::plan::printable;

/// One word for a case in a list.
pub fn word(case: &Judged) -> &'static str {
    match case.verdict {
        Verdict::Known(_) => "known",
        Verdict::Fixed(_) => "fixed",
        Verdict::Tolerated => "listed",
        _ if case.result.is_flaky() => "flaky",
        _ => case.result.outcome().word(),
    }
}

pub fn needs_attention(case: &Judged) -> bool {
    match case.verdict {
        Verdict::Fine => case.result.outcome() == Outcome::Warn,
        verdict => !matches!(verdict, Verdict::Known(_)),
    }
}

pub fn headline(case: &Judged) -> String {
    let (outcome, cause) = (case.result.outcome(), explain::headline(&case.result.attempt));
    match case.verdict {
        Verdict::Known(_) => format!("known failure ({outcome}): {cause}"),
        Verdict::Tolerated => format!("on the flakes list ({outcome}): {cause}"),
        Verdict::Changed(row) if row.predicts(outcome) => {
            format!("{cause} (the baseline knows another failure)")
        }
        Verdict::New if outcome == Outcome::Skip => format!("newly skipped: {cause}"),
        Verdict::Changed(row) => format!("{cause} (the baseline expects {})", row.status),
        Verdict::Fixed(row) if outcome == Outcome::Skip => {
            format!("the baseline expects {}, and the case was skipped: {cause}", row.status)
        }
        Verdict::Fixed(row) => format!("fixed: the baseline expects {}, and the case passed", row.status),
        Verdict::Fine | Verdict::Flake | Verdict::New => cause,
    }
}

/// What the comment above a known failure's row says.
pub fn reason<'t>(case: &Judged, target: &'t Target) -> Option<&'t str> {
    let (Verdict::Known(row), Some(baseline)) = (case.verdict, &target.lists.baseline) else { return None };
    let at = baseline.rows.binary_search_by_key(&row.line, |it| it.line).ok()?;
    Some(baseline.rows[at].reason.as_str()).filter(|reason| !reason.is_empty())
}

/// The line that points at the row or the list behind a verdict.
fn source(case: &Judged, target: &Target) -> Option<String> {
    let path = target.lists.baseline.as_ref().map_or("", |baseline| &baseline.path);
    let outcome = case.result.outcome();
    let text = match case.verdict {
        Verdict::Known(row) => {
            let reason = reason(case, target).map_or(String::new(), |reason| format!(": {reason}"));
            format!("{path}:{}: the baseline expects this{reason}", row.line)
        }
        Verdict::Changed(row) if row.predicts(outcome) => {
            let signature =
                FailureSignature::of(&case.result.attempt).map_or(String::new(), |it| it.to_string());
            format!(
                "{path}:{}: the baseline knows another failure of this case; this one is sig={signature}",
                row.line
            )
        }
        Verdict::New if outcome == Outcome::Skip => {
            format!("{path} has a row for every skip, and none for this one")
        }
        Verdict::Changed(row) | Verdict::Fixed(row) => {
            format!("{path}:{}: the baseline expects {}, and the outcome is {outcome}", row.line, row.status)
        }
        Verdict::Tolerated => {
            format!("the outcome is {outcome}, which is unexpected, but it is on the flakes list")
        }
        Verdict::Fine | Verdict::Flake | Verdict::New => return None,
    };
    Some(printable(&text).into_owned())
}

pub fn explain(case: &Judged, target: &Target) -> String {
    let explanation = explain::explain(case.result, case.file, target);
    source(case, target).into_iter().chain([explanation]).collect::<Vec<_>>().join("\n")
}
