//! Counts a sector's wins, draws and losses, with symmetric boards counted once.
//!
//! By Burnside's lemma, a row has as many classes of boards as its symmetries leave colourings
//! unchanged on average. So no board needs to be compared with its images.

use malom_db::tables::{
    OutcomeCounts,
    layout::{Numbering, Rows, Symmetry, colouring, squares},
};
use rayon::prelude::*;

use super::{
    cpu::Cpu,
    geometry::{is_symmetric, occupied_in},
    outcomes::Outcomes,
    plane::row_of_counts,
};

const ROWS_AT_A_TIME: usize = 256;

pub(super) fn count(cpu: impl Cpu, outcomes: &Outcomes) -> OutcomeCounts {
    let (numbering, on_board) = (outcomes.numbering, outcomes.sector.on_board());
    // For each plane, the words of a row that have colourings of the sector, and which those are.
    let words = on_board.map(|attacker| {
        let row = row_of_counts(numbering.stones, |count| count == u32::from(attacker));
        let masks = bytemuck::cast_slice::<_, u64>(&row).iter().copied().enumerate();
        Vec::from_iter(masks.filter(|&(_, mask)| mask != 0))
    });
    let rows = Rows::get().count(numbering.stones);
    let shares = (0..rows).into_par_iter().step_by(ROWS_AT_A_TIME).map(|first| {
        cpu.run(
            #[inline(always)]
            || {
                let mut total = [0; 3];
                for row in (first..rows).take(ROWS_AT_A_TIME) {
                    total = sum(total, count_row(outcomes, &words, row));
                }
                total
            },
        )
    });
    let [wins, holds, all] = shares.reduce(|| [0; 3], sum);
    OutcomeCounts { wins, draws: holds - wins, losses: all - holds }
}

#[inline(always)]
fn sum(a: [u64; 3], b: [u64; 3]) -> [u64; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// The classes that are won, those that are not lost, and all.
#[inline(always)]
fn count_row(outcomes: &Outcomes, words: &[Vec<(usize, u64)>; 2], row: u32) -> [u64; 3] {
    let mut unchanged = [0, 0, outcomes.numbering.row_length.into()];
    for ((count, plane), words) in unchanged.iter_mut().zip(outcomes.planes).zip(words) {
        let bits: &[u64] = bytemuck::cast_slice(plane.row(row));
        for &(word, mask) in words {
            *count += u64::from((bits[word] & mask).count_ones());
        }
    }
    if !is_symmetric(outcomes.numbering.stones, row) {
        return unchanged;
    }

    let (occupied, movers) =
        (occupied_in(outcomes.numbering.stones)[row as usize], outcomes.sector.on_board()[0]);
    let (outcomes, mut symmetries) = (outcomes.row(row), 1);
    for symmetry in Numbering::symmetries_of(occupied) {
        for colouring in unchanged_colourings(occupied, symmetry, movers.into()) {
            let [loss, win] = outcomes.loss_and_win(colouring);
            unchanged = sum(unchanged, [win.into(), (!loss).into(), 1]);
        }
        symmetries += 1;
    }
    unchanged.map(|count| count / symmetries)
}

/// They are the unions of the symmetry's cycles.
#[inline(always)]
fn unchanged_colourings(occupied: u32, symmetry: Symmetry, bits: u32) -> Vec<usize> {
    let (mut unions, mut left) = (vec![0_usize], occupied);
    while let Some(mut cycle) = squares(left).next() {
        while symmetry.apply(cycle) != cycle {
            cycle |= symmetry.apply(cycle);
        }
        left ^= cycle;
        let (known, added) = (unions.len(), colouring(occupied, cycle));
        unions.extend_from_within(..);
        unions[known..].iter_mut().for_each(|union| *union |= added);
    }
    unions.retain(|union| union.count_ones() == bits);
    unions
}
