//! One program's way from source to module.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use super::cache::CachedModule;
use super::llvm;
use super::tools::{Untranslated, run};
use crate::device::{Device, Version};
use crate::host::Stop;
use crate::outcome::{SpirvCompiler, Target};
use crate::plan::limits::FILE_BYTES;
use crate::plan::{
    BuildExpectation, BuildText, Code, Program, Recipe, SPIRV_MAGIC, SkipReason, SourceText, build_options,
};

/// Whether the driver would still have anything to show, if this program came to it as a module.
pub fn admit(program: &Program, device: &Device) -> Result<(), SkipReason> {
    let about = |what| {
        Err(SkipReason::Unsupported(format!("under --spirv, a test of {what} says nothing of the driver")))
    };
    match program.recipe.code {
        Code::Spirv { .. } | Code::Binary(_) => Ok(()),
        _ if !device.takes_spirv() => Err(SkipReason::Lacks("SPIR-V".to_owned())),
        _ if program.expectation == BuildExpectation::Fails => about("a failed build"),
        _ if program.checks(BuildText::Log) => about("a build's log"),
        Code::Linked(_) => about("linking sources"),
        Code::Source(_) => Ok(()),
    }
}

/// The same program with a module for its source. `None` if the target or the program needs no change.
pub fn translate(
    program: &Program,
    target: &Target,
    language: Version,
    (limit, stop): (Duration, &Stop),
) -> Result<Option<Program>, Untranslated> {
    let (Some(tools), Code::Source(source)) = (&target.spirv, &program.recipe.code) else { return Ok(None) };
    let compiler =
        tools.compiler.as_ref().ok_or(io::Error::other("a record does not name its SPIR-V tools"))?;
    // A device may be newer than clang, and a program that does not need that should still run.
    let is_llvm = matches!(compiler, SpirvCompiler::Llvm { .. });
    let language =
        if is_llvm { language.min(Version::V3_0).max(program.language.lowest()) } else { language };
    let recipe = Recipe {
        options: program.options_with(&target.build_options, Some(language)),
        ..program.recipe.clone()
    };
    let job = Translation { recipe: &recipe, source, device: &target.device, language, limit, stop };
    let cached = CachedModule::of(
        &recipe,
        &format!("{} {} {:?}", tools.digest, job.device_info(), target.device.features),
    );
    let module = match cached.read() {
        Some(module) => module,
        None => job.compile(compiler).inspect(|module| _ = cached.write(module))?,
    };
    // The preprocessor has had its options.
    let later =
        build_options(&program.recipe.options).map(|it| it.written).filter(|it| it.starts_with("-cl-"));
    let (code, options) =
        (Code::Spirv { module: module.into(), constants: Vec::new() }, Vec::from_iter(later).join(" "));
    Ok(Some(Program { recipe: Recipe { code, options, ..recipe }, ..program.clone() }))
}

struct Translation<'t> {
    /// With all options.
    recipe: &'t Recipe,
    source: &'t SourceText,
    device: &'t Device,
    language: Version,
    limit: Duration,
    stop: &'t Stop,
}

impl Translation<'_> {
    fn compile(&self, compiler: &SpirvCompiler) -> Result<Vec<u8>, Untranslated> {
        let scratch = tempfile::tempdir()?;
        let [source, facts, bitcode, module] = ["source.cl", "device.h", "module.bc", "module.spv"]
            .map(|name| scratch.path().join(name).display().to_string());
        fs::write(&source, "\n".repeat(self.source.lines_before) + &self.source.text)?;
        let run = |program: &Path, arguments: &[&[String]]| {
            run(program, &arguments.concat(), self.limit, self.stop).map_err(|failure| match failure {
                Untranslated::Refused(words) => {
                    Untranslated::Refused(words.replace(&source, &self.source.origin))
                }
                other => other,
            })
        };
        match compiler {
            SpirvCompiler::Llvm { clang, translator, own_macros } => {
                fs::write(&facts, llvm::prelude(self.device, self.language, own_macros))?;
                let files = |from: &str, to: &str| [from, "-o", to].map(str::to_owned);
                run(
                    clang,
                    &[
                        &llvm::clang_arguments(self.device, facts.as_ref()),
                        &self.options(),
                        &files(&source, &bitcode),
                    ],
                )?;
                run(translator, &[&llvm::translator_arguments(self.device), &files(&bitcode, &module)])?;
            }
            SpirvCompiler::Command(words) => {
                fs::write(&facts, self.device_info())?;
                let files = [
                    format!("--source={source}"),
                    format!("--output={module}"),
                    format!("--cl-device-info={facts}"),
                ];
                run(
                    words[0].as_ref(),
                    &[&words[1..], &files, &["--mode=spir-v", "--"].map(str::to_owned), &self.options()],
                )?;
            }
        }
        let is_within_limit = fs::metadata(&module).is_ok_and(|it| it.len() <= FILE_BYTES);
        let bytes = if is_within_limit { fs::read(&module)? } else { Vec::new() };
        let is_module =
            [SPIRV_MAGIC.to_le_bytes(), SPIRV_MAGIC.to_be_bytes()].iter().any(|it| bytes.starts_with(it));
        match is_module && bytes.len() % 4 == 0 {
            true => Ok(bytes),
            false => Err(Untranslated::Refused("the tools ended well, and left no SPIR-V module".to_owned())),
        }
    }

    /// As separate words, with the folders that a worker would add.
    fn options(&self) -> Vec<String> {
        let (mut words, folder) = (Vec::new(), |it: &Path| format!("-I{}", it.display()));
        for option in build_options(&self.recipe.options) {
            words.extend(
                option.folder.into_iter().flat_map(|it| self.recipe.places_of(it)).map(|it| folder(&it)),
            );
            // Drivers take quotes as text, except where they hold a word together.
            let is_quoted = option.written.contains('"') && option.written.contains(char::is_whitespace);
            let quoted = shlex::split(option.written).filter(|_| is_quoted);
            words.extend(
                quoted.unwrap_or_else(|| option.written.split_whitespace().map(str::to_owned).collect()),
            );
        }
        words.extend(self.recipe.include_folders.iter().map(|it| folder(it)));
        words
    }

    /// In the form that the CTS gives to an offline compiler. A script may read it with `.`, so no shell's character stays.
    fn device_info(&self) -> String {
        let Device { address_bits, extensions, il_version, version, images, name, .. } = self.device;
        let text = |text: &str| format!("\"{}\"", text.replace(['"', '$', '`', '\\', '\n'], " "));
        let values = [
            ("ADDRESS_BITS", address_bits.to_string()),
            ("EXTENSIONS", text(&extensions.join(" "))),
            ("IL_VERSION", text(il_version)),
            ("VERSION", text(version)),
            ("IMAGE_SUPPORT", u8::from(*images).to_string()),
            ("NAME", text(name)),
        ];
        values.map(|(key, value)| format!("CL_DEVICE_{key}={value}\n")).concat()
    }
}
