//! The scale of scores, and the guess for a position that nothing settles.

use malom_db::{Position, Setup};

/// No evaluation reaches this. Database wins lie between it and the mates.
pub(crate) const HIGHEST_EVALUATION: i32 = 1_000;
pub(crate) const LOWEST_MATE: i32 = 9_000;
/// A win at the root. Each ply on the way takes one off.
pub(crate) const MATE: i32 = 10_000;

const STONE: i32 = 20;

/// Stones and mobility, for the side to move.
pub(crate) fn evaluate(position: &Position) -> i32 {
    let Setup { variant, stones, in_hand, side_to_move, .. } = position.setup();
    let empty = !(stones[0] | stones[1]);
    let worth = |side: usize| {
        let mobility = (variant.neighbours(stones[side]) & empty).count_ones() as i32;
        STONE * (stones[side].count_ones() as i32 + i32::from(in_hand[side])) + mobility
    };
    worth(side_to_move as usize) - worth(!side_to_move as usize)
}
