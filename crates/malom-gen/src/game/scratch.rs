//! Finished planes wait on disk until the stages that need them are solved, in this run or the next.
//!
//! A file is a plane, its [late list](super::late) and a seal. Nothing is flushed: a plane that did not reach the disk whole
//! fails its seal, and is solved again.

use std::{
    collections::BTreeSet,
    fs::{self, DirEntry, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use malom_db::{Sector, Variant};
use memmap2::Mmap;

use super::{
    ban_search::Lower,
    board::Goal,
    cpu::Vector,
    plane::{Plane, Pool, vectors_in_row},
    stage::{Stage, StageId, attacker_counts},
};
use crate::{Error, ErrorKind, folder::remove_if_present};

const FOLDER: &str = ".malom-solve.scratch";
/// It goes into every checksum, so another release's or machine's planes are not trusted.
const MAKER: &str = concat!("malom-gen planes 1 ", env!("CARGO_PKG_VERSION"));
/// Small enough to stay in the processor's cache between copying and summing.
const PIECE: usize = 1 << 18;
const SEAL: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Scratch {
    folder: PathBuf,
    /// Those that are being solved. A stopped run may have left planes of others.
    games: BTreeSet<Variant>,
}

/// A plane that stays in its file, for lookups here and there.
pub(super) struct Mapped {
    bytes: Mmap,
    width: usize,
    plane_end: usize,
}

impl Mapped {
    #[allow(unsafe_code)]
    fn open(path: &Path, id: StageId) -> Result<Mapped, Error> {
        // SAFETY: only the run that has the folder's lock writes these files. It writes none that it has
        // mapped, and removes them only between groups.
        let bytes = File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
        let (width, plane_end) = (vectors_in_row(id.stones()), id.bytes_in_plane() as usize);
        Ok(Mapped { bytes: bytes.map_err(Error::at(path))?, width, plane_end })
    }

    #[inline(always)]
    pub(super) fn row(&self, row: u32) -> &[Vector] {
        &bytemuck::cast_slice(&self.bytes[..self.plane_end])[row as usize * self.width..]
            [..self.width]
    }

    pub(super) fn late(&self) -> &[u64] {
        bytemuck::cast_slice(&self.bytes[self.plane_end..self.bytes.len() - SEAL])
    }
}

fn start_checksum(id: StageId, goal: Goal) -> crc32fast::Hasher {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(format!("{MAKER} {id} {goal:?}").as_bytes());
    checksum.update(&1_u16.to_ne_bytes());
    checksum
}

/// What follows a plane: the attacker's counts of stones that are solved in it, and a checksum.
fn seal(mut checksum: crc32fast::Hasher, counts: u32) -> [[u8; 4]; 2] {
    checksum.update(&counts.to_le_bytes());
    [counts, checksum.finalize()].map(u32::to_le_bytes)
}

/// Reads the rest of a file. Gives the counts of its seal, if that fits all that came before it.
fn read_to_the_seal(file: &mut File, mut checksum: crc32fast::Hasher) -> io::Result<Option<u32>> {
    let mut left = file.metadata()?.len().saturating_sub(file.stream_position()? + SEAL as u64);
    let (mut piece, mut found) = (vec![0; PIECE], [[0; 4]; 2]);
    while left > 0 {
        let piece = &mut piece[..left.min(PIECE as u64) as usize];
        file.read_exact(piece)?;
        checksum.update(piece);
        left -= piece.len() as u64;
    }
    file.read_exact(found.as_flattened_mut())?;
    let counts = u32::from_le_bytes(found[0]);
    Ok((seal(checksum, counts) == found).then_some(counts))
}

impl Scratch {
    pub(super) fn new(folder: &Path, wanted: &[Sector]) -> Scratch {
        Scratch {
            folder: folder.join(FOLDER),
            games: wanted.iter().map(|it| it.variant()).collect(),
        }
    }

    fn is_ours(&self, entry: &DirEntry) -> bool {
        let name = entry.file_name();
        let game = name.to_str().and_then(|name| name.split_once('_')?.0.parse().ok());
        game.is_none_or(|game| self.games.contains(&game))
    }

    fn path(&self, id: StageId, goal: Goal) -> PathBuf {
        self.folder.join(format!("{id}.{goal:?}"))
    }

    fn path_of_answered(&self, id: StageId, goal: Goal) -> PathBuf {
        self.folder.join(format!("{id}.{goal:?}.answered"))
    }

    /// Whether both planes are there, whole, with all of the stage's sectors.
    pub(super) fn has(&self, stage: &Stage) -> bool {
        let counts_in_file = |goal| {
            read_to_the_seal(
                &mut File::open(self.path(stage.id, goal))?,
                start_checksum(stage.id, goal),
            )
        };
        Goal::BOTH.into_iter().all(|goal| {
            matches!(counts_in_file(goal), Ok(Some(counts)) if attacker_counts(&stage.sectors, goal) & !counts == 0)
        })
    }

    pub(super) fn save(
        &self,
        stage: &Stage,
        goal: Goal,
        plane: &Plane,
        late: &[u64],
    ) -> Result<(), Error> {
        let counts = attacker_counts(&stage.sectors, goal);
        self.write(&self.path(stage.id, goal), start_checksum(stage.id, goal), plane, late, counts)
    }

    /// A plane of [`Lower::answered`]. No later run reads it.
    pub(super) fn save_answered(
        &self,
        id: StageId,
        goal: Goal,
        plane: &Plane,
    ) -> Result<(), Error> {
        self.write(&self.path_of_answered(id, goal), start_checksum(id, goal), plane, &[], 0)
    }

    fn write(
        &self,
        path: &Path,
        mut checksum: crc32fast::Hasher,
        plane: &Plane,
        late: &[u64],
        counts: u32,
    ) -> Result<(), Error> {
        fs::create_dir_all(&self.folder).map_err(Error::at(&self.folder))?;
        let write = || {
            let mut file = File::create(path)?;
            for piece in bytemuck::cast_slice(plane.vectors())
                .chunks(PIECE)
                .chain([bytemuck::cast_slice(late)])
            {
                checksum.update(piece);
                file.write_all(piece)?;
            }
            file.write_all(seal(checksum, counts).as_flattened())
        };
        write().map_err(|error| {
            // On a full disk, the room is worth more than half a plane.
            let _ = fs::remove_file(path);
            Error::at(path)(error)
        })
    }

    pub(super) fn load<'a>(
        &self,
        id: StageId,
        goal: Goal,
        pool: &'a Pool,
    ) -> Result<Plane<'a>, Error> {
        let (path, mut plane) = (self.path(id, goal), pool.plane(id.stones())?);
        let mut read = || {
            let (mut file, mut checksum) = (File::open(&path)?, start_checksum(id, goal));
            for piece in bytemuck::cast_slice_mut(plane.vectors_mut()).chunks_mut(PIECE) {
                file.read_exact(piece)?;
                checksum.update(piece);
            }
            read_to_the_seal(&mut file, checksum)
        };
        match read().map_err(Error::at(&path))? {
            Some(_) => Ok(plane),
            None => {
                let cause = "it fails its checksum; a new run makes it again";
                Err(Error::new(ErrorKind::Damaged, path.display(), cause))
            }
        }
    }

    /// One that this run has saved, or that [`Scratch::has`] has checked.
    pub(super) fn map(&self, id: StageId, goal: Goal) -> Result<Mapped, Error> {
        Mapped::open(&self.path(id, goal), id)
    }

    /// A stage for which this run has also called [`Scratch::save_answered`].
    pub(super) fn map_lower(&self, id: StageId) -> Result<Lower, Error> {
        let answered = |goal| Mapped::open(&self.path_of_answered(id, goal), id);
        Ok(Lower {
            planes: [self.map(id, Goal::Win)?, self.map(id, Goal::Hold)?],
            answered: [answered(Goal::Win)?, answered(Goal::Hold)?],
        })
    }

    /// The bytes that it takes now.
    pub(super) fn size(&self) -> u64 {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries
            .filter(|entry| self.is_ours(entry))
            .filter_map(|entry| entry.metadata().ok())
            .map(|metadata| metadata.len())
            .sum()
    }

    /// Removes all other planes of its games, and with the last file the folder.
    pub(super) fn keep_only(&self, stages: &[StageId]) -> Result<(), Error> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            entries => entries.map_err(Error::at(&self.folder))?,
        };
        let paths =
            |id| Goal::BOTH.map(|goal| [self.path(id, goal), self.path_of_answered(id, goal)]);
        let kept = Vec::from_iter(stages.iter().copied().flat_map(paths).flatten());
        let mut is_empty = stages.is_empty();
        for entry in entries {
            let entry = entry.map_err(Error::at(&self.folder))?;
            if !self.is_ours(&entry) {
                is_empty = false;
            } else if !kept.contains(&entry.path()) {
                remove_if_present(&entry.path())?;
            }
        }
        if is_empty {
            fs::remove_dir(&self.folder).map_err(Error::at(&self.folder))?;
        }
        Ok(())
    }
}
