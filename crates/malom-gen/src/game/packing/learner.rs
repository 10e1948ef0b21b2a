//! A network and its heads in floating point, while they learn.
//!
//! The arithmetic is `+`, `-`, `*`, `/` and the square root in a fixed order, which every machine
//! rounds alike. So the network, and with it the file, is the same everywhere.

use std::array;

use bytemuck::{Pod, Zeroable};
use malom_db::tables::layout::packed::{Guess, HIDDEN, Head, Network, Output, SUMS};

use super::keys::Label;
use crate::game::train::{Sampler, add, logistic};

/// How fast the first layer learns at most, and how fast a head does.
const WEIGHT_RATE: f32 = 0.15;
const HEAD_RATE: f32 = 0.002;
/// A key with a smaller error is seldom learnt from, and then counts for those passed over.
const SMALL_ERROR: f32 = 0.2;
/// A stored weight counts in these parts of 1, and so does a head's factor.
const WEIGHT_STEPS: f32 = 32.0;
const FACTOR_STEPS: f32 = 2048.0;
/// The largest scale of a weight, whose multiples must fit a byte.
const LARGEST_SCALE: u8 = 16;

#[inline(always)]
fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        lanes = array::from_fn(|lane| lanes[lane] + one[lane] * other[lane]);
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// Evenly between `-most` and `most`.
fn spread(random: &mut Sampler, most: f32) -> f32 {
    (random.below(2001) as f32 - 1000.0) / 1000.0 * most
}

/// The output that always guesses by these counts of no and of yes.
pub(super) fn plain_output([no, yes]: [u64; 2]) -> Output {
    let doublings = ((no.max(yes) + 1) / (no.min(yes) + 1)).ilog2().min(31) as i32;
    let size = doublings * Guess::DOUBLING + Guess::DOUBLING / 2;
    Output { offset: if yes > no { size } else { -size }, ..Output::default() }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Middle {
    start: [f32; SUMS],
    factors: [[f32; HIDDEN]; SUMS],
    offsets: [f32; HIDDEN],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Last {
    factors: [f32; HIDDEN],
    offset: f32,
}

/// A value for each number of a head.
#[derive(Clone)]
struct Layers {
    middle: Box<Middle>,
    last: Vec<Last>,
}

impl Layers {
    fn zeros(questions: usize) -> Layers {
        Layers { middle: Box::new(Middle::zeroed()), last: vec![Last::zeroed(); questions] }
    }

    #[inline(always)]
    fn numbers(&mut self) -> [&mut [f32]; 2] {
        [
            bytemuck::cast_slice_mut(std::slice::from_mut(&mut *self.middle)),
            bytemuck::cast_slice_mut(&mut self.last),
        ]
    }
}

/// One ladder's head. It learns a batch at a time, by the method called Adam.
pub(super) struct HeadLearner {
    values: Layers,
    slopes: Layers,
    mean_slopes: Layers,
    mean_squares: Layers,
    batches: u32,
    /// The share of the mean squares that is still their start of 0.
    unfilled: f32,
}

impl HeadLearner {
    /// All heads start alike, so that they make the same use of the first layer.
    pub(super) fn new(answers: &[[u64; 2]]) -> HeadLearner {
        let (zeros, random) = (Layers::zeros(answers.len()), &mut Sampler(1));
        let mut values = zeros.clone();
        values.middle.offsets.fill(0.1);
        values.middle.factors.as_flattened_mut().fill_with(|| spread(random, 0.3));
        for (last, &answers) in values.last.iter_mut().zip(answers) {
            last.factors.fill_with(|| spread(random, 0.4));
            last.offset = plain_output(answers).offset as f32 / OUTPUT_STEPS;
        }
        let (slopes, mean_slopes) = (zeros.clone(), zeros.clone());
        HeadLearner { values, slopes, mean_slopes, mean_squares: zeros, batches: 0, unfilled: 1.0 }
    }

    #[inline(always)]
    pub(super) fn end_batch(&mut self, pace: f32) {
        (self.batches, self.unfilled) = (self.batches + 1, self.unfilled * 0.995 + 1e-9);
        let warmth = self.batches.min(200) as f32 / 200.0;
        let rate = HEAD_RATE * pace * warmth * (1.0 - self.unfilled).sqrt();
        for layer in 0..2 {
            let [values, slopes, means, squares] =
                [&mut self.values, &mut self.slopes, &mut self.mean_slopes, &mut self.mean_squares]
                    .map(|layers| layers.numbers().into_iter().nth(layer).expect("there are two"));
            for (((value, slope), mean), square) in
                values.iter_mut().zip(slopes).zip(means).zip(squares)
            {
                // The small terms keep unused ones away from subnormal numbers, which are slow.
                *mean += 0.1 * (*slope + 1e-12 - *mean);
                *square += 0.005 * (*slope * *slope + 1e-12 - *square);
                *value += rate * *mean / (square.sqrt() + 1e-3);
                *slope = 0.0;
            }
        }
    }

    /// The casts saturate.
    pub(super) fn rounded(&self) -> (Head, Vec<Output>) {
        const PRODUCT_STEPS: f32 = WEIGHT_STEPS * FACTOR_STEPS;
        const HIDDEN_STEPS: f32 = PRODUCT_STEPS / Network::HIDDEN_DIVISOR as f32;
        let Middle { start, factors, offsets } = &*self.values.middle;
        let head = Head {
            start: start.map(|it| (it * WEIGHT_STEPS).round() as i16),
            factors: array::from_fn(|hidden| {
                factors.map(|factors| (factors[hidden] * FACTOR_STEPS).round() as i16)
            }),
            offsets: offsets.map(|it| (it * PRODUCT_STEPS).round() as i32),
        };
        let output = |last: &Last| Output {
            factors: last.factors.map(|it| (it * OUTPUT_STEPS / HIDDEN_STEPS).round() as i16),
            offset: (last.offset * OUTPUT_STEPS).round() as i32,
        };
        (head, self.values.last.iter().map(output).collect())
    }
}

/// An output while it learns is a natural logarithm.
const OUTPUT_STEPS: f32 = Guess::DOUBLING as f32 * std::f32::consts::LOG2_E;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Weight([f32; SUMS]);

/// The first layer. It learns from each key at once, and a weight the more slowly the more it has learnt.
pub(super) struct Learner {
    pub(super) weights: Vec<Weight>,
    squares: Vec<f32>,
    /// The first weights, in the form of the file. They learn no more.
    pub(super) rounded: Vec<(u8, [i8; SUMS])>,
}

impl Learner {
    pub(super) fn new(weights: usize, random: &mut Sampler) -> Learner {
        let weight = |_| Weight(array::from_fn(|_| spread(random, 0.02)));
        Learner {
            weights: (0..weights).map(weight).collect(),
            squares: vec![0.5; weights],
            rounded: Vec::new(),
        }
    }

    /// Rounds the first so many weights. The others can then learn to make up for that.
    pub(super) fn round_up_to(&mut self, count: usize) {
        for Weight(weight) in &mut self.weights[self.rounded.len()..count] {
            let with_scale = |scale: u8| {
                let step = f32::from(scale) / WEIGHT_STEPS;
                let multiples = weight.map(|it| (it / step).round().clamp(-8.0, 7.0));
                let errors: [f32; SUMS] = array::from_fn(|sum| weight[sum] - step * multiples[sum]);
                (dot(&errors, &errors), scale, multiples)
            };
            let best = (1..=LARGEST_SCALE).map(with_scale).min_by(|a, b| a.0.total_cmp(&b.0));
            let (_, scale, multiples) = best.expect("there is a scale");
            *weight = multiples.map(|it| it * f32::from(scale) / WEIGHT_STEPS);
            self.rounded.push((scale, multiples.map(|it| it as i8)));
        }
    }

    /// One step down the length of the key's code. `pace` falls from 1 to 0 towards the end.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        head: &mut HeadLearner,
        (inputs, label): (&[u16], Label),
        pace: f32,
        random: &mut Sampler,
    ) {
        let (middle, slopes) = (&*head.values.middle, &mut head.slopes);
        let mut sums = middle.start;
        for &input in inputs {
            add(&mut sums, &self.weights[usize::from(input)].0, 1.0);
        }
        // Two in three sums are negative, and count as 0.
        let (mut active, mut count) = ([0; SUMS], 0);
        for (place, &sum) in sums.iter().enumerate() {
            active[count % SUMS] = place as u8;
            count += usize::from(sum > 0.0);
        }
        let active = active[..count].iter().map(|&place| usize::from(place) % SUMS);
        let mut hidden = middle.offsets;
        for place in active.clone() {
            add(&mut hidden, &middle.factors[place], sums[place]);
        }
        let hidden = hidden.map(positive);

        let asked = &head.values.last[..label.asked.into()];
        let error_at = |step: usize| {
            let said = logistic(asked[step].offset + dot(&asked[step].factors, &hidden));
            f32::from(step < label.yeses.into()) - said
        };
        let mut boost = 1.0;
        if let [_] | [_, _] = asked {
            let size = (0..asked.len()).map(|step| error_at(step).abs()).fold(0.0, |a, b| a + b);
            if size < SMALL_ERROR {
                if random.below(1 << 24) as f32 / (1 << 24) as f32 * SMALL_ERROR >= size {
                    return;
                }
                boost = SMALL_ERROR / size;
            }
        }

        let mut blame = [0.0; HIDDEN];
        for (step, (last, slope)) in asked.iter().zip(&mut slopes.last).enumerate() {
            let error = boost * error_at(step);
            add(&mut blame, &last.factors, error);
            add(&mut slope.factors, &hidden, error);
            slope.offset += error;
        }
        let blame = array::from_fn(|place| if hidden[place] > 0.0 { blame[place] } else { 0.0 });
        add(&mut slopes.middle.offsets, &blame, 1.0);
        let mut first_blame = [0.0; SUMS];
        for place in active {
            first_blame[place] = dot(&middle.factors[place], &blame);
            add(&mut slopes.middle.factors[place], &blame, sums[place]);
        }
        add(&mut slopes.middle.start, &first_blame, 1.0);
        let square = dot(&first_blame, &first_blame) / SUMS as f32;
        for input in inputs.iter().map(|&it| usize::from(it)).filter(|&it| it >= self.rounded.len())
        {
            self.squares[input] += square;
            let rate = WEIGHT_RATE * pace / self.squares[input].sqrt();
            add(&mut self.weights[input].0, &first_blame, rate);
        }
    }
}
