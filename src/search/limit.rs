//! The N-move rule, and what it does to a value.

use super::{Rules, Verdict};
use crate::{Position, Value, sector::FEWEST_STONES};

/// Stands for no limit. No clock and distance add up to it.
const UNLIMITED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct MoveLimit {
    usual: u32,
    /// The limit while a side has three stones on the board. It is never above `usual`.
    pub(super) tightest: u32,
}

impl MoveLimit {
    #[inline]
    pub(super) fn of(rules: &Rules) -> MoveLimit {
        match (rules.n_move_rule, rules.endgame_n_move_rule) {
            (0, _) => MoveLimit { usual: UNLIMITED, tightest: UNLIMITED },
            (usual, 0) => MoveLimit { usual, tightest: usual },
            (usual, endgame) => MoveLimit { usual, tightest: endgame.min(usual) },
        }
    }

    #[inline]
    pub(super) fn plies_left(self, position: &Position) -> Option<u32> {
        let endgame = position.counts.on_board().contains(&FEWEST_STONES);
        let limit = if endgame { self.tightest } else { self.usual };
        (limit != UNLIMITED).then(|| limit.saturating_sub(position.clock.into()))
    }

    /// The verdict on a position with that value, no removal pending, and `left` plies to go.
    pub(super) fn judge(self, position: &Position, value: Value, left: Option<u32>) -> Verdict {
        let (Some(plies), Some(left), Some(_)) = (value.plies(), left, position.sector()) else {
            return Verdict::certain(value);
        };
        let flying = position.counts.totals().map(|total| total == FEWEST_STONES);
        // A mill on the last ply wins, but a block on it only draws. Three stones are never
        // blocked, and cannot block more.
        let needed = plies + u32::from(flying == [false; 2]);
        // Only in 3v3 is the first removal the end, with nothing to restart the clock before it.
        let clock_never_restarts = flying == [true; 2] && position.counts.in_hand() == [0; 2];
        if left == 0 || clock_never_restarts && needed > left {
            Verdict::DRAW
        // After a restart, at least one ply is behind, but the tighter limit may apply.
        } else if needed <= left && needed.saturating_sub(1) <= self.tightest {
            Verdict::certain(value)
        } else {
            Verdict::uncertain(value)
        }
    }
}

impl Rules {
    /// The plies that may still be played before the move limit draws the game, if there is a
    /// limit. At 0 the game is drawn, unless a removal is pending.
    #[inline]
    pub fn plies_left(&self, position: &Position) -> Option<u32> {
        MoveLimit::of(self).plies_left(position)
    }
}

#[cfg(test)]
#[test]
fn three_stones_cannot_block_four_or_more() {
    use crate::{Variant, board};

    for variant in [Variant::Standard, Variant::Morabaraba] {
        for wall in (0..1_u32 << 24).filter(|wall| wall.count_ones() <= 3) {
            // Blocked stones fill whole regions, and the largest region has too many squares.
            let mut open = board::ALL_SQUARES & !wall;
            let mut enclosed = 0;
            while open != 0 {
                let grow = |region, _| (region | board::neighbours(variant, region)) & open;
                let region = (0..24).fold(1 << open.trailing_zeros(), grow);
                enclosed += if region.count_ones() <= 12 { region.count_ones() } else { 0 };
                open ^= region;
            }
            assert!(enclosed <= 3, "{variant} {wall:#x}");
        }
    }
}
