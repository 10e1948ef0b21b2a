//! The part of the search with no limits that goes deep. A file's bounds on the distances, and the
//! outcomes, keep it to the few lines that matter.

use std::cmp::Reverse;

use super::search::{Proof, Search, Terms};
use crate::{
    error::Error,
    game::{Counts, Outcome, Position, Sector, Turn},
    tables::Distances,
};

/// A shorter search is quicker than asking a file.
const FEWEST_PLIES: u32 = 3;
/// Bounds the time and the memory that a file of nonsense can ask for.
const MOST_POSITIONS: usize = 3_000_000;

impl<'a> Search<'a> {
    /// The file that helps a winner with these counts, who is to move and has so many plies. A list of
    /// exact distances leaves only short searches, which cost less than its lookups would.
    pub(super) fn guide(&self, winner: Counts, plies: u32) -> Result<Option<Distances<'a>>, Error> {
        let tables = &self.database.store.tables;
        if plies < FEWEST_PLIES || tables.packed.is_empty() {
            return Ok(None);
        }
        Ok(tables.distances(Sector(winner))?.filter(|file| file.has_bands()))
    }

    /// [`Search::within`] for the winner, where `plies` are more than the file skips.
    pub(super) fn guided_attack(
        &mut self,
        file: Distances,
        position: &Position,
        plies: u32,
    ) -> Result<(Proof, u32), Error> {
        let has_room = self.positions_searched() < MOST_POSITIONS;
        let Some(reading) = self.reading(file, position)?.filter(|_| has_room) else {
            return Ok((Proof::Unknown, plies));
        };
        if plies >= reading.most {
            return Ok((self.has_outcome(position, Outcome::Win)?, reading.most));
        }
        let quick = self.within(Terms::Unlimited, position, Outcome::Win, file.skipped())?;
        if quick != Proof::TooLate {
            return Ok((quick, file.skipped()));
        }
        // A slow way to win has far more lines than the quickest, so shorter ones are sought first.
        let is_worth_trying = |tried: &u32| match reading.step {
            1 => tried % 2 == 1 || *tried == plies,
            step => (tried - reading.least).is_multiple_of(step),
        };
        for tried in (reading.least..=plies).filter(is_worth_trying) {
            let bounds = self.bounds_of(Terms::Unlimited, position);
            if tried > bounds.too_few {
                match self.attack(Terms::Unlimited, position, tried, bounds)? {
                    (Proof::TooLate, _) => {
                        self.learn(Terms::Unlimited, position, Proof::TooLate, tried)
                    }
                    found => return Ok(found),
                }
            }
        }
        Ok((Proof::TooLate, plies))
    }

    /// The loser's best among these moves. Most lines end at once, because the winner has let it escape.
    pub(super) fn guided_defence(
        &mut self,
        file: Distances,
        position: &Position,
        plies: u32,
        moves: impl Iterator<Item = Turn>,
    ) -> Result<Proof, Error> {
        match self.has_outcome(position, Outcome::Loss)? {
            Proof::Certain => {}
            other => return Ok(other),
        }
        if plies - 1 <= file.skipped() {
            return self.try_in_order(Terms::Unlimited, position, Outcome::Loss, plies, moves);
        }
        let mut slowest_first = Vec::new();
        for turn in moves {
            let key = Reverse(self.reading(file, &position.after(turn))?.map(|it| it.most));
            let place = slowest_first.partition_point(|&(other, _)| other <= key);
            slowest_first.insert(place, (key, turn));
        }
        let moves = slowest_first.into_iter().map(|(_, turn)| turn);
        self.try_in_order(Terms::Unlimited, position, Outcome::Loss, plies, moves)
    }
}
