//! Retry, blame and growth, on an executor that does as a script says.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::{Event, Job, Schedule, canary};
use crate::device::{DeviceKind, Phase};
use crate::execute::{Blame, Builds, Deadlines, Executor, LoadedFile, Stopped, Tried};
use crate::host::Stop;
use crate::outcome::{Attempt, Finding, Loss, TargetId};
use crate::plan::{Case, CaseName, Line};

const SECOND: Duration = Duration::from_secs(1);
const DEADLINES: Deadlines =
    Deadlines { start: SECOND, build: SECOND, case: Duration::from_secs(10), ..Deadlines::NONE };

/// For each case, what its attempts come to, in order. Any further attempt passes.
struct Fake<'a> {
    script: &'a Mutex<HashMap<&'a str, VecDeque<&'a str>>>,
    /// A case's name for each attempt, with its time if that is not the usual, and `|` for a fresh worker.
    trace: &'a Mutex<Vec<String>>,
    is_used: bool,
}

impl Executor for Fake<'_> {
    fn attempt(
        &mut self,
        _: &LoadedFile,
        case: &Case,
        _: &mut Builds,
        deadlines: Deadlines,
    ) -> Result<Tried, Stopped> {
        let time = if deadlines == DEADLINES { String::new() } else { format!("({:?})", deadlines.case) };
        self.trace.lock().unwrap().push(format!("{}{time}", case.name));
        let lost = |loss| Finding::Lost { phase: Phase::Launch, loss }.into();
        let attempt =
            match self.script.lock().unwrap().get_mut(case.name.as_str()).and_then(VecDeque::pop_front) {
                None | Some("pass") => Attempt::default(),
                Some("fail") => Finding::Binding { problem: String::new(), line: Line(1) }.into(),
                Some("crash") => lost(Loss::Garbled),
                Some("hang") => lost(Loss::Deadline { milliseconds: deadlines.case.as_millis() as u64 }),
                Some(_) => return Err(Stopped),
            };
        let blame = if self.is_used { Blame::MayLieElsewhere } else { Blame::OnlyThisCase };
        self.is_used = !attempt.is_breakdown();
        Ok(Tried { attempt: Attempt { run_us: 1, ..attempt }, blame, is_copy: false })
    }

    fn end_file(&mut self) {}

    fn reset(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.trace.lock().unwrap().push("|".to_owned());
        }
    }

    fn finish(self) {}
}

fn job<'a>(names: &'a [&'a str]) -> Job<'a> {
    let load = move || {
        let mut file = canary::file();
        let model = file.plan.cases.remove(0);
        file.plan.cases.extend(names.iter().map(|name| Case { name: CaseName::new(name), ..model.clone() }));
        Ok(file)
    };
    Job::of(load)
}

fn schedule(stop: &Stop) -> Schedule<'_> {
    Schedule {
        target: TargetId(0),
        device_kind: DeviceKind::Cpu,
        most_lanes: 1,
        retries: 0,
        repeats_every_failure: false,
        deadlines: DEADLINES,
        stop,
        on_start: &|_| {},
        is_final: &|_, case, _| case.as_str() == "known",
    }
}

/// `script` has a word for each case, such as `b=fail,pass`; the device check is the case `alive`.
/// Returns the results as they came, and the trace.
fn run(retries: u32, script: &str) -> (String, String) {
    let cases = script.split(' ').map(|word| word.split_once('=').unwrap_or((word, "pass")));
    let names: Vec<&str> = cases.clone().map(|case| case.0).filter(|name| *name != "alive").collect();
    let script = &Mutex::new(cases.map(|(name, attempts)| (name, attempts.split(',').collect())).collect());
    let (stop, trace, mut results) = (Stop::default(), &Mutex::default(), Vec::new());
    let schedule = Schedule { retries, ..schedule(&stop) };
    let on_event = |event| match event {
        Event::Case(it, _) => {
            results.push(format!("{}={}{}", it.case, it.outcome(), if it.is_flaky() { "?" } else { "" }))
        }
        Event::DeviceLost(_) => results.push("lost".to_owned()),
        Event::Incident(_) | Event::Progress { .. } => {}
    };
    schedule.run(vec![job(&names)], |_| Fake { script, trace, is_used: false }, on_event).unwrap();
    (results.join(" "), trace.lock().unwrap().join(" "))
}

#[track_caller]
fn check(retries: u32, table: &[(&str, &str, &str)]) {
    for &(script, results, trace) in table {
        assert_eq!(run(retries, script), (results.to_owned(), trace.to_owned()), "{script}");
    }
}

#[test]
fn a_bad_outcome_is_confirmed_once_if_an_earlier_case_could_be_to_blame() {
    check(
        0,
        &[
            ("a=fail b", "a=fail b=pass", "a b"),
            ("a b=fail,fail c", "a=pass c=pass b=fail", "a b c | b"),
            ("a b=fail,crash", "a=pass b=crash", "a b | b"),
            ("a b=crash,pass c=fail", "a=pass c=fail b=crash?", "a b c | b"),
            ("a b=fail,pass", "a=pass b=fail?", "a b | b"),
            ("a known=fail,pass", "a=pass known=fail", "a known"),
            ("a b=hang,hang", "a=pass b=timeout", "a b b(2s) alive"),
        ],
    );
}

#[test]
fn each_retry_has_a_fresh_worker_and_its_full_time() {
    check(
        2,
        &[
            ("a=fail,fail,fail,pass", "a=fail", "a | a | a"),
            ("a=hang,pass b=fail,fail,pass", "a=warn? b=warn?", "a b | a | b | b"),
        ],
    );
}

#[test]
fn three_breakdowns_in_a_row_put_the_device_itself_to_the_test() {
    check(
        0,
        &[
            ("a=crash b=crash c=crash d", "a=crash b=crash c=crash d=pass", "a b c alive d"),
            ("a=crash b=crash c=crash d alive=crash", "a=crash b=crash c=crash lost", "a b c alive"),
            ("a=crash b=crash c known=crash", "a=crash b=crash c=pass known=crash", "a b c known alive"),
            ("a=crash alive=crash", "a=crash lost", "a alive"),
        ],
    );
}

#[test]
fn a_stop_leaves_unconfirmed_outcomes_unrecorded() {
    check(0, &[("a b=fail c=stop", "a=pass", "a b c")]);
}

#[test]
fn a_cpu_gets_every_lane_and_a_gpu_starts_with_three() {
    for (device_kind, wanted) in [(DeviceKind::Cpu, 8), (DeviceKind::Gpu, 3)] {
        let (stop, lanes, script, trace) =
            (Stop::default(), AtomicUsize::new(0), &Mutex::default(), &Mutex::default());
        let executor = |_| {
            lanes.fetch_add(1, Ordering::Relaxed);
            Fake { script, trace, is_used: false }
        };
        let schedule = Schedule { device_kind, most_lanes: 8, ..schedule(&stop) };
        schedule.run((0..20).map(|_| job(&["a"])).collect(), executor, drop).unwrap();
        assert_eq!((lanes.into_inner(), trace.lock().unwrap().len()), (wanted, 20));
    }
}
