//! A worker's end of the socket, and its tie to the supervisor's life.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::ops::Range;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Signal};

use crate::device::Phase;
use crate::driver::{reclaim_aborts, trace_faults, trace_hang};
use crate::protocol::{Reply, Request, SharedFiles, Window, frame};

pub struct Link {
    socket: BufReader<UnixStream>,
    window: Window,
    phase: Phase,
}

impl Link {
    /// Takes the socket off standard input, where a driver or its children could read from it.
    pub fn take_over() -> io::Result<Self> {
        let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        socket.peer_addr()?;
        rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;

        let SharedFiles { window, trace, .. } = SharedFiles::accept(&socket)?;
        trace_faults(trace);

        // The supervisor closes its end at a deadline, and the kernel does so even after SIGKILL. This
        // thread wakes whatever the driver is doing. A stopped worker is continued first.
        process::set_parent_process_death_signal(Some(Signal::CONT))?;
        let watched = socket.try_clone()?;
        thread::Builder::new().name("watchdog".to_owned()).spawn(move || {
            while poll(&mut [PollFd::new(&watched, PollFlags::RDHUP)], None).is_err() {}
            trace_hang();
            die();
        })?;
        Ok(Self::over(socket, window))
    }

    /// For a worker under a debugger, which sees to its signals and its end.
    pub fn connect(path: &Path) -> io::Result<Self> {
        let socket = UnixStream::connect(path)?;
        let SharedFiles { window, streams, .. } = SharedFiles::accept(&socket)?;
        if let [stdout, stderr] = &streams[..] {
            rustix::stdio::dup2_stdout(stdout)?;
            rustix::stdio::dup2_stderr(stderr)?;
        }
        Ok(Self::over(socket, window))
    }

    fn over(socket: UnixStream, window: File) -> Self {
        Self { socket: BufReader::new(socket), window: Window::new(window), phase: Phase::Discovery }
    }

    pub fn receive(&mut self) -> Request {
        reclaim_aborts();
        frame::read(&mut self.socket).unwrap_or_else(|_| die())
    }

    pub fn send(&mut self, reply: &Reply) {
        if frame::encode(reply).and_then(|frame| self.socket.get_mut().write_all(&frame)).is_err() {
            die();
        }
    }

    pub fn window(&mut self, range: Range<usize>) -> &mut [u8] {
        self.window.bytes(range).unwrap_or_else(|_| die())
    }

    /// Notes a phase that the supervisor assumes from its own request.
    pub fn begin(&mut self, phase: Phase) {
        self.phase = phase;
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn enter(&mut self, phase: Phase) {
        if std::mem::replace(&mut self.phase, phase) != phase {
            self.send(&Reply::Entering(phase));
        }
    }
}

/// Ends this worker and whatever its driver has started: they are one process group, unless a wrapper leads it.
fn die() -> ! {
    if process::getpgrp() == process::getpid() {
        let _ = process::kill_current_process_group(Signal::KILL);
    }
    let _ = process::kill_process(process::getpid(), Signal::KILL);
    std::process::abort()
}
