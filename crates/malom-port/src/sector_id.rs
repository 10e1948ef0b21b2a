use alloc::{format, string::String};
use core::fmt;

use crate::Variant;

/// Names a sector: the positions of one game that have the same stone counts.
///
/// The sector exists if each side has, on the board and in hand together, at least three stones
/// and no more than the game starts with. It prints as the stem of its file's name.
///
/// ```
/// use malom_port::{SectorId, Variant};
///
/// let id = SectorId { variant: Variant::Lasker, on_board: [1, 2], in_hand: [9, 8] };
/// assert_eq!(id.to_string(), "lask_1_2_9_8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectorId {
    /// The game.
    pub variant: Variant,
    /// Stones on the board, with the side to move first.
    pub on_board: [u8; 2],
    /// Stones not yet placed, with the side to move first.
    pub in_hand: [u8; 2],
}

impl SectorId {
    pub(crate) fn check_exists(self) -> Result<(), String> {
        let most = self.variant.stones();
        for (on_board, in_hand) in self.on_board.into_iter().zip(self.in_hand) {
            if !(3..=most).contains(&on_board.saturating_add(in_hand)) {
                return Err(format!("{self} is no sector: each side needs 3 to {most} stones"));
            }
        }
        Ok(())
    }
}

impl fmt::Display for SectorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variant, on_board: [w, b], in_hand: [wf, bf] } = self;
        f.pad(&format!("{}_{w}_{b}_{wf}_{bf}", variant.prefix()))
    }
}
