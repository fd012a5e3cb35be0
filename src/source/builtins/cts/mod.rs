//! What the Khronos conformance tests (the CTS) check of each function, which gives a wrong result
//! its class. It is a model of their inputs and comparisons in the full mode, made by reading them
//! at commit b8f8906c. Where they draw at random, it asks whether an input is of a kind that they draw.

mod edge_cases;
mod inputs;
mod verdict;

pub use inputs::DOUBLE_GRID_BITS;
pub use verdict::{CtsTest, class, is_tested};
