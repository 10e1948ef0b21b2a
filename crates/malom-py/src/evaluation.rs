//! Values, turns, lines, reasons and puzzles, as they go to Python.

use std::sync::OnceLock;

use malom_db::{Outcome, RankedTurn, Square, Value};
use malom_study::{line, pgn, puzzle, reason};
use pyo3::prelude::*;

use crate::{
    position::Position,
    results::{Evaluation, Line, Move, Puzzle, Reason, names, result, tuple},
};

pub fn outcome_name(outcome: Outcome) -> &'static str {
    ["loss", "draw", "win"][(outcome as i8 + 1) as usize]
}

/// Making an object costs more than a probe of 3v3, so the first one of each value is kept.
#[inline]
pub fn shared(py: Python<'_>, value: malom_db::Evaluation) -> PyResult<Py<Evaluation>> {
    const CELLS: usize = 1024;
    static KEPT: [OnceLock<(malom_db::Evaluation, Py<Evaluation>)>; CELLS] =
        [const { OnceLock::new() }; CELLS];
    let question =
        value.value().map_or(-1, |it| it.plies().map_or(it.grade(), |plies| plies as i32));
    let cell = &KEPT[(3 * question + value.outcome() as i32) as usize % CELLS];
    if let Some((_, kept)) = cell.get().filter(|(kept, _)| *kept == value) {
        return Ok(kept.clone_ref(py));
    }
    let made = result!(
        py,
        Evaluation {
            outcome: outcome_name(value.outcome()),
            plies: value.value().and_then(Value::plies),
            grade: value.value().map(Value::grade),
            to_removal: value.to_removal(),
        }
    );
    let made = Py::new(py, made)?;
    _ = cell.set((value, made.clone_ref(py)));
    Ok(made)
}

pub fn of_turn(py: Python<'_>, ranked: &RankedTurn, has_distance: bool) -> PyResult<Move> {
    let value = ranked.value.known();
    let exact = value.and_then(malom_db::Evaluation::value);
    Ok(result!(
        py,
        Move {
            turn: ranked.turn.to_string(),
            outcome: value.map(|value| outcome_name(value.outcome())),
            best: ranked.best,
            plies: exact.and_then(Value::plies),
            grade: exact.map(Value::grade),
            to_removal: value.filter(|_| has_distance).and_then(malom_db::Evaluation::to_removal),
            replies: ranked.replies.map(|replies| replies.all),
            losing_replies: ranked.replies.map(|replies| replies.losing),
        }
    ))
}

pub fn of_line(py: Python<'_>, line: &line::Line, value: malom_db::Evaluation) -> PyResult<Line> {
    let turns = line.game.turns();
    Ok(result!(
        py,
        Line {
            outcome: outcome_name(line.question.shown(value).outcome()),
            turns: names(py, turns.iter().map(|(turn, _)| turn))?,
            positions: tuple(py, turns.iter().map(|&(_, after)| Position(after)))?,
            end: line.end.name(),
        }
    ))
}

pub fn of_reason(py: Python<'_>, reason: &reason::Reason) -> PyResult<Reason> {
    Ok(result!(
        py,
        Reason {
            kind: reason.kind.to_string(),
            text: &reason.text,
            hint: &reason.hint,
            line: names(py, &reason.line)?,
            difficulty: reason.difficulty(),
            shown_after: reason.focus.plies,
            stones: names(py, Square::all_in(reason.focus.stones))?,
            points: names(py, Square::all_in(reason.focus.points))?,
        }
    ))
}

pub fn of_puzzle(py: Python<'_>, puzzle: &puzzle::Puzzle, number: usize) -> PyResult<Puzzle> {
    Ok(result!(
        py,
        Puzzle {
            position: Position(puzzle.position),
            goal: outcome_name(puzzle.goal),
            answer: puzzle.answer.to_string(),
            length: puzzle.length,
            theme: puzzle.reason.kind.to_string(),
            difficulty: puzzle.reason.difficulty(),
            line: names(py, &puzzle.line)?,
            reason: of_reason(py, &puzzle.reason)?,
            pgn: pgn::puzzle(puzzle, number),
        }
    ))
}
