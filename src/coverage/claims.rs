//! What one case covers. A test says so by what it requires and by the sections that it names, and each
//! of those counts only if its code bears it out.

use std::collections::{BTreeSet, HashMap};

use super::additions::{ADDITIONS, is_added_name};
use super::sections::SpecSection;
use crate::device::Version;
use crate::outcome::{CaseResult, Claim, Target, Topic, TopicKind};
use crate::plan::{
    Body, BuildExpectation, Case, FileId, FormatCodes, HostCalls, IncludeSearch, Plan, Program, ProgramId,
    Requirement, Storage, logical_lines,
};
use crate::script::EntryPoint;
use crate::value::Scalar;

/// For the cases of one target.
pub struct Claims<'a> {
    target: &'a Target,
    cap: Option<Version>,
    /// Many cases share a program.
    read: HashMap<(FileId, ProgramId), CodeFacts>,
    listed_formats: BTreeSet<FormatCodes>,
}

struct CodeFacts {
    added_names: BTreeSet<String>,
    sections: Vec<&'static str>,
}

impl<'a> Claims<'a> {
    pub fn new(target: &'a Target, cap: Option<Version>) -> Self {
        Self { target, cap, read: HashMap::new(), listed_formats: BTreeSet::new() }
    }

    pub fn add_to(&mut self, result: &mut CaseResult, plan: &Plan) {
        let seen = std::mem::take(&mut result.attempt.seen);
        let new_formats = seen.image_formats.into_iter().filter(|&it| self.listed_formats.insert(it));
        result.listed_formats = new_formats.map(|it| it.to_string()).collect();
        // Cases are mostly in the order of their lines, and a file may have very many.
        let (before, after) = plan.cases.split_at(plan.cases.partition_point(|it| it.line < result.line));
        let case = after.iter().chain(before).find(|it| it.name == result.case);
        // A random kernel uses what it happens to use.
        let Some(case) = case.filter(|it| it.random_kernel().is_none()) else { return };
        let (mut topics, words) = match &case.body {
            Body::Calls(calls) => self.of_script(&result.file, calls),
            Body::Build | Body::Steps(_) | Body::Sweeps(_) => self.of_programs(&result.file, plan, case),
            Body::Discover | Body::External(_) => return,
        };
        topics.extend(seen.spirv_versions.iter().map(|it| TopicKind::Spirv.named(it)));
        let earned = |topic: Topic| {
            let Some(added) = ADDITIONS.get(&topic.name) else {
                return Some(Claim { topic, uses: Vec::new() });
            };
            let uses = Vec::from_iter(added.names.keys().filter(|it| words.contains(*it)).cloned());
            (!uses.is_empty()).then_some(Claim { topic, uses })
        };
        result.covers = topics.into_iter().filter_map(earned).collect();
    }

    /// A script stands for its subject, if that is an entry point, and else for all that it calls.
    fn of_script(&self, file: &FileId, calls: &HostCalls) -> (BTreeSet<Topic>, BTreeSet<String>) {
        let text = calls.script.statements(&self.target.device, &[]);
        let words = BTreeSet::from_iter(words_in(&text).map(str::to_owned));
        let subject = file
            .as_str()
            .rsplit('/')
            .next()
            .filter(|it| EntryPoint::named(it).is_some() && words.contains(*it));
        let called =
            words.iter().filter(|word| subject.map_or(EntryPoint::named(word).is_some(), |it| it == *word));
        let extensions =
            words.iter().filter(|word| ADDITIONS.contains_key(*word)).map(|it| optional_part(it));
        let topics = called.map(|it| TopicKind::EntryPoint.named(it)).chain(extensions);
        (topics.chain([TopicKind::ApiSection.named(&calls.section)]).collect(), words)
    }

    fn of_programs(
        &mut self,
        file: &FileId,
        plan: &Plan,
        case: &Case,
    ) -> (BTreeSet<Topic>, BTreeSet<String>) {
        let required =
            Vec::from_iter(plan.requirements.iter().chain(&case.requirements).filter_map(required_name));
        let along = ADDITIONS
            .iter()
            .filter(|it| required.iter().any(|name| it.1.along_with == Some(name)))
            .map(|it| it.0);
        let mut topics = BTreeSet::from_iter(required.iter().chain(along).map(|it| optional_part(it)));
        let mut words = BTreeSet::new();
        for &id in &case.programs {
            let program = plan.program(id);
            // Not `admit`: a case that is skipped for want of a compiler or a linker still has its language.
            let language = program.language.choose(&self.target.device, self.cap).ok();
            let options = program.options_with(&self.target.build_options, language);
            let named = options.rsplit_once("-cl-std=CL").and_then(|it| Version::find_in(it.1));
            let is_source = self.target.spirv.is_none() && !program.recipe.code.sources().is_empty();
            topics.extend(named.or(language).filter(|_| is_source).map(|it| TopicKind::Language.named(it)));
            let read = self.read.entry((file.clone(), id)).or_insert_with(|| CodeFacts::of(program));
            topics.extend(read.sections.iter().map(|it| TopicKind::Section.named(it)));
            words.extend(read.added_names.iter().cloned());
        }
        if let (Body::Sweeps(_), Some(group)) = (&case.body, file.as_str().split('/').nth(1)) {
            topics.extend(SpecSection::of_builtins(group).map(|it| TopicKind::Section.named(it.number)));
        }
        for object in case.steps().iter().flat_map(|steps| &steps.procedure.objects) {
            if let Storage::Image(image) = &object.storage {
                topics.extend([TopicKind::ImageFormat.named(image.format), optional_part(IMAGES)]);
            }
        }
        (topics, words)
    }
}

impl CodeFacts {
    fn of(program: &Program) -> Self {
        let (recipe, mut code) = (&program.recipe, program.recipe.options.clone());
        let mut add = |text: &str| code.extend(logical_lines(text).map(|line| format!("\n{}", line.code)));
        let sources = recipe.code.sources();
        sources.iter().for_each(|source| add(&source.text));
        IncludeSearch::new(recipe, &recipe.options).for_each_header(|header| add(&header.text()));
        let named = sources.iter().take(1).flat_map(|source| SpecSection::named_in(&source.text));
        // A name in a program that must not build shows nothing of what the name does.
        let words = words_in(&code)
            .filter(|word| program.expectation == BuildExpectation::Builds && is_added_name(word));
        Self {
            sections: named.filter(|it| it.is_borne_out_by(&code)).map(|it| it.number).collect(),
            added_names: words.map(str::to_owned).collect(),
        }
    }
}

const IMAGES: &str = "__opencl_c_images";

fn required_name(requirement: &Requirement) -> Option<String> {
    Some(match requirement {
        Requirement::DeviceExtension(name) | Requirement::PlatformExtension(name) => name.clone(),
        Requirement::Feature(name) => format!("__opencl_c_{name}"),
        Requirement::Images => IMAGES.to_owned(),
        Requirement::Type(Scalar::Half) => "cl_khr_fp16".to_owned(),
        Requirement::Type(Scalar::Double) => "cl_khr_fp64".to_owned(),
        Requirement::Type(Scalar::Long | Scalar::Ulong) => "__opencl_c_int64".to_owned(),
        _ => return None,
    })
}

pub(super) fn optional_part(name: &str) -> Topic {
    if name.starts_with("__") { TopicKind::Feature } else { TopicKind::Extension }.named(name)
}

fn words_in(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
}
