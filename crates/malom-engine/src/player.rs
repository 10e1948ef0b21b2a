//! The names of the players.

use std::fmt;

/// A way to choose turns. It is written and parsed as the name in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// (`perfect`) Any of the turns that the database allows at the root. It needs every position to be covered.
    Perfect,
    /// (`random`) Any legal turn.
    Random,
    /// (`ab`) [`AlphaBeta`](crate::AlphaBeta) alone.
    AlphaBeta,
    /// (`ab+db`) [`AlphaBeta`](crate::AlphaBeta) among the turns that the database allows, and
    /// with the probe where the root is not covered.
    AlphaBetaWithDatabase,
    /// (`mcts`) [`Mcts`](crate::Mcts) alone.
    Mcts,
    /// (`mcts+db`) [`Mcts`](crate::Mcts) with the probe.
    MctsWithDatabase,
}

pub(crate) const NAMES: [(Player, &str); 6] = [
    (Player::Perfect, "perfect"),
    (Player::Random, "random"),
    (Player::AlphaBeta, "ab"),
    (Player::AlphaBetaWithDatabase, "ab+db"),
    (Player::Mcts, "mcts"),
    (Player::MctsWithDatabase, "mcts+db"),
];

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}
