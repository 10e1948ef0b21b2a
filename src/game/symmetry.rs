//! The 16 symmetries of the board. The C++ has its own, but tables must be readable without it.

/// The ways to turn and mirror one ring.
pub(crate) const TURNS: u8 = 8;
const SWAPS_RINGS: u8 = TURNS;

const fn turned_point(turn: u8, point: u8) -> u8 {
    let mirrored = if turn >= 4 { 8 - point } else { point };
    (mirrored + 2 * turn) % 8
}

/// The image of every pattern of a ring, under each turn.
static RING_IMAGES: [[u8; 256]; TURNS as usize] = {
    let mut images = [[0; 256]; TURNS as usize];
    let mut case = 0;
    while case < TURNS as usize * 256 * 8 {
        let (turn, ring, point) = (case / 2048, case / 8 % 256, case % 8);
        images[turn][ring] |= (ring as u8 >> point & 1) << turned_point(turn as u8, point as u8);
        case += 1;
    }
    images
};

#[inline]
pub(crate) fn turned(turn: u8, ring: u8) -> u8 {
    RING_IMAGES[usize::from(turn % TURNS)][usize::from(ring)]
}

/// A way to turn or mirror the board, and perhaps to swap its outer and inner ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    #[inline]
    pub(crate) const fn new(turn: u8, swaps_rings: bool) -> Symmetry {
        Symmetry(turn + SWAPS_RINGS * swaps_rings as u8)
    }

    /// All 16.
    #[inline]
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..2 * TURNS).map(Symmetry)
    }

    /// Its place in [`Symmetry::all`].
    #[inline]
    pub const fn number(self) -> usize {
        self.0 as usize % 16
    }

    /// The image of a mask of squares.
    #[inline]
    pub fn apply(self, mask: u32) -> u32 {
        let ring = |number: u32| u32::from(turned(self.0, (mask >> (8 * number)) as u8));
        let outer_shift = 2 * u32::from(self.0 & SWAPS_RINGS);
        ring(0) << outer_shift | ring(1) << 8 | ring(2) << (16 - outer_shift)
    }
}
