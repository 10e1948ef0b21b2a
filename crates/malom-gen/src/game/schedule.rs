//! What a folder lacks, the stages that must be solved for it, and the room that takes.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use malom_db::{Options, Sector, tables::Table};

use super::{
    long_wins, pack,
    plane::largest_plane_up_to,
    scratch::Scratch,
    stage::{Group, Stage, StageId},
};
use crate::{Error, Room, folder::database_in};

/// The room that a run of the [`Solver`](crate::Solver) or the [`Packer`](crate::Packer) takes, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The most memory at one time.
    pub memory: u64,
    /// The most disk for files that go when it ends, beyond what an earlier run has left.
    pub scratch: u64,
    /// The disk for the new tables, or the packed file. It is an estimate, on the high side.
    pub tables: u64,
}

impl Needs {
    pub(super) fn check_within(self, room: Room) -> Result<(), Error> {
        Room { disk: self.scratch + self.tables, memory: self.memory }.check_within(room)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// The sectors that lack a file, in ascending order.
    pub(super) incomplete: Vec<Sector>,
    /// Those that lack their outcomes, and those that lack their distances.
    missing: Vec<Sector>,
    missing_distances: Vec<Sector>,
    /// The files that stand in their way, and what is wrong with each.
    pub(super) damaged: Vec<(PathBuf, malom_db::Error)>,
    /// The stages that have all their files, but whose planes are needed.
    recovered: BTreeSet<StageId>,
    /// The groups to solve or to recover, in order.
    pub(super) groups: Vec<Group>,
    /// For each stage whose planes are read: how many groups are solved while they wait on disk.
    waiting: BTreeMap<StageId, RangeInclusive<usize>>,
    scratch_now: u64,
}

impl Schedule {
    /// Reads the wanted tables and the scratch files whole, and changes nothing.
    pub(super) fn new(
        folder: &Path,
        wanted: &[Sector],
        with_distances: bool,
    ) -> Result<Schedule, Error> {
        let options = Options::new().embedded_fallback(false);
        let database = database_in(folder, &options)?;
        let (mut missing, mut missing_distances, mut damaged) =
            (Vec::new(), Vec::new(), Vec::new());
        let mut is_sound = |name: String, check: Result<Option<()>, malom_db::Error>| {
            let path = folder.join(name);
            match check {
                Ok(found) => Ok(found.is_some()),
                // Only a file under the very name that the solver gives it is the solver's to replace.
                Err(error)
                    if error.kind() == malom_db::ErrorKind::Damaged
                        && Path::new(error.subject()).file_name() == path.file_name() =>
                {
                    damaged.push((path, error));
                    Ok(false)
                }
                Err(error) => Err(error),
            }
        };
        let mut searched = BTreeSet::new();
        for &sector in wanted {
            let check = |table: Table| {
                searched.extend((!table.is_stored()).then_some(sector));
                table.verify_checksums()
            };
            let table = || database.table(sector)?.known().map(check).transpose();
            if !is_sound(sector.table_name(), table())? {
                missing.push(sector);
            }
            let distances =
                || database.long_wins(sector)?.known().map(|it| it.for_each(|_, _| {})).transpose();
            // Under a limit, the outcome at any later clock takes the distances.
            if (with_distances || sector.move_limit().is_some())
                && sector.has_moves()
                && !is_sound(sector.distances_name(), distances())?
            {
                missing_distances.push(sector);
            }
        }
        let incomplete =
            Vec::from_iter(BTreeSet::from_iter(missing.iter().chain(&missing_distances).copied()));

        let scratch = Scratch::new(folder, wanted);
        let (mut groups, mut left_earlier, mut needed) = (Vec::new(), Vec::new(), BTreeSet::new());
        let (mut recovered, mut sources) = (BTreeSet::new(), BTreeMap::new());
        for group in Stage::groups_of(Sector::reachable_from(incomplete.clone())).into_iter().rev()
        {
            let has_missing = |stage: &Stage| {
                stage.sectors.iter().any(|sector| incomplete.binary_search(sector).is_ok())
            };
            let lacks_planes = |stage: &Stage| needed.contains(&stage.id) && !scratch.has(stage);
            let is_whole = !group.iter().any(has_missing);
            if is_whole && !group.iter().any(lacks_planes) {
                left_earlier.extend(group.iter().map(|stage| stage.id));
                continue;
            }
            // No table says what a mill is worth under a ban.
            let is_recovered = is_whole && !group.iter().any(Stage::has_bans);
            for stage in &group {
                recovered.extend(is_recovered.then_some(stage.id));
                if !is_recovered || stage.sectors.iter().any(|sector| searched.contains(sector)) {
                    needed.extend(stage.sources());
                    sources.insert(stage.id, Vec::from_iter(stage.sources()));
                }
            }
            groups.push(group);
        }
        groups.reverse();

        let mut made = BTreeMap::from_iter(left_earlier.into_iter().map(|id| (id, 0)));
        let mut waiting = BTreeMap::new();
        for (solved, group) in groups.iter().enumerate() {
            for &id in group.iter().filter_map(|stage| sources.get(&stage.id)).flatten() {
                waiting.extend(made.get(&id).map(|&since| (id, since..=solved)));
            }
            made.extend(group.iter().map(|stage| (stage.id, solved + 1)));
        }
        Ok(Schedule {
            incomplete,
            missing,
            missing_distances,
            damaged,
            recovered,
            groups,
            waiting,
            scratch_now: scratch.size(),
        })
    }

    pub(super) fn is_recovered(&self, group: &[Stage]) -> bool {
        self.recovered.contains(&group[0].id)
    }

    /// About how long its planes take to make.
    pub(super) fn cost(&self, group: &[Stage]) -> u64 {
        let decoding = |stage: &Stage| stage.sectors.iter().copied().map(pack::cost).sum::<u64>();
        group.iter().map(|it| if self.is_recovered(group) { decoding(it) } else { it.cost() }).sum()
    }

    /// A source with no planes has no sector: every turn that leads there ends the game.
    pub(super) fn has_planes(&self, source: StageId) -> bool {
        self.waiting.contains_key(&source)
    }

    /// The stages whose planes are still to be read, once so many groups are solved.
    pub(super) fn awaited_after(&self, solved: usize) -> Vec<StageId> {
        self.waiting.iter().filter(|(_, time)| time.contains(&solved)).map(|(id, _)| *id).collect()
    }

    pub(super) fn missing_in<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = Sector> {
        stage.sectors.iter().copied().filter(|sector| self.missing.binary_search(sector).is_ok())
    }

    /// The sectors that lack their distances.
    pub(super) fn unmeasured_in<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = Sector> {
        stage.moving.iter().copied().filter(|it| self.missing_distances.binary_search(it).is_ok())
    }

    pub(super) fn largest_plane(&self) -> u64 {
        largest_plane(self.groups.iter().flatten())
    }

    pub(super) fn needs(&self) -> Needs {
        if self.groups.is_empty() {
            return Needs::default();
        }
        // A group's sources are removed only when its own planes are safe.
        let scratch_at = |number: usize| {
            let ids = BTreeSet::from_iter(
                [number, number + 1].into_iter().flat_map(|it| self.awaited_after(it)),
            );
            ids.into_iter().map(StageId::bytes_in_scratch).sum::<u64>()
        };
        let scratch = (0..self.groups.len()).map(scratch_at).max().unwrap_or(0);
        // Three planes are in use at once, and flights take four more. The lists of positions that
        // are followed up one by one, and the tables being packed, stay below one.
        let flights = largest_plane(self.groups.iter().flatten().filter(|it| it.has_flights()));
        // With a second stage, two finished planes wait, and a placement reads one more.
        // A limit or a ban takes two more.
        let is_harder = self.groups.iter().flatten().any(|it| it.has_bans() || it.has_a_limit());
        let planes = if self.groups.iter().any(|group| group.len() > 1) { 7 } else { 4 }
            + 2 * u64::from(is_harder);
        Needs {
            memory: planes * self.largest_plane() + 4 * flights + (32 << 20),
            scratch: scratch.saturating_sub(self.scratch_now),
            tables: self
                .missing
                .iter()
                .copied()
                .map(pack::likely_size)
                .chain(self.missing_distances.iter().copied().map(long_wins::likely_size))
                .sum(),
        }
    }
}

fn largest_plane<'a>(stages: impl Iterator<Item = &'a Stage>) -> u64 {
    stages.map(Stage::most_stones).max().map_or(0, largest_plane_up_to)
}
