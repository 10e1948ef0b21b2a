//! The output of `--json`. Scripts depend on it: keys may be added, but never changed.

use std::io::{self, Write};

use malom_db::{Answer, Outcome, RankedTurn};
use serde::Serialize;

use crate::query::Reply;

#[derive(Serialize)]
struct Line<'a> {
    position: &'a str,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Move>>,
}

#[derive(Serialize)]
struct Move {
    #[serde(rename = "move")]
    turn: String,
    #[serde(flatten)]
    verdict: Verdict,
    best: bool,
}

/// `()` is written as `null`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Verdict {
    Known {
        outcome: &'static str,
        plies: Option<u32>,
        grade: i32,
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

impl From<Answer> for Verdict {
    fn from(answer: Answer) -> Verdict {
        match answer {
            Answer::Known(value) => Verdict::Known {
                outcome: match value.outcome() {
                    Outcome::Win => "win",
                    Outcome::Draw => "draw",
                    Outcome::Loss => "loss",
                },
                plies: value.plies(),
                grade: value.grade(),
            },
            Answer::NotCovered(sector) => {
                Verdict::NotCovered { outcome: (), missing: [sector.file_name()] }
            }
        }
    }
}

impl From<&RankedTurn> for Move {
    fn from(ranked: &RankedTurn) -> Move {
        Move { turn: ranked.turn.to_string(), verdict: ranked.value.into(), best: ranked.best }
    }
}

pub fn write_reply(
    out: &mut impl Write,
    position: &str,
    reply: &Result<Reply, String>,
    line: Option<u64>,
) -> io::Result<()> {
    let (verdict, ranking) = match reply {
        Ok(reply) => (reply.value.into(), reply.ranking.as_ref()),
        Err(error) => (Verdict::Failed { outcome: (), error: error.clone(), line }, None),
    };
    let moves = ranking.map(|ranking| ranking.turns().iter().map(Move::from).collect());
    write_line(out, &Line { position, verdict, moves })
}

pub fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.write_all(b"\n")
}
