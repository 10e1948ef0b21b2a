//! Reviews and reports, as they go to Python.

use malom_db::Database;
use malom_study::{
    Error,
    batches::batches,
    judge::Mistake,
    pgn,
    report::{self, Player},
    review::{Review, ReviewedBranch, Settings},
    summary::Summary,
};
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    errors::Raise,
    evaluation::{of_reason, outcome_name},
    position::Position,
    results::{GameReview, PlayerReport, Report, names, result, tuple},
};

/// Shows `each` every game of a text, with its number and what to warn of. A game that is refused has only
/// its error, and spoils no other. A damaged file spoils all.
pub fn each_game(
    py: Python<'_>,
    (database, text, settings): (&Database, &str, &Settings),
    mut each: impl FnMut(u64, Result<&Review, String>, Vec<String>) -> PyResult<()>,
) -> PyResult<()> {
    for batch in batches(text.as_bytes()) {
        for game in py.detach(|| batch.review(database, settings)) {
            let mut notes = Vec::from_iter(game.notes.iter().map(ToString::to_string));
            match &game.review {
                Ok(review) => {
                    notes.extend(review.faults().map(ToString::to_string));
                    notes.extend(review.notes().iter().map(ToString::to_string));
                }
                Err(refusal @ Error::Input { .. }) => notes.push(refusal.to_string()),
                Err(damage) => return Err(damage.clone().raise()),
            }
            each(game.number, game.review.as_ref().map_err(ToString::to_string), notes)?;
        }
        py.check_signals()?;
    }
    Ok(())
}

pub fn of_game(py: Python<'_>, review: Result<&Review, String>) -> PyResult<GameReview> {
    let (error, review) = match review {
        Ok(review) => (review.faults().next().map(ToString::to_string), Some(review)),
        Err(refusal) => (Some(refusal), None),
    };
    let (record, summary) = (review.map(|review| review.record), review.map(Summary::of));
    Ok(result!(
        py,
        GameReview {
            white: record.and_then(|record| record.tag("White")),
            black: record.and_then(|record| record.tag("Black")),
            tags: tuple(py, record.iter().flat_map(|record| record.tags()))?,
            comments: names(py, record.iter().flat_map(|record| &record.main_line().comments))?,
            turns: review.map_or(Ok(PyTuple::empty(py)), |review| turns_of(py, &review.main))?,
            result: summary.as_ref().and_then(|summary| summary.result.as_ref()),
            deciding_ply: summary.as_ref().and_then(|summary| summary.deciding_ply),
            summary: summary.as_ref().map_or(String::new(), |summary| summary.lines().join("\n")),
            pgn: review.map_or(String::new(), pgn::annotated),
            error: error,
        }
    ))
}

fn turns_of<'py>(py: Python<'py>, branch: &ReviewedBranch) -> PyResult<Bound<'py, PyTuple>> {
    let mut turns = Vec::new();
    for turn in &branch.turns {
        let variations: Vec<_> =
            turn.variations.iter().map(|it| turns_of(py, it)).collect::<PyResult<_>>()?;
        turns.push(result!(
            py,
            ReviewedTurn {
                ply: turn.ply,
                position: Position(turn.position),
                turn: turn.turn().to_string(),
                outcome: turn.outcome().map(outcome_name),
                mistake: turn.mistake().map(Mistake::name),
                better: names(py, turn.better())?,
                reason: turn.reason.as_ref().map(|reason| of_reason(py, reason)).transpose()?,
                marks: names(py, &turn.written.marks)?,
                comments: names(py, turn.written.comments())?,
                variations: tuple(py, variations)?,
            }
        ));
    }
    tuple(py, turns)
}

pub fn of_report(py: Python<'_>, report: &report::Report) -> PyResult<Report> {
    let players: Vec<_> =
        report.players().map(|player| of_player(py, player)).collect::<PyResult<_>>()?;
    Ok(result!(py, Report { players: tuple(py, players)?, html: report.html() }))
}

fn of_player(py: Python<'_>, player: &Player) -> PyResult<PlayerReport> {
    let phases = player
        .phases
        .iter()
        .map(|(phase, tally)| (phase.to_string(), tally.judged, tally.blunders));
    let reasons =
        player.commonest_reasons().into_iter().map(|(kind, count)| (kind.to_string(), count));
    let openings = player.openings().into_iter().map(|opening| {
        (
            &opening.turns,
            format!("{:?}", opening.side).to_lowercase(),
            opening.games,
            opening.went_wrong,
        )
    });
    Ok(result!(
        py,
        PlayerReport {
            name: &player.name,
            games: player.totals.games,
            wins: player.results.wins,
            draws: player.results.draws,
            losses: player.results.losses,
            judged: player.totals.totals.judged,
            blunders: player.totals.totals.blunders,
            kept: player.kept,
            oversights: player.oversights,
            phases: tuple(py, phases)?,
            reasons: tuple(py, reasons)?,
            not_converted: tuple(py, &player.not_converted)?,
            openings: tuple(py, openings)?,
        }
    ))
}
