//! The list of commands, and reading the command line.

use std::{
    ffi::OsString,
    io::{self, Write},
};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use malom_study::text::printable;

use crate::{
    contest::MatchArgs,
    export::ExportArgs,
    generate::GenerateArgs,
    info::InfoArgs,
    line::LineArgs,
    pack::PackArgs,
    play::PlayArgs,
    puzzles::PuzzleArgs,
    query::{self, Query},
    report::ReportArgs,
    review::ReviewArgs,
    sample::SampleArgs,
    serve::ServeArgs,
    solve::SolveArgs,
    status::{Failure, Status},
    verify::VerifyArgs,
};

const COMPLETIONS_HELP: &str = "\
Examples:
  malom completions bash > ~/.local/share/bash-completion/completions/malom
  malom completions fish > ~/.config/fish/completions/malom.fish";

/// Perfect play for Nine Men's Morris, from the first turn.
#[derive(Parser)]
#[command(name = "malom", version, after_help = query::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Give the value of each position, for the side to move
    Probe(Query),
    /// List every legal turn of each position with its value, best first
    Moves(Query),
    /// Play out best play from a position
    Line(LineArgs),
    /// Play against the database, with hints and undo
    Play(PlayArgs),
    /// Find the mistakes of a game, and say why they are
    Review(ReviewArgs),
    /// Sum up how each player of some games goes wrong
    Report(ReportArgs),
    /// Open the explorer: a board in your browser, on which every turn shows its value
    Serve(ServeArgs),
    /// Show what a folder or packed file covers, and what it lacks
    Info(InfoArgs),
    /// Write the positions of a sector with their values, as CSV or JSON Lines
    Export(ExportArgs),
    /// Draw labelled positions from all over the game
    Sample(SampleArgs),
    /// Set puzzles, from seeded games or from the blunders of your games
    Puzzles(PuzzleArgs),
    /// Play two players against each other from seeded random starts
    Match(MatchArgs),
    /// Check a packed file, or a folder's files, against their checksums and the rules
    Verify(VerifyArgs),
    /// Solve the whole game, so that the other commands answer from the first turn
    Solve(SolveArgs),
    /// Turn the solved game into one small file, which can ship inside an app
    Pack(PackArgs),
    /// Write sector files for endings, which add the distance to the end of the game
    Generate(GenerateArgs),
    /// Print the script that lets a shell complete this command
    #[command(after_help = COMPLETIONS_HELP)]
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// There is none if the user has asked for help or made a mistake, and has been answered.
pub fn parse(status: &mut Status) -> Result<Option<Command>, Failure> {
    match Cli::try_parse_from(std::env::args_os().map(shield_position)) {
        Ok(cli) => return Ok(Some(cli.command)),
        Err(mistake) if mistake.use_stderr() => {
            *status = Status::Failed;
            // It quotes the user's words.
            for line in mistake.render().to_string().lines() {
                writeln!(io::stderr(), "{}", printable(line))?;
            }
        }
        Err(help) => help.print().and_then(|()| io::stdout().flush())?,
    }
    Ok(None)
}

pub fn write_completions(shell: Shell) -> Result<(), Failure> {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "malom", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// A position in which White has no stone may begin with `-`. A space keeps it from being taken
/// for a flag, where `allow_hyphen_values` would swallow the real flags after it.
fn shield_position(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', b'/' | b'+' | b' ', ..] => [" ".into(), argument].into_iter().collect(),
        _ => argument,
    }
}
