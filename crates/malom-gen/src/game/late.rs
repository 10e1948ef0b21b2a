//! The wins and losses that take the last plies of a move limit.
//!
//! A plane holds for a clock of 0. The search past a ban comes to positions with a clock of 1 or 2,
//! where these are draws.

use super::{
    board::{Board, Goal},
    plane::{Plane, set_bit},
};

/// The most that the clock is when the last ban is gone.
pub(super) const LATE_PLIES: u16 = 2;

/// For each goal's plane. From the top, an item has its row, its colouring and its plies to spare.
#[derive(Default)]
pub(super) struct LateList([Vec<u64>; 2]);

fn key(row: u32, colouring: usize) -> u64 {
    u64::from(row) << 32 | (colouring as u64) << 8
}

impl LateList {
    pub(super) fn add(&mut self, goal: Goal, boards: &[Board], to_spare: u16) {
        for board in boards {
            let (row, colourings) = board.places();
            self.0[goal as usize].extend(colourings.map(|it| key(row, it) | u64::from(to_spare)));
        }
    }

    /// Lets the defender hold in all of its losses.
    pub(super) fn take_back_losses(&self, holds: &mut Plane) {
        let width = holds.width;
        for &item in &self.0[Goal::Hold as usize] {
            let row = &mut holds.vectors_mut()[(item >> 32) as usize * width..];
            set_bit(row, item as u32 as usize >> 8, true);
        }
    }

    pub(super) fn into_sorted(mut self) -> [Vec<u64>; 2] {
        self.0.iter_mut().for_each(|list| list.sort_unstable());
        self.0
    }
}

/// Whether that clock draws what the plane of a sorted list has as decided.
pub(super) fn is_too_late(list: &[u64], row: u32, colouring: usize, clock: u16) -> bool {
    let key = key(row, colouring);
    list.get(list.partition_point(|&item| item < key)).is_some_and(|it| it - key < clock.into())
}
