//! Counting how often a game has come to a position.

use std::collections::HashMap;

use crate::Position;

/// The positions of a game that can still come again: those since the last placement or removal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repetitions(Vec<Position>);

impl Repetitions {
    /// Adds the next position. One with a clock of 0 makes all before it unreachable.
    pub fn record(&mut self, position: Position) {
        if position.clock == 0 {
            self.0.clear();
        }
        self.0.push(position);
    }

    /// How often that position is recorded, with any clock.
    pub fn times(&self, position: &Position) -> usize {
        self.0.iter().filter(|it| it.without_clock() == position.without_clock()).count()
    }

    /// All of them, oldest first.
    pub fn positions(&self) -> &[Position] {
        &self.0
    }

    /// Those among `positions` that the threefold rule draws if they come once more.
    pub(crate) fn seen_twice(positions: impl Iterator<Item = Position>) -> Vec<Position> {
        let mut times: HashMap<Position, usize> = HashMap::new();
        for position in positions {
            *times.entry(position.without_clock()).or_default() += 1;
        }
        times.into_iter().filter(|&(_, times)| times >= 2).map(|(position, _)| position).collect()
    }
}

impl FromIterator<Position> for Repetitions {
    fn from_iter<I: IntoIterator<Item = Position>>(game: I) -> Repetitions {
        let mut repetitions = Repetitions::default();
        game.into_iter().for_each(|position| repetitions.record(position));
        repetitions
    }
}
