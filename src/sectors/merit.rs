//! The database's ordering of turns.

use std::hint::select_unpredictable;

use crate::{
    game::{Answer, Position, Sector, Turn, Value},
    sectors::Stored,
};

/// A turn and its place in the database's ordering, as one word, so that sorting is cheap.
///
/// From the top, its bits are the grade, the delay and the turn. The delay is the plies until that
/// grade is settled, negated if the mover gains by it, and also separates draws of one grade. A
/// turn into a missing sector has neither, and so is below all others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rated(u64);

const DELAY_BITS: u32 = 33;
const DELAY_BIAS: i64 = 1 << (DELAY_BITS - 1);
const GRADE_BIAS: i32 = 1 << 12;

#[inline]
fn merit(grade: i32, delay: i64) -> u64 {
    ((grade + GRADE_BIAS) as u64) << DELAY_BITS | (delay + DELAY_BIAS) as u64
}

/// The merit of the best turns of the position with this entry.
pub(crate) fn best_merit(entry: Stored) -> u64 {
    merit(entry.grade(), -i64::from(entry.key1().signum()) * (i64::from(entry.key2()) - 1))
}

impl Rated {
    /// `level` is the value of the sector that the turn starts in.
    #[inline]
    pub(crate) fn new(turn: Turn, child: Stored, level: Option<i32>) -> Rated {
        let merit = child.present().map_or(0, |child| {
            let grade = -child.grade();
            // Turns that keep the sector's own value are all equal.
            let sign = select_unpredictable(level == Some(grade), 0, child.key1().signum());
            merit(grade, i64::from(sign) * i64::from(child.key2()))
        });
        Rated(merit << u16::BITS | u64::from(!turn.code()))
    }

    #[inline]
    pub(crate) fn turn(self) -> Turn {
        Turn::from_code(!self.0 as u16)
    }

    #[inline]
    pub(crate) fn merit(self) -> u64 {
        self.0 >> u16::BITS
    }

    #[inline]
    pub(crate) fn value(self, parent: &Position, win: i32) -> Answer {
        if self.merit() == 0 {
            return Answer::NotCovered(Sector(parent.after(self.turn()).counts));
        }
        let grade = (self.merit() >> DELAY_BITS) as i32 - GRADE_BIAS;
        let delay = (self.merit() % (1 << DELAY_BITS)) as i64 - DELAY_BIAS;
        Answer::Known(Value::of_grade(grade, win, delay.unsigned_abs() as u32 + 1))
    }
}
