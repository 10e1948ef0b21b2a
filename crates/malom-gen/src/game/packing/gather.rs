//! Reads the folder, and works out the keys of each ladder.
//!
//! With empty hands that takes the solver's planes, because the tables do not say what a position's
//! removals are worth.

use std::{cell::RefCell, ops::Range};

use malom_db::{
    Database, Outcome, Sector,
    tables::layout::{Numbering, Rows, colouring, packed::StoredRows, stones_of},
};
use rayon::prelude::*;

use super::{
    keys::{Keys, outcome_code, win_record},
    plan::{LadderId, Planned, Subject, omits_removals},
    work::Work,
};
use crate::{
    Error, ErrorKind,
    folder::table_of,
    game::{
        board::Goal, cpu::Cpu, outcomes::Outcomes, plane::Plane, scratch::Kind, stage::Stage,
        sweep::Sweeper,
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
        let is_ending = |sector: &Sector| omits_removals(*sector);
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
            let take = |_, kind: Kind| Ok(earlier.borrow_mut()[kind.goal() as usize].take());
            let [wins, holds] = Goal::BOTH.map(|goal| self.sweeper.by_restart(stage, goal, &take));
            let by_removal = [wins?, holds?];
            let (mut planes, searched) = self.sweeper.decode(stage, self.tables)?;
            for goal in Goal::BOTH {
                let [plane, other] = goal.first(planes.each_mut());
                self.sweeper.fill_in(
                    &searched,
                    goal,
                    plane,
                    Some(other),
                    &by_removal[goal as usize],
                )?;
            }
            for &id in endings.iter().filter(|id| stage.sectors.contains(&id.sector)) {
                self.save_outcomes(id, [&planes, &by_removal])?;
            }
            earlier.replace(planes.map(Some));
        }
        Ok(())
    }

    fn stored_rows(&self, id: LadderId) -> StoredRows {
        self.plan.iter().find(|it| it.sector == id.sector).expect("it is planned").rows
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

    /// Every position of the stored rows is a key.
    fn copy_table(&self, id: LadderId) -> Result<(), Error> {
        let (table, stones) = (table_of(self.tables, id.sector)?, Numbering::of(id.sector).stones);
        let stored = self.stored_rows(id);
        self.save_codes(id, |rows, codes| {
            let occupied = rows.clone().map(|row| Rows::get().occupied(stones, row));
            let copies =
                occupied.map(|occupied| (stored.include(occupied), least_copies(occupied)));
            let copies = Vec::from_iter(copies);
            Ok(table.each_outcome(rows.clone(), |row, colouring, outcome| {
                let (is_stored, is_least) = &copies[(row - rows.start) as usize];
                let is_key = *is_stored && is_least(colouring);
                codes.push(u8::from(is_key) * outcome_code(outcome, Outcome::Loss));
            })?)
        })
    }

    fn save_outcomes(&self, id: LadderId, planes: [&[Plane; 2]; 2]) -> Result<(), Error> {
        let stored = self.stored_rows(id);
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
