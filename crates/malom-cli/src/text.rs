//! The output for people. Its wording may change.

use std::io::{self, Write};

use malom_db::{Answer, Outcome, Position, Value};

use crate::query::Reply;

pub fn write_reply(out: &mut impl Write, reply: &Reply) -> io::Result<()> {
    let Reply { position, value, ranking } = reply;
    match value {
        Answer::Known(value) => writeln!(out, "{position}: {}", in_words(position, *value))?,
        Answer::NotCovered(_) => writeln!(out, "{position}: {value}")?,
    }
    for ranked in ranking.iter().flat_map(|ranking| ranking.turns()) {
        let mark = if ranked.best { "  (best)" } else { "" };
        writeln!(out, "  {:<9} {}{mark}", ranked.turn, ranked.value)?;
    }
    Ok(())
}

fn in_words(position: &Position, value: Value) -> String {
    let mover = position.side_to_move();
    let winner = if value.outcome() == Outcome::Win { mover } else { !mover };
    match value.plies() {
        None if position.outcome().is_some() => "the game is over, and drawn".to_owned(),
        None => format!("draw, grade {} for {mover}", value.grade()),
        Some(0) => format!("the game is over, and {winner} has won"),
        Some(1) => format!("{winner} wins in 1 ply"),
        Some(plies) => format!("{winner} wins in {plies} plies"),
    }
}
