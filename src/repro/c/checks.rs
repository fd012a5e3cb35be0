//! Expectations: their values, the function that applies their rule, poison, and the check itself.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::literal::{double, integer, string};
use super::writer::{CWriter, Unreproducible, wrapped};
use crate::compare::Mode;
use crate::plan::{
    Agreement, Check, Choice, Contents, Data, Dependence, Expectation, ExpectationId, Expected, Leniency,
    ObjectId, Polarity, Relation, Rule, Storage, TexelRegion, Values,
};
use crate::value::{Layout, Scalar};

/// Each further answer takes a list as long as the expected one.
const MOST_ALTERNATIVE_VALUES: usize = 1 << 26;

/// The names in C of what belongs to one [`Expected`].
pub struct CheckNames {
    expected: Arc<Expected>,
    number: usize,
    /// The rule as the test states it, which decides the poison.
    strict_rule: String,
    /// The rule under the user's mode of comparison.
    rule: String,
}

/// Keyed by address: a check and the poison that its object starts with share one `Expected`.
pub type CheckNamesByExpected = HashMap<*const Expected, CheckNames>;

impl CWriter<'_> {
    /// Declares `expected`'s values and rule, unless `declared` has them already.
    pub fn names_of<'j>(
        &mut self,
        expected: &Arc<Expected>,
        declared: &'j mut CheckNamesByExpected,
    ) -> Result<&'j CheckNames, Unreproducible> {
        let number = declared.len();
        Ok(match declared.entry(Arc::as_ptr(expected)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(self.declare_check(expected, number)?),
        })
    }

    fn declare_check(
        &mut self,
        expected: &Arc<Expected>,
        number: usize,
    ) -> Result<CheckNames, Unreproducible> {
        let values = format!("expected_{number}");
        let data = self.data(&expected.data)?;
        self.prepare(&format!("data {values} = {data};"));
        if expected.value_count != expected.data.value_count() {
            self.prepare(&format!("{values}.length = {};", expected.value_count));
        }
        let answers = self.answers(expected, number)?;
        let strict_rule = self.strict_rule(expected, &answers, number);
        let is_loose = self.subject.options.compare == Mode::Piglit
            && expected.leniency == Leniency::OnRequest
            && expected.data.layout.has_floats()
            && matches!(expected.rule, Rule::Ulp(_) | Rule::Absolute(_));
        let rule = if is_loose {
            let tests: Vec<String> = answers.lists.iter().map(|it| piglit_call(expected.rule, it)).collect();
            let strict = format!("int answer = {strict_rule}(expected, i, actual);");
            let body = format!("{strict}\nreturn answer ? answer : {};", tests.join(" || "));
            self.rule_function(&format!("piglit_rule_{number}"), &body)
        } else {
            strict_rule.clone()
        };
        Ok(CheckNames { expected: expected.clone(), number, strict_rule, rule })
    }

    /// Makes the poison for a check's values, and returns its name.
    pub fn poison(&mut self, CheckNames { expected, number, strict_rule, .. }: &CheckNames) -> String {
        let data = match constant_poison(expected) {
            Some((scalar, bits)) => {
                let shape = format!("{}, {}", self.layout(&expected.data.layout), expected.data.count);
                format!("VALUES({shape}, uint{}_t, {})", 8 * scalar.size(), scalar.hex(bits))
            }
            None => format!("poison_for(expected_{number}, {strict_rule})"),
        };
        self.prepare(&format!("data poison_{number} = {data};"));
        format!("poison_{number}")
    }

    pub fn check(
        &mut self,
        id: ExpectationId,
        declared: &CheckNamesByExpected,
    ) -> Result<(), Unreproducible> {
        let case = self.subject.steps();
        let Expectation { object, subject, check, polarity, .. } = &case.expectations[id.0];
        let (start, object) = (&case.procedure.objects[object.0].contents, format!("&object_{}", object.0));
        let comparison = match check {
            Check::Values(expected) => {
                let CheckNames { number, rule, .. } = &declared[&Arc::as_ptr(expected)];
                let poison = match start {
                    Contents::Poison(own) if Arc::ptr_eq(own, expected) => format!("&poison_{number}"),
                    _ => "NULL".to_owned(),
                };
                let compared = format!(
                    "compare({object}, {}, expected_{number}, {rule}, {poison})",
                    expected.first_element
                );
                if let (Polarity::MustDiffer, Contents::Data(_)) = (polarity, start) {
                    self.prepare(&format!("void *start_{} = snapshot({object});", id.0));
                    format!("unless_unchanged({compared}, {object}, start_{})", id.0)
                } else {
                    compared
                }
            }
            Check::Depends(Dependence { on, choice, variants }) => {
                let layout = self.layout(&Layout::vector(choice.1, 1).into());
                self.line(&format!(
                    "uint64_t choice_{} = get(contents(&object_{}, {layout}), 0);",
                    id.0, on.0
                ));
                let variant = |(bits, expected): &(u64, Arc<Expected>)| {
                    let CheckNames { number, rule, .. } = &declared[&Arc::as_ptr(expected)];
                    format!(
                        "choice_{} == {bits}u ? compare({object}, 0, expected_{number}, {rule}, NULL) : ",
                        id.0
                    )
                };
                variants.iter().map(variant).collect::<String>() + "DIFFERENT"
            }
            Check::Identical { other, layout } => {
                format!(
                    "compare({object}, 0, contents(&object_{}, {}), same_bits, NULL)",
                    other.0,
                    self.layout(layout)
                )
            }
            Check::RootMeanSquare { other, layout, limit } => {
                let layout = self.layout(layout);
                let both = format!("contents({object}, {layout}), contents(&object_{}, {layout})", other.0);
                format!("at_most({}, \"root mean square error\", root_mean_square({both}))", double(*limit))
            }
            Check::Histogram { other, limit } => {
                let distance = format!("histogram_distance({object}, &object_{})", other.0);
                format!("at_most({}, \"histogram distance\", {distance})", double(*limit))
            }
            Check::Agrees(Agreement { twin, layout, rule, poisons, .. }) => {
                let body = format!("return {};", call(*rule, layout, "expected"));
                let rule = self.rule_function(&format!("agreement_{}", id.0), &body);
                let poisons = match poisons {
                    Some([own, other]) => format!("(data[]){{{}, {}}}", self.data(own)?, self.data(other)?),
                    None => "NULL".to_owned(),
                };
                self.prepare(&format!("void *start_{} = snapshot({object});", id.0));
                let (twin, layout) = (twin.0, self.layout(layout));
                format!(
                    "compare_with_twin({object}, &object_{twin}, {layout}, {rule}, start_{}, {poisons})",
                    id.0
                )
            }
            Check::Texels(region) => self.texels(&object, region),
        };
        let expect = match polarity {
            Polarity::MustMatch => "expect_match",
            Polarity::MustDiffer => "expect_mismatch",
        };
        self.line(&format!("{expect}({}, {comparison});", string(subject)));
        Ok(())
    }

    pub fn check_guard(&mut self, object: ObjectId) {
        let helper = match self.subject.steps().procedure.objects[object.0].storage {
            // Reading it checks its parent, under any comparison.
            Storage::SubBuffer { .. } => "fetch",
            // It has no guard, and a read would check padding that the case does not.
            Storage::Image(image) if image.pitches.are_given() => return,
            _ if self.subject.overrun_fails() => "expect_guard_intact",
            _ => return,
        };
        self.line(&format!("{helper}(&object_{});", object.0));
    }

    fn texels(&mut self, object: &str, region: &TexelRegion) -> String {
        let TexelRegion { layout, row_length, origin: [x, y], extent: [width, height], scale, channels } =
            region;
        let mut channel = |&(lane, colour, limit): &(usize, f64, f64)| {
            let place = format!("(rectangle){{{row_length}, {x}, {y}, {width}, {height}}}");
            let [scale, colour, limit] = [*scale, colour, limit].map(double);
            let texels = format!("contents({object}, {})", self.layout(layout));
            format!("compare_texels({texels}, {place}, {lane}, {scale}, {colour}, {limit})")
        };
        match &channels[..] {
            [] => "SAME".to_owned(),
            channels => channels.iter().map(&mut channel).collect::<Vec<_>>().join(" | "),
        }
    }

    /// Choices become further lists, which repeat the expected value where they have no other.
    fn answers(&mut self, expected: &Expected, number: usize) -> Result<AnswerLists, Unreproducible> {
        let mut answers = AnswerLists { lists: vec!["expected".to_owned()], ignored: None, unrounded: None };
        if let Some(reals) = &expected.unrounded {
            let data = Data::of(Scalar::Double, 1, reals.iter().map(|real| real.to_bits()));
            answers.unrounded = Some(self.shared_data(format!("unrounded_{number}"), &data)?);
        }
        let Values::Cycle(list) = &expected.data.values else { return Ok(answers) };
        let others = |index| match expected.choices.get(&index) {
            Some(Choice::Also(others)) => &others[..],
            _ => &[],
        };
        let most = expected.choices.keys().map(|&index| others(index).len()).max().unwrap_or(0);
        if most.saturating_mul(list.len()) > MOST_ALTERNATIVE_VALUES {
            return Err(Unreproducible::TooLarge);
        }
        for rank in 0..most {
            let values =
                list.iter().enumerate().map(|(index, &first)| *others(index).get(rank).unwrap_or(&first));
            let data = Data { values: Values::Cycle(values.collect()), ..expected.data.clone() };
            answers.lists.push(self.shared_data(format!("also_{number}_{rank}"), &data)?);
        }
        let is_ignored = |index| matches!(expected.choices.get(&index), Some(Choice::Anything));
        if expected.choices.keys().any(|&index| is_ignored(index)) {
            let data = Data::of(Scalar::Uchar, 1, (0..list.len()).map(|index| is_ignored(index).into()));
            answers.ignored = Some(self.shared_data(format!("ignored_{number}"), &data)?);
        }
        Ok(answers)
    }

    /// Data that a rule's function can see.
    fn shared_data(&mut self, name: String, data: &Data) -> Result<String, Unreproducible> {
        let data = self.data(data)?;
        self.declarations.push(format!("static data {name};"));
        self.prepare(&format!("{name} = {data};"));
        Ok(name)
    }

    /// The name of a function of the type `rule`: a helper's where one will do, or else a new one.
    fn strict_rule(&mut self, expected: &Expected, answers: &AnswerLists, number: usize) -> String {
        let tests: Vec<String> =
            answers.lists.iter().map(|it| call(expected.rule, &expected.data.layout, it)).collect();
        if let ([only], None, None) = (&tests[..], &answers.ignored, &answers.unrounded)
            && let Some(helper) = only.strip_suffix("(expected, i, actual)")
        {
            return helper.to_owned();
        }
        let ignoring = (answers.ignored.iter())
            .map(|list| format!("if (get({list}, i % {list}.length))\n    return ANYTHING;\n"))
            .collect::<String>();
        let near = (answers.unrounded.iter()).map(|list| {
            let near = near_call(expected.rule);
            format!("double real = widen_double(get({list}, i));\nif (isfinite(real))\n    return same_bits(expected, i, actual) || {near};\n")
        });
        let body = format!("{ignoring}{}return {};", near.collect::<String>(), tests.join(" || "));
        self.rule_function(&format!("rule_{number}"), &body)
    }

    fn rule_function(&mut self, name: &str, body: &str) -> String {
        let body: String = body.lines().map(|line| wrapped(line, 1)).collect();
        self.declarations
            .push(format!("static int {name}(data expected, size_t i, uint64_t actual) {{\n{body}}}"));
        name.to_owned()
    }
}

/// The lists that an actual value may match, and the one that marks values that do not count.
struct AnswerLists {
    lists: Vec<String>,
    ignored: Option<String>,
    /// The values before they were rounded.
    unrounded: Option<String>,
}

/// Whether `rule` accepts `actual` for value `i` of `answer`, in C.
fn call(rule: Rule, layout: &Layout, answer: &str) -> String {
    let values = format!("{answer}, i, actual");
    match rule {
        Rule::Bits | Rule::Distance(0) => format!("same_bits({values})"),
        Rule::Ulp(_) if !layout.has_floats() => format!("same_bits({values})"),
        Rule::Ulp(0.0) => format!("equal({values})"),
        Rule::Ulp(limit) => format!("within_ulp({values}, {})", double(limit)),
        Rule::Distance(limit) => format!("within_integer({values}, {})", integer(limit)),
        Rule::Absolute(limit) => format!("within({values}, {})", double(limit)),
        Rule::Percent(share) => format!("within_percent({values}, {})", double(share)),
        Rule::Unequal(share) => format!("!within_percent({values}, {})", double(share)),
        Rule::Related(Relation::Less) => format!("order({values}) < 0"),
        Rule::Related(Relation::AtMost) => format!("order({values}) <= 0"),
        Rule::Related(Relation::Greater) => format!("order({values}) > 0"),
        Rule::Related(Relation::AtLeast) => format!("order({values}) >= 0"),
    }
}

/// Whether `rule` lets `actual` stand for the unrounded `real`, in C.
fn near_call(rule: Rule) -> String {
    let distance = "fabs(as_double(scalar_at(expected, i), actual) - real)";
    match rule {
        Rule::Ulp(limit) => format!("within_ulp_of(real, scalar_at(expected, i), actual, {})", double(limit)),
        Rule::Absolute(limit) => format!("{distance} <= {}", double(limit)),
        Rule::Percent(share) => format!("{distance} <= fabs(real) * {} / 100", double(share)),
        _ => "0".to_owned(),
    }
}

/// What Piglit's tester accepts besides.
fn piglit_call(rule: Rule, answer: &str) -> String {
    let unlimited = format!("piglit_has_no_limit({answer}, i, actual)");
    match rule {
        Rule::Absolute(limit) => {
            format!("{unlimited} || piglit_within({answer}, i, actual, {})", double(limit))
        }
        Rule::Ulp(limit) if limit > 0.0 => {
            format!("{unlimited} || piglit_within_ulp({answer}, i, actual, {})", double(limit))
        }
        _ => unlimited,
    }
}

/// The poison, if it is the same for every value. The program then needs no `poison_for`.
fn constant_poison(expected: &Expected) -> Option<(Scalar, u64)> {
    let (Values::Cycle(list), Some(scalar)) = (&expected.data.values, expected.data.layout.uniform_scalar())
    else {
        return None;
    };
    let mut poisons =
        list.iter().enumerate().map(|(index, &bits)| expected.poison(index, scalar, scalar.wrap(bits)));
    let first = poisons.next()?;
    poisons.all(|poison| poison == first).then_some((scalar, first))
}
