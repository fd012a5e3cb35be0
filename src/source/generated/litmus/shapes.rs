//! The tests, and the outcomes that interleaving their threads can give.

use std::collections::BTreeSet;

use LitmusAccess::{Add, Load, LoadIfSet, Store, StorePlain, Swap};

/// Variables are numbered, and start as 0.
#[derive(Clone, Copy)]
pub enum LitmusAccess {
    Store(usize, u64),
    Load(usize),
    /// Of 1.
    Add(usize),
    Swap(usize, u64),
    /// Of 1, to the variable that is not atomic.
    StorePlain,
    /// Of that variable, if the thread's last load gave more than 0. Otherwise it gives 0.
    LoadIfSet,
}

/// From the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Relaxed,
    /// Relaxed accesses, with a fence that acquires and releases between any two.
    Fenced,
    AcquireRelease,
    Sequential,
}

pub struct LitmusShape {
    pub name: &'static str,
    /// The least at which the memory model allows only interleavings.
    pub needs: Strength,
    pub threads: &'static [&'static [LitmusAccess]],
}

pub const VARIABLES: usize = 3;
const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;

#[rustfmt::skip]
pub const SHAPES: [LitmusShape; 15] = [
    LitmusShape { name: "coherent-reads", needs: Strength::Relaxed, threads: &[&[Store(X, 1), Store(X, 2)], &[Load(X), Load(X)]] },
    LitmusShape { name: "coherent-writes", needs: Strength::Relaxed, threads: &[&[Store(X, 1), Load(X)], &[Load(X), Store(X, 2)]] },
    LitmusShape { name: "indivisible-add", needs: Strength::Relaxed, threads: &[&[Add(X), Add(X)], &[Add(X)]] },
    LitmusShape { name: "indivisible-exchange", needs: Strength::Relaxed, threads: &[&[Swap(X, 1)], &[Store(X, 2), Swap(X, 3)]] },
    LitmusShape { name: "message-passing", needs: Strength::Fenced, threads: &[&[Store(X, 1), Store(Y, 1)], &[Load(Y), Load(X)]] },
    LitmusShape { name: "plain-message", needs: Strength::Fenced, threads: &[&[StorePlain, Store(Y, 1)], &[Load(Y), LoadIfSet]] },
    LitmusShape { name: "message-by-exchange", needs: Strength::Fenced, threads: &[&[Store(X, 1), Swap(Y, 1)], &[Add(Y), Load(X)]] },
    LitmusShape { name: "load-buffering", needs: Strength::Fenced, threads: &[&[Load(X), Store(Y, 1)], &[Load(Y), Store(X, 1)]] },
    LitmusShape { name: "overwritten-message", needs: Strength::Fenced, threads: &[&[Store(X, 2), Store(Y, 1)], &[Load(Y), Store(X, 1)]] },
    LitmusShape { name: "write-to-read-causality", needs: Strength::Fenced, threads: &[&[Store(X, 1)], &[Load(X), Store(Y, 1)], &[Load(Y), Load(X)]] },
    LitmusShape { name: "relayed-message", needs: Strength::Fenced, threads: &[&[Store(X, 1), Store(Y, 1)], &[Load(Y), Store(Z, 1)], &[Load(Z), Load(X)]] },
    LitmusShape { name: "store-buffering", needs: Strength::Sequential, threads: &[&[Store(X, 1), Load(Y)], &[Store(Y, 1), Load(X)]] },
    LitmusShape { name: "write-then-read", needs: Strength::Sequential, threads: &[&[Store(X, 1), Store(Y, 1)], &[Store(Y, 2), Load(X)]] },
    LitmusShape { name: "crossed-writes", needs: Strength::Sequential, threads: &[&[Store(X, 1), Store(Y, 2)], &[Store(Y, 1), Store(X, 2)]] },
    LitmusShape { name: "independent-reads", needs: Strength::Sequential, threads: &[&[Store(X, 1)], &[Store(Y, 1)], &[Load(X), Load(Y)], &[Load(Y), Load(X)]] },
];

impl LitmusAccess {
    pub fn gives_value(self) -> bool {
        !matches!(self, Store(..) | StorePlain)
    }
}

#[derive(Clone, Default)]
struct Interleaving {
    memory: [u64; VARIABLES],
    plain: u64,
    /// By thread: how many accesses it has made, and the values that they gave.
    threads: Vec<(usize, Vec<u64>)>,
}

impl LitmusShape {
    /// Each as a number whose digits are 1, the values that the threads got, and the variables at the end.
    pub fn outcomes(&self) -> BTreeSet<u64> {
        let start =
            Interleaving { threads: vec![Default::default(); self.threads.len()], ..Interleaving::default() };
        let (mut open, mut outcomes) = (vec![start], BTreeSet::new());
        while let Some(state) = open.pop() {
            let before = open.len();
            open.extend((0..self.threads.len()).filter_map(|thread| self.advanced(&state, thread)));
            if open.len() == before {
                let digits = state.threads.iter().flat_map(|it| &it.1).chain(&state.memory);
                outcomes.insert(digits.fold(1, |number, digit| 10 * number + digit));
            }
        }
        outcomes
    }

    fn advanced(&self, state: &Interleaving, thread: usize) -> Option<Interleaving> {
        let (access, mut next) = (*self.threads[thread].get(state.threads[thread].0)?, state.clone());
        let (made, values) = &mut next.threads[thread];
        *made += 1;
        match access {
            Store(variable, value) => next.memory[variable] = value,
            StorePlain => next.plain = 1,
            Load(variable) => values.push(state.memory[variable]),
            LoadIfSet => values.push(if values.last() > Some(&0) { state.plain } else { 0 }),
            Add(variable) => {
                values.push(std::mem::replace(&mut next.memory[variable], state.memory[variable] + 1))
            }
            Swap(variable, value) => values.push(std::mem::replace(&mut next.memory[variable], value)),
        }
        Some(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_known_weak_outcomes_are_no_interleavings() {
        let outcomes = |name| Vec::from_iter(SHAPES.iter().find(|it| it.name == name).unwrap().outcomes());
        assert_eq!(outcomes("message-passing"), [100_110, 101_110, 111_110]);
        assert_eq!(outcomes("plain-message"), [100_010, 111_010]);
        assert_eq!(outcomes("store-buffering"), [101_110, 110_110, 111_110]);
        assert_eq!(outcomes("crossed-writes"), [1120, 1210, 1220]);
        assert_eq!(outcomes("independent-reads").len(), 15);
    }
}
