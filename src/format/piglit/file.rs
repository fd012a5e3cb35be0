//! A whole file: checks the order of its sections, and makes one case for each test and combination.

use std::cell::LazyCell;

use super::builds::{FileBuilds, InstanceConfig};
use super::case::StepsBuilder;
use super::emptiness::emptiness;
use super::facts::TestFacts;
use super::instances::{Instance, InstanceLists};
use super::keys::Key;
use super::program::{self, ProgramInput};
use super::sections::{self, Section, SectionName};
use super::twins::{self, WayKind};
use super::words::{KeyLine, ValueResult};
use super::{block, config, printf, unused};
use crate::format::Diagnostic;
use crate::format::context::Context;
use crate::plan::limits::{CASES_PER_FILE, NAME_BYTES};
use crate::plan::{Body, BuildExpectation, Case, CaseNamer, Plan, SourceOutline, SourceText, Steps};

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
    let template = program::program(context, config, sections, given);
    let steps: Vec<&Section> = sections
        .iter()
        .filter(|section| matches!(section.header, SectionName::Test | SectionName::Launch))
        .collect();
    if template.expectation == BuildExpectation::Fails {
        let kernel = config.entry(Key::KernelName).filter(|entry| !["NULL", "null"].contains(&entry.value()));
        let reason = if config.entry(Key::ExpectBuildFail).is_some() {
            "`expect_build_fail`"
        } else {
            "an expected error"
        };
        for span in
            kernel.map(|entry| &entry.key_span).into_iter().chain(steps.first().map(|test| &test.span))
        {
            context
                .report(Diagnostic::error(span.clone(), format!("with {reason} there is no kernel to run")));
        }
    }

    let requirements = config::requirements(context, config);
    let (lists, facts) =
        (InstanceLists::default().with(context, config), TestFacts::default().with(context, config));
    let outline = LazyCell::new(|| SourceOutline::of(&template.recipe.code));
    let outline = &|| &*outline;
    let (builds, (cases, namer, empty_tests)) =
        (FileBuilds::new(config, &template, outline), Default::default());
    let variant = config.entry(Key::Variant);
    let mut file = FileBuilder { context, builds, outline, variant, cases, namer, empty_tests };
    let only_builds = [config];
    let tests = steps.chunk_by(|_, next| next.header == SectionName::Launch);
    for test in tests.chain(steps.is_empty().then_some(&only_builds[..])) {
        let (lists, facts) = match steps.is_empty() {
            true => (lists.clone(), facts.clone()),
            false => (lists.with(file.context, test[0]), facts.with(file.context, test[0])),
        };
        let instances = file.context.keep(lists.instances(&test[0].span)).unwrap_or_default();
        let added = file.make_room(test, &instances, &facts).map(|()| file.add_test(test, &facts, instances));
        if file.context.keep(added).is_none() || file.context.is_full() || file.context.room == 0 {
            break;
        }
    }
    if !file.context.has_errors() {
        unused::report(file.context, sections, &template, &file.builds.used_variants);
    }
    Plan { requirements, programs: file.builds.programs, cases: file.cases, ..Plan::default() }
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
    builds: FileBuilds<'f>,
    outline: &'f dyn Fn() -> &'f SourceOutline,
    /// The `variant` of `[config]`.
    variant: Option<&'f KeyLine>,
    cases: Vec<Case>,
    namer: CaseNamer,
    /// How many of the errors so far are about tests that check nothing.
    empty_tests: usize,
}

impl FileBuilder<'_, '_> {
    /// Refuses a test that would take the file past a limit, before any of its cases is made.
    fn make_room(
        &mut self,
        sections: &[&Section],
        instances: &[Instance],
        facts: &TestFacts,
    ) -> ValueResult<()> {
        let span = &sections[0].span;
        if self.cases.len() + instances.len() > CASES_PER_FILE {
            let message = format!("this file has more than the limit of {CASES_PER_FILE} cases");
            return Err(Diagnostic::error(span.clone(), message));
        }
        for instance in instances {
            let tests = sections.iter().filter(|section| section.header != SectionName::Config);
            let lane = tests.map(|section| section.written_out(instance)).sum::<u64>();
            let lanes = instance.gentype.map_or(1, |(_, width)| width as u64);
            self.context.spend(lane * lanes + (facts.byte_size() + instance.suffix().len()) as u64, span)?;
        }
        Ok(())
    }

    /// `sections` is a `[test]` and its `[launch]` sections, or the `[config]` of a file that only builds.
    fn add_test(&mut self, sections: &[&Section], facts: &TestFacts, instances: Vec<Instance>) {
        check_name(self.context, sections[0]);
        let earlier_errors = self.context.error_count();
        for instance in instances {
            let added = self.add_case(sections, facts, &instance);
            self.context.keep(added);
            // The remaining combinations would repeat this error.
            if self.context.error_count() > earlier_errors || self.context.room == 0 {
                break;
            }
        }
    }

    fn add_case(&mut self, sections: &[&Section], facts: &TestFacts, instance: &Instance) -> ValueResult<()> {
        let (config, only_builds) =
            (self.builds.config(self.context, instance)?, sections[0].header == SectionName::Config);
        let filled = Vec::from_iter(sections.iter().map(|section| instance.fill(section)));
        let sections = Vec::from_iter(filled.iter().map(|section| &**section));
        let (test, last) = (sections[0], sections[sections.len() - 1]);
        let variant = test.entry(Key::Variant).or(self.variant).map(|entry| (entry.value(), entry.span()));
        let program = self.builds.program(self.context, &config, variant)?;

        let name = if only_builds { "build" } else { self.context.keep(case_name(test)).unwrap_or_default() };
        let name = self.namer.next(format!("{name}{}", instance.suffix()).trim_start());
        let mut case = Case::new(name, self.context.line(&test.span), vec![program], Body::Build);
        let end = last.entries.last().map_or(last.span.start, |entry| entry.span().end);
        case.last_line = self.context.line(&(end..end));
        case.requirements.extend(instance.requirements());
        facts.give_to(&mut case);
        if !only_builds {
            case.body = Body::Steps(self.steps(&sections, &config, &mut case));
        }
        self.cases.push(case);
        Ok(())
    }

    fn steps(&mut self, sections: &[&Section], config: &InstanceConfig, case: &mut Case) -> Steps {
        let first = config.settings.with(self.context, sections[0]);
        let settings = Vec::from_iter(sections.iter().map(|section| first.with(self.context, section)));
        let (printed, earlier_blanks) =
            (printf::printed(self.context, sections[0]), self.context.blanks.len());
        let outline = || (self.outline)();
        let mut builder = StepsBuilder::new(self.context, &config.types, &outline, case);
        sections.iter().zip(&settings).for_each(|(section, settings)| builder.launch(section, settings));
        let (steps, requests) = builder.finish();
        let (mut steps, own) = (Steps { printed, ..steps }, case.programs[0]);
        steps.procedure.has_device_queue |= first.has_device_queue;
        let added = twins::add(&mut steps, &requests, |way| {
            if way.kind == WayKind::Kernel {
                return Ok(own);
            }
            match self.builds.program(self.context, config, Some((&way.name, way.span.clone())))? {
                same if same == own => Err(Diagnostic::error(
                    way.span.clone(),
                    "this is the test's own build, which would agree with itself",
                )),
                other => {
                    case.programs.push(other);
                    Ok(other)
                }
            }
        });
        self.context.keep(added);
        // After any other error, the checks that were meant may be missing.
        if self.context.error_count() == self.empty_tests
            && self.context.blanks.len() == earlier_blanks
            && let Some(diagnostic) = emptiness(sections, &steps)
        {
            self.context.report(diagnostic);
            self.empty_tests = self.context.error_count();
        }
        steps
    }
}
