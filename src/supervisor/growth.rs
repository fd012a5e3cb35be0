//! Decides how many workers are worth having. A CPU device gets them all. On a GPU, contexts are
//! created one at a time and then take turns, so only compiling gains from more workers.

use std::time::{Duration, Instant};

use super::pool::Job;
use crate::plan::DeviceKind;

/// A worker is added while each would still have this many times its start-up cost to compile.
const PAYBACK: f64 = 1.0;
const FIRST_GPU_WORKERS: usize = 2;

pub struct Growth {
    kind: DeviceKind,
    /// The quickest start seen: later ones have queued behind each other.
    start_cost: Option<Duration>,
    /// Microseconds of compiling for each unit of weight, file by file.
    rates: Vec<f64>,
    waiting_weight: u64,
    last_news: Instant,
}

impl Growth {
    pub fn new(kind: DeviceKind, jobs: &[Job]) -> Self {
        let waiting_weight = jobs.iter().map(Job::weight).sum();
        Self { kind, start_cost: None, rates: Vec::new(), waiting_weight, last_news: Instant::now() }
    }

    pub fn worker_started(&mut self, cost: Duration) {
        self.start_cost = Some(self.start_cost.map_or(cost, |known| known.min(cost)));
        self.last_news = Instant::now();
    }

    /// `build_us` leaves out a worker's first build, which also loads the compiler.
    pub fn file_finished(&mut self, job: &Job, build_us: u64) {
        self.waiting_weight = self.waiting_weight.saturating_sub(job.weight());
        if build_us > 0 {
            self.rates.push(build_us as f64 / job.weight() as f64);
        }
        self.last_news = Instant::now();
    }

    /// How many workers there should be, given that there are `workers`.
    pub fn wanted(&mut self, workers: usize) -> usize {
        if !matches!(self.kind, DeviceKind::Gpu | DeviceKind::Accelerator) {
            return usize::MAX;
        }
        let Some(start_cost) = self.start_cost else { return FIRST_GPU_WORKERS };
        // Every worker is stuck on something long, so the files behind them need new ones.
        if self.last_news.elapsed() > start_cost / 2 {
            self.last_news = Instant::now();
            return 2 * workers;
        }
        let recent = &self.rates[self.rates.len().saturating_sub(32)..];
        let backlog_us = recent.iter().sum::<f64>() / recent.len().max(1) as f64 * self.waiting_weight as f64;
        (backlog_us / (PAYBACK * start_cost.as_micros().max(1) as f64)) as usize
    }
}
