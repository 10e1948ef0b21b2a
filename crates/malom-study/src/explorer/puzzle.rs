//! Setting a puzzle, and saying why a try fails.

use std::iter::{self, repeat_n};

use malom_db::{Answer, Database, Evaluation, Outcome, Position, Sector, Square, Turn};
use serde::Serialize;

use super::{Cancellation, parameters::Parameters, view::Steps};
use crate::{
    Error,
    json::PuzzleObject,
    judge::by_name,
    possible,
    puzzle::{Puzzle, even_sectors, goals, try_position},
    remedy::remedy_in_brackets,
    sample::{Filter, by_weight, take_any},
    search::{Effort, Search, Try, Work},
    text,
    words::{in_words, some_of},
};

/// After so many positions that are no puzzle, another sector is tried.
const TRIES_IN_A_SECTOR: usize = 100_000;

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

/// It keeps to one sector at a time, because each that is opened may have to be downloaded.
fn search(
    database: Database,
    mut sectors: Vec<Sector>,
    goals: Vec<Outcome>,
    seed: u64,
) -> Search<Puzzle> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut boards: Box<dyn Iterator<Item = Position> + Send> = Box::new(iter::empty());
    Search::new(1, Effort::nearby(), "try another phase or goal", move |effort| {
        let Some(board) = boards.next() else {
            let Some(place) = by_weight(&mut rng, sectors.iter().map(|sector| sector.size()))
            else {
                return Ok(Try::NoneLeft("no covered sector of that phase gave one"));
            };
            let sector = sectors.swap_remove(place);
            // The table is opened next in any case. Its counts may spare the search.
            if let [goal] = goals[..]
                && !possible::may_have(&database, sector, goal)?
            {
                return Ok(Try::Misses);
            }
            let colourings = usize::from(sector.on_board().iter().sum::<u8>()).pow(2);
            let shuffled = sector.shuffled_boards(sector.usual_mover(), rng.u64(..));
            let repeated = shuffled.flat_map(move |board| repeat_n(board, colourings));
            boards = Box::new(repeated.take(TRIES_IN_A_SECTOR));
            return Ok(Try::Misses);
        };
        let position = recoloured(&board, &mut rng)?;
        effort.spend(Work::Lookup);
        let outcome = database.evaluate(&position)?.known().map(Evaluation::outcome);
        if !outcome.is_some_and(|outcome| goals.contains(&outcome)) {
            return Ok(Try::Misses);
        }
        Ok(try_position(&database, position, effort)?.map_or(Try::Misses, Try::Fits))
    })
}

pub(super) fn seeded(
    database: &Database,
    asked: &Parameters,
    cancellation: &Cancellation,
) -> Result<PuzzleObject, Error> {
    let filter = Filter {
        variant: asked.variant,
        phase: asked.parsed("phase")?,
        outcomes: Vec::from_iter(asked.get("goal").map(text::outcome).transpose()?),
        ..Filter::default()
    };
    let goals = goals(&filter)?;
    let sectors = match filter.covered_sectors(database) {
        Answer::Known(sectors) => even_sectors(sectors)?,
        Answer::NotCovered(sector) => {
            let remedy = remedy_in_brackets(database, sector);
            return Err(Error::input(format!("that part of the game is not covered{remedy}")));
        }
    };
    let mut search = search(database.clone(), sectors, goals, asked.seed()?);
    for batch in &mut search {
        cancellation.check()?;
        if let Some(puzzle) = batch?.first() {
            return Ok(PuzzleObject::from(puzzle));
        }
    }
    let shortfall = search.shortfall().expect("it has ended with nothing");
    Err(Error::input(format!("puzzle: {shortfall}")))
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
