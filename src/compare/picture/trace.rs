//! Goes over a failed check once more, and tells the canvas what each value should have been.

use super::canvas::{Canvas, Rating};
use super::encoded::Pictures;
use super::paint::paint;
use super::shape::PictureShape;
use crate::compare::values::{InitialContents, flaw_in};
use crate::compare::{Mode, agreement, measure};
use crate::plan::{Agreement, Check, Choice, Expectation, Expected, Polarity, Procedure, TexelRegion};
use crate::value::{Layout, Scalar};

/// Pictures of an expectation that failed, if its object has rows and columns. `bytes` is what
/// [`crate::compare::judge`] was given.
pub fn draw(procedure: &Procedure, expectation: &Expectation, bytes: &[u8], mode: Mode) -> Option<Pictures> {
    if expectation.polarity == Polarity::MustDiffer {
        return None;
    }
    let object = procedure.objects.get(expectation.object.0)?;
    let (actual, other) = bytes.split_at_checked(object.byte_size() as usize)?;
    let layout: &Layout = match &expectation.check {
        Check::Values(expected) => &expected.data.layout,
        Check::Texels(TexelRegion { layout, .. })
        | Check::Agrees(Agreement { layout, .. })
        | Check::Identical { layout, .. }
        | Check::RootMeanSquare { layout, .. } => layout,
        Check::Depends(it) => return draw(procedure, &expectation.settled(it, other), actual, mode),
        Check::Histogram { .. } => &Layout::vector(Scalar::Uchar, 4),
    };
    let shape = PictureShape::of(procedure, expectation, object, (actual.len() / layout.size()) as u64)?;
    let mut canvas = Canvas::new(shape.extent);
    match &expectation.check {
        Check::Values(expected) => {
            values(&mut canvas, expected, actual, InitialContents::of(object, expected), mode)
        }
        Check::Texels(region) => texels(&mut canvas, region, actual),
        Check::Agrees(it) => pairs(&mut canvas, layout, agreement::values(it, actual, other)),
        Check::Depends(_) => return None,
        Check::Identical { .. } | Check::RootMeanSquare { .. } | Check::Histogram { .. } => {
            // A measure of two whole objects blames no value, so every one that differs is shown.
            let values = measure::pairs(layout, actual, other);
            pairs(
                &mut canvas,
                layout,
                values.map(|(scalar, got, wanted)| (scalar, [got, wanted], got == wanted)),
            )
        }
    }
    paint(canvas, layout, shape.format, actual)
}

fn values(canvas: &mut Canvas, expected: &Expected, bytes: &[u8], start: InitialContents, mode: Mode) {
    let (layout, first) = (&expected.data.layout, expected.first_element);
    let (lanes, bytes) = (layout.lanes().len(), &bytes[first as usize * layout.size()..]);
    for (index, (lane, wanted)) in expected.data.iter().take(expected.value_count).enumerate() {
        if matches!(expected.choice_at(index), Some(Choice::Anything)) {
            continue;
        }
        let (scalar, actual) = (lane.scalar, lane.scalar.load(&bytes[lane.offset..]));
        let rating = match flaw_in(expected, index, scalar, [wanted, actual], start, mode) {
            Some(_) => Rating::wrong(scalar.real(wanted), scalar.real(actual)),
            None => Rating::Right,
        };
        canvas.add(first + (index / lanes) as u64, index % lanes, scalar.real(wanted), rating);
    }
}

fn texels(canvas: &mut Canvas, region: &TexelRegion, bytes: &[u8]) {
    for channel in measure::channels(region, bytes) {
        let expected = channel.colour * region.scale;
        let rating = match channel.is_near {
            true => Rating::Right,
            false => Rating::wrong(expected, channel.scalar.real(channel.actual)),
        };
        canvas.add(channel.texel as u64, channel.lane, expected, rating);
    }
}

fn pairs(canvas: &mut Canvas, layout: &Layout, values: impl Iterator<Item = (Scalar, [u64; 2], bool)>) {
    let lanes = layout.lanes().len();
    for (index, (scalar, [got, wanted], is_right)) in values.enumerate() {
        let expected = scalar.real(wanted);
        let rating = if is_right { Rating::Right } else { Rating::wrong(expected, scalar.real(got)) };
        canvas.add((index / lanes) as u64, index % lanes, expected, rating);
    }
}
