//! Which turns a search tries first. That changes its time, and never its answer.

use crate::game::{
    Position, Turn,
    board::{self, ALL_SQUARES},
};

/// The squares on which these stones could close a mill at their next turn.
fn threats(position: &Position, side: usize) -> u32 {
    let (variant, stones) = (position.variant(), [position.mover, position.opponent][side]);
    let empty = ALL_SQUARES ^ position.mover ^ position.opponent;
    let goes_anywhere = position.counts.in_hand()[side] > 0 || position.counts.totals()[side] == 3;
    match goes_anywhere {
        true => empty & board::mill_points(variant, stones),
        false => empty & board::closed_by_slides(variant, stones),
    }
}

/// False if no turn removes a stone.
pub(super) fn may_remove(position: &Position) -> bool {
    threats(position, 0) != 0
}

/// How good a position looks for the side that has just moved.
fn promise(after: &Position) -> i32 {
    let (variant, empty) = (after.variant(), ALL_SQUARES ^ after.mover ^ after.opponent);
    let slides = |stones| board::slides(variant, stones, empty) as i32;
    let count = |side| threats(after, side).count_ones().min(2) as i32;
    3 * (slides(after.opponent) - slides(after.mover)) + 8 * count(1)
        - 20 * count(0)
        - 30 * i32::from(after.counts.on_board()[0])
}

pub(super) fn likeliest_first(
    position: &Position,
    turns: impl Iterator<Item = Turn>,
) -> impl Iterator<Item = Turn> {
    let mut rated = Vec::with_capacity(32);
    rated.extend(turns.map(|turn| (promise(&position.after(turn)), turn)));
    // Mostly the first one settles it, so they are not sorted.
    std::iter::from_fn(move || {
        let best = (0..rated.len()).max_by_key(|&place| rated[place].0)?;
        Some(rated.swap_remove(best).1)
    })
}
