//! The solver, for one Python thread to run while another watches it.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use malom_gen::{Room, SolverOptions, SolverProgress, with_threads};
use malom_study::text;
use pyo3::prelude::*;

use crate::errors::{Error, Raise, parse};

#[pyclass(frozen, module = "malom._native")]
#[derive(Default)]
pub struct Solver {
    cancelled: AtomicBool,
    /// The bits of an `f64`.
    share: AtomicU64,
}

#[pymethods]
impl Solver {
    #[new]
    fn new() -> Solver {
        Solver::default()
    }

    fn run(
        &self,
        py: Python<'_>,
        folder: PathBuf,
        sectors: Vec<String>,
        variant: &str,
        distances: bool,
        force: bool,
    ) -> PyResult<()> {
        let (variant, mut options) = (parse(variant)?, SolverOptions::default());
        let sectors: Vec<_> =
            Result::from_iter(sectors.iter().map(|it| text::sector(it, Some(variant))))
                .map_err(Raise::raise)?;
        options.distances = distances;
        let solve = || -> PyResult<()> {
            let solver = match sectors.is_empty() {
                true => malom_gen::Solver::whole_game(&folder, variant, options),
                false => malom_gen::Solver::new(&folder, &sectors, options),
            }
            .map_err(Raise::raise)?;
            if !force {
                let room = Room::available(&folder).map_err(Raise::raise)?;
                solver.check_room(room).map_err(|lack| {
                    Error::new_err(format!("{lack}; force=True starts all the same"))
                })?;
            }
            let show =
                |progress: SolverProgress| self.share.store(progress.share.to_bits(), Relaxed);
            solver.run(&self.cancelled, show).map_err(Raise::raise)
        };
        py.detach(|| with_threads(solve)).map_err(Raise::raise)?
    }

    fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    #[getter]
    fn share(&self) -> f64 {
        f64::from_bits(self.share.load(Relaxed))
    }
}
