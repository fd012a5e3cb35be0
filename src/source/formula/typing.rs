//! The types of a formula's operations. They are OpenCL C's, except that integers wrap, inexact
//! operations are carried out in double, and vectors convert as scalars do.

use crate::source::builtins::ExactFunction;
use crate::source::fuzz::tree::{Binary, Expr, Numeric, Op, Unary};
use crate::value::Scalar;

pub type Typed = Result<Expr, String>;

pub fn converted(expr: Expr, to: Numeric) -> Expr {
    if expr.number() == to { expr } else { Expr::new(to, Op::Cast, [expr]) }
}

/// A scalar goes with any vector.
fn common_width<'e>(all: impl IntoIterator<Item = &'e Expr>) -> Result<usize, String> {
    all.into_iter().map(|it| it.number().width).try_fold(1, |width, next| match (width, next) {
        (1, _) | (_, 1) => Ok(width * next),
        _ if width == next => Ok(width),
        _ => Err(format!("this mixes vectors of {width} and of {next} lanes")),
    })
}

fn common_type(left: &Expr, right: &Expr) -> Result<Numeric, String> {
    let (width, sides) = (common_width([left, right])?, [left.number(), right.number()]);
    let float = sides.into_iter().filter(|it| it.is_float()).max_by_key(|it| it.scalar.size());
    Ok(Numeric { width, ..float.unwrap_or(sides[0].common(sides[1])) })
}

pub fn unary(op: Unary, operand: Expr) -> Typed {
    let number = operand.number();
    match op {
        Unary::Complement if number.is_float() => Err("`~` is for integers".to_owned()),
        Unary::Negate if !number.is_float() => binary(Binary::Subtract, Expr::int(0), operand),
        _ if number.is_float() && op == Unary::Negate => Ok(Expr::new(number, Op::Unary(op), [operand])),
        _ => Ok(operand.unary(op)),
    }
}

pub fn binary(op: Binary, left: Expr, right: Expr) -> Typed {
    let mut working = common_type(&left, &right)?;
    let is_arithmetic = matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide);
    if working.is_float() && !is_arithmetic && !op.is_comparison() && !op.is_logical() {
        return Err(format!("`{}` is for integers", op.sign()));
    } else if working.is_float() {
        working.scalar = Scalar::Double;
    } else if op.is_shift() {
        working.scalar = left.number().promoted().scalar;
    }
    Ok(converted(left, working).binary(op, converted(right, working)))
}

pub fn choose(test: Expr, then: Expr, otherwise: Expr) -> Typed {
    let number =
        Numeric { width: common_width([&test, &then, &otherwise])?, ..common_type(&then, &otherwise)? };
    let test = match test.number() {
        it if !it.is_vector() => test,
        it if it.is_float() => return Err("a vector of floats cannot be a condition".to_owned()),
        _ => converted(test, number.signed()),
    };
    Ok(Expr::new(number, Op::Choose, [test, converted(then, number), converted(otherwise, number)]))
}

pub fn cast(operand: Expr, to: Numeric) -> Typed {
    match operand.number() {
        from if from.is_vector() && to.is_vector() && from.width != to.width => {
            Err(format!("a {from} cannot become a {to}"))
        }
        from => Ok(converted(operand, Numeric { width: from.width.max(to.width), ..to })),
    }
}

/// A vector literal.
pub fn compose(mut parts: Vec<Expr>, to: Numeric) -> Typed {
    match parts.iter().map(|it| it.number().width).sum::<usize>() {
        _ if parts.len() == 1 => cast(parts.remove(0), to),
        lanes if lanes == to.width => {
            let part = |it: Expr| converted(it.clone(), Numeric { scalar: to.scalar, ..it.number() });
            Ok(Expr::new(to, Op::Compose, Vec::from_iter(parts.into_iter().map(part))))
        }
        lanes => Err(format!("a {to} has {} lanes, and these are {lanes}", to.width)),
    }
}

pub fn reinterpret(operand: Expr, to: Numeric) -> Typed {
    match operand.number() {
        from if from.scalar.size() == to.scalar.size() && (from.width == to.width || !to.is_vector()) => {
            Ok(operand.reinterpret(to.scalar))
        }
        from if from.scalar == Scalar::Double => {
            Err(format!("this is worked out as a {from}, which has other bits than a {to}; cast it first"))
        }
        from => Err(format!("the lanes of a {from} and of a {to} differ in size or number")),
    }
}

/// A number takes the type of the arguments beside it.
pub fn is_constant(expr: &Expr) -> bool {
    let mut is_constant = true;
    expr.each(&mut |it| is_constant &= !matches!(it.op, Op::Lookup(_) | Op::WorkItem(..)));
    is_constant && [Scalar::Int, Scalar::Long, Scalar::Double].contains(&expr.number().scalar)
}

/// `None` if there is no such function.
pub fn call(name: &str, arguments: Vec<Expr>) -> Option<Typed> {
    // `mad` may round as it likes, so the unrounded result is the one to measure from.
    let name = if name == "mad" { "fma" } else { name };
    let any = Scalar::ALL
        .into_iter()
        .find_map(|base| ExactFunction::find(name, base))
        .filter(|it| it.is_callable())?;
    let count = any.parameters().len();
    if arguments.len() != count {
        return Some(Err(format!("`{name}` takes {count} argument{}", if count == 1 { "" } else { "s" })));
    }
    let of_base =
        arguments.iter().zip(any.base_parameters()).filter_map(|(it, is_base)| is_base.then_some(it));
    let rank = |it: &&Expr| {
        let scalar = it.number().scalar;
        (scalar.is_float(), !is_constant(it), scalar.size(), scalar.is_unsigned())
    };
    let base = of_base.max_by_key(rank).map_or(Scalar::Double, |it| it.number().scalar);
    let function = match (ExactFunction::find(name, base), ExactFunction::find(name, Scalar::Double)) {
        (Some(own), Some(wide)) if own.is_approximate() => wide,
        (Some(function), _) | (None, Some(function)) => function,
        (None, None) => return Some(Err(format!("`{name}` does not take a {base}"))),
    };
    Some(common_width(&arguments).map(|width| {
        let typed = arguments
            .into_iter()
            .zip(function.parameters())
            .map(|(it, scalar)| converted(it, Numeric { scalar, width }));
        Expr::builtin(function, typed.collect())
    }))
}
