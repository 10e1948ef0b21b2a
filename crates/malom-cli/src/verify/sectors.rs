//! Checks every entry of sector files.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
};

use malom_db::{Answer, Database, Sector, Verified, raw};
use malom_gen::check_official;

use super::report::{Findings, totals};

/// Returns the closing lines.
pub fn check(
    database: &Database,
    files: &[Sector],
    report: &mut Findings,
) -> io::Result<Vec<String>> {
    let size = |sector: &Sector| u64::from(raw::Index::new(*sector).entries());
    report.begin(files.iter().map(size).sum());
    // Where an entry and its turns disagree, only the sums can tell which file is at fault.
    let (mut official, mut unofficial) = (BTreeSet::new(), BTreeMap::new());
    for sector in BTreeSet::from_iter(files.iter().flat_map(|it| it.successors().chain([*it]))) {
        match check_official(database, sector) {
            Ok(is_known) => official.extend(is_known.then_some(sector)),
            Err(error) => _ = unofficial.insert(sector, error),
        }
    }
    let (mut sound, mut partly) = (0, 0);
    for sector in files {
        report.bar.set_message(sector.to_string());
        let (name, end) = (sector.file_name(), report.bar.position() + size(sector));
        let successors_at_fault = sector.successors().any(|next| unofficial.contains_key(&next));
        match database.verify(*sector, .., |done| report.bar.inc(done.into())).map(Answer::known) {
            // The entry that disagrees with its turns is named too, if there is one.
            checked if unofficial.contains_key(sector) => {
                let entry =
                    checked.err().map_or(String::new(), |error| format!("; {}", error.reason()));
                report.fail(format!("{}{entry}", unofficial[sector]))?;
            }
            Err(_) if successors_at_fault && official.contains(sector) => {
                sound += 1;
                report.say(format!("ok     {name}: it has the official SHA-256"))?;
            }
            Ok(Some(Verified { unproven: 0, .. })) => {
                sound += 1;
                report.say(format!("ok     {name}"))?;
            }
            Ok(Some(Verified { entries, unproven, lacking, .. })) => {
                partly += 1;
                let need = if lacking.is_empty() {
                    "damaged entries".to_owned()
                } else {
                    names(&lacking).join(" ")
                };
                report.say(format!(
                    "partly {name}: {unproven} of {entries} entries are not proven, for their turns lead to {need}"
                ))?;
            }
            Ok(None) => unreachable!("the sector was listed from this folder"),
            Err(error) => report.fail(error.to_string())?,
        }
        report.bar.set_position(end);
    }
    for (_, error) in unofficial.iter().filter(|(sector, _)| !files.contains(sector)) {
        report.fail(error.to_string())?;
    }
    let mut missing = Sector::reachable_from(files.iter().copied());
    missing.retain(|sector| !raw::has_file(database, *sector));
    Ok(totals("sectors", [files.len(), sound, partly], names(&missing)))
}

fn names(sectors: &[Sector]) -> Vec<String> {
    sectors.iter().map(|sector| sector.file_name()).collect()
}
