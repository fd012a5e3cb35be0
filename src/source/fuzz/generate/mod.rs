//! Makes a kernel from a seed, piece by piece. A piece is an idiom from the tables with its holes
//! filled. It is interpreted at once, and where it is undefined its inputs or its operations change.
//!
//! Any change here or in the tables gives the seeds new meanings, and so needs a new `VERSION`.

mod builder;
mod clauses;
mod frame;
mod functions;
mod grammar;
mod holes;
mod idiom;
mod mend;
mod pieces;
mod places;
mod style;
mod terms;
mod values;

pub use pieces::generate;
