//! The types of OpenCL C, and where their parts lie in memory.

use std::fmt;
use std::sync::Arc;

use crate::value::{Layout, Packing, Scalar};

/// A scalar, or a vector of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeric {
    pub scalar: Scalar,
    pub width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressSpace {
    Private,
    Local,
    Global,
    Constant,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ty {
    Void,
    Number(Numeric),
    Array(Arc<Ty>, usize),
    Record(Arc<Aggregate>),
    /// Only a private variable or a parameter holds one, so its size never shows.
    Pointer(AddressSpace, Arc<Ty>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Struct,
    Packed,
    /// Its members all have one size, so a store to one leaves no byte of another unspecified.
    Union,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Aggregate {
    pub kind: RecordKind,
    /// Each with its offset.
    pub members: Vec<(Ty, usize)>,
    size: usize,
    alignment: usize,
}

impl Aggregate {
    /// Its first member is a struct with padding. Nothing uses that, as a store to it would leave the
    /// other members unspecified, but a compiler may wrongly copy the union by it.
    pub fn is_padded_union(&self) -> bool {
        self.kind == RecordKind::Union && matches!(self.members[0].0, Ty::Record(_))
    }
}

impl Numeric {
    pub const INT: Self = Self::scalar(Scalar::Int);
    pub const UINT: Self = Self::scalar(Scalar::Uint);

    pub const fn scalar(scalar: Scalar) -> Self {
        Self { scalar, width: 1 }
    }

    /// As wide, with lanes of another type.
    pub fn of(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    pub fn lane(self) -> Self {
        Self::scalar(self.scalar)
    }

    pub fn signed(self) -> Self {
        self.of(self.scalar.integers()[0])
    }

    pub fn unsigned(self) -> Self {
        self.of(self.scalar.integers()[1])
    }

    pub fn is_vector(self) -> bool {
        self.width > 1
    }

    pub fn is_float(self) -> bool {
        self.scalar.is_float()
    }

    pub fn size(self) -> usize {
        self.scalar.size() * self.width.next_power_of_two()
    }

    pub fn promoted(self) -> Self {
        if !self.is_vector() && self.scalar.size() < 4 { Self::INT } else { self }
    }

    /// By the usual arithmetic conversions. Beside a vector, a scalar takes the vector's type.
    pub fn common(self, other: Self) -> Self {
        let rank = |it: &Self| (it.width, it.is_float(), it.scalar.size(), it.scalar.is_unsigned());
        std::cmp::max_by_key(self.promoted(), other.promoted(), rank)
    }

    /// What a comparison of it gives.
    pub fn truth(self) -> Self {
        if self.is_vector() { self.signed() } else { Self::INT }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_vector() { write!(f, "{}{}", self.scalar, self.width) } else { self.scalar.fmt(f) }
    }
}

impl From<Numeric> for Ty {
    fn from(number: Numeric) -> Self {
        Self::Number(number)
    }
}

impl Ty {
    pub fn record(kind: RecordKind, types: Vec<Self>) -> Self {
        let mut record = Aggregate { kind, members: Vec::new(), size: 0, alignment: 1 };
        for ty in types {
            let alignment = if kind == RecordKind::Packed { 1 } else { ty.alignment() };
            let offset = if kind == RecordKind::Union { 0 } else { record.size.next_multiple_of(alignment) };
            (record.size, record.alignment) = (offset + ty.size(), record.alignment.max(alignment));
            record.members.push((ty, offset));
        }
        record.size = record.size.next_multiple_of(record.alignment);
        Self::Record(record.into())
    }

    pub fn array(self, length: usize) -> Self {
        Self::Array(self.into(), length)
    }

    pub fn number(&self) -> Option<Numeric> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// What indexing it gives.
    pub fn element(&self) -> Option<&Self> {
        if let Self::Array(element, _) | Self::Pointer(_, element) = self { Some(element) } else { None }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Void => 0,
            Self::Number(number) => number.size(),
            Self::Array(element, length) => element.size() * length,
            Self::Record(record) => record.size,
            Self::Pointer(..) => 8,
        }
    }

    fn alignment(&self) -> usize {
        match self {
            Self::Array(element, _) => element.alignment(),
            Self::Record(record) => record.alignment,
            Self::Void | Self::Number(_) | Self::Pointer(..) => self.size(),
        }
    }

    /// Whether it, or anything in it or behind it, passes the test.
    pub fn involves(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Array(inner, _) | Self::Pointer(_, inner) => inner.involves(test),
                Self::Record(record) => record.members.iter().any(|member| member.0.involves(test)),
                Self::Void | Self::Number(_) => false,
            }
    }

    pub fn has_union(&self) -> bool {
        self.involves(&|it| matches!(it, Self::Record(it) if it.kind == RecordKind::Union))
    }

    /// Of one element of an array, as a test's data. It must hold no union.
    pub fn layout(&self) -> Layout {
        match self {
            Self::Number(number) => Layout::vector(number.scalar, number.width),
            Self::Array(element, _) => element.layout(),
            Self::Record(record) => {
                let members = Vec::from_iter(record.members.iter().map(|member| member.0.run().into()));
                let is_packed = record.kind == RecordKind::Packed;
                let packing = if is_packed { Packing::Packed } else { Packing::Natural };
                Layout::structure("record".to_owned(), &members, packing)
            }
            Self::Void | Self::Pointer(..) => Layout::vector(Scalar::Ulong, 1),
        }
    }

    /// Its layout, and how often that repeats.
    fn run(&self) -> (Layout, usize) {
        (self.layout(), if let Self::Array(_, length) = self { *length } else { 1 })
    }
}
