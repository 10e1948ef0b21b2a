//! The tables of one database, and the short search that answers what they leave out.

use once_cell::sync::OnceCell;

use super::{cache::UnitCache, distance_file::DistanceFile, file::TableFile, named::NamedSource};
use crate::{
    Answer, Error, Outcome, Position, Sector,
    rehearsal::{Rehearsal, if_arrived},
};

/// A search reaches stored tables within so many plies. That bounds the work of a probe.
const DEEPEST_SEARCH: u32 = 3;

/// A file that is opened on first use.
pub(crate) struct TableSlot<F = TableFile> {
    pub(crate) sector: Sector,
    pub(crate) source: NamedSource,
    file: OnceCell<Box<F>>,
    /// The first error that a searcher's probe met here. Searchers then leave the file alone.
    pub(crate) damage: OnceCell<Error>,
}

/// Ascending by sector.
type Slots<F> = Box<[TableSlot<F>]>;

fn slots<F>(sources: impl Iterator<Item = (Sector, NamedSource)>) -> Slots<F> {
    let slot = |(sector, source)| TableSlot {
        sector,
        source,
        file: OnceCell::new(),
        damage: OnceCell::new(),
    };
    sources.map(slot).collect()
}

fn find<F>(slots: &[TableSlot<F>], sector: Sector) -> Option<&TableSlot<F>> {
    Some(&slots[slots.binary_search_by_key(&sector, |slot| slot.sector).ok()?])
}

impl TableSlot {
    pub(super) fn file(&self) -> Result<&TableFile, Error> {
        let open = || TableFile::open(self.source.clone(), self.sector).map(Box::new);
        Ok(self.file.get_or_try_init(open)?)
    }
}

pub(crate) struct TableSet {
    pub(crate) slots: Slots<TableFile>,
    distances: Slots<DistanceFile>,
    cache: OnceCell<UnitCache>,
    cache_limit: u64,
}

impl TableSet {
    /// The sources of outcomes and of distances, each ascending by sector.
    pub(crate) fn new(
        [outcomes, distances]: [impl Iterator<Item = (Sector, NamedSource)>; 2],
        cache_limit: u64,
    ) -> TableSet {
        TableSet {
            slots: slots(outcomes),
            distances: slots(distances),
            cache: OnceCell::new(),
            cache_limit,
        }
    }

    pub(crate) fn slot(&self, sector: Sector) -> Option<&TableSlot> {
        find(&self.slots, sector)
    }

    pub(crate) fn distances(&self, sector: Sector) -> Result<Option<&DistanceFile>, Error> {
        let Some(slot) = find(&self.distances, sector) else { return Ok(None) };
        let open = || DistanceFile::open(slot.source.clone(), sector).map(Box::new);
        Ok(Some(slot.file.get_or_try_init(open)?))
    }

    pub(crate) fn clear_cache(&self) {
        if let Some(cache) = self.cache.get() {
            cache.clear();
        }
    }

    /// The outcome of a position with no removal pending.
    pub(crate) fn outcome(&self, position: &Position) -> Result<Answer<Outcome>, Error> {
        self.outcome_in(position, None)
    }

    /// The same. In a rehearsal, what has not arrived is not covered.
    pub(crate) fn outcome_in(
        &self,
        position: &Position,
        rehearsal: Option<Rehearsal>,
    ) -> Result<Answer<Outcome>, Error> {
        self.search(position, [Outcome::Loss, Outcome::Win], DEEPEST_SEARCH, rehearsal)
    }

    /// Alpha-beta: the answer is exact between the two bounds, and beyond one it may stop at it.
    fn search(
        &self,
        position: &Position,
        [least, enough]: [Outcome; 2],
        plies_left: u32,
        rehearsal: Option<Rehearsal>,
    ) -> Result<Answer<Outcome>, Error> {
        if let Some(outcome) = position.outcome() {
            return Ok(Answer::Known(outcome));
        }
        let sector = Sector(position.counts);
        let Some(slot) = self.slot(sector) else { return Ok(Answer::NotCovered(sector)) };
        let Some(file) = if_arrived(slot.file(), rehearsal)? else {
            return Ok(Answer::NotCovered(sector));
        };
        if let Some(model) = &file.model {
            let cache = self.cache.get_or_init(|| UnitCache::new(self.cache_limit));
            let outcome = cache.outcome(file, model, file.numbering.number(position));
            let outcome = if_arrived(outcome, rehearsal)?;
            return Ok(outcome.map_or(Answer::NotCovered(sector), Answer::Known));
        }
        if plies_left == 0 {
            let cause = "it stores no outcomes, and nor do the tables that lead to it";
            return Err(slot.source.damaged(cause));
        }

        // A removal is the likeliest turn to be good enough.
        let removing = position.turns().filter(|turn| turn.removal().is_some());
        let quiet = position.turns().filter(|turn| turn.removal().is_none());
        let (mut best, mut missing) = (least, None);
        for turn in removing.chain(quiet) {
            match self.search(&position.after(turn), [-enough, -best], plies_left - 1, rehearsal)? {
                Answer::Known(outcome) => best = best.max(-outcome),
                Answer::NotCovered(sector) => missing = Some(sector),
            }
            if best >= enough {
                return Ok(Answer::Known(best));
            }
        }
        Ok(missing.map_or(Answer::Known(best), Answer::NotCovered))
    }
}
