//! A scratch suite to run clcheck in, and the drivers to run it on.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    Pocl,
    Rusticl,
    Oclgrind,
}

impl Driver {
    /// What the ICD loader needs in `OCL_ICD_VENDORS` to load this driver alone.
    pub fn icd(self) -> &'static str {
        match self {
            Self::Pocl => "/etc/OpenCL/vendors/pocl.icd",
            Self::Rusticl => "/etc/OpenCL/vendors/rusticl.icd",
            Self::Oclgrind => "/usr/lib/oclgrind/liboclgrind-rt-icd.so",
        }
    }
}

/// Whether something that a test needs is installed. CI has everything, so there it must be.
pub fn installed(path: impl AsRef<Path>) -> bool {
    let (path, required) = (path.as_ref(), std::env::var_os("CLCHECK_TEST_EVERYTHING").is_some());
    if !path.exists() {
        assert!(!required, "{} is not installed", path.display());
        eprintln!("left out, because {} is not installed", path.display());
    }
    path.exists()
}

/// A temporary suite root, which is also the working directory.
pub struct Sandbox {
    folder: TempDir,
    environment: Vec<(String, String)>,
}

impl Sandbox {
    /// Uses PoCL if it is installed, and otherwise whichever device clcheck picks. Never give such
    /// a sandbox a kernel that hangs or writes wild: the device may be somebody's GPU.
    pub fn new() -> Self {
        let sandbox = Self { folder: TempDir::new().unwrap(), environment: Vec::new() };
        sandbox.write("runner.toml", "");
        let pocl = Driver::Pocl.icd();
        if Path::new(pocl).exists() { sandbox.with_env("OCL_ICD_VENDORS", pocl) } else { sandbox }
    }

    /// Uses this CPU driver and no other, or gives `None` where it is not installed.
    pub fn on(driver: Driver) -> Option<Self> {
        let sandbox =
            || Self::new().with_env("OCL_ICD_VENDORS", driver.icd()).with_env("OCL_ICD_FILENAMES", "");
        installed(driver.icd()).then(|| sandbox().with_env("RUSTICL_ENABLE", "llvmpipe"))
    }

    pub fn with_env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.environment.push((name.to_owned(), value.as_ref().to_string_lossy().into_owned()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, in the sandbox and with its driver.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE");
        for (name, value) in &self.environment {
            if value.is_empty() {
                command.env_remove(name)
            } else {
                command.env(name, value)
            };
        }
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_clcheck"));
        command.args(arguments);
        command
    }

    pub fn clcheck(&self, arguments: &[&str]) -> Finished {
        self.command(arguments).output().unwrap().into()
    }

    /// `clcheck run`, with its record in the folder `out`.
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.recorded("run", arguments)
    }

    /// The same for `clcheck builtins`.
    pub fn builtins(&self, arguments: &[&str]) -> Run {
        self.recorded("builtins", arguments)
    }

    fn recorded(&self, command: &str, arguments: &[&str]) -> Run {
        let finished = self.clcheck(&[&[command, "--output", "out"], arguments].concat());
        Run { record: self.record(), status: finished.status, text: finished.stdout + &finished.stderr }
    }

    /// Writes one test file and runs it.
    pub fn run_file(&self, name: &str, contents: impl AsRef<[u8]>) -> Run {
        self.write(name, contents).run(&[name])
    }

    /// Cuts the record in `out` as if the run had been killed before its last result.
    pub fn unfinish(&self) -> &Self {
        let lines = self.record();
        let last_case = lines.iter().rposition(|line| line["type"] == "case").unwrap();
        let text = self.read("out/record.jsonl");
        self.write("out/record.jsonl", text.split_inclusive('\n').take(last_case).collect::<String>())
    }

    /// The whole lines of the record in `out`.
    pub fn record(&self) -> Vec<Value> {
        let text = fs::read_to_string(self.path("out/record.jsonl")).unwrap_or_default();
        text.split_inclusive('\n')
            .filter(|line| line.ends_with('\n'))
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

#[derive(Debug)]
pub struct Finished {
    /// -1 after a signal.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { status: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

pub struct Run {
    pub status: i32,
    /// Standard output, then standard error.
    pub text: String,
    pub record: Vec<Value>,
}

impl Run {
    /// The record's case lines, in file order.
    pub fn cases(&self) -> Vec<&Value> {
        let files = self.record.first().and_then(|header| header["files"].as_array());
        let planned = files
            .into_iter()
            .flatten()
            .flat_map(|file| file["cases"].as_array().unwrap().iter().map(move |case| (&file["id"], case)));
        let lines = |(file, case)| {
            self.record
                .iter()
                .filter(move |line| line["type"] == "case" && (&line["file"], &line["case"]) == (file, case))
        };
        planned.flat_map(lines).collect()
    }

    /// One word a case, in file order, with spaces between.
    pub fn outcomes(&self) -> String {
        self.cases().iter().map(|case| case["outcome"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn gives(&self, outcomes: &str) -> &Self {
        assert_eq!(self.outcomes(), outcomes, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.text.contains(text), "`{text}` is not in:\n{}", self.text);
        self
    }
}
