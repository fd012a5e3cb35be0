//! The rows that a function is tried on. Each is made from its number alone, so any thread can make
//! any part, and a failure can be made again. They are the same on every run and every device.

pub mod aims;
mod draw;
mod everyday;
mod hard;
mod stream;

pub use draw::Draw;
pub use hard::{narrower_ties, pi_multiples};
pub use stream::{Aim, InputRecipe, hard_rows, rows};
