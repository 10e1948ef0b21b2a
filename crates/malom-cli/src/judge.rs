//! Choosing a turn from a ranking, and judging the one that was played.

use malom_db::{Answer, Outcome, Position, Ranking, Turn};

/// In the order of their names, which unlike a ranking's order of equal turns is fixed.
pub fn by_name(turns: impl Iterator<Item = Turn>) -> Vec<Turn> {
    let mut turns = Vec::from_iter(turns);
    turns.sort_by_cached_key(Turn::to_string);
    turns
}

/// The first of the best turns. Without one, the game is over or a sector is missing.
pub fn best_turn(ranking: &Ranking) -> Option<Turn> {
    ranking.best().min_by_key(Turn::to_string)
}

/// A missing sector that some turn leads to.
pub fn lacking(ranking: &Ranking) -> Option<malom_db::Sector> {
    ranking.turns().iter().filter_map(|ranked| ranked.value.missing()).min()
}

/// The removals that would complete `step`. There are none unless it is legal but for one.
pub fn owed_removals(position: &Position, step: Turn) -> Vec<Turn> {
    let completes = |whole: Turn| {
        whole
            .removal()
            .filter(|&stone| step.removal().is_none() && step.with_removal(stone) == whole)
    };
    by_name(position.turns().filter_map(completes).map(Turn::removing))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// It turned the first outcome into the second.
    Blunder(Outcome, Outcome),
    /// It wins, this many plies later.
    Slower(u32),
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Mistake::Blunder(before, after) => write!(f, "turns a {before} into a {after}"),
            Mistake::Slower(plies) => write!(f, "slows the win by {plies} plies"),
        }
    }
}

pub struct Judgement {
    /// For the player who made the turn.
    pub value: Answer,
    pub mistake: Option<Mistake>,
    /// After a mistake, the best of the covered turns, if they are better.
    pub better: Vec<Turn>,
    pub better_value: Answer,
}

/// `turn` must be one of the ranking's.
pub fn judge(ranking: &Ranking, turn: Turn) -> Judgement {
    let turns = ranking.turns();
    let value = turns.iter().find(|ranked| ranked.turn == turn).expect("the turn is legal").value;
    let top = turns[0];
    // Even where the position has no value, a covered turn shows what could be had.
    let possible = ranking.value().known().or(top.value.known());
    let mistake = possible.zip(value.known()).and_then(|(possible, played)| {
        if played.outcome() < possible.outcome() {
            return Some(Mistake::Blunder(possible.outcome(), played.outcome()));
        }
        let delay = played.plies()?.checked_sub(possible.plies()?)?;
        (played.outcome() == Outcome::Win && delay > 0).then_some(Mistake::Slower(delay))
    });
    let is_better = |ranked: &&malom_db::RankedTurn| {
        mistake.is_some()
            && ranked.value.known() > value.known()
            && (ranked.value, ranked.best) == (top.value, top.best)
    };
    let better = by_name(turns.iter().take_while(is_better).map(|ranked| ranked.turn));
    Judgement { value, mistake, better, better_value: top.value }
}
