//! Reads the tables of idioms. A section says which holes its lines can fill, and where.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::idiom::{IdiomClause, IdiomWord, parse};

const TABLES: [&str; 7] = [
    include_str!("idioms/holes.txt"),
    include_str!("idioms/integers.txt"),
    include_str!("idioms/floats.txt"),
    include_str!("idioms/vectors.txt"),
    include_str!("idioms/control.txt"),
    include_str!("idioms/memory.txt"),
    include_str!("idioms/groups.txt"),
];

/// What must hold where a section is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Integer,
    Float,
    Double,
    Scalar,
    Vector,
    /// The kernel may use floating point, or vectors, beside the type in hand.
    WithFloats,
    WithVectors,
    /// The kernel may have barriers, and the whole work-group is here.
    Together,
    /// There is room for further levels.
    Shallow,
    WorkGroup,
    SubGroup,
    /// A seed may favour it, or leave it out.
    Topic,
}

pub struct IdiomSection {
    pub conditions: Vec<Condition>,
    pub weight: usize,
    pub idioms: Vec<Vec<IdiomClause>>,
}

pub struct Grammar {
    pub sections: Vec<IdiomSection>,
    /// The sections that can fill each hole.
    pub holes: HashMap<IdiomWord, Vec<usize>>,
}

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let mut grammar = Grammar { sections: Vec::new(), holes: HashMap::new() };
    for text in TABLES.iter().flat_map(|table| table.split("\n== ").skip(1)) {
        let mut lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
        let (holes, rest) = lines.next().and_then(|head| head.split_once(':')).expect("a section has a head");
        holes.split(' ').for_each(|hole| grammar.holes.entry(hole).or_default().push(grammar.sections.len()));
        let mut words = rest.split_whitespace();
        grammar.sections.push(IdiomSection {
            weight: words.next().and_then(|it| it.parse().ok()).expect("a section has a weight"),
            conditions: words.map(condition).collect(),
            idioms: lines
                .map(|line| parse(line).unwrap_or_else(|| unreachable!("a unit test has read `{line}`")))
                .collect(),
        });
    }
    grammar
});

fn condition(word: &str) -> Condition {
    match word {
        "integer" => Condition::Integer,
        "float" => Condition::Float,
        "double" => Condition::Double,
        "scalar" => Condition::Scalar,
        "vector" => Condition::Vector,
        "with-floats" => Condition::WithFloats,
        "with-vectors" => Condition::WithVectors,
        "together" => Condition::Together,
        "shallow" => Condition::Shallow,
        "work-group" => Condition::WorkGroup,
        "sub-group" => Condition::SubGroup,
        "topic" => Condition::Topic,
        _ => unreachable!("a unit test has read the condition `{word}`"),
    }
}
