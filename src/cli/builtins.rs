//! `builtins`: a run whose suite is generated, or with `--emit`, a sample of it written as files.

use std::fs;
use std::path::Path;

use rayon::prelude::*;

use super::arguments::BuiltinsArguments;
use super::error::{Error, Status};
use super::run;
use super::settings::{load_suite, select};
use super::start::print;
use crate::builtins::{self, ID_PREFIX};
use crate::config::Config;
use crate::format::Strictness;
use crate::suite::CONFIG_FILE;

pub fn run(
    arguments: BuiltinsArguments,
    config: Config,
    named_config: Option<&Path>,
) -> Result<Status, Error> {
    let BuiltinsArguments { mut run, depth, emit } = arguments;
    run.suite.builtins = Some(depth);
    let Some(folder) = emit else { return run::run(run, config, named_config) };
    let (selection, ..) = select(run.selection, &mut run.suite, &config)?;
    let suite = load_suite(&run.suite, &config, &selection, Strictness::Normal)?;
    let cases: Vec<_> =
        suite.files.iter().flat_map(|file| file.cases().iter().map(|case| (&file.id, &case.name))).collect();
    let write = |path: &Path, text: &str| {
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
        written.map_err(|error| Error::Usage(format!("cannot write {}: {error}", path.display())))
    };
    let written = cases.into_par_iter().map(|(id, case)| {
        let path = folder.join(format!("{}-{case}.cl", id.as_str().trim_start_matches(ID_PREFIX)));
        builtins::sample(id, case).map_or(Ok(0), |text| write(&path, &text).map(|()| 1))
    });
    let count = written.sum::<Result<usize, Error>>()?;
    if !folder.join(CONFIG_FILE).exists() {
        write(&folder.join(CONFIG_FILE), "# Marks the suite's root.\n")?;
    }
    print(&format!("Wrote {count} test files to {}\n", folder.display()))?;
    Ok(Status::AsExpected)
}
