//! Setting a puzzle, and judging a try.

use malom_db::{Answer, Database, Game, Limits, Outcome, Turn};
use serde::Serialize;

use super::{Cancellation, parameters::Parameters, view::Steps};
use crate::{
    Error,
    json::{PuzzleObject, ReasonObject, names},
    judge::{Mistake, judge},
    natural,
    puzzle::{Puzzle, Wish, puzzles},
    reason::Reason,
    remedy::remedy_in_brackets,
    sample::Filter,
    text,
};

pub(super) fn seeded(
    database: &Database,
    asked: &Parameters,
    cancellation: &Cancellation,
) -> Result<PuzzleObject, Error> {
    let filter = Filter {
        variant: asked.variant,
        phase: asked.parsed("phase")?,
        outcomes: Vec::from_iter(asked.read("goal", text::outcome)?),
        ..Filter::default()
    };
    let (theme, difficulty) = (asked.parsed("theme")?, asked.read("difficulty", text::range)?);
    let mut search = match puzzles(database, &Wish { filter, theme, difficulty }, 1, asked.seed()?)?
    {
        Answer::Known(search) => search,
        Answer::NotCovered(sector) => {
            let remedy = remedy_in_brackets(database, sector);
            return Err(Error::input(format!("the values for that phase are missing{remedy}")));
        }
    };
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Attempt {
    task: String,
    /// The turn that is due.
    answer: String,
    line: Vec<String>,
    solved: Option<bool>,
    finished: bool,
    words: Option<String>,
    refutation: Option<Steps>,
    reason: Option<ReasonObject>,
}

/// `moves` are those of the solution so far, and `move` is the try.
pub(super) fn attempt(database: &Database, asked: &Parameters) -> Result<Attempt, Error> {
    let Some(puzzle) = Puzzle::at(database, asked.position()?)? else {
        return Err(Error::input("position: it is no puzzle, or it is not covered"));
    };
    let mut game = asked.game()?.0;
    game.set_limits(Limits::NONE);
    let made = Vec::from_iter(game.turns().iter().map(|&(turn, _)| turn));
    let is_solvers = game.position().side_to_move() == puzzle.position.side_to_move();
    let Some((&due, rest)) =
        puzzle.line.strip_prefix(&made[..]).filter(|_| is_solvers).and_then(<[_]>::split_first)
    else {
        return Err(Error::input("moves: they do not lead to a turn that the puzzle asks for"));
    };
    let mut attempt = Attempt {
        task: puzzle.task(),
        answer: due.to_string(),
        line: names(&puzzle.line),
        solved: None,
        finished: false,
        words: None,
        refutation: None,
        reason: None,
    };
    let Some(tried) = asked.get("move").map(text::turn).transpose()? else { return Ok(attempt) };

    let judgement = judge(database, &game, tried)?;
    let reason = Reason::of_blunder(database, &game, tried, &judgement)?;
    (attempt.solved, attempt.finished) =
        (Some(reason.is_none()), reason.is_none() && rest.is_empty());
    if let (Some(reason), Some(Mistake::Blunder(_, kept))) = (&reason, judgement.mistake) {
        let reply = refutation(database, game, tried, reason)?;
        attempt.words = Some(format!("{} {}", verdict(tried, kept, reply), reason.hint));
        (attempt.refutation, attempt.reason) = (reply.map(Steps::from), Some(reason.into()));
    } else if attempt.finished {
        (attempt.words, attempt.reason) = (Some(puzzle.solution()), Some((&puzzle.reason).into()));
    } else {
        attempt.words = Some(format!("{tried} is right. Go on."));
    }
    Ok(attempt)
}

fn refutation(
    database: &Database,
    mut game: Game,
    tried: Turn,
    reason: &Reason,
) -> Result<Option<Turn>, Error> {
    if let [first, reply, ..] = reason.line[..]
        && first == tried
    {
        return Ok(Some(reply));
    }
    game.play(tried)?;
    Ok(natural::turn(database, &game)?)
}

fn verdict(tried: Turn, kept: Outcome, reply: Option<Turn>) -> String {
    match (kept, reply) {
        (Outcome::Loss, Some(reply)) => format!("{tried} loses to {reply}."),
        (Outcome::Loss, None) => format!("{tried} loses."),
        (_, Some(reply)) => format!("{tried} only draws, after {reply}."),
        (_, None) => format!("{tried} only draws."),
    }
}
