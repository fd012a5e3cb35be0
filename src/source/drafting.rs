//! Short ways for a source with no files to write a plan.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::plan::{
    Argument, Binding, Body, Case, CaseName, Check, Code, Contents, Data, Expectation, Expected, FileId,
    Grid, Input, Language, Launch, Line, Object, ObjectId, Parameter, Plan, Polarity, Program, ProgramId,
    Requirement, SourceText, Step, Steps, Storage,
};

impl Plan {
    /// Of its programs' text and of this release, which stands for the expected values.
    pub(super) fn source_digest(&self) -> u64 {
        let texts = self.programs.iter().flat_map(|it| it.recipe.code.sources()).map(|it| &*it.text);
        xxh3_64(String::from_iter([env!("CARGO_PKG_VERSION")].into_iter().chain(texts)).as_bytes())
    }

    /// The same text is one program, however often it is added.
    pub(super) fn add_source(&mut self, file: &FileId, text: &str, language: Language) -> ProgramId {
        let has_text = |program: &Program| program.recipe.code.sources().iter().any(|it| &*it.text == text);
        ProgramId(self.programs.iter().position(has_text).unwrap_or_else(|| {
            let source = SourceText { origin: file.to_string(), text: text.into(), lines_before: 0 };
            self.programs.push(Program::new(Code::Source(source), String::new(), language));
            self.programs.len() - 1
        }))
    }

    pub(super) fn add_steps(
        &mut self,
        name: &str,
        program: ProgramId,
        requirements: Vec<Requirement>,
        steps: Steps,
    ) {
        let case = Case::new(CaseName::new(name), Line::NONE, vec![program], Body::Steps(steps));
        self.cases.push(Case { requirements, ..case });
    }
}

impl Steps {
    pub(super) fn add_object(&mut self, label: &str, contents: Contents, storage: Storage) -> ObjectId {
        self.procedure.objects.push(Object { label: label.to_owned(), line: Line::NONE, contents, storage });
        ObjectId(self.procedure.objects.len() - 1)
    }

    pub(super) fn add_input(&mut self, label: &str, data: Data) -> ObjectId {
        self.add_object(label, Contents::Data(data), Storage::Buffer)
    }

    pub(super) fn add_output(&mut self, label: &str, expected: &Arc<Expected>) -> ObjectId {
        self.add_object(label, Contents::Poison(expected.clone()), Storage::Buffer)
    }

    pub(super) fn add_launch(
        &mut self,
        program: ProgramId,
        kernel: &str,
        arguments: impl IntoIterator<Item = Argument>,
        grid: Grid,
    ) {
        let bind =
            |(index, argument)| Binding { line: Line::NONE, parameter: Parameter::Index(index), argument };
        let (kernel, bindings) = (kernel.to_owned(), (0..).zip(arguments).map(bind).collect());
        let launch = Launch { line: Line::NONE, program, kernel, bindings, grid, expected_error: None };
        self.procedure.steps.push(Step::Launch(launch.into()));
    }

    /// `inputs` are shown beside a wrong value.
    pub(super) fn add_check(&mut self, object: ObjectId, check: Check, inputs: &[(&str, &Data)]) {
        let shown = |&(label, data): &(&str, &Data)| Input { label: label.to_owned(), data: data.clone() };
        let (subject, inputs) =
            (self.procedure.objects[object.0].label.clone(), inputs.iter().map(shown).collect());
        let polarity = Polarity::MustMatch;
        self.expect(Expectation { line: Line::NONE, object, subject, kernel: None, check, polarity, inputs });
    }
}
