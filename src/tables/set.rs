//! The tables of one database, and the short search that answers what they leave out.

use std::collections::BTreeMap;

use once_cell::sync::OnceCell;

use super::{
    Table, cache::DecodedCache, distance_file::DistanceFile, file::TableFile, if_at_hand,
    named::NamedSource,
};
use crate::{
    error::Error,
    game::{Answer, Outcome, Position, Sector},
};

/// A search reaches stored tables within so many plies. That bounds the work of a probe.
const DEEPEST_SEARCH: u32 = 3;

/// Something for each of a database's two kinds of table file.
pub(crate) struct ByKind<T> {
    pub(crate) outcomes: BTreeMap<Sector, T>,
    pub(crate) distances: BTreeMap<Sector, T>,
}

impl<T> Default for ByKind<T> {
    fn default() -> ByKind<T> {
        ByKind { outcomes: BTreeMap::new(), distances: BTreeMap::new() }
    }
}

/// A file that is opened on first use. A failure is not kept, so the next use tries again.
struct Slot<F> {
    sector: Sector,
    source: NamedSource,
    file: OnceCell<Box<F>>,
}

/// Ascending by sector.
type Slots<F> = Box<[Slot<F>]>;

fn slots<F>(sources: BTreeMap<Sector, NamedSource>) -> Slots<F> {
    let slot = |(sector, source)| Slot { sector, source, file: OnceCell::new() };
    sources.into_iter().map(slot).collect()
}

fn find<F>(slots: &[Slot<F>], sector: Sector) -> Option<&Slot<F>> {
    Some(&slots[slots.binary_search_by_key(&sector, |slot| slot.sector).ok()?])
}

impl Slot<TableFile> {
    fn file(&self) -> Result<&TableFile, Error> {
        let open = || TableFile::open(self.source.clone(), self.sector).map(Box::new);
        Ok(self.file.get_or_try_init(open)?)
    }
}

pub(crate) struct TableSet {
    outcomes: Slots<TableFile>,
    distances: Slots<DistanceFile>,
    cache: OnceCell<DecodedCache>,
    cache_limit: u64,
}

impl TableSet {
    pub(crate) fn new(sources: ByKind<NamedSource>, cache_limit: u64) -> TableSet {
        TableSet {
            outcomes: slots(sources.outcomes),
            distances: slots(sources.distances),
            cache: OnceCell::new(),
            cache_limit,
        }
    }

    pub(crate) fn sectors(&self) -> impl ExactSizeIterator<Item = Sector> {
        self.outcomes.iter().map(|slot| slot.sector)
    }

    /// The name of that sector's table, if there is one.
    pub(crate) fn name_of(&self, sector: Sector) -> Option<&str> {
        Some(&find(&self.outcomes, sector)?.source.name)
    }

    pub(crate) fn table(&self, sector: Sector) -> Result<Option<Table<'_>>, Error> {
        let Some(slot) = find(&self.outcomes, sector) else { return Ok(None) };
        Ok(if_at_hand(slot.file())?.map(|file| Table { file, set: self }))
    }

    pub(crate) fn distances(&self, sector: Sector) -> Result<Option<&DistanceFile>, Error> {
        let Some(slot) = find(&self.distances, sector) else { return Ok(None) };
        let open = || DistanceFile::open(slot.source.clone(), sector).map(Box::new);
        Ok(if_at_hand(slot.file.get_or_try_init(open))?.map(Box::as_ref))
    }

    /// What one of its files of distances says of a position.
    pub(crate) fn long_win(
        &self,
        file: &DistanceFile,
        position: &Position,
    ) -> Result<Option<u32>, Error> {
        self.cache().long_win(file, position)
    }

    fn cache(&self) -> &DecodedCache {
        self.cache.get_or_init(|| DecodedCache::new(self.cache_limit))
    }

    pub(crate) fn has_distances(&self, sector: Sector) -> bool {
        find(&self.distances, sector).is_some()
    }

    pub(crate) fn clear_cache(&self) {
        if let Some(cache) = self.cache.get() {
            cache.clear();
        }
    }

    /// The outcome of a position with no removal pending.
    pub(crate) fn outcome(&self, position: &Position) -> Result<Answer<Outcome>, Error> {
        self.outcome_between(position, [Outcome::Loss, Outcome::Win])
    }

    /// The same, but one beyond a bound may be given as that bound. Where a table is searched, two
    /// neighbouring bounds spare most of the lookups.
    pub(crate) fn outcome_between(
        &self,
        position: &Position,
        bounds: [Outcome; 2],
    ) -> Result<Answer<Outcome>, Error> {
        self.search(position, bounds, DEEPEST_SEARCH)
    }

    /// Alpha-beta: the answer is exact between the two bounds, and beyond one it may stop at it.
    fn search(
        &self,
        position: &Position,
        [least, enough]: [Outcome; 2],
        plies_left: u32,
    ) -> Result<Answer<Outcome>, Error> {
        if let Some(outcome) = position.outcome() {
            return Ok(Answer::Known(outcome));
        }
        let sector = Sector(position.counts);
        let Some(slot) = find(&self.outcomes, sector) else {
            return Ok(Answer::NotCovered(sector));
        };
        let Some(file) = if_at_hand(slot.file())? else {
            return Ok(Answer::NotCovered(sector));
        };
        if let Some(model) = &file.model {
            let outcome = self.cache().outcome(file, model, file.numbering.number(position));
            let outcome = if_at_hand(outcome)?;
            return Ok(outcome.map_or(Answer::NotCovered(sector), Answer::Known));
        }
        if plies_left == 0 {
            let cause = "it stores no outcomes, and nor do the tables that lead to it";
            return Err(slot.source.damaged(cause));
        }

        let (mut best, mut missing) = (least, None);
        for turn in position.turns_by_promise() {
            match self.search(&position.after(turn), [-enough, -best], plies_left - 1)? {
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
