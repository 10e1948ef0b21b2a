//! What a search found, and which turn that makes the best.

use malom_db::{
    Outcome::{self, Draw, Loss, Win},
    Position, Turn,
    search::{RootTurn, RootTurns, Verdict},
};

use super::{
    tree::{Node, bounds},
    worker::worth,
};

/// The result of [`Mcts::search`](super::Mcts::search).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The turn to play, unless the game is over.
    pub turn: Option<Turn>,
    /// The outcome for the side to move, under the game's rules, if it is proven.
    pub proven: Option<Outcome>,
    /// Every legal turn, best first.
    pub candidates: Vec<Candidate>,
}

/// A turn of the root. Its values are for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The turn. [`tgf::actions`](malom_db::tgf::actions) splits it into TGF's actions.
    pub turn: Turn,
    /// The simulations that began with it.
    pub visits: u32,
    /// Their mean, from -1 for a loss to 1 for a win, and within the bounds.
    pub value: f32,
    /// The outcome that it is proven to reach.
    pub at_least: Outcome,
    /// The outcome that it is proven not to exceed.
    pub at_most: Outcome,
    /// In a proven win or loss, the plies that the proof takes to the end, with this one.
    pub plies: Option<u32>,
}

impl Candidate {
    pub(super) fn of_node(node: &Node) -> Candidate {
        let decided = matches!(node.proven(), Some(Win | Loss));
        Candidate {
            turn: node.turn,
            visits: node.visits,
            value: 0.0 - node.mean,
            at_least: -node.at_most,
            at_most: -node.at_least,
            plies: decided.then_some(u32::from(node.plies) + 1),
        }
    }

    fn of_ranked(ranked: &RootTurn) -> Candidate {
        let wdl = ranked.verdict.map(Verdict::wdl);
        let [at_least, at_most] = wdl.map_or([Loss, Win], bounds);
        let plies = ranked.verdict.and_then(Verdict::plies).filter(|_| at_least == at_most);
        let value = wdl.map_or(0.0, worth);
        Candidate { turn: ranked.turn, visits: 0, value, at_least, at_most, plies }
    }

    /// Adds what another thread found for the same turn.
    pub(super) fn merge(&mut self, other: Candidate) {
        self.visits += other.visits;
        let share = other.visits as f32 / self.visits.max(1) as f32;
        self.at_least = other.at_least.clamp(self.at_least, self.at_most);
        self.at_most = other.at_most.clamp(self.at_least, self.at_most);
        let [least, most] = [self.at_least, self.at_most].map(|bound| f32::from(bound as i8));
        self.value = (self.value + (other.value - self.value) * share).clamp(least, most);
        self.plies = self.plies.into_iter().chain(other.plies).min();
    }

    /// `floor` is the best outcome that a turn is proven to reach.
    fn rank(&self, floor: Outcome, promised: Outcome) -> (u8, i64) {
        let plies = i64::from(self.plies.unwrap_or(0));
        let risks_the_floor = self.at_least < floor && (self.at_most <= floor || self.value <= 0.0);
        match (self.at_least, self.at_most) {
            (Win, _) => (3, -plies),
            (_, Loss) => (0, plies),
            _ if self.at_most < promised || risks_the_floor && promised <= floor => {
                (1, self.visits.into())
            }
            _ => (2, self.visits.into()),
        }
    }
}

impl Decision {
    pub(super) fn over(outcome: Outcome) -> Decision {
        Decision { turn: None, proven: Some(outcome), candidates: Vec::new() }
    }

    pub(super) fn of_root(position: &Position, root: &RootTurns) -> Decision {
        let of_turn = |turn| {
            let [least, most] = bounds(root.wdl());
            let (at_least, value) = if root.turns().contains(&turn) {
                (least, worth(root.wdl()))
            } else {
                (Loss, -1.0)
            };
            Candidate { turn, visits: 0, value, at_least, at_most: most, plies: None }
        };
        let mut candidates: Vec<_> = match root.ranking() {
            Some(ranking) => ranking.iter().map(Candidate::of_ranked).collect(),
            None => position.turns().map(of_turn).collect(),
        };
        candidates.sort_by_key(|candidate| !root.turns().contains(&candidate.turn));
        Decision { turn: Some(candidates[0].turn), proven: root.wdl().certain(), candidates }
    }

    /// The fastest proven win comes first, then the most visited turns, and last the fastest loss.
    ///
    /// The database may have `promised` an outcome for the root without knowing the turn to it.
    pub(super) fn among(mut candidates: Vec<Candidate>, promised: Outcome) -> Decision {
        let floor = candidates.iter().map(|turn| turn.at_least).max().unwrap_or(Draw);
        let ceiling = candidates.iter().map(|turn| turn.at_most).max();
        let rank = |candidate: &Candidate| candidate.rank(floor, promised);
        candidates.sort_by(|a, b| rank(b).cmp(&rank(a)).then(b.value.total_cmp(&a.value)));
        let turn = candidates.first().map(|best| best.turn);
        Decision { turn, proven: ceiling.filter(|&ceiling| ceiling == floor), candidates }
    }
}

#[cfg(test)]
#[test]
fn proofs_outrank_visits() {
    let candidate = |square, at_least, at_most, plies, visits, value| {
        let turn = Turn::placing(malom_db::Square::new(square).unwrap());
        Candidate { turn, visits, value, at_least, at_most, plies }
    };
    let best_first = [
        candidate(0, Win, Win, Some(3), 0, 1.0),
        candidate(1, Win, Win, Some(5), 9, 1.0),
        candidate(2, Loss, Win, None, 30, 0.1),
        candidate(3, Draw, Draw, None, 20, 0.0),
        candidate(4, Loss, Win, None, 50, -0.1),
        candidate(5, Loss, Loss, Some(8), 60, -1.0),
        candidate(6, Loss, Loss, Some(2), 70, -1.0),
    ];
    let among = |some: &[Candidate], promised| {
        Decision::among(some.iter().rev().copied().collect(), promised)
    };
    let proven = [Some(Win), Some(Win), None, None, None, Some(Loss), Some(Loss)];
    for (first, proven) in proven.into_iter().enumerate() {
        let decision = among(&best_first[first..], Loss);
        assert_eq!((decision.turn, decision.proven), (Some(best_first[first].turn), proven));
    }
    assert_eq!(among(&best_first[3..], Win).turn, Some(best_first[4].turn));
}
