//! Setting a puzzle, and saying why a try fails.

use std::iter::repeat_n;

use malom_db::{Answer, Database, Evaluation, Outcome, Position, Sector, Square, Turn};
use serde::Serialize;

use super::{parameters::Parameters, view::Steps};
use crate::{
    Error,
    json::PuzzleObject,
    judge::by_name,
    puzzle::{MOST_TRIES, NO_LOST_PUZZLE, Puzzle, is_even},
    sample::{Filter, by_weight, take_any},
    text,
    words::{in_words, remedy_in_brackets, some_of},
};

/// The same squares, shared anew between the sides. Such boards lie in one block of a table, and
/// their turns in a few more, so a search among them has little to download.
fn recoloured(board: &Position, rng: &mut fastrand::Rng) -> Result<Position, malom_db::Error> {
    let mut setup = board.setup();
    let [white, black] = setup.stones;
    let mut squares = Vec::from_iter(Square::all_in(white | black).map(Square::mask));
    setup.stones = setup
        .stones
        .map(|stones| (0..stones.count_ones()).filter_map(|_| take_any(rng, &mut squares)).sum());
    Position::new(setup)
}

fn search(
    database: &Database,
    sector: Sector,
    goal: Option<Outcome>,
    rng: &mut fastrand::Rng,
) -> Result<Option<Puzzle>, Error> {
    let colourings = usize::from(sector.on_board().iter().sum::<u8>()).pow(2);
    let boards = sector.shuffled_boards(sector.usual_mover(), rng.u64(..));
    for board in boards.flat_map(|it| repeat_n(it, colourings)).take(MOST_TRIES) {
        let position = recoloured(&board, rng)?;
        let outcome = database.evaluate(&position)?.known().map(Evaluation::outcome);
        if (goal.is_none() || goal == outcome)
            && let Some(puzzle) = Puzzle::at(database, position)?
        {
            return Ok(Some(puzzle));
        }
    }
    Ok(None)
}

pub(super) fn seeded(database: &Database, asked: &Parameters) -> Result<PuzzleObject, Error> {
    let filter =
        Filter { variant: asked.variant, phase: asked.parsed("phase")?, ..Filter::default() };
    let goal = asked.get("goal").map(text::outcome).transpose()?;
    if goal == Some(Outcome::Loss) {
        return Err(Error::input(NO_LOST_PUZZLE));
    }
    let mut sectors = match filter.covered_sectors(database) {
        Answer::Known(sectors) => sectors,
        Answer::NotCovered(sector) => {
            let remedy = remedy_in_brackets(sector);
            return Err(Error::input(format!("that part of the game is not covered{remedy}")));
        }
    };
    sectors.retain(|it| is_even(*it));
    // One sector at a time, because each that is opened may have to be downloaded.
    let mut rng = fastrand::Rng::with_seed(asked.seed()?);
    while let Some(place) = by_weight(&mut rng, sectors.iter().map(|it| it.size())) {
        if let Some(puzzle) = search(database, sectors.swap_remove(place), goal, &mut rng)? {
            return Ok(PuzzleObject::from(&puzzle));
        }
    }
    Err(Error::input("no puzzle of that kind was found"))
}

#[derive(Serialize)]
pub(super) struct Attempt {
    task: String,
    answer: String,
    solved: Option<bool>,
    words: Option<String>,
    refutation: Option<Steps>,
}

pub(super) fn attempt(database: &Database, asked: &Parameters) -> Result<Attempt, Error> {
    let Some(puzzle) = Puzzle::at(database, asked.position()?)? else {
        return Err(Error::input("position: it is no puzzle, or it is not covered"));
    };
    let tried = asked.get("move").map(text::turn).transpose()?;
    let (words, refutation) = match tried {
        None => (None, None),
        Some(turn) if turn == puzzle.answer => (Some(format!("{}.", puzzle.solution())), None),
        Some(turn) => {
            let (words, reply) = why_it_fails(database, &puzzle, turn)?;
            (Some(words), reply.map(Steps::from))
        }
    };
    let solved = tried.map(|turn| turn == puzzle.answer);
    Ok(Attempt {
        task: puzzle.task(),
        answer: puzzle.answer.to_string(),
        solved,
        words,
        refutation,
    })
}

/// The words, and the first of the replies that they name.
fn why_it_fails(
    database: &Database,
    puzzle: &Puzzle,
    turn: Turn,
) -> Result<(String, Option<Turn>), Error> {
    let after = puzzle.position.play(turn)?;
    let ranking = database.evaluate_turns_with_distance(&after)?;
    let (replies, opponent) = (by_name(ranking.best()), after.side_to_move());
    let (named, result) = (some_of(&replies, 3), in_words(&after, ranking.value()));
    let is_drawn = ranking.value().known().is_some_and(|it| it.outcome() == Outcome::Draw);
    let words = match (is_drawn, replies.is_empty()) {
        (true, true) => format!("{turn} only draws."),
        (true, false) => format!("{turn} only draws. {opponent} holds with {named}."),
        (false, true) => format!("{turn} loses: {result}."),
        (false, false) => format!("{turn} loses to {named}: {result}."),
    };
    Ok((words, replies.first().copied()))
}
