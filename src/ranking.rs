//! The values of all the turns of a position, in order.

use std::hint::select_unpredictable;

use crate::{
    Answer, Database, Error, Position, Sector, Turn, Value,
    database::best_of_turns,
    ffi::{self, Stored},
};

/// Every legal turn of a position with its value, from [`Database::rank`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    value: Answer,
    turns: Vec<RankedTurn>,
}

/// One turn of a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedTurn {
    /// The turn.
    pub turn: Turn,
    /// Its value for the player who makes it. The plies count this turn.
    pub value: Answer,
    /// Whether it is proven that no turn is better.
    pub best: bool,
}

impl Ranking {
    /// The position's value. It is known when [`Database::probe`] knows it, and also when the
    /// turns prove it: all are covered, or one wins at once.
    pub fn value(&self) -> Answer {
        self.value
    }

    /// All turns, best first. Those into a missing sector come last, whatever they may be worth.
    pub fn turns(&self) -> &[RankedTurn] {
        &self.turns
    }

    /// The turns that are proven to be best. There are none when the game is over, and may be
    /// none when a sector is missing.
    pub fn best(&self) -> impl Iterator<Item = Turn> {
        self.turns.iter().take_while(|ranked| ranked.best).map(|ranked| ranked.turn)
    }
}

/// A turn and its place in the database's ordering, as one word, so that sorting is cheap.
///
/// From the top, its bits are the grade, the delay and the turn. The delay is the plies until that
/// grade is settled, negated if the mover gains by it, and also separates draws of one grade. A
/// turn into a missing sector has neither, and so is below all others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rated(u64);

const DELAY_BITS: u32 = 33;
const DELAY_BIAS: i64 = 1 << (DELAY_BITS - 1);
const GRADE_BIAS: i32 = 1 << 12;

#[inline]
fn merit(grade: i32, delay: i64) -> u64 {
    ((grade + GRADE_BIAS) as u64) << DELAY_BITS | (delay + DELAY_BIAS) as u64
}

/// The merit of the best turns of the position with this entry.
fn best_merit(entry: Stored) -> u64 {
    merit(entry.grade(), -i64::from(entry.key1().signum()) * (i64::from(entry.key2()) - 1))
}

impl Rated {
    /// `level` is the value of the sector that the turn starts in.
    #[inline]
    fn new(turn: Turn, child: Option<Stored>, level: Option<i32>) -> Rated {
        let merit = child.map_or(0, |child| {
            let grade = -child.grade();
            // Turns that keep the sector's own value are all equal.
            let sign = select_unpredictable(level == Some(grade), 0, child.key1().signum());
            merit(grade, i64::from(sign) * i64::from(child.key2()))
        });
        Rated(merit << u16::BITS | u64::from(!turn.code()))
    }

    #[inline]
    fn turn(self) -> Turn {
        Turn::from_code(!self.0 as u16)
    }

    #[inline]
    fn merit(self) -> u64 {
        self.0 >> u16::BITS
    }

    #[inline]
    fn value(self, parent: &Position, win: i32) -> Answer {
        if self.merit() == 0 {
            return Answer::NotCovered(Sector(parent.after(self.turn()).counts));
        }
        let grade = (self.merit() >> DELAY_BITS) as i32 - GRADE_BIAS;
        let delay = (self.merit() % (1 << DELAY_BITS)) as i64 - DELAY_BIAS;
        Answer::Known(Value::of_grade(grade, win, delay.unsigned_abs() as u32 + 1))
    }
}

/// Room for the turns of a flying ending.
const USUAL_TURNS: usize = 96;

impl Database {
    /// Values every legal turn, and finds the best ones.
    ///
    /// Those are the fastest wins, or else the draws of the highest grade, or else the slowest
    /// losses. Among draws of one grade, the database's own distance decides.
    ///
    /// # Errors
    ///
    /// If a file that holds the position or one of its turns is damaged or cannot be read, or
    /// the position's value contradicts those of its turns.
    pub fn rank(&self, position: &Position) -> Result<Ranking, Error> {
        let win = position.variant().win_grade();
        let own = match position.removal_pending {
            true => None,
            false => Some(self.settled(position)?),
        };
        let level = match own {
            Some(Answer::Known(entry)) => Some(entry.grade() - entry.key1()),
            _ => position
                .sector()
                .and_then(|sector| self.store.sector_value(sector).ok())
                .map(i32::from),
        };

        let rated = self.rate_turns(position, level)?;
        let (top, last) = (rated.last(), rated.first());
        let top_value = top.and_then(|top| top.value(position, win).known());
        let missing = last.and_then(|last| last.value(position, win).missing());
        let proven = best_of_turns(top_value, missing);
        if let Some(Answer::Known(entry)) = own {
            self.check_against_turns(position, entry.value(win), top_value, proven)?;
        }
        let top_merit = top.map(|top| top.merit());
        let (value, best) = match (proven, own) {
            (Some(Answer::Known(value)), _) => (Answer::Known(value), top_merit),
            (_, Some(own)) => (own.map(|entry| entry.value(win)), own.known().map(best_merit)),
            (proven, None) => (proven.expect("a pending removal has a stone to remove"), None),
        };
        let best = best.filter(|_| best == top_merit);
        let turns = rated.iter().rev().map(|rated| RankedTurn {
            turn: rated.turn(),
            value: rated.value(position, win),
            best: Some(rated.merit()) == best,
        });
        Ok(Ranking { value, turns: turns.collect() })
    }

    /// All turns, worst first.
    fn rate_turns(&self, position: &Position, level: Option<i32>) -> Result<Vec<Rated>, Error> {
        let mut turns = Vec::with_capacity(USUAL_TURNS);
        position.turns().for_each(|turn| turns.push(turn));
        let request = |&turn: &Turn| self.request(&position.after(turn));
        let mut rated = Vec::with_capacity(turns.len());
        ffi::probe_many(&turns, request, |&turn, found| {
            let child = match found {
                Some((stored, _)) => Some(stored),
                None => self.settled(&position.after(turn))?.known(),
            };
            rated.push(Rated::new(turn, child, level));
            Ok(())
        })?;
        rated.sort_unstable();
        Ok(rated)
    }

    fn check_against_turns(
        &self,
        position: &Position,
        stored: Value,
        top: Option<Value>,
        proven: Option<Answer>,
    ) -> Result<(), Error> {
        let (Some(top), Some(slot)) = (top, self.store.slot(position.counts)) else {
            return Ok(());
        };
        if top == stored || top < stored && proven != Some(Answer::Known(top)) {
            return Ok(());
        }
        let cause = format!(
            "it gives \"{position}\" as a {stored}, but the best turn is a {top}; \
             this file, one that it leads to or the .secval is damaged"
        );
        Err(Error::damaged(slot.name(), cause))
    }
}
