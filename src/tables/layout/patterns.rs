//! What the model sees of a position: the stones on eleven overlapping parts of the board.

use std::{fmt, sync::OnceLock};

use super::{Symmetry, squares};

/// A side of the board, a corner, the outer ring and the middle ring. The parts are their images.
const SHAPES: [u32; 4] = [0x83_8383, 0x07_0707, 0x00_00ff, 0x00_ff00];

/// The parts of the board.
pub const PATTERNS: usize = 11;
/// The ways to fill a shape, where those that are images of each other count once.
pub const WEIGHTS: usize = 12_600;

/// For each part, its shape's first code plus its content as a number in base 3. The other lanes
/// are padding.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Features([u16; 16]);

impl Features {
    /// The sum, lane by lane.
    #[inline(always)]
    pub fn plus(self, other: Features) -> Features {
        Features(std::array::from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }
}

/// Turns stones into the numbers of the model's weights.
pub struct Patterns {
    /// The squares of each part.
    pub parts: Vec<u32>,
    empty_board: Features,
    /// What the stones on each ring add. Those of the side to move add it twice.
    by_ring: Box<[[Features; 256]; 3]>,
    weight_numbers: Box<[u16; 1 << 16]>,
}

impl Patterns {
    /// They are worked out at the first call.
    #[inline]
    pub fn get() -> &'static Patterns {
        static PATTERNS: OnceLock<Patterns> = OnceLock::new();
        PATTERNS.get_or_init(Patterns::new)
    }

    fn new() -> Patterns {
        let mut patterns = Patterns {
            parts: Vec::new(),
            empty_board: Features::default(),
            by_ring: Box::new([[Features::default(); 256]; 3]),
            weight_numbers: vec![0; 1 << 16].try_into().expect("the length is right"),
        };
        let (mut parts, mut codes, mut weights) = (Vec::new(), 0, 0);
        for shape in SHAPES {
            for symmetry in Symmetry::all() {
                let part = symmetry.apply(shape);
                if !parts.contains(&part) {
                    patterns.empty_board.0[parts.len()] = codes as u16;
                    for square in squares(shape) {
                        let image = symmetry.apply(square).trailing_zeros() as usize;
                        patterns.by_ring[image / 8][1 << (image % 8)].0[parts.len()] =
                            digit_of(shape, square);
                    }
                    parts.push(part);
                }
            }
            for (content, smallest) in smallest_images(shape).into_iter().enumerate() {
                let numbers = &mut patterns.weight_numbers[codes..];
                if usize::from(smallest) == content {
                    numbers[content] = weights;
                    weights += 1;
                } else {
                    numbers[content] = numbers[usize::from(smallest)];
                }
            }
            codes += 3_usize.pow(shape.count_ones());
        }
        for ring in patterns.by_ring.iter_mut() {
            for stones in 1..ring.len() {
                let others = stones & (stones - 1);
                ring[stones] = ring[others].plus(ring[stones ^ others]);
            }
        }
        assert_eq!((parts.len(), usize::from(weights)), (PATTERNS, WEIGHTS));
        Patterns { parts, ..patterns }
    }

    /// What one stone adds.
    #[inline(always)]
    pub fn of_square(&self, square: u32) -> Features {
        let bit = square.trailing_zeros() as usize;
        self.by_ring[bit / 8][1 << (bit % 8)]
    }

    /// Those of a board on which the side to move has the stones of `mover`.
    #[inline(always)]
    pub fn of_board(&self, occupied: u32, mover: u32) -> Features {
        self.empty_board.plus(self.of_stones(occupied)).plus(self.of_stones(mover))
    }

    #[inline(always)]
    fn of_stones(&self, stones: u32) -> Features {
        let ring = |ring: usize| self.by_ring[ring][usize::from(stones.to_le_bytes()[ring])];
        ring(0).plus(ring(1)).plus(ring(2))
    }

    /// The number of the weight for a part. It is below [`WEIGHTS`].
    #[inline(always)]
    pub fn weight_number(&self, features: &Features, part: usize) -> usize {
        self.weight_numbers[usize::from(features.0[part])].into()
    }
}

pub(super) fn digit_of(shape: u32, square: u32) -> u16 {
    3_u16.pow((shape & (square - 1)).count_ones())
}

/// For each content of a shape, its smallest image under the symmetries that keep the shape.
pub(super) fn smallest_images(shape: u32) -> Vec<u16> {
    let mut smallest = vec![u16::MAX; 3_usize.pow(shape.count_ones())];
    for symmetry in Symmetry::all().filter(|symmetry| symmetry.apply(shape) == shape) {
        let mut images = vec![0];
        for square in squares(shape) {
            let (digit, known) = (digit_of(shape, symmetry.apply(square)), images.len());
            images.extend_from_within(..);
            images.extend_from_within(..known);
            images[known..].iter_mut().for_each(|image| *image += digit);
            images[2 * known..].iter_mut().for_each(|image| *image += digit);
        }
        for (smallest, image) in smallest.iter_mut().zip(images) {
            *smallest = image.min(*smallest);
        }
    }
    smallest
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns").finish_non_exhaustive()
    }
}

#[cfg(test)]
#[test]
fn symmetric_boards_have_the_same_weights() {
    let (patterns, mut rng) = (Patterns::get(), fastrand::Rng::with_seed(1));
    let weights = |occupied, mover| {
        let features = patterns.of_board(occupied, mover);
        let mut numbers: [_; PATTERNS] =
            std::array::from_fn(|part| patterns.weight_number(&features, part));
        numbers.sort_unstable();
        numbers
    };
    for _ in 0..200 {
        let occupied = rng.u32(1..1 << 24);
        let mover = occupied & rng.u32(..);
        for symmetry in Symmetry::all() {
            let image = weights(symmetry.apply(occupied), symmetry.apply(mover));
            assert_eq!(image, weights(occupied, mover));
        }
        let lowest = occupied & occupied.wrapping_neg();
        assert_ne!(weights(occupied, mover ^ lowest), weights(occupied, mover));
    }
}
