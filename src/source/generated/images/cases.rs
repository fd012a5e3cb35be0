//! A file for each kind of image and each use, with a case for each format.

use std::ops::Range;
use std::sync::Arc;

use super::kernels;
use super::pixels::{Coding, PixelCodec, Rgba, colour_type, formats};
use super::sampler::{CoordinateType, Coordinates, ImageShape};
use crate::device::Version;
use crate::plan::{
    Access, Addressing, Argument, ChannelOrder, Check, Choice, Contents, Data, Depth, Expected, Filter, Grid,
    Image, ImageFormat, ImageKind, Language, ObjectId, Pitches, ProgramId, Relation, Requirement, Rule,
    Sampler, Steps, Storage,
};
use crate::source::dice::Dice;
use crate::source::generated::catalogue::{TableCase, TableFile};
use crate::value::Scalar;

/// The specification sets none for a filter. This is a 32nd of the widest step between two pixels.
const FILTER_TOLERANCE: f64 = 2.0 / 32.0;
/// The embedded profile's. The full profile's is 1.5.
const NORMALISED_ULP: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageUse {
    /// With no sampler, and with each that takes the nearest pixel.
    Read,
    Linear,
    Write,
}

pub fn files() -> impl Iterator<Item = TableFile> {
    let uses = |&(_, kind): &(_, ImageKind)| {
        [ImageUse::Read, ImageUse::Linear, ImageUse::Write].map(|it| (kind, it))
    };
    let pairs =
        ImageKind::NAMED.iter().flat_map(uses).filter(|it| *it != (ImageKind::RowBuffer, ImageUse::Linear));
    pairs.map(|(kind, usage)| TableFile {
        name: format!("images/{kind}/{usage:?}").to_lowercase(),
        language: Language::Exactly { version: Version::V3_0, substitute: Some(Version::V1_2) },
        cases: Box::new(move || formats().filter_map(|format| case(kind, usage, format)).collect()),
    })
}

fn case(kind: ImageKind, usage: ImageUse, format: ImageFormat) -> Option<TableCase> {
    let (is_depth, coding) = (format.order == ChannelOrder::Depth, PixelCodec::of(format).coding());
    let writes_srgb = usage == ImageUse::Write && coding == Coding::Srgb;
    if (is_depth && kind.dimensions() != 2)
        || (usage == ImageUse::Linear && colour_type(format) != Scalar::Float)
        || (writes_srgb && kind == ImageKind::RowBuffer)
    {
        return None;
    }
    let extension = |name: &str| Requirement::DeviceExtension(format!("cl_khr_{name}"));
    let needs = [
        (true, Requirement::Images),
        (is_depth, extension("depth_images")),
        (writes_srgb, extension("srgb_image_writes")),
        (usage == ImageUse::Write && kind == ImageKind::Volume, extension("3d_image_writes")),
        (usage == ImageUse::Linear && coding == Coding::Plain, Requirement::FullProfile),
    ];
    let steps = move |program, depth| {
        let (codec, steps) = (PixelCodec::of(format), Steps::default());
        let mut test =
            ImageTest { codec, program, steps, dice: Dice::new(format.order as u64 * format.channel as u64) };
        let sizes: &[_] = if depth == Depth::Quick {
            &[[7, 5, 3]]
        } else {
            &[[7, 5, 3], [2, 2, 2], [32, 16, 4], [67, 3, 9]]
        };
        for shape in sizes.iter().map(|&sides| ImageShape::new(kind, sides)) {
            match usage {
                ImageUse::Write => test.write(shape),
                _ => test.read(shape, usage, if depth == Depth::Quick { 96 } else { 768 }),
            }
        }
        test.steps
    };
    Some(TableCase {
        name: format!("{} {}", format.order, format.channel),
        source: kernels::source(kind, usage, is_depth),
        requirements: needs.into_iter().filter_map(|(is_needed, it)| is_needed.then_some(it)).collect(),
        steps: Box::new(steps),
    })
}

/// Each lawful way to read, by its kernel.
fn ways_to_read(kind: ImageKind, usage: ImageUse) -> Vec<(&'static str, CoordinateType, Sampler)> {
    let filter = if usage == ImageUse::Linear { Filter::Linear } else { Filter::Nearest };
    let sampler = |normalized, addressing| Sampler { normalized, addressing, filter };
    let mut ways = Vec::new();
    ways.extend((usage == ImageUse::Read).then_some((
        "fetch",
        CoordinateType::Int,
        sampler(false, Addressing::None),
    )));
    for &(_, mode) in Addressing::NAMED.iter().filter(|_| kind != ImageKind::RowBuffer) {
        if !matches!(mode, Addressing::Repeat | Addressing::MirroredRepeat) {
            ways.extend((usage == ImageUse::Read).then_some((
                "index",
                CoordinateType::Int,
                sampler(false, mode),
            )));
            ways.push(("sample", CoordinateType::Float, sampler(false, mode)));
        }
        ways.push(("sample", CoordinateType::Float, sampler(true, mode)));
    }
    ways
}

fn bits_of(scalar: Scalar, value: f64) -> u64 {
    scalar.float_format().map_or_else(|| scalar.wrap((value as i64).cast_unsigned()), |it| it.narrow(value))
}

/// Each with its first `width` coordinates.
fn place_data(places: &[Coordinates], coordinates: CoordinateType, width: usize) -> Data {
    let scalar = if coordinates == CoordinateType::Int { Scalar::Int } else { Scalar::Float };
    let lanes = places.iter().flat_map(|&[x, y, z]| [x, y, z, 0.0].into_iter().take(width));
    Data::of(scalar, width, lanes.map(|it| bits_of(scalar, it)))
}

struct ImageTest {
    codec: PixelCodec,
    program: ProgramId,
    steps: Steps,
    dice: Dice,
}

impl ImageTest {
    fn add_image(
        &mut self,
        ImageShape { kind, extent }: ImageShape,
        access: Access,
        contents: Contents,
    ) -> ObjectId {
        let image = Image { kind, extent, format: self.codec.format, access, pitches: Pitches::default() };
        let [width, height, depth] = extent;
        self.steps.add_object(
            &format!("the image of {width} by {height} by {depth}"),
            contents,
            Storage::Image(image),
        )
    }

    /// A depth image's colour is one number.
    fn components(&self, colours: &[Rgba]) -> (usize, Vec<f64>) {
        let width = if self.codec.format.order == ChannelOrder::Depth { 1 } else { 4 };
        (width, colours.iter().flat_map(|colour| &colour[..width]).copied().collect())
    }

    fn colour_data(&self, colours: &[Rgba]) -> Data {
        let (scalar, (width, components)) = (colour_type(self.codec.format), self.components(colours));
        Data::of(scalar, width, components.into_iter().map(|it| bits_of(scalar, it)))
    }

    fn launch(&mut self, kernel: &str, arguments: impl IntoIterator<Item = Argument>, items: usize) {
        let (kernel, global) = (format!("{kernel}_{}", colour_type(self.codec.format)), vec![items as u64]);
        self.steps.add_launch(
            self.program,
            &kernel,
            arguments,
            Grid::Items { global, local: None, offset: None },
        );
    }

    fn read(&mut self, shape: ImageShape, usage: ImageUse, count: usize) {
        let values = shape.pixels() * self.codec.lanes();
        let stored =
            Vec::from_iter((0..values).map(|_| self.codec.draw(&mut self.dice, usage == ImageUse::Linear)));
        let pixels =
            |slack| Vec::from_iter(stored.chunks(self.codec.lanes()).map(|it| self.codec.decode(it, slack)));
        let [exact, darkest, lightest] = [0.0, -0.5, 0.5].map(pixels);
        let image = self.add_image(shape, Access::ReadOnly, Contents::Data(self.codec.data(stored)));
        for (kernel, coordinates, sampler) in ways_to_read(shape.kind, usage) {
            let places =
                Vec::from_iter((0..count).map(|_| shape.draw_place(sampler, coordinates, &mut self.dice)));
            let sample = |pixels| {
                Vec::from_iter(
                    places.iter().map(|&at| shape.sample(sampler, at, pixels, self.codec.border())),
                )
            };
            let colours = sample(&exact);
            let checks = match self.codec.coding() {
                _ if usage == ImageUse::Linear => {
                    vec![self.expected(&colours, Rule::Absolute(FILTER_TOLERANCE))]
                }
                Coding::Plain => vec![self.expected(&colours, Rule::EQUAL)],
                Coding::Unorm(most @ ..0xff) => {
                    vec![self.expected(&colours, Rule::Absolute(0.25 / most as f64))]
                }
                Coding::Unorm(_) | Coding::Snorm(_) => self.normalised(&colours).into(),
                Coding::Srgb => {
                    let bound = |colours: Vec<Rgba>, slack: f64, relation| {
                        let widened =
                            Vec::from_iter(colours.iter().map(|it| it.map(|level| level * (1.0 + slack))));
                        self.expected(&widened, Rule::Related(relation))
                    };
                    let slack = NORMALISED_ULP * f64::from(f32::EPSILON);
                    vec![
                        bound(sample(&darkest), -slack, Relation::AtLeast),
                        bound(sample(&lightest), slack, Relation::AtMost),
                    ]
                }
            };
            let checks = Vec::from_iter(checks.into_iter().map(Arc::new));
            let label = match (kernel, coordinates, sampler.normalized) {
                ("fetch", ..) => "reading with no sampler".to_owned(),
                (_, CoordinateType::Int, _) => format!("reading with {} at integers", sampler.addressing),
                (.., false) => format!("reading with {}", sampler.addressing),
                (.., true) => format!("reading with {} at normalised places", sampler.addressing),
            };
            let (output, at) = (
                self.steps.add_output(&label, &checks[0]),
                self.steps.add_input("at", place_data(&places, coordinates, 4)),
            );
            let sampler = (kernel != "fetch").then_some(Argument::Sampler(sampler));
            self.launch(kernel, [output, at, image].map(Argument::Object).into_iter().chain(sampler), count);
            let shown = place_data(&places, coordinates, shape.kind.axes());
            checks
                .into_iter()
                .for_each(|it| self.steps.add_check(output, Check::Values(it), &[("the place", &shown)]));
        }
    }

    /// A NaN is a component that the specification leaves open.
    fn expected(&self, colours: &[Rgba], rule: Rule) -> Expected {
        let open = self.components(colours).1.into_iter().enumerate().filter(|it| it.1.is_nan());
        Expected {
            choices: open.map(|it| (it.0, Choice::Anything)).collect(),
            ..Expected::whole(self.colour_data(colours), rule)
        }
    }

    /// Near the quotient, and exact at -1, 0 and 1.
    fn normalised(&self, colours: &[Rgba]) -> [Expected; 2] {
        let ends = Vec::from_iter(
            colours.iter().map(|it| it.map(|level| if level.fract() == 0.0 { level } else { f64::NAN })),
        );
        let unrounded = Some(self.components(colours).1.into());
        [
            Expected { unrounded, ..self.expected(colours, Rule::Ulp(NORMALISED_ULP)) },
            self.expected(&ends, Rule::EQUAL),
        ]
    }

    /// Each pixel is written once, and not by the work-item with its number.
    fn write(&mut self, shape: ImageShape) {
        let (mut colours, lanes): (Vec<Rgba>, Vec<_>) =
            (0..shape.pixels()).map(|_| self.codec.draw_write(&mut self.dice)).unzip();
        let (lanes, places) =
            (lanes.concat(), Vec::from_iter((0..shape.pixels()).rev().map(|it| shape.place_of(it))));
        let data = self.codec.data(lanes.iter().map(|codes| codes.first().copied().unwrap_or(0)).collect());
        let choice = |(at, codes): (usize, &Vec<u64>)| match &codes[..] {
            [] => Some((at, Choice::Anything)),
            [_] => None,
            [_, others @ ..] => Some((at, Choice::Also(others.to_vec()))),
        };
        let choices = lanes.iter().enumerate().filter_map(choice).collect();
        let expected = Arc::new(Expected { choices, ..Expected::whole(data, Rule::EQUAL) });
        // A report would pair a whole colour's lanes with the pixel's, which may be in another order.
        let scalar = colour_type(self.codec.format);
        let part = |range: Range<usize>| {
            Data::of(
                scalar,
                range.len(),
                colours.iter().flat_map(|it| &it[range.clone()]).map(|&it| bits_of(scalar, it)),
            )
        };
        let shown = [part(0..3), part(3..4)];
        colours.reverse();
        let input = self.steps.add_input("colours", self.colour_data(&colours));
        let at = self.steps.add_input("at", place_data(&places, CoordinateType::Int, 4));
        let image = self.add_image(shape, Access::WriteOnly, Contents::Poison(expected.clone()));
        self.launch("store", [input, at, image].map(Argument::Object), shape.pixels());
        self.steps.add_check(
            image,
            Check::Values(expected),
            &[("the colour", &shown[0]), ("alpha", &shown[1])],
        );
    }
}
