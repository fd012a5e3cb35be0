//! Gives the chosen elements their colours. Alpha is not drawn, since it would hide the rest; a
//! wrong one shows in the difference.

use super::canvas::{Canvas, LANES, Pixel, Rating};
use super::encoded::{Pictures, Png};
use crate::plan::{ChannelOrder, ChannelType, ImageFormat};
use crate::value::Layout;

type Colour = [u8; 4];
/// Red, green and blue, as the object has them.
type Channels = [Option<f64>; 3];

const CLEAR: Colour = [0; 4];
const NOT_A_NUMBER: Colour = [255, 0, 255, 255];
const MOST_SPOTS: usize = 12;

/// `bytes` holds the object, whose elements are of `layout`.
pub fn paint(
    mut canvas: Canvas,
    layout: &Layout,
    format: Option<ImageFormat>,
    bytes: &[u8],
) -> Option<Pictures> {
    let samples = canvas.finish();
    let lanes = colour_lanes(layout, format);
    let load = |sample: &Pixel, lane: usize| {
        let lane = layout.lanes().get(lane)?;
        let start = sample.element as usize * layout.size() + lane.offset;
        Some(lane.scalar.real(lane.scalar.load(bytes.get(start..start + lane.scalar.size())?)))
    };
    let expected: Vec<Channels> = samples.iter().map(|it| lanes.map(|lane| it.expected[lane?])).collect();
    let actual: Vec<Channels> = samples.iter().map(|it| lanes.map(|lane| load(it, lane?))).collect();
    // Wild actual values must not flatten the picture, so they count only if it is flat already.
    let range = format
        .and_then(|format| fixed_range(format.channel))
        .or_else(|| span(expected.iter()))
        .or_else(|| span(expected.iter().chain(&actual)))
        .unwrap_or([0.0, 1.0]);
    let [expected, actual]: [Vec<Colour>; 2] =
        [expected, actual].map(|picture| picture.into_iter().map(|values| colour(values, range)).collect());

    let distance = |sample: &Pixel| if let Rating::Wrong(by) = sample.rating { Some(by) } else { None };
    let worst = samples.iter().filter_map(distance).filter(|by| by.is_finite()).fold(0.0, f64::max);
    let difference = samples.iter().zip(&expected).map(|(sample, &colour)| match sample.rating {
        Rating::Unchecked => CLEAR,
        Rating::Right => dimmed(colour),
        Rating::Wrong(by) => alarming(by, worst),
    });
    let spots: Vec<_> =
        samples.iter().filter(|it| distance(it).is_some()).map(|it| canvas.place_of(it)).collect();
    Some(Pictures {
        extent: canvas.extent,
        step: canvas.step,
        range: range.map(shortest),
        spots: if spots.len() <= MOST_SPOTS { spots } else { Vec::new() },
        difference: Png::encode(canvas.width, &difference.collect::<Vec<_>>())?,
        expected: Png::encode(canvas.width, &expected)?,
        actual: Png::encode(canvas.width, &actual)?,
    })
}

/// The lanes for red, green and blue; each is below [`LANES`].
fn colour_lanes(layout: &Layout, format: Option<ImageFormat>) -> [Option<usize>; 3] {
    match (layout.lanes().len(), format.map(|format| format.order)) {
        (1, _) => [Some(0); 3],
        (2, _) => [Some(0), Some(1), None],
        (LANES, Some(ChannelOrder::Bgra | ChannelOrder::Sbgra)) => [2, 1, 0].map(Some),
        (LANES, Some(ChannelOrder::Abgr)) => [3, 2, 1].map(Some),
        (LANES, Some(ChannelOrder::Argb)) => [1, 2, 3].map(Some),
        _ => [0, 1, 2].map(Some),
    }
}

fn fixed_range(channel: ChannelType) -> Option<[f64; 2]> {
    match channel {
        ChannelType::UnormInt8 => Some([0.0, u8::MAX.into()]),
        ChannelType::UnormInt16 => Some([0.0, u16::MAX.into()]),
        _ => None,
    }
}

/// The lowest and the highest finite value, if they differ.
fn span<'a>(pixels: impl Iterator<Item = &'a Channels>) -> Option<[f64; 2]> {
    let values = pixels.flatten().flatten().filter(|value| value.is_finite());
    let [low, high] = values.fold([f64::MAX, f64::MIN], |[low, high], &it| [low.min(it), high.max(it)]);
    (low < high).then_some([low, high])
}

fn colour(values: Channels, [low, high]: [f64; 2]) -> Colour {
    if values.iter().all(Option::is_none) {
        return CLEAR;
    }
    if values.iter().flatten().any(|value| value.is_nan()) {
        return NOT_A_NUMBER;
    }
    // Halved, so that the widest range does not overflow. The cast clamps.
    let level = |value: f64| ((value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) * 255.0).round() as u8;
    let [red, green, blue] = values.map(|value| value.map_or(0, level));
    [red, green, blue, u8::MAX]
}

/// A dark grey, in which the shapes of the expected picture can still be made out.
fn dimmed([red, green, blue, _]: Colour) -> Colour {
    let grey = 24 + red / 16 + green / 8 + blue / 16;
    [grey, grey, grey, u8::MAX]
}

/// From yellow for the least error to red for the worst.
fn alarming(distance: f64, worst: f64) -> Colour {
    let share = if distance < worst { distance / worst } else { 1.0 };
    [u8::MAX, (220.0 - 170.0 * share) as u8, 50, u8::MAX]
}

fn shortest(value: f64) -> String {
    match value {
        _ if value.fract() == 0.0 && value.abs() < 1e10 => value.to_string(),
        _ if f64::from(value as f32) == value => format!("{:?}", value as f32),
        _ => format!("{value:?}"),
    }
}
