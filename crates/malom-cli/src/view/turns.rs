//! A ranking as a table: a section for each outcome, and a row for each value.

use std::io::{self, Write};

use malom_db::{Outcome, RankedTurn, Ranking};
use malom_study::{analysis::Analysis, judge::by_name};

use super::{FAINT, style_of};

const WIDTH: usize = 80;

pub fn write(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let mut turns = Vec::from_iter(analysis.ranking.iter().flat_map(Ranking::turns).copied());
    // Turns into missing sectors come in no order.
    turns.sort_by_key(|ranked| ranked.value.missing());
    let label = |ranked: &RankedTurn| {
        if let Some(sector) = ranked.value.missing() {
            return format!("needs sector {sector}");
        }
        let trap = ranked.replies.map_or(String::new(), |replies| {
            format!(", {} of {} replies lose", replies.losing, replies.all)
        });
        format!("{}{trap}{}", ranked.value, if ranked.best { " (best)" } else { "" })
    };
    let indent = 4 + turns.iter().map(|ranked| label(ranked).len()).max().unwrap_or(0);
    let outcome = |ranked: &RankedTurn| ranked.value.known().map(|value| value.outcome());

    for section in turns.chunk_by(|one, next| outcome(one) == outcome(next)) {
        let title = match outcome(&section[0]) {
            Some(Outcome::Win) => "Winning turns",
            Some(Outcome::Draw) => "Drawing turns",
            Some(Outcome::Loss) => "Losing turns",
            None => "Turns that are not covered",
        };
        let style = outcome(&section[0]).map_or(FAINT, style_of);
        writeln!(out, "\n{style}{title} ({}){style:#}", section.len())?;
        for row in section.chunk_by(|one, next| label(one) == label(next)) {
            let style = if row[0].best { style.bold() } else { anstyle::Style::new() };
            let names = by_name(row.iter().map(|ranked| ranked.turn));
            let lines = wrapped(names.iter().map(ToString::to_string), WIDTH - indent);
            for (number, line) in lines.iter().enumerate() {
                let label =
                    if number == 0 { format!("  {}", label(&row[0])) } else { String::new() };
                writeln!(out, "{style}{label:indent$}{line}{style:#}")?;
            }
        }
    }
    Ok(())
}

pub fn wrapped(words: impl Iterator<Item = String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= width) {
            Some(line) => line.extend([" ", &word]),
            None => lines.push(word),
        }
    }
    lines
}
