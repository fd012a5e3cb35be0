//! A worker on a board, as the host sees it. The relay owns the process and its deadline; this end
//! keeps a copy of the window, and holds all that comes back to what the request allows.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::board::Board;
use super::connection::Connection;
use super::duplex::LinkLost;
use super::message::{News, Order, WindowPiece};
use super::mirror::headers_of;
use crate::device::Phase;
use crate::host::capture::Captured;
use crate::host::launcher::Launcher;
use crate::host::process::{NoReply, Process, SUSPENSION};
use crate::host::stop::Stop;
use crate::host::transcript::{Transcript, TranscriptPart};
use crate::outcome::{Loss, Output, StackFrame};
use crate::plan::POISON;
use crate::protocol::frame::CHUNK_BYTES;
use crate::protocol::{Reply, Request};
use crate::script::CallLog;

const MOST_LOSS_BYTES: usize = 64 << 10;

pub struct RemoteProcess {
    board: Arc<Board>,
    /// `None` once it is of no more use.
    connection: Option<Connection>,
    stop: Stop,
    phase: Phase,
    /// The request that is not answered yet.
    open: Option<OpenRequest>,
    window: Vec<u8>,
    streams: [Captured; 2],
    transcript: Transcript,
    backtrace: Vec<StackFrame>,
    resident_bytes: Option<u64>,
}

struct OpenRequest {
    /// The part of the window that its answer may write, and how many more bytes.
    results: Range<usize>,
    room: usize,
    /// After this long with no result, the relay has failed to keep the deadline.
    patience: Duration,
    /// Its link was sound when it was sent, so a reboot may be its doing.
    may_have_run: bool,
}

impl RemoteProcess {
    pub(in crate::host) fn spawn(board: Arc<Board>, launcher: &Launcher) -> io::Result<Self> {
        let connection = board.take_connection(&launcher.stop)?;
        let (environment, wrapper) = (launcher.environment.clone(), launcher.watch.wrapper.clone());
        connection.link.outbox.post(&Order::<Request>::Spawn {
            environment,
            wrapper,
            folder: std::env::current_dir()?,
        });
        connection.link.outbox.flush();
        Ok(Self {
            board,
            connection: Some(connection),
            stop: launcher.stop.clone(),
            phase: Phase::Discovery,
            open: None,
            window: Vec::new(),
            streams: Default::default(),
            transcript: launcher.watch.transcript()?,
            backtrace: Vec::new(),
            resident_bytes: None,
        })
    }

    /// The next reply, or `None` for a clean exit.
    fn answer(&mut self) -> Result<Option<Reply>, NoReply> {
        let (mut waited, mut last_look) = (Duration::ZERO, Instant::now());
        loop {
            let (Some(connection), Some(open), false) =
                (&self.connection, &mut self.open, self.stop.is_requested())
            else {
                return Err(NoReply::Stopped);
            };
            waited += std::mem::replace(&mut last_look, Instant::now()).elapsed().min(SUSPENSION);
            match connection.link.receive() {
                Ok(None | Some(News::Output(..))) if waited > open.patience => return Err(self.dropped()),
                Ok(None) => {}
                Ok(Some(News::Output(stream, bytes))) => {
                    self.streams[stream as usize].push(&bytes);
                    self.transcript.add(&bytes);
                }
                Ok(Some(News::Window(WindowPiece { start, bytes }))) if open.takes(start, bytes.len()) => {
                    self.window[start..][..bytes.len()].copy_from_slice(&bytes);
                    (open.room, waited) = (open.room - bytes.len(), Duration::ZERO);
                }
                Ok(Some(News::Reply { reply, phase, resident_bytes })) if is_sound(&reply) => {
                    (self.phase, self.resident_bytes) = (phase, resident_bytes);
                    self.open.take_if(|_| reply.is_closing());
                    return Ok(Some(*reply));
                }
                Ok(Some(News::Exited)) if self.phase == Phase::Exit => {
                    self.open = None;
                    return Ok(None);
                }
                Ok(Some(News::Lost(phase, json))) if json.len() <= MOST_LOSS_BYTES => {
                    let Ok((loss, backtrace)) = serde_json::from_str(&json) else {
                        return Err(self.dropped());
                    };
                    (self.open, self.backtrace) = (None, backtrace);
                    return Err(NoReply::Lost { phase, loss });
                }
                Ok(Some(_)) | Err(LinkLost) => return Err(self.dropped()),
            }
        }
    }

    /// Waits for the board, and finds out whether it was only the link that went.
    fn dropped(&mut self) -> NoReply {
        log::info!("the link to the board has dropped, during {}", self.phase);
        let boot_id = self.connection.take().map(|it| it.greeting.boot_id.clone());
        let Ok(connection) = self.board.connect(&self.stop) else { return NoReply::Stopped };
        let has_rebooted = boot_id.as_ref() != Some(&connection.greeting.boot_id);
        self.board.put_back(connection);
        match self.phase {
            // No case was running.
            Phase::Release | Phase::Exit => NoReply::Stopped,
            phase if has_rebooted && self.open.as_ref().is_some_and(|it| it.may_have_run) => {
                NoReply::Lost { phase, loss: Loss::Reboot }
            }
            _ => NoReply::Stopped,
        }
    }
}

impl OpenRequest {
    fn takes(&self, start: usize, length: usize) -> bool {
        self.results.contains(&start) && (1..=self.room.min(self.results.end - start)).contains(&length)
    }
}

/// A worker has ruled these out itself, and the rest of clcheck relies on that.
fn is_sound(reply: &Reply) -> bool {
    match reply {
        Reply::Discovered(Ok(inventory), _) => inventory
            .devices
            .iter()
            .all(|it| it.absurdity().is_none() && it.location.platform < inventory.platforms.len()),
        Reply::Chunk(bytes) => !bytes.is_empty(),
        reply => !matches!(reply, Reply::Entering(_)),
    }
}

impl Process for RemoteProcess {
    fn phase(&self) -> Phase {
        self.phase
    }

    fn request(&mut self, request: &Request, phase: Phase, limit: Duration) -> Result<(), NoReply> {
        let (inputs, results) = match request {
            Request::Sweep { batch, start, .. } => {
                (*start..start + batch.input_bytes(), start + batch.input_bytes()..start + batch.bytes())
            }
            Request::Script(_) => (0..0, 0..CallLog::BYTES),
            _ => (0..0, 0..0),
        };
        self.window.resize(self.window.len().max(results.end), 0);
        if let Request::Sweep { .. } = request {
            // What lies there is an earlier batch's results, which may be right.
            self.window[results.clone()].fill(POISON);
        }
        let connection = self.connection.as_ref().ok_or(NoReply::Stopped)?;
        let (outbox, may_have_run) = (&connection.link.outbox, self.board.is_current(connection));
        for (start, bytes) in inputs.clone().step_by(CHUNK_BYTES).zip(self.window[inputs].chunks(CHUNK_BYTES))
        {
            outbox.post(&<Order>::Window(WindowPiece { start, bytes: bytes.to_vec() }));
        }
        if let Request::Build { recipe, .. } = request {
            headers_of(recipe, |path, bytes| outbox.post(&<Order>::Header(path, bytes)));
        }
        outbox.post(&Order::Ask { request, phase, limit });
        outbox.flush();
        let patience = 2 * limit + 4 * self.board.access.silence;
        (self.phase, self.open) =
            (phase, Some(OpenRequest { room: results.len(), results, patience, may_have_run }));
        Ok(())
    }

    fn reply(&mut self) -> Result<Reply, NoReply> {
        self.answer()?.ok_or_else(|| self.garbled())
    }

    fn extend_deadline(&mut self, _: Duration) {}

    fn window(&mut self, range: Range<usize>) -> io::Result<&mut [u8]> {
        self.window.try_reserve_exact(range.end.saturating_sub(self.window.len()))?;
        self.window.resize(self.window.len().max(range.end), 0);
        Ok(&mut self.window[range])
    }

    fn take_output_and_stdout(&mut self) -> (Output, Captured) {
        let ([stdout, stderr], backtrace) =
            (std::mem::take(&mut self.streams), std::mem::take(&mut self.backtrace));
        (Output { stdout: stdout.excerpt(), stderr: stderr.excerpt(), backtrace }, stdout)
    }

    fn add_to_transcript(&mut self, log: &str) {
        self.transcript.add(log.as_bytes());
    }

    fn take_transcript(&mut self) -> Option<TranscriptPart> {
        self.transcript.take_part()
    }

    fn resident_bytes(&self) -> Option<u64> {
        // Sums of it must not overflow.
        self.resident_bytes.map(|bytes| bytes.min(u64::MAX / 2))
    }

    fn await_exit(&mut self) -> Result<(), NoReply> {
        self.answer()?.map_or(Ok(()), |_| Err(self.garbled()))
    }

    fn garbled(&mut self) -> NoReply {
        self.connection = None;
        NoReply::Lost { phase: self.phase, loss: Loss::Garbled }
    }
}

impl Drop for RemoteProcess {
    /// A relay that is in the middle of a request is ended by closing its link.
    fn drop(&mut self) {
        if let Some(connection) = self.connection.take().filter(|_| self.open.is_none()) {
            connection.link.outbox.post(&<Order>::Kill);
            connection.link.outbox.flush();
            self.board.put_back(connection);
        }
    }
}
