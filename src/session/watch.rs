//! `--watch`: runs the tests, and then again each file that an edit touches, until a signal ends it.

use std::collections::HashMap;
use std::thread;
use std::time::{Duration, Instant};

use super::error::{Conclusion, SessionError};
use super::run::run_until;
use super::settings::Settings;
use super::signals::stop_on_signals;
use crate::format::Strictness;
use crate::plan::{CaseName, FileId, printable};
use crate::report::print;
use crate::source::{Digests, Suite, SuiteName, TestRequest};

const LEAST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const WAITING: &str = "\nWatching for edits; Ctrl-C ends it.\n";

pub fn watch(mut settings: Settings) -> Result<Conclusion, SessionError> {
    // A report of the last few files would pass for one of them all.
    (settings.output, settings.junit, settings.max_fails) = (None, None, None);
    let files = TestRequest {
        suites: Vec::from_iter(
            settings.tests.takes_whole(SuiteName::Language).then_some(SuiteName::Language),
        ),
        builtins: Vec::new(),
        api: Vec::new(),
        generated: Vec::new(),
        seeds: Default::default(),
        trees: Default::default(),
        ..settings.tests.clone()
    };
    let (stop, mut known) = (stop_on_signals()?, digests(&settings, &files).unwrap_or_default());
    run_until(&settings, &stop)?;
    settings.tests = files;
    print(WAITING)?;
    let mut looked = Duration::ZERO;
    loop {
        // Reading a large tree again must leave the machine mostly idle.
        thread::sleep((4 * looked).clamp(LEAST_PAUSE, LONGEST_PAUSE));
        if stop.is_requested() {
            return Ok(Conclusion::Interrupted);
        }
        let start = Instant::now();
        // An editor may have moved a file away for a moment.
        let Some(now) = digests(&settings, &settings.tests) else { continue };
        looked = start.elapsed();
        let changed = now.iter().filter(|(id, digest)| known.get(id) != Some(digest));
        let changed: HashMap<_, _> =
            changed.map(|(id, _)| (id.clone(), [CaseName::invalid()].into())).collect();
        known = now;
        if !changed.is_empty() {
            settings.selection.only = Some(changed);
            let trouble =
                run_until(&settings, &stop).err().map(|it| format!("error: {}\n", printable(&it.explain())));
            settings.selection.only = None;
            print(&(trouble.unwrap_or_default() + WAITING))?;
        }
    }
}

/// Of each selected file, with all that it names and includes.
fn digests(settings: &Settings, tests: &TestRequest) -> Option<HashMap<FileId, String>> {
    let options = settings.all_build_options();
    let suite =
        Suite::open(tests, &settings.selection, Strictness::Normal, Digests::Wanted(&options)).ok()?;
    Some(suite.files.into_iter().map(|file| (file.listing.id, file.digest)).collect())
}
