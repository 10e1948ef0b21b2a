//! The solver and the packer, for one Python thread to run while another watches it.

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use malom_gen::{Packer, Room, SolverOptions, SolverProgress, with_threads};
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

fn check_room(
    place: &Path,
    force: bool,
    fits: impl FnOnce(Room) -> Result<(), malom_gen::Error>,
) -> PyResult<()> {
    if force {
        return Ok(());
    }
    fits(Room::available(place).map_err(Raise::raise)?)
        .map_err(|lack| Error::new_err(format!("{lack}; force=True starts all the same")))
}

impl Solver {
    fn show(&self, progress: SolverProgress) {
        self.share.store(progress.share.to_bits(), Relaxed);
    }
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
            check_room(&folder, force, |room| solver.check_room(room))?;
            solver.run(&self.cancelled, |progress| self.show(progress)).map_err(Raise::raise)
        };
        py.detach(|| with_threads(solve)).map_err(Raise::raise)?
    }

    fn pack(
        &self,
        py: Python<'_>,
        folder: PathBuf,
        file: PathBuf,
        variant: &str,
        force: bool,
    ) -> PyResult<()> {
        let variant: malom_db::Variant = parse(variant)?;
        let pack = || -> PyResult<()> {
            let tables = malom_db::Database::open(&folder).map_err(Raise::raise)?;
            let mut sectors = tables.sectors_of(variant);
            sectors.retain(|&sector| tables.has_table(sector));
            let packer =
                Packer::new(&tables, &sectors, &file, Default::default()).map_err(Raise::raise)?;
            check_room(&file, force || packer.is_done(), |room| packer.check_room(room))?;
            packer.run(&self.cancelled, |progress| self.show(progress)).map_err(Raise::raise)
        };
        py.detach(|| with_threads(pack)).map_err(Raise::raise)?
    }

    fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    #[getter]
    fn share(&self) -> f64 {
        f64::from_bits(self.share.load(Relaxed))
    }
}
