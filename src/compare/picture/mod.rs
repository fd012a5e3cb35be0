//! Small pictures of a wrong image or 2D range, for the run record. Their size is bounded, and
//! scaling down never hides a wrong element.

mod canvas;
mod encoded;
mod paint;
mod shape;
#[cfg(test)]
mod tests;
mod trace;

pub use encoded::Pictures;
pub use shape::PictureShape;
pub use trace::draw;
