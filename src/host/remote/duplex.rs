//! Frames in both directions over two byte streams. Each end sends a heartbeat, so that a link which has
//! gone silent is told from a peer that is busy. Both queues are bounded.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::host::process::TICK;
use crate::host::stop::Stop;
use crate::protocol::frame::{self, CHUNK_BYTES};

const BEAT: Duration = Duration::from_millis(500);
const QUEUED: usize = 8;
/// How long a peer may take nothing in.
const LONGEST_BLOCKAGE: Duration = Duration::from_secs(60);

pub struct LinkLost;

pub struct Duplex<In> {
    pub outbox: Outbox,
    incoming: Receiver<In>,
}

/// Messages wait here until they are flushed: ssh leaves Nagle's algorithm on, so a second small write would stall.
#[derive(Clone)]
pub struct Outbox {
    pending: Arc<Mutex<Vec<u8>>>,
    /// `None` closes the stream.
    queue: SyncSender<Option<Vec<u8>>>,
    pub lost: Stop,
}

impl<In: DeserializeOwned + Send + 'static> Duplex<In> {
    /// The link is lost at a frame longer than `longest`, at one that makes no sense, and after `silence`.
    pub fn new(
        mut reader: impl Read + Send + 'static,
        mut writer: impl Write + Send + 'static,
        longest: u64,
        silence: Duration,
    ) -> io::Result<Self> {
        let ((queue, outgoing), (inbox, incoming)) = (mpsc::sync_channel(QUEUED), mpsc::sync_channel(QUEUED));
        let outbox = Outbox { pending: Arc::default(), queue, lost: Stop::default() };
        let (pulse, lost, quiet_beats) = (outbox.clone(), outbox.lost.clone(), Arc::new(AtomicU32::new(0)));
        let (beats, start) =
            (Arc::clone(&quiet_beats), |name: &str| thread::Builder::new().name(name.to_owned()));
        start("link reader").spawn(move || {
            let _ = read_frames(&mut reader, longest, &inbox, &quiet_beats);
            lost.request();
        })?;
        start("link writer").spawn(move || {
            outgoing.iter().map_while(|bytes| bytes).try_for_each(|bytes| writer.write_all(&bytes))
        })?;
        // It counts beats and not time, since this process may have been suspended.
        start("link pulse").spawn(move || {
            while !pulse.lost.is_requested() && BEAT * beats.fetch_add(1, Ordering::Relaxed) <= silence {
                pulse.append(&None::<()>);
                pulse.try_flush();
                thread::sleep(BEAT);
            }
            pulse.lost.request();
        })?;
        Ok(Self { outbox, incoming })
    }

    /// Waits for one tick.
    pub fn receive(&self) -> Result<Option<In>, LinkLost> {
        match self.incoming.recv_timeout(TICK) {
            Ok(message) => Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) if !self.outbox.lost.is_requested() => Ok(None),
            Err(_) => Err(LinkLost),
        }
    }
}

impl<In> Drop for Duplex<In> {
    fn drop(&mut self) {
        self.outbox.close();
    }
}

/// A heartbeat is `None`.
fn read_frames<In: DeserializeOwned>(
    reader: &mut impl Read,
    longest: u64,
    inbox: &SyncSender<In>,
    quiet_beats: &AtomicU32,
) -> io::Result<()> {
    let (mut received, mut scratch) = (Vec::new(), vec![0; 64 << 10]);
    while let count @ 1.. = reader.read(&mut scratch)? {
        quiet_beats.store(0, Ordering::Relaxed);
        received.extend(&scratch[..count]);
        while let Some(mut message) = frame::take::<Option<In>>(&mut received, longest)? {
            while let Some(Err(refusal)) = message.take().map(|it| inbox.try_send(it)) {
                let TrySendError::Full(returned) = refusal else { return Ok(()) };
                // The peer is not silent, but waiting for this end.
                quiet_beats.store(0, Ordering::Relaxed);
                message = Some(returned);
                thread::sleep(Duration::from_micros(200));
            }
        }
    }
    Ok(())
}

impl Outbox {
    /// A failure shows at the next `receive`.
    pub fn post(&self, message: &impl Serialize) {
        if self.append(&Some(message)) >= CHUNK_BYTES {
            self.flush();
        }
    }

    pub fn flush(&self) {
        let start = Instant::now();
        while !self.lost.is_requested() && !self.try_flush() {
            thread::sleep(Duration::from_micros(200));
            if start.elapsed() > LONGEST_BLOCKAGE {
                self.lost.request();
            }
        }
    }

    pub fn close(&self) {
        self.lost.request();
        let _ = self.queue.try_send(None);
    }

    /// Returns how many bytes are waiting.
    fn append(&self, message: &impl Serialize) -> usize {
        let frame = frame::encode(message).inspect_err(|_| self.lost.request()).unwrap_or_default();
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.extend(frame);
        pending.len()
    }

    fn try_flush(&self) -> bool {
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        if pending.is_empty() {
            return true;
        }
        match self.queue.try_send(Some(std::mem::take(&mut pending))) {
            Ok(()) => return true,
            Err(TrySendError::Full(bytes)) => *pending = bytes.unwrap_or_default(),
            Err(TrySendError::Disconnected(_)) => self.lost.request(),
        }
        false
    }
}
