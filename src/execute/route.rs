//! Gives a case the programs that its target's driver is to get: its own or, on the SPIR-V route, their modules.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::Duration;

use super::executor::Stopped;
use super::in_worker::InWorker;
use crate::device::Version;
use crate::outcome::{Attempt, Finding, Outcome};
use crate::plan::{Program, ProgramId, SkipReason};
use crate::spirv::{Untranslated, translate};

/// Each with its module, or with the attempt that stands for the lack of one.
pub(super) type Translations = HashMap<ProgramId, Result<Option<Program>, Box<Attempt>>>;
type Routed<'p> = Result<Vec<(ProgramId, Cow<'p, Program>)>, Box<Attempt>>;

impl InWorker<'_> {
    pub(super) fn route<'p>(
        &self,
        programs: &[(ProgramId, &'p Program)],
        known: &mut Translations,
        limit: Duration,
    ) -> Result<Routed<'p>, Stopped> {
        let mut routed = Vec::new();
        for &(id, program) in programs {
            let translation = match known.entry(id) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(self.translate(program, limit)?),
            };
            match translation {
                Ok(module) => routed.push((id, module.clone().map_or(Cow::Borrowed(program), Cow::Owned))),
                Err(attempt) => return Ok(Err(attempt.clone())),
            }
        }
        Ok(Ok(routed))
    }

    fn translate(
        &self,
        program: &Program,
        limit: Duration,
    ) -> Result<Result<Option<Program>, Box<Attempt>>, Stopped> {
        let (target, language) = (self.conditions.target, self.language(program).unwrap_or(Version::V1_0));
        let attempt = match translate(program, target, language, (limit, &self.spares.launcher().stop)) {
            Ok(module) => {
                match module.as_ref().map(|it| it.admit(&target.device, self.conditions.options.clc_version))
                {
                    Some(Err(reason)) => Finding::Skipped { reason }.into(),
                    _ => return Ok(Ok(module)),
                }
            }
            Err(Untranslated::Refused(text)) => {
                let mut attempt = Attempt::from(Finding::Skipped { reason: SkipReason::NoModule });
                attempt.add(Finding::Note { text });
                attempt
            }
            Err(Untranslated::Io(error)) => {
                Finding::NotJudged { cause: format!("cannot make its module: {error}") }.into()
            }
            Err(Untranslated::Stopped) => return Err(Stopped),
        };
        Ok(Err(Box::new(attempt)))
    }

    /// A driver need not know the parameters of a kernel that it did not get as source.
    pub(super) fn excuse_missing_signature(&self, attempt: &mut Attempt) {
        let is_missing = matches!(attempt.decisive(), Some(Finding::Api(it)) if it.error.name == "CL_KERNEL_ARG_INFO_NOT_AVAILABLE");
        if is_missing && self.conditions.target.spirv.is_some() && attempt.outcome == Outcome::Fail {
            *attempt = Finding::Skipped {
                reason: SkipReason::Lacks("the parameters of a SPIR-V kernel".to_owned()),
            }
            .into();
        }
    }
}
