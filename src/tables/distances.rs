//! What is stored of the distances of one sector's wins, whichever kind of file holds it.

use super::{
    DistanceFile, TableSet,
    layout::packed,
    packed::{PackedFile, PackedSector},
};
use crate::{error::Error, game::Position};

#[derive(Clone, Copy)]
pub(crate) struct Distances<'a>(pub(super) Holder<'a>);

#[derive(Clone, Copy)]
pub(super) enum Holder<'a> {
    File(&'a DistanceFile, &'a TableSet),
    Packed(&'a PackedFile, &'a PackedSector, &'a packed::Distances),
}

/// What a file says of a won position's distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) least: u32,
    pub(crate) most: u32,
    /// The distance is `least` and a multiple of this.
    pub(crate) step: u32,
    /// `least` and `step` do not hold for a win that takes at most so many plies.
    pub(crate) unless_within: u32,
}

impl Reading {
    pub(crate) const fn up_to(most: u32) -> Reading {
        Reading { least: 1, most, step: 1, unless_within: 0 }
    }

    pub(crate) const fn exactly(plies: u32) -> Reading {
        Reading { least: plies, ..Reading::up_to(plies) }
    }

    /// The distance, if it takes no search.
    pub(crate) fn exact(self) -> Option<u32> {
        (self.least == self.most && self.unless_within == 0).then_some(self.least)
    }
}

impl<'a> Distances<'a> {
    pub(crate) fn file_name(self) -> &'a str {
        match self.0 {
            Holder::File(file, _) => &file.source.name,
            Holder::Packed(file, ..) => &file.source.name,
        }
    }

    /// No win takes more plies.
    pub(crate) fn longest(self) -> u32 {
        match self.0 {
            Holder::File(file, _) => file.longest().unwrap_or(file.short()),
            Holder::Packed(.., distances) => distances.longest.into(),
        }
    }

    /// Whether it has bands, and not the exact distance of each long win.
    pub(crate) fn has_bands(self) -> bool {
        matches!(self.0, Holder::Packed(..))
    }

    /// It knows nothing of a win within so many plies.
    pub(crate) fn skipped(self) -> u32 {
        match self.0 {
            Holder::File(file, _) => file.short(),
            Holder::Packed(.., distances) => distances.skipped.into(),
        }
    }

    /// It may be anything for a position that is not won.
    pub(crate) fn read(self, position: &Position) -> Result<Reading, Error> {
        Ok(match self.0 {
            Holder::File(file, set) => match set.cache().long_win(file, position)? {
                Some(plies) => Reading::exactly(plies),
                None => Reading::up_to(file.short()),
            },
            Holder::Packed(file, sector, distances) => {
                let place = file.band(sector, position)?.checked_sub(1);
                match place.and_then(|place| distances.bands.get(place)) {
                    Some(band) => Reading {
                        least: band.least.into(),
                        most: band.most.into(),
                        step: 2,
                        unless_within: distances.skipped.into(),
                    },
                    None => Reading::up_to(distances.short.into()),
                }
            }
        })
    }

    pub(super) fn verify_checksums(self) -> Result<(), Error> {
        match self.0 {
            Holder::File(file, _) => file.verify_checksums(),
            Holder::Packed(file, sector, _) => file.verify_checksums(sector, true),
        }
    }
}
