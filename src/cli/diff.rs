//! `diff`, which needs neither a driver nor the tests.

use super::arguments::DiffArguments;
use crate::baseline::Diff;
use crate::outcome::Journal;
use crate::report::{describe_diff, print};
use crate::session::{Conclusion, SessionError};

pub fn diff(arguments: &DiffArguments) -> Result<Conclusion, SessionError> {
    let (old, new) = (Journal::load(&arguments.old)?, Journal::load(&arguments.new)?);
    let diff = Diff::between(&old, &new);
    print(&describe_diff(&diff, &old, &new))?;
    Ok(match diff.compared {
        _ if diff.has_regressions() || new.incompleteness().is_some() => Conclusion::Unexpected,
        0 => Conclusion::NothingRan,
        _ => Conclusion::AsExpected,
    })
}
