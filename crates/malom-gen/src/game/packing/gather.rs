//! Reads the folder, and works out the keys of each ladder.
//!
//! With empty hands that takes the solver's planes, because the tables do not say what a position's
//! removals are worth.

use std::{cell::RefCell, ops::Range};

use malom_db::{
    Database, Outcome, Sector,
    tables::layout::{Numbering, Rows, colouring, stones_of},
};
use rayon::prelude::*;

use super::{
    keys::{Keys, outcome_code, win_record},
    plan::{LadderId, Planned, Subject, table_of},
    work::Work,
};
use crate::{
    Error, ErrorKind,
    game::{
        board::Goal,
        cpu::{Cpu, Vector},
        outcomes::Outcomes,
        plane::{Plane, row_of_counts, set_bit},
        stage::Stage,
        sweep::{Leading, Sweeper},
    },
};

/// A thread takes so many rows at a time. It is even, so that their half bytes fill whole ones.
const ROWS_IN_SHARE: usize = 128;

pub(super) struct Gatherer<'a, C> {
    pub(super) sweeper: Sweeper<'a, C>,
    pub(super) tables: &'a Database,
    pub(super) work: &'a Work,
    pub(super) plan: &'a [Planned],
    /// The ladders that lack their keys.
    pub(super) wanted: &'a [LadderId],
}

/// Tells the one among a position's copies that a reader looks up.
fn least_copies(occupied: u32) -> impl Fn(usize) -> bool {
    let symmetries = Vec::from_iter(Numbering::symmetries_of(occupied));
    move |own| {
        let mut images = symmetries.iter().map(|it| it.apply(stones_of(occupied, own)));
        images.all(|image| colouring(occupied, image) >= own)
    }
}

#[inline(always)]
fn outcome_of([loss, win]: [bool; 2]) -> Outcome {
    [Outcome::Loss, Outcome::Draw, Outcome::Win][usize::from(!loss) + usize::from(win)]
}

impl<'a, C: Cpu> Gatherer<'a, C> {
    pub(super) fn gather(&self) -> Result<(), Error> {
        let is_ending = |sector: &Sector| sector.in_hand() == [0, 0];
        let (endings, others): (Vec<LadderId>, Vec<_>) = self
            .wanted
            .iter()
            .partition(|id| id.subject == Subject::Outcomes && is_ending(&id.sector));
        others.par_iter().try_for_each(|&id| match id.subject {
            Subject::Outcomes => self.copy_table(id),
            Subject::Distances => self.copy_wins(id),
        })?;

        let stones = |sector: Sector| sector.on_board().iter().sum::<u8>();
        let Some(most) = endings.iter().map(|id| stones(id.sector)).max() else { return Ok(()) };
        let sectors = self.plan.iter().map(|it| it.sector).filter(is_ending);
        // With empty hands, a stage is made from the one before it alone.
        let earlier = RefCell::new([None, None]);
        for stage in Stage::groups_of(sectors.filter(|&it| stones(it) <= most)).iter().flatten() {
            let take = |_, goal: Goal| Ok(earlier.borrow_mut()[goal as usize].take());
            let [wins, holds] = Goal::BOTH.map(|goal| self.sweeper.by_restart(stage, goal, &take));
            let by_removal = [wins?, holds?];
            let planes = self.planes_of(stage, &by_removal)?;
            for &id in endings.iter().filter(|id| stage.sectors.contains(&id.sector)) {
                self.save_outcomes(id, [&planes, &by_removal])?;
            }
            earlier.replace(planes.map(Some));
        }
        Ok(())
    }

    /// The stored tables are read. The others are a turn away from those.
    fn planes_of(&self, stage: &Stage, by_removal: &[Plane; 2]) -> Result<[Plane<'a>; 2], Error> {
        let (Sweeper { cpu, pool, watch, .. }, stones) = (&self.sweeper, stage.id.stones());
        let tables = stage.sectors.iter().map(|&it| Ok((it, table_of(self.tables, it)?)));
        let (stored, searched): (Vec<_>, Vec<_>) =
            tables.collect::<Result<Vec<_>, Error>>()?.into_iter().partition(|it| it.1.is_stored());
        let [mut wins, mut holds] = [pool.plane(stones)?, pool.plane(stones)?];
        let (width, every_slot) = (wins.width, (1 << stones) - 1);
        let [win_shares, hold_shares] = [&mut wins, &mut holds]
            .map(|it| it.vectors_mut().par_chunks_mut(ROWS_IN_SHARE * width));
        win_shares.zip(hold_shares).enumerate().try_for_each(|(share, (wins, holds))| {
            watch.check()?;
            wins.fill(Vector::NONE);
            holds.fill(Vector::NONE);
            let first = share * ROWS_IN_SHARE;
            let rows = first as u32..(first + wins.len() / width) as u32;
            for (_, table) in &stored {
                let mut enter = |row: u32, colouring: usize, outcome| {
                    let start = (row as usize - first) * width;
                    set_bit(&mut wins[start..], colouring, outcome == Outcome::Win);
                    set_bit(&mut holds[start..], colouring ^ every_slot, outcome != Outcome::Loss);
                };
                cpu.run(
                    #[inline(always)]
                    || table.each_outcome(rows.clone(), &mut enter),
                )?;
            }
            Ok::<_, Error>(())
        })?;
        if searched.is_empty() {
            return Ok([wins, holds]);
        }

        for goal in Goal::BOTH {
            let attacker = usize::from(!goal.colour());
            let has =
                |count| searched.iter().any(|it| u32::from(it.0.on_board()[attacker]) == count);
            let open = row_of_counts(stones, has);
            let (plane, other) =
                if goal == Goal::Win { (&mut wins, &holds) } else { (&mut holds, &wins) };
            self.sweeper.each_row::<()>(
                plane,
                #[inline(always)]
                |work, row, _| {
                    let mut new = std::mem::take(&mut work.spare);
                    new.copy_from_slice(by_removal[goal as usize].row(work.number));
                    work.plan_slides(Leading::Quiet(other));
                    work.add_steps(goal, Leading::Quiet(other), &mut new);
                    self.sweeper.finish_row(&mut new, None, &open);
                    row.iter_mut().zip(&new).for_each(|(old, &new)| *old = cpu.or(*old, new));
                    work.spare = new;
                },
            )?;
        }
        Ok([wins, holds])
    }

    /// Saves the half bytes that `codes` gives for each share of rows, which are one for each number.
    fn save_codes(
        &self,
        id: LadderId,
        codes: impl Fn(Range<u32>, &mut Vec<u8>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let numbering = Numbering::of(id.sector);
        let rows = Rows::get().count(numbering.stones) as usize;
        let mut piece = vec![0; id.positions().div_ceil(2) as usize];
        let shares = piece.par_chunks_mut(ROWS_IN_SHARE / 2 * numbering.row_length as usize);
        shares.enumerate().try_for_each(|(share, bytes)| {
            self.sweeper.watch.check()?;
            let (first, mut halves) = (share * ROWS_IN_SHARE, Vec::with_capacity(2 * bytes.len()));
            codes(first as u32..rows.min(first + ROWS_IN_SHARE) as u32, &mut halves)?;
            halves.resize(2 * bytes.len(), 0);
            for (byte, [low, high]) in bytes.iter_mut().zip(halves.as_chunks().0) {
                *byte = low | high << 4;
            }
            Ok::<_, Error>(())
        })?;
        self.save(id, &piece)
    }

    fn save(&self, id: LadderId, piece: &[u8]) -> Result<(), Error> {
        self.work.save(&Keys::piece_name(id), piece)?;
        self.sweeper.watch.advance(super::gathering_cost(id));
        Ok(())
    }

    /// With stones in hand, every position is a key.
    fn copy_table(&self, id: LadderId) -> Result<(), Error> {
        let (table, stones) = (table_of(self.tables, id.sector)?, Numbering::of(id.sector).stones);
        self.save_codes(id, |rows, codes| {
            let occupied = rows.clone().map(|row| Rows::get().occupied(stones, row));
            let is_least = Vec::from_iter(occupied.map(least_copies));
            Ok(table.each_outcome(rows.clone(), |row, colouring, outcome| {
                let is_key = is_least[(row - rows.start) as usize](colouring);
                codes.push(u8::from(is_key) * outcome_code(outcome, Outcome::Loss));
            })?)
        })
    }

    fn save_outcomes(&self, id: LadderId, planes: [&[Plane; 2]; 2]) -> Result<(), Error> {
        let stored =
            self.plan.iter().find(|it| it.sector == id.sector).expect("it is planned").rows;
        let [outcomes, by_removal] = planes.map(|planes| Outcomes::new(id.sector, planes));
        let numbering = outcomes.numbering;
        let colourings =
            Vec::from_iter((0..numbering.row_length).map(|it| numbering.colouring_at(it)));
        self.save_codes(id, |rows, codes| {
            let mut is_sound = true;
            for row in rows {
                let occupied = Rows::get().occupied(numbering.stones, row);
                if !stored.include(occupied) {
                    codes.resize(codes.len() + colourings.len(), 0);
                    continue;
                }
                let (is_least, own, removals) =
                    (least_copies(occupied), outcomes.row(row), by_removal.row(row));
                codes.extend(colourings.iter().map(|&colouring| {
                    let outcome = outcome_of(own.loss_and_win(colouring));
                    let by_removal = outcome_of(removals.loss_and_win(colouring));
                    is_sound &= by_removal <= outcome;
                    u8::from(is_least(colouring)) * outcome_code(outcome, by_removal)
                }));
            }
            let cause =
                "it contradicts the tables that it leads to; `malom verify` tells which is wrong";
            is_sound
                .then_some(())
                .ok_or_else(|| Error::new(ErrorKind::Damaged, id.sector.table_name(), cause))
        })
    }

    /// The keys are the wins that the folder lists.
    fn copy_wins(&self, id: LadderId) -> Result<(), Error> {
        self.sweeper.watch.check()?;
        let (wins, mut records) = (self.tables.long_wins(id.sector)?.known(), Vec::new());
        let copy = |number, plies: u32| records.push(win_record(number, plies as u16));
        wins.expect("it is planned").for_each(copy)?;
        self.save(id, records.as_flattened())
    }
}
