//! The rungs as the cases of one file, so that they run in order.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::rungs::{BUFFER_CONTENTS, GROUP_SIZE, KERNEL_RUNGS, KernelRung, RungArgument};
use crate::device::Version;
use crate::format::Parsed;
use crate::plan::{
    Argument, Binding, Body, Case, CaseName, Check, Code, Contents, Data, Expectation, Expected, FileId,
    Grid, Language, Launch, Line, Object, ObjectId, Parameter, Plan, Polarity, Program, ProgramId, Rule,
    SourceText, Step, Steps, Storage, Values,
};
use crate::source::listing::{Listing, Source, SuiteName};
use crate::value::{Layout, Scalar};

pub const LADDER_ID: &str = "smoke/ladder";

pub struct Ladder {
    pub is_wanted: bool,
}

impl Source for Ladder {
    fn list(&self) -> Vec<Listing> {
        let (id, suite) = (FileId::new(LADDER_ID), Some(SuiteName::Smoke));
        Vec::from_iter(self.is_wanted.then(|| Listing::generated(id, suite)))
    }

    fn load(&self, _: usize) -> Parsed {
        let case = |name, programs, body| Case::new(CaseName::new(name), Line::NONE, programs, body);
        let mut plan = Plan::default();
        plan.cases.extend([
            case("platform", Vec::new(), Body::Discover),
            case("context", Vec::new(), Body::Build),
            case("buffer", Vec::new(), Body::Steps(round_trip())),
        ]);
        for (rung, id) in KERNEL_RUNGS.iter().zip((0..).map(ProgramId)) {
            let source =
                SourceText { origin: LADDER_ID.to_owned(), text: rung.source.into(), lines_before: 0 };
            let language = Language::Between { min: Version::V1_0, max: None };
            plan.programs.push(Program::new(Code::Source(source), String::new(), language));
            plan.cases.push(case(rung.name, vec![id], Body::Steps(launch(rung, id))));
        }
        let digest = xxh3_64(KERNEL_RUNGS.map(|rung| rung.source).concat().as_bytes());
        Parsed::generated(plan, digest)
    }

    fn holds(&self, name: &str) -> bool {
        name == LADDER_ID
    }
}

fn ints(values: &[i32]) -> Data {
    Data {
        layout: Layout::vector(Scalar::Int, 1).into(),
        count: values.len() as u64,
        values: Values::Cycle(values.iter().map(|it| it.cast_unsigned().into()).collect()),
    }
}

fn exactly(values: &[i32]) -> Arc<Expected> {
    Arc::new(Expected::whole(ints(values), Rule::Bits))
}

impl Steps {
    fn add_buffer(&mut self, label: String, contents: Contents) -> ObjectId {
        self.procedure.objects.push(Object { label, line: Line::NONE, contents, storage: Storage::Buffer });
        ObjectId(self.procedure.objects.len() - 1)
    }

    fn expect_ints(&mut self, object: ObjectId, values: &[i32]) {
        self.expect(Expectation {
            line: Line::NONE,
            object,
            subject: self.procedure.objects[object.0].label.clone(),
            kernel: None,
            check: Check::Values(exactly(values)),
            polarity: Polarity::MustMatch,
            inputs: Vec::new(),
        });
    }
}

fn round_trip() -> Steps {
    let mut steps = Steps::default();
    let buffer = steps.add_buffer("the buffer".to_owned(), Contents::Data(ints(&BUFFER_CONTENTS)));
    steps.procedure.steps.push(Step::Upload(buffer));
    steps.expect_ints(buffer, &BUFFER_CONTENTS);
    steps
}

fn launch(rung: &KernelRung, program: ProgramId) -> Steps {
    let (mut steps, mut outputs) = (Steps::default(), Vec::new());
    let bind = |(index, argument): (u32, &RungArgument)| {
        let mut buffer = |contents| steps.add_buffer(format!("argument {index}"), contents);
        let argument = match *argument {
            RungArgument::Value(value) => Argument::Value(ints(&[value])),
            RungArgument::Input(values) => Argument::Object(buffer(Contents::Data(ints(values)))),
            RungArgument::Output(values) => {
                let object = buffer(Contents::Poison(exactly(values)));
                outputs.push((object, values));
                Argument::Object(object)
            }
        };
        Binding { line: Line::NONE, parameter: Parameter::Index(index), argument }
    };
    let bindings = (0..).zip(rung.arguments).map(bind).collect();
    let local = Some(vec![rung.items.min(GROUP_SIZE)]);
    let grid = Grid::Items { global: vec![rung.items], local, offset: None };
    let launch =
        Launch { line: Line::NONE, program, kernel: "rung".to_owned(), bindings, grid, expected_error: None };
    steps.procedure.steps.push(Step::Launch(Arc::new(launch)));
    outputs.into_iter().for_each(|(object, values)| steps.expect_ints(object, values));
    steps
}
