//! `malom puzzles`.

use std::{collections::HashSet, io::Write, ops::RangeInclusive, path::PathBuf};

use clap::Args;
use malom_db::{Answer, Database, Outcome};
use malom_study::{
    json::PuzzleObject,
    judge::Mistake,
    pgn, picture,
    puzzle::{Puzzle, Wish, puzzles},
    reason::Kind,
    review::Settings,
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
In a puzzle exactly one turn wins, or exactly one holds the draw, and so on for several turns. The
answers come after the last, each with its reason.

Examples:
  malom puzzles 6 --phase moving --goal win --length 5-9 --sheet puzzles.html
  malom puzzles 20 --theme two-threats --difficulty 5-7 --pgn > puzzles.pgn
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

    /// Only this theme: mill, two-threats, running-mill, blocked-in, out-of-moves, cramped or deep
    #[arg(long)]
    theme: Option<Kind>,

    /// The plies that a search with no database must look ahead, such as 3, 5-7 or 9-
    #[arg(long, value_name = "PLIES", value_parser = text::range)]
    difficulty: Option<RangeInclusive<u32>>,

    #[command(flatten)]
    source: DbFlag,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,

    /// Print each puzzle as a game in PGN, which plays its solution
    #[arg(long, conflicts_with = "json")]
    pgn: bool,

    /// Also write an HTML page to print, with the answers on a sheet of their own
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
}

const MOST: u16 = 10_000;
const USUAL_COUNT: u16 = 6;

fn from_games(
    arguments: &PuzzleArgs,
    database: &Database,
    wish: &Wish,
    status: &mut Status,
) -> Result<Vec<Puzzle>, Failure> {
    let (mut found, mut seen, mut settings) = (Vec::new(), HashSet::new(), Settings::default());
    let most = usize::from(arguments.count.unwrap_or(MOST));
    // A puzzle has no history and no clock.
    (settings.variant, settings.limits) = (arguments.place.variant, malom_db::Limits::NONE);
    settings.reasons = false;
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
                            .filter(|it| wish.fits(it)),
                    );
                }
            }
            Ok(())
        },
    )?;
    Ok(found)
}

pub fn run(arguments: &PuzzleArgs, status: &mut Status) -> Result<(), Failure> {
    if let Some(sheet) = &arguments.sheet {
        files::check_ending("--sheet", sheet, "html")?;
        files::check_apart("--sheet", sheet, arguments.games.as_deref())?;
    }
    let (database, mut wish) = (arguments.source.open()?, Wish::default());
    (wish.filter, wish.theme) = (arguments.place.filter()?, arguments.theme);
    wish.filter.outcomes = Vec::from_iter(arguments.goal);
    (wish.filter.distance, wish.difficulty) =
        (arguments.length.clone(), arguments.difficulty.clone());
    let mut found = Vec::new();
    if arguments.games.is_some() {
        found = from_games(arguments, &database, &wish, status)?;
        if found.len() < usize::from(arguments.count.unwrap_or(1)) {
            complain(format_args!("{} such puzzles were found", found.len()));
        }
    } else {
        let count = usize::from(arguments.count.unwrap_or(USUAL_COUNT));
        let search = match puzzles(&database, &wish, count, arguments.seed)? {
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

    let mut out = view::output(!arguments.json && !arguments.pgn);
    if arguments.json {
        found
            .iter()
            .try_for_each(|puzzle| view::write_json(&mut out, &PuzzleObject::from(puzzle)))?;
    } else if arguments.pgn {
        for (puzzle, number) in found.iter().zip(1..) {
            out.write_all(pgn::puzzle(puzzle, number).as_bytes())?;
        }
    } else if !found.is_empty() {
        for (puzzle, number) in found.iter().zip(1..) {
            writeln!(out, "{STRONG}{number}. {}{STRONG:#}: {}\n", puzzle.task(), puzzle.position)?;
            view::board::write(&mut out, &puzzle.position, None)?;
        }
        writeln!(out, "{STRONG}Answers{STRONG:#}")?;
        for (puzzle, number) in found.iter().zip(1..) {
            let (solution, line) = (puzzle.solution(), puzzle.shown_line());
            writeln!(out, "{number}. {}", solution.replace(". ", ".\n   "))?;
            writeln!(out, "   {line} ({})", puzzle.in_brief())?;
        }
    }
    Ok(out.flush()?)
}
