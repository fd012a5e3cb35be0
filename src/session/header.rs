//! Describes a run that is about to begin, as the first line of its record.

use std::time::SystemTime;

use crate::format::Severity;
use crate::outcome::{
    CaseResult, FileEntry, Finding, Options, RunHeader, ShardEntry, ShortName, Target, TargetId,
};
use crate::plan::CaseName;
use crate::source::{Listing, Shard, Suite, TestFile};

pub fn header(options: &Options, targets: Vec<Target>, suite: &Suite, shard: Option<Shard>) -> RunHeader {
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
        files: suite.files.iter().map(file_entry).collect(),
        target_files: Vec::new(),
        origins: Vec::new(),
    }
}

/// Every file that was read, selected or not.
pub fn all_entries(suite: &Suite) -> Vec<FileEntry> {
    let others = suite
        .others
        .iter()
        .map(|(listing, cases)| FileEntry { left_out: cases.clone(), ..bare_entry(listing) });
    suite.files.iter().map(file_entry).chain(others).collect()
}

fn bare_entry(listing: &Listing) -> FileEntry {
    FileEntry {
        id: listing.id.clone(),
        path: listing.path.display().to_string(),
        suite: listing.suite.map(|suite| ShortName::from_words(&suite.to_string())),
        piglit_name: listing.piglit_name.clone(),
        external: listing.external.clone(),
        digest: String::new(),
        cases: Vec::new(),
        left_out: Vec::new(),
        build_only: false,
    }
}

pub fn file_entry(file: &TestFile) -> FileEntry {
    FileEntry {
        digest: file.digest.clone(),
        cases: match file.first_error {
            None => file.cases.iter().map(|case| case.name.clone()).collect(),
            Some(_) => vec![CaseName::invalid()],
        },
        left_out: file.left_out.clone(),
        build_only: file.is_build_only,
        ..bare_entry(&file.listing)
    }
}

/// The one result of a file that has errors.
pub fn invalid(target: TargetId, file: &TestFile) -> Option<CaseResult> {
    let (line, first_error) = file.first_error.clone()?;
    let diagnostics = file.render(|severity| severity == Severity::Error);
    let attempt = Finding::Invalid { line, first_error, diagnostics }.into();
    Some(CaseResult::new(target, &file.listing.id, &CaseName::invalid(), line, attempt))
}
