//! What a table holds, and whether that is right.

use std::fmt;

use super::{
    counts::{Counter, OutcomeCounts},
    distance_file::DistanceFile,
    file::TableFile,
    set::TableSet,
};
use crate::{
    error::Error,
    game::{Answer, Outcome, Position},
};

/// One table of a database, from [`Database::table`](crate::Database::table). To look positions up, use
/// [`Database::evaluate`](crate::Database::evaluate).
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub(super) file: &'a TableFile,
    pub(super) set: &'a TableSet,
}

impl Table<'_> {
    /// The counts that the solver recorded in it. Boards that are turned or mirrored forms of each
    /// other count once.
    pub fn counts(&self) -> OutcomeCounts {
        self.file.header.counts
    }

    /// How many positions it numbers. About one in 50 is a symmetric copy of another.
    pub fn positions(&self) -> u64 {
        self.file.numbering.count()
    }

    /// The position with that number, with White to move. There is none past the last.
    pub fn position(&self, number: u64) -> Option<Position> {
        (number < self.positions()).then(|| self.file.numbering.position(number))
    }

    /// Reads the whole file.
    ///
    /// # Errors
    ///
    /// Names the first block that fails its checksum or cannot be read.
    pub fn verify_checksums(&self) -> Result<(), Error> {
        for block in 0..self.file.header.blocks as usize {
            self.file.block(block)?;
        }
        Ok(())
    }

    /// Checks that the position with that number is worth the best of its turns, by
    /// [`Position::turns`] and the tables alone. The answer is its outcome.
    ///
    /// # Errors
    ///
    /// If it is not, if there is no such position, or if a table is damaged.
    pub fn verify_position(&self, number: u64) -> Result<Answer<Outcome>, Error> {
        let Some(position) = self.position(number) else {
            let cause = format!("{} has no position {number}", self.file.header.sector);
            return Err(Error::input("number", cause));
        };
        let mut best = position.outcome().unwrap_or(Outcome::Loss);
        for turn in position.turns() {
            match self.set.outcome(&position.after(turn))? {
                Answer::Known(outcome) => best = best.max(-outcome),
                not_covered => return Ok(not_covered),
            }
        }
        match self.set.outcome(&position)? {
            Answer::Known(own) if own != best => {
                let cause = format!(
                    "it gives \"{position}\" as a {own}, but the best turn is a {best}; \
                     this table or one that it leads to is wrong"
                );
                Err(Error::damaged(&self.file.source.name, cause))
            }
            own => Ok(own),
        }
    }

    /// Checks [`Table::counts`] against the outcome of every position. A stored table takes a few
    /// nanoseconds for each, and any other takes a search.
    ///
    /// # Errors
    ///
    /// If they differ, or a table is damaged.
    pub fn verify_counts(&self) -> Result<Answer<()>, Error> {
        let (file, mut counter) = (self.file, Counter::new(self.file.numbering));
        if let Some(model) = &file.model {
            for unit in 0..file.units() {
                file.decode(model, unit, file.header.unit_length, |row, colouring, outcome| {
                    counter.add(row, colouring, outcome);
                })?;
            }
        } else {
            let length = u64::from(file.numbering.row_length);
            for number in 0..self.positions() {
                let colouring = file.numbering.colouring_at((number % length) as u32);
                match self.set.outcome(&file.numbering.position(number))? {
                    Answer::Known(outcome) => {
                        counter.add((number / length) as u32, colouring, outcome)
                    }
                    Answer::NotCovered(sector) => return Ok(Answer::NotCovered(sector)),
                }
            }
        }
        if counter.counts != self.counts() {
            let [recorded, found] = [self.counts(), counter.counts]
                .map(|it| format!("{} wins, {} draws and {} losses", it.wins, it.draws, it.losses));
            return Err(Error::damaged(
                &file.source.name,
                format!("it records {recorded}, but has {found}"),
            ));
        }
        Ok(Answer::Known(()))
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.file.header.sector).finish()
    }
}

/// One file of distances, from [`Database::long_wins`](crate::Database::long_wins). It lists the wins that take long to reach
/// a removal. To look positions up, use [`Database::evaluate_with_distance`](crate::Database::evaluate_with_distance).
#[derive(Clone, Copy)]
pub struct LongWins<'a> {
    pub(crate) file: &'a DistanceFile,
    pub(crate) set: &'a TableSet,
}

impl LongWins<'_> {
    /// The most plies that a win in it takes, unless it is empty.
    pub fn longest(&self) -> Option<u32> {
        self.file.longest()
    }

    /// The distance of a position, if it is one of the wins in it. It costs no search.
    ///
    /// # Errors
    ///
    /// If the block that would hold it is damaged or cannot be read.
    pub fn get(&self, position: &Position) -> Result<Option<u32>, Error> {
        self.set.long_win(self.file, position)
    }

    /// Every win of its sector that it leaves out takes at most so many plies.
    pub fn longest_left_out(&self) -> u32 {
        self.file.short()
    }

    /// Reads the whole file.
    ///
    /// # Errors
    ///
    /// As for [`Table::verify_checksums`].
    pub fn verify_checksums(&self) -> Result<(), Error> {
        self.file.verify_checksums()
    }

    /// Shows `each` the number of every win, as [`Table::position`] takes it, and its distance.
    ///
    /// # Errors
    ///
    /// Names the first block that fails its checksum or cannot be read.
    pub fn for_each(&self, each: impl FnMut(u64, u32)) -> Result<(), Error> {
        self.file.each_win(each)
    }
}

impl fmt::Debug for LongWins<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LongWins").field(&self.file.source.name).finish()
    }
}
