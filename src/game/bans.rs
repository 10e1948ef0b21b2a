//! The rule against a straight return: a stone that has closed a mill may not move back at once to
//! close another. The move that it forbids is a *ban*.

use super::{Position, Square, Turn, Variant, board, nodes, turn::NOWHERE};

/// Two mills that share the stone which moves between them.
pub(super) const FEWEST_FOR_A_BAN: u8 = 5;
pub(crate) const NO_BAN: Turn = Turn::from_bits(NOWHERE, NOWHERE, NOWHERE);

/// The move, if it takes one of `stones` out of a mill and into another. Any other ban is void for
/// good, because a side gains no stone before its next move. So positions hold none of those.
#[inline]
pub(super) fn in_force(variant: Variant, ban: Turn, stones: u32, empty: u32) -> Turn {
    let [from, to, removal] = ban.masks();
    let is_in_force = ban != NO_BAN
        && variant.switches().no_return
        && removal == 0
        && from & stones & board::mill_points(variant, stones) != 0
        && to
            & empty
            & board::neighbours(variant, from)
            & board::mill_points(variant, stones ^ from)
            != 0;
    if is_in_force { ban } else { NO_BAN }
}

impl Position {
    /// Whether a side may not move straight back at its next turn. [`Setup::bans`](crate::Setup::bans)
    /// has the moves.
    #[inline]
    pub fn has_bans(&self) -> bool {
        self.bans != [NO_BAN; 2]
    }

    #[inline]
    pub(crate) const fn without_bans(&self) -> Position {
        Position { bans: [NO_BAN; 2], ..*self }
    }

    /// Those of `after`, to which that turn leads.
    pub(super) fn bans_after(&self, turn: Turn, after: &Position) -> [Turn; 2] {
        let back = match (turn.from(), turn.to(), turn.removal()) {
            (Some(from), Some(to), Some(_)) => Turn::moving(to, from),
            (_, None, _) => self.bans[0],
            _ => NO_BAN,
        };
        [(self.bans[1], after.mover), (back, after.opponent)]
            .map(|(ban, stones)| in_force(self.variant(), ban, stones, after.empty()))
    }

    /// For White and Black, the nodes from and to which the move behind its ban went, or -1.
    pub(crate) fn nodes_of_last_mills(&self) -> [[i8; 2]; 2] {
        let node = |square: Option<Square>| square.map_or(-1, |it| nodes::node(it) as i8);
        self.side_to_move.first(self.bans).map(|ban| [node(ban.to()), node(ban.from())])
    }

    /// Whether some game with this board and this clock has a ban.
    pub(crate) fn may_hide_a_ban(&self) -> bool {
        let has_a_shuttle = |stones: u32| {
            Square::all_in(stones).any(|from| {
                Square::all_in(self.empty()).any(|to| {
                    in_force(self.variant(), Turn::moving(from, to), stones, self.empty()) != NO_BAN
                })
            })
        };
        // The move that earns a removal counts on the clock until the removal is made.
        let since_a_removal = self.clock.saturating_sub(self.removal_pending.into());
        self.variant().switches().no_return
            && ((self.removal_pending || self.clock <= 1) && has_a_shuttle(self.mover)
                || since_a_removal == 0 && has_a_shuttle(self.opponent))
    }
}
