//! `malom.Evaluation`.

use std::sync::OnceLock;

use malom_db::Value;
use pyo3::prelude::*;

/// The value of a position, for the side to move.
#[pyclass(frozen, eq, hash, module = "malom")]
#[derive(PartialEq, Eq, Hash)]
pub struct Evaluation(malom_db::Evaluation);

#[pymethods]
impl Evaluation {
    /// "win", "draw" or "loss".
    #[getter]
    fn outcome(&self) -> &'static str {
        ["loss", "draw", "win"][(self.0.outcome() as i8 + 1) as usize]
    }

    /// In a win or a loss, the plies to the end of the game. Only sector files know it.
    #[getter]
    fn plies(&self) -> Option<u32> {
        self.0.value().and_then(Value::plies)
    }

    /// The higher it is, the better a draw. Only sector files know it.
    #[getter]
    fn grade(&self) -> Option<i32> {
        self.0.value().map(Value::grade)
    }

    /// In a win or a loss, the plies to the next placement or removal, if that was asked for.
    #[getter]
    fn to_removal(&self) -> Option<u32> {
        self.0.to_removal()
    }

    fn __repr__(&self) -> String {
        format!("<Evaluation: {}>", self.0)
    }
}

impl Evaluation {
    /// Making an object costs more than a probe of 3v3, so the first one of each value is kept.
    #[inline]
    pub fn shared(py: Python<'_>, value: malom_db::Evaluation) -> PyResult<Py<Evaluation>> {
        const CELLS: usize = 1024;
        static KEPT: [OnceLock<Py<Evaluation>>; CELLS] = [const { OnceLock::new() }; CELLS];
        let question =
            value.value().map_or(-1, |it| it.plies().map_or(it.grade(), |plies| plies as i32));
        let cell = &KEPT[(3 * question + value.outcome() as i32) as usize % CELLS];
        if let Some(kept) = cell.get().filter(|kept| kept.get().0 == value) {
            return Ok(kept.clone_ref(py));
        }
        let made = Py::new(py, Evaluation(value))?;
        _ = cell.set(made.clone_ref(py));
        Ok(made)
    }
}
