//! Turns an idiom's terms into expressions, converting operands wherever OpenCL C would not.

use super::builder::Composer;
use super::frame::{Filling, Fillings};
use super::idiom::{IdiomClause, IdiomWord, Operator, Term};
use super::style::{self, INTEGERS};
use crate::source::builtins::ExactFunction;
use crate::source::fuzz::tree::Binary::{self, *};
use crate::source::fuzz::tree::{Expr, Numeric, Op, Ty, Unary};
use crate::value::Scalar;

const COMPARISONS: [Binary; 6] = [Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual];
const ARITHMETIC: [Binary; 16] = [
    Add, Add, Add, Subtract, Subtract, Multiply, Multiply, Divide, Remainder, ShiftLeft, ShiftRight,
    ShiftRight, And, And, Or, Xor,
];
/// What a near miss changes an operator to.
const KIN: [&[Binary]; 6] = [
    &COMPARISONS,
    &[Add, Subtract],
    &[And, Or, Xor],
    &[ShiftLeft, ShiftRight],
    &[Multiply, Divide, Remainder],
    &[Both, Either],
];

/// Keeps the low bits. C leaves that to the implementation if the target is signed, and `as_` does not.
pub fn wrapping_cast(value: Expr, to: Scalar) -> Expr {
    let from = value.number().scalar;
    let is_safe =
        from.is_float() || to.is_float() || to.is_unsigned() || from == to || from.size() < to.size();
    if is_safe || matches!(value.op, Op::Literal(_)) {
        value.cast(to)
    } else {
        value.cast(to.integers()[1]).reinterpret(to)
    }
}

impl Composer {
    fn is_near_miss(&mut self) -> bool {
        !self.work.frame.position.is_literal && self.dice.percent(self.style.near_misses)
    }

    /// A letter means the same throughout one use of an idiom.
    pub fn type_named(&mut self, name: IdiomWord, bindings: &mut Fillings) -> Numeric {
        if let Some(known) = bindings.types.iter().find(|it| it.0 == name) {
            return known.1;
        }
        if name == "M" {
            let narrow = self.type_named("N", bindings);
            return if narrow.scalar.is_unsigned() { narrow.signed() } else { narrow.unsigned() };
        }
        let (theme, size) = (bindings.theme, bindings.theme.scalar.size());
        let mut integer = |is_wanted: &dyn Fn(usize) -> bool| {
            let wanted = Vec::from_iter(INTEGERS.into_iter().filter(|it| is_wanted(it.size())));
            theme.of(self.dice.pick(&wanted))
        };
        let number = match name {
            "T" => theme,
            "U" => theme.unsigned(),
            "S" => theme.signed(),
            "W" => integer(&|it| it > size || it == 8),
            "N" => integer(&|it| it < size || it == 1),
            "R" => integer(&|_| true),
            "F" => theme.of(self.style.float(&mut self.dice)),
            "E" => theme.lane(),
            "V" => style::vector(theme, &mut self.dice),
            "I" => Numeric::scalar(self.style.integer(&mut self.dice)),
            "Y" => self.style.scalar(&mut self.dice),
            _ => Scalar::from_name(name).map_or_else(|| self.style.number(&mut self.dice), Numeric::scalar),
        };
        bindings.types.push((name, number));
        number
    }

    /// Often the last ones again, or nearly.
    pub fn lanes(&mut self, count: usize, of: usize) -> Vec<usize> {
        let (first, mut last) = (self.dice.below(of), std::mem::take(&mut self.last_lanes));
        let is_fit = last.len() == count && count > 1 && last.iter().all(|&lane| lane < of);
        self.last_lanes = match self.dice.below(8) {
            _ if is_fit && self.dice.one_in(3) => {
                last[self.dice.below(count)] = first;
                last
            }
            0 => vec![first; count],
            1 => (0..count).map(|lane| (first + lane) % of).collect(),
            2 => (0..count).map(|lane| of - 1 - lane % of).collect(),
            3 => (0..count).map(|lane| (first / count * count + lane) % of).collect(),
            4 => (0..count).map(|lane| (first % 2 + 2 * lane) % of).collect(),
            5 => (0..count).map(|lane| if lane == first { self.dice.below(of) } else { lane % of }).collect(),
            _ => (0..count).map(|_| self.dice.below(of)).collect(),
        };
        self.last_lanes.clone()
    }

    pub fn coerced(&mut self, value: Expr, to: Numeric) -> Option<Expr> {
        let from = value.ty.number()?;
        Some(match from.width {
            1 => wrapping_cast(value, to.scalar).splat(to.width),
            width if width == to.width => wrapping_cast(value, to.scalar),
            width => wrapping_cast(value.swizzle(self.lanes(to.width, width)), to.scalar),
        })
    }

    /// A scalar integer, as `if` and `?:` take it.
    pub fn condition(&mut self, value: Expr) -> Option<Expr> {
        let lane = value.ty.number()?.lane();
        let value = self.coerced(value, lane)?;
        Some(if lane.is_float() { value.binary(NotEqual, Expr::whole(lane, 0)) } else { value })
    }

    pub fn operate(&mut self, left: Expr, operator: Operator, right: Expr) -> Option<Expr> {
        let (a, b) = (left.ty.number()?, right.ty.number()?);
        let is_float = if a.is_vector() {
            a.is_float()
        } else if b.is_vector() {
            b.is_float()
        } else {
            a.is_float() || b.is_float()
        };
        let op = match operator {
            Operator::Given(op) if self.is_near_miss() => {
                self.dice.pick(KIN.iter().find(|kin| kin.contains(&op))?)
            }
            Operator::Given(op) => op,
            Operator::AnyComparison => self.dice.pick(&COMPARISONS),
            Operator::AnyArithmetic if is_float => self.dice.pick(&[Add, Subtract, Multiply]),
            Operator::AnyArithmetic => self.dice.pick(&ARITHMETIC),
            Operator::AnyBitwise => self.dice.pick(&[And, Or, Xor]),
        };
        let (left, mut right) = match (a.is_vector(), b.is_vector()) {
            (false, false) => (left, right),
            (true, _) => {
                (left, self.coerced(right, if b.is_vector() || op.is_logical() { a } else { a.lane() })?)
            }
            (false, true) => {
                (self.coerced(left, if op.is_shift() || op.is_logical() { b } else { b.lane() })?, right)
            }
        };
        let working = op.working_type(left.number(), right.number());
        let is_exact =
            matches!(op, Add | Subtract | Multiply) || (op == Divide && working.scalar == Scalar::Double);
        if is_float && !is_exact && !op.is_comparison() {
            return None;
        }
        match (&mut right.op, op) {
            (Op::Literal(count), ShiftLeft | ShiftRight) => *count %= u64::from(working.scalar.bits()),
            (Op::Literal(divisor @ 0), Divide | Remainder) if !is_float => *divisor = 3,
            _ => {}
        }
        let mirrored = match op {
            Less => Some(Greater),
            Greater => Some(Less),
            LessEqual => Some(GreaterEqual),
            GreaterEqual => Some(LessEqual),
            Add | Multiply | And | Or | Xor | Equal | NotEqual => Some(op),
            _ => None,
        };
        // A compiler matches each order of the operands apart, but for a constant, which it moves to the right.
        let may_swap = !self.work.frame.position.is_literal && !matches!(right.op, Op::Literal(_));
        Some(match mirrored.filter(|_| may_swap && self.dice.one_in(3)) {
            Some(op) => right.binary(op, left),
            None => left.binary(op, right),
        })
    }

    fn choice(&mut self, [test, then, otherwise]: [Expr; 3]) -> Option<Expr> {
        let Some((a, b)) = then.ty.number().zip(otherwise.ty.number()) else {
            return (then.ty == otherwise.ty).then_some(self.condition(test)?.choose(then, otherwise));
        };
        let width = test.ty.number()?.width;
        if width == 1 && !a.is_vector() && !b.is_vector() {
            return Some(self.condition(test)?.choose(then, otherwise));
        }
        let arms = match (a.is_vector(), b.is_vector()) {
            (true, _) => a,
            (_, true) => b,
            _ => Numeric { width, ..a.common(b) },
        };
        let test = if width == 1 { self.condition(test) } else { self.coerced(test, arms.signed()) }?;
        Some(test.choose(self.coerced(then, arms)?, self.coerced(otherwise, arms)?))
    }

    /// Its base type is that of the widest argument, or the first of those.
    pub fn builtin(&mut self, name: &str, arguments: Vec<Expr>) -> Option<Expr> {
        let numbers: Vec<Numeric> = arguments.iter().map(|it| it.ty.number()).collect::<Option<_>>()?;
        let width = numbers.iter().map(|it| it.width).max()?;
        let base = *numbers.iter().find(|it| it.width == width)?;
        let function = ExactFunction::find(name, base.scalar)?;
        let coerced =
            arguments.into_iter().zip(function.parameters()).map(|(it, to)| self.coerced(it, base.of(to)));
        Some(Expr::builtin(function, coerced.collect::<Option<_>>()?))
    }

    pub fn terms(&mut self, terms: &'static [Term], bindings: &mut Fillings) -> Option<Vec<Expr>> {
        terms.iter().map(|term| self.value(term, bindings)).collect()
    }

    /// A window stands for the address of its first element.
    pub fn value(&mut self, term: &'static Term, bindings: &mut Fillings) -> Option<Expr> {
        Some(match self.filling(term, bindings)? {
            Filling::Value(value) => value,
            Filling::Window(window) => self.work.kernel.address_of(window.first()),
        })
    }

    pub fn filling(&mut self, term: &'static Term, bindings: &mut Fillings) -> Option<Filling> {
        let value = match term {
            Term::Whole(value) => Expr::whole(Numeric::INT, *value),
            Term::Real(value) => {
                let scalar =
                    self.type_named(if bindings.theme.is_float() { "T" } else { "F" }, bindings).scalar;
                Expr::literal(Numeric::scalar(scalar), scalar.float_format()?.narrow(*value))
            }
            Term::Name(name) => return self.named(name, bindings),
            Term::Call(name, arguments) => return self.call(name, arguments, bindings),
            Term::Unary(op, operand) => {
                let operand = self.value(operand, bindings)?;
                (!operand.ty.number()?.is_float() || *op == Unary::Negate).then(|| operand.unary(*op))?
            }
            Term::AddressOf(place) => {
                let place = self
                    .value(place, bindings)
                    .filter(|it| it.is_place() && !matches!(it.op, Op::Swizzle(_)))?;
                self.work.kernel.address_of(place)
            }
            Term::Binary(operator, sides) => {
                let [left, right] = self.terms(&sides[..], bindings)?.try_into().ok()?;
                self.operate(left, *operator, right)?
            }
            Term::Choose(parts) => {
                let parts = self.terms(&parts[..], bindings)?;
                self.choice(parts.try_into().ok()?)?
            }
            Term::Cast(name, operand) => {
                let (to, operand) = (self.type_named(name, bindings), self.value(operand, bindings)?);
                self.coerced(operand, to)?
            }
            Term::Index(parts) => {
                let (base, index) = (self.filling(&parts[0], bindings)?, self.value(&parts[1], bindings)?);
                let index = Some(index)
                    .filter(|it| it.ty.number().is_some_and(|it| it.width == 1 && !it.is_float()))?;
                match base {
                    Filling::Window(window) => window.at(index),
                    Filling::Value(base) => Some(base.index(index)).filter(|it| it.ty != Ty::Void)?,
                }
            }
        };
        Some(value.into())
    }

    /// A hole in small letters is filled once for each use of an idiom, and one in capitals each time.
    fn named(&mut self, name: IdiomWord, bindings: &mut Fillings) -> Option<Filling> {
        let known = bindings.names.iter().rfind(|it| it.0 == name).map(|it| it.1.clone());
        let hole = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Some(known) = known.filter(|_| !(matches!(hole, "x" | "y" | "c" | "s") && self.is_near_miss()))
        {
            return Some(known);
        }
        // Such a hole is part of its idiom, and so shares its operands.
        if hole.starts_with('_') {
            let idiom = self.fill(hole, bindings.theme, |_, idiom, _| idiom.first())?;
            return if let IdiomClause::Do(term) = idiom { self.filling(term, bindings) } else { None };
        }
        let (is_kept, scoped) =
            (name.starts_with(|c: char| c.is_ascii_lowercase()), &mut self.work.frame.scoped);
        let hidden =
            scoped.split_off(if is_kept { bindings.outer_variables } else { usize::MAX }.min(scoped.len()));
        let filling =
            self.primitive(hole, bindings.theme).unwrap_or_else(|| self.expansion(hole, bindings.theme));
        self.work.frame.scoped.extend(hidden);
        bindings.names.extend(filling.clone().filter(|_| is_kept).map(|it| (name, it)));
        filling
    }

    fn expansion(&mut self, hole: IdiomWord, theme: Numeric) -> Option<Filling> {
        let is_level = hole == "ANY";
        self.fill(hole, theme, |builder, idiom, bindings| {
            let [IdiomClause::Do(term)] = idiom else { return None };
            builder.term_depth += usize::from(is_level);
            let filling = builder.filling(term, bindings);
            builder.term_depth -= usize::from(is_level);
            filling
        })
    }

    /// What a hole that stands for a value gives.
    pub fn hole(&mut self, hole: IdiomWord, theme: Numeric) -> Option<Expr> {
        if let Filling::Value(value) = self.expansion(hole, theme)? { Some(value) } else { None }
    }
}
