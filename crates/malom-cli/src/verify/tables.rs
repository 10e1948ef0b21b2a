//! Checks tables: every checksum, and some or all of their positions.

use std::{collections::BTreeSet, io};

use clap::Args;
use indicatif::ProgressBar;
use malom_db::{Answer, Database, Error, Sector, tables::Table};
use rayon::prelude::*;

use super::report::{Findings, totals};

#[derive(Args)]
#[command(next_help_heading = "Options for tables")]
pub struct Extent {
    /// The positions to check in each table [default: 500, or 20 in a packed file]
    #[arg(long, value_name = "N")]
    samples: Option<u32>,

    /// Another seed checks other positions
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Check every position, and the counts. For the whole game that takes days
    #[arg(long, conflicts_with_all = ["samples", "seed"])]
    all: bool,
}

/// The samples of a table of its own, and of one in a packed file, which takes longer searches.
const SAMPLES: u32 = 500;
const PACKED_SAMPLES: u32 = 20;
/// A distance costs far more to check than an outcome.
const SAMPLES_FOR_A_DISTANCE: usize = 10;
/// The steps of the progress bar for one table.
const STEPS: u64 = 1 << 10;

/// Returns the closing lines.
pub fn check(
    database: &Database,
    tables: &[Sector],
    extent: &Extent,
    report: &mut Findings,
) -> io::Result<Vec<String>> {
    report.begin(tables.len() as u64 * STEPS);
    let (mut sound, mut partly) = (0, 0);
    for (&sector, done) in tables.iter().zip(1..) {
        report.bar.set_message(sector.to_string());
        let packed =
            database.table(sector).ok().and_then(Answer::known).and_then(Table::packed_file);
        let name = packed.map_or(sector.table_name(), |file| format!("{sector} in {file}"));
        let path = |error: &Error| error.subject().to_lowercase();
        match check_one(database, sector, extent, &report.bar) {
            Ok(None) => {
                sound += 1;
                report.say(format!("ok     {name}"))?;
            }
            Ok(Some(lacking)) => {
                partly += 1;
                report
                    .say(format!("partly {name}: some turns lead to {}", lacking.table_name()))?;
            }
            Err(error)
                if packed.is_some()
                    || path(&error).ends_with(&name)
                    || path(&error).ends_with(&sector.distances_name()) =>
            {
                report.fail(error.to_string())?
            }
            Err(error) => {
                partly += 1;
                report.fail(error.to_string())?;
                report.say(format!("partly {name}: some turns lead to a damaged file"))?;
            }
        }
        report.bar.set_position(done * STEPS);
    }

    let mut missing = BTreeSet::new();
    let mut unvisited = Vec::from_iter(tables.iter().flat_map(|sector| sector.successors()));
    while let Some(sector) = unvisited.pop() {
        if !database.has_table(sector) && missing.insert(sector) {
            unvisited.extend(sector.successors());
        }
    }
    let missing = BTreeSet::from_iter(missing.into_iter().map(Sector::filed_as));
    let missing = missing.into_iter().map(Sector::table_name).collect();
    Ok(totals("tables", [tables.len(), sound, partly], missing))
}

/// The answer is a table that is missing, if some positions could not be checked.
fn check_one(
    database: &Database,
    sector: Sector,
    extent: &Extent,
    bar: &ProgressBar,
) -> Result<Option<Sector>, Error> {
    let table: Table = match database.table(sector)? {
        Answer::Known(table) => table,
        Answer::NotCovered(sector) => return Ok(Some(sector)),
    };
    table.verify_checksums()?;
    let usual = if table.packed_file().is_some() { PACKED_SAMPLES } else { SAMPLES };
    let samples = extent.samples.unwrap_or(usual);

    // Few positions are long wins, so those get a sample of their own.
    let (mut long_wins, mut rng) = (Vec::new(), fastrand::Rng::with_seed(extent.seed));
    let distances = database.long_wins(sector)?.known();
    if let Some(distances) = distances {
        let (wanted, mut seen) = (samples as usize / SAMPLES_FOR_A_DISTANCE, 0);
        distances.for_each(|number, _| {
            seen += 1;
            match long_wins.len() < wanted {
                true => long_wins.push(number),
                false => {
                    long_wins.get_mut(rng.usize(..seen)).into_iter().for_each(|it| *it = number)
                }
            }
        })?;
    }
    let check_distance =
        |number| table.position(number).map_or(Ok(()), |it| database.verify_distance(&it));
    long_wins.into_par_iter().try_for_each(check_distance)?;

    let positions = table.positions();
    let checked = if extent.all { positions } else { positions.min(samples.into()) };
    let check_step = |step: u64| {
        let (mut rng, mut lacking) =
            (fastrand::Rng::with_seed(extent.seed.wrapping_mul(STEPS) + step), None);
        for count in step * checked / STEPS..(step + 1) * checked / STEPS {
            let number = if checked == positions { count } else { rng.u64(..positions) };
            lacking = lacking.or(table.verify_position(number)?.missing());
            if distances.is_some() && (extent.all || count % SAMPLES_FOR_A_DISTANCE as u64 == 0) {
                check_distance(number)?;
            }
        }
        bar.inc(1);
        Ok::<_, Error>(lacking)
    };
    let lacking = (0..STEPS)
        .into_par_iter()
        .map(check_step)
        .try_reduce(|| None, |one, other| Ok(one.or(other)))?;
    match lacking {
        None if extent.all => Ok(table.verify_counts()?.missing()),
        lacking => Ok(lacking),
    }
}
