//! All that the page shows of a position, so that it needs no rules of its own.

use std::cmp::Reverse;

use malom_db::{
    Answer, Color, Database, Error, Evaluation, Outcome, Position, RankedTurn, Square, Value,
    tables::OutcomeCounts,
};
use serde::Serialize;

use crate::{
    Game,
    analysis::{Analysis, Detail},
    json::colour,
    layout::{lines, owner, place, squares},
    words::{counted, hint, in_words, task},
};

#[derive(Serialize)]
pub(super) struct View {
    variant: String,
    start: String,
    start_side: &'static str,
    position: String,
    fen: String,
    side: &'static str,
    removal_pending: bool,
    in_hand: Hands,
    stones_a_side: u8,
    points: Vec<Point>,
    lines: Vec<[[usize; 2]; 2]>,
    task: String,
    ending: Option<String>,
    standing: Option<&'static str>,
    verdict: String,
    hint: Option<String>,
    last: Option<Steps>,
    turns: Vec<Choice>,
    brief: bool,
}

#[derive(Serialize)]
struct Hands {
    white: u8,
    black: u8,
}

#[derive(Serialize)]
struct Point {
    name: String,
    place: [usize; 2],
    stone: Option<&'static str>,
}

/// A turn, and the points that it touches.
#[derive(Serialize)]
pub(super) struct Steps {
    #[serde(rename = "move")]
    name: String,
    from: Option<String>,
    to: Option<String>,
    removal: Option<String>,
}

impl From<malom_db::Turn> for Steps {
    fn from(turn: malom_db::Turn) -> Steps {
        let [from, to, removal] =
            [turn.from(), turn.to(), turn.removal()].map(|it| it.as_ref().map(Square::to_string));
        Steps { name: turn.to_string(), from, to, removal }
    }
}

#[derive(Serialize)]
struct Choice {
    #[serde(flatten)]
    steps: Steps,
    outcome: Option<String>,
    best: bool,
    words: String,
}

/// Who wins, given the value of a position or of one of its turns.
pub(super) fn standing(position: &Position, value: Answer<Evaluation>) -> Option<&'static str> {
    Some(match value.known()?.outcome() {
        Outcome::Win => colour(position.side_to_move()),
        Outcome::Draw => "draw",
        Outcome::Loss => colour(!position.side_to_move()),
    })
}

impl View {
    pub(super) fn of(database: &Database, game: &Game, brief: bool) -> Result<View, Error> {
        let (position, setup) = (game.position(), game.position().setup());
        let detail = Detail { turns: true, distance: !brief, traps: !brief, ..Detail::default() };
        let analysis = Analysis::of(database, position, detail)?;
        let point = |square: Square| Point {
            name: square.to_string(),
            place: place(square),
            stone: owner(&position, square).map(colour),
        };
        Ok(View {
            variant: position.variant().to_string(),
            start: game.start().to_string(),
            start_side: colour(game.start().side_to_move()),
            position: position.to_string(),
            fen: position.to_fen(),
            side: colour(position.side_to_move()),
            removal_pending: setup.removal_pending,
            in_hand: Hands { white: setup.in_hand[0], black: setup.in_hand[1] },
            stones_a_side: position.variant().stones(),
            points: squares().map(point).collect(),
            lines: lines(&position).collect(),
            task: task(&position),
            ending: ending(game, analysis.value),
            standing: standing(&position, analysis.value),
            verdict: match analysis.value {
                Answer::Known(value) if value.outcome() == Outcome::Draw => "draw".to_owned(),
                Answer::Known(_) => in_words(&position, analysis.value),
                Answer::NotCovered(_) => "not covered".to_owned(),
            },
            hint: hint(&analysis),
            last: game.turns().last().map(|&(turn, _)| turn.into()),
            turns: choices(&analysis),
            brief,
        })
    }
}

fn ending(game: &Game, value: Answer<Evaluation>) -> Option<String> {
    let (position, mover) = (game.position(), game.position().side_to_move());
    let stones = |side: Color| {
        let setup = position.setup();
        setup.stones[side as usize].count_ones() + u32::from(setup.in_hand[side as usize])
    };
    let loser = match position.outcome() {
        Some(Outcome::Loss) => mover,
        Some(Outcome::Win) => !mover,
        Some(Outcome::Draw) => return Some("The board is full, and the game is drawn.".to_owned()),
        None if game.is_drawn_by_repetition(value) => {
            return Some("The game is drawn by repetition.".to_owned());
        }
        None => return None,
    };
    let cause = if stones(loser) < 3 { "has too few stones" } else { "cannot move" };
    Some(format!("{} has won: {loser} {cause}.", !loser))
}

/// In the ranking's order. Of equal turns, the better trap comes first.
fn choices(analysis: &Analysis) -> Vec<Choice> {
    let mut turns = Vec::from_iter(analysis.ranking.iter().flat_map(|it| it.turns()));
    let is_equal = |one: &&RankedTurn<_>, other: &&RankedTurn<_>| {
        (one.value, one.best) == (other.value, other.best)
    };
    for equals in turns.chunk_by_mut(is_equal) {
        equals.sort_by_cached_key(|it| {
            let replies = analysis.replies(it.turn).unwrap_or_default();
            (Reverse((replies.losses << 32).checked_div(replies.total())), it.turn.to_string())
        });
    }
    let choice = |ranked: &RankedTurn<Evaluation>| Choice {
        steps: ranked.turn.into(),
        outcome: ranked.value.known().map(|it| it.outcome().to_string()),
        best: ranked.best,
        words: turn_in_words(ranked.value, analysis.replies(ranked.turn)),
    };
    turns.into_iter().map(choice).collect()
}

fn turn_in_words(value: Answer<Evaluation>, replies: Option<OutcomeCounts>) -> String {
    let Answer::Known(value) = value else { return "not covered".to_owned() };
    let verb = match (value.outcome(), replies.map(|it| (it.losses, it.total()))) {
        (Outcome::Win, _) => "wins",
        (Outcome::Loss, _) => "loses",
        (Outcome::Draw, None | Some((_, 0))) => return "draws".to_owned(),
        (Outcome::Draw, Some((0, _))) => return "draws; no reply loses".to_owned(),
        (Outcome::Draw, Some((1, all))) => return format!("draws; 1 of {all} replies loses"),
        (Outcome::Draw, Some((some, all))) => {
            return format!("draws; {some} of {all} replies lose");
        }
    };
    match (value.value().and_then(Value::plies), value.to_removal()) {
        (Some(1), _) => format!("{verb} at once"),
        (Some(plies), _) => format!("{verb} in {}", counted(plies, "ply", "plies")),
        (None, Some(plies @ 2..)) => format!("{verb}; next removal in {plies} plies"),
        (None, _) => verb.to_owned(),
    }
}
