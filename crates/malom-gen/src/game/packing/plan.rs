//! What a packed file will hold. The format allows other choices; these trade its size against the
//! time of a search, as docs/performance.md shows.

use std::{fmt, path::Path};

use malom_db::{
    Database, Options, Sector,
    tables::{
        OutcomeCounts, Table,
        layout::{Numbering, packed::StoredRows},
    },
};

use crate::{Error, ErrorKind, folder::table_of};

/// What a ladder answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Outcomes,
    Distances,
}

/// One ladder of the file. They are ordered as the file has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LadderId {
    pub(super) sector: Sector,
    pub(super) subject: Subject,
}

impl LadderId {
    /// Those of one family are alike enough to share a network.
    pub(super) fn family(self) -> u8 {
        match (self.subject, self.sector.on_board().iter().sum()) {
            (Subject::Distances, _) => 4,
            _ if self.sector.in_hand() != [0, 0] => 3,
            (_, ..=14_u8) => 0,
            (_, 15..=16) => 1,
            (_, 17..) => 2,
        }
    }

    pub(super) fn positions(self) -> u64 {
        Numbering::of(self.sector).count()
    }
}

impl fmt::Display for LadderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:?}", self.sector, self.subject)
    }
}

/// The longest win for which the file tells only that it is short, and the plies that a band spans.
/// The fewer turns there are, the deeper a search can go.
pub(super) fn short_and_band(winning: Sector) -> [u16; 2] {
    match winning.flying() {
        _ if winning.in_hand() != [0, 0] => [3, 2],
        [true, _] => [3, 2],
        [_, true] => [7, 4],
        _ if winning.on_board().iter().sum::<u8>() < 15 => [11, 8],
        _ => [15, 12],
    }
}

/// Whether a position is left out where a removal is as good as its outcome. What a removal is worth
/// under a ban takes more than the solver's planes of one stage.
pub(super) fn omits_removals(sector: Sector) -> bool {
    sector.in_hand() == [0, 0] && !sector.variant().switches().no_return
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Planned {
    pub(super) sector: Sector,
    pub(super) counts: OutcomeCounts,
    pub(super) rows: StoredRows,
    /// If the folder has the sector's distances: the most plies of a win that it does not list, and
    /// the most of any.
    pub(super) plies: Option<[u16; 2]>,
}

impl Planned {
    fn new(tables: &Database, sector: Sector) -> Result<Planned, Error> {
        let table = table_of(tables, sector)?;
        if let Some(file) = table.packed_file() {
            let cause = "it is packed already; packing takes the folder that `malom solve` writes";
            return Err(Error::new(ErrorKind::Unsupported, file, cause));
        }
        let wins = tables.long_wins(sector)?.known();
        let plies = wins.map(|wins| {
            let left_out = wins.longest_left_out();
            [left_out, wins.longest().unwrap_or(left_out)].map(|plies| plies as u16)
        });
        Ok(Planned { sector, counts: table.counts(), rows: stored_rows(sector, table), plies })
    }

    pub(super) fn ladders(&self) -> impl Iterator<Item = LadderId> + use<> {
        let outcomes = (self.rows != StoredRows::None).then_some(Subject::Outcomes);
        let (sector, distances) = (self.sector, self.plies.map(|_| Subject::Distances));
        outcomes.into_iter().chain(distances).map(move |subject| LadderId { sector, subject })
    }
}

fn stored_rows(sector: Sector, table: Table) -> StoredRows {
    const SMALL: u64 = 1_000_000;
    let ([own, others], in_hand) = (sector.on_board(), sector.in_hand().iter().sum());
    match in_hand {
        _ if !table.is_stored() => StoredRows::None,
        // Each slide leads from one half to the other.
        0 if own == others
            && sector.has_moves()
            && !sector.flying()[0]
            && sector.move_limit().is_none() =>
        {
            StoredRows::Even
        }
        _ if sector.has_moves() || table.positions() <= SMALL => StoredRows::All,
        // The last placements are the largest, and have the fewest empty squares to try. One layer
        // cuts the search through them short.
        1..=6_u8 | 8 | 9 => StoredRows::None,
        _ => StoredRows::All,
    }
}

/// Reads all that a packed file has of a sector.
pub(super) fn verify_checksums(packed: &Database, sector: Sector) -> Result<(), Error> {
    packed.table(sector)?.known().map(|table| table.verify_checksums()).transpose()?;
    packed.long_wins(sector)?.known().map(|wins| wins.verify_checksums()).transpose()?;
    Ok(())
}

/// Whether `file` is a sound packed file with just what the plan has.
pub(super) fn is_held_by(plan: &[Planned], file: &Path) -> bool {
    let is_held = || {
        let packed = Options::new().embedded_fallback(false).open_all([file]).ok()?;
        let held = |planned: &Planned| {
            let table = packed.table(planned.sector).ok()?.known()?;
            let wins = packed.long_wins(planned.sector).ok()?.known();
            verify_checksums(&packed, planned.sector).ok()?;
            (table.counts() == planned.counts && wins.is_some() == planned.plies.is_some())
                .then_some(())
        };
        plan.iter()
            .try_for_each(held)
            .filter(|()| packed.tables().eq(plan.iter().map(|it| it.sector)))
    };
    file.is_file() && is_held().is_some()
}

/// For these sectors and all that they lead to, in ascending order.
pub(super) fn plan(tables: &Database, sectors: &[Sector]) -> Result<Vec<Planned>, Error> {
    let refusal = |cause| Err(Error::new(ErrorKind::Unsupported, "sectors", cause));
    let Some(first) = sectors.first() else { return refusal("there is none to pack") };
    if sectors.iter().any(|sector| sector.variant() != first.variant()) {
        return refusal("a packed file holds one game");
    }
    let closed = Sector::reachable_from(sectors.iter().copied());
    closed.into_iter().map(|sector| Planned::new(tables, sector)).collect()
}
