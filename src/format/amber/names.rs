//! One name space of a script. A name whose declaration failed stays known, so that its uses add
//! no errors of their own.

use std::collections::HashMap;

use super::fault::{StatementError, StatementResult};
use super::lexer::Word;
use crate::format::{Diagnostic, Span};

/// Bounds on the search for a suggestion, which would otherwise be quadratic in the file.
const MOST_CANDIDATES: usize = 200;
const LONGEST_CANDIDATE: usize = 60;

pub struct Names<T> {
    what: &'static str,
    slots: HashMap<String, NameIndex>,
    entries: Vec<Declaration<T>>,
}

/// A declaration's place in its name space.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NameIndex(usize);

struct Declaration<T> {
    name: String,
    span: Span,
    value: Option<T>,
}

impl<T> Names<T> {
    pub fn new(what: &'static str) -> Self {
        Self { what, slots: HashMap::new(), entries: Vec::new() }
    }

    /// Reserves a name, which has no value until it is defined.
    pub fn declare(&mut self, word: Word) -> StatementResult<NameIndex> {
        let name = word.unquoted()?;
        if let Some(first) = self.slots.get(&name) {
            let error = word.error(format!("there is already a {} called {word}", self.what));
            return Err(error.with_related(self.entries[first.0].span.clone(), "the first one").into());
        }
        let slot = NameIndex(self.entries.len());
        self.slots.insert(name.clone(), slot);
        self.entries.push(Declaration { name, span: word.span(), value: None });
        Ok(slot)
    }

    pub fn define(&mut self, slot: NameIndex, value: T) {
        self.entries[slot.0].value = Some(value);
    }

    pub fn contains(&self, name: &str) -> bool {
        self.slots.contains_key(name)
    }

    pub fn slot(&self, word: Word) -> StatementResult<NameIndex> {
        let name = word.unquoted()?;
        self.slots.get(&name).copied().ok_or_else(|| {
            let recent =
                self.entries.iter().rev().take(MOST_CANDIDATES).rev().map(|entry| entry.name.as_str());
            let candidates = recent.filter(|name| name.len() <= LONGEST_CANDIDATE);
            let error = Diagnostic::unknown(word.span(), self.what, &name, candidates);
            error.or_help(format!("a {} is declared before its first use", self.what)).into()
        })
    }

    pub fn name(&self, slot: NameIndex) -> &str {
        &self.entries[slot.0].name
    }

    pub fn get(&self, slot: NameIndex) -> StatementResult<&T> {
        self.entries[slot.0].value.as_ref().ok_or(StatementError::Inherited)
    }

    pub fn get_mut(&mut self, slot: NameIndex) -> StatementResult<&mut T> {
        self.entries[slot.0].value.as_mut().ok_or(StatementError::Inherited)
    }

    pub fn find(&self, word: Word) -> StatementResult<&T> {
        self.get(self.slot(word)?)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().filter_map(|entry| entry.value.as_ref())
    }
}
