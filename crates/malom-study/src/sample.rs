//! Seeded samples of positions, from all that a database covers.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use malom_db::{Answer, Database, Evaluation, Outcome, Position, Sector, Setup, Variant};
use serde::Serialize;

use crate::{
    Error,
    possible::{self, after_a_move},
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

/// The boards of one sector that are still to be tried.
struct Urn {
    boards: Box<dyn Iterator<Item = Position> + Send + Sync>,
    left: u64,
}

/// The urns for some outcomes.
struct Class {
    outcomes: Vec<Outcome>,
    urns: Vec<Urn>,
}

impl Class {
    fn draw(&mut self, rng: &mut fastrand::Rng) -> Option<Position> {
        loop {
            let place = by_weight(rng, self.urns.iter().map(|urn| urn.left))?;
            let urn = &mut self.urns[place];
            if let Some(position) = urn.boards.next() {
                // The size is an estimate, and an urn of no weight would never be emptied.
                urn.left = (urn.left - 1).max(1);
                return Some(position);
            }
            self.urns.remove(place);
        }
    }
}

/// Draws `count` positions evenly from those that fit the filter, each with its value.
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
    let mut draws = Draws::new(database, &sectors, &classes, distance, seed)?;
    let advice = possible::advice(&outcomes, distance);
    Ok(Answer::Known(Search::new(count, Effort::among(&sectors), advice, move |effort| {
        draws.next(effort)
    })))
}

/// The positions of some sectors in a seeded order, and which of them fit.
struct Draws {
    database: Database,
    distance: Option<RangeInclusive<u32>>,
    /// They take turns.
    classes: Vec<Class>,
    found: usize,
    rng: fastrand::Rng,
}

impl Draws {
    /// Each of `classes` has the outcomes that fit in its turn.
    fn new(
        database: &Database,
        sectors: &[Sector],
        classes: &[&[Outcome]],
        distance: Option<&RangeInclusive<u32>>,
        seed: u64,
    ) -> Result<Draws, Error> {
        let mut draws = Draws {
            database: database.clone(),
            distance: distance.cloned(),
            classes: Vec::new(),
            found: 0,
            rng: fastrand::Rng::with_seed(seed),
        };
        for outcomes in classes {
            let mut urns = Vec::new();
            for &sector in sectors {
                if needs_an_urn(database, sector, outcomes, distance)? {
                    let boards = sector.shuffled_boards(sector.usual_mover(), draws.rng.u64(..));
                    urns.push(Urn { boards: Box::new(boards), left: sector.size() });
                }
            }
            draws.classes.push(Class { outcomes: outcomes.to_vec(), urns });
        }
        Ok(draws)
    }

    fn next(&mut self, effort: &mut Effort) -> Result<Try<(Position, Evaluation)>, Error> {
        let (turn, is_balanced) = (self.found % self.classes.len(), self.classes.len() > 1);
        let class = &mut self.classes[turn];
        let Some(position) = class.draw(&mut self.rng) else {
            let cause =
                if is_balanced { "one of the outcomes has no more" } else { "there are no more" };
            return Ok(Try::NoneLeft(cause));
        };
        let is_no_long_win = |effort: &mut Effort| {
            let Some(range) = &self.distance else { return Ok(false) };
            effort.spend(Work::LongWin);
            is_surely_shorter(&self.database, &position, *range.start())
        };
        // The list of long wins is cheaper to ask than a table that is not in the cache.
        let asks_list_first = class.outcomes == [Outcome::Win] && effort.is_scattered();
        if asks_list_first && is_no_long_win(effort)? {
            return Ok(Try::Misses);
        }
        effort.spend(Work::Lookup);
        let Some(mut value) = self.database.evaluate(&position)?.known() else {
            return Ok(Try::Misses);
        };
        if !class.outcomes.contains(&value.outcome()) {
            return Ok(Try::Misses);
        }
        if let Some(range) = &self.distance {
            if !asks_list_first && value.outcome() == Outcome::Win && is_no_long_win(effort)? {
                return Ok(Try::Misses);
            }
            effort.spend(Work::Distance);
            value = self.database.evaluate_with_distance(&position)?.known().unwrap_or(value);
            if !value.to_removal().is_some_and(|plies| range.contains(&plies)) {
                return Ok(Try::Misses);
            }
        }
        self.found += 1;
        Ok(Try::Fits((position, value)))
    }
}

/// The place of one of the weights, each as likely as it is heavy.
fn by_weight(
    rng: &mut fastrand::Rng,
    mut weights: impl Iterator<Item = u64> + Clone,
) -> Option<usize> {
    let total = Some(weights.clone().sum::<u64>()).filter(|&it| it > 0)?;
    let mut ticket = rng.u64(..total);
    weights.position(|weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none())
}

/// Unlike the generator's own choice, it is the same where `usize` has 32 bits, as in a browser.
pub(crate) fn take_any<T>(rng: &mut fastrand::Rng, items: &mut Vec<T>) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(rng.u64(..items.len() as u64) as usize))
}

/// A table's counts and a file's longest win rule out whole sectors. Each urn takes a number from the
/// seed, so a sharper test here would change the sample that a seed gives.
fn needs_an_urn(
    database: &Database,
    sector: Sector,
    outcomes: &[Outcome],
    distance: Option<&RangeInclusive<u32>>,
) -> Result<bool, Error> {
    let mut has_one = false;
    for &outcome in outcomes {
        has_one |= possible::may_have(database, sector, outcome)?;
    }
    let Some(range) = distance.filter(|_| has_one) else { return Ok(has_one) };
    let Some(other) = after_a_move(sector) else { return Ok(range.contains(&1)) };
    let mut longest = 0;
    for side in [other, sector] {
        let Some(plies) = possible::longest_win(database, side)? else {
            let name = side.distances_name();
            return Err(Error::input(format!("distance: it takes {name}, which is missing")));
        };
        longest = longest.max(plies + 1);
    }
    Ok(*range.start() <= longest)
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
