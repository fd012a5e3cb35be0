//! `reduce`: runs one random kernel, and writes the smallest test that goes wrong as it does.

use std::path::Path;

use super::trial::Trials;
use crate::outcome::Outcome;
use crate::plan::printable;
use crate::report::{findings, print};
use crate::repro::Observation;
use crate::session::error::{Conclusion, SessionError};
use crate::session::settings::Settings;
use crate::session::single_case::SingleCase;
use crate::source::RandomKernels;

/// `id` may be a bare seed.
pub fn write_finding(id: &str, settings: &Settings, folder: &Path) -> Result<Conclusion, SessionError> {
    let id =
        id.parse().map_or(id.to_owned(), |seed: u32| format!("{}::{seed}", RandomKernels::file_of(seed)));
    if RandomKernels::seed_of(&id).is_none() {
        return Err(SessionError::NothingSelected(
            "only a random kernel of this release can be reduced; give its id or its seed",
        ));
    }
    let (suite, case) = SingleCase::find(&id, &settings.tests)?;
    let trial = Trials::new(settings, &suite)?.first_to_fail(&case)?;
    let (Observation::Ran { explanation: text, .. } | Observation::NoDevice { cause: text }) =
        &trial.observation;
    let (verdict, conclusion) = match (&trial.reduced, trial.outcome()) {
        (Some((outcome, test)), _) => (
            format!("The test is in {}.", findings::write_one(*outcome, test, folder)?.display()),
            Conclusion::AsExpected,
        ),
        (None, None | Some(Outcome::Skip)) => (format!("{id} cannot run here."), Conclusion::NothingRan),
        (None, Some(outcome)) if outcome.is_good() => {
            (format!("{id} passes, so there is nothing to reduce."), Conclusion::Unexpected)
        }
        (None, Some(_)) => (
            "No smaller kernel went wrong in the same way each time, or none was safe to try.".to_owned(),
            Conclusion::Unexpected,
        ),
    };
    print(&printable(&format!("{}\n", format!("{text}\n{verdict}").trim_start())))?;
    Ok(conclusion)
}
