//! The reports that `run` and `report` leave on disk, and the conclusion that goes with them.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::{Conclusion, SessionError};
use crate::baseline::Assessment;
use crate::format::Format;
use crate::outcome::{Ending, Journal, Record, RunHeader, TargetId, shown_message};
use crate::report::{Console, ReportFile, deqp, findings, html, junit, piglit, unless_reader_left};

type Export = fn(&Assessment, TargetId, &mut dyn Write) -> io::Result<()>;

/// Each holds one target. Piglit loads the first file in a folder whose name starts with `result`,
/// so its export has a folder of its own.
const EXPORTS: [(&str, Export); 3] = [
    ("results.csv", deqp::write_results),
    ("failures.csv", deqp::write_failures),
    ("piglit/results.json", piglit::write),
];

const JUNIT: &str = "junit.xml";
const PAGE: &str = "report.html";
const UNFINISHED: &str = "the run did not finish: it was killed, or is still going";

/// Takes the green out of all that clcheck left at these places, for a command that may never get
/// as far as to claim them. `inputs` and other files are not touched, and nothing is created.
pub fn spoil_reports(junit: Option<&Path>, folder: Option<&Path>, inputs: &[PathBuf], cause: &str) {
    let ours = |path: PathBuf, is_ours: fn(&str) -> bool| {
        let file = ReportFile::prepare(Some(&path).filter(|path| path.is_file())?).ok();
        file.filter(|file| is_ours(&file.contents()))
    };
    let paths = junit.map(Path::to_owned).into_iter().chain(folder.map(|folder| folder.join(JUNIT)));
    let junit = paths.filter_map(|path| ours(path, junit::is_ours)).collect();
    let page = folder.and_then(|folder| ours(folder.join(PAGE), html::is_ours));
    let inputs = inputs.iter().map(|path| resolved(path)).collect();
    let outputs = Outputs { junit, page, folder: folder.map(Path::to_owned), inputs };
    let _ = outputs.clear_exports();
    outputs.spoil(cause);
}

pub struct Outputs {
    junit: Vec<ReportFile>,
    page: Option<ReportFile>,
    folder: Option<PathBuf>,
    inputs: HashSet<PathBuf>,
}

/// One spelling for each place, whether or not a file is there yet.
fn resolved(path: &Path) -> PathBuf {
    let by_folder = || Some(resolved(path.parent().filter(|it| *it != path)?).join(path.file_name()?));
    path.join(if path == Path::new("") { "." } else { "" })
        .canonicalize()
        .or_else(|_| path.canonicalize())
        .ok()
        .or_else(by_folder)
        .unwrap_or(path.to_owned())
}

impl Outputs {
    /// Refuses to take the place of any of `inputs`, or of a file that clcheck did not write. Then it
    /// removes the exports and replaces the reports, so that none from an earlier run outlives a kill.
    pub fn claim<'p>(
        junit: Option<&Path>,
        folder: Option<&Path>,
        inputs: impl Iterator<Item = &'p Path>,
    ) -> Result<Self, SessionError> {
        let inputs: HashSet<PathBuf> = inputs.map(resolved).collect();
        let claim = |path: PathBuf, is_ours: fn(&str) -> bool| {
            if inputs.contains(&resolved(&path)) || Format::of(&path).is_some() {
                return Err(SessionError::OutputOverInput(path));
            }
            let file = ReportFile::prepare(&path).map_err(SessionError::UnwritableReport)?;
            let contents = file.contents();
            if contents.is_empty() || is_ours(&contents) {
                Ok(file)
            } else {
                Err(SessionError::NotOurs(path))
            }
        };
        if let Some((junit, folder)) = junit.zip(folder) {
            let mut others = EXPORTS
                .iter()
                .map(|export| folder.join(export.0))
                .chain([folder.join(PAGE), Journal::path_in(folder)]);
            if let Some(other) = others.find(|other| resolved(other) == resolved(junit)) {
                return Err(SessionError::OutputOverInput(other));
            }
        }
        let paths = junit.map(Path::to_owned).into_iter().chain(folder.map(|folder| folder.join(JUNIT)));
        let junit = paths.map(|path| claim(path, junit::is_ours)).collect::<Result<_, _>>()?;
        let page = folder.map(|folder| claim(folder.join(PAGE), html::is_ours)).transpose()?;
        let outputs = Self { junit, page, folder: folder.map(Path::to_owned), inputs };
        outputs.clear_exports()?;
        outputs.write_refusal(UNFINISHED).map_err(SessionError::UnwritableReport)?;
        Ok(outputs)
    }

    /// The exports are clcheck's own only beside its page or its record. The next run may have other targets.
    fn clear_exports(&self) -> Result<(), SessionError> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let header = Journal::load_header(folder).ok();
        let is_ours = header.is_some() || self.page.iter().any(|page| html::is_ours(&page.contents()));
        let folders = header
            .iter()
            .flat_map(|header| header.target_ids().map(|target| export_folder(folder, header, target)));
        self.remove_exports(folders.chain([folder.clone()]), |_| is_ours)
    }

    /// The folders of several targets have no names until the devices are found. clcheck leaves all
    /// of its exports in one, or none.
    pub fn claim_exports(&self, header: &RunHeader) -> Result<(), SessionError> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let folders = header.target_ids().map(|target| export_folder(folder, header, target));
        self.remove_exports(folders, |folder| EXPORTS.iter().all(|export| folder.join(export.0).exists()))
    }

    /// Removes none unless it may remove all.
    fn remove_exports(
        &self,
        folders: impl Iterator<Item = PathBuf>,
        is_ours: impl Fn(&Path) -> bool,
    ) -> Result<(), SessionError> {
        let mut paths = Vec::new();
        for folder in folders {
            for path in EXPORTS.map(|export| folder.join(export.0)) {
                if self.inputs.contains(&resolved(&path)) {
                    return Err(SessionError::OutputOverInput(path));
                } else if path.exists() && !is_ours(&folder) {
                    return Err(SessionError::NotOurs(path));
                }
                paths.push(path);
            }
        }
        paths.iter().try_for_each(|path| ReportFile::remove(path)).map_err(SessionError::UnwritableReport)
    }

    /// Sets the folder's record aside if it is finished and no input. Returns whether it did.
    pub fn set_record_aside(&self, journal: &Journal) -> Result<bool, SessionError> {
        let is_input = |folder: &PathBuf| self.inputs.contains(&resolved(&Journal::path_in(folder)));
        Ok(!self.folder.iter().any(is_input) && journal.set_aside_if_finished()?)
    }

    /// A stream such as `/dev/stdout` holds no earlier report, and must get only one.
    fn write_refusal(&self, cause: &str) -> io::Result<()> {
        let files = self.junit.iter().filter(|file| cause != UNFINISHED || !file.is_stream());
        files.into_iter().try_for_each(|file| file.replace(|sink| junit::write_refusal(cause, sink)))?;
        self.page.iter().try_for_each(|file| file.replace(|sink| html::write_refusal(cause, sink)))
    }

    /// For a command that could not begin.
    pub fn refuse(&self, error: &SessionError) {
        self.spoil(&error.explain());
    }

    /// The command has an error to report already, so any here is passed over.
    fn spoil(&self, cause: &str) {
        let _ = self.write_refusal(&shown_message(cause));
        let recorded = self.folder.as_deref().filter(|folder| Journal::load_header(folder).is_ok());
        if let Some(Ok(journal)) = recorded.map(Journal::open) {
            let _ = self.set_record_aside(&journal);
        }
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
        written.extend(self.folder.iter().map(|folder| findings::write(&assessment, folder)));
        written.push(unless_reader_left(console.finish(&assessment)));
        written.into_iter().collect::<io::Result<()>>()?;
        Ok(match record.ending {
            Some(Ending::Interrupted) => Conclusion::Interrupted,
            Some(Ending::Partial { .. }) => Conclusion::Unexpected,
            _ if assessment.has_surprises() => Conclusion::Unexpected,
            _ if record.incompleteness().is_none() && record.idleness().is_none() => Conclusion::AsExpected,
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
