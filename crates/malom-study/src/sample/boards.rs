//! Random boards, drawn evenly from some sectors, and none twice.

use std::ops::RangeInclusive;

use malom_db::{Database, Outcome, Position, Sector};

use crate::{
    Error,
    possible::{self, after_a_move},
};

/// The boards of one sector that are still to be drawn.
struct Urn {
    boards: Box<dyn Iterator<Item = Position> + Send + Sync>,
    left: u64,
}

pub(super) struct Boards {
    urns: Vec<Urn>,
    /// The sum of what they have left.
    total: u64,
    rng: fastrand::Rng,
}

impl Boards {
    pub(super) fn new(
        database: &Database,
        sectors: &[Sector],
        outcomes: &[Outcome],
        distance: Option<&RangeInclusive<u32>>,
        seed: u64,
    ) -> Result<Boards, Error> {
        let (mut urns, mut rng) = (Vec::new(), fastrand::Rng::with_seed(seed));
        for &sector in sectors {
            if needs_an_urn(database, sector, outcomes, distance)? {
                let boards = sector.shuffled_boards(sector.usual_mover(), rng.u64(..));
                urns.push(Urn { boards: Box::new(boards), left: sector.size() });
            }
        }
        Ok(Boards { total: urns.iter().map(|urn| urn.left).sum(), urns, rng })
    }

    /// Up to so many, or none once all are drawn.
    pub(super) fn next(&mut self, count: usize) -> Option<Vec<Position>> {
        Some(Vec::from_iter((0..count).map_while(|_| self.draw())))
            .filter(|drawn| !drawn.is_empty())
    }

    fn draw(&mut self) -> Option<Position> {
        while self.total > 0 {
            let mut ticket = self.rng.u64(..self.total);
            let is_drawn =
                |urn: &Urn| ticket.checked_sub(urn.left).map(|rest| ticket = rest).is_none();
            let place = self.urns.iter().position(is_drawn)?;
            let urn = &mut self.urns[place];
            if let Some(position) = urn.boards.next() {
                // The size is an estimate, and an urn of no weight would never be emptied.
                let taken = u64::from(urn.left > 1);
                (urn.left, self.total) = (urn.left - taken, self.total - taken);
                return Some(position);
            }
            self.total -= self.urns.remove(place).left;
        }
        None
    }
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
