//! The JSON that scripts depend on. Keys may be added, but never changed.
//!
//! Each type is for `serde` to write, and docs/command.md describes its keys.

use malom_db::{Answer, Color, Evaluation, Outcome, Position, RankedTurn, Square, Turn, Value};
use serde::Serialize;

use crate::{
    analysis::{Analysis, Question},
    judge::Mistake,
    line::{End, Line},
    puzzle::Puzzle,
    reason::{Kind, Reason},
    review::{Review, ReviewedBranch, ReviewedTurn},
    summary::Summary,
};

/// `()` is written as `null`.
#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Worth {
    Known {
        outcome: OutcomeName,
        plies: Option<u32>,
        grade: Option<i32>,
        /// Left out unless it was asked for, and null if its file is missing.
        #[serde(skip_serializing_if = "Option::is_none")]
        to_removal: Option<Option<u32>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        in_time: Option<bool>,
    },
    NotCovered {
        outcome: (),
        missing: [String; 1],
    },
    Failed {
        outcome: (),
        error: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<u64>,
    },
}

impl Worth {
    /// That of the position, or of one of its turns.
    fn new(answer: Answer<Evaluation>, question: Question) -> Worth {
        let in_time = answer.known().and_then(|value| question.is_in_time(value));
        match answer.map(|value| question.shown(value)) {
            Answer::Known(known) => Worth::Known {
                outcome: known.outcome().into(),
                plies: known.value().and_then(Value::plies),
                grade: known.value().map(Value::grade),
                to_removal: (question.has_distance() && known.outcome() != Outcome::Draw)
                    .then(|| known.to_removal()),
                in_time,
            },
            Answer::NotCovered(sector) => {
                Worth::NotCovered { outcome: (), missing: [sector.file_name()] }
            }
        }
    }
}

/// The object of `malom probe` and `malom moves`.
#[derive(Debug, Serialize)]
pub struct Reply<'a> {
    position: &'a str,
    #[serde(flatten)]
    worth: Worth,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Move>>,
}

#[derive(Debug, Serialize)]
struct Move {
    #[serde(rename = "move")]
    turn: String,
    #[serde(flatten)]
    worth: Worth,
    best: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    replies: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing_replies: Option<u16>,
}

impl<'a> Reply<'a> {
    /// `position` is the text that was asked about.
    pub fn new(position: &'a str, analysis: &Analysis) -> Reply<'a> {
        let worth = |value| Worth::new(value, analysis.question);
        let of_turn = |ranked: &RankedTurn| Move {
            turn: ranked.turn.to_string(),
            worth: worth(ranked.value),
            best: ranked.best,
            replies: ranked.replies.map(|replies| replies.all),
            losing_replies: ranked.replies.map(|replies| replies.losing),
        };

        let moves = analysis.ranking.as_ref().map(|it| it.turns().iter().map(of_turn).collect());
        Reply {
            position,
            worth: worth(analysis.value),
            hint: analysis.hint.clone(),
            key: analysis.question.key.then(|| key_text(&analysis.position)),
            moves,
        }
    }

    /// Why there is no answer, and the line of the input if it has lines.
    pub fn failure(position: &'a str, error: String, line: Option<u64>) -> Reply<'a> {
        Reply {
            position,
            worth: Worth::Failed { outcome: (), error, line },
            hint: None,
            key: None,
            moves: None,
        }
    }
}

/// The object of `malom line`.
#[derive(Debug, Serialize)]
pub struct LineObject {
    position: String,
    #[serde(flatten)]
    worth: Worth,
    line: Vec<LineTurn>,
    end: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<String>,
}

#[derive(Debug, Serialize)]
struct LineTurn {
    #[serde(rename = "move")]
    turn: String,
    position: String,
}

impl From<&Line> for LineObject {
    fn from(line: &Line) -> LineObject {
        let needs = match line.end {
            End::NotCovered(missing) => Some(missing.file_name()),
            _ => None,
        };
        let of_turn = |(turn, after): &(Turn, Position)| LineTurn {
            turn: turn.to_string(),
            position: after.to_string(),
        };
        let (position, turns) =
            (line.game.start().to_string(), line.game.turns().iter().map(of_turn).collect());
        LineObject {
            position,
            worth: Worth::new(line.value, line.question),
            line: turns,
            end: line.end.name(),
            needs,
        }
    }
}

/// The object of `malom review`, for one turn.
#[derive(Debug, Serialize)]
pub struct ReviewObject {
    ply: usize,
    number: u32,
    side: Side,
    position: String,
    #[serde(rename = "move")]
    turn: String,
    #[serde(flatten)]
    worth: Worth,
    mistake: Option<&'static str>,
    better: Vec<String>,
    game: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<ReasonObject>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Vec<ReviewObject>>,
}

/// Why a turn is a blunder, or a puzzle's answer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReasonObject {
    kind: Kind,
    text: String,
    hint: String,
    line: Vec<String>,
    difficulty: Option<u32>,
    shown_after: usize,
    stones: Vec<String>,
    points: Vec<String>,
}

impl From<&Reason> for ReasonObject {
    fn from(reason: &Reason) -> ReasonObject {
        let squares = |mask| Square::all_in(mask).map(|square| square.to_string()).collect();
        ReasonObject {
            kind: reason.kind,
            text: reason.text.clone(),
            hint: reason.hint.clone(),
            line: names(&reason.line),
            difficulty: reason.difficulty(),
            shown_after: reason.focus.plies,
            stones: squares(reason.focus.stones),
            points: squares(reason.focus.points),
        }
    }
}

pub(crate) fn names(turns: &[Turn]) -> Vec<String> {
    turns.iter().map(Turn::to_string).collect()
}

impl ReviewObject {
    /// Those of a main line or a variation. `game` counts the games of a file from 1.
    pub fn all_of(game: u64, branch: &ReviewedBranch) -> Vec<ReviewObject> {
        branch.turns.iter().map(|turn| ReviewObject::new(game, turn)).collect()
    }

    fn new(game: u64, reviewed: &ReviewedTurn) -> ReviewObject {
        let ReviewedTurn { ply, number, position, judgement, variations, .. } = reviewed;
        ReviewObject {
            game,
            ply: *ply,
            number: *number,
            side: position.side_to_move().into(),
            position: position.to_string(),
            turn: reviewed.turn().to_string(),
            worth: Worth::new(judgement.value, Question::default()),
            mistake: reviewed.mistake().map(Mistake::name),
            better: names(reviewed.better()),
            reason: reviewed.reason.as_ref().map(ReasonObject::from),
            variations: variations
                .iter()
                .map(|branch| ReviewObject::all_of(game, branch))
                .collect(),
        }
    }
}

/// The object of `malom review --summary`, for one game.
#[derive(Debug, Serialize)]
pub struct SummaryObject<'a> {
    game: u64,
    white_name: Option<&'a str>,
    black_name: Option<&'a str>,
    #[serde(flatten)]
    summary: &'a Summary,
    error: Option<String>,
    tags: Vec<(&'a str, &'a str)>,
}

impl<'a> SummaryObject<'a> {
    /// `game` counts the games of a file from 1.
    pub fn new(game: u64, review: &Review<'a>, summary: &'a Summary) -> SummaryObject<'a> {
        SummaryObject {
            game,
            white_name: review.record.tag("White"),
            black_name: review.record.tag("Black"),
            summary,
            error: review.faults().next().map(ToString::to_string),
            tags: review.record.tags().collect(),
        }
    }
}

/// The object of `malom export` and `malom sample`, for one position.
#[derive(Debug, Serialize)]
pub struct ExportObject {
    position: String,
    variant: String,
    #[serde(flatten)]
    worth: Worth,
    white: u32,
    black: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Move>>,
}

impl From<&Analysis> for ExportObject {
    fn from(analysis: &Analysis) -> ExportObject {
        let (position, Reply { worth, key, moves, .. }) =
            (analysis.position, Reply::new("", analysis));
        let ([white, black], variant) = (position.setup().stones, position.variant().to_string());
        ExportObject { position: position.to_string(), variant, worth, white, black, key, moves }
    }
}

/// The object of `malom puzzles`, for one puzzle.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleObject {
    position: String,
    variant: String,
    goal: String,
    answer: String,
    length: Option<u32>,
    theme: Kind,
    difficulty: Option<u32>,
    line: Vec<String>,
    reason: ReasonObject,
}

impl From<&Puzzle> for PuzzleObject {
    fn from(Puzzle { position, goal, answer, length, line, reason }: &Puzzle) -> PuzzleObject {
        PuzzleObject {
            position: position.to_string(),
            variant: position.variant().to_string(),
            goal: goal.to_string(),
            answer: answer.to_string(),
            length: *length,
            theme: reason.kind,
            difficulty: reason.difficulty(),
            line: names(line),
            reason: reason.into(),
        }
    }
}

/// A colour, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(side: Color) -> Side {
        if side == Color::White { Side::White } else { Side::Black }
    }
}

/// An outcome, as it is written.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum OutcomeName {
    Win,
    Draw,
    Loss,
}

impl From<Outcome> for OutcomeName {
    fn from(outcome: Outcome) -> OutcomeName {
        match outcome {
            Outcome::Win => OutcomeName::Win,
            Outcome::Draw => OutcomeName::Draw,
            Outcome::Loss => OutcomeName::Loss,
        }
    }
}

/// A position's [canonical key](Position::canonical_key) as `k` and 15 hexadecimal digits.
///
/// A key has too many digits for a spreadsheet's or JavaScript's numbers, so it is written as a word.
pub fn key_text(position: &Position) -> String {
    format!("k{:015x}", position.canonical_key())
}
