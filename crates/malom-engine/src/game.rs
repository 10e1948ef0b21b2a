//! The referee.

use malom_db::{Color, Error, Outcome, Position, Repetitions, Turn, search::Rules};

/// A game in progress, with the two draw rules as TGF applies them in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    position: Position,
    recorded: Repetitions,
}

impl Game {
    /// A game from that position. Of `rules`, it reads the move limit and the threefold rule.
    pub fn new(start: Position, rules: &Rules) -> Game {
        Game { rules: rules.clone(), position: start, recorded: Repetitions::default() }
    }

    /// The rules that it was begun with.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The positions that count towards a repetition: those after each move since the last
    /// placement or removal.
    pub fn recorded(&self) -> &[Position] {
        self.recorded.positions()
    }

    /// Plays a turn.
    ///
    /// # Errors
    ///
    /// If it is illegal. A draw by rule is not checked here: ask [`Game::outcome_for`].
    pub fn play(&mut self, turn: Turn) -> Result<(), Error> {
        self.position = self.position.play(turn)?;
        match self.position.setup().clock {
            // TGF does not count the position that a placement or removal leads to.
            0 => self.recorded = Repetitions::default(),
            _ => self.recorded.record(self.position),
        }
        Ok(())
    }

    /// The result for that player, once the game is over.
    pub fn outcome_for(&self, player: Color) -> Option<Outcome> {
        let times = self.recorded.times(&self.position);
        // The limit is asked before a block, which on the last ply only draws.
        let out_of_plies =
            self.position.sector().is_some() && self.rules.plies_left(&self.position) == Some(0);
        if out_of_plies || self.rules.threefold_repetition_rule && times >= 3 {
            return Some(Outcome::Draw);
        }
        let for_mover = self.position.outcome()?;
        Some(if player == self.position.side_to_move() { for_mover } else { -for_mover })
    }
}
