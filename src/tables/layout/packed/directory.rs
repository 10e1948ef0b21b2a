//! The start of a packed file: a header, and a directory of all that follows.

use super::fields::Fields;
use crate::{
    error::{Error, ErrorKind, quoted},
    game::{Sector, Variant},
    tables::{
        OutcomeCounts,
        layout::{DistanceHeader, head},
    },
};

const MAGIC: &[u8; 8] = b"MALOMONE";
/// The squares of one colour. Each slide leads to the other colour, and no symmetry does.
const DARK_SQUARES: u32 = 0x55_aa55;

/// The first 64 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedHeader {
    /// The size of the whole file.
    pub file_length: u64,
    /// The size of the directory, which comes next.
    pub directory_length: u32,
    /// Its CRC-32.
    pub directory_checksum: u32,
    /// The SHA-256 of all that follows the header.
    pub fingerprint: [u8; 32],
}

impl PackedHeader {
    /// Its size in a file.
    pub const BYTES: usize = head::Head::BYTES;
    /// The one that is written.
    pub const VERSION: u16 = 1;

    /// Its form in a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &Self::VERSION.to_le_bytes()[..], &[0; 2]].concat();
        bytes.extend(self.file_length.to_le_bytes());
        bytes.extend(self.directory_length.to_le_bytes());
        bytes.extend(self.directory_checksum.to_le_bytes());
        bytes.extend(self.fingerprint);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the start of the file called `name`. `bytes` are fewer only if the file's are.
    ///
    /// # Errors
    ///
    /// If it is not a sound header of this version.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<PackedHeader, Error> {
        head::check_seal(name, bytes, MAGIC, Self::VERSION, "a packed file")?;
        let read = |fields: &mut Fields| {
            (fields.u16()? > 0 && fields.u16()? == 0).then_some(())?;
            Some(PackedHeader {
                file_length: fields.u64()?,
                directory_length: fields.u32()?,
                directory_checksum: fields.u32()?,
                fingerprint: fields.array()?,
            })
        };
        read(&mut Fields(&bytes[MAGIC.len()..]))
            .ok_or_else(|| Error::damaged(name, "its header has a value that no packed file has"))
    }
}

/// The room that a network or a ladder takes. A network is all front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// Where it begins. That is not written, because each follows the one before it.
    pub offset: u64,
    /// The size of its front.
    pub front: u32,
    /// The CRC-32 of its front.
    pub checksum: u32,
    /// The size of all its blocks.
    pub blocks: u32,
}

impl Extent {
    /// Where the next one begins.
    pub fn end(self) -> u64 {
        self.offset + u64::from(self.front) + u64::from(self.blocks)
    }

    fn write(self, out: &mut Vec<u8>) {
        out.extend([self.front, self.checksum, self.blocks].map(u32::to_le_bytes).as_flattened());
    }

    fn read(fields: &mut Fields, offset: &mut u64) -> Option<Extent> {
        let (front, checksum, blocks) = (fields.u32()?, fields.u32()?, fields.u32()?);
        let extent = Extent { offset: *offset, front, checksum, blocks };
        *offset = extent.end();
        Some(extent)
    }
}

/// Which positions of a sector are stored. The others are worth the best of their turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoredRows {
    /// No position.
    None,
    /// Those with an even number of stones on the dark squares.
    Even,
    /// Every position.
    All,
}

impl StoredRows {
    /// Whether the positions that occupy these squares are stored.
    #[inline]
    pub fn include(self, occupied: u32) -> bool {
        match self {
            StoredRows::None => false,
            StoredRows::Even => (occupied & DARK_SQUARES).count_ones().is_multiple_of(2),
            StoredRows::All => true,
        }
    }
}

/// The distances `least`, `least + 2` and so on, up to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    /// The shortest.
    pub least: u16,
    /// The longest.
    pub most: u16,
}

/// What a file holds of the distances of a sector's wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    /// The ladder may say anything of a win that takes at most so many plies.
    pub skipped: u8,
    /// It gives 0 for the other wins that take at most so many.
    pub short: u8,
    /// No win takes more.
    pub longest: u16,
    /// What it means by 1, by 2 and so on.
    pub bands: Vec<Band>,
    /// It is there if there are bands.
    pub ladder: Option<Extent>,
}

impl Distances {
    /// The most that `short` may be, and the most plies from one end of a band to the other. That
    /// bounds the depth of a search.
    pub const WIDEST: u16 = 24;

    fn write(&self, out: &mut Vec<u8>) {
        out.extend([self.skipped, self.short]);
        out.extend(self.longest.to_le_bytes());
        out.push(self.bands.len() as u8);
        out.extend(self.bands.iter().flat_map(|it| [it.least, it.most]).flat_map(u16::to_le_bytes));
        self.ladder.into_iter().for_each(|ladder| ladder.write(out));
    }

    fn read(fields: &mut Fields, offset: &mut u64) -> Option<Distances> {
        let (skipped, short, longest, count) =
            (fields.u8()?, fields.u8()?, fields.u16()?, fields.u8()?);
        let bands = fields.list(count, |fields| {
            let (least, most) = (fields.u16()?, fields.u16()?);
            let width = most.checked_sub(least).filter(|_| least > short.into())?;
            (width <= Self::WIDEST && width.is_multiple_of(2)).then_some(Band { least, most })
        })?;
        let ladder = if count > 0 { Some(Extent::read(fields, offset)?) } else { None };
        let is_possible = (1..=short.min(DistanceHeader::LONGEST_SHORT)).contains(&skipped)
            && u16::from(short) <= Self::WIDEST;
        is_possible.then_some(Distances { skipped, short, longest, bands, ladder })
    }
}

/// What the directory says about a sector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The sector.
    pub sector: Sector,
    /// Its positions, with symmetric boards counted once.
    pub counts: OutcomeCounts,
    /// Those that are stored.
    pub rows: StoredRows,
    /// Whether a stored outcome may be too low where a turn that removes a stone is a best one.
    pub omits_removals: bool,
    /// It gives 0 for a win, 1 for a draw and 2 for a loss. It is there if any rows are stored.
    pub ladder: Option<Extent>,
    /// Only a sector in which stones move has use for them.
    pub distances: Option<Distances>,
}

impl Entry {
    fn write(&self, out: &mut Vec<u8>) {
        let OutcomeCounts { wins, draws, losses } = self.counts;
        out.extend([self.sector.on_board(), self.sector.in_hand()].as_flattened());
        out.extend([wins, draws, losses].map(u64::to_le_bytes).as_flattened());
        out.extend([self.rows as u8, self.omits_removals.into(), self.distances.is_some().into()]);
        self.ladder.into_iter().for_each(|ladder| ladder.write(out));
        self.distances.iter().for_each(|distances| distances.write(out));
    }

    fn read(fields: &mut Fields, variant: Variant, offset: &mut u64) -> Option<Entry> {
        let sector = Sector::new(variant, fields.array()?, fields.array()?).ok()?;
        let counts =
            OutcomeCounts { wins: fields.u64()?, draws: fields.u64()?, losses: fields.u64()? };
        let kinds = [StoredRows::None, StoredRows::Even, StoredRows::All];
        let rows = *kinds.get(usize::from(fields.u8()?))?;
        let (omits_removals, has_distances) = (fields.flag()?, fields.flag()?);
        let ladder = match rows {
            StoredRows::None => None,
            _ => Some(Extent::read(fields, offset)?),
        };
        let distances = if has_distances { Some(Distances::read(fields, offset)?) } else { None };
        Some(Entry { sector, counts, rows, omits_removals, ladder, distances })
    }
}

/// What a packed file holds, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directory {
    /// The game.
    pub variant: Variant,
    /// They follow the directory.
    pub networks: Vec<Extent>,
    /// Ascending by sector. Their ladders follow the networks.
    pub entries: Vec<Entry>,
}

impl Directory {
    /// Its form in a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let name = self.variant.to_string();
        let mut bytes =
            [&[name.len() as u8], name.as_bytes(), &[self.networks.len() as u8]].concat();
        self.networks.iter().for_each(|network| network.write(&mut bytes));
        self.entries.iter().for_each(|entry| entry.write(&mut bytes));
        bytes
    }

    /// Reads that of the file called `name`.
    ///
    /// # Errors
    ///
    /// If it is of an unknown game, or does not describe a file with that header.
    pub fn parse(name: &str, bytes: &[u8], header: &PackedHeader) -> Result<Directory, Error> {
        let impossible = || Error::damaged(name, "its directory describes no packed file");
        let fields = &mut Fields(bytes);
        let game = fields.u8().and_then(|length| fields.bytes(length.into()));
        let game = String::from_utf8_lossy(game.ok_or_else(impossible)?);
        let Ok(variant) = game.parse() else {
            let cause = format!("it holds the game {}, which needs a newer release", quoted(&game));
            return Err(Error::new(ErrorKind::Unsupported, name, cause));
        };
        let mut offset = (PackedHeader::BYTES + bytes.len()) as u64;
        let mut read = || {
            let count = fields.u8()?;
            let networks = fields.list(count, |fields| Extent::read(fields, &mut offset))?;
            let mut entries = Vec::new();
            while !fields.0.is_empty() {
                entries.push(Entry::read(fields, variant, &mut offset)?);
            }
            let is_possible = offset == header.file_length
                && !entries.is_empty()
                && networks.iter().all(|network| network.blocks == 0)
                && entries.is_sorted_by(|one, next| one.sector < next.sector);
            is_possible.then_some(Directory { variant, networks, entries })
        };
        read().ok_or_else(impossible)
    }
}
