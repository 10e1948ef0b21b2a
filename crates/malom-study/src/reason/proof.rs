//! Finding the shortest forced gain that tells good turns from bad ones.

use std::cmp::Reverse;

use malom_db::{Database, Error, Game, Outcome, Position, Turn};

use super::{Claim, differ_in_the_stone};
use crate::sight::{Goal, Halt, Sight, after, lead, looks, stones, unless_tired};

/// What the search for one reason may spend, in positions.
pub(crate) const STEPS: u64 = 750_000;
/// A longer line is no longer one that a player can follow.
pub(crate) const MOST_PLIES: u32 = 24;
/// A lost draw is mostly explained by what the turn allows, and a missed win by what it misses. The other
/// way is tried only so far.
const MOST_PLIES_THE_OTHER_WAY: u32 = 6;
/// Up to here, the gain must not follow the other turn a turn later either. That search is the costly one.
const CHECKED_FURTHER_UP_TO: u32 = 8;

/// Turns of a game's position, of which some are better than others.
pub(crate) struct Comparison<'a> {
    pub(crate) database: &'a Database,
    pub(crate) game: &'a Game,
    pub(crate) good: &'a [Turn],
    /// What those have.
    pub(crate) due: Outcome,
    /// There is at least one.
    pub(crate) bad: &'a [Turn],
    /// What the best of those has.
    pub(crate) kept: Outcome,
}

pub(super) struct Proof {
    pub(super) claim: Claim,
    pub(super) line: Vec<Turn>,
}

/// A goal that `turn` leads to by force, and `contrast` does not.
#[derive(Clone, Copy)]
struct Found {
    goal: Goal,
    plies: u32,
    turn: Turn,
    contrast: Turn,
}

impl Found {
    fn claim(&self) -> Claim {
        let Found {
            goal: Goal { side, lead, or_a_block, or_a_cramp, .. }, plies, contrast, ..
        } = *self;
        Claim {
            side,
            lead,
            or_a_block,
            or_a_cramp,
            plies,
            contrast,
            contrast_plies: further(plies),
        }
    }
}

impl Comparison<'_> {
    /// There is none if it takes more than `most_plies`, or `sight` tires first.
    pub(crate) fn claim(&self, sight: &mut Sight, most_plies: u32) -> Result<Option<Claim>, Error> {
        let found = unless_tired(self.shortest(sight, &mut self.first_goals(), most_plies))?;
        Ok(found.flatten().map(|found| found.claim()))
    }

    /// For the mover and for the opponent: a stone more than after a bad turn.
    pub(super) fn first_goals(&self) -> [Goal; 2] {
        let position = self.game.position();
        let mover = position.side_to_move();
        let afters = self.bad.iter().map(|&turn| after(&position, turn));
        let most = afters.max_by_key(|after| lead(after, mover)).expect("there is a bad turn");
        [
            Goal::a_gain(&most, mover).keeping(self.due),
            Goal::a_gain(&most, !mover).keeping(-self.kept),
        ]
    }

    /// A claim that is as narrow as it can be, with its line. A gain comes before a cramp. Without one,
    /// `goals` are the least that may still tell the turns apart.
    pub(super) fn proof(
        &self,
        sight: &mut Sight,
        goals: &mut [Goal; 2],
    ) -> Result<Option<Proof>, Error> {
        let mut found = unless_tired(self.shortest(sight, goals, MOST_PLIES))?.flatten();
        if found.is_none() {
            *goals = goals.map(|goal| Goal { or_a_cramp: true, ..goal });
            sight.steps_left = STEPS / 2;
            found = unless_tired(self.shortest(sight, goals, MOST_PLIES))?.flatten();
        }
        let Some(found) = found else { return Ok(None) };
        let (position, Found { plies, turn, .. }) = (self.game.position(), found);

        // The narrower goal makes the plainer sentence.
        let narrower =
            [Goal { lead: None, ..found.goal }, Goal { or_a_block: false, ..found.goal }];
        let mut goal = found.goal;
        for narrow in narrower.into_iter().filter(|goal| !goal.or_a_cramp) {
            sight.steps_left = STEPS / 10;
            if unless_tired(sight.forces_after(narrow, &position, turn, plies))? == Some(true) {
                goal = narrow;
                break;
            }
        }
        // Most of this has been searched already.
        sight.steps_left = STEPS;
        let Some(mut line) = unless_tired(sight.line(goal, after(&position, turn), plies - 1))?
        else {
            return Ok(None);
        };
        line.insert(0, turn);
        Ok(Some(Proof { claim: Found { goal, ..found }.claim(), line }))
    }

    fn shortest(
        &self,
        sight: &mut Sight,
        goals: &mut [Goal; 2],
        most_plies: u32,
    ) -> Result<Option<Found>, Halt> {
        let position = self.game.position();
        let mover = position.side_to_move();
        let [good, bad] = [self.good, self.bad].map(|turns| {
            let mut turns = turns.to_vec();
            // The same mill with another stone makes the clearest contrast.
            let is_twin = |turn| matches!(self.bad, &[played] if differ_in_the_stone(played, turn));
            turns.sort_by_cached_key(|&turn| Reverse((is_twin(turn), looks(&position, turn))));
            turns
        });
        let mut is_tried = [!good.is_empty(); 2];
        for plies in 1..=most_plies.min(MOST_PLIES) {
            // A gain shows after a turn of the side that makes it.
            let way = usize::from(plies % 2 == 0);
            let is_main_way = [self.due == Outcome::Win, self.kept == Outcome::Loss][way];
            while is_tried[way] && (is_main_way || plies <= MOST_PLIES_THE_OTHER_WAY) {
                let goal = goals[way];
                let mut trial = Trial { sight, position, goal, plies };
                let found = match goal.side == mover {
                    true => trial.missed(&good, &bad)?,
                    false => trial.allowed(&good, &bad)?,
                };
                match found {
                    (Some(turn), Some(contrast)) => {
                        return Ok(Some(Found { goal, plies, turn, contrast }));
                    }
                    // The same follows both, so it is no reason.
                    (Some(_), None) => {
                        goals[way] = more_than(goal, &position);
                        is_tried[way] = goals[way] != goal && !goal.or_a_cramp;
                    }
                    (None, _) => break,
                }
            }
        }
        Ok(None)
    }
}

/// One goal at one depth. Each way returns a turn after which it is forced, and then one after which it
/// is not.
struct Trial<'a, 'b> {
    sight: &'a mut Sight<'b>,
    position: Position,
    goal: Goal,
    plies: u32,
}

impl Trial<'_, '_> {
    /// A good turn forces it for the mover, and no bad one does.
    fn missed(
        &mut self,
        good: &[Turn],
        bad: &[Turn],
    ) -> Result<(Option<Turn>, Option<Turn>), Halt> {
        let Some(turn) = self.first(good, self.goal, self.plies, true)? else {
            return Ok((None, None));
        };
        let by_any_means = self.goal.keeping(Outcome::Loss);
        let does_too = self.first(bad, by_any_means, further(self.plies), true)?;
        Ok((Some(turn), Some(bad[0]).filter(|_| does_too.is_none())))
    }

    /// Every bad turn lets the opponent force it, and a good one does not.
    fn allowed(
        &mut self,
        good: &[Turn],
        bad: &[Turn],
    ) -> Result<(Option<Turn>, Option<Turn>), Halt> {
        if self.first(bad, self.goal, self.plies, false)?.is_some() {
            return Ok((None, None));
        }
        let most_stubborn = match self.plies {
            ..=2 => None,
            plies => self.first(bad, self.goal, plies - 2, false)?,
        };
        let by_any_means = self.goal.keeping(Outcome::Loss);
        let escape = self.first(good, by_any_means, further(self.plies), false)?;
        Ok((most_stubborn.or(Some(bad[0])), escape))
    }

    fn first(
        &mut self,
        turns: &[Turn],
        goal: Goal,
        plies: u32,
        is_forced: bool,
    ) -> Result<Option<Turn>, Halt> {
        for &turn in turns {
            if self.sight.forces_after(goal, &self.position, turn, plies)? == is_forced {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }
}

fn further(plies: u32) -> u32 {
    if plies <= CHECKED_FURTHER_UP_TO { plies + 2 } else { plies }
}

/// After the last stone that can be taken comes the game.
fn more_than(goal: Goal, position: &Position) -> Goal {
    if goal.or_a_cramp {
        return Goal { or_a_cramp: false, ..goal };
    }
    let at_the_end = stones(position, goal.side) - 2;
    Goal { lead: goal.lead.map(|lead| lead + 1).filter(|&lead| lead < at_the_end), ..goal }
}
