//! The signals that end a run early.

use std::fs::{self, File};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, getpid, kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag::{register, register_conditional_shutdown};
use signal_hook::iterator::Signals;

use crate::host::Stop;

/// How long a reader gets to take more output, once the run has been told to stop.
const READER_GRACE: Timespec = Timespec { tv_sec: 1, tv_nsec: 0 };

/// The first SIGINT, SIGTERM or SIGHUP winds the run down, and a second Ctrl-C ends it at once.
pub fn stop_on_signals() -> io::Result<Stop> {
    let (stop, interrupted) = (Stop::default(), Stop::default());
    register_conditional_shutdown(SIGINT, 128 + SIGINT, interrupted.0.clone())?;
    register(SIGINT, interrupted.0)?;
    let endings: Vec<i32> =
        [SIGINT, SIGTERM].into_iter().chain((!is_under_nohup()).then_some(SIGHUP)).collect();
    for &signal in &endings {
        register(signal, stop.0.clone())?;
    }
    // Once it is caught, a file size limit shows as a failed write, like a full disk.
    register(SIGXFSZ, Stop::default().0)?;
    let mut signals = Signals::new(endings)?;
    thread::Builder::new().name("signals".to_owned()).spawn(move || {
        signals.forever().next();
        while drop_stalled_output().is_ok() {
            thread::sleep(Duration::from_millis(200));
        }
    })?;
    Ok(stop)
}

fn is_under_nohup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}

/// A reader that has stopped reading, such as a pager, must not keep the reports from being written.
fn drop_stalled_output() -> io::Result<()> {
    let is_stalled =
        |stream: BorrowedFd| poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&READER_GRACE)) == Ok(0);
    let nowhere = File::options().write(true).open("/dev/null")?;
    if is_stalled(io::stdout().as_fd()) {
        rustix::stdio::dup2_stdout(&nowhere)?;
    }
    if is_stalled(io::stderr().as_fd()) {
        rustix::stdio::dup2_stderr(&nowhere)?;
    }
    // A caught signal makes the write that is stuck start again, on the new file.
    Ok(kill_process(getpid(), Signal::XFSZ)?)
}
