//! Gathers a program's parts, and puts them in order.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use super::{host_calls, library, literal};
use crate::plan::limits::GUARD_BYTES;
use crate::plan::{Body, LineOrder, ObjectId, OwnDeadline, POISON, Printed};
use crate::repro::Subject;
use crate::repro::boundary::MissingFile;
use crate::repro::folder::GeneratedFile;
use crate::value::Layout;

pub const PROGRAM_FILE: &str = "repro.c";
const LINE_WIDTH: usize = 110;

#[derive(Debug, thiserror::Error)]
pub enum Unreproducible {
    #[error("no OpenCL device can run it: {0}")]
    Impossible(String),
    #[error("it includes two different headers as `{0}`")]
    TwoHeaders(String),
    #[error("it holds data from {}, which is outside the suite; --copy-outside-files allows that", .0.display())]
    OutsideData(PathBuf),
    #[error("it includes too many headers")]
    TooManyHeaders,
    #[error("its data is too large to write out")]
    TooLarge,
    #[error("its log pattern `{0}` has no equal among POSIX's regular expressions")]
    Pattern(String),
}

#[derive(Default)]
pub struct Reproducer {
    pub files: Vec<GeneratedFile>,
    /// The files and folders that the program reads, each with what it is.
    pub(in crate::repro) parts: Vec<(String, &'static str)>,
    pub(in crate::repro) missing: BTreeSet<MissingFile>,
    /// The sources and headers that were read for it.
    pub inputs: Vec<PathBuf>,
}

pub(super) struct CWriter<'a> {
    pub subject: Subject<'a>,
    pub reproducer: Reproducer,
    /// Each with its name in C.
    pub layouts: Vec<(Arc<Layout>, String)>,
    /// What stands between the helpers and `run_case`.
    pub declarations: Vec<String>,
    /// How many values are passed as arguments so far.
    pub values: usize,
    /// How many loops the next line is in.
    pub depth: usize,
    /// How many files have each stem.
    stems: HashMap<&'static str, usize>,
    /// The start of `run_case`, which makes all data before the driver is timed.
    setup: String,
    body: String,
}

pub fn reproducer(subject: Subject) -> Result<Reproducer, Unreproducible> {
    let (reproducer, layouts, declarations, stems, setup, body) = Default::default();
    let mut writer =
        CWriter { subject, reproducer, layouts, declarations, values: 0, depth: 0, stems, setup, body };
    let requirements: String =
        super::requirements::checks(&subject)?.iter().map(|it| wrapped(it, 1)).collect();
    if let Some(path) = subject.boundary.outside_data(subject.plan) {
        return Err(Unreproducible::OutsideData(path.clone()));
    }
    writer.reproducer.inputs.clone_from(&subject.plan.named_files);
    writer.programs()?;
    if subject.case.steps().is_some() {
        writer.run()?;
    }

    let variable = |(name, value): (_, Option<_>)| match value.map(literal::string) {
        Some(value) => format!("setenv({}, {value}, 0);", literal::string(name)),
        None => format!("warn_if_unset({});", literal::string(name)),
    };
    let environment: String = subject.variables().map(|it| wrapped(&variable(it), 1)).collect();
    let setup = match writer.setup.as_str() {
        "" => String::new(),
        setup => format!("\n    enter(\"the making of data\", 1e9);\n{setup}"),
    };
    let settings = writer.settings();
    let start = format!("{environment}    open_device(wanted_device);\n{requirements}");
    let program = if let Body::Calls(calls) = &subject.case.body {
        host_calls::program(&settings, &start, &[host_calls::script(subject.id, calls, subject.device)])
    } else {
        let body = &writer.body;
        writer
            .declarations
            .push(format!("static void run_case(const char *wanted_device) {{\n{start}{setup}{body}}}"));
        library::assemble(&library::FOR_STEPS, &settings, &writer.declarations.join("\n\n"))
    };
    writer.reproducer.files.push(GeneratedFile::new(PROGRAM_FILE, program));
    Ok(writer.reproducer)
}

impl CWriter<'_> {
    pub fn line(&mut self, statement: &str) {
        self.body += &wrapped(statement, 1 + self.depth);
    }

    pub fn blank_line(&mut self) {
        if !self.body.ends_with("{\n") && !self.body.ends_with("\n\n") {
            self.body.push('\n');
        }
    }

    pub fn prepare(&mut self, statement: &str) {
        self.setup += &wrapped(statement, 1);
    }

    /// Adds a file for the program to read, and returns its name as a literal. Numbers keep names apart.
    pub fn attach(&mut self, name: &'static str, purpose: &'static str, bytes: impl Into<Vec<u8>>) -> String {
        let name = self.unused_name(name);
        self.reproducer.files.push(GeneratedFile::new(&name, bytes));
        self.reproducer.parts.push((name.clone(), purpose));
        literal::string(name)
    }

    pub fn unused_name(&mut self, name: &'static str) -> String {
        let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
        match self.stems.entry(stem).and_modify(|count| *count += 1).or_insert(1) {
            1 => name.to_owned(),
            count => format!("{stem}-{count}{extension}"),
        }
    }

    fn run(&mut self) -> Result<(), Unreproducible> {
        let case = self.subject.steps();
        self.blank_line();
        self.line("enter(\"the run\", RUN_SECONDS);");
        if case.printed.is_some() {
            self.line("FILE *output = capture_output();");
        }
        self.procedure()?;
        self.blank_line();
        for number in 0..case.procedure.objects.len() {
            self.check_guard(ObjectId(number));
            self.line(&format!("release(&object_{number});"));
        }
        if let Some(Printed { texts, order, .. }) = &case.printed {
            let ordered = |passage: &str| match order {
                LineOrder::AsWritten => passage.to_owned(),
                LineOrder::Any => format!("sorted_lines({passage})"),
            };
            let passage =
                |it: &Vec<u8>| ordered(&format!("(passage){{{}, {}}}", literal::string(it), it.len()));
            self.line(&format!(
                "passage right_outputs[] = {{{}}};",
                Vec::from_iter(texts.iter().map(passage)).join(", ")
            ));
            self.line(&format!(
                "expect_printed(right_outputs, {}, {});",
                texts.len(),
                ordered("captured(output)")
            ));
        }
        Ok(())
    }

    fn settings(&self) -> String {
        let Subject { id, case, device, options, start_timeout, .. } = self.subject;
        let seconds = |milliseconds: u64| (milliseconds as f64 / 1000.0).to_string();
        let run_ms = match case.timeout {
            Some(OwnDeadline::AtMost(limit)) => options.timeout_ms.min(limit.as_millis() as u64),
            Some(OwnDeadline::Instead(limit)) => limit.as_millis() as u64,
            None => options.timeout_ms,
        };
        let is_only_a_build = matches!(case.body, Body::Build);
        let build_ms =
            if is_only_a_build && case.timeout.is_some() { run_ms } else { options.build_timeout_ms };
        let mut settings = vec![
            ("CASE", literal::string(id)),
            ("PLATFORM", literal::string(device.map_or("", |device| &device.platform.name))),
            ("DEVICE", literal::string(device.map_or("", |device| &device.name))),
            (
                "FIRST_FILE",
                literal::string(self.reproducer.parts.first().map_or(PROGRAM_FILE, |part| &part.0)),
            ),
            ("START_SECONDS", seconds(start_timeout.as_millis() as u64)),
            ("BUILD_SECONDS", seconds(build_ms)),
        ];
        if !is_only_a_build {
            settings.push(("RUN_SECONDS", seconds(run_ms)));
        }
        if case.steps().is_some() {
            settings.extend([("GUARD_BYTES", GUARD_BYTES.to_string()), ("POISON", format!("{POISON:#x}"))]);
        }
        settings.iter().map(|(name, value)| format!("#define {name} {value}")).collect::<Vec<_>>().join("\n")
    }
}

/// One statement with its line's end, broken after commas and before `||`, but never in a string.
pub(super) fn wrapped(statement: &str, depth: usize) -> String {
    let (mut pieces, mut start) = (Vec::new(), 0);
    let (mut in_string, mut is_escaped) = (false, false);
    for (at, c) in statement.char_indices() {
        in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        if c == ' ' && !in_string && (statement[..at].ends_with(',') || statement[at..].starts_with(" |")) {
            pieces.push(&statement[start..at]);
            start = at;
        }
    }
    pieces.push(&statement[start..]);

    let mut text = "    ".repeat(depth);
    let mut line_start = 0;
    for piece in pieces {
        if piece.starts_with(' ') && text.len() - line_start + piece.len() > LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
            text += &"    ".repeat(depth + 1);
            text += &piece[1..];
        } else {
            text += piece;
        }
    }
    text + "\n"
}
