//! Where an object's bytes lie in a larger block: a sub-buffer in its parent, and an image's rows in
//! host memory. The rest of the block is the object's margins, which nothing may change.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::limits::GUARD_BYTES;
use super::{Image, ImageKind};
use crate::device::DeviceLimits;

/// In bytes. Sizes saturate, so that a limit can refuse them.
#[derive(Clone, Copy, Debug)]
pub struct BlockPlacement {
    pub block_bytes: u64,
    pub start: u64,
    pub row_bytes: u64,
    /// In each slice.
    pub rows: u64,
    pub slices: u64,
    pub row_step: u64,
    pub slice_step: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Margin {
    ParentBefore,
    ParentAfter,
    /// What an image's pitches leave after its rows and slices.
    Padding,
}

impl BlockPlacement {
    /// `origin` counts units of the device's alignment. The parent goes on for the length of a guard.
    pub fn of_sub_buffer(origin: u32, bytes: u64, limits: &DeviceLimits) -> Self {
        let start = limits.alignment.saturating_mul(origin.into());
        let block_bytes = start.saturating_add(bytes).saturating_add(GUARD_BYTES as u64);
        Self { block_bytes, start, row_bytes: bytes, rows: 1, slices: 1, row_step: bytes, slice_step: bytes }
    }

    pub fn of_image(image: &Image) -> Self {
        let (width, rows, slices) = match (image.kind, image.extent) {
            // Its layers are a slice pitch apart.
            (ImageKind::RowArray, [width, layers, _]) => (width, 1, layers),
            (_, [width, rows, slices]) => (width, rows, slices),
        };
        let row_bytes = width.saturating_mul(image.format.pixel_size().unwrap_or(16) as u64);
        let row_step = image.pitches.row.unwrap_or(row_bytes);
        let slice_step = image.pitches.slice.unwrap_or(row_step.saturating_mul(rows));
        let block_bytes = slice_step.saturating_mul(slices);
        Self { block_bytes, start: 0, row_bytes, rows, slices, row_step, slice_step }
    }

    /// The parts of the block that hold the object, in order.
    pub fn ranges(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.slices * self.rows).map(move |row| {
            let start = self.start + row / self.rows * self.slice_step + row % self.rows * self.row_step;
            start as usize..(start + self.row_bytes) as usize
        })
    }
}
