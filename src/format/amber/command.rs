//! The commands that do work: `RUN`, `COPY`, `CLEAR` and `REPEAT`.

use std::collections::HashSet;
use std::sync::Arc;

use super::binding;
use super::buffer::{self, BufferShape, BufferState};
use super::fault::{Obstacle, StatementError, StatementResult};
use super::lexer::Word;
use super::names::NameIndex;
use super::pipeline::PipelineKind;
use super::script::Script;
use super::statement::{KEYWORDS, Keyword};
use crate::plan::limits::REPETITIONS;
use crate::plan::{Grid, Launch, Step};

/// The `REPEAT` that is being read.
#[derive(Default)]
pub struct Loop {
    pub used_buffers: HashSet<NameIndex>,
}

pub fn run(script: &mut Script, keyword: Word) -> StatementResult<()> {
    script.words.eat("TIMED_EXECUTION");
    let name = script.words.word("a pipeline's name")?;
    let slot = script.pipelines.slot(name)?;
    let obstacle = script.pipelines.get(slot).ok().and_then(|pipeline| pipeline.obstacle());
    if let Some(obstacle) = obstacle.clone().filter(Obstacle::is_foreign_work) {
        script.skip(obstacle);
        script.words.skip_statement();
        return Ok(());
    }
    let mut count = Vec::new();
    for axis in ["x", "y", "z"] {
        count.push(script.words.index(&format!("a number of work-groups in {axis}"))?.into());
    }
    script.words.end_statement()?;
    if let Some(obstacle) = obstacle {
        script.skip(obstacle);
    }
    script.expand(name, script.pipelines.get(slot)?.byte_size())?;
    let pipeline = script.pipelines.get(slot)?.clone();
    let bindings = binding::resolve(script, &pipeline, name)?;
    // Vulkan dispatches nothing for a count of zero, which OpenCL refuses before version 2.1.
    if !count.contains(&0) {
        script.steps.procedure.steps.push(Step::Launch(Arc::new(Launch {
            line: script.line(keyword),
            program: pipeline.program.ok_or(StatementError::Inherited)?,
            kernel: pipeline.kernel,
            bindings,
            grid: Grid::Groups { count, local: pipeline.local_size.to_vec(), offset: None },
            expected_error: None,
        })));
    }
    Ok(())
}

pub fn clear(script: &mut Script) -> StatementResult<()> {
    let name = script.words.word("a pipeline's name")?;
    if script.pipelines.find(name)?.kind != PipelineKind::Graphics {
        return Err(name.error(format!("{name} is not a graphics pipeline, so it cannot be cleared")).into());
    }
    script.skip(Obstacle::Graphics);
    script.words.skip_statement();
    Ok(())
}

pub fn copy(script: &mut Script) -> StatementResult<()> {
    let from = script.words.word("a buffer's name")?;
    let from_slot = script.buffers.slot(from)?;
    script.words.keyword("TO")?;
    let to = script.words.word("a buffer's name")?;
    let to_slot = script.buffers.slot(to)?;
    if from_slot == to_slot {
        return Err(to.error("a buffer cannot be copied to itself").into());
    }
    let source = script.use_buffer(from_slot, from)?;
    let origin = script.buffers.get(from_slot)?;
    let (source_layout, kernel) = (origin.layout.clone(), origin.kernel.clone());
    let line = script.line(to);
    let is_used_in_loop = script.current_loop.as_mut().is_some_and(|it| !it.used_buffers.insert(to_slot));

    let buffer = script.buffers.get_mut(to_slot)?;
    buffer.kernel = kernel;
    let extent = source.extent.filter(|_| source_layout.size() == buffer.layout.size());
    let target = match buffer.state {
        BufferState::Sized(old)
            if old.bytes == source.bytes && (extent.is_none() || extent == old.extent) =>
        {
            buffer.state = BufferState::Sized(BufferShape { extent, ..old });
            old
        }
        // The steps before this one would go on using the old object.
        _ if is_used_in_loop => {
            buffer.state = BufferState::Sized(BufferShape { extent, ..source });
            return Err(
                script.abandon(Obstacle::Unsupported("a COPY that resizes a buffer in use in its REPEAT"))
            );
        }
        _ => {
            let data = buffer::zeros(&source_layout, source.bytes / source_layout.size() as u64);
            buffer.hold(&mut script.steps.procedure.objects, to, line, data, extent)
        }
    };
    script.steps.procedure.steps.push(Step::Copy { from: source.object, to: target.object });
    Ok(())
}

pub fn repeat<'a>(script: &mut Script<'_, 'a>, opener: Word<'a>) -> StatementResult<()> {
    let times = script.words.integer("a number of repetitions", 1..=REPETITIONS);
    let times = times.and_then(|times| script.words.end_statement().map(|()| times));
    let times = script.keep(times);
    script.words.skip_statement();
    let first_step = script.steps.procedure.steps.len();
    script.current_loop = Some(Loop::default());
    // Nested blocks are counted, since recursion could exhaust the stack.
    let mut open_blocks = 1_usize;
    while open_blocks > 0 {
        script.statements(Some(opener), &KEYWORDS, |script, keyword, word| match keyword {
            Keyword::Run | Keyword::Copy | Keyword::Expect | Keyword::Clear => {
                script.statement(keyword, word)
            }
            Keyword::Repeat => {
                open_blocks += 1;
                Err(word
                    .error("`REPEAT` cannot be nested")
                    .with_related(opener.span(), "inside this one")
                    .into())
            }
            _ => {
                let error = word.error(format!("{word} cannot be inside `REPEAT`"));
                script.report(error.with_help("it holds `RUN`, `COPY` and `EXPECT`, and ends with `END`"));
                script.statement(keyword, word)
            }
        });
        open_blocks -= 1;
    }
    script.current_loop = None;
    let steps = script.steps.procedure.steps.split_off(first_step);
    script.steps.procedure.steps.extend(times.map(|times| Step::Repeat { times, steps }));
    Ok(())
}
