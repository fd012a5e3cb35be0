//! Makes a failing kernel small. Every candidate is checked and interpreted before a device sees
//! it, so none can be undefined, and no edit reaches what bounds a loop.

mod expressions;
mod ingredients;
mod reducer;
mod statements;
mod surroundings;

pub use reducer::reduce;
