//! A stretch of a row's colourings, in runs that lie in one vector each.

use std::{iter, ops::Range, sync::LazyLock};

use malom_db::tables::layout::Numbering;

use super::cpu::{LANE_SLOTS, Vector};

/// Colourings that differ only in their lowest [`LANE_SLOTS`] bits, which are their *lanes*.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// Their other bits.
    pub(super) vector: usize,
    pub(super) length: usize,
    /// It goes on for at least a vector's bytes past the run.
    padded: &'static [u8],
}

impl Run {
    #[inline(always)]
    pub(super) fn lanes(self) -> &'static [u8] {
        &self.padded[..self.length]
    }

    /// The lanes as the bytes of vectors. The last may have some more.
    #[inline(always)]
    pub(super) fn groups(self) -> impl Iterator<Item = Vector> {
        let count = self.length.div_ceil(Vector::BYTES);
        self.padded.as_chunks::<{ Vector::BYTES }>().0[..count].iter().map(|&it| bytemuck::cast(it))
    }
}

/// Ascending, by their number of bits. Each list has its padding.
static LANES: LazyLock<[Vec<u8>; LANE_SLOTS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|bits| {
        let lanes = (0..=u8::MAX).filter(|it| it.count_ones() as usize == bits);
        lanes.chain([u8::MAX; Vector::BYTES]).collect()
    })
});

/// Those of these places of a row, in order.
#[inline(always)]
pub(super) fn runs(numbering: &Numbering, places: Range<u32>) -> impl Iterator<Item = Run> {
    let (all_lanes, mut first) = (&*LANES, numbering.colouring_at(places.start));
    let list_of = |colouring: usize| &all_lanes[(colouring as u8).count_ones() as usize];
    let mut skipped = list_of(first).partition_point(|&lane| lane < first as u8);
    let mut left = places.len();
    iter::from_fn(
        #[inline(always)]
        move || {
            let padded = &list_of(first)[skipped..];
            let length = left.min(padded.len() - Vector::BYTES);
            let run = Run { vector: first >> LANE_SLOTS, length, padded };
            let last = run.vector << LANE_SLOTS | usize::from(*run.lanes().last()?);
            (first, skipped, left) = (Numbering::next_colouring(last), 0, left - length);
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
                run.lanes().iter().map(move |&lane| run.vector << 8 | usize::from(lane))
            });
            assert!(found.eq(places.map(|place| numbering.colouring_at(place))), "{name}");
        }
    }
}
