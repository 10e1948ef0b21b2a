//! `malom line`: best play from a position.

use std::{ffi::OsString, io::Write};

use clap::Args;
use malom_db::{Answer, Color};
use malom_study::{
    json::LineObject,
    line::{End, QUIET_PLIES, play_out},
    list,
    remedy::needed,
    words::has_grade,
};

use crate::{
    args::{GameFlags, LimitFlag, MovesFlag},
    status::{Failure, Status},
    view,
};

const HELP: &str = "\
The winner hurries and the loser delays. A drawn line stops when a position comes again, or after
100 plies without a placement or removal. The exit status is 1 if a missing file cuts it short.

Example:
  malom line \"f6,g7,b2/b4,f2,d2 w\"";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct LineArgs {
    /// The position to start from, in quotes
    #[arg(required_unless_present = "moves")]
    position: Option<OsString>,

    #[command(flatten)]
    moves: MovesFlag,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    limit: LimitFlag,

    /// Print the line as one JSON object
    #[arg(long)]
    json: bool,

    /// Leave out the drawings of the board
    #[arg(long)]
    no_board: bool,
}

pub fn run(arguments: &LineArgs, status: &mut Status) -> Result<(), Failure> {
    let text = arguments.moves.text_after(arguments.position.as_deref()).unwrap_or_default();
    let (start, first_number) = list::numbered_position(&text, arguments.game.variant)?;
    let database = arguments.game.source.open()?;
    let line = play_out(&database, start, arguments.limit.move_limit)?;
    if matches!(line.end, End::NotCovered(_)) {
        *status = Status::NotCovered;
    }
    let mut out = view::output(!arguments.json);
    if arguments.json {
        view::write_json(&mut out, &LineObject::from(&line))?;
        return Ok(out.flush()?);
    }

    if !arguments.no_board {
        view::board::write(&mut out, &start, None)?;
    }
    view::write_value_and_limit(&mut out, &database, &start, line.value, line.question)?;
    view::explain_grade(&mut out, has_grade(line.value))?;
    let Some(&(last_turn, last)) = line.game.turns().last() else {
        if let (End::NotCovered(missing), Answer::Known(_)) = (line.end, line.value) {
            writeln!(out, "The best turn needs {}", needed(&database, missing))?;
        }
        return Ok(out.flush()?);
    };
    let (mut names, mut mover) = (Vec::new(), start.side_to_move());
    for (turn, after) in line.game.turns() {
        if (names.len() % 2 == 1) != (mover == Color::Black) {
            names.push("...".to_owned());
        }
        names.push(turn.to_string());
        mover = after.side_to_move();
    }
    writeln!(out)?;
    for (pair, number) in names.chunks(2).zip(u64::from(first_number)..) {
        let text =
            format!("{number:>3}. {:<9} {}", pair[0], pair.get(1).map_or("", String::as_str));
        writeln!(out, "{}", text.trim_end())?;
    }
    writeln!(out)?;
    if !arguments.no_board {
        view::board::write(&mut out, &last, Some(last_turn))?;
    }
    match line.end {
        End::GameOver => view::write_value(&mut out, &database, &last, database.evaluate(&last)?)?,
        End::Repetition => writeln!(out, "{last}: the position has come again")?,
        End::MoveLimit => {
            let plies =
                if line.game.ending().is_some() { last.setup().clock.into() } else { QUIET_PLIES };
            writeln!(out, "{last}: {plies} plies without a placement or removal")?
        }
        End::NotCovered(missing) => {
            writeln!(out, "{last}: going on needs {}", needed(&database, missing))?
        }
        _ => {}
    }
    Ok(out.flush()?)
}
