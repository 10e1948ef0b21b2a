//! `malom match`.

use std::io::{self, Write};

use clap::{Args, value_parser};
use malom_db::Variant;
use malom_engine::{Match, MatchError, Player, Tally};
use serde::Serialize;

use crate::{
    Failure, Status,
    args::{Source, sector},
    json,
};

const MATCH_HELP: &str = "\
The players are perfect, random, ab (alpha-beta) and ab+db (alpha-beta with the database). Each
start is played twice, with the sides exchanged. A blunder is a turn that worsens the database's
outcome. A third repetition draws.

Example:
  malom match ab+db ab --from 3v3 --games 100 --seed 1";

#[derive(Args)]
#[command(after_help = MATCH_HELP)]
pub struct MatchArgs {
    /// The first player
    first: Player,

    /// The second player
    second: Player,

    /// The sector of the starts, such as 3v4 or std_3_4_0_0. The side to move comes first
    #[arg(long, value_name = "SECTOR", default_value = "3v3")]
    from: String,

    /// The game, if SECTOR does not name it: std, lask or mora [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    /// The number of games
    #[arg(long, default_value_t = 100)]
    games: u32,

    /// The same seed gives the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// The searchers' depth, in whole turns
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(1..=32))]
    depth: u8,

    /// The plies without a placement or removal that draw a game
    #[arg(long, value_name = "PLIES", default_value_t = 100, value_parser = value_parser!(u16).range(1..))]
    move_limit: u16,

    #[command(flatten)]
    source: Source,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    first: Score,
    second: Score,
}

#[derive(Serialize)]
struct Score {
    wins: u32,
    draws: u32,
    losses: u32,
    blunders: u64,
}

impl From<Tally> for Score {
    fn from(Tally { wins, draws, losses, blunders, .. }: Tally) -> Score {
        Score { wins, draws, losses, blunders }
    }
}

pub fn run(arguments: &MatchArgs, status: &mut Status) -> Result<(), Failure> {
    let from = sector(&arguments.from, arguments.variant)?;
    let mut settings = Match::new([arguments.first, arguments.second], from);
    (settings.games, settings.seed, settings.depth) =
        (arguments.games, arguments.seed, arguments.depth);
    settings.rules.n_move_rule = arguments.move_limit.into();
    let tallies = match settings.play(&arguments.source.open()?) {
        Err(lack @ MatchError::NotCovered(_)) => {
            crate::complain(lack);
            *status = Status::NotCovered;
            return Ok(());
        }
        played => played?,
    };

    let mut out = io::stdout().lock();
    if arguments.json {
        let [first, second] = tallies.map(Score::from);
        return Ok(json::write_line(&mut out, &Report { first, second })?);
    }
    writeln!(out, "{} games from {from}, seed {}", settings.games, settings.seed)?;
    writeln!(out, "player      wins   draws  losses  blunders")?;
    for (player, Tally { wins, draws, losses, blunders, .. }) in
        settings.players.iter().zip(tallies)
    {
        writeln!(out, "{player:<8}{wins:>8}{draws:>8}{losses:>8}{blunders:>10}")?;
    }
    Ok(())
}
