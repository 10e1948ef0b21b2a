//! What lookups and searches have found out about outcomes, within a bound, for all threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use once_cell::race::OnceBox;

use crate::game::{Outcome, Position, random::mixed};

/// More would hardly spare a lookup.
const MOST_BYTES: u64 = 16 << 20;
/// Places are made so many at a time, so that a few probes touch little memory.
const PAGE: usize = 2048;

/// A place holds a whole position and its bounds in one word. So it never answers for another
/// position, and needs no lock.
pub(super) struct Memo(Box<[OnceBox<[AtomicU64; PAGE]>]>);

/// Never 0, because a side has stones.
fn key(position: &Position) -> u64 {
    let [own, others] = position.counts.in_hand().map(u64::from);
    u64::from(position.mover) << 32 | u64::from(position.opponent) << 8 | own << 4 | others
}

impl Memo {
    pub(super) fn new(bytes: u64) -> Memo {
        let pages = bytes.min(MOST_BYTES) as usize / size_of::<[AtomicU64; PAGE]>();
        Memo((0..pages.max(1)).map(|_| OnceBox::new()).collect())
    }

    fn place(&self, key: u64) -> &AtomicU64 {
        let hash = mixed(key);
        let page = &self.0[(((hash >> 32) * self.0.len() as u64) >> 32) as usize];
        let page = page.get_or_init(|| Box::new([const { AtomicU64::new(0) }; PAGE]));
        // Positions with stones in hand take long searches, so the many others must not oust them.
        let has_hands = key as u8 != 0;
        &page[(hash as usize % PAGE) & !1 | usize::from(has_hands)]
    }

    /// The least and the most that the outcome can be.
    pub(super) fn get(&self, position: &Position) -> Option<[Outcome; 2]> {
        let key = key(position);
        let word = self.place(key).load(Relaxed);
        let bound = |shift: u32| Outcome::from_sign((word >> shift & 3) as i8 - 1);
        (word >> 4 == key).then(|| [bound(2), bound(0)])
    }

    pub(super) fn set(&self, position: &Position, bounds: [Outcome; 2]) {
        let (key, [least, most]) = (key(position), bounds.map(|bound| (bound as i8 + 1) as u64));
        self.place(key).store(key << 4 | least << 2 | most, Relaxed);
    }

    pub(super) fn clear(&self) {
        for page in self.0.iter().filter_map(OnceBox::get) {
            page.iter().for_each(|place| place.store(0, Relaxed));
        }
    }
}
