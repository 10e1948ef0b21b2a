//! The handle through which positions are looked up.

use std::{collections::BTreeSet, fmt, path::Path, sync::Arc};

use crate::{
    Answer, Error, Position, Sector, Value,
    board::Masks,
    ffi::{self, Request, Stored},
    rehearsal::Rehearsal,
    store::Store,
};

/// Sector files and tables, of any of the variants, ready to be probed from any thread.
///
/// [`Database::evaluate`] and [`Database::evaluate_turns`] answer from both. The calls that give a
/// [`Value`], such as [`Database::probe`] and [`Database::rank`], read sector files alone.
///
/// A clone is cheap, and shares what has been loaded. Separate handles share nothing.
/// Each file is opened and checked on first use, so a bad one gives errors for its own positions
/// only. Once a sector is in memory, a probe of it takes no lock and allocates nothing.
#[derive(Clone)]
pub struct Database {
    pub(crate) store: Arc<Store>,
    pub(crate) rehearsal: Option<Rehearsal>,
}

impl Database {
    pub(crate) fn over(store: Store) -> Database {
        Database { store: Arc::new(store), rehearsal: None }
    }

    /// The sectors that it has, in ascending order. Their files may not have been checked yet.
    pub fn sectors(&self) -> impl ExactSizeIterator<Item = Sector> {
        self.store.sectors()
    }

    /// Where that sector's file lies, if it is in a folder.
    pub fn path_of(&self, sector: Sector) -> Option<&Path> {
        self.store.slot(sector.0)?.path()
    }

    /// For each folder that has no file to read: what it has in their place, and what to do. Show
    /// these to the user.
    pub fn remarks(&self) -> &[String] {
        &self.store.remarks
    }

    /// Whether it has that sector.
    #[inline]
    pub fn contains(&self, sector: Sector) -> bool {
        self.store.slot(sector.0).is_some()
    }

    /// The sectors that it lacks among these and all that play can lead to from them, in
    /// ascending order.
    pub fn missing_from(&self, sectors: impl IntoIterator<Item = Sector>) -> Vec<Sector> {
        let (mut needed, mut unvisited) = (BTreeSet::new(), Vec::from_iter(sectors));
        while let Some(sector) = unvisited.pop() {
            if needed.insert(sector) {
                unvisited.extend(sector.successors());
            }
        }
        needed.into_iter().filter(|sector| !self.contains(*sector)).collect()
    }

    /// Checks a sector and brings it into memory now, whatever
    /// [`sector_size_limit`](crate::Options::sector_size_limit) is.
    ///
    /// # Errors
    ///
    /// If its file or `.secval` is bad, or it does not fit under the
    /// [`memory_limit`](crate::Options::memory_limit).
    pub fn preload(&self, sector: Sector) -> Result<Answer<()>, Error> {
        match self.store.slot(sector.0) {
            Some(slot) => self.store.in_memory(slot).map(|_| Answer::Known(())),
            None => Ok(Answer::NotCovered(sector)),
        }
    }

    /// The value of a position for the side to move.
    ///
    /// A finished game needs no sector. A pending removal is worth the best of its removals.
    ///
    /// # Errors
    ///
    /// If the file or `.secval` that holds the answer is damaged or cannot be read.
    #[inline]
    pub fn probe(&self, position: &Position) -> Result<Answer, Error> {
        if let Some((reader, Masks { mover, opponent })) = self.request(position)
            && let Ok(stored) = reader.probe(mover, opponent)
        {
            return Ok(Answer::Known(stored.value(reader.win_grade())));
        }
        self.probe_any(position)
    }

    /// Appends the answer of [`Database::probe`] for each position, of any sectors.
    ///
    /// It looks up 128 at a time and overlaps their memory reads, which pays most in large sectors.
    ///
    /// # Errors
    ///
    /// The first error. `answers` then ends with the position before it.
    pub fn probe_batch(
        &self,
        positions: &[Position],
        answers: &mut Vec<Answer>,
    ) -> Result<(), Error> {
        answers.reserve(positions.len());
        ffi::probe_many(
            positions,
            |position| self.request(position),
            |position, found| {
                answers.push(match found {
                    Some((stored, win)) => Answer::Known(stored.value(win)),
                    None => self.probe_any(position)?,
                });
                Ok(())
            },
        )
    }

    /// The lookup that answers a position, if it takes just one and its sector is in memory.
    #[inline]
    pub(crate) fn request(&self, position: &Position) -> Option<Request<'_>> {
        let reader =
            self.store.reader_in_memory(position.counts).filter(|_| !position.removal_pending)?;
        Some((reader, position.masks()))
    }

    /// The general route, on which all faster ones fall back. It is kept out of line, so that
    /// callers inline only the usual case.
    #[inline(never)]
    fn probe_any(&self, position: &Position) -> Result<Answer, Error> {
        let win = position.variant().win_grade();
        if !position.removal_pending {
            return Ok(self.settled(position)?.map(|stored| stored.value(win)));
        }
        let (mut best, mut missing) = (None, None);
        for removal in position.turns() {
            match self.settled(&position.after(removal))? {
                Answer::Known(child) => {
                    best = best.max(Some(child.value(win).of_turn_leading_here()))
                }
                Answer::NotCovered(sector) => missing = Some(sector),
            }
        }
        Ok(best_of_turns(best, missing).expect("a pending removal has a stone to remove"))
    }

    /// The entry of a position with no removal pending, or its like for a finished game.
    #[inline]
    pub(crate) fn settled(&self, position: &Position) -> Result<Answer<Stored>, Error> {
        // Blocked positions have entries too, so the rules are asked only when there is no file.
        match self.store.slot(position.counts) {
            Some(slot) => self.store.entry(slot, position).map(Answer::Known),
            None => Ok(without_sector(position)),
        }
    }
}

/// What the best known turn proves about its position, when another may lead to a missing sector.
pub(crate) fn best_of_turns(best: Option<Value>, missing: Option<Sector>) -> Option<Answer> {
    match (best, missing) {
        // Nothing beats a win in 1.
        (Some(best), Some(_)) if best.plies() == Some(1) && best.grade() > 0 => {
            Some(Answer::Known(best))
        }
        (_, Some(sector)) => Some(Answer::NotCovered(sector)),
        (best, None) => best.map(Answer::Known),
    }
}

fn without_sector(position: &Position) -> Answer<Stored> {
    match position.outcome() {
        Some(outcome) => Answer::Known(Stored::finished(position.variant(), outcome)),
        None => Answer::NotCovered(Sector(position.counts)),
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database")
            .field("sectors", &self.sectors().len())
            .field("tables", &self.tables().len())
            .finish_non_exhaustive()
    }
}
