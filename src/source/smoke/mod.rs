//! A ladder for a young driver. Each rung needs one thing more than those below it, and has a
//! program of its own, so that the first to break says what to work on.

mod ladder;
mod rungs;

pub use ladder::{LADDER_ID, Ladder};
