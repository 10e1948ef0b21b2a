//! `malom info`: what a folder covers, and what it lacks.

use std::{cmp::Reverse, io::Write};

use clap::Args;
use indicatif::ProgressBar;
use malom_db::{Database, Error, Outcome, Sector, Variant};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Failure, Status,
    args::{Memory, Source, sector},
    boards::{self, Boards},
    json,
    view::{self, STRONG, counted, turns::wrapped},
};

const HELP: &str = "\
Counts are for the side to move, and take boards that are turned or mirrored forms of each other as
one. Counting reads every entry. Exit status: 1 if a SECTOR is not covered, 2 for a bad file.

Examples:
  malom info
  malom info --db malom --no-counts
  malom info --db malom 4v4 5v4";

/// More missing sectors than this are named only in the JSON.
const NAMED: usize = 20;

#[derive(Args)]
#[command(after_help = HELP)]
pub struct InfoArgs {
    /// Only these sectors, such as 3v4 or std_3_4_0_0
    #[arg(value_name = "SECTOR")]
    sectors: Vec<String>,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    memory: Memory,

    /// The game, if SECTOR does not name it: std, lask or mora [default: std]
    #[arg(long, requires = "sectors")]
    variant: Option<Variant>,

    /// Only list the sectors, which reads no file
    #[arg(long)]
    no_counts: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    sectors: Vec<Row>,
    missing: Vec<String>,
}

#[derive(Serialize)]
struct Row {
    sector: String,
    /// Whether every turn leads to a sector that is there.
    turns_covered: bool,
    #[serde(flatten)]
    counts: Option<Counts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Default, Serialize)]
struct Counts {
    wins: u64,
    draws: u64,
    losses: u64,
    longest_win: Option<Longest>,
}

#[derive(Serialize)]
struct Longest {
    plies: u32,
    position: String,
}

impl Counts {
    /// Of equally long wins, the earlier one stays.
    fn and(self, later: Counts) -> Counts {
        let longest = [self.longest_win, later.longest_win].into_iter().flatten();
        Counts {
            wins: self.wins + later.wins,
            draws: self.draws + later.draws,
            losses: self.losses + later.losses,
            longest_win: longest.min_by_key(|win| Reverse(win.plies)),
        }
    }
}

fn count(database: &Database, sector: Sector) -> Result<Counts, Error> {
    const SHARE: u64 = 1 << 16;
    boards::load(database, sector)?;
    let boards = Boards::up_to_symmetry(sector);
    let end = boards.numbers().end;
    let bar =
        ProgressBar::new(end).with_style(crate::progress_style()).with_message(sector.to_string());
    let count_share = |share: u64| {
        let (numbers, mut counts) =
            (share * SHARE..end.min((share + 1) * SHARE), Counts::default());
        bar.inc(numbers.end - numbers.start);
        boards::label(
            database,
            numbers.filter_map(|number| boards.get(number)),
            |position, value| {
                match value.outcome() {
                    Outcome::Win => counts.wins += 1,
                    Outcome::Draw => counts.draws += 1,
                    Outcome::Loss => counts.losses += 1,
                }
                if value.outcome() == Outcome::Win
                    && value.plies() > counts.longest_win.as_ref().map(|win| win.plies)
                {
                    counts.longest_win = value
                        .plies()
                        .map(|plies| Longest { plies, position: position.to_string() });
                }
                Ok::<(), Error>(())
            },
        )?;
        Ok(counts)
    };
    let shares = (0..end.div_ceil(SHARE)).into_par_iter().map(count_share);
    let counts = shares.try_reduce(Counts::default, |earlier, later| Ok(earlier.and(later)));
    bar.finish_and_clear();
    counts
}

pub fn run(arguments: &InfoArgs, status: &mut Status) -> Result<(), Failure> {
    let open = || arguments.source.open_with(&arguments.memory.options());
    let database = open()?;
    let asked = arguments.sectors.iter().map(|name| sector(name, arguments.variant));
    let mut asked = asked.collect::<Result<Vec<_>, _>>()?;
    if asked.is_empty() {
        asked.extend(database.sectors());
    }
    let missing = database.missing_from(asked.iter().copied());
    if asked.iter().any(|&sector| !database.contains(sector)) {
        *status = Status::NotCovered;
    }
    asked.retain(|&sector| database.contains(sector));

    let (mut out, mut rows) = (view::output(!arguments.json), Vec::new());
    if !arguments.json {
        let counts =
            if arguments.no_counts { "" } else { "       wins      draws     losses  longest win" };
        writeln!(out, "{STRONG}sector          turns{counts}{STRONG:#}")?;
    }
    for &sector in &asked {
        out.flush()?;
        // A database of its own, so that only one sector is in memory at a time.
        let counts = (!arguments.no_counts).then(|| count(&open()?, sector)).transpose();
        let turns_covered = sector.successors().all(|next| database.contains(next));
        let (counts, error) =
            counts.map_or_else(|error| (None, Some(error.to_string())), |counts| (counts, None));
        if error.is_some() {
            *status = Status::Failed;
        }
        let row = Row { sector: sector.to_string(), turns_covered, counts, error };
        if !arguments.json {
            writeln!(out, "{}", row.text().trim_end())?;
        }
        rows.push(row);
    }

    let missing = Vec::from_iter(missing.iter().map(|sector| sector.file_name()));
    if arguments.json {
        json::write_line(&mut out, &Report { sectors: rows, missing })?;
    } else if missing.is_empty() {
        writeln!(
            out,
            "\n{}. Play from there needs no other.",
            counted(rows.len() as u64, "sector", "sectors")
        )?;
    } else {
        writeln!(
            out,
            "\n{}. Play also needs {} more:",
            counted(rows.len() as u64, "sector", "sectors"),
            missing.len()
        )?;
        for line in wrapped(missing.iter().take(NAMED).cloned(), 78) {
            writeln!(out, "  {line}")?;
        }
        if missing.len() > NAMED {
            writeln!(out, "  and others, which --json lists")?;
        }
    }
    Ok(out.flush()?)
}

impl Row {
    fn text(&self) -> String {
        let details = match (&self.counts, &self.error) {
            (Some(Counts { wins, draws, losses, longest_win }), _) => {
                let longest = longest_win
                    .as_ref()
                    .map_or("-".to_owned(), |win| format!("{:<3} {}", win.plies, win.position));
                format!("{wins:>11}{draws:>11}{losses:>11}  {longest}")
            }
            (None, Some(error)) => format!("  FAILED {error}"),
            (None, None) => String::new(),
        };
        format!(
            "{:<16}{:<5}{details}",
            self.sector,
            if self.turns_covered { "all" } else { "some" }
        )
    }
}
