//! Another suite's program as a process: one run, from its start to its end or its deadline.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, set_parent_process_death_signal};

use super::capture::{Capture, OutputStream};
use super::child::GroupLeader;
use super::launcher::{Environment, Launcher};
use super::process::{SUSPENSION, TICK};
use super::transcript::TranscriptPart;
use crate::outcome::{Loss, Output};

/// The first argument that makes this binary [`become_program`].
pub const PROGRAM_ARGUMENT: &str = "--internal-program";
/// The exit status for a program that cannot be run, as a shell and the dynamic loader have it too.
pub const NOT_STARTED: u8 = 127;
/// The rest of a longer line is in the log only.
const MOST_LINE_BYTES: usize = 2 << 10;

pub struct ProgramCall<'a> {
    pub program: &'a Path,
    pub arguments: &'a [String],
    /// To start it in.
    pub folder: Option<&'a Path>,
    pub variables: Environment,
}

pub struct EndedProgram {
    /// A clean exit is here too.
    pub end: Loss,
    pub output: Output,
    pub log: Option<TranscriptPart>,
}

/// Returns only if it fails. The program has a process group of its own, and no socket to tell it that
/// clcheck was killed, so it is tied to the life of the thread that started it.
pub fn become_program(program: &OsString, arguments: &[OsString]) -> io::Error {
    let tied = set_parent_process_death_signal(Some(Signal::KILL)).map_err(io::Error::from);
    let error = tied.err().unwrap_or_else(|| Command::new(program).args(arguments).exec());
    io::Error::new(error.kind(), format!("cannot start {}: {error}", program.display()))
}

impl Launcher {
    /// `None` if the run was told to stop.
    pub fn run_program(
        &self,
        call: &ProgramCall,
        limit: Duration,
        mut on_line: impl FnMut(OutputStream, &str),
    ) -> io::Result<Option<EndedProgram>> {
        let (stdout, stderr, mut transcript) = (io::pipe()?, io::pipe()?, self.watch.program_transcript()?);
        let mut command = self.command(&[])?;
        // The program may start in another folder.
        let anchored = |(at, word): (usize, &String)| match at == 0 && word.contains('/') {
            true => std::path::absolute(word),
            false => Ok(word.into()),
        };
        let wrapper = self.watch.wrapper.iter().enumerate().map(anchored).collect::<io::Result<Vec<_>>>()?;
        command.arg(PROGRAM_ARGUMENT).args(wrapper).arg(call.program).args(call.arguments);
        command.envs(&call.variables).stdin(Stdio::null()).stdout(stdout.1).stderr(stderr.1);
        if let Some(folder) = call.folder {
            command.current_dir(folder);
        }
        let mut streams = [
            (OutputStream::Stdout, Capture::new(stdout.0)?, Vec::new()),
            (OutputStream::Stderr, Capture::new(stderr.0)?, Vec::new()),
        ];
        let mut child = GroupLeader::spawn(command)?;
        let (mut scratch, mut spent) = (vec![0; 64 << 10], Duration::ZERO);
        let end = loop {
            let (since, has_ended) = (Instant::now(), child.has_ended());
            for (stream, capture, line) in &mut streams {
                capture.drain(&mut scratch, |bytes| {
                    transcript.add(bytes);
                    split_lines(line, bytes, |text| on_line(*stream, text));
                });
            }
            if self.stop.is_requested() {
                return Ok(None);
            } else if has_ended {
                break child.kill();
            } else if spent > limit {
                child.kill();
                break Loss::Deadline { milliseconds: limit.as_millis() as u64 };
            }
            let pipes = streams.iter().filter_map(|stream| stream.1.pipe.as_ref());
            match &mut Vec::from_iter(pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)))[..] {
                [] => drop(child.await_end(TICK)),
                open => drop(poll(open, Timespec::try_from(TICK).ok().as_ref())),
            }
            spent += since.elapsed().min(SUSPENSION);
        };
        let [stdout, stderr] = streams.map(|(stream, mut capture, mut line)| {
            split_lines(&mut line, b"\n", |text| on_line(stream, text));
            capture.take().excerpt()
        });
        let output = Output { stdout, stderr, backtrace: Vec::new() };
        Ok(Some(EndedProgram { end, output, log: transcript.take_part() }))
    }
}

/// `line` is the unfinished one so far.
fn split_lines(line: &mut Vec<u8>, bytes: &[u8], mut on_line: impl FnMut(&str)) {
    for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
        line.extend(piece.iter().take(MOST_LINE_BYTES - line.len()));
        if piece.ends_with(b"\n") {
            on_line(String::from_utf8_lossy(line).trim_end());
            line.clear();
        }
    }
}
