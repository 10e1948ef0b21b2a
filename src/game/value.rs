//! What the database says about a position.

use std::{cmp::Ordering, fmt, num::NonZeroU64, ops::Neg};

use super::{Sector, Variant};

/// The result of perfect play for one player. A greater outcome is a better one, and `-outcome`
/// is the other player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(i8)]
pub enum Outcome {
    /// The player loses.
    Loss = -1,
    /// Neither player can force a win.
    Draw = 0,
    /// The player wins.
    Win = 1,
}

impl Outcome {
    /// The bounds of a search that wants the exact one.
    pub(crate) const ANY: [Outcome; 2] = [Outcome::Loss, Outcome::Win];

    #[inline]
    pub(crate) const fn from_sign(sign: i8) -> Outcome {
        match sign {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        }
    }
}

impl Neg for Outcome {
    type Output = Outcome;

    #[inline]
    fn neg(self) -> Outcome {
        Outcome::from_sign(-(self as i8))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Loss => "loss",
            Outcome::Draw => "draw",
            Outcome::Win => "win",
        })
    }
}

/// Win, draw or loss for the side to move, under a game's limits.
///
/// A greater one is a better one, and `-wdl` is the other player's. Without limits, the two uncertain
/// kinds never occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(i8)]
pub enum Wdl {
    /// A loss, in spite of the limit.
    Loss = -2,
    /// A loss, unless the limit comes first.
    LossOrDraw = -1,
    /// A draw, by best play or by the limit.
    Draw = 0,
    /// A win, unless the limit comes first.
    WinOrDraw = 1,
    /// A win, in spite of the limit.
    Win = 2,
}

impl Wdl {
    #[inline]
    pub(crate) const fn of(outcome: Outcome) -> Wdl {
        match outcome {
            Outcome::Loss => Wdl::Loss,
            Outcome::Draw => Wdl::Draw,
            Outcome::Win => Wdl::Win,
        }
    }

    /// That outcome, unless the limit comes first.
    pub(crate) const fn uncertain(outcome: Outcome) -> Wdl {
        match outcome {
            Outcome::Loss => Wdl::LossOrDraw,
            Outcome::Draw => Wdl::Draw,
            Outcome::Win => Wdl::WinOrDraw,
        }
    }

    /// The outcome if the limit does not come first.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        Outcome::from_sign(self as i8)
    }

    /// The outcome, unless it depends on the limit in a way that the data cannot tell.
    #[inline]
    pub const fn certain(self) -> Option<Outcome> {
        match self {
            Wdl::Loss => Some(Outcome::Loss),
            Wdl::Draw => Some(Outcome::Draw),
            Wdl::Win => Some(Outcome::Win),
            Wdl::LossOrDraw | Wdl::WinOrDraw => None,
        }
    }
}

impl From<Outcome> for Wdl {
    #[inline]
    fn from(outcome: Outcome) -> Wdl {
        Wdl::of(outcome)
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    #[inline]
    fn neg(self) -> Wdl {
        match self {
            Wdl::Loss => Wdl::Win,
            Wdl::LossOrDraw => Wdl::WinOrDraw,
            Wdl::Draw => Wdl::Draw,
            Wdl::WinOrDraw => Wdl::LossOrDraw,
            Wdl::Win => Wdl::Loss,
        }
    }
}

/// The exact value of a position for the side to move, or of a turn for the player who makes it.
///
/// Within one variant, a greater value is a better one: a faster win, a draw of a higher grade, or
/// a slower loss. No limit on moves or repetitions is applied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(
    /// One word, to stay in a register: the plies (0 in a draw), the outcome's sign at bit 32, and
    /// the grade at bit 48. Bit 40 is always set, so that an `Option` of it is one word too.
    NonZeroU64,
);

impl Value {
    /// `sign` is that of the [`Outcome`]. `plies` is dropped from a draw.
    #[inline]
    const fn new(sign: i8, grade: i32, plies: u32) -> Value {
        let plies = if sign == 0 { 0 } else { plies };
        let bits = (grade as u64) << 48 | 1 << 40 | (sign as u8 as u64) << 32 | plies as u64;
        Value(NonZeroU64::new(bits).expect("a bit is set"))
    }

    /// That of a game that has ended so.
    pub(crate) const fn finished(variant: Variant, outcome: Outcome) -> Value {
        Value::new(outcome as i8, outcome as i32 * variant.win_grade(), 0)
    }

    /// `win` is the variant's grade of a win. `plies` is dropped from a draw.
    #[cfg(feature = "sectors")]
    #[inline]
    pub(crate) const fn of_grade(grade: i32, win: i32, plies: u32) -> Value {
        Value::new((grade == win) as i8 - (grade == -win) as i8, grade, plies)
    }

    /// The value of the turn that leads to a position of this value.
    #[inline]
    pub(crate) const fn of_turn_leading_here(self) -> Value {
        Value::new(-self.sign(), -self.grade(), self.0.get() as u32 + 1)
    }

    /// The same for a turn after which the same side may be to move.
    #[inline]
    pub(crate) fn of_turn(self, position: &super::Position, turn: super::Turn) -> Value {
        let value = self.of_turn_leading_here();
        match position.keeps_the_turn(turn) {
            true => Value::new(self.sign(), self.grade(), value.0.get() as u32),
            false => value,
        }
    }

    #[inline]
    const fn sign(self) -> i8 {
        (self.0.get() >> 32) as i8
    }

    /// Win, draw or loss.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        Outcome::from_sign(self.sign())
    }

    /// The plies until a won or lost game ends, when the winner hurries and the loser delays.
    /// A draw has none.
    ///
    /// A ply is one player's whole turn, removal included. A pending removal counts as one.
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        if self.sign() == 0 { None } else { Some(self.0.get() as u32) }
    }

    /// How good a draw is: the higher, the more chances against a fallible opponent.
    ///
    /// A win has [`Variant::win_grade`](crate::Variant::win_grade) and a loss its negative. Everything between is a draw,
    /// whatever its sign.
    #[inline]
    pub const fn grade(self) -> i32 {
        (self.0.get() >> 48) as i16 as i32
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        let key = |value: &Value| {
            (
                value.sign(),
                value.grade(),
                -i64::from(value.sign()) * i64::from(value.0.get() as u32),
            )
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Prints `win in 7 plies`, `loss in 0 plies` or `draw, grade -40`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies() {
            None => format!("draw, grade {}", self.grade()),
            Some(1) => format!("{} in 1 ply", self.outcome()),
            Some(plies) => format!("{} in {plies} plies", self.outcome()),
        })
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Value({self})")
    }
}

/// An answer, or the sector that it would take. "Not covered" is neither an error nor a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Answer<T = Value> {
    /// The exact answer.
    Known(T),
    /// The database lacks this sector.
    NotCovered(Sector),
}

impl<T> Answer<T> {
    /// The answer, if there is one.
    #[inline]
    pub fn known(self) -> Option<T> {
        match self {
            Answer::Known(answer) => Some(answer),
            Answer::NotCovered(_) => None,
        }
    }

    /// The missing sector, if there is one.
    #[inline]
    pub fn missing(&self) -> Option<Sector> {
        match self {
            Answer::Known(_) => None,
            Answer::NotCovered(sector) => Some(*sector),
        }
    }

    /// Applies `change` to a known answer.
    #[inline]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Answer::Known(answer) => Answer::Known(change(answer)),
            Answer::NotCovered(sector) => Answer::NotCovered(sector),
        }
    }
}

impl<T: fmt::Display> fmt::Display for Answer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Known(answer) => answer.fmt(f),
            Answer::NotCovered(sector) => f.pad(&format!("not covered: needs sector {sector}")),
        }
    }
}
