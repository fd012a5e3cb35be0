//! The buffers and images of one case. Each is created when a kernel first needs it, and every
//! buffer gets a guard tail that shows a write past its end. A sub-buffer's parent takes that role.

use super::margins::{Gathered, gather, pattern, spread};
use crate::device::ApiError;
use crate::driver::{BufferHandle, DeviceQueue, ImageObject, OpenDevice, SvmAllocation};
use crate::plan::{
    BlockPlacement, Contents, Image, Margin, Object, ObjectId, POISON, Requirement, SkipReason, Storage,
};
use crate::plan::{FormatCodes, limits::GUARD_BYTES};
use crate::protocol::{Guards, Overrun, RequestError, StrayWrite};
use std::collections::BTreeSet;

pub struct Objects<'a> {
    pub listed_formats: BTreeSet<FormatCodes>,
    pub device_queue: Option<DeviceQueue>,
    session: &'a OpenDevice,
    planned: &'a [Object],
    slots: Vec<ObjectState<'a>>,
    guards: Guards,
    overruns: Vec<Overrun>,
    stray_writes: Vec<StrayWrite>,
}

#[derive(Default)]
struct ObjectState<'a> {
    place: Place<'a>,
    guard_bytes: usize,
    /// A kernel has had the object since its guard was last looked at.
    exposed: bool,
}

#[derive(Default)]
pub enum Place<'a> {
    #[default]
    Planned,
    Host(Vec<u8>),
    Buffer(BufferHandle),
    SubBuffer {
        part: BufferHandle,
        parent: BufferHandle,
        placement: BlockPlacement,
    },
    Svm(SvmAllocation<'a>),
    Image(ImageObject),
    Pipe(BufferHandle),
}

impl<'a> Objects<'a> {
    pub fn new(session: &'a OpenDevice, planned: &'a [Object], guards: Guards) -> Self {
        Self {
            listed_formats: BTreeSet::new(),
            device_queue: None,
            session,
            planned,
            slots: planned.iter().map(|_| ObjectState::default()).collect(),
            guards,
            overruns: Vec::new(),
            stray_writes: Vec::new(),
        }
    }

    pub fn planned(&self, id: ObjectId) -> &'a Object {
        &self.planned[id.0]
    }

    fn halt(&self, id: ObjectId) -> impl Fn(ApiError) -> RequestError + use<'a> {
        let object = self.planned(id);
        |error| RequestError::Api { error, subject: object.label.clone(), line: Some(object.line) }
    }

    /// The object on the device, ready for a kernel: as `image` describes it, or else as a buffer.
    pub fn expose(&mut self, id: ObjectId, image: Option<&Image>) -> Result<&Place<'a>, RequestError> {
        if !matches!(
            (&self.slots[id.0].place, image),
            (Place::Buffer(_) | Place::SubBuffer { .. } | Place::Svm(_) | Place::Pipe(_), None)
                | (Place::Image(_), Some(_))
        ) {
            self.upload(id, image)?;
        }
        let slot = &mut self.slots[id.0];
        slot.exposed = true;
        Ok(&slot.place)
    }

    fn upload(&mut self, id: ObjectId, image: Option<&Image>) -> Result<(), RequestError> {
        let (session, halt) = (self.session, self.halt(id));
        if let Some(image) = image {
            Requirement::Images.check(&session.device)?;
            image.admit(&session.device)?;
            // Drivers refuse a format that they lack with different codes, so the list is asked first.
            let listed = session.listed_formats(image).map_err(&halt)?;
            self.listed_formats.extend(&listed);
            if !listed.contains(&image.format.into()) {
                if image.is_required_of_every_device() {
                    let problem =
                        format!("the device has images, and lacks the required format {}", image.format);
                    return Err(RequestError::Binding { problem, line: self.planned(id).line });
                }
                return Err(SkipReason::ImageFormat(image.format.to_string()).into());
            }
            if !image.fits(&session.device.limits) {
                return Err(SkipReason::TooBig.into());
            }
        }
        let (mut bytes, storage) = (self.read(id)?, &self.planned(id).storage);
        let (size, limits) = (bytes.len(), &session.device.limits);
        // The guard must not push a buffer over the device's limit.
        let room = (limits.allocation_bytes as usize).saturating_sub(size);
        // Oclgrind finds a write past the end itself, and with no guard a read too.
        let is_guarded = self.guards == Guards::Placed && !session.device.reports_faults_on_stderr();
        let has_parent = matches!(storage, Storage::SubBuffer { .. });
        let guard_bytes = if is_guarded && !has_parent { room.min(GUARD_BYTES) } else { 0 };
        bytes.extend(pattern(id, 0..guard_bytes));
        let place = match (image, storage) {
            (Some(image), _) if image.pitches.are_given() => session
                .image(image, &mut spread(id, BlockPlacement::of_image(image), &bytes)?)
                .map(Place::Image),
            (Some(image), _) => session.image(image, &mut bytes).map(Place::Image),
            (None, &Storage::SubBuffer { origin }) => {
                let placement = BlockPlacement::of_sub_buffer(origin, size as u64, limits);
                session.buffer(&mut spread(id, placement, &bytes)?).and_then(|parent| {
                    let part = parent.sub_buffer(placement.start as usize, size)?;
                    Ok(Place::SubBuffer { part, parent, placement })
                })
            }
            (None, &Storage::Svm(grain)) => session.svm(grain, &bytes).map(Place::Svm),
            (None, Storage::Pipe) => {
                let packets = self.planned(id).contents.data();
                let count = u32::try_from(packets.count).map_err(|_| SkipReason::TooBig)?;
                session.pipe(packets.layout.size() as u32, count).map(Place::Pipe)
            }
            (None, Storage::Buffer | Storage::Image(_) | Storage::AsDeclared(_)) => {
                session.buffer(&mut bytes).map(Place::Buffer)
            }
        };
        self.slots[id.0] = ObjectState { place: place.map_err(halt)?, guard_bytes, exposed: false };
        Ok(())
    }

    /// The object's present contents.
    pub fn read(&mut self, id: ObjectId) -> Result<Vec<u8>, RequestError> {
        let (object, halt) = (self.planned(id), self.halt(id));
        let size = object.byte_size() as usize;
        let slot = &self.slots[id.0];
        match &slot.place {
            Place::Planned | Place::Pipe(_) => Ok(object.contents.to_bytes(GUARD_BYTES)?),
            Place::Host(bytes) => Ok(bytes.clone()),
            Place::Buffer(_) | Place::Svm(_) => {
                let mut bytes = self.landing(id, size + slot.guard_bytes)?;
                self.read_guarded(id, 0, &mut bytes)?;
                self.inspect(id, &bytes[size..]);
                bytes.truncate(size);
                Ok(bytes)
            }
            // Through the parent, which shows that the sub-buffer lies at its origin.
            Place::SubBuffer { parent, placement, .. } => {
                let mut block = self.landing(id, placement.block_bytes as usize)?;
                self.session.read_buffer_into(parent, 0, &mut block).map_err(halt)?;
                let Gathered { bytes, changed_before, changed_after } = gather(id, *placement, block);
                self.slots[id.0].exposed = false;
                self.note_changes(id, Margin::ParentBefore, changed_before);
                self.note_changes(id, Margin::ParentAfter, changed_after);
                Ok(bytes)
            }
            Place::Image(image) if image.planned().pitches.are_given() => {
                let placement = BlockPlacement::of_image(image.planned());
                let mut block = spread(id, placement, &self.landing(id, size)?)?;
                self.session.read_image(image, &mut block).map_err(halt)?;
                let Gathered { bytes, changed_after, .. } = gather(id, placement, block);
                self.note_changes(id, Margin::Padding, changed_after);
                Ok(bytes)
            }
            Place::Image(image) => {
                let mut bytes = self.landing(id, size)?;
                self.session.read_image(image, &mut bytes).map_err(halt)?;
                self.check_guard(id).map(|()| bytes)
            }
        }
    }

    /// Where a read lands. One that delivers nothing must not leave the right answer there.
    fn landing(&self, id: ObjectId, length: usize) -> Result<Vec<u8>, RequestError> {
        let mut bytes = match &self.planned(id).contents {
            poison @ Contents::Poison(_) => poison.to_bytes(GUARD_BYTES)?,
            Contents::Data(_) => Vec::new(),
        };
        bytes.try_reserve_exact(length.saturating_sub(bytes.len()))?;
        bytes.resize(length, POISON);
        Ok(bytes)
    }

    pub fn copy(&mut self, from: ObjectId, to: ObjectId) -> Result<(), RequestError> {
        self.check_guard(to)?;
        let mut bytes = self.read(from)?;
        bytes.resize(self.planned(to).byte_size() as usize, 0);
        self.slots[to.0] = ObjectState { place: Place::Host(bytes), ..ObjectState::default() };
        Ok(())
    }

    pub fn check_guards(&mut self) -> Result<(), RequestError> {
        (0..self.slots.len()).try_for_each(|index| self.check_guard(ObjectId(index)))
    }

    fn check_guard(&mut self, id: ObjectId) -> Result<(), RequestError> {
        let slot = &self.slots[id.0];
        if !slot.exposed {
            return Ok(());
        } else if let Place::SubBuffer { .. } = slot.place {
            return self.read(id).map(drop);
        }
        let mut tail = vec![POISON; slot.guard_bytes];
        if !tail.is_empty() && self.read_guarded(id, self.planned(id).byte_size() as usize, &mut tail)? {
            self.inspect(id, &tail);
        }
        Ok(())
    }

    /// Reads from the memory that ends in the object's guard. Returns whether there is any.
    fn read_guarded(&self, id: ObjectId, offset: usize, bytes: &mut [u8]) -> Result<bool, RequestError> {
        let status = match &self.slots[id.0].place {
            Place::Buffer(buffer) => Some(self.session.read_buffer_into(buffer, offset, bytes)),
            Place::Svm(allocation) => Some(allocation.read_into(offset, bytes)),
            Place::Image(image) => image.backing().map(|it| self.session.read_buffer_into(it, offset, bytes)),
            Place::Planned | Place::Host(_) | Place::SubBuffer { .. } | Place::Pipe(_) => None,
        };
        Ok(status.transpose().map_err(self.halt(id))?.is_some())
    }

    fn note_changes(&mut self, object: ObjectId, margin: Margin, bytes: usize) {
        if bytes > 0 {
            self.stray_writes.retain(|write| (write.object, write.margin) != (object, margin));
            self.stray_writes.push(StrayWrite { object, margin, bytes });
        }
    }

    fn inspect(&mut self, id: ObjectId, tail: &[u8]) {
        self.slots[id.0].exposed = false;
        if let Some(last) =
            tail.iter().zip(pattern(id, 0..tail.len())).rposition(|(&found, placed)| found != placed)
        {
            self.overruns.retain(|overrun| overrun.object != id);
            self.overruns.push(Overrun { object: id, bytes: last + 1 });
        }
    }

    /// Releases every object.
    pub fn release(self) -> (Vec<Overrun>, Vec<StrayWrite>) {
        (self.overruns, self.stray_writes)
    }
}
