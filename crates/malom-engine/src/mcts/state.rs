//! A position as a simulation carries it, and what may be known about it.

use std::num::NonZeroU32;

use malom_db::{
    Limits, Position, Setup, Turn, Variant,
    search::{MillState, Prober, Wdl},
};

/// A state's place in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EntryId(pub(super) NonZeroU32);

impl EntryId {
    #[inline]
    pub(super) fn place(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// All that a repetition compares, bit for bit, so two states of a game never share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

impl Key {
    #[inline]
    pub(super) fn of(position: &Position) -> Key {
        let Setup { stones, in_hand, side_to_move, removal_pending, .. } = position.setup();
        let ([white, black], hands) = (stones.map(u64::from), in_hand.map(u64::from));
        let flags = side_to_move as u64 | u64::from(removal_pending) << 1;
        Key(white | black << 24 | hands[0] << 48 | hands[1] << 52 | flags << 56)
    }

    #[inline]
    pub(super) fn hash(self) -> u64 {
        let product = u128::from(self.0) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }
}

/// One cache entry serves a position at every clock, so the clock travels beside it.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// One from the cache has lost its clock, so its own is right only where `clock` is 0.
    pub(super) position: Position,
    pub(super) clock: u16,
    /// The plies before the move limit draws.
    pub(super) plies_left: u32,
    /// The tree takes it that the sides take turns. Where one moves twice, a state lies between in
    /// which the other side can only pass.
    pub(super) passes: bool,
    /// Its place in the cache, once that has been looked up.
    pub(super) entry: Option<EntryId>,
    /// The cache's edge that led here, if it has yet to learn that place.
    pub(super) edge: Option<u32>,
}

impl State {
    #[inline]
    pub(super) fn new(position: Position, limits: &Limits) -> State {
        let plies_left = limits.plies_left(&position).unwrap_or(u32::MAX);
        State {
            position,
            clock: position.setup().clock,
            plies_left,
            passes: false,
            entry: None,
            edge: None,
        }
    }

    /// 1, or -1 if its side to move is not its position's.
    #[inline]
    pub(super) fn sign(&self) -> f32 {
        if self.passes { -1.0 } else { 1.0 }
    }

    /// The state after `turn`, which leads to `position`.
    #[inline]
    pub(super) fn after(&self, turn: Turn, position: Position, limits: &Limits) -> State {
        if turn.restarts_the_clock() {
            let passes = position.side_to_move() == self.position.side_to_move();
            return State { passes, ..State::new(position, limits) };
        }
        let (clock, plies_left) = (self.clock.saturating_add(1), self.plies_left - 1);
        State { position, clock, plies_left, passes: false, entry: None, edge: None }
    }
}

impl MillState for State {
    #[inline]
    fn stones(&self) -> [u32; 2] {
        self.position.stones()
    }

    #[inline]
    fn on_board(&self) -> [u8; 2] {
        self.position.on_board()
    }

    #[inline]
    fn in_hand(&self) -> [u8; 2] {
        self.position.in_hand()
    }

    #[inline]
    fn side_to_move(&self) -> i8 {
        self.position.side_to_move() as i8
    }

    #[inline]
    fn pending_removals(&self) -> [u8; 2] {
        self.position.pending_removals()
    }

    #[inline]
    fn ply_since_capture(&self) -> u16 {
        self.clock
    }

    #[inline]
    fn last_mills(&self) -> Option<[[i8; 2]; 2]> {
        self.position.last_mills()
    }

    #[inline]
    fn variant(&self) -> Option<Variant> {
        Some(self.position.variant())
    }
}

/// What the rules or the database say of a state, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Known {
    pub(super) wdl: Wdl,
    /// The distance to the end, or 0 in a draw or if only a table knows the state.
    pub(super) plies: u16,
}

impl Known {
    pub(super) const DRAW: Known = Known { wdl: Wdl::Draw, plies: 0 };

    /// `state` is `position` with its clock, which has not reached the limit.
    #[inline]
    pub(super) fn of(
        position: &Position,
        state: &impl MillState,
        prober: &Prober,
    ) -> Option<Known> {
        if let Some(outcome) = position.outcome() {
            return Some(Known { wdl: outcome.into(), plies: 0 });
        }
        let verdict = prober.verdict(state)?;
        if verdict.plies().is_none() {
            // A table's win has no distance, which the tree needs to call it proven.
            return Some(Known {
                wdl: verdict.wdl().clamp(Wdl::LossOrDraw, Wdl::WinOrDraw),
                plies: 0,
            });
        }
        let plies = verdict.plies().unwrap_or(0).try_into().unwrap_or(u16::MAX);
        Some(Known { wdl: verdict.wdl(), plies })
    }

    /// Whether this answer, given at a clock of 0, is also the answer with so many plies left.
    #[inline]
    pub(super) fn holds_with(self, plies_left: u32) -> bool {
        u32::from(self.plies) < plies_left
    }
}
