//! Formulas against Rust's own arithmetic.

use proptest::prelude::*;

use super::calculate;
use crate::format::{Calculated, Formula, Operand};
use crate::plan::{Data, Values};
use crate::testing::seeded;
use crate::value::Scalar::{self, Char, Double, Float, Int, Long, Uchar, Uint, Ulong};
use crate::value::{FloatFormat, Layout};

/// The formula over `x`, which has these values, with one element of the result for each of its own.
fn over(
    text: &str,
    (scalar, width): (Scalar, usize),
    x: &[u64],
    result: Scalar,
) -> Result<Calculated, String> {
    let count = (x.len() / width) as u64;
    let data = Data { layout: Layout::vector(scalar, width).into(), count, values: Values::Cycle(x.into()) };
    let operands = [Operand { names: vec!["x".to_owned()], data: Some(data) }];
    let formula = Formula {
        text,
        operands: &operands,
        gentype: Some((scalar, width)),
        result: (result, width),
        count,
        room: 1 << 20,
    };
    calculate(&formula).map_err(|error| format!("{}: {}", &text[error.span], error.message))
}

fn floats(values: &[f32]) -> Vec<u64> {
    values.iter().map(|it| it.to_bits().into()).collect()
}

#[test]
fn integers_follow_opencl_c_and_wrap() {
    let table: [(_, _, _, &[u64], &[u64]); 21] = [
        ("1 << x", Uint, 1, &[32], &[1]),
        ("clz(x & (1 << 4))", Uint, 1, &[0], &[32]),
        ("(1 << bits) - 1", Uint, 1, &[0], &[0xffff_ffff]),
        ("(int4)(x.odd, 9, x.lo.y)", Int, 4, &[1, 2, 3, 4], &[2, 4, 9, 2]),
        ("(unsigned)x >> 31", Int, 1, &[0x8000_0000], &[1]),
        ("1 + 2 * 3 - 8 / 4 % 3", Int, 1, &[0], &[5]),
        ("1<<(bits-1)", Long, 1, &[0], &[1 << 63]),
        ("(1<<(bits-1))-1", Long, 1, &[0], &[i64::MAX as u64]),
        ("max/2", Uchar, 1, &[0], &[127]),
        ("x + 1", Int, 1, &[0x7fff_ffff], &[0x8000_0000]),
        ("(x + x) >> 1", Uchar, 1, &[200], &[200]),
        ("(x + x) >> 1", Uchar, 2, &[200, 1], &[72, 1]),
        ("x < 2", Char, 1, &[1, 2], &[1, 0]),
        ("x < 2 ? 7 : lane", Char, 2, &[1, 2], &[7, 1]),
        ("rotate(x, 1)", Uchar, 1, &[0x81], &[3]),
        ("x[count - 1 - i] * 10 + i", Uint, 1, &[1, 2, 3], &[30, 21, 12]),
        ("x.yx", Ulong, 2, &[1, 2], &[2, 1]),
        ("convert_char_sat(x)", Int, 1, &[300], &[127]),
        ("convert_char(x)", Int, 1, &[300], &[44]),
        ("(ugentype)x >> 7", Char, 2, &[0x80, 1], &[1, 0]),
        ("-x + 0xe+1 + 010", Int, 1, &[3], &[20]),
    ];
    for (text, scalar, width, x, expected) in table {
        assert_eq!(
            over(text, (scalar, width), x, scalar).map(|it| it.bits).as_deref(),
            Ok(expected),
            "{text}"
        );
    }
}

#[test]
fn floats_are_rounded_once_unless_a_cast_says_otherwise() {
    let bits = |text| over(text, (Float, 1), &floats(&[1e8]), Float).unwrap().bits;
    assert_eq!(bits("x + 1 - x"), floats(&[1.0]));
    assert_eq!(bits("(float)(x + 1) - x"), floats(&[0.0]));
    assert_eq!(bits("nextafter(x, inf)"), floats(&[1e8_f32.next_up()]));
    assert_eq!(bits("as_float(as_uint(x) ^ 0x80000000)"), floats(&[-1e8]));
    assert_eq!(over("x / 3", (Float, 1), &floats(&[1.0]), Float).unwrap().unrounded, [1.0 / 3.0]);
}

#[test]
fn a_nan_keeps_its_bits_until_it_is_calculated_with() {
    let of =
        |text| over(text, (Float, 2), &[0xffd7_cd59, 0], Float).map(|it| (it.bits, it.free_nan)).unwrap();
    assert_eq!(of("x"), (vec![0xffd7_cd59, 0], None));
    assert_eq!(of("as_float(0x7f800001)"), (vec![0x7f80_0001; 2], None));
    assert_eq!(of("x + 1").1, Some(0));
}

#[test]
fn what_a_device_may_lack_is_noted() {
    let calculated = over("x * 0.5", (Float, 1), &[0x7f80_0001, 0x0080_0000], Float).unwrap();
    assert_eq!((calculated.open, calculated.subnormal), (vec![0], vec![FloatFormat::Float]));
    assert!(over("x * 0.5", (Float, 1), &floats(&[1.0]), Float).unwrap().subnormal.is_empty());
}

#[test]
fn a_mistake_is_named_at_its_place() {
    let table = [
        ("sni(x)", "sni: unknown function"),
        ("y + 1", "y: unknown name"),
        ("x % 2.0", "%: `%` is for integers"),
        ("pow(x)", "pow: `pow` takes 2 arguments"),
        ("(x + 1", ": expected `)`"),
        ("x x", "x: expected an operator"),
        ("1/3", "/: this divides whole numbers"),
        ("x[i + 1]", "x[i + 1]: for i = 1, this reads outside"),
        ("1 / (i - 1)", "1 / (i - 1): for i = 1, OpenCL C leaves"),
        ("as_uint(x * x)", "as_uint: this is worked out as a double"),
        ("x.y", "y: a float has no such lanes"),
        (&"(".repeat(100_000), "(: a formula has at most 100"),
    ];
    for (text, message) in table {
        let error = over(text, (Float, 1), &floats(&[1.0, 2.0]), Float).err().unwrap();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_deepest_formula_fits_a_threads_stack() {
    assert_eq!(over(&("-".repeat(98) + "x"), (Int, 1), &[5], Int).unwrap().bits, [5]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn references_agree_with_the_standard_library(x in -20.0..20.0_f32) {
        let real = over("log1p(exp(x))", (Float, 1), &floats(&[x]), Double).unwrap().unrounded[0];
        prop_assert!((real / f64::from(x).exp().ln_1p() - 1.0).abs() < 1e-15);
    }

    #[test]
    fn no_formula_panics(
        words in prop::collection::vec(prop::sample::select(Vec::from_iter(
            "x x x i lane 1 0 2.5 1u max + - * / % << >> < == && ! ~ ? : ( ( ) ) , [ ] .x .xy (char) (float4) \
             (gentype) clamp( sin( select( ldexp( upsample( isnan( as_uint( convert_uchar_sat( é".split(' '))), 1..9),
        scalar in prop::sample::select(Scalar::ALL.to_vec()),
        result in prop::sample::select(Scalar::ALL.to_vec()),
        width in 1..4_usize,
    ) {
        let calculated = over(&words.concat(), (scalar, width), &[0, 1, 2, 3, 200, 255], result);
        prop_assert!(calculated.is_err() || calculated.is_ok_and(|it| it.bits.len() == 6));
    }
}
