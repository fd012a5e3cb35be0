//! The signals that end a run early.

use std::io;

use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

use crate::host::Stop;

/// The first SIGINT or SIGTERM winds the run down, and a second Ctrl-C ends it at once.
pub fn stop_on_signals() -> io::Result<Stop> {
    use signal_hook::flag::{register, register_conditional_shutdown};
    let (stop, interrupted) = (Stop::default(), Stop::default());
    register_conditional_shutdown(SIGINT, 128 + SIGINT, interrupted.0.clone())?;
    register(SIGINT, interrupted.0)?;
    for signal in [SIGINT, SIGTERM] {
        register(signal, stop.0.clone())?;
    }
    // Once it is caught, a file size limit shows as a failed write, like a full disk.
    register(SIGXFSZ, Stop::default().0)?;
    Ok(stop)
}
