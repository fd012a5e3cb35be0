//! The rayon pool. Results cross a channel to the calling thread, which also decides when to add a lane.

use std::cmp::Reverse;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::lane::FileRunner;
use super::queue::{Event, Job, Queue, Schedule};
use crate::execute::{Executor, Notice};
use crate::plan::Company;

const GROWTH_TICK: Duration = Duration::from_millis(10);

/// Counts a lane as running until it returns, or unwinds.
struct Running<'a>(&'a AtomicUsize);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Release);
    }
}

impl<'a> Schedule<'a> {
    /// Runs the longest jobs first. It returns when all are done or the run is told to stop.
    /// `executor` makes one for a lane, from the function that takes its notices.
    pub fn run<E: Executor>(
        &'a self,
        mut jobs: Vec<Job<'a>>,
        executor: impl Fn(Box<dyn Fn(Notice) + 'a>) -> E + Sync,
        mut on_event: impl FnMut(Event),
    ) -> io::Result<()> {
        if self.most_lanes > 1 {
            // One that is new since the earlier run may be the longest of all.
            jobs.sort_by_key(|job| Reverse((job.earlier_us.unwrap_or(u64::MAX), job.weight)));
        }
        while let Some(company) =
            jobs.iter().map(|job| job.company).min().filter(|_| !self.stop.is_requested())
        {
            let together = jobs.extract_if(.., |job| job.company == company).collect();
            self.run_together(together, company, &executor, &mut on_event)?;
        }
        Ok(())
    }

    fn run_together<E: Executor>(
        &'a self,
        jobs: Vec<Job<'a>>,
        company: Company,
        executor: impl Fn(Box<dyn Fn(Notice) + 'a>) -> E + Sync,
        mut on_event: impl FnMut(Event),
    ) -> io::Result<()> {
        let most_lanes = if company == Company::Alone { 1 } else { self.most_lanes.min(jobs.len()).max(1) };
        let (events, inbox) = mpsc::channel();
        let (queue, executor) = (&Arc::new(Queue::new(self, jobs, events)), &executor);
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(most_lanes)
            .thread_name(|lane| format!("lane {lane}"));
        let running = &AtomicUsize::new(0);
        threads.build().map_err(io::Error::other)?.in_place_scope(|scope| {
            let mut lanes = 0;
            loop {
                // A program makes its own context in any case, so no lane costs more than another.
                let worthwhile =
                    if company == Company::Workers { queue.growth().wanted(lanes) } else { most_lanes };
                let wanted = worthwhile.min(lanes + queue.waiting()).clamp(1, most_lanes);
                for lane in lanes..wanted {
                    log::debug!("adding lane {lane}");
                    running.fetch_add(1, Ordering::Relaxed);
                    scope.spawn(move |_| {
                        let (_running, listener) = (Running(running), Arc::clone(queue));
                        FileRunner::run(queue, executor(Box::new(move |it| listener.take_notice(lane, it))));
                    });
                }
                lanes = lanes.max(wanted);
                let finished = running.load(Ordering::Acquire) == 0;
                let first = if finished { None } else { inbox.recv_timeout(GROWTH_TICK).ok() };
                first.into_iter().chain(inbox.try_iter()).for_each(&mut on_event);
                if finished {
                    break;
                }
            }
            log::info!("ran with {lanes} workers");
        });
        Ok(())
    }
}
