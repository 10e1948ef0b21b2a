//! `malom line`: best play from a position.

use std::{collections::HashSet, ffi::OsString, io::Write};

use clap::Args;
use malom_db::{Answer, Color, Database, Error, Outcome, Position, Sector, Turn};
use serde::Serialize;

use crate::{
    Failure, Status,
    args::Game,
    json::{self, Verdict},
    judge::{best_turn, lacking},
    view,
};

const HELP: &str = "\
The winner hurries and the loser delays. A drawn line stops when a position comes again, or after
100 plies without a placement or removal. The exit status is 1 if a missing sector cuts it short.

Example:
  malom line \"f6,g7,b2/b4,f2,d2 w\"";

/// So many plies without a placement or removal end a drawn line.
const QUIET_PLIES: u32 = 100;

#[derive(Args)]
#[command(after_help = HELP)]
pub struct LineArgs {
    /// The position to start from, in quotes
    position: OsString,

    #[command(flatten)]
    game: Game,

    /// Print the line as one JSON object
    #[arg(long)]
    json: bool,

    /// Leave out the drawings of the board
    #[arg(long)]
    no_board: bool,
}

#[derive(Clone, Copy)]
enum End {
    GameOver,
    Repetition,
    MoveLimit,
    NotCovered(Sector),
}

struct Line {
    value: Answer,
    /// Each turn, and the position after it.
    turns: Vec<(Turn, Position)>,
    end: End,
}

fn play_out(database: &Database, start: Position) -> Result<Line, Error> {
    let (mut position, mut turns, mut seen, mut quiet) = (start, Vec::new(), HashSet::new(), 0);
    let mut ranking = database.rank(&start)?;
    let value = ranking.value();
    let end = loop {
        let Some(turn) = best_turn(&ranking) else {
            break lacking(&ranking).map_or(End::GameOver, End::NotCovered);
        };
        if !seen.insert(position.without_clock()) {
            break End::Repetition;
        }
        if quiet >= QUIET_PLIES && value.known().is_some_and(|it| it.outcome() == Outcome::Draw) {
            break End::MoveLimit;
        }
        position = position.play(turn)?;
        quiet = if position.setup().clock == 0 { 0 } else { quiet + 1 };
        turns.push((turn, position));
        ranking = database.rank(&position)?;
    };
    Ok(Line { value, turns, end })
}

pub fn run(arguments: &LineArgs, status: &mut Status) -> Result<(), Failure> {
    let (start, database) =
        (arguments.game.position(&arguments.position)?, arguments.game.source.open()?);
    let line = play_out(&database, start)?;
    if matches!(line.end, End::NotCovered(_)) {
        *status = Status::NotCovered;
    }
    let mut out = view::output(!arguments.json);
    if arguments.json {
        json::write_line(&mut out, &Report::of(&start, &line))?;
        return Ok(out.flush()?);
    }

    if !arguments.no_board {
        view::board::write(&mut out, &start, None)?;
    }
    view::write_value(&mut out, &start, line.value)?;
    let Some(&(last_turn, last)) = line.turns.last() else {
        if let (End::NotCovered(sector), Answer::Known(_)) = (line.end, line.value) {
            writeln!(out, "The best turn needs {}", sector.file_name())?;
        }
        return Ok(out.flush()?);
    };
    let skipped = (start.side_to_move() == Color::Black).then(|| "...".to_owned());
    let names = Vec::from_iter(
        skipped.into_iter().chain(line.turns.iter().map(|(turn, _)| turn.to_string())),
    );
    writeln!(out)?;
    for (pair, number) in names.chunks(2).zip(1..) {
        let text =
            format!("{number:>3}. {:<9} {}", pair[0], pair.get(1).map_or("", String::as_str));
        writeln!(out, "{}", text.trim_end())?;
    }
    writeln!(out)?;
    if !arguments.no_board {
        view::board::write(&mut out, &last, Some(last_turn))?;
    }
    match line.end {
        End::GameOver => view::write_value(&mut out, &last, database.probe(&last)?)?,
        End::Repetition => writeln!(out, "{last}: the position has come again")?,
        End::MoveLimit => {
            writeln!(out, "{last}: {QUIET_PLIES} plies without a placement or removal")?
        }
        End::NotCovered(sector) => writeln!(out, "{last}: going on needs {}", sector.file_name())?,
    }
    Ok(out.flush()?)
}

#[derive(Serialize)]
struct Report {
    position: String,
    #[serde(flatten)]
    verdict: Verdict,
    line: Vec<Step>,
    end: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<String>,
}

#[derive(Serialize)]
struct Step {
    #[serde(rename = "move")]
    turn: String,
    position: String,
}

impl Report {
    fn of(start: &Position, line: &Line) -> Report {
        let (end, needs) = match line.end {
            End::GameOver => ("game_over", None),
            End::Repetition => ("repetition", None),
            End::MoveLimit => ("move_limit", None),
            End::NotCovered(sector) => ("not_covered", Some(sector.file_name())),
        };
        let step = |(turn, after): &(Turn, Position)| Step {
            turn: turn.to_string(),
            position: after.to_string(),
        };
        let steps = line.turns.iter().map(step).collect();
        Report { position: start.to_string(), verdict: line.value.into(), line: steps, end, needs }
    }
}
