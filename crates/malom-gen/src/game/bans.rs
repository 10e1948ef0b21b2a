//! What a mill is worth where its stone may not move straight back.
//!
//! Planes hold positions with no ban. Only a *shuttle* sets one: a move from one mill into another.
//! Mostly the ban changes nothing, because every reply is *answered*: a turn that is no shuttle is good
//! enough, or two shuttles are. Whole rows show that. The few other positions are searched one by one.

use super::{
    ban_search::{BanSearch, Lower},
    board::{Board, Goal},
    cpu::{Cpu, Vector},
    flights::FLYING_STONES,
    plane::{Plane, row_of_counts, set_bit},
    scratch::Kind,
    solve::{Earlier, Solved},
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
    /// As [`Sweeper::solve`], with empty hands. `below` has the smaller stages, the largest first.
    pub(super) fn solve_under_bans(
        &self,
        stage: &Stage,
        earlier: Earlier<'a, '_>,
        below: &[Lower],
        with_distances: bool,
    ) -> Result<Solved<'a>, Error> {
        let [wins, mut sure_wins] = self.by_mills(stage, Goal::Win, earlier, below)?;
        let [holds, mut sure_holds] = self.by_mills(stage, Goal::Hold, earlier, below)?;
        let solved = self.settle(stage, [wins, holds], with_distances)?;
        let [wins, holds] = &solved.planes;
        self.add_moves(Goal::Hold, &mut sure_holds, wins)?;
        let mut holds = self.copy(holds)?;
        solved.late.take_back_losses(&mut holds);
        self.add_moves(Goal::Win, &mut sure_wins, &holds)?;
        Ok(Solved { answered: Some([sure_wins, sure_holds]), ..solved })
    }

    /// Where a mill reaches the goal, and where one surely does whichever move is banned.
    fn by_mills(
        &self,
        stage: &Stage,
        goal: Goal,
        earlier: Earlier<'a, '_>,
        below: &[Lower],
    ) -> Result<[Plane<'a>; 2], Error> {
        let (stones, next) = (stage.id.stones(), stage.id.with_removal());
        if below.len() < 2 {
            // After a shuttle, the game would be over.
            let mut answered = self.build(stones, |_, _| {})?;
            self.add_other_mills(stage.id, goal, &mut answered, earlier)?;
            return Ok([self.by_restart(stage, goal, earlier)?, answered]);
        }
        let removals = self.removals(goal, &self.escapes(next, goal.other(), earlier)?)?;
        let [sure, mut answered] = self.count_turns(goal, Leading::Closing(&removals), stones)?;
        drop(removals);
        self.add_other_mills(stage.id, goal, &mut answered, earlier)?;

        let mut plane = self.by_restart(stage, goal, earlier)?;
        let may_shuttle = row_of_own_counts(stones, goal, |own| own >= SHUTTLE_STONES);
        // The search reads mapped files, which need room in the system's cache.
        self.pool.shrink();
        let search = BanSearch { cpu: self.cpu, stage: stage.id, below };
        self.each_row::<()>(
            &mut plane,
            #[inline(always)]
            |work, row, _| {
                let known = sure.row(work.number).iter().zip(answered.row(work.number));
                for (number, (&sure, &answered)) in known.enumerate() {
                    let sure = self.cpu.or(sure, answered);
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
        Ok([plane, answered])
    }

    /// Adds where a move that closes no mill reaches the goal. `after` is the other goal's plane.
    fn add_moves(&self, goal: Goal, plane: &mut Plane, after: &Plane) -> Result<(), Error> {
        self.each_row::<()>(
            plane,
            #[inline(always)]
            |work, row, _| {
                work.plan_turns(Leading::Quiet(after));
                work.add_steps(goal, Leading::Quiet(after), row);
            },
        )?;
        Ok(())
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

    /// Where the side to move has a turn that is not [answered](Lower::answered).
    fn escapes(
        &self,
        id: StageId,
        goal: Goal,
        earlier: Earlier<'a, '_>,
    ) -> Result<Plane<'a>, Error> {
        let answered = |id| {
            earlier(id, Kind::Answered(goal.other()))
                .map(|plane| plane.expect("it is one of those below"))
        };
        let removals = self.removals(goal, &answered(id.with_removal())?)?;
        let after_moves = answered(id)?;
        let kinds = [Leading::Closing(&removals), Leading::Quiet(&after_moves)];
        let playing = row_of_own_counts(id.stones(), goal, |own| own >= FLYING_STONES);
        let mut escapes = self.build(
            id.stones(),
            #[inline(always)]
            |work, row| {
                for turns in kinds {
                    work.plan_turns(turns);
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
