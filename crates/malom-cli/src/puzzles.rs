//! `malom puzzles`.

use std::{collections::HashSet, io::Write, ops::RangeInclusive, path::PathBuf};

use clap::Args;
use malom_db::{Answer, Database, Outcome};
use malom_study::{
    json::PuzzleObject,
    judge::Mistake,
    picture,
    puzzle::{Puzzle, puzzles},
    review::Settings,
    sample::Filter,
    text,
};

use crate::{
    args::{DbFlag, PlaceFlags},
    files,
    games::each_game,
    search,
    status::{Failure, Status, complain, not_covered},
    view::{self, STRONG},
};

const HELP: &str = "\
In a puzzle exactly one turn wins, or exactly one holds the draw. The answers come after the last.

Examples:
  malom puzzles 6 --phase moving --goal win --length 5-9 --sheet puzzles.html
  malom puzzles --games my-games.pgn";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct PuzzleArgs {
    /// How many, at most 10000 [default: 6, or all that --games has]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST)))]
    count: Option<u16>,

    /// The same seed gives the same puzzles
    #[arg(long, default_value_t = 0, conflicts_with = "games")]
    seed: u64,

    /// Take them from the blunders of the games in this file
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,

    #[command(flatten)]
    place: PlaceFlags,

    /// Only those to win, or only those to draw
    #[arg(long, value_parser = text::outcome)]
    goal: Option<Outcome>,

    /// The plies to the removal that wins or that punishes a wrong turn, such as 7, 5-9 or 20-
    #[arg(long, value_name = "PLIES", value_parser = text::range)]
    length: Option<RangeInclusive<u32>>,

    #[command(flatten)]
    source: DbFlag,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,

    /// Also write an HTML page to print, with the answers on a sheet of their own
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
}

const MOST: u16 = 10_000;
const USUAL_COUNT: u16 = 6;

fn from_games(
    arguments: &PuzzleArgs,
    database: &Database,
    filter: &Filter,
    status: &mut Status,
) -> Result<Vec<Puzzle>, Failure> {
    let (mut found, mut seen, mut settings) = (Vec::new(), HashSet::new(), Settings::default());
    let most = usize::from(arguments.count.unwrap_or(MOST));
    // A puzzle has no history and no clock.
    (settings.variant, settings.limits) = (arguments.place.variant, malom_db::Limits::NONE);
    each_game(
        database,
        files::open_text(arguments.games.as_deref())?,
        &settings,
        status,
        |game| {
            let turns = game.review.iter().flat_map(|review| &review.main.turns);
            for turn in turns.filter(|turn| matches!(turn.mistake(), Some(Mistake::Blunder(..)))) {
                if found.len() < most && seen.insert(turn.position.canonical_key()) {
                    found.extend(
                        Puzzle::at(database, turn.position.without_clock())?
                            .filter(|it| it.fits(filter)),
                    );
                }
            }
            Ok(())
        },
    )?;
    Ok(found)
}

pub fn run(arguments: &PuzzleArgs, status: &mut Status) -> Result<(), Failure> {
    arguments.sheet.iter().try_for_each(|path| files::check_ending("--sheet", path, "html"))?;
    let (database, mut filter) = (arguments.source.open()?, arguments.place.filter()?);
    (filter.outcomes, filter.distance) = (Vec::from_iter(arguments.goal), arguments.length.clone());
    let mut found = Vec::new();
    if arguments.games.is_some() {
        found = from_games(arguments, &database, &filter, status)?;
        if found.len() < usize::from(arguments.count.unwrap_or(1)) {
            complain(format_args!("{} such puzzles were found", found.len()));
        }
    } else {
        let count = usize::from(arguments.count.unwrap_or(USUAL_COUNT));
        let search = match puzzles(&database, &filter, count, arguments.seed)? {
            Answer::Known(search) => search,
            Answer::NotCovered(sector) => return not_covered(&database, sector, status),
        };
        search::run(search, status, |batch| {
            found.extend(batch);
            Ok(())
        })?;
    }
    if let Some(path) = arguments.sheet.as_ref().filter(|_| !found.is_empty()) {
        files::replace(path, &picture::puzzle_sheet(&found))?;
    }

    let mut out = view::output(!arguments.json);
    if arguments.json {
        found
            .iter()
            .try_for_each(|puzzle| view::write_json(&mut out, &PuzzleObject::from(puzzle)))?;
    } else if !found.is_empty() {
        for (puzzle, number) in found.iter().zip(1..) {
            writeln!(out, "{STRONG}{number}. {}{STRONG:#}: {}\n", puzzle.task(), puzzle.position)?;
            view::board::write(&mut out, &puzzle.position, None)?;
        }
        writeln!(out, "{STRONG}Answers{STRONG:#}")?;
        for (puzzle, number) in found.iter().zip(1..) {
            writeln!(out, "{number}. {}.", puzzle.solution())?;
        }
    }
    Ok(out.flush()?)
}
