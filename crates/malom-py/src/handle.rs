//! The native part of `malom.Database`.

use std::{
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use malom_db::{Answer, Database, Limits, Options, Outcome, Variant, tables::layout};
use malom_study::{
    actions,
    analysis::{Analysis, Question},
    judge::judge,
    labels, limits,
    line::play_out,
    opponent,
    puzzle::{Wish, puzzles},
    reason, report,
    review::Settings,
    sample::{Filter, sample},
    summary::Summary,
    text,
};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::{
    arrays::{Flat, Rows, positions_of, row_of},
    errors::{Raise, bad_input, not_covered, parse},
    evaluation::{of_line, of_puzzle, of_reason, of_turn, shared},
    game::Game,
    position::Position,
    results::{Evaluation, GameReview, Line, Move, Puzzle, Reason, Report},
    review::{each_game, of_game, of_report},
    waiting::{awaited, finds},
};

const NOT_COVERED: i8 = -128;
const ILLEGAL: i8 = -127;

/// The variant, the first position and the limits, as the caller gave them.
type Reading = (Option<String>, Option<String>, u16, u16);
/// Each game's number, with what to warn of.
type Notes = Vec<(u64, String)>;

/// Counts the forks that have led to this process.
static FORKS: AtomicU32 = AtomicU32::new(0);

/// Waits for what another thread may be building, since that thread will not be in the child.
#[pyfunction]
pub fn before_fork() {
    let _ = (layout::Rows::get(), layout::Patterns::get());
}

#[pyfunction]
pub fn after_fork() {
    FORKS.fetch_add(1, Relaxed);
}

/// The folder that `solve` writes to and `open` reads by default, if this user has one.
#[pyfunction]
pub fn data_folder() -> Option<PathBuf> {
    malom_gen::data_folder()
}

#[pyclass(frozen, subclass, module = "malom._native")]
pub struct Handle {
    folders: Vec<PathBuf>,
    pub variant: Variant,
    /// What a call on arrays may work in, in MiB.
    #[pyo3(get)]
    memory: u32,
    /// With the count of forks when it was opened. It is locked only under the interpreter's lock,
    /// so never during a fork.
    open: Mutex<Option<(u32, Database)>>,
}

fn opened(folders: &[PathBuf], memory: u32) -> PyResult<Database> {
    // The other half is for the rows and the answers that are under way.
    Options::new().batch_memory(u64::from(memory) << 19).open_all(folders).map_err(Raise::raise)
}

impl Handle {
    fn with_database<T>(&self, job: impl FnOnce(&Database) -> T) -> PyResult<T> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((forks, database)) = &mut *open else {
            return Err(bad_input("the database is closed"));
        };
        if *forks != FORKS.load(Relaxed) {
            // The parent's threads may have held its locks, so it can be neither used nor dropped.
            let fresh = opened(&self.folders, self.memory)?;
            std::mem::forget(std::mem::replace(database, fresh));
            *forks = FORKS.load(Relaxed);
        }
        Ok(job(database))
    }

    /// Runs a job with the interpreter's lock released.
    pub fn detached<T: Send, E: Raise + Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&Database) -> Result<T, E> + Send,
    ) -> PyResult<T> {
        let database = self.with_database(Database::clone)?;
        py.detach(|| job(&database)).map_err(Raise::raise)
    }

    #[inline]
    fn position(&self, given: &Bound<'_, PyAny>) -> PyResult<malom_db::Position> {
        Position::read(given, self.variant)
    }

    #[inline]
    fn evaluate(&self, given: &Bound<'_, PyAny>) -> PyResult<Answer<malom_db::Evaluation>> {
        let position = self.position(given)?;
        self.with_database(|database| database.evaluate(&position))?.map_err(Raise::raise)
    }

    fn covered<T>(&self, answer: Answer<T>) -> PyResult<T> {
        match answer {
            Answer::Known(known) => Ok(known),
            Answer::NotCovered(sector) => {
                Err(self.with_database(|database| not_covered(database, sector))?)
            }
        }
    }

    fn filter(&self, wanted: Wanted) -> PyResult<Filter> {
        let mut filter = Filter::default();
        (filter.variant, filter.balanced) = (self.variant, wanted.balanced);
        filter.sectors =
            Result::from_iter(wanted.sectors.iter().map(|it| text::sector(it, Some(self.variant))))
                .map_err(Raise::raise)?;
        filter.outcomes = Result::from_iter(wanted.outcomes.iter().map(|it| text::outcome(it)))
            .map_err(Raise::raise)?;
        filter.phase = wanted.phase.as_deref().map(parse).transpose()?;
        filter.distance = wanted.distance.map(|(least, most)| least..=most);
        filter.play = wanted.play.as_deref().map(parse).transpose()?;
        Ok(filter)
    }

    /// A `Game`, or a position that stands in none and has those limits.
    fn game(&self, given: &Bound<'_, PyAny>, limits: Limits) -> PyResult<malom_db::Game> {
        Ok(match given.cast::<Game>() {
            Ok(game) => game.borrow().stepped.going_on(),
            Err(_) => malom_db::Game::new(self.position(given)?, limits),
        })
    }

    fn settings<'a>(
        &self,
        (variant, position, move_limit, repetitions): &'a Reading,
    ) -> PyResult<Settings<'a>> {
        let (mut settings, own) =
            (Settings::default(), Some(self.variant).filter(|own| *own != Variant::Standard));
        settings.variant = variant.as_deref().map(parse).transpose()?.or(own);
        settings.position = position.as_deref();
        settings.limits =
            limits::chosen(Some(*move_limit), Some(*repetitions)).map_err(Raise::raise)?;
        Ok(settings)
    }

    /// `job` labels the rows, on another thread if they are many.
    fn labelled<'py, T: numpy::Element + Send + 'static>(
        &self,
        (rows, first): (Rows<'py>, usize),
        job: fn(&Database, &[malom_db::Position]) -> Result<Vec<T>, malom_db::Error>,
    ) -> PyResult<Flat<'py, T>> {
        let (database, positions) =
            (self.with_database(Database::clone)?, positions_of(&rows, self.variant, first)?);
        let labels = awaited(rows.py(), positions.len(), move || job(&database, &positions))?;
        Ok(PyArray1::from_vec(rows.py(), labels))
    }
}

/// The arguments of a sample, from `_Wanted` in Python.
#[derive(FromPyObject)]
struct Wanted {
    sectors: Vec<String>,
    phase: Option<String>,
    outcomes: Vec<String>,
    distance: Option<(u32, u32)>,
    balanced: bool,
    play: Option<String>,
}

#[pymethods]
impl Handle {
    #[new]
    #[pyo3(signature = (folders, variant, memory = 1024))]
    fn new(folders: Vec<PathBuf>, variant: &str, memory: u32) -> PyResult<Handle> {
        let open = Mutex::new(Some((FORKS.load(Relaxed), opened(&folders, memory)?)));
        Ok(Handle { folders, variant: parse(variant)?, memory, open })
    }

    /// That of its packed file for its game, or `None` if it has none.
    #[getter]
    fn fingerprint(&self) -> PyResult<Option<String>> {
        self.with_database(|database| {
            let mut files = database.packed_files().iter();
            files.find(|file| file.variant() == self.variant).map(|file| file.fingerprint())
        })
    }

    /// The folders and packed files that it reads.
    #[getter]
    fn folders(&self) -> Vec<PathBuf> {
        self.folders.clone()
    }

    /// The game of the positions that are given as text or in arrays.
    #[getter]
    fn variant(&self) -> String {
        self.variant.to_string()
    }

    /// The value of a position. It raises NotCoveredError if no file has it.
    #[pyo3(signature = (position, /))]
    fn probe(&self, position: &Bound<'_, PyAny>) -> PyResult<Py<Evaluation>> {
        shared(position.py(), self.covered(self.evaluate(position)?)?)
    }

    /// As `probe`, but None if no file has it.
    #[pyo3(signature = (position, /))]
    fn get(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<Py<Evaluation>>> {
        self.evaluate(position)?.known().map(|it| shared(position.py(), it)).transpose()
    }

    /// As `probe`, with `to_removal`. That takes a short search.
    #[pyo3(signature = (position, /))]
    fn probe_distance(&self, position: &Bound<'_, PyAny>) -> PyResult<Py<Evaluation>> {
        let (py, position) = (position.py(), self.position(position)?);
        let answer = self.detached(py, |database| database.evaluate_with_distance(&position))?;
        shared(py, self.covered(answer)?)
    }

    /// Lets go of its files and memory. Calls that are under way finish first.
    fn close(&self) {
        // After a fork, this replaces the parent's database, which must not be dropped.
        let _ = self.with_database(|_| ());
        self.open.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    fn _remarks(&self) -> PyResult<Vec<String>> {
        self.with_database(|database| database.remarks().to_vec())
    }

    /// The turn of an opponent: "beginner", "club", "expert" or "perfect". The same seed gives the same one.
    #[pyo3(signature = (game, /, strength = "perfect", seed = 0))]
    fn reply(&self, game: &Bound<'_, PyAny>, strength: &str, seed: u64) -> PyResult<String> {
        let (py, game, strength) = (game.py(), self.game(game, Limits::USUAL)?, parse(strength)?);
        Ok(self
            .detached(py, |database| opponent::reply(database, &game, strength, seed))?
            .to_string())
    }

    /// Why a turn of a game or a position is a blunder, or None if it is none.
    #[pyo3(signature = (game, turn, /))]
    fn reason(&self, game: &Bound<'_, PyAny>, turn: &str) -> PyResult<Option<Reason>> {
        let (py, game) = (game.py(), self.game(game, Limits::NONE)?);
        let turn = text::turn(turn).map_err(Raise::raise)?;
        let judgement = self.detached(py, |database| judge(database, &game, turn))?;
        self.covered(judgement.value)?;
        let found = self.detached(py, |database| {
            reason::Reason::of_blunder(database, &game, turn, &judgement)
        })?;
        found.map(|reason| of_reason(py, &reason)).transpose()
    }

    fn _batch_size(&self) -> PyResult<usize> {
        self.with_database(Database::batch_size)
    }

    fn _moves(
        &self,
        position: &Bound<'_, PyAny>,
        distance: bool,
        traps: bool,
    ) -> PyResult<Vec<Move>> {
        let (py, position, mut question) =
            (position.py(), self.position(position)?, Question::default());
        (question.turns, question.distance, question.traps) = (true, distance, traps);
        let analysis = self.detached(py, |database| Analysis::of(database, position, question))?;
        self.covered(analysis.value)?;
        let turns = analysis.ranking.iter().flat_map(|ranking| ranking.turns());
        turns.map(|ranked| of_turn(py, ranked, distance)).collect()
    }

    fn _line(&self, position: &Bound<'_, PyAny>, move_limit: Option<u16>) -> PyResult<Line> {
        let (py, position) = (position.py(), self.position(position)?);
        let line = self.detached(py, |database| play_out(database, position, move_limit))?;
        of_line(py, &line, self.covered(line.value)?)
    }

    /// `count` is told of each game that is done.
    fn _review(
        &self,
        text: &str,
        reading: Reading,
        reasons: bool,
        count: &Bound<'_, PyAny>,
    ) -> PyResult<(Vec<GameReview>, Notes)> {
        let (py, database, mut settings) =
            (count.py(), self.with_database(Database::clone)?, self.settings(&reading)?);
        settings.reasons = reasons;
        let (mut games, mut notes) = (Vec::new(), Notes::new());
        each_game(py, (&database, text, &settings), |number, review, said| {
            games.push(of_game(py, review)?);
            notes.extend(said.into_iter().map(|note| (number, note)));
            count.call1((1,)).map(drop)
        })?;
        Ok((games, notes))
    }

    fn _report(
        &self,
        text: &str,
        reading: Reading,
        count: &Bound<'_, PyAny>,
    ) -> PyResult<(Report, Notes)> {
        let (py, database) = (count.py(), self.with_database(Database::clone)?);
        let (mut report, mut notes) = (report::Report::default(), Notes::new());
        each_game(py, (&database, text, &self.settings(&reading)?), |number, review, said| {
            _ = review.inspect(|review| report.add(number, review, &Summary::of(review)));
            notes.extend(said.into_iter().map(|note| (number, note)));
            count.call1((1,)).map(drop)
        })?;
        Ok((of_report(py, &report)?, notes))
    }

    fn _puzzles(
        &self,
        wanted: (usize, u64),
        filter: Wanted,
        kind: (Option<String>, Option<(u32, u32)>),
        count: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<Puzzle>> {
        let ((wanted, seed), (theme, difficulty)) = (wanted, kind);
        let (py, mut wish, mut found) = (count.py(), Wish::default(), Vec::new());
        (wish.filter, wish.theme) =
            (self.filter(filter)?, theme.as_deref().map(parse).transpose()?);
        wish.difficulty = difficulty.map(|(least, most)| least..=most);
        let search = self.detached(py, |database| puzzles(database, &wish, wanted, seed))?;
        finds(py, self.covered(search)?, |batch| {
            for puzzle in &batch {
                found.push(of_puzzle(py, puzzle, found.len() + 1)?);
            }
            count.call1((batch.len(),)).map(drop)
        })?;
        Ok(found)
    }

    fn _sample<'py>(
        &self,
        wanted: (usize, u64),
        filter: Wanted,
        count: &Bound<'py, PyAny>,
    ) -> PyResult<(Flat<'py, u32>, Flat<'py, i8>)> {
        let ((wanted, seed), py, filter) = (wanted, count.py(), self.filter(filter)?);
        let search = self.detached(py, |database| sample(database, &filter, wanted, seed))?;
        let (mut rows, mut outcomes) = (Vec::new(), Vec::new());
        finds(py, self.covered(search)?, |batch| {
            rows.extend(batch.iter().flat_map(|(position, _)| row_of(position)));
            outcomes.extend(batch.iter().map(|(_, value)| value.outcome() as i8));
            count.call1((batch.len(),)).map(drop)
        })?;
        Ok((PyArray1::from_vec(py, rows), PyArray1::from_vec(py, outcomes)))
    }

    fn _outcomes<'py>(&self, rows: Rows<'py>, first: usize) -> PyResult<Flat<'py, i8>> {
        self.labelled((rows, first), |database, positions| {
            Ok(labels::outcomes(database, positions)?.into_iter().map(code).collect())
        })
    }

    fn _distances<'py>(&self, rows: Rows<'py>, first: usize) -> PyResult<Flat<'py, i16>> {
        self.labelled((rows, first), |database, positions| {
            let plies = |value: malom_db::Evaluation| match value.outcome() {
                Outcome::Draw => Some(-1),
                _ => value.to_removal().map(|plies| plies as i16),
            };
            let values = labels::distances(database, positions)?.into_iter();
            Ok(values
                .map(|value| value.known().and_then(plies).unwrap_or(NOT_COVERED.into()))
                .collect())
        })
    }

    fn _action_outcomes<'py>(&self, rows: Rows<'py>, first: usize) -> PyResult<Flat<'py, i8>> {
        self.labelled((rows, first), |database, positions| {
            let mut codes = vec![ILLEGAL; positions.len() * actions::COUNT];
            labels::each_action(database, positions, |place, number, outcome| {
                // The removals of one mill all lead to one sector, so all are covered or none is.
                let known = &mut codes[place * actions::COUNT + number];
                *known = if *known == ILLEGAL { code(outcome) } else { code(outcome).max(*known) };
            })?;
            Ok(codes)
        })
    }

    fn _best_actions<'py>(&self, rows: Rows<'py>, first: usize) -> PyResult<Flat<'py, bool>> {
        self.labelled((rows, first), |database, positions| {
            let mut mask = vec![false; positions.len() * actions::COUNT];
            for (row, best) in
                mask.chunks_mut(actions::COUNT).zip(labels::best_actions(database, positions)?)
            {
                best.into_iter().for_each(|number| row[usize::from(number)] = true);
            }
            Ok(mask)
        })
    }
}

fn code(outcome: Option<Outcome>) -> i8 {
    outcome.map_or(NOT_COVERED, |outcome| outcome as i8)
}
