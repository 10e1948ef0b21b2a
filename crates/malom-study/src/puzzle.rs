//! Positions in which exactly one turn wins, or exactly one holds the draw.

use std::ops::RangeInclusive;

use malom_db::{Answer, Database, Evaluation, Outcome, Position, Sector, Turn};

use crate::{
    Error,
    sample::{Filter, Sample, after_a_move},
    words::counted,
};

/// After so many positions in a row that are no puzzle, the search ends.
pub const MOST_TRIES: usize = 100_000;
pub(crate) const NO_LOST_PUZZLE: &str = "goal: a puzzle is won or drawn";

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
            match database.evaluate(&position.play(turn)?)?.known().map(|after| -after.outcome()) {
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

/// Whether the sides differ by at most one stone.
pub(crate) fn is_even(sector: Sector) -> bool {
    let total = |side: usize| sector.on_board()[side] + sector.in_hand()[side];
    total(0).abs_diff(total(1)) <= 1
}

/// Seeded puzzles that [fit](Puzzle::fits) the filter. It ends after [`MOST_TRIES`].
///
/// Unless the filter names sectors, the sides differ by at most one stone, as in most real games.
///
/// # Errors
///
/// As for [`Sample::new`].
pub fn puzzles(
    database: &Database,
    filter: &Filter,
    seed: u64,
) -> Result<Answer<impl Iterator<Item = Result<Puzzle, Error>> + use<>>, Error> {
    let mut positions = Filter {
        outcomes: vec![Outcome::Win, Outcome::Draw],
        distance: None,
        balanced: false,
        ..filter.clone()
    };
    positions.outcomes.retain(|it| filter.outcomes.is_empty() || filter.outcomes.contains(it));
    if positions.outcomes.is_empty() {
        return Err(Error::input(NO_LOST_PUZZLE));
    } else if positions.outcomes == [Outcome::Win] {
        positions.distance = filter.distance.clone();
    }
    if let Answer::Known(mut sectors) = filter.covered_sectors(database) {
        let is_even = |it: &Sector| !filter.sectors.is_empty() || is_even(*it);
        // Where no stone may move, every turn is one ply from a placement.
        let is_long_enough = |it: &Sector| {
            after_a_move(*it).is_some()
                || filter.distance.as_ref().is_none_or(|range| range.contains(&1))
        };
        sectors.retain(|it| is_even(it) && is_long_enough(it));
        if sectors.is_empty() {
            return Err(Error::input(
                "length: no covered sector of that phase has such puzzles; while stones are placed, the length is 1",
            ));
        }
        positions.sectors = sectors;
    }
    let (database, filter) = (database.clone(), filter.clone());
    Ok(Sample::new(&database, &positions, seed)?.map(|mut sample| {
        std::iter::from_fn(move || {
            let is_puzzle = |drawn: Result<(Position, _), Error>| {
                drawn
                    .and_then(|it| Puzzle::at(&database, it.0))
                    .map(|it| it.filter(|it| it.fits(&filter)))
                    .transpose()
            };
            sample.by_ref().take(MOST_TRIES).find_map(is_puzzle)
        })
    }))
}
