/// One of the solved games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Nine Men's Morris: 9 stones a side, files named `std`, and a win has grade 299.
    Standard,
    /// Lasker Morris: 10 stones a side, files named `lask`, and a win has grade 1715.
    Lasker,
    /// Morabaraba: 12 stones a side, files named `mora`, and a win has grade 704.
    Morabaraba,
}

impl Variant {
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Standard => "std",
            Self::Lasker => "lask",
            Self::Morabaraba => "mora",
        }
    }

    pub(crate) fn stones(self) -> u8 {
        match self {
            Self::Standard => 9,
            Self::Lasker => 10,
            Self::Morabaraba => 12,
        }
    }

    pub(crate) fn key1_bits(self) -> u32 {
        match self {
            Self::Standard => 12,
            Self::Lasker | Self::Morabaraba => 14,
        }
    }

    pub(crate) fn win_grade(self) -> i32 {
        match self {
            Self::Standard => 299,
            Self::Lasker => 1715,
            Self::Morabaraba => 704,
        }
    }
}
