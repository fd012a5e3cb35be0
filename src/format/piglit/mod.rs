//! Piglit's program-test format and our extensions to it; `docs/format.md` is the reference.
//! Text becomes sections of entries, then a configuration, then one case for each test and type.

mod argument;
mod block;
mod case;
mod config;
mod file;
mod image;
mod keys;
mod launch;
mod portable;
mod printf;
mod program;
mod sections;
#[cfg(test)]
mod tests;
mod types;
mod values;
mod words;
mod write;

pub use file::{parse_cl, parse_program_test};
pub use sections::take_binary_section;
pub use write::{Inexpressible, standalone_source, write_cl};
