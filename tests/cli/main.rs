//! Tests of the real binary on real drivers. They are one program, so that it is linked once.

mod amber;
mod cases;
mod commands;
mod docs;
mod extensions;
mod format;
mod harness;
mod portable;
mod resuming;
mod samples;
mod saved_files;
mod suite;
mod supervision;
