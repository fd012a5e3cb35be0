use super::{subject, subjects};
use crate::plan::{Answer, Arithmetic, Depth, Family, Oracle, split_mix};
use crate::source::builtins::inputs::hard_rows;
use crate::source::builtins::reference::turns;
use crate::value::{FloatFormat, Scalar};

/// Why `answer` does not fit a result that is `off` ULP from `nearest`.
fn objection(answer: Answer, scalar: Scalar, nearest: u64, off: Option<f64>) -> Option<&'static str> {
    match (answer, scalar.float_format()) {
        (Answer::Anything, _) => Some("is left open"),
        _ if !answer.may_be(scalar, nearest) => Some("refuses the nearest value"),
        (Answer::Near(near), Some(format)) => {
            let is_far = (near.error(format, nearest) - off.unwrap_or(0.0)).abs() > 2.0 * near.doubt + 1e-3;
            (is_far && format.widen(nearest).is_finite()).then_some("is too far off")
        }
        (_, Some(format)) if format.is_nan(nearest) => {
            answer.may_be(scalar, 0).then_some("takes 0 for a NaN")
        }
        _ => answer.may_be(scalar, nearest ^ 1).then_some("takes a neighbour too"),
    }
}

#[test]
fn the_reference_agrees_with_independent_values() {
    let hex = |word: &str| u64::from_str_radix(word, 16).unwrap();
    let (mut objections, mut checked, mut arithmetic) = (Vec::new(), 0, Arithmetic::default());
    arithmetic.saturates_nan_to_zero = true;
    for line in include_str!("values.tsv").lines().skip(1) {
        let [case, inputs, results] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (subject, inputs) = (subject(case, Depth::Quick), inputs.split(' ').map(hex).collect::<Vec<_>>());
        let family = Family(if case.starts_with("geometric") { 3 } else { 0 });
        for (output, result) in results.split(' ').enumerate().filter(|(_, result)| *result != "_") {
            let (nearest, off) =
                result.split_once('~').map_or((result, None), |(bits, off)| (bits, off.parse().ok()));
            let (scalar, nearest) = (subject.output_types[output], hex(nearest));
            let answer = subject.answer(family, &arithmetic, &inputs, output);
            objections.extend(
                objection(answer, scalar, nearest, off).map(|why| format!("{line}: {answer:?} {why}")),
            );
            if let (Some(precise), Some(off)) = (subject.precise(family, &inputs, output), off) {
                let error = precise.error(scalar.float_format().unwrap(), nearest);
                objections.extend(((error - off).abs() > 1e-3).then(|| format!("{line}: precisely {error}")));
            }
            checked += 1;
        }
    }
    assert!(objections.is_empty(), "{}", objections.join("\n"));
    assert!(checked > 1000);
}

fn compare_estimates_with_precise_values(rows: u64) {
    let (mut objections, mut checked) = (Vec::new(), 0);
    for (id, subject) in subjects(Depth::Quick).filter(|it| it.1.base == Scalar::Double) {
        let family = Family(if id.contains("geometric") { subject.variants.len() - 1 } else { 0 });
        for row in subject.function.precise.iter().flat_map(|_| hard_rows(&subject, rows)) {
            let output = subject.output_types.len() - 1;
            let Answer::Near(near) = subject.answer(family, &Arithmetic::default(), &row, output) else {
                continue;
            };
            let Some(precise) = subject.precise(family, &row, output) else { continue };
            let error = precise.error(FloatFormat::Double, near.estimate.to_bits());
            objections
                .extend((error > near.doubt).then(|| format!("{id} of {row:x?}: {near:?} is {error} off")));
            checked += 1;
        }
    }
    assert!(objections.is_empty(), "{}", objections.join("\n"));
    assert!(checked > 30 * rows);
}

#[test]
fn estimates_are_as_close_to_the_precise_values_as_they_claim() {
    compare_estimates_with_precise_values(40);
}

#[test]
#[ignore = "takes a minute; run it after updating pxfm or dashu"]
fn estimates_are_as_close_as_they_claim_on_many_inputs() {
    compare_estimates_with_precise_values(2000);
}

#[test]
fn the_precise_reference_finishes_where_a_result_is_exact() {
    let exact = [
        ("pow", [4.0, 0.5], 2.0),
        ("powr", [0.0625, -1.25], 32.0),
        ("hypot", [3.0, 4.0], 5.0),
        ("atan2pi", [-3.0, 3.0], -0.25),
        ("atanpi", [1.0; 2], 0.25),
        ("tanpi", [0.75; 2], -1.0),
        ("exp2", [-3.0; 2], 0.125),
        ("exp10", [3.0; 2], 1000.0),
        ("log2", [2_f64.powi(100); 2], 100.0),
        ("log10", [1e20; 2], 20.0),
        ("cbrt", [2_f64.powi(99); 2], 2_f64.powi(33)),
        ("rsqrt", [2_f64.powi(100); 2], 2_f64.powi(-50)),
    ];
    for (name, inputs, result) in exact {
        let subject = subject(&format!("math/{name}::double"), Depth::Quick);
        let precise = subject.precise(Family(0), &inputs.map(f64::to_bits), 0).unwrap();
        assert!(precise.error(FloatFormat::Double, f64::to_bits(result)) < 1e-9, "{name}");
    }
}

#[test]
fn the_quick_reduction_agrees_with_pxfm() {
    let closest_to_a_right_angle = 16_367_173.0 * 2_f32.powi(72);
    let random = (0..20_000).map(|at| f32::from_bits(split_mix(1, at) as u32)).filter(|x| x.is_finite());
    for x in random.chain([closest_to_a_right_angle, f32::MAX, -65536.0]) {
        let (mut sine, mut cosine) = ([0.0], [0.0]);
        turns::sines(&[x], &mut sine);
        turns::cosines(&[x], &mut cosine);
        for (ours, theirs) in [(sine[0], pxfm::f_sin(x.into())), (cosine[0], pxfm::f_cos(x.into()))] {
            assert!((ours - theirs).abs() <= 2e-15 * theirs.abs(), "{x:e}: {ours:e} and {theirs:e}");
        }
    }
}

#[test]
fn limits_follow_the_profile_and_the_type() {
    let limit = |case, is_embedded| {
        let (subject, mut arithmetic) = (subject(case, Depth::Quick), Arithmetic::default());
        arithmetic.is_embedded = is_embedded;
        let three = subject.base.float_format().unwrap().narrow(3.0);
        match subject.answer(Family(0), &arithmetic, &[three], 0) {
            Answer::Near(near) => Some(near.limit),
            _ => None,
        }
    };
    assert_eq!([limit("math/exp::float", false), limit("math/exp::float", true)], [Some(3.0), Some(4.0)]);
    assert_eq!([limit("math/exp::half", false), limit("math/exp::half", true)], [Some(2.0), Some(3.0)]);
    assert_eq!([limit("math/sqrt::float", false), limit("math/sqrt::double", false)], [Some(3.0), None]);
}
