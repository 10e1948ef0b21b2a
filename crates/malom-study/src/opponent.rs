//! Opponents for a person, from one that errs as a beginner does to one that never errs.

use std::{fmt, str::FromStr};

use fastrand::Rng;
use malom_db::{Answer, Database, Detail, Evaluation, Game, Outcome, Position, Sector, Turn};

use crate::{
    Error, natural,
    remedy::needed,
    sample::{Filter, sample, take_any},
    search::BATCHES_FOR_A_FIND,
    sight::{Goal, Sight, after, for_side, lead, looks},
    text::excerpt,
};

const STEPS: u64 = 200_000;

/// How well an opponent plays. The first three blunder about as often as people of some rating do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strength {
    /// It sees the reply to its turn.
    Beginner,
    /// It sees each side's next two turns.
    Club,
    /// It sees each side's next three.
    Expert,
    /// It never errs.
    #[default]
    Perfect,
}

impl Strength {
    /// From the weakest to the strongest.
    pub const ALL: [Strength; 4] =
        [Strength::Beginner, Strength::Club, Strength::Expert, Strength::Perfect];

    /// The plies that it sees, and how many in 1,000 it makes of the mistakes that it cannot
    /// see. Those are set by the benchmark, whose results docs/performance.md has.
    fn habits(self) -> Option<(u32, u16)> {
        match self {
            Strength::Beginner => Some((2, 580)),
            Strength::Club => Some((4, 470)),
            Strength::Expert => Some((6, 320)),
            Strength::Perfect => None,
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["beginner", "club", "expert", "perfect"][*self as usize])
    }
}

impl FromStr for Strength {
    type Err = Error;

    fn from_str(text: &str) -> Result<Strength, Error> {
        let named = Strength::ALL.into_iter().find(|it| text.eq_ignore_ascii_case(&it.to_string()));
        named.ok_or_else(|| {
            let text = excerpt(text);
            Error::input(format!("strength: {text} is not beginner, club, expert or perfect"))
        })
    }
}

/// The opponent's turn. The same game, strength and seed give the same one.
///
/// Where no file has the values, all but the perfect one play by sight.
///
/// # Errors
///
/// If the game is over, a perfect turn is wanted and not covered, or a file is damaged.
pub fn reply(
    database: &Database,
    game: &Game,
    strength: Strength,
    seed: u64,
) -> Result<Turn, Error> {
    if let Some(ending) = game.ending() {
        return Err(Error::input(format!("the game is over: it is {ending}")));
    }
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ game.turns().len() as u64);
    let (position, ranking) = (game.position(), database.rank(game, Detail::BEST)?);
    let natural = |rng: &mut Rng| {
        let mut turns = natural::turns(database, game, &ranking)?;
        Ok(take_any(rng, &mut turns).expect("nothing is missing"))
    };
    let (plies, lapses) = match (strength.habits(), ranking.missing()) {
        (Some((plies, _)), Some(_)) => {
            return Ok(by_sight(database, game, position.turns().collect(), plies, &mut rng)?);
        }
        (Some(habits), None) => habits,
        (None, None) => return natural(&mut rng),
        (None, Some(missing)) => {
            let needed = needed(database, missing);
            return Err(Error::input(format!("the reply is not covered: it needs {needed}")));
        }
    };

    let due = ranking.value().known().map(|value| value.without_limits().outcome());
    if rng.u16(..1000) < lapses {
        let turn = by_sight(database, game, position.turns().collect(), plies, &mut rng)?;
        let value = database.evaluate(&after(&position, turn))?.known();
        if value.is_some_and(|value| Some(position.across(turn, value.outcome())) < due) {
            return Ok(turn);
        }
    }
    // Only the perfect one knows which draws are traps.
    match due {
        Some(Outcome::Draw) => {
            Ok(by_sight(database, game, ranking.best().collect(), plies, &mut rng)?)
        }
        _ => natural(&mut rng),
    }
}

/// One of some legal turns, as a player chooses who looks so many plies ahead. Among those that gain a
/// stone soonest and lose one latest, it is the one that looks best of a few.
pub(crate) fn by_sight(
    database: &Database,
    game: &Game,
    mut turns: Vec<Turn>,
    plies: u32,
    rng: &mut Rng,
) -> Result<Turn, malom_db::Error> {
    let (position, mut sight) = (game.position(), Sight::new(database, game, STEPS));
    // A ranking's order of equal turns is not fixed.
    turns.sort_by_key(|turn| (turn.from(), turn.to(), turn.removal()));
    for side in [position.side_to_move(), !position.side_to_move()] {
        sight.prefer(Goal::a_gain(&position, side), &position, &mut turns, plies)?;
    }
    let few = (0..3.max(turns.len() / 3)).filter_map(|_| take_any(rng, &mut turns));
    Ok(few.max_by_key(|&turn| looks(&position, turn)).expect("there is a turn"))
}

/// Whether the opponent of the side to move takes that side's offer of a draw. It does unless it is
/// winning or, where no file tells, a stone ahead.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn accepts_a_draw(database: &Database, game: &Game) -> Result<bool, Error> {
    let (position, value) = (game.position(), database.evaluate_game(game)?);
    let opponent = !position.side_to_move();
    Ok(match value.known() {
        Some(value) => for_side(opponent, &position, value.outcome()) != Outcome::Win,
        None => lead(&position, opponent) <= 0,
    })
}

/// A seeded position of a sector that is worth playing for the side to move. It is a win that takes some
/// plies if the sector has one, or else any win, or else a draw in which most turns lose.
///
/// # Errors
///
/// If every game of the sector is over, or a file is damaged or cannot be read.
pub fn start(database: &Database, sector: Sector, seed: u64) -> Result<Answer<Position>, Error> {
    const DRAWS: usize = 300;
    if !database.covers(sector) {
        return Ok(Answer::NotCovered(sector));
    }
    let some = |outcome, distance, count| {
        let filter = Filter {
            sectors: vec![sector],
            outcomes: vec![outcome],
            distance,
            ..Filter::default()
        };
        let mut found = Vec::new();
        match sample(database, &filter, count, seed) {
            Ok(Answer::Known(search)) => {
                for batch in search.take(BATCHES_FOR_A_FIND as usize / 4) {
                    found.extend(batch?.into_iter().map(|(position, _)| position));
                }
            }
            // The sector has none.
            Ok(Answer::NotCovered(_)) | Err(Error::Input { .. }) => {}
            Err(damage) => return Err(damage),
        }
        found.retain(|position| position.outcome().is_none());
        Ok(found)
    };
    for distance in [Some(5..=u32::MAX), Some(2..=u32::MAX), None] {
        if let Some(&won) = some(Outcome::Win, distance, 1)?.first() {
            return Ok(Answer::Known(won));
        }
    }
    let mut sharpest = (0, None);
    for drawn in some(Outcome::Draw, None, DRAWS)? {
        let ranking = database.rank(&Game::new(drawn, malom_db::Limits::NONE), Detail::OUTCOMES)?;
        let outcomes = ranking.turns().iter().map(|it| it.value.known().map(Evaluation::outcome));
        let losing = outcomes.filter(|&outcome| outcome == Some(Outcome::Loss)).count();
        let danger = 1 + 1000 * losing / ranking.turns().len();
        if danger > sharpest.0 {
            sharpest = (danger, Some(drawn));
        }
    }
    let start = match sharpest.1 {
        Some(drawn) => Some(drawn),
        None => some(Outcome::Loss, None, DRAWS)?.pop(),
    };
    start.map(Answer::Known).ok_or_else(|| Error::input(format!("every game of {sector} is over")))
}
