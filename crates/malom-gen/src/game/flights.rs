//! The turns of a side with three stones, which may move to any empty square.
//!
//! A flight is taken apart into lifting a stone and placing it, which is some 37 steps a row in
//! place of 144. The stone may not land where it stood, so the good landings are counted up to two.

use malom_db::tables::layout::colouring;

use super::{
    board::Goal,
    cpu::{Cpu, Vector},
    plane::{Plane, bit, row_of_counts, set_bit},
    sweep::{Leading, Sweeper},
};
use crate::Error;

/// On the board and in hand.
pub(super) const FLYING_STONES: u32 = 3;

impl<'a, C: Cpu> Sweeper<'a, C> {
    /// Where the side to move has that many stones on the board, and reaches its goal by one of
    /// these flights.
    pub(super) fn flights(
        &self,
        goal: Goal,
        turns: Leading,
        on_board: u32,
    ) -> Result<Plane<'a>, Error> {
        let (Leading::Quiet(next) | Leading::Closing(next)) = turns;
        let (cpu, stones, closing) = (self.cpu, next.stones, matches!(turns, Leading::Closing(_)));
        let [one_landing, two_landings] = self.count_turns(goal, turns, stones - 1)?;
        let attacker = if goal.colour() { on_board } else { stones - on_board };
        let flying = row_of_counts(stones, |count| count == attacker);
        self.build(
            stones,
            #[inline(always)]
            |work, row| {
                work.lift(goal.colour(), &one_landing, Vector::NONE, false, row);
                // Where staying put would be a good landing, it takes a second one.
                let staying = next.row(work.number);
                let in_mills =
                    self.geometry.mills.iter().filter(|&mill| mill & !work.occupied == 0);
                for (spare, (&landing, &staying)) in
                    work.spare.iter_mut().zip(row.iter().zip(staying))
                {
                    *spare = if closing { landing } else { cpu.and(landing, staying) };
                }
                for &mill in in_mills {
                    let attacker = if goal.colour() { mill } else { work.occupied ^ mill };
                    let place = colouring(work.occupied, attacker);
                    let good_stay = closing && bit(staying, place);
                    set_bit(&mut work.spare, place, bit(row, place) && !good_stay);
                }
                row.copy_from_slice(&work.spare);
                work.lift(goal.colour(), &two_landings, Vector::NONE, false, row);
                for (vector, &flying) in row.iter_mut().zip(&flying) {
                    *vector = cpu.and(*vector, flying);
                }
            },
        )
    }
}
