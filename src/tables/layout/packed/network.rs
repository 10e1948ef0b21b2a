//! A neural network that guesses the answers about a position. Sectors share its large first layer,
//! and each has a small head of its own.
//!
//! A poor guess costs bits, and never makes an answer wrong. The arithmetic is whole numbers that
//! wrap, so every machine guesses alike, and any bytes are safe.

use std::fmt;

use super::{Guess, Inputs, MOST_INPUTS, fields::Fields};
use crate::game::Variant;

/// The sums of the first layer.
pub const SUMS: usize = 64;
/// Those of the second.
pub const HIDDEN: usize = 16;

/// The instructions to run a network with. The results are the same.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_avx2: bool,
}

impl Vectors {
    /// Those that every processor of this kind has, or else the best that this one has.
    pub fn new(portable: bool) -> Vectors {
        #[cfg(target_arch = "x86_64")]
        let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let has_avx2 = false;
        Vectors { has_avx2: has_avx2 && !portable }
    }
}

/// What one input adds to the sums. It fills one line of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weight([i8; SUMS]);

/// The first layer.
#[derive(Clone)]
pub struct Network {
    inputs: Inputs,
    weights: Vec<Weight>,
}

/// The second layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Head {
    /// Where the first layer's sums start.
    pub start: [i16; SUMS],
    /// For each hidden sum, what the positive ones of those are multiplied by.
    pub factors: [[i16; SUMS]; HIDDEN],
    /// What is added to the products.
    pub offsets: [i32; HIDDEN],
}

/// The last layer, for one question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// What the hidden sums are multiplied by.
    pub factors: [i16; HIDDEN],
    /// What is added to the products.
    pub offset: i32,
}

#[inline(always)]
fn products<const N: usize>(offset: i32, values: &[i16; N], factors: &[i16; N]) -> i32 {
    let mut sum = 0_i32;
    for (value, factor) in values.iter().zip(factors) {
        sum = sum.wrapping_add(i32::from(*value) * i32::from(*factor));
    }
    sum.wrapping_add(offset)
}

impl Output {
    /// Without a network, the hidden sums are 0.
    #[inline(always)]
    pub fn guess(&self, hidden: &[i16; HIDDEN]) -> Guess {
        Guess::of(products(self.offset, hidden, &self.factors))
    }
}

impl Network {
    /// The size of a weight in a file: a scale, and half a byte for each sum.
    pub const WEIGHT_BYTES: usize = 1 + SUMS / 2;
    /// A hidden sum is divided by this.
    pub const HIDDEN_DIVISOR: i32 = 256;

    /// Its form in a file. Each weight is a scale and its multiples, from -8 to 7.
    pub fn write(inputs: &Inputs, weights: impl Iterator<Item = (u8, [i8; SUMS])>) -> Vec<u8> {
        let mut bytes = vec![inputs.shapes().len() as u8];
        bytes.extend(inputs.shapes().iter().flat_map(|shape| shape.to_le_bytes()));
        for (scale, multiples) in weights {
            let (low, high) = multiples.split_at(SUMS / 2);
            bytes.push(scale);
            bytes.extend(low.iter().zip(high).map(|(low, high)| (low & 15 | high << 4) as u8));
        }
        bytes
    }

    /// There is none if the bytes are not as many as its shapes take.
    pub fn read(variant: Variant, bytes: &[u8]) -> Option<Network> {
        let mut fields = Fields(bytes);
        let count = fields.u8()?;
        let inputs = Inputs::new(variant, &fields.list(count, Fields::u32)?)?;
        if fields.0.len() != inputs.weights() * Network::WEIGHT_BYTES {
            return None;
        }
        let widened = |[scale, pairs @ ..]: &[u8; Network::WEIGHT_BYTES]| {
            let mut weight = Weight([0; SUMS]);
            let (lows, highs) = weight.0.split_at_mut(SUMS / 2);
            for ((low, high), pair) in lows.iter_mut().zip(highs).zip(pairs) {
                *low = ((pair << 4).cast_signed() >> 4).wrapping_mul(scale.cast_signed());
                *high = (pair.cast_signed() >> 4).wrapping_mul(scale.cast_signed());
            }
            weight
        };
        Some(Network { inputs, weights: fields.0.as_chunks().0.iter().map(widened).collect() })
    }

    /// The hidden sums for the stones of the side to move and of the other side.
    #[allow(unsafe_code)]
    #[inline]
    pub fn hidden(&self, head: &Head, stones: [u32; 2], vectors: Vectors) -> [i16; HIDDEN] {
        #[cfg(target_arch = "x86_64")]
        if vectors.has_avx2 {
            // SAFETY: `Vectors::new` has seen that the processor has these instructions.
            return unsafe { self.hidden_with_avx2(head, stones) };
        }
        let _ = vectors;
        self.hidden_with_any(head, stones)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,popcnt")]
    fn hidden_with_avx2(&self, head: &Head, stones: [u32; 2]) -> [i16; HIDDEN] {
        self.hidden_with_any(head, stones)
    }

    #[inline(always)]
    fn hidden_with_any(&self, head: &Head, stones: [u32; 2]) -> [i16; HIDDEN] {
        let mut sums = head.start;
        for &number in self.inputs.of(stones, &mut [0; MOST_INPUTS]) {
            for (sum, added) in sums.iter_mut().zip(&self.weights[usize::from(number)].0) {
                *sum = sum.wrapping_add(i16::from(*added));
            }
        }
        for sum in &mut sums {
            *sum = (*sum).max(0);
        }
        let mut wide = head.offsets;
        for (wide, factors) in wide.iter_mut().zip(&head.factors) {
            *wide = products(*wide, &sums, factors);
        }
        // A loop of its own, so that it takes vectors and no branch.
        let mut hidden = [0; HIDDEN];
        for (hidden, wide) in hidden.iter_mut().zip(wide) {
            *hidden = (wide.max(0) / Network::HIDDEN_DIVISOR).min(i16::MAX.into()) as i16;
        }
        hidden
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Network").field(&self.inputs).finish()
    }
}
