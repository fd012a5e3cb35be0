//! A whole file: checks the order of its sections, and makes one case for each test and type.

use super::case::{self, StepsBuilder};
use super::keys::Key;
use super::launch::LaunchSettings;
use super::program::{self, ProgramInput};
use super::sections::{self, Section, SectionName};
use super::types::{Instance, TypeList, Types};
use super::{block, config, printf};
use crate::format::Diagnostic;
use crate::format::context::Context;
use crate::plan::limits::{CASES_PER_FILE, EXPANDED_BYTES, NAME_BYTES, describe_bytes};
use crate::plan::{
    Body, BuildExpectation, Case, CaseName, CaseNamer, Plan, Program, ProgramId, Requirement, SourceText,
    Steps,
};

pub fn parse_cl(context: &mut Context) -> Plan {
    let blocks = block::find(context);
    let text = block::program_text(context.text, &blocks).into();
    let source = SourceText { text, ..context.inline_source(&(0..0)) };
    let sections = sections::parse(context, &blocks);
    lower(context, &sections, ProgramInput::Source(source))
}

pub fn parse_program_test(context: &mut Context, binary: Option<Vec<u8>>) -> Plan {
    context.add_to_digest(binary.as_deref().unwrap_or_default());
    let sections = sections::parse(context, std::slice::from_ref(&(0..context.text.len())));
    let text = context.text;
    for stray in sections.iter().filter_map(|section| block::stray_test(text, &section.body)) {
        let error =
            Diagnostic::error(stray, "this is inside a program's section, so it would be passed over");
        context
            .report(error.with_help("a test starts with `[test]`, in lower case and on a line of its own"));
    }
    if sections.is_empty() && !context.has_errors() {
        context.report(Diagnostic::error(0..0, "this file is empty, but for blanks and comments"));
        return Plan::default();
    }
    lower(context, &sections, ProgramInput::Sections { binary })
}

fn lower(context: &mut Context, sections: &[Section], given: ProgramInput) -> Plan {
    check_order(context, sections);
    let empty = Section { header: SectionName::Config, span: 0..0, entries: Vec::new(), body: 0..0 };
    let config = sections.iter().find(|section| section.header == SectionName::Config).unwrap_or(&empty);
    check_name(context, config);
    let settings = LaunchSettings::default().with(context, config);
    let mut template = program::program(context, config, sections, given);
    template.recipe.required_kernel.clone_from(&settings.kernel);

    let steps: Vec<&Section> = sections
        .iter()
        .filter(|section| matches!(section.header, SectionName::Test | SectionName::Launch))
        .collect();
    if template.expectation == BuildExpectation::Fails {
        let kernel =
            config.entry(Key::KernelName).filter(|_| settings.kernel.is_some()).map(|entry| &entry.key_span);
        for span in kernel.into_iter().chain(steps.first().map(|test| &test.span)) {
            context.report(Diagnostic::error(
                span.clone(),
                "with `expect_build_fail` there is no kernel to run",
            ));
        }
    }

    let plan = Plan { requirements: config::requirements(context, config), ..Plan::default() };
    let types = TypeList::default().with(context, config);
    let (instances, namer, written_out, empty_tests) = Default::default();
    let mut file =
        FileBuilder { context, config, template, plan, instances, namer, written_out, empty_tests };
    if steps.is_empty() {
        for instance in types.instances(file.context) {
            let (_, case) = file.begin_case(CaseName::build().as_str(), config, instance);
            file.plan.cases.push(case);
        }
    }
    for test in steps.chunk_by(|_, next| next.header == SectionName::Launch) {
        let instances = types.with(file.context, test[0]).instances(file.context);
        let fits = file.make_room(test, &instances);
        if file.context.keep(fits).is_none() || file.context.is_full() {
            break;
        }
        file.add_test(test, &settings, instances);
    }
    file.plan
}

fn check_order(context: &mut Context, sections: &[Section]) {
    let mut previous: Option<&SectionName> = None;
    for section in sections {
        let fault = match (previous, &section.header) {
            (None, SectionName::Config)
            | (Some(SectionName::Test | SectionName::Launch), SectionName::Launch) => None,
            (None, _) if context.has_errors() => None,
            (None, _) => Some("the first section must be `[config]`"),
            (Some(_), SectionName::Config) => Some("`[config]` comes once, before every other section"),
            (Some(_), SectionName::Launch) => {
                Some("a `[launch]` continues a `[test]`, so it must follow one")
            }
            (Some(_), _) => None,
        };
        if let Some(message) = fault {
            context.report(Diagnostic::error(section.span.clone(), message));
        }
        if section.header == SectionName::Launch {
            context.unportable(section.span.clone(), "`[launch]`");
        }
        previous = Some(&section.header);
    }
}

fn check_name(context: &mut Context, section: &Section) {
    let Some(entry) = section.entry(Key::Name) else { return };
    if entry.value().contains(['/', '%']) {
        context.unportable(entry.span(), "`/` or `%` in a name");
    }
    // Keys of one word, such as `types`, are prose too.
    let is_in_name = |key: &&str| key.contains('_') && entry.value().contains(&format!("{key}:"));
    if let Some(key) = Key::names().find(is_in_name) {
        let is_check = key.starts_with("arg_") || key.starts_with("expect_");
        let message = format!("`{key}:` is part of this name, so it would be passed over");
        let diagnostic =
            if is_check { entry.error(message) } else { Diagnostic::warning(entry.span(), message) };
        context.report(diagnostic.with_help("a key starts a line of its own"));
    }
}

fn case_name(test: &Section) -> Result<&str, Diagnostic> {
    match test.entry(Key::Name) {
        Some(entry) if entry.value().len() > NAME_BYTES => {
            Err(entry.error(format!("a test's name may take at most {NAME_BYTES} bytes")))
        }
        entry => Ok(entry.map_or("", |entry| entry.value())),
    }
}

struct FileBuilder<'f, 'c> {
    context: &'f mut Context<'c>,
    config: &'f Section,
    /// The program before any type's macros are added.
    template: Program,
    plan: Plan,
    /// One for each of the plan's programs.
    instances: Vec<(Option<Instance>, Types)>,
    namer: CaseNamer,
    /// The size of the tests so far. A test counts once for each lane of each type in its list.
    written_out: u64,
    /// How many of the errors so far are about tests that check nothing.
    empty_tests: usize,
}

impl FileBuilder<'_, '_> {
    /// Refuses a test that would take the file past a limit, before any of its cases is made.
    fn make_room(&mut self, sections: &[&Section], instances: &[Option<Instance>]) -> Result<(), Diagnostic> {
        // About what a section or an entry takes in a plan, besides its values.
        const OVERHEAD: usize = 16;
        let entries = sections.iter().flat_map(|section| &section.entries);
        let text: usize = entries.map(|entry| OVERHEAD + entry.value().len()).sum();
        let copies: usize = instances.iter().map(|instance| instance.map_or(1, |it| it.width)).sum();
        self.written_out += (text + OVERHEAD * sections.len()) as u64 * copies as u64;
        let message = if self.plan.cases.len() + instances.len() > CASES_PER_FILE {
            format!("this file has more than the limit of {CASES_PER_FILE} cases")
        } else if self.written_out > EXPANDED_BYTES {
            let most = describe_bytes(EXPANDED_BYTES);
            format!("written out for each type and lane, this file is larger than the limit of {most}")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(sections[0].span.clone(), message))
    }

    /// `sections` is a `[test]` and its `[launch]` sections.
    fn add_test(
        &mut self,
        sections: &[&Section],
        defaults: &LaunchSettings,
        instances: Vec<Option<Instance>>,
    ) {
        let test = sections[0];
        check_name(self.context, test);
        let name = self.context.keep(case_name(test)).unwrap_or_default();
        let first = defaults.with(self.context, test);
        let settings: Vec<LaunchSettings> =
            sections.iter().map(|section| first.with(self.context, section)).collect();
        let printed = printf::printed(self.context, test);
        let earlier_errors = self.context.error_count();
        for instance in instances {
            let (program, mut case) = self.begin_case(name, test, instance);
            let mut builder = StepsBuilder::new(
                self.context,
                &self.instances[program.0].1,
                program,
                &mut case.requirements,
            );
            for (section, settings) in sections.iter().zip(&settings) {
                builder.launch(section, settings);
            }
            let steps = Steps { printed: printed.clone(), ..builder.finish() };
            // After any other error, the checks that were meant may be missing.
            if self.context.error_count() == self.empty_tests
                && let Some(diagnostic) = case::emptiness(sections, &steps)
            {
                self.context.report(diagnostic);
                self.empty_tests = self.context.error_count();
            }
            case.body = Body::Steps(steps);
            self.plan.cases.push(case);
            // The remaining types would repeat this error.
            if self.context.error_count() > earlier_errors {
                break;
            }
        }
    }

    fn begin_case(&mut self, name: &str, section: &Section, instance: Option<Instance>) -> (ProgramId, Case) {
        let known = self.instances.iter().position(|known| known.0 == instance);
        let program = ProgramId(known.unwrap_or(self.instances.len()));
        if known.is_none() {
            let mut built = self.template.clone();
            if let Some(instance) = instance {
                built.recipe.options = format!("{} {}", built.recipe.options, instance.build_options());
            }
            self.plan.programs.push(built);
            self.instances.push((instance, Types::new(self.context, instance, self.config.all(Key::Struct))));
        }
        let name =
            instance.map_or(name.to_owned(), |instance| format!("{name} {}", instance.layout().name()));
        let mut case = Case::new(
            self.namer.next(name.trim_start()),
            self.context.line(&section.span),
            vec![program],
            Body::Build,
        );
        let end = section.entries.last().map_or(section.span.start, |entry| entry.span().end);
        case.last_line = self.context.line(&(end..end));
        case.requirements.extend(instance.map(|instance| Requirement::Type(instance.scalar)));
        (program, case)
    }
}
