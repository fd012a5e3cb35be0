//! Seeded random sequences of commands, so that features meet. A model says what each must leave behind.

mod model;
mod moves;
mod scene;
mod sequence;

pub(super) use sequence::cases;
