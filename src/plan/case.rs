//! A file's plan and its cases, and whether a device can run one.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    CaseName, Company, Expectation, ExpectationId, ExternalTest, Grid, HostCalls, Object, Printed, Procedure,
    Program, ProgramId, RandomKernel, Requirement, SkipReason, Step, Storage, Sweep,
};
use crate::device::{Device, Version};

/// A line of a test file, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Line(pub usize);

impl Line {
    /// Of a generated case, which has no file.
    pub const NONE: Self = Self(0);
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// These hold for every case.
    pub requirements: Vec<Requirement>,
    pub programs: Vec<Program>,
    pub cases: Vec<Case>,
    /// The sources, binaries and data that the test names, and whose contents the plan holds.
    pub named_files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: CaseName,
    pub line: Line,
    /// The last line of its own text, if that is one block.
    pub last_line: Line,
    pub requirements: Vec<Requirement>,
    /// Built, in this order, before the body runs.
    pub programs: Vec<ProgramId>,
    pub body: Body,
    pub timeout: Option<OwnDeadline>,
    pub tags: Vec<String>,
    /// Links to the reports of what it was written for.
    pub bugs: Vec<String>,
}

/// A deadline that a test sets itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnDeadline {
    /// The run's still holds if it is shorter.
    AtMost(Duration),
    /// It takes the place of the run's, unless `--timeout` is shorter.
    Instead(Duration),
}

/// What a case does once its programs are built. Match it exhaustively, so that a new kind cannot pass unrun.
#[derive(Clone, Debug)]
pub enum Body {
    /// The driver must list the device. It gets no context.
    Discover,
    /// Nothing more: the context and the build are the test.
    Build,
    Steps(Steps),
    /// The case has one program, of plain source with no name in common with the file's other programs.
    Sweeps(Vec<Sweep>),
    /// The case has no program. Its script makes all that it needs.
    Calls(HostCalls),
    /// The case has no program, and needs no worker.
    External(ExternalTest),
}

/// Launches on objects whose contents the plan lists, and what must come of them.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    pub procedure: Procedure,
    pub expectations: Vec<Expectation>,
    pub printed: Option<Printed>,
    /// With one, the case has one program, of plain source with no name in common with the file's others.
    pub random: Option<Arc<dyn RandomKernel>>,
}

impl Case {
    pub fn new(name: CaseName, line: Line, programs: Vec<ProgramId>, body: Body) -> Self {
        let (requirements, timeout, tags, bugs) = Default::default();
        Self { name, line, last_line: line, requirements, programs, body, timeout, tags, bugs }
    }

    pub fn random_kernel(&self) -> Option<&dyn RandomKernel> {
        self.steps()?.random.as_deref()
    }

    pub fn steps(&self) -> Option<&Steps> {
        match &self.body {
            Body::Steps(steps) => Some(steps),
            Body::Discover | Body::Build | Body::Sweeps(_) | Body::Calls(_) | Body::External(_) => None,
        }
    }

    pub fn company(&self) -> Company {
        match &self.body {
            Body::External(test) if test.needs_whole_device => Company::Alone,
            Body::External(_) => Company::Programs,
            Body::Discover | Body::Build | Body::Steps(_) | Body::Sweeps(_) | Body::Calls(_) => {
                Company::Workers
            }
        }
    }
}

impl Steps {
    /// Adds an expectation, and the step that checks it.
    pub fn expect(&mut self, expectation: Expectation) {
        self.procedure.steps.push(Step::Check {
            expectation: ExpectationId(self.expectations.len()),
            objects: expectation.objects(),
        });
        self.expectations.push(expectation);
    }
}

impl Plan {
    pub fn program(&self, id: ProgramId) -> &Program {
        &self.programs[id.0]
    }

    /// A copy with only these cases.
    pub fn narrowed(&self, names: &HashSet<&CaseName>) -> Self {
        Self {
            requirements: self.requirements.clone(),
            programs: self.programs.clone(),
            cases: self.cases.iter().filter(|case| names.contains(&case.name)).cloned().collect(),
            named_files: self.named_files.clone(),
        }
    }

    /// The bytes of source and data that a case takes, by which the simplest of several is chosen.
    pub fn size_of(&self, case: &Case) -> u64 {
        let sources = case.programs.iter().flat_map(|&id| self.program(id).recipe.code.sources());
        let objects = case.steps().into_iter().flat_map(|steps| &steps.procedure.objects);
        sources
            .map(|it| it.text.len() as u64)
            .chain(objects.map(Object::byte_size))
            .fold(0, u64::saturating_add)
    }

    /// The lowest version of OpenCL C under which `case` can run.
    pub fn lowest_language(&self, case: &Case) -> Version {
        case.programs.iter().map(|&id| self.program(id).language.lowest()).max().unwrap_or(Version::V1_0)
    }

    /// Checks all that can be known of `case` on `device` without asking the driver.
    pub fn admit(&self, case: &Case, device: &Device, cap: Option<Version>) -> Result<(), SkipReason> {
        for requirement in self.requirements.iter().chain(&case.requirements) {
            requirement.check(device)?;
        }
        for &program in &case.programs {
            self.program(program).admit(device, cap)?;
        }
        match &case.body {
            Body::Steps(steps) => steps.procedure.admit(device),
            Body::Discover | Body::Build | Body::Sweeps(_) | Body::Calls(_) | Body::External(_) => Ok(()),
        }
    }
}

fn admit_since_2_0(feature: &str, device: &Device) -> Result<(), SkipReason> {
    if device.api_version() < Version::V2_0 {
        return Err(SkipReason::Lacks("OpenCL 2.0".to_owned()));
    }
    Requirement::Feature(feature.to_owned()).check(device)
}

impl Storage {
    fn admit(&self, device: &Device) -> Result<(), SkipReason> {
        let lacking = match *self {
            Self::Image(_) => return Requirement::Images.check(device),
            Self::Pipe => return admit_since_2_0("pipes", device),
            Self::SubBuffer { .. } if device.api_version() < Version::V1_1 => {
                "OpenCL 1.1, for a sub-buffer".to_owned()
            }
            Self::Svm(grain) if !device.has_svm(grain) => format!("{grain}-grain shared virtual memory"),
            Self::Buffer | Self::SubBuffer { .. } | Self::Svm(_) | Self::AsDeclared(_) => return Ok(()),
        };
        Err(SkipReason::Lacks(lacking))
    }
}

impl Procedure {
    fn admit(&self, device: &Device) -> Result<(), SkipReason> {
        let limits = &device.limits;
        if self.has_device_queue {
            admit_since_2_0("device_enqueue", device)?;
        }
        let mut total_bytes = 0_u64;
        for object in &self.objects {
            let bytes = object.block_bytes(limits);
            total_bytes = total_bytes.saturating_add(bytes);
            if bytes > limits.allocation_bytes || total_bytes > limits.global_bytes {
                return Err(SkipReason::TooBig);
            }
            object.storage.admit(device)?;
        }
        for launch in self.lawful_launches() {
            if let Grid::Items { local: Some(local), .. } = &launch.grid {
                limits.allow_local_size(local)?;
            }
            if launch.needs_signature() && device.api_version() < Version::V1_2 {
                return Err(SkipReason::Lacks("OpenCL 1.2, to ask a kernel about its parameters".to_owned()));
            }
            if launch.grid.offset().is_some() && device.api_version() < Version::V1_1 {
                return Err(SkipReason::Lacks("OpenCL 1.1, for a global offset".to_owned()));
            }
            if launch.local_bytes() > limits.local_bytes {
                return Err(SkipReason::Lacks("more local memory".to_owned()));
            }
        }
        Ok(())
    }
}
