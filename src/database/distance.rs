//! The distance to the next removal, with no limits. Long ones are looked up, and short ones
//! searched for.

use std::{collections::hash_map::Entry, ops::RangeInclusive};

use super::search::{Proof, Search, Terms};
use crate::{
    error::Error,
    game::{Outcome, Position, Sector, Turn},
    tables::{DistanceFile, if_at_hand},
};

/// How far a win is searched in a sector that has no file of distances.
const REACH_WITHOUT_FILE: u32 = 3;
const GAPS_A_DISTANCE: u32 = 8;

/// What a file of distances says of a won position.
#[derive(Clone, Copy)]
pub(super) enum Listed {
    Long(u32),
    /// It is not in the file, or there is no file.
    No,
    NotAtHand,
}

impl<'a> Search<'a> {
    /// That of a position with that outcome. A draw has none.
    pub(super) fn distance(
        &mut self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<Option<u32>, Error> {
        let plies = self.distance_among(position, outcome, 0..=u32::MAX)?;
        self.distances.extend(plies.map(|plies| (position.without_clock(), plies)));
        Ok(plies)
    }

    /// That of a turn with that outcome, counting the turn itself.
    pub(super) fn distance_of_turn(
        &mut self,
        position: &Position,
        turn: Turn,
        outcome: Outcome,
    ) -> Result<Option<u32>, Error> {
        if turn.restarts_the_clock() {
            return Ok((outcome != Outcome::Draw).then_some(1));
        }
        Ok(self.distance(&position.after(turn), -outcome)?.map(|plies| plies + 1))
    }

    /// The distance, or the nearer end of `range` if it lies outside. A narrow range spares most of
    /// the search.
    pub(super) fn distance_among(
        &mut self,
        position: &Position,
        outcome: Outcome,
        range: RangeInclusive<u32>,
    ) -> Result<Option<u32>, Error> {
        let (least, most) = range.into_inner();
        self.gaps_left = GAPS_A_DISTANCE;
        let plies = if outcome == Outcome::Draw {
            None
        } else if let Some(&plies) = self.distances.get(&position.without_clock()) {
            Some(plies)
        } else if position.outcome().is_some() {
            Some(0)
        } else if position.turns().all(Turn::restarts_the_clock) {
            Some(1)
        } else if position.counts.is_last_stage()
            && let Some(value) = self.database.exact_value(position)?.known()
        {
            value.plies()
        } else if outcome == Outcome::Win {
            self.of_longest_win(&[*position], least, most)?
        } else {
            let moves = position.turns().filter(|turn| !turn.restarts_the_clock());
            let children = Vec::from_iter(moves.map(|turn| position.after(turn)));
            let [least, most] = [least, most].map(|plies| plies.saturating_sub(1));
            self.of_longest_win(&children, least, most)?.map(|plies| plies + 1)
        };
        Ok(plies.map(|plies| plies.clamp(least, most)))
    }

    /// The distance of a won position, if its sector's file lists it. That costs no search.
    pub(super) fn listed_distance(&mut self, position: &Position) -> Result<Option<u32>, Error> {
        Ok(match self.listed(self.file(position)?, position)? {
            Listed::Long(plies) => Some(plies),
            Listed::No | Listed::NotAtHand => None,
        })
    }

    fn file(&self, position: &Position) -> Result<Option<&'a DistanceFile>, Error> {
        self.database.store.tables.distances(Sector(position.counts))
    }

    /// The longest among won positions of one sector. It may stop at `least` or at `most`.
    fn of_longest_win(
        &mut self,
        wins: &[Position],
        least: u32,
        most: u32,
    ) -> Result<Option<u32>, Error> {
        let file = self.file(&wins[0])?;
        if file.is_some_and(|file| file.longest().unwrap_or(file.short()) <= least) {
            return Ok(Some(least));
        }
        let (mut longest, mut is_complete) = (None, true);
        for win in wins {
            match self.listed(file, win)? {
                Listed::Long(plies) if plies >= most => return Ok(Some(most)),
                Listed::Long(plies) => longest = longest.max(Some(plies)),
                Listed::No => {}
                Listed::NotAtHand => is_complete = false,
            }
        }
        if !is_complete || longest.is_some() {
            return Ok(longest.filter(|_| is_complete));
        }
        let mut plies = least.max(1);
        for win in wins {
            match self.of_short_win(win, file, plies, most)? {
                Some(own) => plies = own,
                None => return Ok(None),
            }
        }
        Ok(Some(plies))
    }

    /// For a win that the file does not list. It is `least` if the win takes no more than that.
    fn of_short_win(
        &mut self,
        position: &Position,
        file: Option<&DistanceFile>,
        least: u32,
        most: u32,
    ) -> Result<Option<u32>, Error> {
        // With a file, the longest search is spared: a win that is none of the others is that one.
        let (first, end) = match file {
            Some(file) => (least, file.short()),
            None => (least.min(REACH_WITHOUT_FILE), REACH_WITHOUT_FILE + 1),
        };
        for plies in first..end.min(most) {
            match self.within(Terms::Unlimited, position, Outcome::Win, plies)? {
                Proof::Never | Proof::TooLate => {}
                Proof::Unknown => return Ok(None),
                Proof::InTime | Proof::Certain => return Ok(Some(plies.max(least))),
            }
        }
        Ok((file.is_some() || most <= end).then_some(end.min(most).max(least)))
    }

    /// It is asked for the limits, for the position's distance and for a turn's, and read once.
    fn listed(
        &mut self,
        file: Option<&DistanceFile>,
        position: &Position,
    ) -> Result<Listed, Error> {
        let Some(file) = file else { return Ok(Listed::No) };
        let tables = &self.database.store.tables;
        Ok(match self.listed.entry(position.without_clock()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                *place.insert(match if_at_hand(tables.long_win(file, position))? {
                    Some(Some(plies)) => Listed::Long(plies),
                    Some(None) => Listed::No,
                    None => Listed::NotAtHand,
                })
            }
        })
    }
}
