//! A player in a match, with the searcher that it keeps from turn to turn.

use std::time::Duration;

use fastrand::Rng;
use malom_db::{
    Turn,
    search::{Draws, Prober, RootTurns, Rules, Wdl},
};

use crate::{AlphaBeta, Game, Mcts, MctsError, MctsSettings, MctsStatistics, NoProbe, Player};

/// How far alpha-beta searches.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) depth: u8,
    pub(crate) time: Option<Duration>,
}

pub(crate) enum Seat {
    Perfect,
    Random,
    Plain(AlphaBeta<NoProbe>, Effort),
    /// Where the root is covered, all that it may choose is equally good to the database. The
    /// searcher with no probe can still tell those turns apart.
    Probing(Box<(AlphaBeta<Prober>, AlphaBeta<NoProbe>)>, Effort),
    Tree(Mcts),
}

impl Seat {
    pub(crate) fn new(
        player: Player,
        rules: &Rules,
        effort: Effort,
        mcts: &MctsSettings,
        prober: &Prober,
    ) -> Result<Seat, MctsError> {
        mcts.check()?;
        let plain = || AlphaBeta::new(NoProbe, rules);
        Ok(match player {
            Player::Perfect => Seat::Perfect,
            Player::Random => Seat::Random,
            Player::AlphaBeta => Seat::Plain(plain(), effort),
            Player::AlphaBetaWithDatabase => {
                Seat::Probing(Box::new((AlphaBeta::new(prober.clone(), rules), plain())), effort)
            }
            Player::Mcts => Seat::Tree(Mcts::new(&Prober::default(), mcts)?),
            Player::MctsWithDatabase => Seat::Tree(Mcts::new(prober, mcts)?),
        })
    }

    /// Traps take time to find, so they are found only for a player that uses them.
    pub(crate) fn draws(&self, wanted: Draws) -> Draws {
        if matches!(self, Seat::Perfect | Seat::Probing(..)) { wanted } else { Draws::All }
    }

    /// Only the perfect player can be at a loss, where the position is not covered.
    pub(crate) fn choose(
        &mut self,
        game: &Game,
        root: Option<&RootTurns>,
        rng: &mut Rng,
        seed: u64,
    ) -> Result<Option<Turn>, MctsError> {
        let position = game.position();
        Ok(match (self, root) {
            (Seat::Random, _) => rng.choice(position.turns().collect::<Vec<_>>()),
            (Seat::Plain(searcher, effort), _) => {
                searcher.search_among(position, &[], effort.depth, effort.time).turn
            }
            (Seat::Probing(searchers, effort), None) => {
                searchers.0.search_among(position, &[], effort.depth, effort.time).turn
            }
            (Seat::Probing(searchers, effort), Some(root))
                if root.wdl() == Wdl::Draw || root.ranking().is_none() =>
            {
                searchers.1.search_among(position, root.turns(), effort.depth, effort.time).turn
            }
            (Seat::Perfect | Seat::Probing(..), root) => {
                root.and_then(|root| rng.choice(root.turns()).copied())
            }
            (Seat::Tree(searcher), _) => searcher.search(game, seed)?.turn,
        })
    }

    pub(crate) fn statistics(&self) -> Option<MctsStatistics> {
        match self {
            Seat::Tree(searcher) => Some(searcher.statistics()),
            _ => None,
        }
    }
}
