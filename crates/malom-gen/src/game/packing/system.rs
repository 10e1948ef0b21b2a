//! Solves a system of equations over bits, in which each equation picks bits that lie close together.

use malom_db::tables::layout::packed::{Equation, Question};

/// One equation of a question, and whether its parity must be odd.
pub(super) type Demand = (Question, u8, bool);

/// A solution of hardly more bits than there are demands. One with no odd parity takes none.
#[inline(always)]
pub(super) fn solve(demands: &[Demand]) -> Vec<u8> {
    if !demands.iter().any(|&(_, _, is_odd)| is_odd) {
        return Vec::new();
    }
    // With no bit to spare, most systems have no solution.
    let mut bytes = (demands.len().div_ceil(8) + 1).max(Equation::BYTES);
    loop {
        match solve_in(demands, bytes) {
            Some(solution) => return solution,
            None => bytes += 1,
        }
    }
}

/// Gaussian elimination. Each equation is reduced until its first bit is no other's first.
#[inline(always)]
fn solve_in(demands: &[Demand], bytes: usize) -> Option<Vec<u8>> {
    let (mut rows, mut parities) = (vec![0_u128; 8 * bytes], vec![false; 8 * bytes]);
    for &(question, number, mut is_odd) in demands {
        let Equation { first_byte, mut bits } = question.equation(number, bytes);
        let mut first = 8 * first_byte;
        while bits != 0 {
            first += bits.trailing_zeros() as usize;
            bits >>= bits.trailing_zeros();
            if rows[first] == 0 {
                (rows[first], parities[first], is_odd) = (bits, is_odd, false);
                break;
            }
            (bits, is_odd) = (bits ^ rows[first], is_odd ^ parities[first]);
        }
        // Nothing is left of it, and nothing is not odd.
        if is_odd {
            return None;
        }
    }
    let (mut solution, mut window) = (vec![0; bytes], 0_u128);
    for first in (0..8 * bytes).rev() {
        window <<= 1;
        let bit = parities[first] ^ ((window & rows[first]).count_ones() % 2 == 1);
        window |= u128::from(bit);
        solution[first / 8] |= u8::from(bit) << (first % 8);
    }
    Some(solution)
}

#[cfg(test)]
#[test]
fn any_answers_come_back_from_a_bit_each() {
    use malom_db::tables::layout::packed::{Block, Guess};

    let mut rng = fastrand::Rng::with_seed(1);
    for count in [1, 2, 100, 127, 128, 129, 1000, 8000] {
        let demands =
            Vec::from_iter((0..count).map(|it| (Question::new(it, 0), 0, it == 0 || rng.bool())));
        let block = Block { filter: &[], corrections: &solve(&demands) };
        assert!(8 * block.corrections.len() <= 128 + count as usize * 101 / 100, "{count}");
        for (question, _, is_odd) in demands {
            assert_eq!(block.answer(question, Guess::of(-1)), is_odd);
        }
    }
}
