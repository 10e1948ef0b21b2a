//! The outcome of a position that a table's entry does not hold for.

use super::{
    Database,
    search::{Proof, Search},
};
use crate::{
    error::Error,
    game::{Answer, Game, Limits, NO_BAN, Outcome, Position, Sector},
    tables::{Judge, best_of},
};

impl Judge for Database {
    fn judge(&self, position: &Position, bounds: [Outcome; 2]) -> Result<Answer<Outcome>, Error> {
        if position.has_bans() { self.with_bans(position, bounds) } else { self.in_time(position) }
    }
}

impl Database {
    /// A ban is gone after two plies, unless a stone is removed. So the search is short.
    fn with_bans(
        &self,
        position: &Position,
        [least, enough]: [Outcome; 2],
    ) -> Result<Answer<Outcome>, Error> {
        let free = match self.table_outcome(&position.without_bans(), [least, enough])? {
            Answer::Known(free) => free.clamp(least, enough),
            not_covered => return Ok(not_covered),
        };
        // A ban can only hurt the side that has it.
        let bounds = match position.bans {
            [NO_BAN, _] => [free, enough],
            [_, NO_BAN] => [least, free],
            _ => [least, enough],
        };
        if bounds[0] == bounds[1] {
            return Ok(Answer::Known(free));
        }
        // A removal may set a new ban, and with running mills one leads to the next. So those come last.
        let turns = [false, true].into_iter().flat_map(|removes| {
            let turns = position.turns().filter(|turn| turn.removal().is_some() == removes);
            position.by_promise(turns, Position::promise)
        });
        best_of(position, turns, bounds, |after, bounds| self.table_outcome(after, bounds))
    }

    /// The table says what a full clock allows, and the distance whether what is left is enough.
    fn in_time(&self, position: &Position) -> Result<Answer<Outcome>, Error> {
        let outcome = match self.table_outcome(&position.without_clock(), Outcome::ANY)? {
            Answer::Known(outcome) if outcome != Outcome::Draw => outcome,
            other => return Ok(other),
        };
        let mut search = Search::new(self, &Game::new(*position, Limits::NONE));
        Ok(match search.under_limits(position, outcome)? {
            Proof::InTime | Proof::Certain => Answer::Known(outcome),
            Proof::Never | Proof::TooLate => Answer::Known(Outcome::Draw),
            Proof::Unknown => Answer::NotCovered(Sector(position.counts)),
        })
    }
}
