//! Seeded matches between two players.

use fastrand::Rng;
use malom_db::{
    Color, Database, Outcome, Position, Sector, Setup, Turn,
    search::{Prober, RootTurn, Rules, Verdict, Wdl},
};

use crate::{AlphaBeta, Game, MatchError, NoProbe, Player};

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
    /// The same seed gives the same games. The default is 0.
    pub seed: u64,
    /// The searchers' depth. The default is 4.
    pub depth: u8,
    /// By default the variant's, with draws after 100 plies and at a third repetition.
    pub rules: Rules,
}

impl Match {
    /// A match with the default settings.
    pub fn new(players: [Player; 2], from: Sector) -> Match {
        let mut rules = Rules::of(from.variant());
        (rules.n_move_rule, rules.threefold_repetition_rule) = (100, true);
        Match { players, from, games: 100, seed: 0, depth: 4, rules }
    }

    /// Plays it, and returns the first and the second player's results.
    ///
    /// # Errors
    ///
    /// If a file is bad, the rules have no move limit, or the perfect player lacks a sector.
    pub fn play(&self, database: &Database) -> Result<[Tally; 2], MatchError> {
        if self.rules.n_move_rule == 0 {
            return Err(MatchError::NoMoveLimit);
        }
        let prober = Prober::new(database, &self.rules);
        let mut board = Board {
            settings: self,
            plain: AlphaBeta::new(NoProbe, &self.rules),
            probing: AlphaBeta::new(prober.clone(), &self.rules),
            prober,
            database,
            rng: Rng::with_seed(!self.seed),
            tallies: Default::default(),
        };
        // The starts have a generator of their own, so that any two players get the same ones.
        let mut starts = Rng::with_seed(self.seed);
        let games = std::iter::repeat_with(|| random_start(self.from, &mut starts));
        for (start, opener) in
            games.flat_map(|start| [(start, 0), (start, 1)]).take(self.games as usize)
        {
            board.play_game(start, opener)?;
        }
        Ok(board.tallies)
    }
}

/// A uniformly random board. Black is to move if it has more in hand, as in a real game.
fn random_start(sector: Sector, rng: &mut Rng) -> Position {
    let mut squares: [u32; 24] = std::array::from_fn(|bit| 1 << bit);
    rng.shuffle(&mut squares);
    let [mover, opponent] = sector.on_board().map(usize::from);
    let mut stones = [&squares[..mover], &squares[mover..][..opponent]].map(|own| own.iter().sum());
    let (mut in_hand, mut side_to_move) = (sector.in_hand(), Color::White);
    if in_hand[0] > in_hand[1] {
        stones.reverse();
        in_hand.reverse();
        side_to_move = Color::Black;
    }
    let setup =
        Setup { variant: sector.variant(), stones, in_hand, side_to_move, ..Setup::default() };
    Position::new(setup).expect("every board of a sector is a position")
}

struct Board<'a> {
    settings: &'a Match,
    database: &'a Database,
    prober: Prober,
    plain: AlphaBeta<NoProbe>,
    probing: AlphaBeta<Prober>,
    rng: Rng,
    tallies: [Tally; 2],
}

impl Board<'_> {
    fn play_game(&mut self, start: Position, opener: usize) -> Result<(), MatchError> {
        let mut game = Game::new(start, &self.settings.rules);
        let mut seat = opener;
        let outcome = loop {
            if let Some(outcome) = game.outcome_for(start.side_to_move()) {
                break outcome;
            }
            let ranking = self.prober.rank_after(game.position(), game.recorded());
            let turn =
                self.choose(self.settings.players[seat], game.position(), ranking.as_deref());
            // An engine plays on past a damaged file, but a measurement must not.
            if let Some(error) = self.prober.damage().pop() {
                return Err(MatchError::Database(error));
            }
            let turn = turn.ok_or_else(|| self.lack(game.position()))?;
            self.tallies[seat].blunders +=
                u64::from(ranking.is_some_and(|all| is_blunder(turn, &all)));
            game.play(turn).expect("every player chooses a legal turn");
            seat = 1 - seat;
        };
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

    fn choose(
        &mut self,
        player: Player,
        position: &Position,
        ranking: Option<&[RootTurn]>,
    ) -> Option<Turn> {
        let best: Vec<Turn> = ranking
            .iter()
            .copied()
            .flatten()
            .filter(|root| root.best)
            .map(|root| root.turn)
            .collect();
        match player {
            Player::Random => self.rng.choice(position.turns().collect::<Vec<_>>()),
            Player::AlphaBeta => self.plain.search(position, self.settings.depth).turn,
            Player::AlphaBetaWithDatabase if best.is_empty() => {
                self.probing.search(position, self.settings.depth).turn
            }
            Player::Perfect | Player::AlphaBetaWithDatabase => self.rng.choice(best),
        }
    }

    /// Why the perfect player cannot play: the missing sectors among all that may follow.
    fn lack(&self, position: &Position) -> MatchError {
        let needed = self.database.missing_from(position.sector());
        if needed.is_empty() {
            MatchError::NoRanking(*position)
        } else {
            MatchError::NotCovered(needed)
        }
    }
}

/// Where the limit leaves a doubt, the turn gets the benefit of it.
fn is_blunder(turn: Turn, ranking: &[RootTurn]) -> bool {
    let wdl = |root: &RootTurn| root.verdict.map(Verdict::wdl);
    let chosen = ranking.iter().find(|root| root.turn == turn).and_then(wdl);
    matches!(
        (wdl(&ranking[0]), chosen),
        (Some(Wdl::Win), Some(Wdl::Draw | Wdl::LossOrDraw | Wdl::Loss))
            | (Some(Wdl::WinOrDraw | Wdl::Draw), Some(Wdl::Loss))
    )
}
