//! The outcomes and distances that have been decoded, within a bound, for all threads.

use foldhash::fast::FixedState;
use quick_cache::{Weighter, sync::Cache};

use super::{distance_file::DistanceFile, file::TableFile, layout::Model};
use crate::{
    error::Error,
    game::{Outcome, Position, Sector},
};

/// About what the cache and the allocator add to each unit.
const BOOKKEEPING: u64 = 96;
const USUAL_WEIGHT: u64 = BOOKKEEPING + 32;

/// What is decoded in one go, by its number in its file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Piece {
    /// Its outcomes take two bits each.
    Unit(u32),
    /// Its wins take a word each: the number, and below it 16 bits for the distance.
    BlockOfWins(u32),
}

/// The first `count` items of a piece.
#[derive(Clone)]
struct Decoded {
    words: std::sync::Arc<[u64]>,
    count: u32,
}

impl Decoded {
    fn outcome(&self, place: u32) -> Option<Outcome> {
        let word = self.words.get(place as usize / 32).filter(|_| place < self.count)?;
        Some(Outcome::from_sign((word >> (2 * (place % 32)) & 3) as i8 - 1))
    }

    fn reaches(&self, number: u64) -> bool {
        self.words.last().is_some_and(|win| win >> 16 >= number)
    }

    fn distance(&self, number: u64) -> Option<u32> {
        let place = self.words.binary_search_by_key(&number, |win| win >> 16).ok()?;
        Some(u32::from(self.words[place] as u16))
    }
}

#[derive(Clone)]
struct ByBytes;

impl<K> Weighter<K, Decoded> for ByBytes {
    fn weight(&self, _: &K, decoded: &Decoded) -> u64 {
        BOOKKEEPING + size_of_val(&*decoded.words) as u64
    }
}

pub(super) struct DecodedCache(Cache<(Sector, Piece), Decoded, ByBytes, FixedState>);

impl DecodedCache {
    pub(super) fn new(bytes: u64) -> DecodedCache {
        let units = (bytes / USUAL_WEIGHT).clamp(1, 1 << 26) as usize;
        DecodedCache(Cache::with(units, bytes, ByBytes, FixedState::default(), Default::default()))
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
        let key = (file.header.sector, Piece::Unit(unit));
        // Most units are asked once, so the first time decodes no more than it must.
        let wanted = match self.0.get(&key).map(|decoded| decoded.outcome(place)) {
            Some(Some(outcome)) => return Ok(outcome),
            Some(None) => length,
            None => place + 1,
        };
        let (mut words, mut count) = (vec![0; wanted.div_ceil(32) as usize], 0);
        file.decode(&mut Default::default(), model, unit, wanted, |_, _, outcome| {
            words[count as usize / 32] |= ((outcome as i8 + 1) as u64) << (2 * (count % 32));
            count += 1;
        })?;
        let decoded = Decoded { words: words.into(), count };
        let outcome = decoded.outcome(place).expect("the position is in its unit");
        self.0.insert(key, decoded);
        Ok(outcome)
    }

    /// The distance of a position of the file's sector, if that is one of its long wins. A search
    /// among flying sides asks the same few blocks thousands of times.
    pub(super) fn long_win(
        &self,
        file: &DistanceFile,
        position: &Position,
    ) -> Result<Option<u32>, Error> {
        let Some((block, number)) = file.place_of(position) else { return Ok(None) };
        let key = (file.sector(), Piece::BlockOfWins(block as u32));
        let last_wanted = match self.0.get(&key) {
            Some(wins) if wins.reaches(number) || wins.count == file.wins_in(block) => {
                return Ok(wins.distance(number));
            }
            Some(_) => u64::MAX,
            None => number,
        };
        let mut words = Vec::with_capacity(file.wins_in(block) as usize);
        file.visit(block, last_wanted, |number, plies| {
            words.push(number << 16 | u64::from(plies));
        })?;
        let wins = Decoded { count: words.len() as u32, words: words.into() };
        let distance = wins.distance(number);
        self.0.insert(key, wins);
        Ok(distance)
    }
}
