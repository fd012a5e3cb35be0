//! Assembles a file's program from its keys and `[program ...]` sections.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostics::{self, ExpectedDiagnostics};
use super::keys::Key;
use super::sections::{ProgramPart, Section, SectionName};
use super::types::Types;
use super::words::{KeyLine, ValueResult};
use super::{argument, config, text_checks};
use crate::format::context::Context;
use crate::format::text::span_of;
use crate::format::{Diagnostic, Span, vacuity};
use crate::plan::limits::{EXPANDED_BYTES, describe_bytes};
use crate::plan::{
    self, BuildExpectation, BuildText, Code, Linkage, Program, SPIRV_MAGIC, SourceOutline, SourceText,
    SpecConstant,
};

/// What the file brings besides its sections.
pub enum ProgramInput {
    /// A `.cl` file is its own program.
    Source(SourceText),
    /// The raw body of a `[program binary]` section, if there is one.
    Sections { binary: Option<Vec<u8>> },
}

/// It has no options yet, since those may differ between a file's cases.
pub fn program(
    context: &mut Context,
    config: &Section,
    sections: &[Section],
    given: ProgramInput,
) -> Program {
    let parts: Vec<(&Section, &ProgramPart)> = sections
        .iter()
        .filter_map(|section| {
            if let SectionName::Program(part) = &section.header { Some((section, part)) } else { None }
        })
        .collect();
    let code = main_code(context, config, &parts, given).and_then(|(span, code)| {
        match linked(context, config, &parts, code)? {
            Code::Source(source) if !vacuity::has_code(&source.text) && !context.has_errors() => {
                Err(Diagnostic::error(span, "the program is empty, but for blanks and comments"))
            }
            code => Ok(code),
        }
    });
    let code = code.and_then(|code| specialised(context, config, code));
    let code = context.keep(code).unwrap_or(Code::Binary(Arc::new([])));
    let mut program = Program::new(code, String::new(), config::language(context, config));
    program.recipe.include_folders = include_folders(context, &program.recipe.code);
    program.recipe.round_trip = config::flag(context, config, Key::BinaryRoundTrip);
    if config::flag(context, config, Key::ExpectBuildFail) {
        program.expectation = BuildExpectation::Fails;
    }
    program.text_checks = text_checks::checks(context, config);
    let sources = program.recipe.code.sources();
    if sources.iter().any(|source| source.text.contains("include")) {
        diagnostics::refuse_in_headers(context, &program.recipe, &config.span);
    }
    let expected =
        Vec::from_iter(sources.iter().map(|source| diagnostics::read(context, source, &config.span)));
    for ExpectedDiagnostics { checks, error } in expected {
        program.text_checks.extend(checks);
        let denial =
            config.entry(Key::ExpectBuildFail).filter(|_| program.expectation == BuildExpectation::Builds);
        if let (Some(span), Some(entry)) = (&error, denial) {
            context.report(
                entry
                    .error("a program with an expected error does not build")
                    .with_related(span.clone(), "the error"),
            );
        } else if error.is_some() {
            program.expectation = BuildExpectation::Fails;
        }
    }
    program.recipe.reports_binary = program.checks(BuildText::Binary);
    if program.recipe.reports_binary && program.expectation == BuildExpectation::Fails {
        context.report(Diagnostic::error(
            config.span.clone(),
            "a program that must not build has no binary to look into",
        ));
    }
    program
}

/// The value of `build_options` or `link_options`.
pub fn options(entry: &KeyLine) -> ValueResult<&str> {
    match entry.plain_text()? {
        text if text.starts_with(['"', '\'']) => {
            Err(entry.error("options are written with no quotes around them"))
        }
        text => Ok(text),
    }
}

/// A source in another folder than its test finds the headers that lie beside it, as it would in C.
fn include_folders(context: &Context, code: &Code) -> Vec<PathBuf> {
    let mut folders = context.include_folders();
    let main = code.sources().first().and_then(|source| std::path::absolute(&source.origin).ok());
    if let Some(own) =
        main.as_deref().and_then(Path::parent).filter(|&own| folders.iter().all(|it| it != own))
    {
        folders.insert(0, own.to_owned());
    }
    folders
}

/// The one program, and the place that gives it.
fn main_code(
    context: &mut Context,
    config: &Section,
    parts: &[(&Section, &ProgramPart)],
    given: ProgramInput,
) -> ValueResult<(Span, Code)> {
    let mut found: Vec<(Span, ValueResult<Code>)> = Vec::new();
    let mut binary = None;
    match given {
        ProgramInput::Source(source) => {
            if let Some((section, _)) = parts.first() {
                return Err(Diagnostic::error(
                    section.span.clone(),
                    "program sections belong in a .program_test file",
                ));
            }
            found.push((0..0, Ok(Code::Source(source))));
        }
        ProgramInput::Sections { binary: bytes } => binary = bytes,
    }
    if let Some(path) = context.origin.paired_program {
        let key = if path.extension().is_some_and(|it| it == "bin") {
            Key::ProgramBinaryFile
        } else {
            Key::ProgramSourceFile
        };
        found.push((config.span.clone(), code_in_file(context, key, path, &config.span)));
    }
    for key in [Key::ProgramSourceFile, Key::ProgramBinaryFile, Key::ProgramSpirvFile] {
        if let Some(entry) = config.entry(key) {
            let path = context.folder().join(entry.value());
            found.push((entry.span(), code_in_file(context, key, &path, &entry.span())));
        }
    }
    for &(section, part) in parts {
        if !matches!(part, ProgramPart::Source | ProgramPart::Binary) {
            context.unportable(section.span.clone(), "this section");
        }
        let code = match part {
            ProgramPart::Source => Ok(Code::Source(context.inline_source(&section.body))),
            ProgramPart::Binary => device_binary(binary.take().unwrap_or_default(), &section.span),
            ProgramPart::Spirv => {
                hex_words(context.text, &section.body).and_then(|module| spirv(module, &section.span))
            }
            ProgramPart::Unit | ProgramPart::Library | ProgramPart::Header(_) => continue,
        };
        found.push((section.span.clone(), code));
    }
    if let Some((second, _)) = found.get(1) {
        let error = Diagnostic::error(second.clone(), "a file has exactly one program, and this is a second");
        return Err(error.with_related(found[0].0.clone(), "the first one"));
    }
    found.pop().map(|(span, code)| Ok((span, code?))).unwrap_or_else(|| {
        let error = Diagnostic::error(config.span.clone(), "this file has no program");
        Err(error
            .with_help("add `program_source_file`, `program_binary_file` or a `[program source]` section"))
    })
}

fn code_in_file(context: &mut Context, key: Key, path: &Path, span: &Span) -> ValueResult<Code> {
    match key {
        Key::ProgramBinaryFile => device_binary(context.read(path, span)?, span),
        Key::ProgramSpirvFile => spirv(context.read(path, span)?, span),
        _ => context.read_source(path, span).map(Code::Source),
    }
}

fn device_binary(bytes: Vec<u8>, span: &Span) -> ValueResult<Code> {
    if bytes.is_empty() {
        Err(Diagnostic::error(span.clone(), "the binary is empty"))
    } else {
        Ok(Code::Binary(bytes.into()))
    }
}

fn spirv(module: Vec<u8>, span: &Span) -> ValueResult<Code> {
    let magic = [SPIRV_MAGIC.to_le_bytes(), SPIRV_MAGIC.to_be_bytes()];
    if !module.len().is_multiple_of(4) || !magic.iter().any(|magic| module.starts_with(magic)) {
        let message =
            format!("this is not a SPIR-V module, which is whole words starting with {SPIRV_MAGIC:08x}");
        return Err(Diagnostic::error(span.clone(), message));
    }
    Ok(Code::Spirv { module: module.into(), constants: Vec::new() })
}

fn hex_words(text: &str, body: &Span) -> ValueResult<Vec<u8>> {
    let words = text[body.clone()]
        .lines()
        .flat_map(|line| line.split('#').next().unwrap_or_default().split_whitespace());
    let mut module = Vec::new();
    for word in words {
        let value = u32::from_str_radix(word.trim_start_matches("0x"), 16)
            .map_err(|_| Diagnostic::error(span_of(text, word), "expected a 32-bit word in hex"))?;
        module.extend(value.to_le_bytes());
    }
    Ok(module)
}

/// Any unit, library, header or link option turns a build into separate compiling and linking.
fn linked(
    context: &mut Context,
    config: &Section,
    parts: &[(&Section, &ProgramPart)],
    code: Code,
) -> ValueResult<Code> {
    let mut linkage =
        Linkage { units: Vec::new(), headers: Vec::new(), libraries: Vec::new(), options: String::new() };
    let mut pieces: Vec<(Span, ProgramPart, SourceText)> = Vec::new();
    let mut bytes = 0;
    for entry in &config.entries {
        let part = match entry.key {
            Key::UnitFile => ProgramPart::Unit,
            Key::LibraryFile => ProgramPart::Library,
            Key::HeaderFile => ProgramPart::Header(entry.value().to_owned()),
            _ => continue,
        };
        let path: PathBuf = context.folder().join(entry.value());
        let source = context.read_source(&path, &entry.span());
        bytes += source.as_ref().map_or(0, |source| source.text.len() as u64);
        if bytes > EXPANDED_BYTES {
            let most = describe_bytes(EXPANDED_BYTES);
            return Err(entry.error(format!("the files named so far are larger than the limit of {most}")));
        }
        pieces.extend(context.keep(source).map(|source| (entry.span(), part, source)));
    }
    pieces.extend(
        parts.iter().map(|&(section, part)| {
            (section.span.clone(), part.clone(), context.inline_source(&section.body))
        }),
    );

    let options = config.entry(Key::LinkOptions);
    let mut first = options.map(|entry| entry.key_span.clone());
    for (span, part, source) in pieces {
        match part {
            ProgramPart::Unit => linkage.units.push(source),
            ProgramPart::Library => linkage.libraries.push(source),
            ProgramPart::Header(name) => linkage.headers.push(plan::EmbeddedHeader { name, source }),
            ProgramPart::Source | ProgramPart::Binary | ProgramPart::Spirv => continue,
        }
        first.get_or_insert(span);
    }
    match (first, code) {
        (None, code) => Ok(code),
        (Some(_), Code::Source(main)) => {
            linkage.units.insert(0, main);
            linkage.options = options.map(self::options).transpose()?.unwrap_or_default().to_owned();
            Ok(Code::Linked(Arc::new(linkage)))
        }
        (Some(span), _) => {
            Err(Diagnostic::error(span, "only a program in OpenCL C can be compiled and linked separately"))
        }
    }
}

fn specialised(context: &mut Context, config: &Section, mut code: Code) -> ValueResult<Code> {
    let outline = SourceOutline::default();
    let types = Types::new(context, None, std::iter::empty(), || &outline);
    for entry in config.all(Key::SpecConstant) {
        let Code::Spirv { constants, .. } = &mut code else {
            return Err(Diagnostic::error(entry.key_span.clone(), "`spec_constant` needs a SPIR-V program"));
        };
        let constant = entry.parse(|words| {
            let id = words.index("a constant's id")?;
            let data = argument::value(context, &types, words)?;
            let value = data.to_bytes(0).ok().filter(|_| data.value_count() == 1);
            Ok(SpecConstant {
                id,
                value: value.ok_or_else(|| entry.error("a specialisation constant is a scalar"))?,
            })
        });
        constants.extend(context.keep(constant));
    }
    Ok(code)
}
