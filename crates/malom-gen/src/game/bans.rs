//! What a mill is worth where its stone may not move straight back.
//!
//! Planes hold positions with no ban. Only a *shuttle* sets one: a move from one mill into another.
//! Mostly the ban changes nothing, because whatever the reply is, a turn that is no shuttle is good
//! enough. Whole rows show that. The few other positions are searched one by one.

use super::{
    ban_search::{BanSearch, Lower},
    board::{Board, Goal},
    cpu::{Cpu, Vector},
    flights::FLYING_STONES,
    late,
    plane::{Plane, row_of_counts, set_bit},
    scratch::Mapped,
    solve::Earlier,
    stage::{Stage, StageId},
    sweep::{Leading, Sweeper},
};
use crate::Error;

/// Two mills that share the stone which moves between them.
const SHUTTLE_STONES: u32 = 5;

/// A row with the colourings in which `wanted` accepts the stones of the side that has this goal.
fn row_of_own_counts(stones: u32, goal: Goal, wanted: impl Fn(u32) -> bool) -> Vec<Vector> {
    row_of_counts(stones, |count| wanted(goal.first([count, stones - count])[0]))
}

impl<'a, C: Cpu> Sweeper<'a, C> {
    /// As [`Sweeper::by_restart`], with empty hands. `below` has the smaller stages, the largest first.
    pub(super) fn by_mills_under_bans(
        &self,
        stage: &Stage,
        goal: Goal,
        earlier: Earlier<'a, '_>,
        below: &[Lower],
    ) -> Result<Plane<'a>, Error> {
        let (stones, next) = (stage.id.stones(), stage.id.with_removal());
        let [one_fewer, two_fewer, ..] = below else {
            // After a shuttle, the game would be over.
            return self.by_restart(stage, goal, earlier);
        };
        let answered = [one_fewer, two_fewer].map(|lower| &lower.answered[goal as usize]);
        let removals = self.removals(goal, &self.escapes(next, goal.other(), answered)?)?;
        let mut sure = self.by_slides(goal, Leading::Closing(&removals))?;
        drop(removals);
        self.add_other_mills(stage.id, goal, &mut sure, earlier)?;

        let mut plane = self.by_restart(stage, goal, earlier)?;
        let may_shuttle = row_of_own_counts(stones, goal, |own| own >= SHUTTLE_STONES);
        let search = BanSearch { cpu: self.cpu, stage: stage.id, below };
        self.each_row::<()>(
            &mut plane,
            #[inline(always)]
            |work, row, _| {
                for (number, &sure) in sure.row(work.number).iter().enumerate() {
                    let reached = self.cpu.and(row[number], may_shuttle[number]);
                    for colouring in
                        self.cpu.without(reached, sure).ones().map(|it| number << 8 | it)
                    {
                        let board = Board::at(work.occupied, colouring);
                        set_bit(row, colouring, search.by_a_shuttle(board, goal));
                    }
                }
            },
        )?;
        Ok(plane)
    }

    /// Works out [`Lower::answered`] for a solved stage. `holds` is its plane of that name.
    pub(super) fn answered(
        &self,
        id: StageId,
        goal: Goal,
        holds: &Mapped,
        earlier: Earlier<'a, '_>,
    ) -> Result<Plane<'a>, Error> {
        let mut after = self.earlier_or_clear(id, goal.other(), earlier)?;
        if goal == Goal::Win {
            late::take_back_losses(holds.late(), &mut after);
        }
        let mut plane = self.by_slides(goal, Leading::Quiet(&after))?;
        drop(after);
        self.add_other_mills(id, goal, &mut plane, earlier)?;
        Ok(plane)
    }

    fn by_slides(&self, goal: Goal, turns: Leading) -> Result<Plane<'a>, Error> {
        let (Leading::Quiet(next) | Leading::Closing(next)) = turns;
        self.build(
            next.stones,
            #[inline(always)]
            |work, row| {
                work.plan_slides(turns);
                work.add_steps(goal, turns, row);
            },
        )
    }

    /// Adds where a mill that sets no ban reaches the goal.
    fn add_other_mills(
        &self,
        id: StageId,
        goal: Goal,
        plane: &mut Plane,
        earlier: Earlier<'a, '_>,
    ) -> Result<(), Error> {
        let removals =
            self.removals(goal, &self.earlier_or_clear(id.with_removal(), goal.other(), earlier)?)?;
        self.each_row::<()>(
            plane,
            #[inline(always)]
            |work, row, _| work.add_mills_from_outside(goal, &removals, row),
        )?;
        Ok(())
    }

    /// Where the side to move reaches its goal, if the other side's next turn is no shuttle.
    /// `answered` is where that side reaches its own goal so, with as many stones and with one fewer.
    fn escapes(&self, id: StageId, goal: Goal, answered: [&Mapped; 2]) -> Result<Plane<'a>, Error> {
        let load = |removed: u32| {
            let plane = answered[removed as usize];
            self.build(id.stones() - removed, |work, row| {
                row.copy_from_slice(plane.row(work.number))
            })
        };
        let removals = self.removals(goal, &load(1)?)?;
        let after_moves = load(0)?;
        let kinds = [Leading::Closing(&removals), Leading::Quiet(&after_moves)];
        let playing = row_of_own_counts(id.stones(), goal, |own| own >= FLYING_STONES);
        let mut escapes = self.build(
            id.stones(),
            #[inline(always)]
            |work, row| {
                for turns in kinds {
                    work.plan_slides(turns);
                    work.add_steps(goal, turns, row);
                }
                self.finish_row(row, None, &playing);
            },
        )?;
        let others = id.stones() - FLYING_STONES;
        if id.variant.switches().flying
            && (SHUTTLE_STONES..=id.variant.stones().into()).contains(&others)
        {
            for turns in kinds {
                let flights = self.flights(goal, turns, FLYING_STONES)?;
                self.each_row::<()>(&mut escapes, |work, row, _| {
                    self.finish_row(row, Some(flights.row(work.number)), &playing);
                })?;
            }
        }
        Ok(escapes)
    }
}
