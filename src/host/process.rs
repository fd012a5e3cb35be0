//! One worker as an operating-system process: its socket, its output, its deadline and its end.
//! No call here waits without a deadline, or after the run has been told to stop.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::capture::{Capture, Captured};
use super::stop::Stop;
use crate::device::Phase;
use crate::outcome::{Loss, Output};
use crate::protocol::{Reply, Request, Window, frame};

/// How often a waiting thread looks at the stop flag.
const TICK: Duration = Duration::from_millis(50);
/// How long a dying worker is waited for. One stuck inside a kernel driver is then left behind.
const EXIT_GRACE: Duration = Duration::from_secs(5);

/// Why there will be no reply. The worker is gone either way.
pub enum NoReply {
    Lost { phase: Phase, loss: Loss },
    Stopped,
}

pub struct Process {
    child: Child,
    is_killed: bool,
    socket: UnixStream,
    pub window: Window,
    received: Vec<u8>,
    scratch: Vec<u8>,
    streams: [Capture; 2],
    stop: Stop,
    phase: Phase,
    limit: Duration,
    since: Instant,
}

impl Process {
    /// Starts `command` in a process group of its own, with the socket as its standard input.
    pub(super) fn spawn(mut command: Command, stop: Stop) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let window = Window::offer(&socket)?;
        socket.set_nonblocking(true)?;
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.process_group(0).spawn()?;
        log::debug!("started worker {}", child.id());
        Ok(Self {
            streams: [
                Capture::new(child.stdout.take().map(Into::into))?,
                Capture::new(child.stderr.take().map(Into::into))?,
            ],
            child,
            is_killed: false,
            socket,
            window,
            received: Vec::new(),
            scratch: vec![0; 64 << 10],
            stop,
            phase: Phase::Discovery,
            limit: Duration::ZERO,
            since: Instant::now(),
        })
    }

    /// What the worker last said that it was doing.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Sends a request that begins in `phase` and must be over within `limit`.
    pub fn request(&mut self, request: &Request, phase: Phase, limit: Duration) -> Result<(), NoReply> {
        (self.phase, self.limit, self.since) = (phase, limit, Instant::now());
        let frame = frame::encode(request).map_err(|_| self.garbled())?;
        let mut rest = &frame[..];
        while !rest.is_empty() {
            match self.socket.write(rest) {
                Ok(count) => rest = &rest[count..],
                Err(error) if is_transient(&error) => self.wait_for_socket(PollFlags::OUT)?,
                Err(_) => return Err(self.died()),
            }
        }
        Ok(())
    }

    /// The next reply, other than news of a phase.
    pub fn reply(&mut self) -> Result<Reply, NoReply> {
        loop {
            match frame::take(&mut self.received).map_err(|_| self.garbled())? {
                Some(Reply::Entering(phase)) => {
                    // A worker that repeats a quick launch is never silent, and its time runs out too.
                    if std::mem::replace(&mut self.phase, phase) == Phase::Setup {
                        self.enforce_deadline()?;
                    }
                }
                Some(reply) => return Ok(reply),
                None => {
                    self.wait_for_socket(PollFlags::IN)?;
                    match self.socket.read(&mut self.scratch) {
                        Ok(count @ 1..) => self.received.extend(&self.scratch[..count]),
                        Err(error) if is_transient(&error) => {}
                        _ => return Err(self.died()),
                    }
                }
            }
        }
    }

    /// Keeps time that the supervisor spent itself from counting against the worker.
    pub fn extend_deadline(&mut self, time: Duration) {
        self.since += time;
    }

    /// What has been written to stdout and stderr since the last call.
    pub fn take_streams(&mut self) -> [Captured; 2] {
        self.streams.each_mut().map(|stream| {
            stream.drain(&mut self.scratch);
            stream.take()
        })
    }

    pub fn take_output(&mut self) -> Output {
        let [stdout, stderr] = self.take_streams().map(|stream| stream.excerpt());
        Output { stdout, stderr }
    }

    pub fn resident_bytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/statm", self.child.id())).ok()?;
        Some(status.split(' ').nth(1)?.parse::<u64>().ok()? * rustix::param::page_size() as u64)
    }

    /// Waits for the end of a worker that was asked to exit.
    pub fn await_exit(&mut self) -> Result<(), NoReply> {
        while !self.has_ended() {
            self.enforce_deadline()?;
            self.poll(None, Duration::from_millis(2));
        }
        match self.kill() {
            Loss::Exited { status: 0 } => Ok(()),
            loss => Err(self.lost(loss)),
        }
    }

    /// Ends a worker whose reply makes no sense.
    pub fn garbled(&mut self) -> NoReply {
        self.kill();
        self.lost(Loss::Garbled)
    }

    fn wait_for_socket(&mut self, wanted: PollFlags) -> Result<(), NoReply> {
        loop {
            // Polling comes first, so a reply that waited while this process was suspended still counts.
            if self.poll(Some(wanted), TICK) {
                return Ok(());
            }
            self.enforce_deadline()?;
            // A child of the driver's may hold the socket open after the worker has died.
            if self.has_ended() && !self.poll(Some(wanted), Duration::ZERO) {
                return Err(self.died());
            }
        }
    }

    /// Ends the worker if the run is stopping or the deadline has passed.
    fn enforce_deadline(&mut self) -> Result<(), NoReply> {
        if !self.stop.is_requested() && self.since.elapsed() <= self.limit {
            return Ok(());
        }
        self.kill();
        Err(self.lost(Loss::Deadline { milliseconds: self.limit.as_millis() as u64 }))
    }

    /// Waits until the socket is ready, draining the output meanwhile. Returns whether it is.
    fn poll(&mut self, socket: Option<PollFlags>, most: Duration) -> bool {
        let pipes = self.streams.iter().filter_map(|stream| stream.pipe.as_ref());
        let mut watched: Vec<PollFd> = pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        let pipe_count = watched.len();
        watched.extend(socket.map(|wanted| PollFd::from_borrowed_fd(self.socket.as_fd(), wanted)));
        let _ = poll(&mut watched, Timespec::try_from(most).ok().as_ref());
        let any_ready = |some: &[PollFd]| some.iter().any(|one| !one.revents().is_empty());
        let (has_output, is_ready) = (any_ready(&watched[..pipe_count]), any_ready(&watched[pipe_count..]));
        if has_output {
            self.streams.iter_mut().for_each(|stream| stream.drain(&mut self.scratch));
        }
        is_ready
    }

    /// Does not reap, so that the process id still names this worker's group.
    fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.is_killed || !matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(None))
    }

    fn await_end(&self) -> bool {
        let start = Instant::now();
        while !self.has_ended() && start.elapsed() < EXIT_GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        self.has_ended()
    }

    /// The socket has closed, so the worker is dead or about to be.
    fn died(&mut self) -> NoReply {
        if !self.await_end() {
            return self.garbled();
        }
        let loss = self.kill();
        self.lost(loss)
    }

    fn lost(&self, loss: Loss) -> NoReply {
        if self.stop.is_requested() {
            return NoReply::Stopped;
        }
        log::info!("worker {} {loss} during {}", self.child.id(), self.phase);
        NoReply::Lost { phase: self.phase, loss }
    }

    /// Kills the worker's whole process group, and says how the worker itself ended.
    fn kill(&mut self) -> Loss {
        if !self.is_killed {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            self.await_end();
            self.is_killed = true;
        }
        let status = self.child.try_wait().ok().flatten();
        match (status.and_then(|status| status.signal()), status.and_then(|status| status.code())) {
            (Some(number), _) => Loss::Signal {
                number,
                name: signal_hook::low_level::signal_name(number).unwrap_or("a signal").to_owned(),
            },
            (None, Some(status)) => Loss::Exited { status },
            (None, None) => Loss::Garbled,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
