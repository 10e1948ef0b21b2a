//! A player in a match, with the searcher that it keeps from turn to turn.

use std::time::Duration;

use fastrand::Rng;
use malom_db::{
    Game, Limits, Turn,
    search::{Draws, Prober, RootTurns, Wdl},
};

use crate::{AlphaBeta, Mcts, MctsError, MctsSettings, MctsStatistics, NoProbe, Player};

/// How far alpha-beta searches.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) depth: u8,
    pub(crate) time: Option<Duration>,
}

pub(crate) enum Contestant {
    Perfect,
    Random,
    Plain(AlphaBeta<NoProbe>, Effort),
    /// Where the root is covered, all that it may choose is equally good to the database. The
    /// searcher with no probe can still tell those turns apart.
    Probing(Box<(AlphaBeta<Prober>, AlphaBeta<NoProbe>)>, Effort),
    Tree(Mcts),
}

impl Contestant {
    pub(crate) fn new(
        player: Player,
        limits: Limits,
        effort: Effort,
        mcts: &MctsSettings,
        prober: &Prober,
    ) -> Result<Contestant, MctsError> {
        mcts.check()?;
        let plain = || AlphaBeta::new(NoProbe, limits);
        Ok(match player {
            Player::Perfect => Contestant::Perfect,
            Player::Random => Contestant::Random,
            Player::AlphaBeta => Contestant::Plain(plain(), effort),
            Player::AlphaBetaWithDatabase => Contestant::Probing(
                Box::new((AlphaBeta::new(prober.clone(), limits), plain())),
                effort,
            ),
            Player::Mcts => Contestant::Tree(Mcts::new(&Prober::default(), mcts)?),
            Player::MctsWithDatabase => Contestant::Tree(Mcts::new(prober, mcts)?),
        })
    }

    /// Traps take time to find, so they are found only for a player that uses them.
    pub(crate) fn draws(&self, wanted: Draws) -> Draws {
        if matches!(self, Contestant::Perfect | Contestant::Probing(..)) {
            wanted
        } else {
            Draws::All
        }
    }

    /// Only the perfect player can be at a loss, where the position is not covered.
    pub(crate) fn choose(
        &mut self,
        game: &Game,
        root: Option<&RootTurns>,
        rng: &mut Rng,
        seed: u64,
    ) -> Result<Option<Turn>, MctsError> {
        let position = &game.position();
        Ok(match (self, root) {
            (Contestant::Random, _) => rng.choice(position.turns().collect::<Vec<_>>()),
            (Contestant::Plain(searcher, effort), _) => {
                searcher.search_among(position, &[], effort.depth, effort.time).turn
            }
            (Contestant::Probing(searchers, effort), None) => {
                searchers.0.search_among(position, &[], effort.depth, effort.time).turn
            }
            (Contestant::Probing(searchers, effort), Some(root))
                if root.wdl() == Wdl::Draw || root.ranking().is_none() =>
            {
                searchers.1.search_among(position, root.turns(), effort.depth, effort.time).turn
            }
            (Contestant::Perfect | Contestant::Probing(..), root) => {
                root.and_then(|root| rng.choice(root.turns()).copied())
            }
            (Contestant::Tree(searcher), _) => searcher.search(game, seed)?.turn,
        })
    }

    pub(crate) fn statistics(&self) -> Option<MctsStatistics> {
        match self {
            Contestant::Tree(searcher) => Some(searcher.statistics()),
            _ => None,
        }
    }
}
