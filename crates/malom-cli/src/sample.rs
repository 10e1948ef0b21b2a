//! `malom sample`: labelled positions from all over the game.

use std::ops::RangeInclusive;

use clap::Args;
use malom_db::{Answer, Outcome, Sector};
use malom_study::{opponent::Strength, sample::sample, text};

use crate::{
    args::{DbFlag, PlaceFlags},
    search,
    status::{Failure, Status, complain, not_covered},
    view::rows::{RowFlags, RowWriter},
};

const HELP: &str = "\
It draws evenly from all that is covered, and never two forms of one position. The label is that of
the side to move. The exit status is 1 if what was asked for is not covered, or none is found.

Examples:
  malom sample 1000 --balanced --key > positions.csv
  malom sample 10 --phase moving --outcome win --to-removal 30- --format jsonl";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct SampleArgs {
    /// How many positions
    count: usize,

    /// The same seed gives the same sample
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    place: PlaceFlags,

    /// Only these outcomes, such as win or win,loss
    #[arg(long = "outcome", value_name = "OUTCOME", value_delimiter = ',', value_parser = text::outcome)]
    outcomes: Vec<Outcome>,

    /// Only wins and losses so many plies from a placement or removal, such as 7, 5-9 or 20-
    #[arg(long, value_name = "PLIES", value_parser = text::range)]
    to_removal: Option<RangeInclusive<u32>>,

    /// As many wins as draws and losses
    #[arg(long)]
    balanced: bool,

    /// Take them from the games of this opponent, and not from random boards: beginner, club, expert or
    /// perfect
    #[arg(long, value_name = "STRENGTH")]
    play: Option<Strength>,

    #[command(flatten)]
    source: DbFlag,

    #[command(flatten)]
    rows: RowFlags,
}

pub fn run(arguments: &SampleArgs, status: &mut Status) -> Result<(), Failure> {
    let (database, mut filter) = (arguments.source.open()?, arguments.place.filter()?);
    (filter.outcomes, filter.balanced) = (arguments.outcomes.clone(), arguments.balanced);
    (filter.distance, filter.play) = (arguments.to_removal.clone(), arguments.play);
    let sample = match sample(&database, &filter, arguments.count, arguments.seed)? {
        Answer::Known(sample) => sample,
        Answer::NotCovered(sector) => return not_covered(&database, sector, status),
    };
    let all = Sector::all(filter.variant);
    let covered = all.iter().filter(|&&sector| database.covers(sector)).count();
    if filter.sectors.is_empty() && covered < all.len() {
        complain(format_args!(
            "the sample is from {covered} of the game's {} sectors; the others are not covered",
            all.len()
        ));
    }

    let mut rows = RowWriter::start(&database, &arguments.rows, filter.distance.is_some())?;
    search::run(sample, status, |batch| {
        for (position, value) in batch {
            rows.write(&position, value)?;
        }
        // A user who stops a long search keeps what it has found.
        Ok(rows.flush()?)
    })
}
