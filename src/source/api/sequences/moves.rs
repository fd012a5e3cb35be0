//! Makes up one command: its call, and which bytes it takes and gives. Each maker gives up where
//! its choices break a rule, and another is tried.

use super::model::{BLENDS, ByteSpan, HostCheck, Move, Payload};
use super::scene::{ImageLayout, MemoryView, Scene, ViewKind};
use crate::device::Version;
use crate::script::pattern_byte;
use crate::source::dice::Dice;

type Triple = [usize; 3];

const MOST_ATTEMPTS: usize = 200;

#[derive(Clone, Copy, Debug)]
pub enum MoveKind {
    Transfer,
    BoxTransfer,
    ImageTransfer,
    Copy,
    BoxCopy,
    ImageCopy,
    ImageAndBuffer,
    Fill,
    Map,
    Launch,
    Migrate,
}

/// Where a box of bytes lies in flat memory.
struct BoxPlace {
    origin: Triple,
    /// Of a row and of a slice, as the call gets them: 0 stands for the least.
    pitches: [usize; 2],
    at: Vec<usize>,
}

pub struct MoveMaker<'a> {
    pub scene: &'a Scene,
    pub dice: &'a mut Dice,
    /// Of the command, for the names of its variables and the seed of its data.
    pub number: usize,
}

fn xyz([x, y, z]: Triple) -> String {
    format!("xyz({x}, {y}, {z})")
}

fn box_bytes(origin: Triple, [row, slice]: [usize; 2], [width, height, depth]: Triple) -> Vec<usize> {
    let start = move |y, z| origin[0] + (origin[1] + y) * row + (origin[2] + z) * slice;
    (0..depth).flat_map(|z| (0..height).flat_map(move |y| start(y, z)..start(y, z) + width)).collect()
}

impl BoxPlace {
    fn new(origin: Triple, pitches @ [row, slice]: [usize; 2], region: Triple) -> Self {
        let row = row.max(region[0]);
        Self { origin, pitches, at: box_bytes(origin, [row, slice.max(row * region[1])], region) }
    }
}

impl MemoryView {
    fn span(&self, at: impl IntoIterator<Item = usize>) -> Option<ByteSpan> {
        let at =
            at.into_iter().map(|at| (at < self.size).then_some(self.offset + at)).collect::<Option<_>>()?;
        Some(ByteSpan { store: self.store, at })
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        self.store != other.store
            || self.offset + self.size <= other.offset
            || other.offset + other.size <= self.offset
    }

    fn layout(&self) -> Option<ImageLayout> {
        if let ViewKind::Image(layout) = self.kind { Some(layout) } else { None }
    }
}

impl<'a> MoveMaker<'a> {
    /// Of one of these kinds. A plain transfer stands in where the device or the scene allows none.
    pub fn any(&mut self, kinds: &[MoveKind]) -> Move {
        for attempt in 0.. {
            let kind = if attempt < MOST_ATTEMPTS { self.dice.pick(kinds) } else { MoveKind::Transfer };
            if let Some(made) = self.of_kind(kind) {
                return made;
            }
        }
        unreachable!("the first buffer of a scene can always be read")
    }

    fn of_kind(&mut self, kind: MoveKind) -> Option<Move> {
        let version = self.scene.version;
        match kind {
            MoveKind::BoxTransfer | MoveKind::BoxCopy if version < Version::V1_1 => None,
            MoveKind::Fill | MoveKind::Migrate if version < Version::V1_2 => None,
            MoveKind::Transfer => self.transfer(),
            MoveKind::BoxTransfer => self.box_transfer(),
            MoveKind::ImageTransfer => self.image_transfer(),
            MoveKind::Copy => self.copy(),
            MoveKind::BoxCopy => self.box_copy(),
            MoveKind::ImageCopy => self.image_copy(),
            MoveKind::ImageAndBuffer => self.image_and_buffer(),
            MoveKind::Fill => self.fill(),
            MoveKind::Map => self.map(),
            MoveKind::Launch => self.launch(),
            MoveKind::Migrate => self.migrate(),
        }
    }

    fn view(&mut self, is_fit: impl Fn(ViewKind) -> bool) -> Option<&'a MemoryView> {
        let fit = Vec::from_iter(self.scene.views.iter().filter(|view| is_fit(view.kind)));
        (!fit.is_empty()).then(|| self.dice.pick(&fit))
    }

    fn buffer(&mut self) -> Option<&'a MemoryView> {
        self.view(|kind| kind == ViewKind::Buffer)
    }

    fn flat(&mut self) -> Option<&'a MemoryView> {
        self.view(|kind| !matches!(kind, ViewKind::Image(_)))
    }

    fn image(&mut self) -> Option<(&'a MemoryView, ImageLayout)> {
        self.view(|kind| matches!(kind, ViewKind::Image(_))).and_then(|view| Some((view, view.layout()?)))
    }

    /// An offset, and the bytes from there.
    fn run(&mut self, view: &MemoryView, size: usize) -> Option<(usize, ByteSpan)> {
        let offset = self.dice.edgy(0, view.size.checked_sub(size)?);
        Some((offset, view.span(offset..offset + size)?))
    }

    fn some_box(&mut self) -> Triple {
        let depth = if self.dice.one_in(3) { 1 } else { self.dice.edgy(1, 3) };
        [self.dice.edgy(1, 17), self.dice.edgy(1, 4), depth]
    }

    /// Drivers take short cuts where pitches are equal or origins are 0, so both are common.
    fn box_places(&mut self, region: Triple) -> [BoxPlace; 2] {
        let first = self.pitches(region, None);
        let second = match self.dice.below(4) {
            0 => first,
            1 => self.pitches(region, Some(first[0])),
            _ => self.pitches(region, None),
        };
        [first, second].map(|pitches| {
            let origin = [7, 3, 2].map(|limit| self.dice.below(limit));
            BoxPlace::new(if self.dice.one_in(5) { [0; 3] } else { origin }, pitches, region)
        })
    }

    fn pitches(&mut self, region: Triple, row: Option<usize>) -> [usize; 2] {
        let row = row.unwrap_or_else(|| if self.dice.one_in(4) { 0 } else { region[0] + self.dice.below(9) });
        [row, if self.dice.one_in(3) { 0 } else { row.max(region[0]) * (region[1] + self.dice.below(3)) }]
    }

    /// In different columns of one layout, where appendix D finds no overlap.
    fn side_by_side(&mut self, region: Triple) -> [BoxPlace; 2] {
        let gap = self.dice.edgy(0, 3);
        let row = 2 * region[0] + gap + self.dice.edgy(0, 3);
        let (pitches, first) = (self.pitches(region, Some(row)), self.dice.below(2));
        [first, 1 - first]
            .map(|side| BoxPlace::new([side * (region[0] + gap), self.dice.below(2), 0], pitches, region))
    }

    fn region_in(&mut self, extents: &[Triple]) -> Triple {
        std::array::from_fn(|axis| self.dice.edgy(1, extents.iter().map(|it| it[axis]).min().unwrap_or(1)))
    }

    /// An origin, and the bytes of `region` there.
    fn pixels(&mut self, image: &MemoryView, region: Triple) -> Option<(String, ByteSpan)> {
        let ImageLayout { extent, pixel, .. } = image.layout()?;
        let origin: Triple = std::array::from_fn(|axis| self.dice.edgy(0, extent[axis] - region[axis]));
        let in_bytes = |[x, y, z]: Triple| [x * pixel, y, z];
        let row = extent[0] * pixel;
        Some((
            xyz(origin),
            image.span(box_bytes(in_bytes(origin), [row, row * extent[1]], in_bytes(region)))?,
        ))
    }

    fn seed(&self) -> u32 {
        100 + self.number as u32
    }

    /// A read or a write. `call` gets the direction and the host's pointer, which is often not aligned.
    fn with_host(
        &mut self,
        view: &MemoryView,
        span: ByteSpan,
        at: Vec<usize>,
        call: impl Fn(&str, &str) -> String,
    ) -> Option<Move> {
        let (name, skew, seed) =
            (format!("host_{}", self.number), self.dice.pick(&[0, 0, 1, 4]), self.seed());
        let (at, pointer) = (Vec::from_iter(at.iter().map(|at| at + skew)), format!("{name} + {skew}"));
        let size = at.last()? + 9;
        if self.dice.one_in(2) {
            view.host.reads.then(|| Move {
                before: format!("cl_uchar *{name} = poisoned({size});"),
                check: Some(HostCheck { actual: name, size, at }),
                reads: Some(span),
                ..Move::of(call("Read", &pointer))
            })
        } else {
            let bytes = at.iter().map(|&at| pattern_byte(seed, at)).collect();
            view.host.writes.then(|| Move {
                before: format!("cl_uchar *{name} = patterned({size}, {seed});"),
                writes: Some((span, Payload::Bytes(bytes))),
                ..Move::of(call("Write", &pointer))
            })
        }
    }

    fn transfer(&mut self) -> Option<Move> {
        let view @ MemoryView { name, .. } = self.flat()?;
        let size = self.dice.edgy(1, view.size);
        let (offset, span) = self.run(view, size)?;
        self.with_host(view, span, (0..size).collect(), |way, host| match (view.kind, way) {
            (ViewKind::Svm, "Read") => {
                format!("clEnqueueSVMMemcpy(#, CL_FALSE, {host}, {name} + {offset}, {size}, @)")
            }
            (ViewKind::Svm, _) => {
                format!("clEnqueueSVMMemcpy(#, CL_FALSE, {name} + {offset}, {host}, {size}, @)")
            }
            _ => format!("clEnqueue{way}Buffer(#, {name}, CL_FALSE, {offset}, {size}, {host}, @)"),
        })
    }

    fn box_transfer(&mut self) -> Option<Move> {
        let (view, region) = (self.buffer()?, self.some_box());
        let [own, host] = self.box_places(region);
        let ([a, b], [c, d]) = (own.pitches, host.pitches);
        let places = [own.origin, host.origin, region].map(xyz).join(", ");
        self.with_host(view, view.span(own.at)?, host.at, |way, host| {
            format!(
                "clEnqueue{way}BufferRect(#, {}, CL_FALSE, {places}, {a}, {b}, {c}, {d}, {host}, @)",
                view.name
            )
        })
    }

    fn image_transfer(&mut self) -> Option<Move> {
        let (view, ImageLayout { kind, extent, pixel }) = self.image()?;
        let region = self.region_in(&[extent]);
        let (origin, span) = self.pixels(view, region)?;
        let row = if self.dice.one_in(3) { 0 } else { (region[0] + self.dice.below(3)) * pixel };
        let real_row = row.max(region[0] * pixel);
        let slice = match kind {
            _ if self.dice.one_in(3) => 0,
            "IMAGE3D" | "IMAGE2D_ARRAY" => real_row * (region[1] + self.dice.below(3)),
            "IMAGE1D_ARRAY" => real_row,
            _ => 0,
        };
        let at = box_bytes(
            [0; 3],
            [real_row, slice.max(real_row * region[1])],
            [region[0] * pixel, region[1], region[2]],
        );
        self.with_host(view, span, at, |way, host| {
            format!(
                "clEnqueue{way}Image(#, {}, CL_FALSE, {origin}, {}, {row}, {slice}, {host}, @)",
                view.name,
                xyz(region)
            )
        })
    }

    fn copy(&mut self) -> Option<Move> {
        let from = self.flat()?;
        let to = self.view(|kind| kind == from.kind)?;
        let size = self.dice.edgy(1, from.size.min(to.size));
        let ((a, source), (b, target)) = (self.run(from, size)?, self.run(to, size)?);
        let call = match from.kind {
            ViewKind::Svm => {
                format!("clEnqueueSVMMemcpy(#, CL_FALSE, {} + {b}, {} + {a}, {size}, @)", to.name, from.name)
            }
            _ => format!("clEnqueueCopyBuffer(#, {}, {}, {a}, {b}, {size}, @)", from.name, to.name),
        };
        Move::copying(call, source, target, 0).filter(|_| from.is_apart_from(to) || from.name == to.name)
    }

    fn box_copy(&mut self) -> Option<Move> {
        let (from, to, region) = (self.buffer()?, self.buffer()?, self.some_box());
        let is_one = from.name == to.name && self.dice.one_in(3);
        let [source, target] = if is_one { self.side_by_side(region) } else { self.box_places(region) };
        let ([a, b], [c, d]) = (source.pitches, target.pitches);
        let places = [source.origin, target.origin, region].map(xyz).join(", ");
        let call = format!(
            "clEnqueueCopyBufferRect(#, {}, {}, {places}, {a}, {b}, {c}, {d}, @)",
            from.name, to.name
        );
        Move::copying(call, from.span(source.at)?, to.span(target.at)?, 0)
            .filter(|_| is_one || from.is_apart_from(to))
    }

    fn image_copy(&mut self) -> Option<Move> {
        let ((from, first), (to, second)) = (self.image()?, self.image()?);
        let mut region = self.region_in(&[first.extent, second.extent]);
        // A 1D array's layers are no rows.
        if (first.kind == "IMAGE1D_ARRAY") != (second.kind == "IMAGE1D_ARRAY") {
            region[1] = 1;
        }
        let ((a, source), (b, target)) = (self.pixels(from, region)?, self.pixels(to, region)?);
        Move::copying(
            format!("clEnqueueCopyImage(#, {}, {}, {a}, {b}, {}, @)", from.name, to.name, xyz(region)),
            source,
            target,
            0,
        )
    }

    fn image_and_buffer(&mut self) -> Option<Move> {
        let ((image, layout), buffer) = (self.image()?, self.buffer()?);
        let region = self.region_in(&[layout.extent]);
        let (origin, pixels) = self.pixels(image, region)?;
        let (offset, bytes) = self.run(buffer, pixels.at.len())?;
        let (image, buffer, region) = (&image.name, &buffer.name, xyz(region));
        if self.dice.one_in(2) {
            Move::copying(
                format!("clEnqueueCopyImageToBuffer(#, {image}, {buffer}, {origin}, {region}, {offset}, @)"),
                pixels,
                bytes,
                0,
            )
        } else {
            Move::copying(
                format!("clEnqueueCopyBufferToImage(#, {buffer}, {image}, {offset}, {origin}, {region}, @)"),
                bytes,
                pixels,
                0,
            )
        }
    }

    /// The pattern is overwritten as soon as the call has returned.
    fn fill(&mut self) -> Option<Move> {
        let (view @ MemoryView { name, .. }, seed) = (self.view(|_| true)?, self.seed());
        let pattern = format!("pattern_{}", self.number);
        let (call, span, unit): (_, _, Vec<u8>) = if let Some(ImageLayout { extent, pixel, .. }) =
            view.layout()
        {
            let region = self.region_in(&[extent]);
            let (origin, span) = self.pixels(view, region)?;
            let most = u32::MAX >> (32 - 2 * pixel);
            let channel = |at: usize| {
                u32::from_le_bytes([0, 1, 2, 3].map(|byte| pattern_byte(seed, 4 * at + byte))) & most
            };
            let unit = (0..4).flat_map(|at| channel(at).to_le_bytes().into_iter().take(pixel / 4)).collect();
            (
                format!(
                    "clEnqueueFillImage(#, {name}, masked({pattern}, {most:#x}), {origin}, {}, @)",
                    xyz(region)
                ),
                span,
                unit,
            )
        } else {
            let width = 1 << self.dice.below(8);
            let room = Some(view.size / width).filter(|&room| room > 0)?;
            let count = self.dice.edgy(1, room);
            let (offset, size) = (width * self.dice.edgy(0, room - count), width * count);
            let call = match view.kind {
                ViewKind::Svm => {
                    format!("clEnqueueSVMMemFill(#, {name} + {offset}, {pattern}, {width}, {size}, @)")
                }
                _ => format!("clEnqueueFillBuffer(#, {name}, {pattern}, {width}, {offset}, {size}, @)"),
            };
            (call, view.span(offset..offset + size)?, (0..width).map(|at| pattern_byte(seed, at)).collect())
        };
        let bytes = unit.into_iter().cycle().take(span.at.len()).collect();
        Some(Move {
            before: format!("cl_uchar *{pattern} = patterned(128, {seed});"),
            // The specification says so of buffers and of SVM, and not of images.
            after: if view.layout().is_some() {
                String::new()
            } else {
                format!("memset({pattern}, POISON, 128);")
            },
            writes: Some((span, Payload::Bytes(bytes))),
            ..Move::of(call)
        })
    }

    fn map(&mut self) -> Option<Move> {
        let (view @ MemoryView { name, .. }, number, seed) = (self.view(|_| true)?, self.number, self.seed());
        let ways = [
            ("READ", true, false),
            ("WRITE", true, true),
            ("READ | CL_MAP_WRITE", true, true),
            ("WRITE_INVALIDATE_REGION", false, true),
        ];
        let (flags, shows, writes) =
            self.dice.pick(&ways[..if self.scene.version >= Version::V1_2 { 4 } else { 3 }]);
        if flags.starts_with("READ") && !view.host.reads || writes && !view.host.writes {
            return None;
        }
        let (map, mut before) = (format!("map_{number}"), String::new());
        let (call, span, layout) = if let Some(ImageLayout { kind, extent, pixel }) = view.layout() {
            let region @ [x, y, z] = self.region_in(&[extent]);
            let (origin, span) = self.pixels(view, region)?;
            let (row, slice) = (format!("row_{number}"), format!("slice_{number}"));
            before = format!("size_t {row}, {slice};");
            let rest = format!("{origin}, {}, &{row}, &{slice}, @, &status", xyz(region));
            let layout = format!(
                "pitches({}, {slice}), {}",
                if kind == "IMAGE1D_ARRAY" { &slice } else { &row },
                xyz([x * pixel, y, z])
            );
            (
                format!("void *{map} = clEnqueueMapImage(#, {name}, CL_FALSE, CL_MAP_{flags}, {rest})"),
                span,
                layout,
            )
        } else {
            let size = self.dice.edgy(1, view.size);
            let (offset, span) = self.run(view, size)?;
            let call = match view.kind {
                ViewKind::Svm => format!(
                    "void *{map} = {name} + {offset}; clEnqueueSVMMap(#, CL_FALSE, CL_MAP_{flags}, {map}, {size}, @)"
                ),
                _ => format!(
                    "void *{map} = clEnqueueMapBuffer(#, {name}, CL_FALSE, CL_MAP_{flags}, {offset}, {size}, @, &status)"
                ),
            };
            (call, span, format!("pitches(0, 0), {}", xyz([size, 1, 1])))
        };
        let size = span.at.len();
        let change =
            if writes { format!("unpack_pattern({map}, {layout}, {seed}); ") } else { String::new() };
        let unmap = if view.kind == ViewKind::Svm {
            format!("SVMUnmap(#, {map}")
        } else {
            format!("UnmapMemObject(#, {name}, {map}")
        };
        let check = HostCheck { actual: format!("packed({map}, {layout})"), size, at: (0..size).collect() };
        Some(Move {
            before,
            check: (shows && view.host.reads).then_some(check),
            sequel: Some(format!("{change}clEnqueue{unmap}, @)")),
            writes: writes.then(|| {
                (span.clone(), Payload::Bytes((0..size).map(|at| pattern_byte(seed, at)).collect()))
            }),
            reads: Some(span),
            ..Move::of(call)
        })
    }

    /// Launches share a kernel, so each must keep the arguments that it was enqueued with. An argument stays a buffer
    /// or stays SVM: a driver that mixed the two up would write out of bounds.
    fn launch(&mut self) -> Option<Move> {
        let (from, to) = (self.flat()?, self.flat()?);
        let (size, key) = (self.dice.edgy(1, from.size.min(to.size)), self.dice.below(256) as u8);
        let ((a, source), (b, target)) = (self.run(from, size)?, self.run(to, size)?);
        let kernel =
            BLENDS[2 * usize::from(from.kind == ViewKind::Svm) + usize::from(to.kind == ViewKind::Svm)];
        let bind = |index: u32, view: &MemoryView, offset: usize| match view.kind {
            ViewKind::Svm => format!(
                "clSetKernelArgSVMPointer({kernel}, {index}, {} + {offset}); set_argument({kernel}, {}, 4, 0);",
                view.name,
                index + 2
            ),
            _ => format!(
                "set_object({kernel}, {index}, {}); set_argument({kernel}, {}, 4, {offset});",
                view.name,
                index + 2
            ),
        };
        let before =
            format!("{}\n{}\nset_argument({kernel}, 4, 1, {key});", bind(0, from, a), bind(1, to, b));
        let call =
            format!("clEnqueueNDRangeKernel(#, {kernel}, 1, NULL, {}, xyz(1, 1, 1), @)", xyz([size, 1, 1]));
        let made = Move::copying(call, source, target, key)
            .filter(|_| from.kernel.reads && to.kernel.writes && from.is_apart_from(to))?;
        Some(Move { before, ..made })
    }

    /// It changes no byte, but others must not use the object meanwhile.
    fn migrate(&mut self) -> Option<Move> {
        let (view, flags) =
            (self.view(|kind| kind != ViewKind::Svm)?, self.dice.pick(&["0", "CL_MIGRATE_MEM_OBJECT_HOST"]));
        let call = format!("clEnqueueMigrateMemObjects(#, 1, &{}, {flags}, @)", view.name);
        Move::copying(call, view.span([])?, view.span([])?, 0).filter(|_| self.dice.one_in(2))
    }
}
