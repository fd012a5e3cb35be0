//! The file as a whole: its block of configuration, and then its program.

use super::config;
use super::sections::{self, KernelSource};
use super::values::StructTable;
use crate::plan::limits::FILE_BYTES;
use crate::plan::{Body, Code, LineOrder, Plan, Printed, Program, ProgramId};

/// Each ends the sentence "there is no test, because".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inexpressible {
    #[error("the case is not built from one source")]
    Program,
    #[error("its source lies outside the suite")]
    OutsideSuite,
    #[error("it would pass if the driver refused the options that were added to it")]
    AddedOptions,
    #[error("its headers cannot be merged into the source")]
    Headers,
    #[error("the format would misread some of its text")]
    Text,
    #[error("its bindings cannot be matched to the kernel's parameters without a compiler")]
    Bindings,
    #[error("the format has no equal for its steps")]
    Steps,
    #[error("the format has no equal for one of its comparisons")]
    Comparison,
    #[error("the format cannot hold its data")]
    Data,
}

impl Plan {
    /// The program that all of `ids` stand for. A `.cl` file holds only one.
    pub fn sole_program(&self, ids: &[ProgramId]) -> Result<&Program, Inexpressible> {
        let id = ids.first().filter(|&first| ids.iter().all(|id| id == first));
        id.map(|&id| self.program(id)).ok_or(Inexpressible::Program)
    }
}

/// The text of a file called `name` that holds all of `plan`. Includes in its source stay as they are.
pub fn write_cl(name: &str, plan: &Plan) -> Result<String, Inexpressible> {
    let program = plan.sole_program(&Vec::from_iter(plan.cases.iter().flat_map(|it| it.programs.clone())))?;
    let Code::Source(source) = &program.recipe.code else { return Err(Inexpressible::Program) };
    let source = &*source.text;
    // Such a check goes by the line that its comment is on, and the source is about to move.
    if program.text_checks.iter().any(|check| check.diagnostic.is_some()) {
        return Err(Inexpressible::Text);
    }
    if source.contains("!*/") || (source.contains("/*!") && source.contains("[config]")) {
        return Err(Inexpressible::Text);
    }
    let (kernels, mut structs, mut tests) =
        (KernelSource::new(&program.recipe.code), StructTable::default(), Vec::new());
    for case in &plan.cases {
        match &case.body {
            Body::Build if plan.cases.len() == 1 => tests.extend(config::facts(case)?),
            Body::Steps(steps) if steps.procedure.steps.is_empty() && plan.cases.len() == 1 => {}
            Body::Steps(steps) => {
                tests.extend(["\n[test]".to_owned(), name_entry(case.name.as_str())]);
                tests.extend(config::facts(case)?);
                tests.extend(steps.procedure.has_device_queue.then(|| "need_device_queue: true".to_owned()));
                tests.extend(steps.printed.iter().flat_map(printed));
                tests.extend(sections::write(steps, &kernels, &mut structs)?);
            }
            Body::Discover | Body::Build | Body::Sweeps(_) | Body::Calls(_) | Body::External(_) => {
                return Err(Inexpressible::Steps);
            }
        }
    }
    let head = ["[config]".to_owned(), name_entry(name)].into_iter().chain(config::keys(plan, program)?);
    let lines: Vec<String> = head.chain(structs.definitions()).chain(tests).collect();
    let text = format!("/*!\n{}\n!*/\n\n{source}", lines.join("\n"));
    if text.len() as u64 > FILE_BYTES { Err(Inexpressible::Data) } else { Ok(text) }
}

/// These marks would end or continue the line, or end the comment.
fn name_entry(name: &str) -> String {
    format!("name: {}", name.replace(['#', '*', '\\', '\n'], "_"))
}

fn printed(Printed { texts, order, .. }: &Printed) -> Vec<String> {
    let escape = |&byte: &u8| match byte {
        b'\n' => "\\n".to_owned(),
        b' '..=b'~' if !br#""\#*"#.contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\x{byte:02x}"),
    };
    let entry = |key, text: &[u8]| format!("{key}: \"{}\"", text.iter().map(escape).collect::<String>());
    let is_cut = |&byte: &u8| byte == b'\n' && texts.len() == 1;
    let mut lines = Vec::from_iter(texts[0].split_inclusive(is_cut).map(|it| entry("expect_printf", it)));
    lines.extend(texts[0].is_empty().then(|| entry("expect_printf", b"")));
    lines.extend(texts[1..].iter().map(|it| entry("or_printf", it)));
    lines.extend((*order == LineOrder::Any).then(|| "printf_order: any".to_owned()));
    lines
}
