//! Puts one batch of a sweep through the device. Forms whose results are identical byte for byte
//! are handed back once, which spares the supervisor most of the data and judges nothing.

use std::cell::OnceCell;
use std::ops::Range;

use rayon::prelude::*;

use super::bulk::BulkKernels;
use super::link::Link;
use crate::device::{ApiError, Phase};
use crate::driver::{BufferHandle, OpenDevice, Pinned, ProgramHandle};
use crate::plan::{Batch, Line, POISON, Sweep};
use crate::protocol::{RequestError, Transfer};

/// One thread's share of a bulky copy.
const PIECE_BYTES: usize = 1 << 20;
/// Less than this is not worth waking threads for, while other workers keep the cores busy.
const LEAST_SHARED_BYTES: usize = 24 << 20;
/// Pinning is slow, so it is done in large steps.
const PINNED_STEP_BYTES: usize = 64 << 20;

/// Buffers that are kept from batch to batch, because making one can take longer than the kernel.
pub struct BatchBuffers<'a> {
    session: &'a OpenDevice,
    /// With their lengths. The outputs' come first.
    buffers: [Vec<(BufferHandle, usize)>; 2],
    pinned: Option<Pinned<'a>>,
    bulk_kernels: OnceCell<Option<BulkKernels<'a>>>,
}

impl<'a> BatchBuffers<'a> {
    pub fn new(session: &'a OpenDevice) -> Self {
        Self { session, buffers: Default::default(), pinned: None, bulk_kernels: OnceCell::new() }
    }

    /// `start` is the batch's place in the window. Returns each form's twin.
    pub fn run(
        &mut self,
        program: &ProgramHandle,
        kernel: &str,
        batch: &Batch,
        (start, transfer): (usize, Transfer),
        link: &mut Link,
    ) -> Result<Vec<usize>, RequestError> {
        let halt = |error| RequestError::Api {
            error,
            subject: format!("kernel `{kernel}`"),
            line: Some(Line::NONE),
        };
        let session = self.session;
        let outputs: Vec<_> = (0..batch.output_row_bytes.len()).map(|column| batch.output(column)).collect();
        let inputs: Vec<_> = (0..batch.input_row_bytes.len()).map(|column| batch.input(column)).collect();
        link.begin(Phase::Setup);
        self.make_room([&outputs, &inputs]).map_err(halt)?;
        let is_bulk = transfer != Transfer::Plain;
        if is_bulk {
            self.pin(batch.bytes());
            self.bulk_kernels.get_or_init(|| BulkKernels::proven(session));
        }
        let mut bulk_kernels = self.bulk_kernels.get_mut().and_then(Option::as_mut).filter(|_| is_bulk);
        let [output_buffers, input_buffers] = &mut self.buffers;
        let mut pinned = self.pinned.as_mut().map(Pinned::bytes).filter(|_| is_bulk);
        let place = start..start + batch.bytes();

        if let (Transfer::Counting { first }, Some(kernels)) = (transfer, &bulk_kernels) {
            kernels.count_up(&input_buffers[0].0, first, batch.rows).map_err(halt)?;
        } else {
            let mut shared = link.window(place.clone());
            if let Some(pinned) = &mut pinned {
                copy(shared, pinned, 0..batch.input_bytes());
                shared = pinned;
            }
            for ((buffer, _), range) in input_buffers.iter_mut().zip(&inputs) {
                session.write_buffer(buffer, &shared[range.clone()]).map_err(halt)?;
            }
        }
        for ((buffer, _), range) in output_buffers.iter_mut().zip(&outputs) {
            session.fill_buffer(buffer, POISON, range.len()).map_err(halt)?;
        }
        let kernel = program.kernel(kernel).map_err(halt)?;
        let arguments = output_buffers[..outputs.len()].iter().chain(&input_buffers[..inputs.len()]);
        (0..)
            .zip(arguments)
            .try_for_each(|(index, (buffer, _))| kernel.set_buffer(index, buffer))
            .map_err(halt)?;

        link.enter(Phase::Launch);
        let group =
            session.largest_group(&kernel).map_err(halt)?.min(session.device.limits.work_item_sizes[0]);
        let group = group.min(Sweep::GROUP_SIZE as u64);
        // One shape for every batch, with short sides: PoCL compiles a kernel again for any other.
        let global = [Sweep::ROW_UNIT, batch.rows / Sweep::ROW_UNIT].map(|side| side as u64);
        session.launch(&kernel, &global, Some(&[1 << group.ilog2(), 1]), None).map_err(halt)?;

        link.enter(Phase::ReadBack);
        let repeats = match &mut bulk_kernels {
            Some(kernels) => repeats(batch, output_buffers, kernels).map_err(halt)?,
            None => vec![false; batch.families.len()],
        };
        let shared = link.window(place);
        let landing = pinned.as_deref_mut().unwrap_or(&mut *shared);
        let forms = Vec::from_iter((0..repeats.len()).filter(|&form| !repeats[form]));
        for (column, (buffer, _)) in output_buffers[..outputs.len()].iter().enumerate() {
            for run in forms.chunk_by(|a, b| a + 1 == *b) {
                let [first, last] = [run[0], run[run.len() - 1]].map(|form| batch.form_output(column, form));
                let bytes = &mut landing[first.start..last.end];
                // What lies there is an earlier batch's results, which may be right where a read falls short.
                poison(bytes, is_bulk);
                session.read_buffer_into(buffer, first.start - outputs[column].start, bytes).map_err(halt)?;
            }
        }
        let twins = twins(batch, landing, &repeats);
        if let Some(pinned) = pinned {
            for form in (0..twins.len()).filter(|&form| twins[form] == form) {
                (0..outputs.len()).for_each(|column| copy(pinned, shared, batch.form_output(column, form)));
            }
        }
        Ok(twins)
    }

    fn make_room(&mut self, columns: [&[Range<usize>]; 2]) -> Result<(), ApiError> {
        for (buffers, columns) in self.buffers.iter_mut().zip(columns) {
            for (at, length) in columns.iter().map(Range::len).enumerate() {
                if buffers.get(at).is_none_or(|known| known.1 < length) {
                    let larger = (self.session.blank_buffer(length)?, length);
                    buffers.splice(at..buffers.len().min(at + 1), [larger]);
                }
            }
        }
        Ok(())
    }

    fn pin(&mut self, bytes: usize) {
        if self.pinned.as_mut().is_none_or(|pinned| pinned.bytes().len() < bytes) {
            self.pinned = None;
            // It only saves time, so a refusal is no fault.
            self.pinned = self.session.pinned(bytes.next_multiple_of(PINNED_STEP_BYTES)).ok();
        }
    }
}

/// For each form, whether the device finds that it gave the results of the form before, in its own family.
fn repeats(
    batch: &Batch,
    outputs: &[(BufferHandle, usize)],
    kernels: &mut BulkKernels,
) -> Result<Vec<bool>, ApiError> {
    let mut repeats = vec![false];
    repeats.extend(batch.families.windows(2).map(|pair| pair[0] == pair[1]));
    for ((buffer, _), row_bytes) in outputs.iter().zip(&batch.output_row_bytes) {
        if repeats.contains(&true) {
            let found = kernels.repeats(buffer, repeats.len(), batch.rows * row_bytes)?;
            repeats[1..].iter_mut().zip(found).for_each(|(repeats, found)| *repeats &= found);
        }
    }
    Ok(repeats)
}

fn copy(from: &[u8], to: &mut [u8], range: Range<usize>) {
    if range.len() < LEAST_SHARED_BYTES {
        return to[range.clone()].copy_from_slice(&from[range]);
    }
    let pieces = to[range.clone()].par_chunks_mut(PIECE_BYTES).zip(from[range].par_chunks(PIECE_BYTES));
    pieces.for_each(|(to, from)| to.copy_from_slice(from));
}

/// A read that falls short leaves a long stretch, so a bulky one needs only the end of each piece poisoned.
fn poison(bytes: &mut [u8], is_bulk: bool) {
    match is_bulk {
        true => bytes
            .rchunks_mut(PIECE_BYTES)
            .for_each(|piece| piece.iter_mut().rev().take(256).for_each(|it| *it = POISON)),
        false => bytes.fill(POISON),
    }
}

/// `bytes` lacks the forms that repeat.
fn twins(batch: &Batch, bytes: &[u8], repeats: &[bool]) -> Vec<usize> {
    let are_same = |a: usize, b: usize| {
        (0..batch.output_row_bytes.len()).all(|column| {
            let [a, b] = [a, b].map(|form| &bytes[batch.form_output(column, form)]);
            match a.len() >= LEAST_SHARED_BYTES {
                true => a.par_chunks(PIECE_BYTES).zip(b.par_chunks(PIECE_BYTES)).all(|(a, b)| a == b),
                false => a == b,
            }
        })
    };
    let mut twins: Vec<usize> = Vec::new();
    for (form, family) in batch.families.iter().enumerate() {
        let is_twin = |&other: &usize| {
            twins[other] == other && batch.families[other] == *family && are_same(form, other)
        };
        twins.push(if repeats[form] { twins[form - 1] } else { (0..form).find(is_twin).unwrap_or(form) });
    }
    twins
}
