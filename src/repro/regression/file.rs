//! The file as a whole: its block of configuration, and then its program.

use super::values::Structs;
use super::{config, inline, sections};
use crate::plan::{Code, LineOrder, Printed};
use crate::repro::Subject;
use crate::repro::folder::ReproFile;
use crate::repro::headers::SearchPath;
use crate::repro::source::standalone;

pub const TEST_FILE: &str = "test.cl";

/// Each ends the sentence "there is no test, because".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inexpressible {
    #[error("the case is not built from one source")]
    Program,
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

pub(super) type Result<T> = std::result::Result<T, Inexpressible>;

pub fn regression_test(subject: Subject) -> Result<ReproFile> {
    let Subject { plan, case, .. } = subject;
    let program = match &case.programs[..] {
        [first, rest @ ..] if rest.iter().all(|id| id == first) => plan.program(*first),
        _ => return Err(Inexpressible::Program),
    };
    let Code::Source(source) = &program.recipe.code else { return Err(Inexpressible::Program) };
    let search = SearchPath::new(&program.options_with(subject.build_options, None), &program.recipe);
    let source = inline::with_headers(&standalone(source, program), &search)?;
    if source.contains("!*/") || (source.contains("/*!") && source.contains("[config]")) {
        return Err(Inexpressible::Text);
    }

    let mut structs = Structs::default();
    let sections = sections::write(subject.steps(), &source, &mut structs)?;
    let mut lines = vec!["[config]".to_owned(), format!("name: {}", name(subject.id))];
    lines.extend(config::keys(&subject, program, &search.other_options)?);
    lines.extend(structs.definitions());
    for (number, section) in sections.into_iter().enumerate() {
        if number == 0 {
            lines.extend(["\n[test]".to_owned(), format!("name: {}", name(case.name.as_str()))]);
            lines.extend(subject.steps().printed.iter().flat_map(printed));
        } else {
            lines.push("\n[launch]".to_owned());
        }
        lines.extend(section);
    }
    Ok(ReproFile::new(TEST_FILE, format!("/*!\n{}\n!*/\n\n{source}", lines.join("\n"))))
}

/// Piglit refuses `/` and `%` in a name, and other marks would end its line or its comment.
fn name(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric() && !" +-.,:=()".contains(c), "_")
}

fn printed(Printed { text, order, .. }: &Printed) -> Vec<String> {
    let escape = |&byte: &u8| match byte {
        b'\n' => "\\n".to_owned(),
        b' '..=b'~' if !br#""\#*"#.contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\x{byte:02x}"),
    };
    let entry = |line: &[u8]| format!("expect_printf: \"{}\"", line.iter().map(escape).collect::<String>());
    let mut lines: Vec<String> = text.split_inclusive(|&byte| byte == b'\n').map(entry).collect();
    lines.extend(text.is_empty().then(|| entry(b"")));
    lines.extend((*order == LineOrder::Any).then(|| "printf_order: any".to_owned()));
    lines
}
