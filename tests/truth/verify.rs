//! `Database::verify`.

use std::{
    fs,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use fastrand::Rng;
use malom_db::{Answer, Database, Error, ErrorKind, Options, Sector, Verified, raw};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, position, reference, sector, secval};

type Files = Vec<(String, Vec<u8>)>;

fn verify(database: &Database, sector: Sector) -> Result<Verified, Error> {
    database.verify(sector, .., |_| {}).map(|answer| answer.known().unwrap())
}

fn files_3v3() -> Files {
    let values = secval(Sector::STANDARD_3V3.variant(), &[(Sector::STANDARD_3V3, 0)]);
    vec![
        ("std.secval".to_owned(), values.into()),
        ("std_3_3_0_0.sec2".to_owned(), ASSET_3V3.to_vec()),
    ]
}

/// How many of 1,000 changes to one byte of an entry are found at that very entry.
fn changes_caught(files: &Files, sectors: &[Sector]) -> usize {
    let mut rng = Rng::with_seed(1);
    let indexes: Vec<_> = sectors.iter().map(|sector| raw::Index::new(*sector)).collect();
    let is_caught = |round: &usize| {
        let (sector, index) = (sectors[round % sectors.len()], &indexes[round % sectors.len()]);
        let (entry, mut files) = (rng.u32(..index.entries()), files.clone());
        let (_, bytes) = files.iter_mut().find(|(name, _)| *name == sector.file_name()).unwrap();
        bytes[64 + 3 * entry as usize + rng.usize(..3)] ^= rng.u8(1..);
        // A run over the whole sector makes this same check of the entry, and takes far longer.
        let result = Database::from_bytes(files).unwrap().verify(sector, entry..=entry, |_| {});
        let named =
            format!("{}: the entry for \"{}\"", sector.file_name(), index.position(entry).unwrap());
        result.is_err_and(|error| error.to_string().starts_with(&named))
    };
    (0..1000).filter(is_caught).count()
}

#[test]
fn the_embedded_sector_is_proven_whole() {
    let (database, done) = (Database::embedded(), AtomicU32::new(0));
    let verified =
        database.verify(Sector::STANDARD_3V3, .., |entries| _ = done.fetch_add(entries, Relaxed));
    let Verified { entries, unproven, lacking, .. } = verified.unwrap().known().unwrap();
    assert_eq!((entries, unproven, lacking, done.into_inner()), (210_140, 0, vec![], 210_140));
    assert_eq!(
        database.verify(sector("std_3_4_0_0"), .., |_| {}).unwrap(),
        Answer::NotCovered(sector("std_3_4_0_0"))
    );
    assert_eq!(
        database.verify(Sector::STANDARD_3V3, u32::MAX.., |_| {}).unwrap().known().unwrap().entries,
        0
    );
}

#[test]
fn every_changed_byte_of_3v3_is_caught() {
    assert_eq!(changes_caught(&files_3v3(), &[Sector::STANDARD_3V3]), 1000);
}

#[test]
fn the_first_bad_entry_is_named_in_memory_and_on_disk() {
    let index = raw::Index::new(Sector::STANDARD_3V3);
    let redirects = || (5000..).filter(|&entry| index.redirect(entry).is_some());
    let (first, later) =
        (redirects().next().unwrap(), redirects().find(|&entry| entry > 8192).unwrap());
    let (folder, mut files) = (Folder::empty(), files_3v3());
    for entry in [first, later] {
        files[1].1[64 + 3 * entry as usize + 1] ^= 0x10;
    }
    files.iter().for_each(|(name, bytes)| _ = folder.write(name, bytes));
    for options in [Options::new(), Options::new().memory_limit(0)] {
        let error = options
            .open_all([folder.path()])
            .unwrap()
            .verify(Sector::STANDARD_3V3, 4000..9000, |_| {})
            .unwrap_err();
        let expected =
            format!("\"{}\" should be a redirect by symmetry", index.position(first).unwrap());
        assert!(
            error.kind() == ErrorKind::Damaged && error.to_string().contains(&expected),
            "{error}"
        );
    }
}

/// The start, whose 24 placements all keep the value. `level` is the next sector's value.
fn opening(level: i32, counter: i32) -> Folder {
    let (start, next) = (sector("std_0_0_9_9"), sector("std_0_1_9_8"));
    let folder = Folder::with_values(&[(start, 10), (next, level)]);
    folder.add(SectorFile::new(start).set(0, 0, counter));
    folder.add(&SectorFile::new(next).with_redirects());
    folder
}

#[test]
fn a_secval_that_contradicts_its_sectors_is_caught() {
    let check =
        |folder: Folder| verify(&Database::open(folder.path()).unwrap(), sector("std_0_0_9_9"));
    assert_eq!(check(opening(-10, 4)).unwrap().unproven, 0);
    for level in [-11, -9] {
        assert!(
            check(opening(level, 4))
                .unwrap_err()
                .to_string()
                .contains("does not follow from its best turn")
        );
    }
    assert!(check(opening(-10, 5)).unwrap_err().to_string().contains("its counter is 5, not 4"));
}

#[test]
fn what_cannot_be_checked_is_said() {
    let (start, next, folder) = (sector("std_0_0_9_9"), sector("std_0_1_9_8"), opening(-10, 4));
    let database = Database::open(folder.path()).unwrap();
    let partly = verify(&database, next).unwrap();
    assert_eq!(
        (partly.entries, partly.unproven, partly.lacking),
        (24, 4, vec![sector("std_1_1_8_8")])
    );
    assert_eq!(
        Database::embedded().missing_from([sector("std_4_4_0_0")]),
        ["std_3_4_0_0", "std_4_3_0_0", "std_4_4_0_0"].map(sector)
    );

    folder.write(&next.file_name(), "<html>");
    assert!(verify(&database, next).unwrap_err().to_string().contains("HTML"));
    assert_eq!(verify(&database, start).unwrap().lacking, [next]);
}

#[test]
fn a_blocked_position_and_a_covered_turn_are_checked_without_the_next_sector() {
    for (text, name, key1, cause) in [
        ("a4,a7,d7,g7/a1,b4,d6,g4 w", "std_4_4_0_0", 0, "the game is over"),
        ("a7,d7,g4/a4,b6,d6,f2 w", "std_3_4_0_0", -299, "does not follow from its best turn"),
    ] {
        let (folder, mut file) =
            (Folder::with_values(&[(sector(name), 0)]), SectorFile::new(sector(name)));
        let entry = file.index().locate(&position(text)).unwrap().entry;
        folder.add(file.set(entry, key1, 2));
        let result =
            Database::open(folder.path()).unwrap().verify(sector(name), entry..=entry, |_| {});
        assert!(result.unwrap_err().to_string().contains(cause));
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn every_changed_byte_of_the_official_endings_is_caught() {
    let sectors = ["std_3_3_0_0", "std_3_4_0_0", "std_4_3_0_0"].map(sector);
    let names = sectors.iter().map(|sector| sector.file_name()).chain(["std.secval".to_owned()]);
    let files: Files = names
        .map(|name| (name.clone(), fs::read(reference::path("malom").join(name)).unwrap()))
        .collect();
    assert_eq!(changes_caught(&files, &sectors), 1000);
}
