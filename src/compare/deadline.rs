//! Asks the precise reference, and gives up on it after a while. Its library adds digits until it can
//! round, which for an exact result is for ever, and it cannot be interrupted. So it works on a thread
//! of its own, which is left behind if it does not answer.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::plan::{Column, Family, Precise, Sweep};

/// An answer takes milliseconds at most.
const LIMIT: Duration = Duration::from_secs(30);
/// The wait is counted in slices, so that a suspended run loses only one of them.
const SLICES: u32 = 100;

type Calculation = Box<dyn FnOnce() + Send>;

thread_local! {
    static CALCULATOR: RefCell<Option<Sender<Calculation>>> = const { RefCell::new(None) };
}

/// The precise reference gave no answer. That is a fault of clcheck's, and says nothing of the driver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its own reference gave no answer for the arguments {arguments}")]
pub struct NoReference {
    arguments: String,
}

/// One for each sweep. After one missed answer it asks no more.
pub(super) struct TimedReference {
    limit: Duration,
    failure: OnceLock<NoReference>,
}

impl Default for TimedReference {
    fn default() -> Self {
        Self::within(LIMIT)
    }
}

impl TimedReference {
    pub fn within(limit: Duration) -> Self {
        Self { limit, failure: OnceLock::new() }
    }

    pub fn failure(&self) -> Option<&NoReference> {
        self.failure.get()
    }

    /// `None` if the function has no precise value there, or if there is a [`Self::failure`].
    pub fn precise(&self, sweep: &Sweep, family: Family, inputs: &[u64], output: usize) -> Option<Precise> {
        if self.failure().is_some() || !sweep.oracle.has_precise() {
            return None;
        }
        let ((reply, replies), oracle, row) = (mpsc::channel(), sweep.oracle.clone(), inputs.to_vec());
        start(Box::new(move || reply.send(oracle.precise(family, &row, output)).unwrap_or_default()));
        let mut waits = (0..SLICES).map(|_| replies.recv_timeout(self.limit / SLICES));
        if let Some(Ok(precise)) = waits.find(|wait| !matches!(wait, Err(RecvTimeoutError::Timeout))) {
            return precise;
        }
        CALCULATOR.set(None);
        let columns = Column::spread(&sweep.inputs);
        let values: Vec<String> =
            columns.iter().zip(inputs).map(|(it, &bits)| it.scalar.decimal(bits)).collect();
        self.failure.get_or_init(|| NoReference { arguments: values.join(", ") });
        None
    }
}

/// Hands a calculation to this thread's calculator. With no thread to be had it is dropped, which
/// its caller sees as no answer.
fn start(calculation: Calculation) {
    CALCULATOR.with_borrow_mut(|calculator| {
        let sender = calculator.get_or_insert_with(|| {
            let (sender, calculations) = mpsc::channel::<Calculation>();
            let work = move || calculations.into_iter().for_each(|calculate| calculate());
            drop(thread::Builder::new().name("reference".to_owned()).spawn(work));
            sender
        });
        drop(sender.send(calculation));
    });
}
