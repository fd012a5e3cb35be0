//! A kernel as a typed tree, and its text. Only statements have effects, so the order in which a
//! compiler evaluates operands cannot matter.

mod expression;
mod kernel;
mod print;
mod spelling;
mod statement;
mod types;
mod validity;

pub use expression::{Atomic, Binary, Collective, Expr, Fold, Op, Query, Unary};
pub use kernel::{Dialect, Function, FunctionId, Home, Kernel, Range, VariableId};
pub use print::print;
pub use statement::{
    Arm, Block, Fences, Jump, LabelId, Loop, LoopStyle, Statement, each_statement, loose_jumps,
};
pub use types::{Number, RecordKind, Space, Type};
