//! Moves lead from position to position within a group. Sweeps spread the wins until few are new.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use malom_db::tables::layout::Rows;

use super::{
    board::{Board, Goal},
    cpu::{Cpu, Vector},
    late::{LATE_PLIES, LateList},
    long_wins::{LongWinList, short_plies},
    plane::{Plane, Pool, vectors_in_row},
    solve::Solved,
    stage::{Stage, colourings_of},
    sweep::{Leading, Sweeper},
};
use crate::Error;

/// The sectors that are settled together: those in which the attacker has some numbers of stones.
struct Focus {
    /// For each goal, if that side flies: its stones on the board.
    flying: [Option<u32>; 2],
    defender_may_place: bool,
    colourings: Vec<Vector>,
    /// So many new wins, and so many new losses, cost as much to follow up one by one as a sweep.
    few: [usize; 2],
    /// Wins of at most so many plies are not listed.
    short: u16,
    limit: Option<u16>,
}

impl Focus {
    /// A flying side has its own kind of sweep, and three stones may have their own limit. So each such
    /// sector is settled alone.
    fn all_of(attacking: &Stage) -> impl Iterator<Item = Focus> {
        let stones = attacking.id.stones();
        let (rows, width) = (Rows::get().count(stones) as usize, vectors_in_row(stones));
        let sweep = rows * width / 8 + 5 * rows;
        let kind = |sector: &malom_db::Sector| (sector.flying(), sector.move_limit());
        attacking.moving.chunk_by(move |one, next| kind(one) == kind(next)).map(move |alike| {
            let (first, flies) = (alike[0], alike[0].flying());
            Focus {
                flying: [0, 1].map(|side| flies[side].then(|| first.on_board()[side].into())),
                defender_may_place: first.in_hand()[1] > 0,
                colourings: colourings_of(alike, Goal::Win),
                few: if flies[1] { [rows / 2, 3 * rows] } else { [sweep / 2, sweep] },
                short: short_plies(first).into(),
                limit: first.move_limit().map(u16::from),
            }
        })
    }

    fn defender_may_be_blocked(&self) -> bool {
        !self.defender_may_place && self.flying[Goal::Hold as usize].is_none()
    }

    /// Three stones cannot block more.
    fn may_end_in_a_block(&self) -> bool {
        self.defender_may_be_blocked() && self.flying[Goal::Win as usize].is_none()
    }
}

/// The level at which a blocked defender has lost.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blocks {
    AtOnce,
    /// That leaves them their side's kind of level.
    TwoLevelsLate,
}

fn goal_at(level: u16) -> Goal {
    if level % 2 == 1 { Goal::Win } else { Goal::Hold }
}

/// The positions that one level has settled, unless they are too many to list.
type Frontier = Option<Vec<Board>>;

/// The planes of one attacker, while they are being settled.
struct Settling<'a> {
    planes: [Plane<'a>; 2],
    holds_by_restart: Plane<'a>,
    long_wins: Option<LongWinList>,
    late: Option<LateList>,
}

impl<'a, C: Cpu> Sweeper<'a, C> {
    /// Adds the moves that remove nothing to what restarts reach. The attacker is to move in that
    /// stage, and the defender in the one that its moves lead to.
    pub(super) fn settle(
        &self,
        attacking: &Stage,
        by_restart: [Plane<'a>; 2],
        with_distances: bool,
    ) -> Result<Solved<'a>, Error> {
        if attacking.moving.is_empty() {
            return Ok(Solved::of(by_restart));
        }
        let ([wins, holds_by_restart], stones) = (by_restart, attacking.id.stones());
        let open = colourings_of(&attacking.moving, Goal::Win);
        // A defender with no stone on the board is settled already.
        let holds = self.build(
            stones,
            #[inline(always)]
            |work, row| {
                for ((vector, &open), &held) in
                    row.iter_mut().zip(&open).zip(holds_by_restart.row(work.number))
                {
                    *vector = self.cpu.or(open, held);
                }
            },
        )?;
        let long_wins = with_distances.then(LongWinList::default);
        let late = attacking.has_bans().then(LateList::default);
        let mut settling = Settling { planes: [wins, holds], holds_by_restart, long_wins, late };
        for focus in Focus::all_of(attacking) {
            match focus.limit.filter(|_| focus.may_end_in_a_block()) {
                Some(limit) => self.settle_with_blocks(&focus, limit, &mut settling)?,
                None => _ = self.settle_focus(&focus, Blocks::AtOnce, &mut settling)?,
            }
        }
        let Settling { planes, long_wins, late, .. } = settling;
        Ok(Solved {
            planes,
            long_wins: long_wins.unwrap_or_default(),
            late: late.unwrap_or_default(),
            answered: None,
        })
    }

    /// A block on the last ply that the limit allows only draws. That can touch only the goal of the
    /// last level, so where that level is reached, its plane is settled again with later blocks.
    fn settle_with_blocks(
        &self,
        focus: &Focus,
        limit: u16,
        settling: &mut Settling<'a>,
    ) -> Result<(), Error> {
        let wins_by_restart = self.copy(&settling.planes[Goal::Win as usize])?;
        if self.settle_focus(focus, Blocks::AtOnce, settling)? {
            return Ok(());
        }
        let untouched = goal_at(limit).other() as usize;
        let (kept, mut long_wins) =
            (self.copy(&settling.planes[untouched])?, settling.long_wins.take());
        let [wins, holds] = &mut settling.planes;
        *wins = wins_by_restart;
        self.each_row::<()>(holds, |_, row, _| {
            row.iter_mut()
                .zip(&focus.colourings)
                .for_each(|(it, &open)| *it = self.cpu.or(*it, open));
        })?;
        self.settle_focus(focus, Blocks::TwoLevelsLate, settling)?;
        settling.planes[untouched] = kept;
        long_wins.iter_mut().for_each(|list| list.keep_only(&settling.planes[Goal::Win as usize]));
        settling.long_wins = long_wins;
        Ok(())
    }

    /// Level by level, where a level is a distance to the next restart.
    ///
    /// Most wins have an odd distance, and most losses an even one. The others all end with the
    /// loser forced to restart. Those *rare* ones are few enough to be listed at every level.
    ///
    /// Returns whether all were found before the limit.
    fn settle_focus(
        &self,
        focus: &Focus,
        blocks: Blocks,
        settling: &mut Settling,
    ) -> Result<bool, Error> {
        let Settling { planes, holds_by_restart, long_wins, late } = settling;
        let mut rare = self.first_losses(focus, blocks, &mut planes[1], holds_by_restart)?;
        let (mut usual, last): (Frontier, _) = (None, focus.limit.unwrap_or(u16::MAX));
        for level in 1..=last {
            let (goal, late) =
                (goal_at(level), late.as_mut().filter(|_| last - level < LATE_PLIES));
            let mut long_wins = long_wins.as_mut().filter(|_| level > focus.short);
            // Both kinds are found from the earlier levels alone, so the rare ones are set last.
            if level > 1 {
                rare =
                    self.step_back(&rare, goal.other(), focus.flying, planes, holds_by_restart)?;
            }
            let mut found = match &usual {
                Some(boards) => {
                    let mut found =
                        self.step_back(boards, goal, focus.flying, planes, holds_by_restart)?;
                    self.record(&mut found, goal, &mut planes[goal as usize]);
                    Some(found)
                }
                None if level == 1 && !focus.defender_may_be_blocked() => None,
                None => {
                    // The wins by a restart are in the plane from the start, and so in no list.
                    let most = match goal {
                        Goal::Win if level == 1 => 0,
                        Goal::Win if long_wins.is_some() => usize::MAX,
                        _ if late.is_some() => usize::MAX,
                        _ => focus.few[goal as usize],
                    };
                    let [wins, holds] = planes.each_mut();
                    match goal {
                        Goal::Win => self.sweep(goal, focus, wins, holds, None, most, |_| true)?,
                        Goal::Hold => self.sweep(
                            goal,
                            focus,
                            holds,
                            wins,
                            Some(holds_by_restart),
                            most,
                            |_| true,
                        )?,
                    }
                }
            };
            self.record(&mut rare, goal.other(), &mut planes[goal.other() as usize]);

            if let Some(list) = &mut long_wins {
                let wins =
                    if goal == Goal::Win { found.as_deref().unwrap_or_default() } else { &rare };
                list.add(self.cpu, wins, level);
            }
            if let Some(late) = late {
                late.add(goal, found.as_deref().unwrap_or_default(), last - level);
                late.add(goal.other(), &rare, last - level);
            }
            found.take_if(|boards| level == 1 || boards.len() > focus.few[goal as usize]);
            usual = found;
            if rare.is_empty() && usual.as_ref().is_some_and(Vec::is_empty) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Clears the blocked defenders from `holds`. Returns those that can only restart, and lose.
    fn first_losses(
        &self,
        focus: &Focus,
        blocks: Blocks,
        holds: &mut Plane,
        by_restart: &Plane,
    ) -> Result<Vec<Board>, Error> {
        if focus.flying[Goal::Hold as usize].is_some() {
            return Ok(Vec::new());
        }
        let blank = Pool::blank(holds.stones);
        let has_turn = |board: &Board| {
            focus.defender_may_place || board.can_slide(Goal::Hold, self.geometry.variant)
        };
        let no_wins = blank.plane(holds.stones)?;
        let loses_later = |board: &Board| blocks == Blocks::TwoLevelsLate || has_turn(board);
        let mut losses = self
            .sweep(Goal::Hold, focus, holds, &no_wins, Some(by_restart), usize::MAX, loses_later)?
            .unwrap_or_default();
        // They lose at the first level. The sweep of the second finds any blocked ones again.
        losses.retain(|board| holds.set(*board, true) && has_turn(board));
        Ok(losses)
    }

    /// Works out `plane` again from the other goal's. Lists the changes that are `wanted`, if they
    /// are at most so many.
    #[allow(clippy::too_many_arguments)]
    fn sweep(
        &self,
        goal: Goal,
        focus: &Focus,
        plane: &mut Plane,
        other: &Plane,
        by_restart: Option<&Plane>,
        most: usize,
        wanted: impl Fn(&Board) -> bool + Sync,
    ) -> Result<Frontier, Error> {
        let (cpu, turns, listed) = (self.cpu, Leading::Quiet(other), AtomicUsize::new(0));
        let flights = focus.flying[goal as usize]
            .map(|stones| self.flights(goal, turns, stones))
            .transpose()?;
        let changes = self.each_row(
            plane,
            #[inline(always)]
            |work, row, changes| {
                let mut new = std::mem::take(&mut work.spare);
                // Wins are never taken back, so those by a restart need no plane of their own.
                new.copy_from_slice(by_restart.map_or(row, |plane| plane.row(work.number)));
                if flights.is_none() {
                    work.plan_turns(turns);
                    work.add_steps(goal, turns, &mut new);
                }
                self.finish_row(
                    &mut new,
                    flights.as_ref().map(|it| it.row(work.number)),
                    &focus.colourings,
                );

                let (listing, before) = (listed.load(Relaxed) <= most, changes.len());
                for (number, ((old, &new), &open)) in
                    row.iter_mut().zip(&new).zip(&focus.colourings).enumerate()
                {
                    let changed = cpu.and(cpu.xor(*old, new), open);
                    *old = cpu.xor(*old, changed);
                    if listing && !changed.is_empty() {
                        for bit in changed.ones() {
                            changes.extend(
                                Some(Board::at(work.occupied, number << 8 | bit)).filter(&wanted),
                            );
                        }
                    }
                }
                if changes.len() > before {
                    listed.fetch_add(changes.len() - before, Relaxed);
                }
                work.spare = new;
            },
        )?;
        Ok((changes.len() <= most).then_some(changes))
    }
}
