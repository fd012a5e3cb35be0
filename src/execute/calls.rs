//! Runs a [`crate::plan::Body::Calls`], and shrinks a sequence that goes wrong to its fewest commands.

use std::time::Duration;

use super::worker::Worker;
use crate::device::{Device, Phase};
use crate::host::NoReply;
use crate::outcome::{Attempt, CallTrail, Finding};
use crate::plan::{HostCalls, SkipReason};
use crate::protocol::{Reply, Request};
use crate::script::{CallLog, LoggedCall, ScriptEnd};

impl Worker {
    /// What is known of the calls stays in `attempt` after a crash too.
    pub fn run_calls(
        &mut self,
        calls: &HostCalls,
        (device, kept): (&Device, &[usize]),
        limit: Duration,
        attempt: &mut Attempt,
    ) -> Result<(), NoReply> {
        let text = calls.text(device, kept);
        self.sticky_options.add_from(&text);
        match self.call_log() {
            Some(mut log) => log.rewind(0),
            None => {
                attempt.add(Finding::NotJudged { cause: "cannot share memory with the worker".to_owned() });
                return Ok(());
            }
        }
        let end = self.ask(&Request::Script(text), Phase::Calls, limit).and_then(|reply| match reply {
            Reply::ScriptEnded(end) => Ok(end),
            _ => Err(self.process.garbled()),
        });
        let finding = match &end {
            Ok(ScriptEnd::Passed { checks: 1.. }) => return Ok(()),
            Ok(ScriptEnd::Lacks(what)) => {
                attempt.add(Finding::Skipped { reason: SkipReason::Lacks(what.clone()) });
                return Ok(());
            }
            Ok(ScriptEnd::Passed { .. }) => {
                Some(Finding::NotJudged { cause: "its script checked nothing".to_owned() })
            }
            Ok(ScriptEnd::Invalid(mistake)) => {
                Some(Finding::NotJudged { cause: format!("in its script, {mistake}") })
            }
            Ok(ScriptEnd::Wrong(answer)) => Some(Finding::WrongAnswer(answer.clone())),
            Err(_) => None,
        };
        finding.into_iter().for_each(|finding| attempt.add(finding));
        let log = self.call_log().map(|mut log| log.calls()).unwrap_or_default();
        let name_of = |call: &LoggedCall| call.text.split('(').next().map(str::to_owned);
        attempt.trail = Some(Box::new(CallTrail {
            section: calls.section.clone(),
            unfinished: log
                .iter()
                .rfind(|call| !call.has_returned)
                .filter(|_| end.is_err())
                .and_then(name_of),
            calls: log.into_iter().map(|call| call.text).collect(),
            script: (!kept.is_empty()).then(|| calls.script.statements(device, kept)),
        }));
        end.map(drop)
    }

    fn call_log(&mut self) -> Option<CallLog<'_>> {
        self.process.window(0..CallLog::BYTES).ok().map(CallLog)
    }
}

/// Leaves out halves, then quarters and so on down to single commands, wherever it `still_fails`.
pub fn shrink<E>(
    mut kept: Vec<usize>,
    mut still_fails: impl FnMut(&[usize]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut width = kept.len().div_ceil(2);
    while width > 0 {
        let mut end = kept.len();
        while end > 0 {
            let start = end.saturating_sub(width);
            let fewer = [&kept[..start], &kept[end..]].concat();
            if !fewer.is_empty() && still_fails(&fewer)? {
                kept = fewer;
            }
            end = start;
        }
        width /= 2;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_commands_that_are_needed_stay() {
        let mut smallest = Vec::new();
        let still_fails = |kept: &[usize]| {
            let fails = [3, 4, 11].iter().all(|needed| kept.contains(needed));
            smallest = if fails { kept.to_vec() } else { std::mem::take(&mut smallest) };
            Ok::<_, ()>(fails)
        };
        super::shrink((0..16).collect(), still_fails).unwrap();
        assert_eq!(smallest, [3, 4, 11]);
    }
}
