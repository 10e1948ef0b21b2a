//! The handle through which positions are looked up, with all its public methods, and the ranker.

mod batch;
mod candidate;
#[cfg(feature = "sectors")]
pub mod differential;
mod distance;
mod evaluation;
mod exact;
mod guided;
mod judge;
mod limited;
mod open;
mod ranker;
mod ranking;
#[cfg(feature = "sectors")]
pub mod raw;
mod search;
mod traps;
#[cfg(feature = "sectors")]
mod walk;

use std::{
    collections::BTreeSet,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

#[cfg(feature = "sectors")]
pub use self::walk::Walk;
use self::{evaluation::Effect, ranker::Ranker, search::Search};
pub use self::{
    evaluation::Evaluation,
    ranking::{Detail, Missing, RankedTurn, Ranking, Replies},
};
#[cfg(feature = "sectors")]
use crate::store::sector_files::Verified;
use crate::{
    error::Error,
    game::{Answer, Ending, Game, Limits, Outcome, Position, Sector, Turn, Variant},
    store::{Options, Store},
    tables::{LongWins, PackedFile, Table},
};

/// Tables and sector files, of any of the variants, ready to be asked from any thread.
///
/// [`Database::evaluate`] values a position, and [`Database::rank`] finds the best turns of a game.
/// Both answer from the best data at hand: a sector file if there is one, or else a table.
///
/// A clone is cheap, and shares what has been loaded. Separate handles share nothing.
/// Each file is opened and checked on first use, so a bad one gives errors for its own positions
/// only. Once a sector file is in memory, a lookup in it takes no lock and allocates nothing.
#[derive(Clone)]
pub struct Database {
    pub(crate) store: Arc<Store>,
}

/// Opening one. [`Options`] has the same with other settings.
impl Database {
    /// The sector that is compiled in: [`Sector::STANDARD_3V3`].
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Database {
        Database { store: Arc::new(Store::new(Vec::new(), &Options::new())) }
    }

    /// Opens a packed file, or a folder with any subset of the tables, and of the `.sec2` files with
    /// the `.secval` of their variants.
    ///
    /// The folder is listed now, so files added later are not seen. Letter case in names does not
    /// matter, and other files are passed over. Small sector files are copied into memory, and large
    /// ones read at each lookup, within the bounds of [`Options`]. A file that is truncated or
    /// rewritten meanwhile gives an error, or the answer that it held before.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed. If the file is no packed file, is of a newer version, or is
    /// damaged in its size, header or directory.
    pub fn open(path: impl AsRef<Path>) -> Result<Database, Error> {
        Options::new().open_all([path])
    }

    /// Opens files that the caller holds, such as an app's assets, without copying them.
    ///
    /// Each comes with its name, such as `std_3_4_0_0.wdl` or `assets/std.secval`. They are
    /// treated as the files of a folder are. The name of a packed file ends in `.malom`.
    ///
    /// # Errors
    ///
    /// If a name is not that of a table, a sector file, a `.secval` or a packed file, or such a file
    /// cannot be opened.
    pub fn from_bytes<N, B>(files: impl IntoIterator<Item = (N, B)>) -> Result<Database, Error>
    where
        N: AsRef<str>,
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        Options::new().open_bytes(files)
    }

    /// Opens a folder as [`Database::open`] does, but maps each sector file into memory on first use.
    ///
    /// One of any size is then read with no lock or system call, no descriptor stays open, and the
    /// operating system decides which pages to keep.
    ///
    /// # Safety
    ///
    /// While this handle or a clone of it lives, no `.sec2` file in the folder may be changed or
    /// truncated. The process may also be killed if the disk fails or is taken away.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    #[cfg(feature = "sectors")]
    #[allow(unsafe_code)]
    pub unsafe fn open_mapped(folder: impl AsRef<Path>) -> Result<Database, Error> {
        // SAFETY: the caller makes the same promise.
        unsafe { Options::new().open_mapped(folder) }
    }
}

/// Values and best turns. Each of these fails if a file that the answer takes is damaged or cannot
/// be read.
impl Database {
    /// What a position is worth to the side to move, if no limit but its variant's own can end the game.
    ///
    /// A finished game needs no file. A pending removal is worth the best of its removals.
    #[inline]
    pub fn evaluate(&self, position: &Position) -> Result<Answer<Evaluation>, Error> {
        match self.exact_value(position)? {
            Answer::Known(value) => Ok(Answer::Known(value.into())),
            Answer::NotCovered(_) => self.in_tables(position),
        }
    }

    /// Appends the answer of [`Database::evaluate`] for each position. Lookups in
    /// sector files overlap their memory reads. Those in tables are grouped by what they read, and use every
    /// core.
    ///
    /// After an error, `answers` ends with the position before it.
    pub fn evaluate_batch(
        &self,
        positions: &[Position],
        answers: &mut Vec<Answer<Evaluation>>,
    ) -> Result<(), Error> {
        answers.reserve(positions.len());
        positions
            .chunks(self.batch_size())
            .try_for_each(|some| self.evaluate_together(some, answers))
    }

    /// How many positions a batch takes together, within [`Options::batch_memory`].
    pub fn batch_size(&self) -> usize {
        batch::size_within(self.store.batch_memory)
    }

    /// As [`Database::evaluate`], with [`Evaluation::to_removal`].
    ///
    /// That takes a short search, and costs about as much as some tens of evaluations.
    pub fn evaluate_with_distance(&self, position: &Position) -> Result<Answer<Evaluation>, Error> {
        let mut answer = self.evaluate(position)?;
        if let Answer::Known(known) = &mut answer {
            let mut search = Search::new(self, &Game::new(*position, Limits::NONE));
            known.set_distance(search.distance(position, known.outcome())?);
        }
        Ok(answer)
    }

    /// The turns of a game's position, best first. A finished game has none.
    ///
    /// Turns are compared by their outcome under the game's limits and history, then by progress,
    /// and then as traps. A player who always takes one of the best never worsens the outcome, and
    /// wins every [`Wdl::Win`](crate::Wdl::Win), as long as `detail` measures progress.
    ///
    /// ```
    /// # #[cfg(feature = "embedded")] {
    /// use malom_db::{Database, Detail, Game, Limits, Outcome};
    ///
    /// // The win takes 7 plies, and the limit leaves 6.
    /// let game = Game::new("f6,g7,b2/b4,f2,d2 w 94".parse()?, Limits::USUAL);
    /// let ranking = Database::embedded().rank(&game, Detail::BEST)?;
    /// assert_eq!(ranking.value().known().map(|value| value.outcome()), Some(Outcome::Draw));
    /// # }
    /// # Ok::<(), malom_db::Error>(())
    /// ```
    ///
    /// Where the quickest win would pass a limit, a search looks for one that removes a stone in
    /// time, or for the defence that holds out. After a million turns it leaves the outcome
    /// uncertain. It is also an error if the position's value contradicts those of its turns.
    pub fn rank(&self, game: &Game, detail: Detail) -> Result<Ranking, Error> {
        if let Some(ending) = game.ending() {
            let limits = match ending {
                Ending::MoveLimit => Effect::DrawsByMoveLimit,
                Ending::Repetition => Effect::DrawsByRepetition,
                _ => Effect::None,
            };
            let value = match detail.distances {
                true => self.evaluate_with_distance(&game.position())?,
                false => self.evaluate(&game.position())?,
            };
            let is_decided = |value: Evaluation| value.outcome() != Outcome::Draw;
            let value =
                value.map(|value| if is_decided(value) { value.under(limits) } else { value });
            return Ok(Ranking { value, turns: Vec::new(), missing: None });
        }
        let (exact, is_complete) = self.exact_ranking(&game.position())?;
        // The files' order is the last part of the key. With nothing else to measure, it is all.
        if is_complete && detail == Detail::OUTCOMES && game.limits() == Limits::NONE {
            return Ok(exact);
        }
        Ranker::new(self, game, detail, &exact).rank(exact.turns)
    }

    /// Those of some equally good turns that leave the opponent the most to get wrong. In a draw that
    /// is the largest share of losing replies, and in a loss the fewest winning ones. Illegal turns
    /// are left out.
    pub fn trickiest(&self, game: &Game, turns: &[Turn]) -> Result<Vec<Turn>, Error> {
        let (mut exact, _) = self.exact_ranking(&game.position())?;
        let mut chosen = std::mem::take(&mut exact.turns);
        chosen.retain(|ranked| turns.contains(&ranked.turn));
        Ranker::new(self, game, Detail::BEST, &exact).trickiest(chosen)
    }

    /// The value that [`Database::rank`] gives a game's position, with its distance.
    pub fn evaluate_game(&self, game: &Game) -> Result<Answer<Evaluation>, Error> {
        let value = self.evaluate(&game.position())?;
        // No limit changes a draw, so its turns need no look.
        if value.known().is_some_and(|value| value.outcome() == Outcome::Draw) {
            return Ok(value);
        }
        Ok(self.rank(game, Detail { distances: true, ..Detail::BEST })?.value())
    }

    /// The value that [`Database::rank`] gives one turn, with its distance. It is an error if the
    /// turn is illegal.
    pub fn evaluate_turn(&self, game: &Game, turn: Turn) -> Result<Answer<Evaluation>, Error> {
        game.check(turn)?;
        let (exact, _) = self.exact_ranking(&game.position())?;
        let ranked = exact.turns.iter().find(|ranked| ranked.turn == turn);
        Ranker::new(self, game, Detail::DISTANCES, &exact).evaluate(*ranked.expect("it is legal"))
    }

    /// Ranks every turn of a position that stands in no game, and so under no limits, with
    /// [`Detail::DISTANCES`].
    pub fn evaluate_turns_with_distance(&self, position: &Position) -> Result<Ranking, Error> {
        self.rank(&Game::new(*position, Limits::NONE), Detail::DISTANCES)
    }
}

/// What it holds.
impl Database {
    /// The sectors that it covers, in ascending order. Their files may not have been checked yet.
    pub fn sectors(&self) -> Vec<Sector> {
        // `from_iter` would add the code of a sort to an app.
        let mut sectors = BTreeSet::new();
        sectors.extend(self.tables().chain(self.exact_sectors()));
        sectors.into_iter().collect()
    }

    /// The sectors of a game that it covers, in ascending order. Games share the tables that are
    /// equal, so their files may have the names of other games.
    pub fn sectors_of(&self, variant: Variant) -> Vec<Sector> {
        let mut sectors = BTreeSet::new();
        sectors.extend(self.tables().filter_map(|sector| sector.in_game(variant)));
        sectors.extend(self.exact_sectors().filter(|sector| sector.variant() == variant));
        sectors.into_iter().collect()
    }

    /// Whether it has that sector's table or its sector file.
    pub fn covers(&self, sector: Sector) -> bool {
        self.has_sector_file(sector) || self.has_table(sector)
    }

    /// Whether it has that sector's table, under the name of any game.
    pub fn has_table(&self, sector: Sector) -> bool {
        self.store.tables.name_of(sector).is_some()
    }

    /// The sectors that it lacks among these and all that play can lead to from them, in ascending
    /// order.
    pub fn missing_from(&self, sectors: impl IntoIterator<Item = Sector>) -> Vec<Sector> {
        let mut missing = Sector::reachable_from(sectors);
        missing.retain(|sector| !self.covers(*sector));
        missing
    }

    /// The folders that it reads, as absolute paths.
    pub fn folders(&self) -> &[PathBuf] {
        &self.store.folders
    }

    /// The packed files that it reads. Each tells its game and its fingerprint.
    pub fn packed_files(&self) -> &[PackedFile] {
        &self.store.tables.packed
    }

    /// For each folder that has no file to read: what it has in their place, and what to do. Show
    /// these to the user.
    pub fn remarks(&self) -> &[String] {
        &self.store.remarks
    }

    /// The sectors that its tables are named after, in ascending order.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = Sector> {
        self.store.tables.sectors()
    }

    /// Opens a sector's table, to count or to check it.
    ///
    /// # Errors
    ///
    /// If its header or index is damaged or cannot be read, or it is of a newer version.
    pub fn table(&self, sector: Sector) -> Result<Answer<Table<'_>>, Error> {
        Ok(self.store.tables.table(sector, self)?.map_or(Answer::NotCovered(sector), Answer::Known))
    }

    /// Opens a sector's distances.
    ///
    /// # Errors
    ///
    /// As for [`Database::table`].
    pub fn long_wins(&self, sector: Sector) -> Result<Answer<LongWins<'_>>, Error> {
        let wins = self.store.tables.distances(sector)?.map(LongWins);
        Ok(wins.map_or(Answer::NotCovered(sector), Answer::Known))
    }

    /// Forgets all that has been decoded from tables, and so frees its memory.
    pub fn clear_table_cache(&self) {
        self.store.tables.clear_cache();
    }

    /// Checks that a position's distance is that of its quickest winning or slowest losing turn.
    ///
    /// # Errors
    ///
    /// If it is not, or a file is damaged. A distance that is not known is no error.
    pub fn verify_distance(&self, position: &Position) -> Result<(), Error> {
        let ranking = self.evaluate_turns_with_distance(position)?;
        let Some(own) = ranking.value().known() else { return Ok(()) };
        let values = ranking.turns().iter().map(|ranked| ranked.value.known());
        let Some(values) = Option::<Vec<_>>::from_iter(values) else { return Ok(()) };
        let keeping = values.into_iter().filter(|turn| turn.outcome() == own.outcome());
        // An unknown distance is a long one.
        let plies = keeping.map(|turn| turn.to_removal().unwrap_or(u32::MAX));
        let best = if own.outcome() == Outcome::Win { plies.min() } else { plies.max() };
        match (own.to_removal(), best) {
            (Some(own), Some(best)) if own != best && best != u32::MAX => {
                let cause = format!(
                    "it gives \"{position}\" as {own} plies from a removal, but the best turn as {best}; \
                     this file or that of the other side to move is wrong"
                );
                let sector = Sector(position.counts);
                let name = self.store.tables.distances(sector)?.map(|it| it.file_name().to_owned());
                Err(Error::damaged(name.unwrap_or(sector.distances_name()), cause))
            }
            _ => Ok(()),
        }
    }
}

/// What concerns sector files alone. [`raw`] has their keys and their index.
#[cfg(feature = "sectors")]
impl Database {
    /// The plies to the end or the grade of a position, which no table has.
    ///
    /// # Errors
    ///
    /// If the file or `.secval` that holds the answer is damaged or cannot be read.
    #[inline]
    pub fn probe(&self, position: &Position) -> Result<Answer, Error> {
        self.store.sector_files.probe(position)
    }

    /// Checks a sector file and brings it into memory now, whatever its size.
    ///
    /// # Errors
    ///
    /// If it or its `.secval` is bad, or it does not fit under the
    /// [`memory_limit`](Options::memory_limit).
    pub fn preload(&self, sector: Sector) -> Result<Answer<()>, Error> {
        match self.store.sector_files.slot(sector.0) {
            Some(slot) => self.store.sector_files.in_memory(slot).map(|_| Answer::Known(())),
            None => Ok(Answer::NotCovered(sector)),
        }
    }

    /// Checks a range of a sector file's entries, or with `..` all of them. It uses every core.
    ///
    /// The file must be well formed, with exactly the redirects that the format prescribes, and
    /// each entry must equal the best of its turns. `progress` is told the number of entries each
    /// time that some are done.
    ///
    /// The sector and those that follow it are loaded for this call alone, within a
    /// [memory limit](crate::Options::memory_limit) of their own.
    ///
    /// ```
    /// # #[cfg(feature = "embedded")] {
    /// use malom_db::{Database, Sector};
    ///
    /// let verified = Database::embedded().verify(Sector::STANDARD_3V3, ..1000, |_| {})?;
    /// assert_eq!(verified.known().map(|done| (done.entries, done.unproven)), Some((1000, 0)));
    /// # }
    /// # Ok::<(), malom_db::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Names the file and its first bad position. Where an entry and its turns disagree, the
    /// damage may also lie in an entry that they lead to, or in the `.secval`.
    pub fn verify(
        &self,
        sector: Sector,
        entries: impl std::ops::RangeBounds<u32>,
        progress: impl Fn(u32) + Sync,
    ) -> Result<Answer<Verified>, Error> {
        self.store.sector_files.verify(sector, entries, progress)
    }
}

impl Database {
    /// That of a position with no removal pending. One beyond a bound may be given as that bound.
    fn outcome_between(
        &self,
        position: &Position,
        bounds: [Outcome; 2],
    ) -> Result<Answer<Outcome>, Error> {
        match self.exact_value(position)? {
            Answer::Known(value) => Ok(Answer::Known(value.outcome())),
            Answer::NotCovered(_) => self.table_outcome(position, bounds),
        }
    }

    /// The same from tables alone.
    pub(crate) fn table_outcome(
        &self,
        position: &Position,
        bounds: [Outcome; 2],
    ) -> Result<Answer<Outcome>, Error> {
        self.store.tables.outcome_between(position, bounds, self)
    }

    fn in_tables(&self, position: &Position) -> Result<Answer<Evaluation>, Error> {
        if position.removal_pending {
            return Ok(self.rank(&Game::new(*position, Limits::NONE), Detail::OUTCOMES)?.value());
        }
        Ok(self.table_outcome(position, Outcome::ANY)?.map(Evaluation::of_table))
    }

    #[cold]
    fn contradiction(&self, position: &Position, own: Outcome, top: Outcome) -> Error {
        let sector = Sector(position.counts);
        let cause = format!(
            "it gives \"{position}\" as a {own}, but the best turn is a {top}; \
             this file or one that it leads to is damaged"
        );
        Error::damaged(self.file_name_of(sector).unwrap_or(sector.to_string()), cause)
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database")
            .field("sectors", &self.exact_sectors().count())
            .field("tables", &self.tables().len())
            .finish_non_exhaustive()
    }
}
