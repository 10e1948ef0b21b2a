//! The options of `malom match`.

use std::{fmt::Display, str::FromStr, time::Duration};

use clap::Args;
use malom_db::{Variant, search::Draws};
use malom_engine::{Budget, Match, MctsSettings, Player};

use crate::{
    args::{DbFlag, GameLimits, sector},
    status::Failure,
};

const MATCH_HELP: &str = "\
The players are perfect, random, ab (alpha-beta), mcts (Monte Carlo tree search), and ab+db and
mcts+db, which use the database. Each start is played twice, with the sides exchanged. A blunder is
a turn that worsens the database's outcome. The score is the first player's share of the points,
with a 95% confidence interval. With no move limit, a game is given up as a draw after 10,000 plies
without a placement or removal.

A search option takes one value for both players, or FIRST,SECOND.

Examples:
  malom match ab+db ab --from 3v3 --games 100 --seed 1
  malom match mcts+db mcts --from 4v3 --time 2
  malom match mcts mcts --from 6v6 --simulations 2000,200";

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

    /// The game, if SECTOR does not name it. `malom info` lists them [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    /// The number of games
    #[arg(long, default_value_t = 100)]
    games: u32,

    /// The same seed gives the same games, except with --time
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    limits: GameLimits,

    #[command(flatten)]
    pub source: DbFlag,

    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Search options")]
struct SearchArgs {
    /// Alpha-beta's depth, from 1 to 32 whole turns [default: 4]
    #[arg(long, value_parser = depths)]
    depth: Option<Each<u8>>,

    /// The drawing turns that perfect and ab+db choose from: all, or the best traps [default: traps]
    #[arg(long, value_name = "WHICH")]
    draws: Option<Each<WhichDraws>>,

    /// MCTS's simulations for a turn, over all threads [default: 2000]
    #[arg(long, value_name = "N")]
    simulations: Option<Each<u32>>,

    /// The milliseconds for a turn, in place of --simulations and of the default --depth
    #[arg(long, value_name = "MS", conflicts_with = "simulations")]
    time: Option<Each<u64>>,

    /// MCTS's threads, each with a tree and a cache of its own [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<Each<usize>>,

    /// The plies after which a rollout is evaluated [default: 6]
    #[arg(long, value_name = "PLIES")]
    rollout: Option<Each<u32>>,

    /// The size of a tree [default: 16384]
    #[arg(long, value_name = "KIB")]
    tree_size: Option<Each<usize>>,

    /// Whether MCTS uses its cache: off or all [default: all]
    #[arg(long, value_name = "WHAT")]
    cache: Option<Each<UsesCache>>,

    /// The size of a cache [default: 2048]
    #[arg(long, value_name = "KIB")]
    cache_size: Option<Each<usize>>,

    /// Compute again whatever the cache answers, and fail if the two differ
    #[arg(long)]
    check_cache: bool,
}

/// A value for each player, written once if they agree.
#[derive(Clone, Copy)]
struct Each<T>([T; 2]);

impl<T: FromStr<Err: Display>> FromStr for Each<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Each<T>, String> {
        let (first, second) = text.split_once(',').unwrap_or((text, text));
        if second.contains(',') {
            return Err("it takes one value, or two as FIRST,SECOND".to_owned());
        }
        let parse = |text: &str| text.trim().parse().map_err(|error: T::Err| error.to_string());
        Ok(Each([parse(first)?, parse(second)?]))
    }
}

#[derive(Clone, Copy)]
struct WhichDraws(Draws);

impl FromStr for WhichDraws {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<WhichDraws, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "all" => Ok(WhichDraws(Draws::All)),
            "traps" => Ok(WhichDraws(Draws::Traps)),
            _ => Err("it is all or traps"),
        }
    }
}

#[derive(Clone, Copy)]
struct UsesCache(bool);

impl FromStr for UsesCache {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<UsesCache, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "off" => Ok(UsesCache(false)),
            "all" => Ok(UsesCache(true)),
            _ => Err("it is off or all"),
        }
    }
}

const DEEPEST: u8 = 32;

fn depths(text: &str) -> Result<Each<u8>, String> {
    let depths: Each<u8> = text.parse()?;
    match depths.0.iter().find(|depth| !(1..=DEEPEST).contains(*depth)) {
        Some(depth) => Err(format!("{depth} is not from 1 to {DEEPEST}")),
        None => Ok(depths),
    }
}

impl MatchArgs {
    pub fn settings(&self) -> Result<Match, Failure> {
        let mut settings = Match::new([self.first, self.second], sector(&self.from, self.variant)?);
        (settings.games, settings.seed) = (self.games, self.seed);
        settings.limits = self.limits.limits()?;
        if let Some(Each(times)) = self.search.time {
            (settings.time, settings.depth) =
                (times.map(|time| Some(Duration::from_millis(time))), [DEEPEST; 2]);
        }
        settings.draws =
            self.search.draws.map_or(settings.draws, |each| each.0.map(|which| which.0));
        settings.depth = self.search.depth.map_or(settings.depth, |depths| depths.0);
        settings.mcts = [0, 1].map(|player| self.search.mcts(player));
        Ok(settings)
    }
}

impl SearchArgs {
    fn mcts(&self, player: usize) -> MctsSettings {
        let mut mcts = MctsSettings::default();
        if let Some(Each(counts)) = self.simulations {
            mcts.budget = Budget::Simulations(counts[player]);
        }
        if let Some(Each(times)) = self.time {
            mcts.budget = Budget::Time(Duration::from_millis(times[player]));
        }
        mcts.threads = self.threads.map_or(mcts.threads, |each| each.0[player]);
        mcts.rollout_plies = self.rollout.map_or(mcts.rollout_plies, |each| each.0[player]);
        mcts.tree_kib = self.tree_size.map_or(mcts.tree_kib, |each| each.0[player]);
        mcts.cache = self.cache.map_or(mcts.cache, |each| each.0[player].0);
        mcts.cache_kib = self.cache_size.map_or(mcts.cache_kib, |each| each.0[player]);
        mcts.check_cache = self.check_cache;
        mcts
    }
}
