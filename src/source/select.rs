//! Which of the cases of its sources a command takes.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::listing::Listing;
use super::shard::Shard;
use super::times::EarlierTimes;
use crate::plan::{CaseName, FileId, Pattern, is_tag};

#[derive(Default)]
pub struct Selection {
    /// A case is selected if its id matches any of these, or if there are none.
    pub filter: Vec<Pattern>,
    pub exclude: Vec<Pattern>,
    pub tags: Vec<TagChoice>,
    /// No other cases than these. The case of a file with errors stands for the whole file.
    pub only: Option<HashMap<FileId, HashSet<CaseName>>>,
    pub shard: Option<Shard>,
    pub times: Option<EarlierTimes>,
}

/// `NAME`, or `!NAME` to leave its cases out.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct TagChoice {
    pub name: String,
    pub is_wanted: bool,
}

impl FromStr for TagChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, is_wanted) =
            text.trim().strip_prefix('!').map_or((text.trim(), true), |name| (name, false));
        is_tag(name)
            .then(|| Self { name: name.to_owned(), is_wanted })
            .ok_or("expected a tag, or `!` and a tag")
    }
}

impl TryFrom<String> for TagChoice {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for TagChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_wanted { "" } else { "!" }, self.name)
    }
}

impl Selection {
    pub fn takes_everything(&self) -> bool {
        self.filter.is_empty() && self.exclude.is_empty() && self.tags.is_empty() && self.only.is_none()
    }

    pub(super) fn takes(&self, file: &Listing, case: &CaseName) -> bool {
        let is_listed =
            |cases: &HashSet<CaseName>| cases.contains(case) || cases.contains(&CaseName::invalid());
        self.only.as_ref().is_none_or(|only| only.get(&file.id).is_some_and(is_listed))
            && self.gets_through(&self.filter, file, case)
    }

    /// A case needs one of the tags that are asked for, if any is, and none of those that are left out.
    pub(super) fn takes_tags(&self, tags: &[String]) -> bool {
        let choices = |is_wanted| self.tags.iter().filter(move |it| it.is_wanted == is_wanted);
        let has = |choice: &TagChoice| tags.iter().any(|tag| tag.eq_ignore_ascii_case(&choice.name));
        (choices(true).next().is_none() || choices(true).any(has)) && !choices(false).any(has)
    }

    /// A file with errors is taken if any case in it may be. `cases` are those that could be made out.
    pub(super) fn takes_invalid(&self, file: &Listing, cases: &[CaseName]) -> bool {
        // With no names to go by, only an exclusion can rule the file out.
        let filter = if cases.is_empty() { &[] } else { &self.filter[..] };
        self.only.as_ref().is_none_or(|only| only.contains_key(&file.id))
            && cases.iter().chain([&CaseName::invalid()]).any(|case| self.gets_through(filter, file, case))
    }

    fn gets_through(&self, filter: &[Pattern], file: &Listing, case: &CaseName) -> bool {
        let any = |patterns: &[Pattern]| patterns.iter().any(|pattern| Self::matches(pattern, file, case));
        (filter.is_empty() || any(filter)) && !any(&self.exclude)
    }

    /// Only a pattern with an `@` is tried on Piglit's names, which all hold words such as `program`.
    pub fn matches(pattern: &Pattern, file: &Listing, case: &CaseName) -> bool {
        let mut piglit_names = file
            .piglit_name
            .iter()
            .flat_map(|name| case.piglit_names(name).into_iter().chain([name.clone()]));
        pattern.is_match(&file.id.case(case))
            || (pattern.as_str().contains('@') && piglit_names.any(|name| pattern.is_match(&name)))
    }
}
