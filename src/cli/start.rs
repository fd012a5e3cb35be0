//! The entry point: a worker, Piglit's tester or a subcommand, then its exit status.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::FromArgMatches;
use log::LevelFilter;

use super::arguments::{Arguments, Command, ReportArguments};
use super::selection::PathsName;
use super::settings::settings;
use super::{
    api, bless, builtins, check, coverage, debug, devices, diff, fuzz, list, manual, repro, stale_reports,
    unpack,
};
use crate::config::Config;
use crate::host::{NOT_STARTED, PROGRAM_ARGUMENT, RELAY_ARGUMENT, become_program, relay};
use crate::plan::printable;
use crate::protocol::{DEBUGGEE_ARGUMENT, WORKER_ARGUMENT};
use crate::session::{self, Conclusion, ReportSettings, SessionError, tester};
use crate::value::literal::visible;
use crate::worker;

/// Runs clcheck with this process's arguments.
///
/// Call it first thing in `main`: the binary starts itself again to get its workers.
pub fn main() -> ExitCode {
    let words: Vec<_> = env::args_os().collect();
    let serve = |socket| worker::serve(socket).map(|()| Conclusion::AsExpected).map_err(SessionError::from);
    let result = match &words[..] {
        [_, first, ..] if first == WORKER_ARGUMENT => serve(None),
        [_, first] if first == RELAY_ARGUMENT => {
            relay().map(|()| Conclusion::AsExpected).map_err(SessionError::from)
        }
        [_, first, socket] if first == DEBUGGEE_ARGUMENT => serve(Some(Path::new(socket))),
        [_, first, program, rest @ ..] if first == PROGRAM_ARGUMENT => {
            let _ = writeln!(std::io::stderr(), "{}", become_program(program, rest));
            return NOT_STARTED.into();
        }
        [program, rest @ ..] if Path::new(program).file_name().is_some_and(|it| it == tester::NAME) => {
            tester::run(rest)
        }
        // clap would take the tester's `-version` for `-v`.
        [_, first, rest @ ..] if first == tester::NAME => tester::run(rest),
        _ => match manual::command().try_get_matches().and_then(|it| Arguments::from_arg_matches(&it)) {
            Ok(arguments) => dispatch(arguments, &words),
            Err(error) => {
                if error.use_stderr() {
                    stale_reports::spoil(&words, &error.to_string());
                }
                error.exit()
            }
        },
    };
    let conclusion = result.unwrap_or_else(|error| {
        let red = anstyle::AnsiColor::Red.on_default().bold();
        // With standard error gone too, the exit status is all that is left.
        let _ = writeln!(anstream::stderr(), "{red}error{red:#}: {}", visible(&printable(&error.explain())));
        error.conclusion()
    });
    ExitCode::from(match conclusion {
        Conclusion::AsExpected => 0,
        Conclusion::Unexpected => 1,
        Conclusion::Refused => 2,
        Conclusion::NothingRan => 3,
        Conclusion::Interrupted => 130,
    })
}

fn dispatch(arguments: Arguments, words: &[OsString]) -> Result<Conclusion, SessionError> {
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
    let named_config = arguments.config.as_deref();
    let config = || Config::load(named_config);
    // Only the first line, since the rest may quote a line of `runner.toml` that holds a secret.
    let spoil = |error: &SessionError| {
        if error.came_before_outputs() {
            stale_reports::spoil(words, error.to_string().lines().next().unwrap_or_default());
        }
    };
    let result = match arguments.command {
        Command::Run(run) if run.watch => {
            settings(*run, PathsName::Files, named_config).and_then(session::watch)
        }
        Command::Run(run) => settings(*run, PathsName::Files, named_config).and_then(|it| session::run(&it)),
        Command::Builtins(run) => builtins::builtins(*run, named_config),
        Command::Api(run) => api::api(*run, named_config),
        Command::Fuzz(run) => fuzz::fuzz(*run, named_config),
        Command::Reduce(reduce) => fuzz::reduce(*reduce, named_config),
        Command::List(list) => list::list(*list, &config()?),
        Command::Check(check) => check::check(check, &config()?),
        Command::Bless(bless) => return bless::bless(*bless, named_config),
        Command::Init { folder } => unpack::init(&folder),
        Command::Devices(board) => devices::list(board, &config()?),
        Command::Report(ReportArguments { records, judging, junit, output }) => {
            session::report(&ReportSettings { records, lists: judging.into(), junit, output })
        }
        Command::Coverage(coverage) => coverage::coverage(&coverage),
        Command::Diff(diff) => diff::diff(&diff),
        Command::Unpack { folder } => unpack::unpack(&folder),
        Command::Repro(repro) => repro::repro(*repro, named_config),
        Command::Debug(debug) => debug::debug(*debug, named_config),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man(),
        Command::ClProgramTester { arguments } => tester::run(&arguments),
    };
    result.inspect_err(spoil)
}
