//! `SHADER` and `VIRTUAL_FILE`. The text of a shader that is not OpenCL C is never used.

use super::fault::{Obstacle, StatementError, StatementResult};
use super::lexer::Word;
use super::names::NameIndex;
use super::programs::SourceId;
use super::script::Script;
use crate::format::text;
use crate::plan::SourceText;

const STAGES: [&str; 13] = [
    "compute",
    "vertex",
    "fragment",
    "geometry",
    "tessellation_evaluation",
    "tessellation_control",
    "ray_generation",
    "any_hit",
    "closest_hit",
    "miss",
    "intersection",
    "callable",
    "multi",
];

/// Each format, and its name in a skip's reason.
const FORMATS: [(&str, Option<&str>); 7] = [
    ("OPENCL-C", None),
    ("GLSL", Some("GLSL")),
    ("HLSL", Some("HLSL")),
    ("SPIRV-ASM", Some("Vulkan SPIR-V")),
    ("SPIRV-HEX", Some("Vulkan SPIR-V")),
    ("SPIRV-BIN", Some("Vulkan SPIR-V")),
    ("PASSTHROUGH", Some("vertex")),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shader {
    OpenCl(SourceId),
    /// With the name of its language.
    Foreign(&'static str),
}

impl Shader {
    pub fn obstacle(&self) -> Option<Obstacle> {
        if let Self::Foreign(language) = self { Some(Obstacle::Shader(language)) } else { None }
    }
}

struct ShaderLine<'a> {
    slot: NameIndex,
    foreign: Option<&'static str>,
    place: ShaderText<'a>,
}

enum ShaderText<'a> {
    Inline,
    VirtualFile(Word<'a>),
    File(Word<'a>),
}

pub fn shader<'a>(script: &mut Script<'_, 'a>, opener: Word<'a>) -> StatementResult<()> {
    // This is found out first, so that after a mistake in this line the source is not read as statements.
    let has_body =
        !script.words.clone().any(|word| ["PASSTHROUGH", "FILE", "VIRTUAL_FILE"].contains(&word.text));
    let header = header(script);
    let header = script.keep(header);
    let body = if has_body { Some(inline_source(script, opener)?) } else { None };
    let ShaderLine { slot, foreign, place } = header.ok_or(StatementError::Inherited)?;
    let shader = match (foreign, place) {
        (Some(language), _) => Shader::Foreign(language),
        (None, ShaderText::Inline) => {
            Shader::OpenCl(body.ok_or_else(|| opener.error("this shader has no source"))?)
        }
        (None, ShaderText::VirtualFile(path)) => Shader::OpenCl(*script.virtual_files.find(path)?),
        (None, ShaderText::File(path)) => {
            let text = text::decode(&script.read(path)?);
            if text.contains('\0') {
                return Err(path.error(format!("{path} holds a NUL byte")).into());
            }
            let origin = script.path(path)?.display().to_string();
            Shader::OpenCl(script.programs.add_source(SourceText {
                origin,
                text: text.into(),
                lines_before: 0,
            }))
        }
    };
    script.shaders.define(slot, shader);
    Ok(())
}

fn header<'a>(script: &mut Script<'_, 'a>) -> StatementResult<ShaderLine<'a>> {
    let stage = script.words.word("the shader's type")?;
    if !STAGES.contains(&stage.text) {
        script.report(stage.unknown("shader type", STAGES));
    }
    let slot = script.shaders.declare(script.words.word("the shader's name")?)?;
    let foreign = script.words.choice("shader format", &FORMATS)?;
    if foreign.is_none() && STAGES[1..].contains(&stage.text) {
        return Err(stage.error("an OPENCL-C shader must be of type `compute`").into());
    }
    if script.words.eat("TARGET_ENV") {
        script.words.word("the target environment")?;
    }
    let place = if script.words.eat("VIRTUAL_FILE") {
        ShaderText::VirtualFile(script.words.word("a path")?)
    } else if script.words.eat("FILE") {
        ShaderText::File(script.words.word("a path")?)
    } else {
        ShaderText::Inline
    };
    script.words.end_statement()?;
    Ok(ShaderLine { slot, foreign, place })
}

pub fn virtual_file<'a>(script: &mut Script<'_, 'a>, opener: Word<'a>) -> StatementResult<()> {
    let slot = script.words.word("a path").and_then(|path| script.virtual_files.declare(path));
    let slot = slot.and_then(|slot| script.words.end_statement().map(|()| slot));
    let slot = script.keep(slot);
    let source = inline_source(script, opener)?;
    if let Some(slot) = slot {
        script.virtual_files.define(slot, source);
    }
    Ok(())
}

fn inline_source(script: &mut Script, opener: Word) -> StatementResult<SourceId> {
    let span = script.raw_text(opener)?;
    Ok(script.programs.add_source(script.context.inline_source(&span)))
}
