//! Makes planes from finished tables, so that nothing is solved twice.

use malom_db::{Database, Outcome, Sector};
use rayon::prelude::*;

use super::{
    board::Goal,
    cpu::{Cpu, Vector},
    plane::{Plane, set_bit},
    solve::{Earlier, Solved},
    stage::{Stage, colourings_of},
    sweep::{Leading, Sweeper},
};
use crate::{Error, folder::table_of};

const ROWS_IN_SHARE: usize = 128;

impl<'a, C: Cpu> Sweeper<'a, C> {
    /// As [`Sweeper::solve`], for a group that has all its tables.
    pub(super) fn recover(
        &self,
        group: &[Stage],
        tables: &Database,
        earlier: Earlier<'a, '_>,
    ) -> Result<Vec<Solved<'a>>, Error> {
        let decoded = group.iter().map(|stage| self.decode(stage, tables));
        let (planes, searched): (Vec<_>, Vec<_>) = decoded.collect::<Result<_, Error>>()?;
        let mut planes = planes.into_flattened();
        for (place, stage) in group.iter().enumerate().filter(|it| !searched[it.0].is_empty()) {
            for goal in Goal::BOTH {
                let after_move = group.len() - 1 - place;
                let places = [2 * place + goal as usize, 2 * after_move + goal.other() as usize];
                let [plane, other] = planes.get_disjoint_mut(places).expect("the goals differ");
                let other = (!stage.moving.is_empty()).then_some(&*other);
                let by_restart = self.by_restart(stage, goal, earlier)?;
                self.fill_in(&searched[place], goal, plane, other, &by_restart)?;
            }
        }
        let mut planes = planes.into_iter();
        Ok(std::iter::from_fn(|| Some(Solved::of([planes.next()?, planes.next()?]))).collect())
    }

    /// The planes with what the stage's tables store, and the sectors whose tables store nothing.
    pub(super) fn decode(
        &self,
        stage: &Stage,
        tables: &Database,
    ) -> Result<([Plane<'a>; 2], Vec<Sector>), Error> {
        let (Sweeper { cpu, pool, watch, .. }, stones) = (self, stage.id.stones());
        let tables = stage.sectors.iter().map(|&it| Ok((it, table_of(tables, it)?)));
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
        Ok(([wins, holds], searched.into_iter().map(|(sector, _)| sector).collect()))
    }

    /// Adds the `searched` sectors, which are a turn away from stored ones. If their stones may move,
    /// that leads into `after_moves`.
    pub(super) fn fill_in(
        &self,
        searched: &[Sector],
        goal: Goal,
        plane: &mut Plane,
        after_moves: Option<&Plane>,
        by_restart: &Plane,
    ) -> Result<(), Error> {
        if searched.is_empty() {
            return Ok(());
        }
        let open = colourings_of(searched, goal);
        self.each_row::<()>(
            plane,
            #[inline(always)]
            |work, row, _| {
                let mut new = std::mem::take(&mut work.spare);
                new.copy_from_slice(by_restart.row(work.number));
                if let Some(turns) = after_moves.map(Leading::Quiet) {
                    work.plan_turns(turns);
                    work.add_steps(goal, turns, &mut new);
                }
                self.finish_row(&mut new, None, &open);
                row.iter_mut().zip(&new).for_each(|(old, &new)| *old = self.cpu.or(*old, new));
                work.spare = new;
            },
        )?;
        Ok(())
    }
}
