//! A whole turn, and its notation.

use std::{fmt, str::FromStr};

use crate::{
    error::{Error, quoted},
    game::{Square, board::ALL_SQUARES},
};

/// A whole turn: a placement or a move, with the removal that its mill earns.
///
/// It is written `a1`, `a1-a4`, `a1xg7` or `a1-a4xg7`. When only the removal is left, it is `xg7`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Turn(
    /// Three bit numbers of five bits each. From the top: from, to and removal. The reader
    /// takes its steps in this form.
    u16,
);

/// The bit number that stands for no square. Its mask falls off the board.
pub(crate) const NOWHERE: u8 = 24;

impl Turn {
    /// Places a stone from the hand.
    #[inline]
    pub const fn placing(to: Square) -> Turn {
        Turn::from_bits(NOWHERE, to.bit(), NOWHERE)
    }

    /// Slides or flies a stone.
    #[inline]
    pub const fn moving(from: Square, to: Square) -> Turn {
        Turn::from_bits(from.bit(), to.bit(), NOWHERE)
    }

    /// Makes a pending removal.
    #[inline]
    pub const fn removing(stone: Square) -> Turn {
        Turn::from_bits(NOWHERE, NOWHERE, stone.bit())
    }

    /// This placement or move, followed by the removal of `stone`.
    #[inline]
    #[must_use]
    pub const fn with_removal(self, stone: Square) -> Turn {
        Turn::from_bits(self.part(2), self.part(1), stone.bit())
    }

    /// The square that a moved stone leaves.
    #[inline]
    pub const fn from(self) -> Option<Square> {
        Square::new(self.part(2))
    }

    /// The square that a stone is placed on or moved to.
    #[inline]
    pub const fn to(self) -> Option<Square> {
        Square::new(self.part(1))
    }

    /// The opponent's stone that is removed.
    #[inline]
    pub const fn removal(self) -> Option<Square> {
        Square::new(self.part(0))
    }

    #[inline]
    pub(crate) const fn from_bits(from: u8, to: u8, removal: u8) -> Turn {
        Turn((from as u16) << 10 | (to as u16) << 5 | removal as u16)
    }

    #[inline]
    const fn part(self, place: u32) -> u8 {
        (self.0 >> (5 * place)) as u8 % 32
    }

    /// Whether it places or removes a stone. No earlier position can come again after that.
    #[inline]
    pub const fn restarts_the_clock(self) -> bool {
        self.from().is_none() || self.removal().is_some()
    }

    #[cfg(feature = "sectors")]
    #[inline]
    pub(crate) const fn code(self) -> u16 {
        self.0
    }

    /// `code` must come from [`Turn::code`].
    #[cfg(feature = "sectors")]
    #[inline]
    pub(crate) const fn from_code(code: u16) -> Turn {
        Turn(code)
    }

    /// The masks of `from`, `to` and `removal`, each empty if the turn has no such part.
    #[inline]
    pub(crate) fn masks(self) -> [u32; 3] {
        [2, 1, 0].map(|place| (1 << self.part(place)) & ALL_SQUARES)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        if let Some(from) = self.from() {
            text.extend([from.name(), "-"]);
        }
        text.extend(self.to().map(Square::name));
        if let Some(removal) = self.removal() {
            text.extend(["x", removal.name()]);
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Turn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Turn, Error> {
        parse(text).ok_or_else(|| {
            let forms = "a1, a1-a4, a1xg7, a1-a4xg7 or xg7";
            Error::input("turn", format!("{} is not of the form {forms}", quoted(text)))
        })
    }
}

fn parse(text: &str) -> Option<Turn> {
    let square = |name: &str| Square::named(name.trim());
    let step = |text: &str| match text.split_once('-') {
        Some((from, to)) => Some(Turn::moving(square(from)?, square(to)?)),
        None => square(text).map(Turn::placing),
    };
    match text.split_once(['x', 'X']) {
        None => step(text),
        Some((first, stone)) if first.trim().is_empty() => square(stone).map(Turn::removing),
        Some((first, stone)) => Some(step(first)?.with_removal(square(stone)?)),
    }
}
