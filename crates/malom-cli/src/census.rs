//! Labelling and counting many positions of a sector.

use std::ops::Range;

use malom_db::{
    Answer, Database, Error, ErrorKind, Evaluation, Outcome, Position, Sector, Value, Walk,
    tables::OutcomeCounts,
};
use serde::Serialize;

/// Brings a sector into memory for a walk through much of it. If it does not fit, it stays on disk.
pub fn load(database: &Database, sector: Sector) -> Result<(), Error> {
    match database.preload(sector) {
        Err(error) if error.kind() != ErrorKind::OutOfMemory => Err(error),
        _ => Ok(()),
    }
}

/// Hands `each` the boards with their values.
pub fn label<E: From<Error>>(
    database: &Database,
    mut boards: impl Iterator<Item = Position>,
    mut each: impl FnMut(&Position, Answer<Evaluation>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut batch, mut answers) = (Vec::new(), Vec::new());
    loop {
        batch.clear();
        answers.clear();
        batch.extend(boards.by_ref().take(1024));
        if batch.is_empty() {
            return Ok(());
        }
        let probed = database.evaluate_batch(&batch, &mut answers);
        for (position, answer) in batch.iter().zip(&answers) {
            each(position, *answer)?;
        }
        probed?;
    }
}

/// The outcomes of some boards, for the side to move.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Census {
    /// Those that it wins.
    pub wins: u64,
    /// Those that are drawn.
    pub draws: u64,
    /// Those that it loses.
    pub losses: u64,
    /// Of equally long wins, the first. A table does not know it.
    pub longest_win: Option<LongestWin>,
}

/// The win that takes the most plies.
#[derive(Clone, Debug, Serialize)]
pub struct LongestWin {
    /// To the end of the game.
    pub plies: u32,
    /// Its text.
    pub position: String,
}

impl Census {
    /// Counts the boards with these numbers, in a sector file.
    pub fn of(database: &Database, walk: &Walk, numbers: Range<u64>) -> Result<Census, Error> {
        let mut census = Census::default();
        label(database, numbers.filter_map(|number| walk.get(number)), |position, answer| {
            let Answer::Known(value) = answer else { return Ok(()) };
            match value.outcome() {
                Outcome::Win => census.wins += 1,
                Outcome::Draw => census.draws += 1,
                Outcome::Loss => census.losses += 1,
            }
            if let (Outcome::Win, Some(plies)) =
                (value.outcome(), value.value().and_then(Value::plies))
                && Some(plies) > census.longest_plies()
            {
                census.longest_win = Some(LongestWin { plies, position: position.to_string() });
            }
            Ok::<(), Error>(())
        })?;
        Ok(census)
    }

    /// That of these boards and some later ones.
    pub fn and(self, later: Census) -> Census {
        let is_longer = later.longest_plies() > self.longest_plies();
        Census {
            wins: self.wins + later.wins,
            draws: self.draws + later.draws,
            losses: self.losses + later.losses,
            longest_win: if is_longer { later.longest_win } else { self.longest_win },
        }
    }

    fn longest_plies(&self) -> Option<u32> {
        self.longest_win.as_ref().map(|win| win.plies)
    }
}

impl From<OutcomeCounts> for Census {
    fn from(OutcomeCounts { wins, draws, losses }: OutcomeCounts) -> Census {
        Census { wins, draws, losses, longest_win: None }
    }
}
