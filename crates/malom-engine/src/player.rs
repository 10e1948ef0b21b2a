//! The names of the players.

use std::{fmt, str::FromStr};

use crate::MatchError;

/// A way to choose turns. It is written and parsed as the name in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// (`perfect`) A best turn of the database's ranking. It needs every position to be covered.
    Perfect,
    /// (`random`) Any legal turn.
    Random,
    /// (`ab`) [`AlphaBeta`](crate::AlphaBeta) alone.
    AlphaBeta,
    /// (`ab+db`) The ranking where there is one, and elsewhere [`AlphaBeta`](crate::AlphaBeta) with the probe.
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

impl FromStr for Player {
    type Err = MatchError;

    fn from_str(text: &str) -> Result<Player, MatchError> {
        let known = NAMES.iter().find(|(_, name)| text.eq_ignore_ascii_case(name));
        known.map(|(player, _)| *player).ok_or_else(|| MatchError::UnknownPlayer(text.to_owned()))
    }
}
