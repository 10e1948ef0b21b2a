//! Turns a solved folder into one packed file. docs/packed-format.md has the format.
//!
//! It gathers the positions that the file must answer for, trains networks to guess their answers,
//! and solves equations whose solutions put every wrong guess right.

mod assemble;
mod encode;
mod gather;
mod keys;
mod learner;
mod plan;
mod run;
mod system;
mod train;
mod work;

use std::{
    io,
    path::{self, Path, PathBuf},
    sync::atomic::AtomicBool,
};

use malom_db::{Database, Sector, tables::layout::packed::Vectors};

use self::{
    plan::{LadderId, Planned, Subject},
    run::{Run, step_costs},
    work::Work,
};
use super::{
    Needs, SolverProgress,
    cpu::{Portable, tuned},
    plane::largest_plane_up_to,
    watch::Watch,
};
use crate::{Error, Room};

/// Writes a packed file.
///
/// The file has the same bytes on every machine, with any number of threads, and however often the
/// run was stopped.
#[derive(Clone, Debug)]
pub struct Packer {
    tables: Database,
    plan: Vec<Planned>,
    file: PathBuf,
    is_done: bool,
    options: PackerOptions,
}

/// How a [`Packer`] works.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PackerOptions {
    /// Whether to do without AVX2, for testing and measuring. By default it is used if it is there.
    pub portable: bool,
}

/// In the unit of the solver's passes.
fn gathering_cost(id: LadderId) -> u64 {
    id.positions() / if id.subject == Subject::Outcomes { 3 } else { 60 }
}

impl Packer {
    /// One for these sectors of `tables`, and all that they lead to. It changes nothing.
    ///
    /// # Errors
    ///
    /// If a table is missing or damaged, the sectors are of several games, or `file` is there with
    /// other content.
    pub fn new(
        tables: &Database,
        sectors: &[Sector],
        file: &Path,
        options: PackerOptions,
    ) -> Result<Packer, Error> {
        let plan = plan::plan(tables, sectors)?;
        let is_done = plan::is_held_by(&plan, file);
        let refusal = |kind, cause| Err(Error::at(file)(io::Error::new(kind, cause)));
        let name = file.to_string_lossy();
        if file.is_dir() || file.file_name().is_none() || name.ends_with(path::is_separator) {
            return refusal(io::ErrorKind::IsADirectory, "it is a folder; name the file to write");
        } else if !is_done && file.symlink_metadata().is_ok() {
            let cause =
                "it is there already, with other content; remove it, or choose another name";
            return refusal(io::ErrorKind::AlreadyExists, cause);
        }
        Ok(Packer { tables: tables.clone(), plan, file: file.to_owned(), is_done, options })
    }

    /// Whether the file is there already, and sound.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// The sectors in which the file cannot finish a win, because the folder lacks their distances.
    pub fn without_distances(&self) -> impl Iterator<Item = Sector> {
        let lacking = self.plan.iter().filter(|it| it.sector.has_moves() && it.plies.is_none());
        lacking.map(|planned| planned.sector)
    }

    /// The sectors that the file will answer for, in ascending order.
    pub fn sectors(&self) -> impl ExactSizeIterator<Item = Sector> {
        self.plan.iter().map(|planned| planned.sector)
    }

    fn largest_plane(&self) -> u64 {
        let endings = self.sectors().filter(|sector| sector.in_hand() == [0, 0]);
        let most_stones = endings.map(|sector| sector.on_board().iter().sum::<u8>()).max();
        largest_plane_up_to(most_stones.unwrap_or(0).into())
    }

    /// The room that a run takes. The figures are estimates, on the high side.
    pub fn needs(&self) -> Needs {
        let (mut families, mut positions) = ([0; 5], 0);
        for id in self.plan.iter().flat_map(Planned::ladders) {
            // Fewer than one position in 80 is a long win, which takes eight bytes.
            let positions_a_byte = if id.subject == Subject::Outcomes { 2 } else { 10 };
            families[usize::from(id.family())] += id.positions() / positions_a_byte;
            positions += id.positions();
        }
        // Each thread that trains a network holds the keys of its family.
        families.sort_unstable();
        let training: u64 = families.iter().rev().take(rayon::current_num_threads()).sum();
        let file = positions / 120 + (2 << 20);
        Needs {
            memory: training.max(6 * self.largest_plane()) + 3 * file + (64 << 20),
            scratch: (families.iter().sum::<u64>() + file)
                .saturating_sub(work::size_of_folder(&self.file)),
            tables: file,
        }
    }

    /// Refuses a run that does not fit.
    ///
    /// # Errors
    ///
    /// Says what is needed and what there is.
    pub fn check_room(&self, room: Room) -> Result<(), Error> {
        self.needs().check_within(room)
    }

    /// Packs, on rayon's threads. The file appears only when it is whole and checked.
    ///
    /// Setting `cancelled` stops it. `progress` is called often, one call at a time, on any thread.
    ///
    /// # Errors
    ///
    /// If it is cancelled, another run is making the file, the tables contradict each other, or a
    /// file cannot be read or written. A folder with the file's name and `.unfinished` then stays, and
    /// a new run goes on from it.
    pub fn run(
        &self,
        cancelled: &AtomicBool,
        progress: impl Fn(SolverProgress) + Sync,
    ) -> Result<(), Error> {
        self.run_with(cancelled, &progress)
    }

    /// Not generic, so that each caller need not compile the packer again.
    fn run_with(
        &self,
        cancelled: &AtomicBool,
        progress: &(dyn Fn(SolverProgress) + Sync),
    ) -> Result<(), Error> {
        if self.is_done && !work::folder_for(&self.file).exists() {
            return Ok(());
        }
        let work = Work::open(&self.file, &self.plan)?;
        if self.is_done {
            return work.clear_away();
        }
        let whole_cost = step_costs(&self.plan).iter().sum();
        let run = Run {
            tables: &self.tables,
            plan: &self.plan,
            largest_plane: self.largest_plane(),
            vectors: Vectors::new(self.options.portable),
            work: &work,
            watch: Watch::new("pack", cancelled, progress, whole_cost),
        };
        match tuned(self.options.portable) {
            Some(cpu) => run.all_steps(cpu, &self.file)?,
            None => run.all_steps(Portable, &self.file)?,
        }
        work.clear_away()
    }
}
