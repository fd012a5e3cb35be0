//! Reads the values of a batch's columns.

use super::screen::{BLOCK, Floats};
use crate::plan::{Column, Sweep};

/// The bytes of some columns.
pub struct Table<'a>(pub Vec<(Column, &'a [u8])>);

impl Table<'_> {
    #[inline]
    pub fn load(&self, row: usize, values: &mut [u64]) {
        let mut values = values.iter_mut();
        for (Column { scalar, lanes, .. }, bytes) in &self.0 {
            for (at, value) in (row * lanes..(row + 1) * lanes).zip(&mut values) {
                *value = scalar.load(&bytes[at * scalar.size()..]);
            }
        }
    }

    pub fn first_value(&self, row: usize) -> u64 {
        let (column, bytes) = &self.0[0];
        column.scalar.load(&bytes[row * column.row_bytes()..])
    }

    /// For a column of one lane.
    pub fn block(&self, column: usize, first_row: usize) -> [u64; BLOCK] {
        fn widened<const N: usize>(bytes: &[u8], widen: impl Fn([u8; N]) -> u64) -> [u64; BLOCK] {
            let values = &bytes.as_chunks().0[..BLOCK];
            std::array::from_fn(|at| widen(values[at]))
        }
        let (Column { scalar, .. }, bytes) = &self.0[column];
        let bytes = &bytes[first_row * scalar.size()..];
        match scalar.size() {
            1 => widened(bytes, |it| u8::from_le_bytes(it).into()),
            2 => widened(bytes, |it| u16::from_le_bytes(it).into()),
            4 => widened(bytes, |it| u32::from_le_bytes(it).into()),
            _ => widened(bytes, u64::from_le_bytes),
        }
    }

    /// For a lone column of floats.
    pub fn floats(&self, first_row: usize) -> &Floats {
        &self.0[0].1.as_chunks().0.as_chunks().0[first_row / BLOCK]
    }

    /// For columns of one lane, which are the only ones that echo.
    #[inline]
    pub fn echoes(&self, row: usize) -> bool {
        self.0.iter().all(|(Column { scalar, .. }, bytes)| {
            let value = |row: usize| scalar.load(&bytes[row * scalar.size()..]);
            value(row) == value(row - Sweep::ECHO)
        })
    }
}

/// The results of a form, which stand for those of its twins too.
pub struct DistinctForm<'a> {
    pub form: usize,
    /// Itself among them.
    pub twins: Vec<usize>,
    pub outputs: Table<'a>,
}
