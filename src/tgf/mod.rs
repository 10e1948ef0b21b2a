//! The adaptor for TGF, the Rust engine of Sanmill: [`Oracle`] for its app, and its numbering, its
//! states and its actions.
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
mod oracle;
mod status;

pub use self::{
    oracle::{NoAnswer, Oracle},
    status::Status,
};
use crate::{error::Error, search::MillState};
pub use crate::{
    game::nodes::{node, square},
    search::action::{Action, actions},
};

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

crate::impl_mill_state!(@fields State, |_| None,
    stones = stones -> [u32; 2],
    in_hand = in_hand -> [u8; 2]
);

/// A [`State`] that tells its [last mills](MillState::last_mills).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WithLastMills(pub State, pub Option<[[i8; 2]; 2]>);

impl WithLastMills {
    /// With those of a FEN, if that is one of today's.
    pub fn of_fen(state: State, fen: &str) -> WithLastMills {
        let mut nodes = fen.split(' ').skip(10).filter(|_| fen.contains("ids:nodes"));
        let mut mill = || Some([nodes.next()?.parse().ok()?, nodes.next()?.parse().ok()?]);
        WithLastMills(state, mill().zip(mill()).map(Into::into))
    }
}

impl MillState for WithLastMills {
    fn stones(&self) -> [u32; 2] {
        self.0.stones
    }

    fn in_hand(&self) -> [u8; 2] {
        self.0.in_hand
    }

    fn side_to_move(&self) -> i8 {
        self.0.side_to_move
    }

    fn pending_removals(&self) -> [u8; 2] {
        self.0.pending_removals
    }

    fn ply_since_capture(&self) -> u16 {
        self.0.ply_since_capture
    }

    fn last_mills(&self) -> Option<[[i8; 2]; 2]> {
        self.1
    }
}
