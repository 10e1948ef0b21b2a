//! Whether a win outlives a game's limits. Mostly a distance tells. The search takes over where the
//! quickest win is too long to be sure of, or leads through a position that has come twice.

use super::{
    Evaluation,
    search::{Proof, Search, Terms},
};
use crate::{
    error::Error,
    game::{Answer, Outcome, Position, Turn, Wdl},
};

/// The longest stretch without a removal that is searched.
const HORIZON: u32 = 200;
/// A table's distance takes about as long as so many turns that a sector file answers.
const EFFORT_OF_A_DISTANCE: u32 = 250;

impl Search<'_> {
    /// Whether any limit can touch a win.
    pub(super) fn has_limits(&self) -> bool {
        self.limits.plies.is_some() || !self.drawing.is_empty()
    }

    /// Whether the winner still wins from a position with that outcome, with the plies that it has
    /// left.
    pub(super) fn under_limits(
        &mut self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<Proof, Error> {
        if let Some(proof) = self.without_search(position, outcome)? {
            return Ok(proof);
        }
        let left = self.limits.plies_left(position).filter(|&left| left <= HORIZON);
        Ok(match self.within(Terms::Limited, position, outcome, left.unwrap_or(HORIZON))? {
            Proof::TooLate if left.is_none() => Proof::Unknown,
            proof => proof,
        })
    }

    /// The same, if the quickest win settles it.
    pub(super) fn without_search(
        &mut self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<Option<Proof>, Error> {
        if self.drawing.contains(&position.without_clock()) {
            return Ok(Some(Proof::Never));
        }
        self.by_the_files(position, outcome, self.limits.plies_left(position))
    }

    /// The fewest plies with which a proven win is still proven. It falls with every turn of a
    /// winner who keeps it least, so that winner never repeats a position.
    pub(super) fn plies_needed(
        &mut self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<u32, Error> {
        let mut too_few = 0;
        let mut enough = self.limits.plies_left(position).unwrap_or(HORIZON).min(HORIZON);
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            if self.within(Terms::Limited, position, outcome, middle)? >= Proof::InTime {
                enough = middle;
            } else {
                too_few = middle;
            }
        }
        Ok(enough)
    }

    pub(super) fn by_the_files(
        &mut self,
        position: &Position,
        outcome: Outcome,
        left: Option<u32>,
    ) -> Result<Option<Proof>, Error> {
        // What is left stands in for the clock.
        let position = &position.without_clock();
        let found = match self.database.evaluate(position)? {
            Answer::Known(found) if found.outcome() == outcome => found,
            Answer::Known(_) => return Ok(Some(Proof::Never)),
            Answer::NotCovered(_) => return Ok(Some(Proof::Unknown)),
        };
        let Some(value) = found.value() else { return self.by_distance(position, outcome, left) };
        let wdl = self.limits.judge(position, value, left);
        if wdl.certain() == Some(outcome) {
            return Ok((!self.meets_a_repetition(position, found)?).then_some(Proof::Certain));
        }
        let is_too_late =
            wdl == Wdl::Draw || outcome == Outcome::Win && self.listed_distance(position)? > left;
        Ok(is_too_late.then_some(Proof::TooLate))
    }

    /// For a position that only a table covers.
    fn by_distance(
        &mut self,
        position: &Position,
        outcome: Outcome,
        left: Option<u32>,
    ) -> Result<Option<Proof>, Error> {
        if !self.distances.contains_key(&position.without_clock()) {
            self.effort_left = self.effort_left.saturating_sub(EFFORT_OF_A_DISTANCE);
        }
        // A table is exact under its game's own limit.
        let own_limit = position.counts.limit().map_or(u32::MAX, u32::from);
        if let Some(left) = left.filter(|&left| left < own_limit) {
            let around = left.saturating_sub(1)..=left.saturating_add(1);
            let is_the_winners_ply = (left % 2 == 1) == (outcome == Outcome::Win);
            let may_end_in_a_block = position.counts.may_end_in_a_block() && is_the_winners_ply;
            match self.distance_among(position, outcome, around)? {
                None => return Ok(Some(Proof::Unknown)),
                Some(plies) if plies > left => return Ok(Some(Proof::TooLate)),
                // On the last ply a mill wins and a block draws, and a distance does not say which.
                Some(plies) if plies == left && may_end_in_a_block => return Ok(None),
                Some(_) => {}
            }
        }
        if self.meets_a_repetition(position, Evaluation::of_table(outcome))? {
            return Ok(None);
        }
        let is_last_test =
            self.limits.are_part_of(position.counts) || position.counts.is_last_stage();
        Ok(Some(if is_last_test { Proof::Certain } else { Proof::InTime }))
    }

    /// Whether the quickest win may lead through a position that draws. Each of its plies moves one
    /// stone and shortens the win, so such a position must be near enough, and quicker by as much.
    fn meets_a_repetition(
        &mut self,
        position: &Position,
        found: Evaluation,
    ) -> Result<bool, Error> {
        for place in 0..self.drawing.len() {
            let drawing = self.drawing[place];
            let Some(moves) = moves_between(position, &drawing) else { continue };
            let Some(there) = self.database.evaluate(&drawing)?.known() else { return Ok(true) };
            let has_same_mover = drawing.side_to_move == position.side_to_move;
            if there.outcome() != if has_same_mover { found.outcome() } else { -found.outcome() } {
                continue;
            }
            let (own, its) = match found.value() {
                Some(value) => (value.plies(), there.value().and_then(|value| value.plies())),
                None => (
                    self.distance(position, found.outcome())?,
                    self.distance(&drawing, there.outcome())?,
                ),
            };
            if own.is_none_or(|own| its.unwrap_or(0) + moves.max(1) <= own) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The mover's best moves come first, since they are the likeliest to settle a search.
    pub(super) fn likeliest_first(
        &mut self,
        position: &Position,
        outcome: Outcome,
        moves: impl Iterator<Item = Turn>,
    ) -> Result<Vec<Turn>, Error> {
        let mut lengths = Vec::new();
        for turn in moves {
            let after = position.after(turn).without_clock();
            let plies = match self.database.evaluate(&after)?.known() {
                _ if self.drawing.contains(&after) => None,
                Some(found) if found.outcome() == -outcome => match found.value() {
                    Some(value) => value.plies(),
                    // With only the move limit in the way, a slow move fails at once.
                    None if self.drawing.is_empty() => Some(0),
                    None => self.distance(&after, -outcome)?,
                },
                _ => None,
            };
            lengths.push((turn, i64::from(plies.unwrap_or(u32::MAX))));
        }
        lengths.sort_by_key(|&(_, plies)| outcome as i64 * plies);
        Ok(lengths.into_iter().map(|(turn, _)| turn).collect())
    }
}

/// The fewest moves that may lead from one to the other, unless it takes a placement or removal.
fn moves_between(from: &Position, to: &Position) -> Option<u32> {
    let [from, to] = [from, to].map(Position::setup);
    let counts = |stones: [u32; 2]| stones.map(u32::count_ones);
    let moved = (0..2).map(|side| (from.stones[side] & !to.stones[side]).count_ones());
    (from.in_hand == to.in_hand && counts(from.stones) == counts(to.stones)).then(|| moved.sum())
}
