//! What a test says about itself: its tags, its deadline and the bugs that it was written for.

use std::time::Duration;

use super::keys::Key;
use super::sections::Section;
use super::words::{KeyLine, ValueResult};
use crate::format::Diagnostic;
use crate::format::context::Context;
use crate::plan::limits::{NAME_BYTES, NO_DEADLINE};
use crate::plan::{Case, OwnDeadline, is_tag};

/// Of tags, and of links. Each case has a copy of them all.
const MOST_OF_A_KIND: usize = 32;

#[derive(Clone, Default)]
pub struct TestFacts {
    tags: Vec<String>,
    bugs: Vec<String>,
    timeout: Option<Duration>,
}

impl TestFacts {
    /// With the tags and links of `section` added, and its deadline in the place of any other.
    pub fn with(&self, context: &mut Context, section: &Section) -> Self {
        let mut facts = self.clone();
        for entry in &section.entries {
            let added = facts.add(entry);
            context.keep(added);
        }
        facts
    }

    fn add(&mut self, entry: &KeyLine) -> ValueResult<()> {
        let (list, words): (_, Vec<&str>) = match entry.key {
            Key::Timeout => return timeout(entry).map(|limit| self.timeout = Some(limit)),
            Key::Tags => {
                let tags =
                    Vec::from_iter(entry.value().split([' ', '\t', ',']).filter(|tag| !tag.is_empty()));
                if let Some(bad) = tags.iter().find(|tag| !is_tag(tag)) {
                    let message = "a tag starts with a letter or a digit, and may also hold `_`, `-` and `.`";
                    return Err(Diagnostic::error(entry.span_of(bad), message));
                }
                (&mut self.tags, tags)
            }
            Key::Bug => (&mut self.bugs, vec![entry.plain_text()?]),
            _ => return Ok(()),
        };
        if entry.value().is_empty() {
            return Err(entry.error(format!("`{}` needs a value", entry.key)));
        } else if list.len() + words.len() > MOST_OF_A_KIND
            || words.iter().any(|word| word.len() > NAME_BYTES)
        {
            return Err(entry.error(format!(
                "a test has at most {MOST_OF_A_KIND} of these, of up to {NAME_BYTES} bytes each"
            )));
        }
        list.extend(words.into_iter().map(str::to_owned));
        Ok(())
    }

    pub fn byte_size(&self) -> usize {
        self.tags.iter().chain(&self.bugs).map(String::len).sum()
    }

    pub fn give_to(&self, case: &mut Case) {
        (case.tags, case.bugs) = (self.tags.clone(), self.bugs.clone());
        case.timeout = self.timeout.map(OwnDeadline::Instead);
    }
}

fn timeout(entry: &KeyLine) -> ValueResult<Duration> {
    let seconds = entry.value().strip_suffix('s').unwrap_or(entry.value()).trim_end().parse().ok();
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let limit = limit.filter(|limit| (Duration::from_millis(1)..=NO_DEADLINE).contains(limit));
    limit.ok_or_else(|| {
        entry.error(format!("expected a number of seconds from 0.001 to {}", NO_DEADLINE.as_secs()))
    })
}
