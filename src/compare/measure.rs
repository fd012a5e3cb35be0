//! Comparisons between two objects, and of a rectangle of texels with one colour.

use super::mismatch::Differences;
use super::values::{Written, WrongElements, describe};
use crate::plan::{Rule, TexelRegion};
use crate::value::{Lane, Layout, Scalar};

/// The values of two objects side by side, padding left out.
pub fn pairs<'a>(
    layout: &'a Layout,
    left: &'a [u8],
    right: &'a [u8],
) -> impl Iterator<Item = (Scalar, u64, u64)> + 'a {
    let values = left.len().min(right.len()) / layout.size() * layout.lanes().len();
    layout.walk().take(values).map(|lane| {
        let load = |bytes: &[u8]| lane.scalar.load(&bytes[lane.offset..]);
        (lane.scalar, load(left), load(right))
    })
}

pub fn identical(layout: &Layout, actual: &[u8], expected: &[u8]) -> Option<Differences> {
    let mut tally = WrongElements::new(layout, (actual.len() / layout.size()) as u64, describe(Rule::Bits));
    for (index, (_, got, wanted)) in pairs(layout, actual, expected).enumerate() {
        if got != wanted {
            tally.add(index, wanted, got, Written::Yes);
        }
    }
    tally.finish()
}

/// NaN if any value is NaN, and NaN is never within a limit.
pub fn root_mean_square(layout: &Layout, left: &[u8], right: &[u8]) -> f64 {
    let (sum, count) = pairs(layout, left, right).fold((0.0, 0_u64), |(sum, count), (scalar, a, b)| {
        let difference = match scalar.is_float() {
            true if scalar.real(a) == scalar.real(b) => 0.0,
            true => scalar.real(a) - scalar.real(b),
            false => (scalar.integer(a) - scalar.integer(b)) as f64,
        };
        (sum + difference * difference, count + 1)
    });
    (sum / count as f64).sqrt()
}

/// The largest of the four channels' earth mover's distances, from 0 to just under 1.
pub fn histogram_distance(left: &[u8], right: &[u8]) -> f64 {
    let channel_distance = |channel: usize| {
        let mut surplus = [0_i64; 256];
        for (&a, &b) in left.iter().zip(right).skip(channel).step_by(4) {
            surplus[usize::from(a)] += 1;
            surplus[usize::from(b)] -= 1;
        }
        let carried = surplus.iter().scan(0, |carried, bin| {
            *carried += bin;
            Some(i64::abs(*carried))
        });
        carried.sum::<i64>() as f64 / (left.len() / 4) as f64 / 256.0
    };
    (0..4).map(channel_distance).fold(0.0, f64::max)
}

/// One compared channel of one texel.
pub struct Channel {
    pub texel: usize,
    pub lane: usize,
    pub scalar: Scalar,
    /// The expected one.
    pub colour: f64,
    pub actual: u64,
    pub is_near: bool,
}

pub fn channels<'a>(region: &'a TexelRegion, bytes: &'a [u8]) -> impl Iterator<Item = Channel> + 'a {
    let TexelRegion { layout, row_length, origin: [left, top], extent: [width, height], scale, channels } =
        region;
    let texels = (*top..top + height)
        .flat_map(move |y| (*left..left + width).map(move |x| (y * row_length + x) as usize));
    texels.flat_map(move |texel| {
        channels.iter().map(move |&(lane, colour, tolerance)| {
            let Lane { scalar, offset } = layout.lanes()[lane];
            let actual = scalar.load(&bytes[texel * layout.size() + offset..]);
            let is_near = (scalar.real(actual) / scale - colour).abs() <= tolerance;
            Channel { texel, lane, scalar, colour, actual, is_near }
        })
    })
}

pub fn texels(region: &TexelRegion, bytes: &[u8]) -> Option<Differences> {
    let TexelRegion { layout, extent: [width, height], scale, .. } = region;
    let mut tally = WrongElements::new(layout, width * height, "of the expected colour".to_owned());
    for Channel { texel, lane, scalar, colour, actual, .. } in
        channels(region, bytes).filter(|it| !it.is_near)
    {
        let stored = colour * scale;
        let expected = scalar.float_format().map_or(stored.round() as u64, |format| format.narrow(stored));
        tally.add(texel * layout.lanes().len() + lane, scalar.wrap(expected), actual, Written::Yes);
    }
    tally.finish()
}
