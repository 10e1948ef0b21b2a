//! A turn while the ranker measures it, and the one key that turns are sorted by.

use std::cmp::Reverse;

use super::{Evaluation, RankedTurn, Replies, search::Proof};
use crate::game::{Answer, Outcome, Turn, Value, Wdl};

/// A greater key is a better turn. The fields are compared in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    /// A turn that is not covered has none, and comes last.
    standing: Option<Standing>,
    /// A win whose way to the next removal is known comes before one that is merely hoped for.
    is_shown: bool,
    /// The plies to the next removal, negated for the winner.
    progress: i64,
    /// Whether sector files leave it among the best, and its value there.
    exact: (bool, Option<Value>),
    /// The opponent has already found the way out of a position that came before.
    novelty: Reverse<usize>,
    /// In a draw, the share of the replies that lose. In a loss, how few of them win.
    trap: u64,
}

/// The outcome under the limits and the history, and then the one without them. A win that the
/// limit draws is better than a plain draw, because the defender may err.
pub(super) type Standing = (Wdl, Outcome);

impl Key {
    pub(super) fn ties_but_for_traps(&self, other: &Key) -> bool {
        *self == Key { novelty: self.novelty, trap: self.trap, ..*other }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) turn: Turn,
    pub(super) value: Answer<Evaluation>,
    /// Whether sector files prove it best, without limits.
    pub(super) is_exact_best: bool,
    pub(super) ends_the_game: bool,
    /// What the limits leave of a win or a loss.
    pub(super) proof: Proof,
    /// The plies to the next removal as far as they rank it, or `None` if they are not known.
    pub(super) plies: Option<u32>,
    pub(super) times_seen: usize,
    pub(super) replies: Option<Replies>,
}

impl Candidate {
    pub(super) fn new(RankedTurn { turn, value, best, .. }: RankedTurn) -> Candidate {
        Candidate {
            turn,
            value,
            is_exact_best: best,
            ends_the_game: false,
            proof: Proof::Certain,
            plies: None,
            times_seen: 0,
            replies: None,
        }
    }

    fn without_limits(&self) -> Option<Evaluation> {
        self.value.known().map(Evaluation::without_limits)
    }

    pub(super) fn unlimited(&self) -> Option<Outcome> {
        self.without_limits().map(Evaluation::outcome)
    }

    pub(super) fn value_without_limits(&self) -> Option<Value> {
        self.without_limits()?.value()
    }

    pub(super) fn has_value(&self) -> bool {
        self.value_without_limits().is_some()
    }

    pub(super) fn is_from_a_table(&self) -> bool {
        self.value.known().is_some() && !self.has_value()
    }

    pub(super) fn distance(&self) -> Option<u32> {
        self.without_limits()?.to_removal()
    }

    pub(super) fn with_distance(mut self, plies: Option<u32>) -> Candidate {
        if let Answer::Known(value) = &mut self.value {
            value.set_distance(plies);
        }
        self
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        let value = self.value.known()?;
        // Once the game is over, nobody can err.
        let chances = if self.ends_the_game { value } else { value.without_limits() };
        Some((value.wdl(), chances.outcome()))
    }

    pub(super) fn key(&self, exact: (bool, Option<Value>)) -> Key {
        let standing = self.standing();
        let chances = standing.map_or(Outcome::Draw, |(_, chances)| chances);
        let Replies { all, losing } = self.replies.unwrap_or_default();
        Key {
            standing,
            is_shown: chances != Outcome::Win || self.proof != Proof::Unknown,
            // An unknown distance is a long one.
            progress: -(chances as i64) * i64::from(self.plies.unwrap_or(u32::MAX)),
            exact,
            novelty: Reverse(self.times_seen),
            trap: match chances {
                Outcome::Loss if self.replies.is_some() => u64::MAX - u64::from(all - losing),
                _ => (u64::from(losing) << 32) / u64::from(all.max(1)),
            },
        }
    }
}
