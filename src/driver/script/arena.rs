//! A script's memory, and its values.

use crate::script::CType;

/// Enough for any type of OpenCL C.
const ALIGNMENT: usize = 128;
const CHUNK_BYTES: usize = 32 << 10;

/// Nothing in it moves or is freed before the whole is dropped.
#[derive(Default)]
pub struct Arena {
    chunks: Vec<Vec<u8>>,
    free: std::ops::Range<usize>,
}

impl Arena {
    /// The address of that many zeroes. Some more follow, so that a driver's small overrun harms nothing.
    pub fn reserve(&mut self, size: usize) -> usize {
        let (alignment, room) = if size <= 8 { (8, 16) } else { (ALIGNMENT, size + ALIGNMENT) };
        if self.free.start.next_multiple_of(alignment) + room > self.free.end {
            let mut chunk = vec![0; (room + ALIGNMENT).max(CHUNK_BYTES)];
            let start = chunk.as_mut_ptr() as usize;
            self.free = start..start + chunk.len();
            self.chunks.push(chunk);
        }
        let address = self.free.start.next_multiple_of(alignment);
        self.free.start = address + room;
        address
    }
}

/// An integer or a pointer, widened by its sign.
#[derive(Clone, Copy)]
pub struct CValue {
    pub bits: u64,
    pub kind: CType,
}

impl CValue {
    pub const NOTHING: Self = Self { bits: 0, kind: CType::INT };

    pub fn new(bits: u64, kind: CType) -> Self {
        Self { bits: kind.convert(bits), kind }
    }

    pub fn truth(is_true: bool) -> Self {
        Self { bits: is_true.into(), kind: CType::INT }
    }
}

impl std::fmt::Display for CValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.bits {
            0 if self.kind.target().is_some() => f.write_str("NULL"),
            bits if self.kind.is_signed() => bits.cast_signed().fmt(f),
            // OpenCL's own constants start here, and its headers have them in hex.
            bits @ ..0x1000 => bits.fmt(f),
            bits => write!(f, "{bits:#x}"),
        }
    }
}

/// A variable, or a part of one.
#[derive(Clone, Copy)]
pub struct Lvalue {
    pub address: usize,
    pub kind: CType,
    /// Of an array.
    pub length: Option<usize>,
}

impl Lvalue {
    pub fn at(address: u64, kind: CType) -> Self {
        Self { address: address as usize, kind, length: None }
    }

    /// An array gives the address of its first element.
    pub fn load(self) -> CValue {
        if self.length.is_some() {
            return CValue { bits: self.address as u64, kind: self.kind.pointer() };
        }
        let mut bytes = [0; 8];
        // SAFETY: a script names only its own memory, or what the driver has mapped for it.
        unsafe { bytes.as_mut_ptr().copy_from(self.address as *const u8, self.kind.size().min(8)) };
        CValue::new(u64::from_le_bytes(bytes), self.kind)
    }

    pub fn store(self, bits: u64) {
        let bytes = bits.to_le_bytes();
        // SAFETY: as for a load.
        unsafe { bytes.as_ptr().copy_to(self.address as *mut u8, self.kind.size().min(8)) };
    }
}
