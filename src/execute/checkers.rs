//! What Oclgrind and valgrind find. They say it only on standard error, which a kernel cannot write to.

use crate::device::Device;
use crate::device::quirks::{invalid_access_in, tells_of_own_failure};
use crate::outcome::{Attempt, Finding};
use crate::protocol::Guards;

pub fn judge_stderr(device: &Device, guards: Guards, attempt: &mut Attempt) {
    let stderr = &attempt.output.stderr;
    if guards == Guards::LeftToChecker && invalid_access_in(stderr).is_some() {
        attempt.add(Finding::InvalidAccess);
    } else if device.reports_faults_on_stderr() && tells_of_own_failure(stderr) {
        // It explains the wrong values, so it goes before them.
        attempt.add(Finding::SimulatorFailed);
        attempt.findings.rotate_right(1);
    } else if device.reports_faults_on_stderr() && !stderr.trim().is_empty() {
        attempt.add(Finding::DriverComplaint);
    }
}
