//! The buffers and images of one case. Each is created when a kernel first needs it, and every
//! buffer gets a guard tail that shows a write past its end.

use crate::device::ApiError;
use crate::driver::{BufferHandle, ImageObject, OpenDevice};
use crate::plan::limits::GUARD_BYTES;
use crate::plan::{Contents, Image, Object, ObjectId, POISON, Requirement, SkipReason};
use crate::protocol::{Guards, Overrun, RequestError};

pub struct Objects<'a> {
    session: &'a OpenDevice,
    planned: &'a [Object],
    slots: Vec<ObjectState>,
    guards: Guards,
    overruns: Vec<Overrun>,
}

#[derive(Default)]
struct ObjectState {
    place: Place,
    guard_bytes: usize,
    /// A kernel has had the object since its guard was last looked at.
    exposed: bool,
}

#[derive(Default)]
pub enum Place {
    #[default]
    Planned,
    Host(Vec<u8>),
    Buffer(BufferHandle),
    Image(ImageObject),
}

/// Differs from object to object, so that copying one guard over another shows too.
fn guard(id: ObjectId, length: usize) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator {
    (0..length).map(move |at| (0x20 + (at * 7 + id.0 * 53 + 0x85) % 191) as u8)
}

impl<'a> Objects<'a> {
    pub fn new(session: &'a OpenDevice, planned: &'a [Object], guards: Guards) -> Self {
        Self {
            session,
            planned,
            slots: planned.iter().map(|_| ObjectState::default()).collect(),
            guards,
            overruns: Vec::new(),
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
    pub fn expose(&mut self, id: ObjectId, image: Option<&Image>) -> Result<&Place, RequestError> {
        if !matches!((&self.slots[id.0].place, image), (Place::Buffer(_), None) | (Place::Image(_), Some(_)))
        {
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
            if !session.supports_format(image).map_err(&halt)? {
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
        let mut bytes = self.read(id)?;
        // The guard must not push a buffer over the device's limit.
        let room = (session.device.limits.allocation_bytes as usize).saturating_sub(bytes.len());
        // Oclgrind finds a write past the end itself, and with no guard a read too.
        let is_guarded = self.guards == Guards::Placed && !session.device.reports_faults_on_stderr();
        let guard_bytes = if is_guarded { room.min(GUARD_BYTES) } else { 0 };
        bytes.extend(guard(id, guard_bytes));
        let place = match image {
            Some(image) => session.image(image, &mut bytes).map(Place::Image),
            None => session.buffer(&mut bytes).map(Place::Buffer),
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
            Place::Planned => Ok(object.contents.to_bytes(GUARD_BYTES)?),
            Place::Host(bytes) => Ok(bytes.clone()),
            Place::Buffer(buffer) => {
                let mut bytes = self.landing(id, size + slot.guard_bytes)?;
                self.session.read_buffer_into(buffer, 0, &mut bytes).map_err(halt)?;
                self.inspect(id, &bytes[size..]);
                bytes.truncate(size);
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
        let buffer = match &slot.place {
            Place::Buffer(buffer) => Some(buffer),
            Place::Image(image) => image.backing(),
            Place::Planned | Place::Host(_) => None,
        };
        if let Some(buffer) = buffer.filter(|_| slot.exposed && slot.guard_bytes > 0) {
            let size = self.planned(id).byte_size() as usize;
            let mut tail = vec![POISON; slot.guard_bytes];
            self.session.read_buffer_into(buffer, size, &mut tail).map_err(self.halt(id))?;
            self.inspect(id, &tail);
        }
        Ok(())
    }

    fn inspect(&mut self, id: ObjectId, tail: &[u8]) {
        self.slots[id.0].exposed = false;
        if let Some(last) =
            tail.iter().zip(guard(id, tail.len())).rposition(|(&found, placed)| found != placed)
        {
            self.overruns.retain(|overrun| overrun.object != id);
            self.overruns.push(Overrun { object: id, bytes: last + 1 });
        }
    }

    /// Releases every object.
    pub fn release(self) -> Vec<Overrun> {
        self.overruns
    }
}
