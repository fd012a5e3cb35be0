//! Where the values of one element lie in memory. Bytes that no lane covers are padding, which
//! starts as zero and is never compared.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Scalar;

/// The widths of OpenCL C's types; 1 is the scalar.
pub const VECTOR_WIDTHS: [usize; 6] = [1, 2, 3, 4, 8, 16];

/// Members that are nested deeper than this have no names in a report.
const DEEPEST_NAMED: usize = 16;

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
    /// Of a struct. Only reports need them.
    #[serde(skip)]
    members: Vec<StructMember>,
    /// How many structs are nested in it, itself included.
    #[serde(skip)]
    depth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct StructMember {
    name: Option<String>,
    layout: Arc<Layout>,
    length: usize,
    first_lane: usize,
}

#[derive(Clone, Debug)]
pub struct MemberShape {
    pub layout: Layout,
    /// 1 unless it is an array.
    pub length: usize,
    /// It holds in a packed struct too.
    pub least_alignment: usize,
}

impl From<(Layout, usize)> for MemberShape {
    fn from((layout, length): (Layout, usize)) -> Self {
        Self { layout, length, least_alignment: 1 }
    }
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
        Self { name, lanes, size: columns * alignment, alignment, members: Vec::new(), depth: 0 }
    }

    /// A C struct.
    pub fn structure(name: String, members: &[MemberShape], packing: Packing) -> Self {
        let depth = 1 + members.iter().map(|member| member.layout.depth).max().unwrap_or(0);
        let mut whole = Self { name, lanes: Vec::new(), size: 0, alignment: 1, members: Vec::new(), depth };
        for MemberShape { layout: member, length, least_alignment } in members {
            if depth <= DEEPEST_NAMED {
                let (layout, first_lane) = (member.clone().into(), whole.lanes.len());
                whole.members.push(StructMember { name: None, layout, length: *length, first_lane });
            }
            let alignment =
                if packing == Packing::Packed { 1 } else { member.alignment }.max(*least_alignment);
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
        whole.aligned(1)
    }

    /// With at least this alignment, and so padded to a multiple of it.
    pub fn aligned(mut self, least: usize) -> Self {
        self.alignment = self.alignment.max(least);
        self.size = self.size.next_multiple_of(self.alignment);
        self
    }

    pub fn with_member_names(mut self, names: impl IntoIterator<Item = Option<String>>) -> Self {
        self.members.iter_mut().zip(names).for_each(|(member, name)| member.name = name);
        self
    }

    /// How C reaches a lane from its element, such as `.place.y` or `.tags[1]`.
    pub fn path_of(&self, lane: usize) -> String {
        let number = self.members.partition_point(|member| member.first_lane <= lane);
        let Some(StructMember { name, layout, length, first_lane }) = self.members[..number].last() else {
            return match self.vector_type().map(|(_, width)| width) {
                Some(1) => String::new(),
                Some(..=4) => format!(".{}", ['x', 'y', 'z', 'w'][lane]),
                Some(_) => format!(".s{lane:x}"),
                None => format!(" lane {lane}"),
            };
        };
        let (within, each) = (lane - first_lane, layout.lanes.len());
        let name = name.clone().unwrap_or_else(|| format!("member_{}", number - 1));
        let index = if *length > 1 { format!("[{}]", within / each) } else { String::new() };
        format!(".{name}{index}{}", layout.path_of(within % each))
    }

    /// The lanes' type and their number, if it is a scalar or a vector.
    pub fn vector_type(&self) -> Option<(Scalar, usize)> {
        let (scalar, width) = (self.scalar_at(0), self.lanes.len());
        let is_vector = self.depth == 0
            && VECTOR_WIDTHS.contains(&width)
            && (self.alignment, self.size) == (self.size, scalar.size() * width.next_power_of_two());
        is_vector.then_some((scalar, width))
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

    pub fn has_floats(&self) -> bool {
        self.lanes.iter().any(|lane| lane.scalar.is_float())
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
        ]
        .map(MemberShape::from);
        let natural = Layout::structure("s".into(), &members, Packing::Natural);
        assert_eq!(offsets(&natural), (vec![0, 8, 10, 12, 16, 17], 24));
        let named = natural.with_member_names([None, Some("place".to_owned()), Some("tags".to_owned())]);
        assert_eq!([0, 2, 5].map(|lane| named.path_of(lane)), [".member_0", ".place.y", ".tags[1]"]);
        let packed = Layout::structure("s".into(), &members, Packing::Packed);
        assert_eq!(offsets(&packed), (vec![0, 1, 3, 5, 9, 10], 11));
    }
}
