//! `malom match`.

use std::io::{self, Write};

use malom_engine::{Match, MatchError, Tally};
use serde::Serialize;

use crate::{
    Failure, Status,
    args::{MatchArgs, sector},
    json,
};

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
