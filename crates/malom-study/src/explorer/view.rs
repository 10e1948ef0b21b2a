//! All that the page shows of a position, so that it needs no rules of its own.

use malom_db::{
    Answer, Database, Ending, Error, Evaluation, Game, Outcome, Position, RankedTurn, Square,
};
use serde::Serialize;

use crate::{
    analysis::{Analysis, Question},
    json::colour,
    layout::{lines, owner, place, squares},
    limits,
    record::second_in_a_row,
    words::{counted, in_words, plies_to_the_end, task},
};

#[derive(Serialize)]
pub(super) struct View {
    variant: String,
    start: String,
    start_side: &'static str,
    /// The plies before a side moves for the second time in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    second_in_a_row: Option<usize>,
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
    limits: LimitsObject,
}

#[derive(Serialize)]
struct LimitsObject {
    move_limit: Option<u32>,
    repetitions: Option<u32>,
    words: String,
}

impl LimitsObject {
    fn of(game: &Game, dropped: &[(Ending, usize)]) -> LimitsObject {
        let mut words = limits::in_words(game.limits());
        for (rule, ply) in dropped {
            words += &format!(
                " At ply {ply} the game was {rule}, but play went on, so that rule is dropped."
            );
        }
        LimitsObject {
            move_limit: game.limits().plies,
            repetitions: game.limits().repetitions,
            words,
        }
    }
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
    pub(super) fn of(
        database: &Database,
        game: &Game,
        dropped: &[(Ending, usize)],
        brief: bool,
    ) -> Result<View, Error> {
        let (position, setup) = (game.position(), game.position().setup());
        let question =
            Question { turns: true, distance: !brief, traps: !brief, ..Question::default() };
        let analysis = Analysis::of_game(database, game, question)?;
        let point = |square: Square| Point {
            name: square.to_string(),
            place: place(square),
            stone: owner(&position, square).map(colour),
        };
        let is_drawn =
            game.ending().is_some_and(|end| end.outcome_for(setup.side_to_move) == Outcome::Draw);
        Ok(View {
            variant: position.variant().to_string(),
            start: game.start().to_string(),
            start_side: colour(game.start().side_to_move()),
            second_in_a_row: second_in_a_row(&game.start()),
            position: position.to_string(),
            fen: position.to_fen(),
            side: colour(position.side_to_move()),
            removal_pending: setup.removal_pending,
            in_hand: Hands { white: setup.in_hand[0], black: setup.in_hand[1] },
            stones_a_side: position.variant().stones(),
            points: squares().map(point).collect(),
            lines: lines(&position).collect(),
            task: if game.ending().is_some() {
                "The game is over".to_owned()
            } else {
                task(&position)
            },
            ending: game.ending().map(ending_in_words),
            standing: if is_drawn { Some("draw") } else { standing(&position, analysis.value) },
            verdict: match analysis.value {
                Answer::Known(value) if value.without_limits().outcome() == Outcome::Draw => {
                    "draw".to_owned()
                }
                Answer::NotCovered(_) if is_drawn => "draw".to_owned(),
                Answer::Known(_) => in_words(&position, analysis.value),
                Answer::NotCovered(_) => "not covered".to_owned(),
            },
            hint: analysis.hint.clone(),
            last: game.turns().last().map(|&(turn, _)| turn.into()),
            turns: choices(&analysis),
            brief,
            limits: LimitsObject::of(game, dropped),
        })
    }
}

fn ending_in_words(ending: Ending) -> String {
    match ending {
        Ending::TooFewStones(loser) => format!("{} has won: {loser} has too few stones.", !loser),
        Ending::Blocked(loser) => format!("{} has won: {loser} cannot move.", !loser),
        Ending::FullBoard => "The board is full, and the game is drawn.".to_owned(),
        draw => format!("The game is {draw}."),
    }
}

/// In the ranking's order, and equal turns by name.
fn choices(analysis: &Analysis) -> Vec<Choice> {
    let mut turns = Vec::from_iter(analysis.ranking.iter().flat_map(|ranking| ranking.turns()));
    let is_equal = |one: &&RankedTurn, other: &&RankedTurn| {
        (one.value, one.best, one.replies) == (other.value, other.best, other.replies)
    };
    for equals in turns.chunk_by_mut(is_equal) {
        equals.sort_by_cached_key(|ranked| ranked.turn.to_string());
    }
    let choice = |ranked: &RankedTurn| Choice {
        steps: ranked.turn.into(),
        outcome: ranked.value.known().map(|it| it.outcome().to_string()),
        best: ranked.best,
        words: turn_in_words(&analysis.position, ranked),
    };
    turns.into_iter().map(choice).collect()
}

fn turn_in_words(position: &Position, ranked: &RankedTurn) -> String {
    let Answer::Known(value) = ranked.value else { return "not covered".to_owned() };
    match value.drawn_by() {
        Some(Ending::Repetition) => return "draws by repetition".to_owned(),
        Some(_) => return "draws by the move limit".to_owned(),
        None => {}
    }
    let replies = ranked.replies.map(|replies| (replies.losing, replies.all));
    let verb = match (value.outcome(), replies) {
        (Outcome::Win, _) => "wins",
        (Outcome::Loss, _) => "loses",
        (Outcome::Draw, None | Some((_, 0))) => return "draws".to_owned(),
        (Outcome::Draw, Some((0, _))) => return "draws; no reply loses".to_owned(),
        (Outcome::Draw, Some((1, all))) => return format!("draws; 1 of {all} replies loses"),
        (Outcome::Draw, Some((some, all))) => {
            return format!("draws; {some} of {all} replies lose");
        }
    };
    match (plies_to_the_end(position, value), value.to_removal()) {
        (Some(1), _) => format!("{verb} at once"),
        (Some(plies), _) => format!("{verb} in {}", counted(plies, "ply", "plies")),
        (None, Some(plies @ 2..)) => format!("{verb}; next removal in {plies} plies"),
        (None, _) => verb.to_owned(),
    }
}
