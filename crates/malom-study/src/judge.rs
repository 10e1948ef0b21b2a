//! Choosing a turn from a ranking, and judging the one that was played.

use std::fmt;

use malom_db::{
    Answer, Database, Error, Evaluation, Outcome, Position, Ranking, Sector, Turn, search::Wdl,
};

use crate::Game;

/// In the order of their names, which unlike a ranking's order of equal turns is fixed.
pub fn by_name(turns: impl Iterator<Item = Turn>) -> Vec<Turn> {
    let mut turns = Vec::from_iter(turns);
    turns.sort_by_cached_key(Turn::to_string);
    turns
}

/// The first of the best turns. Without one, the game is over or a sector is missing.
pub fn best_turn(ranking: &Ranking<Evaluation>) -> Option<Turn> {
    ranking.best().min_by_key(Turn::to_string)
}

/// The database's turn in a game: a best one, and of drawing turns the best trap.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn strongest_turn(
    database: &Database,
    game: &Game,
    ranking: &Ranking<Evaluation>,
) -> Result<Option<Turn>, Error> {
    Ok(strongest_turns(database, game, ranking)?.into_iter().min_by_key(Turn::to_string))
}

pub(crate) fn strongest_turns(
    database: &Database,
    game: &Game,
    ranking: &Ranking<Evaluation>,
) -> Result<Vec<Turn>, Error> {
    let turns = Vec::from_iter(ranking.best());
    if ranking.value().known().is_some_and(|it| it.outcome() == Outcome::Draw) {
        return database.best_traps(&game.position(), &turns, game.repetitions());
    }
    Ok(turns)
}

/// A file without which no turn can be called best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lack {
    /// That sector's file or table.
    Outcomes(Sector),
    /// That sector's distances.
    Distances(Sector),
}

impl Lack {
    /// Why a ranking with distances has no best turn, unless the game is over.
    pub fn of(position: &Position, ranking: &Ranking<Evaluation>) -> Option<Lack> {
        if let Some(sector) = ranking.turns().iter().filter_map(|it| it.value.missing()).min() {
            return Some(Lack::Outcomes(sector));
        }
        // Only wins are listed, so a lost position takes the distances of the sector after it.
        let after = position
            .turns()
            .find(|turn| turn.removal().is_none())
            .and_then(|turn| position.play(turn).ok());
        let is_won = ranking.value().known()?.outcome() == Outcome::Win;
        Some(Lack::Distances(if is_won { position.sector()? } else { after?.sector()? }))
            .filter(|_| position.outcome().is_none())
    }

    /// The sector at fault.
    pub fn sector(self) -> Sector {
        let (Lack::Outcomes(sector) | Lack::Distances(sector)) = self;
        sector
    }

    /// The name of the file.
    pub fn file_name(self) -> String {
        match self {
            Lack::Outcomes(sector) => sector.file_name(),
            Lack::Distances(sector) => sector.distances_name(),
        }
    }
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

/// What is wrong with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// It turned the first outcome into the second.
    Blunder(Outcome, Outcome),
    /// It wins, this many plies later.
    Slower(u32),
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mistake::Blunder(before, after) => write!(f, "turns a {before} into a {after}"),
            Mistake::Slower(plies) => write!(f, "slows the win by {plies} plies"),
        }
    }
}

/// What [`judge`] says of a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// For the player who made the turn.
    pub value: Answer<Evaluation>,
    /// There is none unless one is proven.
    pub mistake: Option<Mistake>,
    /// After a mistake, the best of the covered turns, if they are better.
    pub better: Vec<Turn>,
    /// What those are worth.
    pub better_value: Answer<Evaluation>,
}

impl Judgement {
    pub(crate) fn of_best_turn(value: Evaluation) -> Judgement {
        let value = Answer::Known(value);
        Judgement { value, mistake: None, better: Vec::new(), better_value: value }
    }
}

/// Compares a turn with the others of its position. There is no judgement of an illegal turn.
pub fn judge(ranking: &Ranking<Evaluation>, turn: Turn) -> Option<Judgement> {
    let turns = ranking.turns();
    let (value, top) = (turns.iter().find(|ranked| ranked.turn == turn)?.value, turns[0]);
    // Even where the position has no value, a covered turn shows what could be had.
    let mistake = match (ranking.value().known().or(top.value.known()), value.known()) {
        (Some(possible), Some(played)) => mistake(possible, played),
        _ => None,
    };
    let merit = |value: Answer<Evaluation>| value.known().map(|it| (it.outcome(), it.value()));
    let mut better = Vec::new();
    if mistake.is_some() && merit(top.value) > merit(value) {
        let equals = turns.iter().take_while(|it| (it.value, it.best) == (top.value, top.best));
        better = by_name(equals.map(|ranked| ranked.turn));
    }
    Some(Judgement { value, mistake, better, better_value: top.value })
}

fn mistake(possible: Evaluation, played: Evaluation) -> Option<Mistake> {
    if Wdl::from(possible.outcome()).is_spoilt_by(played.outcome().into()) {
        return Some(Mistake::Blunder(possible.outcome(), played.outcome()));
    }
    let delay = played.value()?.plies()?.checked_sub(possible.value()?.plies()?)?;
    (played.outcome() == Outcome::Win && delay > 0).then_some(Mistake::Slower(delay))
}
