//! Judges one expectation, whatever its kind of check.

use super::values::{self, InitialContents};
use super::{Differences, Fault, Mismatch, Mode, agreement, measure};
use crate::plan::{Check, Contents, Expectation, Object, Polarity};

/// `bytes` holds the objects of [`Expectation::objects`], whole and one after the other; `object`
/// is the first of them.
pub fn judge(expectation: &Expectation, object: &Object, bytes: &[u8], mode: Mode) -> Option<Mismatch> {
    let (actual, other) = bytes.split_at(object.byte_size() as usize);
    let over = |name: &str, value: f64, limit: f64| {
        (value.is_nan() || value > limit).then(|| Fault::Measure {
            name: name.to_owned(),
            value: value.to_string(),
            limit: limit.to_string(),
        })
    };
    let with_inputs = |mut differences, lanes: usize, element_size: usize| {
        values::attach_inputs(
            &mut differences,
            &expectation.inputs,
            lanes,
            (actual.len() / element_size) as u64,
        );
        Fault::Values(differences)
    };
    let fault = match &expectation.check {
        Check::Values(expected) => {
            let layout = &expected.data.layout;
            values::compare(expected, actual, InitialContents::of(object, expected), mode)
                .map(|found| with_inputs(found, layout.lanes().len(), layout.size()))
        }
        Check::Identical { layout, .. } => measure::identical(layout, actual, other)
            .map(|found| with_inputs(found, layout.lanes().len(), layout.size())),
        Check::RootMeanSquare { layout, limit, .. } => {
            over("root mean square error", measure::root_mean_square(layout, actual, other), *limit)
        }
        Check::Histogram { limit, .. } => {
            over("histogram distance", measure::histogram_distance(actual, other), *limit)
        }
        Check::Agrees(it) => agreement::compare(it, actual, other, is_as_it_went_in(object, actual))
            .map(|found| with_inputs(found, it.layout.lanes().len(), it.layout.size())),
        Check::Depends(it) => return judge(&expectation.settled(it, other), object, actual, mode),
        Check::Texels(region) => measure::texels(region, actual).map(Fault::Values),
    };
    let fault = match (expectation.polarity, fault) {
        (Polarity::MustMatch, fault) => fault?,
        (Polarity::MustDiffer, None) => Fault::Matched,
        // An output that was never written is not the wrong answer that the test asks for.
        (Polarity::MustDiffer, Some(Fault::Values(found))) if found.unwritten_elements == found.elements => {
            Fault::Values(found)
        }
        (Polarity::MustDiffer, Some(Fault::Values(found))) if is_as_it_went_in(object, actual) => {
            Fault::Values(Differences { unwritten_elements: found.elements, ..found })
        }
        (Polarity::MustDiffer, Some(_)) => return None,
    };
    Some(Mismatch {
        line: expectation.line,
        subject: expectation.subject.clone(),
        kernel: expectation.kernel.clone(),
        fault,
        pictures: None,
    })
}

fn is_as_it_went_in(object: &Object, actual: &[u8]) -> bool {
    matches!(&object.contents, Contents::Data(data) if data.is_in(actual))
}
