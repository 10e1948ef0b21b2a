//! The part of the search with no limits that goes deep. A file's bounds on the distances, and the
//! outcomes, keep it to the few lines that matter.

use std::cmp::Reverse;

use super::search::{Proof, Search, Terms};
use crate::{
    error::Error,
    game::{Outcome, Position, Turn},
    tables::Distances,
};

impl Search<'_> {
    /// [`Search::within`] for the winner, where `plies` are more than the file skips.
    pub(super) fn guided_attack(
        &mut self,
        file: Distances,
        position: &Position,
        plies: u32,
    ) -> Result<(Proof, u32), Error> {
        let Some(reading) = self.reading(file, position)? else {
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

    /// The loser's moves, where the winner then has more plies than the file skips. Those that may
    /// hold out the longest come first.
    pub(super) fn slowest_first(
        &mut self,
        file: Distances,
        position: &Position,
    ) -> Result<Vec<Turn>, Error> {
        let mut moves = Vec::new();
        for turn in position.turns_by_promise().filter(|turn| !turn.restarts_the_clock()) {
            let reading = self.reading(file, &position.after(turn))?;
            let key = Reverse(reading.map(|reading| reading.most));
            moves.insert(moves.partition_point(|(other, _)| *other <= key), (key, turn));
        }
        Ok(moves.into_iter().map(|(_, turn)| turn).collect())
    }
}
