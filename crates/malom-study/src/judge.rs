//! Judging a turn against the best ones.

use std::fmt;

use malom_db::{
    Answer, Database, Detail, Error, Evaluation, Game, Outcome, Position, Ranking, Turn, Value,
};

/// In the order of their names, which unlike a ranking's order of equal turns is fixed.
pub fn by_name(turns: impl Iterator<Item = Turn>) -> Vec<Turn> {
    let mut turns = Vec::from_iter(turns);
    turns.sort_by_cached_key(Turn::to_string);
    turns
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
    /// It turned the first outcome into the second, under the game's limits.
    Blunder(Outcome, Outcome),
    /// It wins, but later.
    Slower(Delay),
}

/// How many plies a slower win takes beyond the quickest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delay {
    /// To the end of the game, which sector files know.
    ToTheEnd(u32),
    /// To the next removal, which tables know.
    ToRemoval(u32),
}

impl Mistake {
    /// As programs get it: `blunder` or `slower`.
    pub fn name(self) -> &'static str {
        if matches!(self, Mistake::Blunder(..)) { "blunder" } else { "slower" }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plies = |count: &u32| crate::words::counted(*count, "ply", "plies");
        match self {
            Mistake::Blunder(before, after) => write!(f, "turns a {before} into a {after}"),
            Mistake::Slower(Delay::ToTheEnd(delay)) => {
                write!(f, "slows the win by {}", plies(delay))
            }
            Mistake::Slower(Delay::ToRemoval(delay)) => {
                write!(f, "slows the win: the next removal comes {} later", plies(delay))
            }
        }
    }
}

/// What [`judge`] says of a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// For the player who made the turn, under the game's limits and history.
    pub value: Answer<Evaluation>,
    /// There is none unless one is proven.
    pub mistake: Option<Mistake>,
    /// After a mistake, the best of the covered turns, if they are better.
    pub better: Vec<Turn>,
    /// What those are worth.
    pub better_value: Answer<Evaluation>,
    /// Whether it keeps a win, and a distance has told if that is the quickest. A table tells
    /// nothing while every turn places a stone, and nor does one without its distances.
    pub is_timed: bool,
}

/// Compares a turn with the others of a game's position.
///
/// # Errors
///
/// If it is illegal, the game is over, or a file is damaged or cannot be read.
pub fn judge(database: &Database, game: &Game, turn: Turn) -> Result<Judgement, Error> {
    let value = database.evaluate_turn(game, turn)?;
    let mut judgement = Judgement {
        value,
        mistake: None,
        better: Vec::new(),
        better_value: value,
        is_timed: false,
    };
    let Answer::Known(played) = value else { return Ok(judgement) };
    let has_moves = !game.position().turns().all(Turn::restarts_the_clock);
    if !may_be_bettered(database, game, played, has_moves)? {
        return Ok(judgement);
    }

    let mut detail = Detail::BEST;
    detail.grades = true;
    let ranking = database.rank(game, detail)?;
    let top = ranking.turns()[0];
    // Even where the position has no value, a covered turn shows what could be had.
    let known = if top.best { top.value.known() } else { ranking.value().known() };
    let Some(possible) = known.or(top.value.known()) else { return Ok(judgement) };
    if played.outcome() < possible.outcome() {
        judgement.mistake = Some(Mistake::Blunder(possible.outcome(), played.outcome()));
    } else if played.outcome() == Outcome::Win
        && let Some(delay) = delay(possible, played, has_moves)
    {
        let is_late = !matches!(delay, Delay::ToTheEnd(0) | Delay::ToRemoval(0));
        judgement.is_timed = true;
        judgement.mistake =
            (is_late && !is_among(&ranking, turn)).then_some(Mistake::Slower(delay));
    }
    if judgement.mistake.is_some() {
        judgement.better_value = top.value;
        if !is_among(&ranking, turn) {
            judgement.better = by_name(ranking.turns().iter().map(|ranked| ranked.turn));
        }
    }
    Ok(judgement)
}

fn is_among(best: &Ranking, turn: Turn) -> bool {
    best.turns().iter().any(|ranked| ranked.turn == turn)
}

/// Most turns keep a draw, or place a stone. One more lookup then spares looking at the others.
fn may_be_bettered(
    database: &Database,
    game: &Game,
    played: Evaluation,
    has_moves: bool,
) -> Result<bool, Error> {
    let Answer::Known(own) = database.evaluate(&game.position())? else { return Ok(true) };
    Ok(match played.outcome() {
        outcome if outcome < own.outcome() => true,
        Outcome::Win => has_moves || own.value().is_some(),
        Outcome::Draw => false,
        // A limit may save a lost game, but not while stones are still to be placed.
        Outcome::Loss if game.position().setup().in_hand.iter().sum::<u8>() > 1 && !has_moves => {
            false
        }
        Outcome::Loss => {
            let best = database.rank(game, Detail::OUTCOMES)?.value();
            best.known().is_some_and(|best| best.outcome() > Outcome::Loss)
        }
    })
}

fn delay(possible: Evaluation, played: Evaluation, has_moves: bool) -> Option<Delay> {
    let to_the_end = |evaluation: Evaluation| evaluation.value().and_then(Value::plies);
    if let (Some(possible), Some(played)) = (to_the_end(possible), to_the_end(played)) {
        return Some(Delay::ToTheEnd(played.saturating_sub(possible)));
    }
    // A turn that ends the game has its plies, and is one ply from its end.
    let possible = possible.to_removal().or(to_the_end(possible).filter(|&plies| plies == 1))?;
    has_moves.then_some(Delay::ToRemoval(played.to_removal()?.saturating_sub(possible)))
}
