//! The flag that tells every thread of a run to wind down.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A signal handler may set it.
#[derive(Clone, Default)]
pub struct Stop(pub Arc<AtomicBool>);

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
