//! The command line.

use std::{ffi::OsString, path::PathBuf};

use clap::{Args, Parser, Subcommand};
use malom_db::{Database, Error, Sector, Variant};

use crate::{Failure, contest::MatchArgs};

const POSITIONS_HELP: &str = "\
A position is Sanmill's FEN, or WHITE/BLACK SIDE [CLOCK]: each player's squares, then +N for
stones in hand, and w or b to move (wx or bx to remove a stone).

Examples:
  malom probe \"a7,d7,g4/a4,b6,d6 w\"
  malom moves \"f6,g7,b2/b4,f2,d2 w\"
  malom moves --db malom \"b4+8/a1+8 w\"
  malom probe --json < positions.txt

Exit status: 0 if every position was answered, 1 if some were not covered, 2 for bad input or a
damaged file.";

/// Perfect play for Nine Men's Morris, from Gévay and Danner's Malom database.
#[derive(Parser)]
#[command(name = "malom", version, after_help = POSITIONS_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Give the value of each position, for the side to move
    #[command(after_help = POSITIONS_HELP)]
    Probe(Query),
    /// List every legal turn of each position with its value, best first
    #[command(after_help = POSITIONS_HELP)]
    Moves(Query),
    /// Play two players against each other from seeded random starts
    Match(MatchArgs),
    /// Check every entry of a folder's files against the rules
    #[command(after_help = VERIFY_HELP)]
    Verify(VerifyArgs),
    /// Solve endings of the standard game, and write their files
    #[command(after_help = GENERATE_HELP)]
    Generate(GenerateArgs),
}

const GENERATE_HELP: &str = "\
After an interruption, the same command carries on. RAYON_NUM_THREADS limits the cores used.

Example:
  malom generate --out malom 5v5";

#[derive(Args)]
pub struct GenerateArgs {
    /// Sectors with empty hands, such as 5v5 or std_5_4_0_0. All that they lead to are solved too
    #[arg(value_name = "SECTOR", required = true)]
    pub sectors: Vec<String>,

    /// The folder to write to. It is made if need be, and no file in it is ever replaced
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,

    /// Only say what it would take
    #[arg(long)]
    pub dry_run: bool,
}

const VERIFY_HELP: &str = "\
Exit status: 0 if nothing is wrong in what could be checked, and otherwise 2.

Example:
  malom verify --db malom --digests SHA256SUMS";

#[derive(Args)]
pub struct VerifyArgs {
    /// The folder of .sec2 and .secval files
    #[arg(long, env = "MALOM_DB", value_name = "DIR")]
    pub db: PathBuf,

    /// Also check SHA-256 sums, as sha256sum writes them or as lines of name, size and sum
    #[arg(long, value_name = "FILE")]
    pub digests: Option<PathBuf>,

    /// The memory for the sectors in hand. What does not fit is read from disk, far more slowly
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    pub memory: u32,
}

#[derive(Args)]
pub struct Query {
    /// The positions, each in quotes. With none, they are read from standard input, one a line
    #[arg(value_name = "POSITION")]
    pub positions: Vec<OsString>,

    #[command(flatten)]
    pub source: Source,

    /// The game: std (Nine Men's Morris), lask (Lasker Morris) or mora (Morabaraba)
    #[arg(long, default_value_t)]
    pub variant: Variant,

    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Source {
    /// A folder of .sec2 and .secval files. Three stones against three is built in
    #[arg(long, env = "MALOM_DB", value_name = "DIR")]
    db: Option<OsString>,
}

impl Source {
    pub fn open(&self) -> Result<Database, Error> {
        // Shells clear a variable by making it empty.
        match self.db.as_ref().filter(|folder| !folder.is_empty()) {
            Some(folder) => Database::open(folder),
            None => Ok(Database::embedded()),
        }
    }
}

pub fn parse() -> Command {
    Cli::parse_from(std::env::args_os().map(shield_position)).command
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
