//! Numbers the sets of occupied squares, with one number for all the images of a set.

use std::{fmt, sync::OnceLock};

use crate::game::symmetry::{Symmetry, TURNS, turned};

const SQUARES: usize = 24;

/// The rows of all tables. A row holds the positions whose stones stand on the same squares.
///
/// Of the images of a set of squares, the row has the one with the smallest middle ring, then
/// inner ring, then outer ring. The rows with equally many stones are numbered in that order.
pub struct Rows {
    middles: [Middle; 256],
    /// Middle rings that the same turns leave alone share an entry.
    pairs: Vec<Pairs>,
    /// By the number of stones: the first row with each middle ring, and then the number of rows.
    first_rows: [[u32; 257]; SQUARES + 1],
}

#[derive(Clone, Copy, Default)]
struct Middle {
    smallest: u8,
    /// The turns that make it smallest, a bit each.
    turns: u8,
    /// The place in [`Rows::pairs`] for its smallest image.
    pairs: u8,
}

/// The inner and outer rings that go with a middle ring, each pair as `inner << 8 | outer`.
struct Pairs {
    turns: u8,
    /// Ascending, by their number of stones.
    lists: [Vec<u16>; 17],
    /// Each pair's place in its list.
    places: Box<[u16; 1 << 16]>,
}

/// The smallest pair that any of these turns makes, and the symmetry that makes it.
#[inline]
fn smallest_pair(mut turns: u8, outer: u8, inner: u8) -> (u16, Symmetry) {
    let mut best = u32::MAX;
    while turns != 0 {
        let turn = turns.trailing_zeros();
        let [outer, inner] = [outer, inner].map(|ring| u32::from(turned(turn as u8, ring)));
        best = best.min(inner << 16 | outer << 8 | turn << 1);
        best = best.min(outer << 16 | inner << 8 | turn << 1 | 1);
        turns &= turns - 1;
    }
    ((best >> 8) as u16, Symmetry::new(best as u8 >> 1, best & 1 == 1))
}

impl Pairs {
    fn new(turns: u8) -> Pairs {
        let places = vec![0; 1 << 16].try_into().expect("the length is right");
        let mut pairs = Pairs { turns, lists: Default::default(), places };
        for inner in 0..=u8::MAX {
            for outer in inner..=u8::MAX {
                let pair = u16::from_be_bytes([inner, outer]);
                if smallest_pair(turns, outer, inner).0 == pair {
                    let list = &mut pairs.lists[pair.count_ones() as usize];
                    pairs.places[usize::from(pair)] = list.len() as u16;
                    list.push(pair);
                }
            }
        }
        pairs
    }
}

impl Rows {
    /// The numbering, which is worked out at the first call.
    #[inline]
    pub fn get() -> &'static Rows {
        // Without the box, its 26 KB would be part of every program's file.
        static ROWS: OnceLock<Box<Rows>> = OnceLock::new();
        ROWS.get_or_init(|| Box::new(Rows::new()))
    }

    fn new() -> Rows {
        let mut rows = Rows {
            middles: [Middle::default(); 256],
            pairs: Vec::new(),
            first_rows: [[0; 257]; SQUARES + 1],
        };
        for ring in 0..=u8::MAX {
            let smallest = (0..TURNS).fold(ring, |least, turn| least.min(turned(turn, ring)));
            let leads_there = |turn: &u8| turned(*turn, ring) == smallest;
            let turns = (0..TURNS).filter(leads_there).map(|turn| 1 << turn).sum();
            let pairs = if smallest == ring {
                rows.pairs_for(turns)
            } else {
                rows.middles[usize::from(smallest)].pairs
            };
            rows.middles[usize::from(ring)] = Middle { smallest, turns, pairs };
            for stones in 0..=SQUARES {
                let added = rows.list(stones, ring).len() as u32;
                let first_rows = &mut rows.first_rows[stones];
                first_rows[usize::from(ring) + 1] = first_rows[usize::from(ring)] + added;
            }
        }
        rows
    }

    fn pairs_for(&mut self, turns: u8) -> u8 {
        let known = self.pairs.iter().position(|pairs| pairs.turns == turns);
        known.unwrap_or_else(|| {
            self.pairs.push(Pairs::new(turns));
            self.pairs.len() - 1
        }) as u8
    }

    /// The pairs that make a row of that many stones with this middle ring.
    fn list(&self, stones: usize, ring: u8) -> &[u16] {
        let middle = self.middles[usize::from(ring)];
        let lists = &self.pairs[usize::from(middle.pairs)].lists;
        match lists.get(stones.wrapping_sub(ring.count_ones() as usize)) {
            Some(list) if middle.smallest == ring => list,
            _ => &[],
        }
    }

    /// The number of rows with that many stones, of at most 24.
    #[inline]
    pub fn count(&self, stones: u32) -> u32 {
        self.first_rows[stones as usize][256]
    }

    /// The occupied squares of a row, whose number must be below [`Rows::count`].
    #[inline]
    pub fn occupied(&self, stones: u32, row: u32) -> u32 {
        let first_rows = &self.first_rows[stones as usize];
        let ring = first_rows.partition_point(|&first| first <= row) - 1;
        let pair = self.list(stones as usize, ring as u8)[(row - first_rows[ring]) as usize];
        let [inner, outer] = pair.to_be_bytes();
        u32::from_le_bytes([outer, ring as u8, inner, 0])
    }

    /// The row of a set of squares, and a symmetry that takes the set to that row's.
    #[inline]
    pub fn locate(&self, occupied: u32) -> (u32, Symmetry) {
        let [outer, ring, inner, _] = occupied.to_le_bytes();
        let middle = self.middles[usize::from(ring)];
        let (pair, symmetry) = smallest_pair(middle.turns, outer, inner);
        let first = self.first_rows[occupied.count_ones() as usize][usize::from(middle.smallest)];
        let place = self.pairs[usize::from(middle.pairs)].places[usize::from(pair)];
        (first + u32::from(place), symmetry)
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_a_row_for_each_class_of_the_sector_format() {
        let classes = [1, 4, 30, 158, 757, 2830, 8774, 22188, 46879, 82880, 124124, 157668, 170854];
        for (stones, classes) in (0..).zip(classes) {
            assert_eq!([stones, 24 - stones].map(|stones| Rows::get().count(stones)), [classes; 2]);
        }
    }

    #[cfg(feature = "sectors")]
    #[test]
    fn every_image_of_a_row_leads_back_to_it() {
        let rows = Rows::get();
        for stones in 0..=24 {
            for row in (0..rows.count(stones)).step_by(13) {
                let occupied = rows.occupied(stones, row);
                // The images are the C++ reader's, so the two sets of symmetries agree.
                for image in (0..16).map(|operation| crate::sectors::transform(operation, occupied))
                {
                    let (found, symmetry) = rows.locate(image);
                    assert_eq!((found, symmetry.apply(image)), (row, occupied));
                }
            }
        }
    }
}
