//! A position, and what makes one valid.

use crate::{
    error::Error,
    game::{
        Color, Counts, FEWEST_STONES, NO_BAN, Sector, Square, Switches, Turn, Variant, bans,
        board::{self, ALL_SQUARES},
        sector::only_after_placing,
    },
};

/// The parts of a position, not yet checked. Each pair is `[white, black]`.
///
/// ```
/// use malom_db::{Position, Setup};
///
/// let position = Position::new(Setup { stones: [0b1, 0b10], in_hand: [8, 8], ..Setup::default() })?;
/// assert_eq!(position.to_string(), "a4+8/a7+8 w");
/// # Ok::<(), malom_db::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The game.
    pub variant: Variant,
    /// The stones on the board, as masks in the numbering of [`Square`].
    pub stones: [u32; 2],
    /// The stones still to be placed.
    pub in_hand: [u8; 2],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// Whether the side to move has closed a mill and must now remove a stone.
    pub removal_pending: bool,
    /// The plies since the last placement or removal. It matters only under a move limit.
    pub clock: u16,
    /// Under [`Switches::no_return`]: for a side whose last move closed a mill, the move straight
    /// back. A position drops one that forbids nothing.
    pub bans: [Option<Turn>; 2],
}

/// A valid position of a game. The game may be over.
///
/// It need not be reachable from the start: any stones in hand go with either side to move.
/// It prints in the notation that [`Position::parse`] reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    // The database knows a mover and an opponent, not colours, so the stones are kept that way.
    pub(crate) mover: u32,
    pub(crate) opponent: u32,
    pub(crate) counts: Counts,
    pub(crate) clock: u16,
    pub(crate) side_to_move: Color,
    pub(crate) removal_pending: bool,
    pub(crate) bans: [Turn; 2],
}

impl Position {
    /// The empty board, with White to move. A game with [other placing](Switches::other_placing)
    /// gives way to the one that places as usual, where [`Position::checked_start`] refuses it.
    pub const fn start(variant: Variant) -> Position {
        let variant = Switches { other_placing: None, ..variant.switches() }.packed();
        Position::settled(Counts::new(variant, [0; 2], [variant.stones(); 2]), 0, 0)
    }

    /// The empty board of a game that a user has chosen.
    ///
    /// # Errors
    ///
    /// If it is played only from positions with empty hands.
    pub fn checked_start(variant: Variant) -> Result<Position, Error> {
        Position::new(Setup { variant, in_hand: [variant.stones(); 2], ..Setup::default() })
    }

    /// Checks the parts of a position.
    ///
    /// # Errors
    ///
    /// If stones overlap or lie off the board, a side has too many, both sides have fewer than
    /// three, a removal is pending without a mill or without a stone to remove, or stones are in hand
    /// in a game that is played only with empty hands.
    #[inline]
    pub fn new(setup: Setup) -> Result<Position, Error> {
        Position::checked(setup).map_err(|flaw| flaw.explain(&setup))
    }

    /// The same check, with no allocation on failure.
    #[inline]
    pub(crate) fn checked(setup: Setup) -> Result<Position, Flaw> {
        let Setup { variant, stones, in_hand, side_to_move, removal_pending, clock, bans } = setup;
        let on_board = stones.map(|mask| mask.count_ones() as u8);
        for color in [Color::White, Color::Black] {
            let side = color as usize;
            if stones[side] > ALL_SQUARES {
                return Err(Flaw::OffTheBoard(color));
            }
            if on_board[side].saturating_add(in_hand[side]) > variant.stones() {
                return Err(Flaw::TooManyStones(color));
            }
        }
        if stones[0] & stones[1] != 0 {
            return Err(Flaw::Overlap);
        }
        let [mover, opponent] = side_to_move.first(stones);
        let counts =
            Counts::new(variant, side_to_move.first(on_board), side_to_move.first(in_hand));
        let [mover_lost, opponent_lost] = counts.totals().map(|total| total < FEWEST_STONES);
        if mover_lost && opponent_lost {
            return Err(Flaw::BothLost);
        }
        if removal_pending && mover & board::mill_points(variant, mover) == 0 {
            return Err(Flaw::RemovalWithoutMill);
        }
        if removal_pending && (opponent == 0 || opponent_lost) {
            return Err(Flaw::NothingToRemove);
        }
        if variant.switches().other_placing.is_some() && counts.is_placing() {
            return Err(Flaw::OtherPlacing);
        }
        let in_force = |side: usize| {
            let empty = ALL_SQUARES ^ mover ^ opponent;
            bans[side].map_or(NO_BAN, |ban| bans::in_force(variant, ban, stones[side], empty))
        };
        let bans = side_to_move.first([in_force(0), in_force(1)]);
        Ok(Position { mover, opponent, counts, clock, side_to_move, removal_pending, bans })
    }

    /// White to move, on a board that the caller knows to have these counts.
    #[inline]
    pub(crate) const fn settled(counts: Counts, mover: u32, opponent: u32) -> Position {
        let (side_to_move, bans) = (Color::White, [NO_BAN; 2]);
        Position { mover, opponent, counts, clock: 0, side_to_move, removal_pending: false, bans }
    }

    #[inline]
    #[cfg(feature = "sectors")]
    pub(crate) const fn masks(&self) -> super::Masks {
        super::Masks { mover: self.mover, opponent: self.opponent }
    }

    /// Its parts, to read or to change and check again.
    #[inline]
    pub fn setup(&self) -> Setup {
        Setup {
            variant: self.variant(),
            stones: self.side_to_move.first([self.mover, self.opponent]),
            in_hand: self.side_to_move.first(self.counts.in_hand()),
            side_to_move: self.side_to_move,
            removal_pending: self.removal_pending,
            clock: self.clock,
            bans: self.side_to_move.first(self.bans).map(|ban| (ban != NO_BAN).then_some(ban)),
        }
    }

    /// The same with a clock of 0.
    #[inline]
    #[must_use]
    pub const fn without_clock(&self) -> Position {
        Position { clock: 0, ..*self }
    }

    /// The same with no clock and no bans, as a repetition compares it.
    #[inline]
    #[must_use]
    pub const fn as_repeated(&self) -> Position {
        self.without_clock().without_bans()
    }

    /// Whether a table's entry for its board is its value. That assumes no ban, and a full clock.
    #[inline]
    pub(crate) fn is_as_stored(&self) -> bool {
        !self.has_bans() && (self.clock == 0 || self.counts.limit().is_none())
    }

    /// The game.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.counts.variant()
    }

    /// Whose turn it is.
    #[inline]
    pub const fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The sector that stores this position. There is none while a removal is pending, or once a
    /// side has fewer than three stones.
    #[inline]
    pub fn sector(&self) -> Option<Sector> {
        let [mover, opponent] = self.counts.totals();
        let stored = !self.removal_pending && mover >= FEWEST_STONES && opponent >= FEWEST_STONES;
        stored.then_some(Sector(self.counts))
    }

    /// The side to move and the counts, once a pending removal is made.
    pub(crate) fn after_any_pending_removal(&self) -> (Color, Counts) {
        match self.removal_pending {
            true if self.removal_keeps_the_turn() => {
                (self.side_to_move, self.counts.after(false, true).after(false, false))
            }
            true => (!self.side_to_move, self.counts.after(false, true)),
            false => (self.side_to_move, self.counts),
        }
    }
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    OffTheBoard(Color),
    TooManyStones(Color),
    Overlap,
    BothLost,
    RemovalWithoutMill,
    NothingToRemove,
    OtherPlacing,
}

impl Flaw {
    #[cold]
    fn explain(self, setup: &Setup) -> Error {
        let (variant, mover) = (setup.variant, setup.side_to_move);
        match self {
            Flaw::OffTheBoard(color) => Error::input(
                format!("{color}'s stones"),
                format!("the mask {:#x} has bits above 23", setup.stones[color as usize]),
            ),
            Flaw::TooManyStones(color) => Error::input(
                format!("{color}'s stones"),
                format!(
                    "too many: {} on the board and {} in hand, but a side has {} in this game",
                    setup.stones[color as usize].count_ones(),
                    setup.in_hand[color as usize],
                    variant.stones(),
                ),
            ),
            Flaw::Overlap => {
                let shared = Square::all_in(setup.stones[0] & setup.stones[1]).map(Square::name);
                let shared = shared.collect::<Vec<_>>().join(", ");
                Error::input("stones", format!("White and Black overlap on {shared}"))
            }
            Flaw::BothLost => Error::input(
                "stones",
                "both sides have fewer than three, counting those in hand (written +N)",
            ),
            Flaw::RemovalWithoutMill => {
                Error::input("pending removal", format!("{mover} has no mill on this game's board"))
            }
            Flaw::OtherPlacing => Error::input("variant", only_after_placing(variant)),
            Flaw::NothingToRemove => Error::input(
                "pending removal",
                format!("{} has no stone on the board, or has already lost", !mover),
            ),
        }
    }
}
