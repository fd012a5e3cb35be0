//! Makes attempts outlast a board. One whose link has dropped is made again, and counts for nothing. A reboot
//! is blamed only on a case that had the board to itself, so cases that shared it are tried again one by one.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock};

use super::executor::{Blame, Builds, Deadlines, Executor, LoadedFile, Stopped, Tried};
use crate::host::{Launcher, MOST_DROPPED_LINKS};
use crate::outcome::{Attempt, Finding, Loss};
use crate::plan::Case;

/// What the lanes of one target share.
#[derive(Default)]
pub struct BoardTurns {
    /// Each attempt reads it, but for one that must be alone.
    lock: RwLock<()>,
    begun: AtomicU64,
    ended: AtomicU64,
}

impl BoardTurns {
    /// Also returns whether other work overlapped this.
    fn share<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let _shared = self.lock.read().unwrap_or_else(PoisonError::into_inner);
        let (ended, number) = (self.ended.load(Ordering::SeqCst), self.begun.fetch_add(1, Ordering::SeqCst));
        let result = work();
        let had_company = ended < number || self.begun.load(Ordering::SeqCst) > number + 1;
        self.ended.fetch_add(1, Ordering::SeqCst);
        (result, had_company)
    }

    fn alone<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let _alone = self.lock.write().unwrap_or_else(PoisonError::into_inner);
        (work(), false)
    }
}

pub struct OnBoard<'a, E> {
    pub executor: E,
    pub launcher: &'a Launcher,
    pub turns: &'a BoardTurns,
}

fn is_reboot(attempt: &Attempt) -> bool {
    attempt.findings.iter().any(|it| matches!(it, Finding::Lost { loss: Loss::Reboot, .. }))
}

impl<E: Executor> Executor for OnBoard<'_, E> {
    fn attempt(
        &mut self,
        file: &LoadedFile,
        case: &Case,
        builds: &mut Builds,
        deadlines: Deadlines,
    ) -> Result<Tried, Stopped> {
        let mut is_suspect = false;
        for _ in 0..MOST_DROPPED_LINKS {
            let work = || self.executor.attempt(file, case, builds, deadlines);
            let (tried, had_company) =
                if is_suspect { self.turns.alone(work) } else { self.turns.share(work) };
            if !self.launcher.can_reach_board() {
                self.launcher.stop.request();
                return Err(Stopped);
            }
            match tried {
                Ok(tried) if tried.is_copy || !is_reboot(&tried.attempt) => return Ok(tried),
                Ok(_) if had_company => {
                    builds.failed.retain(|_, (tried, _)| !is_reboot(&tried.attempt));
                    is_suspect = true;
                }
                Ok(tried) => {
                    self.launcher.board.iter().for_each(|board| _ = board.take_reboot());
                    return Ok(Tried { blame: Blame::OnlyThisCase, ..tried });
                }
                Err(Stopped) => log::info!("{}: trying again on a new link", file.id.case(&case.name)),
            }
        }
        let cause = format!("the link to the board dropped in each of {MOST_DROPPED_LINKS} attempts");
        Ok(Tried { attempt: Finding::NotJudged { cause }.into(), blame: Blame::OnlyThisCase, is_copy: false })
    }

    /// Each step of shrinking a reboot would cost another. A dropped link only leaves the failure as large as it is.
    fn shrink(&mut self, file: &LoadedFile, case: &Case, whole: &mut Attempt) -> Result<(), Stopped> {
        if is_reboot(whole) {
            return Ok(());
        }
        let shrunk = self.turns.share(|| self.executor.shrink(file, case, whole)).0;
        shrunk.or_else(|stopped| if self.launcher.stop.is_requested() { Err(stopped) } else { Ok(()) })
    }

    fn end_file(&mut self) {
        self.executor.end_file();
    }

    fn reset(&mut self) {
        self.executor.reset();
    }

    fn finish(self) {
        self.executor.finish();
    }
}
