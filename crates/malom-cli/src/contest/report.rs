//! The result of a match, for people and as JSON. Keys may be added, but never changed.

use std::io::{self, Write};

use malom_engine::{Match, MctsStatistics, Score, Standings, Tally};
use serde::Serialize;

use crate::view;

#[derive(Serialize)]
struct MatchObject {
    first: Results,
    second: Results,
    score: Interval,
    #[serde(skip_serializing_if = "Option::is_none")]
    mcts: Option<Searches>,
}

#[derive(Serialize)]
struct Results {
    wins: u32,
    draws: u32,
    losses: u32,
    blunders: u64,
}

#[derive(Serialize)]
struct Interval {
    mean: f64,
    low: f64,
    high: f64,
}

#[derive(Serialize)]
struct Searches {
    first: Option<Work>,
    second: Option<Work>,
}

#[derive(Serialize)]
struct Work {
    simulations: u64,
    cache_hits: u64,
    cache_misses: u64,
    cache_evictions: u64,
    cache_bytes: u64,
    tree_bytes: u64,
}

/// Three decimals. The ends are rounded outwards, so the interval stays sound.
impl From<Score> for Interval {
    fn from(Score { mean, low, high, .. }: Score) -> Interval {
        let [mean, low, high] = [(mean * 1e3).round(), (low * 1e3).floor(), (high * 1e3).ceil()];
        Interval { mean: mean / 1e3, low: low / 1e3, high: high / 1e3 }
    }
}

impl From<MctsStatistics> for Work {
    fn from(work: MctsStatistics) -> Work {
        Work {
            simulations: work.simulations,
            cache_hits: work.cache_hits,
            cache_misses: work.cache_misses,
            cache_evictions: work.cache_evictions,
            cache_bytes: work.cache_bytes,
            tree_bytes: work.tree_bytes,
        }
    }
}

pub fn write_json(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let [first, second] = standings.tallies.map(|tally| tally.mcts.map(Work::from));
    let mcts = (first.is_some() || second.is_some()).then_some(Searches { first, second });
    let side =
        |Tally { wins, draws, losses, blunders, .. }| Results { wins, draws, losses, blunders };
    let [first, second] = standings.tallies.map(side);
    view::write_json(out, &MatchObject { first, second, score: standings.score.into(), mcts })
}

pub fn write_text(out: &mut impl Write, settings: &Match, standings: &Standings) -> io::Result<()> {
    let rows = settings.players.iter().zip(standings.tallies);
    writeln!(out, "{} games from {}, seed {}", settings.games, settings.from, settings.seed)?;
    writeln!(out, "{}", malom_study::limits::in_words(settings.limits))?;
    writeln!(out, "player      wins   draws  losses  blunders")?;
    for (player, Tally { wins, draws, losses, blunders, .. }) in rows.clone() {
        writeln!(out, "{player:<8}{wins:>8}{draws:>8}{losses:>8}{blunders:>10}")?;
    }
    let (first, Interval { mean, low, high }) = (settings.players[0], standings.score.into());
    writeln!(out, "{first} scores {mean:.3}, with 95% confidence from {low:.3} to {high:.3}")?;

    let searches: Vec<_> = rows.filter_map(|(player, tally)| Some((player, tally.mcts?))).collect();
    if !searches.is_empty() {
        let header = "simulations   cache hits       misses    evictions  cache KiB   tree KiB";
        writeln!(out, "\nplayer    {header}")?;
    }
    for (player, work) in searches {
        write!(out, "{player:<8}")?;
        for count in [work.simulations, work.cache_hits, work.cache_misses, work.cache_evictions] {
            write!(out, " {count:>12}")?;
        }
        let [cache, tree] = [work.cache_bytes, work.tree_bytes].map(|bytes| bytes.div_ceil(1024));
        writeln!(out, " {cache:>10} {tree:>10}")?;
    }
    Ok(())
}
