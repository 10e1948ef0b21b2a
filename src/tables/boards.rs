//! Drawing a sector's boards in a seeded order, by the numbering of tables.

use super::layout::Numbering;
use crate::game::{
    Color, Position, Sector, Symmetry,
    random::{mixed, permuted},
};

const SYMMETRIES: u64 = 16;

impl Sector {
    /// One of each set of its symmetric boards, in a seeded order and a seeded orientation.
    ///
    /// It builds no index, so hundreds of sectors can be drawn from at once.
    pub fn shuffled_boards(self, side_to_move: Color, seed: u64) -> impl Iterator<Item = Position> {
        let numbering = Numbering::of(self);
        let half = numbering.count().next_power_of_two().ilog2().div_ceil(2);
        (0..1 << (2 * half)).filter_map(move |count| {
            let number = Some(permuted(count, half, seed)).filter(|&it| it < numbering.count())?;
            let board = Some(numbering.position(number))
                .filter(|it| numbering.least_number(it) == number)?;
            let image = Symmetry::all().nth((mixed(number ^ seed) % SYMMETRIES) as usize)?;
            let [mover, opponent] = [board.mover, board.opponent].map(|mask| image.apply(mask));
            Some(Position { mover, opponent, side_to_move, ..board })
        })
    }

    /// About how many boards it has, up to symmetry.
    pub fn size(self) -> u64 {
        Numbering::of(self).count()
    }
}
