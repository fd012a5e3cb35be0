//! AmberScript's compute subset with OPENCL-C shaders; `docs/reference/amber.md` is the reference.
//! Names are declared before use, so one pass over the statements builds the script's only case.

mod binding;
mod buffer;
mod command;
mod contents;
mod device;
mod element;
mod expect;
mod fault;
mod lexer;
mod names;
mod number;
mod options;
mod pipeline;
mod programs;
mod sampler;
mod script;
mod shader;
mod statement;
#[cfg(test)]
mod tests;

pub use script::parse;
