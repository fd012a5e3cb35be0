//! The objects and the queues that a sequence works on.

use crate::device::{Device, Version};
use crate::script::pattern_byte;
use crate::source::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Furnishing {
    Buffers,
    SubBuffers,
    Images,
    Svm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queueing {
    One,
    Several,
    OutOfOrder,
}

/// What the host, or a kernel, may do with an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Permission {
    pub reads: bool,
    pub writes: bool,
}

const BOTH: Permission = Permission { reads: true, writes: true };
const READS: Permission = Permission { reads: true, writes: false };
const WRITES: Permission = Permission { reads: false, writes: true };

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ImageLayout {
    /// What follows `CL_MEM_OBJECT_`.
    pub kind: &'static str,
    pub extent: [usize; 3],
    /// In bytes. The format is RGBA with unsigned integers.
    pub pixel: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ViewKind {
    Buffer,
    Svm,
    Image(ImageLayout),
}

/// An object: a way to some bytes of a store. The first view of a store has all of it.
#[derive(Clone)]
pub struct MemoryView {
    pub name: String,
    pub kind: ViewKind,
    pub store: usize,
    pub offset: usize,
    pub size: usize,
    pub host: Permission,
    pub kernel: Permission,
    pub declaration: String,
}

pub struct Scene {
    pub version: Version,
    pub stores: Vec<Vec<u8>>,
    pub views: Vec<MemoryView>,
    /// Whether each queue keeps its commands in order.
    pub queues: Vec<bool>,
}

const ORIGINS: [&str; 5] = [
    "",
    " | CL_MEM_COPY_HOST_PTR",
    " | CL_MEM_USE_HOST_PTR",
    " | CL_MEM_ALLOC_HOST_PTR",
    " | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR",
];

impl Scene {
    pub fn new(furnishing: Furnishing, queueing: Queueing, device: &Device, dice: &mut Dice) -> Self {
        let queues = match queueing {
            Queueing::One => vec![true],
            Queueing::Several => vec![true; 3],
            Queueing::OutOfOrder => vec![false, dice.one_in(2)],
        };
        let mut scene = Self { version: device.api_version(), stores: Vec::new(), views: Vec::new(), queues };
        let alignment = (device.limits.alignment as usize).clamp(1, 4096);
        for _ in 0..2 {
            let before = if furnishing == Furnishing::SubBuffers { 2 * alignment } else { 0 };
            let parent = scene.add_buffer(before + 130 + dice.below(300), dice);
            for _ in 0..if before > 0 { 2 } else { 0 } {
                let offset = dice.below(3) * alignment;
                // Short ones often lie apart, so that one command can use both.
                let room = (parent.size - offset).min(if dice.one_in(2) { alignment } else { usize::MAX });
                let (name, size) = (format!("part_{}", scene.views.len()), dice.edgy(1, room));
                let declaration =
                    format!("cl_mem {name} = sub_buffer({}, 0, {offset}, {size});", parent.name);
                scene.views.push(MemoryView { name, offset, size, declaration, ..parent.clone() });
            }
        }
        let pixel = dice.pick(&[4, 4, 8, 16]);
        for _ in 0..3 {
            match furnishing {
                Furnishing::Images => scene.add_image(pixel, dice),
                Furnishing::Svm => {
                    let size = 130 + dice.below(300);
                    let make = format!("seeded_svm(0, {size}, {})", scene.stores.len());
                    scene.add_store("cl_uchar *", "svm", ViewKind::Svm, size, &make);
                }
                Furnishing::Buffers | Furnishing::SubBuffers => {}
            }
        }
        scene
    }

    fn add_store(
        &mut self,
        c_type: &str,
        stem: &str,
        kind: ViewKind,
        size: usize,
        make: &str,
    ) -> &mut MemoryView {
        let (store, name) = (self.stores.len(), format!("{stem}_{}", self.views.len()));
        self.stores.push((0..size).map(|at| pattern_byte(store as u32, at)).collect());
        let declaration = format!("{c_type}{name} = {make};");
        let last = self.views.len();
        self.views.push(MemoryView {
            name,
            kind,
            store,
            offset: 0,
            size,
            host: BOTH,
            kernel: BOTH,
            declaration,
        });
        &mut self.views[last]
    }

    fn add_buffer(&mut self, size: usize, dice: &mut Dice) -> MemoryView {
        let kernel = [("READ_WRITE", BOTH), ("READ_ONLY", READS), ("WRITE_ONLY", WRITES)];
        let kernel = if dice.one_in(3) { dice.pick(&kernel) } else { kernel[0] };
        let host = [
            (" | CL_MEM_HOST_READ_ONLY", READS),
            (" | CL_MEM_HOST_WRITE_ONLY", WRITES),
            (" | CL_MEM_HOST_NO_ACCESS", Permission { reads: false, writes: false }),
        ];
        let is_limited = dice.one_in(3) && self.version >= Version::V1_2 && !self.stores.is_empty();
        let host = if is_limited { dice.pick(&host) } else { ("", BOTH) };
        let make = format!(
            "seeded_buffer(CL_MEM_{}{}{}, {size}, {})",
            kernel.0,
            host.0,
            dice.pick(&ORIGINS),
            self.stores.len()
        );
        let view = self.add_store("cl_mem ", "buffer", ViewKind::Buffer, size, &make);
        (view.host, view.kernel) = (host.1, kernel.1);
        view.clone()
    }

    fn add_image(&mut self, pixel: usize, dice: &mut Dice) {
        let kinds = [
            ("IMAGE2D", 2),
            ("IMAGE3D", 3),
            ("IMAGE2D_ARRAY", 3),
            ("IMAGE1D", 1),
            ("IMAGE1D_ARRAY", 2),
            ("IMAGE1D_BUFFER", 1),
        ];
        let (kind, dimensions) = dice.pick(&kinds[..if self.version >= Version::V1_2 { 6 } else { 2 }]);
        let extent @ [x, y, z] =
            std::array::from_fn(|axis| if axis < dimensions { 2 + dice.below([7, 4, 3][axis]) } else { 1 });
        let make = format!(
            "seeded_image(CL_MEM_READ_ONLY{}, format_of(CL_RGBA, CL_UNSIGNED_INT{}), CL_MEM_OBJECT_{kind}, xyz({x}, {y}, {z}), {}, {})",
            dice.pick(&ORIGINS),
            2 * pixel,
            dice.below(3),
            self.stores.len()
        );
        self.add_store(
            "cl_mem ",
            "image",
            ViewKind::Image(ImageLayout { kind, extent, pixel }),
            x * y * z * pixel,
            &make,
        );
    }
}
