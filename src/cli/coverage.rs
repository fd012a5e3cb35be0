//! `coverage`, which needs neither a driver nor the tests.

use super::arguments::CoverageArguments;
use crate::coverage::Coverage;
use crate::report::{describe_coverage, print};
use crate::session::{Conclusion, SessionError, merged_record};

pub fn coverage(arguments: &CoverageArguments) -> Result<Conclusion, SessionError> {
    let record = merged_record(&arguments.records)?;
    let targets = Coverage::of(&record);
    if targets.is_empty() {
        return Err(SessionError::NoCoverage);
    } else if let Some(cause) = record.incompleteness() {
        log::warn!("the run is incomplete: {cause}");
    }
    let json = || format!("{:#}\n", serde_json::json!({ "targets": targets }));
    print(&if arguments.json { json() } else { describe_coverage(&targets) })?;
    Ok(Conclusion::AsExpected)
}
