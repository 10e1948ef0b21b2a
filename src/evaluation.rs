//! Where the two kinds of data meet. Sector files give a [`Value`], and tables an [`Outcome`].

use std::{cmp::Reverse, fmt};

use crate::{Answer, Database, Error, Outcome, Position, RankedTurn, Ranking, Sector, Value};

/// What is known about a position for the side to move, or about a turn for the player who makes
/// it: always the outcome, and the exact [`Value`] where a sector file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Evaluation {
    outcome: Outcome,
    value: Option<Value>,
    pub(crate) to_removal: Option<u32>,
}

impl Evaluation {
    /// Win, draw or loss.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The plies or the grade, unless only a table covers the position.
    #[inline]
    pub const fn value(self) -> Option<Value> {
        self.value
    }

    /// In a win or a loss, the plies until a stone is placed or removed or the game ends, when the
    /// winner hurries and the loser delays. A turn's distance counts the turn itself.
    ///
    /// Only [`Database::evaluate_with_distance`] and [`Database::evaluate_turns_with_distance`] work
    /// it out, and a long one takes the sector's file of distances.
    #[inline]
    pub const fn to_removal(self) -> Option<u32> {
        self.to_removal
    }

    pub(crate) const fn of_table(outcome: Outcome) -> Evaluation {
        Evaluation { outcome, value: None, to_removal: None }
    }
}

impl From<Value> for Evaluation {
    #[inline]
    fn from(value: Value) -> Evaluation {
        Evaluation { outcome: value.outcome(), value: Some(value), to_removal: None }
    }
}

/// Prints as its [`Value`] does, or else as `win`, `draw`, `loss` or `win, 9 plies to a removal`.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.value, self.to_removal) {
            (Some(value), _) => value.fmt(f),
            // After one ply it may as well be a placement, and says little.
            (None, Some(plies @ 2..)) => {
                f.pad(&format!("{}, {plies} plies to a removal", self.outcome))
            }
            (None, _) => self.outcome.fmt(f),
        }
    }
}

impl Database {
    /// As [`Database::missing_from`], but a table counts as much as a sector file.
    pub fn uncovered_from(&self, sectors: impl IntoIterator<Item = Sector>) -> Vec<Sector> {
        let mut missing = self.missing_from(sectors);
        missing.retain(|sector| !self.covers(*sector));
        missing
    }

    /// Whether it has that sector's file or its table.
    pub fn covers(&self, sector: Sector) -> bool {
        self.contains(sector) || self.store.tables.slot(sector).is_some()
    }

    /// The best that it knows about a position: from a sector file if it can, or else from tables.
    ///
    /// ```no_run
    /// use malom_db::{Database, Outcome};
    ///
    /// let database = Database::open("the folder that malom solve wrote")?;
    /// let start = database.evaluate(&"+9/+9 w".parse()?)?.known();
    /// assert_eq!(start.map(|start| start.outcome()), Some(Outcome::Draw));
    /// # Ok::<(), malom_db::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a file that holds the answer is damaged or cannot be read.
    pub fn evaluate(&self, position: &Position) -> Result<Answer<Evaluation>, Error> {
        Ok(self.or_guess(self.evaluate_without_guess(position)?))
    }

    pub(crate) fn evaluate_without_guess(
        &self,
        position: &Position,
    ) -> Result<Answer<Evaluation>, Error> {
        let lacking = match self.probe(position)? {
            Answer::Known(value) => return Ok(Answer::Known(value.into())),
            Answer::NotCovered(sector) => sector,
        };
        if !position.removal_pending {
            return self.in_tables(position);
        }
        if !self.covers(lacking) {
            return Ok(Answer::NotCovered(lacking));
        }
        Ok(self.evaluate_turns(position)?.value())
    }

    fn in_tables(&self, position: &Position) -> Result<Answer<Evaluation>, Error> {
        Ok(self.store.tables.outcome_in(position, self.rehearsal)?.map(Evaluation::of_table))
    }

    /// As [`Database::rank`], with tables for what the sector files lack.
    ///
    /// Where the sector files prove a turn best, the best turns are theirs. Otherwise they are all
    /// that keep the position's outcome. Those alone may go round in circles in a won position:
    /// to win it, use [`Database::evaluate_turns_with_distance`].
    ///
    /// # Errors
    ///
    /// As for [`Database::rank`].
    pub fn evaluate_turns(&self, position: &Position) -> Result<Ranking<Evaluation>, Error> {
        let exact = self.rank(position)?;
        let mut turns = Vec::with_capacity(exact.turns().len());
        let mut from_tables = false;
        for &RankedTurn { turn, value, best } in exact.turns() {
            let value = match value {
                Answer::Known(value) => Answer::Known(value.into()),
                Answer::NotCovered(_) => {
                    let after = self.or_guess(self.in_tables(&position.after(turn))?);
                    from_tables |= after.known().is_some();
                    after.map(|after| Evaluation::of_table(-after.outcome))
                }
            };
            turns.push(RankedTurn { turn, value, best });
        }

        let outcome_of = |ranked: &RankedTurn<Evaluation>| Some(ranked.value.known()?.outcome);
        let top = turns.iter().filter_map(outcome_of).max();
        let lacking = turns.iter().find_map(|ranked| ranked.value.missing());
        let own = match exact.value() {
            Answer::NotCovered(_) if !position.removal_pending => {
                self.or_guess(self.in_tables(position)?)
            }
            exact => exact.map(Evaluation::from),
        };
        let value = match (own, top) {
            (Answer::Known(own), Some(top))
                if top > own.outcome || top < own.outcome && lacking.is_none() =>
            {
                return Err(self.contradiction(position, own.outcome, top));
            }
            (Answer::NotCovered(_), Some(top))
                if from_tables && (top == Outcome::Win || lacking.is_none()) =>
            {
                Answer::Known(Evaluation::of_table(top))
            }
            _ => own,
        };

        if let (Answer::Known(own), None) = (value, exact.best().next()) {
            for ranked in &mut turns {
                // An exact turn that falls short of an exact position is known not to be best.
                ranked.best = ranked.value.known().is_some_and(|turn| {
                    turn.outcome == own.outcome && (own.value.is_none() || turn.value.is_none())
                });
            }
        }
        // The sort is stable, so exact turns stay in their order, before others of their outcome.
        turns.sort_by_key(|ranked| Reverse((ranked.best, outcome_of(ranked))));
        Ok(Ranking { value, turns })
    }

    #[cold]
    fn contradiction(&self, position: &Position, own: Outcome, top: Outcome) -> Error {
        let table = self.store.tables.slot(Sector(position.counts));
        let name = match (self.store.slot(position.counts), table) {
            (Some(slot), _) => slot.name(),
            (None, Some(table)) => table.source.name.clone(),
            (None, None) => Sector(position.counts).to_string(),
        };
        let cause = format!(
            "it gives \"{position}\" as a {own}, but the best turn is a {top}; \
             this file or one that it leads to is damaged"
        );
        Error::damaged(name, cause)
    }
}
