//! One worker as a process of this machine: its socket, its output, its deadline and its end.

use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::net::Shutdown;
use std::ops::Range;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::backtrace;
use super::capture::{Capture, Captured, OutputStream};
use super::child::{EXIT_GRACE, GroupLeader};
use super::process::{NoReply, Process, SUSPENSION, TICK};
use super::stop::Stop;
use super::transcript::{Transcript, TranscriptPart};
use crate::device::Phase;
use crate::outcome::{Loss, Output};
use crate::protocol::{Reply, Request, SharedFiles, Window, frame};

/// How long a hung worker gets to leave its backtrace.
const TRACE_GRACE: Duration = Duration::from_millis(1500);

pub type OutputListener = Box<dyn Fn(OutputStream, &[u8]) + Send>;

pub struct LocalProcess {
    /// `None` for a worker that a debugger has started.
    child: Option<GroupLeader>,
    socket: UnixStream,
    window: Window,
    trace: File,
    transcript: Transcript,
    pub(super) listener: Option<OutputListener>,
    received: Vec<u8>,
    scratch: Vec<u8>,
    streams: [Capture; 2],
    stop: Stop,
    phase: Phase,
    limit: Duration,
    since: Instant,
    /// When the deadline was last looked at.
    last_look: Instant,
}

impl LocalProcess {
    /// Starts `command` in a process group of its own, with the socket as its standard input.
    pub(super) fn spawn(mut command: Command, transcript: Transcript, stop: Stop) -> io::Result<Self> {
        let ((socket, theirs), stdout, stderr) = (UnixStream::pair()?, io::pipe()?, io::pipe()?);
        let files = SharedFiles::offer(&socket, &[])?;
        command.stdin(OwnedFd::from(theirs)).stdout(stdout.1).stderr(stderr.1);
        Self::new(Some(GroupLeader::spawn(command)?), socket, files, [stdout.0, stderr.0], transcript, stop)
    }

    /// Takes up a worker that a debugger has started. Its end before a verdict is the user's doing, and no finding.
    pub(super) fn adopt(socket: UnixStream, transcript: Transcript, stop: Stop) -> io::Result<Self> {
        let (stdout, stderr) = (io::pipe()?, io::pipe()?);
        let files = SharedFiles::offer(&socket, &[stdout.1.as_fd(), stderr.1.as_fd()])?;
        Self::new(None, socket, files, [stdout.0, stderr.0], transcript, stop)
    }

    fn new(
        child: Option<GroupLeader>,
        socket: UnixStream,
        files: SharedFiles,
        [stdout, stderr]: [PipeReader; 2],
        transcript: Transcript,
        stop: Stop,
    ) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self {
            streams: [Capture::new(stdout)?, Capture::new(stderr)?],
            child,
            socket,
            window: Window::new(files.window),
            trace: files.trace,
            transcript,
            listener: None,
            received: Vec::new(),
            scratch: vec![0; 64 << 10],
            stop,
            phase: Phase::Discovery,
            limit: Duration::ZERO,
            since: Instant::now(),
            last_look: Instant::now(),
        })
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
        let unwatched = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        if unwatched > SUSPENSION {
            self.since += unwatched;
        }
        if !self.stop.is_requested() && self.since.elapsed() <= self.limit {
            return Ok(());
        }
        if let Some(child) = self.child.as_ref().filter(|_| !self.stop.is_requested()) {
            // At this, its watchdog takes a backtrace and ends it.
            let _ = self.socket.shutdown(Shutdown::Write);
            child.await_end(TRACE_GRACE);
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
            self.drain();
        }
        is_ready
    }

    fn drain(&mut self) {
        for (capture, stream) in self.streams.iter_mut().zip([OutputStream::Stdout, OutputStream::Stderr]) {
            capture.drain(&mut self.scratch, |bytes| {
                self.transcript.add(bytes);
                self.listener.iter().for_each(|listen| listen(stream, bytes));
            });
        }
    }

    fn has_ended(&self) -> bool {
        self.child.as_ref().is_some_and(GroupLeader::has_ended)
    }

    /// The socket has closed, so the worker is dead or about to be.
    fn died(&mut self) -> NoReply {
        if !self.child.as_ref().is_some_and(|child| child.await_end(EXIT_GRACE)) {
            return self.garbled();
        }
        let loss = self.kill();
        self.lost(loss)
    }

    fn lost(&self, loss: Loss) -> NoReply {
        match &self.child {
            _ if self.stop.is_requested() => return NoReply::Stopped,
            Some(child) => log::info!("worker {} {loss} during {}", child.id(), self.phase),
            None if matches!(self.phase, Phase::Release | Phase::Exit) => {}
            None => return NoReply::Stopped,
        }
        NoReply::Lost { phase: self.phase, loss }
    }

    fn kill(&mut self) -> Loss {
        self.child.as_mut().map_or(Loss::Garbled, GroupLeader::kill)
    }
}

impl Process for LocalProcess {
    fn phase(&self) -> Phase {
        self.phase
    }

    fn request(&mut self, request: &Request, phase: Phase, limit: Duration) -> Result<(), NoReply> {
        (self.phase, self.limit, self.since) = (phase, limit, Instant::now());
        self.last_look = self.since;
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

    fn reply(&mut self) -> Result<Reply, NoReply> {
        loop {
            match frame::take(&mut self.received, frame::LONGEST_REPLY).map_err(|_| self.garbled())? {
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

    fn extend_deadline(&mut self, time: Duration) {
        self.since += time;
        self.last_look = Instant::now();
    }

    fn take_output_and_stdout(&mut self) -> (Output, Captured) {
        self.drain();
        let [stdout, stderr] = self.streams.each_mut().map(Capture::take);
        let backtrace = if self.has_ended() { backtrace::read(&self.trace) } else { Vec::new() };
        (Output { stdout: stdout.excerpt(), stderr: stderr.excerpt(), backtrace }, stdout)
    }

    fn add_to_transcript(&mut self, log: &str) {
        self.drain();
        self.transcript.add(log.as_bytes());
    }

    fn resident_bytes(&self) -> Option<u64> {
        self.child.as_ref()?.resident_bytes()
    }

    fn await_exit(&mut self) -> Result<(), NoReply> {
        if self.child.is_none() {
            let Reply::Released = self.reply()? else { return Err(self.garbled()) };
            // Its socket closes when it exits.
            return self.wait_for_socket(PollFlags::IN);
        }
        while !self.has_ended() {
            self.enforce_deadline()?;
            self.poll(None, Duration::from_millis(2));
        }
        self.drain();
        match self.kill() {
            Loss::Exited { status: 0 } => Ok(()),
            loss => Err(self.lost(loss)),
        }
    }

    fn garbled(&mut self) -> NoReply {
        self.kill();
        self.lost(Loss::Garbled)
    }

    fn window(&mut self, range: Range<usize>) -> io::Result<&mut [u8]> {
        self.window.bytes(range)
    }

    fn take_transcript(&mut self) -> Option<TranscriptPart> {
        self.transcript.take_part()
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
