//! Tests of the real binary on real drivers. They are one program, so that it is linked once.

mod amber;
mod cases;
mod commands;
mod harness;
mod resuming;
mod samples;
mod supervision;
