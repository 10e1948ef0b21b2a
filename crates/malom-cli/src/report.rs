//! `malom report`: what a file of games shows of each player.

use std::{io::Write, path::PathBuf};

use clap::Args;
use malom_study::{
    report::{Player, Report},
    summary::Summary,
    text::{excerpt, printable},
};

use crate::{
    args::JudgingFlags,
    files,
    games::each_game,
    status::{Failure, Status},
    view::{self, Output, STRONG},
};

const HELP: &str = "\
The games are read and judged as by `malom review`, and the exit status is the same.

Examples:
  malom report club.pgn
  malom report club.pgn --player Ada --html ada.html";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct ReportArgs {
    /// The file that holds the games. With none, or with -, it is read from standard input
    file: Option<PathBuf>,

    /// Only this player
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    #[command(flatten)]
    judging: JudgingFlags,

    /// Print one JSON object for each player
    #[arg(long)]
    json: bool,

    /// Also write an HTML page, with diagrams of each player's mistakes
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(arguments: &ReportArgs, status: &mut Status) -> Result<(), Failure> {
    if let Some(page) = &arguments.html {
        files::check_ending("--html", page, "html")?;
        files::check_apart("--html", page, arguments.file.as_deref())?;
    }
    let (database, settings) = arguments.judging.open()?;
    let (text, mut report) = (files::open_text(arguments.file.as_deref())?, Report::default());
    each_game(&database, text, &settings, status, |game| {
        if let Ok(review) = &game.review {
            report.add(game.number, review, &Summary::of(review));
        }
        Ok(())
    })?;
    if let Some(name) = &arguments.player {
        let known = Vec::from_iter(report.players().take(10).map(|player| excerpt(&player.name)));
        report.keep_only(name);
        if report.players().len() == 0 && !known.is_empty() {
            let (name, known) = (excerpt(name), known.join(", "));
            return Err(
                format!("--player: no game has {name}; among the players are {known}").into()
            );
        }
    }
    if let Some(path) = arguments.html.as_ref().filter(|_| report.players().len() > 0) {
        files::replace(path, &report.html())?;
    }

    let mut out = view::output(!arguments.json);
    for (place, player) in report.players().enumerate() {
        if arguments.json {
            view::write_json(&mut out, player)?;
        } else {
            write!(out, "{}", if place > 0 { "\n" } else { "" })?;
            write_player(&mut out, player)?;
        }
    }
    Ok(out.flush()?)
}

fn write_player(out: &mut Output, player: &Player) -> std::io::Result<()> {
    writeln!(out, "{STRONG}{}{STRONG:#}", printable(&format!("{:.80}", player.name)))?;
    for sentence in player.sentences() {
        writeln!(out, "  {sentence}")?;
    }
    for (heading, rows) in player.lists() {
        writeln!(out, "  {heading}:")?;
        let width = rows.iter().map(|[name, _]| name.len()).max().unwrap_or(0);
        for [name, count] in rows {
            writeln!(out, "    {name:<width$}  {count}")?;
        }
    }
    Ok(())
}
