//! One attempt at one case, with a file for each kind of [`crate::plan::Body`]. It judges what a
//! worker sends back; whether to try again is the scheduler's business.

mod body;
mod build;
mod calls;
mod checkers;
mod combined;
mod diagnosis;
mod discover;
mod executor;
mod external;
mod in_worker;
mod kept_output;
mod on_board;
mod reduction;
mod route;
mod steps;
mod sweeps;
mod worker;

pub use executor::{Blame, Builds, Deadlines, Executor, LoadedFile, Notice, Stopped, Tried};
pub use in_worker::{Conditions, InWorker};
pub use on_board::{BoardTurns, OnBoard};
pub use reduction::Reducing;
