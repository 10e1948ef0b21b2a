//! Fits a table's model to a sample of its outcomes.
//!
//! The sample is seeded, and the arithmetic is `+`, `-`, `*` and `/` in a fixed order, which every
//! machine rounds alike. So the model, and with it the table, is the same everywhere.

use std::{array, ops::Range};

use malom_db::tables::layout::{
    Features, HIDDEN, LEVELS, Model, Network, PATTERNS, Patterns, Rows, WEIGHTS,
};

use super::{
    colourings::stones_of, cpu::Cpu, geometry::occupied_in, outcomes::Outcomes, watch::Watch,
};
use crate::Error;

/// Samples are drawn this many at a time, so that their memory is fetched together.
const BATCH: usize = 256;
const SAMPLES_OF_A_ROW: usize = 4;
const FASTEST_LEARNING: f32 = 0.05;
/// A stored weight counts in sixteenths.
const WEIGHT_SCALE: f32 = 16.0;
/// The levels for one step in the logarithm of the odds.
const LEVEL_SCALE: f32 = 3.0;

#[derive(Clone, Copy)]
struct Sample {
    features: Features,
    loss_and_win: [bool; 2],
}

/// SplitMix64. It is spelt out, because a library's sequence may change between its versions.
pub(super) struct Sampler(pub(super) u64);

impl Sampler {
    #[inline(always)]
    pub(super) fn below(&mut self, end: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * u64::from(end)) >> 32) as u32
    }
}

/// Shows `each` about that many samples, a batch at a time, with the share that came before them.
#[inline(always)]
fn sample(
    cpu: impl Cpu,
    outcomes: &Outcomes,
    count: u64,
    random: &mut Sampler,
    watch: &Watch,
    mut each: impl FnMut(&[Sample], f32),
) -> Result<(), Error> {
    let (numbering, patterns) = (outcomes.numbering, Patterns::get());
    let colourings =
        Vec::from_iter((0..numbering.row_length).map(|place| numbering.colouring_at(place) as u32));
    let (mut places, mut samples) = (Vec::with_capacity(BATCH), Vec::with_capacity(BATCH));
    let batches = count.div_ceil(BATCH as u64);
    for batch in 0..batches {
        watch.check()?;
        for _ in 0..BATCH / SAMPLES_OF_A_ROW {
            let row = random.below(Rows::get().count(numbering.stones));
            for _ in 0..SAMPLES_OF_A_ROW {
                let colouring = colourings[random.below(numbering.row_length) as usize] as usize;
                outcomes.row(row).prefetch(cpu, colouring);
                let occupied = occupied_in(numbering.stones)[row as usize];
                let features = patterns.of_board(occupied, stones_of(occupied, colouring));
                samples.push(Sample { features, loss_and_win: [false; 2] });
                places.push((row, colouring));
            }
        }
        for (sample, &(row, colouring)) in samples.iter_mut().zip(&places) {
            sample.loss_and_win = outcomes.row(row).loss_and_win(colouring);
        }
        each(&samples, batch as f32 / batches as f32);
        places.clear();
        samples.clear();
    }
    Ok(())
}

/// A [`Network`] in floating point, while it learns.
struct Learner {
    start: [f32; HIDDEN],
    factors: [[f32; HIDDEN]; 2],
    offsets: [f32; 2],
    weights: Vec<[f32; HIDDEN]>,
}

/// `1 / (1 + e^-x)`, with `e^x` as `(1 + x / 256)^256`.
#[inline(always)]
pub(super) fn logistic(x: f32) -> f32 {
    let power = (0..8).fold(1.0 - x.clamp(-16.0, 16.0) / 256.0, |power, _| power * power);
    1.0 / (1.0 + power)
}

impl Learner {
    fn new(random: &mut Sampler) -> Learner {
        // Each sum starts out speaking for or against one answer, and a little for the other.
        let factor = |answer: usize, sum: usize| {
            let size = if sum / 2 % 2 == answer { 1.0 } else { 0.3 };
            if sum % 2 == answer { -size } else { size }
        };
        let mut small = || (random.below(2001) as f32 - 1000.0) / 100_000.0;
        Learner {
            start: [0.3; HIDDEN],
            factors: array::from_fn(|answer| array::from_fn(|sum| factor(answer, sum))),
            offsets: [0.0; 2],
            weights: (0..WEIGHTS).map(|_| array::from_fn(|_| small())).collect(),
        }
    }

    /// One step of gradient descent on the length of the sample's code.
    #[inline(always)]
    fn learn(&mut self, patterns: &Patterns, sample: &Sample, rate: f32) {
        let (mut numbers, mut sums) = ([0; PATTERNS], self.start);
        for (part, number) in numbers.iter_mut().enumerate() {
            *number = patterns.weight_number(&sample.features, part);
            add(&mut sums, &self.weights[*number], 1.0);
        }
        let positive = sums.map(|sum| if sum > 0.0 { sum } else { 0.0 });

        let mut blame = [0.0; HIDDEN];
        for answer in 0..2 {
            let [a, b, c, d, e, f, g, h] =
                array::from_fn(|sum| positive[sum] * self.factors[answer][sum]);
            let said = logistic(self.offsets[answer] + (((a + e) + (c + g)) + ((b + f) + (d + h))));
            // The second answer is not asked after a loss.
            let asked = answer == 0 || !sample.loss_and_win[0];
            let step = (f32::from(sample.loss_and_win[answer]) - said) * rate * f32::from(asked);
            add(&mut blame, &self.factors[answer], step);
            // These take part in every sample, so they must learn far more slowly than a weight.
            add(&mut self.factors[answer], &positive, 0.01 * step);
            self.offsets[answer] += 0.02 * step;
        }
        let blame = array::from_fn(|sum| if sums[sum] > 0.0 { blame[sum] } else { 0.0 });
        add(&mut self.start, &blame, 0.02);
        for number in numbers {
            add(&mut self.weights[number], &blame, 1.0);
        }
    }

    /// The casts saturate.
    fn rounded(&self) -> Network {
        let weight = |weight: f32| (weight * WEIGHT_SCALE).round() as i8;
        let scale = LEVEL_SCALE * Network::LEVEL as f32;
        let middle = (LEVELS / 2) as f32 * Network::LEVEL as f32;
        Network::new(
            self.start.map(weight),
            self.factors
                .map(|factors| factors.map(|it| (it * scale / WEIGHT_SCALE).round() as i16)),
            self.offsets.map(|offset| (offset * scale + middle).round() as i32),
            self.weights.iter().map(|weights| weights.map(weight)),
        )
    }
}

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], added: &[f32; N], factor: f32) {
    for (sum, added) in sums.iter_mut().zip(added) {
        *sum += added * factor;
    }
}

/// For each answer and level, how often it was no and how often yes.
struct Answers([[[u64; 2]; LEVELS]; 2]);

impl Answers {
    #[inline(always)]
    fn add(&mut self, levels: [usize; 2], [loss, win]: [bool; 2]) {
        self.0[0][levels[0]][usize::from(loss)] += 1;
        self.0[1][levels[1]][usize::from(win)] += u64::from(!loss);
    }

    /// A level that the sample seldom met keeps some doubt.
    fn chances(&self) -> [[u16; LEVELS]; 2] {
        let chance = |[no, yes]: [u64; 2]| (((4 * yes + 1) << 16) / (4 * (no + yes) + 2)) as u16;
        self.0.map(|levels| levels.map(chance))
    }
}

/// The model that has no network, and one that has if the sector is large enough to pay for it.
pub(super) fn models(
    cpu: impl Cpu,
    outcomes: &Outcomes,
    watch: &Watch,
) -> Result<Vec<Model>, Error> {
    const WORTH_TRYING: u64 = 8 * Network::BYTES as u64;
    const LESSONS: Range<u64> = 300_000..10_000_000;
    let (positions, patterns, random) =
        (outcomes.numbering.count(), Patterns::get(), &mut Sampler(0));
    let lessons = (positions / 60).clamp(LESSONS.start, LESSONS.end);
    cpu.run(
        #[inline(always)]
        || {
            let mut network = None;
            if positions >= WORTH_TRYING {
                let mut learner = Learner::new(random);
                sample(
                    cpu,
                    outcomes,
                    lessons,
                    random,
                    watch,
                    #[inline(always)]
                    |samples, share| {
                        for sample in samples {
                            learner.learn(patterns, sample, FASTEST_LEARNING * (1.01 - share));
                        }
                    },
                )?;
                network = Some(learner.rounded());
            }

            let [mut plain, mut predicted] = [(); 2].map(|()| Answers([[[0; 2]; LEVELS]; 2]));
            sample(
                cpu,
                outcomes,
                (lessons / 8).min(positions),
                random,
                watch,
                #[inline(always)]
                |samples, _| {
                    for sample in samples {
                        plain.add([0; 2], sample.loss_and_win);
                        if let Some(network) = &network {
                            predicted.add(
                                network.levels(patterns, &sample.features),
                                sample.loss_and_win,
                            );
                        }
                    }
                },
            )?;
            let mut models = vec![Model { network: None, chances: plain.chances() }];
            if network.is_some() {
                models.push(Model { network, chances: predicted.chances() });
            }
            Ok(models)
        },
    )
}
