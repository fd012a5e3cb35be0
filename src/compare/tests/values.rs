use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use crate::compare::{Differences, Fault, Mode, judge, judge_printed};
use crate::plan::{
    Check, Choice, Contents, Data, Expectation, Expected, Input, Leniency, Line, LineOrder, Object, ObjectId,
    Polarity, Printed, Rule, Storage, Values,
};
use crate::testing::seeded;
use crate::value::Scalar::{self, Char, Double, Float, Half, Int, Long, Uchar, Ulong};
use crate::value::{Layout, Packing, VECTOR_WIDTHS, literal};

const MODES: [Mode; 2] = [Mode::Strict, Mode::Piglit];

fn data(layout: Layout, values: &str) -> Data {
    let parse = |(index, text)| literal::parse(layout.scalar_at(index), text).unwrap().bits;
    let bits: Arc<[u64]> = values.split(' ').enumerate().map(parse).collect();
    Data {
        count: (bits.len() / layout.lanes().len()) as u64,
        layout: layout.into(),
        values: Values::Cycle(bits),
    }
}

fn scalars(scalar: Scalar, values: &str) -> Data {
    data(Layout::vector(scalar, 1), values)
}

/// An output that starts poisoned, and what is expected of it.
struct PoisonedOutput {
    expectation: Expectation,
    object: Object,
}

impl PoisonedOutput {
    fn new(data: Data, rule: Rule) -> Self {
        Self::expecting(Expected { leniency: Leniency::OnRequest, ..Expected::whole(data, rule) })
    }

    fn expecting(expected: Expected) -> Self {
        let expected = Arc::new(expected);
        let (line, contents) = (Line(1), Contents::Poison(expected.clone()));
        Self {
            object: Object { label: String::new(), line, contents, storage: Storage::Buffer },
            expectation: Expectation {
                line,
                object: ObjectId(0),
                subject: String::new(),
                kernel: None,
                check: Check::Values(expected),
                polarity: Polarity::MustMatch,
                inputs: Vec::new(),
            },
        }
    }

    fn poison(&self) -> Vec<u8> {
        self.object.contents.to_bytes(0).unwrap()
    }

    fn bytes(&self, values: &str) -> Vec<u8> {
        data(Layout::clone(&self.object.contents.data().layout), values).to_bytes(0).unwrap()
    }

    fn fault(&self, bytes: &[u8], mode: Mode) -> Option<Fault> {
        judge(&self.expectation, &self.object, bytes, mode).map(|mismatch| mismatch.fault)
    }

    /// Whether these values pass in the strict mode, and in Piglit's.
    fn passes(&self, values: &str) -> [bool; 2] {
        MODES.map(|mode| self.fault(&self.bytes(values), mode).is_none())
    }

    #[track_caller]
    fn differences(&self, bytes: &[u8]) -> Differences {
        match self.fault(bytes, Mode::Strict) {
            Some(Fault::Values(differences)) => differences,
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn both_modes_agree_on_these() {
    let table = [
        (Int, "5", Rule::Distance(2), "7", true),
        (Int, "5", Rule::Distance(2), "2", false),
        (Int, "5", Rule::Ulp(2.0), "6", false),
        (Char, "127", Rule::Distance(1), "-128", false),
        (Uchar, "0", Rule::Distance(1), "255", false),
        (Long, "-0x8000000000000000", Rule::Distance(u64::MAX - 1), "0x7fffffffffffffff", false),
        (Ulong, "0xffffffffffffffff", Rule::Distance(1), "0xfffffffffffffffd", false),
        (Float, "0", Rule::EQUAL, "-0", true),
        (Float, "0", Rule::Bits, "-0", false),
        (Float, "nan", Rule::EQUAL, "-nan", true),
        (Float, "nan", Rule::Bits, "-nan", false),
        (Float, "nan", Rule::Bits, "1", false),
        (Float, "1", Rule::Ulp(4.0), "nan", false),
        (Float, "inf", Rule::Ulp(4.0), "nan", false),
        (Float, "1", Rule::EQUAL, "0x1.000002p0", false),
        (Float, "1", Rule::Ulp(1.0), "0x1.000002p0", true),
        (Float, "1.5", Rule::Ulp(1.0), "0x1.800002p0", true),
        (Float, "1", Rule::Ulp(1.0), "0x1.000004p0", false),
        (Float, "-1", Rule::Ulp(1.0), "-0x1.fffffep-1", true),
        (Float, "1", Rule::Ulp(1.0), "0x1.fffffap-1", false),
        (Float, "0", Rule::Ulp(1.0), "-0x1p-149", true),
        (Float, "1", Rule::Ulp(2_f64.powi(24) - 1.0), "1e30", false),
        (Float, "1", Rule::Ulp(2_f64.powi(24)), "1e30", true),
        (Half, "1", Rule::Ulp(2_f64.powi(11) - 1.0), "60000", false),
        (Half, "1", Rule::Ulp(2_f64.powi(11)), "inf", true),
        (Double, "1", Rule::Ulp(2_f64.powi(53) - 1.0), "1e30", false),
        (Double, "1", Rule::Ulp(2_f64.powi(53)), "nan", true),
        (Float, "1", Rule::Absolute(0.1), "1.05", true),
        (Double, "1", Rule::Absolute(0.1), "1.05", true),
        (Double, "1", Rule::Absolute(0.1), "1.2", false),
        (Half, "1", Rule::Absolute(0.1), "1.2", false),
    ];
    for (scalar, expected, rule, actual, passes) in table {
        let output = PoisonedOutput::new(scalars(scalar, expected), rule);
        assert_eq!(output.passes(actual), [passes; 2], "{scalar} {actual} for {expected} under {rule:?}");
    }
}

#[test]
fn only_piglit_passes_these_and_the_failure_says_so() {
    let mut table = vec![
        (Float, "1", Rule::Absolute(0.1), "1000"),
        (Float, "2", Rule::Ulp(3.0), "0x1.fffff4p0"),
        (Float, "-1", Rule::Ulp(1.0), "-0x1.fffffcp-1"),
        (Double, "1", Rule::Ulp(1.0), "0x1.ffffffffffffep-1"),
    ];
    for (scalar, largest) in [(Half, "65504"), (Float, "0x1.fffffep127"), (Double, "-0x1.fffffffffffffp1023")]
    {
        let pairs =
            [("nan", "1"), ("nan", "inf"), ("inf", "1"), ("inf", "-inf"), (largest, "0"), (largest, "inf")];
        table.extend(pairs.map(|(expected, actual)| (scalar, expected, Rule::Ulp(1.0), actual)));
    }
    for (scalar, expected, rule, actual) in table {
        let output = PoisonedOutput::new(scalars(scalar, expected), rule);
        assert_eq!(output.passes(actual), [false, true], "{scalar} {actual} for {expected}");
        assert!(output.differences(&output.bytes(actual)).piglit_passes);
    }
}

#[test]
fn the_largest_value_is_judged_by_the_gap_below_it() {
    let output = PoisonedOutput::new(scalars(Half, "65504"), Rule::Ulp(1.0));
    assert_eq!([output.passes("65472"), output.passes("65440")], [[true, true], [false, true]]);
}

#[test]
fn piglits_mode_excuses_only_what_it_is_asked_to() {
    let output = PoisonedOutput::new(scalars(Float, "nan 1"), Rule::EQUAL);
    assert!(!output.differences(&output.bytes("1 2")).piglit_passes);
    let never_lenient = PoisonedOutput::expecting(Expected::whole(scalars(Float, "nan"), Rule::EQUAL));
    assert_eq!(never_lenient.passes("1"), [false; 2]);
}

#[test]
fn an_expected_failure_needs_a_wrong_answer() {
    let mut output = PoisonedOutput::new(scalars(Int, "1 2"), Rule::EQUAL);
    output.expectation.polarity = Polarity::MustDiffer;
    assert_eq!(output.passes("1 3"), [true; 2]);
    assert_eq!(output.fault(&output.bytes("1 2"), Mode::Strict), Some(Fault::Matched));
    assert_eq!(output.differences(&output.poison()).unwritten_elements, 2);
    output.object.contents = Contents::Data(scalars(Int, "1 0"));
    assert_eq!([output.passes("1 0"), output.passes("1 3")], [[false; 2], [true; 2]]);
}

#[test]
fn choices_repeat_with_their_list_and_take_the_tolerance() {
    let choices = [(0, Choice::Also(vec![20, 30])), (1, Choice::Anything)].into();
    let data = Data { count: 4, ..scalars(Int, "10 0") };
    let output = PoisonedOutput::expecting(Expected { choices, ..Expected::whole(data, Rule::Distance(1)) });
    assert_eq!([output.passes("10 5 31 -7"), output.passes("19 5 25 0")], [[true; 2], [false; 2]]);
    let found = output.differences(&output.poison());
    assert_eq!((found.wrong_elements, found.unwritten_elements), (2, 2));
    assert_eq!(found.first[1].alternatives.iter().map(|it| &*it.decimal).collect::<Vec<_>>(), ["20", "30"]);
}

#[test]
fn padding_is_never_compared() {
    let members = [(Layout::vector(Char, 1), 1), (Layout::vector(Uchar, 3), 1)].map(Into::into);
    let layout = Layout::structure("s".into(), &members, Packing::Natural);
    let output = PoisonedOutput::new(data(layout, "1 2 3 4"), Rule::Bits);
    assert_eq!(output.fault(&[1, 9, 9, 9, 2, 3, 4, 9], Mode::Strict), None);
    assert_eq!(output.differences(&[1, 0, 0, 0, 2, 3, 9, 0]).first[0].lane, Some(3));
}

#[test]
fn a_mismatch_counts_elements_and_shows_matching_inputs() {
    let pairs = |values| data(Layout::vector(Uchar, 2), values);
    let mut output = PoisonedOutput::new(pairs("1 2 3 4 5 6 7 8"), Rule::EQUAL);
    let inputs = [pairs("10 20 30 40 50 60 70 80"), scalars(Int, "-1"), scalars(Int, "1 2 3")];
    output.expectation.inputs = inputs.map(|data| Input { label: String::new(), data }).into();
    let found = output.differences(&[1, 2, 3, 0, 0xcd, 0xcd, 0xcd, 0]);
    assert_eq!((found.elements, found.wrong_elements, found.unwritten_elements), (4, 3, 1));
    let first = &found.first[0];
    assert_eq!((first.element, first.lane, &*first.expected.hex), (1, Some(1), "0x04"));
    assert_eq!(first.inputs.iter().map(|input| &*input.values[0].decimal).collect::<Vec<_>>(), ["40", "-1"]);
}

#[test]
fn printed_lines() {
    let first_wrong = |order, actual: &str| {
        let printed = Printed { line: Line(1), texts: vec![b"a\nb\n".to_vec()], order };
        judge_printed(&printed, actual.as_bytes())
            .map(|found| [found.expected, found.actual].map(Option::unwrap_or_default))
    };
    assert_eq!(first_wrong(LineOrder::AsWritten, "a\nb\n"), None);
    assert_eq!(first_wrong(LineOrder::Any, "b\na\n"), None);
    assert_eq!(first_wrong(LineOrder::AsWritten, "b\na\n").unwrap(), [r"a\n", r"b\n"]);
    assert_eq!(first_wrong(LineOrder::AsWritten, "a\nb").unwrap(), [r"b\n", "b"]);
    assert_eq!(first_wrong(LineOrder::Any, "b\na\nb\n").unwrap(), ["", r"b\n"]);
}

/// Bit patterns, many of them close to the poison or special as floats.
fn awkward_bits() -> impl Strategy<Value = u64> {
    let special = [0, u64::MAX, 0x7c00, 0x7f80_0000, 0x7f7f_ffff, 0x7ff0 << 48, 0x3232_3232_3232_3232];
    prop_oneof![
        any::<u64>(),
        select(special.to_vec()),
        (0..5_u64).prop_map(|step| 0xcdcd_cdcd_cdcd_cdcb + step)
    ]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn poison_never_passes_and_the_expected_values_always_do(
        scalar in select(Scalar::ALL.to_vec()),
        width in select(VECTOR_WIDTHS.to_vec()),
        bits in prop::collection::vec(awkward_bits(), 1..5),
        also in prop::option::of(awkward_bits()),
        rule in 0..4,
        limit in 0..20_u64,
    ) {
        let rule = match rule {
            0 => Rule::Bits,
            _ if !scalar.is_float() => Rule::Distance(limit),
            1 => Rule::Ulp(limit as f64),
            2 => Rule::Ulp(f64::MAX),
            _ => Rule::Absolute(limit as f64 * 1e4),
        };
        let values = Values::Cycle(bits.iter().map(|&bits| scalar.wrap(bits)).collect());
        let data = Data { layout: Layout::vector(scalar, width).into(), count: 3, values };
        let output = PoisonedOutput::expecting(Expected {
            choices: also.map(|bits| (0, Choice::Also(vec![scalar.wrap(bits)]))).into_iter().collect(),
            leniency: Leniency::OnRequest,
            ..Expected::whole(data.clone(), rule)
        });
        for mode in MODES {
            let fault = output.fault(&output.poison(), mode);
            prop_assert!(matches!(&fault, Some(Fault::Values(found)) if found.unwritten_elements == 3), "{:?}", fault);
            prop_assert_eq!(output.fault(&data.to_bytes(0).unwrap(), mode), None);
        }
    }
}

#[test]
fn every_round_of_a_repeated_list_is_judged() {
    let output = PoisonedOutput::new(Data { count: 5, ..scalars(Int, "1 2") }, Rule::EQUAL);
    assert_eq!(output.passes("1 2 1 2 1"), [true; 2]);
    for wrong in ["1 2 1 2 2", "1 2 0 2 1", "1 3 1 3 1"] {
        assert_eq!(output.passes(wrong), [false; 2], "{wrong}");
    }
}

#[test]
fn a_fingerprint_covers_every_wrong_place_and_takes_all_nans_for_one() {
    let output = PoisonedOutput::new(Data { count: 8, ..scalars(Float, "1") }, Rule::EQUAL);
    let fingerprint =
        |last: &str| output.differences(&output.bytes(&format!("2 2 2 2 2 2 {last}"))).fingerprint.unwrap();
    let known = fingerprint("nan 1");
    assert_eq!(fingerprint("-nan 1"), known);
    assert!(fingerprint("3 1").places == known.places && fingerprint("3 1").values != known.values);
    assert!(fingerprint("1 nan").places != known.places && fingerprint("nan nan").places != known.places);
}
