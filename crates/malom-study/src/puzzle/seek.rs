//! The seeded search for puzzles.

use std::collections::HashSet;

use malom_db::{Answer, Database, Outcome, Position, Sector};

use super::{Puzzle, Sketch, Wish, games::Games};
use crate::{
    Error,
    possible::{self, after_a_move},
    reason::{Kind, MOST_PLIES, Reason, STEPS},
    sample::Phase,
    search::{EFFORT_FOR_A_FIND, Effort, Search, Try, Work},
    sight::Sight,
};

/// So much goes into finding one that runs for several turns, before any other is taken.
const PATIENCE: u64 = EFFORT_FOR_A_FIND / 10;
/// A short search sees about so far.
const GLANCE_PLIES: u32 = 9;
/// With so many in a row that were found before, the games are taken to have no more.
const MOST_REPEATS: u32 = 50;

struct Seeker {
    database: Database,
    wish: Wish,
    goals: Vec<Outcome>,
    games: Games,
    /// What is left to try of the last game.
    positions: Vec<Position>,
    found: HashSet<u64>,
    repeats: u32,
    /// It shrinks each time that it was in vain, since some sectors and lengths have no such puzzles.
    patience: u64,
    last_find_at: u64,
}

impl Seeker {
    fn next(&mut self, effort: &mut Effort) -> Result<Try<Puzzle>, Error> {
        let Some(position) = self.positions.pop() else {
            effort.spend(Work::Game);
            self.positions = self.games.next(&self.database)?;
            return Ok(Try::Misses);
        };
        if self.found.contains(&position.canonical_key()) {
            self.repeats += 1;
            let is_over = self.repeats >= MOST_REPEATS;
            return Ok(if is_over {
                Try::NoneLeft("the games give no others")
            } else {
                Try::Misses
            });
        }
        let is_choosy = effort.spent() - self.last_find_at < self.patience;
        let Some(puzzle) = self.puzzle_at(position, is_choosy, effort)? else {
            return Ok(Try::Misses);
        };
        // Two from one game would be much alike.
        self.positions.clear();
        self.found.insert(position.canonical_key());
        self.patience = if is_choosy { PATIENCE } else { self.patience / 2 };
        (self.repeats, self.last_find_at) = (0, effort.spent());
        Ok(Try::Fits(puzzle))
    }

    /// The tests go from the cheapest to the costliest.
    fn puzzle_at(
        &self,
        position: Position,
        is_choosy: bool,
        effort: &mut Effort,
    ) -> Result<Option<Puzzle>, Error> {
        let Seeker { database, wish, .. } = self;
        effort.spend(Work::Lookup);
        let value = database.evaluate(&position)?.known();
        if !value.is_some_and(|value| self.goals.contains(&value.outcome())) {
            return Ok(None);
        }
        effort.spend(Work::SomeTurns);
        let Some(sketch) = Sketch::at(database, position)? else { return Ok(None) };
        if wish.filter.distance.is_some() {
            effort.spend(if sketch.goal == Outcome::Win { Work::Distance } else { Work::AllTurns });
            if !wish.has_length(sketch.length(database)?) {
                return Ok(None);
            }
        }
        let is_choosy = is_choosy && wish.theme != Some(Kind::Deep);
        let takes_deep = wish.theme.is_none_or(|theme| theme == Kind::Deep)
            && wish.difficulty.as_ref().is_none_or(|range| *range.end() == u32::MAX);
        if takes_deep && !is_choosy {
            effort.spend(Work::Reason);
        } else if !self.shows_at_a_glance(&sketch, is_choosy, effort)? {
            return Ok(None);
        }
        effort.spend(Work::AllTurns);
        let puzzle = sketch.finish(database)?;
        let is_whole = puzzle.goal == Outcome::Draw || puzzle.line == puzzle.reason.line;
        let is_lively = is_whole && puzzle.line.len() >= 3;
        Ok(Some(puzzle).filter(|puzzle| wish.fits(puzzle) && (is_lively || !is_choosy)))
    }

    /// Whether a short search finds a reason of the difficulty that is wished for. To be chosen, it takes
    /// more than one turn of each side.
    fn shows_at_a_glance(
        &self,
        sketch: &Sketch,
        is_choosy: bool,
        effort: &mut Effort,
    ) -> Result<bool, Error> {
        let range = self.wish.difficulty.clone().unwrap_or(1..=MOST_PLIES);
        // Cramps and the longest lines take all of the search.
        let is_long = *range.start() > GLANCE_PLIES || self.wish.theme == Some(Kind::Cramped);
        if is_long {
            effort.spend(Work::Reason);
            return Ok(true);
        }
        // No win gains a stone before its next removal.
        if sketch.goal == Outcome::Win && sketch.length(&self.database)? > Some(GLANCE_PLIES) {
            return Ok(false);
        }
        // A side that flies has so many turns that a glance ends after three plies or so.
        let flies = Phase::of_position(&sketch.game.position()) == Phase::Flying;
        let steps = if flies && !is_choosy { STEPS } else { STEPS / 10 };
        let mut sight = Sight::new(&self.database, &sketch.game, steps);
        let claim = sketch.comparison(&self.database).claim(&mut sight, *range.end())?;
        effort.spend(Work::Steps(steps - sight.steps_left));
        let Some(claim) = claim.filter(|claim| range.contains(&claim.plies)) else {
            return Ok(false);
        };
        let gains = claim.side == sketch.game.position().side_to_move();
        // Most are easy, so two in three of those are passed over.
        let is_dull = claim.plies <= Reason::OVERSIGHT
            && self.wish.difficulty.is_none()
            && !sketch.game.position().canonical_key().is_multiple_of(3);
        Ok(!is_choosy || claim.plies > 2 && !is_dull && (gains || sketch.goal == Outcome::Draw))
    }
}

/// Those in which the sides differ by at most one stone, as in most real games.
fn even_sectors(mut sectors: Vec<Sector>) -> Result<Vec<Sector>, Error> {
    sectors.retain(|sector| {
        let total = |side: usize| sector.on_board()[side] + sector.in_hand()[side];
        total(0).abs_diff(total(1)) <= 1
    });
    if sectors.is_empty() {
        return Err(Error::input("sector: in all that are covered, one side is two stones ahead"));
    }
    Ok(sectors)
}

fn check_difficulty(wish: &Wish) -> Result<(), Error> {
    let Some(range) = &wish.difficulty else { return Ok(()) };
    let takes_deep = *range.end() == u32::MAX;
    let cause = match wish.theme {
        Some(Kind::Deep) if !takes_deep => {
            "a deep puzzle has none, so leave its end open".to_owned()
        }
        _ if *range.end() == 0 => "it is at least 1".to_owned(),
        _ if *range.start() > MOST_PLIES && !takes_deep => {
            format!("it is measured up to {MOST_PLIES} plies")
        }
        _ => return Ok(()),
    };
    Err(Error::input(format!("difficulty: {cause}")))
}

/// Seeks `count` seeded puzzles that [fit](Wish::fits), among the positions of games that it plays.
///
/// It prefers those that run for several turns, and in a win up to the gain. Unless the wish names
/// sectors, the sides differ by at most one stone.
///
/// # Errors
///
/// As for [`sample`](crate::sample::sample).
pub fn puzzles(
    database: &Database,
    wish: &Wish,
    count: usize,
    seed: u64,
) -> Result<Answer<Search<Puzzle>>, Error> {
    let (filter, length) = (&wish.filter, wish.filter.distance.as_ref());
    let mut goals = filter.allowed_outcomes();
    goals.retain(|&goal| goal != Outcome::Loss);
    if goals.is_empty() {
        return Err(Error::input("goal: a puzzle is won or drawn"));
    }
    check_difficulty(wish)?;
    let mut sectors = match filter.covered_sectors(database) {
        Answer::Known(sectors) if filter.sectors.is_empty() => even_sectors(sectors)?,
        Answer::Known(sectors) => sectors,
        Answer::NotCovered(sector) => return Ok(Answer::NotCovered(sector)),
    };
    possible::check(database, &sectors, &goals, length.map(|range| ("length", range)))?;
    if sectors.iter().any(|sector| sector.variant() != sectors[0].variant()) {
        return Err(Error::input("sector: they must all be of one game"));
    }
    // Where no stone may move, every turn is one ply from a placement.
    if length.is_some_and(|range| !range.contains(&1)) {
        sectors.retain(|&sector| after_a_move(sector).is_some());
    }

    let advice = match wish.theme.is_some() || wish.difficulty.is_some() {
        true => "allow another theme or difficulty",
        false => possible::advice(&goals, length),
    };
    let mut seeker = Seeker {
        database: database.clone(),
        wish: wish.clone(),
        goals,
        games: Games::through(&sectors, seed),
        positions: Vec::new(),
        found: HashSet::new(),
        repeats: 0,
        patience: PATIENCE,
        last_find_at: 0,
    };
    let effort = Effort::among(&sectors);
    Ok(Answer::Known(Search::new(count, effort, advice, move |effort| seeker.next(effort))))
}
