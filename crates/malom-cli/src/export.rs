//! `malom export`: the labelled positions of a sector.

use std::io::Write;

use clap::{Args, ValueEnum};
use malom_db::{Answer, Position, Value, Variant};
use serde::Serialize;

use crate::{
    Failure, Status,
    args::{Memory, Source, sector},
    boards::{self, Boards},
    json::{self, Verdict},
    view,
};

const HELP: &str = "\
White is to move in every position, and the label is White's. The columns white and black are the
stones as masks. The exit status is 1 if the sector is not covered.

Examples:
  malom export 3v3 > all.csv
  malom export 3v3 --sample 1000 --seed 1 --format jsonl";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct ExportArgs {
    /// The sector, such as 3v4 or std_3_4_0_0. The side to move comes first
    sector: String,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    memory: Memory,

    /// The game, if SECTOR does not name it: std, lask or mora [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    /// How to write the positions
    #[arg(long, value_enum, default_value_t = Format::Csv)]
    format: Format,

    /// Only this many, drawn evenly and with none twice
    #[arg(long, value_name = "COUNT")]
    sample: Option<usize>,

    /// The same seed gives the same sample
    #[arg(long, default_value_t = 0, requires = "sample")]
    seed: u64,

    /// Only one of the boards that are turned or mirrored forms of each other
    #[arg(long)]
    unique: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Comma-separated values, with a header line
    Csv,
    /// One JSON object a line
    #[value(alias = "json")]
    Jsonl,
}

#[derive(Serialize)]
struct Row<'a> {
    position: String,
    variant: &'a str,
    #[serde(flatten)]
    verdict: Verdict,
    white: u32,
    black: u32,
}

pub fn run(arguments: &ExportArgs, status: &mut Status) -> Result<(), Failure> {
    let (sector, database) = (
        sector(&arguments.sector, arguments.variant)?,
        arguments.source.open_with(&arguments.memory.options())?,
    );
    if !database.contains(sector) {
        return crate::not_covered(sector, status);
    }
    let boards =
        if arguments.unique { Boards::up_to_symmetry(sector) } else { Boards::all(sector) };
    // Reading a whole file takes about as long as reading one entry in some thousands on its own.
    if arguments.sample.is_none_or(|count| count as u64 > boards.numbers().end >> 12) {
        boards::load(&database, sector)?;
    }

    let (mut out, variant, mut written) = (view::output(false), sector.variant().to_string(), 0);
    if arguments.format == Format::Csv {
        writeln!(out, "position,variant,outcome,plies,grade,white,black")?;
    }
    let write = |position: &Position, value: Value| -> Result<(), Failure> {
        let [white, black] = position.setup().stones;
        written += 1;
        Ok(match arguments.format {
            Format::Csv => {
                let plies = value.plies().map_or(String::new(), |plies| plies.to_string());
                let (outcome, grade) = (value.outcome(), value.grade());
                writeln!(out, "\"{position}\",{variant},{outcome},{plies},{grade},{white},{black}")
            }
            Format::Jsonl => {
                let (position, verdict) = (position.to_string(), Answer::Known(value).into());
                json::write_line(
                    &mut out,
                    &Row { position, variant: &variant, verdict, white, black },
                )
            }
        }?)
    };
    match arguments.sample {
        Some(count) => boards::label(&database, boards.shuffled(arguments.seed).take(count), write),
        None => boards::label(
            &database,
            boards.numbers().filter_map(|number| boards.get(number)),
            write,
        ),
    }?;
    out.flush()?;
    if arguments.sample.is_some_and(|count| count > written) {
        crate::complain(format_args!(
            "--sample: {sector} has only {written}, so the sample has them all"
        ));
    }
    Ok(())
}
