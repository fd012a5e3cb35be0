//! The entry point: a worker, Piglit's tester or a subcommand, then its exit status.

use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use log::LevelFilter;

use super::arguments::{Arguments, Command};
use super::error::{Error, Status};
use super::outputs::unless_reader_left;
use super::{builtins, devices, inspect, records, run, tester};
use crate::config::Config;
use crate::plan::printable;
use crate::protocol::WORKER_ARGUMENT;
use crate::worker;

/// Runs clcheck with this process's arguments.
///
/// Call it first thing in `main`: the binary starts itself again to get its workers.
pub fn main() -> ExitCode {
    let words: Vec<_> = env::args_os().collect();
    let result = match &words[..] {
        [_, first, ..] if first == WORKER_ARGUMENT => {
            worker::serve().map(|()| Status::AsExpected).map_err(Error::from)
        }
        [program, rest @ ..] if Path::new(program).file_name().is_some_and(|it| it == tester::NAME) => {
            tester::run(rest)
        }
        // clap would take the tester's `-version` for `-v`.
        [_, first, rest @ ..] if first == tester::NAME => tester::run(rest),
        _ => dispatch(Arguments::parse()),
    };
    let status = result.unwrap_or_else(|error| {
        let red = anstyle::AnsiColor::Red.on_default().bold();
        // With standard error gone too, the exit status is all that is left.
        let _ = writeln!(anstream::stderr(), "{red}error{red:#}: {}", printable(&error.explain()));
        error.status()
    });
    ExitCode::from(status as u8)
}

fn dispatch(arguments: Arguments) -> Result<Status, Error> {
    let levels = [LevelFilter::Warn, LevelFilter::Info, LevelFilter::Debug, LevelFilter::Trace];
    let start = std::time::Instant::now();
    env_logger::Builder::new()
        .filter_level(levels[usize::from(arguments.verbose).min(levels.len() - 1)])
        .parse_default_env()
        .format(move |sink, entry| {
            let (time, level) = (start.elapsed().as_secs_f64(), entry.level());
            writeln!(sink, "[{time:7.3} {level:<5}] {}", printable(&entry.args().to_string()))
        })
        .init();
    let config = || Config::load(arguments.config.as_deref());
    match arguments.command {
        Command::Run(run) => run::run(*run, config()?, arguments.config.as_deref()),
        Command::Builtins(run) => builtins::run(*run, config()?, arguments.config.as_deref()),
        Command::List(list) => inspect::list(list, config()?),
        Command::Check(check) => inspect::check(&check, &config()?),
        Command::Devices => devices::list(&config()?),
        Command::Report(report) => records::report(&report),
        Command::Diff(diff) => records::diff(&diff),
        Command::ClProgramTester { arguments } => tester::run(&arguments),
    }
}

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    unless_reader_left(io::stdout().lock().write_all(text.as_bytes()))
        .map_err(|error| io::Error::other(format!("cannot write to standard output: {error}")))
}
