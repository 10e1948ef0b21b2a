//! Labelled positions, as `malom export` and `malom sample` write them.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use malom_db::{Database, Evaluation, Position};
use malom_study::{
    analysis::{Analysis, Question},
    columns,
    json::ExportObject,
};

use super::{Output, output, write_json};
use crate::status::Failure;

#[derive(Args)]
#[command(next_help_heading = "What to write")]
pub struct RowFlags {
    /// How to write the positions
    #[arg(long, value_enum, default_value_t = Format::Csv)]
    format: Format,

    /// Add the outcome of each legal turn
    #[arg(long)]
    turns: bool,

    /// Add the plies to the next placement or removal
    #[arg(long)]
    distance: bool,

    /// Add a key that is the same for all turned, mirrored and colour-swapped forms of a position
    #[arg(long)]
    key: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Comma-separated values, with a header line
    Csv,
    /// One JSON object a line
    #[value(alias = "json")]
    Jsonl,
}

pub struct RowWriter<'a> {
    database: &'a Database,
    question: Question,
    format: Format,
    out: Output,
    written: usize,
}

/// The columns that every row has. The masks come after them, and then any others.
const FIRST_COLUMNS: usize = 3;

impl<'a> RowWriter<'a> {
    pub fn start(
        database: &'a Database,
        flags: &RowFlags,
        with_distance: bool,
    ) -> io::Result<RowWriter<'a>> {
        let (mut question, mut out) = (Question::default(), output(false));
        (question.turns, question.distance, question.key) =
            (flags.turns, flags.distance || with_distance, flags.key);
        if flags.format == Format::Csv {
            let mut names = Vec::from_iter(columns::names(question));
            names.splice(FIRST_COLUMNS..FIRST_COLUMNS, ["white", "black"]);
            writeln!(out, "position,variant,{}", names.join(","))?;
        }
        Ok(RowWriter { database, question, format: flags.format, out, written: 0 })
    }

    pub fn write(&mut self, position: &Position, value: Evaluation) -> Result<(), Failure> {
        let analysis = Analysis::with_value(self.database, *position, value, self.question)?;
        self.written += 1;
        if self.format == Format::Jsonl {
            return Ok(write_json(&mut self.out, &ExportObject::from(&analysis))?);
        }
        // With no white stone it would begin with a sign, and a spreadsheet would take it for a formula.
        let [white, black] = position.setup().stones;
        write!(
            self.out,
            "\"{}{position}\",{}",
            if white == 0 { " " } else { "" },
            position.variant()
        )?;
        for (cell, number) in columns::cells(&analysis).zip(1..) {
            write!(self.out, ",{cell}")?;
            if number == FIRST_COLUMNS {
                write!(self.out, ",{white},{black}")?;
            }
        }
        Ok(writeln!(self.out)?)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Returns the number of positions.
    pub fn finish(mut self) -> io::Result<usize> {
        self.out.flush().map(|()| self.written)
    }
}
