//! The names of games. No other code knows a game by its name.

use std::{fmt, str::FromStr};

use super::{OtherPlacing, Switches, Variant};
use crate::error::{Error, quoted};

const STD: Switches = Switches::STANDARD;
const LASK: Switches = Switches { stones: 10, move_while_placing: true, ..STD };
const MORA: Switches = Switches { stones: 12, diagonals: true, ..STD };
const NO_FLYING: Switches = Switches { flying: false, ..STD };
const TAKE_ANY: Switches = Switches { take_any: true, ..MORA };
const MARKS: Option<OtherPlacing> = Some(OtherPlacing::Marks);
const CHAM_GONU: Switches = Switches { flying: false, other_placing: MARKS, ..TAKE_ANY };

/// A table that games share is named after the first of them, so a new game goes last.
const NAMED: [(&str, Switches); 13] = [
    ("std", STD),
    ("lask", LASK),
    ("mora", MORA),
    ("no-flying", NO_FLYING),
    ("twelve", Switches { full_board_loses: true, ..MORA }),
    ("sanmill-lasker", Switches { flying_with_hand: false, ..LASK }),
    ("sanmill-morabaraba", Switches { no_return: true, endgame_limit: Some(10), ..MORA }),
    ("nerenchi", Switches { last_placer_moves: true, full_board_loses: true, ..TAKE_ANY }),
    ("dooz", Switches { other_placing: Some(OtherPlacing::FromHand), ..TAKE_ANY }),
    ("cham-gonu", CHAM_GONU),
    ("zhi-qi", Switches { other_placing: Some(OtherPlacing::MarksAndFullBoard), ..CHAM_GONU }),
    ("cheng-san-qi", Switches { other_placing: MARKS, ..NO_FLYING }),
    (
        "el-filja",
        Switches { diagonals: false, other_placing: Some(OtherPlacing::MillCounts), ..CHAM_GONU },
    ),
];

type Field<T> = fn(&mut Switches) -> &mut T;

/// The words for a switch that is off, and on.
const FLAGS: [([&str; 2], Field<bool>); 8] = [
    (["no-diagonals", "diagonals"], |it| &mut it.diagonals),
    (["no-flying", "flying"], |it| &mut it.flying),
    (["protect-mills", "take-any"], |it| &mut it.take_any),
    (["place-first", "move-while-placing"], |it| &mut it.move_while_placing),
    (["no-flying-with-hand", "flying-with-hand"], |it| &mut it.flying_with_hand),
    (["full-board-draws", "full-board-loses"], |it| &mut it.full_board_loses),
    (["free-return", "no-return"], |it| &mut it.no_return),
    (["first-placer-moves", "last-placer-moves"], |it| &mut it.last_placer_moves),
];

/// Each is followed by its plies, or by 0 for none.
const LIMITS: [(&str, Field<Option<u8>>); 2] =
    [("limit-", |it| &mut it.limit), ("endgame-limit-", |it| &mut it.endgame_limit)];

#[allow(non_upper_case_globals)]
impl Variant {
    /// Nine Men's Morris: `std`.
    pub const Standard: Variant = STD.packed();
    /// Lasker Morris, `lask`: ten stones, and a player who has stones in hand may place or move.
    pub const Lasker: Variant = LASK.packed();
    /// Morabaraba, `mora`: twelve stones and diagonal lines. A full board is a draw.
    pub const Morabaraba: Variant = MORA.packed();

    /// The three games that Malom's sector files hold.
    pub const MALOM: &[Variant] = &[Variant::Standard, Variant::Lasker, Variant::Morabaraba];

    /// Every game that has a name of its own.
    pub const ALL: &[Variant] = &{
        let (mut all, mut place) = ([Variant::Standard; NAMED.len()], 0);
        while place < all.len() {
            all[place] = NAMED[place].1.packed();
            place += 1;
        }
        all
    };
}

/// The house rules that lead from one game to the other.
fn differences(mut from: Switches, mut to: Switches) -> Vec<String> {
    let mut words =
        Vec::from_iter((from.stones != to.stones).then(|| format!("stones-{}", to.stones)));
    for (names, field) in FLAGS {
        if field(&mut from) != field(&mut to) {
            words.push(names[usize::from(*field(&mut to))].to_owned());
        }
    }
    for (name, field) in LIMITS {
        if field(&mut from) != field(&mut to) {
            words.push(format!("{name}{}", field(&mut to).unwrap_or(0)));
        }
    }
    words
}

/// Returns whether the word is a house rule. A number that is too large stays too large.
fn apply(word: &str, switches: &mut Switches) -> bool {
    let number = |name| Some(word.strip_prefix(name)?.parse::<u32>().ok()?.min(255) as u8);
    for (names, field) in FLAGS {
        if names.contains(&word) {
            *field(switches) = word == names[1];
            return true;
        }
    }
    for (name, field) in LIMITS {
        if let Some(plies) = number(name) {
            *field(switches) = (plies > 0).then_some(plies);
            return true;
        }
    }
    number("stones-").map(|stones| switches.stones = stones).is_some()
}

/// The nearest game with a name, and what differs from it.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = Variant::ALL.iter().position(|named| named == self) {
            return f.pad(NAMED[place].0);
        }
        let own = self.switches();
        let placed_alike =
            NAMED.iter().filter(|(_, named)| named.other_placing == own.other_placing);
        let spellings = placed_alike.map(|&(name, named)| (name, differences(named, own)));
        let (name, words) = spellings.min_by_key(|(_, words)| words.len()).ok_or(fmt::Error)?;
        f.pad(&format!("{name}+{}", words.join("+")))
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant, Error> {
        let mut switches = STD;
        for (place, word) in text.to_ascii_lowercase().split('+').map(str::trim).enumerate() {
            match NAMED.iter().find(|(name, _)| place == 0 && *name == word) {
                Some(&(_, named)) => switches = named,
                None if apply(word, &mut switches) => {}
                None => {
                    let (what, known) = match place {
                        0 => ("game", NAMED.map(|(name, _)| name).join(", ")),
                        _ => ("house rule", house_rules()),
                    };
                    let cause = format!("{} is not a {what}; there are {known}", quoted(word));
                    return Err(Error::input("variant", cause));
                }
            }
        }
        Variant::new(switches)
    }
}

fn house_rules() -> String {
    let flags = FLAGS.map(|(names, _)| names.join(", ")).join(", ");
    format!("stones-N, limit-N, endgame-limit-N, {flags}")
}
