//! Chooses the size of a family's network, and trains it on seeded samples of its ladders.

use malom_db::tables::layout::packed::{Front, Inputs, MOST_INPUTS, Network};

use super::{
    keys::{Keys, Summary},
    learner::{HeadLearner, Learner},
};
use crate::{
    Error,
    game::{cpu::Cpu, train::Sampler, watch::Watch},
};

/// The outer and the middle ring, a corner, a side, and two wider corners. A network takes the first
/// few, as far as they pay for their bytes.
const SHAPES: [u32; 6] = [0x00_00ff, 0x00_ff00, 0x07_0707, 0x83_8383, 0x00_078f, 0x05_1f05];
const SURPRISES_FOR_A_BYTE: u64 = 8;
/// With fewer, a ladder does not pay for its head.
const SURPRISES_FOR_A_HEAD: u64 = 20_000;
const MOST_LESSONS: u64 = 170_000_000;
/// So many keys in a row are of one ladder.
const BATCH: usize = 256;
/// The share of the lessons during which the weights are rounded, one after the other.
const ROUNDING: f32 = 0.12;

pub(super) fn pays_for_a_head(ladder: &Summary) -> bool {
    ladder.surprises() >= SURPRISES_FOR_A_HEAD
}

/// How many keys a family with so many surprises learns from.
pub(super) fn lessons(surprises: u64) -> u64 {
    (3 * surprises / 2).min(MOST_LESSONS)
}

/// The bytes of the network, and each ladder's front, with no blocks yet. `cost` is its part of the
/// progress.
pub(super) fn train(
    cpu: impl Cpu,
    (number, ladders): (u8, &[Keys]),
    watch: &Watch,
    cost: u64,
) -> Result<(Vec<u8>, Vec<Front>), Error> {
    let surprises = ladders.iter().map(|keys| keys.summary.surprises()).sum();
    let pays = |inputs: &Inputs| {
        (inputs.weights() * Network::WEIGHT_BYTES) as u64 * SURPRISES_FOR_A_BYTE <= surprises
    };
    let with = |count| Inputs::new(ladders[0].id.sector.variant(), &SHAPES[..count]);
    let inputs = (2..=SHAPES.len()).rev().filter_map(with).find(pays).or_else(|| with(1));
    let inputs = inputs.expect("the format allows these shapes");

    // Large ladders have more to gain, though not in proportion.
    let share = |keys: &Keys| {
        let root = keys.summary.surprises().isqrt();
        (root * root.isqrt()) as u32
    };
    let ends = Vec::from_iter(ladders.iter().map(share).scan(0, |end, share| {
        *end += share;
        Some(*end)
    }));
    let mut heads = Vec::from_iter(ladders.iter().map(|it| HeadLearner::new(&it.summary.answers)));
    let (random, batches) = (&mut Sampler(0), lessons(surprises) / BATCH as u64);
    let (mut learner, mut sample) = (Learner::new(inputs.weights(), random), Vec::new());
    for batch in 0..batches {
        watch.check()?;
        if batch % 256 == 0 {
            watch.advance(256 * cost / batches);
        }
        let left = 1.0 - batch as f32 / batches as f32;
        let rounded = (1.0 - left / ROUNDING) * inputs.weights() as f32;
        learner.round_up_to(rounded as usize);
        let drawn = random.below(ends[ends.len() - 1]);
        let ladder = ends.partition_point(|&end| end <= drawn);
        let (head, pace) = (&mut heads[ladder], (2.0 * left).min(1.0));
        cpu.run(
            #[inline(always)]
            || {
                ladders[ladder].draw(BATCH, random, &mut sample);
                let (mut rooms, mut count) = ([[0; MOST_INPUTS]; BATCH], 0);
                for (key, room) in sample.iter().zip(&mut rooms) {
                    count = inputs.of(key.stones, room).len();
                }
                for (place, key) in sample.iter().enumerate() {
                    for &soon in &rooms[(place + 1) % BATCH][..count] {
                        let weight = std::ptr::from_ref(&learner.weights[usize::from(soon)]);
                        (0..4).for_each(|line| cpu.prefetch(weight.wrapping_byte_add(64 * line)));
                    }
                    learner.learn(head, (&rooms[place][..count], key.label), pace, random);
                }
                head.end_batch(pace);
            },
        );
    }
    learner.round_up_to(inputs.weights());
    let front = |head: &HeadLearner| {
        let (head, outputs) = head.rounded();
        Front { head: Some((number, head)), outputs, spans: Vec::new() }
    };
    Ok((Network::write(&inputs, learner.rounded.into_iter()), heads.iter().map(front).collect()))
}
