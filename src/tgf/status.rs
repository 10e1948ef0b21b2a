//! How much of a game an oracle has, and how large the rest is.

use crate::{
    database::{Database, Missing},
    game::{Sector, Variant},
    search::Objection,
};

/// A line for each sector of the standard game, in ascending order, with the bytes of its table and
/// then of its distances. The solver always writes the same files, and its tests hold these sizes.
const SIZES: &str = include_str!("sizes.txt");

/// What an [`Oracle`](super::Oracle) can answer under some rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The option that rules out the placing phase, or every position. The sectors that it rules
    /// out are in neither list.
    pub objection: Option<Objection>,
    /// The sectors whose outcomes it has.
    pub covered: Vec<Sector>,
    /// The files that it lacks, to play all of the game perfectly.
    pub missing: Vec<Missing>,
    /// Their size, which is known for the files of Nine Men's Morris.
    pub missing_bytes: Option<u64>,
    /// The command that makes them, such as `malom solve --variant twelve`, if any are missing.
    pub command: Option<String>,
}

impl Status {
    pub(super) fn of(
        database: &Database,
        game: Variant,
        sectors: impl Iterator<Item = Sector>,
        objection: Option<Objection>,
    ) -> Status {
        let (mut covered, mut missing) = (Vec::new(), Vec::new());
        for sector in sectors {
            match database.covers(sector) {
                true => covered.push(sector),
                false => missing.push(Missing::Outcomes(sector)),
            }
            // A sector file has the plies to the end, which show progress as well.
            let shows_progress =
                database.store.tables.has_distances(sector) || database.has_sector_file(sector);
            if sector.has_moves() && !shows_progress {
                missing.push(Missing::Distances(sector));
            }
        }
        let (sectors, lines) = (Sector::all(Variant::Standard), Vec::from_iter(SIZES.lines()));
        let bytes = |file: &Missing| {
            let line = lines[sectors.binary_search(&file.sector()).ok()?];
            let column = usize::from(matches!(file, Missing::Distances(_)));
            line.split(' ').nth(column)?.parse::<u64>().ok()
        };
        let command = (!missing.is_empty()).then(|| format!("malom solve --variant {game}"));
        Status {
            objection,
            covered,
            command,
            missing_bytes: missing.iter().map(bytes).sum(),
            missing,
        }
    }
}
