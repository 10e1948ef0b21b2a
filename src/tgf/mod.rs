//! The adaptor for TGF, the Rust engine of Sanmill: its numbering, its states and its actions.
//!
//! TGF calls the squares *nodes*, and numbers them so:
//!
//! ```text
//! 7  23----------16----------17
//! 6   |  15-------8-------9   |
//! 5   |   |   7---0---1   |   |
//! 4  22--14---6       2--10--18
//! 3   |   |   5---4---3   |   |
//! 2   |  13------12------11   |
//! 1  21----------20----------19
//!     a   b   c   d   e   f   g
//! ```

mod macros;

use std::fmt;

#[cfg(doc)]
use crate::search::MillState;
use crate::{Error, Square, Turn, board::Masks};

/// The stones of both sides as masks of nodes. Every other pair of masks in this crate is in the
/// numbering of [`Square`], and only these methods lead from one numbering to the other.
#[derive(Clone, Copy)]
pub(crate) struct Nodes(pub(crate) [u32; 2]);

impl Nodes {
    #[inline]
    pub(crate) fn of_squares(squares: [u32; 2]) -> Nodes {
        Nodes(squares.map(nodes_of_squares))
    }

    #[inline]
    pub(crate) fn squares(self) -> [u32; 2] {
        self.0.map(squares_of_nodes)
    }

    /// A board of the same value, for free: TGF's numbering is a symmetry of the database's.
    /// `side` is the side to move, 0 or 1.
    #[inline(always)]
    pub(crate) fn turned_board(self, side: u8) -> Masks {
        let [white, black] = self.0;
        let both = (u64::from(black) << 32 | u64::from(white)).rotate_left(32 * u32::from(side));
        Masks { mover: both as u32, opponent: (both >> 32) as u32 }
    }
}

/// Nodes start on the inner ring, not the outer one, and two points further round.
#[inline]
const fn squares_of_nodes(nodes: u32) -> u32 {
    let rings = nodes.swap_bytes() >> 8;
    (rings << 2) & 0xfc_fcfc | (rings >> 6) & 0x03_0303
}

#[inline]
const fn nodes_of_squares(squares: u32) -> u32 {
    let rings = squares.swap_bytes() >> 8;
    (rings >> 2) & 0x3f_3f3f | (rings << 6) & 0xc0_c0c0
}

/// The node of a square.
#[inline]
pub const fn node(square: Square) -> u8 {
    nodes_of_squares(square.mask()).trailing_zeros() as u8
}

/// The square of a node, if it is below 24.
#[inline]
pub const fn square(node: u8) -> Option<Square> {
    if node < 24 { Square::new(squares_of_nodes(1 << node).trailing_zeros() as u8) } else { None }
}

/// The node masks of a board whose cells are 0 for empty, 1 for White and 2 for Black.
///
/// # Errors
///
/// If a cell holds anything else.
pub fn stones_of_board(board: &[i8; 24]) -> Result<[u32; 2], Error> {
    let mut stones = [0; 2];
    for (node, &cell) in board.iter().enumerate() {
        match cell {
            0 => {}
            1 | 2 => stones[cell as usize - 1] |= 1 << node,
            _ => {
                return Err(Error::input(
                    "board",
                    format!("node {node} holds {cell}, not 0, 1 or 2"),
                ));
            }
        }
    }
    Ok(stones)
}

/// A [`MillState`] made of plain values, which its methods explain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// [`MillState::stones`]. [`stones_of_board`] makes them from a board.
    pub stones: [u32; 2],
    /// [`MillState::in_hand`].
    pub in_hand: [u8; 2],
    /// [`MillState::side_to_move`].
    pub side_to_move: i8,
    /// [`MillState::pending_removals`].
    pub pending_removals: [u8; 2],
    /// [`MillState::ply_since_capture`].
    pub ply_since_capture: u16,
}

crate::impl_mill_state!(@fields State: stones = stones -> [u32; 2], in_hand = in_hand -> [u8; 2]);

/// One step of a turn, with the fields of TGF's `Action`. It prints as `d6`, `a1-a4` or `xg7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Action {
    /// 0 places, 1 moves and 2 removes.
    pub kind_tag: i16,
    /// The node that a moved stone leaves, or else -1.
    pub from_node: i16,
    /// The node that a stone goes to, or is removed from.
    pub to_node: i16,
}

const PLACE: i16 = 0;
const MOVE: i16 = 1;
const REMOVE: i16 = 2;

/// A turn as TGF plays it: the placement or move, and then the removal.
#[inline]
pub fn actions(turn: Turn) -> impl Iterator<Item = Action> {
    let action = |kind_tag, from: Option<Square>, to| Action {
        kind_tag,
        from_node: from.map_or(-1, |from| node(from).into()),
        to_node: node(to).into(),
    };
    let kind = if turn.from().is_some() { MOVE } else { PLACE };
    let step = turn.to().map(|to| action(kind, turn.from(), to));
    step.into_iter().chain(turn.removal().map(|stone| action(REMOVE, None, stone)))
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |node| u8::try_from(node).ok().and_then(square).map_or("?", Square::name);
        f.pad(&match self.kind_tag {
            MOVE => format!("{}-{}", name(self.from_node), name(self.to_node)),
            REMOVE => format!("x{}", name(self.to_node)),
            _ => name(self.to_node).to_owned(),
        })
    }
}
