//! The rungs as the cases of one file, so that they run in order.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::rungs::{BUFFER_CONTENTS, GROUP_SIZE, KERNEL_RUNGS, KernelRung, RungArgument};
use crate::device::Version;
use crate::format::Parsed;
use crate::plan::{
    Argument, Body, Case, CaseName, Check, Data, Expected, FileId, Grid, Language, Line, Plan, ProgramId,
    Rule, Step, Steps,
};
use crate::source::listing::{Listing, Source, SuiteName};
use crate::value::Scalar;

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
        for rung in &KERNEL_RUNGS {
            let language = Language::Between { min: Version::V1_0, max: None };
            let program = plan.add_source(&FileId::new(LADDER_ID), rung.source, language);
            plan.add_steps(rung.name, program, Vec::new(), launch(rung, program));
        }
        let digest = xxh3_64(KERNEL_RUNGS.map(|rung| rung.source).concat().as_bytes());
        Parsed::generated(plan, digest)
    }

    fn holds(&self, name: &str) -> bool {
        name == LADDER_ID
    }
}

fn ints(values: &[i32]) -> Data {
    Data::of(Scalar::Int, 1, values.iter().map(|it| it.cast_unsigned().into()))
}

fn exactly(values: &[i32]) -> Arc<Expected> {
    Arc::new(Expected::whole(ints(values), Rule::Bits))
}

fn round_trip() -> Steps {
    let mut steps = Steps::default();
    let buffer = steps.add_input("the buffer", ints(&BUFFER_CONTENTS));
    steps.procedure.steps.push(Step::Upload(buffer));
    steps.add_check(buffer, Check::Values(exactly(&BUFFER_CONTENTS)), &[]);
    steps
}

fn launch(rung: &KernelRung, program: ProgramId) -> Steps {
    let (mut steps, mut outputs) = (Steps::default(), Vec::new());
    let argument = |(index, argument): (u32, &RungArgument)| {
        let label = format!("argument {index}");
        match *argument {
            RungArgument::Value(value) => Argument::Value(ints(&[value])),
            RungArgument::Input(values) => Argument::Object(steps.add_input(&label, ints(values))),
            RungArgument::Output(values) => {
                let object = steps.add_output(&label, &exactly(values));
                outputs.push((object, values));
                Argument::Object(object)
            }
        }
    };
    let arguments = Vec::from_iter((0..).zip(rung.arguments).map(argument));
    let local = Some(vec![rung.items.min(GROUP_SIZE)]);
    steps.add_launch(
        program,
        "rung",
        arguments,
        Grid::Items { global: vec![rung.items], local, offset: None },
    );
    outputs
        .into_iter()
        .for_each(|(object, values)| steps.add_check(object, Check::Values(exactly(values)), &[]));
    steps
}
