//! Seeded matches between two players.

use std::{str::FromStr, time::Duration};

use fastrand::Rng;
use malom_db::{
    Database, Game, Limits, Outcome, Position, Sector,
    search::{Draws, Prober, RootTurns, Rules},
};

use crate::{
    MatchError, MctsSettings, MctsStatistics, Player, Score,
    contestant::{Contestant, Effort},
    player::NAMES,
    score::Results,
};

/// Two good players would shuffle for ever.
const MOST_QUIET_PLIES: usize = 10_000;

/// One player's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// Turns that worsened the outcome that the database gives under the match's limits.
    pub blunders: u64,
    /// The work of its tree search, if it has one.
    pub mcts: Option<MctsStatistics>,
}

/// The result of a match.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standings {
    /// The first and the second player's results.
    pub tallies: [Tally; 2],
    /// The first player's score, with its confidence interval.
    pub score: Score,
}

/// The settings of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The first and the second player.
    pub players: [Player; 2],
    /// The sector of the random starts. Each start is played twice, with the sides exchanged, and
    /// the first player moves first in the first game.
    pub from: Sector,
    /// The number of games. The default is 100.
    pub games: u32,
    /// The same seed gives the same games, unless a search has a budget of time. The default is 0.
    pub seed: u64,
    /// Each player's depth, if it is alpha-beta. The default is 4.
    pub depth: [u8; 2],
    /// Each player's time for a turn, if it is alpha-beta. By default only the depth limits it.
    pub time: [Option<Duration>; 2],
    /// Which drawing turns each player chooses from, if it is `perfect` or `ab+db`.
    pub draws: [Draws; 2],
    /// Each player's settings, if it is a tree search.
    pub mcts: [MctsSettings; 2],
    /// The default is [`Limits::USUAL`]. Without a move limit, a game is given up as a draw after
    /// 10,000 plies with no placement or removal.
    pub limits: Limits,
}

impl Match {
    /// A match with the default settings.
    pub fn new(players: [Player; 2], from: Sector) -> Match {
        Match {
            players,
            from,
            games: 100,
            seed: 0,
            depth: [4; 2],
            time: [None; 2],
            draws: Default::default(),
            mcts: Default::default(),
            limits: Limits::USUAL,
        }
    }

    /// Plays it.
    ///
    /// # Errors
    ///
    /// If a file or a setting is bad, or the perfect player lacks a sector.
    pub fn play(&self, database: &Database) -> Result<Standings, MatchError> {
        if self.games == 0 {
            return Err(MatchError::NoGames);
        }
        let mut rules = Rules::of(self.from.variant());
        rules.set_limits(self.limits);
        let prober = Prober::new(database, &rules);
        let enter = |side: usize| {
            Contestant::new(
                self.players[side],
                self.limits,
                Effort { depth: self.depth[side], time: self.time[side] },
                &self.mcts[side],
                &prober,
            )
        };
        let mut arena = Arena {
            settings: self,
            contestants: [enter(0)?, enter(1)?],
            prober,
            database,
            rng: Rng::with_seed(!self.seed),
            tallies: Default::default(),
            results: Results::default(),
        };
        // The starts have a generator of their own, so that any two players get the same ones.
        let mut starts = Rng::with_seed(self.seed);
        let games = std::iter::repeat_with(|| {
            self.from.random_board(self.from.usual_mover(), |end| starts.usize(..end))
        });
        for (start, opener) in
            games.flat_map(|start| [(start, 0), (start, 1)]).take(self.games as usize)
        {
            arena.play_game(start, opener)?;
        }
        let tallies = [0, 1].map(|side| Tally {
            mcts: arena.contestants[side].statistics(),
            ..arena.tallies[side]
        });
        Ok(Standings { tallies, score: arena.results.score() })
    }
}

impl FromStr for Player {
    type Err = MatchError;

    fn from_str(text: &str) -> Result<Player, MatchError> {
        let known = NAMES.iter().find(|(_, name)| text.eq_ignore_ascii_case(name));
        known.map(|(player, _)| *player).ok_or_else(|| MatchError::UnknownPlayer(text.to_owned()))
    }
}

struct Arena<'a> {
    settings: &'a Match,
    database: &'a Database,
    prober: Prober,
    contestants: [Contestant; 2],
    rng: Rng,
    tallies: [Tally; 2],
    results: Results,
}

impl Arena<'_> {
    fn play_game(&mut self, start: Position, opener: usize) -> Result<(), MatchError> {
        let mut game = Game::new(start, self.settings.limits);
        let mut side = opener;
        // With one seed for a whole game, a tree search finds its last rollouts in the cache.
        let seeds = [0; 2].map(|_| self.rng.u64(..));
        let mut root = self.root(&game, side)?;
        let outcome = loop {
            if let Some(ending) = game.ending() {
                break ending.outcome_for(start.side_to_move());
            } else if game.limits().plies.is_none() && game.recorded().count() >= MOST_QUIET_PLIES {
                break Outcome::Draw;
            }
            let (before, contestant) = (game.position(), &mut self.contestants[side]);
            let turn = contestant.choose(&game, root.as_ref(), &mut self.rng, seeds[side])?;
            let turn = turn.ok_or_else(|| self.what_is_missing(&game.position()))?;
            game.play(turn).expect("every player chooses a legal turn");

            let next_side = if before.keeps_the_turn(turn) { side } else { 1 - side };
            let next = self.root(&game, next_side)?;
            let for_next =
                next.as_ref().map(RootTurns::wdl).or_else(|| self.prober.probe(&game.position()));
            let kept = match game.ending() {
                Some(ending) => Some(ending.outcome_for(before.side_to_move())),
                None => for_next.map(|wdl| before.across(turn, wdl.outcome())),
            };
            if let (Some(root), Some(kept)) = (root, kept) {
                let is_blunder = kept < root.wdl().outcome() && !root.turns().contains(&turn);
                self.tallies[side].blunders += u64::from(is_blunder);
            }
            (root, side) = (next, next_side);
        };
        self.results.add(if opener == 0 { outcome } else { -outcome });
        for (side, outcome) in [(opener, outcome), (1 - opener, -outcome)] {
            let tally = &mut self.tallies[side];
            match outcome {
                Outcome::Win => tally.wins += 1,
                Outcome::Draw => tally.draws += 1,
                Outcome::Loss => tally.losses += 1,
            }
        }
        Ok(())
    }

    fn root(&self, game: &Game, side: usize) -> Result<Option<RootTurns>, MatchError> {
        let draws = self.contestants[side].draws(self.settings.draws[side]);
        let root =
            self.prober.root_turns(&game.position(), &Vec::from_iter(game.recorded()), draws);
        // An engine plays on past a damaged file, but a measurement must not.
        self.prober.damage().pop().map_or(Ok(root), |error| Err(MatchError::Database(error)))
    }

    /// Why the perfect player cannot play: the missing sectors among all that may follow.
    fn what_is_missing(&self, position: &Position) -> MatchError {
        let needed = self.database.missing_from(position.sector());
        if needed.is_empty() {
            MatchError::NoRanking(*position)
        } else {
            MatchError::NotCovered(needed)
        }
    }
}
