//! A game in progress.

use malom_db::{Answer, Color, Error, Evaluation, Outcome, Position, Repetitions, Turn};

/// A start and the turns since, which can be taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    turns: Vec<(Turn, Position)>,
    repetitions: Repetitions,
}

impl Game {
    /// One with no turn yet.
    pub fn new(start: Position) -> Game {
        Game { start, turns: Vec::new(), repetitions: Repetitions::from_iter([start]) }
    }

    /// Where it began.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Each turn, with the position after it.
    pub fn turns(&self) -> &[(Turn, Position)] {
        &self.turns
    }

    /// Where it stands.
    pub fn position(&self) -> Position {
        self.turns.last().map_or(self.start, |&(_, after)| after)
    }

    /// How often it has stood here, this time included.
    pub fn times_here(&self) -> usize {
        self.repetitions.times(&self.position())
    }

    /// Whether a third repetition ends it, given the position's value. It ends only a drawn game,
    /// so that a learner can go on trying to win a won one.
    pub fn is_drawn_by_repetition(&self, value: Answer<Evaluation>) -> bool {
        self.times_here() >= 3 && value.known().is_some_and(|it| it.outcome() == Outcome::Draw)
    }

    pub(crate) fn repetitions(&self) -> &Repetitions {
        &self.repetitions
    }

    /// Plays a turn.
    ///
    /// # Errors
    ///
    /// If it is illegal.
    pub fn play(&mut self, turn: Turn) -> Result<(), Error> {
        let after = self.position().play(turn)?;
        self.turns.push((turn, after));
        self.repetitions.record(after);
        Ok(())
    }

    /// Goes back to before that player's last turn. Returns whether there was one.
    pub fn take_back(&mut self, player: Color) -> bool {
        let Some(last) = self.turns.iter().rposition(|(_, after)| after.side_to_move() != player)
        else {
            return false;
        };
        self.turns.truncate(last);
        let later = self.turns.iter().map(|&(_, after)| after);
        self.repetitions = [self.start].into_iter().chain(later).collect();
        true
    }
}
