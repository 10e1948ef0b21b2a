//! A stretch of a row's colourings, in runs that lie in one vector each.

use std::{iter, ops::Range, sync::LazyLock};

use malom_db::tables::layout::Numbering;

use super::cpu::LANE_SLOTS;

/// Colourings that differ only in their lowest [`LANE_SLOTS`] bits.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// Their other bits.
    pub(super) vector: usize,
    pub(super) lanes: &'static [u8],
}

/// Ascending, by their number of bits.
static LANES: LazyLock<[Vec<u8>; LANE_SLOTS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|bits| {
        (0..=u8::MAX).filter(|it| it.count_ones() as usize == bits).collect()
    })
});

/// Those of these places of a row, in order.
#[inline(always)]
pub(super) fn runs(numbering: &Numbering, places: Range<u32>) -> impl Iterator<Item = Run> {
    let (all_lanes, mut first) = (&*LANES, numbering.colouring_at(places.start));
    let mut skipped =
        all_lanes[(first as u8).count_ones() as usize].partition_point(|&it| it < first as u8);
    let mut left = places.len();
    iter::from_fn(
        #[inline(always)]
        move || {
            let lanes = &all_lanes[(first as u8).count_ones() as usize][skipped..];
            let run = Run { vector: first >> LANE_SLOTS, lanes: &lanes[..left.min(lanes.len())] };
            first = Numbering::next_colouring(
                run.vector << LANE_SLOTS | usize::from(*run.lanes.last()?),
            );
            (skipped, left) = (0, left - run.lanes.len());
            Some(run)
        },
    )
}

#[cfg(test)]
#[test]
fn they_are_the_colourings_of_the_format() {
    let mut rng = fastrand::Rng::with_seed(1);
    for name in ["std_0_0_9_9", "std_0_1_9_8", "std_3_3_0_0", "std_3_9_0_0", "mora_12_7_0_0"] {
        let numbering = Numbering::of(name.parse().unwrap());
        for _ in 0..20 {
            let start = rng.u32(..numbering.row_length);
            let places = start..numbering.row_length.min(start + rng.u32(1..600));
            let found = runs(&numbering, places.clone()).flat_map(|run| {
                run.lanes.iter().map(move |&lane| run.vector << 8 | usize::from(lane))
            });
            assert!(found.eq(places.map(|place| numbering.colouring_at(place))), "{name}");
        }
    }
}
