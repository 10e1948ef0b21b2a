//! What the files and the rules tell, with no search, of which positions there can be.

use std::ops::RangeInclusive;

use malom_db::{Database, Evaluation, Outcome, Sector};

use crate::Error;

/// Where a move with no removal leads, unless every turn places a stone.
pub(crate) fn after_a_move(sector: Sector) -> Option<Sector> {
    let swapped = [sector.on_board(), sector.in_hand()].map(|[mover, other]| [other, mover]);
    sector.successors().find(|next| [next.on_board(), next.in_hand()] == swapped)
}

/// False if the sector's table has counted none.
pub(crate) fn may_have(
    database: &Database,
    sector: Sector,
    outcome: Outcome,
) -> Result<bool, Error> {
    let Some(table) = database.table(sector)?.known() else { return Ok(true) };
    let count = match outcome {
        Outcome::Win => table.counts().wins,
        Outcome::Draw => table.counts().draws,
        Outcome::Loss => table.counts().losses,
    };
    Ok(count > 0)
}

/// No win of the sector takes more plies to a placement or removal. None if no file tells.
pub(crate) fn longest_win(database: &Database, sector: Sector) -> Result<Option<u32>, Error> {
    if after_a_move(sector).is_none() {
        return Ok(Some(1));
    }
    if let Some(wins) = database.long_wins(sector)?.known() {
        return Ok(Some(wins.longest().unwrap_or(wins.longest_left_out())));
    }
    if sector != Sector::STANDARD_3V3 || !database.covers(sector) {
        return Ok(None);
    }
    // Here the next removal ends the game, so the sector file has the distances. It is small.
    let mut longest = None;
    for position in sector.shuffled_boards(sector.usual_mover(), 0) {
        let value = database.evaluate_with_distance(&position)?.known();
        let win = value.filter(|value| value.outcome() == Outcome::Win);
        longest = longest.max(win.and_then(Evaluation::to_removal));
    }
    Ok(longest)
}

/// The distances that one outcome can have in one sector.
struct Distances {
    longest: u32,
    /// Whether the loser flies. It then always has a move that closes no mill, so the next removal
    /// is the winner's: after an odd number of plies if the winner is to move, and else an even one.
    loser_flies: bool,
    outcome: Outcome,
}

impl Distances {
    /// A draw has those of its losing turns, by which a puzzle is measured.
    fn of(database: &Database, sector: Sector, outcome: Outcome) -> Result<Distances, Error> {
        let longest = match (outcome, after_a_move(sector)) {
            (_, None) => Some(1),
            (Outcome::Win, _) => longest_win(database, sector)?,
            (_, Some(next)) => longest_win(database, next)?.map(|plies| plies + 1),
        };
        let flies = |side: usize| sector.flying()[side] && sector.in_hand()[side] == 0;
        let loser_flies = match outcome {
            Outcome::Win => flies(1),
            Outcome::Loss => flies(0),
            Outcome::Draw => false,
        };
        Ok(Distances { longest: longest.unwrap_or(u32::MAX), loser_flies, outcome })
    }

    fn meet(&self, range: &RangeInclusive<u32>) -> bool {
        let is_won = self.outcome == Outcome::Win;
        let least = (*range.start()).max(u32::from(is_won));
        let mut shared = least..=self.longest.min(*range.end());
        shared.any(|plies| !self.loser_flies || (plies % 2 == 1) == is_won)
    }
}

/// Refuses a search for one of `outcomes` in `sectors` that can find nothing, and says why.
///
/// `distance` has the name by which the user gave it.
pub(crate) fn check(
    database: &Database,
    sectors: &[Sector],
    outcomes: &[Outcome],
    distance: Option<(&str, &RangeInclusive<u32>)>,
) -> Result<(), Error> {
    if sectors.is_empty() {
        return Err(Error::input("phase: none of those sectors belongs to it"));
    }
    let mut longest = None;
    for &sector in sectors {
        for &outcome in outcomes {
            if !may_have(database, sector, outcome)? {
                continue;
            }
            let Some((_, range)) = distance else { return Ok(()) };
            let distances = Distances::of(database, sector, outcome)?;
            if distances.meet(range) {
                return Ok(());
            }
            longest = longest.max(Some(distances.longest));
        }
    }
    let (Some((name, range)), Some(longest)) = (distance, longest) else {
        let outcomes = Vec::from_iter(outcomes.iter().map(Outcome::to_string)).join(" or ");
        return Err(Error::input(format!("outcome: those sectors have no {outcomes}")));
    };
    let cause = if range.is_empty() {
        "the least is more than the most".to_owned()
    } else if sectors.iter().all(|&sector| after_a_move(sector).is_none()) {
        "while stones are placed, it is always 1".to_owned()
    } else if *range.start() > longest {
        format!("no such position that is covered has one of more than {longest} plies")
    } else if *range.end() == 0 {
        "a win takes at least 1 ply".to_owned()
    } else {
        "where the loser flies, a win takes an odd number of plies, and a loss an even one"
            .to_owned()
    };
    Err(Error::input(format!("{name}: {cause}")))
}

/// What to try when a search for these outcomes at that distance has given up.
pub(crate) fn advice(outcomes: &[Outcome], distance: Option<&RangeInclusive<u32>>) -> &'static str {
    let only = distance.filter(|range| range.start() == range.end()).map(|range| *range.start());
    match (outcomes, only) {
        ([Outcome::Win], Some(plies)) if plies % 2 == 0 => {
            "a win takes an even number of plies only if the loser is forced to close a mill, so allow an odd one"
        }
        ([Outcome::Loss], Some(plies)) if plies % 2 == 1 => {
            "a loss takes an odd number of plies only if the loser is forced to close a mill, so allow an even one"
        }
        _ if distance.is_some() => "allow more distances, or name one small sector",
        _ => "allow more, or name one small sector",
    }
}
