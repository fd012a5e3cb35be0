//! Tests that a table says better than files would: images, group functions and the memory model.

mod catalogue;
mod groups;
mod images;
mod litmus;

pub use catalogue::{GENERATED_PREFIX, Generated};
