//! Random choices that stay the same in every release, since baselines name generated cases by their seeds.

use crate::plan::split_mix;

pub struct Dice {
    pub seed: u64,
    pub throws: u64,
}

impl Dice {
    /// Seeds that are next to each other give unrelated throws.
    pub fn new(seed: u64) -> Self {
        Self { seed: split_mix(0, seed), throws: 0 }
    }

    pub fn bits(&mut self) -> u64 {
        self.throws += 1;
        split_mix(self.seed, self.throws)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// Each choice comes with its weight.
    pub fn weighted<T: Copy>(&mut self, choices: &[(T, usize)]) -> Option<T> {
        let mut rest = self.below(choices.iter().map(|it| it.1).sum::<usize>().max(1));
        choices.iter().find(|it| rest.checked_sub(it.1).map(|less| rest = less).is_none()).map(|it| it.0)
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
