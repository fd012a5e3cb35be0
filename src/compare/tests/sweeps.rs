//! Sweeps of the real built-ins, judged on results that a function here makes up.

use crate::compare::{Results, Tally, WrongResults, judge_batch};
use crate::plan::{Arithmetic, Batch, Body, Depth, Sweep};
use crate::source::builtins;

/// The first sweep of a case such as `math/sqrt::float`.
pub fn sweep(case: &str) -> Sweep {
    let (name, base) = case.split_once("::").unwrap();
    let (_, plan) =
        builtins::plans(Depth::Quick, |id| id.as_str() == format!("builtins/{name}")).next().unwrap();
    let case = plan.cases.into_iter().find(|it| it.name.as_str() == base).unwrap();
    let Body::Sweeps(mut sweeps) = case.body else { panic!("{name}") };
    sweeps.remove(0)
}

/// Gives the result for a row's number, a form and a lone argument.
type FakeDevice<'a> = &'a dyn Fn(u64, usize, u64) -> u64;

/// Judges the first 24 units of a function of one argument, so many units at a time.
fn judged(sweep: &Sweep, units: usize, device: FakeDevice) -> WrongResults {
    let (rows, batch) = (sweep.oracle.rows(), Batch::of(sweep, units * Sweep::ROW_UNIT));
    let (mut tally, scalar) = (Tally::default(), sweep.inputs[0].scalar);
    for first_row in (0..24 * Sweep::ROW_UNIT as u64).step_by(batch.rows) {
        let mut bytes = vec![0; batch.bytes()];
        for (at, number) in (first_row..).take(batch.rows).enumerate() {
            let mut input = [0];
            (rows.make)(number, &mut input);
            scalar.store(input[0], &mut bytes[at * scalar.size()..]);
            for form in 0..sweep.forms.len() {
                let start = batch.form_output(0, form).start + at * scalar.size();
                scalar.store(device(number, form, input[0]), &mut bytes[start..]);
            }
        }
        let of = |form| &bytes[batch.form_output(0, form)];
        let twin = |form| (0..form).find(|&other| of(other) == of(form)).unwrap_or(form);
        let twins: Vec<usize> = (0..sweep.forms.len()).map(twin).collect();
        let results =
            Results { batch: &batch, bytes: &bytes, first_row, echoing: rows.echoing, twins: &twins };
        judge_batch(sweep, Arithmetic::default(), &results, &mut tally);
    }
    tally.wrong_results(sweep, 0, Arithmetic::default()).unwrap()
}

/// Right but for every 97th input, and for one row of one form.
fn flawed_root(row: u64, form: usize, x: u64) -> u64 {
    let root = u64::from(f32::from_bits(x as u32).sqrt().to_bits());
    if x.is_multiple_of(97) || (row, form) == (5000, 2) { 0x1234_5678 } else { root }
}

#[test]
fn counts_and_fingerprints_do_not_depend_on_the_batch_size() {
    let sweep = sweep("math/sqrt::float");
    let [small, large] = [1, 24].map(|units| judged(&sweep, units, &flawed_root));
    assert_eq!((small.inputs, small.wrong_inputs), (large.inputs, large.wrong_inputs));
    assert_eq!((small.fingerprint, small.wrong_forms), (large.fingerprint, large.wrong_forms));
}

#[test]
fn a_fingerprint_sees_one_place_among_many() {
    let sweep = sweep("math/sqrt::float");
    let known = judged(&sweep, 24, &flawed_root).fingerprint.unwrap();
    let changed = |place: &dyn Fn(u64, usize) -> bool, result: u64| {
        let device = |row, form, x| if place(row, form) { result } else { flawed_root(row, form, x) };
        judged(&sweep, 24, &device).fingerprint.unwrap()
    };
    let other_value = changed(&|row, form| (row, form) == (5000, 2), 0x1234_5679);
    assert!(other_value.places == known.places && other_value.values != known.values);
    assert_ne!(changed(&|row, form| (row, form) == (5000, 3), 0x1234_5678).places, known.places);
    // Row 0 is sqrt(0), which is wrong, and here its last repeat is right.
    assert_ne!(changed(&|row, _| row == 15 * Sweep::ECHO as u64, 0).places, known.places);
}

#[test]
fn a_result_just_past_the_limit_counts_in_a_function_that_fails_already() {
    let sweep = sweep("math/rsqrt::double");
    // In the estimate, sqrt(0.5) and this result are 2 ULP apart. The true error is 2.44.
    let (two, past) = (2_f64.to_bits(), std::f64::consts::FRAC_1_SQRT_2.to_bits() + 2);
    let wrong_inputs =
        |result: u64| judged(&sweep, 24, &|_, _, x| if x == two { result } else { 1 }).wrong_inputs;
    assert!(wrong_inputs(past) > wrong_inputs(past - 1));
}
