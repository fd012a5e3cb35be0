//! Litmus tests of the memory model. Each is a few threads whose every lawful outcome, at the orders that it
//! is run with, is that of some interleaving. Many copies run at once, and any other outcome fails.

mod cases;
mod shapes;

pub(super) use cases::files;
