//! The words for what a run has covered, on the console and on the page.

use std::collections::BTreeMap;

use super::summary::plural;
use crate::coverage::{Coverage, CoverageRow, Standing};
use crate::outcome::TopicKind;
use crate::plan::printable;

const MOST_NAMES_SHOWN: usize = 6;

impl CoverageRow {
    pub fn label(&self) -> String {
        let title = self.title.map(|it| format!(" {it}")).unwrap_or_default();
        printable(&format!("{} {}{title}", self.topic.kind, self.topic.name)).into_owned()
    }

    pub fn remark(&self) -> String {
        let shown = self.unused[..self.unused.len().min(MOST_NAMES_SHOWN)].join(" ");
        match (self.standing, self.unused.len()) {
            (Standing::Partly, 0) => "the names that it adds are not known".to_owned(),
            (Standing::Sharing, _) => "needs another API".to_owned(),
            (_, 0) => String::new(),
            (_, ..=MOST_NAMES_SHOWN) => format!("unused: {shown}"),
            (_, count) => format!("unused: {shown} and {}", plural(count - MOST_NAMES_SHOWN, "other")),
        }
    }
}

impl Coverage {
    /// A line for each kind of topic.
    pub fn totals(&self) -> Vec<String> {
        let mut kinds = BTreeMap::<_, (usize, usize)>::new();
        for row in self.rows.iter().filter(|row| row.standing != Standing::Sharing) {
            let owner = match row.topic.kind {
                TopicKind::Extension if row.topic.name.starts_with("cl_khr_") => ", cl_khr",
                TopicKind::Extension => ", other",
                _ => "",
            };
            let (covered, all) = kinds.entry((row.topic.kind, owner)).or_default();
            (*covered, *all) = (*covered + usize::from(row.standing.is_covered()), *all + 1);
        }
        kinds
            .iter()
            .map(|((kind, owner), (covered, all))| format!("{covered:>4} of {all:<4} {kind}{owner}"))
            .collect()
    }
}

pub fn describe_coverage(targets: &[Coverage]) -> String {
    let mut lines = Vec::new();
    for coverage in targets {
        lines.push(printable(&format!("Device  {} [{}]\n", coverage.device, coverage.target)).into_owned());
        lines.push(format!("{:9}{:>6}{:>6}{:>6}", "", "pass", "fail", "skip"));
        lines.extend(coverage.rows.iter().map(|row| {
            let CoverageRow { standing, passed, failed, skipped, .. } = row;
            format!("{standing:9}{passed:6}{failed:6}{skipped:6}  {}  {}", row.label(), row.remark())
                .trim_end()
                .to_owned()
        }));
        lines.push("\nCovered".to_owned());
        lines.extend(coverage.totals());
        lines.push(String::new());
    }
    lines.join("\n")
}
