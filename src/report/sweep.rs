//! The words for what generated cases find: wrong results, and how accurate the right ones are.

use super::summary::on_target;
use crate::compare::{Accuracy, InputValue, WrongResult, WrongResults};
use crate::outcome::Record;
use crate::plan::{RuleClass, printable};

const CLOSEST_SHOWN: usize = 10;

pub fn summarise(
    WrongResults { inputs, wrong_inputs, forms, wrong_forms, class, .. }: &WrongResults,
) -> String {
    let place = match &wrong_forms[..] {
        [only] => format!("in {only}"),
        all if all.len() == *forms => "in every form".to_owned(),
        some => format!("in {} of {forms} forms", some.len()),
    };
    format!("wrong for {wrong_inputs} of {inputs} inputs, {place}{}", describe_class(*class))
}

/// With a space before it. An older record has no class.
fn describe_class(class: Option<RuleClass>) -> &'static str {
    match class {
        Some(RuleClass::Cts) => " [cts: the CTS checks this too]",
        Some(RuleClass::Spec) => " [spec: only the specification requires this]",
        None => "",
    }
}

pub fn details(found: &WrongResults) -> Vec<String> {
    let mut lines: Vec<String> = found.examples.iter().flat_map(describe_example).collect();
    if (2..found.forms).contains(&found.wrong_forms.len()) {
        lines.push(format!("wrong in {}", found.wrong_forms.join(", ")));
    }
    lines
}

fn describe_example(example: &WrongResult) -> [String; 3] {
    let WrongResult { form, output, lane, inputs, expected, actual, error_ulp, rule, class, .. } = example;
    let lane = lane.map_or(String::new(), |lane| format!(", lane {lane}"));
    let error = error_ulp.map_or(String::new(), |error| format!(", {} ulp off", ulp(error)));
    [
        format!("{form}{lane}: {}", describe_inputs(inputs)),
        format!("    {output} is {} ({}){error}", actual.decimal, actual.hex),
        format!("    must be {expected}, {rule}{}", describe_class(*class)),
    ]
}

pub fn describe_inputs(inputs: &[InputValue]) -> String {
    let describe = |input: &InputValue| match &input.values[..] {
        [one] => format!("{} = {} ({})", input.label, one.decimal, one.hex),
        all => {
            let decimals: Vec<&str> = all.iter().map(|it| it.decimal.as_str()).collect();
            format!("{} = ({})", input.label, decimals.join(", "))
        }
    };
    inputs.iter().map(describe).collect::<Vec<_>>().join(", ")
}

pub fn ulp(error: f64) -> String {
    if error < 1e6 { format!("{error:.3}") } else { format!("{error:.2e}") }
}

pub fn describe_accuracy(Accuracy { worst_ulp, limit_ulp, inputs }: &Accuracy) -> String {
    let limit = limit_ulp.map_or("no limit".to_owned(), |limit| format!("limit {limit}"));
    format!("worst error {} ulp ({limit}) at {}", ulp(*worst_ulp), describe_inputs(inputs))
}

/// The passing cases that use most of their allowance.
pub fn closest_to_limits(record: &Record) -> Vec<String> {
    let passed = record.results().filter(|result| result.outcome().is_good());
    let mut cases: Vec<_> = passed
        .filter_map(|result| {
            let accuracy = result.attempt.accuracy.as_ref()?;
            Some((accuracy.worst_ulp / accuracy.limit_ulp?, result.id(), result.target, accuracy))
        })
        .collect();
    cases.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let rows = cases.into_iter().take(CLOSEST_SHOWN).map(|(share, id, target, accuracy)| {
        format!("{:6.0}%  {id}{}: {}", 100.0 * share, on_target(record, target), describe_accuracy(accuracy))
    });
    rows.map(|row| printable(&row).into_owned()).collect()
}

pub fn inputs_remark(record: &Record) -> Option<String> {
    let inputs = record.results().filter_map(|result| result.attempt.inputs).reduce(u64::saturating_add)?;
    Some(format!("Judged {inputs} inputs, each in every form of its function."))
}
