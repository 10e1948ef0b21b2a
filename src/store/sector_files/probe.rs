//! The value of a position, from sector files alone.

use super::SectorFiles;
use crate::{
    error::Error,
    game::{Answer, Masks, Position, Sector, Value},
    sectors::{Request, Stored},
};

impl SectorFiles {
    /// A finished game needs no sector. A pending removal is worth the best of its removals.
    #[inline]
    pub(crate) fn probe(&self, position: &Position) -> Result<Answer, Error> {
        if let Some((reader, Masks { mover, opponent })) = self.request(position)
            && let Ok(stored) = reader.probe(mover, opponent)
        {
            return Ok(Answer::Known(stored.value(reader.win_grade())));
        }
        self.probe_any(position)
    }

    /// The lookup that answers a position, if it takes just one and its sector is in memory.
    #[inline]
    pub(crate) fn request(&self, position: &Position) -> Option<Request<'_>> {
        let reader =
            self.reader_in_memory(position.counts).filter(|_| !position.removal_pending)?;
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
                    best = best.max(Some(child.value(win).of_turn(position, removal)))
                }
                Answer::NotCovered(sector) => missing = Some(sector),
            }
        }
        Ok(best_of_turns(best, missing).expect("a pending removal has a stone to remove"))
    }

    /// The entry of a position with no removal pending, or its like for a finished game.
    #[inline]
    pub(super) fn settled(&self, position: &Position) -> Result<Answer<Stored>, Error> {
        // Blocked positions have entries too, so the rules are asked only when there is no file.
        match self.slot(position.counts) {
            Some(slot) => self.entry(slot, position).map(Answer::Known),
            None => Ok(without_sector(position)),
        }
    }
}

/// What the best known turn proves about its position, when another may lead to a missing sector.
pub(super) fn best_of_turns(best: Option<Value>, missing: Option<Sector>) -> Option<Answer> {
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
