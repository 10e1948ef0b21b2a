//! The search for an outcome that is not stored.

use crate::{
    error::Error,
    game::{Answer, Outcome, Position, Turn},
};

/// Knows the outcome of a position that a table's entry does not hold for: one with a ban, or with
/// a running clock under the game's own limit. That takes distances, and so the whole database.
pub(crate) trait Judge: Sync {
    /// One beyond a bound may be given as that bound.
    fn judge(&self, position: &Position, bounds: [Outcome; 2]) -> Result<Answer<Outcome>, Error>;
}

/// One ply of alpha-beta: the best of these turns, where `outcome_between` values what they lead to.
/// The answer is exact between the two bounds, and beyond one it may stop at it.
pub(crate) fn best_of(
    position: &Position,
    turns: impl IntoIterator<Item = Turn>,
    [least, enough]: [Outcome; 2],
    mut outcome_between: impl FnMut(&Position, [Outcome; 2]) -> Result<Answer<Outcome>, Error>,
) -> Result<Answer<Outcome>, Error> {
    let (mut best, mut missing) = (least, None);
    for turn in turns {
        match outcome_between(&position.after(turn), position.bounds_across(turn, [best, enough]))?
        {
            Answer::Known(outcome) => best = best.max(position.across(turn, outcome)),
            Answer::NotCovered(sector) => missing = Some(sector),
        }
        if best >= enough {
            return Ok(Answer::Known(best));
        }
    }
    Ok(missing.map_or(Answer::Known(best), Answer::NotCovered))
}
