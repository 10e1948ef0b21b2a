//! A block puts a model's guesses right. It holds no position, only the solutions of two systems of
//! equations over bits, so it answers rightly just for the questions that it was made for.

use crate::game::random::mixed;

/// What a model expects of a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The likelier answer.
    pub yes: bool,
    /// The odds for it are about 2 to this power. A wrong guess takes so many bits of the filter.
    pub sureness: u8,
}

impl Guess {
    /// An output of a model that doubles the odds.
    pub const DOUBLING: i32 = 1 << 16;

    /// For the logarithm of the odds for yes, in steps of [`Guess::DOUBLING`].
    #[inline(always)]
    pub fn of(output: i32) -> Guess {
        let sureness = (output.unsigned_abs() / Guess::DOUBLING as u32).min(31) as u8;
        Guess { yes: output >= 0, sureness }
    }
}

/// One question about one position of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question(u64);

impl Question {
    /// That step of the ladder, for the position with that number.
    #[inline(always)]
    pub fn new(number: u64, step: u8) -> Question {
        Question(number << 24 | u64::from(step) << 16)
    }

    /// One of its equations in a system of so many bytes. Those of the filter are numbered from 1,
    /// and that of the corrections is 0.
    #[inline(always)]
    pub fn equation(self, number: u8, bytes: usize) -> Equation {
        // With the size in the hash, a system that has no solution is a new one at the next size.
        let low = mixed(self.0 | u64::from(number) << 8 | u64::from(bytes as u8));
        let high = low.rotate_left(32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let place = (low.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * bytes as u64;
        let first_byte = ((place >> 32) as usize).saturating_sub(Equation::BYTES / 2);
        Equation {
            first_byte: first_byte.min(bytes.saturating_sub(Equation::BYTES)),
            bits: u128::from(high) << 64 | u128::from(low),
        }
    }

    /// The parity of the bits that the equation picks. It is even if there are none.
    #[inline(always)]
    fn parity(self, number: u8, solution: &[u8]) -> bool {
        let Equation { first_byte, bits } = self.equation(number, solution.len());
        let Some(window) = solution[first_byte..].first_chunk() else { return false };
        let picked = u128::from_le_bytes(*window) & bits;
        (picked as u64 ^ (picked >> 64) as u64).count_ones() % 2 == 1
    }
}

/// Picks some bits of a system's solution, all within [`Equation::BYTES`] bytes.
#[derive(Clone, Copy, Debug)]
pub struct Equation {
    /// Where those bytes begin.
    pub first_byte: usize,
    /// The bits that it picks, from the lowest of the first byte.
    pub bits: u128,
}

impl Equation {
    /// Also the least size of a system that is not empty.
    pub const BYTES: usize = 16;
}

/// The two solutions.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    /// It lets every wrong guess pass, and few of the others.
    pub filter: &'a [u8],
    /// For each guess that passes: whether it is wrong.
    pub corrections: &'a [u8],
}

impl Block<'_> {
    /// The size of the checksum that follows the solutions.
    pub const CHECKSUM_BYTES: usize = 4;

    /// It starts from the block's place, so that a sound block in another's place fails it.
    pub fn checksum(solutions: &[u8], front_checksum: u32, number: usize) -> [u8; 4] {
        let mut checksum =
            crc32fast::Hasher::new_with_initial(front_checksum.wrapping_add(number as u32));
        checksum.update(solutions);
        checksum.finalize().to_le_bytes()
    }

    /// Whether the guess passes the filter.
    #[inline(always)]
    pub fn doubts(&self, question: Question, guess: Guess) -> bool {
        // Three at a time, because whether one holds is a toss-up that no processor can foresee.
        let mut first = 1;
        while first <= guess.sureness {
            let mut all_hold = true;
            for number in first..first + 3 {
                all_hold &= (number > guess.sureness) | question.parity(number, self.filter);
            }
            if !all_hold {
                return false;
            }
            first += 3;
        }
        true
    }

    /// The true answer.
    #[inline(always)]
    pub fn answer(&self, question: Question, guess: Guess) -> bool {
        guess.yes ^ (self.doubts(question, guess) && question.parity(0, self.corrections))
    }
}
