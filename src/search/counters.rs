//! Statistics on probes.

use std::{cell::Cell, iter::Sum};

/// Counts one thread's probes and hits. An engine that has none pays nothing.
///
/// It cannot be shared between threads, so it cannot be contended: give each its own, and
/// [`sum`](Iterator::sum) them afterwards.
///
/// ```
/// use malom_db::search::{Counters, Prober};
/// use malom_db::{Position, Variant};
///
/// let (prober, counters) = (Prober::default(), Counters::default());
/// let wdl = counters.count(prober.probe(&Position::start(Variant::Standard)));
/// assert_eq!((wdl, counters.probes(), counters.hits()), (None, 1, 0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    probes: Cell<u64>,
    hits: Cell<u64>,
}

impl Counters {
    /// Counts a probe's result, and passes it on.
    #[inline]
    pub fn count<T>(&self, result: Option<T>) -> Option<T> {
        self.probes.set(self.probes() + 1);
        self.hits.set(self.hits() + u64::from(result.is_some()));
        result
    }

    /// All probes.
    #[inline]
    pub fn probes(&self) -> u64 {
        self.probes.get()
    }

    /// The probes that gave an answer.
    #[inline]
    pub fn hits(&self) -> u64 {
        self.hits.get()
    }
}

impl Sum for Counters {
    fn sum<I: Iterator<Item = Counters>>(threads: I) -> Counters {
        threads.fold(Counters::default(), |total, thread| Counters {
            probes: Cell::new(total.probes() + thread.probes()),
            hits: Cell::new(total.hits() + thread.hits()),
        })
    }
}
