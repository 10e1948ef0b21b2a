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
use crate::error::Error;
#[cfg(doc)]
use crate::search::MillState;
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

crate::impl_mill_state!(@fields State: stones = stones -> [u32; 2], in_hand = in_hand -> [u8; 2]);
