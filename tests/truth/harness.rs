//! The differential harness: it passes the port, and finds planted faults.

use std::collections::{HashMap, HashSet};

use malom_db::{
    Database, Outcome, Position, Sector, Setup, Variant,
    differential::{Boards, Claim, Disagreement, Failure, compare},
    raw::{self, Entry},
};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, port, reference, sector, secval};

const SAMPLE: Boards = Boards::Sample { count: 3000, seed: 1 };

fn port_3v3() -> port::PortSector {
    let values = secval(Variant::Standard, &[(Sector::STANDARD_3V3, 0)]);
    port::open(Sector::STANDARD_3V3, values.as_bytes(), ASSET_3V3.to_vec()).unwrap()
}

/// The fault must show in every mode, at a position that reads back from the message.
#[track_caller]
fn caught(
    database: &Database,
    sector: Sector,
    reader: impl Fn(&Position) -> Claim,
) -> Disagreement {
    let [_, _, found] = [Boards::Entries, Boards::All, SAMPLE].map(|boards| {
        match compare(database, sector, boards, &reader) {
            Err(Failure::Disagreement(found)) => found,
            other => panic!("{boards:?}: {other:?}"),
        }
    });
    let message = found.to_string();
    assert_eq!(
        Position::parse(sector.variant(), message.split('"').nth(1).unwrap()).unwrap(),
        found.position
    );
    found
}

#[test]
fn the_port_agrees_on_every_entry_of_3v3() {
    let port = port_3v3();
    let agreed = compare(&Database::embedded(), Sector::STANDARD_3V3, Boards::Entries, |at| {
        port::claim(&port, at)
    });
    assert_eq!(agreed.unwrap(), 2 * 210_140);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_port_agrees_on_every_entry_of_the_official_files() {
    let (database, mut agreed) = (reference::database(), 0);
    let read = |name: String| std::fs::read(reference::path("malom").join(name)).unwrap();
    for sector in database.sectors() {
        let port = port::open(
            sector,
            &read(format!("{}.secval", sector.variant())),
            read(sector.file_name()),
        )
        .unwrap();
        agreed += compare(&database, sector, Boards::Entries, |at| port::claim(&port, at)).unwrap();
    }
    assert_eq!(agreed, 2 * 5_746_675);
}

#[test]
fn a_missing_sector_value_is_caught() {
    let (sector, folder) =
        (sector("lask_1_1_9_8"), Folder::with_values(&[(sector("lask_1_1_9_8"), 13)]));
    folder.add(&SectorFile::new(sector).with_redirects());
    let database = Database::open(folder.path()).unwrap();
    let found = caught(&database, sector, |at| {
        Claim::new().grade(raw::keys(&database, at).unwrap().known().unwrap().key1)
    });
    assert_eq!((found.field, &*found.ours, &*found.theirs), ("grade", "13", "0"));
    assert!(found.to_string().contains("malom probe --variant lask"));
}

#[test]
fn a_skipped_redirect_is_caught() {
    let database = Database::embedded();
    let entries = raw::entries(&database, Sector::STANDARD_3V3).known().unwrap();
    let stored: HashMap<_, _> =
        entries.map(|entry| entry.map(|(at, entry)| (port::masks(&at), entry)).unwrap()).collect();
    assert_eq!(stored.values().filter(|entry| matches!(entry, Entry::Redirect(_))).count(), 40_514);
    let found = caught(&database, Sector::STANDARD_3V3, |at| {
        match raw::images(at)
            .iter()
            .rev()
            .find_map(|image| stored.get(&port::masks(image)))
            .unwrap()
        {
            Entry::Keys(keys) => Claim::new().keys(keys.key1, keys.key2),
            Entry::Redirect(operation) => Claim::new().keys(0, -1 - *operation as i32),
        }
    });
    assert!(found.field == "keys" && found.theirs.starts_with("(0, -"), "{found}");
}

#[test]
fn a_swapped_side_is_caught() {
    let port = port_3v3();
    let as_if_white = |at: &Position| {
        Position::new(Setup { side_to_move: Default::default(), ..at.setup() }).unwrap()
    };
    let found = caught(&Database::embedded(), Sector::STANDARD_3V3, |at| {
        port::claim(&port, &as_if_white(at))
    });
    assert_ne!(found.position, as_if_white(&found.position));
}

#[test]
fn a_distance_one_off_and_a_silent_reader_are_caught() {
    let database = Database::embedded();
    let plies = |at: &Position| database.probe(at).unwrap().known().unwrap().plies();
    let found = caught(&database, Sector::STANDARD_3V3, |at| {
        Claim::new().plies(plies(at).map(|plies| plies + 1))
    });
    assert_eq!(found.field, "plies");
    assert_eq!(caught(&database, Sector::STANDARD_3V3, |_| Claim::new()).field, "answer");
}

#[test]
fn a_sector_that_we_lack_does_not_pass() {
    let result = compare(&Database::embedded(), sector("std_3_4_0_0"), SAMPLE, |_| Claim::new());
    assert_eq!(result.unwrap_err().to_string(), "not covered: needs sector std_3_4_0_0");
}

/// The positions that the harness asks about, in a sector that is all draws.
fn asked(sector: Sector, boards: Boards) -> Vec<Position> {
    let folder = Folder::with_values(&[(sector, 0)]);
    folder.add(&SectorFile::new(sector));
    let (database, mut asked) =
        (malom_db::Options::new().memory_limit(0).open_all([folder.path()]).unwrap(), Vec::new());
    let reader = |at: &Position| {
        asked.push(*at);
        Claim::new().outcome(Outcome::Draw)
    };
    compare(&database, sector, boards, reader).unwrap();
    asked
}

#[test]
fn all_boards_means_all() {
    let positions: HashSet<_> = asked(sector("std_2_1_7_7"), Boards::All).into_iter().collect();
    assert_eq!(positions.len(), 276 * 22 * 2);
}
