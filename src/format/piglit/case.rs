//! Lowers one `[test]` and its `[launch]` sections to a case: pairs inputs with outputs, creates
//! the objects and orders the steps.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::argument::{self, ArgumentKind, ArgumentLine, Memory};
use super::keys::Key;
use super::launch::LaunchSettings;
use super::sections::Section;
use super::types::Types;
use super::values::Direction;
use super::words::{ValueResult, Words};
use crate::format::context::Context;
use crate::format::{Diagnostic, Span, vacuity};
use crate::plan::limits::REPETITIONS;
use crate::plan::{
    Access, Argument, Binding, Check, Contents, Expectation, Expected, Image, Input, Launch, Object,
    ObjectId, Parameter, Polarity, ProgramId, Requirement, Rule, Step, Steps, Storage,
};

pub struct StepsBuilder<'b, 'c> {
    context: &'b mut Context<'c>,
    types: &'b Types,
    program: ProgramId,
    steps: Steps,
    requirements: &'b mut Vec<Requirement>,
    shared: HashMap<String, ObjectId>,
}

/// The lines of one argument index.
#[derive(Default)]
struct Pair {
    input: Option<ArgumentLine>,
    output: Option<ArgumentLine>,
}

/// What one launch's arguments come to.
#[derive(Default)]
struct LaunchArguments {
    bindings: Vec<Binding>,
    inputs: Vec<Input>,
    outputs: Vec<(u32, Span, ObjectId, Arc<Expected>)>,
}

impl<'b, 'c> StepsBuilder<'b, 'c> {
    pub fn new(
        context: &'b mut Context<'c>,
        types: &'b Types,
        program: ProgramId,
        requirements: &'b mut Vec<Requirement>,
    ) -> Self {
        Self { context, types, program, steps: Steps::default(), requirements, shared: HashMap::new() }
    }

    pub fn finish(self) -> Steps {
        self.steps
    }

    /// Adds the launch that `section` describes, and the checks that follow it.
    pub fn launch(&mut self, section: &Section, settings: &LaunchSettings) {
        let mut bound = LaunchArguments::default();
        let earlier_errors = self.context.error_count();
        let pairs = self.pairs(section);
        // An input that has an error is missing from its pair.
        let needs_inputs = settings.expected_error.is_some() && self.context.error_count() == earlier_errors;
        for (index, pair) in pairs {
            if let (true, None, Some(output)) = (needs_inputs, &pair.input, &pair.output) {
                let error =
                    Diagnostic::error(output.span.clone(), "a launch that is refused writes no output");
                self.context.report(error.with_help(
                    "give the argument as an `arg_in`; an `arg_out` beside that checks it afterwards",
                ));
            }
            let result = self.bind(index, pair, &mut bound);
            self.context.keep(result);
        }
        let times = section
            .entry(Key::LaunchCount)
            .map(|entry| entry.parse(|words| words.count("`launch_count`", REPETITIONS)));
        let times = self.context.keep(times.transpose()).flatten();
        let grid = self.context.keep(settings.grid());
        let Some(kernel) = settings.kernel.clone() else {
            return self
                .context
                .report(Diagnostic::error(section.span.clone(), "no `kernel_name` applies to this section"));
        };
        let Some(grid) = grid else { return };

        let line = self.context.line(&section.span);
        let launch = Launch {
            line,
            program: self.program,
            kernel: kernel.clone(),
            bindings: bound.bindings.into(),
            grid,
            expected_error: settings.expected_error.clone(),
        };
        let step = Step::Launch(Arc::new(launch));
        self.steps.procedure.steps.push(match times {
            Some(times) => Step::Repeat { times, steps: vec![step] },
            None => step,
        });
        for (index, span, object, expected) in bound.outputs {
            self.steps.expect(Expectation {
                line: self.context.line(&span),
                object,
                subject: format!("argument {index}"),
                kernel: Some(kernel.clone()),
                check: Check::Values(expected),
                polarity: settings.polarity,
                inputs: bound.inputs.iter().take(Input::MOST_SHOWN).cloned().collect(),
            });
        }
    }

    fn pairs(&mut self, section: &Section) -> BTreeMap<u32, Pair> {
        let mut pairs: BTreeMap<u32, Pair> = BTreeMap::new();
        for entry in section.entries.iter().filter(|entry| matches!(entry.key, Key::ArgIn | Key::ArgOut)) {
            if self.context.is_full() {
                break;
            }
            let parsed = argument::parse(self.context, self.types, entry);
            let Some(line) = self.context.keep(parsed) else { continue };
            let pair = pairs.entry(line.index).or_default();
            let slot = if line.direction == Direction::In { &mut pair.input } else { &mut pair.output };
            match slot {
                Some(earlier) => {
                    let error = Diagnostic::error(
                        line.span,
                        format!("argument {} has a second `{}`", line.index, entry.key),
                    );
                    self.context.report(error.with_related(earlier.span.clone(), "the first one"));
                }
                None => *slot = Some(line),
            }
        }
        pairs
    }

    fn bind(&mut self, index: u32, pair: Pair, bound: &mut LaunchArguments) -> ValueResult<()> {
        let label = format!("argument {index}");
        let mut given = None;
        if let Some(ArgumentLine { span, kind, .. }) = pair.input {
            let argument = match kind {
                ArgumentKind::Direct(argument) => argument,
                ArgumentKind::Shared(name) => Argument::Object(self.look_up(&name, &span)?),
                ArgumentKind::Memory(Memory { values, storage, name }) => {
                    bound.inputs.push(Input { label: label.clone(), data: values.data.clone() });
                    let object = self.create(label.clone(), &span, Contents::Data(values.data), storage);
                    self.share(name, object, &span)?;
                    Argument::Object(object)
                }
            };
            if let Argument::Value(data) = &argument {
                bound.inputs.push(Input { label: label.clone(), data: data.clone() });
            }
            given = Some((argument, span));
        }
        if let Some(ArgumentLine {
            span, kind: ArgumentKind::Memory(Memory { values, storage, name }), ..
        }) = pair.output
        {
            let expected = Arc::new(values);
            let object = match &given {
                Some((argument, input_span)) => {
                    self.agree(argument, &expected, &storage).map_err(|message| {
                        Diagnostic::error(span.clone(), format!("{label} {message}"))
                            .with_related(input_span.clone(), "the input")
                    })?
                }
                None => self.create(label, &span, Contents::Poison(expected.clone()), storage),
            };
            self.share(name, object, &span)?;
            given.get_or_insert((Argument::Object(object), span.clone()));
            bound.outputs.push((index, span, object, expected));
        }
        if let Some((argument, span)) = given {
            bound.bindings.push(Binding {
                line: self.context.line(&span),
                parameter: Parameter::Index(index),
                argument,
            });
        }
        Ok(())
    }

    fn create(&mut self, label: String, span: &Span, contents: Contents, storage: Storage) -> ObjectId {
        if matches!(storage, Storage::Image(Image { access: Access::ReadAndWrite, .. })) {
            self.requirements.push(Requirement::Feature("read_write_images".to_owned()));
        }
        let objects = &mut self.steps.procedure.objects;
        objects.push(Object { label, line: self.context.line(span), contents, storage });
        ObjectId(objects.len() - 1)
    }

    /// An input and an output with one index are one object. Returns it, or why they cannot be.
    fn agree(&self, input: &Argument, expected: &Expected, output: &Storage) -> Result<ObjectId, String> {
        let &Argument::Object(id) = input else {
            return Err("is an output, so its input must be a buffer or an image with data".to_owned());
        };
        let object = &self.steps.procedure.objects[id.0];
        let (before, after) = (object.byte_size(), expected.data.byte_size());
        match (&object.storage, output) {
            (Storage::Image(input), Storage::Image(_)) if input.access == Access::ReadOnly => {
                Err("is an image, which is in or out unless its input has `image_access read_write`"
                    .to_owned())
            }
            (Storage::Image(input), Storage::Image(output)) => {
                if *input != (Image { access: input.access, pitches: input.pitches, ..*output }) {
                    Err("must have one image type, size and format going in and coming out".to_owned())
                } else if output.pitches.are_given() && output.pitches != input.pitches {
                    Err("gets its pitches from its input, so the output can only repeat them".to_owned())
                } else {
                    Ok(id)
                }
            }
            (Storage::Image(_), _) | (_, Storage::Image(_)) => {
                Err("cannot be both a buffer and an image".to_owned())
            }
            _ if before != after => Err(format!("has {before} bytes going in, but {after} coming out")),
            (input, _) if *output == Storage::Buffer || output == input => Ok(id),
            _ => {
                Err("gets its `sub_buffer` or `svm` from its input, so the output can only repeat it"
                    .to_owned())
            }
        }
    }

    fn share(&mut self, name: Option<String>, id: ObjectId, span: &Span) -> ValueResult<()> {
        let Some(name) = name else { return Ok(()) };
        let object = &mut self.steps.procedure.objects[id.0];
        object.label = format!("`{name}`");
        // One launch may write what the next one reads.
        if let Storage::Image(Image { access: access @ (Access::ReadOnly | Access::WriteOnly), .. }) =
            &mut object.storage
        {
            *access = Access::ReadOrWrite;
        }
        match self.shared.insert(name.clone(), id) {
            Some(_) => {
                Err(Diagnostic::error(span.clone(), format!("this test has another object named `{name}`")))
            }
            None => Ok(()),
        }
    }

    fn look_up(&self, name: &str, span: &Span) -> ValueResult<ObjectId> {
        self.shared.get(name).copied().ok_or_else(|| {
            Diagnostic::error(span.clone(), format!("nothing is named `{name}` yet")).with_help(format!(
                "end an argument of an earlier launch, or one with a lower index, with `as {name}`"
            ))
        })
    }
}

/// Says so if no wrong result could fail `steps`, which come from a `[test]` and its `[launch]` sections.
pub fn emptiness(sections: &[&Section], steps: &Steps) -> Option<Diagnostic> {
    let test = sections[0];
    let checks = |expectation: &Expectation| {
        let is_poisoned =
            matches!(steps.procedure.objects[expectation.object.0].contents, Contents::Poison(_));
        let checks_writing = is_poisoned
            && expectation.polarity == Polarity::MustMatch
            && asks_for_any_float(&expectation.check);
        checks_writing || vacuity::can_fail(&expectation.check)
    };
    if steps.expectations.iter().any(checks) {
        return None;
    }
    let output = sections.iter().find_map(|section| section.all(Key::ArgOut).next());
    let negation = test.entry(Key::ExpectTestFail).filter(|entry| entry.parse(Words::boolean) == Ok(true));
    let expects_error = steps.procedure.launches().iter().any(|launch| launch.expected_error.is_some());
    let without_output = "this test has no `arg_out`, so it checks no result";
    let error = match (output, negation) {
        (None, Some(entry)) => {
            return Some(entry.error("`expect_test_fail` needs an `arg_out` that can mismatch"));
        }
        _ if steps.printed.is_some() || expects_error => return None,
        (Some(entry), _) => {
            entry.error("every output of this test accepts any value, so it checks no result")
        }
        // A kernel with no buffer or image has no result to check.
        (None, None) if steps.procedure.objects.is_empty() => {
            return Some(Diagnostic::warning(test.span.clone(), without_output));
        }
        (None, None) => Diagnostic::error(test.span.clone(), without_output),
    };
    Some(error.with_help("if the launch alone is the test, add `expect_printf: \"\"`"))
}

/// Piglit's corpus writes 2^24 ulp for a function whose accuracy is left open, and that still
/// checks that a result is written. 2^11 and 2^53 are the same for half and double.
fn asks_for_any_float(check: &Check) -> bool {
    let Check::Values(expected) = check else { return false };
    let precision = expected.data.layout.scalar_at(0).float_format().map(|format| format.precision());
    let is_idiom = |precision| [24, precision].iter().any(|bits| expected.rule == Rule::Ulp(1 << bits));
    expected.choices.is_empty() && precision.is_some_and(is_idiom)
}
