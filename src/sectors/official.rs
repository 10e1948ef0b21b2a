//! What is known of Gévay and Danner's own files.

use std::{collections::BTreeMap, sync::LazyLock};

use crate::game::Sector;

/// A sector, its row of the official `.secval`, and the SHA-256 of its file. The sums of the standard
/// game were published by the NMM_LLM project. The others are those of the files that Sanmill ships.
const FILES: &str = include_str!("official.txt");

#[derive(Clone, Copy)]
pub(crate) struct Official {
    pub(crate) value: i16,
    /// In hexadecimal, as `sha256sum` prints it.
    pub(crate) sum: &'static str,
}

impl Official {
    pub(crate) fn of(sector: Sector) -> Option<Official> {
        static BY_SECTOR: LazyLock<BTreeMap<Sector, Official>> = LazyLock::new(|| {
            let row = |line: &'static str| {
                let mut cells = line.split(' ');
                let (sector, value) = (cells.next()?.parse().ok()?, cells.next()?.parse().ok()?);
                Some((sector, Official { value, sum: cells.next()? }))
            };
            FILES.lines().map(|line| row(line).expect("the list is well formed")).collect()
        });
        BY_SECTOR.get(&sector).copied()
    }
}

#[cfg(test)]
#[test]
fn every_standard_sector_has_a_sum() {
    for sector in Sector::all(crate::game::Variant::Standard) {
        assert_eq!(Official::of(sector).map(|official| official.sum.len()), Some(64), "{sector}");
    }
}
