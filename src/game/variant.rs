//! The rules of a game, as data.

use crate::error::Error;

/// A game of the Mill family: its [`Switches`] in one word.
///
/// It is written and parsed as a name, such as `std` or `twelve`, and then any house rules.
///
/// ```
/// use malom_db::Variant;
///
/// let club: Variant = "std+take-any+limit-60".parse()?;
/// assert!(club.switches().take_any);
/// assert_eq!("mora+full-board-loses".parse::<Variant>()?.to_string(), "twelve");
/// # Ok::<(), malom_db::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variant(
    /// Files hold it, so its layout is that of docs/table-format.md. Malom's games are 0, 1 and 2.
    pub(crate) u32,
);

/// All that sets one game apart from another. The default is Nine Men's Morris.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switches {
    /// The stones that each player starts with, from 3 to 12.
    pub stones: u8,
    /// Four more lines join the corners of the rings.
    pub diagonals: bool,
    /// A side that is down to three stones may move to any empty point.
    pub flying: bool,
    /// It may do so even while some of the three are in its hand.
    pub flying_with_hand: bool,
    /// A mill may take any stone, also one that stands in a mill.
    pub take_any: bool,
    /// A side with stones in hand may place or move.
    pub move_while_placing: bool,
    /// A full board is lost for the side to move, which is the one that placed first. Else it draws.
    pub full_board_loses: bool,
    /// A stone that has closed a mill may not move straight back to close another.
    pub no_return: bool,
    /// The side that places the last stone also makes the first move.
    pub last_placer_moves: bool,
    /// The plies without a placement or removal that draw the game. Its tables are exact under that.
    pub limit: Option<u8>,
    /// The same while a side has exactly three stones on the board, if it is smaller.
    pub endgame_limit: Option<u8>,
    /// A rule of placing that no [`Position`](crate::Position) follows. Such a game is played only
    /// from positions with empty hands.
    pub other_placing: Option<OtherPlacing>,
}

/// What a mill does while stones are placed, if it does not take a stone off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OtherPlacing {
    /// It takes one from the hand.
    FromHand = 1,
    /// It marks one, whose point stays closed until the placing ends.
    Marks,
    /// The same, and on a full board each side removes a stone.
    MarksAndFullBoard,
    /// Nothing, until the mills are counted at the end.
    MillCounts,
}

/// Those of Malom's games, by the two lowest bits.
const USUAL_STONES: u32 = 0x0c0c_0a09;

impl Switches {
    pub(super) const STANDARD: Switches = Variant(0).switches();

    /// A ban lasts two plies, and the solver follows it for those.
    const LIMITS: std::ops::RangeInclusive<u8> = 4..=200;

    /// Switches that make no difference get their usual setting, so that one game has one word.
    #[inline]
    pub(crate) const fn packed(self) -> Variant {
        let is_placed = self.other_placing.is_none();
        let moves = self.move_while_placing && is_placed;
        let kind = moves as u32 | (self.diagonals as u32) << 1;
        let placing = if let Some(other) = self.other_placing { other as u32 } else { 0 };
        let limit = if let Some(plies) = self.limit { plies } else { 0 };
        let endgame_limit = match self.endgame_limit {
            Some(plies) if limit == 0 || plies < limit => plies,
            _ => 0,
        };
        Variant(
            kind | ((self.stones as u32 ^ USUAL_STONES >> (8 * kind)) & 15) << 2
                | (!self.flying as u32) << 6
                | ((!self.flying_with_hand && self.flying && moves) as u32) << 7
                | (self.take_any as u32) << 8
                | ((self.full_board_loses && self.stones == 12 && is_placed) as u32) << 9
                | (self.no_return as u32) << 10
                | ((self.last_placer_moves && is_placed) as u32) << 11
                | placing << 12
                | (limit as u32) << 16
                | (endgame_limit as u32) << 24,
        )
    }

    fn flaw(&self) -> Option<&'static str> {
        let mut limits = self.limit.into_iter().chain(self.endgame_limit);
        let may_block_in_time =
            self.limit.is_some() || self.endgame_limit.is_some() && !self.flying;
        Some(if !(3..=12).contains(&self.stones) {
            "a side has 3 to 12 stones"
        } else if !limits.all(|plies| Switches::LIMITS.contains(&plies)) {
            "a limit is 4 to 200 plies"
        } else if self.move_while_placing && (self.no_return || self.last_placer_moves) {
            "move-while-placing goes with neither no-return nor last-placer-moves"
        } else if self.no_return && may_block_in_time {
            "the only limit that goes with no-return is an endgame-limit, with flying"
        } else {
            return None;
        })
    }
}

impl Default for Switches {
    fn default() -> Switches {
        Switches::STANDARD
    }
}

impl Variant {
    /// The game with these rules.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or two rules do not go together.
    pub fn new(switches: Switches) -> Result<Variant, Error> {
        match switches.flaw() {
            Some(cause) => Err(Error::input("variant", cause)),
            None => Ok(switches.packed()),
        }
    }

    /// The game that a file names by its word.
    pub(crate) fn of_word(word: u32) -> Option<Variant> {
        Variant::new(Variant(word).switches()).ok().filter(|variant| variant.0 == word)
    }

    /// Its rules.
    #[inline(always)]
    pub const fn switches(self) -> Switches {
        const fn plies(byte: u8) -> Option<u8> {
            if byte == 0 { None } else { Some(byte) }
        }
        let word = self.0;
        Switches {
            stones: ((word >> 2 ^ USUAL_STONES >> (8 * (word & 3))) & 15) as u8,
            move_while_placing: word & 1 != 0,
            diagonals: word & 1 << 1 != 0,
            flying: word & 1 << 6 == 0,
            flying_with_hand: word & 1 << 7 == 0,
            take_any: word & 1 << 8 != 0,
            full_board_loses: word & 1 << 9 != 0,
            no_return: word & 1 << 10 != 0,
            last_placer_moves: word & 1 << 11 != 0,
            other_placing: match word >> 12 & 7 {
                0 => None,
                1 => Some(OtherPlacing::FromHand),
                2 => Some(OtherPlacing::Marks),
                3 => Some(OtherPlacing::MarksAndFullBoard),
                _ => Some(OtherPlacing::MillCounts),
            },
            limit: plies((word >> 16) as u8),
            endgame_limit: plies((word >> 24) as u8),
        }
    }

    /// The stones that each player starts with.
    #[inline]
    pub const fn stones(self) -> u8 {
        self.switches().stones
    }

    /// The [grade](crate::Value::grade) of a win. That of a loss is its negative.
    pub const fn win_grade(self) -> i32 {
        [299, 1715, 704, 704][self.0 as usize % 4]
    }

    /// Its place among [`Variant::MALOM`].
    pub(crate) const fn malom_number(self) -> Option<usize> {
        if self.0 < Variant::MALOM.len() as u32 { Some(self.0 as usize) } else { None }
    }

    #[inline]
    pub(crate) const fn has_a_limit(self) -> bool {
        self.0 >> 16 != 0
    }

    #[inline]
    pub(crate) const fn with_limits_of(self, other: Variant) -> Variant {
        Variant(self.0 & 0xffff | other.0 & !0xffff)
    }
}
