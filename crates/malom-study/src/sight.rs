//! What can be seen by looking ahead: can one side force a gain within so many plies?
//!
//! The search needs only the rules. Its work is counted and not timed, so it sees the same on every
//! machine.

use std::{cmp::Reverse, collections::HashMap};

use foldhash::fast::FixedState;
use malom_db::{Color, Database, Evaluation, Game, Limits, Outcome, Position, Turn};

/// A lookup takes about as long as so many positions.
const LOOKUP_STEPS: u64 = 1000;
/// With fewer plies to go, a search is quicker than remembering it,
const REMEMBERED_FROM: u32 = 3;
/// or than sorting its turns.
const SORTED_FROM: u32 = 4;
/// With so many, it is slower than asking whether the turn is worth a search.
const ASKED_FIRST_FROM: u32 = 9;

/// With so few moves, and so many fewer than the other side, anybody can see who is better.
pub(crate) const CRAMPED: u32 = 3;
const CLEARLY_FEWER: u32 = 4;

/// What one side is after. Winning the game by a removal always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Goal {
    pub(crate) side: Color,
    /// To be so many stones ahead after a turn, even if the other side then closes a mill.
    pub(crate) lead: Option<i8>,
    /// Whether it also does to leave the other side no move.
    pub(crate) or_a_block: bool,
    /// Whether it even does to leave it [cramped](is_cramped).
    pub(crate) or_a_cramp: bool,
    /// Only turns with this outcome, or a better one, may be used. Unless it is a loss, that takes the
    /// database.
    pub(crate) keeping: Outcome,
}

impl Goal {
    /// One stone more than there, or the game, by any means.
    pub(crate) fn a_gain(position: &Position, side: Color) -> Goal {
        let lead = Some(lead(position, side) + 1);
        Goal { side, lead, or_a_block: true, or_a_cramp: false, keeping: Outcome::Loss }
    }

    pub(crate) fn keeping(self, keeping: Outcome) -> Goal {
        Goal { keeping, ..self }
    }

    /// Whether the stones on the board show it. An ending is not looked at.
    pub(crate) fn shows_in(self, position: &Position) -> bool {
        if self.or_a_cramp && is_cramped(position, !self.side) {
            return true;
        }
        let Some(wanted) = self.lead.filter(|_| position.side_to_move() != self.side) else {
            return false;
        };
        match lead(position, self.side) - wanted {
            ..0 => false,
            0 => !can_take(position),
            _ => true,
        }
    }
}

/// Why a search has no answer.
pub(crate) enum Halt {
    Tired,
    Failed(Box<malom_db::Error>),
}

/// There is no answer if the search has tired.
pub(crate) fn unless_tired<T>(found: Result<T, Halt>) -> Result<Option<T>, malom_db::Error> {
    match found {
        Ok(found) => Ok(Some(found)),
        Err(Halt::Tired) => Ok(None),
        Err(Halt::Failed(error)) => Err(*error),
    }
}

/// More plies never hurt, so two numbers sum up all searches of a position.
#[derive(Clone, Copy)]
struct Seen {
    too_few: u8,
    enough: u8,
    /// The turn that settled the last one.
    decisive: Option<Turn>,
}

/// It serves the positions that follow one game's, under its limits and history.
pub(crate) struct Sight<'a> {
    database: &'a Database,
    limits: Limits,
    drawing: Vec<Position>,
    seen: HashMap<(Goal, Position), Seen, FixedState>,
    outcomes: HashMap<Position, Option<Outcome>, FixedState>,
    pub(crate) steps_left: u64,
}

impl<'a> Sight<'a> {
    pub(crate) fn new(database: &'a Database, game: &Game, steps: u64) -> Sight<'a> {
        let (limits, drawing) = (game.limits(), game.drawing_positions());
        let (seen, outcomes) = Default::default();
        Sight { database, limits, drawing, seen, outcomes, steps_left: steps }
    }

    /// Whether the goal's side reaches it within `plies`, whatever the other does.
    pub(crate) fn forces(
        &mut self,
        goal: Goal,
        position: &Position,
        plies: u32,
    ) -> Result<bool, Halt> {
        self.spend(1)?;
        if let Some(is_reached) = self.settled(goal, position) {
            return Ok(is_reached);
        } else if !is_within_reach(goal, position, plies) {
            return Ok(false);
        }
        // What cannot be had by any means needs no lookup.
        if goal.keeping != Outcome::Loss
            && plies < ASKED_FIRST_FROM
            && !self.forces(goal.keeping(Outcome::Loss), position, plies)?
        {
            return Ok(false);
        }
        let attacks = position.side_to_move() == goal.side;
        if plies < REMEMBERED_FROM {
            return Ok(self.decisive_turn(goal, position, plies, None)?.is_some() == attacks);
        }

        let has_time = self.limits.plies_left(position).is_none_or(|left| left > plies);
        let key = (goal, if has_time { position.without_clock() } else { *position });
        let unseen = Seen { too_few: 0, enough: u8::MAX, decisive: None };
        let mut seen = self.seen.get(&key).copied().unwrap_or(unseen);
        if plies <= seen.too_few.into() || plies >= seen.enough.into() {
            return Ok(plies > seen.too_few.into());
        }
        let decisive = self.decisive_turn(goal, position, plies, seen.decisive)?;
        let is_forced = decisive.is_some() == attacks;
        match is_forced {
            true => seen.enough = plies as u8,
            false => seen.too_few = plies as u8,
        }
        self.seen.insert(key, Seen { decisive: decisive.or(seen.decisive), ..seen });
        Ok(is_forced)
    }

    /// The same after a legal turn of either side. `plies` counts that turn.
    pub(crate) fn forces_after(
        &mut self,
        goal: Goal,
        position: &Position,
        turn: Turn,
        plies: u32,
    ) -> Result<bool, Halt> {
        let after = after(position, turn);
        if position.side_to_move() != goal.side || goal.keeping == Outcome::Loss {
            self.forces(goal, &after, plies - 1)
        } else if plies >= ASKED_FIRST_FROM {
            Ok(self.keeps(goal, &after)? && self.forces(goal, &after, plies - 1)?)
        } else {
            Ok(self.forces(goal.keeping(Outcome::Loss), &after, plies - 1)?
                && self.keeps(goal, &after)?
                && self.forces(goal, &after, plies - 1)?)
        }
    }

    /// Keeps the turns that bring the mover's own goal soonest, or the other side's latest. Turns that
    /// differ only beyond `plies` are equal, and so are those that it is too tired to tell apart.
    pub(crate) fn prefer(
        &mut self,
        goal: Goal,
        position: &Position,
        turns: &mut Vec<Turn>,
        plies: u32,
    ) -> Result<(), malom_db::Error> {
        let attacks = position.side_to_move() == goal.side;
        for plies in (if attacks { 1 } else { 2 }..=plies).step_by(2) {
            if turns.len() < 2 {
                break;
            }
            let mut preferred = Vec::new();
            for &turn in turns.iter() {
                match unless_tired(self.forces_after(goal, position, turn, plies))? {
                    Some(is_forced) if is_forced == attacks => preferred.push(turn),
                    Some(_) => {}
                    None => return Ok(()),
                }
            }
            let is_settled = preferred.is_empty() != attacks;
            if !preferred.is_empty() {
                *turns = preferred;
            }
            if is_settled {
                break;
            }
        }
        Ok(())
    }

    /// Play from a position in which the goal is forced within `plies`. Its side hurries, and the
    /// other holds out.
    pub(crate) fn line(
        &mut self,
        goal: Goal,
        mut position: Position,
        mut plies: u32,
    ) -> Result<Vec<Turn>, Halt> {
        let mut line = Vec::new();
        while self.settled(goal, &position).is_none() {
            while plies > 2 && self.forces(goal, &position, plies - 2)? {
                plies -= 2;
            }
            let (attacks, turns) = (position.side_to_move() == goal.side, by_looks(&position));
            let mut chosen = turns[0];
            for turn in turns {
                let is_fit = match attacks {
                    true => self.forces_after(goal, &position, turn, plies)?,
                    false => plies <= 2 || !self.forces_after(goal, &position, turn, plies - 2)?,
                };
                if is_fit {
                    chosen = turn;
                    break;
                }
            }
            line.push(chosen);
            (position, plies) = (after(&position, chosen), plies - 1);
        }
        Ok(line)
    }

    fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Halt::Tired)?;
        Ok(())
    }

    /// Whether the goal is reached, if the game is over or it is. The tests are in the referee's order.
    fn settled(&self, goal: Goal, position: &Position) -> Option<bool> {
        let is_won = |outcome| for_side(goal.side, position, outcome) == Outcome::Win;
        if position.sector().is_none() {
            return position.outcome().map(is_won);
        }
        if self.limits.plies_left(position) == Some(0)
            || self.drawing.contains(&position.as_repeated())
        {
            return Some(false);
        }
        match position.outcome() {
            _ if goal.shows_in(position) => Some(true),
            outcome => outcome.map(|outcome| goal.or_a_block && is_won(outcome)),
        }
    }

    /// One with which the goal's side gets there, or the other side escapes.
    fn decisive_turn(
        &mut self,
        goal: Goal,
        position: &Position,
        plies: u32,
        likeliest: Option<Turn>,
    ) -> Result<Option<Turn>, Halt> {
        let mover = position.side_to_move();
        let mut first_of = |turns: &mut dyn Iterator<Item = Turn>| {
            for turn in turns {
                if self.forces_after(goal, position, turn, plies)? == (mover == goal.side) {
                    return Ok(Some(turn));
                }
            }
            Ok(None)
        };
        if let Some(turn) = first_of(&mut likeliest.into_iter())? {
            return Ok(Some(turn));
        }
        if plies < SORTED_FROM {
            let threatened = position.open_mills(!mover);
            let is_urgent = |turn: &Turn| {
                turn.removal().is_some() || turn.to().is_some_and(|to| to.mask() & threatened != 0)
            };
            if (threatened | position.open_mills(mover)) != 0
                && let Some(turn) = first_of(&mut position.turns().filter(is_urgent))?
            {
                return Ok(Some(turn));
            }
            return first_of(&mut position.turns().filter(|turn| !is_urgent(turn)));
        }
        let turns = by_looks(position);
        let found = first_of(&mut turns.iter().copied().filter(|&turn| Some(turn) != likeliest))?;
        self.spend(turns.len() as u64)?;
        Ok(found)
    }

    /// What no file knows may be used.
    fn keeps(&mut self, goal: Goal, position: &Position) -> Result<bool, Halt> {
        // Only a limit of the game's own makes the clock count.
        let has_a_limit = position.sector().is_some_and(|sector| sector.move_limit().is_some());
        let key = if has_a_limit { *position } else { position.without_clock() };
        if !self.outcomes.contains_key(&key) {
            self.spend(LOOKUP_STEPS)?;
            let value = self.database.evaluate(&key).map_err(|it| Halt::Failed(it.into()))?;
            self.outcomes.insert(key, value.known().map(Evaluation::outcome));
        }
        Ok(self.outcomes[&key].is_none_or(|it| for_side(goal.side, position, it) >= goal.keeping))
    }
}

/// False if the turns that are left are too few to take enough stones, and to block.
fn is_within_reach(goal: Goal, position: &Position, plies: u32) -> bool {
    if plies == 0 || position.variant().switches().last_placer_moves {
        return plies > 0;
    }
    let (other, attacks) = (!goal.side, position.side_to_move() == goal.side);
    let to_place = u32::from(position.setup().in_hand[other as usize]);
    let open = position.open_mills(goal.side);
    // A stone from the hand can go to any point, so it takes two threats to get past one.
    let is_ready =
        if attacks { open != 0 } else { to_place == 0 || open & open.wrapping_sub(1) != 0 };
    let removals = ((plies + u32::from(attacks)) / 2).saturating_sub((!is_ready).into());
    let needed = (stones(position, other) - 2).min(match goal.lead {
        Some(wanted) => wanted - lead(position, goal.side),
        None => i8::MAX,
    });
    // One stone closes four slides at the most.
    let spared = if goal.or_a_cramp { CRAMPED } else { 0 };
    let may_block = || {
        goal.or_a_block
            && to_place <= plies / 2
            && (plies > 1 || removals > 0 || position.slides(other) <= 4 + spared)
    };
    i32::from(needed) <= removals as i32 || may_block()
}

/// The turns, with those first that look best.
pub(crate) fn by_looks(position: &Position) -> Vec<Turn> {
    let mut rated = Vec::with_capacity(32);
    position.turns().for_each(|turn| rated.push((looks(position, turn), turn)));
    rated.sort_by_key(|&(looks, _)| Reverse(looks));
    rated.into_iter().map(|(_, turn)| turn).collect()
}

/// How tempting a legal turn is.
pub(crate) fn looks(position: &Position, turn: Turn) -> i32 {
    const A_MILL: i32 = 60;
    after(position, turn).promise() + A_MILL * i32::from(turn.removal().is_some())
}

/// The position after a turn that it has given.
pub(crate) fn after(position: &Position, turn: Turn) -> Position {
    position.play(turn).expect("the turn is one of the position's")
}

/// Turns the outcome for the side to move into that for `side`.
pub(crate) fn for_side(side: Color, position: &Position, outcome: Outcome) -> Outcome {
    if position.side_to_move() == side { outcome } else { -outcome }
}

/// On the board and in hand.
pub(crate) fn stones(position: &Position, side: Color) -> i8 {
    let place = usize::from(side != position.side_to_move());
    match position.sector() {
        // That spares counting bits.
        Some(sector) => (sector.on_board()[place] + sector.in_hand()[place]) as i8,
        None => {
            let setup = position.setup();
            setup.stones[side as usize].count_ones() as i8 + setup.in_hand[side as usize] as i8
        }
    }
}

/// How many more stones that side has than the other.
pub(crate) fn lead(position: &Position, side: Color) -> i8 {
    stones(position, side) - stones(position, !side)
}

fn can_take(position: &Position) -> bool {
    position.open_mills(position.side_to_move()) != 0
        && position.turns().any(|turn| turn.removal().is_some())
}

/// Whether both sides slide, and neither places or flies.
pub(crate) fn only_slides(position: &Position) -> bool {
    position.sector().is_some_and(|it| it.in_hand() == [0; 2] && it.flying() == [false; 2])
}

/// Whether that side is to move, and has few moves and no mill to close.
fn is_cramped(position: &Position, side: Color) -> bool {
    if position.side_to_move() != side || !only_slides(position) {
        return false;
    }
    let moves = position.slides(side);
    moves <= CRAMPED
        && moves + CLEARLY_FEWER <= position.slides(!side)
        && position.open_mills(side) == 0
}
