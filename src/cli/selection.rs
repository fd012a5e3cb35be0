//! Merges flags, `runner.toml` and the defaults into the tests that a command is about.

use std::path::Path;

use super::run_arguments::{SelectionArguments, TestArguments, TreeArguments};
use crate::config::Config;
use crate::outcome::Journal;
use crate::plan::{ExternalSuite, Pattern};
use crate::session::{Failures, SessionError};
use crate::source::{CtsTree, EarlierTimes, ExternalTrees, Selection, SuiteName, TestRequest};

/// What a command's `PATH` arguments name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathsName {
    Files,
    Builtins,
    Api,
    /// It takes none.
    Seeds,
}

pub fn select(
    arguments: SelectionArguments,
    failures: Option<&Failures>,
    config: &Config,
) -> Result<Selection, SessionError> {
    let either = |flags: Vec<Pattern>, file: &[Pattern]| if flags.is_empty() { file.to_vec() } else { flags };
    let record = arguments.times.as_ref().or(config.times.as_ref());
    Ok(Selection {
        times: record.map_or(Ok(None), |path| earlier_times(path, arguments.shard.is_some()))?,
        filter: either(arguments.filter, &config.filter),
        exclude: either(arguments.exclude, &config.exclude),
        tags: if arguments.tag.is_empty() { config.tag.0.clone() } else { arguments.tag },
        only: failures.map(|failures| failures.cases.clone()),
        shard: arguments.shard,
    })
}

/// A first run has no record yet, and only its order suffers. Shards that went by different times would leave cases out.
fn earlier_times(path: &Path, is_sharded: bool) -> Result<Option<EarlierTimes>, SessionError> {
    let cause = match Journal::load(path) {
        Ok(record) if !is_sharded || record.header.shard.is_none() => {
            return Ok(Some(EarlierTimes::of(&record)));
        }
        Ok(_) => format!(
            "{} holds one shard; give every shard the record that `clcheck report --output` merges",
            path.display()
        ),
        Err(error) if is_sharded => error.to_string(),
        Err(error) => {
            log::warn!("there are no earlier times: {error}");
            return Ok(None);
        }
    };
    Err(SessionError::BadOption { option: "--times", cause })
}

/// The trees that the flags name, and those of `runner.toml`.
fn trees(arguments: TreeArguments, config: &Config) -> [ExternalTrees; 2] {
    let TreeArguments { piglit, cts, cts_list, cts_wimpy } = arguments;
    let tree = |folder| CtsTree {
        folder,
        list: cts_list.clone().or_else(|| config.cts_list.clone()),
        is_wimpy: cts_wimpy || config.cts_wimpy,
        environment: config.env.clone(),
    };
    [(piglit, cts), (config.piglit.clone(), config.cts.clone())].map(|(piglit, cts)| ExternalTrees {
        piglit,
        cts: cts.map(tree),
        ..ExternalTrees::default()
    })
}

/// The tests that the flags name, or else those of a rerun's record, of `runner.toml` or of the bundled suite.
pub fn tests(
    (arguments, tree_arguments): (TestArguments, TreeArguments),
    paths_name: PathsName,
    failures: Option<&Failures>,
    config: &Config,
) -> Result<TestRequest, SessionError> {
    let TestArguments { paths, program, suite: suites, depth, seeds } = arguments;
    let has_cts_flags = tree_arguments.cts_list.is_some() || tree_arguments.cts_wimpy;
    let [trees, usual_trees] = trees(tree_arguments, config);
    let mut tests = TestRequest {
        trees,
        suites,
        program,
        seeds: seeds.map(|it| it.closed(None)).unwrap_or_default(),
        depth: depth.or(config.depth).unwrap_or_default(),
        ..TestRequest::default()
    };
    match paths_name {
        PathsName::Files => {
            tests.paths = paths;
            tests.find_picks(&config.paths, &usual_trees);
        }
        PathsName::Builtins if paths.is_empty() => tests.suites.push(SuiteName::Builtins),
        PathsName::Builtins => tests.builtins = paths,
        PathsName::Api if paths.is_empty() => tests.suites.push(SuiteName::Api),
        PathsName::Api => tests.api = paths,
        PathsName::Seeds => tests.suites.push(SuiteName::Fuzz),
    }
    if let Some(failures) = failures {
        if tests.takes_only_trees() && tests.picks.is_empty() {
            // A record may come from anywhere, so it never says which programs to start.
            for origin in &failures.trees {
                if !tests.trees.fall_back_on(&usual_trees, origin.suite) {
                    let flags = shlex::try_join(origin.flags.iter().map(String::as_str)).unwrap_or_default();
                    let cause =
                        format!("that run had `{flags}`, which is not taken from a record; give it yourself");
                    return Err(SessionError::BadOption { option: "--rerun-failed", cause });
                }
            }
            (tests.paths, tests.suites, tests.seeds) =
                (failures.paths.clone(), failures.suites.clone(), failures.seeds());
        } else if tests.seeds.is_empty() && tests.takes_whole(SuiteName::Fuzz) {
            tests.seeds = failures.seeds();
        }
    }
    if tests.is_empty() {
        (tests.paths, tests.suites, tests.trees) =
            (config.paths.clone(), config.suite.0.clone(), usual_trees);
    }
    if tests.is_empty() {
        tests.suites.push(SuiteName::Language);
    }
    if has_cts_flags && !tests.trees.has(ExternalSuite::Cts) {
        let cause = "this run does not take in the CTS; add --cts BUILD_DIR".to_owned();
        return Err(SessionError::BadOption { option: "--cts-list or --cts-wimpy", cause });
    }
    Ok(tests)
}
