//! A player in a match, with the searcher that it keeps from turn to turn.

use fastrand::Rng;
use malom_db::{
    Turn,
    search::{Prober, RootTurn},
};

use crate::{AlphaBeta, Game, Match, Mcts, MctsError, MctsStatistics, NoProbe, Player};

pub(crate) enum Seat {
    Perfect,
    Random,
    Plain(AlphaBeta<NoProbe>, u8),
    Probing(AlphaBeta<Prober>, u8),
    Tree(Mcts),
}

impl Seat {
    pub(crate) fn new(settings: &Match, seat: usize, prober: &Prober) -> Result<Seat, MctsError> {
        let (rules, depth, mcts) = (&settings.rules, settings.depth[seat], &settings.mcts[seat]);
        mcts.check()?;
        Ok(match settings.players[seat] {
            Player::Perfect => Seat::Perfect,
            Player::Random => Seat::Random,
            Player::AlphaBeta => Seat::Plain(AlphaBeta::new(NoProbe, rules), depth),
            Player::AlphaBetaWithDatabase => {
                Seat::Probing(AlphaBeta::new(prober.clone(), rules), depth)
            }
            Player::Mcts => Seat::Tree(Mcts::new(&Prober::default(), mcts)?),
            Player::MctsWithDatabase => Seat::Tree(Mcts::new(prober, mcts)?),
        })
    }

    /// Only the perfect player can be at a loss, where there is no ranking.
    pub(crate) fn choose(
        &mut self,
        game: &Game,
        ranking: Option<&[RootTurn]>,
        rng: &mut Rng,
        seed: u64,
    ) -> Result<Option<Turn>, MctsError> {
        let position = game.position();
        let best = ranking.into_iter().flatten().filter(|root| root.best);
        let best: Vec<Turn> = best.map(|root| root.turn).collect();
        Ok(match self {
            Seat::Random => rng.choice(position.turns().collect::<Vec<_>>()),
            Seat::Plain(searcher, depth) => searcher.search(position, *depth).turn,
            Seat::Probing(searcher, depth) if best.is_empty() => {
                searcher.search(position, *depth).turn
            }
            Seat::Perfect | Seat::Probing(..) => rng.choice(best),
            Seat::Tree(searcher) => searcher.search(game, seed)?.turn,
        })
    }

    pub(crate) fn statistics(&self) -> Option<MctsStatistics> {
        match self {
            Seat::Tree(searcher) => Some(searcher.statistics()),
            _ => None,
        }
    }
}
