//! The notation `WHITE/BLACK SIDE [CLOCK] [not MOVE]`.

use std::iter::Peekable;

use super::number;
use crate::{
    error::{Error, quoted},
    game::{Color, Position, Setup, Square, Turn, Variant},
};

pub(super) fn write(setup: &Setup) -> String {
    let [white, black] = [0, 1].map(|side| {
        let squares: Vec<&str> = Square::all_in(setup.stones[side]).map(Square::name).collect();
        match (squares.join(","), setup.in_hand[side]) {
            (squares, 0) if squares.is_empty() => "-".to_owned(),
            (squares, 0) => squares,
            (squares, in_hand) => format!("{squares}+{in_hand}"),
        }
    });
    let side = ["w", "b"][setup.side_to_move as usize];
    let removal = if setup.removal_pending { "x" } else { "" };
    let clock = if setup.clock > 0 { format!(" {}", setup.clock) } else { String::new() };
    let bans = String::from_iter(setup.bans.iter().flatten().map(|ban| format!(" not {ban}")));
    format!("{white}/{black} {side}{removal}{clock}{bans}")
}

pub(super) fn parse(variant: Variant, text: &str) -> Result<Position, Error> {
    let Some((white_text, rest)) = text.split_once('/') else {
        let form = "WHITE/BLACK SIDE, such as \"a7,d7,g4/a4,b6,d6 w\"";
        return Err(Error::input("position", format!("{} is not a FEN or {form}", quoted(text))));
    };
    let mut tokens = Tokens(white_text).peekable();
    let white = stones(Color::White, &mut tokens)?;
    if let Some(extra) = tokens.next() {
        let cause = format!("{} is out of place before the /", quoted(extra));
        return Err(Error::input("White's stones", cause));
    }

    let mut tokens = Tokens(rest).peekable();
    let black = stones(Color::Black, &mut tokens)?;
    let side_text = tokens.next().unwrap_or_default();
    let (side_to_move, removal_pending) = side(side_text).ok_or_else(|| {
        let found = if side_text.is_empty() { "nothing".to_owned() } else { quoted(side_text) };
        Error::input("side to move", format!("expected w, b, wx or bx, but found {found}"))
    })?;
    let is_not = |token: &&str| token.eq_ignore_ascii_case("not");
    let clock = tokens.next_if(|token| !is_not(token));
    let clock = clock.map_or(Ok(0), |text| number("clock", text, u16::MAX))?;
    let (stones, in_hand, mut bans) = ([white.0, black.0], [white.1, black.1], [None; 2]);
    while tokens.next_if(is_not).is_some() {
        let ban: Turn = String::from_iter(tokens.by_ref().take(3)).parse()?;
        if bans[usize::from(ban.masks()[0] & black.0 != 0)].replace(ban).is_some() {
            return Err(Error::input("banned move", "a side has only one"));
        }
    }
    if let Some(extra) = tokens.next() {
        return Err(Error::input("position", format!("{} follows the clock", quoted(extra))));
    }

    let setup = Setup { variant, stones, in_hand, side_to_move, removal_pending, clock, bans };
    let position = Position::new(setup)?;
    match bans.into_iter().flatten().find(|&ban| !position.bans.contains(&ban)) {
        Some(ban) => {
            Err(Error::input("banned move", format!("no rule of {variant} forbids {ban} here")))
        }
        None => Ok(position),
    }
}

fn side(token: &str) -> Option<(Color, bool)> {
    let (color, removal) = token.as_bytes().split_first()?;
    let color = match color {
        b'w' | b'W' => Color::White,
        b'b' | b'B' => Color::Black,
        _ => return None,
    };
    matches!(removal, [] | [b'x' | b'X']).then_some((color, !removal.is_empty()))
}

/// Reads one player's squares and hand, and leaves what follows them.
fn stones(color: Color, tokens: &mut Peekable<Tokens<'_>>) -> Result<(u32, u8), Error> {
    let fail = |cause: String| Error::input(format!("{color}'s stones"), cause);
    let is_square = |token: &&str| token.ends_with(|last: char| last.is_ascii_digit());
    let mut mask = 0;
    if tokens.next_if_eq(&"-").is_none() {
        while let Some(token) = tokens.next_if(is_square) {
            let square = Square::named(token)
                .ok_or_else(|| fail(format!("{} is not a square of the board", quoted(token))))?;
            if mask & square.mask() != 0 {
                return Err(fail(format!("{square} is listed twice")));
            }
            mask |= square.mask();
        }
    }
    if tokens.next_if_eq(&"+").is_none() {
        return Ok((mask, 0));
    }
    let count = tokens.next().unwrap_or_default();
    Ok((mask, number(format_args!("{color}'s stones in hand"), count, u8::MAX)?))
}

/// Splits text into letters followed by digits, and single other characters.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        let first = text.chars().next()?;
        let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let digits = text.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
        let (token, rest) = text.split_at((letters + digits).max(first.len_utf8()));
        self.0 = rest;
        Some(token)
    }
}
