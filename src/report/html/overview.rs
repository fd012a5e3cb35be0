//! The parts of the page that need no script: the verdict, each target's counts, and the facts of
//! the run.

use std::collections::BTreeMap;

use junit_report::OffsetDateTime;

use super::grid::ResultGrid;
use super::state::{CaseState, Tone};
use crate::baseline::Assessment;
use crate::outcome::{MergedFrom, RunHeader, TargetId, shown_environment};
use crate::plan::printable;
use crate::report::explain::explain_incident;
use crate::report::summary::{self, on_target, plural, seconds, total_us};

pub struct Overview {
    pub tone: Tone,
    pub verdict: String,
    pub subtitle: String,
    pub remarks: Vec<String>,
    pub targets: Vec<TargetSummary>,
    pub incidents: Vec<String>,
    pub stale_rows: Vec<String>,
    pub facts: Facts,
}

pub struct TargetSummary {
    pub name: String,
    /// With the runs that it comes from, in a merge.
    pub device: String,
    pub counts: BTreeMap<CaseState, usize>,
    pub facts: Facts,
}

/// Labels and their values. An empty value is left out.
#[derive(Default)]
pub struct Facts(pub Vec<(&'static str, String)>);

impl Facts {
    fn with(mut self, label: &'static str, value: impl ToString) -> Self {
        let value = value.to_string();
        self.0.extend((!value.is_empty()).then(|| (label, printable(&value).into_owned())));
        self
    }
}

impl Overview {
    pub fn of(grid: &ResultGrid) -> Self {
        let assessment = grid.assessment;
        let (record, header) = (assessment.record, &assessment.record.header);
        let (tone, verdict) = verdict(assessment);
        let size =
            format!("{} in {}", plural(grid.rows().count(), "case"), plural(header.files.len(), "file"));
        let incidents = record.incidents.iter().map(|incident| {
            format!("{} {}", on_target(record, incident.target), explain_incident(incident)).trim().to_owned()
        });
        Self {
            tone,
            verdict,
            subtitle: format!("{size}, {}", date(header.started)),
            remarks: summary::remarks(assessment),
            targets: header.target_ids().map(|target| TargetSummary::of(grid, target)).collect(),
            incidents: incidents.collect(),
            stale_rows: [summary::stale_rows(assessment), summary::idle_lines(record)].concat(),
            facts: run_facts(header),
        }
    }
}

/// It is good only where the exit status is 0.
fn verdict(assessment: &Assessment) -> (Tone, String) {
    let unexpected = assessment.cases().filter(|case| case.verdict.is_unexpected()).count()
        + assessment.unexpected_incidents().count();
    match assessment.record {
        record if unexpected > 0 && record.incompleteness().is_some() => {
            (Tone::Bad, format!("The run is incomplete, with {}", plural(unexpected, "unexpected outcome")))
        }
        _ if unexpected > 0 => (Tone::Bad, plural(unexpected, "unexpected outcome")),
        record if record.incompleteness().is_some() => (Tone::Bad, "The run is incomplete".to_owned()),
        record if record.idleness().is_some() => (Tone::Warn, "Nothing ran".to_owned()),
        _ => (Tone::Good, "All as expected".to_owned()),
    }
}

impl TargetSummary {
    fn of(grid: &ResultGrid, id: TargetId) -> Self {
        let header = &grid.assessment.record.header;
        let (target, device) = (header.target(id), &header.target(id).device);
        let mut counts = BTreeMap::new();
        for state in
            grid.column(id).iter().map(|&cell| CaseState::from(cell)).filter(|it| it.tone != Tone::Absent)
        {
            *counts.entry(state).or_default() += 1;
        }
        let origins = || header.origins.iter().filter(|origin| origin.targets.contains(&id));
        let prefix: String = origins().map(|origin| format!("{} · ", origin.name)).collect();
        let time = seconds(total_us(grid.assessment.cases_on(id).map(|case| case.result)));
        let facts = Facts::default()
            .with("Device", &device.name)
            .with("Platform", format!("{} ({})", device.platform.name, device.platform.version))
            .with("Driver", &device.driver_version)
            .with("Version", &device.version)
            .with("Runs", lines(origins().map(describe_origin)))
            .with("Build options", &target.build_options)
            .with(
                "Variables",
                lines(
                    shown_environment(&target.environment)
                        .iter()
                        .map(|(name, value)| format!("{name}={value}")),
                ),
            )
            .with("Baseline", target.lists.baseline.as_ref().map_or("", |baseline| &baseline.path))
            .with("Time in cases", format!("{time:.2} s"))
            .with("Extensions", device.extensions.join(" "));
        let device = printable(&format!("{prefix}{device}")).into_owned();
        Self { name: target.name.to_string(), device, counts, facts }
    }
}

fn run_facts(header: &RunHeader) -> Facts {
    let options = &header.options;
    let facts = Facts::default()
        .with("clcheck", &header.clcheck)
        .with("Comparison", format!("{:?}", options.compare).to_lowercase())
        .with("OpenCL C", options.clc_version.map_or(String::new(), |version| format!("{version} at most")));
    // The rest may differ between merged runs, and the header has only the first one's.
    if !header.origins.is_empty() {
        return facts;
    }
    facts
        .with("Started", date(header.started))
        .with("Host", &header.host)
        .with("Depth", options.depth.map_or(String::new(), |depth| depth.to_string()))
        .with("CTS", if options.cts_wimpy { "wimpy mode" } else { "" })
        .with("Shard", header.shard.as_ref().map_or(String::new(), ToString::to_string))
        .with("Time limit", format!("{} s", seconds(options.timeout_ms.saturating_mul(1000))))
        .with("Retries", options.retries)
        .with("Filter", options.filter.join("\n"))
        .with("Tags", options.tags.join(" "))
        .with("Excluded", options.exclude.join("\n"))
}

fn describe_origin(origin: &MergedFrom) -> String {
    let depth = origin.depth.map_or(String::new(), |depth| format!(", at depth {depth}"));
    format!("{}, {} on {}{depth}", origin.name, date(origin.started), origin.host)
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn date(seconds: u64) -> String {
    match OffsetDateTime::from_unix_timestamp(seconds.cast_signed()) {
        Ok(time) => format!("{} {:02}:{:02} UTC", time.date(), time.hour(), time.minute()),
        Err(_) => "at an unknown time".to_owned(),
    }
}
