//! What a worker does for one case: the objects it creates and the steps it takes.

use std::collections::TryReserveError;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BlockPlacement, Data, Expected, Image, Line, ProgramId, Sampler, SkipReason};
use crate::device::{DeviceLimits, ErrorCode, SvmGrain};

/// An index into a procedure's objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectId(pub usize);

/// An index into a case's expectations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ExpectationId(pub usize);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Procedure {
    pub objects: Vec<Object>,
    pub steps: Vec<Step>,
    /// The default queue on the device exists while the steps are taken.
    pub has_device_queue: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Object {
    /// What the test calls it.
    pub label: String,
    pub line: Line,
    pub contents: Contents,
    pub storage: Storage,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Contents {
    Data(Data),
    /// Values that cannot pass for these.
    Poison(Arc<Expected>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Storage {
    Buffer,
    /// Part of a larger buffer. `origin` counts units of the device's alignment, so it is lawful on any.
    SubBuffer {
        origin: u32,
    },
    Svm(SvmGrain),
    Image(Image),
    /// It starts empty. The contents only give the packets' size and number.
    Pipe,
    /// A buffer or an image, as each parameter that it is bound to asks.
    AsDeclared(Result<Image, SkipReason>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    Launch(Arc<Launch>),
    /// Makes the object a buffer on the device, as a launch would.
    Upload(ObjectId),
    /// Both objects have the same byte size.
    Copy {
        from: ObjectId,
        to: ObjectId,
    },
    /// Sends the objects to be judged.
    Check {
        expectation: ExpectationId,
        objects: Vec<ObjectId>,
    },
    Repeat {
        times: u64,
        steps: Vec<Step>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    pub line: Line,
    pub program: ProgramId,
    pub kernel: String,
    /// Where two reach the same parameter, the later one counts.
    pub bindings: Arc<[Binding]>,
    pub grid: Grid,
    /// With one, only the driver judges the arguments and the grid.
    pub expected_error: Option<ExpectedError>,
}

/// Binding an argument or enqueuing the kernel must be refused, with one of these codes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExpectedError {
    pub line: Line,
    pub codes: Vec<ErrorCode>,
}

impl ExpectedError {
    pub fn names(&self) -> Vec<String> {
        self.codes.iter().map(ErrorCode::to_string).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Binding {
    pub line: Line,
    pub parameter: Parameter,
    pub argument: Argument,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Parameter {
    /// Set as it is. Every other way needs the kernel's signature, and is checked against it.
    Index(u32),
    CheckedIndex(u32),
    Name(String),
    /// The nth parameter of those that `numbering` counts.
    Descriptor {
        binding: u32,
        numbering: Numbering,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Numbering {
    /// Pointers, images and samplers.
    Resources,
    All,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Argument {
    Object(ObjectId),
    Value(Data),
    /// A size with a null value: that many bytes of `local` memory.
    Unbacked {
        bytes: u64,
    },
    /// A pointer's size with a null value: a null pointer, or that much `local` memory.
    NullPointer,
    Sampler(Sampler),
    /// That of [`Procedure::has_device_queue`].
    DeviceQueue,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Grid {
    /// Work-items. All three lists have one entry for each dimension.
    Items { global: Vec<u64>, local: Option<Vec<u64>>, offset: Option<Vec<u64>> },
    /// Work-groups, of the size that the kernel requires, or else of `local`, or else of one item.
    Groups { count: Vec<u64>, local: Vec<Option<u64>>, offset: Option<Vec<u64>> },
}

impl Launch {
    /// What its arguments ask for.
    pub fn local_bytes(&self) -> u64 {
        self.bindings.iter().fold(0_u64, |sum, binding| match binding.argument {
            Argument::Unbacked { bytes } => sum.saturating_add(bytes),
            _ => sum,
        })
    }
}

impl Grid {
    pub fn offset(&self) -> Option<&[u64]> {
        let (Self::Items { offset, .. } | Self::Groups { offset, .. }) = self;
        offset.as_deref()
    }
}

impl Contents {
    pub fn data(&self) -> &Data {
        match self {
            Self::Data(data) => data,
            Self::Poison(expected) => &expected.data,
        }
    }

    pub fn to_bytes(&self, spare_capacity: usize) -> Result<Vec<u8>, TryReserveError> {
        match self {
            Self::Data(data) => data.to_bytes(spare_capacity),
            Self::Poison(expected) => expected.poison_bytes(spare_capacity),
        }
    }
}

impl Object {
    pub fn byte_size(&self) -> u64 {
        self.contents.data().byte_size()
    }

    /// Its size with its margins.
    pub fn block_bytes(&self, limits: &DeviceLimits) -> u64 {
        match &self.storage {
            Storage::SubBuffer { origin } => {
                BlockPlacement::of_sub_buffer(*origin, self.byte_size(), limits).block_bytes
            }
            Storage::Image(image) => BlockPlacement::of_image(image).block_bytes,
            Storage::Buffer | Storage::Svm(_) | Storage::Pipe | Storage::AsDeclared(_) => self.byte_size(),
        }
    }
}

impl Procedure {
    /// How many times the worker must send objects to be judged.
    pub fn check_count(&self) -> u64 {
        fn count(step: &Step) -> u64 {
            match step {
                Step::Check { .. } => 1,
                Step::Repeat { times, steps } => times * steps.iter().map(count).sum::<u64>(),
                Step::Launch(_) | Step::Upload(_) | Step::Copy { .. } => 0,
            }
        }
        self.steps.iter().map(count).sum()
    }

    /// Every launch as written, so once however often it is repeated.
    pub fn launches(&self) -> Vec<&Launch> {
        fn collect(step: &Step) -> Vec<&Launch> {
            match step {
                Step::Launch(launch) => vec![launch],
                Step::Repeat { steps, .. } => steps.iter().flat_map(collect).collect(),
                Step::Check { .. } | Step::Upload(_) | Step::Copy { .. } => Vec::new(),
            }
        }
        self.steps.iter().flat_map(collect).collect()
    }

    /// With each launch taken from another program that has the same kernels.
    pub fn launched_from(mut self, program: ProgramId) -> Self {
        for step in &mut self.steps {
            if let Step::Launch(launch) = step {
                Arc::make_mut(launch).program = program;
            }
        }
        self
    }

    /// Those that must run, and so must suit the device and their kernels.
    pub fn lawful_launches(&self) -> impl Iterator<Item = &Launch> {
        self.launches().into_iter().filter(|launch| launch.expected_error.is_none())
    }
}

impl DeviceLimits {
    pub fn allow_local_size(&self, local: &[u64]) -> Result<(), SkipReason> {
        let items = local.iter().fold(1_u64, |items, &size| items.saturating_mul(size));
        let sides_fit = local.iter().zip(&self.work_item_sizes).all(|(size, most)| size <= most);
        if sides_fit && items <= self.work_group_size { Ok(()) } else { Err(SkipReason::LocalSize) }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) | Self::CheckedIndex(index) => write!(f, "argument {index}"),
            Self::Name(name) => write!(f, "argument `{name}`"),
            Self::Descriptor { binding, .. } => write!(f, "binding {binding}"),
        }
    }
}
