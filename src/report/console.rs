//! The run as it goes, on standard output: a progress bar on a terminal, and a line for each file
//! elsewhere. Trouble is explained as soon as it is known.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::explain::{explain_incident, headline};
use super::summary::{self, Counts, on_target, plural, seconds, total_us};
use super::verdict;
use crate::baseline::{Assessment, Edits, Judged, Verdict};
use crate::outcome::{Finding, Incident, Outcome, Record, TargetId};
use crate::plan::{FileId, printable};

const BOLD: Style = Style::new().bold();
const LOGGED_PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Console {
    bar: Option<ProgressBar>,
    /// When the command began. There is none for a record that is only being shown.
    started: Option<Instant>,
    last_progress: Option<Instant>,
    unexpected: usize,
    /// How many of the slowest cases the summary names.
    slowest_cases: usize,
    /// The fix of a file's row shows in each of its cases, and is explained for the first.
    previous: Option<(TargetId, Verdict)>,
    /// Build faults that have been explained, so that a log is shown once and not for each case.
    explained: HashMap<(TargetId, FileId), Vec<Finding>>,
}

/// Red is for what fails the run.
fn colour(outcome: Outcome, is_unexpected: bool) -> Style {
    let colour = match outcome {
        _ if is_unexpected => AnsiColor::Red,
        Outcome::Pass => AnsiColor::Green,
        _ => AnsiColor::Yellow,
    };
    colour.on_default().bold()
}

fn label(word: &str, style: Style) -> String {
    format!("{style}{}{style:#}", word.to_uppercase())
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

impl Console {
    /// `started` is when the command began.
    pub fn new(record: &Record, started: Instant, slowest_cases: usize) -> Self {
        let is_interactive = io::stdout().is_terminal() && std::env::var_os("CI").is_none();
        let bar = ProgressBar::with_draw_target(
            Some(record.header.case_count() as u64),
            ProgressDrawTarget::stdout(),
        );
        let bar = Some(bar).filter(|bar| is_interactive && !bar.is_hidden());
        if let Some(bar) = &bar {
            let style = ProgressStyle::with_template("[{elapsed_precise}] [{bar:30}] {pos}/{len} {wide_msg}");
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "));
            bar.set_position(record.results().count() as u64);
            bar.enable_steady_tick(Duration::from_millis(500));
        }
        Self { bar, slowest_cases, started: Some(started), ..Self::default() }
    }

    fn print(&self, text: &str) -> io::Result<()> {
        let print = || anstream::stdout().lock().write_all(text.as_bytes());
        self.bar.as_ref().map_or_else(print, |bar| bar.suspend(print))
    }

    pub fn begin_target(&self, record: &Record, target: TargetId) -> io::Result<()> {
        let files = &record.header.files;
        let cases = files.iter().map(|file| file.cases.len()).sum();
        let done: usize = files.iter().map(|file| record.finished_in(target, &file.id)).sum();
        let resumed = if done > 0 { format!(", resuming after {done}") } else { String::new() };
        let shard = record.header.shard.as_ref().map_or(String::new(), |shard| format!(", as shard {shard}"));
        self.print(&format!(
            "{BOLD}Device{BOLD:#}  {}{}\n{BOLD}Running{BOLD:#} {} in {}{shard}{resumed}\n",
            printable(&record.header.target(target).device.to_string()),
            on_target(record, target),
            plural(cases, "case"),
            plural(files.len(), "file"),
        ))
    }

    /// Explains a case, if it needs attention.
    pub fn case(&mut self, record: &Record, case: &Judged) -> io::Result<()> {
        let Judged { file, result, .. } = *case;
        self.unexpected += usize::from(case.verdict.is_unexpected());
        if let Some(bar) = &self.bar {
            bar.inc(1);
            bar.set_message(match self.unexpected {
                0 => file.id.to_string(),
                count => format!("{count} unexpected  {}", file.id),
            });
        }
        let previous = self.previous.replace((result.target, case.verdict));
        let is_same_fix = matches!(case.verdict, Verdict::Fixed(_)) && previous == self.previous;
        // Whoever runs one file wants to know about it, even what is known.
        let is_asked_about = record.header.files.len() == 1 && matches!(case.verdict, Verdict::Known(_));
        if is_same_fix || !(is_asked_about || verdict::needs_attention(case)) {
            return Ok(());
        }
        let explained = self.explained.entry((result.target, file.id.clone())).or_default();
        let text = match result.attempt.decisive().filter(|finding| finding.is_about_build()) {
            Some(fault) if explained.contains(fault) => format!("{}, as above", headline(&result.attempt)),
            fault => {
                explained.extend(fault.cloned());
                verdict::explain(case, record.header.target(result.target))
            }
        };
        self.print(&format!(
            "\n{} {BOLD}{}{BOLD:#}{}\n{}\n",
            label(verdict::word(case), colour(result.outcome(), case.verdict.is_unexpected())),
            result.id(),
            on_target(record, result.target),
            indented(&text)
        ))
    }

    /// The line for a file that has all of its results.
    pub fn file(&self, record: &Record, judged: &[Judged]) -> io::Result<()> {
        let gravity = |case: &&Judged| {
            (case.verdict.is_unexpected(), case.result.outcome() != Outcome::Skip, case.result.outcome())
        };
        let Some(gravest) = judged.iter().max_by_key(gravity).filter(|_| self.bar.is_none()) else {
            return Ok(());
        };
        let results = || judged.iter().map(|case| case.result);
        let (counts, time) = (Counts::of(results()), seconds(total_us(results())));
        let style = colour(gravest.result.outcome(), gravest.verdict.is_unexpected());
        let (word, on) = (verdict::word(gravest), on_target(record, gravest.result.target));
        self.print(&format!("{style}{word:<7}{style:#} {time:6.2} s  {}{on} ({counts})\n", gravest.file.id))
    }

    /// News of a case that takes long.
    pub fn progress(&mut self, id: &str, share: f64) -> io::Result<()> {
        let text = format!("{:3.0}% of {id}", 100.0 * share);
        if let Some(bar) = &self.bar {
            bar.set_message(text);
        } else if self
            .last_progress
            .or(self.started)
            .is_none_or(|last| last.elapsed() > LOGGED_PROGRESS_INTERVAL)
        {
            self.last_progress = Some(Instant::now());
            self.print(&format!("running    {text}\n"))?;
        }
        Ok(())
    }

    pub fn incident(&self, record: &Record, incident: &Incident) -> io::Result<()> {
        let (outcome, on) = (incident.loss.outcome(), on_target(record, incident.target));
        let (label, text) =
            (label(outcome.word(), colour(outcome, true)), indented(&explain_incident(incident)));
        self.print(&format!("\n{label} {BOLD}outside any case{BOLD:#}{on}\n{text}\n"))
    }

    /// Explains all that needs attention in a finished record.
    pub fn replay(&mut self, assessment: &Assessment) -> io::Result<()> {
        let record = assessment.record;
        assessment.cases().try_for_each(|case| self.case(record, case))?;
        record.incidents.iter().try_for_each(|incident| self.incident(record, incident))
    }

    pub fn baseline_updated(&self, path: &str, Edits { added, changed, removed }: Edits) -> io::Result<()> {
        let (path, added) = (printable(path), plural(added, "row"));
        self.print(&format!(
            "\n{BOLD}Updated{BOLD:#} {path}: {added} added, {changed} changed, {removed} removed\n"
        ))
    }

    pub fn finish(mut self, assessment: &Assessment) -> io::Result<()> {
        let record = assessment.record;
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        let mut text = String::new();
        let slowest =
            Some(summary::slowest_cases(record, self.slowest_cases)).filter(|rows| !rows.is_empty());
        for (title, rows) in
            slowest.map(|rows| ("Slowest cases", rows)).into_iter().chain(summary::sections(assessment))
        {
            text += &format!("\n{BOLD}{title}{BOLD:#}\n{}\n", rows.join("\n"));
        }
        if record.header.targets.len() > 1 {
            text += &format!("\n{}\n", summary::table(assessment).join("\n"));
        }
        text.push('\n');
        for remark in summary::remarks(assessment) {
            text += &format!("{remark}\n");
        }
        for target in record.header.target_ids() {
            text += &self.last_line(assessment, target);
        }
        self.print(&text)
    }

    fn last_line(&self, assessment: &Assessment, target: TargetId) -> String {
        let record = assessment.record;
        let cases = || assessment.cases_on(target);
        let counts = Counts::of(cases().map(|case| case.result));
        let unexpected = cases().filter(|case| case.verdict.is_unexpected()).count();
        // Without a list, the counts say which outcomes were unexpected.
        let has_lists = record.header.target(target).lists.baseline.is_some()
            || cases().any(|case| case.verdict == Verdict::Tolerated);
        let surprises = if has_lists { format!(" ({unexpected} unexpected)") } else { String::new() };
        let elapsed = self.started.filter(|_| record.header.targets.len() == 1);
        let elapsed =
            elapsed.map_or(String::new(), |started| format!(" in {:.2} s", started.elapsed().as_secs_f64()));
        let style = colour(counts.overall(), unexpected > 0);
        format!(
            "{style}{}: {counts}{surprises}{style:#}{elapsed} on {}{}\n",
            plural(counts.sum(|_| true), "case"),
            printable(&record.header.target(target).device.to_string()),
            on_target(record, target),
        )
    }
}
