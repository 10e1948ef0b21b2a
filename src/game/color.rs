//! The two players.

use std::{fmt, ops::Not};

/// A player. `!color` is the other one, and `color as usize` indexes a `[white, black]` pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// The player who begins.
    #[default]
    White = 0,
    /// The second player.
    Black = 1,
}

impl Color {
    /// Turns `[white, black]` into `[this player's, the other's]`, and back.
    #[inline]
    pub(crate) fn first<T: Copy>(self, pair: [T; 2]) -> [T; 2] {
        [pair[self as usize], pair[!self as usize]]
    }
}

impl Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Color::White => "White",
            Color::Black => "Black",
        })
    }
}
