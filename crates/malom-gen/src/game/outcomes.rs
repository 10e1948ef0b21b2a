//! One sector's outcomes, read from the planes of its stage.

use malom_db::{Outcome, Sector, tables::layout::Numbering};

use super::{
    cpu::{Cpu, LANE_SLOTS, Vector},
    plane::{Plane, bit, word_of},
    runs::Run,
};

/// The outcome that each *pair* stands for: a position's bits in the planes of wins and of holds.
pub(super) const BY_PAIR: [Outcome; 4] =
    [Outcome::Loss, Outcome::Draw, Outcome::Loss, Outcome::Win];

pub(super) struct Outcomes<'a> {
    pub(super) sector: Sector,
    pub(super) numbering: Numbering,
    pub(super) planes: &'a [Plane<'a>; 2],
}

#[derive(Clone, Copy)]
pub(super) struct RowOutcomes<'a> {
    wins: &'a [Vector],
    holds: &'a [Vector],
    every_slot: usize,
}

impl<'a> Outcomes<'a> {
    pub(super) fn new(sector: Sector, planes: &'a [Plane<'a>; 2]) -> Outcomes<'a> {
        Outcomes { sector, numbering: Numbering::of(sector), planes }
    }

    #[inline(always)]
    pub(super) fn row(&self, row: u32) -> RowOutcomes<'a> {
        let [wins, holds] = self.planes;
        RowOutcomes {
            wins: wins.row(row),
            holds: holds.row(row),
            every_slot: (1 << wins.stones) - 1,
        }
    }
}

impl RowOutcomes<'_> {
    /// Whether the side to move loses, and whether it wins. `colouring` has that side's bits.
    #[inline(always)]
    pub(super) fn loss_and_win(self, colouring: usize) -> [bool; 2] {
        // Where it must hold, the attacker is the other side.
        [!bit(self.holds, colouring ^ self.every_slot), bit(self.wins, colouring)]
    }

    #[inline(always)]
    pub(super) fn prefetch(self, cpu: impl Cpu, colouring: usize) {
        cpu.prefetch(word_of(self.holds, colouring ^ self.every_slot));
        cpu.prefetch(word_of(self.wins, colouring));
    }

    /// Writes the places in [`BY_PAIR`] of a run's outcomes. It may write up to a vector's bytes more.
    #[inline(always)]
    pub(super) fn pairs(self, cpu: impl Cpu, run: Run, pairs: &mut [u8]) {
        let wins = self.wins[run.vector];
        let holds = self.holds[run.vector ^ self.every_slot >> LANE_SLOTS];
        let [swapped, one, two] = [self.every_slot as u8, 1, 2].map(Vector::of_bytes);
        for (pairs, lanes) in
            pairs.as_chunks_mut::<{ Vector::BYTES }>().0.iter_mut().zip(run.groups())
        {
            let held = cpu.and(cpu.pick(holds, cpu.xor(lanes, swapped)), one);
            *pairs = bytemuck::cast(cpu.or(cpu.and(cpu.pick(wins, lanes), two), held));
        }
    }
}
