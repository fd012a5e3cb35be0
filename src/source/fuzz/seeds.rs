//! Which seeds a command is about.

use std::collections::BTreeSet;
use std::ops::Range;
use std::str::FromStr;
use std::time::Duration;

/// Every seed of a run has a place in its record, so this bounds a campaign's memory.
const MOST_SEEDS: u64 = 1_000_000;
const LAST_SEED: u64 = u32::MAX as u64;
/// Far more than a run can get through in a second.
const SEEDS_PER_SECOND: f64 = 512.0;
const DEFAULT_SET: Range<u64> = 0..1408;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seeds {
    Listed(BTreeSet<u32>),
    /// As many as there is time for.
    From(u32),
}

impl Default for Seeds {
    fn default() -> Self {
        Self::Listed(set_of(DEFAULT_SET))
    }
}

fn set_of(range: Range<u64>) -> BTreeSet<u32> {
    range.map_while(|seed| u32::try_from(seed).ok()).collect()
}

impl Seeds {
    /// With no time to go by, an open range is as long as the default set.
    pub fn closed(self, time: Option<Duration>) -> BTreeSet<u32> {
        match self {
            Self::Listed(seeds) => seeds,
            Self::From(first) => {
                let count =
                    time.map_or(DEFAULT_SET.end, |it| (it.as_secs_f64() * SEEDS_PER_SECOND).ceil() as u64);
                set_of(first.into()..u64::from(first) + count.min(MOST_SEEDS))
            }
        }
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| {
            let seed = word.trim().replace('_', "").parse::<u64>().ok().filter(|&it| it <= LAST_SEED + 1);
            seed.ok_or(format!(
                "`{}` is no seed from 0 to {LAST_SEED}; write 7, 0..100, 0..=99 or 100..",
                word.trim()
            ))
        };
        if let Some(first) = text.trim().strip_suffix("..").filter(|it| !it.contains(',')) {
            return u32::try_from(number(first)?)
                .map(Self::From)
                .map_err(|_| "there are no such seeds".to_owned());
        }
        let mut seeds = BTreeSet::new();
        for part in text.split(',') {
            let range = match (part.split_once("..="), part.split_once("..")) {
                (Some((first, last)), _) => number(first)?..number(last)? + 1,
                (_, Some((first, end))) => number(first)?..number(end)?,
                _ => number(part)?..number(part)? + 1,
            };
            if range.is_empty() || range.end > LAST_SEED + 1 {
                return Err(format!(
                    "`{part}` holds no seeds; A..B stops before B, and the last seed is {LAST_SEED}"
                ));
            } else if seeds.len() as u64 + (range.end - range.start) > MOST_SEEDS {
                return Err(format!("a run takes at most {MOST_SEEDS} seeds"));
            }
            seeds.extend(set_of(range));
        }
        Ok(Self::Listed(seeds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_lists_parse() {
        let seeds = |text: &str| {
            text.parse::<Seeds>().map(|it| Vec::from_iter(it.closed(Some(Duration::from_millis(5)))))
        };
        for text in ["3..6", "3..=5", " 3, 4 ,5", "5,3..5", "3.."] {
            assert_eq!(seeds(text), Ok(vec![3, 4, 5]), "{text}");
        }
        assert_eq!(seeds("4_294_967_295.."), Ok(vec![u32::MAX]));
        for bad in [
            "",
            "..",
            "5..5",
            "6..3",
            "-1",
            "1-5",
            "0..1000001",
            "4294967296",
            "1,2..",
            "0..99999999999999999999",
        ] {
            assert!(seeds(bad).is_err(), "{bad}");
        }
    }
}
