//! Splits a suite by file, and the CTS by test. The split follows from ids, contents and any earlier
//! times alone, in integer arithmetic, so every machine arrives at the same one.
//!
//! It is rendezvous hashing with bounded loads: a file goes to the shard that its id prefers
//! among those that are not far ahead. Hashing keeps files where they are when tests are added,
//! and the bound keeps the shards even.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::listing::Listing;
use super::times::EarlierTimes;
use crate::format::Parsed;
use crate::plan::{Case, CaseName};

const MOST_SHARDS: u32 = 4096;
/// A tighter bound moves more files when tests are added, and gains little: weights are only guesses.
const MOST_PERCENT_OF_MEAN: u64 = 105;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((index @ 1.., count @ ..=MOST_SHARDS)) if index <= count => Ok(Self { index, count }),
            _ => Err(format!("expected K/N, with K from 1 to N and N at most {MOST_SHARDS}")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// What the split knows of a file, or of a case that goes by itself.
#[derive(Clone, Copy)]
pub(super) struct ShardLoad {
    pub key: u64,
    /// A guess at its time.
    pub weight: u64,
}

impl ShardLoad {
    /// One for the whole file, or one for each case of another suite's program.
    pub fn all_of(
        file: &Listing,
        parsed: &Parsed,
        times: Option<&EarlierTimes>,
    ) -> Vec<(Option<CaseName>, Self)> {
        let (programs, cases) =
            parsed.plan.as_ref().map_or((0, &[][..]), |it| (it.programs.len(), &it.cases));
        let load = |name: &str, cases: &[Case]| {
            let earlier =
                times.map(|times| cases.iter().map(|case| times.weight(&file.id, &case.name)).sum());
            Self {
                key: xxh3_64(name.as_bytes()),
                weight: 1 + earlier.unwrap_or((2 * programs + cases.len()) as u64),
            }
        };
        if file.external.is_none() || cases.is_empty() {
            return vec![(None, load(file.id.as_str(), cases))];
        }
        cases.chunks(1).map(|it| (Some(it[0].name.clone()), load(&file.id.case(&it[0].name), it))).collect()
    }
}

impl Shard {
    /// For each file, whether it is in this shard.
    pub(super) fn members(self, files: &[ShardLoad]) -> Vec<bool> {
        assign(files, self.count as usize).into_iter().map(|shard| shard + 1 == self.index as usize).collect()
    }
}

fn assign(files: &[ShardLoad], count: usize) -> Vec<usize> {
    let total: u64 = files.iter().map(|file| file.weight).sum();
    let bound = total * MOST_PERCENT_OF_MEAN / 100 / count as u64;
    let mut order: Vec<usize> = (0..files.len()).collect();
    order.sort_by_key(|&file| (Reverse(files[file].weight), files[file].key));
    let (mut loads, mut shards) = (vec![0; count], vec![0; files.len()]);
    for (placed, &file) in order.iter().enumerate() {
        let ShardLoad { key, weight } = files[file];
        let least = loads.iter().copied().min().unwrap_or(0);
        let must_fill_an_empty_one = files.len() - placed <= loads.iter().filter(|&&load| load == 0).count();
        let has_room = |&shard: &usize| {
            loads[shard] == least || (!must_fill_an_empty_one && loads[shard] + weight <= bound)
        };
        let liking = |&shard: &usize| xxh3_64_with_seed(&key.to_le_bytes(), shard as u64);
        shards[file] = (0..count).filter(has_room).max_by_key(liking).unwrap_or(0);
        loads[shards[file]] += weight;
    }
    shards
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Mostly small files and a few large ones, as in Piglit's corpus.
    fn corpus(files: u64) -> Vec<ShardLoad> {
        let load = |number: u64| {
            let key = xxh3_64(&number.to_le_bytes());
            ShardLoad { key, weight: 4 + (key % 1000).pow(3) / 25_000_000 }
        };
        (0..files).map(load).collect()
    }

    #[test]
    fn shards_are_even_and_none_is_needlessly_empty() {
        let files = corpus(660);
        let mut loads = [0; 8];
        assign(&files, 8).iter().zip(&files).for_each(|(&shard, file)| loads[shard] += file.weight);
        let total: u64 = loads.iter().sum();
        assert!(loads.iter().all(|load| load * 8 * 100 <= total * MOST_PERCENT_OF_MEAN), "{loads:?}");
        for count in 1..20 {
            let used: std::collections::HashSet<_> =
                assign(&corpus(count + 1), count as usize).into_iter().collect();
            assert_eq!(used.len() as u64, count);
        }
    }

    #[test]
    fn few_files_move_when_tests_are_added() {
        let before = assign(&corpus(660), 8);
        for (added, most_moved) in [(1, 10), (20, 30)] {
            let after = assign(&corpus(660 + added), 8);
            let moved = before.iter().zip(&after).filter(|(a, b)| a != b).count();
            assert!(moved <= most_moved, "adding {added} moved {moved}");
        }
    }

    #[test]
    fn the_order_of_the_files_does_not_matter() {
        let mut files = corpus(100);
        let mut shards = assign(&files, 5);
        files.reverse();
        shards.reverse();
        assert_eq!(assign(&files, 5), shards);
    }

    #[test]
    fn only_k_of_n_parses() {
        assert_eq!("2/8".parse(), Ok(Shard { index: 2, count: 8 }));
        for bad in ["0/8", "9/8", "1/0", "1", "-1/2", "1/2/3", "/", "1/99999"] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }
}
