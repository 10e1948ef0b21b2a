//! Random boards. The mixing is written out so that a seed's positions never change with a dependency.

use super::{Color, Position, Sector};

/// The last step of SplitMix64.
#[inline]
pub(crate) fn mixed(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A Feistel network over numbers of two halves, each of `half` bits.
pub(crate) fn permuted(number: u64, half: u32, seed: u64) -> u64 {
    let mask = (1 << half) - 1;
    let (left, right) = (0..8).fold((number >> half, number & mask), |(left, right), round| {
        (right, left ^ mixed(mixed(seed) ^ (right << 3 | round)) & mask)
    });
    left << half | right
}

impl Sector {
    /// A random board of this sector, with that side to move.
    ///
    /// `below(n)` is your generator's random number below `n`.
    pub fn random_board(
        self,
        side_to_move: Color,
        mut below: impl FnMut(usize) -> usize,
    ) -> Position {
        let mut squares: [u32; 24] = std::array::from_fn(|square| 1 << square);
        for last in 1..squares.len() {
            squares.swap(last, below(last + 1).min(last));
        }
        let mut stones = squares.into_iter();
        let [mover, opponent] =
            self.on_board().map(|count| stones.by_ref().take(count.into()).sum());
        Position { side_to_move, ..Position::settled(self.0, mover, opponent) }
    }
}
