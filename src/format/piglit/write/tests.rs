//! A case that is written out and parsed again must be the same case.

use std::path::Path;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Inexpressible, standalone_source, write_cl};
use crate::compare::{Mode, judge};
use crate::device::{ErrorCode, SvmGrain, Version};
use crate::format::{self, Format, Strictness, TestLocation};
use crate::plan::*;
use crate::value::{Layout, Packing, Scalar, VECTOR_WIDTHS};

fn parse(path: &Path, text: &[u8]) -> Option<Plan> {
    let origin = TestLocation {
        path,
        suite_root: Path::new("/suite"),
        paired_program: None,
        calculator: crate::source::calculate,
    };
    format::parse(Format::of(path)?, text.to_vec(), origin, Strictness::Normal).plan.ok()
}

fn written(plan: &Plan, case: &Case) -> Result<String, Inexpressible> {
    let mut plan = Plan { cases: vec![case.clone()], ..plan.clone() };
    for program in &mut plan.programs {
        let source = program.recipe.code.sources()[0];
        let text = standalone_source(source, program).into();
        program.recipe.code = Code::Source(SourceText { text, ..source.clone() });
    }
    write_cl("a::b", &plan)
}

/// What a driver is given, and how each check judges the bytes that it expects and the ones that its object starts with.
fn behaviour(case: &Case) -> Vec<String> {
    let Some(case) = case.steps() else { return Vec::new() };
    let objects = &case.procedure.objects;
    let mut facts = vec![format!("{:?}", case.printed.as_ref().map(|it| (&it.texts, it.order)))];
    for launch in case.procedure.launches() {
        let errors = launch.expected_error.as_ref().map(ExpectedError::names);
        facts.push(format!("{} {:?} {errors:?}", launch.kernel, launch.grid));
        facts.extend(launch.bindings.iter().map(|binding| match &binding.argument {
            Argument::Object(id) => {
                format!("{id:?} {:?} {}", objects[id.0].storage, objects[id.0].byte_size())
            }
            Argument::Value(data) => format!("{:?}", data.to_bytes(0)),
            other => format!("{other:?}"),
        }));
    }
    for expectation in &case.expectations {
        let object = &objects[expectation.object.0];
        let samples = [object.contents.data().to_bytes(0).unwrap(), object.contents.to_bytes(0).unwrap()];
        let passes =
            samples.each_ref().map(|bytes| judge(expectation, object, bytes, Mode::Strict).is_none());
        facts.push(format!("{passes:?} {:?}", samples[0]));
    }
    facts
}

#[test]
fn every_case_of_the_test_files_reads_back_the_same() {
    let mut cases = 0;
    for folder in ["tests/cli/files", "tests/cases/verdicts", "tests/cases/driver-bugs"] {
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap() {
            let path = entry.unwrap().path();
            let Some(plan) = parse(&path, &std::fs::read(&path).unwrap()) else { continue };
            let is_small = |case: &&Case| {
                case.steps().iter().flat_map(|it| &it.procedure.objects).all(|it| it.byte_size() < 1 << 20)
            };
            for case in plan.cases.iter().filter(is_small).filter(|_| Format::of(&path) == Some(Format::Cl)) {
                // The plan holds such a formula's values for each choice, and no list can say that.
                let mut checks = case.steps().into_iter().flat_map(|it| &it.expectations);
                if checks.any(|it| matches!(it.check, crate::plan::Check::Depends(_))) {
                    assert_eq!(written(&plan, case), Err(Inexpressible::Comparison));
                    continue;
                }
                let text = written(&plan, case).unwrap_or_else(|reason| panic!("{}: {reason}", case.name));
                let again = parse(Path::new("test.cl"), text.as_bytes()).unwrap_or_else(|| panic!("{text}"));
                assert_eq!(behaviour(&again.cases[0]), behaviour(case), "{text}");
                cases += 1;
            }
        }
    }
    assert!(cases > 80, "{cases}");
}

fn from_amber(commands: &str) -> Result<String, Inexpressible> {
    let script = format!(
        "#!amber\nSHADER compute s OPENCL-C\nkernel void k(int n, /* (out) */ global float *o) {{}}\nEND\n\
         BUFFER b DATA_TYPE float SIZE 4 FILL 0.5\nBUFFER c DATA_TYPE float SIZE 4 FILL 0.5\n\
         PIPELINE compute p\nATTACH s ENTRY_POINT k\nBIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 0\n\
         SET KERNEL ARG_NAME n AS int32 7\nEND\nRUN p 2 1 1\n{commands}\n"
    );
    let plan = parse(Path::new("a.amber"), script.as_bytes()).unwrap();
    written(&plan, &plan.cases[0])
}

#[test]
fn a_script_gets_indices_and_one_list_for_its_checks() {
    let text = from_amber("EXPECT b IDX 4 EQ 1.5\nEXPECT b IDX 12 EQ 2.5").unwrap();
    let arguments =
        "arg_in: 0 int 7\narg_in: 1 buffer float[4] repeat 0.5\narg_out: 1 buffer float[4] _ 1.5 _ 2.5\n";
    assert!(text.contains(arguments) && text.contains("group_count: 2 1 1"), "{text}");
}

#[test]
fn what_the_format_would_judge_otherwise_is_refused() {
    let rules = ["EXPECT b IDX 0 LT 1.0", "EXPECT b EQ_BUFFER c"];
    assert_eq!(rules.map(|rule| from_amber(rule).err()), [Some(Inexpressible::Comparison); 2]);
    assert_eq!(from_amber("COPY b TO c\nEXPECT c IDX 0 EQ 1.0"), Err(Inexpressible::Steps));
}

/// A vector, or a struct with padding, filled in each way that a plan has.
fn any_data() -> impl Strategy<Value = Data> {
    let vector = || {
        (select(&Scalar::ALL[..]), select(&VECTOR_WIDTHS[..]))
            .prop_map(|(it, width)| Layout::vector(it, width))
    };
    let structure = vec((vector(), 1..3_usize).prop_map_into(), 2)
        .prop_map(|it| Layout::structure("s".into(), &it, Packing::Natural));
    (prop_oneof![3 => vector(), 1 => structure], 1..4_u64, any::<u64>(), 0..4).prop_map(
        |(layout, count, seed, form)| {
            let is_integer = layout.uniform_scalar().is_some_and(|it| !it.is_float());
            let value = |index: usize| {
                let (scalar, bits) = (layout.scalar_at(index), split_mix(seed, index as u64));
                let bits = scalar.wrap(bits);
                scalar.float_format().filter(|it| it.is_nan(bits)).map_or(bits, |it| it.quiet_nan())
            };
            let values = match form {
                0 if is_integer => Values::IntegerSeries { start: value(0), step: seed },
                1 if is_integer => Values::Random { seed, bounds: None },
                2 => Values::Cycle((0..layout.lanes().len()).map(value).collect()),
                _ => Values::Cycle((0..layout.lanes().len() * count as usize).map(value).collect()),
            };
            Data { layout: layout.into(), count, values }
        },
    )
}

fn any_buffer_storage() -> impl Strategy<Value = Storage> {
    prop_oneof![
        Just(Storage::Buffer),
        any::<u32>().prop_map(|origin| Storage::SubBuffer { origin }),
        select(&[SvmGrain::Coarse, SvmGrain::Fine][..]).prop_map(Storage::Svm),
    ]
}

/// An input of a kind that has slices, with each pitch tight or some steps larger.
fn any_image() -> impl Strategy<Value = Object> {
    let kind = select(&[ImageKind::RowArray, ImageKind::PlaneArray, ImageKind::Volume][..]);
    (kind, [1..4_u64, 1..4, 1..4], option::of(0..3_u64), option::of(0..3_u64)).prop_map(
        |(kind, [x, y, z], pixels, rows)| {
            let extent = [x, y, if kind == ImageKind::RowArray { 1 } else { z }];
            let format = ImageFormat { order: ChannelOrder::R, channel: ChannelType::SignedInt32 };
            let pitches = Pitches { row: pixels.map(|more| 4 * (x + more)), slice: None };
            let mut image = Image { kind, extent, format, access: Access::ReadOnly, pitches };
            let BlockPlacement { row_step, slice_step, .. } = BlockPlacement::of_image(&image);
            image.pitches.slice = rows.map(|more| slice_step + more * row_step);
            let (layout, values) = (Layout::vector(Scalar::Int, 1).into(), Values::Cycle([7].into()));
            let contents = Contents::Data(Data { layout, count: extent.iter().product(), values });
            Object { label: String::new(), line: Line::NONE, contents, storage: Storage::Image(image) }
        },
    )
}

/// Launches whose arguments are of every kind but samplers, some of them shared and some checked.
fn any_steps() -> impl Strategy<Value = Steps> {
    let rule = select(vec![Rule::Bits, Rule::EQUAL, Rule::Ulp(3.0), Rule::Absolute(2.0)]);
    let arguments = (vec((any_data(), rule, 0..7, any_buffer_storage()), 0..4), option::of(any_image()));
    let codes = option::weighted(0.3, vec(select(ErrorCode::named()).prop_map(|it| it.1), 1..3));
    let launch = (arguments, vec(1..9_u64, 1..4), any::<[bool; 2]>(), 1..3_u64, codes);
    vec(launch, 1..4).prop_map(|launches| {
        let (mut steps, line) = (Steps::default(), Line::NONE);
        for ((arguments, image), global, [has_local, has_offset], times, codes) in launches {
            let (mut bindings, mut checks) = (Vec::new(), Vec::new());
            // A launch that checks nothing would be no test.
            let output = Data {
                layout: Layout::vector(Scalar::Int, 1).into(),
                count: 1,
                values: Values::Cycle([1].into()),
            };
            for (index, (data, rule, kind, storage)) in
                (0..).zip([(output, Rule::Bits, 6, Storage::Buffer)].into_iter().chain(arguments))
            {
                let mut expected = Expected::whole(data.clone(), rule);
                if matches!(&data.values, Values::Cycle(list) if list.len() > 2) {
                    expected.choices = [(0, Choice::Also(vec![0]))].into();
                }
                let (expected, objects) = (Arc::new(expected), &mut steps.procedure.objects);
                let argument = match kind {
                    0 => Argument::Value(Data { count: 1, ..data }),
                    1 => Argument::Unbacked { bytes: data.byte_size() },
                    2 => Argument::NullPointer,
                    3 => Argument::Object(ObjectId(0)),
                    _ => {
                        let contents = if kind == 6 && codes.is_none() {
                            Contents::Poison(expected.clone())
                        } else {
                            Contents::Data(data)
                        };
                        checks.extend((kind > 4).then_some((ObjectId(objects.len()), expected)));
                        objects.push(Object { label: String::new(), line, contents, storage });
                        Argument::Object(ObjectId(objects.len() - 1))
                    }
                };
                bindings.push(Binding { line, parameter: Parameter::Index(index), argument });
            }
            if let Some(image) = image {
                let argument = Argument::Object(ObjectId(steps.procedure.objects.len()));
                bindings.push(Binding { line, parameter: Parameter::Index(bindings.len() as u32), argument });
                steps.procedure.objects.push(image);
            }
            let expected_error = codes.map(|codes| ExpectedError { line, codes });
            let (local, offset) = (has_local.then(|| global.clone()), has_offset.then(|| global.clone()));
            let (grid, kernel) = (Grid::Items { global, local, offset }, format!("k{times}"));
            let launch = Launch {
                line,
                program: ProgramId(0),
                kernel,
                bindings: bindings.into(),
                grid,
                expected_error,
            };
            steps.procedure.steps.push(Step::Repeat { times, steps: vec![Step::Launch(launch.into())] });
            for (object, expected) in checks {
                let (subject, kernel, inputs) = Default::default();
                let (check, polarity) = (Check::Values(expected), Polarity::MustMatch);
                steps.expect(Expectation { line, object, subject, kernel, check, polarity, inputs });
            }
        }
        steps
    })
}

/// How often each kernel runs, and each check's verdict on every expected value, on its neighbours and on zero.
fn repeats_and_verdicts(steps: &Steps) -> (Vec<u64>, Vec<Vec<bool>>) {
    let times = |step: &Step| match step {
        Step::Repeat { times, .. } => Some(*times),
        Step::Launch(_) => Some(1),
        _ => None,
    };
    let verdicts = |expectation: &Expectation| {
        let (Check::Values(expected), object) =
            (&expectation.check, &steps.procedure.objects[expectation.object.0])
        else {
            panic!("only values are checked")
        };
        let (lane, bits) = expected.data.iter().next().unwrap();
        let passes = |bits: u64| {
            let mut bytes = expected.data.to_bytes(0).unwrap();
            lane.scalar.store(bits, &mut bytes);
            judge(expectation, object, &bytes, Mode::Strict).is_none()
        };
        (0..6).map(|step| bits.wrapping_add(step)).chain([0]).map(passes).collect()
    };
    (
        steps.procedure.steps.iter().filter_map(times).collect(),
        steps.expectations.iter().map(verdicts).collect(),
    )
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn a_generated_plan_reads_back_the_same(bodies in vec(any_steps(), 1..3), options in "(-D[A-Z]=[0-9])?") {
        let source = SourceText { origin: String::new(), text: "kernel void k1(void) {}\n".into(), lines_before: 0 };
        let language = Language::Between { min: Version::V1_1, max: Some(Version::V2_0) };
        let case = |(number, steps)| {
            Case::new(CaseName::new(&format!("a < {number}")), Line::NONE, vec![ProgramId(0)], Body::Steps(steps))
        };
        let plan = Plan {
            requirements: vec![Requirement::DeviceExtension("cl_khr_fp64".into()), Requirement::Images],
            programs: vec![Program::new(Code::Source(source), options, language)],
            cases: bodies.into_iter().enumerate().map(case).collect(),
            ..Plan::default()
        };
        let text = write_cl("a", &plan).unwrap();
        let again = parse(Path::new("a.cl"), text.as_bytes()).unwrap_or_else(|| panic!("{text}"));
        let facts = |plan: &Plan| {
            let case = |it: &Case| (it.name.clone(), behaviour(it), repeats_and_verdicts(it.steps().unwrap()));
            let Program { recipe, language, .. } = &plan.programs[0];
            (format!("{:?} {language:?} {}", plan.requirements, recipe.options), Vec::from_iter(plan.cases.iter().map(case)))
        };
        prop_assert_eq!(facts(&again), facts(&plan), "{}", text);
    }
}
