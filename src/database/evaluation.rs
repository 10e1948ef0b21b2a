//! What the database knows of a position or a turn, whichever kind of file said it.

use std::fmt;

use crate::game::{Ending, Outcome, Value, Wdl};

/// What is known about a position for the side to move, or about a turn for the player who makes
/// it: always the outcome, and the exact [`Value`] where a sector file has it.
///
/// One from a [`Ranking`](crate::Ranking) holds under the limits and the history of its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Evaluation {
    value: Option<Value>,
    to_removal: Option<u16>,
    unlimited: Outcome,
    pub(super) limits: Effect,
}

/// What a game's limits do to a win or a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    None,
    MayDraw,
    DrawsByMoveLimit,
    DrawsByRepetition,
}

impl Evaluation {
    /// Win, draw or loss. A win that the limits are known to draw is a draw.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        self.wdl().outcome()
    }

    /// The same, and whether the limits may yet draw it.
    ///
    /// Tables know the plies to the next removal only. If that comes in time, a later one may not,
    /// so under a move limit their wins are [`Wdl::WinOrDraw`].
    #[inline]
    pub const fn wdl(self) -> Wdl {
        match self.limits {
            Effect::None => Wdl::of(self.unlimited),
            Effect::MayDraw => Wdl::uncertain(self.unlimited),
            Effect::DrawsByMoveLimit | Effect::DrawsByRepetition => Wdl::Draw,
        }
    }

    /// The rule by which the defender draws what would otherwise be lost.
    #[inline]
    pub const fn drawn_by(self) -> Option<Ending> {
        match self.limits {
            Effect::None | Effect::MayDraw => None,
            Effect::DrawsByMoveLimit => Some(Ending::MoveLimit),
            Effect::DrawsByRepetition => Some(Ending::Repetition),
        }
    }

    /// What it would be if no limit could end the game.
    #[inline]
    #[must_use]
    pub const fn without_limits(self) -> Evaluation {
        Evaluation { limits: Effect::None, ..self }
    }

    /// The plies to the end or the grade, unless only a table covers it or a limit draws it.
    #[inline]
    pub const fn value(self) -> Option<Value> {
        if self.drawn_by().is_some() { None } else { self.value }
    }

    /// In a win or a loss, the plies until a stone is placed or removed or the game ends, when the
    /// winner hurries and the loser delays. A turn's distance counts the turn itself.
    ///
    /// It is worked out only on request, and a long one takes the sector's file of distances.
    #[inline]
    pub fn to_removal(self) -> Option<u32> {
        if self.drawn_by().is_some() { None } else { self.to_removal.map(u32::from) }
    }

    pub(super) const fn of_table(outcome: Outcome) -> Evaluation {
        Evaluation { value: None, to_removal: None, unlimited: outcome, limits: Effect::None }
    }

    pub(super) const fn under(self, limits: Effect) -> Evaluation {
        Evaluation { limits, ..self }
    }

    pub(super) fn set_distance(&mut self, plies: Option<u32>) {
        self.to_removal = plies.and_then(|plies| plies.try_into().ok());
    }
}

impl From<Value> for Evaluation {
    #[inline]
    fn from(value: Value) -> Evaluation {
        Evaluation { value: Some(value), ..Evaluation::of_table(value.outcome()) }
    }
}

/// Prints as its [`Value`] does, or else as `win`, `win, 9 plies to a removal`, `draw` or
/// `draw by repetition`.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.limits, self.value, self.to_removal) {
            (Effect::DrawsByMoveLimit, ..) => f.pad("draw by the move limit"),
            (Effect::DrawsByRepetition, ..) => f.pad("draw by repetition"),
            (_, Some(value), _) => value.fmt(f),
            // After one ply it may as well be a placement, and says little.
            (_, None, Some(plies @ 2..)) => {
                f.pad(&format!("{}, {plies} plies to a removal", self.unlimited))
            }
            (_, None, _) => self.unlimited.fmt(f),
        }
    }
}
