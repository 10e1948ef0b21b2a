//! Which of the best turns a strong player would choose.

use malom_db::{Database, Detail, Error, Game, Outcome, Position, Ranking, Turn};

use crate::{
    judge::by_name,
    sight::{Goal, Sight, after, looks},
};

/// How far it looks for a gain, in plies.
const SIGHT: u32 = 7;
/// Where nobody wins, a look at the next mill of each side is enough.
const SIGHT_IN_A_DRAW: u32 = 4;
const STEPS: u64 = 200_000;

/// The ranking that lines and hints choose from.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn ranking(database: &Database, game: &Game) -> Result<Ranking, Error> {
    let mut detail = Detail::BEST;
    detail.grades = true;
    database.rank(game, detail)
}

/// The most natural among the best turns of a game's ranking, by name. There are none if it has no
/// best turn.
///
/// The winner gains a stone or ends the game soonest. The loser resists longest, takes a stone if that
/// costs no time, and leaves the fewest winning replies. In a draw, both count, and then the traps.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn turns(database: &Database, game: &Game, ranking: &Ranking) -> Result<Vec<Turn>, Error> {
    let (position, mut turns) = (game.position(), Vec::from_iter(ranking.best()));
    let Some(value) = ranking.turns().first().and_then(|top| top.value.known()) else {
        return Ok(turns);
    };
    // A table counts the plies to any placement or removal. So it takes the loser's own mill for the
    // quickest loss, and says little while a stone is in hand.
    let is_placing = position.setup().in_hand != [0, 0];
    if value.outcome() == Outcome::Loss && value.value().is_none() && !turns.is_empty() {
        let is_underrated = |turn: &Turn| is_placing || turn.removal().is_some();
        let others = position.turns().filter(|it| is_underrated(it) && !turns.contains(it));
        turns.extend(Vec::from_iter(others));
    }
    if turns.len() < 2 {
        return Ok(turns);
    }

    let outcome = value.without_limits().outcome();
    // The distances have told the plain moves of a won game apart already.
    if outcome == Outcome::Draw || is_placing || turns.iter().any(|turn| turn.restarts_the_clock())
    {
        prefer_gains(Sight::new(database, game, STEPS), &position, outcome, &mut turns)?;
        keep_most(&mut turns, |turn| Ok(turn.removal().is_some()))?;
        keep_most(&mut turns, |turn| haste(database, &position, turn, outcome))?;
    }
    if outcome != Outcome::Win && turns.len() > 1 {
        turns = database.trickiest(game, &turns)?;
    }
    keep_most(&mut turns, |turn| Ok(looks(&position, turn)))?;
    Ok(by_name(turns.into_iter()))
}

/// The first of the most natural turns of a game, unless it is over or a file is missing.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn turn(database: &Database, game: &Game) -> Result<Option<Turn>, Error> {
    Ok(turns(database, game, &ranking(database, game)?)?.first().copied())
}

fn prefer_gains(
    mut sight: Sight,
    position: &Position,
    outcome: Outcome,
    turns: &mut Vec<Turn>,
) -> Result<(), Error> {
    let mover = position.side_to_move();
    let own = Goal::a_gain(position, mover).keeping(outcome);
    // A player avoids the loss of a stone without asking whether taking it is wise.
    let others = Goal::a_gain(position, !mover);
    let steps = match outcome {
        Outcome::Win => [(own, SIGHT), (others, 2)],
        Outcome::Draw => [(own, SIGHT_IN_A_DRAW), (others, SIGHT_IN_A_DRAW)],
        Outcome::Loss => [(others, SIGHT), (own, 1)],
    };
    steps.into_iter().try_for_each(|(goal, plies)| sight.prefer(goal, position, turns, plies))
}

/// How well the distance after a placement or removal suits the mover.
fn haste(
    database: &Database,
    position: &Position,
    turn: Turn,
    outcome: Outcome,
) -> Result<i64, Error> {
    let after = after(position, turn);
    let has_moves = after.sector().is_some_and(|sector| sector.has_moves());
    if outcome == Outcome::Draw || !turn.restarts_the_clock() || !has_moves {
        return Ok(0);
    }
    let plies = database.evaluate_with_distance(&after)?.known().and_then(|it| it.to_removal());
    // An unknown distance is a long one.
    Ok(-(outcome as i64) * i64::from(plies.unwrap_or(u32::MAX)))
}

fn keep_most<K: Ord>(
    turns: &mut Vec<Turn>,
    merit: impl Fn(Turn) -> Result<K, Error>,
) -> Result<(), Error> {
    if turns.len() > 1 {
        let merits: Vec<K> = turns.iter().map(|&turn| merit(turn)).collect::<Result<_, _>>()?;
        let (most, mut each) = (merits.iter().max(), merits.iter());
        turns.retain(|_| each.next() == most);
    }
    Ok(())
}
