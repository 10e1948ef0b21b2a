//! The turns that an engine should search at its root.

use super::{MillState, Prober, RootTurn, Verdict, Wdl, root::seen_twice, scope::Scope};
use crate::{
    Error, Evaluation, Outcome, Position, RankedTurn, Ranking, Repetitions, Turn,
    tgf::{self, Action},
};

/// Which turns [`Prober::root_turns`] keeps in a drawn position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draws {
    /// All that hold the draw.
    All,
    /// Of those, the ones that [`Database::best_traps`](crate::Database::best_traps) picks. That
    /// takes a probe of every reply to every turn.
    #[default]
    Traps,
}

/// The turns that keep the result and make progress, from [`Prober::root_turns`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RootTurns {
    wdl: Wdl,
    to_removal: Option<u32>,
    turns: Vec<Turn>,
    blunders: Vec<Turn>,
    ranking: Option<Vec<RootTurn>>,
}

impl RootTurns {
    /// What the position is worth to the side to move, under the move limit and the history.
    pub fn wdl(&self) -> Wdl {
        self.wdl
    }

    /// Where tables have answered: [`Evaluation::to_removal`].
    pub fn to_removal(&self) -> Option<u32> {
        self.to_removal
    }

    /// The turns to choose from. There is at least one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The first action of each turn, once each. After a move that closes a mill, ask again with
    /// the removal pending.
    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        for first in self.turns.iter().filter_map(|turn| tgf::actions(*turn).next()) {
            if !actions.contains(&first) {
                actions.push(first);
            }
        }
        actions
    }

    /// Whether the action with these fields is one of [`RootTurns::actions`].
    pub fn allows(&self, kind_tag: i16, from_node: i16, to_node: i16) -> bool {
        let action = Some(Action { kind_tag, from_node, to_node });
        self.turns.iter().any(|turn| tgf::actions(*turn).next() == action)
    }

    /// Whether that turn is known to worsen the outcome. Many that are not among
    /// [`RootTurns::turns`] are merely slow.
    pub fn is_blunder(&self, turn: Turn) -> bool {
        self.blunders.contains(&turn)
    }

    /// Where sector files have answered: the strict order of [`Prober::rank_after`].
    pub fn ranking(&self) -> Option<&[RootTurn]> {
        self.ranking.as_deref()
    }
}

impl Prober {
    /// The turns that the root of a search should choose from, or `None` if the position is not
    /// covered or the game is over. `recorded` is as for [`Prober::rank_after`].
    ///
    /// Any of them keeps the outcome, so the engine's own search may choose. In a won position they
    /// are the quickest, and playing one every time wins, unless the move limit comes first. In a
    /// lost one they are the slowest.
    ///
    /// Tables know the distance to the next removal only. If that comes too late, the result is a
    /// [`Wdl::Draw`]. If it comes in time, a later one may not, so the result is [`Wdl::WinOrDraw`].
    pub fn root_turns(
        &self,
        state: &impl MillState,
        recorded: &[impl MillState],
        draws: Draws,
    ) -> Option<RootTurns> {
        let scope = self.scope.as_deref()?;
        let position = scope.as_stored(&scope.position_of(state)?);
        let ranking = self.rank_after(state, recorded);
        let from_tables = || {
            scope.wdl_from_tables(state)?;
            let ranking =
                scope.unless_damaged(scope.database.evaluate_turns_with_distance(&position))?;
            let drawn_by_rule =
                Vec::from_iter(seen_twice(scope, recorded).iter().map(|it| scope.as_stored(it)));
            of_evaluations(scope, &position, &ranking, &drawn_by_rule)
        };
        let mut root = match ranking {
            Some(ranking) if ranking.iter().all(|it| it.verdict.is_some()) => of_ranking(ranking)?,
            partial => from_tables().or_else(|| of_ranking(partial?))?,
        };
        if root.wdl == Wdl::Draw && root.to_removal.is_none() && draws == Draws::Traps {
            let earlier = recorded.iter().filter_map(|state| scope.position_of(state));
            let earlier = Repetitions::from_iter(earlier.map(|it| scope.as_stored(&it)));
            root.turns = scope.unless_damaged(scope.database.best_traps(
                &position,
                &root.turns,
                &earlier,
            ))?;
        }
        Some(root)
    }
}

impl Scope {
    fn unless_damaged<T>(&self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.root_damage.set(error)).ok()
    }
}

fn of_ranking(ranking: Vec<RootTurn>) -> Option<RootTurns> {
    let wdl_of = |root: &RootTurn| root.verdict.map(Verdict::wdl);
    let wdl = wdl_of(&ranking[0])?;
    let (mut turns, mut blunders) = (vec![ranking[0].turn], Vec::new());
    for root in &ranking[1..] {
        // The order of draws says little about a fallible opponent, so it is left to the engine.
        if root.best || wdl == Wdl::Draw && wdl_of(root) == Some(wdl) {
            turns.push(root.turn);
        } else if wdl_of(root).is_some_and(|own| wdl.is_spoilt_by(own)) {
            blunders.push(root.turn);
        }
    }
    Some(RootTurns { wdl, to_removal: None, turns, blunders, ranking: Some(ranking) })
}

/// `drawn_by_rule` holds the positions that draw if they come once more.
fn of_evaluations(
    scope: &Scope,
    position: &Position,
    ranking: &Ranking<Evaluation>,
    drawn_by_rule: &[Position],
) -> Option<RootTurns> {
    let (own, left) = (ranking.value().known()?, scope.limit.plies_left(position));
    if left == Some(0) && !position.removal_pending {
        return None;
    }
    let outcome_of = |ranked: &RankedTurn<Evaluation>| Some(ranked.value.known()?.outcome());
    let draws = |after: &Position| drawn_by_rule.contains(&after.without_clock());
    let repeats = |ranked: &RankedTurn<Evaluation>| draws(&position.after(ranked.turn));
    let lets_repeat = |ranked: &RankedTurn<Evaluation>| {
        let after = position.after(ranked.turn);
        draws(&after) || after.turns().any(|reply| draws(&after.after(reply)))
    };

    let mut kept =
        Vec::from_iter(ranking.turns().iter().filter(|it| outcome_of(it) == Some(own.outcome())));
    let mut wdl = match left {
        _ if own.outcome() == Outcome::Draw => Wdl::Draw,
        Some(left)
            if !position.removal_pending && own.to_removal().is_some_and(|plies| plies > left) =>
        {
            Wdl::Draw
        }
        None if drawn_by_rule.is_empty() => own.outcome().into(),
        _ => Wdl::uncertain(own.outcome()),
    };
    match own.outcome() {
        Outcome::Win if !kept.iter().all(|it| lets_repeat(it)) => {
            kept.retain(|it| !lets_repeat(it))
        }
        Outcome::Loss if kept.iter().any(|it| repeats(it)) => {
            kept.retain(|it| repeats(it));
            wdl = Wdl::Draw;
        }
        _ => {}
    }
    // They are in order, so the first is the quickest win or the slowest loss that is left.
    let plies_of = |ranked: &RankedTurn<Evaluation>| ranked.value.known()?.to_removal();
    let first = *kept.first()?;
    kept.retain(|it| {
        own.outcome() == Outcome::Draw || (it.best, plies_of(it)) == (first.best, plies_of(first))
    });

    let spoils = |ranked: &&RankedTurn<Evaluation>| {
        let is_moot = wdl == Wdl::Draw
            && own.outcome() == Outcome::Win
            && outcome_of(ranked) == Some(Outcome::Draw);
        !is_moot
            && outcome_of(ranked).is_some_and(|it| Wdl::from(own.outcome()).is_spoilt_by(it.into()))
    };
    Some(RootTurns {
        wdl,
        to_removal: own.to_removal(),
        turns: kept.iter().map(|ranked| ranked.turn).collect(),
        blunders: ranking.turns().iter().filter(spoils).map(|ranked| ranked.turn).collect(),
        ranking: None,
    })
}
