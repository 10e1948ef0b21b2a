//! `malom.Game`.

use std::collections::BTreeSet;

use malom_db::{Color, Detail, Ending, Outcome, Turn};
use malom_study::{
    actions::{self, SteppedGame},
    judge::by_name,
    limits, pgn, picture, text,
};
use pyo3::{
    exceptions::{PyIndexError, PyTypeError},
    prelude::*,
    types::{PyTuple, PyType},
};

use crate::{
    arrays::{Row, action_of, row_of},
    errors::{Raise, bad_input, parse},
    handle::Handle,
    position::{Position, side_name},
    results::names,
};

/// A game, which knows its turns and when it is over.
///
/// It is drawn after `move_limit` plies without a placement or removal, or when a position has come
/// `repetitions` times. None or 0 drops a rule. With a database, it draws itself with its values.
#[pyclass(module = "malom")]
pub struct Game {
    pub stepped: SteppedGame,
    database: Option<Py<Handle>>,
}

/// A turn's text, or an action's number.
fn turn_of(given: &Bound<'_, PyAny>) -> PyResult<Turn> {
    match (given.extract::<String>(), given.extract::<i64>()) {
        (Ok(name), _) => text::turn(&name).map_err(Raise::raise),
        (_, Ok(number)) => action_of(number),
        _ => Err(PyTypeError::new_err("turn: it must be a str, or the number of an action")),
    }
}

fn limit(name: &str, given: Option<i64>) -> PyResult<Option<u16>> {
    let count = u16::try_from(given.unwrap_or(0));
    count.map(Some).map_err(|_| bad_input(format!("{name}: it is not from 0 to 65535")))
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (position = None, variant = None, *, move_limit = 100, repetitions = 3, database = None))]
    fn new(
        position: Option<&Bound<'_, PyAny>>,
        variant: Option<&str>,
        move_limit: Option<i64>,
        repetitions: Option<i64>,
        database: Option<Py<Handle>>,
    ) -> PyResult<Game> {
        let variant =
            variant.map(parse).transpose()?.or(database.as_ref().map(|it| it.get().variant));
        let start = match position {
            Some(given) => Position::read(given, variant.unwrap_or_default())?,
            None => malom_db::Position::checked_start(variant.unwrap_or_default())
                .map_err(Raise::raise)?,
        };
        let limits =
            limits::chosen(limit("move_limit", move_limit)?, limit("repetitions", repetitions)?);
        let game = malom_db::Game::new(start, limits.map_err(Raise::raise)?);
        Ok(Game { stepped: SteppedGame::new(game), database })
    }

    /// Plays a turn, or one action by its number. After a mill with no stone named, the removal is next.
    #[pyo3(signature = (turn, /))]
    fn push(&mut self, turn: &Bound<'_, PyAny>) -> PyResult<()> {
        self.stepped.push(turn_of(turn)?).map_err(Raise::raise)
    }

    /// Takes back the last turn, or a mill that awaits its removal, and returns it.
    fn pop(&mut self) -> PyResult<String> {
        self.stepped
            .pop()
            .map(|turn| turn.to_string())
            .ok_or_else(|| PyIndexError::new_err("the game has no turn"))
    }

    /// Where it stands.
    #[getter]
    fn position(&self) -> Position {
        Position(self.stepped.position())
    }

    /// Those that have been played, with any mill that awaits its removal.
    #[getter]
    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        names(
            py,
            self.stepped.game().turns().iter().map(|&(turn, _)| turn).chain(self.stepped.mill()),
        )
    }

    /// By name. There are none once it is over.
    #[getter]
    fn legal_turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        names(
            py,
            if self.is_over() { Vec::new() } else { by_name(self.stepped.position().turns()) },
        )
    }

    /// The numbers of those turns' first actions, in ascending order.
    #[getter]
    fn legal_actions(&self) -> Vec<usize> {
        let numbers = BTreeSet::from_iter(self.stepped.position().turns().map(actions::number));
        if self.is_over() { Vec::new() } else { numbers.into_iter().collect() }
    }

    /// Whether it has ended, by any rule.
    #[getter]
    fn is_over(&self) -> bool {
        self.stepped.game().ending().is_some()
    }

    /// "too_few_stones", "blocked", "full_board", "move_limit" or "repetition", once it is over.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        Some(match self.stepped.game().ending()? {
            Ending::TooFewStones(_) => "too_few_stones",
            Ending::Blocked(_) => "blocked",
            Ending::FullBoard => "full_board",
            Ending::MoveLimit => "move_limit",
            _ => "repetition",
        })
    }

    /// "white" or "black", once one has won.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        let ending = self.stepped.game().ending()?;
        [Color::White, Color::Black]
            .into_iter()
            .find(|&side| ending.outcome_for(side) == Outcome::Win)
            .map(side_name)
    }

    /// The six numbers of its position, as a policy sees them. They have no clock and no ban.
    fn row(&self) -> Row {
        row_of(&self.stepped.position())
    }

    /// Its whole turns, as a record.
    fn pgn(&self) -> String {
        pgn::of_a_game(self.stepped.game())
    }

    /// One that can be played on apart from this one.
    fn copy(&self, py: Python<'_>) -> Game {
        Game {
            stepped: self.stepped.clone(),
            database: self.database.as_ref().map(|it| it.clone_ref(py)),
        }
    }

    fn __repr__(&self) -> String {
        format!("<Game at ply {}: {}>", self.stepped.game().turns().len(), self.stepped.position())
    }

    #[classmethod]
    fn _replayed(
        _class: &Bound<'_, PyType>,
        start: &Bound<'_, PyAny>,
        limits: (Option<i64>, Option<i64>),
        turns: Vec<Bound<'_, PyAny>>,
        database: Option<Py<Handle>>,
    ) -> PyResult<Game> {
        let mut game = Game::new(Some(start), None, limits.0, limits.1, database)?;
        turns.iter().try_for_each(|turn| game.push(turn))?;
        Ok(game)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (start, limits) = (self.stepped.game().start(), self.stepped.game().limits());
        let parts = (
            Position(start),
            (limits.plies, limits.repetitions),
            self.turns(py)?,
            self.database.as_ref(),
        );
        Ok((py.get_type::<Game>().getattr("_replayed")?, parts.into_pyobject(py)?))
    }

    /// A notebook shows this picture.
    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        let position = self.stepped.position();
        let Some(handle) = &self.database else {
            return Ok(picture::svg_without_answer(&position));
        };
        let game = self.stepped.going_on();
        let ranking =
            handle.get().detached(py, |database| database.rank(&game, Detail::DISTANCES))?;
        Ok(picture::svg_with_values(&position, &ranking))
    }
}
