//! The units that have been decoded, within a bound, for all threads.

use foldhash::fast::FixedState;
use quick_cache::{Weighter, sync::Cache};

use super::{file::TableFile, layout::Model};
use crate::{
    error::Error,
    game::{Outcome, Sector},
};

/// About what the cache and the allocator add to each unit.
const BOOKKEEPING: u64 = 96;
const USUAL_WEIGHT: u64 = BOOKKEEPING + 32;

/// The outcomes at the start of a unit, at two bits each.
#[derive(Clone)]
struct Decoded {
    words: std::sync::Arc<[u64]>,
    count: u32,
}

impl Decoded {
    fn get(&self, place: u32) -> Option<Outcome> {
        let word = self.words.get(place as usize / 32).filter(|_| place < self.count)?;
        Some(Outcome::from_sign((word >> (2 * (place % 32)) & 3) as i8 - 1))
    }
}

#[derive(Clone)]
struct ByBytes;

impl<K> Weighter<K, Decoded> for ByBytes {
    fn weight(&self, _: &K, decoded: &Decoded) -> u64 {
        BOOKKEEPING + size_of_val(&*decoded.words) as u64
    }
}

pub(super) struct UnitCache(Cache<(Sector, u32), Decoded, ByBytes, FixedState>);

impl UnitCache {
    pub(super) fn new(bytes: u64) -> UnitCache {
        let units = (bytes / USUAL_WEIGHT).clamp(1, 1 << 26) as usize;
        UnitCache(Cache::with(units, bytes, ByBytes, FixedState::default(), Default::default()))
    }

    pub(super) fn clear(&self) {
        self.0.clear();
    }

    /// The outcome of the position with that number.
    pub(super) fn outcome(
        &self,
        file: &TableFile,
        model: &Model,
        number: u64,
    ) -> Result<Outcome, Error> {
        let length = file.header.unit_length;
        let (unit, place) =
            ((number / u64::from(length)) as u32, (number % u64::from(length)) as u32);
        let key = (file.header.sector, unit);
        // Most units are asked once, so the first time decodes no more than it must.
        let wanted = match self.0.get(&key).map(|decoded| decoded.get(place)) {
            Some(Some(outcome)) => return Ok(outcome),
            Some(None) => length,
            None => place + 1,
        };
        let (mut words, mut count) = (vec![0; wanted.div_ceil(32) as usize], 0);
        file.decode(model, unit, wanted, |_, _, outcome| {
            words[count as usize / 32] |= ((outcome as i8 + 1) as u64) << (2 * (count % 32));
            count += 1;
        })?;
        let decoded = Decoded { words: words.into(), count };
        let outcome = decoded.get(place).expect("the position is in its unit");
        self.0.insert(key, decoded);
        Ok(outcome)
    }
}
