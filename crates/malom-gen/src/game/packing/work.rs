//! Finished pieces wait in a folder beside the file, for this run or the next.
//!
//! A piece ends in a seal. Nothing is flushed: one that did not reach the disk whole fails its seal,
//! and is made again.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use super::plan::Planned;
use crate::{
    Error, ErrorKind,
    folder::{LockedFolder, Writing},
};

/// It goes into every seal, so another release's pieces are not trusted.
const MAKER: &str = concat!("malom-gen pieces 1 ", env!("CARGO_PKG_VERSION"));

pub(super) struct Work {
    folder: PathBuf,
    /// Pieces that were made from other tables, or for other sectors, fail their seals.
    seal_start: u32,
    pub(super) lock: LockedFolder,
}

/// `mill.malom` is made in `mill.malom.unfinished`.
pub(super) fn folder_for(file: &Path) -> PathBuf {
    let mut name = OsString::from(file);
    name.push(".unfinished");
    name.into()
}

/// The bytes that a stopped run has left.
pub(super) fn size_of_folder(file: &Path) -> u64 {
    let entries = fs::read_dir(folder_for(file)).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|metadata| metadata.len()).sum()
}

const ENDING: &str = "piece";

impl Work {
    pub(super) fn open(file: &Path, plan: &[Planned]) -> Result<Work, Error> {
        let folder = folder_for(file);
        let plan = Vec::from_iter(plan.iter().map(|it| (it.sector, it.counts, it.plies)));
        let seal_start = crc32fast::hash(format!("{MAKER} {plan:?}").as_bytes());
        Ok(Work { lock: LockedFolder::open(&folder, Writing::Packed)?, folder, seal_start })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{ENDING}"))
    }

    fn seal(&self, name: &str, bytes: &[u8]) -> [u8; 4] {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.seal_start);
        checksum.update(name.as_bytes());
        checksum.update(bytes);
        checksum.finalize().to_le_bytes()
    }

    pub(super) fn save(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.path(name);
        let write = || {
            let mut file = File::create(&path)?;
            file.write_all(bytes)?;
            file.write_all(&self.seal(name, bytes))
        };
        write().map_err(|error| {
            // On a full disk, the room is worth more than half a piece.
            let _ = fs::remove_file(&path);
            Error::at(&path)(error)
        })
    }

    /// The piece, if it is there and whole.
    pub(super) fn find(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.path(name)).ok()?;
        let seal = bytes.split_off(bytes.len().checked_sub(4)?);
        (seal == self.seal(name, &bytes)).then_some(bytes)
    }

    /// A piece that this run has found or made.
    pub(super) fn load(&self, name: &str) -> Result<Vec<u8>, Error> {
        let cause = "it has gone or changed; a new run makes it again";
        self.find(name)
            .ok_or_else(|| Error::new(ErrorKind::Damaged, self.path(name).display(), cause))
    }

    /// Removes the pieces, and then the folder unless someone has put other files into it.
    pub(super) fn clear_away(self) -> Result<(), Error> {
        for entry in fs::read_dir(&self.folder).map_err(Error::at(&self.folder))? {
            let path = entry.map_err(Error::at(&self.folder))?.path();
            if path.extension().is_some_and(|ending| ending == ENDING) {
                fs::remove_file(&path).map_err(Error::at(&path))?;
            }
        }
        self.lock.remove()?;
        let _ = fs::remove_dir(&self.folder);
        Ok(())
    }
}
