//! Passes over all the rows of a plane, on every core, with one kind of turn each.

use malom_db::tables::layout::{Rows, colouring, squares};
use rayon::prelude::*;

use super::{
    board::{Board, Goal},
    carrier::{Carrier, Step},
    cpu::{Cpu, Vector},
    geometry::{ALL_SQUARES, Geometry, occupied_in},
    plane::{Plane, Pool, pass_cost, set_bit, vectors_in_row},
    watch::Watch,
};
use crate::Error;

/// A thread takes about this many vectors at a time.
const SHARE: usize = 1 << 13;

fn rows_in_share(plane: &Plane) -> usize {
    SHARE.div_ceil(plane.width)
}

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
        let shares = Rows::get().count(plane.stones).div_ceil(rows_in_share(plane) as u32);
        let lists =
            self.each_row_with(plane, (0..shares).into_par_iter().map(|_| Vec::new()), job)?;
        let mut list = Vec::with_capacity(lists.iter().map(Vec::len).sum());
        lists.into_iter().for_each(|part| list.extend(part));
        Ok(list)
    }

    /// The rows of each share have one of `states` in common.
    fn each_row_with<S: Send>(
        &self,
        plane: &mut Plane,
        states: impl IndexedParallelIterator<Item = S>,
        job: impl Fn(&mut RowWork<C>, &mut [Vector], &mut S) + Sync,
    ) -> Result<Vec<S>, Error> {
        let (stones, width, rows_in_share) = (plane.stones, plane.width, rows_in_share(plane));
        let shares = plane.vectors_mut().par_chunks_mut(rows_in_share * width).enumerate();
        let states = shares.zip(states).map(|((share, rows), mut state)| {
            self.watch.check()?;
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
                        work.occupied = occupied_in(stones)[work.number as usize];
                        work.carrier.start_row(work.occupied);
                        job(&mut work, row, &mut state);
                        work.number += 1;
                    }
                },
            );
            Ok(state)
        });
        let states = states.collect::<Result<_, Error>>()?;
        self.watch.advance(pass_cost(stones));
        Ok(states)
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

    pub(super) fn copy(&self, plane: &Plane) -> Result<Plane<'a>, Error> {
        self.build(plane.stones, |work, row| row.copy_from_slice(plane.row(work.number)))
    }

    /// With that many stones on the board: where at least one of these turns reaches the goal, and where
    /// two do.
    pub(super) fn count_turns(
        &self,
        goal: Goal,
        turns: Leading,
        stones: u32,
    ) -> Result<[Plane<'a>; 2], Error> {
        let (cpu, mut one, mut two) =
            (self.cpu, self.pool.plane(stones)?, self.pool.plane(stones)?);
        let share = rows_in_share(&two) * two.width;
        let twos = two.vectors_mut().par_chunks_mut(share);
        self.each_row_with(
            &mut one,
            twos,
            #[inline(always)]
            |work, one, twos| {
                let two = twos.split_off_mut(..one.len()).expect("the shares are alike");
                one.fill(Vector::NONE);
                two.fill(Vector::NONE);
                work.plan_turns(turns);
                let mut reached = std::mem::take(&mut work.spare);
                for step in 0..work.steps.len() {
                    reached.fill(Vector::NONE);
                    work.add_step(step, goal, turns, &mut reached);
                    for ((one, two), &reached) in one.iter_mut().zip(&mut *two).zip(&reached) {
                        *two = cpu.or(*two, cpu.and(*one, reached));
                        *one = cpu.or(*one, reached);
                    }
                }
                work.spare = reached;
            },
        )?;
        Ok([one, two])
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

    /// Lists the turns for [`RowWork::add_steps`]. They are placements if they lead to more stones, and
    /// else moves to a neighbouring square.
    #[inline(always)]
    pub(super) fn plan_turns(&mut self, turns: Leading) {
        let (Leading::Quiet(next) | Leading::Closing(next)) = turns;
        let are_placements = next.stones > self.occupied.count_ones();
        self.steps.clear();
        for to in squares(ALL_SQUARES ^ self.occupied) {
            if are_placements {
                self.plan_turn([0, to], turns);
                continue;
            }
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
        self.plan_turns(Leading::Closing(removals));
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
