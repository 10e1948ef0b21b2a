//! Works out the planes of a group of stages from those of the stages that it leads to.

use super::{
    ban_search::Lower,
    board::Goal,
    cpu::{Cpu, Vector},
    flights::FLYING_STONES,
    late::LateList,
    long_wins::LongWinList,
    plane::{Plane, row_of_counts},
    scratch::Kind,
    stage::{Stage, StageId},
    sweep::{Leading, Sweeper},
};
use crate::Error;

/// Gives a plane of an earlier stage, or none if that stage has no sector.
pub(super) type Earlier<'a, 'b> = &'b dyn Fn(StageId, Kind) -> Result<Option<Plane<'a>>, Error>;

/// What a stage's tables are made from.
pub(super) struct Solved<'a> {
    /// In the order of [`Goal::BOTH`].
    pub(super) planes: [Plane<'a>; 2],
    pub(super) long_wins: LongWinList,
    pub(super) late: LateList,
    /// With bans: the planes of [`Lower::answered`].
    pub(super) answered: Option<[Plane<'a>; 2]>,
}

impl<'a> Solved<'a> {
    pub(super) fn of(planes: [Plane<'a>; 2]) -> Solved<'a> {
        Solved {
            planes,
            long_wins: LongWinList::default(),
            late: LateList::default(),
            answered: None,
        }
    }
}

impl<'a, C: Cpu> Sweeper<'a, C> {
    /// The answer has an item for each stage. A group with bans takes the planes `below` it.
    pub(super) fn solve(
        &self,
        group: &[Stage],
        earlier: Earlier<'a, '_>,
        below: &[Lower],
        with_distances: bool,
    ) -> Result<Vec<Solved<'a>>, Error> {
        if group[0].has_bans() {
            return Ok(vec![self.solve_under_bans(&group[0], earlier, below, with_distances)?]);
        }
        let mut solved = Vec::new();
        // The attacker's moves lead from one stage to the other, and the defender's lead back.
        for (attacking, defending) in group.iter().zip(group.iter().rev()) {
            let wins = self.by_restart(attacking, Goal::Win, earlier)?;
            let holds = self.by_restart(defending, Goal::Hold, earlier)?;
            solved.push(self.settle(attacking, [wins, holds], with_distances)?);
        }
        if let [one, other] = &mut solved[..] {
            let hold = Goal::Hold as usize;
            std::mem::swap(&mut one.planes[hold], &mut other.planes[hold]);
        }
        Ok(solved)
    }

    /// Where the goal is reached by a *restart*: a turn that places or removes a stone.
    pub(super) fn by_restart(
        &self,
        stage: &Stage,
        goal: Goal,
        earlier: Earlier<'a, '_>,
    ) -> Result<Plane<'a>, Error> {
        let (id, legal) = (stage.id, stage.colourings(goal));
        let rules = id.variant.switches();
        if id.is_full_board() {
            return self.build(id.stones(), |_, row| {
                if goal == Goal::Hold && !rules.full_board_loses {
                    row.copy_from_slice(&legal);
                }
            });
        }
        let next = |after: StageId| {
            let moves_again = rules.last_placer_moves && id.in_hand == [1, 0];
            match moves_again && !after.is_full_board() {
                true => self.missed(after, goal, earlier),
                false => self.earlier_or_clear(after, goal.other(), earlier),
            }
        };
        let removals = |after: StageId| self.removals(goal, &next(after.with_removal())?);
        let add = |known: Option<Plane<'a>>, turns: Leading, flights: Option<Plane>| {
            let is_new = known.is_none();
            let mut plane = known.map_or_else(|| self.pool.plane(id.stones()), Ok)?;
            self.each_row::<()>(
                &mut plane,
                #[inline(always)]
                |work, row, _| {
                    if is_new {
                        row.fill(Vector::NONE);
                    }
                    work.plan_turns(turns);
                    work.add_steps(goal, turns, row);
                    self.finish_row(row, flights.as_ref().map(|it| it.row(work.number)), &legal);
                },
            )?;
            Ok::<_, Error>(Some(plane))
        };

        let mut plane = None;
        if !stage.moving.is_empty() {
            let removals = removals(id.after_move())?;
            let turns = Leading::Closing(&removals);
            // A flying side with a stone in hand has too few on the board for a mill.
            let flights = (stage.has_flights() && id.in_hand[0] == 0)
                .then(|| self.flights(goal, turns, FLYING_STONES));
            plane = add(plane, turns, flights.transpose()?)?;
        }
        if let Some(after) = id.after_placement() {
            plane = add(plane, Leading::Closing(&removals(after)?), None)?;
            plane = add(plane, Leading::Quiet(&next(after)?), None)?;
        }
        Ok(plane.expect("a side places or moves"))
    }

    /// Without a sector, any turn that leads there ends the game.
    pub(super) fn earlier_or_clear(
        &self,
        id: StageId,
        goal: Goal,
        earlier: Earlier<'a, '_>,
    ) -> Result<Plane<'a>, Error> {
        earlier(id, Kind::Reached(goal))?.map_or_else(|| self.build(id.stones(), |_, _| {}), Ok)
    }

    /// Where the side to move misses its goal. If that side has made the last turn too, this takes the
    /// place of the other goal's plane.
    fn missed(
        &self,
        id: StageId,
        goal: Goal,
        earlier: Earlier<'a, '_>,
    ) -> Result<Plane<'a>, Error> {
        let mut plane = self.earlier_or_clear(id, goal, earlier)?;
        let legal = row_of_counts(id.stones(), |count| count.min(id.stones() - count) >= 3);
        self.each_row::<()>(&mut plane, |_, row, _| {
            for (vector, &legal) in row.iter_mut().zip(&legal) {
                *vector = self.cpu.without(legal, *vector);
            }
        })?;
        Ok(plane)
    }

    /// Adds what other turns reach, and clears all but the `legal` colourings.
    #[inline(always)]
    pub(super) fn finish_row(
        &self,
        row: &mut [Vector],
        others: Option<&[Vector]>,
        legal: &[Vector],
    ) {
        for (vector, &other) in row.iter_mut().zip(others.unwrap_or_default()) {
            *vector = self.cpu.or(*vector, other);
        }
        for (vector, &legal) in row.iter_mut().zip(legal) {
            *vector = self.cpu.and(*vector, legal);
        }
    }
}
