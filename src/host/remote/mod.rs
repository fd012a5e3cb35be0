//! Workers on a board, at the far end of any command that carries standard input and output. Each
//! connection has a *relay* there, which is clcheck itself, and serves one worker after another.

mod board;
mod connection;
mod duplex;
mod message;
mod mirror;
mod process;
mod relay;

pub use board::{Board, BoardAccess, MOST_DROPPED_LINKS};
pub use message::RELAY_ARGUMENT;
pub use process::RemoteProcess;
pub use relay::relay;
