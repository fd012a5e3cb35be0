//! The one definition of the command line. Doc comments here are the text of `--help`.

mod commands;
mod run;

pub use commands::{
    ApiArguments, Arguments, BlessArguments, BuiltinsArguments, CheckArguments, Command, DebugArguments,
    DiffArguments, FuzzArguments, ListArguments, ReduceArguments, ReportArguments, ReproArguments,
};
pub use run::{JudgingFiles, RunArguments, SelectionArguments, TestArguments, TreeArguments};
