//! Runs files in parallel on rayon's threads, the *lanes*, and decides what is tried again and what is
//! blamed. It knows only [`crate::execute::Executor`], and nothing of processes or drivers.

mod canary;
mod growth;
mod lane;
mod pool;
mod queue;
#[cfg(test)]
mod tests;

pub use queue::{Event, Job, Schedule};
