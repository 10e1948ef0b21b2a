//! A run of the solver, from the folder's lock to the last table.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use malom_db::{Database, Options, Sector, Variant};
use rayon::prelude::*;

use super::{
    Needs, SolverProgress,
    ban_search::Lower,
    board::Goal,
    cpu::{Cpu, Portable, tuned},
    geometry::Geometry,
    outcomes::Outcomes,
    pack,
    plane::Pool,
    schedule::Schedule,
    scratch::{Kind, Scratch},
    solve::Solved,
    stage::{Stage, StageId},
    sweep::Sweeper,
    watch::Watch,
};
use crate::{
    Error, ErrorKind, Room,
    folder::{LockedFolder, Writing, database_in, remove_if_present},
};

/// Writes the tables that a folder lacks.
///
/// A table has the same bytes on every machine, with any number of threads, whichever other
/// tables were asked for, and however often the run was stopped.
#[derive(Clone, Debug)]
pub struct Solver {
    folder: PathBuf,
    wanted: Vec<Sector>,
    schedule: Schedule,
    options: SolverOptions,
}

/// How a [`Solver`] works.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SolverOptions {
    /// Whether to write the distances to the next removal too, which finish a won game. By default
    /// it does.
    pub distances: bool,
    /// Whether to do without AVX2, for testing and measuring. By default it is used if it is there.
    pub portable: bool,
}

impl Default for SolverOptions {
    fn default() -> SolverOptions {
        SolverOptions { distances: true, portable: false }
    }
}

impl Solver {
    /// One for all the sectors of a game. It looks at the folder, which need not exist, and changes
    /// nothing.
    ///
    /// # Errors
    ///
    /// As for [`Solver::new`].
    pub fn whole_game(
        folder: &Path,
        variant: Variant,
        options: SolverOptions,
    ) -> Result<Solver, Error> {
        Solver::new(folder, &Sector::all(variant), options)
    }

    /// One for these sectors and all that they lead to.
    ///
    /// # Errors
    ///
    /// If a sector is not one of its game's [`Sector::all`], or the folder or a table in it
    /// cannot be read, or a table is of a newer version.
    pub fn new(folder: &Path, wanted: &[Sector], options: SolverOptions) -> Result<Solver, Error> {
        let games = BTreeSet::from_iter(wanted.iter().map(|sector| sector.variant()));
        let official = Vec::from_iter(games.into_iter().flat_map(Sector::all));
        for sector in wanted {
            if official.binary_search(sector).is_err() {
                let cause = "no game comes to these counts of stones, so it has no table";
                return Err(Error::new(ErrorKind::Unsupported, sector, cause));
            }
        }
        let wanted = Sector::reachable_from(wanted.iter().copied());
        let schedule = Schedule::new(folder, &wanted, options.distances)?;
        Ok(Solver { folder: folder.to_owned(), wanted, schedule, options })
    }

    /// The sectors for which a file will be written, in ascending order.
    pub fn sectors(&self) -> &[Sector] {
        &self.schedule.incomplete
    }

    /// What is wrong with each table that is there but damaged. A run replaces those.
    pub fn damage(&self) -> impl Iterator<Item = &malom_db::Error> {
        self.schedule.damaged.iter().map(|(_, error)| error)
    }

    /// The room that a run takes.
    pub fn needs(&self) -> Needs {
        self.schedule.needs()
    }

    /// Refuses a run that does not fit.
    ///
    /// # Errors
    ///
    /// Says what is needed and what there is.
    pub fn check_room(&self, room: Room) -> Result<(), Error> {
        self.needs().check_within(room)
    }

    /// Solves and writes the tables, on rayon's threads. A table appears only when it is whole.
    ///
    /// Setting `cancelled` stops it. `progress` is called often, one call at a time, on any thread.
    ///
    /// # Errors
    ///
    /// If it is cancelled, another run has the folder, or a file cannot be read or written. The
    /// finished tables and some scratch files then stay, and a new run goes on from them.
    pub fn run(
        &self,
        cancelled: &AtomicBool,
        progress: impl Fn(SolverProgress) + Sync,
    ) -> Result<(), Error> {
        self.run_with(cancelled, &progress)
    }

    /// Not generic, so that each caller need not compile the solver again.
    fn run_with(
        &self,
        cancelled: &AtomicBool,
        progress: &(dyn Fn(SolverProgress) + Sync),
    ) -> Result<(), Error> {
        let locked = LockedFolder::open(&self.folder, Writing::Tables);
        // Another run may have changed the folder before this one had the lock.
        let schedule = Schedule::new(&self.folder, &self.wanted, self.options.distances);
        let is_complete = schedule.as_ref().is_ok_and(|schedule| schedule.incomplete.is_empty());
        if is_complete && locked.as_ref().is_err_and(|error| error.kind() != ErrorKind::Busy) {
            // A run would only clear away scratch files, and a complete folder may be read-only.
            return Ok(());
        }
        let (folder, schedule) = (locked?, schedule?);
        for (path, _) in &schedule.damaged {
            remove_if_present(path)?;
        }
        let packing = schedule.groups.iter().flatten().flat_map(|stage| schedule.missing_in(stage));
        let solving = schedule.groups.iter().map(|group| schedule.cost(group));
        let run = Run {
            watch: Watch::new(
                "solve",
                cancelled,
                progress,
                solving.chain(packing.map(pack::cost)).sum(),
            ),
            tables: database_in(&self.folder, &Options::new().embedded_fallback(false))?,
            schedule: &schedule,
            scratch: Scratch::new(&self.folder, &self.wanted),
            folder,
        };
        match tuned(self.options.portable) {
            Some(cpu) => run.all_stages(cpu),
            None => run.all_stages(Portable),
        }
    }
}

struct Run<'a> {
    schedule: &'a Schedule,
    /// Those that were there before the run.
    tables: Database,
    scratch: Scratch,
    folder: LockedFolder,
    watch: Watch<'a>,
}

impl Run<'_> {
    fn all_stages(&self, cpu: impl Cpu) -> Result<(), Error> {
        let Run { schedule, scratch, watch, .. } = self;
        let pool = Pool::new(schedule.largest_plane());
        scratch.keep_only(&schedule.awaited_after(0))?;
        for (number, group) in schedule.groups.iter().enumerate() {
            watch.begin_part(schedule.cost(group));
            let geometry = Geometry::of(group[0].id.variant);
            let sweeper = Sweeper { cpu, geometry: &geometry, pool: &pool, watch };
            let earlier = |id, kind| {
                schedule.has_planes(id).then(|| scratch.load(id, kind, &pool)).transpose()
            };
            let with_distances = group.iter().any(|it| schedule.unmeasured_in(it).next().is_some());
            let solved = match schedule.is_recovered(group) {
                true => sweeper.recover(group, &self.tables, &earlier)?,
                false => sweeper.solve(group, &earlier, &self.below(&group[0])?, with_distances)?,
            };

            let awaited = schedule.awaited_after(number + 1);
            for (stage, solved) in group.iter().zip(solved) {
                self.write_stage(cpu, stage, solved, &awaited)?;
            }
            scratch.keep_only(&awaited)?;
        }
        watch.begin_part(0);
        Ok(())
    }

    /// The planes that the search past a ban may come to.
    fn below(&self, stage: &Stage) -> Result<Vec<Lower>, Error> {
        let ids =
            stage.sources().take_while(|&id| stage.has_bans() && self.schedule.has_planes(id));
        let both = |id, kind: fn(Goal) -> Kind| {
            Ok::<_, Error>([
                self.scratch.map(id, kind(Goal::Win))?,
                self.scratch.map(id, kind(Goal::Hold))?,
            ])
        };
        ids.map(|id| {
            Ok(Lower { planes: both(id, Kind::Reached)?, answered: both(id, Kind::Answered)? })
        })
        .collect()
    }

    fn write_stage(
        &self,
        cpu: impl Cpu,
        stage: &Stage,
        Solved { planes, mut long_wins, late, answered }: Solved,
        awaited: &[StageId],
    ) -> Result<(), Error> {
        let mut sectors = Vec::from_iter(self.schedule.missing_in(stage));
        // A model is trained on one thread, so the other files are left for the others meanwhile.
        sectors.sort_by_key(|&sector| Reverse(pack::cost(sector)));
        self.watch.begin_part(sectors.iter().copied().map(pack::cost).sum());
        let late = late.into_sorted();
        let save = |goal: Goal| {
            let side = goal as usize;
            if awaited.contains(&stage.id) {
                self.scratch.save(stage, Kind::Reached(goal), &planes[side], &late[side])?;
                if let Some(answered) = &answered {
                    self.scratch.save(stage, Kind::Answered(goal), &answered[side], &[])?;
                }
            }
            Ok::<_, Error>(())
        };
        let save_and_measure = || {
            Goal::BOTH.into_par_iter().try_for_each(save)?;
            let mut unmeasured = self.schedule.unmeasured_in(stage);
            unmeasured.try_for_each(|it| self.publish(&it.distances_name(), &long_wins.pack(it)))
        };
        let write = |&sector: &Sector| self.write_table(cpu, Outcomes::new(sector, &planes));
        let (written, others) = rayon::join(
            || sectors.par_iter().with_max_len(1).try_for_each(write),
            save_and_measure,
        );
        others.and(written)
    }

    fn write_table(&self, cpu: impl Cpu, outcomes: Outcomes) -> Result<(), Error> {
        let bytes = pack::table(cpu, &outcomes, &self.watch)?;
        self.publish(&outcomes.sector.table_name(), &bytes)?;
        self.watch.table_written();
        Ok(())
    }

    fn publish(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.folder.publish(name, |out| out.write_all(bytes))
    }
}
