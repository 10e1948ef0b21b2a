//! `malom review`: finds the mistakes of a game.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
};

use clap::Args;
use malom_db::{Database, Missing, Outcome};
use malom_study::{
    batches::ReviewedGame,
    json::{ReviewObject, SummaryObject},
    judge::Mistake,
    pgn,
    remedy::needed,
    report::Report,
    review::{Review, ReviewedTurn},
    summary::{PlayerTotals, Summary},
    text::printable,
    words::{has_grade, in_words},
};

use crate::{
    args::JudgingFlags,
    files,
    games::each_game,
    status::{Failure, Status},
    view::{self, FAINT, Output, STRONG, style_of},
};

const HELP: &str = "\
A game is a list of turns such as d6, a1-a4 or a1-a4xg7, numbered or not. It may also be PGN, a
score sheet, or a record of Sanmill, PlayOK or GoldToken. A file may hold many games.
Variations are judged like the main line. ?? marks a turn that changed the outcome, and ? one that
slowed the win. Each blunder comes with its reason, and a line that shows it.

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
    judging: JudgingFlags,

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
    let (database, mut settings) = arguments.judging.open()?;
    (settings.position, settings.reasons) = (arguments.position.as_deref(), !arguments.summary);
    let is_text = !arguments.json && !arguments.pgn;
    let (mut out, mut players, mut games, mut shows_grade) =
        (view::output(is_text), Report::default(), 0, false);

    each_game(&database, text, &settings, status, |game| {
        let Ok(review) = &game.review else {
            // The output may take the place of the file, so a game that is refused stays in it.
            if let Some(text) = game.text.filter(|_| arguments.pgn && game.is_one_of_many) {
                let is_unsafe = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
                let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
                writeln!(out, "{}\n", text.replace(is_unsafe, " "))?;
            }
            return Ok(out.flush()?);
        };
        let summary = Summary::of(review);
        if is_text {
            write_heading(&mut out, game, review)?;
            if !arguments.summary {
                write_turns(&mut out, &database, review)?;
                shows_grade |=
                    review.branches().flat_map(|branch| &branch.turns).any(shows_a_grade);
            }
            summary.lines().iter().try_for_each(|line| writeln!(out, "{line}"))?;
            players.add(game.number, review, &summary);
            games += 1;
        } else if arguments.pgn {
            out.write_all(pgn::annotated(review).as_bytes())?;
        } else if arguments.summary {
            view::write_json(&mut out, &SummaryObject::new(game.number, review, &summary))?;
        } else {
            for object in ReviewObject::all_of(game.number, &review.main) {
                view::write_json(&mut out, &object)?;
            }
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

fn write_heading(out: &mut Output, game: &ReviewedGame, review: &Review) -> io::Result<()> {
    if !game.is_one_of_many {
        return Ok(());
    }
    let (gap, title) = (if game.number > 1 { "\n" } else { "" }, printable(&review.record.title()));
    let comma = if title.is_empty() { "" } else { ", " };
    writeln!(out, "{gap}{STRONG}Game {}{comma}{title}{STRONG:#}", game.number)
}

fn write_turns(out: &mut Output, database: &Database, review: &Review) -> Result<(), Failure> {
    view::write_value(out, database, &review.start, review.start_value)?;
    let (turns, missing) =
        (&review.main.turns, |turn: &ReviewedTurn| turn.judgement.value.missing());
    for stretch in turns.chunk_by(|one, next| missing(one).is_some() == missing(next).is_some()) {
        match missing(&stretch[0]) {
            Some(sector) => {
                let needed = needed(database, Missing::Outcomes(sector));
                writeln!(out, "\nNot covered, for want of {needed}:")?
            }
            None if stretch.len() == turns.len() => writeln!(out)?,
            None => writeln!(out, "\nCovered, from {}:", stretch[0].position)?,
        }
        stretch.iter().try_for_each(|turn| write_turn(out, turn, "  "))?;
    }
    Ok(writeln!(out)?)
}

/// With its variations below it, whose lines begin with one more `>`.
fn write_turn(out: &mut Output, played: &ReviewedTurn, margin: &str) -> io::Result<()> {
    let (turn, label) = (played.turn(), played.label());
    if played.outcome().is_none() {
        writeln!(out, "{margin}{FAINT}{label:<6} {turn}{FAINT:#}")?;
    } else {
        let style = match played.mistake() {
            Some(Mistake::Blunder(..)) => style_of(Outcome::Loss).bold(),
            Some(_) => style_of(Outcome::Draw).bold(),
            None => anstyle::Style::new(),
        };
        let marked = format!("{turn}{}", played.mark());
        let value = in_words(&played.position, played.judgement.value);
        writeln!(out, "{margin}{label:<6} {style}{marked:<11} {value}{style:#}")?;
    }
    if let Some(words) = played.criticism() {
        writeln!(out, "{margin}       It {words}")?;
    }
    for sentence in played.explanation() {
        writeln!(out, "{margin}       {sentence}")?;
    }
    for variation in played.variations.iter().filter(|variation| !variation.turns.is_empty()) {
        let margin = format!("{margin}> ");
        writeln!(out, "{margin}{FAINT}In place of {turn}:{FAINT:#}")?;
        variation.turns.iter().try_for_each(|turn| write_turn(out, turn, &margin))?;
    }
    Ok(())
}

fn shows_a_grade(turn: &ReviewedTurn) -> bool {
    has_grade(turn.judgement.value) || has_grade(turn.judgement.better_value)
}

fn write_players(out: &mut Output, players: &Report) -> io::Result<()> {
    writeln!(
        out,
        "\n{STRONG}player                      games    turns   judged blunders   slower{STRONG:#}"
    )?;
    for player in players.players() {
        let (name, PlayerTotals { games, totals, .. }) = (&player.name, player.totals);
        write!(out, "{:<24}", printable(&format!("{name:.40}")))?;
        for count in [games, totals.turns, totals.judged, totals.blunders] {
            write!(out, " {count:>8}")?;
        }
        writeln!(out, " {:>8}", totals.slower.map_or("-".to_owned(), |count| count.to_string()))?;
    }
    Ok(())
}
