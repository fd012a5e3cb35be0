//! Picks the rows and the forms of a case that are written out, and frames them as a file.

use super::section::{SAMPLE_ROWS, Test, is_exact};
use crate::builtins::inputs::hard_rows;
use crate::builtins::kernel;
use crate::builtins::lower::{TypedFunction, base_types, functions};
use crate::plan::{Arithmetic, CaseName, Depth, FileId, Language, Oracle};

/// A test of every form of a case, on some of its inputs. `None` if none of its results is defined.
pub fn sample(id: &FileId, case: &CaseName) -> Option<String> {
    let subjects = subjects(id, case, Depth::Quick)?;
    let (mut tests, mut source) = (String::new(), String::new());
    for subject in &subjects {
        let (sweep, arithmetic) = (subject.sweep(), Arithmetic::default());
        let test = Test { subject, sweep: &sweep, forms: (0..sweep.forms.len()).collect(), arithmetic };
        let count = if sweep.inputs[0].lanes == 1 { SAMPLE_ROWS } else { 4 };
        let candidates = hard_rows(subject, 8 * count as u64).into_iter().filter(|row| test.is_portable(row));
        // Only exact bits tell the zeros apart, and they must not be asked of a NaN or an estimate.
        let (exact, loose): (Vec<_>, Vec<_>) =
            candidates.partition(|row| test.answers(row).all(|it| is_exact(&it)));
        for (name, rows) in [("exact results", exact), ("other results", loose)] {
            if !rows.is_empty() {
                let rows: Vec<_> = rows.iter().cloned().cycle().take(count).collect();
                tests += &test.section(&format!("{name} of {}", subject.kernel), &rows, None);
            }
        }
        source += &kernel::source(subject, &subject.variants);
    }
    let config = config(&format!("{id}::{case}"), subjects.first()?);
    (!tests.is_empty()).then(|| format!("/*!\n{config}{tests}!*/\n\n{source}"))
}

/// How much of a sweep is kept around a failure.
#[derive(Clone, Copy)]
pub enum Reach {
    OneCall,
    /// The kernel with all its forms, on the rows around the failure, for a fault that needs company.
    Batch,
}

/// The call that a failure came from, as a test that is as strict as the sweep.
pub fn cut_down(
    id: &FileId,
    case: &CaseName,
    depth: Depth,
    failure: &Failure,
    reach: Reach,
) -> Option<String> {
    let subjects = subjects(id, case, depth)?;
    let subject = subjects.get(failure.sweep)?;
    let sweep = subject.sweep();
    let form = sweep.forms.iter().position(|form| form.name == failure.form)?;
    let (forms, width) = match reach {
        Reach::OneCall => (form..form + 1, sweep.forms[form].rows_per_call as u64),
        Reach::Batch => (0..sweep.forms.len(), SAMPLE_ROWS as u64),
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
        Test { subject, sweep: &sweep, forms: forms.clone().collect(), arithmetic: failure.arithmetic };
    let section =
        test.section(&failure.form.replace('*', "pointer"), &rows, Some((failure.row - first) as usize));
    let source = kernel::source(subject, &subject.variants[forms]);
    Some(format!("/*!\n{}{section}!*/\n\n{source}", config(&format!("{id}::{case}"), subject)))
}

/// Where a sweep went wrong.
pub struct Failure<'a> {
    pub sweep: usize,
    pub form: &'a str,
    pub row: u64,
    pub arithmetic: Arithmetic,
}

fn subjects(id: &FileId, case: &CaseName, depth: Depth) -> Option<Vec<TypedFunction>> {
    let (_, rows) = functions().find(|(known, _)| known == id)?;
    Some(TypedFunction::all(rows, base_types(rows).find(|base| base.name() == case.as_str())?, depth))
}

fn config(name: &str, subject: &TypedFunction) -> String {
    let version = match subject.function.language {
        Language::Exactly { version, substitute } => substitute.unwrap_or(version),
        Language::Between { min, .. } => min,
    };
    let mut text = format!("[config]\nname: {name}\nclc_version_min: {}{}\n", version.major, version.minor);
    let extensions = kernel::extensions(subject);
    if !extensions.is_empty() {
        text += &format!("require_device_extensions: {}\n", extensions.join(" "));
    }
    text
}
