//! The command line.

use std::{
    ffi::{OsStr, OsString},
    io::{self, Write},
};

use clap::{Args, CommandFactory, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use malom_db::{Database, Error, Options, Position, Sector, Variant};

use crate::{
    Failure,
    contest::MatchArgs,
    export::ExportArgs,
    generate::GenerateArgs,
    info::InfoArgs,
    input::{excerpt, positions::Found},
    line::LineArgs,
    play::PlayArgs,
    query::{self, Query},
    review::ReviewArgs,
    verify::VerifyArgs,
};

const COMPLETIONS_HELP: &str = "\
Examples:
  malom completions bash > ~/.local/share/bash-completion/completions/malom
  malom completions fish > ~/.config/fish/completions/malom.fish";

/// Perfect play for Nine Men's Morris, from Gévay and Danner's Malom database.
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
    /// Play an ending against the database, with hints and undo
    Play(PlayArgs),
    /// Find the mistakes of a game
    Review(ReviewArgs),
    /// Show what a folder covers, and what it lacks
    Info(InfoArgs),
    /// Write the positions of a sector with their values, as CSV or JSON Lines
    Export(ExportArgs),
    /// Play two players against each other from seeded random starts
    Match(MatchArgs),
    /// Check every entry of a folder's files against the rules
    Verify(VerifyArgs),
    /// Solve endings of the standard game, and write their files
    Generate(GenerateArgs),
    /// Print the script that lets a shell complete this command
    #[command(after_help = COMPLETIONS_HELP)]
    Completions {
        /// The shell
        shell: Shell,
    },
}

#[derive(Args)]
pub struct Game {
    #[command(flatten)]
    pub source: Source,

    /// The game: std (Nine Men's Morris), lask (Lasker Morris) or mora (Morabaraba)
    #[arg(long, default_value_t)]
    pub variant: Variant,
}

impl Game {
    pub fn position(&self, argument: &OsStr) -> Result<Position, Failure> {
        position(argument, self.variant)
    }
}

#[derive(Args)]
pub struct Source {
    /// A folder of .sec2 and .secval files. Three stones against three is built in
    #[arg(long, env = "MALOM_DB", value_name = "DIR", value_hint = ValueHint::DirPath)]
    db: Option<OsString>,
}

impl Source {
    pub fn open(&self) -> Result<Database, Error> {
        self.open_with(&Options::new())
    }

    pub fn open_with(&self, options: &Options) -> Result<Database, Error> {
        // Shells clear a variable by making it empty.
        match self.db.as_ref().filter(|folder| !folder.is_empty()) {
            Some(folder) => options.open(folder),
            None => Ok(Database::embedded()),
        }
    }
}

/// For the commands that go through whole sectors.
#[derive(Args)]
pub struct Memory {
    /// The memory for the sectors in hand. What does not fit is read from disk, far more slowly
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory: u32,
}

impl Memory {
    pub fn options(&self) -> Options {
        Options::new().memory_limit(u64::from(self.memory) << 20)
    }
}

pub fn parse() -> Command {
    Cli::parse_from(std::env::args_os().map(shield_position)).command
}

pub fn write_completions(shell: Shell) -> Result<(), Failure> {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "malom", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn position(argument: &OsStr, variant: Variant) -> Result<Position, Failure> {
    let text = argument.to_string_lossy();
    let Found { text, position } = Found::in_text(&text, variant);
    Ok(position.map_err(|cause| format!("{}: {cause}", excerpt(text)))?)
}

/// A position in which White has no stone may begin with `-`. A space keeps it from being taken
/// for a flag, where `allow_hyphen_values` would swallow the real flags after it.
fn shield_position(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', b'/' | b'+' | b' ', ..] => [" ".into(), argument].into_iter().collect(),
        _ => argument,
    }
}

/// Reads `5v4`, `std_5_4_0_0` or that file's name.
pub fn sector(text: &str, variant: Option<Variant>) -> Result<Sector, Failure> {
    let text = text.to_ascii_lowercase();
    if let Some((mover, opponent)) = text.split_once('v')
        && let (Ok(mover), Ok(opponent)) = (mover.parse(), opponent.parse())
    {
        return Ok(Sector::new(variant.unwrap_or_default(), [mover, opponent], [0, 0])?);
    }
    let sector: Sector = text.strip_suffix(".sec2").unwrap_or(&text).parse()?;
    match variant.filter(|variant| *variant != sector.variant()) {
        Some(variant) => Err(format!("--variant: {sector} is not a sector of {variant}").into()),
        None => Ok(sector),
    }
}
