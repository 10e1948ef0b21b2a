//! The tables of one database, and the short search that answers what they leave out.

use std::collections::{BTreeMap, BTreeSet};

use once_cell::sync::OnceCell;

use super::{
    Distances, Judge, PackedFile, Table, cache::DecodedCache, distance_file::DistanceFile,
    distances::Holder, file::TableFile, if_at_hand, named::NamedSource, packed::PackedSector,
    search::best_of, table::Outcomes,
};
use crate::{
    error::Error,
    game::{Answer, Counts, Outcome, Position, Sector},
};

/// A search reaches stored tables within so many plies. That bounds the work of a probe.
pub(super) const DEEPEST_SEARCH: u32 = 3;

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
    /// It answers for every sector with this [essence](Counts::essence).
    essence: Counts,
    source: NamedSource,
    file: OnceCell<Box<F>>,
}

/// Ascending by essence.
type Slots<F> = Box<[Slot<F>]>;

fn slots<F>(sources: BTreeMap<Sector, NamedSource>) -> Slots<F> {
    let mut slots = Vec::<Slot<F>>::with_capacity(sources.len());
    // They are nearly in order, and a sort would add its code to an app.
    for (sector, source) in sources {
        let essence = sector.0.essence();
        let place = slots.partition_point(|slot| slot.essence <= essence);
        slots.insert(place, Slot { sector, essence, source, file: OnceCell::new() });
    }
    slots.into()
}

/// The sector's own file, or else that of another game which has the same table.
fn place_of<F>(slots: &[Slot<F>], sector: Sector) -> Option<usize> {
    let essence = sector.0.essence();
    let first = slots.partition_point(|slot| slot.essence < essence);
    let mut equal = (first..slots.len()).take_while(|&place| slots[place].essence == essence);
    equal.clone().find(|&place| slots[place].sector == sector).or_else(|| equal.next())
}

fn find<F>(slots: &[Slot<F>], sector: Sector) -> Option<&Slot<F>> {
    place_of(slots, sector).map(|place| &slots[place])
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
    /// They answer for the sectors that have no slot.
    pub(crate) packed: Box<[PackedFile]>,
    /// Ascending.
    sectors: Box<[Sector]>,
    cache: OnceCell<DecodedCache>,
    cache_limit: u64,
}

impl TableSet {
    pub(crate) fn new(
        sources: ByKind<NamedSource>,
        packed: Vec<PackedFile>,
        cache_limit: u64,
    ) -> TableSet {
        let mut sectors = BTreeSet::new();
        sectors.extend(sources.outcomes.keys());
        sectors.extend(packed.iter().flat_map(PackedFile::sectors));
        TableSet {
            outcomes: slots(sources.outcomes),
            distances: slots(sources.distances),
            packed: packed.into(),
            sectors: sectors.into_iter().collect(),
            cache: OnceCell::new(),
            cache_limit,
        }
    }

    pub(crate) fn sectors(&self) -> impl ExactSizeIterator<Item = Sector> {
        self.sectors.iter().copied()
    }

    fn packed_with(&self, sector: Sector) -> impl Iterator<Item = (&PackedFile, &PackedSector)> {
        self.packed.iter().filter_map(move |file| Some((file, file.sector(sector)?)))
    }

    /// The name of the file with that sector's table, if there is one.
    pub(crate) fn name_of(&self, sector: Sector) -> Option<&str> {
        Some(match find(&self.outcomes, sector) {
            Some(slot) => &slot.source.name,
            None => &self.packed_with(sector).next()?.0.source.name,
        })
    }

    pub(crate) fn table<'a>(
        &'a self,
        sector: Sector,
        judge: &'a dyn Judge,
    ) -> Result<Option<Table<'a>>, Error> {
        let outcomes = match find(&self.outcomes, sector) {
            Some(slot) => if_at_hand(slot.file())?.map(Outcomes::File),
            None => self.packed_with(sector).next().map(|(file, own)| Outcomes::Packed(file, own)),
        };
        Ok(outcomes.map(|outcomes| Table { sector, outcomes, set: self, judge }))
    }

    pub(crate) fn distances(&self, sector: Sector) -> Result<Option<Distances<'_>>, Error> {
        let Some(slot) = find(&self.distances, sector) else {
            return Ok(self.packed_distances(sector));
        };
        let open = || DistanceFile::open(slot.source.clone(), slot.sector).map(Box::new);
        let file = if_at_hand(slot.file.get_or_try_init(open))?;
        Ok(file.map(|file| Distances(Holder::File(file, self))))
    }

    fn packed_distances(&self, sector: Sector) -> Option<Distances<'_>> {
        self.packed_with(sector).find_map(|(file, own)| {
            Some(Distances(Holder::Packed(file, own, own.entry.distances.as_ref()?)))
        })
    }

    pub(super) fn cache(&self) -> &DecodedCache {
        self.cache.get_or_init(|| DecodedCache::new(self.cache_limit))
    }

    pub(crate) fn has_distances(&self, sector: Sector) -> bool {
        find(&self.distances, sector).is_some() || self.packed_distances(sector).is_some()
    }

    pub(crate) fn clear_cache(&self) {
        if let Some(cache) = self.cache.get() {
            cache.clear();
        }
        self.packed.iter().for_each(PackedFile::clear_cache);
    }

    /// The outcome of a position with no removal pending. One beyond a bound may be given as that
    /// bound. Where a table is searched, two neighbouring bounds spare most of the lookups.
    pub(crate) fn outcome_between(
        &self,
        position: &Position,
        bounds: [Outcome; 2],
        judge: &dyn Judge,
    ) -> Result<Answer<Outcome>, Error> {
        self.search(position, bounds, DEEPEST_SEARCH, judge)
    }

    /// The table file whose entry holds for a position, if one is at hand, and its place in the set.
    pub(super) fn file_with(
        &self,
        position: &Position,
    ) -> Result<Option<(usize, &TableFile)>, Error> {
        let is_an_entry = position.outcome().is_none() && position.is_as_stored();
        let Some(place) = place_of(&self.outcomes, Sector(position.counts)).filter(|_| is_an_entry)
        else {
            return Ok(None);
        };
        Ok(if_at_hand(self.file_at(place))?.map(|file| (place, file)))
    }

    pub(super) fn file_at(&self, place: usize) -> Result<&TableFile, Error> {
        self.outcomes[place].file()
    }

    /// Whether a table that stores nothing can be searched from there.
    pub(super) fn may_search(position: &Position, plies_left: u32) -> bool {
        let sector = Sector(position.counts);
        plies_left > 0 && !(sector.has_moves() && sector.move_limit().is_some())
    }

    pub(super) fn search(
        &self,
        position: &Position,
        bounds: [Outcome; 2],
        plies_left: u32,
        judge: &dyn Judge,
    ) -> Result<Answer<Outcome>, Error> {
        if let Some(outcome) = position.outcome() {
            return Ok(Answer::Known(outcome));
        }
        if !position.is_as_stored() {
            return judge.judge(position, bounds);
        }
        let sector = Sector(position.counts);
        let Some(slot) = find(&self.outcomes, sector) else {
            return match self.packed_with(sector).next() {
                Some((file, _)) => file.outcome_between(position, bounds, judge),
                None => Ok(Answer::NotCovered(sector)),
            };
        };
        let Some(file) = if_at_hand(slot.file())? else {
            return Ok(Answer::NotCovered(sector));
        };
        if let Some(model) = &file.model {
            let outcome = self.cache().outcome(file, model, file.numbering.number(position));
            let outcome = if_at_hand(outcome)?;
            return Ok(outcome.map_or(Answer::NotCovered(sector), Answer::Known));
        }
        if !TableSet::may_search(position, plies_left) {
            let cause = "it stores no outcomes, and nor do the tables that lead to it";
            return Err(slot.source.damaged(cause));
        }
        let turns = position.by_promise(position.turns(), Position::promise);
        best_of(position, turns, bounds, |after, bounds| {
            self.search(after, bounds, plies_left - 1, judge)
        })
    }
}
