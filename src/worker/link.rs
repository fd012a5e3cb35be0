//! A worker's end of the socket, and its tie to the supervisor's life.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::ops::Range;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Signal};

use crate::device::Phase;
use crate::protocol::{Reply, Request, Window, frame};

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

        // The kernel closes the supervisor's end even after SIGKILL, and this thread wakes whatever
        // the driver is doing. A stopped worker is continued first.
        process::set_parent_process_death_signal(Some(Signal::CONT))?;
        let watched = socket.try_clone()?;
        thread::Builder::new().name("watchdog".to_owned()).spawn(move || {
            while poll(&mut [PollFd::new(&watched, PollFlags::RDHUP)], None).is_err() {}
            die();
        })?;
        Ok(Self { window: Window::accept(&socket)?, socket: BufReader::new(socket), phase: Phase::Discovery })
    }

    pub fn receive(&mut self) -> Request {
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

/// Ends this worker and whatever its driver has started: they are one process group.
fn die() -> ! {
    if process::getpgrp() == process::getpid() {
        let _ = process::kill_current_process_group(Signal::KILL);
    }
    std::process::abort()
}
