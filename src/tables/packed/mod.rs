//! A packed file: the tables of a whole game in one small file. Its header and directory are checked
//! when it is opened, and the rest as it is read.

mod ladder;
mod memo;
mod outcomes;
mod reach;

use std::fmt;

use once_cell::sync::OnceCell;

use self::{ladder::Ladder, memo::Memo};
use super::{
    NamedSource,
    layout::packed::{Directory, Entry, Extent, Network, PackedHeader, Vectors},
};
use crate::{
    error::Error,
    game::{Position, Sector, Variant},
};

/// A file that `malom pack` wrote, from [`Database::packed_files`](crate::Database::packed_files).
/// It prints as its name.
pub struct PackedFile {
    pub(super) source: NamedSource,
    header: PackedHeader,
    variant: Variant,
    networks: Box<[Lazy<Network>]>,
    /// Ascending.
    sectors: Box<[PackedSector]>,
    memo: Memo,
    vectors: Vectors,
}

/// A part of the file that is read on first use. A failure is not kept, so the next use tries again.
struct Lazy<T> {
    extent: Extent,
    content: OnceCell<Box<T>>,
}

impl<T> Lazy<T> {
    fn at(extent: Extent) -> Lazy<T> {
        Lazy { extent, content: OnceCell::new() }
    }
}

pub(super) struct PackedSector {
    pub(super) entry: Entry,
    outcomes: Option<Lazy<Ladder>>,
    distances: Option<Lazy<Ladder>>,
}

impl PackedFile {
    pub(crate) fn open(
        source: NamedSource,
        cache_limit: u64,
        portable: bool,
    ) -> Result<PackedFile, Error> {
        let (head, length) = source.head()?;
        let header = PackedHeader::parse(&source.name, &head)?;
        source.check_length(length, header.file_length)?;
        let end = PackedHeader::BYTES as u64 + u64::from(header.directory_length);
        let directory = source.front(end, length, header.directory_checksum)?;
        let Directory { variant, networks, entries } =
            Directory::parse(&source.name, &directory, &header)?;
        reach::check(&entries).map_err(|cause| source.damaged(cause))?;

        let sector = |entry: Entry| PackedSector {
            outcomes: entry.ladder.map(Lazy::at),
            distances: entry.distances.as_ref().and_then(|it| it.ladder).map(Lazy::at),
            entry,
        };
        Ok(PackedFile {
            source,
            header,
            variant,
            networks: networks.into_iter().map(Lazy::at).collect(),
            sectors: entries.into_iter().map(sector).collect(),
            memo: Memo::new(cache_limit),
            vectors: Vectors::new(portable),
        })
    }

    /// The game whose rules it answers for.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The version of its format.
    pub fn version(&self) -> u16 {
        PackedHeader::VERSION
    }

    /// Its size.
    pub fn bytes(&self) -> u64 {
        self.header.file_length
    }

    /// 64 hexadecimal digits that tell it from every other file: the SHA-256 of all that follows its
    /// header, as the header records it.
    pub fn fingerprint(&self) -> String {
        self.header.fingerprint.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(crate) fn sectors(&self) -> impl Iterator<Item = Sector> {
        self.sectors.iter().map(|it| it.entry.sector)
    }

    pub(crate) fn has_outcomes(&self, sector: Sector) -> bool {
        self.sector(sector).is_some()
    }

    pub(crate) fn has_distances(&self, sector: Sector) -> bool {
        self.sector(sector).is_some_and(|it| it.entry.distances.is_some())
    }

    /// It may be asked for as a sector of another game.
    pub(super) fn sector(&self, sector: Sector) -> Option<&PackedSector> {
        let sector = sector.in_game(self.variant)?;
        let place = self.sectors.binary_search_by_key(&sector, |it| it.entry.sector).ok()?;
        Some(&self.sectors[place])
    }

    pub(super) fn clear_cache(&self) {
        self.memo.clear();
    }

    /// What the ladder of distances gives for a position: 0, or the place of a band, counting from 1.
    pub(super) fn band(&self, sector: &PackedSector, position: &Position) -> Result<usize, Error> {
        let Some(ladder) = &sector.distances else { return Ok(0) };
        self.ladder(ladder, sector.entry.sector)?.climb(self, position)
    }

    /// Reads all that the sector's outcomes, or else its distances, are made from.
    pub(super) fn verify_checksums(
        &self,
        sector: &PackedSector,
        distances: bool,
    ) -> Result<(), Error> {
        match if distances { &sector.distances } else { &sector.outcomes } {
            Some(ladder) => self.ladder(ladder, sector.entry.sector)?.verify_checksums(self),
            None => Ok(()),
        }
    }

    fn ladder<'a>(&self, ladder: &'a Lazy<Ladder>, sector: Sector) -> Result<&'a Ladder, Error> {
        self.load(ladder, |front| Ladder::new(front, ladder.extent, sector, self.networks.len()))
    }

    fn network(&self, number: u8) -> Result<&Network, Error> {
        self.load(&self.networks[usize::from(number)], |bytes| Network::read(self.variant, bytes))
    }

    fn load<'a, T>(
        &self,
        part: &'a Lazy<T>,
        read: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<&'a T, Error> {
        /// Many times any real one, so that a bad directory cannot ask for much memory.
        const MOST_BYTES: u32 = 16 << 20;
        let Extent { offset, front, checksum, .. } = part.extent;
        let impossible = || self.source.bad_block(offset, "is not what the directory says");
        let load = || {
            let length = Some(front).filter(|&it| it <= MOST_BYTES).ok_or_else(impossible)?;
            let bytes = self.source.block(offset, length as usize, checksum)?;
            read(&bytes).map(Box::new).ok_or_else(impossible)
        };
        Ok(part.content.get_or_try_init(load)?)
    }
}

impl fmt::Display for PackedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.source.name)
    }
}

impl fmt::Debug for PackedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PackedFile").field(&self.source.name).finish()
    }
}
