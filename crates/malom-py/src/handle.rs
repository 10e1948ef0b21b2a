//! The native part of `malom.Database`. What has many fields goes to Python as JSON.

use std::{
    ffi::CString,
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use malom_db::{Answer, Database, Options, Outcome, Variant, tables::layout};
use malom_study::{
    actions,
    analysis::{Analysis, Question},
    json::{LineObject, PuzzleObject, Reply},
    limits,
    line::play_out,
    list,
    puzzle::puzzles,
    record::Records,
    review::Settings,
    sample::{Filter, sample},
    search::Search,
    text,
};
use numpy::PyArray1;
use pyo3::{
    exceptions::{PyTypeError, PyUserWarning},
    prelude::*,
    types::PyString,
};

use crate::{
    arrays::{Flat, Rows, in_batches, row_of},
    errors::{Raise, bad_input, not_covered, parse},
    evaluation::Evaluation,
    position::Position,
    review::reviewed,
};

const NOT_COVERED: i8 = -128;
const ILLEGAL: i8 = -127;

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
    variant: Variant,
    /// With the count of forks when it was opened. It is locked only under the interpreter's lock,
    /// so never during a fork.
    open: Mutex<Option<(u32, Database)>>,
}

fn json(object: impl serde::Serialize) -> String {
    serde_json::to_string(&object).expect("every key is a string")
}

impl Handle {
    fn with_database<T>(&self, job: impl FnOnce(&Database) -> T) -> PyResult<T> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((forks, database)) = &mut *open else {
            return Err(bad_input("the database is closed"));
        };
        if *forks != FORKS.load(Relaxed) {
            // The parent's threads may have held its locks, so it can be neither used nor dropped.
            let fresh = Options::new().open_all(&self.folders).map_err(Raise::raise)?;
            std::mem::forget(std::mem::replace(database, fresh));
            *forks = FORKS.load(Relaxed);
        }
        Ok(job(database))
    }

    /// Runs a job with the interpreter's lock released.
    fn detached<T: Send, E: Raise + Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&Database) -> Result<T, E> + Send,
    ) -> PyResult<T> {
        let database = self.with_database(Database::clone)?;
        py.detach(|| job(&database)).map_err(Raise::raise)
    }

    #[inline]
    fn position(&self, given: &Bound<'_, PyAny>) -> PyResult<malom_db::Position> {
        if let Ok(position) = given.cast_exact::<Position>() {
            return Ok(position.get().0);
        }
        let text = given
            .cast::<PyString>()
            .map_err(|_| PyTypeError::new_err("position: it must be a Position or a str"))?;
        list::position(&text.to_string_lossy(), self.variant).map_err(Raise::raise)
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
        Ok(filter)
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
}

/// The first so many, with the interpreter's lock released for a few at a time.
fn take<T: Send>(
    py: Python<'_>,
    mut items: impl Iterator<Item = Result<T, malom_study::Error>> + Send,
    count: usize,
) -> PyResult<Vec<T>> {
    let mut taken = Vec::new();
    loop {
        let (before, few) = (taken.len(), (count - taken.len()).min(1 + taken.len() / 64));
        py.detach(|| items.by_ref().take(few).try_for_each(|item| item.map(|it| taken.push(it))))
            .map_err(Raise::raise)?;
        py.check_signals()?;
        if taken.len() == count || taken.len() < before + few {
            return Ok(taken);
        }
    }
}

/// All that a search finds. It can be interrupted, and warns with the cause if there are too few.
fn finds<T: Send>(py: Python<'_>, mut search: Search<T>) -> PyResult<Vec<T>> {
    let mut found = Vec::new();
    while let Some(batch) = py.detach(|| search.next()) {
        found.extend(batch.map_err(Raise::raise)?);
        py.check_signals()?;
    }
    if let Some(shortfall) = search.shortfall() {
        // The level is that of the line that called the package.
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(shortfall.to_string())?, 2)?;
    }
    Ok(found)
}

#[pymethods]
impl Handle {
    #[new]
    fn new(folders: Vec<PathBuf>, variant: &str) -> PyResult<Handle> {
        let database = Options::new().open_all(&folders).map_err(Raise::raise)?;
        Ok(Handle {
            folders,
            variant: parse(variant)?,
            open: Mutex::new(Some((FORKS.load(Relaxed), database))),
        })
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
        Evaluation::shared(position.py(), self.covered(self.evaluate(position)?)?)
    }

    /// As `probe`, but None if no file has it.
    #[pyo3(signature = (position, /))]
    fn get(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<Py<Evaluation>>> {
        self.evaluate(position)?.known().map(|it| Evaluation::shared(position.py(), it)).transpose()
    }

    /// As `probe`, with `to_removal`. That takes a short search.
    #[pyo3(signature = (position, /))]
    fn probe_distance(&self, position: &Bound<'_, PyAny>) -> PyResult<Py<Evaluation>> {
        let (py, position) = (position.py(), self.position(position)?);
        let answer = self.detached(py, |database| database.evaluate_with_distance(&position))?;
        Evaluation::shared(py, self.covered(answer)?)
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

    fn _moves(&self, position: &Bound<'_, PyAny>, distance: bool, traps: bool) -> PyResult<String> {
        let (py, position, mut question) =
            (position.py(), self.position(position)?, Question::default());
        (question.turns, question.distance, question.traps) = (true, distance, traps);
        let analysis = self.detached(py, |database| Analysis::of(database, position, question))?;
        self.covered(analysis.value)?;
        Ok(json(Reply::new("", &analysis)))
    }

    fn _line(
        &self,
        position: &Bound<'_, PyAny>,
        move_limit: Option<u16>,
    ) -> PyResult<(String, String)> {
        let (py, position) = (position.py(), self.position(position)?);
        let line = self.detached(py, |database| play_out(database, position, move_limit))?;
        self.covered(line.value)?;
        Ok((json(LineObject::from(&line)), position.variant().to_string()))
    }

    /// The JSON of each game. One that is refused has only its error.
    fn _review(
        &self,
        py: Python<'_>,
        text: &str,
        position: Option<&str>,
        variant: Option<&str>,
        limits: (u16, u16),
    ) -> PyResult<String> {
        let (database, mut settings) = (self.with_database(Database::clone)?, Settings::default());
        let own = Some(self.variant).filter(|own| *own != Variant::Standard);
        (settings.variant, settings.position) = (variant.map(parse).transpose()?.or(own), position);
        settings.limits = limits::chosen(Some(limits.0), Some(limits.1)).map_err(Raise::raise)?;
        let games = Records::new(text.as_bytes())
            .zip(1..)
            .map(|(record, number)| reviewed(&database, record, number, &settings));
        Ok(json(take(py, games, usize::MAX)?))
    }

    fn _puzzles(
        &self,
        py: Python<'_>,
        count: usize,
        wanted: Wanted,
        seed: u64,
    ) -> PyResult<String> {
        let filter = self.filter(wanted)?;
        let search = self.detached(py, |database| puzzles(database, &filter, count, seed))?;
        let found = finds(py, self.covered(search)?)?;
        Ok(json(Vec::from_iter(found.iter().map(PuzzleObject::from))))
    }

    fn _sample<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        wanted: Wanted,
        seed: u64,
    ) -> PyResult<(Flat<'py, u32>, Flat<'py, i8>)> {
        let filter = self.filter(wanted)?;
        let search = self.detached(py, |database| sample(database, &filter, count, seed))?;
        let drawn = finds(py, self.covered(search)?)?;
        let rows = PyArray1::from_vec(py, drawn.iter().flat_map(|it| row_of(&it.0)).collect());
        Ok((rows, PyArray1::from_iter(py, drawn.iter().map(|it| it.1.outcome() as i8))))
    }

    fn _outcomes<'py>(&self, rows: Rows<'py>) -> PyResult<Flat<'py, i8>> {
        let (database, mut found) = (self.with_database(Database::clone)?, Vec::new());
        let mut all = Vec::with_capacity(rows.as_array().nrows());
        in_batches(&rows, self.variant, |positions| {
            actions::outcomes(&database, positions, &mut found).map_err(Raise::raise)?;
            all.extend(found.drain(..).map(code));
            Ok(())
        })?;
        Ok(PyArray1::from_vec(rows.py(), all))
    }

    fn _action_outcomes<'py>(&self, rows: Rows<'py>) -> PyResult<Flat<'py, i8>> {
        let (database, mut all) = (self.with_database(Database::clone)?, Vec::new());
        in_batches(&rows, self.variant, |positions| {
            for position in positions {
                let mut codes = [ILLEGAL; actions::COUNT];
                actions::each_outcome(&database, position, |number, outcome| {
                    codes[number] = code(outcome)
                })
                .map_err(Raise::raise)?;
                all.extend(codes);
            }
            Ok(())
        })?;
        Ok(PyArray1::from_vec(rows.py(), all))
    }
}

fn code(outcome: Option<Outcome>) -> i8 {
    outcome.map_or(NOT_COVERED, |outcome| outcome as i8)
}
