//! `malom info`: what a folder or packed file covers, and what it lacks.

use std::io::Write;

use clap::Args;
use indicatif::ProgressBar;
use malom_db::{Database, Error, Sector, Variant, Walk, raw, tables::PackedFile};
use malom_study::{
    remedy::{remedy, solve_command},
    text::printable,
    words::counted,
};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    args::{DbFlag, Memory, sector},
    census::{self, Census},
    coverage::{GameRow, WholeGame, all_games, write_games},
    status::{Failure, Status},
    view::{self, STRONG, turns::wrapped},
};

const HELP: &str = "\
Counts are for the side to move, and take boards that are turned or mirrored forms of each other as
one. A table has its counts at hand, and a sector file is read whole for them. Exit status: 1
if a SECTOR is not covered, 2 for a bad file.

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
    source: DbFlag,

    #[command(flatten)]
    memory: Memory,

    /// Only this game. It is also that of a SECTOR which names none [default: all, or std]
    #[arg(long)]
    variant: Option<Variant>,

    /// Only list the sectors, which reads no file
    #[arg(long)]
    no_counts: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct InfoObject {
    sectors: Vec<SectorRow>,
    missing: Vec<String>,
    whole_game: WholeGame,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    games: Vec<GameRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    packed_files: Vec<PackedObject>,
}

#[derive(Serialize)]
struct PackedObject {
    file: String,
    variant: String,
    version: u16,
    bytes: u64,
    fingerprint: String,
}

impl From<&PackedFile> for PackedObject {
    fn from(file: &PackedFile) -> PackedObject {
        PackedObject {
            file: file.to_string(),
            variant: file.variant().to_string(),
            version: file.version(),
            bytes: file.bytes(),
            fingerprint: file.fingerprint(),
        }
    }
}

#[derive(Serialize)]
struct SectorRow {
    sector: String,
    /// Whether it has a sector file, and whether it has a table.
    sector_file: bool,
    table: bool,
    /// Whether every turn leads to a sector that is there.
    turns_covered: bool,
    #[serde(flatten)]
    counts: Option<Census>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

fn count(database: &Database, sector: Sector) -> Result<Census, Error> {
    const SHARE: u64 = 1 << 16;
    if !raw::has_file(database, sector)
        && let Some(table) = database.table(sector)?.known()
    {
        return Ok(table.counts().into());
    }
    census::load(database, sector)?;
    let walk = Walk::up_to_symmetry(sector);
    let end = walk.numbers().end;
    let bar =
        ProgressBar::new(end).with_style(view::progress_style()).with_message(sector.to_string());
    let count_share = |share: u64| {
        let numbers = share * SHARE..end.min((share + 1) * SHARE);
        bar.inc(numbers.end - numbers.start);
        Census::of(database, &walk, numbers)
    };
    let shares = (0..end.div_ceil(SHARE)).into_par_iter().map(count_share);
    let counts = shares.try_reduce(Census::default, |earlier, later| Ok(earlier.and(later)));
    bar.finish_and_clear();
    counts
}

pub fn run(arguments: &InfoArgs, status: &mut Status) -> Result<(), Failure> {
    let open = || arguments.memory.options().open_all(arguments.source.paths());
    let database = arguments.source.open_with(&arguments.memory.options())?;
    let asked = arguments.sectors.iter().map(|name| sector(name, arguments.variant));
    let mut asked = asked.collect::<Result<Vec<_>, _>>()?;
    if asked.is_empty() {
        asked = arguments.variant.map_or_else(|| database.sectors(), |it| database.sectors_of(it));
    }
    let missing = database.missing_from(asked.iter().copied());
    if asked.iter().any(|&sector| !database.covers(sector)) {
        *status = Status::NotCovered;
    }
    asked.retain(|&sector| database.covers(sector));

    let (mut out, mut rows) = (view::output(!arguments.json), Vec::new());
    let width = asked.iter().map(|it| it.to_string().len() + 1).fold(16, usize::max);
    if !arguments.json {
        let counts =
            if arguments.no_counts { "" } else { "       wins      draws     losses  longest win" };
        writeln!(out, "{STRONG}{:<width$}turns{counts}{STRONG:#}", "sector")?;
    }
    for &sector in &asked {
        out.flush()?;
        // A database of its own, so that only one sector is in memory at a time.
        let (sector_file, table) = (raw::has_file(&database, sector), database.has_table(sector));
        let own = || if sector_file { open() } else { Ok(database.clone()) };
        let counts = (!arguments.no_counts).then(|| count(&own()?, sector)).transpose();
        let turns_covered = sector.successors().all(|next| database.covers(next));
        let (counts, error) =
            counts.map_or_else(|error| (None, Some(error.to_string())), |counts| (counts, None));
        if error.is_some() {
            *status = Status::Failed;
        }
        let row = SectorRow {
            sector: sector.to_string(),
            sector_file,
            table,
            turns_covered,
            counts,
            error,
        };
        if !arguments.json {
            writeln!(out, "{}", row.text(width).trim_end())?;
        }
        rows.push(row);
    }

    let variant = arguments.variant.or(asked.last().map(|it| it.variant())).unwrap_or_default();
    let whole_game = WholeGame::of(&database, variant);
    let is_overview = arguments.sectors.is_empty() && arguments.variant.is_none();
    let games = if is_overview { all_games(&database) } else { Vec::new() };
    let solvable = missing.last().copied().filter(|sector| remedy(&database, *sector).is_some());
    if arguments.json {
        let name = |it: &Sector| match Variant::MALOM.contains(&it.variant()) {
            true => it.file_name(),
            false => it.table_name(),
        };
        let missing = missing.iter().map(name).collect();
        let packed_files = database.packed_files().iter().map(PackedObject::from).collect();
        view::write_json(
            &mut out,
            &InfoObject { sectors: rows, missing, whole_game, games, packed_files },
        )?;
        return Ok(out.flush()?);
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
        for line in wrapped(missing.iter().take(NAMED).map(Sector::to_string), 78) {
            writeln!(out, "  {line}")?;
        }
        if missing.len() > NAMED {
            writeln!(out, "  and others, which --json lists")?;
        }
        if let Some(sector) = solvable {
            writeln!(out, "{} would cover them.", solve_command(&database, sector.variant()))?;
        }
    }
    let WholeGame { covered, sectors, .. } = whole_game;
    writeln!(out, "The whole game ({variant}): {covered} of {sectors} sectors.")?;
    for line in database.packed_files().iter().flat_map(view::about_packed) {
        writeln!(out, "{}", printable(&line))?;
    }
    if is_overview {
        write_games(&mut out, &games)?;
    }
    Ok(out.flush()?)
}

impl SectorRow {
    fn text(&self, width: usize) -> String {
        let details = match (&self.counts, &self.error) {
            (Some(Census { wins, draws, losses, longest_win, .. }), _) => {
                let longest = longest_win
                    .as_ref()
                    .map_or("-".to_owned(), |win| format!("{:<3} {}", win.plies, win.position));
                format!("{wins:>11}{draws:>11}{losses:>11}  {longest}")
            }
            (None, Some(error)) => format!("  FAILED {}", printable(error)),
            (None, None) => String::new(),
        };
        format!(
            "{:<width$}{:<5}{details}",
            self.sector,
            if self.turns_covered { "all" } else { "some" }
        )
    }
}
