//! The distance to the next removal, with no limits. A file gives it, or bounds within which it is
//! searched for.

use std::{cmp::Reverse, ops::RangeInclusive};

use super::search::{Proof, Search, Terms};
use crate::{
    error::Error,
    game::{Outcome, Position, Sector, Turn},
    tables::{Distances, Reading, if_at_hand},
};

/// How far a win is searched in a sector that has no file of distances.
const REACH_WITHOUT_FILE: u32 = 3;
const GAPS_A_DISTANCE: u32 = 8;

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
        let (position, (least, most)) = (&position.without_clock(), range.into_inner());
        self.gaps_left = GAPS_A_DISTANCE;
        let plies = if outcome == Outcome::Draw {
            None
        } else if let Some(&plies) = self.distances.get(position) {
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
        let Some(file) = self.file(position)? else { return Ok(None) };
        Ok(self.reading(file, position)?.and_then(Reading::exact))
    }

    fn file(&self, position: &Position) -> Result<Option<Distances<'a>>, Error> {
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
        if file.is_some_and(|file| file.longest() <= least) && !wins.iter().any(Position::has_bans)
        {
            return Ok(Some(least));
        }
        let (mut readings, mut is_complete) = (Vec::with_capacity(wins.len()), true);
        for win in wins {
            let reading = match file {
                Some(file) => self.reading(file, win)?,
                None => Some(Reading::up_to(u32::MAX)),
            };
            match reading {
                Some(reading) if reading.exact() >= Some(most) => return Ok(Some(most)),
                Some(reading) => readings.push((win, reading)),
                None => is_complete = false,
            }
        }
        if !is_complete {
            return Ok(None);
        }
        // The longest spares the search of all that are surely no longer.
        let longest = (0..readings.len()).min_by_key(|&place| Reverse(readings[place].1.most));
        readings.swap(0, longest.unwrap_or(0));
        let mut plies = least.max(1);
        for (win, reading) in readings {
            match self.of_win(win, reading, plies, most)? {
                Some(own) => plies = own,
                None => return Ok(None),
            }
        }
        Ok(Some(plies))
    }

    /// It is `least` if the win takes no more than that, and may stop at `most`.
    fn of_win(
        &mut self,
        position: &Position,
        mut reading: Reading,
        least: u32,
        most: u32,
    ) -> Result<Option<u32>, Error> {
        if reading.most <= least || most <= least {
            return Ok(Some(least));
        }
        if reading.unless_within > 0 {
            match self.within(Terms::Unlimited, position, Outcome::Win, reading.unless_within)? {
                Proof::Never | Proof::TooLate => {}
                Proof::Unknown => return Ok(None),
                Proof::InTime | Proof::Certain => reading = Reading::up_to(reading.unless_within),
            }
        }
        // With a file, the longest search is spared: a win that is none of the others is that one.
        let has_file = reading.most != u32::MAX;
        let (first, end) = match has_file {
            true => (least.max(reading.least), reading.most),
            false => (least.min(REACH_WITHOUT_FILE), REACH_WITHOUT_FILE + 1),
        };
        for plies in first..end.min(most) {
            match self.within(Terms::Unlimited, position, Outcome::Win, plies)? {
                Proof::Never | Proof::TooLate => {}
                Proof::Unknown => return Ok(None),
                Proof::InTime | Proof::Certain => return Ok(Some(plies.max(least))),
            }
        }
        Ok((has_file || most <= end).then_some(end.min(most).max(least)))
    }

    /// It is asked for the limits, for the position's distance and for a turn's, and read once. There
    /// is none if its bytes are not at hand.
    pub(super) fn reading(
        &mut self,
        file: Distances,
        position: &Position,
    ) -> Result<Option<Reading>, Error> {
        let position = position.without_clock();
        if let Some(&known) = self.readings.get(&position) {
            return Ok(known);
        }
        let reading = match position.has_bans() {
            true => self.quickest_turn(&position)?.map(Reading::exactly),
            false => if_at_hand(file.read(&position))?,
        };
        self.readings.insert(position, reading);
        Ok(reading)
    }

    /// No file holds a position with a ban, so its distance is that of its quickest winning turn.
    fn quickest_turn(&mut self, position: &Position) -> Result<Option<u32>, Error> {
        let (mut quickest, mut turns) = (u32::from(u16::MAX), Vec::from_iter(position.turns()));
        // A removal that wins spares the searches of all other turns.
        turns.sort_by_key(|turn| !turn.restarts_the_clock());
        for turn in turns {
            let after = position.after(turn).without_clock();
            match self.has_outcome(&after, Outcome::Loss)? {
                Proof::Unknown => return Ok(None),
                Proof::Never => {}
                _ if turn.restarts_the_clock() => return Ok(Some(1)),
                _ => match self.distance_among(&after, Outcome::Loss, 0..=quickest - 1)? {
                    Some(plies) => quickest = plies + 1,
                    None => return Ok(None),
                },
            }
        }
        Ok(Some(quickest))
    }
}
