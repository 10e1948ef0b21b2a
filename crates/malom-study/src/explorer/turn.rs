//! The calls about one turn: the opponent's, an offer of a draw, and why the player's is a mistake.

use malom_db::Database;
use serde::Serialize;

use super::parameters::Parameters;
use crate::{
    Error,
    json::{ReasonObject, names},
    judge::judge,
    limits::go_on,
    opponent,
    reason::Reason,
    text,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OpponentsTurn {
    #[serde(rename = "move")]
    turn: String,
}

pub(super) fn reply(database: &Database, asked: &Parameters) -> Result<OpponentsTurn, Error> {
    let strength = asked.parsed("strength")?.unwrap_or_default();
    let turn = opponent::reply(database, &asked.game()?.0, strength, asked.seed()?)?;
    Ok(OpponentsTurn { turn: turn.to_string() })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Offer {
    accepted: bool,
}

pub(super) fn offer(database: &Database, asked: &Parameters) -> Result<Offer, Error> {
    Ok(Offer { accepted: opponent::accepts_a_draw(database, &asked.game()?.0)? })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Explanation {
    /// Whether the turn has a value.
    judged: bool,
    mistake: Option<String>,
    better: Vec<String>,
    reason: Option<ReasonObject>,
    /// Such as `an oversight, 2 plies deep`.
    depth: Option<String>,
}

pub(super) fn explain(database: &Database, asked: &Parameters) -> Result<Explanation, Error> {
    let (mut game, turn) = (asked.game()?.0, text::turn(asked.required("move")?)?);
    go_on(&mut game);
    let judgement = judge(database, &game, turn)?;
    let reason = Reason::of_blunder(database, &game, turn, &judgement)?;
    Ok(Explanation {
        judged: judgement.value.known().is_some(),
        mistake: judgement.mistake.map(|mistake| mistake.to_string()),
        better: names(&judgement.better),
        reason: reason.as_ref().map(ReasonObject::from),
        depth: reason.as_ref().map(Reason::depth_in_words),
    })
}
