//! What a network sees of a position: the stones on some parts of the board, and two tallies.

use std::fmt;

use crate::{
    game::{
        Symmetry, Variant,
        board::{self, ALL_SQUARES},
    },
    tables::layout::{
        patterns::{digit_of, smallest_images},
        squares,
    },
};

const MOST_PARTS: usize = 32;
const MOST_SQUARES: u32 = 9;
/// The values that each tally can take.
const TALLIES: [u16; 2] = [256, 54];
/// The most weights that one position picks.
pub const MOST_INPUTS: usize = TALLIES.len() + MOST_PARTS;

/// For each part, a number in base 3.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Contents([u16; MOST_PARTS]);

/// Turns stones into the numbers of a network's weights.
#[derive(Clone)]
pub struct Inputs {
    variant: Variant,
    shapes: Vec<u32>,
    /// What the stones of a ring add. Those of the side to move add it twice.
    by_ring: Box<[[Contents; 256]; 3]>,
    /// For each part, where its shape begins in `weight_numbers`.
    starts: Vec<u32>,
    weight_numbers: Vec<u16>,
    weights: u16,
}

impl Inputs {
    /// The parts are the images of the shapes. There is none if they are too large or too many.
    pub fn new(variant: Variant, shapes: &[u32]) -> Option<Inputs> {
        let by_ring = vec![[Contents([0; MOST_PARTS]); 256]; 3].try_into().ok()?;
        let mut inputs = Inputs {
            variant,
            shapes: shapes.to_vec(),
            by_ring,
            starts: Vec::new(),
            weight_numbers: Vec::new(),
            weights: TALLIES.iter().sum(),
        };
        for &shape in shapes {
            if shape > ALL_SQUARES || shape.count_ones() > MOST_SQUARES {
                return None;
            }
            inputs.add_parts(shape)?;
            inputs.add_weights(shape)?;
        }
        Some(inputs)
    }

    fn add_parts(&mut self, shape: u32) -> Option<()> {
        let mut images = Vec::new();
        for symmetry in Symmetry::all() {
            if images.contains(&symmetry.apply(shape)) {
                continue;
            }
            images.push(symmetry.apply(shape));
            for square in squares(shape) {
                let image = symmetry.apply(square).trailing_zeros() as usize;
                for stones in (0..256).filter(|stones| stones >> (image % 8) & 1 == 1) {
                    let contents = &mut self.by_ring[image / 8][stones].0;
                    *contents.get_mut(self.starts.len())? += digit_of(shape, square);
                }
            }
            self.starts.push(self.weight_numbers.len() as u32);
        }
        (self.starts.len() <= MOST_PARTS).then_some(())
    }

    fn add_weights(&mut self, shape: u32) -> Option<()> {
        let start = self.weight_numbers.len();
        for (content, smallest) in smallest_images(shape).into_iter().enumerate() {
            if usize::from(smallest) == content {
                self.weight_numbers.push(self.weights);
                self.weights = self.weights.checked_add(1)?;
            } else {
                self.weight_numbers.push(self.weight_numbers[start + usize::from(smallest)]);
            }
        }
        Some(())
    }

    pub(super) fn shapes(&self) -> &[u32] {
        &self.shapes
    }

    /// One more than the largest number that a position can pick.
    pub fn weights(&self) -> usize {
        self.weights.into()
    }

    /// The weights that a position picks. All its images pick the same ones.
    #[inline(always)]
    pub fn of<'a>(
        &self,
        [mover, opponent]: [u32; 2],
        room: &'a mut [u16; MOST_INPUTS],
    ) -> &'a [u16] {
        let mut contents = [0_u16; MOST_PARTS];
        for stones in [mover | opponent, mover] {
            for (by_stones, stones) in self.by_ring.iter().zip(stones.to_le_bytes()) {
                for (content, added) in contents.iter_mut().zip(&by_stones[usize::from(stones)].0) {
                    *content = content.wrapping_add(*added);
                }
            }
        }
        let (tallies, parts) = room.split_at_mut(TALLIES.len());
        tallies.copy_from_slice(&self.tallies(mover, opponent));
        for ((number, content), start) in parts.iter_mut().zip(contents).zip(&self.starts) {
            *number = self.weight_numbers[*start as usize + usize::from(content)];
        }
        &room[..TALLIES.len() + self.starts.len()]
    }

    /// How freely each side moves, and what mills it threatens.
    #[inline(always)]
    fn tallies(&self, mover: u32, opponent: u32) -> [u16; 2] {
        let (variant, empty) = (self.variant, ALL_SQUARES ^ mover ^ opponent);
        let slides = 16 * board::slides(variant, mover, empty).min(15)
            + board::slides(variant, opponent, empty).min(15);
        let own = board::closed_by_slides(variant, mover) & empty;
        let others = board::closed_by_slides(variant, opponent) & empty;
        let out_of_reach = others & !board::neighbours(variant, mover);
        let threats = 18 * own.count_ones().min(2)
            + 6 * others.count_ones().min(2)
            + 2 * out_of_reach.count_ones().min(2)
            + u32::from(own & others != 0);
        [slides as u16, TALLIES[0] + threats as u16]
    }
}

impl fmt::Debug for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inputs").field("shapes", &self.shapes).finish_non_exhaustive()
    }
}
