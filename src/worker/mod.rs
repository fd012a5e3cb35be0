//! The process that loads a driver. It does as it is asked and reports what came back; it judges
//! nothing, because a driver can corrupt its host's memory and floating-point modes.

mod batch;
mod binding;
mod build;
mod bulk;
mod includes;
mod link;
mod margins;
mod objects;
mod run;
mod serve;

pub use serve::serve;
