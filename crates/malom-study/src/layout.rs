//! Where the squares and lines of the board lie, for those who draw it.

use malom_db::{Color, Position, Square};

/// All 24.
pub fn squares() -> impl Iterator<Item = Square> {
    Square::all_in((1 << 24) - 1)
}

/// Whose stone stands on a square.
pub fn owner(position: &Position, square: Square) -> Option<Color> {
    [Color::White, Color::Black]
        .into_iter()
        .find(|&color| position.setup().stones[color as usize] & square.mask() != 0)
}

/// The column and the row, each from 0 to 6, counted from a7.
pub fn place(square: Square) -> [usize; 2] {
    let name = square.to_string().into_bytes();
    [name[0] - b'a', b'7' - name[1]].map(usize::from)
}

/// The places at the two ends of each line between neighbours.
pub fn lines(position: &Position) -> impl Iterator<Item = [[usize; 2]; 2]> {
    let variant = position.variant();
    squares().flat_map(move |one| {
        let later =
            Square::all_in(variant.neighbours(one.mask())).filter(move |other| *other > one);
        later.map(move |other| [place(one), place(other)])
    })
}
