//! Seeded samples of positions, from all that a database covers.

mod boards;
mod played;

use std::{collections::VecDeque, fmt, ops::RangeInclusive, str::FromStr};

use malom_db::{Answer, Database, Evaluation, Outcome, Position, Sector, Setup, Variant};
use serde::Serialize;

use self::{boards::Boards, played::Played};
use crate::{
    Error,
    opponent::Strength,
    possible,
    search::{Effort, Search, Try, Work},
    text::excerpt,
};

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// A side has stones in hand.
    Placing,
    /// Both hands are empty, and neither side flies.
    Moving,
    /// Both hands are empty, and a side flies.
    Flying,
}

impl Phase {
    /// That of a sector's positions.
    pub fn of(sector: Sector) -> Phase {
        match (sector.in_hand(), sector.flying().contains(&true)) {
            ([0, 0], true) => Phase::Flying,
            ([0, 0], false) => Phase::Moving,
            _ => Phase::Placing,
        }
    }

    /// A removal belongs to the phase of its mill. A game that is won on stones ends as a flying one.
    pub fn of_position(position: &Position) -> Phase {
        let settled = Position::new(Setup { removal_pending: false, ..position.setup() }).ok();
        settled.and_then(|position| position.sector()).map_or(Phase::Flying, Phase::of)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["placing", "moving", "flying"][*self as usize])
    }
}

impl FromStr for Phase {
    type Err = Error;

    fn from_str(text: &str) -> Result<Phase, Error> {
        match text.to_ascii_lowercase().as_str() {
            "placing" => Ok(Phase::Placing),
            "moving" => Ok(Phase::Moving),
            "flying" => Ok(Phase::Flying),
            _ => Err(Error::input(format!(
                "phase: {} is not placing, moving or flying",
                excerpt(text)
            ))),
        }
    }
}

/// Which positions to draw from. By default, all of the standard game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Their game, unless `sectors` names it.
    pub variant: Variant,
    /// Only these sectors, if there are any.
    pub sectors: Vec<Sector>,
    /// Only that part of the game.
    pub phase: Option<Phase>,
    /// Only these outcomes for the side to move, if there are any.
    pub outcomes: Vec<Outcome>,
    /// Only wins and losses with so many plies to the next placement or removal.
    pub distance: Option<RangeInclusive<u32>>,
    /// Whether the outcomes take turns, so that each is as common as the others.
    pub balanced: bool,
    /// Whose games they come from. Otherwise they are random boards.
    pub play: Option<Strength>,
}

impl Filter {
    /// From the best to the worst.
    pub(crate) fn allowed_outcomes(&self) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Win, Outcome::Draw, Outcome::Loss];
        outcomes.retain(|outcome| self.outcomes.is_empty() || self.outcomes.contains(outcome));
        outcomes
    }

    /// The covered sectors that it allows, or the first that it names and the database lacks.
    pub fn covered_sectors(&self, database: &Database) -> Answer<Vec<Sector>> {
        if let Some(&lacking) = self.sectors.iter().find(|&&sector| !database.covers(sector)) {
            return Answer::NotCovered(lacking);
        }
        let mut sectors = self.sectors.clone();
        if sectors.is_empty() {
            sectors = database.sectors_of(self.variant);
        }
        sectors.sort();
        sectors.dedup();
        let fits = |sector: &Sector| self.phase.is_none_or(|phase| phase == Phase::of(*sector));
        sectors.retain(fits);
        match Sector::all(self.variant).into_iter().find(fits) {
            Some(lacking) if sectors.is_empty() && self.sectors.is_empty() => {
                Answer::NotCovered(lacking)
            }
            _ => Answer::Known(sectors),
        }
    }
}

/// Draws `count` positions from those that fit the filter, each with its value. Random boards are drawn
/// evenly.
///
/// No two are turned or mirrored forms of each other. The same seed and files give the same ones. A
/// balanced sample ends when one of its outcomes runs out.
///
/// # Errors
///
/// If no position can fit, a file's header is damaged, or a distance is asked for and its file is
/// missing.
pub fn sample(
    database: &Database,
    filter: &Filter,
    count: usize,
    seed: u64,
) -> Result<Answer<Search<(Position, Evaluation)>>, Error> {
    let sectors = match filter.covered_sectors(database) {
        Answer::Known(sectors) => sectors,
        Answer::NotCovered(sector) => return Ok(Answer::NotCovered(sector)),
    };
    let distance = filter.distance.as_ref();
    let mut outcomes = filter.allowed_outcomes();
    outcomes.retain(|&outcome| distance.is_none() || outcome != Outcome::Draw);
    if outcomes.is_empty() {
        return Err(Error::input("distance: a draw has none"));
    }
    let classes = Vec::from_iter(outcomes.chunks(if filter.balanced { 1 } else { 3 }));
    for class in &classes {
        possible::check(database, &sectors, class, distance.map(|range| ("distance", range)))?;
    }
    let source = match filter.play {
        Some(strength) => Source::Played(Played::new(&sectors, strength, seed)?),
        None => Source::Boards(Boards::new(database, &sectors, &outcomes, distance, seed)?),
    };
    let mut draws = Draws {
        database: database.clone(),
        distance: distance.cloned(),
        source,
        drawn: VecDeque::new(),
        next_count: FIRST_DRAWS,
        classes: classes.iter().map(|outcomes| (outcomes.to_vec(), VecDeque::new())).collect(),
        wanted: count,
        found: 0,
    };
    let advice = possible::advice(&outcomes, distance);
    Ok(Answer::Known(Search::new(count, Effort::among(&sectors), advice, move |effort| {
        draws.next(effort)
    })))
}

const FIRST_DRAWS: usize = 16;

type Labelled = (Position, Evaluation);

enum Source {
    Boards(Boards),
    Played(Played),
}

/// Positions in a seeded order, and which of them fit.
struct Draws {
    database: Database,
    distance: Option<RangeInclusive<u32>>,
    source: Source,
    /// They have been looked up together, and are still to be tried.
    drawn: VecDeque<(Position, Answer<Evaluation>)>,
    /// It grows, so that a small sample is quick and a large one shares its work.
    next_count: usize,
    /// They take turns. Each has the outcomes that fit it, and those that have come before their turn.
    classes: Vec<(Vec<Outcome>, VecDeque<Labelled>)>,
    wanted: usize,
    found: usize,
}

impl Draws {
    fn next(&mut self, effort: &mut Effort) -> Result<Try<Labelled>, Error> {
        let turn = self.found % self.classes.len();
        if self.classes[turn].1.is_empty() {
            if self.drawn.is_empty() && !self.draw(effort)? {
                return Ok(Try::NoneLeft(match self.source {
                    Source::Played(_) => "the games give no others",
                    Source::Boards(_) if self.classes.len() > 1 => {
                        "one of the outcomes has no more"
                    }
                    Source::Boards(_) => "there are no more",
                }));
            }
            if let Some((position, Answer::Known(value))) = self.drawn.pop_front() {
                self.sort_in(position, value, effort)?;
            }
        }
        let found = self.classes[turn].1.pop_front();
        self.found += usize::from(found.is_some());
        Ok(found.map_or(Try::Misses, Try::Fits))
    }

    /// Returns whether the source had any left.
    fn draw(&mut self, effort: &mut Effort) -> Result<bool, Error> {
        // What is still wanted takes at least as many, and mostly no more than a few times that.
        let count = self
            .next_count
            .min(4 * (self.wanted - self.found).max(1024))
            .min(self.database.batch_size());
        self.next_count = 2 * count;
        let positions = match &mut self.source {
            Source::Boards(boards) => boards.next(count),
            Source::Played(games) => games.next(&self.database, effort)?,
        };
        let Some(mut positions) = positions else { return Ok(false) };

        // The list of long wins is cheaper to ask than a table that is not in the cache.
        let wants_wins =
            matches!(&self.classes[..], [(outcomes, _)] if outcomes == &[Outcome::Win]);
        if let Some(range) = self.distance.as_ref().filter(|_| wants_wins && effort.is_scattered())
        {
            let mut kept = Vec::new();
            for position in positions {
                effort.spend(Work::LongWin);
                kept.extend(
                    (!is_surely_shorter(&self.database, &position, *range.start())?)
                        .then_some(position),
                );
            }
            positions = kept;
        }
        let mut values = Vec::new();
        self.database.evaluate_batch(&positions, &mut values)?;
        self.drawn.extend(positions.into_iter().zip(values));
        Ok(true)
    }

    fn sort_in(
        &mut self,
        position: Position,
        mut value: Evaluation,
        effort: &mut Effort,
    ) -> Result<(), Error> {
        effort.spend(Work::Lookup);
        let most = (self.wanted - self.found).div_ceil(self.classes.len());
        let has_room = |(outcomes, waiting): &&mut (Vec<_>, VecDeque<_>)| {
            outcomes.contains(&value.outcome()) && waiting.len() < most
        };
        let Some((_, waiting)) = self.classes.iter_mut().find(has_room) else { return Ok(()) };
        if let Some(range) = &self.distance {
            effort.spend(Work::LongWin);
            if value.outcome() == Outcome::Win
                && is_surely_shorter(&self.database, &position, *range.start())?
            {
                return Ok(());
            }
            effort.spend(Work::Distance);
            value = self.database.evaluate_with_distance(&position)?.known().unwrap_or(value);
            if !value.to_removal().is_some_and(|plies| range.contains(&plies)) {
                return Ok(());
            }
        }
        waiting.push_back((position, value));
        Ok(())
    }
}

/// Unlike the generator's own choice, it is the same where `usize` has 32 bits, as in a browser.
pub(crate) fn take_any<T>(rng: &mut fastrand::Rng, items: &mut Vec<T>) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(rng.u64(..items.len() as u64) as usize))
}

/// Tells without a search that a win takes fewer than `least` plies.
fn is_surely_shorter(database: &Database, position: &Position, least: u32) -> Result<bool, Error> {
    let Some(wins) =
        position.sector().map(|it| database.long_wins(it)).transpose()?.and_then(Answer::known)
    else {
        return Ok(false);
    };
    Ok(wins.get(position)?.unwrap_or(wins.longest_left_out()) < least)
}
