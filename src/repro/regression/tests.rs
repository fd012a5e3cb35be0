//! A case that is written out and parsed again must be the same case.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use super::{Inexpressible, regression_test};
use crate::compare::{Mode, judge};
use crate::format::{self, Format, Strictness, TestLocation};
use crate::outcome::Options;
use crate::plan::{Argument, Case, Plan};
use crate::repro::Subject;

fn parse(path: &Path, text: &[u8]) -> Option<Plan> {
    let origin = TestLocation { path, suite_root: Path::new("/suite"), paired_program: None };
    format::parse(Format::of(path)?, text.to_vec(), origin, Strictness::Normal).plan.ok()
}

fn written(plan: &Plan, case: &Case) -> Result<String, Inexpressible> {
    let options = Options {
        compare: Mode::Strict,
        clc_version: None,
        timeout_ms: 1,
        build_timeout_ms: 1,
        isolate: false,
        retries: 0,
        deny_warnings: false,
        filter: Vec::new(),
        exclude: Vec::new(),
        depth: None,
    };
    let (environment, start_timeout) = (&BTreeMap::new(), Duration::ZERO);
    let subject = Subject {
        id: "a::b",
        plan,
        case,
        device: None,
        build_options: "",
        environment,
        options: &options,
        start_timeout,
    };
    regression_test(subject).map(|file| String::from_utf8(file.bytes).unwrap())
}

/// What a driver is given, and how each check judges the bytes that it expects and the ones that its object starts with.
fn behaviour(case: &Case) -> Vec<String> {
    let Some(case) = case.steps() else { return Vec::new() };
    let objects = &case.procedure.objects;
    let mut facts = vec![format!("{:?}", case.printed.as_ref().map(|it| (&it.text, it.order)))];
    for launch in case.procedure.launches() {
        facts.push(format!("{} {:?}", launch.kernel, launch.grid));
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
    let rules = ["EXPECT b IDX 0 LT 1.0", "EXPECT b IDX 0 TOLERANCE 1% EQ 1.0", "EXPECT b EQ_BUFFER c"];
    assert_eq!(rules.map(|rule| from_amber(rule).err()), [Some(Inexpressible::Comparison); 3]);
    assert_eq!(from_amber("COPY b TO c\nEXPECT c IDX 0 EQ 1.0"), Err(Inexpressible::Steps));
}
