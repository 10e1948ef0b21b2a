//! Checking a sector file against its official SHA-256, before any of its entries is believed.
//!
//! The format has no checksum, and most changes to an entry leave a plausible value.

use std::{fs::File, path::Path};

use hmac_sha256::Hash;

use super::{SectorFiles, Slot, receipt::Receipt, stamp::Stamp};
use crate::{error::Error, game::Sector, sectors::Official, store::catalog::Origin};

/// A file holds its grades relative to the values of its `.secval`, so those decide what to expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expectation {
    /// All the values that it depends on are the official ones, which fixes its bytes.
    Official,
    /// Its own value is another. The official file would then be misread.
    NotOfficial { value: i16 },
}

pub(super) fn in_hexadecimal(sum: [u8; 32]) -> String {
    sum.iter().map(|byte| format!("{byte:02x}")).collect()
}

impl SectorFiles {
    /// The sum that a sector's file must have, if its `.secval` fixes one.
    pub(crate) fn due_sum(&self, sector: Sector) -> Option<&'static str> {
        let folder = self.folder_of(sector);
        let has_official_value = |reached: Sector| {
            Official::of(reached)
                .is_none_or(|official| self.value_in(folder, reached).ok() == Some(official.value))
        };
        let sum = Official::of(sector)?.sum;
        Sector::reachable_from([sector]).into_iter().all(has_official_value).then_some(sum)
    }

    /// There is none where no sum can tell anything.
    fn expectation(&self, slot: &Slot) -> Result<Option<(Official, Expectation)>, Error> {
        // A large file must not be read whole again at each probe.
        if let Some(damage) = slot.damage() {
            return Err(damage.clone());
        }
        let is_exempt =
            self.options.trust_sector_files || matches!(slot.origin, Origin::Embedded(_));
        let Some(official) = Official::of(slot.sector).filter(|_| !is_exempt) else {
            return Ok(None);
        };
        let value = self.sector_value(slot.sector)?;
        Ok(if value != official.value {
            Some((official, Expectation::NotOfficial { value }))
        } else {
            self.due_sum(slot.sector).map(|_| (official, Expectation::Official))
        })
    }

    pub(super) fn check_bytes(&self, slot: &Slot, bytes: &[u8]) -> Result<(), Error> {
        match self.expectation(slot)? {
            Some((official, expected)) => judge(slot, official, expected, Hash::hash(bytes)),
            None => Ok(()),
        }
    }

    /// A large file that has passed is not read again until it changes.
    pub(super) fn check_file(
        &self,
        slot: &Slot,
        path: &Path,
        file: &File,
        stamp: Stamp,
    ) -> Result<(), Error> {
        const PIECE: u64 = 1 << 20;
        let Some((official, expected)) = self.expectation(slot)? else { return Ok(()) };
        let receipt = Receipt::for_file(path, file, &format!("{} {expected:?}", official.sum));
        if receipt.as_ref().is_some_and(Receipt::exists) {
            return Ok(());
        }
        let sum = stamp.read(path, file, |read| {
            let (mut hash, mut piece) = (Hash::new(), vec![0; PIECE.min(stamp.length) as usize]);
            for offset in (0..stamp.length).step_by(PIECE as usize) {
                let piece = &mut piece[..PIECE.min(stamp.length - offset) as usize];
                if !read(offset, piece) {
                    break;
                }
                hash.update(piece);
            }
            hash.finalize()
        })?;
        judge(slot, official, expected, sum)?;
        receipt.inspect(Receipt::keep);
        Ok(())
    }
}

fn judge(
    slot: &Slot,
    official: Official,
    expected: Expectation,
    sum: [u8; 32],
) -> Result<(), Error> {
    let cause = match (expected, in_hexadecimal(sum) == official.sum) {
        (Expectation::Official, false) => "its SHA-256 is not that of the official file, so it is \
                                           damaged or is another sector's; get it again"
            .to_owned(),
        (Expectation::NotOfficial { value }, true) => format!(
            "it is the official file, whose value is {}, but {}.secval gives it {value}; \
             put the official .secval in its place",
            official.value,
            slot.sector.variant()
        ),
        _ => return Ok(()),
    };
    Err(slot.damage.get_or_init(|| Error::damaged(slot.name(), cause)).clone())
}
