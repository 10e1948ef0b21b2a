//! The search for an outcome that is not stored.

use crate::{
    error::Error,
    game::{Answer, Outcome, Position, Turn},
};

/// One ply of alpha-beta: the best of these turns, where `outcome_between` values what they lead to.
/// The answer is exact between the two bounds, and beyond one it may stop at it.
pub(super) fn best_of(
    position: &Position,
    turns: impl IntoIterator<Item = Turn>,
    [least, enough]: [Outcome; 2],
    mut outcome_between: impl FnMut(&Position, [Outcome; 2]) -> Result<Answer<Outcome>, Error>,
) -> Result<Answer<Outcome>, Error> {
    let (mut best, mut missing) = (least, None);
    for turn in turns {
        match outcome_between(&position.after(turn), [-enough, -best])? {
            Answer::Known(outcome) => best = best.max(-outcome),
            Answer::NotCovered(sector) => missing = Some(sector),
        }
        if best >= enough {
            return Ok(Answer::Known(best));
        }
    }
    Ok(missing.map_or(Answer::Known(best), Answer::NotCovered))
}
