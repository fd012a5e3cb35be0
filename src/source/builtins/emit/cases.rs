//! Picks the rows and the forms of a case that are written out, and frames them as a file.

use super::steps::{SAMPLE_ROWS, SweepPart, is_exact};
use crate::format::write_cl;
use crate::plan::{
    Arithmetic, Body, Case, CaseName, Code, Depth, FileId, Language, Line, Oracle, Plan, Program, ProgramId,
    Requirement, SourceText, Steps,
};
use crate::source::builtins::inputs::hard_rows;
use crate::source::builtins::kernel;
use crate::source::builtins::lower::{TypedFunction, base_types, functions};

/// A test of every form of a case, on some of its inputs. `None` if none of its results is defined.
pub fn sample(id: &FileId, case: &CaseName) -> Option<String> {
    let subjects = subjects(id, case, Depth::Quick)?;
    let (mut tests, mut source) = (Vec::new(), String::new());
    for subject in &subjects {
        let (sweep, arithmetic) = (subject.sweep(), Arithmetic::default());
        let test = SweepPart { subject, sweep: &sweep, forms: (0..sweep.forms.len()).collect(), arithmetic };
        let count = if sweep.inputs[0].lanes == 1 { SAMPLE_ROWS } else { 4 };
        let candidates = hard_rows(subject, 8 * count as u64).into_iter().filter(|row| test.is_portable(row));
        // A buffer has one rule. `exact` tells the two zeros apart, but is too strict for a NaN or an estimate.
        let (exact, loose): (Vec<_>, Vec<_>) =
            candidates.partition(|row| test.answers(row).all(|it| is_exact(&it)));
        for (name, rows) in [("exact results", exact), ("other results", loose)] {
            if !rows.is_empty() {
                let rows: Vec<_> = rows.iter().cloned().cycle().take(count).collect();
                tests.push((format!("{name} of {}", subject.kernel), test.steps(&rows, None)));
            }
        }
        source += &kernel::source(subject, &subject.variants);
    }
    write(&format!("{id}::{case}"), subjects.first()?, source, tests)
}

/// How much of a sweep is kept around a failure.
#[derive(Clone, Copy)]
pub enum PartSize {
    OneCall,
    /// The kernel with all its forms, on the rows around the failure, for a fault that one call does not show.
    Batch,
}

/// The call that a failure came from, as a test that is as strict as the sweep.
pub fn cut_down(
    id: &FileId,
    case: &CaseName,
    depth: Depth,
    failure: &FailedCall,
    size: PartSize,
) -> Option<String> {
    let subjects = subjects(id, case, depth)?;
    let subject = subjects.get(failure.sweep)?;
    let sweep = subject.sweep();
    let form = sweep.forms.iter().position(|form| form.name == failure.form)?;
    let (forms, width) = match size {
        PartSize::OneCall => (form..form + 1, sweep.forms[form].rows_per_call as u64),
        PartSize::Batch => (0..sweep.forms.len(), SAMPLE_ROWS as u64),
    };
    let stream = subject.rows();
    let first = failure.row / width * width;
    let row = |number| {
        let mut row = vec![0; subject.input_types.len()];
        (stream.make)(number, &mut row);
        row
    };
    let rows: Vec<_> = (first..first + width).map(row).collect();
    let test =
        SweepPart { subject, sweep: &sweep, forms: forms.clone().collect(), arithmetic: failure.arithmetic };
    let steps = test.steps(&rows, Some((failure.row - first) as usize));
    let source = kernel::source(subject, &subject.variants[forms]);
    write(&format!("{id}::{case}"), subject, source, vec![(failure.form.replace('*', "pointer"), steps)])
}

/// Where a sweep went wrong.
pub struct FailedCall<'a> {
    pub sweep: usize,
    pub form: &'a str,
    pub row: u64,
    pub arithmetic: Arithmetic,
}

fn subjects(id: &FileId, case: &CaseName, depth: Depth) -> Option<Vec<TypedFunction>> {
    let (_, rows) = functions().find(|(known, _)| known == id)?;
    Some(TypedFunction::all(rows, base_types(rows).find(|base| base.name() == case.as_str())?, depth))
}

fn write(name: &str, subject: &TypedFunction, source: String, tests: Vec<(String, Steps)>) -> Option<String> {
    let min = match subject.function.language {
        Language::Exactly { version, substitute } => version.max(substitute.unwrap_or(version)),
        Language::Between { min, .. } => min,
    };
    let source = SourceText { origin: name.to_owned(), text: source.into(), lines_before: 0 };
    let case = |(name, steps): (String, _)| {
        Case::new(CaseName::new(&name), Line::NONE, vec![ProgramId(0)], Body::Steps(steps))
    };
    let plan = Plan {
        requirements: kernel::extensions(subject)
            .iter()
            .map(|&it| Requirement::DeviceExtension(it.into()))
            .collect(),
        programs: vec![Program::new(
            Code::Source(source),
            subject.function.build_options(),
            Language::Between { min, max: None },
        )],
        cases: tests.into_iter().map(case).collect(),
        ..Plan::default()
    };
    write_cl(name, &plan).ok()
}
