//! Finished planes wait on disk until the stages that need them are solved, in this run or the next.
//!
//! A file is a plane and then a seal. Nothing is flushed: a plane that did not reach the disk whole
//! fails its seal, and is solved again.

use std::{
    fs::{self, DirEntry, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use malom_db::{Sector, Variant};

use super::{
    board::Goal,
    plane::{Plane, Pool},
    stage::{Stage, StageId},
};
use crate::{Error, ErrorKind, folder::remove_if_present};

const FOLDER: &str = ".malom-solve.scratch";
/// It goes into every checksum, so another release's or machine's planes are not trusted.
const MAKER: &str = concat!("malom-gen planes 1 ", env!("CARGO_PKG_VERSION"));
/// Small enough to stay in the processor's cache between copying and summing.
const PIECE: usize = 1 << 18;

#[derive(Clone, Debug)]
pub(super) struct Scratch {
    folder: PathBuf,
    /// The games that are not being solved. A stopped run may have left planes of theirs.
    other_games: Vec<Variant>,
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

/// The counts of a seal, if it fits what was read before it.
fn read_seal(file: &mut File, checksum: crc32fast::Hasher) -> io::Result<Option<u32>> {
    let mut found = [[0; 4]; 2];
    file.read_exact(found.as_flattened_mut())?;
    let counts = u32::from_le_bytes(found[0]);
    Ok((seal(checksum, counts) == found).then_some(counts))
}

impl Scratch {
    pub(super) fn new(folder: &Path, wanted: &[Sector]) -> Scratch {
        let mut other_games = Variant::ALL.to_vec();
        other_games.retain(|&game| wanted.iter().all(|sector| sector.variant() != game));
        Scratch { folder: folder.join(FOLDER), other_games }
    }

    fn is_ours(&self, entry: &DirEntry) -> bool {
        let name = entry.file_name();
        !self.other_games.iter().any(|game| name.to_string_lossy().starts_with(&game.to_string()))
    }

    fn path(&self, id: StageId, goal: Goal) -> PathBuf {
        self.folder.join(format!("{id}.{goal:?}"))
    }

    /// Whether both planes are there, whole, with all of the stage's sectors.
    pub(super) fn has(&self, stage: &Stage) -> bool {
        let counts_in_file = |goal| {
            let mut file = File::open(self.path(stage.id, goal))?;
            let (mut checksum, mut piece) = (start_checksum(stage.id, goal), vec![0; PIECE]);
            let mut left = stage.id.bytes_in_plane();
            while left > 0 {
                let piece = &mut piece[..left.min(PIECE as u64) as usize];
                file.read_exact(piece)?;
                checksum.update(piece);
                left -= piece.len() as u64;
            }
            read_seal(&mut file, checksum)
        };
        Goal::BOTH.into_iter().all(|goal| {
            matches!(counts_in_file(goal), Ok(Some(counts)) if stage.attacker_counts(goal) & !counts == 0)
        })
    }

    pub(super) fn save(&self, stage: &Stage, goal: Goal, plane: &Plane) -> Result<(), Error> {
        fs::create_dir_all(&self.folder).map_err(Error::at(&self.folder))?;
        let path = self.path(stage.id, goal);
        let write = || {
            let (mut file, mut checksum) = (File::create(&path)?, start_checksum(stage.id, goal));
            for piece in bytemuck::cast_slice(plane.vectors()).chunks(PIECE) {
                checksum.update(piece);
                file.write_all(piece)?;
            }
            file.write_all(seal(checksum, stage.attacker_counts(goal)).as_flattened())
        };
        write().map_err(|error| {
            // On a full disk, the room is worth more than half a plane.
            let _ = fs::remove_file(&path);
            Error::at(&path)(error)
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
            read_seal(&mut file, checksum)
        };
        match read().map_err(Error::at(&path))? {
            Some(_) => Ok(plane),
            None => {
                let cause = "it fails its checksum; a new run makes it again";
                Err(Error::new(ErrorKind::Damaged, path.display(), cause))
            }
        }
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
        let kept = Vec::from_iter(
            stages.iter().flat_map(|&id| Goal::BOTH.map(|goal| self.path(id, goal))),
        );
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
