//! The lines of the board, as operations on whole masks. Each byte of a mask is one ring.

use crate::game::Variant;

pub(crate) const ALL_SQUARES: u32 = 0xff_ffff;
const MIDPOINTS: u32 = 0x55_5555;
const CORNERS: u32 = 0xaa_aaaa;

/// The stones of a board, in the numbering of [`Square`](crate::Square).
#[cfg(feature = "sectors")]
#[derive(Clone, Copy, Default)]
pub(crate) struct Masks {
    pub(crate) mover: u32,
    pub(crate) opponent: u32,
}

#[inline]
const fn clockwise(mask: u32) -> u32 {
    (mask << 1) & 0xfe_fefe | (mask >> 7) & 0x01_0101
}

#[inline]
const fn anticlockwise(mask: u32) -> u32 {
    (mask >> 1) & 0x7f_7f7f | (mask << 7) & 0x80_8080
}

#[inline]
const fn spokes(variant: Variant) -> u32 {
    if variant.switches().diagonals { ALL_SQUARES } else { MIDPOINTS }
}

/// The squares next to any square of `mask`.
#[inline]
pub(crate) const fn neighbours(variant: Variant, mask: u32) -> u32 {
    clockwise(mask) | anticlockwise(mask) | (mask << 8 | mask >> 8) & spokes(variant)
}

/// The squares, empty or not, that lie in a line whose other two squares are in `stones`.
#[inline]
pub(crate) const fn mill_points(variant: Variant, stones: u32) -> u32 {
    let (ahead, behind) = (clockwise(stones), anticlockwise(stones));
    let between = ahead & behind & MIDPOINTS;
    let at_an_end = (ahead & clockwise(ahead) | behind & anticlockwise(behind)) & CORNERS;
    let across = (stones << 8 | stones >> 16) & (stones << 16 | stones >> 8) & spokes(variant);
    between | at_an_end | across
}

/// How many ways there are to slide one of `stones` to one of the `empty` squares.
#[inline(always)]
pub(crate) const fn slides(variant: Variant, stones: u32, empty: u32) -> u32 {
    let across = empty & spokes(variant);
    (clockwise(stones) & empty).count_ones()
        + (anticlockwise(stones) & empty).count_ones()
        + (stones << 8 & across).count_ones()
        + (stones >> 8 & across).count_ones()
}

/// The squares, empty or not, on which a slide of one of `stones` would close a mill.
#[inline(always)]
pub(crate) const fn closed_by_slides(variant: Variant, stones: u32) -> u32 {
    let (ahead, behind) = (clockwise(stones), anticlockwise(stones));
    let beside = (stones << 8 | stones >> 8) & spokes(variant);
    // The stone must come from outside the line that it closes.
    let between = ahead & behind & beside & MIDPOINTS;
    let at_an_end = ahead & clockwise(ahead) & (behind | beside)
        | behind & anticlockwise(behind) & (ahead | beside);
    let across = (stones << 8 | stones >> 16) & (stones << 16 | stones >> 8) & spokes(variant);
    between | at_an_end & CORNERS | across & (ahead | behind)
}

/// The stones of `stones` that may be removed: those outside mills, or all if there are none or
/// mills protect nothing.
#[inline]
pub(crate) const fn removable(variant: Variant, stones: u32) -> u32 {
    let exposed = stones & !mill_points(variant, stones);
    if exposed == 0 || variant.switches().take_any { stones } else { exposed }
}

impl Variant {
    /// The squares next to any square of a mask, in the numbering of [`Square`](crate::Square).
    #[inline]
    pub const fn neighbours(self, mask: u32) -> u32 {
        neighbours(self, mask & ALL_SQUARES)
    }

    /// The squares, empty or not, that lie in a line whose other two squares are in `stones`.
    ///
    /// ```
    /// use malom_db::{Square, Variant};
    ///
    /// let [a7, d7, g7] = ["a7", "d7", "g7"].map(|name| name.parse::<Square>().unwrap().mask());
    /// assert_eq!(Variant::Standard.mill_points(a7 | g7), d7);
    /// ```
    #[inline]
    pub const fn mill_points(self, stones: u32) -> u32 {
        mill_points(self, stones & ALL_SQUARES)
    }
}
