//! The contents of a buffer as a recipe, which costs nothing until its bytes are needed.

use std::collections::TryReserveError;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::value::{Lane, Layout, Narrowing, Scalar};

/// `count` elements of one type. The byte size is within [`super::limits::OBJECT_BYTES`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Data {
    pub layout: Arc<Layout>,
    pub count: u64,
    pub values: Values,
}

/// An endless supply of values, one for each lane of each element.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Values {
    /// These bit patterns, over and over. Never empty.
    Cycle(Arc<[u64]>),
    /// All the elements as they lie in memory, padding included.
    Bytes(Arc<[u8]>),
    /// Wraps to the lane's type.
    IntegerSeries { start: u64, step: u64 },
    /// Accumulates as a double, and is narrowed for each lane.
    FloatSeries { start: f64, step: f64, narrowing: Narrowing },
    /// Any bit pattern, or a value between two bounds, which are bit patterns too.
    Random { seed: u64, bounds: Option<[u64; 2]> },
}

impl Data {
    /// Scalars or vectors, from the bits of all their lanes.
    pub fn of(scalar: Scalar, width: usize, lanes: impl IntoIterator<Item = u64>) -> Self {
        Self::listed(Layout::vector(scalar, width), lanes)
    }

    /// As many elements as the bits of these lanes fill.
    pub fn listed(layout: impl Into<Arc<Layout>>, lanes: impl IntoIterator<Item = u64>) -> Self {
        let (layout, list): (Arc<Layout>, Arc<[u64]>) = (layout.into(), lanes.into_iter().collect());
        Self { count: (list.len() / layout.lanes().len()) as u64, layout, values: Values::Cycle(list) }
    }

    pub fn byte_size(&self) -> u64 {
        self.count * self.layout.size() as u64
    }

    pub fn value_count(&self) -> usize {
        self.count as usize * self.layout.lanes().len()
    }

    /// Each value with its type and its offset from the first element.
    pub fn iter(&self) -> impl Iterator<Item = (Lane, u64)> + '_ {
        let mut sum = if let Values::FloatSeries { start, .. } = self.values { start } else { 0.0 };
        self.layout.walk().take(self.value_count()).enumerate().map(move |(index, lane)| {
            let bits = match self.values {
                Values::Cycle(ref list) => list[index % list.len()],
                Values::Bytes(ref bytes) => lane.scalar.load(&bytes[lane.offset..]),
                Values::IntegerSeries { start, step } => start.wrapping_add(step.wrapping_mul(index as u64)),
                Values::FloatSeries { step, narrowing, .. } => {
                    let value = sum;
                    sum += step;
                    lane.scalar.float_format().map_or(value as u64, |format| narrowing.apply(format, value))
                }
                Values::Random { seed, bounds } => random(lane.scalar, split_mix(seed, index as u64), bounds),
            };
            (lane, lane.scalar.wrap(bits))
        })
    }

    /// Whether `bytes`, which are at least as many, hold these values.
    pub fn is_in(&self, bytes: &[u8]) -> bool {
        self.iter().all(|(lane, bits)| lane.scalar.load(&bytes[lane.offset..]) == bits)
    }

    pub fn to_bytes(&self, spare_capacity: usize) -> Result<Vec<u8>, TryReserveError> {
        let Values::Bytes(given) = &self.values else {
            return self.map_to_bytes(spare_capacity, |_, _, bits| bits);
        };
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(given.len() + spare_capacity)?;
        bytes.extend_from_slice(given);
        Ok(bytes)
    }

    /// The bytes, after `map` has had each value with its index and type. Under a cycle, `map`
    /// must repeat with the list, because only the first period is computed.
    pub(super) fn map_to_bytes(
        &self,
        spare_capacity: usize,
        map: impl Fn(usize, Scalar, u64) -> u64,
    ) -> Result<Vec<u8>, TryReserveError> {
        let size = self.byte_size() as usize;
        let period = match &self.values {
            Values::Cycle(list) => list.len().min(self.count as usize),
            _ => self.count as usize,
        };
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size + spare_capacity)?;
        bytes.resize(period * self.layout.size(), 0);
        for (index, (lane, bits)) in self.iter().take(period * self.layout.lanes().len()).enumerate() {
            lane.scalar.store(map(index, lane.scalar, bits), &mut bytes[lane.offset..]);
        }
        while bytes.len() < size {
            bytes.extend_from_within(..bytes.len().min(size - bytes.len()));
        }
        Ok(bytes)
    }
}

/// The `index`th output of SplitMix64. Tests store results computed from these numbers, so they
/// must never change, which no random-number crate promises.
pub fn split_mix(seed: u64, index: u64) -> u64 {
    let mut z = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

fn random(scalar: Scalar, draw: u64, bounds: Option<[u64; 2]>) -> u64 {
    let Some([low, high]) = bounds else { return draw };
    match scalar.float_format() {
        Some(format) => {
            let (low, high) = (format.widen(low), format.widen(high));
            let share = (draw >> 11) as f64 / (1_u64 << 53) as f64;
            format.narrow((low * (1.0 - share) + high * share).max(low).min(high))
        }
        None => {
            let (low, high) = (scalar.integer(low), scalar.integer(high));
            (low + i128::from(draw) % (high - low + 1)) as u64
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(width: usize, count: u64, values: Values) -> Vec<u8> {
        Data { layout: Layout::vector(Scalar::Uchar, width).into(), count, values }.to_bytes(0).unwrap()
    }

    #[test]
    fn a_cycle_runs_across_elements_and_skips_padding() {
        let expected = [1, 2, 1, 0, 2, 1, 2, 0, 1, 2, 1, 0, 2, 1, 2, 0, 1, 2, 1, 0];
        assert_eq!(bytes(3, 5, Values::Cycle([1, 2].into())), expected);
    }

    #[test]
    fn given_bytes_keep_their_padding() {
        assert_eq!(bytes(3, 1, Values::Bytes([1, 2, 3, 4].into())), [1, 2, 3, 4]);
    }

    #[test]
    fn a_series_wraps() {
        assert_eq!(bytes(1, 3, Values::IntegerSeries { start: 1, step: u64::MAX }), [1, 0, 255]);
    }

    #[test]
    fn random_data_is_the_published_split_mix_sequence() {
        assert_eq!([0, 1].map(|index| split_mix(0, index)), [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
        let bounded = bytes(1, 200, Values::Random { seed: 1, bounds: Some([3, 5]) });
        assert_eq!((bounded.iter().min(), bounded.iter().max()), (Some(&3), Some(&5)));
    }
}
