//! What a mill is worth where its stone may not move straight back.
//!
//! Planes hold positions with no ban. Only a *shuttle* sets one: a move from one mill into another.
//! Mostly the ban changes nothing, because whatever the reply is, a move that closes no mill is good
//! enough. Whole rows show that. The few other positions are searched one by one, by the rules.

use malom_db::{Outcome, Position, Setup};

use super::{
    board::{Board, Goal},
    cpu::{Cpu, Vector},
    flights::FLYING_STONES,
    late,
    plane::{Plane, bit, row_of_counts, set_bit},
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
        below: &[[Mapped; 2]],
    ) -> Result<Plane<'a>, Error> {
        let (stones, next) = (stage.id.stones(), stage.id.with_removal());
        if below.is_empty() {
            return self.by_restart(stage, goal, earlier);
        }
        let by_quiet_moves = |removed: usize| {
            let id = if removed == 1 { next } else { next.with_removal() };
            let mut after = self.earlier_or_clear(id, goal.other(), earlier)?;
            if let (Goal::Win, Some([_, holds])) = (goal, below.get(removed - 1)) {
                late::take_back_losses(holds.late(), &mut after);
            }
            self.by_slides(goal, Leading::Quiet(&after))
        };
        let removals = self.removals(goal.other(), &by_quiet_moves(2)?)?;
        let quietly = by_quiet_moves(1)?;
        let escapes = self.escapes(next, goal.other(), &quietly, removals)?;
        let sure = self.whatever_the_ban(next, goal, escapes, earlier)?;

        let mut plane = self.by_restart(stage, goal, earlier)?;
        let may_shuttle = row_of_own_counts(stones, goal, |own| own >= SHUTTLE_STONES);
        let search = BanSearch { stones, below, goal, quietly: &quietly };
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
                        set_bit(row, colouring, search.by_a_shuttle(stage.id, board));
                    }
                }
            },
        )?;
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

    /// Where a mill that leads to `next` surely reaches the goal: it sets no ban, or needs no other
    /// mill after it.
    fn whatever_the_ban(
        &self,
        next: StageId,
        goal: Goal,
        escapes: Plane,
        earlier: Earlier<'a, '_>,
    ) -> Result<Plane<'a>, Error> {
        let removals = self.removals(goal, &escapes)?;
        drop(escapes);
        let mut sure = self.by_slides(goal, Leading::Closing(&removals))?;
        drop(removals);
        let removals = self.removals(goal, &self.earlier_or_clear(next, goal.other(), earlier)?)?;
        self.each_row::<()>(
            &mut sure,
            #[inline(always)]
            |work, row, _| work.add_mills_from_outside(goal, &removals, row),
        )?;
        Ok(sure)
    }

    /// Where the side to move may reach its goal against one that closes no mill at its next turn.
    fn escapes(
        &self,
        id: StageId,
        goal: Goal,
        answered_quietly: &Plane,
        removals: Plane,
    ) -> Result<Plane<'a>, Error> {
        let kinds = [Leading::Closing(&removals), Leading::Quiet(answered_quietly)];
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

struct BanSearch<'a> {
    /// On the board, before the first mill.
    stones: u32,
    below: &'a [[Mapped; 2]],
    /// That of the side which closes it, and where that side then reaches it with no other mill.
    goal: Goal,
    quietly: &'a Plane<'a>,
}

impl BanSearch<'_> {
    fn by_a_shuttle(&self, id: StageId, board: Board) -> bool {
        let stones = [self.goal, self.goal.other()].map(|side| board.stones(side));
        let position = Position::new(Setup { variant: id.variant, stones, ..Setup::default() });
        let position = position.expect("it is of a sector");
        let mills = position.turns().filter(|turn| turn.removal().is_some());
        let afters = mills.flat_map(|turn| position.play(turn));
        afters.filter(Position::has_bans).any(|after| !self.reaches(&after, self.goal.other()))
    }

    fn reaches(&self, position: &Position, goal: Goal) -> bool {
        if let Some(outcome) = position.outcome() {
            return outcome >= goal.first([Outcome::Win, Outcome::Draw])[0];
        }
        let Setup { stones, side_to_move, clock, bans, .. } = position.setup();
        let (mover, occupied) = (side_to_move as usize, stones[0] | stones[1]);
        let board = Board { occupied, attacker: stones[mover ^ goal as usize] };
        let (row, colouring) = board.place();
        let removed = (self.stones - occupied.count_ones()) as usize;
        if removed == 1 && goal == self.goal && bit(self.quietly.row(row), colouring) {
            return true;
        }
        let plane = &self.below[removed - 1][goal as usize];
        let mut is_reached = bit(plane.row(row), colouring);
        if clock > 0
            && is_reached == (goal == Goal::Win)
            && stones.map(u32::count_ones).contains(&3)
        {
            is_reached ^= late::is_too_late(plane.late(), row, colouring, clock);
        }
        // A ban can only hurt the side that has it.
        if bans[mover ^ usize::from(!is_reached)].is_none() {
            return is_reached;
        }
        let mut afters = position.turns().flat_map(|turn| position.play(turn));
        afters.any(|after| !self.reaches(&after, goal.other()))
    }
}
