//! `BIND` and `SET KERNEL`. A binding names a buffer, not an object: which object that is, and what
//! a sampler must be, is settled at each `RUN`.

use std::collections::HashSet;
use std::sync::Arc;

use super::buffer::BufferState;
use super::contents;
use super::element::SCALARS;
use super::fault::{Obstacle, StatementResult};
use super::lexer::{Lexer, Word};
use super::names::NameIndex;
use super::pipeline::{Pipeline, PipelineKind};
use super::sampler::SamplerSettings;
use super::script::Script;
use crate::format::diagnostic::abbreviated;
use crate::plan::{Argument, Binding, Data, Line, Numbering, Parameter, Requirement};

/// What each of the ways to bind a buffer needs beyond OpenCL.
const USES: [(&str, Option<&str>); 13] = [
    ("storage", None),
    ("uniform", None),
    ("storage_image", None),
    ("sampled_image", None),
    ("combined_image_sampler", Some("a combined image sampler")),
    ("push_constant", Some("a push constant")),
    ("storage_dynamic", Some("a dynamic buffer")),
    ("uniform_dynamic", Some("a dynamic buffer")),
    ("storage_texel_buffer", Some("a texel buffer binding")),
    ("uniform_texel_buffer", Some("a texel buffer binding")),
    ("color", Some("a render target")),
    ("depth_stencil", Some("a render target")),
    ("resolve", Some("a render target")),
];

#[derive(Clone, Default)]
pub struct Bindings {
    /// In the order written, because the later of two for one parameter counts.
    list: Vec<PipelineBinding>,
    descriptor_set: Option<u32>,
    byte_size: usize,
}

#[derive(Clone)]
struct PipelineBinding {
    line: Line,
    /// A descriptor's numbering depends on options that may come later, and is not final.
    parameter: Parameter,
    resource: Resource,
}

#[derive(Clone)]
enum Resource {
    Buffer(NameIndex),
    Sampler(SamplerSettings),
    Value(Data),
}

impl Bindings {
    pub fn byte_size(&self) -> usize {
        self.byte_size
    }

    pub fn has_buffer(&self) -> bool {
        self.list.iter().any(|bound| matches!(bound.resource, Resource::Buffer(_)))
    }

    fn push(&mut self, line: Line, parameter: Parameter, resource: Resource) {
        let name_bytes = if let Parameter::Name(name) = &parameter { name.len() } else { 0 };
        self.byte_size += size_of::<PipelineBinding>() + name_bytes;
        self.list.push(PipelineBinding { line, parameter, resource });
    }

    /// Drops each binding that a later one replaces under the same name or number, so that a chain
    /// of derived pipelines does not grow with its length.
    pub fn drop_replaced(&mut self) {
        let mut seen = HashSet::new();
        self.byte_size = 0;
        for bound in std::mem::take(&mut self.list).into_iter().rev() {
            if seen.insert(bound.parameter.clone()) {
                self.push(bound.line, bound.parameter, bound.resource);
            }
        }
        self.list.reverse();
    }
}

pub fn bind(script: &mut Script, pipeline: &mut Pipeline, keyword: Word) -> StatementResult<()> {
    #[derive(Clone, Copy)]
    enum BoundResource {
        Buffer,
        Sampler,
        Beyond(&'static str),
    }
    let subjects = [
        ("BUFFER", BoundResource::Buffer),
        ("SAMPLER", BoundResource::Sampler),
        ("BUFFER_ARRAY", BoundResource::Beyond("an array of descriptors")),
        ("SAMPLER_ARRAY", BoundResource::Beyond("an array of descriptors")),
        ("ACCELERATION_STRUCTURE", BoundResource::Beyond("an acceleration structure")),
    ];
    let resource = match script.words.choice("thing to bind", &subjects)? {
        BoundResource::Beyond(need) => return beyond_opencl(script, pipeline, need),
        BoundResource::Sampler => {
            Resource::Sampler(*script.samplers.find(script.words.word("a sampler's name")?)?)
        }
        BoundResource::Buffer => {
            let slot = script.buffers.slot(script.words.word("a buffer's name")?)?;
            if let Ok(buffer) = script.buffers.get_mut(slot)
                && pipeline.kind == PipelineKind::Graphics
                && matches!(buffer.state, BufferState::Unsized)
            {
                buffer.state = BufferState::RenderTarget;
            }
            if script.words.eat("AS")
                && let Some(need) = script.words.choice("buffer type", &USES)?
            {
                return beyond_opencl(script, pipeline, need);
            }
            Resource::Buffer(slot)
        }
    };
    let way = script.words.word("`KERNEL` or `DESCRIPTOR_SET`")?;
    let parameter = match way.text {
        "KERNEL" => parameter(&mut script.words)?,
        "DESCRIPTOR_SET" => descriptor(&mut script.words, pipeline)?,
        _ => return Err(way.unknown("keyword", ["KERNEL", "DESCRIPTOR_SET"]).into()),
    };
    pipeline.bindings.push(script.line(keyword), parameter, resource);
    Ok(())
}

fn beyond_opencl(script: &mut Script, pipeline: &mut Pipeline, need: &'static str) -> StatementResult<()> {
    pipeline.obstruct(Obstacle::NoCounterpart(need));
    script.words.skip_statement();
    Ok(())
}

/// Reads what follows `KERNEL`.
fn parameter(words: &mut Lexer) -> StatementResult<Parameter> {
    let way = words.word("`ARG_NAME` or `ARG_NUMBER`")?;
    match way.text {
        "ARG_NAME" => Ok(Parameter::Name(words.word("an argument's name")?.identifier()?)),
        "ARG_NUMBER" => Ok(Parameter::CheckedIndex(words.index("an argument's number")?)),
        _ => Err(way.unknown("keyword", ["ARG_NAME", "ARG_NUMBER"]).into()),
    }
}

/// Reads what follows `DESCRIPTOR_SET`. Any one set will do, because clspv moves the arguments to a
/// later one when the source declares samplers.
fn descriptor(words: &mut Lexer, pipeline: &mut Pipeline) -> StatementResult<Parameter> {
    let set = words.index("a descriptor set")?;
    if *pipeline.bindings.descriptor_set.get_or_insert(set) != set {
        pipeline.obstruct(Obstacle::NoCounterpart("several descriptor sets"));
    }
    words.keyword("BINDING")?;
    let binding = words.index("a binding")?;
    while let Some(key) = words.next() {
        let parts = [("DESCRIPTOR_OFFSET", false), ("DESCRIPTOR_RANGE", false), ("BASE_MIP_LEVEL", true)];
        let zero_is_whole = key.choice("keyword", &parts)?;
        if words.number("a number")?.real() != 0.0 || !zero_is_whole {
            pipeline.obstruct(Obstacle::Unsupported("binding a part of a buffer"));
        }
    }
    Ok(Parameter::Descriptor { binding, numbering: Numbering::Resources })
}

pub fn set(script: &mut Script, pipeline: &mut Pipeline, keyword: Word) -> StatementResult<()> {
    script.words.keyword("KERNEL")?;
    let parameter = parameter(&mut script.words)?;
    script.words.keyword("AS")?;
    let scalar = script.words.choice("scalar type", &SCALARS)?;
    let data = Data::of(scalar, 1, [contents::single_value(script, scalar)?]);
    pipeline.bindings.push(script.line(keyword), parameter, Resource::Value(data));
    Ok(())
}

/// The arguments of the `RUN` that names `pipeline` at `word`.
pub fn resolve(script: &mut Script, pipeline: &Pipeline, word: Word) -> StatementResult<Arc<[Binding]>> {
    let mut axes = 1;
    for bound in &pipeline.bindings.list {
        if let Resource::Buffer(slot) = bound.resource {
            axes = script.use_buffer(slot, word)?.extent.map_or(axes, |extent| axes.max(extent.kind.axes()));
            script.buffers.get_mut(slot)?.kernel = Some(abbreviated(&pipeline.kernel));
        }
    }
    let binding = |bound: &PipelineBinding| {
        let argument = match &bound.resource {
            Resource::Buffer(slot) => Argument::Object(script.use_buffer(*slot, word)?.object),
            Resource::Value(data) => Argument::Value(data.clone()),
            Resource::Sampler(settings) => {
                script.case.requirements.push(Requirement::Images);
                Argument::Sampler(settings.for_axes(axes).map_err(|obstacle| script.abandon(obstacle))?)
            }
        };
        let mut parameter = bound.parameter.clone();
        if let Parameter::Descriptor { numbering, .. } = &mut parameter {
            *numbering = pipeline.options.numbering;
        }
        Ok(Binding { line: bound.line, parameter, argument })
    };
    pipeline.bindings.list.iter().map(binding).collect()
}
