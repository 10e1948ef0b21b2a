//! The values of all the turns of a position, in order.

use crate::{
    Answer, Database, Error, Position, Turn, Value, children::Children, database::best_of_turns,
    groups::sorted_groups, merit::best_merit,
};

/// Every legal turn of a position with its value, from [`Database::rank`] or
/// [`Database::evaluate_turns`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking<V = Value> {
    pub(crate) value: Answer<V>,
    pub(crate) turns: Vec<RankedTurn<V>>,
}

/// One turn of a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedTurn<V = Value> {
    /// The turn.
    pub turn: Turn,
    /// Its value for the player who makes it. The plies count this turn.
    pub value: Answer<V>,
    /// Whether it is proven that no turn is better.
    pub best: bool,
}

impl<V: Copy> Ranking<V> {
    /// The position's value. It is known when [`Database::probe`] knows it, and also when the
    /// turns prove it: all are covered, or one wins at once.
    pub fn value(&self) -> Answer<V> {
        self.value
    }

    /// All turns, best first. Those into a missing sector come last, whatever they may be worth.
    ///
    /// Equal turns come in an order that may change between releases.
    pub fn turns(&self) -> &[RankedTurn<V>] {
        &self.turns
    }

    /// The turns that are proven to be best. There are none when the game is over, and may be
    /// none when a sector is missing.
    pub fn best(&self) -> impl Iterator<Item = Turn> {
        self.turns.iter().take_while(|ranked| ranked.best).map(|ranked| ranked.turn)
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
        let level = match own {
            Some(Answer::Known(entry)) => Some(entry.grade() - entry.key1()),
            _ => position
                .sector()
                .and_then(|sector| self.store.sector_value(sector).ok())
                .map(i32::from),
        };

        let mut children = Children::new();
        children.look_up(self, position, |child| Ok(self.settled(child)?.known()))?;
        let groups = sorted_groups(&children, level);
        let [top, last] = [groups.last(), groups.first()].map(|group| Some(group?.rated));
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
        let mut turns = Vec::with_capacity(children.turns.len());
        for group in groups.iter().rev() {
            let (value, best) =
                (group.rated.value(position, win), Some(group.rated.merit()) == best);
            group.list(&children, &mut turns, move |turn| RankedTurn { turn, value, best });
        }
        Ok(Ranking { value, turns })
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
