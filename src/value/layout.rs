//! Where the values of one element lie in memory. Bytes that no lane covers are padding, which
//! starts as zero and is never compared.

use serde::{Deserialize, Serialize};

use super::Scalar;

/// The widths of OpenCL C's types; 1 is the scalar.
pub const VECTOR_WIDTHS: [usize; 6] = [1, 2, 3, 4, 8, 16];

/// One value of an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lane {
    pub scalar: Scalar,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Natural,
    Packed,
}

/// An element type. It has at least one lane.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    name: String,
    lanes: Vec<Lane>,
    size: usize,
    alignment: usize,
}

impl Layout {
    /// A scalar or vector. A 3-vector takes four slots.
    pub fn vector(scalar: Scalar, width: usize) -> Self {
        let name = if width == 1 { scalar.to_string() } else { format!("{scalar}{width}") };
        Self::matrix(name, scalar, 1, width, width.next_power_of_two())
    }

    /// `columns` runs of `rows` values, each run padded to `slots` values.
    pub fn matrix(name: String, scalar: Scalar, columns: usize, rows: usize, slots: usize) -> Self {
        let alignment = slots * scalar.size();
        let lanes = (0..columns * rows)
            .map(|lane| Lane { scalar, offset: (lane / rows * slots + lane % rows) * scalar.size() })
            .collect();
        Self { name, lanes, size: columns * alignment, alignment }
    }

    /// A C struct. Each member comes with its array length, 1 for a plain member.
    pub fn structure(name: String, members: &[(Self, usize)], packing: Packing) -> Self {
        let mut whole = Self { name, lanes: Vec::new(), size: 0, alignment: 1 };
        for (member, length) in members {
            let alignment = if packing == Packing::Packed { 1 } else { member.alignment };
            whole.alignment = whole.alignment.max(alignment);
            whole.size = whole.size.next_multiple_of(alignment);
            for _ in 0..*length {
                let start = whole.size;
                whole
                    .lanes
                    .extend(member.lanes.iter().map(|&lane| Lane { offset: start + lane.offset, ..lane }));
                whole.size += member.size;
            }
        }
        whole.size = whole.size.next_multiple_of(whole.alignment);
        whole
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The size in bytes, padding included.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The type of the `index`th value, counting across elements.
    pub fn scalar_at(&self, index: usize) -> Scalar {
        self.lanes[index % self.lanes.len()].scalar
    }

    /// The type that all lanes share, if they do.
    pub fn uniform_scalar(&self) -> Option<Scalar> {
        let first = self.scalar_at(0);
        self.lanes.iter().all(|lane| lane.scalar == first).then_some(first)
    }

    /// The lanes of consecutive elements, without end, with offsets from the first element.
    pub fn walk(&self) -> impl Iterator<Item = Lane> + '_ {
        (0..).flat_map(move |element: usize| {
            self.lanes.iter().map(move |&lane| Lane { offset: element * self.size + lane.offset, ..lane })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offsets(layout: &Layout) -> (Vec<usize>, usize) {
        (layout.lanes().iter().map(|lane| lane.offset).collect(), layout.size())
    }

    #[test]
    fn structs_follow_the_alignment_rules_of_opencl_c() {
        let members = [
            (Layout::vector(Scalar::Char, 1), 1),
            (Layout::vector(Scalar::Short, 3), 1),
            (Layout::vector(Scalar::Uchar, 1), 2),
        ];
        let natural = Layout::structure("s".into(), &members, Packing::Natural);
        assert_eq!(offsets(&natural), (vec![0, 8, 10, 12, 16, 17], 24));
        let packed = Layout::structure("s".into(), &members, Packing::Packed);
        assert_eq!(offsets(&packed), (vec![0, 1, 3, 5, 9, 10], 11));
    }
}
