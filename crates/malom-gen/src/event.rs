//! What the first pass over a pair of sectors hands to the retrograde pass.

use malom_db::{Sector, raw};

/// One sector of the pair. Its entries start at `first` in the common table.
pub(crate) struct Part {
    pub(crate) sector: Sector,
    pub(crate) index: raw::Index,
    pub(crate) first: u32,
}

/// News about an entry of the table: that it gains, or that it loses, what the moment is about.
#[derive(Clone, Copy)]
pub(crate) struct Event(u32);

impl Event {
    /// The largest pair has fewer than 2³¹ entries.
    pub(crate) fn new(entry: u32, gains: bool) -> Event {
        Event(entry << 1 | u32::from(gains))
    }

    pub(crate) fn entry(self) -> u32 {
        self.0 >> 1
    }

    pub(crate) fn gains(self) -> bool {
        self.0 & 1 == 1
    }
}
