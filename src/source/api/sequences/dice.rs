//! Random choices that stay the same in every release, since baselines name the sequences by number.

use crate::plan::split_mix;

pub struct Dice {
    pub seed: u64,
    pub throws: u64,
}

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.throws += 1;
        split_mix(self.seed, self.throws) as usize % limit
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// From `least` to `most`, with each end far likelier than the rest.
    pub fn edgy(&mut self, least: usize, most: usize) -> usize {
        match self.below(6) {
            0 => least,
            1 => most,
            _ => least + self.below(most - least + 1),
        }
    }
}
