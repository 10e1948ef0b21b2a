use alloc::{format, string::String};
use core::fmt;

use crate::index::{Index, orient};
use crate::layout::Layout;
use crate::symmetry::{SQUARES, SYMMETRIES};
use crate::{Entry, Error, SectorId, SectorValues};

/// An open `.sec2` file, whose bytes are held in a `B` such as `Vec<u8>` or `&[u8]`.
#[derive(Clone)]
pub struct Sector<B> {
    id: SectorId,
    value: i32,
    index: Index,
    layout: Layout,
    bytes: B,
}

impl<B: AsRef<[u8]>> Sector<B> {
    /// Opens `bytes` as the file of sector `id`, without reading or copying its entries.
    ///
    /// This walks every arrangement of the mover's stones, up to 2.7 million, so keep the sector
    /// for later probes. A file does not say which sector it holds: one of the same shape, passed
    /// under the wrong `id`, opens and gives wrong answers.
    ///
    /// # Errors
    ///
    /// Fails if the sector does not exist, if `values` has no row for it, or if the file's header,
    /// length or table of escapes is wrong.
    pub fn open(id: SectorId, values: &SectorValues, bytes: B) -> Result<Self, Error> {
        id.check_exists().map_err(|cause| Error::in_argument("id", cause))?;
        let no_row = || Error::in_values(values.variant(), format!("there is no row for {id}"));
        let value = values.get(id).ok_or_else(no_row)?;
        let index = Index::new(id.on_board);
        let layout = Layout::parse(bytes.as_ref(), id.variant, index.entries())
            .map_err(|cause| Error::in_sector(id, cause))?;
        Ok(Self { id, value, index, layout, bytes })
    }

    /// The number of entries in the file, redirects included.
    pub fn entries(&self) -> u32 {
        self.index.entries()
    }

    /// Looks up the board with these [masks](crate#squares), where `mover` is the side to move.
    ///
    /// # Errors
    ///
    /// Fails if the masks overlap, leave the board or do not have this sector's stone counts, or if
    /// the entry is one that no sound file has. The sector stays usable.
    pub fn probe(&self, mover: u32, opponent: u32) -> Result<Entry, Error> {
        self.check_mask("mover", mover, self.id.on_board[0])?;
        self.check_mask("opponent", opponent, self.id.on_board[1])?;
        if mover & opponent != 0 {
            let cause = format!("the masks overlap in {:#x}", mover & opponent);
            return Err(Error::in_argument("mover and opponent", cause));
        }
        self.look_up(mover, opponent).map_err(|cause| Error::in_sector(self.id, cause))
    }

    fn check_mask(&self, name: &str, mask: u32, stones: u8) -> Result<(), Error> {
        let cause = if mask >> SQUARES != 0 {
            format!("mask {mask:#x} leaves the board")
        } else if mask.count_ones() != u32::from(stones) {
            format!("mask {mask:#x} has {} stones, but {} has {stones}", mask.count_ones(), self.id)
        } else {
            return Ok(());
        };
        Err(Error::in_argument(name, cause))
    }

    fn look_up(&self, mover: u32, opponent: u32) -> Result<Entry, String> {
        let (representative, opponent) = orient(mover, opponent);
        let mut stored = self.read(representative, opponent)?;
        if let Some(operation) = stored.redirect() {
            let origin = stored.number;
            let damage =
                |fault| format!("entry {origin} redirects by operation {operation}, {fault}");
            let symmetry = SYMMETRIES.get(operation).ok_or_else(|| damage("which is above 15"))?;
            if symmetry.apply(representative) != representative {
                return Err(damage("which moves the representative"));
            }
            stored = self.read(representative, symmetry.apply(opponent))?;
            if stored.redirect().is_some() {
                return Err(damage("which leads to a redirect"));
            }
        }
        let is_full_board = (representative | opponent).count_ones() == SQUARES as u32;
        if (stored.key1, stored.key2) == (0, 0) && !is_full_board {
            return Err(format!("entry {} is all zeros", stored.number));
        }
        Entry::from_keys(self.id.variant, self.value, stored.key1, stored.key2)
            .map_err(|cause| format!("entry {}: {cause}", stored.number))
    }

    fn read(&self, representative: u32, opponent: u32) -> Result<Stored, String> {
        let number = self.index.entry_number(representative, opponent);
        let (key1, key2) = self.layout.keys(self.bytes.as_ref(), number)?;
        Ok(Stored { number, key1, key2 })
    }
}

// Not derived, because the bytes can run to gigabytes.
impl<B> fmt::Debug for Sector<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sector")
            .field("id", &self.id)
            .field("value", &self.value)
            .finish_non_exhaustive()
    }
}

/// An entry as the file has it: a value or a redirect.
struct Stored {
    number: u32,
    key1: i32,
    key2: i32,
}

impl Stored {
    fn redirect(&self) -> Option<usize> {
        (self.key1 == 0 && self.key2 < 0).then(|| self.key2.unsigned_abs() as usize - 1)
    }
}
