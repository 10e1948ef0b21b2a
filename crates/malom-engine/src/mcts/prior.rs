//! The weights that steer rollouts, and the first visits of a node.
//!
//! They are steep, since a rollout that overlooks a mill says little about its start.

use malom_db::{Position, Square, Turn};

const GIVES_A_MILL: u16 = 1;
const PLAIN: u16 = 2;
const BLOCKS: u16 = 400;
/// Shared among a mill's removals. Those that spoil the opponent's mill get twice their share.
const MILL: u16 = 480;

/// Three stones have at most 66 ways to fly or be placed, and more stones have fewer moves.
const _: () = assert!(66 * 2 * MILL as u32 <= u16::MAX as u32);

/// What the weights of one position's turns have in common.
pub(super) struct Priors {
    opponent: u32,
    /// The squares on which the opponent can close a mill, if they are empty.
    wanted: u32,
    /// The opponent's stones that its next mill needs.
    needed: u32,
}

impl Priors {
    #[inline]
    pub(super) fn of(position: &Position) -> Priors {
        let setup = position.setup();
        let (variant, side) = (setup.variant, !setup.side_to_move as usize);
        let (own, opponent) = (setup.stones[1 - side], setup.stones[side]);
        let beyond_three = (0..3).fold(opponent, |rest, _| rest & rest.wrapping_sub(1));
        let goes_anywhere = setup.in_hand[side] > 0 || beyond_three == 0;
        let (mut wanted, mut needed) = (0, 0);
        for square in Square::all_in(variant.mill_points(opponent) & !opponent).map(Square::mask) {
            let partners = opponent & variant.mill_points(opponent | square);
            let in_reach = goes_anywhere | (variant.neighbours(square) & opponent & !partners != 0);
            wanted |= square * u32::from(in_reach);
            needed |= partners * u32::from(in_reach & (square & own == 0));
        }
        Priors { opponent, wanted, needed }
    }

    /// It is at least 1, and the sum over a position's turns fits the type.
    #[inline]
    pub(super) fn weight(&self, turn: Turn) -> u16 {
        if let Some(stone) = turn.removal() {
            let share = MILL / self.opponent.count_ones() as u16;
            return share << u16::from(stone.mask() & self.needed != 0);
        }
        let is_wanted = |square: Option<Square>| square.map_or(0, Square::mask) & self.wanted != 0;
        let quiet = if is_wanted(turn.from()) { GIVES_A_MILL } else { PLAIN };
        if is_wanted(turn.to()) { BLOCKS } else { quiet }
    }
}
