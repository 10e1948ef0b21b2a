//! Turns the numbers and text of a call into the library's types.

use std::{
    ffi::{CStr, c_int},
    path::Path,
};

use malom_db::{Color, Position, Sector, Setup, Variant};

use crate::failure::Failure;

pub(crate) fn path(text: &CStr) -> Result<&Path, Failure> {
    if text.is_empty() {
        return Err(Failure::argument("path", "it is empty"));
    }
    #[cfg(unix)]
    let text: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(text.to_bytes());
    #[cfg(not(unix))]
    let text = text.to_str().map_err(|_| Failure::argument("path", "it is not UTF-8"))?;
    Ok(Path::new(text))
}

pub(crate) fn variant(stones: c_int) -> Result<Variant, Failure> {
    let variant = Variant::MALOM.iter().find(|variant| c_int::from(variant.stones()) == stones);
    let unknown = || Failure::argument("stones", format!("{stones} is not 9, 10 or 12"));
    variant.copied().ok_or_else(unknown)
}

pub(crate) fn position(
    variant: Variant,
    [white, black, white_hand, black_hand, side, removal_pending]: [c_int; 6],
) -> Result<Position, Failure> {
    let side_to_move = match side {
        0 => Color::White,
        1 => Color::Black,
        _ => return Err(Failure::argument("side", format!("{side} is not 0 or 1"))),
    };
    let setup = Setup {
        variant,
        stones: [white, black].map(c_int::cast_unsigned),
        in_hand: hands(variant, white_hand, black_hand)?,
        side_to_move,
        removal_pending: removal_pending != 0,
        ..Setup::default()
    };
    Position::new(setup).map_err(Failure::of_arguments)
}

pub(crate) fn sector(
    variant: Variant,
    [white, black, white_hand, black_hand]: [c_int; 4],
) -> Result<Sector, Failure> {
    let on_board = [count(variant, "white_count", white)?, count(variant, "black_count", black)?];
    let in_hand = hands(variant, white_hand, black_hand)?;
    Sector::new(variant, on_board, in_hand).map_err(Failure::of_arguments)
}

fn hands(variant: Variant, white: c_int, black: c_int) -> Result<[u8; 2], Failure> {
    Ok([count(variant, "white_hand", white)?, count(variant, "black_hand", black)?])
}

fn count(variant: Variant, name: &str, stones: c_int) -> Result<u8, Failure> {
    let most = variant.stones();
    let count = u8::try_from(stones).ok().filter(|&count| count <= most);
    count.ok_or_else(|| Failure::argument(name, format!("{stones} is not from 0 to {most}")))
}
