//! All that the page shows of a position, so that it needs no rules of its own.

use malom_db::{
    Answer, Color, Database, Ending, Error, Evaluation, Game, Outcome, Position, RankedTurn,
    Square, Turn,
};
use serde::Serialize;

use crate::{
    analysis::{Analysis, Question},
    json::{OutcomeName, Side},
    layout::{lines, owner, place, squares},
    limits, natural,
    record::second_in_a_row,
    sight::for_side,
    words::{counted, in_words, plies_to_the_end, task},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct View {
    variant: String,
    start: String,
    start_side: Side,
    /// The plies before a side moves for the second time in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    second_in_a_row: Option<usize>,
    position: String,
    fen: String,
    side: Side,
    removal_pending: bool,
    in_hand: Hands,
    stones_a_side: u8,
    points: Vec<Point>,
    lines: Vec<[[usize; 2]; 2]>,
    task: String,
    ending: Option<String>,
    standing: Option<Standing>,
    verdict: String,
    hint: Option<String>,
    last: Option<Steps>,
    turns: Vec<Choice>,
    /// The next turn of the best line, unless the view is brief.
    best: Option<Steps>,
    brief: bool,
    limits: LimitsObject,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LimitsObject {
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Hands {
    white: u8,
    black: u8,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Point {
    name: String,
    place: [usize; 2],
    stone: Option<Side>,
}

/// A turn, and the points that it touches.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Steps {
    #[serde(rename = "move")]
    name: String,
    from: Option<String>,
    to: Option<String>,
    removal: Option<String>,
}

impl From<Turn> for Steps {
    fn from(turn: Turn) -> Steps {
        let [from, to, removal] =
            [turn.from(), turn.to(), turn.removal()].map(|it| it.as_ref().map(Square::to_string));
        Steps { name: turn.to_string(), from, to, removal }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Choice {
    #[serde(flatten)]
    steps: Steps,
    outcome: Option<OutcomeName>,
    best: bool,
    words: String,
}

/// Who wins.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Standing {
    White,
    Draw,
    Black,
}

/// From the value of a position, or of one of its turns.
pub(super) fn standing(position: &Position, value: Answer<Evaluation>) -> Option<Standing> {
    Some(match for_side(Color::White, position, value.known()?.outcome()) {
        Outcome::Win => Standing::White,
        Outcome::Draw => Standing::Draw,
        Outcome::Loss => Standing::Black,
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
        let best = match analysis.ranking.as_ref().filter(|_| !brief) {
            Some(ranking) => natural::turns(database, game, ranking)?.first().copied(),
            None => None,
        };
        let point = |square: Square| Point {
            name: square.to_string(),
            place: place(square),
            stone: owner(&position, square).map(Side::from),
        };
        let is_drawn =
            game.ending().is_some_and(|end| end.outcome_for(setup.side_to_move) == Outcome::Draw);
        Ok(View {
            variant: position.variant().to_string(),
            start: game.start().to_string(),
            start_side: game.start().side_to_move().into(),
            second_in_a_row: second_in_a_row(&game.start()),
            position: position.to_string(),
            fen: position.to_fen(),
            side: position.side_to_move().into(),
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
            standing: if is_drawn {
                Some(Standing::Draw)
            } else {
                standing(&position, analysis.value)
            },
            verdict: match analysis.value {
                Answer::Known(value) if value.without_limits().outcome() == Outcome::Draw => {
                    "draw".to_owned()
                }
                Answer::NotCovered(_) if is_drawn => "draw".to_owned(),
                Answer::Known(_) => in_words(&position, analysis.value),
                Answer::NotCovered(_) => "value not known".to_owned(),
            },
            hint: analysis.hint.clone(),
            last: game.turns().last().map(|&(turn, _)| turn.into()),
            turns: choices(&analysis, best),
            best: best.map(Steps::from),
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

/// In the ranking's order, and equal turns by name. But that of the best line leads the best.
fn choices(analysis: &Analysis, best: Option<Turn>) -> Vec<Choice> {
    let mut turns = Vec::from_iter(analysis.ranking.iter().flat_map(|ranking| ranking.turns()));
    let is_equal = |one: &&RankedTurn, other: &&RankedTurn| {
        (one.value, one.best, one.replies) == (other.value, other.best, other.replies)
    };
    for equals in turns.chunk_by_mut(is_equal) {
        equals.sort_by_cached_key(|ranked| ranked.turn.to_string());
    }
    turns.sort_by_key(|ranked| !(ranked.best && Some(ranked.turn) == best));
    let choice = |ranked: &RankedTurn| Choice {
        steps: ranked.turn.into(),
        outcome: ranked.value.known().map(|it| it.outcome().into()),
        best: ranked.best,
        words: turn_in_words(&analysis.position, ranked),
    };
    turns.into_iter().map(choice).collect()
}

fn turn_in_words(position: &Position, ranked: &RankedTurn) -> String {
    let Answer::Known(value) = ranked.value else { return "not known".to_owned() };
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
