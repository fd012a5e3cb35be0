//! Runs a case's sweeps in a worker, batch by batch. The window holds two batches, so the device
//! works on one while every core judges the other and then refills it. Each has its own deadline.

use std::ops::Range;
use std::thread;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::executor::Deadlines;
use super::worker::finding_of;
use crate::compare::{Results, Tally, judge_batch};
use crate::device::{Device, DeviceKind, Phase};
use crate::host::{NoReply, Process};
use crate::outcome::{Attempt, Finding, Outcome};
use crate::plan::{Arithmetic, Batch, Column, Depth, ProgramId, Rows, Rules, SkipReason, Sweep};
use crate::protocol::{Reply, Request, Transfer};

/// A batch of this size stays in a CPU's cache.
const BATCH_BYTES: usize = 8 << 20;
/// A long sweep on a GPU needs larger batches to hide the cost of each launch. It has at least so many.
const MOST_BULK_BATCH_BYTES: usize = 320 << 20;
const BULK_BATCHES: usize = 32;
/// A simulator takes a thousand times as long for each row.
const SIMULATOR_BATCH_BYTES: usize = 256 << 10;

pub struct Sweeper<'a> {
    pub process: &'a mut dyn Process,
    pub device: &'a Device,
    pub arithmetic: Arithmetic,
    pub rules: Rules,
    pub depth: Depth,
    pub program: ProgramId,
    pub deadlines: Deadlines,
    /// Hears how many of how many rows are done.
    pub on_progress: &'a mut dyn FnMut(u64, u64),
}

/// A batch, and the part of the window that it has.
struct PlacedBatch {
    batch: Batch,
    first_row: u64,
    place: Range<usize>,
}

/// Why a sweep ended before its last row.
enum SweepStop {
    NoReply(NoReply),
    Found(Box<Finding>),
}

impl From<NoReply> for SweepStop {
    fn from(no_reply: NoReply) -> Self {
        Self::NoReply(no_reply)
    }
}

impl Sweeper<'_> {
    /// What was found before a crash stays in `attempt`.
    pub fn run(&mut self, sweeps: &[Sweep], attempt: &mut Attempt) -> Result<(), NoReply> {
        for (index, sweep) in sweeps.iter().enumerate() {
            let mut tally = Tally::default();
            let status = self.sweep(sweep, &mut tally);
            *attempt.inputs.get_or_insert(0) += tally.inputs;
            attempt.accuracy = attempt.accuracy.take().or_else(|| tally.accuracy(sweep, self.arithmetic));
            if let Some(wrong) = tally.wrong_results(sweep, index, self.arithmetic) {
                let counts = wrong.class.is_none_or(|class| self.rules.include(class));
                attempt
                    .add_as(if counts { Outcome::Fail } else { Outcome::Warn }, Finding::WrongResults(wrong));
            }
            if let Some(failure) = tally.reference_failure() {
                attempt.add(Finding::NotJudged { cause: failure.to_string() });
            }
            match status {
                Ok(()) => {}
                Err(SweepStop::NoReply(no_reply)) => return Err(no_reply),
                Err(SweepStop::Found(finding)) => {
                    attempt.add(*finding);
                    return Ok(());
                }
            }
        }
        if attempt.inputs == Some(0) {
            let reason = SkipReason::Unsupported("the specification allows any result".to_owned());
            attempt.add(Finding::Skipped { reason });
        }
        Ok(())
    }

    fn sweep(&mut self, sweep: &Sweep, tally: &mut Tally) -> Result<(), SweepStop> {
        let rows = sweep.oracle.rows();
        let batch_rows = self.batch_rows(sweep, rows.count);
        let half = Batch::of(sweep, batch_rows).bytes();
        let mut loads = (0..rows.count).step_by(batch_rows).enumerate().map(|(number, first_row)| {
            let batch = Batch::of(sweep, (rows.count - first_row).min(batch_rows as u64) as usize);
            let start = number % 2 * half;
            PlacedBatch { place: start..start + batch.bytes(), batch, first_row }
        });
        let mut returned: Option<(PlacedBatch, Vec<usize>)> = None;
        let mut filled = loads.next().map(|load| self.fill(sweep, &rows, load)).transpose()?;
        while filled.is_some() || returned.is_some() {
            let running = filled.take();
            if let Some(PlacedBatch { batch, place, first_row }) = &running {
                let transfer = match rows.counted_from(*first_row, batch.rows) {
                    _ if !self.is_bulk() => Transfer::Plain,
                    Some(first) => Transfer::Counting { first },
                    None => Transfer::Bulk,
                };
                let (program, kernel, batch) = (self.program, sweep.kernel.clone(), batch.clone());
                let request = Request::Sweep { program, kernel, batch, start: place.start, transfer };
                // PoCL and llvmpipe do most of their compiling at the first launch.
                let compiling = if *first_row == 0 { self.deadlines.build } else { Duration::ZERO };
                self.process.request(
                    &request,
                    Phase::Setup,
                    self.deadlines.case.saturating_add(compiling),
                )?;
            }
            let since = Instant::now();
            if let Some((PlacedBatch { batch, first_row, place }, twins)) = &returned.take() {
                let arithmetic = self.arithmetic;
                let bytes = self.window(place.clone())?;
                let results = Results { batch, bytes, first_row: *first_row, echoing: rows.echoing, twins };
                on_every_core(|| judge_batch(sweep, arithmetic, &results, tally));
                (self.on_progress)(first_row + batch.rows as u64, rows.count);
            }
            filled = loads.next().map(|load| self.fill(sweep, &rows, load)).transpose()?;
            self.process.extend_deadline(since.elapsed());
            if let Some(load) = running {
                let twins = self.twins(&load.batch)?;
                returned = Some((load, twins));
            }
        }
        Ok(())
    }

    /// At the quick depth, nothing is left to the device's word.
    fn is_bulk(&self) -> bool {
        self.device.kind == DeviceKind::Gpu && self.depth != Depth::Quick
    }

    fn batch_rows(&self, sweep: &Sweep, rows: u64) -> usize {
        let row_bytes = Batch::of(sweep, 1).bytes();
        let wanted = match self.device.kind {
            _ if self.is_bulk() => {
                (rows as usize / BULK_BATCHES * row_bytes).clamp(BATCH_BYTES, MOST_BULK_BATCH_BYTES)
            }
            DeviceKind::Other => SIMULATOR_BATCH_BYTES,
            _ => BATCH_BYTES,
        };
        let bytes = (wanted as u64).min(self.device.limits.allocation_bytes) as usize;
        (bytes / row_bytes / Sweep::ROW_UNIT).max(1) * Sweep::ROW_UNIT
    }

    fn window(&mut self, place: Range<usize>) -> Result<&mut [u8], SweepStop> {
        let lack =
            |error| Finding::NotJudged { cause: format!("cannot share memory with the worker: {error}") };
        self.process.window(place).map_err(|error| SweepStop::Found(lack(error).into()))
    }

    fn fill(&mut self, sweep: &Sweep, rows: &Rows, load: PlacedBatch) -> Result<PlacedBatch, SweepStop> {
        let mut rest = self.window(load.place.clone())?;
        if let Some(first) = rows.counted_from(load.first_row, load.batch.rows) {
            let units = rest[load.batch.input(0)].as_chunks_mut().0.par_chunks_mut(Sweep::ROW_UNIT);
            let count_up = |(number, words): (usize, &mut [[u8; 4]])| {
                let first = first + (number * Sweep::ROW_UNIT) as u32;
                words.iter_mut().enumerate().for_each(|(at, word)| *word = (first + at as u32).to_le_bytes());
            };
            on_every_core(|| units.enumerate().for_each(count_up));
            return Ok(load);
        }
        let mut units: Vec<Vec<&mut [u8]>> =
            (0..load.batch.rows / Sweep::ROW_UNIT).map(|_| Vec::new()).collect();
        for column in &sweep.inputs {
            for unit in &mut units {
                unit.extend(rest.split_off_mut(..Sweep::ROW_UNIT * column.row_bytes()));
            }
        }
        let fill_unit = |(number, mut unit): (usize, Vec<&mut [u8]>)| {
            let first_row = load.first_row + (number * Sweep::ROW_UNIT) as u64;
            let width = sweep.inputs.iter().map(|column| column.lanes).sum();
            let mut values = vec![0; width * Sweep::ROW_UNIT];
            (rows.make)(first_row, &mut values);
            let mut first_lane = 0;
            for (&Column { scalar, lanes, .. }, bytes) in sweep.inputs.iter().zip(&mut unit) {
                let values = &values[first_lane..];
                match (lanes, scalar.size()) {
                    (1, 4) => store::<4>(values, width, bytes),
                    (1, 8) => store::<8>(values, width, bytes),
                    (_, size) => {
                        let values = values.chunks(width).flat_map(|row| &row[..lanes]);
                        bytes
                            .chunks_mut(size)
                            .zip(values)
                            .for_each(|(place, &bits)| scalar.store(bits, place));
                    }
                }
                first_lane += lanes;
            }
        };
        on_every_core(|| units.into_par_iter().enumerate().for_each(fill_unit));
        Ok(load)
    }

    fn twins(&mut self, batch: &Batch) -> Result<Vec<usize>, SweepStop> {
        let families = &batch.families;
        let make_sense = |twins: &[usize]| {
            let is_twin = |(form, &twin): (usize, &usize)| {
                twin <= form && twins[twin] == twin && families[twin] == families[form]
            };
            twins.len() == families.len() && twins.iter().enumerate().all(is_twin)
        };
        match self.process.reply()? {
            Reply::Swept(Ok(twins)) if make_sense(&twins) => Ok(twins),
            Reply::Swept(Err(error)) => Err(SweepStop::Found(finding_of(error, self.process.phase()).into())),
            _ => Err(self.process.garbled().into()),
        }
    }
}

/// The first value of each row. Most of a long sweep's columns are so simple.
fn store<const SIZE: usize>(rows: &[u64], width: usize, bytes: &mut [u8]) {
    for (at, place) in bytes.as_chunks_mut::<SIZE>().0.iter_mut().enumerate() {
        place.copy_from_slice(&rows[at * width].to_le_bytes()[..SIZE]);
    }
}

/// A lane is a thread of the lanes' pool, whose other threads are busy waiting for their workers.
/// From a plain thread, parallel work goes to rayon's global pool.
fn on_every_core(work: impl FnOnce() + Send) {
    thread::scope(|scope| drop(scope.spawn(work)));
}
