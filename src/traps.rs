//! Telling drawing turns apart by the chances that they give the opponent to go wrong.

use crate::{Answer, Database, Error, Position, Repetitions, Turn, tables::OutcomeCounts};

impl Database {
    /// How many of a position's turns win, draw and lose for the side to move.
    ///
    /// The more replies to a drawing turn lose, the better a trap it is.
    ///
    /// # Errors
    ///
    /// As for [`Database::evaluate`].
    pub fn count_turns(&self, position: &Position) -> Result<Answer<OutcomeCounts>, Error> {
        let mut counts = OutcomeCounts::default();
        for turn in position.turns() {
            match self.evaluate(&position.after(turn))? {
                Answer::Known(after) => counts.add(-after.outcome()),
                Answer::NotCovered(sector) => return Ok(Answer::NotCovered(sector)),
            }
        }
        Ok(Answer::Known(counts))
    }

    /// Those of the `turns` after which the largest share of replies loses. A turn whose replies are
    /// not all covered counts as no trap.
    ///
    /// The opponent has already found the way out of an `earlier` position, so turns that lead back
    /// to one are left out, unless all do.
    ///
    /// # Errors
    ///
    /// If a turn is illegal, or as for [`Database::evaluate`].
    pub fn best_traps(
        &self,
        position: &Position,
        turns: &[Turn],
        earlier: &Repetitions,
    ) -> Result<Vec<Turn>, Error> {
        let mut rated = Vec::with_capacity(turns.len());
        for &turn in turns {
            let after = position.play(turn)?;
            let replies = self.count_turns(&after)?.known().unwrap_or_default();
            rated.push((turn, earlier.times(&after), replies));
        }
        let better = |one: &(Turn, usize, OutcomeCounts), other: &(Turn, usize, OutcomeCounts)| {
            other.1.cmp(&one.1).then(one.2.cmp_losing_share(&other.2))
        };
        let Some(best) = rated.iter().copied().max_by(better) else { return Ok(Vec::new()) };
        Ok(rated.iter().filter(|it| better(it, &best).is_eq()).map(|it| it.0).collect())
    }
}
