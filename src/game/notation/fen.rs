//! Sanmill's FEN, with or without `ids:nodes`, and its older forms. Without that word, the fields for the
//! last mills count the points from 8.

use std::fmt;

use super::number;
use crate::{
    error::{Error, quoted},
    game::{Color, Nodes, Position, Setup, Turn, Variant, nodes},
};

const NAMES: [&str; 17] = [
    "board",
    "side to move",
    "phase",
    "action",
    "White's stones on the board",
    "White's stones in hand",
    "Black's stones on the board",
    "Black's stones in hand",
    "removals owed by White",
    "removals owed by Black",
    "start of White's last mill",
    "end of White's last mill",
    "start of Black's last mill",
    "end of Black's last mill",
    "formed mills",
    "move counter",
    "move number",
];

#[derive(Clone, Copy)]
struct Field<'a> {
    /// Counted from 0, although messages count from 1.
    place: usize,
    text: &'a str,
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FEN field {} ({})", self.place + 1, NAMES[self.place])
    }
}

impl Field<'_> {
    fn refuse(self, cause: &str) -> Error {
        Error::input(self, format!("{} {cause}", quoted(self.text)))
    }

    /// Its one character, in lower case.
    fn letter(self) -> Option<u8> {
        let &[letter] = self.text.as_bytes() else { return None };
        Some(letter.to_ascii_lowercase())
    }
}

pub(super) fn parse(variant: Variant, text: &str) -> Result<Position, Error> {
    let mut words = with_todays_fields(text.split_whitespace().collect()).into_iter();
    let fields: [Field<'_>; NAMES.len()] =
        std::array::from_fn(|place| Field { place, text: words.next().unwrap_or_default() });
    let stones = board(fields[0])?;
    if let Some(absent) = fields.iter().find(|field| field.text.is_empty()) {
        return Err(Error::input(
            absent,
            "it is missing: a FEN has 17 fields, or 11 or 12 in older versions",
        ));
    }
    words.try_for_each(check_extension)?;

    let side_to_move = match fields[1].letter() {
        Some(b'w') => Color::White,
        Some(b'b') => Color::Black,
        _ => return Err(fields[1].refuse("is not w or b")),
    };
    let over = match fields[2].letter() {
        Some(b'p' | b'm' | b'r' | b'n') => false,
        Some(b'o') => true,
        _ => return Err(fields[2].refuse("is not p, m or o")),
    };
    let action = fields[3].letter().ok_or_else(|| fields[3].refuse("is not p, s or r"))?;
    let in_hand = [hand(fields[4], fields[5], stones[0])?, hand(fields[6], fields[7], stones[1])?];
    let owed = removal_owed(side_to_move.first([fields[8], fields[9]]))?;
    for unused in fields[10..15].iter().chain(&fields[16..]) {
        unused.text.parse::<i128>().map_err(|_| unused.refuse("is not a number"))?;
    }
    let clock = number(fields[15], fields[15].text, u16::MAX)?;

    // A game won by a removal keeps the action `r`, so the phase has to be asked first.
    let removal_pending = !over && (owed || action == b'r');
    let bans = match variant.switches().no_return {
        true => [ban(text, fields[10], fields[11])?, ban(text, fields[12], fields[13])?],
        false => [None; 2],
    };
    let setup = Setup { variant, stones, in_hand, side_to_move, removal_pending, clock, bans };
    let position = Position::new(setup)?;
    let says_over = if over { Some(2) } else { (!b"psr".contains(&action)).then_some(3) };
    match says_over {
        // Sanmill writes `w` for most finished games, whoever moved last, and stores no result.
        Some(place) if position.outcome().is_none() => Err(fields[place].refuse(
            "says that the game is over, but the board does not show it, as after a draw by \
             repetition or by the move limit; such a FEN keeps neither the result nor the mover",
        )),
        _ => Ok(position),
    }
}

/// The move straight back from a side's last mill.
fn ban(fen: &str, start: Field<'_>, end: Field<'_>) -> Result<Option<Turn>, Error> {
    let first = if fen.to_ascii_lowercase().contains("ids:nodes") { 0 } else { 8 };
    let square = |field: Field<'_>| match field.text.parse::<i16>() {
        Ok(number) if (first..first + 24).contains(&number) => {
            Ok(nodes::square((number - first) as u8))
        }
        Ok(-1 | 0) => Ok(None),
        _ => Err(field.refuse("is not a point of the board")),
    };
    Ok(square(end)?.zip(square(start)?).map(|(from, to)| Turn::moving(from, to)))
}

fn board(field: Field<'_>) -> Result<[u32; 2], Error> {
    let malformed = || field.refuse("is not three rings of eight O, @ or *, with / between them");
    let cells = field.text.as_bytes();
    if cells.len() != 26 || cells[8] != b'/' || cells[17] != b'/' {
        return Err(malformed());
    }
    let mut nodes = [0; 2];
    for node in 0..24 {
        match cells[node + node / 8] {
            b'O' | b'o' => nodes[0] |= 1 << node,
            b'@' => nodes[1] |= 1 << node,
            b'*' => {}
            b'X' | b'x' => return Err(field.refuse("has a marked stone, which these rules lack")),
            _ => return Err(malformed()),
        }
    }
    Ok(Nodes(nodes).squares())
}

/// Reads a player's hand, after checking the count of stones on the board that comes before it.
fn hand(on_board: Field<'_>, in_hand: Field<'_>, stones: u32) -> Result<u8, Error> {
    let shown = stones.count_ones();
    if number(on_board, on_board.text, 24)? != shown {
        return Err(on_board.refuse(&format!("disagrees with the board, which has {shown}")));
    }
    number(in_hand, in_hand.text, u8::MAX)
}

/// Older versions have no fields for mills, and the oldest have one field for the mover's removals.
///
/// They end in a move number from 1, where one of today's that is cut short has 0 or -1.
fn with_todays_fields(mut words: Vec<&str>) -> Vec<&str> {
    let has_move_number = words.last().is_some_and(|last| last.parse().is_ok_and(|it: u32| it > 0));
    if words.len() == 11 && has_move_number {
        words.insert(if words[1].eq_ignore_ascii_case("b") { 8 } else { 9 }, "0");
    }
    if words.len() == 12 && has_move_number {
        words.splice(10..10, ["0"; 5]);
    }
    words
}

fn removal_owed([mover, opponent]: [Field<'_>; 2]) -> Result<bool, Error> {
    if opponent.text.parse() != Ok(0) {
        return Err(opponent.refuse("is not 0, but only the side to move can owe a removal"));
    }
    Ok(number(mover, mover.text, 1_u8)? == 1)
}

fn check_extension(word: &str) -> Result<(), Error> {
    let Some((name, state)) = word.split_once(':') else { return Ok(()) };
    let rule = match name.as_bytes() {
        b"c" | b"C" => "a custodian capture",
        b"i" | b"I" => "an intervention capture",
        b"l" | b"L" => "a leap capture",
        b"s" | b"S" => "a removal at stalemate",
        _ => return Ok(()),
    };
    if !state.contains(|c| matches!(c, '1'..='9')) {
        return Ok(());
    }
    let cause = format!("{} is {rule}, which these rules lack", quoted(word));
    Err(Error::input("FEN extension", cause))
}

pub(super) fn write(position: &Position) -> String {
    let setup = position.setup();
    let ([white, black], side) = (Nodes::of_squares(setup.stones).0, setup.side_to_move);
    let cell =
        |node: usize| ['*', 'O', '@'][(white >> node & 1 | (black >> node & 1) << 1) as usize];
    let board = [0, 8, 16].map(|first| String::from_iter((first..first + 8).map(cell))).join("/");
    let is_placing = setup.in_hand[side as usize] > 0;
    let action = match (setup.removal_pending, is_placing) {
        (true, _) => 'r',
        (_, true) => 'p',
        _ => 's',
    };
    let (mover, phase) = (
        ['w', 'b'][side as usize],
        if is_placing || position.removal_keeps_the_turn() { 'p' } else { 'm' },
    );
    let stones = [0, 1]
        .map(|it| format!("{} {}", setup.stones[it].count_ones(), setup.in_hand[it]))
        .join(" ");
    let [white_owes, black_owes] = side.first([u8::from(setup.removal_pending), 0]);
    let mills =
        position.nodes_of_last_mills().map(|[start, end]| format!("{start} {end}")).join(" ");
    format!(
        "{board} {mover} {phase} {action} {stones} {white_owes} {black_owes} {mills} 0 {} 1 ids:nodes",
        setup.clock
    )
}
