//! The outcomes of a packed file: those that it stores, and a search for the others.

use super::{PackedFile, PackedSector};
use crate::{
    error::Error,
    game::{Answer, Outcome, Position, Sector},
    tables::{Judge, if_at_hand, layout::packed::StoredRows, search::best_of},
};

/// Whether a position is likely to lie in the half of its sector that takes a search.
fn is_dear(position: &Position) -> bool {
    let [own, others] = position.counts.on_board();
    own == others
        && position.counts.in_hand() == [0, 0]
        && !StoredRows::Even.include(position.mover | position.opponent)
}

impl PackedFile {
    /// The outcome of a position with no removal pending. One beyond a bound may be given as that bound.
    pub(in crate::tables) fn outcome_between(
        &self,
        position: &Position,
        [least, enough]: [Outcome; 2],
        judge: &dyn Judge,
    ) -> Result<Answer<Outcome>, Error> {
        if let Some(outcome) = position.outcome() {
            return Ok(Answer::Known(outcome));
        }
        if !position.is_as_stored() {
            return judge.judge(position, [least, enough]);
        }
        let not_covered = Answer::NotCovered(Sector(position.counts));
        let Some(sector) = self.sector(Sector(position.counts)) else { return Ok(not_covered) };
        let is_stored = sector.entry.rows.include(position.mover | position.opponent);
        let [lower, upper] = match self.memo.get(position) {
            Some(bounds) => bounds,
            None if !is_stored => Outcome::ANY,
            None => {
                let Some(bounds) = if_at_hand(self.stored(sector, position))? else {
                    return Ok(not_covered);
                };
                self.memo.set(position, bounds);
                bounds
            }
        };
        let window = [least.max(lower), enough.min(upper)];
        if window[0] >= window[1] {
            return Ok(Answer::Known(least.clamp(lower, upper)));
        }

        // What is stored covers the turns that remove nothing.
        let turns = position.turns().filter(|turn| !is_stored || turn.removal().is_some());
        let turns =
            position.by_promise(turns, |after| after.promise() - 30 * i32::from(is_dear(after)));
        let found =
            best_of(position, turns, window, |it, bounds| self.outcome_between(it, bounds, judge))?;
        if let Answer::Known(best) = found {
            let lower = if best > window[0] { best } else { lower };
            let upper = if best < window[1] { best } else { upper };
            self.memo.set(position, [lower, upper]);
        }
        Ok(found)
    }

    /// The least and the most that a stored position can be worth.
    fn stored(&self, sector: &PackedSector, position: &Position) -> Result<[Outcome; 2], Error> {
        let ladder = sector.outcomes.as_ref().expect("stored rows have a ladder");
        let outcome = match self.ladder(ladder, sector.entry.sector)?.climb(self, position)? {
            0 => Outcome::Win,
            1 => Outcome::Draw,
            _ => Outcome::Loss,
        };
        let may_be_higher = sector.entry.omits_removals && position.may_close_a_mill();
        Ok([outcome, if may_be_higher { Outcome::Win } else { outcome }])
    }
}
