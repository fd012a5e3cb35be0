//! The run as it goes, on standard output: a progress bar on a terminal, and a line for each file
//! elsewhere. Trouble is explained as soon as it is known.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::explain::{explain, explain_incident, headline};
use super::summary::{self, Counts, plural, seconds};
use crate::outcome::{CaseResult, FileEntry, Finding, Incident, Outcome, Record, TargetId};
use crate::plan::{FileId, printable};

const BOLD: Style = Style::new().bold();

pub struct Console {
    bar: Option<ProgressBar>,
    started: Instant,
    bad: usize,
    /// Build faults that have been explained, so that a log is shown once and not for each case.
    explained: HashMap<(TargetId, FileId), Vec<Finding>>,
}

fn colour(outcome: Outcome) -> Style {
    let colour = match outcome {
        Outcome::Pass => AnsiColor::Green,
        Outcome::Warn | Outcome::Skip => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    colour.on_default().bold()
}

fn label(outcome: Outcome) -> String {
    let style = colour(outcome);
    format!("{style}{}{style:#}", outcome.word().to_uppercase())
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

impl Console {
    /// `started` is when the command began.
    pub fn new(record: &Record, started: Instant) -> Self {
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
            bar.enable_steady_tick(std::time::Duration::from_millis(500));
        }
        Self { bar, started, bad: 0, explained: HashMap::new() }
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
        self.print(&format!(
            "{BOLD}Device{BOLD:#}  {}\n{BOLD}Running{BOLD:#} {} in {}{resumed}\n",
            printable(&record.header.target(target).device.to_string()),
            plural(cases, "case"),
            plural(files.len(), "file"),
        ))
    }

    /// `record` already holds `result`.
    pub fn case(&mut self, record: &Record, file: &FileEntry, result: &CaseResult) -> io::Result<()> {
        let outcome = result.outcome();
        self.bad += usize::from(outcome.is_bad());
        if outcome.is_bad() || outcome == Outcome::Warn {
            let explained = self.explained.entry((result.target, file.id.clone())).or_default();
            let text = match result.attempt.decisive().filter(|finding| finding.is_about_build()) {
                Some(fault) if explained.contains(fault) => {
                    format!("{}, as above", headline(&result.attempt))
                }
                fault => {
                    explained.extend(fault.cloned());
                    explain(result, file, record.header.target(result.target))
                }
            };
            self.print(&format!(
                "\n{} {BOLD}{}{BOLD:#}\n{}\n",
                label(outcome),
                result.id(),
                indented(&text)
            ))?;
        }
        if let Some(bar) = &self.bar {
            bar.inc(1);
            bar.set_message(if self.bad > 0 {
                format!("{} bad  {}", self.bad, file.id)
            } else {
                file.id.to_string()
            });
        } else if record.finished_in(result.target, &file.id) == file.cases.len() {
            let results = || record.results_in(result.target, file);
            let (counts, time) = (Counts::of(results()), seconds(results().map(CaseResult::total_us).sum()));
            let (overall, style) = (counts.overall(), colour(counts.overall()));
            self.print(&format!("{style}{overall:<7}{style:#} {time:6.2} s  {} ({counts})\n", file.id))?;
        }
        Ok(())
    }

    pub fn incident(&self, incident: &Incident) -> io::Result<()> {
        let text = indented(&explain_incident(incident));
        self.print(&format!("\n{} {BOLD}outside any case{BOLD:#}\n{text}\n", label(incident.loss.outcome())))
    }

    pub fn finish(mut self, record: &Record) -> io::Result<()> {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        let mut text = String::new();
        for (title, rows) in summary::sections(record) {
            text += &format!("\n{BOLD}{title}{BOLD:#}\n{}\n", rows.join("\n"));
        }
        text.push('\n');
        for remark in summary::remarks(record) {
            text += &format!("{remark}\n");
        }
        let elapsed = self.started.elapsed().as_secs_f64();
        for target in record.header.target_ids() {
            let counts = Counts::of(record.results().filter(|result| result.target == target));
            let (style, device) = (colour(counts.overall()), record.header.target(target).device.to_string());
            let cases = plural(counts.sum(|_| true), "case");
            text +=
                &format!("{style}{cases}: {counts}{style:#} in {elapsed:.2} s on {}\n", printable(&device));
        }
        self.print(&text)
    }
}
