//! A case whose kernel was made at random, and can be made smaller when it fails.

use std::collections::BTreeSet;
use std::fmt;

use super::Plan;

pub trait RandomKernel: fmt::Debug + Send + Sync {
    /// If so, its results hold only where arithmetic keeps to IEEE 754.
    fn has_floats(&self) -> bool;

    /// `fails` tries a plan of one case, and gives `None` when the time is up.
    fn reduce(&self, fails: &mut dyn FnMut(&Plan) -> Option<bool>) -> SmallestKernel;
}

pub struct SmallestKernel {
    /// It has one case.
    pub plan: Plan,
    /// Its kinds of operation, statement and type.
    pub ingredients: BTreeSet<String>,
    /// Whether nothing was left to try.
    pub is_finished: bool,
}
