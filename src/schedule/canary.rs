//! The smallest plan that builds, launches and reads back. A device that breaks down on it is dead.

use std::sync::Arc;

use crate::device::Version;
use crate::execute::LoadedFile;
use crate::plan::{
    Argument, Binding, Body, Case, CaseName, Code, Contents, Data, FileId, Grid, Language, Launch, Line,
    Object, ObjectId, Parameter, Plan, Program, ProgramId, SourceText, Step, Steps, Storage, Values,
};
use crate::value::{Layout, Scalar};

pub fn file() -> LoadedFile {
    let (line, program) = (Line(1), ProgramId(0));
    let text = "kernel void alive(global int *out) { *out = 1; }".into();
    let code = Code::Source(SourceText { origin: "(device check)".to_owned(), text, lines_before: 0 });
    let data =
        Data { layout: Layout::vector(Scalar::Int, 1).into(), count: 1, values: Values::Cycle([0].into()) };

    let mut steps = Steps::default();
    let object = Object {
        label: "argument 0".to_owned(),
        line,
        contents: Contents::Data(data),
        storage: Storage::Buffer,
    };
    steps.procedure.objects.push(object);
    steps.procedure.steps.push(Step::Launch(Arc::new(Launch {
        line,
        program,
        kernel: "alive".to_owned(),
        bindings: [Binding { line, parameter: Parameter::Index(0), argument: Argument::Object(ObjectId(0)) }]
            .into(),
        grid: Grid::Items { global: vec![1], local: None, offset: None },
        expected_error: None,
    })));
    let case = Case::new(CaseName::new("alive"), line, vec![program], Body::Steps(steps));
    let language = Language::Between { min: Version::V1_0, max: None };
    let plan = Plan {
        programs: vec![Program::new(code, String::new(), language)],
        cases: vec![case],
        ..Plan::default()
    };
    LoadedFile { id: FileId::new("(device check)"), plan }
}
