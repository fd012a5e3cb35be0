//! `bless`, which fills in a test's expected values from a device.

use std::path::Path;

use super::arguments::BlessArguments;
use super::run_arguments::RunArguments;
use super::selection::PathsName;
use super::settings::settings;
use crate::compare::Mode;
use crate::session::{self, Blessing, Conclusion, SessionError};

pub fn bless(arguments: BlessArguments, named_config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let BlessArguments { file, dry_run, platform, device, configuration, board } = arguments;
    let run = RunArguments {
        platform,
        device,
        configuration,
        board,
        compare: Some(Mode::Strict),
        ..RunArguments::default()
    };
    let blessing = if dry_run { Blessing::OnlyShown } else { Blessing::Written };
    session::bless(&settings(run, PathsName::Files, named_config)?, &file, blessing)
}
