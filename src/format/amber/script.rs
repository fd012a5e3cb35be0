//! A whole script: what has been declared so far, and the case that its commands add up to.

use std::collections::HashMap;
use std::path::PathBuf;

use super::buffer::{self, Buffer};
use super::command::{self, Loop};
use super::fault::{Obstacle, StatementError, StatementResult};
use super::lexer::{Lexer, Word};
use super::names::Names;
use super::pipeline::{self, Pipeline};
use super::programs::{Programs, SourceId};
use super::sampler::{self, SamplerSettings};
use super::shader::{self, Shader};
use super::statement::{KEYWORDS, Keyword};
use super::{device, expect};
use crate::format::context::Context;
use crate::format::{Diagnostic, Severity, Span};
use crate::plan::limits::{EXPANDED_BYTES, describe_bytes};
use crate::plan::{Body, Case, CaseName, Line, Plan, ProgramId, Requirement, Steps};

const HEADER: &str = "#!amber";
/// A long list of values tends to repeat one mistake, and each diagnostic shows the whole line.
const MOST_DIAGNOSTICS_A_LINE: usize = 8;

pub struct Script<'s, 'a> {
    pub context: &'s mut Context<'a>,
    pub words: Lexer<'a>,
    pub virtual_files: Names<SourceId>,
    pub shaders: Names<Shader>,
    pub structs: Names<()>,
    pub buffers: Names<Buffer>,
    pub samplers: Names<SamplerSettings>,
    pub pipelines: Names<Pipeline>,
    pub programs: Programs,
    pub case: Case,
    pub steps: Steps,
    pub current_loop: Option<Loop>,
    /// Some `EXPECT` reads a buffer that a kernel has had, or a copy of one.
    pub checks_a_kernel: bool,
    obstacle: Option<Obstacle>,
    has_expect: bool,
    expanded_bytes: u64,
    reported: HashMap<(usize, Severity), usize>,
}

pub fn parse(context: &mut Context) -> Plan {
    let text = context.text;
    let first_line = 0..text.find('\n').unwrap_or(text.len());
    if !text.starts_with(HEADER) {
        let error = Diagnostic::error(first_line.clone(), format!("a script must start with `{HEADER}`"));
        context.report(error.with_help("without it Amber reads VkScript, which is not supported"));
    }
    let mut script = Script {
        context,
        words: Lexer::new(text),
        virtual_files: Names::new("virtual file"),
        shaders: Names::new("shader"),
        structs: Names::new("struct"),
        buffers: Names::new("buffer"),
        samplers: Names::new("sampler"),
        pipelines: Names::new("pipeline"),
        programs: Programs::default(),
        case: Case::new(CaseName::new("script"), Line(1), Vec::new(), Body::Build),
        steps: Steps::default(),
        current_loop: None,
        obstacle: None,
        checks_a_kernel: false,
        has_expect: false,
        expanded_bytes: 0,
        reported: HashMap::new(),
    };
    script.statements(None, &KEYWORDS, Script::statement);
    if script.programs.is_empty() {
        // Without any OpenCL C, this is some other driver's test, whether or not it runs its shaders.
        if let Some(foreign) = script.shaders.values().filter_map(Shader::obstacle).min() {
            script.skip(foreign);
        }
    }
    if !script.context.has_errors()
        && let Some(diagnostic) = script.emptiness(first_line)
    {
        script.report(diagnostic);
    }
    script.into_plan()
}

impl<'a> Script<'_, 'a> {
    pub fn statement(&mut self, keyword: Keyword, word: Word<'a>) -> StatementResult<()> {
        self.has_expect |= keyword == Keyword::Expect;
        match keyword {
            Keyword::AccelerationStructure => {
                self.skip_to_keyword();
                Ok(())
            }
            Keyword::Buffer => buffer::buffer(self),
            Keyword::Clear => command::clear(self),
            Keyword::Copy => command::copy(self),
            Keyword::DerivePipeline => pipeline::derive(self, word),
            Keyword::DeviceFeature => device::feature(self),
            Keyword::DeviceProperty => device::property(self),
            Keyword::Expect => expect::expect(self, word),
            Keyword::Extension => device::extension(self),
            Keyword::Image => buffer::image(self),
            Keyword::Pipeline => pipeline::declare(self, word),
            Keyword::Repeat => command::repeat(self, word),
            Keyword::Run => command::run(self, word),
            Keyword::Sampler => sampler::sampler(self),
            Keyword::Set => device::engine_data(self),
            Keyword::Shader => shader::shader(self, word),
            Keyword::Struct => buffer::structure(self, word),
            Keyword::VirtualFile => shader::virtual_file(self, word),
        }
    }

    pub fn line(&self, word: Word) -> Line {
        self.context.line(&word.span())
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        let Line(line) = self.context.line(&diagnostic.span);
        let count = self.reported.entry((line, diagnostic.severity)).or_default();
        *count += 1;
        if *count <= MOST_DIAGNOSTICS_A_LINE {
            self.context.report(diagnostic);
        }
    }

    /// The value, or `None` once any error is reported.
    pub fn keep<T>(&mut self, result: StatementResult<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(StatementError::Error(error)) => self.report(error),
            Err(StatementError::Inherited) => {}
        }
        None
    }

    pub fn skip(&mut self, obstacle: Obstacle) {
        self.obstacle = self.obstacle.take().into_iter().chain([obstacle]).min();
    }

    /// Skips the script, for a statement that cannot go on.
    pub fn abandon(&mut self, obstacle: Obstacle) -> StatementError {
        self.skip(obstacle);
        StatementError::Inherited
    }

    pub fn has_foreign_work(&self) -> bool {
        self.obstacle.as_ref().is_some_and(Obstacle::is_foreign_work)
    }

    /// Counts `bytes` that the statement at `word` copies into the plan against the limit for one script.
    pub fn expand(&mut self, word: Word, bytes: usize) -> StatementResult<()> {
        if self.expanded_bytes > EXPANDED_BYTES {
            return Err(StatementError::Inherited);
        }
        self.expanded_bytes = self.expanded_bytes.saturating_add(bytes as u64);
        if self.expanded_bytes > EXPANDED_BYTES {
            let limit = describe_bytes(EXPANDED_BYTES);
            let error = word.error(format!("this takes the script past the limit of {limit}"));
            return Err(error.with_help("files count, and so does each use of a pipeline").into());
        }
        Ok(())
    }

    /// The file that `word` names, from the script's folder.
    pub fn path(&self, word: Word) -> StatementResult<PathBuf> {
        Ok(self.context.folder().join(word.unquoted()?))
    }

    pub fn read(&mut self, word: Word) -> StatementResult<Vec<u8>> {
        self.expand(word, 0)?;
        let bytes = self.context.read(&self.path(word)?, &word.span())?;
        self.expand(word, bytes.len())?;
        Ok(bytes)
    }

    /// Says so, at `span`, if no wrong result could fail the script.
    fn emptiness(&self, span: Span) -> Option<Diagnostic> {
        const NO_EXPECT: &str = "this script has no `EXPECT`, so it checks no result";
        let is_run = !self.steps.procedure.launches().is_empty();
        let binds_buffers = self.pipelines.values().any(|pipeline| pipeline.bindings.has_buffer());
        let message = match (self.has_expect, self.programs.is_empty()) {
            (false, true) if self.obstacle.is_none() => "this script has no pipeline and no `EXPECT`",
            // A kernel with no buffer has no result to check.
            (false, _) if self.obstacle.is_some() || !binds_buffers => {
                return Some(Diagnostic::warning(span, NO_EXPECT));
            }
            (false, _) => NO_EXPECT,
            _ if self.obstacle.is_some() || !binds_buffers => return None,
            _ if !is_run => "no `RUN` launches a kernel, so this script checks only its own data",
            _ if !self.checks_a_kernel => "no `EXPECT` reads a buffer after a kernel has had it",
            _ => return None,
        };
        Some(Diagnostic::error(span, message))
    }

    fn into_plan(self) -> Plan {
        let mut case = self.case;
        if let Some(obstacle) = self.obstacle {
            case = Case::new(case.name, case.line, Vec::new(), Body::Build);
            case.requirements.push(Requirement::Impossible(obstacle.to_string()));
            return Plan { cases: vec![case], ..Plan::default() };
        }
        if !self.steps.procedure.steps.is_empty() {
            case.body = Body::Steps(self.steps);
        }
        let programs = self.programs.finish();
        case.programs = (0..programs.len()).map(ProgramId).collect();
        Plan { programs, cases: vec![case], ..Plan::default() }
    }
}
