//! The rules: which turns are legal, what they do, and when the game ends.

use std::{iter::FusedIterator, ops::Neg};

use crate::{
    error::Error,
    game::{
        Color, FEWEST_STONES, NO_BAN, Outcome, Position, Turn,
        board::{self, ALL_SQUARES},
        turn::NOWHERE,
    },
};

/// The source of a placement, as a bit beside those of the squares.
const HAND: u32 = 1 << NOWHERE;

impl Position {
    /// Every legal turn. A mill gives one turn for each stone that may be removed.
    #[inline]
    pub fn turns(&self) -> Turns {
        let removable = board::removable(self.variant(), self.opponent);
        Turns {
            position: *self,
            removable,
            sources: self.sources(),
            from: NOWHERE,
            quiet_targets: 0,
            mill_targets: 0,
            to: NOWHERE,
            removals: if self.removal_pending { removable } else { 0 },
        }
    }

    /// The position after `turn`.
    ///
    /// # Errors
    ///
    /// If the turn is not legal here. A turn that closes a mill must name its removal.
    #[inline]
    pub fn play(&self, turn: Turn) -> Result<Position, Error> {
        match self.objection_to(turn) {
            None => Ok(self.after(turn)),
            Some(objection) => Err(illegal(turn, self.why_over().unwrap_or(objection))),
        }
    }

    /// The result for the side to move, if the game is over: a side has fewer than three stones,
    /// the side to move is blocked, the board is full, or the game's own move limit is reached.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        let [mover, opponent] = self.counts.totals();
        if mover < FEWEST_STONES {
            Some(Outcome::Loss)
        } else if opponent < FEWEST_STONES {
            Some(Outcome::Win)
        } else if self.removal_pending {
            None
        } else if self.is_out_of_time()
            || self.empty() == 0 && !self.variant().switches().full_board_loses
        {
            Some(Outcome::Draw)
        } else if self.is_blocked() {
            Some(Outcome::Loss)
        } else {
            None
        }
    }

    /// Whether the side to move is to move after that legal turn too. That is so only after the last
    /// placement, under [`Switches::last_placer_moves`](crate::Switches::last_placer_moves).
    #[inline]
    pub fn keeps_the_turn(&self, turn: Turn) -> bool {
        self.variant().switches().last_placer_moves
            && turn.from().is_none()
            && match self.removal_pending {
                true => self.removal_keeps_the_turn(),
                false => self.counts.after(true, turn.removal().is_some()).go_back_to_the_placer(),
            }
    }

    /// Black places last. A mill that a move has closed would have started the clock.
    pub(crate) fn removal_keeps_the_turn(&self) -> bool {
        self.removal_pending
            && self.clock == 0
            && self.side_to_move == Color::Black
            && self.counts.after(false, true).go_back_to_the_placer()
    }

    /// Turns a value for the side to move into one for the side that is to move after that turn, or
    /// back.
    #[inline]
    pub fn across<T: Neg<Output = T>>(&self, turn: Turn, value: T) -> T {
        if self.keeps_the_turn(turn) { value } else { -value }
    }

    /// The same for the least and the most that a search cares about.
    #[inline]
    pub(crate) fn bounds_across(&self, turn: Turn, [least, most]: [Outcome; 2]) -> [Outcome; 2] {
        if self.keeps_the_turn(turn) { [least, most] } else { [-most, -least] }
    }

    /// The positions from which a move with no removal leads here, with a clock of 0.
    #[inline]
    #[cfg(feature = "sectors")]
    pub(crate) fn before_moves(&self, mut each: impl FnMut(Position)) {
        let (counts, side_to_move) = (self.counts.after(false, false), !self.side_to_move);
        // The last mover, as if to move again: a move can be taken back wherever one could be made.
        let again = Position {
            mover: self.opponent,
            opponent: self.mover,
            counts,
            clock: 0,
            side_to_move,
            ..*self
        };
        let closed_no_mill = again.sources() & !HAND & !again.mill_targets(0);
        for to in super::Square::all_in(closed_no_mill) {
            for from in super::Square::all_in(again.targets(to.mask())) {
                each(Position { mover: again.mover ^ from.mask() ^ to.mask(), ..again });
            }
        }
    }

    /// The position after a turn that is known to be legal.
    #[inline]
    pub(crate) fn after(&self, turn: Turn) -> Position {
        let [from, to, removal] = turn.masks();
        let (placed, removed) = (from == 0 && to != 0, removal != 0);
        let after = Position {
            mover: self.opponent ^ removal,
            opponent: self.mover ^ from ^ to,
            counts: self.counts.after(placed, removed),
            clock: if placed || removed { 0 } else { self.clock.saturating_add(1) },
            side_to_move: !self.side_to_move,
            removal_pending: false,
            bans: [NO_BAN; 2],
        };
        let rules = self.variant().switches();
        if rules.no_return || rules.last_placer_moves { self.amend(turn, after) } else { after }
    }

    /// The rules that few games have stay out of the others' way.
    #[inline(never)]
    fn amend(&self, turn: Turn, after: Position) -> Position {
        let bans @ [next, own] = self.bans_after(turn, &after);
        match self.keeps_the_turn(turn) {
            false => Position { bans, ..after },
            true => Position {
                mover: after.opponent,
                opponent: after.mover,
                counts: after.counts.after(false, false),
                side_to_move: self.side_to_move,
                bans: [own, next],
                ..after
            },
        }
    }

    #[inline]
    fn is_out_of_time(&self) -> bool {
        self.variant().has_a_limit()
            && self.counts.limit().is_some_and(|plies| self.clock >= plies.into())
    }

    #[inline]
    fn is_blocked(&self) -> bool {
        match self.bans[0] {
            NO_BAN => self.targets(self.sources()) == 0,
            _ => self.turns().next().is_none(),
        }
    }

    #[inline]
    pub(super) fn empty(&self) -> u32 {
        ALL_SQUARES ^ self.mover ^ self.opponent
    }

    /// The stones that may try to move, and [`HAND`] if one may be placed.
    #[inline]
    fn sources(&self) -> u32 {
        match (self.sector(), self.counts.in_hand()[0]) {
            (None, _) => 0,
            _ if self.is_out_of_time() => 0,
            (_, 0) => self.mover,
            _ if self.variant().switches().move_while_placing => self.mover | HAND,
            _ => HAND,
        }
    }

    /// Where a stone from any of `sources` can go.
    #[inline]
    fn targets(&self, sources: u32) -> u32 {
        if sources & HAND != 0 || self.counts.flies(0) {
            self.empty()
        } else {
            self.empty() & board::neighbours(self.variant(), sources)
        }
    }

    /// Where the stone on `source` may not go.
    #[inline]
    fn banned_targets(&self, source: u32) -> u32 {
        let [from, to, _] = self.bans[0].masks();
        if from == source { to } else { 0 }
    }

    /// The squares on which a stone from `source` closes a mill. If the opponent has no stone on the
    /// board to remove, there is no such turn.
    #[inline]
    fn mill_targets(&self, source: u32) -> u32 {
        board::mill_points(self.variant(), self.mover & !source)
    }

    #[cold]
    fn why_over(&self) -> Option<&'static str> {
        self.outcome()?;
        Some(match (self.sector(), self.empty()) {
            (None, _) => "the game is over, because a side is down to two stones",
            _ if self.is_out_of_time() => "the game is drawn by the move limit",
            (_, 0) => "the game is over, because the board is full",
            _ => "the game is over, because the side to move is blocked",
        })
    }

    #[inline]
    fn objection_to(&self, turn: Turn) -> Option<&'static str> {
        let [from, to, removal] = turn.masks();
        let source = if from == 0 { HAND } else { from };
        if self.removal_pending {
            if to != 0 {
                return Some("a removal is pending");
            }
        } else if to == 0 {
            return Some("no removal is pending");
        } else if self.sources() & source == 0 {
            return Some(match from {
                0 => "the mover has no stone in hand",
                _ if from & self.mover == 0 => "the mover has no stone on its first square",
                _ => "the mover must place the stones in hand first",
            });
        } else if self.targets(source) & to == 0 {
            return Some("its target is taken or out of reach");
        } else if self.banned_targets(source) & to != 0 {
            return Some(
                "that stone has just closed a mill, and may not go straight back into another",
            );
        }
        let earned = self.removal_pending || self.mill_targets(source) & to != 0;
        match (earned, removal != 0) {
            (false, false) => None,
            (false, true) => Some("it closes no mill"),
            (true, _) if self.opponent == 0 => {
                Some("it closes a mill, and the opponent has no stone on the board to remove")
            }
            (true, false) => Some("it closes a mill, so it must remove a stone"),
            (true, true) => (board::removable(self.variant(), self.opponent) & removal == 0)
                .then_some("the stone to remove is not the opponent's, or stands in a mill"),
        }
    }
}

#[cold]
fn illegal(turn: Turn, objection: &str) -> Error {
    Error::input("turn", format!("{turn} is illegal: {objection}"))
}

/// The legal turns of a position, from [`Position::turns`]. It allocates nothing.
#[derive(Clone, Debug)]
#[must_use]
pub struct Turns {
    position: Position,
    removable: u32,
    // Three nested loops, with what each has left to do.
    sources: u32,
    from: u8,
    quiet_targets: u32,
    mill_targets: u32,
    to: u8,
    removals: u32,
}

#[inline]
fn take_lowest(mask: &mut u32) -> u8 {
    let lowest = mask.trailing_zeros() as u8;
    *mask &= *mask - 1;
    lowest
}

impl Turns {
    #[inline(always)]
    fn take_next_source(&mut self) {
        self.from = take_lowest(&mut self.sources);
        let targets = self.position.targets(1 << self.from);
        self.mill_targets = targets & self.position.mill_targets(1 << self.from);
        self.quiet_targets = targets ^ self.mill_targets;
        if self.mill_targets != 0 {
            self.mill_targets &= !self.position.banned_targets(1 << self.from);
        }
    }

    /// Appends the turns that remove a stone to `removing`, and the others to `quiet`, with
    /// placements after moves.
    #[inline]
    #[cfg(feature = "sectors")]
    pub(crate) fn split(mut self, quiet: &mut Vec<Turn>, removing: &mut Vec<Turn>) {
        loop {
            // With no source left, the iterator ends after the turns of this one.
            let sources = std::mem::take(&mut self.sources);
            removing.extend(&mut self);
            if sources == 0 {
                return;
            }
            self.sources = sources;
            self.take_next_source();
            let (from, mut targets) = (self.from, std::mem::take(&mut self.quiet_targets));
            quiet.extend(
                (0..targets.count_ones())
                    .map(|_| Turn::from_bits(from, take_lowest(&mut targets), NOWHERE)),
            );
        }
    }
}

impl Iterator for Turns {
    type Item = Turn;

    #[inline(always)]
    fn next(&mut self) -> Option<Turn> {
        loop {
            if self.quiet_targets != 0 {
                let to = take_lowest(&mut self.quiet_targets);
                return Some(Turn::from_bits(self.from, to, NOWHERE));
            } else if self.removals != 0 {
                let removal = take_lowest(&mut self.removals);
                return Some(Turn::from_bits(self.from, self.to, removal));
            } else if self.mill_targets != 0 {
                self.to = take_lowest(&mut self.mill_targets);
                self.removals = self.removable;
            } else if self.sources != 0 {
                self.take_next_source();
            } else {
                return None;
            }
        }
    }

    /// The plain moves of one stone get a loop of their own, with no other test in it.
    #[inline]
    fn fold<B, F: FnMut(B, Turn) -> B>(mut self, mut folded: B, mut fold: F) -> B {
        while let Some(turn) = self.next() {
            folded = fold(folded, turn);
            while self.quiet_targets != 0 {
                folded = fold(
                    folded,
                    Turn::from_bits(self.from, take_lowest(&mut self.quiet_targets), NOWHERE),
                );
            }
        }
        folded
    }
}

impl FusedIterator for Turns {}
