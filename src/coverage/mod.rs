//! What a run has tested of all that its devices advertise.

mod additions;
mod claims;
mod sections;
mod tally;

pub use claims::Claims;
pub use tally::{Coverage, CoverageRow, Standing};
