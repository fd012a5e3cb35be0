//! Lowers one `[test]` and its `[launch]` sections to a case: pairs inputs with outputs, creates
//! the objects and orders the steps.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::argument::{self, ArgumentKind, ArgumentLine, ArgumentScope, Memory};
use super::blanks::Blank;
use super::dependence::{OpenValue, Variants};
use super::keys::Key;
use super::launch::LaunchSettings;
use super::sections::Section;
use super::twins::{TwinRequest, WayKind};
use super::types::{Notation, Types};
use super::values::{DataOrigin, Direction};
use super::words::ValueResult;
use crate::device::FpCapability;
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::limits::REPETITIONS;
use crate::plan::{
    Access, Argument, Binding, Case, Check, Contents, Data, Expectation, ExpectationId, Expected, Image,
    Input, Launch, Object, ObjectId, Parameter, Polarity, ProgramId, Requirement, SourceOutline, Step, Steps,
    Storage,
};

pub struct StepsBuilder<'b, 'c> {
    context: &'b mut Context<'c>,
    types: &'b Types,
    program: ProgramId,
    steps: Steps,
    outline: &'b dyn Fn() -> &'b SourceOutline,
    case: &'b mut Case,
    shared: HashMap<String, ObjectId>,
    twins: Vec<TwinRequest>,
}

/// The lines of one argument index.
#[derive(Default)]
struct Pair {
    input: Option<ArgumentLine>,
    output: Option<ArgumentLine>,
    variants: Option<Variants>,
}

/// What one launch's arguments come to.
#[derive(Default)]
struct LaunchArguments {
    bindings: Vec<Binding>,
    inputs: Vec<Input>,
    outputs: Vec<CheckedOutput>,
}

struct CheckedOutput {
    index: u32,
    span: Span,
    object: ObjectId,
    expected: Arc<Expected>,
    origin: DataOrigin,
    notation: Notation,
    variants: Option<Variants>,
}

impl<'b, 'c> StepsBuilder<'b, 'c> {
    pub fn new(
        context: &'b mut Context<'c>,
        types: &'b Types,
        outline: &'b dyn Fn() -> &'b SourceOutline,
        case: &'b mut Case,
    ) -> Self {
        let (steps, shared, twins) = Default::default();
        Self { context, types, program: case.programs[0], outline, steps, case, shared, twins }
    }

    pub fn finish(self) -> (Steps, Vec<TwinRequest>) {
        (self.steps, self.twins)
    }

    /// The one that is named, or else the source's only one.
    fn kernel(&mut self, section: &Section, settings: &LaunchSettings) -> ValueResult<String> {
        let error = Diagnostic::error(section.span.clone(), "no `kernel_name` applies to this section");
        if settings.names_kernel {
            return settings.kernel.clone().ok_or(error);
        }
        let references = Vec::from_iter(
            section
                .all(Key::ArgOut)
                .filter_map(|entry| {
                    entry
                        .value()
                        .split_once("same_as")?
                        .1
                        .trim_start()
                        .strip_prefix("kernel")?
                        .split_whitespace()
                        .next()
                })
                .take(8),
        );
        let kernels = (self.outline)().kernels().filter(|kernel| !references.contains(kernel));
        match &Vec::from_iter(kernels.take(8))[..] {
            [] => Err(error),
            [only] => {
                self.context.unportable(section.span.clone(), "a test with no `kernel_name`");
                Ok((*only).to_owned())
            }
            several => {
                Err(error.with_help(format!("the source has several kernels: {}", several.join(", "))))
            }
        }
    }

    /// Adds the launch that `section` describes, and the checks that follow it.
    pub fn launch(&mut self, section: &Section, settings: &LaunchSettings) {
        let mut bound = LaunchArguments::default();
        let earlier_errors = self.context.error_count();
        let kernel = self.kernel(section, settings);
        let Some(kernel) = self.context.keep(kernel) else { return };
        let pairs = self.pairs(section, &kernel, settings.work_items());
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
        let step = self.steps.procedure.steps.len() - 1;
        let objects: HashMap<u32, ObjectId> = bound.outputs.iter().map(|it| (it.index, it.object)).collect();
        for CheckedOutput { index, span, object, expected, origin, notation, variants } in bound.outputs {
            let dependence = variants.and_then(|it| Some((*objects.get(&it.open.index)?, it)));
            let dependence = dependence.and_then(|(on, variants)| variants.depending_on(on, &expected));
            let expectation = ExpectationId(self.steps.expectations.len());
            let mut inputs = Vec::from_iter(bound.inputs.iter().take(Input::MOST_SHOWN).cloned());
            match origin {
                DataOrigin::Listed => {}
                DataOrigin::Formula(calculated) => {
                    let needs =
                        calculated.subnormal.into_iter().map(|it| Requirement::Fp(it, FpCapability::Denorm));
                    self.case.requirements.extend(needs);
                    inputs = calculated.inputs;
                }
                DataOrigin::Twin(way) if way.kind == WayKind::Kernel && way.name == kernel => {
                    self.context.report(Diagnostic::error(
                        way.span,
                        "this is the test's own kernel, which would agree with itself",
                    ));
                }
                DataOrigin::Twin(way) if settings.polarity == Polarity::MustDiffer => {
                    let message = "`expect_test_fail` needs listed values, since a kernel that does nothing differs too";
                    self.context.report(Diagnostic::error(way.span, message));
                }
                DataOrigin::Twin(way) => self.twins.push(TwinRequest { way, expectation, step }),
                DataOrigin::Blanks(_) if settings.polarity == Polarity::MustDiffer => {
                    self.context.report(Diagnostic::error(
                        span.clone(),
                        "a device's own values cannot be the wrong ones that `expect_test_fail` needs",
                    ));
                }
                DataOrigin::Blanks(blanks) => {
                    let (line, is_hex) = (self.context.line(&span), notation == Notation::Bytes);
                    self.context.blanks.extend(blanks.into_iter().map(|(span, form)| Blank {
                        span,
                        case: self.case.name.clone(),
                        expectation,
                        line,
                        form,
                        shape: expected.data.clone(),
                        is_hex,
                    }));
                }
            }
            self.steps.expect(Expectation {
                line: self.context.line(&span),
                object,
                subject: format!("argument {index}"),
                kernel: Some(kernel.clone()),
                check: dependence.map_or(Check::Values(expected), Check::Depends),
                polarity: settings.polarity,
                inputs,
            });
        }
    }

    /// Inputs come first, since an output's formula may name any of them.
    fn pairs(&mut self, section: &Section, kernel: &str, work_items: Option<u64>) -> BTreeMap<u32, Pair> {
        let (mut pairs, mut inputs) = (BTreeMap::<u32, Pair>::new(), Vec::<(u32, Option<Data>)>::new());
        let (outline, mut open) = (self.outline, None::<OpenValue>);
        for entry in section.all(Key::ArgIn).chain(section.all(Key::ArgOut)) {
            if self.context.is_full() {
                break;
            }
            let signature = &|| outline().signature(kernel);
            let scope = ArgumentScope { types: self.types, kernel, signature, inputs: &inputs, work_items };
            let parsed = match open.as_ref().filter(|open| open.is_named_in(entry)) {
                Some(open) => {
                    open.parse(self.context, scope, entry).map(|(line, variants)| (line, Some(variants)))
                }
                None => argument::parse(self.context, scope, entry).map(|line| (line, None)),
            };
            let Some((line, variants)) = self.context.keep(parsed) else { continue };
            if line.direction == Direction::Out && !pairs.contains_key(&line.index) {
                open = OpenValue::of(&line, scope).or(open);
            }
            if line.direction == Direction::In {
                inputs.push((
                    line.index,
                    match &line.kind {
                        ArgumentKind::Direct(Argument::Value(data)) => Some(data.clone()),
                        ArgumentKind::Memory(it) if it.storage != Storage::Pipe => {
                            Some(it.values.data.clone())
                        }
                        _ => None,
                    },
                ));
            }
            let pair = pairs.entry(line.index).or_default();
            pair.variants = variants;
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
                ArgumentKind::Memory(memory) => {
                    let Memory { values, storage, name, .. } = *memory;
                    let shown = Input { label: label.clone(), data: values.data.clone() };
                    bound.inputs.extend((storage != Storage::Pipe).then_some(shown));
                    let object = self.create(label.clone(), &span, Contents::Data(values.data), storage);
                    self.share(name, object, &span)?;
                    Argument::Object(object)
                }
            };
            self.steps.procedure.has_device_queue |= matches!(argument, Argument::DeviceQueue);
            if let Argument::Value(data) = &argument {
                bound.inputs.push(Input { label: label.clone(), data: data.clone() });
            }
            given = Some((argument, span));
        }
        if let Some(ArgumentLine { span, kind: ArgumentKind::Memory(memory), .. }) = pair.output {
            let Memory { values, origin, notation, storage, name } = *memory;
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
            bound.outputs.push(CheckedOutput {
                index,
                span,
                object,
                expected,
                origin,
                notation,
                variants: pair.variants,
            });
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
            self.case.requirements.push(Requirement::Feature("read_write_images".to_owned()));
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
            (Storage::Pipe, _) => Err("is a pipe, which only a kernel can read".to_owned()),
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
