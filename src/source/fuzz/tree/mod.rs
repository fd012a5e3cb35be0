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
pub use kernel::{FunctionId, HelperFunction, Home, KernelDialect, KernelTree, Range, VariableId};
pub use print::print;
pub use statement::{
    Arm, Fences, Jump, LabelId, LoopStmt, LoopStyle, Stmt, Stmts, each_statement, loose_jumps,
};
pub use types::{AddressSpace, Numeric, RecordKind, Ty};
