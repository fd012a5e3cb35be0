//! Says where a wrong value lies, in the words of its kernel.

use super::picture::PictureShape;
use super::{Fault, Mismatch};
use crate::plan::{Check, Expectation, Procedure, Storage};

/// `name` is the parameter's, or empty.
pub fn name_places(mismatch: &mut Mismatch, procedure: &Procedure, expectation: &Expectation, name: &str) {
    let Fault::Values(differences) = &mut mismatch.fault else { return };
    let layout = match &expectation.check {
        Check::Values(expected) => &expected.data.layout,
        Check::Depends(it) => &it.variants[0].1.data.layout,
        Check::Agrees(agreement) => &agreement.layout,
        Check::Texels(region) => &region.layout,
        Check::Identical { layout, .. } | Check::RootMeanSquare { layout, .. } => layout,
        Check::Histogram { .. } => return,
    };
    let object = &procedure.objects[expectation.object.0];
    let shape = PictureShape::of(procedure, expectation, object, object.byte_size() / layout.size() as u64);
    for difference in &mut differences.first {
        let (at, path) = (difference.element, layout.path_of(difference.lane.unwrap_or(0)));
        difference.place = Some(match (&object.storage, shape.map(|shape| shape.extent)) {
            (Storage::Image(image), Some([width, _])) => match image.extent {
                [_, height, depth] if depth > 1 => {
                    format!("{name}({}, {}, {}){path}", at % width, at / width % height, at / width / height)
                }
                _ => format!("{name}({}, {}){path}", at % width, at / width),
            },
            (_, Some([width, height])) if height > 1 => {
                format!("{name}[{at}]{path} at ({}, {})", at % width, at / width)
            }
            _ => format!("{name}[{at}]{path}"),
        });
    }
}
