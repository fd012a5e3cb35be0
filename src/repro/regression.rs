//! The case as one self-contained `.cl` test, with its headers merged in and the user's options added.

use super::folder::GeneratedFile;
use super::{Subject, headers, inline};
use crate::format::{Inexpressible, standalone_source, write_cl};
use crate::plan::{
    BuildExpectation, Case, CaseName, Code, IncludeSearch, Language, Plan, ProgramId, SourceText,
    build_options,
};

pub const TEST_FILE: &str = "test.cl";

pub fn regression_test(subject: Subject) -> Result<GeneratedFile, Inexpressible> {
    let Subject { plan, case, .. } = subject;
    let original = plan.sole_program(&case.programs)?;
    let Code::Source(source) = &original.recipe.code else { return Err(Inexpressible::Program) };
    if !subject.boundary.holds_source(source) {
        return Err(Inexpressible::OutsideSuite);
    }
    if original.expectation == BuildExpectation::Fails && !subject.build_options.trim().is_empty() {
        return Err(Inexpressible::AddedOptions);
    }
    let options = original.options_with(subject.build_options, None);
    if build_options(&options).any(|option| option.forced_header.is_some()) {
        return Err(Inexpressible::Headers);
    }
    let search = IncludeSearch::new(&original.recipe, &options);
    let text = inline::with_headers(&standalone_source(source, original), &search, subject.boundary)?.into();

    let mut program = original.clone();
    program.recipe.code = Code::Source(SourceText { text, ..source.clone() });
    program.recipe.options = headers::without_folders(&options);
    program.language = match original.language {
        Language::Between { min, max } => Language::Between {
            min,
            max: max.into_iter().chain(subject.options.clc_version).min().map(|max| max.max(min)),
        },
        Language::Exactly { .. } => {
            Language::Exactly { version: subject.language(original), substitute: None }
        }
    };
    let name = CaseName::new(&portable_name(case.name.as_str()));
    let cases = vec![Case { name, programs: vec![ProgramId(0)], ..case.clone() }];
    let plan =
        Plan { requirements: plan.requirements.clone(), programs: vec![program], cases, ..Plan::default() };
    Ok(GeneratedFile::new(TEST_FILE, write_cl(&portable_name(subject.id), &plan)?))
}

/// Piglit refuses `/` and `%` in a name.
fn portable_name(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric() && !" +-.,:=()".contains(c), "_")
}
