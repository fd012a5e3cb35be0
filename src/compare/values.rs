//! Compares an object value by value, and keeps the first few that differ.

use std::sync::Arc;

use super::Fingerprint;
use super::mismatch::{Difference, Differences, InputValue, Number};
use super::mode::{Mode, piglit_accepts};
use crate::plan::{Choice, Contents, Expected, Input, Leniency, Near, Object, Relation, Rule, Values};
use crate::value::{Layout, Scalar};

const MOST_SHOWN: usize = 6;
const MOST_INPUT_LANES: usize = 16;

/// Counts wrong values by element. They must be added in order.
pub struct WrongElements<'a> {
    layout: &'a Layout,
    last: Option<(u64, Written)>,
    differences: Differences,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Written {
    Yes,
    No,
}

impl<'a> WrongElements<'a> {
    pub fn new(layout: &'a Layout, elements: u64, rule: String) -> Self {
        let differences = Differences {
            element_type: layout.name().to_owned(),
            rule,
            elements,
            wrong_elements: 0,
            unwritten_elements: 0,
            first: Vec::new(),
            piglit_passes: false,
            fingerprint: None,
        };
        Self { layout, last: None, differences }
    }

    /// Adds the wrong value at `index`, counted across elements. Returns it if it will be shown.
    pub fn add(
        &mut self,
        index: usize,
        expected: u64,
        actual: u64,
        written: Written,
    ) -> Option<&mut Difference> {
        let lanes = self.layout.lanes().len();
        let (element, scalar) = ((index / lanes) as u64, self.layout.scalar_at(index));
        *self.differences.fingerprint.get_or_insert_default() +=
            Fingerprint::of(element, index % lanes, scalar, actual);
        match self.last {
            Some((last, Written::No)) if last == element && written == Written::Yes => {
                self.differences.unwritten_elements -= 1;
                self.last = Some((element, written));
            }
            Some((last, _)) if last == element => {}
            _ => {
                self.differences.wrong_elements += 1;
                self.differences.unwritten_elements += u64::from(written == Written::No);
                self.last = Some((element, written));
            }
        }
        if self.differences.first.len() == MOST_SHOWN {
            return None;
        }
        let ulp = scalar.float_format().and_then(|format| format.ulp_distance(expected, actual));
        self.differences.first.push(Difference {
            element,
            place: None,
            lane: (lanes > 1).then_some(index % lanes),
            expected: Number::new(scalar, expected),
            alternatives: Vec::new(),
            actual: Number::new(scalar, actual),
            ulp: ulp.filter(|distance| distance.is_finite()),
            inputs: Vec::new(),
        });
        self.differences.first.last_mut()
    }

    pub fn finish(self) -> Option<Differences> {
        self.last.map(|_| self.differences)
    }
}

/// How the object's bytes began.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InitialContents {
    Poisoned,
    WithData,
}

impl InitialContents {
    pub fn of(object: &Object, expected: &Arc<Expected>) -> Self {
        match &object.contents {
            Contents::Poison(poisoned) if Arc::ptr_eq(poisoned, expected) => Self::Poisoned,
            _ => Self::WithData,
        }
    }
}

pub fn compare(expected: &Expected, bytes: &[u8], start: InitialContents, mode: Mode) -> Option<Differences> {
    // Bytes that repeat as the list does are right throughout if their first round is.
    if let Values::Cycle(list) = &expected.data.values {
        let layout = &expected.data.layout;
        let (round_values, round_bytes) = (list.len() * layout.lanes().len(), list.len() * layout.size());
        if round_values < expected.value_count
            && bytes.get(round_bytes..).is_some_and(|rest| bytes.starts_with(rest))
            && compare_first(round_values, expected, bytes, start, mode).is_none()
        {
            return None;
        }
    }
    compare_first(expected.value_count, expected, bytes, start, mode)
}

fn compare_first(
    values: usize,
    expected: &Expected,
    bytes: &[u8],
    start: InitialContents,
    mode: Mode,
) -> Option<Differences> {
    let Expected { data, rule, .. } = expected;
    let lanes = data.layout.lanes().len();
    let skipped = expected.first_element as usize;
    let bytes = &bytes[skipped * data.layout.size()..];
    let mut tally = WrongElements::new(&data.layout, values.div_ceil(lanes) as u64, describe(*rule));
    let mut piglit_passes = true;

    for (index, (lane, wanted)) in data.iter().take(values).enumerate() {
        let (scalar, actual) = (lane.scalar, lane.scalar.load(&bytes[lane.offset..]));
        let Some(flaw) = flaw_in(expected, index, scalar, [wanted, actual], start, mode) else { continue };
        piglit_passes &= flaw.piglit_accepts;
        let Some(shown) = tally.add(skipped * lanes + index, wanted, actual, flaw.written) else { continue };
        if let Some(Choice::Also(others)) = expected.choice_at(index) {
            shown.alternatives = others.iter().map(|&bits| Number::new(scalar, bits)).collect();
        }
        if let Some((real, format)) = expected.unrounded_at(index).zip(scalar.float_format()) {
            shown.ulp = Some(Near::exactly(real).error(format, actual)).filter(|error| error.is_finite());
        }
    }
    tally.finish().map(|differences| Differences { piglit_passes, ..differences })
}

pub struct Flaw {
    written: Written,
    piglit_accepts: bool,
}

/// What is wrong with the value at `index`, if anything.
#[inline]
pub fn flaw_in(
    expected: &Expected,
    index: usize,
    scalar: Scalar,
    [wanted, actual]: [u64; 2],
    start: InitialContents,
    mode: Mode,
) -> Option<Flaw> {
    let rule = expected.rule;
    if actual == wanted && !matches!(rule, Rule::Related(_) | Rule::Unequal(_)) {
        return None;
    }
    let is_poison = start == InitialContents::Poisoned && actual == expected.poison(index, scalar, wanted);
    // A float's poison is no answer, even to a rule that takes any number or any NaN.
    let answered =
        !(is_poison && scalar.is_float()) || matches!(expected.choice_at(index), Some(Choice::Anything));
    if answered && expected.accepts(index, scalar, wanted, actual) {
        return None;
    }
    let tolerated = answered
        && expected.leniency == Leniency::OnRequest
        && expected.any_answer(index, wanted, |answer| piglit_accepts(rule, scalar, answer, actual));
    let written = if is_poison { Written::No } else { Written::Yes };
    (!tolerated || mode != Mode::Piglit).then_some(Flaw { written, piglit_accepts: tolerated })
}

/// Adds the inputs that line up with each shown value: those with as many elements as the
/// output, and those with just one.
pub fn attach_inputs(
    differences: &mut Differences,
    inputs: &[Input],
    output_lanes: usize,
    output_elements: u64,
) {
    for Input { label, data } in inputs {
        let lanes = data.layout.lanes().len();
        if (data.count != output_elements && data.count != 1) || lanes > MOST_INPUT_LANES {
            continue;
        }
        let mut values = data.iter().map(|(lane, bits)| (lane.scalar, bits));
        let mut next_element = 0;
        let mut element: Vec<(Scalar, u64)> = Vec::new();
        for difference in &mut differences.first {
            let wanted = difference.element.min(data.count - 1) as usize;
            if wanted >= next_element {
                element = values.by_ref().skip((wanted - next_element) * lanes).take(lanes).collect();
                next_element = wanted + 1;
            }
            let shown = difference
                .lane
                .filter(|_| lanes == output_lanes)
                .map_or(&element[..], |lane| &element[lane..=lane]);
            let values = shown.iter().map(|&(scalar, bits)| Number::new(scalar, bits)).collect();
            difference.inputs.push(InputValue { label: label.clone(), values });
        }
    }
}

pub fn describe(rule: Rule) -> String {
    match rule {
        Rule::Bits => "equal to the bit".to_owned(),
        Rule::Ulp(0.0) | Rule::Distance(0) | Rule::Absolute(0.0) | Rule::Percent(0.0) => "equal".to_owned(),
        Rule::Ulp(limit) => format!("within {limit} ulp"),
        Rule::Distance(limit) => format!("within {limit}"),
        Rule::Absolute(limit) if f64::from(limit as f32) == limit => format!("within {:?}", limit as f32),
        Rule::Absolute(limit) => format!("within {limit:?}"),
        Rule::Percent(share) => format!("within {share:?}%"),
        Rule::Unequal(_) => "not equal".to_owned(),
        Rule::Related(Relation::Less) => "less than expected".to_owned(),
        Rule::Related(Relation::AtMost) => "at most expected".to_owned(),
        Rule::Related(Relation::Greater) => "greater than expected".to_owned(),
        Rule::Related(Relation::AtLeast) => "at least expected".to_owned(),
    }
}
