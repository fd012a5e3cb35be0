//! Single results of the real built-ins: whether each is wrong, and how firm the rule is that it breaks.

use std::sync::Arc;
use std::time::Duration;

use super::sweeps::sweep;
use crate::compare::deadline::TimedReference;
use crate::compare::{Results, Tally, judge_batch};
use crate::plan::RuleClass::{self, Cts, Spec};
use crate::plan::{
    Answer, Arithmetic, Batch, Family, Oracle, Precise, Rows, Rules, Screen, SkipReason, Sweep, WrongCall,
};
use crate::value::literal;

/// Judges rows that all hold the same values: `inputs` for the arguments, and `results` in `form` and
/// in the forms of its family after it. A value that ends in `~3` or `~-3` lies so many bit patterns further.
fn judge(sweep: &Sweep, form: usize, [inputs, results]: [&str; 2], tally: &mut Tally) {
    let batch = Batch::of(sweep, Sweep::ROW_UNIT / 2);
    let mut bytes = vec![0; batch.bytes()];
    let places = (0..sweep.inputs.len()).map(|at| batch.input(at));
    let places = places.chain((0..sweep.outputs.len()).map(|at| batch.form_output(at, form)));
    let mut words = inputs.split(' ').chain(results.split(' '));
    for (column, place) in sweep.inputs.iter().chain(&sweep.outputs).zip(places) {
        let mut row = vec![0; column.row_bytes()];
        for (lane, word) in row.chunks_mut(column.scalar.size()).zip(&mut words) {
            let (value, steps) = word.split_once('~').unwrap_or((word, "0"));
            let bits = literal::parse(column.scalar, value).unwrap().bits;
            column.scalar.store(bits.wrapping_add_signed(steps.parse().unwrap()), lane);
        }
        bytes[place].copy_from_slice(&row.repeat(batch.rows));
    }
    // A form that is the twin of no form is not judged.
    let is_twin = |other: usize| other >= form && batch.families[other] == batch.families[form];
    let twins: Vec<_> =
        (0..sweep.forms.len()).map(|it| if is_twin(it) { form } else { usize::MAX }).collect();
    let results = Results { batch: &batch, bytes: &bytes, first_row: 0, echoing: 0, twins: &twins };
    judge_batch(sweep, Arithmetic::default(), &results, tally);
}

/// A case, its first form to try, arguments, results, and the class if the results are wrong.
type Example<'a> = (&'a str, usize, &'a str, &'a str, Option<RuleClass>);

fn check(examples: &[Example]) {
    let mut objections = Vec::new();
    for &example @ (case, form, inputs, results, class) in examples {
        let sweep = sweep(case);
        let mut tally = Tally::default();
        judge(&sweep, form, [inputs, results], &mut tally);
        let found = tally.wrong_results(&sweep, 0, Arithmetic::default()).and_then(|it| it.class);
        if found != class {
            objections.push(format!("{example:?}: {found:?}"));
        }
    }
    assert!(objections.is_empty(), "{}", objections.join("\n"));
}

#[test]
fn the_ulp_of_an_exact_power_of_two_is_the_gap_below_it() {
    let table = [
        ("math/sqrt::float", "4", "2", 3),
        ("math/rsqrt::half", "4", "0.5", 1),
        ("math/rsqrt::double", "0.25", "2", 2),
        ("math/cbrt::double", "-8", "-2", 2),
        ("math/exp2::double", "3", "8", 3),
        ("math/log2::float", "16", "4", 3),
        ("math/log10::double", "100", "2", 3),
        ("math/tanpi::float", "0.25", "1", 6),
        ("math/tgamma::double", "3", "2", 16),
        ("math/pow::double", "4 0.5", "2", 16),
        ("math/rootn::float", "4 2", "2", 16),
        ("math/atan2pi::double", "3 3", "0.25", 6),
        ("operator/divide::float", "3 1.5", "2", 2),
        ("geometric/length::float", "2 0 0 0", "2", 3),
        // These lie a hair below a power of two.
        ("math/erf::float", "30", "1", 16),
        ("math/tanh::double", "2048", "1", 5),
    ];
    for (case, inputs, exact, limit) in table {
        let results = [-limit, -limit - 1, limit / 2, limit / 2 + 1].map(|steps| format!("{exact}~{steps}"));
        let classes = [None, Some(Cts), None, Some(Cts)];
        check(&[0, 1, 2, 3].map(|at| (case, 0, inputs, results[at].as_str(), classes[at])));
    }
}

#[test]
fn a_value_a_hair_above_a_power_of_two_has_the_larger_ulp() {
    check(&[
        ("math/exp::float", 0, "1e-30", "1~3", None),
        ("math/exp::float", 0, "1e-30", "1~4", Some(Cts)),
        ("math/exp::float", 0, "-1e-30", "1~2", Some(Cts)),
        ("math/hypot::float", 0, "2 1e-30", "2~3", None),
    ]);
}

#[test]
fn what_the_text_does_not_require_passes() {
    check(&[
        ("geometric/length::float", 2, "0 nan 0 0", "0", None),
        ("common/degrees::float", 0, "nan", "0", None),
        ("common/sign::float", 0, "nan", "-0", None),
        ("common/step::float", 0, "2 1", "-0", None),
        ("common/mix::double", 0, "1 2 0.5", "1.5~1", None),
        ("math/rsqrt::float", 0, "inf", "-0", None),
        ("math/half_recip::float", 0, "-inf", "0", None),
        ("math/pown::float", 0, "-inf -1", "0", None),
        ("math/fmax::float", 0, "inf~1 2", "7", None),
        ("conversion/convert_int_sat::float", 0, "nan", "7", None),
        // Each of these is required.
        ("math/rsqrt::float", 0, "-0", "inf", Some(Cts)),
        ("math/fmax::float", 0, "nan 2", "7", Some(Cts)),
        ("math/pow::float", 0, "-inf -1", "0", Some(Spec)),
        ("math/atan2::float", 0, "-1 inf", "0", Some(Spec)),
    ]);
}

#[test]
fn the_class_follows_from_what_the_cts_tries_and_compares() {
    check(&[
        // The sign of a zero and an exact result count only at its listed edge cases, for a scalar.
        ("math/tanpi::float", 0, "1", "0", Some(Cts)),
        ("math/tanpi::float", 1, "1", "0", Some(Spec)),
        ("math/tanpi::float", 0, "5", "0", Some(Spec)),
        ("math/tanh::float", 0, "inf", "1~-1", Some(Spec)),
        ("math/tanh::float", 0, "inf", "1~-6", Some(Cts)),
        ("math/pown::float", 0, "1 0", "1~1", Some(Spec)),
        ("math/pown::float", 0, "inf 0", "1~1", Some(Cts)),
        ("math/fma::float", 0, "-1 0 0", "-0", Some(Spec)),
        ("math/fract::float", 0, "-0", "0 -0", Some(Spec)),
        ("math/fract::float", 0, "2.25", "0.5 2", Some(Cts)),
        ("math/fract::half", 0, "inf", "0.9995 inf", Some(Spec)),
        ("common/sign::float", 0, "-0", "0", Some(Spec)),
        ("common/sign::float", 0, "-1000", "1", Some(Cts)),
        ("common/step::float", 0, "nan 0", "0", Some(Spec)),
        ("math/lgamma_r::float", 0, "0.5", "0.5723649 0", Some(Spec)),
        ("math/lgamma_r::float", 0, "-inf", "-inf 1", Some(Spec)),
        ("math/lgamma_r::float", 0, "2", "nan 1", Some(Cts)),
        // Doubles, pairs and integers are sampled.
        ("math/exp::double", 0, "709.7827128933835", "inf", Some(Spec)),
        ("math/tgamma::double", 0, "-171.99999999999997", "1", Some(Cts)),
        ("math/rootn::float", 0, "-3.4028117e38 1", "-inf", Some(Spec)),
        ("math/rootn::float", 0, "1000 3", "11", Some(Cts)),
        ("math/ldexp::float", 0, "-1.0000001 -150", "-0", Some(Spec)),
        ("math/pow::float", 0, "1.2345678 2.3456789", "1", Some(Cts)),
        ("integer/mad_sat::long", 0, "0x7fffffffffffffff 2 0", "-2", Some(Spec)),
        ("integer/mad_sat::int", 0, "1234567890 987654321 555555555", "0", Some(Cts)),
        ("conversion/convert_int_sat::float", 0, "1e20", "0", Some(Cts)),
        ("geometric/normalize::float", 1, "inf inf 0 0", "nan nan 0 0", Some(Spec)),
        ("geometric/normalize::float", 1, "0 0 0 0", "nan nan 0 0", Some(Spec)),
        ("geometric/normalize::float", 0, "nan 0 0 0", "0 0 0 0", Some(Spec)),
        ("geometric/normalize::float", 1, "3 4 0 0", "0.8 0.6 0 0", Some(Cts)),
        ("geometric/length::float", 1, "3e38 0 0 0", "nan", Some(Cts)),
        ("math/lgamma::double", 0, "inf", "nan", Some(Spec)),
        ("geometric/length::half", 0, "-1 0 0 0", "-1", Some(Spec)),
        // It never passes a scalar beside a vector.
        ("math/ldexp::float", 6, "1 2", "3", Some(Spec)),
    ]);
}

#[test]
fn a_case_that_the_cts_never_checks_is_a_skip_under_its_rules() {
    let is_skipped = |case, rules| sweep(case).oracle.skip_reason(&Arithmetic::default(), rules).is_some();
    assert!(is_skipped("shuffle/shuffle::half", Rules::Cts) && is_skipped("math/mad::float", Rules::Cts));
    assert!(
        !is_skipped("shuffle/shuffle::half", Rules::Spec) && !is_skipped("geometric/dot::float", Rules::Cts)
    );
}

/// An oracle whose precise reference never returns.
#[derive(Debug)]
struct StuckOracle(Arc<dyn Oracle>);

impl Oracle for StuckOracle {
    fn precise(&self, _: Family, _: &[u64], _: usize) -> Option<Precise> {
        loop {
            std::thread::park();
        }
    }

    fn has_precise(&self) -> bool {
        true
    }

    fn rows(&self) -> Rows {
        self.0.rows()
    }

    fn answer(&self, family: Family, arithmetic: &Arithmetic, inputs: &[u64], output: usize) -> Answer {
        self.0.answer(family, arithmetic, inputs, output)
    }

    fn may_leave_rows_open(&self, arithmetic: &Arithmetic) -> bool {
        self.0.may_leave_rows_open(arithmetic)
    }

    fn strict_answers(
        &self,
        family: Family,
        arithmetic: &Arithmetic,
        rows: &[u64],
        output: usize,
        answers: &mut [Answer],
    ) {
        self.0.strict_answers(family, arithmetic, rows, output, answers);
    }

    fn screen(&self, arithmetic: &Arithmetic) -> Option<Screen> {
        self.0.screen(arithmetic)
    }

    fn class(&self, arithmetic: &Arithmetic, wrong: &WrongCall) -> RuleClass {
        self.0.class(arithmetic, wrong)
    }

    fn skip_reason(&self, arithmetic: &Arithmetic, _: Rules) -> Option<SkipReason> {
        self.0.skip_reason(arithmetic, Rules::Spec)
    }
}

#[test]
fn a_reference_that_hangs_blames_no_one_and_the_next_sweep_is_judged() {
    let sound = sweep("math/exp::double");
    let stuck = Sweep { oracle: Arc::new(StuckOracle(sound.oracle.clone())), ..sound.clone() };
    let mut tally = Tally::default();
    tally.reference = Arc::new(TimedReference::within(Duration::from_millis(100)));
    judge(&stuck, 0, ["1.5", "7"], &mut tally);
    assert!(tally.reference_failure().unwrap().to_string().contains("arguments 1.5"));
    assert_eq!(tally.wrong_results(&stuck, 0, Arithmetic::default()), None);
    assert_eq!(tally.accuracy(&stuck, Arithmetic::default()), None);

    let mut tally = Tally::default();
    judge(&sound, 0, ["1.5", "7"], &mut tally);
    assert!(tally.wrong_results(&sound, 0, Arithmetic::default()).is_some());
    assert_eq!(tally.reference_failure(), None);
}
