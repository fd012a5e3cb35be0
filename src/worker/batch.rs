//! Puts one batch of a sweep through the device. Forms whose results are identical byte for byte
//! are handed back once, which spares the supervisor most of the data and judges nothing.

use std::ops::Range;

use rayon::prelude::*;

use super::link::Link;
use crate::device::{ApiError, DeviceKind, Phase};
use crate::driver::{BufferHandle, OpenDevice, Pinned, ProgramHandle};
use crate::plan::{Batch, Line, POISON, Sweep};
use crate::protocol::RequestError;

/// A smaller batch is not worth pinning memory for, and this much of it is one thread's share.
const LEAST_PINNED_BYTES: usize = 32 << 20;
const PIECE_BYTES: usize = 1 << 20;

/// Buffers that are kept from batch to batch, because making one can take longer than the kernel.
pub struct BatchBuffers<'a> {
    session: &'a OpenDevice,
    /// With their lengths. The outputs' come first.
    buffers: [Vec<(BufferHandle, usize)>; 2],
    pinned: Option<Pinned<'a>>,
}

impl<'a> BatchBuffers<'a> {
    pub fn new(session: &'a OpenDevice) -> Self {
        Self { session, buffers: Default::default(), pinned: None }
    }

    /// `start` is the batch's place in the window. Returns each form's twin.
    pub fn run(
        &mut self,
        program: &ProgramHandle,
        kernel: &str,
        batch: &Batch,
        start: usize,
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
        self.make_room([&outputs, &inputs], batch.bytes()).map_err(halt)?;
        let [output_buffers, input_buffers] = &mut self.buffers;
        let mut pinned = self.pinned.as_mut().map(Pinned::bytes).filter(|it| it.len() >= batch.bytes());
        let place = start..start + batch.bytes();

        let mut shared = link.window(place.clone());
        if let Some(pinned) = &mut pinned {
            copy(shared, pinned, 0..batch.input_bytes());
            shared = pinned;
        }
        for ((buffer, _), range) in input_buffers.iter_mut().zip(&inputs) {
            session.write_buffer(buffer, &shared[range.clone()]).map_err(halt)?;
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
        let shared = link.window(place);
        let is_pinned = pinned.is_some();
        let landing = pinned.as_deref_mut().unwrap_or(&mut *shared);
        for ((buffer, _), range) in output_buffers.iter().zip(outputs.clone()) {
            // What lies there is an earlier batch's results, which may be right where a read falls short.
            poison(&mut landing[range.clone()], is_pinned);
            session.read_buffer_into(buffer, 0, &mut landing[range]).map_err(halt)?;
        }
        let twins = twins(batch, landing, is_pinned);
        if let Some(pinned) = pinned {
            for form in (0..twins.len()).filter(|&form| twins[form] == form) {
                (0..outputs.len()).for_each(|column| copy(pinned, shared, batch.form_output(column, form)));
            }
        }
        Ok(twins)
    }

    fn make_room(&mut self, columns: [&[Range<usize>]; 2], all_bytes: usize) -> Result<(), ApiError> {
        for (buffers, columns) in self.buffers.iter_mut().zip(columns) {
            for (at, length) in columns.iter().map(Range::len).enumerate() {
                if buffers.get(at).is_none_or(|known| known.1 < length) {
                    let larger = (self.session.blank_buffer(length)?, length);
                    buffers.splice(at..buffers.len().min(at + 1), [larger]);
                }
            }
        }
        let is_worth_pinning = self.session.device.kind == DeviceKind::Gpu && all_bytes >= LEAST_PINNED_BYTES;
        if is_worth_pinning && self.pinned.as_mut().is_none_or(|pinned| pinned.bytes().len() < all_bytes) {
            self.pinned = None;
            // It only saves time, so a refusal is no fault.
            self.pinned = self.session.pinned(all_bytes).ok();
        }
        Ok(())
    }
}

fn copy(from: &[u8], to: &mut [u8], range: Range<usize>) {
    let pieces = to[range.clone()].par_chunks_mut(PIECE_BYTES).zip(from[range].par_chunks(PIECE_BYTES));
    pieces.for_each(|(to, from)| to.copy_from_slice(from));
}

fn poison(bytes: &mut [u8], is_bulky: bool) {
    match is_bulky {
        true => bytes.par_chunks_mut(PIECE_BYTES).for_each(|piece| piece.fill(POISON)),
        false => bytes.fill(POISON),
    }
}

fn twins(batch: &Batch, bytes: &[u8], is_bulky: bool) -> Vec<usize> {
    let are_same = |a: usize, b: usize| {
        (0..batch.output_row_bytes.len()).all(|column| {
            let [a, b] = [a, b].map(|form| &bytes[batch.form_output(column, form)]);
            match is_bulky {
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
        twins.push((0..form).find(is_twin).unwrap_or(form));
    }
    twins
}
