//! The short names of targets and configurations. They end up in JUnit classes and in folder
//! names, so even one read from a record is checked.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// ASCII letters, digits, `-` and `_`; at least one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ShortName(String);

impl ShortName {
    const MOST_WORDS: usize = 6;

    /// The first words of any text, in lower case.
    pub fn from_words(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.take(Self::MOST_WORDS).collect::<Vec<_>>().join("-").to_lowercase();
        Self(if name.is_empty() { "unnamed".to_owned() } else { name })
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self(format!("{self}-{other}"))
    }

    /// This name, or else the first of `name-2`, `name-3` and so on that is not taken.
    pub fn distinct(&self, is_taken: impl Fn(&Self) -> bool) -> Self {
        let mut name = self.clone();
        for number in 2.. {
            if !is_taken(&name) {
                break;
            }
            name = Self(format!("{self}-{number}"));
        }
        name
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for ShortName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        if is_plain && !text.is_empty() {
            Ok(Self(text))
        } else {
            Err("expected a name made of letters, digits, `-` and `_`")
        }
    }
}

impl FromStr for ShortName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
