//! Between stones and colourings, a ring at a time. The instructions for this are slow on many processors.

use malom_db::tables::layout::middle_first;

/// By a ring's occupied squares: the bits that some of them get, and the squares that some bits have.
static TABLES: [[[u8; 256]; 256]; 2] = {
    let (mut tables, mut occupied) = ([[[0; 256]; 256]; 2], 0_usize);
    while occupied < 256 {
        let (mut stones, mut bits) = (0, 0);
        // Counting up within a mask goes through its subsets in the order of their bits.
        while bits < 1 << occupied.count_ones() {
            (tables[0][occupied][stones], tables[1][occupied][bits]) = (bits as u8, stones as u8);
            (stones, bits) = (stones.wrapping_sub(occupied) & occupied, bits + 1);
        }
        occupied += 1;
    }
    tables
};

/// The colouring that has the bits of these stones.
#[inline(always)]
pub(super) fn colouring(occupied: u32, stones: u32) -> usize {
    let [occupied, stones] =
        [middle_first(occupied).to_le_bytes(), middle_first(stones).to_le_bytes()];
    let bits = |ring: usize| {
        usize::from(TABLES[0][usize::from(occupied[ring])][usize::from(stones[ring])])
    };
    (bits(2) << occupied[1].count_ones() | bits(1)) << occupied[0].count_ones() | bits(0)
}

/// The stones whose bits a colouring has.
#[inline(always)]
pub(super) fn stones_of(occupied: u32, mut colouring: usize) -> u32 {
    let mut stones = 0;
    for ring in [8, 16, 0] {
        let occupied = (occupied >> ring) as u8;
        let bits = colouring & ((1 << occupied.count_ones()) - 1);
        stones |= u32::from(TABLES[1][usize::from(occupied)][bits % 256]) << ring;
        colouring >>= occupied.count_ones();
    }
    stones
}

#[cfg(test)]
#[test]
fn they_are_those_of_the_format() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let occupied = rng.u32(..1 << 24);
        let stones = occupied & rng.u32(..);
        let expected = malom_db::tables::layout::colouring(occupied, stones);
        assert_eq!(
            (colouring(occupied, stones), stones_of(occupied, expected)),
            (expected, stones)
        );
    }
}
