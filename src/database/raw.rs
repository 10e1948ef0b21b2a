//! The stored form: keys, entry numbers and symmetries, for those who write or test readers and
//! generators. To play, use [`Database::evaluate`] and [`Database::rank`].

use std::{fmt, path::Path};

use crate::{
    database::Database,
    error::Error,
    game::{Answer, Masks, Position, Sector},
    sectors,
};

/// A position's stored entry, after its redirect and escape.
///
/// Keys are relative to their sector, so those of different sectors cannot be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Keys {
    /// The grade, less the sector's value. Its sign does not tell a win from a loss or a draw.
    pub key1: i32,
    /// The plies of a win or loss. It orders other draws, unless `key1` is 0.
    pub key2: i32,
}

impl Keys {
    fn of(stored: sectors::Stored) -> Keys {
        Keys { key1: stored.key1(), key2: stored.key2() }
    }
}

/// The sectors that have a sector file, in ascending order, each with its path if it lies in a
/// folder. The files may not have been checked yet.
pub fn files(database: &Database) -> impl ExactSizeIterator<Item = (Sector, Option<&Path>)> {
    database.store.sector_files.slots().iter().map(|slot| (slot.sector(), slot.path()))
}

/// Whether that sector has a sector file.
pub fn has_file(database: &Database, sector: Sector) -> bool {
    database.store.sector_files.slot(sector.0).is_some()
}

/// The keys of a position.
///
/// # Errors
///
/// If the position has no [sector](Position::sector), or as [`Database::probe`].
pub fn keys(database: &Database, position: &Position) -> Result<Answer<Keys>, Error> {
    let sector = position.sector().ok_or_else(|| {
        Error::input("position", format!("no sector stores \"{position}\", so it has no keys"))
    })?;
    let Some(slot) = database.store.sector_files.slot(sector.0) else {
        return Ok(Answer::NotCovered(sector));
    };
    let stored = database.store.sector_files.entry(slot, position)?;
    Ok(Answer::Known(Keys::of(stored)))
}

/// Appends the keys of each position, in the manner of [`Database::evaluate_batch`].
///
/// # Errors
///
/// The first error of [`keys`].
pub fn keys_batch(
    database: &Database,
    positions: &[Position],
    answers: &mut Vec<Answer<Keys>>,
) -> Result<(), Error> {
    sectors::probe_many(
        positions,
        |position| database.store.sector_files.request(position),
        |position, found| {
            answers.push(match found {
                Some((stored, _)) => Answer::Known(Keys::of(stored)),
                None => keys(database, position)?,
            });
            Ok(())
        },
    )
}

/// A sector's row of the `.secval`, whether or not its file is there.
///
/// # Errors
///
/// If the `.secval` is missing or malformed, or has no such row.
pub fn sector_value(database: &Database, sector: Sector) -> Result<i32, Error> {
    database.store.sector_files.sector_value(sector).map(i32::from)
}

/// The SHA-256 that a sector's file must have, as `sha256sum` prints it. There is none unless the
/// official sum is known, and the `.secval` has the official values of all that the sector leads to.
pub fn official_sum(database: &Database, sector: Sector) -> Option<&'static str> {
    database.store.sector_files.due_sum(sector)
}

/// Shows `each` every position from which a move with no removal leads to this one.
#[inline]
pub fn for_each_parent(position: &Position, each: impl FnMut(Position)) {
    position.before_moves(each);
}

/// How many of the 16 symmetries leave the position as it is.
#[inline]
pub fn symmetries(position: &Position) -> u32 {
    sectors::symmetries(position.masks())
}

/// Whether any symmetry but the identity leaves a mask as it is.
#[inline]
pub fn is_symmetric(mask: u32) -> bool {
    sectors::symmetries(Masks { mover: mask, opponent: 0 }) > 1
}

/// One entry of a file, with its escape resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// It holds the value of its position.
    Keys(Keys),
    /// The value is that of the position's image under this symmetry, which is 0 to 15 in a sound
    /// file.
    Redirect(u32),
}

/// Every entry of a sector, in the order of the file, with its position. White is to move.
///
/// An item is an error if the file cannot be read, or an escape cannot be resolved.
pub fn entries(
    database: &Database,
    sector: Sector,
) -> Answer<impl Iterator<Item = Result<(Position, Entry), Error>>> {
    let Some(slot) = database.store.sector_files.slot(sector.0) else {
        return Answer::NotCovered(sector);
    };
    let index = Index::of(database, sector);
    Answer::Known((0..).map_while(move |number| {
        let position = index.position(number)?;
        let stored =
            database.store.sector_files.look_up(slot, sectors::Lookup::Entry(number), &position);
        let entry = |stored: sectors::Stored| match stored.redirect() {
            Some(symmetry) => Entry::Redirect(symmetry),
            None => Entry::Keys(Keys::of(stored)),
        };
        Some(stored.map(|stored| (position, entry(stored))))
    }))
}

/// The position under each of the 16 symmetries, in the format's order. The last is itself.
pub fn images(position: &Position) -> [Position; 16] {
    std::array::from_fn(|operation| Position {
        mover: sectors::transform(operation as u8, position.mover),
        opponent: sectors::transform(operation as u8, position.opponent),
        ..*position
    })
}

/// The numbering of a sector's entries. It needs no file.
#[derive(Clone)]
pub struct Index {
    sector: Sector,
    index: sectors::Index,
}

/// Where the value of a position is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The number of the entry, which is never a redirect.
    pub entry: u32,
    /// How many of the 16 symmetries leave the position as it is.
    pub symmetries: u32,
}

impl Index {
    /// Builds the tables for a sector.
    pub fn new(sector: Sector) -> Index {
        let [mover, opponent] = sector.on_board();
        Index {
            sector,
            index: sectors::Index::new(sectors::IndexTables::new(mover, false), opponent),
        }
    }

    /// One that shares the database's tables.
    pub(crate) fn of(database: &Database, sector: Sector) -> Index {
        Index { sector, index: database.store.sector_files.index(sector) }
    }

    /// The number of entries, redirects included.
    pub fn entries(&self) -> u32 {
        self.index.entries()
    }

    /// The position of an entry, with White to move. There is none past the last entry.
    #[inline]
    pub fn position(&self, entry: u32) -> Option<Position> {
        let board = self.index.board(entry)?;
        Some(Position::settled(self.sector.0, board.mover, board.opponent))
    }

    /// The symmetry that an entry names, if it is a redirect.
    pub fn redirect(&self, entry: u32) -> Option<u8> {
        sectors::redirect(self.index.board(entry)?)
    }

    /// Where the value of a position is stored, if it belongs to this sector.
    #[inline]
    pub fn locate(&self, position: &Position) -> Option<Location> {
        position.sector().filter(|sector| *sector == self.sector)?;
        let (entry, symmetries) = self.index.locate(position.masks())?;
        Some(Location { entry, symmetries })
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Index").field(&self.sector).finish()
    }
}
