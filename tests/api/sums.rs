//! A sector file answers only once it has the official SHA-256.

use std::{fs, time::SystemTime};

use malom_db::{
    Database, ErrorKind, Options, Sector,
    raw::Index,
    search::{Prober, Rules},
};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, position, reference, sector};

use crate::{assert_error, every_way, value};

const WON: &str = "f6,g7,b2/b4,f2,d2 w";

/// The official file, in which that win is two plies slower.
fn changed_3v3() -> Vec<u8> {
    let entry = Index::new(Sector::STANDARD_3V3).locate(&position(WON)).unwrap().entry;
    let mut bytes = ASSET_3V3.to_vec();
    bytes[64 + 3 * entry as usize + 1] += 0x20;
    bytes
}

#[test]
fn a_changed_entry_that_looks_like_a_value_gives_no_answer() {
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
    folder.write("std_3_3_0_0.sec2", changed_3v3());
    for database in every_way(&folder) {
        for _ in 0..2 {
            let answer = database.evaluate(&position(WON));
            assert_error(answer, ErrorKind::Damaged, "std_3_3_0_0.sec2", "SHA-256");
        }
        let prober = Prober::new(&database, &Rules::default());
        assert_eq!((prober.probe(&position(WON)), prober.damage().len()), (None, 1));
    }
    let trusting = Options::new().trust_sector_files(true).open_all([folder.path()]).unwrap();
    assert_eq!(value(&trusting, &position(WON)).plies(), Some(9));
}

#[test]
fn another_sectors_file_of_the_same_size_gives_no_answer() {
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
    folder
        .write("std_3_3_0_0.sec2", SectorFile::new(sector("std_3_3_6_6")).with_redirects().bytes());
    for database in every_way(&folder) {
        let answer = database.evaluate(&position(WON));
        assert_error(answer, ErrorKind::Damaged, "std_3_3_0_0.sec2", "another sector's");
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_official_file_gives_no_answer_under_a_changed_value() {
    let (folder, name) = (Folder::with_values(&[(sector("std_3_4_0_0"), 41)]), "std_3_4_0_0.sec2");
    folder.write(name, fs::read(reference::path("malom").join(name)).unwrap());
    for database in every_way(&folder) {
        let answer = database.evaluate(&position("c3,c4,d2/b6,d1,e4,e5 w"));
        assert_error(answer, ErrorKind::Damaged, name, "std.secval gives it 41");
    }
}

#[test]
fn a_file_is_checked_again_by_each_database_whatever_its_time_says() {
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
    let write = |bytes: &[u8]| {
        let file = fs::File::options().write(true).open(folder.write("std_3_3_0_0.sec2", bytes));
        file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        Database::open(folder.path()).unwrap().evaluate(&position(WON))
    };
    assert!(write(ASSET_3V3).is_ok());
    assert_error(write(&changed_3v3()), ErrorKind::Damaged, "std_3_3_0_0.sec2", "SHA-256");
}
