//! Helpers that the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x636c), failure_persistence: None, ..Config::default() }
}
