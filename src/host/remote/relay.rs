//! The far end of a connection. It owns one worker at a time, holds it to its deadlines, and passes on all
//! that it says. It ends with its link, and leaves no process and no file.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::duplex::{Duplex, Outbox};
use super::message::{Greeting, News, Order, WindowPiece};
use super::mirror::Mirror;
use crate::device::Phase;
use crate::host::capture::OutputStream;
use crate::host::launcher::{Launcher, Watch};
use crate::host::local::LocalProcess;
use crate::host::machine;
use crate::host::process::{NoReply, Process};
use crate::outcome::{Loss, StackFrame};
use crate::protocol::frame::CHUNK_BYTES;
use crate::protocol::{Reply, Request};
use crate::script::{CallLog, ScriptEnd};

/// A host that is silent for this long is gone, though the link has not closed.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

pub fn relay() -> io::Result<()> {
    let mirror = Mirror::new()?;
    let orders = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut news = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    news.write_all(format!("{}\n", Greeting::of_this_machine()).as_bytes())?;
    let link = Duplex::<Order>::new(orders, news, u64::MAX, LONGEST_SILENCE)?;
    let outbox = &link.outbox;
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, outbox.lost.0.clone())?;
    }
    let no_worker = || Err(io::Error::other("there is no worker"));
    let mut worker = no_worker();
    while let Ok(order) = link.receive() {
        match (order, &mut worker) {
            _ if outbox.lost.is_requested() => break,
            (None, _) | (Some(Order::Window(_)), Err(_)) => {}
            (Some(Order::Spawn { environment, wrapper, folder }), _) => {
                let watch = Watch { wrapper, ..Watch::default() };
                let launcher = Launcher { environment, watch, stop: outbox.lost.clone(), board: None };
                worker = launcher
                    .spawn_in(Some(&mirror.add_folder(&folder)?))
                    .map(|it| listened_to(it, outbox.clone()));
            }
            (Some(Order::Header(path, bytes)), _) => {
                mirror.add_header(&path, &bytes)?;
            }
            (Some(Order::Window(WindowPiece { start, bytes })), Ok(worker)) => {
                worker.window(start..start + bytes.len())?.copy_from_slice(&bytes);
            }
            (Some(Order::Kill), _) => {
                worker = no_worker();
            }
            (Some(Order::Ask { request, phase, limit }), Ok(worker)) => {
                Exchange { worker, outbox, mirror: &mirror }.carry_out(request, phase, limit)?;
            }
            (Some(Order::Ask { phase, .. }), Err(error)) => {
                outbox.post(&News::Output(OutputStream::Stderr, error.to_string().into_bytes()));
                outbox.post(&lost(phase, Loss::Exited { status: 127 }, Vec::new())?);
            }
            (Some(Order::Digest(paths)), _) => outbox.post(&News::Digests(machine::digests(&paths))),
        }
        outbox.flush();
    }
    Ok(())
}

fn listened_to(mut worker: LocalProcess, outbox: Outbox) -> LocalProcess {
    worker.listener = Some(Box::new(move |stream, bytes| outbox.post(&News::Output(stream, bytes.to_vec()))));
    worker
}

fn lost(phase: Phase, loss: Loss, backtrace: Vec<StackFrame>) -> io::Result<News> {
    Ok(News::Lost(phase, serde_json::to_string(&(loss, backtrace))?))
}

/// One request, and all that answers it.
struct Exchange<'r> {
    worker: &'r mut LocalProcess,
    outbox: &'r Outbox,
    mirror: &'r Mirror,
}

impl Exchange<'_> {
    fn carry_out(&mut self, mut request: Request, phase: Phase, limit: Duration) -> io::Result<()> {
        match &mut request {
            Request::Build { recipe, .. } => self.mirror.redirect(recipe),
            Request::Script(_) => CallLog(self.worker.window(0..CallLog::BYTES)?).rewind(0),
            _ => {}
        }
        let end = self.worker.request(&request, phase, limit).and_then(|()| self.closing_reply(&request));
        // What it printed must get there before its last word.
        let backtrace = self.worker.take_output().backtrace;
        match (&request, &end) {
            (Request::Sweep { batch, start, .. }, Ok(Some(Reply::Swept(Ok(twins))))) => {
                for form in (0..batch.families.len()).filter(|&form| twins.get(form) == Some(&form)) {
                    for range in
                        (0..batch.output_row_bytes.len()).map(|column| batch.form_output(column, form))
                    {
                        self.send_window(start + range.start..start + range.end)?;
                    }
                }
            }
            (_, Ok(Some(Reply::ScriptEnded(ScriptEnd::Passed { .. } | ScriptEnd::Lacks(_))))) => {}
            (Request::Script(_), _) => self.send_window(0..CallLog::BYTES)?,
            _ => {}
        }
        match end {
            Ok(Some(reply)) => self.send(reply),
            Ok(None) => self.outbox.post(&News::Exited),
            Err(NoReply::Lost { phase, loss }) => self.outbox.post(&lost(phase, loss, backtrace)?),
            Err(NoReply::Stopped) => {}
        }
        Ok(())
    }

    /// Passes on those before it. An exit has none.
    fn closing_reply(&mut self, request: &Request) -> Result<Option<Reply>, NoReply> {
        if let Request::Exit = request {
            return self.worker.await_exit().map(|()| None);
        }
        loop {
            let (reply, since) = (self.worker.reply()?, Instant::now());
            if reply.is_closing() {
                return Ok(Some(reply));
            }
            self.send(reply);
            self.worker.extend_deadline(since.elapsed());
        }
    }

    fn send(&self, mut reply: Reply) {
        if let Reply::Built(report) = &mut reply {
            report.log = self.mirror.without_root(&report.log);
        }
        let resident_bytes = reply.is_closing().then(|| self.worker.resident_bytes()).flatten();
        self.outbox.post(&News::Reply { reply: Box::new(reply), phase: self.worker.phase(), resident_bytes });
    }

    fn send_window(&mut self, range: Range<usize>) -> io::Result<()> {
        for (start, bytes) in
            range.clone().step_by(CHUNK_BYTES).zip(self.worker.window(range)?.chunks(CHUNK_BYTES))
        {
            self.outbox.post(&News::Window(WindowPiece { start, bytes: bytes.to_vec() }));
        }
        Ok(())
    }
}
