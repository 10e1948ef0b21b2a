//! Finished planes wait on disk until the stages that need them are solved, in this run or the next.
//!
//! A file is a plane, its [late list](super::late) and a seal. Nothing is flushed: a plane that did not reach the disk whole
//! fails its seal, and is solved again.

use std::{
    collections::BTreeSet,
    fs::{self, DirEntry, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use malom_db::{Sector, Variant};
use memmap2::Mmap;
use rayon::prelude::*;

use super::{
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
/// The bytes that a thread reads at a time.
const SHARE: usize = 1 << 24;
const SEAL: usize = 8;

/// Which of a stage's planes a file has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Reached(Goal),
    /// Only a stage with bans has these.
    Answered(Goal),
}

impl Kind {
    const ALL: [Kind; 4] = [
        Kind::Reached(Goal::Win),
        Kind::Reached(Goal::Hold),
        Kind::Answered(Goal::Win),
        Kind::Answered(Goal::Hold),
    ];

    fn of(stage: &Stage) -> &'static [Kind] {
        &Kind::ALL[..if stage.has_bans() { 4 } else { 2 }]
    }

    fn name(self, id: StageId) -> String {
        match self {
            Kind::Reached(goal) => format!("{id}.{goal:?}"),
            Kind::Answered(goal) => format!("{id}.{goal:?}-answered"),
        }
    }

    pub(super) fn goal(self) -> Goal {
        let (Kind::Reached(goal) | Kind::Answered(goal)) = self;
        goal
    }
}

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
    #[inline(always)]
    pub(super) fn row(&self, row: u32) -> &[Vector] {
        &bytemuck::cast_slice(&self.bytes[..self.plane_end])[row as usize * self.width..]
            [..self.width]
    }

    pub(super) fn late(&self) -> &[u64] {
        bytemuck::cast_slice(&self.bytes[self.plane_end..self.bytes.len() - SEAL])
    }
}

fn start_checksum(id: StageId, kind: Kind) -> crc32fast::Hasher {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(format!("{MAKER} {}", kind.name(id)).as_bytes());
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

    fn path(&self, id: StageId, kind: Kind) -> PathBuf {
        self.folder.join(kind.name(id))
    }

    /// Whether its planes are there, whole, with all of the stage's sectors.
    pub(super) fn has(&self, stage: &Stage) -> bool {
        let counts_in_file = |kind| {
            read_to_the_seal(
                &mut File::open(self.path(stage.id, kind))?,
                start_checksum(stage.id, kind),
            )
        };
        Kind::of(stage).iter().all(|&kind| {
            matches!(counts_in_file(kind), Ok(Some(counts)) if attacker_counts(&stage.sectors, kind.goal()) & !counts == 0)
        })
    }

    pub(super) fn save(
        &self,
        stage: &Stage,
        kind: Kind,
        plane: &Plane,
        late: &[u64],
    ) -> Result<(), Error> {
        fs::create_dir_all(&self.folder).map_err(Error::at(&self.folder))?;
        let path = self.path(stage.id, kind);
        let write = || {
            let (mut file, mut checksum) = (File::create(&path)?, start_checksum(stage.id, kind));
            for piece in bytemuck::cast_slice(plane.vectors())
                .chunks(PIECE)
                .chain([bytemuck::cast_slice(late)])
            {
                checksum.update(piece);
                file.write_all(piece)?;
            }
            file.write_all(
                seal(checksum, attacker_counts(&stage.sectors, kind.goal())).as_flattened(),
            )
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
        kind: Kind,
        pool: &'a Pool,
    ) -> Result<Plane<'a>, Error> {
        let (path, mut plane) = (self.path(id, kind), pool.plane(id.stones())?);
        let read_share = |(share, bytes): (usize, &mut [u8])| {
            let (mut file, mut checksum) = (File::open(&path)?, crc32fast::Hasher::new());
            file.seek(SeekFrom::Start((share * SHARE) as u64))?;
            for piece in bytes.chunks_mut(PIECE) {
                file.read_exact(piece)?;
                checksum.update(piece);
            }
            Ok(checksum)
        };
        let mut read = || {
            let shares = bytemuck::cast_slice_mut(plane.vectors_mut()).par_chunks_mut(SHARE);
            let sums: io::Result<Vec<_>> = shares.enumerate().map(read_share).collect();
            let (mut file, mut checksum) = (File::open(&path)?, start_checksum(id, kind));
            sums?.iter().for_each(|share| checksum.combine(share));
            file.seek(SeekFrom::Start(id.bytes_in_plane()))?;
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
    #[allow(unsafe_code)]
    pub(super) fn map(&self, id: StageId, kind: Kind) -> Result<Mapped, Error> {
        let path = self.path(id, kind);
        // SAFETY: only the run that has the folder's lock writes these files, and this run removes
        // them only between groups.
        let bytes = File::open(&path).and_then(|file| unsafe { Mmap::map(&file) });
        let bytes = bytes.map_err(Error::at(&path))?;
        // Where memory is short, reading ahead would push out what is needed. A refusal costs only speed.
        #[cfg(unix)]
        let _ = bytes.advise(memmap2::Advice::Random);
        let (width, plane_end) = (vectors_in_row(id.stones()), id.bytes_in_plane() as usize);
        Ok(Mapped { bytes, width, plane_end })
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
        let kept =
            Vec::from_iter(stages.iter().flat_map(|&id| Kind::ALL.map(|kind| self.path(id, kind))));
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
