//! Builds a program, and holds the result and the log to what its test expects.

use std::sync::Arc;
use std::time::Duration;

use super::worker::{Worker, finding_of};
use crate::device::Phase;
use crate::host::NoReply;
use crate::outcome::Finding;
use crate::plan::{BuildExpectation, Program, ProgramId, Recipe};
use crate::protocol::{BuildReport, Reply, Request, RequestError};

impl Worker {
    pub fn build(
        &mut self,
        id: ProgramId,
        program: &Program,
        recipe: Recipe,
        limit: Duration,
    ) -> Result<Vec<Finding>, NoReply> {
        self.is_silenced |= program.silences_warnings();
        let Reply::Built(BuildReport { status, log }) =
            self.ask(&Request::Build { program: id, recipe }, Phase::Build, limit)?
        else {
            return Err(self.process.garbled());
        };
        let log: Arc<str> = log.into();
        if status.is_ok() {
            self.built.insert(id);
        }
        let fault = match (status, program.expectation) {
            (Ok(()), BuildExpectation::Builds) => None,
            (Ok(()), BuildExpectation::Fails) => Some(Finding::BuiltUnexpectedly),
            (Err(RequestError::Api { error, .. }), BuildExpectation::Fails) if error.rejects_program() => {
                None
            }
            (Err(RequestError::Api { error, .. }), _) if error.rejects_program() => {
                Some(Finding::BuildFailed { error, log: log.clone() })
            }
            (Err(error), _) => Some(finding_of(error, Phase::Build)),
        };
        let unmatched = program.log_patterns.iter().filter(|(_, pattern)| !pattern.is_match(&log));
        let unmatched = unmatched.map(|(line, pattern)| Finding::LogMismatch {
            line: *line,
            pattern: pattern.to_string(),
            log: log.clone(),
        });
        Ok(fault.map_or_else(|| unmatched.collect(), |fault| vec![fault]))
    }
}
