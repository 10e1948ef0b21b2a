//! The three games that Malom solves.

use std::{fmt, str::FromStr};

use crate::error::{Error, quoted};

/// A game of the Mill family, with the rules that its database assumes.
///
/// It is written and parsed as the prefix of its files: `std`, `lask` or `mora`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Variant {
    /// Nine Men's Morris.
    #[default]
    Standard,
    /// Lasker Morris: ten stones, and a player who has stones in hand may place or move.
    Lasker,
    /// Morabaraba: twelve stones and diagonal lines. A full board is a draw.
    Morabaraba,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Variant] = &[Variant::Standard, Variant::Lasker, Variant::Morabaraba];

    /// The stones that each player starts with.
    pub const fn stones(self) -> u8 {
        match self {
            Variant::Standard => 9,
            Variant::Lasker => 10,
            Variant::Morabaraba => 12,
        }
    }

    /// The [grade](crate::Value::grade) of a win. That of a loss is its negative.
    pub const fn win_grade(self) -> i32 {
        match self {
            Variant::Standard => 299,
            Variant::Lasker => 1715,
            Variant::Morabaraba => 704,
        }
    }

    pub(crate) const fn prefix(self) -> &'static str {
        match self {
            Variant::Standard => "std",
            Variant::Lasker => "lask",
            Variant::Morabaraba => "mora",
        }
    }

    #[cfg(feature = "sectors")]
    pub(crate) const fn key1_bits(self) -> u8 {
        match self {
            Variant::Standard => 12,
            Variant::Lasker | Variant::Morabaraba => 14,
        }
    }

    pub(crate) const fn moves_while_placing(self) -> bool {
        matches!(self, Variant::Lasker)
    }

    pub(crate) const fn has_diagonals(self) -> bool {
        matches!(self, Variant::Morabaraba)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.prefix())
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant, Error> {
        let known = Variant::ALL.iter().find(|variant| text.eq_ignore_ascii_case(variant.prefix()));
        known.copied().ok_or_else(|| {
            Error::input("variant", format!("{} is not std, lask or mora", quoted(text)))
        })
    }
}
