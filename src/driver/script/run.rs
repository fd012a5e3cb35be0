//! One run of a script: what its threads and the driver's callbacks share, and the tidying after it.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;

use super::arena::{Arena, CValue, Lvalue};
use super::machine::Machine;
use crate::device::{Device, Version};
use crate::driver::OpenDevice;
use crate::script::{CType, CallLog, Helper, LIBRARY, ScriptEnd, parse_statements};

/// A driver may call back, or finish with host memory, a little after a script has released its objects.
const RUNS_KEPT: usize = 8;

/// The newest is last.
static RUNS: Mutex<VecDeque<Arc<ScriptRun>>> = Mutex::new(VecDeque::new());

pub static GLOBALS: LazyLock<HashMap<&str, Lvalue>> = LazyLock::new(|| {
    let arena = Box::leak(Box::<Arena>::default());
    let own = LIBRARY.globals.iter().map(|global| (global.name, global.kind, global.length));
    let given = ["device", "context", "queue"].map(|name| (name, CType::POINTER, None));
    let place = |(name, kind, length): (_, CType, Option<usize>)| {
        (name, Lvalue { address: arena.reserve(kind.size() * length.unwrap_or(1)), kind, length })
    };
    own.chain(given).map(place).collect()
});

pub struct ScriptRun {
    pub version: Version,
    pub arena: Mutex<Arena>,
    /// `None` once the script has ended.
    pub log: Mutex<Option<CallLog<'static>>>,
    /// Each reference that the script holds, with the call that releases it.
    pub references: Mutex<Vec<(&'static str, u64)>>,
    pub unset_user_events: Mutex<Vec<u64>>,
    pub threads: Mutex<Vec<JoinHandle<()>>>,
    pub checks: AtomicU64,
    /// The first reason to stop, on whichever thread it came.
    pub end: OnceLock<ScriptEnd>,
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn run_script(session: &OpenDevice, text: &str, log: &mut [u8]) -> ScriptEnd {
    GLOBALS["device"].store(session.id as u64);
    GLOBALS["context"].store(session.context.get() as u64);
    interpret(text, &session.device, log)
}

pub(super) fn interpret(text: &str, device: &Device, log: &mut [u8]) -> ScriptEnd {
    let script = match parse_statements(text) {
        Ok(script) => script,
        Err(error) => return ScriptEnd::Invalid(error.to_string()),
    };
    // SAFETY: the run gives the log up before this returns.
    let log = CallLog(unsafe { std::mem::transmute::<&mut [u8], &'static mut [u8]>(log) });
    let (arena, references, unset_user_events, threads, checks, end) = Default::default();
    let run = Arc::new(ScriptRun {
        version: device.api_version(),
        log: Some(log).into(),
        arena,
        references,
        unset_user_events,
        threads,
        checks,
        end,
    });
    let mut runs = locked(&RUNS);
    runs.push_back(run.clone());
    if runs.len() > RUNS_KEPT {
        runs.pop_front();
    }
    drop(runs);

    let mut machine = Machine::new(&run);
    let _ = machine.execute(&script);
    run.join_threads();
    // The worker is then killed. Tidying up could crash in the damaged heap, on some runs, and hide the answer.
    if !matches!(run.end.get(), Some(ScriptEnd::Wrong(answer)) if answer.spoils_worker(device.kind)) {
        machine.release_everything();
    }
    locked(&run.log).take();
    run.end.get().cloned().unwrap_or(ScriptEnd::Passed { checks: run.checks.load(Ordering::Relaxed) })
}

impl ScriptRun {
    pub fn join_threads(&self) {
        let threads = std::mem::take(&mut *locked(&self.threads));
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

/// Runs a helper for native code, on whichever thread that is.
pub fn call_back(helper: &'static Helper, arguments: &[u64]) {
    let Some(run) = locked(&RUNS).back().cloned() else { return };
    let arguments: Vec<_> = arguments.iter().map(|&bits| CValue { bits, kind: CType::SIZE }).collect();
    let _ = Machine::new(&run).invoke(helper, &arguments);
}
