//! The pattern that fills guards and margins, and the moving of an object into and out of a larger block.

use std::collections::TryReserveError;
use std::ops::Range;

use crate::plan::{BlockPlacement, ObjectId};

/// Differs from object to object, so that copying one guard over another shows too.
pub fn pattern(id: ObjectId, range: Range<usize>) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator {
    range.map(move |at| (0x20 + (at * 7 + id.0 * 53 + 0x85) % 191) as u8)
}

/// A block with the object's `bytes` in their places, and the pattern around them.
pub fn spread(id: ObjectId, placement: BlockPlacement, bytes: &[u8]) -> Result<Vec<u8>, TryReserveError> {
    let (mut block, length) = (Vec::new(), placement.block_bytes as usize);
    block.try_reserve_exact(length)?;
    for (range, row) in placement.ranges().zip(bytes.chunks(placement.row_bytes as usize)) {
        block.extend(pattern(id, block.len()..range.start));
        block.extend_from_slice(row);
    }
    block.extend(pattern(id, block.len()..length));
    Ok(block)
}

pub struct Gathered {
    pub bytes: Vec<u8>,
    /// How many bytes of the pattern have changed before the object's first byte.
    pub changed_before: usize,
    /// And anywhere after that.
    pub changed_after: usize,
}

/// Undoes [`spread`].
pub fn gather(id: ObjectId, placement: BlockPlacement, mut block: Vec<u8>) -> Gathered {
    let changed =
        |gap: Range<usize>| block[gap.clone()].iter().zip(pattern(id, gap)).filter(|(a, b)| *a != b).count();
    let next_starts = placement.ranges().skip(1).map(|range| range.start).chain([block.len()]);
    let changed_before = changed(0..placement.start as usize);
    let changed_after =
        placement.ranges().zip(next_starts).map(|(range, next)| changed(range.end..next)).sum();
    let mut length = 0;
    for range in placement.ranges() {
        block.copy_within(range.clone(), length);
        length += range.len();
    }
    block.truncate(length);
    Gathered { bytes: block, changed_before, changed_after }
}
