//! Carries out statements and expressions, on one thread.

use super::arena::{CValue, Lvalue};
use super::foreign::address_of;
use super::run::{GLOBALS, ScriptRun, locked};
use crate::script::{
    Arithmetical, CDeclaration, CStatement, CType, EntryPoint, Expression, ExpressionForm, Helper, LIBRARY,
    Prefix, ScriptEnd,
};

/// The script is over, and its run says why.
pub struct Ended;

pub enum Flow {
    Onward,
    Continue,
    Return(CValue),
}

pub struct Machine<'r, 's> {
    pub run: &'r ScriptRun,
    /// The present function's variables, the innermost last.
    scope: Vec<(&'s str, Lvalue)>,
    /// Each thread has its own `status`.
    status: Lvalue,
    /// The script's own call of the helper that is running.
    pub within: Option<&'s str>,
}

impl<'r, 's> Machine<'r, 's> {
    pub fn new(run: &'r ScriptRun) -> Self {
        let status = Lvalue::at(locked(&run.arena).reserve(4) as u64, CType::INT);
        Self { run, scope: Vec::new(), status, within: None }
    }

    pub fn end(&self, end: ScriptEnd) -> Ended {
        self.run.end.get_or_init(|| end);
        Ended
    }

    pub fn invalid(&self, what: &str, expression: &Expression) -> Ended {
        self.end(ScriptEnd::Invalid(format!("`{}` {what}", expression.text)))
    }

    pub fn execute(&mut self, statement: &CStatement<'s>) -> Result<Flow, Ended> {
        match statement {
            CStatement::Block(statements) => {
                let outer = self.scope.len();
                let left =
                    statements.iter().map(|it| self.execute(it)).find(|it| !matches!(it, Ok(Flow::Onward)));
                self.scope.truncate(outer);
                return left.unwrap_or(Ok(Flow::Onward));
            }
            CStatement::Declare(declarations) => {
                for declaration in declarations {
                    let variable = self.declare(declaration)?;
                    self.scope.push((declaration.name, variable));
                }
            }
            CStatement::Evaluate(expression) => drop(self.value(expression)?),
            CStatement::If { condition, then, otherwise } => {
                let branch = if self.value(condition)?.bits != 0 { Some(then) } else { otherwise.as_ref() };
                return branch.map_or(Ok(Flow::Onward), |branch| self.execute(branch));
            }
            CStatement::Loop { condition, step, body } => {
                while self.value(condition)?.bits != 0 {
                    if let returned @ Flow::Return(_) = self.execute(body)? {
                        return Ok(returned);
                    }
                    step.as_ref().map(|step| self.value(step)).transpose()?;
                }
            }
            CStatement::Continue => return Ok(Flow::Continue),
            CStatement::Return(value) => {
                return value.as_ref().map_or(Ok(CValue::NOTHING), |it| self.value(it)).map(Flow::Return);
            }
        }
        Ok(Flow::Onward)
    }

    pub fn invoke(&mut self, helper: &Helper<'s>, arguments: &[CValue]) -> Result<CValue, Ended> {
        let parameter = |(&(name, kind), argument): (&(&'s str, CType), &CValue)| {
            let variable = Lvalue::at(self.reserve(kind.size()), kind);
            variable.store(argument.bits);
            (name, variable)
        };
        let parameters = helper.parameters.iter().zip(arguments).map(parameter).collect();
        let caller = std::mem::replace(&mut self.scope, parameters);
        let flow = self.execute(&helper.body);
        self.scope = caller;
        Ok(if let Flow::Return(value) = flow? {
            CValue::new(value.bits, helper.result)
        } else {
            CValue::NOTHING
        })
    }

    pub fn reserve(&self, size: usize) -> u64 {
        locked(&self.run.arena).reserve(size) as u64
    }

    fn declare(
        &mut self,
        CDeclaration { kind, length, initialiser, .. }: &CDeclaration<'s>,
    ) -> Result<Lvalue, Ended> {
        let address = self.reserve(kind.size() * length.unwrap_or(1));
        for (index, expression) in initialiser.iter().enumerate() {
            let member = kind.members().get(index).map(|member| (member.offset, member.kind));
            let (offset, kind) = member.unwrap_or((index * kind.size(), *kind));
            Lvalue::at(address + offset as u64, kind).store(self.value(expression)?.bits);
        }
        Ok(Lvalue { length: *length, ..Lvalue::at(address, *kind) })
    }

    fn variable(&self, name: &str) -> Option<Lvalue> {
        let local = self.scope.iter().rfind(|variable| variable.0 == name).map(|variable| variable.1);
        local.or_else(|| (name == "status").then_some(self.status)).or_else(|| GLOBALS.get(name).copied())
    }

    fn place(&mut self, expression: &Expression<'s>) -> Result<Lvalue, Ended> {
        let place = match &expression.form {
            ExpressionForm::Name(name) => self.variable(name),
            ExpressionForm::Literal(literal) => Some(self.declare(literal)?),
            ExpressionForm::Prefixed(Prefix::Contents, pointer) => {
                let pointer = self.value(pointer)?;
                pointer.kind.target().map(|kind| Lvalue::at(pointer.bits, kind))
            }
            ExpressionForm::Member(owner, name) => {
                let owner = self.place(owner)?;
                let member = owner.kind.members().iter().find(|member| member.name == *name);
                member.map(|it| Lvalue {
                    address: owner.address + it.offset,
                    kind: it.kind,
                    length: it.length,
                })
            }
            _ => None,
        };
        place.ok_or_else(|| self.invalid("is no variable", expression))
    }

    pub fn values(&mut self, expressions: &[Expression<'s>]) -> Result<Vec<CValue>, Ended> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    pub fn value(&mut self, expression: &Expression<'s>) -> Result<CValue, Ended> {
        Ok(match &expression.form {
            ExpressionForm::Number(bits, kind) => CValue { bits: *bits, kind: *kind },
            ExpressionForm::Text(bytes) => {
                CValue { bits: bytes.as_ptr() as u64, kind: CType::CHAR.pointer() }
            }
            ExpressionForm::Name(name) if self.variable(name).is_none() => {
                let address = LIBRARY.helpers.get(*name).and_then(address_of);
                CValue {
                    bits: address.ok_or_else(|| self.invalid("is unknown", expression))?,
                    kind: CType::POINTER,
                }
            }
            ExpressionForm::Name(_) | ExpressionForm::Member(..) | ExpressionForm::Literal(_) => {
                self.place(expression)?.load()
            }
            ExpressionForm::Prefixed(Prefix::Contents, _) => self.place(expression)?.load(),
            ExpressionForm::Prefixed(prefix, operand) => self.prefixed(*prefix, operand)?,
            ExpressionForm::Binary(operator, sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                self.combine(*operator, left, right, expression)?
            }
            ExpressionForm::Logical { is_decided_by, sides } => {
                let is_decided = (self.value(&sides[0])?.bits != 0) == *is_decided_by;
                CValue::truth(if is_decided { *is_decided_by } else { self.value(&sides[1])?.bits != 0 })
            }
            ExpressionForm::Assign(operator, sides) => {
                let (right, place) = (self.value(&sides[1])?, self.place(&sides[0])?);
                let new =
                    operator.map_or(Ok(right), |it| self.combine(it, place.load(), right, expression))?;
                place.store(new.bits);
                CValue::new(new.bits, place.kind)
            }
            ExpressionForm::Choice(parts) => {
                let is_first = self.value(&parts[0])?.bits != 0;
                self.value(&parts[if is_first { 1 } else { 2 }])?
            }
            ExpressionForm::Call(name, arguments) => {
                match (EntryPoint::named(name), LIBRARY.helpers.get(*name)) {
                    (Some(_), _) => self.call_that_must_succeed(expression)?,
                    (None, Some(helper)) => {
                        let (arguments, outer) = (self.values(arguments)?, self.within);
                        self.within = outer.or(Some(expression.text));
                        self.invoke(helper, &arguments).inspect(|_| self.within = outer)?
                    }
                    (None, None) => self.intrinsic(name, arguments, expression)?,
                }
            }
        })
    }

    fn prefixed(&mut self, prefix: Prefix, operand: &Expression<'s>) -> Result<CValue, Ended> {
        if let Prefix::Address | Prefix::SizeOf = prefix {
            let Lvalue { address, kind, length } = self.place(operand)?;
            return Ok(match prefix {
                Prefix::Address => CValue { bits: address as u64, kind: kind.pointer() },
                _ => CValue { bits: (kind.size() * length.unwrap_or(1)) as u64, kind: CType::SIZE },
            });
        }
        let CValue { bits, kind } = self.value(operand)?;
        Ok(match prefix {
            Prefix::Cast(kind) => CValue::new(bits, kind),
            Prefix::Minus => CValue::new(bits.wrapping_neg(), kind.common(CType::INT)),
            Prefix::Complement => CValue::new(!bits, kind.common(CType::INT)),
            _ => CValue::truth(bits == 0),
        })
    }

    pub fn combine(
        &self,
        operator: Arithmetical,
        left: CValue,
        right: CValue,
        whole: &Expression,
    ) -> Result<CValue, Ended> {
        let step = left.kind.target().filter(|_| !operator.compares()).map(|target| target.size() as u64);
        let is_shift = matches!(operator, Arithmetical::ShiftLeft | Arithmetical::ShiftRight);
        let kind = left.kind.common(if is_shift { CType::INT } else { right.kind });
        let apply = |right: u64| {
            let result = operator.apply(kind, kind.convert(left.bits), kind.convert(right));
            result.ok_or_else(|| self.invalid("divides by zero", whole))
        };
        Ok(match step {
            Some(step) if right.kind.target().is_some() => {
                CValue::new(apply(right.bits)? / step, CType::LONG)
            }
            Some(step) => CValue { bits: apply(right.bits.wrapping_mul(step))?, kind: left.kind },
            None if operator.compares() => CValue::truth(apply(right.bits)? != 0),
            None => CValue { bits: apply(right.bits)?, kind },
        })
    }
}
