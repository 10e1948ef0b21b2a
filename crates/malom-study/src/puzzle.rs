//! Positions in which exactly one turn wins, or exactly one holds the draw.

use std::ops::RangeInclusive;

use malom_db::{Answer, Database, Evaluation, Outcome, Position, Sector, Turn};

use crate::{
    Error,
    possible::{self, after_a_move},
    sample::{Draws, Filter},
    search::{Effort, Search, Try, Work},
    words::counted,
};

/// A position, and its one good turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// It has at least two turns.
    pub position: Position,
    /// A win or a draw. Every other turn does worse.
    pub goal: Outcome,
    /// The one turn that reaches it.
    pub answer: Turn,
    /// How far one must see, if that is known. For a win it is the plies to the next placement or
    /// removal. For a draw it is those of the wrong turn that takes the longest to fail.
    pub length: Option<u32>,
}

impl Puzzle {
    /// The position as a puzzle, if it is one. All its turns are looked up.
    ///
    /// # Errors
    ///
    /// If a file is damaged or cannot be read.
    pub fn at(database: &Database, position: Position) -> Result<Option<Puzzle>, Error> {
        // Most positions have a second good turn, and that shows early.
        let Some(goal) = database.evaluate(&position)?.known().map(Evaluation::outcome) else {
            return Ok(None);
        };
        let (mut answer, mut others) = (None, 0);
        for turn in position.turns().filter(|_| goal != Outcome::Loss) {
            let after = database.evaluate(&position.play(turn)?)?.known();
            match after.map(|after| position.across(turn, after.outcome())) {
                Some(outcome) if outcome < goal => others += 1,
                Some(_) if answer.is_none() => answer = Some(turn),
                _ => return Ok(None),
            }
        }
        let Some(answer) = answer.filter(|_| others > 0) else { return Ok(None) };
        let ranking = database.evaluate_turns_with_distance(&position)?;
        let telling =
            ranking.turns().iter().filter(|it| (it.turn == answer) == (goal == Outcome::Win));
        let lengths =
            Option::<Vec<u32>>::from_iter(telling.map(|it| it.value.known()?.to_removal()));
        Ok(Some(Puzzle {
            position,
            goal,
            answer,
            length: lengths.and_then(|all| all.into_iter().max()),
        }))
    }

    /// Such as `White to move and win`.
    pub fn task(&self) -> String {
        let goal = if self.goal == Outcome::Win { "win" } else { "hold the draw" };
        format!("{} to move and {goal}", self.position.side_to_move())
    }

    /// The answer, with its length.
    pub fn solution(&self) -> String {
        match (self.goal, self.length) {
            (Outcome::Win, Some(plies @ 2..)) => format!(
                "{} wins, with a removal after {}",
                self.answer,
                counted(plies, "ply", "plies")
            ),
            (Outcome::Win, _) => format!("{} wins", self.answer),
            _ => format!("{} holds, and every other turn loses", self.answer),
        }
    }

    /// Whether it is of a kind that a filter allows. The filter's distance is taken as its length.
    pub fn fits(&self, filter: &Filter) -> bool {
        let in_place = |sector: Sector| {
            (filter.sectors.is_empty() || filter.sectors.contains(&sector))
                && filter.phase.is_none_or(|it| it == crate::sample::Phase::of(sector))
        };
        let has_length =
            |range: &RangeInclusive<u32>| self.length.is_some_and(|it| range.contains(&it));
        self.position.sector().is_some_and(in_place)
            && (filter.outcomes.is_empty() || filter.outcomes.contains(&self.goal))
            && filter.distance.as_ref().is_none_or(has_length)
    }
}

/// [`Puzzle::at`] as a step of a search.
pub(crate) fn try_position(
    database: &Database,
    position: Position,
    effort: &mut Effort,
) -> Result<Option<Puzzle>, Error> {
    let puzzle = Puzzle::at(database, position)?;
    effort.spend(if puzzle.is_some() { Work::AllTurns } else { Work::SomeTurns });
    Ok(puzzle)
}

/// The goals that the filter allows.
pub(crate) fn goals(filter: &Filter) -> Result<Vec<Outcome>, Error> {
    let mut goals = filter.allowed_outcomes();
    goals.retain(|&goal| goal != Outcome::Loss);
    if goals.is_empty() {
        return Err(Error::input("goal: a puzzle is won or drawn"));
    }
    Ok(goals)
}

/// Those in which the sides differ by at most one stone, as in most real games.
pub(crate) fn even_sectors(mut sectors: Vec<Sector>) -> Result<Vec<Sector>, Error> {
    sectors.retain(|sector| {
        let total = |side: usize| sector.on_board()[side] + sector.in_hand()[side];
        total(0).abs_diff(total(1)) <= 1
    });
    if sectors.is_empty() {
        return Err(Error::input("sector: in all that are covered, one side is two stones ahead"));
    }
    Ok(sectors)
}

/// Seeks `count` seeded puzzles that [fit](Puzzle::fits) the filter.
///
/// Unless the filter names sectors, the sides differ by at most one stone.
///
/// # Errors
///
/// As for [`sample`](crate::sample::sample).
pub fn puzzles(
    database: &Database,
    filter: &Filter,
    count: usize,
    seed: u64,
) -> Result<Answer<Search<Puzzle>>, Error> {
    let (goals, length) = (goals(filter)?, filter.distance.as_ref());
    let mut sectors = match filter.covered_sectors(database) {
        Answer::Known(sectors) if filter.sectors.is_empty() => even_sectors(sectors)?,
        Answer::Known(sectors) => sectors,
        Answer::NotCovered(sector) => return Ok(Answer::NotCovered(sector)),
    };
    possible::check(database, &sectors, &goals, length.map(|range| ("length", range)))?;
    // Where no stone may move, every turn is one ply from a placement.
    if length.is_some_and(|range| !range.contains(&1)) {
        sectors.retain(|&sector| after_a_move(sector).is_some());
    }
    // A win's length is its position's distance, which is cheaper to ask for than all its turns.
    let distance = length.filter(|_| goals == [Outcome::Win]);
    let mut draws = Draws::new(database, &sectors, &[&goals], distance, seed)?;

    let advice = possible::advice(&goals, length);
    let (database, filter) = (database.clone(), filter.clone());
    Ok(Answer::Known(Search::new(count, Effort::among(&sectors), advice, move |effort| {
        Ok(match draws.next(effort)? {
            Try::Fits((position, _)) => match try_position(&database, position, effort)? {
                Some(puzzle) if puzzle.fits(&filter) => Try::Fits(puzzle),
                _ => Try::Misses,
            },
            Try::Misses => Try::Misses,
            Try::NoneLeft(cause) => Try::NoneLeft(cause),
        })
    })))
}
