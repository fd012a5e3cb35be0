//! `PIPELINE` and `DERIVE_PIPELINE`: a kernel with its options, arguments and local size. What
//! OpenCL cannot do is remembered, and makes the script a skip only if the pipeline is run.

use std::rc::Rc;

use super::binding::{self, Bindings};
use super::fault::{Obstacle, StatementError, StatementResult};
use super::lexer::Word;
use super::options::CompileOptions;
use super::script::Script;
use super::shader::Shader;
use crate::plan::ProgramId;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Statement {
    Attach,
    Bind,
    Set,
    CompileOptions,
    Optimization,
    Subgroup,
    /// One line that only another kind of pipeline has.
    ForeignLine,
    ForeignBlock,
    /// A line, or a block if nothing follows the keyword.
    Flags,
}

const STATEMENTS: [(&str, Statement); 22] = [
    ("ATTACH", Statement::Attach),
    ("BIND", Statement::Bind),
    ("SET", Statement::Set),
    ("COMPILE_OPTIONS", Statement::CompileOptions),
    ("SHADER_OPTIMIZATION", Statement::Optimization),
    ("SUBGROUP", Statement::Subgroup),
    ("FRAMEBUFFER_SIZE", Statement::ForeignLine),
    ("INDEX_DATA", Statement::ForeignLine),
    ("MAX_RAY_HIT_ATTRIBUTE_SIZE", Statement::ForeignLine),
    ("MAX_RAY_PAYLOAD_SIZE", Statement::ForeignLine),
    ("MAX_RAY_RECURSION_DEPTH", Statement::ForeignLine),
    ("PATCH_CONTROL_POINTS", Statement::ForeignLine),
    ("POLYGON_MODE", Statement::ForeignLine),
    ("SHADER_GROUP", Statement::ForeignLine),
    ("USE_LIBRARY", Statement::ForeignLine),
    ("VERTEX_DATA", Statement::ForeignLine),
    ("VIEWPORT", Statement::ForeignLine),
    ("BLEND", Statement::ForeignBlock),
    ("DEPTH", Statement::ForeignBlock),
    ("SHADER_BINDING_TABLE", Statement::ForeignBlock),
    ("STENCIL", Statement::ForeignBlock),
    ("FLAGS", Statement::Flags),
];

pub fn is_keyword(word: Word) -> bool {
    STATEMENTS.iter().any(|row| row.0 == word.text)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PipelineKind {
    #[default]
    Compute,
    Graphics,
    RayTracing,
}

#[derive(Clone, Default)]
pub struct Pipeline {
    pub kind: PipelineKind,
    shader: Option<Shader>,
    pub kernel: String,
    pub local_size: [Option<u64>; 3],
    pub options: Rc<CompileOptions>,
    pub bindings: Bindings,
    /// Set once the pipeline is complete, unless it is foreign. A derived pipeline keeps its parent's
    /// until it changes the shader or the options.
    pub program: Option<ProgramId>,
    obstacle: Option<Obstacle>,
}

impl Pipeline {
    pub fn obstruct(&mut self, obstacle: Obstacle) {
        self.obstacle.get_or_insert(obstacle);
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        match self.kind {
            PipelineKind::Graphics => Some(Obstacle::Graphics),
            PipelineKind::RayTracing => Some(Obstacle::RayTracing),
            PipelineKind::Compute => {
                self.shader.and_then(|shader| shader.obstacle()).or(self.obstacle.clone())
            }
        }
    }

    fn has_shader(&self) -> bool {
        self.shader.is_some()
    }

    /// Roughly the bytes that a copy takes.
    pub fn byte_size(&self) -> usize {
        self.kernel.len() + self.bindings.byte_size()
    }
}

pub fn declare<'a>(script: &mut Script<'_, 'a>, opener: Word<'a>) -> StatementResult<()> {
    let kinds = [
        ("compute", PipelineKind::Compute),
        ("graphics", PipelineKind::Graphics),
        ("ray_tracing", PipelineKind::RayTracing),
    ];
    let kind = script.words.choice("pipeline type", &kinds);
    let name = script.words.word("the pipeline's name");
    let start = script.keep(kind).map(|kind| Pipeline { kind, ..Pipeline::default() });
    define(script, opener, name, start)
}

pub fn derive<'a>(script: &mut Script<'_, 'a>, opener: Word<'a>) -> StatementResult<()> {
    let name = script.words.word("the pipeline's name");
    let start = if name.is_ok() { parent(script) } else { Err(StatementError::Inherited) };
    let start = script.keep(start);
    define(script, opener, name, start)
}

fn parent(script: &mut Script) -> StatementResult<Pipeline> {
    script.words.keyword("FROM")?;
    let name = script.words.word("the parent pipeline's name")?;
    script.expand(name, script.pipelines.find(name)?.byte_size())?;
    script.pipelines.find(name).cloned()
}

/// Reads the body. Without a `start`, the first line had a mistake, and the body is only checked.
fn define<'a>(
    script: &mut Script<'_, 'a>,
    opener: Word<'a>,
    name: StatementResult<Word<'a>>,
    start: Option<Pipeline>,
) -> StatementResult<()> {
    let declared = name.and_then(|name| Ok((name, script.pipelines.declare(name)?)));
    let declared = script.keep(declared);
    if start.is_some() && declared.is_some() {
        let ended = script.words.end_statement();
        script.keep(ended);
    }
    script.words.skip_statement();
    let mut body =
        PipelineBlock { is_sound: start.is_some(), pipeline: start.unwrap_or_default(), attached: None };
    script.statements(Some(opener), &STATEMENTS, |script, statement, word| {
        let result = body.statement(script, statement, word);
        body.is_sound &= result.is_ok();
        result
    });
    let Some((name, slot)) = declared.filter(|_| body.is_sound) else { return Ok(()) };
    let mut pipeline = body.pipeline;
    pipeline.bindings.drop_replaced();
    match pipeline.shader {
        _ if pipeline.kind != PipelineKind::Compute => {}
        None => return Err(name.error("this pipeline has no `ATTACH`").into()),
        Some(Shader::Foreign(_)) => {}
        Some(Shader::OpenCl(_)) if pipeline.kernel.is_empty() => {
            let error = body.attached.unwrap_or(name).error("an OPENCL-C shader needs an `ENTRY_POINT`");
            return Err(error
                .with_help("the default is `main`, which no OpenCL C kernel may be called")
                .into());
        }
        Some(Shader::OpenCl(_)) if pipeline.program.is_some() => {}
        Some(Shader::OpenCl(source)) if script.programs.is_blank(source) => {
            let error =
                body.attached.unwrap_or(name).error("this shader is empty, but for blanks and comments");
            return Err(error.into());
        }
        Some(Shader::OpenCl(source)) => {
            script.expand(name, pipeline.options.byte_size())?;
            let (program, added_bytes) = script.programs.add(script.context, source, &pipeline.options);
            script.expand(name, added_bytes)?;
            pipeline.program = Some(program);
        }
    }
    script.pipelines.define(slot, pipeline);
    Ok(())
}

struct PipelineBlock<'a> {
    pipeline: Pipeline,
    /// This block's own `ATTACH`.
    attached: Option<Word<'a>>,
    /// Nothing is missing from the pipeline because of a mistake.
    is_sound: bool,
}

impl<'a> PipelineBlock<'a> {
    fn statement(
        &mut self,
        script: &mut Script<'_, 'a>,
        statement: Statement,
        word: Word<'a>,
    ) -> StatementResult<()> {
        match statement {
            Statement::Attach => self.attach(script, word),
            Statement::Bind => binding::bind(script, &mut self.pipeline, word),
            Statement::Set if self.is_sound && !self.pipeline.has_shader() => {
                Err(word.error("`SET` must follow the pipeline's `ATTACH`").into())
            }
            Statement::Set => binding::set(script, &mut self.pipeline, word),
            Statement::CompileOptions => {
                self.shader_of_block(script);
                self.pipeline.program = None;
                self.pipeline.options = Rc::new(CompileOptions::parse(script, word)?);
                Ok(())
            }
            Statement::Optimization | Statement::Subgroup => {
                if statement == Statement::Subgroup {
                    self.pipeline.obstruct(Obstacle::NoCounterpart("subgroup size control"));
                }
                self.shader_of_block(script);
                script.skip_block(word)
            }
            Statement::ForeignLine | Statement::ForeignBlock | Statement::Flags => {
                self.pipeline.obstruct(Obstacle::Graphics);
                let is_bare = script.words.peek().is_none();
                script.words.skip_statement();
                let has_body =
                    statement == Statement::ForeignBlock || (statement == Statement::Flags && is_bare);
                if has_body { script.skip_block(word) } else { Ok(()) }
            }
        }
    }

    fn attach(&mut self, script: &mut Script<'_, 'a>, word: Word<'a>) -> StatementResult<()> {
        let shader = *script.shaders.find(script.words.word("a shader's name")?)?;
        if self.pipeline.kind == PipelineKind::Compute
            && let Some(first) = self.attached.replace(word)
        {
            let error = word.error("a compute pipeline holds one shader");
            return Err(error.with_related(first.span(), "the first one").into());
        }
        if self.pipeline.shader.replace(shader) != Some(shader) {
            self.pipeline.program = None;
        }
        if let Shader::Foreign(_) = shader {
            script.words.skip_statement();
        }
        while let Some(key) = script.words.next() {
            match key.text {
                "ENTRY_POINT" => self.pipeline.kernel = script.words.word("a kernel's name")?.identifier()?,
                "SPECIALIZE" => self.specialize(script)?,
                _ => return Err(key.unknown("keyword", ["ENTRY_POINT", "SPECIALIZE"]).into()),
            }
        }
        Ok(())
    }

    /// clspv gives the ids 0 to 2 to the local size, and hands out the others as it needs them.
    fn specialize(&mut self, script: &mut Script) -> StatementResult<()> {
        let id = script.words.index("a constant's id")?;
        script.words.keyword("AS")?;
        let is_float =
            script.words.choice("constant type", &[("uint32", false), ("int32", false), ("float", true)])?;
        match self.pipeline.local_size.get_mut(id as usize) {
            Some(_) if is_float => {
                let message = format!("constant {id} is a local size, and must be an integer");
                return Err(script.words.taken().error(message).into());
            }
            Some(side) => *side = Some(script.words.positive("a local size")?),
            None => {
                script.words.number("a value")?;
                self.pipeline.obstruct(Obstacle::Unsupported("SPECIALIZE with an id above 2"));
            }
        }
        Ok(())
    }

    /// Checks the rest of a block's first line, which names the attached shader.
    fn shader_of_block(&self, script: &mut Script) {
        let checked = script.words.word("the shader's name").and_then(|name| {
            let shader = *script.shaders.find(name)?;
            if self.is_sound
                && self.pipeline.kind == PipelineKind::Compute
                && self.pipeline.shader != Some(shader)
            {
                return Err(name.error(format!("shader {name} is not attached to this pipeline")).into());
            }
            script.words.end_statement()
        });
        script.keep(checked);
    }
}
