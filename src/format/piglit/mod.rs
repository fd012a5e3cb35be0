//! Piglit's program-test format and our extensions to it; `docs/reference/format.md` is the reference.
//! Text becomes sections of entries, then a configuration, then one case for each test, type and parameter value.

mod argument;
mod blanks;
mod block;
mod builds;
mod case;
mod config;
mod data_file;
mod dependence;
mod diagnostics;
mod emptiness;
mod facts;
mod file;
mod image;
mod instances;
mod keys;
mod launch;
mod portable;
mod printf;
mod program;
mod sections;
#[cfg(test)]
mod tests;
mod text_checks;
mod tolerance;
mod twins;
mod types;
mod unused;
mod values;
mod words;
mod write;

pub use blanks::{Blank, BlankError, Filled, fill_blanks};
pub use file::{parse_cl, parse_program_test};
pub use instances::{GENERIC_NAMES, generic_type};
pub use sections::take_binary_section;
pub use types::built_in;
pub use write::{Inexpressible, standalone_source, write_cl};
