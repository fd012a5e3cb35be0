//! Sets what a device advertises against what its cases have covered.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::additions::{ADDITIONS, is_for_sharing};
use super::claims::optional_part;
use super::sections::SECTIONS;
use crate::device::{Device, Version};
use crate::outcome::{Claim, Outcome, Record, ShortName, TargetId, Topic, TopicKind};
use crate::plan::Line;
use crate::script::EntryPoint;

/// From what needs attention most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Untested,
    /// Some of the names that it adds went unused, or they are not known.
    Partly,
    Failing,
    Passing,
    /// Untested, and for sharing objects with another API.
    Sharing,
}

impl Standing {
    pub fn is_covered(self) -> bool {
        matches!(self, Self::Failing | Self::Passing)
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Serialize)]
pub struct CoverageRow {
    #[serde(flatten)]
    pub topic: Topic,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<&'static str>,
    pub standing: Standing,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    /// The names that it adds and no case used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unused: Vec<&'static str>,
}

#[derive(Serialize)]
pub struct Coverage {
    pub target: ShortName,
    pub device: String,
    pub rows: Vec<CoverageRow>,
}

#[derive(Default)]
struct TopicTally<'r> {
    passed: usize,
    failed: usize,
    skipped: usize,
    used: BTreeSet<&'r String>,
}

impl Coverage {
    /// There is none if no case says what it covers, as in a record of release 0.1.
    pub fn of(record: &Record) -> Vec<Self> {
        let is_known = record.results().any(|it| !it.covers.is_empty());
        record.header.target_ids().filter(|_| is_known).map(|target| Self::on(record, target)).collect()
    }

    fn on(record: &Record, id: TargetId) -> Self {
        let target = record.header.target(id);
        let (mut wanted, mut tallies) = (advertised(&target.device), BTreeMap::<&Topic, TopicTally>::new());
        for file in record.header.files_of(id) {
            let results = || record.results_in(id, file);
            // A file's cases share its text, so a name there may belong to one that did not run.
            let is_whole = file.left_out.is_empty() && results().count() == file.cases.len();
            let skipped = results().filter(|it| it.outcome() == Outcome::Skip).flat_map(|it| &it.covers);
            let skipped = BTreeSet::from_iter(skipped.map(|it| &it.topic));
            for result in results() {
                wanted.extend(result.listed_formats.iter().map(|it| TopicKind::ImageFormat.named(it)));
                for Claim { topic, uses } in &result.covers {
                    let tally = tallies.entry(topic).or_default();
                    match result.outcome() {
                        Outcome::Skip => tally.skipped += 1,
                        outcome if outcome.is_bad() => tally.failed += 1,
                        _ => tally.passed += 1,
                    }
                    let is_own_text = result.line == Line::NONE && result.outcome() != Outcome::Skip;
                    tally.used.extend(
                        uses.iter().filter(|_| is_own_text || (is_whole && !skipped.contains(topic))),
                    );
                }
            }
        }
        wanted.extend(tallies.keys().filter(|it| it.kind == TopicKind::ApiSection).map(|&it| it.clone()));
        let mut rows = Vec::from_iter(
            wanted
                .into_iter()
                .map(|topic| tallies.remove(&topic).unwrap_or_default().row(topic, &target.device)),
        );
        let place = |row: &CoverageRow| SECTIONS.iter().position(|it| Some(it.title) == row.title);
        rows.sort_by_key(|row| (row.standing, row.topic.kind, place(row)));
        Self { target: target.name.clone(), device: target.device.to_string(), rows }
    }
}

impl TopicTally<'_> {
    fn row(self, topic: Topic, device: &Device) -> CoverageRow {
        let Self { passed, failed, skipped, used } = self;
        let added = ADDITIONS.get(&topic.name).filter(|_| passed + failed > 0);
        let exists = |needs: Option<&str>| needs.is_none_or(|it| device.features.iter().any(|own| own == it));
        let names = added.iter().flat_map(|it| &it.names).filter(|it| exists(*it.1)).map(|it| it.0);
        let unused = Vec::from_iter(names.filter(|it| !used.contains(it)).map(String::as_str));
        let is_unknown = matches!(topic.kind, TopicKind::Feature | TopicKind::Extension) && added.is_none();
        let standing = match (passed, failed) {
            (0, 0) if topic.kind == TopicKind::Extension && is_for_sharing(&topic.name) => Standing::Sharing,
            (0, 0) => Standing::Untested,
            _ if is_unknown || !unused.is_empty() => Standing::Partly,
            (_, 0) => Standing::Passing,
            _ => Standing::Failing,
        };
        let title = SECTIONS
            .iter()
            .find(|it| topic.kind == TopicKind::Section && it.number == topic.name)
            .map(|it| it.title);
        CoverageRow { topic, title, standing, passed, failed, skipped, unused }
    }
}

fn advertised(device: &Device) -> BTreeSet<Topic> {
    let usual = device.usual_language();
    let implied = Version::LANGUAGES.into_iter().filter(|it| device.c_versions.is_empty() && *it <= usual);
    // `-cl-std` cannot ask for 1.0.
    let languages =
        implied.chain(device.c_versions.iter().copied()).filter(|it| *it >= usual.min(Version::V1_1));
    languages
        .map(|it| TopicKind::Language.named(it))
        .chain(device.features.iter().chain(&device.extensions).map(|it| optional_part(it)))
        .chain(device.spirv_versions().map(|it| TopicKind::Spirv.named(it)))
        .chain(EntryPoint::all_in(device.api_version()).map(|it| TopicKind::EntryPoint.named(it)))
        .chain(SECTIONS.iter().map(|it| TopicKind::Section.named(it.number)))
        .collect()
}
