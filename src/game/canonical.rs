//! One name for all the positions that are the same game.

use crate::game::{Position, Symmetry, Variant};

impl Position {
    /// A number that is equal for two positions exactly if one is a turned or mirrored form of the
    /// other, or has the colours swapped. The clock and bans play no part, and all games with house
    /// rules count as one. It is the same in every release.
    ///
    /// Use it to keep the positions of a test set out of a training set.
    ///
    /// ```
    /// use malom_db::Position;
    ///
    /// let [one, other] = ["a1+8/+9 b", "+9/c5+8 w"].map(|text| text.parse::<Position>().unwrap());
    /// assert_eq!(one.canonical_key(), other.canonical_key());
    /// ```
    ///
    /// From the lowest bit it holds the opponent's mask (24 bits), the mover's (24), the opponent's
    /// hand (4), the mover's (4), whether a removal is pending (1), and the place in
    /// [`Variant::ALL`], or else 127. Of the 16 forms
    /// of the board, it takes the one that makes the number smallest.
    pub fn canonical_key(&self) -> u64 {
        let board = |image: Symmetry| {
            u64::from(image.apply(self.mover)) << 24 | u64::from(image.apply(self.opponent))
        };
        let [own, others] = self.counts.in_hand().map(u64::from);
        let game = Variant::ALL.iter().position(|&named| named == self.variant()).unwrap_or(127);
        let flags = (game as u64) << 1 | u64::from(self.removal_pending);
        flags << 56 | own << 52 | others << 48 | Symmetry::all().map(board).fold(u64::MAX, u64::min)
    }
}
