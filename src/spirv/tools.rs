//! Finds the tools, and runs one.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::host::{Environment, Launcher, OutputStream, ProgramCall, Stop, file_digest, on_path};
use crate::outcome::{Loss, SpirvCompiler, SpirvTools};

/// Those that know OpenCL C 3.0, and some to come.
const LLVM_RELEASES: std::ops::RangeInclusive<u32> = 14..=40;
const QUESTION_LIMIT: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    #[error(
        "--spirv needs clang and llvm-spirv of one release of LLVM, and {0} is not on the PATH\n\
         help: on Debian 12, `apt install clang-15 llvm-spirv-15`; or name a compiler with --spirv-command"
    )]
    Missing(&'static str),
    #[error("cannot find the --spirv-command {0}")]
    NoCommand(String),
    #[error("the SPIR-V tools cannot compile even an empty kernel: {0}")]
    Broken(String),
}

#[derive(Debug, thiserror::Error)]
pub enum Untranslated {
    /// With the tool's words.
    #[error("{}", .0.trim_end())]
    Refused(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("interrupted")]
    Stopped,
}

impl From<Untranslated> for ToolError {
    fn from(failure: Untranslated) -> Self {
        Self::Broken(failure.to_string())
    }
}

/// `command` is the user's, if there is one.
pub fn find_tools(command: Option<&[String]>, stop: &Stop) -> Result<SpirvTools, ToolError> {
    let (compiler, programs, words) = match command {
        Some([name, arguments @ ..]) => {
            let program = on_path(name).ok_or_else(|| ToolError::NoCommand(name.clone()))?;
            let words = Vec::from_iter([program.display().to_string()].into_iter().chain(arguments.to_vec()));
            // A script that is named as an argument is part of the tool.
            let scripts = arguments.iter().map(PathBuf::from).filter(|it| it.is_file());
            (
                SpirvCompiler::Command(words),
                Vec::from_iter([program].into_iter().chain(scripts)),
                arguments.to_vec(),
            )
        }
        _ => {
            let [clang, translator] = find_llvm()?;
            let ask = |program: &Path, words: &str| {
                run(program, &Vec::from_iter(words.split(' ').map(str::to_owned)), QUESTION_LIMIT, stop)
            };
            let mut macros = ask(&clang, "-x cl -target spir64 -cl-std=CL3.0 -E -dM /dev/null")?;
            macros.extend(ask(&translator, "--version")?);
            let names = macros.iter().filter_map(|line| line.strip_prefix("#define ")?.split(' ').next());
            let is_optional =
                |name: &&str| ["cl_", "cles_", "__opencl_c_"].iter().any(|it| name.starts_with(it));
            let own_macros = names.filter(is_optional).map(str::to_owned).collect();
            let programs = vec![clang.clone(), translator.clone()];
            // This one names the processor, which must not keep shards from merging.
            macros.retain(|line| !line.contains("Host CPU"));
            (SpirvCompiler::Llvm { clang, translator, own_macros }, programs, macros)
        }
    };
    let contents = programs.iter().filter_map(|path| file_digest(path)).fold(0, u64::wrapping_add);
    let names = programs.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy()));
    Ok(SpirvTools {
        name: Vec::from_iter(names).join(" "),
        digest: format!("{:016x}", xxh3_64_with_seed(words.join("\0").as_bytes(), contents)),
        compiler: Some(compiler),
    })
}

/// A translator cannot read the bitcode of a later clang.
fn find_llvm() -> Result<[PathBuf; 2], ToolError> {
    let suffixes = || LLVM_RELEASES.rev().map(|release| format!("-{release}")).chain([String::new()]);
    let pair = |suffix| Some([on_path(&format!("clang{suffix}"))?, on_path(&format!("llvm-spirv{suffix}"))?]);
    suffixes().find_map(pair).ok_or_else(|| {
        let has_clang = suffixes().any(|suffix| on_path(&format!("clang{suffix}")).is_some());
        ToolError::Missing(if has_clang { "the llvm-spirv of this clang" } else { "clang" })
    })
}

/// The lines of its standard output.
pub(super) fn run(
    program: &Path,
    arguments: &[String],
    limit: Duration,
    stop: &Stop,
) -> Result<Vec<String>, Untranslated> {
    const MOST_LINES: usize = 10_000;
    let launcher = Launcher { stop: stop.clone(), ..Launcher::default() };
    let (call, mut lines) =
        (ProgramCall { program, arguments, folder: None, variables: Environment::new() }, Vec::new());
    let ended = launcher.run_program(&call, limit, |stream, line| {
        lines.extend((stream == OutputStream::Stdout && lines.len() < MOST_LINES).then(|| line.to_owned()));
    })?;
    let ended = ended.ok_or(Untranslated::Stopped)?;
    let name = program.file_name().ok_or(io::Error::from(io::ErrorKind::NotFound))?.display();
    match ended.end {
        Loss::Exited { status: 0 } => Ok(lines),
        end => Err(Untranslated::Refused(format!(
            "{name} {end}\n{}{}",
            ended.output.stdout, ended.output.stderr
        ))),
    }
}
