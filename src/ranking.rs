//! The values of all the turns of a position, in order.

use std::cmp::Reverse;

use crate::{Answer, Database, Error, Position, Turn, Value, database::best_of_turns, ffi::Stored};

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

/// A turn's place in the database's ordering, which also separates draws of one grade.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    grade: i32,
    /// Plies until the grade is settled: negated if the mover gains by it, so that more is better.
    delay: i64,
}

impl Merit {
    /// `level` is the value of the sector that the turn starts in.
    fn of_turn_to(child: &Stored, level: Option<i32>) -> Merit {
        let grade = -child.grade();
        let delay = i64::from(child.key1().signum()) * i64::from(child.key2());
        // Turns that keep the sector's own value are all equal.
        Merit { grade, delay: if level == Some(grade) { 0 } else { delay } }
    }

    /// The merit of the best turns of the position with this entry.
    fn of_best_turn_from(entry: &Stored) -> Merit {
        let delay = -i64::from(entry.key1().signum()) * (i64::from(entry.key2()) - 1);
        Merit { grade: entry.grade(), delay }
    }
}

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
        let level = position.sector().and_then(|sector| self.store.sector_value(sector).ok());
        let level = level.map(i32::from);

        let mut turns = Vec::with_capacity(64);
        for turn in position.turns() {
            let child = self.settled(&position.after(turn))?;
            let merit = child.known().map(|child| Merit::of_turn_to(&child, level));
            turns.push((merit, turn, child.map(|child| child.value(win).of_turn_leading_here())));
        }
        turns.sort_by_key(|&(merit, ..)| Reverse(merit));

        let (top_merit, top_value) =
            turns.first().map_or((None, None), |&(merit, _, value)| (merit, value.known()));
        let missing = turns.last().and_then(|(.., value)| value.missing());
        let proven = best_of_turns(top_value, missing);
        if let Some(Answer::Known(entry)) = own {
            self.check_against_turns(position, entry.value(win), top_value, proven)?;
        }
        let (value, best) = match (proven, own) {
            (Some(Answer::Known(value)), _) => (Answer::Known(value), top_merit),
            (_, Some(own)) => (
                own.map(|entry| entry.value(win)),
                own.known().map(|entry| Merit::of_best_turn_from(&entry)),
            ),
            (proven, None) => (proven.expect("a pending removal has a stone to remove"), None),
        };
        let best = best.filter(|_| best == top_merit);
        let turns = turns.into_iter().map(|(merit, turn, value)| RankedTurn {
            turn,
            value,
            best: merit.is_some() && merit == best,
        });
        Ok(Ranking { value, turns: turns.collect() })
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
