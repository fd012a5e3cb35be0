//! One self-contained HTML page. The template holds what is small: the overview and the facts of
//! the run. The cases travel as compact JSON, from which `script/` makes the rows that are in view.

mod attention;
mod details;
mod grid;
mod matrix;
mod overview;
mod page;
mod pool;
mod state;

pub use page::{is_ours, write, write_refusal};
