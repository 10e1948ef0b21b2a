//! Passes over all the rows of a plane, on every core, with one kind of turn each.

use malom_db::tables::layout::{Rows, colouring, squares};
use rayon::prelude::*;

use super::{
    board::{Board, Goal},
    carrier::{Carrier, Step},
    cpu::{Cpu, Vector},
    geometry::{ALL_SQUARES, Geometry},
    plane::{Plane, Pool, pass_cost, set_bit, vectors_in_row},
    watch::Watch,
};
use crate::Error;

/// A thread takes about this many vectors at a time.
const SHARE: usize = 1 << 13;

/// What every pass needs.
pub(super) struct Sweeper<'a, C> {
    pub(super) cpu: C,
    pub(super) geometry: &'a Geometry,
    pub(super) pool: &'a Pool,
    pub(super) watch: &'a Watch<'a>,
}

/// Where the turns of a pass lead.
#[derive(Clone, Copy)]
pub(super) enum Leading<'a> {
    /// Those that close no mill, into the other goal's plane.
    Quiet(&'a Plane<'a>),
    /// Those that close one, into a plane from [`Sweeper::removals`].
    Closing(&'a Plane<'a>),
}

/// The row that a thread is working on.
pub(super) struct RowWork<'a, C> {
    pub(super) number: u32,
    pub(super) occupied: u32,
    /// Room for a row.
    pub(super) spare: Vec<Vector>,
    pub(super) carrier: Carrier<'a, C>,
    geometry: &'a Geometry,
    pub(super) steps: Vec<Step>,
}

impl<'a, C: Cpu> Sweeper<'a, C> {
    /// Calls `job` on every row. It must be inlined. What it adds to its list is returned in order.
    pub(super) fn each_row<T: Send>(
        &self,
        plane: &mut Plane,
        job: impl Fn(&mut RowWork<C>, &mut [Vector], &mut Vec<T>) + Sync,
    ) -> Result<Vec<T>, Error> {
        let (stones, width) = (plane.stones, plane.width);
        let rows_in_share = SHARE.div_ceil(width);
        let shares = plane.vectors_mut().par_chunks_mut(rows_in_share * width).enumerate();
        let lists = shares.map(|(share, rows)| {
            self.watch.check()?;
            let mut list = Vec::new();
            let mut work = RowWork {
                number: (share * rows_in_share) as u32,
                occupied: 0,
                spare: vec![Vector::NONE; vectors_in_row(stones)],
                carrier: Carrier::new(self.cpu, self.geometry, stones),
                geometry: self.geometry,
                steps: Vec::new(),
            };
            self.cpu.run(
                #[inline(always)]
                || {
                    for row in rows.chunks_mut(width) {
                        work.occupied = Rows::get().occupied(stones, work.number);
                        work.carrier.start_row(work.occupied);
                        job(&mut work, row, &mut list);
                        work.number += 1;
                    }
                },
            );
            Ok(list)
        });
        let lists = lists.collect::<Result<Vec<_>, Error>>()?;
        self.watch.advance(pass_cost(stones));
        Ok(lists.into_iter().flatten().collect())
    }

    /// A new plane, whose rows `job` fills in from nothing.
    pub(super) fn build(
        &self,
        stones: u32,
        job: impl Fn(&mut RowWork<C>, &mut [Vector]) + Sync,
    ) -> Result<Plane<'a>, Error> {
        let mut plane = self.pool.plane(stones)?;
        self.each_row::<()>(
            &mut plane,
            #[inline(always)]
            |work, row, _| {
                row.fill(Vector::NONE);
                job(work, row);
            },
        )?;
        Ok(plane)
    }

    /// Where the side to move reaches its goal by removing a stone now. `next` is the other goal's
    /// plane, with one stone fewer.
    pub(super) fn removals(&self, goal: Goal, next: &Plane) -> Result<Plane<'a>, Error> {
        let mills_protect = !self.geometry.variant.switches().take_any;
        self.build(
            next.stones + 1,
            #[inline(always)]
            |work, row| {
                work.lift(!goal.colour(), next, Vector::ALL, mills_protect, row);
                if mills_protect {
                    work.remove_from_mills(goal, next, row);
                }
            },
        )
    }
}

impl<C: Cpu> RowWork<'_, C> {
    #[inline(always)]
    fn plan(&mut self, squares: [u32; 2], next: &Plane) {
        self.steps.push(Step::new(self.carrier.cpu, self.occupied, squares, next));
    }

    #[inline(always)]
    fn with_following(&self, step: usize) -> [Step; 2] {
        [self.steps[step], self.steps[(step + 1).min(self.steps.len() - 1)]]
    }

    /// Adds the colourings in which `next`, changed by `flip`, holds once some stone of that colour
    /// is gone.
    #[inline(always)]
    pub(super) fn lift(
        &mut self,
        colour: bool,
        next: &Plane,
        flip: Vector,
        spare_mills: bool,
        row: &mut [Vector],
    ) {
        self.steps.clear();
        for stone in squares(self.occupied) {
            self.plan([stone, 0], next);
        }
        for (number, &step) in self.steps.iter().enumerate() {
            self.carrier.pick_up(self.with_following(number), colour, next, flip);
            let partners = self.geometry.partners(step.from, self.occupied);
            if spare_mills && !partners.pairs().is_empty() {
                self.carrier.keep(partners.pairs(), colour, false);
            }
            self.carrier.put_down(colour, row);
        }
    }

    /// A side whose stones all stand in mills may lose any. Few colourings are like that, so they
    /// are listed: they are the unions of the row's mills.
    #[inline(always)]
    fn remove_from_mills(&mut self, goal: Goal, next: &Plane, row: &mut [Vector]) {
        let (occupied, most) = (self.occupied, u32::from(self.geometry.variant.stones()));
        let mut unions = Vec::new();
        for &mill in self.geometry.mills.iter().filter(|&mill| mill & !occupied == 0) {
            for earlier in 0..unions.len() {
                let union: u32 = unions[earlier] | mill;
                if union.count_ones() <= most {
                    unions.push(union);
                }
            }
            unions.push(mill);
        }
        for victim in unions {
            let attacker = if goal.colour() { occupied ^ victim } else { victim };
            let board = Board { occupied, attacker };
            let reached =
                squares(victim).any(|stone| !next.get(board.toggled(goal.other(), stone)));
            set_bit(row, colouring(occupied, attacker), reached);
        }
    }

    /// Lists the placements, for [`RowWork::add_steps`].
    #[inline(always)]
    pub(super) fn plan_placements(&mut self, turns: Leading) {
        self.steps.clear();
        for to in squares(ALL_SQUARES ^ self.occupied) {
            self.plan_turn([0, to], turns);
        }
    }

    /// Lists the moves to a neighbouring square, for [`RowWork::add_steps`].
    #[inline(always)]
    pub(super) fn plan_slides(&mut self, turns: Leading) {
        self.steps.clear();
        for to in squares(ALL_SQUARES ^ self.occupied) {
            for from in squares(self.geometry.variant.neighbours(to) & self.occupied) {
                self.plan_turn([from, to], turns);
            }
        }
    }

    #[inline(always)]
    fn plan_turn(&mut self, [from, to]: [u32; 2], turns: Leading) {
        match turns {
            Leading::Closing(_)
                if self.geometry.variant.mill_points(self.occupied ^ from) & to == 0 => {}
            Leading::Quiet(next) | Leading::Closing(next) => self.plan([from, to], next),
        }
    }

    /// Adds the colourings in which one of the listed turns reaches the goal.
    #[inline(always)]
    pub(super) fn add_steps(&mut self, goal: Goal, turns: Leading, row: &mut [Vector]) {
        for step in 0..self.steps.len() {
            self.add_step(step, goal, turns, row);
        }
    }

    /// Adds those in which a stone that stands in no mill reaches it by closing one.
    #[inline(always)]
    pub(super) fn add_mills_from_outside(
        &mut self,
        goal: Goal,
        removals: &Plane,
        row: &mut [Vector],
    ) {
        self.plan_slides(Leading::Closing(removals));
        for number in 0..self.steps.len() {
            self.load_step(number, goal, Leading::Closing(removals));
            let partners = self.geometry.partners(self.steps[number].from, self.occupied);
            self.carrier.keep(partners.pairs(), goal.colour(), false);
            self.carrier.put_down(goal.colour(), row);
        }
    }

    #[inline(always)]
    pub(super) fn add_step(
        &mut self,
        number: usize,
        goal: Goal,
        turns: Leading,
        row: &mut [Vector],
    ) {
        self.load_step(number, goal, turns);
        self.carrier.put_down(goal.colour(), row);
    }

    #[inline(always)]
    fn load_step(&mut self, number: usize, goal: Goal, turns: Leading) {
        let (next, flip, closing) = match turns {
            Leading::Quiet(next) => (next, Vector::ALL, false),
            Leading::Closing(next) => (next, Vector::NONE, true),
        };
        let step = self.steps[number];
        self.carrier.pick_up(self.with_following(number), goal.colour(), next, flip);
        let partners = self.geometry.partners(step.to, self.occupied ^ step.from);
        if !partners.pairs().is_empty() {
            self.carrier.keep(partners.pairs(), goal.colour(), closing);
        }
    }
}
