//! `malom export`: the labelled positions of a sector.

use clap::Args;
use malom_db::{Answer, Variant, Walk};

use crate::{
    args::{DbFlag, Memory, sector},
    census,
    status::{Failure, Status, complain, not_covered},
    view::rows::{RowFlags, RowWriter},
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
    source: DbFlag,

    #[command(flatten)]
    memory: Memory,

    /// The game, if SECTOR does not name it. `malom info` lists them [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    /// Only this many, drawn evenly and with none twice
    #[arg(long, value_name = "COUNT")]
    sample: Option<usize>,

    /// The same seed gives the same sample
    #[arg(long, default_value_t = 0, requires = "sample")]
    seed: u64,

    /// Only one of the boards that are turned or mirrored forms of each other
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    rows: RowFlags,
}

pub fn run(arguments: &ExportArgs, status: &mut Status) -> Result<(), Failure> {
    let (sector, database) = (
        sector(&arguments.sector, arguments.variant)?,
        arguments.source.open_with(&arguments.memory.options())?,
    );
    if !database.covers(sector) {
        return not_covered(&database, sector, status);
    }
    let boards = if arguments.unique { Walk::up_to_symmetry(sector) } else { Walk::all(sector) };
    // Reading a whole file takes about as long as reading one entry in some thousands on its own.
    if arguments.sample.is_none_or(|count| count as u64 > boards.numbers().end >> 12) {
        census::load(&database, sector)?;
    }

    let mut rows = RowWriter::start(&database, &arguments.rows, false)?;
    let mut chosen: Box<dyn Iterator<Item = _>> = match arguments.sample {
        Some(count) => Box::new(boards.shuffled(arguments.seed).take(count)),
        None => Box::new(boards.boards()),
    };
    let mut lacking = None;
    census::label(&database, &mut chosen, |position, answer| match answer {
        Answer::Known(value) if lacking.is_none() => rows.write(position, value),
        _ => {
            lacking = lacking.or(answer.missing());
            Ok(())
        }
    })?;
    if let Some(lacking) = lacking {
        return not_covered(&database, lacking, status);
    }
    let written = rows.finish()?;
    if arguments.sample.is_some_and(|count| count > written) {
        complain(format_args!("--sample: {sector} has only {written}, so the sample has them all"));
    }
    Ok(())
}
