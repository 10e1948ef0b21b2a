//! Seeded samples of positions, from all that a database covers.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use malom_db::{Answer, Database, Evaluation, Outcome, Position, Sector, Variant};

use crate::{Error, text::excerpt};

/// After so many boards in a row that do not fit, a search of a sample ends.
pub const MOST_MISSES: u32 = 5_000_000;
/// Working out a distance counts as so many misses.
const COST_OF_A_DISTANCE: u32 = 20;

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// A side has stones in hand.
    Placing,
    /// Both hands are empty, and both sides have more than three stones.
    Moving,
    /// Both hands are empty, and a side has three stones.
    Flying,
}

impl Phase {
    /// That of a sector's positions.
    pub fn of(sector: Sector) -> Phase {
        match (sector.in_hand(), sector.on_board().contains(&3)) {
            ([0, 0], true) => Phase::Flying,
            ([0, 0], false) => Phase::Moving,
            _ => Phase::Placing,
        }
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
    /// The covered sectors that it allows, or the first that it names and the database lacks.
    pub fn covered_sectors(&self, database: &Database) -> Answer<Vec<Sector>> {
        if let Some(&lacking) = self.sectors.iter().find(|&&sector| !database.covers(sector)) {
            return Answer::NotCovered(lacking);
        }
        let mut sectors = self.sectors.clone();
        if sectors.is_empty() {
            sectors.extend(
                database
                    .sectors()
                    .chain(database.tables())
                    .filter(|it| it.variant() == self.variant),
            );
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

/// Draws evenly from the positions that fit a [`Filter`], and yields each with its value.
///
/// No two are turned or mirrored forms of each other. The same seed and files give the same ones.
/// It ends when they run out, after [`MOST_MISSES`], or after an error. A balanced one ends when one
/// of its outcomes does.
pub struct Sample {
    database: Database,
    distance: Option<RangeInclusive<u32>>,
    /// They take turns.
    classes: Vec<Class>,
    drawn: usize,
    rng: fastrand::Rng,
}

impl Sample {
    /// Nothing is drawn yet.
    ///
    /// # Errors
    ///
    /// If a file's header is damaged, or a distance is asked for and its file is missing.
    pub fn new(database: &Database, filter: &Filter, seed: u64) -> Result<Answer<Sample>, Error> {
        let sectors = match filter.covered_sectors(database) {
            Answer::Known(sectors) => sectors,
            Answer::NotCovered(sector) => return Ok(Answer::NotCovered(sector)),
        };
        let is_wanted = |it: &Outcome| {
            (filter.outcomes.is_empty() || filter.outcomes.contains(it))
                && (filter.distance.is_none() || *it != Outcome::Draw)
        };
        let wanted = Vec::from_iter(
            [Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter().filter(is_wanted),
        );
        let (mut classes, mut rng) = (Vec::new(), fastrand::Rng::with_seed(seed));
        for outcomes in wanted.chunks(if filter.balanced { 1 } else { 3 }) {
            let mut urns = Vec::new();
            for &sector in &sectors {
                if may_have(database, sector, outcomes, filter.distance.as_ref())? {
                    let boards =
                        Box::new(sector.shuffled_boards(sector.usual_mover(), rng.u64(..)));
                    urns.push(Urn { boards, left: sector.size() });
                }
            }
            classes.push(Class { outcomes: outcomes.to_vec(), urns });
        }
        Ok(Answer::Known(Sample {
            database: database.clone(),
            distance: filter.distance.clone(),
            classes,
            drawn: 0,
            rng,
        }))
    }

    fn draw(&mut self) -> Result<Option<(Position, Evaluation)>, Error> {
        let Some(turn) = self.drawn.checked_rem(self.classes.len()) else { return Ok(None) };
        let (Class { outcomes, urns }, database, mut misses) =
            (&mut self.classes[turn], &self.database, 0);
        while misses < MOST_MISSES
            && let Some(place) = by_weight(&mut self.rng, urns.iter().map(|urn| urn.left))
        {
            let Some(position) = urns[place].boards.next() else {
                urns.remove(place);
                continue;
            };
            (urns[place].left, misses) = ((urns[place].left - 1).max(1), misses + 1);
            let Some(value) =
                database.evaluate(&position)?.known().filter(|it| outcomes.contains(&it.outcome()))
            else {
                continue;
            };
            let Some(range) = &self.distance else { return Ok(Some((position, value))) };
            if value.outcome() == Outcome::Win
                && is_surely_shorter(database, &position, *range.start())?
            {
                continue;
            }
            misses += COST_OF_A_DISTANCE;
            let value = database.evaluate_with_distance(&position)?.known().unwrap_or(value);
            if value.to_removal().is_some_and(|plies| range.contains(&plies)) {
                return Ok(Some((position, value)));
            }
        }
        Ok(None)
    }
}

/// The place of one of the weights, each as likely as it is heavy.
pub(crate) fn by_weight(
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

/// Where a move with no removal leads, unless every turn places a stone.
pub(crate) fn after_a_move(sector: Sector) -> Option<Sector> {
    let swapped = [sector.on_board(), sector.in_hand()].map(|[mover, other]| [other, mover]);
    sector.successors().find(|next| [next.on_board(), next.in_hand()] == swapped)
}

/// A table's counts and a file's longest win rule out whole sectors.
fn may_have(
    database: &Database,
    sector: Sector,
    outcomes: &[Outcome],
    distance: Option<&RangeInclusive<u32>>,
) -> Result<bool, Error> {
    if let Some(counts) = database.table(sector)?.known().map(|table| table.counts()) {
        let count = |outcome: &Outcome| {
            [counts.losses, counts.draws, counts.wins][(*outcome as i8 + 1) as usize]
        };
        if outcomes.iter().map(count).sum::<u64>() == 0 {
            return Ok(false);
        }
    }
    let Some(range) = distance else { return Ok(true) };
    let Some(other) = after_a_move(sector) else { return Ok(range.contains(&1)) };
    let mut longest = 0;
    for side in [other, sector] {
        longest = longest.max(match database.long_wins(side)?.known() {
            Some(wins) => wins.longest().unwrap_or(wins.longest_left_out()) + 1,
            None if after_a_move(side).is_none() => 2,
            None if side == Sector::STANDARD_3V3 && database.contains(side) => u32::MAX,
            None => {
                return Err(Error::input(format!(
                    "distance: it takes {}, which is missing",
                    side.distances_name()
                )));
            }
        });
    }
    Ok(!range.is_empty() && *range.start() <= longest)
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

impl Iterator for Sample {
    type Item = Result<(Position, Evaluation), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let drawn = self.draw().transpose();
        self.drawn += 1;
        if !matches!(drawn, Some(Ok(_))) {
            self.classes.clear();
        }
        drawn
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sample").field("drawn", &self.drawn).finish_non_exhaustive()
    }
}
