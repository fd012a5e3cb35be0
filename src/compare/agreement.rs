//! Compares an object with its twin, which another kernel or another build has written.

use super::measure;
use super::mismatch::Differences;
use super::values::{Written, WrongElements, describe};
use crate::plan::{Agreement, Rule};
use crate::value::Scalar;

/// Each value's type, the value, its twin, and whether the two agree.
pub fn values<'a>(
    agreement: &'a Agreement,
    actual: &'a [u8],
    twin: &'a [u8],
) -> impl Iterator<Item = (Scalar, [u64; 2], bool)> + 'a {
    let mut poisons = agreement.poisons.as_ref().map(|[own, other]| own.iter().zip(other.iter()));
    measure::pairs(&agreement.layout, actual, twin).map(move |(scalar, got, wanted)| {
        let poison = poisons.as_mut().and_then(Iterator::next);
        let [own, other] = poison.map_or([false; 2], |(own, other)| [own.1 == got, other.1 == wanted]);
        // An integer may come to be the poison by chance, and a NaN with that payload does not.
        let is_unwritten = if scalar.is_float() { own || other } else { own && other };
        (
            scalar,
            [got, wanted],
            got == wanted || (!is_unwritten && agreement.rule.accepts(scalar, wanted, got)),
        )
    })
}

/// `is_untouched` says that `actual` is still as it started, and then nothing counts as agreeing.
pub fn compare(agreement: &Agreement, actual: &[u8], twin: &[u8], is_untouched: bool) -> Option<Differences> {
    let Agreement { layout, way, rule, poisons, .. } = agreement;
    let is_unwritten = |side: usize, bytes: &[u8]| poisons.as_ref().is_some_and(|it| it[side].is_in(bytes));
    let relation =
        if *rule == Rule::EQUAL { "equal to".to_owned() } else { format!("{}, beside", describe(*rule)) };
    // Sums of random floats end so, whatever the kernels do.
    let has_no_number =
        values(agreement, actual, twin).all(|(scalar, [_, wanted], _)| !scalar.real(wanted).is_finite());
    let remark = match () {
        () if is_unwritten(1, twin) => ", which wrote none",
        () if has_no_number => ", and not all NaN or infinite; `random range` keeps sums finite",
        () => "",
    };
    let elements = (actual.len() / layout.size()) as u64;
    let mut tally = WrongElements::new(layout, elements, format!("{relation} that of {way}{remark}"));
    let is_idle =
        (is_untouched && (poisons.is_some() || actual == twin)) || is_unwritten(1, twin) || has_no_number;
    let mut own_poison = poisons.as_ref().map(|it| it[0].iter());
    for (index, (_, [got, wanted], agrees)) in values(agreement, actual, twin).enumerate() {
        let is_poison = own_poison.as_mut().and_then(Iterator::next).is_some_and(|it| it.1 == got);
        if is_idle || !agrees {
            tally.add(index, wanted, got, if is_poison || is_untouched { Written::No } else { Written::Yes });
        }
    }
    tally.finish()
}
