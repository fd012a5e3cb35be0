//! Prepares a result for the record: one that went wrong gets its source lines, and its pictures
//! are kept within bounds.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crate::compare::Mismatch;
use crate::execute::LoadedFile;
use crate::format::text;
use crate::outcome::{Attempt, CaseResult, Excerpt, Finding, Outcome, Quotation};
use crate::plan::{Body, Case, FileId, Line, Plan};
use crate::report::line_of;
use crate::source::Suite;

/// For one target. A driver that gets every image wrong must not fill the disk.
const PICTURE_BYTES: usize = 16 << 20;
const MOST_PICTURES_PER_ATTEMPT: usize = 4;
/// Each quotation goes through the whole file, which may hold 100,000 cases.
const MOST_QUOTED_PER_FILE: usize = 500;

pub struct Evidence<'a> {
    /// Each with how many of its cases have been quoted.
    files: HashMap<&'a FileId, (&'a Path, usize)>,
    /// The file that was last quoted. Failures come in runs, and plans do not keep their text.
    last_read: Option<(&'a Path, String)>,
    picture_bytes_left: usize,
}

impl<'a> Evidence<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        let files = suite.files.iter().map(|file| (&file.listing.id, (&*file.listing.path, 0))).collect();
        Self { files, last_read: None, picture_bytes_left: PICTURE_BYTES }
    }

    pub fn prepare(&mut self, result: &mut CaseResult, file: &LoadedFile) {
        if matches!(result.outcome(), Outcome::Pass | Outcome::Skip) {
            return;
        }
        // Only the first attempt that has pictures keeps them; the others would repeat it.
        let mut most = MOST_PICTURES_PER_ATTEMPT;
        for attempt in [&mut result.attempt].into_iter().chain(&mut result.other_attempts) {
            if self.keep_pictures(attempt, most) > 0 {
                most = 0;
            }
        }
        let Some(case) = file.plan.cases.iter().find(|case| case.name == result.case) else { return };
        result.size = Some(file.plan.size_of(case));
        result.attempt.source = self.quote(result, &file.plan, case).unwrap_or_default();
    }

    /// Returns how many sets of pictures are left.
    fn keep_pictures(&mut self, attempt: &mut Attempt, most: usize) -> usize {
        let mut kept = 0;
        for finding in &mut attempt.findings {
            let Finding::Mismatch(Mismatch { pictures, .. }) = finding else { continue };
            pictures.take_if(|it| kept == most || it.byte_size() > self.picture_bytes_left);
            self.picture_bytes_left -= pictures.as_ref().map_or(0, |it| it.byte_size());
            kept += usize::from(pictures.is_some());
        }
        kept
    }

    fn quote(&mut self, result: &CaseResult, plan: &Plan, case: &Case) -> Option<Vec<Excerpt>> {
        let &mut (path, ref mut quoted) =
            self.files.get_mut(&result.file).filter(|it| it.1 < MOST_QUOTED_PER_FILE)?;
        *quoted += 1;
        self.last_read.take_if(|read| read.0 != path);
        let (_, text) = self.last_read.get_or_insert_with(|| (path, text::read(path).unwrap_or_default()));
        let findings = result.attempts().flat_map(|it| &it.findings);

        let mut quotation = Quotation::default();
        let blamed: BTreeSet<Line> = findings.clone().filter_map(line_of).collect();
        quotation.add_case(&path.display().to_string(), text, case.line..=case.last_line, &blamed);
        let log = findings.clone().find_map(|finding| match finding {
            Finding::BuildFailed { log, .. } => Some(&**log),
            _ => None,
        });
        let sources: Vec<_> =
            case.programs.iter().flat_map(|&id| plan.program(id).recipe.code.sources()).collect();
        quotation.add_programs(&sources, &kernels(case, findings), log.unwrap_or_default());
        Some(quotation.finish())
    }
}

/// The kernels that a case launches. Of a generated case's many, only those that were wrong.
fn kernels<'c>(case: &'c Case, findings: impl Iterator<Item = &'c Finding>) -> BTreeSet<&'c str> {
    match &case.body {
        Body::Discover | Body::Build | Body::Calls(_) | Body::External(_) => BTreeSet::new(),
        Body::Steps(steps) => steps.procedure.launches().into_iter().map(|launch| &*launch.kernel).collect(),
        Body::Sweeps(sweeps) => findings
            .filter_map(|finding| match finding {
                Finding::WrongResults(wrong) => Some(&*sweeps.get(wrong.sweep)?.kernel),
                _ => None,
            })
            .collect(),
    }
}
