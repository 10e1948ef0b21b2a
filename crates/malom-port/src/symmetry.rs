//! The 16 symmetries of the board, numbered as redirects number them.

pub(crate) const SQUARES: usize = 24;

/// The square to which each square goes.
pub(crate) struct Symmetry([u8; SQUARES]);

const KEEP_RINGS: [u8; 3] = [0, 1, 2];
const SWAP_RINGS: [u8; 3] = [2, 1, 0];

/// Multiplying by 7 negates modulo 8.
const MIRROR: u8 = 7;
const ROTATE: u8 = 1;

pub(crate) static SYMMETRIES: [Symmetry; 16] = [
    Symmetry::new(KEEP_RINGS, ROTATE, 2),
    Symmetry::new(KEEP_RINGS, ROTATE, 4),
    Symmetry::new(KEEP_RINGS, ROTATE, 6),
    Symmetry::new(KEEP_RINGS, MIRROR, 4),
    Symmetry::new(KEEP_RINGS, MIRROR, 0),
    Symmetry::new(KEEP_RINGS, MIRROR, 2),
    Symmetry::new(KEEP_RINGS, MIRROR, 6),
    Symmetry::new(SWAP_RINGS, ROTATE, 0),
    Symmetry::new(SWAP_RINGS, ROTATE, 2),
    Symmetry::new(SWAP_RINGS, ROTATE, 4),
    Symmetry::new(SWAP_RINGS, ROTATE, 6),
    Symmetry::new(SWAP_RINGS, MIRROR, 4),
    Symmetry::new(SWAP_RINGS, MIRROR, 0),
    Symmetry::new(SWAP_RINGS, MIRROR, 2),
    Symmetry::new(SWAP_RINGS, MIRROR, 6),
    Symmetry::new(KEEP_RINGS, ROTATE, 0),
];

impl Symmetry {
    const fn new(rings: [u8; 3], factor: u8, offset: u8) -> Self {
        let mut targets = [0; SQUARES];
        let mut square = 0;
        while square < SQUARES {
            let point = (square % 8) as u8;
            targets[square] = 8 * rings[square / 8] + (factor * point + offset) % 8;
            square += 1;
        }
        Self(targets)
    }

    /// The image of `stones`, which must all be on the board.
    pub(crate) fn apply(&self, mut stones: u32) -> u32 {
        let mut image = 0;
        while stones != 0 {
            image |= 1 << self.0[stones.trailing_zeros() as usize];
            stones &= stones - 1;
        }
        image
    }
}
