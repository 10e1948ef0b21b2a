//! The caller's view of a run: progress comes out, and a wish to stop goes in.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use crate::{Error, ErrorKind};

/// How far [`Solver::run`](crate::Solver::run) or [`Packer::run`](crate::Packer::run) has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolverProgress {
    /// The share of this run's work that is done. It never falls, and ends at 1.
    pub share: f64,
    /// A guess from the speed so far. There is none in the first moments.
    pub time_left: Option<Duration>,
    /// The tables that this run has written, or packed.
    pub tables_written: usize,
}

pub(super) struct Watch<'a> {
    command: &'static str,
    cancelled: &'a AtomicBool,
    report: &'a (dyn Fn(SolverProgress) + Sync),
    started: Instant,
    whole_cost: u64,
    state: Mutex<Account>,
}

#[derive(Default)]
struct Account {
    done: u64,
    /// Where the part in hand ends. Its cost is a guess, so progress waits there if it takes longer.
    part_end: u64,
    tables_written: usize,
}

impl<'a> Watch<'a> {
    pub(super) fn new(
        command: &'static str,
        cancelled: &'a AtomicBool,
        report: &'a (dyn Fn(SolverProgress) + Sync),
        whole_cost: u64,
    ) -> Watch<'a> {
        Watch {
            command,
            cancelled,
            report,
            started: Instant::now(),
            whole_cost,
            state: Mutex::default(),
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self.cancelled.load(Relaxed) {
            true => Err(Error::new(
                ErrorKind::Cancelled,
                self.command,
                "stopped; a new run goes on from here",
            )),
            false => Ok(()),
        }
    }

    /// Ends the part in hand, and begins one of that cost.
    pub(super) fn begin_part(&self, cost: u64) {
        self.update(|state| (state.done, state.part_end) = (state.part_end, state.part_end + cost));
    }

    pub(super) fn advance(&self, cost: u64) {
        self.update(|state| state.done = state.part_end.min(state.done + cost));
    }

    pub(super) fn table_written(&self) {
        self.update(|state| state.tables_written += 1);
    }

    /// Reports under the lock, so that reports come one at a time and in order.
    fn update(&self, change: impl FnOnce(&mut Account)) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut state);
        let share =
            if self.whole_cost == 0 { 1.0 } else { state.done as f64 / self.whole_cost as f64 };
        let time_left =
            (share >= 0.01).then(|| self.started.elapsed().mul_f64((1.0 - share) / share));
        (self.report)(SolverProgress { share, time_left, tables_written: state.tables_written });
    }
}
