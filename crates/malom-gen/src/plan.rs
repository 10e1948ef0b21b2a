//! What has to be solved, and in which order.

use std::{
    io,
    path::{Path, PathBuf},
};

use malom_db::{Database, Options, Sector, Variant, raw};

use crate::{
    Error, ErrorKind, Room,
    folder::{LockedFolder, Writing, database_in, has_secval},
    keys,
    official::{Summing, check_official},
    secval,
    solve::Pair,
};

/// The sectors that a folder lacks, among some wanted ones and all that they lead to.
#[derive(Clone, Debug)]
pub struct Plan {
    folder: PathBuf,
    /// Sectors that lead into each other, each pair after all that it needs.
    pairs: Vec<Vec<Sector>>,
    missing: Vec<Sector>,
    present: Vec<Sector>,
}

/// News from [`Plan::run`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Work begins on this sector and its twin.
    Solving(Sector),
    /// That many of [`Plan::steps`] are done.
    Steps(u64),
    /// This sector's file is complete.
    Written(Sector),
}

/// Files are checked once, when the plan is made or as they are written.
fn options() -> Options {
    Options::new().embedded_fallback(false).memory_limit(0).trust_sector_files(true)
}

/// The files are far larger than what a run needs in memory, so the system pages them.
#[allow(unsafe_code)]
fn open_mapped(folder: &Path) -> Result<Database, Error> {
    // SAFETY: no run of the generator changes a file once it exists. `Plan::run` asks the same of
    // other programs.
    Ok(unsafe { options().open_mapped(folder) }?)
}

fn entries(sector: &Sector) -> u32 {
    raw::Index::new(*sector).entries()
}

impl Plan {
    /// Looks at the folder, which need not exist, and changes nothing. The sector files that the
    /// work builds on are read whole.
    ///
    /// # Errors
    ///
    /// If a sector is not of the standard game with empty hands, or the folder cannot be listed,
    /// or a needed sector or the `.secval` is there but is wrong.
    pub fn new(folder: &Path, wanted: &[Sector]) -> Result<Plan, Error> {
        let unsolvable =
            |sector: &&Sector| sector.variant() != Variant::Standard || sector.in_hand() != [0, 0];
        if let Some(sector) = wanted.iter().find(unsolvable) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                sector,
                "only sectors of the standard game with empty hands can be generated",
            ));
        }
        let database = database_in(folder, &options())?;
        let mut needed = Sector::reachable_from(wanted.iter().copied());
        needed.sort_by_key(|sector| {
            let [mover, opponent] = sector.on_board();
            (mover + opponent, mover.min(opponent))
        });
        let (present, missing): (Vec<_>, Vec<_>) =
            needed.iter().partition(|sector| raw::has_file(&database, **sector));
        let is_twin = |one: &Sector, other: &Sector| one.successors().next() == Some(*other);
        let pairs = needed
            .chunk_by(is_twin)
            .filter(|pair| pair.iter().any(|sector| missing.contains(sector)));
        let plan = Plan {
            folder: folder.to_owned(),
            pairs: pairs.map(<[_]>::to_vec).collect(),
            missing,
            present,
        };
        if has_secval(folder) {
            needed.iter().try_for_each(|sector| raw::sector_value(&database, *sector).map(drop))?;
            plan.check_present()?;
        } else if let Some(sector) = raw::files(&database)
            .map(|(sector, _)| sector)
            .find(|sector| sector.variant() == Variant::Standard)
        {
            let cause = "it has no std.secval beside it, and a new one might not be the one it was made with";
            return Err(Error::new(
                ErrorKind::Io,
                folder.join(sector.file_name()).display(),
                cause,
            ));
        }
        Ok(plan)
    }

    /// Each file is checked whole, for one wrong entry would spread to all that is built on it.
    fn check_present(&self) -> Result<(), Error> {
        let database = options().memory_limit(1 << 30).open_all([&self.folder])?;
        let check = |sector: Sector| {
            // A fault in its structure says more than a wrong sum does.
            if let Some(first) = raw::Index::new(sector).position(0) {
                let _ = database.probe(&first)?;
            }
            if !check_official(&database, sector)? {
                let _ = database.verify(sector, .., |_| {})?;
            }
            Ok(())
        };
        self.present.iter().copied().try_for_each(check).map_err(|error: Error| {
            let advice = "nothing is overwritten, so move the bad file away to have it made again";
            Error::new(error.kind(), error, advice)
        })
    }

    /// The sectors that will be written, in order.
    pub fn sectors(&self) -> &[Sector] {
        &self.missing
    }

    /// The disk that they take, and the most memory that solving them takes.
    pub fn needs(&self) -> Room {
        let length = |sectors: &[Sector]| sectors.iter().map(entries).map(keys::file_length).sum();
        let largest_pair: u64 = self.pairs.iter().map(|pair| length(pair)).max().unwrap_or(0);
        Room { disk: length(&self.missing), memory: largest_pair * 5 / 2 }
    }

    /// Refuses a plan that does not fit.
    ///
    /// # Errors
    ///
    /// Says what is needed and what there is.
    pub fn check_room(&self, room: Room) -> Result<(), Error> {
        self.needs().check_within(room)
    }

    /// The size of the work, in the unit of [`Progress::Steps`].
    pub fn steps(&self) -> u64 {
        self.pairs.iter().flatten().map(|sector| 2 * u64::from(entries(sector))).sum()
    }

    /// Solves and writes the sectors, on rayon's threads. A file appears only when it is complete.
    ///
    /// The folder's sector files are mapped meanwhile, so no other program may change them.
    ///
    /// # Errors
    ///
    /// If another run has the folder, or a file cannot be read or written. The finished ones stay.
    pub fn run(&self, progress: impl Fn(Progress) + Sync) -> Result<(), Error> {
        self.run_with(&progress)
    }

    /// Not generic, so that each caller need not compile the generator again.
    fn run_with(&self, progress: &(dyn Fn(Progress) + Sync)) -> Result<(), Error> {
        let folder = match LockedFolder::open(&self.folder, Writing::Sectors) {
            // A complete folder may be read-only.
            Err(error) if self.missing.is_empty() && error.kind() != ErrorKind::Busy => {
                return Ok(());
            }
            locked => locked?,
        };
        if !has_secval(&self.folder) {
            folder.publish("std.secval", |out| out.write_all(secval::text().as_bytes()))?;
        }
        for pair in &self.pairs {
            // Another run may have finished some since the plan was made.
            let solved = open_mapped(&self.folder)?;
            if pair.iter().all(|sector| raw::has_file(&solved, *sector)) {
                continue;
            }
            let is_lost = |next: &Sector| !pair.contains(next) && !raw::has_file(&solved, *next);
            if let Some(lost) =
                Sector::reachable_from(pair.iter().copied()).into_iter().find(is_lost)
            {
                return Err(Error::new(
                    ErrorKind::Io,
                    self.folder.join(lost.file_name()).display(),
                    "it has disappeared",
                ));
            }
            progress(Progress::Solving(pair[0]));
            let table = Pair::solve(pair, &solved, &|steps| progress(Progress::Steps(steps)))?;
            for (sector, entries) in
                table.sectors().filter(|(sector, _)| !raw::has_file(&solved, *sector))
            {
                folder.publish(&sector.file_name(), |out| {
                    let mut out = Summing::new(out);
                    keys::write_file(entries, &mut out)?;
                    match raw::official_sum(&solved, sector) {
                        Some(due) if due != out.finish() => Err(io::Error::other(
                            "it did not come out as the official file, and was not kept; \
                             a file that it is built on has changed, or the memory is faulty",
                        )),
                        _ => Ok(()),
                    }
                })?;
                progress(Progress::Written(sector));
            }
        }
        Ok(())
    }
}
