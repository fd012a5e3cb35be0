//! Describes a run that is about to begin, as the first line of its record.

use std::time::SystemTime;

use rayon::prelude::*;

use crate::format::Severity;
use crate::outcome::{CaseResult, FileEntry, Finding, Options, RunHeader, ShardEntry, Target, TargetId};
use crate::plan::CaseName;
use crate::suite::{Shard, Suite, TestFile};

/// A digest reads every included header, so only a record that can be resumed should have them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Digests {
    Wanted,
    Unwanted,
}

pub fn header(
    options: &Options,
    targets: Vec<Target>,
    suite: &Suite,
    shard: Option<Shard>,
    digests: Digests,
) -> RunHeader {
    let added_options: String = targets.iter().flat_map(|target| [&target.build_options, " "]).collect();
    let entry = |file: &TestFile| FileEntry {
        id: file.id.clone(),
        path: file.path.display().to_string(),
        digest: if digests == Digests::Wanted { file.digest(&added_options) } else { String::new() },
        cases: match &file.parsed.plan {
            Ok(plan) => plan.cases.iter().map(|case| case.name.clone()).collect(),
            Err(_) => vec![CaseName::invalid()],
        },
        left_out: file.left_out.clone(),
        build_only: file.is_build_only(),
        piglit_name: file.piglit_name.clone(),
    };
    RunHeader {
        format: RunHeader::FORMAT,
        clcheck: env!("CARGO_PKG_VERSION").to_owned(),
        started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
        host: rustix::system::uname().nodename().to_string_lossy().into_owned(),
        options: options.clone(),
        shard: shard.map(|Shard { index, count }| ShardEntry {
            index,
            count,
            suite: suite.digest.clone(),
            positions: suite.files.iter().map(|file| file.position).collect(),
        }),
        targets,
        files: suite.files.par_iter().map(entry).collect(),
        target_files: Vec::new(),
        origins: Vec::new(),
    }
}

/// The one result of a file that has errors.
pub fn invalid(target: TargetId, file: &TestFile) -> Option<CaseResult> {
    let (line, first_error) = file.parsed.first_error()?;
    let diagnostics = file.render(|severity| severity == Severity::Error);
    let attempt = Finding::Invalid { line, first_error: first_error.to_owned(), diagnostics }.into();
    let (file, case) = (file.id.clone(), CaseName::invalid());
    Some(CaseResult { target, file, case, line, attempt, other_attempts: Vec::new() })
}
