//! The numbering of squares that Sanmill's FEN and its engine use. [`crate::tgf`] has a picture.

use super::Square;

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
    #[cfg(feature = "sectors")]
    #[inline(always)]
    pub(crate) fn turned_board(self, side: u8) -> super::Masks {
        let [white, black] = self.0;
        let both = (u64::from(black) << 32 | u64::from(white)).rotate_left(32 * u32::from(side));
        super::Masks { mover: both as u32, opponent: (both >> 32) as u32 }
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
