//! The two rules that draw a game in which nothing happens.

use super::{Counts, FEWEST_STONES, Position, Value, Wdl};

/// The move limit and the rule of repetition. They come on top of any limit that a
/// [`Variant`](crate::Variant) has itself, and values in files assume neither.
///
/// ```
/// use malom_db::Limits;
///
/// let club_rules = Limits { plies: Some(60), ..Limits::USUAL };
/// assert_eq!(club_rules.plies_left(&"a1,a4,d7/g1,g4,d1 w 55".parse()?), Some(5));
/// # Ok::<(), malom_db::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// A move that closes no mill draws the game if it brings the plies since the last placement
    /// or removal to this number.
    pub plies: Option<u32>,
    /// Takes the place of `plies` while a side has exactly three stones on the board, if it is
    /// smaller. Without `plies` it has no effect.
    pub endgame_plies: Option<u32>,
    /// A position draws the game when it has come so many times. That is 3 in most rules.
    pub repetitions: Option<u32>,
}

impl Limits {
    /// A game goes on until it is won or the board is full.
    pub const NONE: Limits = Limits { plies: None, endgame_plies: None, repetitions: None };
    /// 100 plies and threefold repetition, as Sanmill has them.
    pub const USUAL: Limits =
        Limits { plies: Some(100), endgame_plies: None, repetitions: Some(3) };

    /// The plies that may still be played before the move limit draws the game, if there is a
    /// limit. At 0 the game is drawn, unless a removal is pending.
    #[inline]
    pub fn plies_left(&self, position: &Position) -> Option<u32> {
        let is_endgame = position.counts.on_board().contains(&FEWEST_STONES);
        let limit = if is_endgame { self.tightest() } else { self.plies };
        let limit = limit.into_iter().chain(position.counts.limit().map(u32::from)).min();
        Some(limit?.saturating_sub(position.clock.into()))
    }

    /// Whether the game's own move limits are as tight as these, from those counts on.
    pub(crate) fn are_part_of(&self, counts: Counts) -> bool {
        let own = counts.variant().switches();
        let is_within = |own: Option<u8>, limit: Option<u32>| {
            limit.is_none_or(|limit| own.is_some_and(|own| u32::from(own) <= limit))
        };
        let stays_an_endgame = !counts.is_placing() && counts.on_board().contains(&FEWEST_STONES);
        is_within(own.endgame_limit.or(own.limit), self.tightest())
            && (stays_an_endgame || is_within(own.limit, self.plies))
    }

    /// The least that the move limit can become, later in the game.
    #[inline]
    pub(crate) fn tightest(&self) -> Option<u32> {
        Some(self.plies?.min(self.endgame_plies.unwrap_or(u32::MAX)))
    }

    /// What the plies to the end say of a position with no removal pending and `left` plies to go.
    /// They do not say when the clock restarts, so a long win is uncertain.
    pub(crate) fn judge(&self, position: &Position, value: Value, left: Option<u32>) -> Wdl {
        let (Some(plies), Some(left), Some(_)) = (value.plies(), left, position.sector()) else {
            return value.outcome().into();
        };
        // A mill on the last ply wins, but a block on it only draws.
        let needed = plies + u32::from(position.counts.may_end_in_a_block());
        // After a restart, at least one ply is behind, but the tighter limit may apply.
        let fits_later = self.tightest().is_none_or(|limit| needed.saturating_sub(1) <= limit);
        if left == 0 || position.counts.is_last_stage() && needed > left {
            Wdl::Draw
        } else if needed <= left && fits_later {
            value.outcome().into()
        } else {
            Wdl::uncertain(value.outcome())
        }
    }
}

#[cfg(test)]
#[test]
fn three_stones_cannot_block_four_or_more() {
    use super::{Variant, board};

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
