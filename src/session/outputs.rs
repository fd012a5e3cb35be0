//! The reports that `run` and `report` leave on disk, and the conclusion that goes with them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::{Conclusion, SessionError};
use crate::baseline::Assessment;
use crate::outcome::{Ending, Journal, Record, RunHeader, TargetId};
use crate::report::{Console, ReportFile, deqp, html, junit, piglit, unless_reader_left};

type Export = fn(&Assessment, TargetId, &mut dyn Write) -> io::Result<()>;

/// Each holds one target. Piglit loads the first file in a folder whose name starts with `result`,
/// so its export has a folder of its own.
const EXPORTS: [(&str, Export); 3] = [
    ("results.csv", deqp::write_results),
    ("failures.csv", deqp::write_failures),
    ("piglit/results.json", piglit::write),
];

pub struct Outputs {
    junit: Vec<ReportFile>,
    page: Option<ReportFile>,
    folder: Option<PathBuf>,
}

impl Outputs {
    pub fn prepare(junit: Option<&Path>, folder: Option<&Path>) -> io::Result<Self> {
        let paths =
            junit.map(Path::to_owned).into_iter().chain(folder.map(|folder| folder.join("junit.xml")));
        let junit = paths.map(|path| ReportFile::prepare(&path)).collect::<io::Result<_>>()?;
        let page = folder.map(|folder| ReportFile::prepare(&folder.join("report.html"))).transpose()?;
        Ok(Self { junit, page, folder: folder.map(Path::to_owned) })
    }

    /// Removes the exports of the run whose record is in the folder, since the next may have other targets.
    pub fn clear_exports(&self) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let Ok(header) = Journal::load_header(folder) else { return Ok(()) };
        let folders = header.target_ids().map(|target| export_folder(folder, &header, target));
        folders
            .flat_map(|it| EXPORTS.map(|export| it.join(export.0)))
            .try_for_each(|path| ReportFile::remove(&path))
    }

    /// For a command that could not begin: an older, greener result must not be taken for its own.
    pub fn refuse(&self, error: &SessionError, journal: Option<&Journal>) -> Result<(), SessionError> {
        self.junit
            .iter()
            .try_for_each(|file| file.replace(|sink| junit::write_refusal(&error.explain(), sink)))?;
        self.page
            .iter()
            .try_for_each(|file| file.replace(|sink| html::write_refusal(&error.explain(), sink)))?;
        if let Some(journal) = journal {
            self.clear_exports()?;
            journal.restart()?;
        }
        Ok(())
    }

    /// Writes every report and the summary. One that cannot be written does not cost the others.
    pub fn finish(&self, record: &Record, console: Console) -> Result<Conclusion, SessionError> {
        let assessment = Assessment::of(record);
        let mut written: Vec<_> =
            self.junit.iter().map(|file| file.replace(|sink| junit::write(&assessment, sink))).collect();
        written.extend(self.page.iter().map(|file| file.replace(|sink| html::write(&assessment, sink))));
        for (folder, target) in
            self.folder.iter().flat_map(|it| record.header.target_ids().map(move |id| (it, id)))
        {
            written.extend(EXPORTS.map(|(name, write)| {
                let path = export_folder(folder, &record.header, target).join(name);
                ReportFile::prepare(&path)?.replace(|sink| write(&assessment, target, sink))
            }));
        }
        written.push(unless_reader_left(console.finish(&assessment)));
        written.into_iter().collect::<io::Result<()>>()?;
        Ok(match record.ending {
            Some(Ending::Interrupted) => Conclusion::Interrupted,
            _ if assessment.has_surprises() => Conclusion::Unexpected,
            _ if record.incompleteness().is_none() && record.anything_ran() => Conclusion::AsExpected,
            _ => Conclusion::NothingRan,
        })
    }
}

fn export_folder(folder: &Path, header: &RunHeader, target: TargetId) -> PathBuf {
    if header.targets.len() > 1 {
        folder.join(header.target(target).name.as_str())
    } else {
        folder.to_owned()
    }
}
