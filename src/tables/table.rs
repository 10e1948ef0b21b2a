//! What a table holds, and whether that is right.

use std::{fmt, ops::Range};

use super::{
    DistanceFile, Distances, Judge, PackedFile,
    counts::{Counter, OutcomeCounts},
    distances::Holder,
    file::TableFile,
    layout::Numbering,
    packed::PackedSector,
    set::TableSet,
};
use crate::{
    error::Error,
    game::{Answer, Outcome, Position, Sector},
};

/// One table of a database, from [`Database::table`](crate::Database::table). To look positions up, use
/// [`Database::evaluate`](crate::Database::evaluate).
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub(super) sector: Sector,
    pub(super) outcomes: Outcomes<'a>,
    pub(super) set: &'a TableSet,
    pub(super) judge: &'a dyn Judge,
}

#[derive(Clone, Copy)]
pub(super) enum Outcomes<'a> {
    File(&'a TableFile),
    Packed(&'a PackedFile, &'a PackedSector),
}

impl<'a> Table<'a> {
    /// The counts that the solver recorded in it. Boards that are turned or mirrored forms of each
    /// other count once.
    pub fn counts(&self) -> OutcomeCounts {
        match self.outcomes {
            Outcomes::File(file) => file.header.counts,
            Outcomes::Packed(_, sector) => sector.entry.counts,
        }
    }

    /// How many positions it numbers. About one in 50 is a symmetric copy of another.
    pub fn positions(&self) -> u64 {
        Numbering::of(self.sector).count()
    }

    /// The position with that number, with White to move. There is none past the last.
    pub fn position(&self, number: u64) -> Option<Position> {
        (number < self.positions()).then(|| Numbering::of(self.sector).position(number))
    }

    /// The packed file that holds it, unless it is a file of its own.
    pub fn packed_file(self) -> Option<&'a PackedFile> {
        match self.outcomes {
            Outcomes::File(_) => None,
            Outcomes::Packed(file, _) => Some(file),
        }
    }

    fn outcome(&self, position: &Position) -> Result<Answer<Outcome>, Error> {
        self.set.outcome_between(position, Outcome::ANY, self.judge)
    }

    fn file_name(&self) -> &str {
        match self.outcomes {
            Outcomes::File(file) => &file.source.name,
            Outcomes::Packed(file, _) => &file.source.name,
        }
    }

    /// Whether it is a file of its own that stores every outcome.
    #[doc(hidden)]
    pub fn is_stored(&self) -> bool {
        matches!(self.outcomes, Outcomes::File(file) if file.model.is_some())
    }

    /// Shows `each` the row, the colouring and the outcome of every position in these rows, if it
    /// [is stored](Table::is_stored).
    #[doc(hidden)]
    #[inline(always)]
    pub fn each_outcome(
        &self,
        rows: Range<u32>,
        mut each: impl FnMut(u32, usize, Outcome),
    ) -> Result<(), Error> {
        let Outcomes::File(file) = self.outcomes else { return Ok(()) };
        let Some(model) = &file.model else { return Ok(()) };
        let length = file.header.unit_length;
        let [first, end] = [rows.start, rows.end].map(|row| file.numbering.number_at(row, 0));
        let mut block = Default::default();
        for unit in first / u64::from(length)..end.div_ceil(length.into()) {
            file.decode(&mut block, model, unit as u32, length, |row, colouring, outcome| {
                if rows.contains(&row) {
                    each(row, colouring, outcome);
                }
            })?;
        }
        Ok(())
    }

    /// Reads all of it.
    ///
    /// # Errors
    ///
    /// Names the first block that fails its checksum or cannot be read.
    pub fn verify_checksums(&self) -> Result<(), Error> {
        match self.outcomes {
            Outcomes::File(file) => {
                (0..file.header.blocks as usize).try_for_each(|block| file.block(block).map(drop))
            }
            Outcomes::Packed(file, sector) => file.verify_checksums(sector, false),
        }
    }

    /// Checks that the position with that number is worth the best of its turns, by
    /// [`Position::turns`] and the tables alone. The answer is its outcome.
    ///
    /// # Errors
    ///
    /// If it is not, if there is no such position, or if a table is damaged.
    pub fn verify_position(&self, number: u64) -> Result<Answer<Outcome>, Error> {
        let Some(position) = self.position(number) else {
            let cause = format!("{} has no position {number}", self.sector);
            return Err(Error::input("number", cause));
        };
        let mut best = position.outcome().unwrap_or(Outcome::Loss);
        for turn in position.turns() {
            match self.outcome(&position.after(turn))? {
                Answer::Known(outcome) => best = best.max(position.across(turn, outcome)),
                not_covered => return Ok(not_covered),
            }
        }
        match self.outcome(&position)? {
            Answer::Known(own) if own != best => {
                let cause = format!(
                    "it gives \"{position}\" as a {own}, but the best turn is a {best}; \
                     this table or one that it leads to is wrong"
                );
                Err(Error::damaged(self.file_name(), cause))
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
        let numbering = Numbering::of(self.sector);
        let (mut counter, length) = (Counter::new(numbering), u64::from(numbering.row_length));
        if self.is_stored() {
            let rows = 0..(self.positions() / length) as u32;
            self.each_outcome(rows, |row, colouring, outcome| {
                counter.add(row, colouring, outcome)
            })?;
        } else {
            for number in 0..self.positions() {
                let colouring = numbering.colouring_at((number % length) as u32);
                match self.outcome(&numbering.position(number))? {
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
                self.file_name(),
                format!("it records {recorded}, but has {found}"),
            ));
        }
        Ok(Answer::Known(()))
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.sector).finish()
    }
}

/// The distances of one sector, from [`Database::long_wins`](crate::Database::long_wins). A `.dtr` file
/// lists the wins that take long to reach a removal. A packed file lists none, and only narrows the
/// search for them. To look positions up, use
/// [`Database::evaluate_with_distance`](crate::Database::evaluate_with_distance).
#[derive(Clone, Copy)]
pub struct LongWins<'a>(pub(crate) Distances<'a>);

impl LongWins<'_> {
    /// The most plies that a listed win takes, unless there is none.
    pub fn longest(&self) -> Option<u32> {
        self.list()?.longest()
    }

    /// The distance of a position, if it is one of the listed wins. It costs no search.
    ///
    /// # Errors
    ///
    /// If the block that would hold it is damaged or cannot be read.
    pub fn get(&self, position: &Position) -> Result<Option<u32>, Error> {
        match self.0.0 {
            Holder::File(file, set) => set.cache().long_win(file, position),
            Holder::Packed(..) => Ok(None),
        }
    }

    /// Every win of its sector that is not listed takes at most so many plies.
    pub fn longest_left_out(&self) -> u32 {
        self.list().map_or(self.0.longest(), DistanceFile::short)
    }

    /// Reads all of it.
    ///
    /// # Errors
    ///
    /// As for [`Table::verify_checksums`].
    pub fn verify_checksums(&self) -> Result<(), Error> {
        self.0.verify_checksums()
    }

    /// Shows `each` the number of every listed win, as [`Table::position`] takes it, and its distance.
    ///
    /// # Errors
    ///
    /// Names the first block that fails its checksum or cannot be read.
    pub fn for_each(&self, each: impl FnMut(u64, u32)) -> Result<(), Error> {
        self.list().map_or_else(|| self.verify_checksums(), |file| file.each_win(each))
    }

    fn list(&self) -> Option<&DistanceFile> {
        match self.0.0 {
            Holder::File(file, _) => Some(file),
            Holder::Packed(..) => None,
        }
    }
}

impl fmt::Debug for LongWins<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LongWins").field(&self.0.file_name()).finish()
    }
}
