//! The ranking for the root of a search.

use std::cmp::Reverse;

use super::{
    MillState, Prober, Verdict, Wdl,
    proof::{Proof, children},
    scope::Scope,
};
use crate::{Position, Repetitions, Turn, Value};

/// One turn of [`Prober::rank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootTurn {
    /// The turn. [`tgf::actions`](crate::tgf::actions) splits it into TGF's actions.
    pub turn: Turn,
    /// What it is worth to the player who makes it, or `None` if it leads to a missing sector.
    pub verdict: Option<Verdict>,
    /// Whether it is as good as the first turn, and no turn into a missing sector can be better.
    pub best: bool,
}

/// A turn's place in the ranking. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    wdl: Wdl,
    /// For a win that must hurry to the next removal, the plies that it needs. Otherwise 0.
    hurry: Reverse<u32>,
    verdict: Verdict,
    /// Among draws, the one that the database would win or grades highest.
    grade: i32,
}

impl Prober {
    /// Every legal turn, best first, or `None` if none is proven to keep the outcome or the game is
    /// over. It reads sector files alone. In a drawn position, [`Prober::root_turns`] plays better.
    ///
    /// Playing the first turn every time makes progress: a win comes without a repetition, and
    /// within the move limit if any play can do that. Where the fastest win would pass the limit, a
    /// search looks for one that removes a stone in time, or for the defence that holds out. That
    /// allocates, and after trying a million turns it leaves the verdict uncertain.
    pub fn rank(&self, state: &impl MillState) -> Option<Vec<RootTurn>> {
        self.rank_after(state, &[] as &[Position])
    }

    /// As [`Prober::rank`], in a game that other play has led here.
    ///
    /// `recorded` holds the states that the threefold rule has counted so far, once for each time.
    /// One that is there twice is then a draw, which the winner goes round if it can.
    pub fn rank_after(
        &self,
        state: &impl MillState,
        recorded: &[impl MillState],
    ) -> Option<Vec<RootTurn>> {
        let scope = self.scope.as_deref()?;
        let position = scope.position_of(state)?;
        let own = scope.judge(&position)?;
        if !position.removal_pending && scope.limit.plies_left(&position) == Some(0) {
            return None;
        }
        let mut proof = Proof::new(scope, seen_twice(scope, recorded).into_iter());
        let mut turns = merits(scope, &position, &mut proof);
        turns.sort_by_key(|&(_, merit)| Reverse(merit));

        let (top_turn, top) = *turns.first()?;
        let top = top?;
        let restarts_the_clock = position.after(top_turn).clock == 0;
        let beats_all_missing = match top.wdl {
            Wdl::Win => restarts_the_clock || top.verdict.plies() == own.plies(),
            wdl => wdl == Wdl::Draw && own.wdl() == Wdl::Draw,
        };
        let complete = turns.iter().all(|(_, merit)| merit.is_some());
        // A turn may keep the outcome, and still a missing one be faster or of a higher grade.
        let is_proven = complete
            || top.wdl == Wdl::Win && top.verdict.plies() == own.plies()
            || top.wdl == Wdl::Draw && own_grade(scope, &position) == Some(top.grade);
        let ranked = turns.into_iter().map(|(turn, merit)| RootTurn {
            turn,
            verdict: merit.map(|merit| merit.verdict),
            best: is_proven && merit == Some(top),
        });
        (complete || beats_all_missing).then(|| ranked.collect())
    }
}

pub(super) fn seen_twice(scope: &Scope, recorded: &[impl MillState]) -> Vec<Position> {
    if !scope.rules.threefold_repetition_rule {
        return Vec::new();
    }
    let positions = recorded.iter().filter_map(|state| scope.position_of(state));
    Repetitions::seen_twice(positions.filter(|position| !position.removal_pending))
}

fn own_grade(scope: &Scope, position: &Position) -> Option<i32> {
    if position.removal_pending { None } else { scope.value(position).map(Value::grade) }
}

fn merits(scope: &Scope, position: &Position, proof: &mut Proof<'_>) -> Vec<(Turn, Option<Merit>)> {
    let children = children(scope, position);
    // All verdicts come first, so that measuring the hurry cannot use up their share of the search.
    let holds: Vec<_> = children.iter().map(|(_, child, _)| proof.win_holds(child)).collect();
    let merit = |child: Position, value: Value, holds, proof: &mut Proof<'_>| {
        let verdict = match holds {
            Some(true) => Verdict::certain(value),
            Some(false) => Verdict::DRAW,
            None => Verdict::uncertain(value),
        };
        let verdict = verdict.of_turn_leading_here();
        let hurry = match child.clock {
            _ if verdict.wdl() != Wdl::Win || proof.is_plain(&child) => 0,
            0 => 1,
            _ => 1 + proof.plies_needed(&child),
        };
        Merit { wdl: verdict.wdl(), hurry: Reverse(hurry), verdict, grade: -value.grade() }
    };
    let turns = children.into_iter().zip(holds);
    turns
        .map(|((turn, child, value), holds)| {
            (turn, value.map(|value| merit(child, value, holds, proof)))
        })
        .collect()
}
