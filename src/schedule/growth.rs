//! Decides how many workers are worth having. A CPU device gets them all, and a GPU as many as have
//! compiling to do.

use std::time::{Duration, Instant};

use crate::device::DeviceKind;

/// Enough to keep the device busy while one of them is being replaced.
const FIRST_GPU_WORKERS: usize = 3;

pub struct Growth {
    kind: DeviceKind,
    /// The quickest start seen: later ones have queued behind each other.
    start_cost: Option<Duration>,
    /// Microseconds of compiling for each unit of weight, file by file.
    rates: Vec<f64>,
    waiting_weight: u64,
    last_news: Instant,
    quiet_until: Instant,
    last_calls: Option<Instant>,
}

impl Growth {
    pub fn new(kind: DeviceKind, waiting_weight: u64) -> Self {
        Self {
            kind,
            start_cost: None,
            rates: Vec::new(),
            waiting_weight,
            last_news: Instant::now(),
            quiet_until: Instant::now(),
            last_calls: None,
        }
    }

    /// A lane that waits for a new worker is not stuck, and more starts would only queue behind it.
    pub fn worker_starting(&mut self) {
        self.quiet_until = Instant::now() + 2 * self.start_cost.unwrap_or_default();
    }

    pub fn worker_started(&mut self, cost: Duration) {
        self.start_cost = Some(self.start_cost.map_or(cost, |known| known.min(cost)));
        (self.last_news, self.quiet_until) = (Instant::now(), Instant::now());
    }

    /// Tests of the host API wait for contexts, their own or a new worker's, and more workers would only queue for those.
    pub fn calls_returned(&mut self) {
        self.last_calls = Some(Instant::now());
    }

    /// `build_us` leaves out a worker's first build, which also loads the compiler.
    pub fn file_finished(&mut self, weight: u64, build_us: u64) {
        self.waiting_weight = self.waiting_weight.saturating_sub(weight);
        if build_us > 0 {
            self.rates.push(build_us as f64 / weight as f64);
        }
        self.last_news = Instant::now();
    }

    /// How many workers there should be, given that there are `workers`.
    pub fn wanted(&mut self, workers: usize) -> usize {
        if !self.kind.serialises_contexts() {
            return usize::MAX;
        }
        let Some(start_cost) = self.start_cost else { return FIRST_GPU_WORKERS };
        let is_making_calls = self.last_calls.is_some_and(|it| it.elapsed() < 10 * start_cost);
        // Every worker is stuck on something long, so the files behind them need new ones.
        if self.last_news.elapsed() > start_cost / 2 && Instant::now() > self.quiet_until && !is_making_calls
        {
            self.last_news = Instant::now();
            return 2 * workers;
        }
        let recent = &self.rates[self.rates.len().saturating_sub(32)..];
        let backlog_us = recent.iter().sum::<f64>() / recent.len().max(1) as f64 * self.waiting_weight as f64;
        // Each worker should have at least its own start-up cost left to compile.
        (backlog_us / start_cost.as_micros().max(1) as f64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_gets_more_workers_only_while_there_is_much_to_compile() {
        let wanted = |kind, build: Duration| {
            let mut growth = Growth::new(kind, 601);
            growth.worker_started(Duration::from_secs(400));
            growth.file_finished(1, build.as_micros() as u64);
            growth.wanted(FIRST_GPU_WORKERS)
        };
        assert_eq!(wanted(DeviceKind::Gpu, Duration::from_secs(1)), 1);
        assert_eq!(wanted(DeviceKind::Gpu, Duration::from_secs(11)), 16);
        assert_eq!(wanted(DeviceKind::Cpu, Duration::from_secs(1)), usize::MAX);
    }
}
