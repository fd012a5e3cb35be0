//! One case under a debugger, with no deadlines. It is judged again each time that the debugger runs it.

use signal_hook::consts::SIGINT;

use super::error::{Conclusion, SessionError};
use super::settings::Settings;
use super::single_case::SingleCase;
use super::targets;
use crate::execute::{Conditions, Deadlines, Reducing};
use crate::host::{Debugger, DiscoveryError, Stop, Watch};
use crate::outcome::Outcome;
use crate::plan::printable;
use crate::report::{explain_case, print};

/// `debugger` is as [`Debugger::start`] takes it.
pub fn debug(id: &str, debugger: Vec<String>, settings: &Settings) -> Result<Conclusion, SessionError> {
    if settings.board.is_some() {
        let cause =
            "`debug` needs the driver on this machine; take the program from `clcheck repro` to the board";
        return Err(SessionError::BadOption { option: "--remote", cause: cause.to_owned() });
    }
    let (suite, case) = SingleCase::find(id, &settings.tests)?;
    let found = targets::find(&mut targets::start_probe(settings, 1, Stop::default())?, settings, &suite);
    let (target, environment) = match found {
        Ok(targets) => {
            targets.into_iter().next().map(|it| (Some(it.clone()), it.environment)).unwrap_or_default()
        }
        // Then that is the fault to look at.
        Err(SessionError::Discovery(DiscoveryError::Lost { .. })) => (None, settings.first_environment()),
        Err(error) => return Err(error),
    };
    // Ctrl-C is for the debugger.
    signal_hook::flag::register(SIGINT, Stop::default().0)?;
    let watch = Watch { shows_output: true, ..Watch::default() };
    let mut debugger = Debugger::start(debugger, settings.launcher(environment, watch, Stop::default()))?;
    let mut conclusion = Conclusion::NothingRan;
    while let Some(workers) = debugger.next_run()? {
        conclusion = Conclusion::Unexpected;
        let Some(target) = &target else {
            let _ = workers.try_to_discover(Deadlines::NONE.start);
            continue;
        };
        let conditions = Conditions {
            target,
            options: &settings.options,
            deadlines: Deadlines::NONE,
            reducing: Reducing::Off,
        };
        let lost = case.run(conditions, workers, |result| {
            let outcome = result.outcome();
            conclusion = match outcome {
                Outcome::Skip => Conclusion::NothingRan,
                _ if outcome.is_bad() => Conclusion::Unexpected,
                _ => Conclusion::AsExpected,
            };
            let words = if outcome == Outcome::Pass {
                String::new()
            } else {
                explain_case(&result, &case.file, target) + "\n"
            };
            let _ = print(&format!("{} {}\n{words}", outcome.word().to_uppercase(), printable(id)));
        })?;
        if let Some(incident) = lost {
            conclusion = Conclusion::Unexpected;
            let _ = print(&format!("The worker was lost during {}, after its verdict.\n", incident.phase));
        }
    }
    Ok(conclusion)
}
