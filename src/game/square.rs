//! Squares and their names.

use std::{fmt, str::FromStr};

use crate::{
    error::{Error, quoted},
    game::board::ALL_SQUARES,
};

const NAMES: [&str; 24] = [
    "a4", "a7", "d7", "g7", "g4", "g1", "d1", "a1", //
    "b4", "b6", "d6", "f6", "f4", "f2", "d2", "b2", //
    "c4", "c5", "d5", "e5", "e4", "e3", "d3", "c3",
];

/// One of the 24 points of the board, written `a1` to `g7`.
///
/// A set of squares is a `u32` mask in the database's numbering:
///
/// ```text
/// 7   1-----------2-----------3
/// 6   |   9------10------11   |
/// 5   |   |  17--18--19   |   |
/// 4   0---8--16      20--12---4
/// 3   |   |  23--22--21   |   |
/// 2   |  15------14------13   |
/// 1   7-----------6-----------5
///     a   b   c   d   e   f   g
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square with that bit number, if it is below 24.
    #[inline]
    pub const fn new(bit: u8) -> Option<Square> {
        if bit < 24 { Some(Square(bit)) } else { None }
    }

    /// Its bit number.
    #[inline]
    pub const fn bit(self) -> u8 {
        self.0
    }

    /// The mask of this square alone.
    #[inline]
    pub const fn mask(self) -> u32 {
        1 << self.0
    }

    /// The squares of a mask, by rising bit number. Bits above 23 are passed over.
    #[inline]
    pub fn all_in(mask: u32) -> impl Iterator<Item = Square> + Clone {
        let mut left = mask & ALL_SQUARES;
        std::iter::from_fn(move || {
            let lowest = Square::new(left.trailing_zeros() as u8);
            left &= left.wrapping_sub(1);
            lowest
        })
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    pub(crate) fn named(name: &str) -> Option<Square> {
        let &[file, rank] = name.as_bytes() else { return None };
        let wanted = [file.to_ascii_lowercase(), rank];
        NAMES.iter().position(|known| known.as_bytes() == wanted).map(|bit| Square(bit as u8))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square, Error> {
        Square::named(text)
            .ok_or_else(|| Error::input("square", format!("{} is not on the board", quoted(text))))
    }
}
