//! `malom.Position`.

use malom_db::{Color, Square, Variant};
use malom_study::{actions, judge::by_name, list, picture, text};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyString, PyTuple, PyType},
};

use crate::{
    arrays::{Row, position_of, whole_row_of},
    errors::{Raise, bad_input, parse},
    results::names,
};

/// A position. It never changes, and can be hashed and pickled.
///
/// The text is such as "a7,d7,g4+2/a4,b6,d6+2 w", or Sanmill's FEN. The default is the empty board.
/// The variant is a game's name, such as "std" or "twelve", with any house rules.
#[pyclass(frozen, eq, hash, module = "malom")]
#[derive(PartialEq, Eq, Hash)]
pub struct Position(pub malom_db::Position);

pub fn side_name(side: Color) -> &'static str {
    if side == Color::White { "white" } else { "black" }
}

impl Position {
    /// One of this class, or a text of that game.
    #[inline]
    pub fn read(given: &Bound<'_, PyAny>, variant: Variant) -> PyResult<malom_db::Position> {
        if let Ok(position) = given.cast_exact::<Position>() {
            return Ok(position.get().0);
        }
        let text = given
            .cast::<PyString>()
            .map_err(|_| PyTypeError::new_err("position: it must be a Position or a str"))?;
        list::position(&text.to_string_lossy(), variant).map_err(Raise::raise)
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = "startpos", variant = "std"))]
    fn new(text: &str, variant: &str) -> PyResult<Position> {
        list::position(text, parse(variant)?).map(Position).map_err(Raise::raise)
    }

    /// The position that one row of an array stands for.
    #[staticmethod]
    #[pyo3(signature = (row, variant = "std"))]
    fn from_row(row: &Bound<'_, PyAny>, variant: &str) -> PyResult<Position> {
        let row: Row = row
            .extract()
            .map_err(|_| bad_input("row: it must be 6 whole numbers that are not negative"))?;
        position_of(&row, parse(variant)?).map(Position).map_err(bad_input)
    }

    /// Its six numbers in an array: both masks, both hands, the side to move, and a pending removal.
    fn row(&self) -> PyResult<Row> {
        whole_row_of(&self.0).map_err(bad_input)
    }

    /// Sanmill's FEN.
    fn fen(&self) -> String {
        self.0.to_fen()
    }

    /// The legal turns, such as "d6", "a1-a4" or "a1-a4xg7", by name.
    fn turns(&self) -> Vec<String> {
        by_name(self.0.turns()).iter().map(ToString::to_string).collect()
    }

    /// The position after a turn. If it closes a mill and names no stone, the removal is pending.
    fn play(&self, turn: &str) -> PyResult<Position> {
        actions::play(&self.0, text::turn(turn).map_err(Raise::raise)?)
            .map(Position)
            .map_err(Raise::raise)
    }

    /// A number that is the same for all its turned, mirrored and colour-swapped forms.
    #[getter]
    fn key(&self) -> u64 {
        self.0.canonical_key()
    }

    /// The squares of White's stones.
    #[getter]
    fn white<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        names(py, Square::all_in(self.0.setup().stones[0]))
    }

    /// The squares of Black's stones.
    #[getter]
    fn black<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        names(py, Square::all_in(self.0.setup().stones[1]))
    }

    /// The stones that White and Black have still to place.
    #[getter]
    fn in_hand(&self) -> (u8, u8) {
        self.0.setup().in_hand.into()
    }

    /// "white" or "black".
    #[getter]
    fn side_to_move(&self) -> &'static str {
        side_name(self.0.side_to_move())
    }

    /// Whether the side to move has closed a mill, and must now remove a stone.
    #[getter]
    fn removal_pending(&self) -> bool {
        self.0.setup().removal_pending
    }

    /// The plies since the last placement or removal.
    #[getter]
    fn clock(&self) -> u16 {
        self.0.setup().clock
    }

    /// The name of its game, such as "std".
    #[getter]
    fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', '{}')", self.0, self.0.variant())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Position>(), (self.__str__(), self.variant()))
    }

    /// A notebook shows this picture.
    fn _repr_svg_(&self) -> String {
        picture::svg_without_answer(&self.0)
    }
}
