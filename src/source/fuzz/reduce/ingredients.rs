//! What a reduced kernel is made of, without its names, types and numbers. Hits of one bug tend to
//! share that, and any that are reduced less well have more besides.

use std::collections::BTreeSet;

use crate::source::fuzz::tree::{Expr, Home, KernelTree, Op, Stmt, Ty, Unary, each_statement};

pub fn ingredients(kernel: &KernelTree) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for statement in kernel.statements() {
        each_statement(std::slice::from_ref(statement), &mut |it| {
            all.extend(of_statement(it).map(str::to_owned));
            // Every loop compares and counts, so its head says nothing.
            let own = if let Stmt::Loop(_) = it { Vec::new() } else { it.expressions() };
            if !is_step(statement, it) {
                own.into_iter().for_each(|root| root.each(&mut |node| all.extend(of_node(kernel, node))));
            }
        });
    }
    all
}

fn is_step(outer: &Stmt, statement: &Stmt) -> bool {
    let mut is_found = false;
    each_statement(std::slice::from_ref(outer), &mut |it| {
        is_found |= matches!(it, Stmt::Loop(it) if it.step.iter().any(|step| std::ptr::eq(step, statement)));
    });
    is_found
}

fn of_statement(statement: &Stmt) -> Option<&'static str> {
    match statement {
        Stmt::If(..) => Some("branch"),
        Stmt::Loop(_) => Some("loop"),
        Stmt::Switch(..) => Some("switch"),
        Stmt::Barrier(_) => Some("barrier"),
        _ => None,
    }
}

fn of_node(kernel: &KernelTree, node: &Expr) -> Vec<String> {
    let operation = match &node.op {
        Op::Binary(op) if op.is_comparison() => "comparison",
        Op::Binary(op) if op.is_logical() => "branch",
        Op::Binary(op) => op.name(),
        Op::Unary(Unary::Not) => "comparison",
        Op::Unary(Unary::Negate) => "subtract",
        Op::Unary(Unary::Complement) => "xor",
        Op::Choose => "branch",
        Op::Cast if matches!(node.operands[0].op, Op::WorkItem(..)) => "",
        Op::Cast => "conversion",
        Op::Builtin(function) => &function.name(1),
        Op::Swizzle(_) | Op::Shuffle => "shuffle",
        Op::Vote(_) => "vote",
        Op::VectorLoad | Op::VectorStore => "vload",
        Op::Call(_) => "call",
        Op::Atomic(_) => "atomic",
        Op::SubGroupAtomic(_) | Op::Collective(_) => "collective",
        Op::Variable(id) if kernel.variable(*id).home == Home::Local => "local",
        Op::Variable(id) if kernel.variable(*id).home == Home::Private && node.ty.element().is_some() => {
            "memory"
        }
        Op::Member(_) => "memory",
        Op::Literal(_)
        | Op::Variable(_)
        | Op::Lookup(_)
        | Op::Index
        | Op::AddressOf
        | Op::Compose
        | Op::Reinterpret
        | Op::WorkItem(..) => "",
    };
    let kinds = match node.ty {
        Ty::Number(it) => [(it.is_vector(), "vector"), (it.is_float(), "float")],
        _ => [(false, ""); 2],
    };
    let all = kinds.into_iter().chain([(!operation.is_empty(), operation)]);
    all.filter(|it| it.0).map(|it| it.1.to_owned()).collect()
}
