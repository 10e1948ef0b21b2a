//! Seeded matches between two players.

use std::{str::FromStr, time::Duration};

use fastrand::Rng;
use malom_db::{
    Database, Outcome, Position, Sector,
    search::{Draws, Prober, Rules},
};

use crate::{
    Game, MatchError, MctsSettings, MctsStatistics, Player, Score,
    player::NAMES,
    score::Results,
    seat::{Effort, Seat},
};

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
    /// Turns that certainly worsened the outcome that the database gives under the match's rules.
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
    /// By default the variant's, with draws after 100 plies and at a third repetition.
    pub rules: Rules,
}

impl Match {
    /// A match with the default settings.
    pub fn new(players: [Player; 2], from: Sector) -> Match {
        let mut rules = Rules::of(from.variant());
        (rules.n_move_rule, rules.threefold_repetition_rule) = (100, true);
        Match {
            players,
            from,
            games: 100,
            seed: 0,
            depth: [4; 2],
            time: [None; 2],
            draws: Default::default(),
            mcts: Default::default(),
            rules,
        }
    }

    /// Plays it.
    ///
    /// # Errors
    ///
    /// If a file or a setting is bad, the rules have no move limit, or the perfect player lacks a sector.
    pub fn play(&self, database: &Database) -> Result<Standings, MatchError> {
        if self.games == 0 {
            return Err(MatchError::NoGames);
        }
        if self.rules.n_move_rule == 0 {
            return Err(MatchError::NoMoveLimit);
        }
        let prober = Prober::new(database, &self.rules);
        let seat = |it: usize| {
            Seat::new(
                self.players[it],
                &self.rules,
                Effort { depth: self.depth[it], time: self.time[it] },
                &self.mcts[it],
                &prober,
            )
        };
        let mut arena = Arena {
            settings: self,
            seats: [seat(0)?, seat(1)?],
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
        let tallies = [0, 1]
            .map(|seat| Tally { mcts: arena.seats[seat].statistics(), ..arena.tallies[seat] });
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
    seats: [Seat; 2],
    rng: Rng,
    tallies: [Tally; 2],
    results: Results,
}

impl Arena<'_> {
    fn play_game(&mut self, start: Position, opener: usize) -> Result<(), MatchError> {
        let mut game = Game::new(start, &self.settings.rules);
        let mut seat = opener;
        // With one seed for a whole game, a tree search finds its last rollouts in the cache.
        let seeds = [0; 2].map(|_| self.rng.u64(..));
        let outcome = loop {
            if let Some(outcome) = game.outcome_for(start.side_to_move()) {
                break outcome;
            }
            let draws = self.seats[seat].draws(self.settings.draws[seat]);
            let root = self.prober.root_turns(game.position(), game.recorded(), draws);
            let turn = self.seats[seat].choose(&game, root.as_ref(), &mut self.rng, seeds[seat])?;
            // An engine plays on past a damaged file, but a measurement must not.
            if let Some(error) = self.prober.damage().pop() {
                return Err(MatchError::Database(error));
            }
            let turn = turn.ok_or_else(|| self.lack(game.position()))?;
            self.tallies[seat].blunders +=
                u64::from(root.is_some_and(|root| root.is_blunder(turn)));
            game.play(turn).expect("every player chooses a legal turn");
            seat = 1 - seat;
        };
        self.results.add(if opener == 0 { outcome } else { -outcome });
        for (seat, outcome) in [(opener, outcome), (1 - opener, -outcome)] {
            let Tally { wins, draws, losses, .. } = &mut self.tallies[seat];
            *match outcome {
                Outcome::Win => wins,
                Outcome::Draw => draws,
                Outcome::Loss => losses,
            } += 1;
        }
        Ok(())
    }

    /// Why the perfect player cannot play: the missing sectors among all that may follow.
    fn lack(&self, position: &Position) -> MatchError {
        let needed = self.database.uncovered_from(position.sector());
        if needed.is_empty() {
            MatchError::NoRanking(*position)
        } else {
            MatchError::NotCovered(needed)
        }
    }
}
