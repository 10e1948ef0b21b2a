//! `malom review`: finds the mistakes of a game.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
};

use clap::Args;
use malom_db::{Database, Outcome, Variant};
use malom_study::{
    json::{ReviewObject, SummaryObject},
    judge::Mistake,
    pgn,
    review::{ReviewedTurn, Settings},
    summary::{Players, Summary},
    text::printable,
    words::{has_grade, in_words, remedy_in_brackets},
};

use crate::{
    args::DbFlag,
    files,
    games::{ReviewedGame, each_game},
    status::{Failure, Status},
    view::{self, FAINT, Output, STRONG, style_of},
};

const HELP: &str = "\
A game is a list of turns such as d6, a1-a4 or a1-a4xg7, numbered or not. It may also be PGN, a
score sheet, or a record of Sanmill, PlayOK or GoldToken. A file may hold many games.
?? marks a turn that changed the outcome, and ? one that slowed the win.

Examples:
  malom review game.pgn
  malom review --pgn game.pgn > annotated.pgn
  malom review --summary club.pgn
  malom review --position \"f6,g7,b2/b4,f2,d2 w\" --moves \"f6-g1 b4-g4 b2-a1\"

Exit status: 0 if a turn could be judged, 1 if none is covered, 2 for bad input, an illegal turn or
a damaged file.";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct ReviewArgs {
    /// The file that holds the games. With none, or with -, it is read from standard input
    file: Option<PathBuf>,

    /// The turns themselves, in quotes
    #[arg(long, value_name = "TURNS", conflicts_with = "file")]
    moves: Option<String>,

    /// Where the game starts, if its record does not say [default: the empty board]
    #[arg(long)]
    position: Option<String>,

    #[command(flatten)]
    source: DbFlag,

    /// The game, if its record does not name it: std, lask or mora [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    /// Print one JSON object for each turn
    #[arg(long)]
    json: bool,

    /// Print the games as PGN, with their mistakes marked and explained
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    pgn: bool,

    /// Leave out the turns, and only sum up each game. With --json, print one object for each game
    #[arg(long)]
    summary: bool,
}

pub fn run(arguments: &ReviewArgs, status: &mut Status) -> Result<(), Failure> {
    let text: (_, Box<dyn Read>) = match &arguments.moves {
        Some(moves) => ("--moves".to_owned(), Box::new(moves.as_bytes())),
        None => files::open_text(arguments.file.as_deref())
            .map(|(name, text)| (name, Box::new(text) as _))?,
    };
    let (database, mut settings) = (arguments.source.open()?, Settings::default());
    (settings.variant, settings.position) = (arguments.variant, arguments.position.as_deref());
    let is_text = !arguments.json && !arguments.pgn;
    let (mut out, mut players, mut games, mut shows_grade) =
        (view::output(is_text), Players::default(), 0, false);

    each_game(&database, text, &settings, status, |game| {
        let summary = game.is_whole.then(|| Summary::of(game.turns));
        if is_text {
            write_game(&mut out, &database, &game, !arguments.summary)?;
            summary.iter().flat_map(Summary::lines).try_for_each(|line| writeln!(out, "{line}"))?;
            let values =
                game.turns.iter().flat_map(|it| [it.judgement.value, it.judgement.better_value]);
            shows_grade |= !arguments.summary && values.into_iter().any(has_grade);
        } else if arguments.pgn && game.is_whole {
            out.write_all(pgn::annotated(game.record, game.turns).as_bytes())?;
        } else if arguments.json && !arguments.summary {
            game.turns.iter().try_for_each(|turn| {
                view::write_json(&mut out, &ReviewObject::new(game.number, turn))
            })?;
        } else if let Some(summary) = &summary {
            view::write_json(&mut out, &SummaryObject::new(game.number, game.record, summary))?;
        }
        if let Some(summary) = summary.filter(|_| is_text) {
            players.add(game.record, &summary);
            games += 1;
        }
        // A message about this game may follow.
        Ok(out.flush()?)
    })?;
    if games > 1 {
        write_players(&mut out, &players)?;
    }
    view::explain_grade(&mut out, shows_grade)?;
    Ok(out.flush()?)
}

fn write_game(
    out: &mut Output,
    database: &Database,
    game: &ReviewedGame,
    with_turns: bool,
) -> Result<(), Failure> {
    if game.is_one_of_many {
        let names = game.record.tag("White").zip(game.record.tag("Black"));
        let names = names
            .map_or(String::new(), |(white, black)| format!(", {white:.40} against {black:.40}"));
        let gap = if game.number > 1 { "\n" } else { "" };
        writeln!(out, "{gap}{STRONG}Game {}{}{STRONG:#}", game.number, printable(&names))?;
    }
    if !with_turns {
        return Ok(());
    }
    view::write_value(out, &game.start, database.evaluate(&game.start)?)?;
    let is_covered = |turn: &ReviewedTurn| turn.judgement.value.known().is_some();
    for stretch in game.turns.chunk_by(|one, next| is_covered(one) == is_covered(next)) {
        match stretch[0].judgement.value.missing() {
            Some(sector) => writeln!(
                out,
                "\nNot covered, for want of {}{}:",
                sector.file_name(),
                remedy_in_brackets(sector)
            )?,
            None if stretch.len() == game.turns.len() => writeln!(out)?,
            None => writeln!(out, "\nCovered, from {}:", stretch[0].position)?,
        }
        stretch.iter().try_for_each(|turn| write_turn(out, turn))?;
    }
    Ok(writeln!(out)?)
}

fn write_turn(out: &mut Output, played: &ReviewedTurn) -> io::Result<()> {
    let (ReviewedTurn { position, turn, judgement, .. }, label) = (played, played.label());
    if judgement.value.known().is_none() {
        return writeln!(out, "{FAINT}  {label:<6} {turn}{FAINT:#}");
    }
    let style = match judgement.mistake {
        Some(Mistake::Blunder(..)) => style_of(Outcome::Loss).bold(),
        Some(_) => style_of(Outcome::Draw).bold(),
        None => anstyle::Style::new(),
    };
    let (marked, value) = (format!("{turn}{}", played.mark()), in_words(position, judgement.value));
    writeln!(out, "  {label:<6} {style}{marked:<11} {value}{style:#}")?;
    played.criticism().map_or(Ok(()), |words| writeln!(out, "         {words}"))
}

fn write_players(out: &mut Output, players: &Players) -> io::Result<()> {
    writeln!(
        out,
        "\n{STRONG}player                      games    turns   judged blunders   slower{STRONG:#}"
    )?;
    for (name, totals) in players.iter() {
        write!(out, "{:<24}", printable(&format!("{name:.40}")))?;
        for count in [totals.games, totals.turns, totals.judged, totals.blunders, totals.slower] {
            write!(out, " {count:>8}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
