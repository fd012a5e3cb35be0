//! x
mod format;
mod plan;
#[cfg(test)]
mod testing;
mod value;
