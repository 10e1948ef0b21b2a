//! The ranker, as the root of an engine's search wants it.

use super::{
    MillState, Prober, Verdict,
    action::{Action, actions},
};
use crate::{
    database::{Detail, Evaluation, RankedTurn, Ranking},
    game::{Position, Turn, Wdl},
};

/// Which turns [`Prober::root_turns`] keeps in a drawn position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draws {
    /// All that hold the draw.
    All,
    /// Of those, the ones after which the largest share of replies loses. That takes a probe of
    /// every reply to every turn.
    #[default]
    Traps,
}

impl Draws {
    /// Grades say little about what an opponent finds hard, so they are left out.
    pub(crate) fn detail(self) -> Detail {
        Detail { traps: self == Draws::Traps, ..Detail::BEST }
    }
}

/// One turn of [`Prober::rank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootTurn {
    /// The turn. [`tgf::actions`](crate::tgf::actions) splits it into TGF's actions.
    pub turn: Turn,
    /// What it is worth to the player who makes it, or `None` if it leads to a missing sector.
    pub verdict: Option<Verdict>,
    /// Whether it is proven that no turn is better.
    pub best: bool,
}

/// The turns that keep the result and make progress, from [`Prober::root_turns`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RootTurns {
    wdl: Wdl,
    turns: Vec<Turn>,
    ranking: Option<Vec<RootTurn>>,
}

impl RootTurns {
    /// What the position is worth to the side to move, under the move limit and the history.
    pub fn wdl(&self) -> Wdl {
        self.wdl
    }

    /// The turns to choose from. There is at least one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The first action of each turn, once each. After a move that closes a mill, ask again with
    /// the removal pending.
    pub fn actions(&self) -> Vec<Action> {
        let mut firsts = Vec::new();
        for first in self.turns.iter().filter_map(|turn| actions(*turn).next()) {
            if !firsts.contains(&first) {
                firsts.push(first);
            }
        }
        firsts
    }

    /// Whether the action with these fields is one of [`RootTurns::actions`].
    pub fn allows(&self, kind_tag: i16, from_node: i16, to_node: i16) -> bool {
        let action = Some(Action { kind_tag, from_node, to_node });
        self.turns.iter().any(|turn| actions(*turn).next() == action)
    }

    /// Where a sector file covers the position: the strict order of [`Prober::rank_after`].
    pub fn ranking(&self) -> Option<&[RootTurn]> {
        self.ranking.as_deref()
    }
}

impl Prober {
    /// The turns that the root of a search should choose from, or `None` if the position is not
    /// covered or the game is over.
    ///
    /// `recorded` holds the states that the threefold rule has counted so far, once for each time.
    /// One that is there twice is then a draw, which the winner goes round if it can.
    ///
    /// Any of the turns keeps the outcome, so the engine's own search may choose. In a won position
    /// they are the quickest, and playing one every time wins, unless the move limit comes first. In
    /// a lost one they are the slowest.
    pub fn root_turns(
        &self,
        state: &impl MillState,
        recorded: &[impl MillState],
        draws: Draws,
    ) -> Option<RootTurns> {
        let best = self.ranking(state, recorded, draws.detail())?;
        let has_sector_file = self.guard.as_deref()?.exact_verdict(state).is_some();
        Some(RootTurns {
            wdl: best.value().known().map(Evaluation::wdl)?,
            turns: best.strongest().collect(),
            ranking: if has_sector_file { self.rank_after(state, recorded) } else { None },
        })
    }

    /// [`Prober::rank_after`] for a game with no history.
    pub fn rank(&self, state: &impl MillState) -> Option<Vec<RootTurn>> {
        self.rank_after(state, &[] as &[Position])
    }

    /// Every legal turn as [`Database::rank`](crate::Database::rank) orders them, or `None` if none
    /// is proven to keep the outcome or the game is over. `recorded` is as for
    /// [`Prober::root_turns`], which plays better in a drawn position, and is far quicker on tables.
    pub fn rank_after(
        &self,
        state: &impl MillState,
        recorded: &[impl MillState],
    ) -> Option<Vec<RootTurn>> {
        let root_turn = |ranked: &RankedTurn| RootTurn {
            turn: ranked.turn,
            verdict: ranked.value.known().map(Verdict::from),
            best: ranked.best,
        };
        let has_sector_file = self.guard.as_deref()?.exact_verdict(state).is_some();
        let detail = if has_sector_file { Detail::OUTCOMES } else { Detail::DISTANCES };
        Some(self.ranking(state, recorded, detail)?.turns().iter().map(root_turn).collect())
    }

    /// One that has a turn to play.
    fn ranking(
        &self,
        state: &impl MillState,
        recorded: &[impl MillState],
        detail: Detail,
    ) -> Option<Ranking> {
        let guard = self.guard.as_deref()?;
        let game = guard.game_of(state, recorded)?;
        let ranking = guard.logged(guard.database.rank(&game, detail))?;
        let has_a_turn = ranking.strongest().next().is_some();
        has_a_turn.then_some(ranking)
    }
}
