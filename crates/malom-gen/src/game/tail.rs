//! The last, long wins are few. They are found one by one, by taking moves back.

use malom_db::tables::layout::squares;
use rayon::prelude::*;

use super::{
    board::{Board, Goal},
    cpu::Cpu,
    geometry::ALL_SQUARES,
    plane::{Plane, bit, word_of},
    sweep::Sweeper,
};
use crate::Error;

/// The positions whose memory is fetched together.
const BATCH: usize = 32;

impl<C: Cpu> Sweeper<'_, C> {
    /// The positions that `boards` decide by one move more: new wins if `goal` is to win, and else
    /// new losses. Some may be there twice. For each goal, `flying` says whether that side flies.
    pub(super) fn step_back(
        &self,
        boards: &[Board],
        goal: Goal,
        flying: [Option<u32>; 2],
        [wins, holds]: &[Plane; 2],
        holds_by_restart: &Plane,
    ) -> Result<Vec<Board>, Error> {
        self.watch.check()?;
        let flies = flying[goal as usize].is_some();
        Ok(self.in_batches(
            boards,
            #[inline(always)]
            |boards| {
                let parents = self.parents(boards, goal, flies);
                if goal == Goal::Win {
                    return self.keep(parents, wins, false);
                }
                let threatened = self.keep(parents, holds, true);
                self.keep(self.without_escape(threatened, flies, wins), holds_by_restart, false)
            },
        ))
    }

    /// `job` must be inlined.
    fn in_batches(
        &self,
        boards: &[Board],
        job: impl Fn(&[Board]) -> Vec<Board> + Sync,
    ) -> Vec<Board> {
        let batch = |boards| {
            self.cpu.run(
                #[inline(always)]
                || job(boards),
            )
        };
        boards.par_chunks(BATCH).flat_map_iter(batch).collect()
    }

    /// Enters new wins or new losses, and drops the boards that are there twice.
    pub(super) fn record(&self, boards: &mut Vec<Board>, goal: Goal, plane: &mut Plane) {
        let value = goal == Goal::Win;
        self.cpu.run(
            #[inline(always)]
            || {
                let mut kept = 0;
                for next in 0..boards.len() {
                    if let Some(soon) = boards.get(next + 16) {
                        let (row, colouring) = soon.place();
                        self.cpu.prefetch(word_of(plane.row(row), colouring));
                    }
                    boards[kept] = boards[next];
                    kept += usize::from(plane.set(boards[next], value));
                }
                boards.truncate(kept);
            },
        );
    }

    /// Where a stone can go from `square`, or can have come from.
    #[inline(always)]
    fn reach(&self, board: Board, flies: bool, square: u32) -> u32 {
        let reach = if flies { ALL_SQUARES } else { self.geometry.variant.neighbours(square) };
        reach & !board.occupied
    }

    /// The positions from which that side's move leads to one of the boards, closing no mill.
    #[inline(always)]
    fn parents(&self, boards: &[Board], mover: Goal, flies: bool) -> Vec<Board> {
        let mut parents = Vec::with_capacity(16 * BATCH);
        for &board in boards {
            let stones = board.stones(mover);
            for to in squares(stones & !self.geometry.variant.mill_points(stones)) {
                for from in squares(self.reach(board, flies, to)) {
                    parents.push(board.toggled(mover, from | to));
                }
            }
        }
        parents
    }

    /// Each board's bit. All are asked for before any is read.
    #[inline(always)]
    fn bits(&self, boards: &[Board], plane: &Plane) -> Vec<bool> {
        let mut places = Vec::with_capacity(boards.len());
        for board in boards {
            let (row, colouring) = board.place();
            self.cpu.prefetch(word_of(plane.row(row), colouring));
            places.push((plane.row(row), colouring));
        }
        let mut bits = vec![false; boards.len()];
        for (found, (row, colouring)) in bits.iter_mut().zip(places) {
            *found = bit(row, colouring);
        }
        bits
    }

    #[inline(always)]
    fn keep(&self, mut boards: Vec<Board>, plane: &Plane, value: bool) -> Vec<Board> {
        let mut kept = 0;
        for (next, bit) in self.bits(&boards, plane).into_iter().enumerate() {
            boards[kept] = boards[next];
            kept += usize::from(bit == value);
        }
        boards.truncate(kept);
        boards
    }

    /// The boards on which the attacker wins after each of the defender's moves that close no mill.
    ///
    /// Most have an escape among their first moves, so each round tries one move of each board.
    #[inline(always)]
    fn without_escape(&self, boards: Vec<Board>, flies: bool, wins: &Plane) -> Vec<Board> {
        // With each board: the stones yet to move, the one that is moving, and its targets.
        let mut open =
            Vec::from_iter(boards.into_iter().map(|board| (board, board.stones(Goal::Hold), 0, 0)));
        let (mut lost, mut children, mut asked) = (Vec::new(), Vec::new(), Vec::new());
        while !open.is_empty() {
            for (board, mut waiting, mut from, mut targets) in open.drain(..) {
                let stones = board.stones(Goal::Hold);
                while targets == 0 && waiting != 0 {
                    from = waiting & waiting.wrapping_neg();
                    waiting ^= from;
                    targets = self.reach(board, flies, from)
                        & !self.geometry.variant.mill_points(stones ^ from);
                }
                match squares(targets).next() {
                    None => lost.push(board),
                    Some(to) => {
                        children.push(board.toggled(Goal::Hold, from | to));
                        asked.push((board, waiting, from, targets ^ to));
                    }
                }
            }
            let attacker_wins = self.bits(&children, wins);
            open.extend(
                asked
                    .drain(..)
                    .zip(attacker_wins)
                    .filter(|&(_, wins)| wins)
                    .map(|(state, _)| state),
            );
            children.clear();
        }
        lost
    }
}
