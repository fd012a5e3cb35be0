//! Tests of the real binary on real drivers. They are one program, so that it is linked once.

mod amber;
mod baselines;
mod browser;
mod builtins;
mod cases;
mod commands;
mod docs;
mod extensions;
mod format;
mod harness;
mod html;
mod layer;
mod layers;
mod manual;
mod piglit_interfaces;
mod portable;
mod records;
mod repro;
mod resuming;
mod samples;
mod saved_files;
mod shards;
mod suite;
mod supervision;
mod targets;
