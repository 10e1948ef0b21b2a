//! What a search may spend, and the limits on that.

use std::{fmt, ops::RangeInclusive, time::Duration};

use super::MctsError;

const SIMULATIONS: RangeInclusive<u32> = 1..=MOST_SIMULATIONS;
pub(super) const MOST_SIMULATIONS: u32 = 100_000_000;
const TIME: RangeInclusive<Duration> = Duration::from_micros(1)..=Duration::from_secs(3600);
const THREADS: RangeInclusive<usize> = 1..=256;
const ROLLOUT_PLIES: RangeInclusive<u32> = 0..=1000;
const CACHE_KIB: RangeInclusive<usize> = 16..=1 << 20;
/// The smallest holds the turns of any root.
const TREE_KIB: RangeInclusive<usize> = 32..=1 << 20;
const MOST_KIB_IN_ALL: usize = 16 << 20;
/// A thread's line, its list of turns and its share of the decision.
const WORKING_KIB: usize = 64;

/// When a search stops, unless it proves the root sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// After 1 to 100 million simulations, shared among the threads. The search is repeatable.
    Simulations(u32),
    /// After this time, which is at most an hour. The search is not repeatable.
    Time(Duration),
}

/// The settings of [`Mcts`](super::Mcts). Start from the default, and set what differs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MctsSettings {
    /// The default is 2,000 simulations.
    pub budget: Budget,
    /// From 1, the default, to 256. Each thread has a tree and a cache of its own.
    pub threads: usize,
    /// The plies after which a rollout is evaluated, up to 1,000. The default is 6.
    pub rollout_plies: u32,
    /// The size of a tree, from 32 KiB to 1 GiB. The default is 16 MiB. A full tree stops growing,
    /// and the search goes on.
    pub tree_kib: usize,
    /// Whether to keep each state's turns, their weights and its probe, as is the default. That does
    /// not change what the search finds.
    pub cache: bool,
    /// The size of a cache, from 16 KiB to 1 GiB. The default is 2 MiB. A full cache is emptied.
    pub cache_kib: usize,
    /// Whether to compute again whatever the cache answers, and fail if the two differ.
    pub check_cache: bool,
}

impl Default for MctsSettings {
    fn default() -> MctsSettings {
        MctsSettings {
            budget: Budget::Simulations(2_000),
            threads: 1,
            rollout_plies: 6,
            tree_kib: 16 << 10,
            cache: true,
            cache_kib: 2 << 10,
            check_cache: false,
        }
    }
}

impl MctsSettings {
    /// The most bytes that a searcher allocates, however long it searches: for each thread, the
    /// tree, the cache and 64 KiB. The game's record and the database's own memory come on top.
    pub fn memory_bound(&self) -> u64 {
        (self.kib_in_all() as u64).saturating_mul(1024)
    }

    fn kib_in_all(&self) -> usize {
        let cache = if self.cache { self.cache_kib } else { 0 };
        self.tree_kib.saturating_add(cache).saturating_add(WORKING_KIB).saturating_mul(self.threads)
    }

    pub(crate) fn check(&self) -> Result<(), MctsError> {
        match self.budget {
            Budget::Simulations(count) => within("simulations", count, SIMULATIONS, "")?,
            Budget::Time(time) => within("time", time, TIME, "")?,
        }
        within("threads", self.threads, THREADS, "")?;
        within("rollout", self.rollout_plies, ROLLOUT_PLIES, " plies")?;
        within("tree size", self.tree_kib, TREE_KIB, " KiB")?;
        within("cache size", self.cache_kib, CACHE_KIB, " KiB")?;
        if self.kib_in_all() > MOST_KIB_IN_ALL {
            let [wanted, most] = [self.kib_in_all(), MOST_KIB_IN_ALL].map(|kib| kib.div_ceil(1024));
            let cause = format!("their trees and caches would take {wanted} MiB, over {most} MiB");
            return Err(refusal("threads", cause));
        }
        Ok(())
    }
}

fn within<T: PartialOrd + fmt::Debug>(
    field: &'static str,
    value: T,
    range: RangeInclusive<T>,
    unit: &str,
) -> Result<(), MctsError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(refusal(field, format!("{value:?} is not from {least:?} to {most:?}{unit}")))
}

fn refusal(field: &'static str, cause: String) -> MctsError {
    MctsError::Setting { field, cause }
}
