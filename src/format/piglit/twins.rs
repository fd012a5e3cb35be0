//! `same_as`: a test runs a second time on objects of its own, with another kernel or another build,
//! and an output must equal its twin.

use std::sync::Arc;

use super::words::{ValueResult, Words};
use crate::format::{Diagnostic, Span};
use crate::plan::{
    Agreement, Argument, Binding, Check, Contents, ExpectationId, Launch, Object, ObjectId, ProgramId, Step,
    Steps,
};

/// Each way runs the whole test again.
const MOST_WAYS: usize = 8;

#[derive(Clone)]
pub struct Way {
    pub kind: WayKind,
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WayKind {
    Kernel,
    Variant,
}

/// An expectation that still has placeholders for its values.
pub struct TwinRequest {
    pub way: Way,
    pub expectation: ExpectationId,
    /// The place of its launch among the steps.
    pub step: usize,
}

impl Way {
    /// `kernel NAME` or `variant NAME`.
    pub fn parse(words: &mut Words) -> ValueResult<Self> {
        let kind =
            words.choice("way to compare", &[("kernel", WayKind::Kernel), ("variant", WayKind::Variant)])?;
        Ok(Self { kind, name: words.name("a name")?.to_owned(), span: words.span() })
    }

    fn is(&self, other: &Self) -> bool {
        (self.kind, &self.name) == (other.kind, &other.name)
    }

    fn describe(&self) -> String {
        format!("{} `{}`", if self.kind == WayKind::Kernel { "kernel" } else { "variant" }, self.name)
    }
}

/// `program_of` gives the program that a way's launches use.
pub fn add(
    steps: &mut Steps,
    requests: &[TwinRequest],
    mut program_of: impl FnMut(&Way) -> ValueResult<ProgramId>,
) -> ValueResult<()> {
    let mut ways: Vec<(&Way, ProgramId)> = Vec::new();
    for TwinRequest { way, .. } in requests {
        let error = |message: String| Err(Diagnostic::error(way.span.clone(), message));
        if steps.printed.as_ref().is_some_and(|printed| printed.texts.iter().any(|it| !it.is_empty())) {
            return error(
                "with `same_as` the kernels run twice, so the test cannot expect what they print".to_owned(),
            );
        } else if !ways.iter().any(|known| known.0.is(way)) {
            ways.push((way, program_of(way)?));
        }
        if ways.len() > MOST_WAYS {
            return error(format!("a test compares with at most {MOST_WAYS} kernels and variants"));
        }
    }
    let (count, objects) = (steps.procedure.objects.len(), &mut steps.procedure.objects);
    for (way, _) in &ways {
        let twin = |object: &Object| Object {
            label: format!("{} of {}", object.label, way.describe()),
            ..object.clone()
        };
        objects.extend(Vec::from_iter(objects[..count].iter().map(twin)));
    }
    let twin_of = |id: ObjectId, way: usize| ObjectId(id.0 + count * (way + 1));

    for TwinRequest { way, expectation, .. } in requests {
        let expectation = &mut steps.expectations[expectation.0];
        let Check::Values(placeholder) = &expectation.check else { continue };
        let own = expectation.object;
        let twin = twin_of(own, ways.iter().position(|known| known.0.is(way)).unwrap_or(0));
        let is_new = matches!(&objects[own.0].contents, Contents::Poison(it) if Arc::ptr_eq(it, placeholder));
        let (layout, rule) = (placeholder.data.layout.clone(), placeholder.rule);
        let poisons = is_new.then(|| Agreement::poisons(&layout, placeholder.data.count));
        for (id, poison) in [own, twin].into_iter().zip(poisons.iter().flatten()) {
            objects[id.0].contents = Contents::Data(poison.clone());
        }
        expectation.check = Check::Agrees(Agreement { twin, way: way.describe(), layout, rule, poisons });
    }

    let mut pending = requests;
    for (number, mut step) in std::mem::take(&mut steps.procedure.steps).into_iter().enumerate() {
        if let Step::Check { expectation, objects } = &mut step {
            *objects = steps.expectations[expectation.0].objects();
        }
        let own;
        (own, pending) = pending.split_at(pending.partition_point(|request| request.step == number));
        let twins = ways.iter().enumerate().filter_map(|(at, &(way, program))| {
            let is_replaced = way.kind == WayKind::Kernel && own.iter().any(|request| request.way.is(way));
            repeated(&step, &|launch| {
                let bind = |binding: &Binding| match binding.argument {
                    Argument::Object(id) => {
                        Binding { argument: Argument::Object(twin_of(id, at)), ..binding.clone() }
                    }
                    _ => binding.clone(),
                };
                let kernel = if is_replaced { &way.name } else { &launch.kernel }.clone();
                Launch {
                    program,
                    kernel,
                    bindings: launch.bindings.iter().map(bind).collect(),
                    ..launch.clone()
                }
            })
        });
        let twins = Vec::from_iter(twins);
        steps.procedure.steps.extend([step].into_iter().chain(twins));
    }
    Ok(())
}

/// The step with its launch changed, if it is one that launches.
fn repeated(step: &Step, change: &impl Fn(&Launch) -> Launch) -> Option<Step> {
    match step {
        Step::Launch(launch) => Some(Step::Launch(change(launch).into())),
        Step::Repeat { times, steps } => Some(Step::Repeat {
            times: *times,
            steps: steps.iter().filter_map(|it| repeated(it, change)).collect(),
        }),
        Step::Check { .. } | Step::Upload(_) | Step::Copy { .. } => None,
    }
}
