//! The files of each program, and the statements that build it and judge the build.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::literal::{integer, string};
use super::posix;
use super::writer::{CWriter, Unreproducible};
use crate::format::standalone_source;
use crate::plan::{
    BuildExpectation, BuildText, Code, Demand, IncludeSearch, Linkage, Program, ProgramId, SourceText,
    SpecConstant,
};
use crate::repro::boundary::MissingFile;
use crate::repro::headers::{self, INCLUDE_FOLDER};

pub fn name(program: ProgramId) -> String {
    format!("program_{}", program.0)
}

impl CWriter<'_> {
    pub fn programs(&mut self) -> Result<(), Unreproducible> {
        let mut seen = HashSet::new();
        let case = self.subject.case;
        case.programs.iter().filter(|&&id| seen.insert(id)).try_for_each(|&id| self.program(id))
    }

    fn program(&mut self, id: ProgramId) -> Result<(), Unreproducible> {
        let (program, name) = (self.subject.plan.program(id), name(id));
        let (options, missing_headers) = self.options(program)?;
        self.blank_line();
        self.line("enter(\"the build\", BUILD_SECONDS);");
        if program.checks(BuildText::Log) || !missing_headers.is_empty() {
            self.line("build_log[0] = 0;");
        }
        let built = match &program.recipe.code {
            Code::Source(source) => {
                format!(
                    "build({}, {options})",
                    self.source("kernel.cl", "a program's source", source, program)
                )
            }
            Code::Linked(linkage) => self.linked(id, linkage, &options),
            Code::Binary(binary) => {
                let file = self.attach("kernel.bin", "a program's binary", &binary[..]);
                format!("build(from_binary({file}), {options})")
            }
            Code::Spirv { module, constants } => {
                let file = self.attach("kernel.spv", "a SPIR-V module", &module[..]);
                self.line(&format!("cl_program module_{} = from_spirv({file});", id.0));
                for SpecConstant { id: constant, value } in constants {
                    let bits = integer(value.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)));
                    self.line(&format!("specialise(module_{}, {constant}, {}, {bits});", id.0, value.len()));
                }
                format!("build(module_{}, {options})", id.0)
            }
        };
        self.line(&format!("cl_program {name} = {built};"));
        if program.recipe.round_trip {
            self.line(&format!("{name} = build(from_binary_of({name}), {options});"));
        }
        missing_headers.iter().for_each(|name| self.line(&format!("require_header({});", string(name))));
        self.judge_build(program, &name)
    }

    fn judge_build(&mut self, program: &Program, name: &str) -> Result<(), Unreproducible> {
        self.line(&match program.expectation {
            BuildExpectation::Builds => format!("expect_built({name});"),
            BuildExpectation::Fails => {
                let has_link_options =
                    matches!(&program.recipe.code, Code::Linked(it) if !it.options.is_empty());
                let has_own_options = has_link_options || !program.recipe.options.trim().is_empty();
                let options_are_own = has_own_options && self.subject.build_options.trim().is_empty();
                format!("expect_refused({name}, {});", u8::from(options_are_own))
            }
        });
        if let Some(kernel) = &program.recipe.required_kernel {
            self.line(&format!("CL(clReleaseKernel(create_kernel({name}, {})));", string(kernel)));
        }
        for text in [BuildText::Log, BuildText::Binary].into_iter().filter(|&text| program.checks(text)) {
            self.line(&match text {
                BuildText::Log => "search_log();".to_owned(),
                BuildText::Binary => format!("search_binary({name});"),
            });
            for check in program.text_checks.iter().filter(|check| check.text == text) {
                let pattern = check.pattern.as_str();
                let posix =
                    posix::translate(pattern).ok_or_else(|| Unreproducible::Pattern(pattern.to_owned()))?;
                let demand = match check.demand {
                    Demand::Present => "PRESENT",
                    Demand::Next => "NEXT",
                    Demand::Absent => "ABSENT",
                };
                self.line(&format!(
                    "expect_pattern({demand}, {}, {});",
                    string(posix),
                    string(check.problem())
                ));
            }
        }
        Ok(())
    }

    /// Copies the program's headers. Returns its options as a literal, and the names of the headers left out.
    fn options(&mut self, program: &Program) -> Result<(String, BTreeSet<String>), Unreproducible> {
        let options = program.options_with(self.subject.build_options, Some(self.subject.language(program)));
        let (search, root) =
            (IncludeSearch::new(&program.recipe, &options), self.unused_name(INCLUDE_FOLDER));
        let copies = headers::copy(&search, self.subject.boundary, Path::new(&root))?;
        let missing_names = copies.missing.iter().map(|it| it.name.clone()).collect();
        let mut options = headers::without_folders(&options);
        if let Some(folder) = copies.search_folder {
            options = format!("-I {} {options}", folder.display());
        }
        if !copies.files.is_empty() {
            self.reproducer.parts.push((root, "the headers that a program includes"));
        }
        self.reproducer.files.extend(copies.files);
        self.reproducer.missing.extend(copies.missing);
        self.reproducer.inputs.extend(copies.originals);
        Ok((string(options.trim_end()), missing_names))
    }

    fn source(
        &mut self,
        file: &'static str,
        purpose: &'static str,
        source: &SourceText,
        program: &Program,
    ) -> String {
        self.reproducer.inputs.push(source.origin.clone().into());
        if self.subject.boundary.holds_source(source) {
            return format!(
                "from_source({})",
                self.attach(file, purpose, standalone_source(source, program))
            );
        }
        let file = self.unused_name(file);
        let (name, place) = (source.origin.clone(), Some(file.clone().into()));
        self.reproducer.missing.insert(MissingFile { name, place, is_outside: true });
        format!("from_source({})", string(file))
    }

    /// Compiles each part, and returns the expression that links them.
    fn linked(&mut self, id: ProgramId, linkage: &Linkage, options: &str) -> String {
        let (program, number) = (self.subject.plan.program(id), id.0);
        let mut headers = "0, NULL, NULL".to_owned();
        if !linkage.headers.is_empty() {
            let (sources, names): (Vec<_>, Vec<_>) = (linkage.headers.iter())
                .map(|it| {
                    (self.source("header.h", "an embedded header", &it.source, program), string(&it.name))
                })
                .unzip();
            self.line(&format!("cl_program headers_{number}[] = {{{}}};", sources.join(", ")));
            self.line(&format!("const char *header_names_{number}[] = {{{}}};", names.join(", ")));
            headers = format!("{}, headers_{number}, header_names_{number}", names.len());
        }
        let (parts, count) = (format!("parts_{number}"), linkage.units.len() + linkage.libraries.len());
        self.line(&format!("cl_program {parts}[{count}];"));
        for (at, source) in linkage.units.iter().chain(&linkage.libraries).enumerate() {
            let is_library = at >= linkage.units.len();
            let (file, purpose) = match at {
                0 => ("kernel.cl", "a program's source"),
                _ if is_library => ("library.cl", "the source of a library"),
                _ => ("unit.cl", "a source that is compiled apart"),
            };
            let source = self.source(file, purpose, source, program);
            self.line(&format!("{parts}[{at}] = compile({source}, {options}, {headers});"));
            if is_library {
                self.line(&format!("{parts}[{at}] = link_parts(1, &{parts}[{at}], \"-create-library\");"));
            }
        }
        format!("link_parts({count}, {parts}, {})", string(&linkage.options))
    }
}
