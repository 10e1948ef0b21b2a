//! The board's lines, as the solver needs them.

use std::sync::OnceLock;

use malom_db::{
    Variant,
    tables::layout::{Numbering, Rows, Symmetry, by_slot, squares},
};

pub(super) const ALL_SQUARES: u32 = (1 << 24) - 1;
/// No set of stones holds it.
const NO_PAIR: u32 = u32::MAX;

/// The occupied squares of each row with that many stones. [`Rows::occupied`] takes a search.
#[inline(always)]
pub(super) fn occupied_in(stones: u32) -> &'static [u32] {
    static OCCUPIED: [OnceLock<Vec<u32>>; 25] = [const { OnceLock::new() }; 25];
    OCCUPIED[stones as usize].get_or_init(|| {
        (0..Rows::get().count(stones)).map(|row| Rows::get().occupied(stones, row)).collect()
    })
}

/// Whether some symmetry, other than the identity, leaves that row's squares as they are.
#[inline(always)]
pub(super) fn is_symmetric(stones: u32, row: u32) -> bool {
    static SYMMETRIC: [OnceLock<Vec<bool>>; 25] = [const { OnceLock::new() }; 25];
    let has_one = |&occupied: &u32| Numbering::symmetries_of(occupied).next().is_some();
    SYMMETRIC[stones as usize].get_or_init(|| occupied_in(stones).iter().map(has_one).collect())
        [row as usize]
}

pub(super) struct Geometry {
    pub(super) variant: Variant,
    /// The three squares of each mill.
    pub(super) mills: Vec<u32>,
    /// For each square, the other two squares of each mill through it.
    partners: [[u32; 3]; 24],
    /// For each symmetry and square: the squares whose slots come before that of its image.
    pub(super) lower_squares: [[u32; 32]; 16],
}

/// The pairs of stones that may make a mill with one square.
pub(super) struct Partners {
    pairs: [u32; 3],
    count: usize,
}

impl Partners {
    #[inline(always)]
    pub(super) fn pairs(&self) -> &[u32] {
        &self.pairs[..self.count]
    }
}

impl Geometry {
    pub(super) fn of(variant: Variant) -> Geometry {
        let mut mills = Vec::new();
        for first in squares(ALL_SQUARES) {
            for second in squares(first - 1) {
                let third = variant.mill_points(first | second) & (second - 1);
                if third != 0 {
                    mills.push(first | second | third);
                }
            }
        }
        let partners = std::array::from_fn(|bit| {
            let mut through = mills.iter().filter(|&mill| mill >> bit & 1 == 1);
            [(); 3].map(|()| through.next().map_or(NO_PAIR, |mill| mill ^ 1 << bit))
        });
        let mut lower_squares = [[0; 32]; 16];
        for symmetry in Symmetry::all() {
            for square in squares(ALL_SQUARES) {
                let lower = by_slot(ALL_SQUARES).take_while(|&it| it != symmetry.apply(square));
                lower_squares[symmetry.number()][square.trailing_zeros() as usize] = lower.sum();
            }
        }
        Geometry { variant, mills, partners, lower_squares }
    }

    /// Those of the square's pairs that lie wholly in `stones`.
    #[inline(always)]
    pub(super) fn partners(&self, square: u32, stones: u32) -> Partners {
        let mut found = Partners { pairs: [0; 3], count: 0 };
        for &pair in &self.partners[square.trailing_zeros() as usize] {
            found.pairs[found.count] = pair;
            found.count += usize::from(pair & !stones == 0);
        }
        found
    }
}
