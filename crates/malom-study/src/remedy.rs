//! What the user can do about data that is missing.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use malom_db::{Database, Missing, Sector, Variant};

use crate::text::printable;

/// The command that solves a game into the database's first folder, in backquotes.
pub fn solve_command(database: &Database, variant: Variant) -> String {
    let mut command = "malom solve".to_owned();
    if variant != Variant::Standard {
        command += &format!(" --variant {variant}");
    }
    if let Some(folder) = database.folders().first() {
        let folder = printable(&folder.to_string_lossy());
        // Only a path with a NUL has no quoted form, and that is not printable.
        command += &format!(" --out {}", shlex::try_quote(&folder).unwrap_or_default());
    }
    match (database.folders(), database.packed_files()) {
        ([], [_, ..]) => format!("`{command}`, with its folder opened beside the packed file,"),
        _ => format!("`{command}`"),
    }
}

/// How to get a missing sector, if the solver can make it.
pub fn remedy(database: &Database, sector: Sector) -> Option<String> {
    // A list of positions may ask for each of its lines.
    static SOLVABLE: Mutex<BTreeMap<Variant, Vec<Sector>>> = Mutex::new(BTreeMap::new());
    let mut solvable = SOLVABLE.lock().unwrap_or_else(PoisonError::into_inner);
    let sectors = solvable.entry(sector.variant()).or_insert_with(|| Sector::all(sector.variant()));
    let command = || format!("{} would cover it", solve_command(database, sector.variant()));
    sectors.binary_search(&sector).is_ok().then(command)
}

/// The same to follow other words, or else nothing.
pub fn remedy_in_brackets(database: &Database, sector: Sector) -> String {
    remedy(database, sector).map_or(String::new(), |remedy| format!(" ({remedy})"))
}

/// How to get missing distances.
pub fn add_distances(database: &Database, variant: Variant) -> String {
    format!("{} would add the distances", solve_command(database, variant))
}

/// What is missing, and how to get it.
pub fn needed(database: &Database, missing: Missing) -> String {
    match missing {
        Missing::Outcomes(sector) => {
            format!("sector {sector}{}", remedy_in_brackets(database, sector))
        }
        Missing::Distances(sector) => {
            format!("{} ({})", missing.file_name(), add_distances(database, sector.variant()))
        }
    }
}
