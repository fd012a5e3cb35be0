//! Variables as bytes. Each byte knows whether it holds a value and, where work-items share it, who
//! has touched it since the last barrier.

use std::rc::Rc;

use super::FaultKind;
use crate::source::fuzz::tree::{AddressSpace, Fences, Fold, Home, KernelTree, VariableId};
use crate::value::Scalar;

/// A place in a variable, with the bounds of the array that it was derived from.
#[derive(Clone, Copy)]
pub struct Address {
    pub variable: u16,
    pub low: u16,
    pub high: u16,
    pub offset: u16,
}

impl From<u64> for Address {
    fn from(bits: u64) -> Self {
        let [variable, low, high, offset] = [0, 16, 32, 48].map(|shift| (bits >> shift) as u16);
        Self { variable, low, high, offset }
    }
}

impl From<Address> for u64 {
    fn from(Address { variable, low, high, offset }: Address) -> Self {
        Self::from(variable) | Self::from(low) << 16 | Self::from(high) << 32 | Self::from(offset) << 48
    }
}

impl Address {
    /// The `size` bytes that lie `distance` further on, if they are within its bounds.
    pub fn moved(self, distance: i128, size: usize) -> Option<Self> {
        let offset = u16::try_from(i128::from(self.offset) + distance).ok()?;
        (offset >= self.low && usize::from(offset) + size <= self.high.into())
            .then_some(Self { offset, ..self })
    }

    /// With only its own `size` bytes as its bounds.
    pub fn narrowed(self, size: usize) -> Self {
        Self { low: self.offset, high: self.offset + size as u16, ..self }
    }
}

/// A byte in its low half, and what it is part of in its high half.
pub type ByteState = u16;
pub const UNSET: ByteState = 0;
const SET: ByteState = 1 << 8;
/// Which NaN an operation gives is the device's choice.
const OF_NAN: ByteState = 2 << 8;
/// Of an output that the kernel has yet to write.
pub const UNTOUCHED: ByteState = 4 << 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Commuting(Fold),
}

/// The latest accesses to a byte. `None` stands for several.
#[derive(Clone, Copy)]
struct Touch {
    group: Option<u8>,
    item: Option<u8>,
    barriers: u16,
    since_barrier: Access,
    ever: Access,
}

#[derive(Clone)]
struct Allocation {
    space: AddressSpace,
    is_read_only: bool,
    size: usize,
    /// A copy for each work-item or work-group that has its own.
    cells: Vec<ByteState>,
    /// Empty where no race can be.
    touches: Vec<Option<Touch>>,
    /// The end of the highest byte that the kernel has reached.
    reach: usize,
}

/// Cheap to copy, so that a caller can go back.
#[derive(Clone, Default)]
pub struct Store {
    objects: Vec<Rc<Allocation>>,
    group_size: usize,
    /// How many barriers of each work-group have fenced local and global memory.
    barriers: Vec<[u16; 2]>,
}

impl Store {
    /// Makes an object for each variable that has none.
    pub fn grow(&mut self, kernel: &KernelTree) {
        self.group_size = kernel.range.group_size();
        self.barriers.resize(kernel.range.group_count(), [0; 2]);
        let new = (self.objects.len()..kernel.variables.len()).map(|index| object(kernel, VariableId(index)));
        self.objects.extend(new);
    }

    /// For an input whose values have changed.
    pub fn reload(&mut self, kernel: &KernelTree, id: VariableId) {
        if let Some(old) = self.objects.get_mut(id.0) {
            *old = object(kernel, id);
        }
    }

    pub fn address_of(&self, id: VariableId) -> Address {
        Address { variable: id.0 as u16, low: 0, high: self.objects[id.0].size as u16, offset: 0 }
    }

    pub fn fence(&mut self, group: usize, fences: Fences) {
        let [local, global] = &mut self.barriers[group];
        *local += u16::from(fences != Fences::Global);
        *global += u16::from(fences != Fences::Local);
    }

    /// The `size` bytes at `address`, as `item` sees them.
    #[inline]
    pub fn cells(
        &mut self,
        item: usize,
        address: Address,
        size: usize,
        access: Access,
    ) -> Result<&mut [ByteState], FaultKind> {
        let (object, group) =
            (Rc::make_mut(&mut self.objects[usize::from(address.variable)]), item / self.group_size);
        if object.is_read_only && access != Access::Read {
            return Err(FaultKind::OutOfBounds);
        }
        let copy = match object.space {
            AddressSpace::Private => item,
            AddressSpace::Local => group,
            AddressSpace::Global | AddressSpace::Constant => 0,
        };
        let start = copy * object.size + usize::from(address.offset);
        object.reach = object.reach.max(usize::from(address.offset) + size);
        if !object.touches.is_empty() {
            let barriers = self.barriers[group][usize::from(object.space == AddressSpace::Global)];
            let (group, item) = (Some(group as u8), Some(item as u8));
            let now = Touch { group, item, barriers, since_barrier: access, ever: access };
            for touch in &mut object.touches[start..start + size] {
                *touch =
                    Some(touch.map_or(Some(now), |earlier| earlier.followed_by(now)).ok_or(FaultKind::Race)?);
            }
        }
        Ok(&mut object.cells[start..start + size])
    }

    /// A buffer's bytes, and how far the kernel has reached into them.
    pub fn contents(&self, id: VariableId) -> (&[ByteState], usize) {
        (&self.objects[id.0].cells, self.objects[id.0].reach)
    }
}

impl Touch {
    /// `None` for a race.
    fn followed_by(self, now: Self) -> Option<Self> {
        let merged = |earlier| if earlier == now.ever { earlier } else { Access::Write };
        let ever = merged(self.ever);
        if self.group != now.group {
            (ever != Access::Write).then_some(Self { group: None, ..self })
        } else if self.barriers != now.barriers {
            Some(Self { ever, ..now })
        } else if self.item == now.item {
            Some(Self { ever, since_barrier: merged(self.since_barrier), ..now })
        } else {
            (merged(self.since_barrier) != Access::Write).then_some(Self { ever, item: None, ..now })
        }
    }
}

fn object(kernel: &KernelTree, id: VariableId) -> Rc<Allocation> {
    let variable = kernel.variable(id);
    let size = variable.ty.size();
    let (copies, is_shared) = match variable.home {
        Home::Private | Home::Argument => (kernel.range.items(), false),
        Home::Local => (kernel.range.group_count(), true),
        Home::Input(_) | Home::Table => (1, false),
        Home::Output => (1, true),
        Home::Alias(_) => (0, false),
    };
    let is_poisoned = variable.home == Home::Output && variable.values.is_empty();
    let mut cells = vec![if is_poisoned { UNTOUCHED } else { UNSET }; size];
    if !variable.values.is_empty() {
        for (lane, &bits) in variable.ty.layout().walk().zip(&*variable.values) {
            store(lane.scalar, bits, &mut cells[lane.offset..]);
        }
    }
    let touches = vec![None; if is_shared { copies * size } else { 0 }];
    let is_read_only = matches!(variable.home, Home::Input(_) | Home::Table);
    Rc::new(Allocation {
        space: variable.home.space(),
        is_read_only,
        size,
        cells: cells.repeat(copies),
        touches,
        reach: 0,
    })
}

#[inline]
pub fn store(scalar: Scalar, bits: u64, cells: &mut [ByteState]) {
    let state = if scalar.is_nan(bits) { OF_NAN } else { SET };
    for (cell, byte) in cells[..scalar.size()].iter_mut().zip(bits.to_le_bytes()) {
        *cell = state | ByteState::from(byte);
    }
}

/// A NaN reads back only as a NaN, and no other bits read as one, since those may be signalling.
#[inline]
pub fn load(scalar: Scalar, cells: &[ByteState]) -> Result<u64, FaultKind> {
    let (mut bits, mut states) = (0, ByteState::MAX);
    for &cell in cells[..scalar.size()].iter().rev() {
        (bits, states) = (bits << 8 | u64::from(cell as u8), states & cell);
    }
    let wanted = if scalar.is_nan(bits) { OF_NAN } else { SET };
    if states & wanted == 0 { Err(FaultKind::Unset) } else { Ok(bits) }
}
