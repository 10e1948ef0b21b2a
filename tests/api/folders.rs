//! Opening, limits, threads, and files that change under a handle.

use std::{fs, sync::Barrier, thread};

use fastrand::Rng;
use malom_db::{Answer, Database, ErrorKind, Options, Position, Sector};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, position, random_position, sector};

use crate::{assert_error, every_way, value};

const FILE_3V3: &str = "std_3_3_0_0.sec2";

fn folder_with_3v3() -> Folder {
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0), (sector("std_3_3_1_1"), 0)]);
    folder.write(FILE_3V3, ASSET_3V3);
    folder
}

fn sample() -> Position {
    position("f6,g7,b2/b4,f2,d2 w")
}

#[test]
fn the_handle_can_live_in_an_engine() {
    fn shareable<T: Send + Sync + Clone + std::fmt::Debug + 'static>(handle: T) -> String {
        format!("{handle:?}")
    }
    assert_eq!(shareable(Database::embedded()), "Database { sectors: 1, tables: 0, .. }");
}

#[test]
fn a_folder_falls_back_on_the_embedded_sector_unless_told_not_to() {
    let folder = Folder::empty();
    for database in every_way(&folder) {
        assert_eq!(value(&database, &sample()).plies(), Some(7));
    }
    let bare = Options::new().embedded_fallback(false).open_all([folder.path()]).unwrap();
    assert_eq!(bare.probe(&sample()).unwrap(), Answer::NotCovered(Sector::STANDARD_3V3));
    assert_eq!(bare.preload(Sector::STANDARD_3V3).unwrap().missing(), Some(Sector::STANDARD_3V3));
}

#[test]
fn what_cannot_be_opened_is_named() {
    let folder = folder_with_3v3();
    assert_error(Database::open(folder.path().join("absent")), ErrorKind::Io, "absent", "");
    assert_error(Database::open(folder.path().join(FILE_3V3)), ErrorKind::Io, FILE_3V3, "");
    let misnamed = Database::from_bytes([("3v3.bin", ASSET_3V3)]);
    assert_error(misnamed, ErrorKind::InvalidInput, "file name", "3v3.bin");
}

#[test]
fn names_may_be_in_any_case_among_stray_files() {
    let (folder, start) = (Folder::empty(), sector("std_0_0_9_9"));
    folder.write("STD.SECVAL", malom_testkit::secval(start.variant(), &[(start, 21)]));
    folder.write("Std_0_0_9_9.SEC2", SectorFile::new(start).bytes());
    for stray in
        ["._std_0_0_9_9.sec2", "std_00_0_9_9.sec2", "std_0_0_9_9.sec2.part", "std_1_1_1_1.sec2"]
    {
        folder.write(stray, "stray");
    }
    let database = Database::open(folder.path()).unwrap();
    assert_eq!(database.sectors(), [start, Sector::STANDARD_3V3]);
    assert_eq!(value(&database, &position("+9/+9 w")).grade(), 21);
}

#[test]
fn two_files_for_one_sector_are_not_chosen_between() {
    let twins = Database::from_bytes([
        ("a/std_3_3_0_0.sec2", ASSET_3V3),
        ("b/STD_3_3_0_0.sec2", ASSET_3V3),
    ]);
    assert_error(
        twins.unwrap().probe(&sample()),
        ErrorKind::InvalidInput,
        "b/STD",
        "a/std_3_3_0_0",
    );
}

#[test]
fn handles_on_different_folders_do_not_mix() {
    let start = sector("std_0_0_9_9");
    let handles = [10, 20].map(|level| {
        let folder = Folder::with_values(&[(start, level)]);
        folder.add(&SectorFile::new(start));
        (Database::open(folder.path()).unwrap(), folder)
    });
    let grades =
        handles.each_ref().map(|(database, _)| value(database, &position("+9/+9 w")).grade());
    assert_eq!(grades, [10, 20]);
}

#[test]
fn a_sector_in_memory_outlives_its_file() {
    for preload in [false, true] {
        let folder = folder_with_3v3();
        let database = Database::open(folder.path()).unwrap();
        match preload {
            true => assert_eq!(database.preload(Sector::STANDARD_3V3).unwrap(), Answer::Known(())),
            false => assert_eq!(value(&database, &sample()).plies(), Some(7)),
        }
        folder.write(FILE_3V3, "");
        assert_eq!(value(&database, &sample()).plies(), Some(7));
    }
}

#[test]
fn a_sector_on_disk_notices_that_its_file_changed() {
    let blank = SectorFile::new(Sector::STANDARD_3V3).bytes();
    for (content, cause) in
        [(&ASSET_3V3[..100], "truncated"), (&[][..], "truncated"), (&blank, "changed")]
    {
        for options in [Options::new().memory_limit(630_487), Options::new().memory_limit(0)] {
            let folder = folder_with_3v3();
            let file = fs::File::options().write(true).open(folder.path().join(FILE_3V3)).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
            let database = options.open_all([folder.path()]).unwrap();
            assert_eq!(value(&database, &sample()).plies(), Some(7));
            folder.write(FILE_3V3, content);
            assert_error(database.probe(&sample()), ErrorKind::Damaged, FILE_3V3, cause);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_gives_its_old_answers_until_it_is_opened_again() {
    let others =
        Vec::from_iter((0..16).map(|it| sector(&format!("std_1_1_{}_{}", 2 + it / 4, 2 + it % 4))));
    let rows = Vec::from_iter(others.iter().chain([&Sector::STANDARD_3V3]).map(|&it| (it, 0)));
    let folder = Folder::with_values(&rows);
    folder.write(FILE_3V3, ASSET_3V3);
    others.iter().for_each(|&other| _ = folder.add(&SectorFile::new(other)));
    let database = Options::new().memory_limit(0).open_all([folder.path()]).unwrap();
    assert_eq!(value(&database, &sample()).plies(), Some(7));
    fs::rename(folder.write("new", [ASSET_3V3, b"more"].concat()), folder.path().join(FILE_3V3))
        .unwrap();
    assert_eq!(value(&database, &sample()).plies(), Some(7));
    // The other sectors take all the descriptors.
    for other in others {
        assert_eq!(value(&database, &random_position(other, &mut Rng::with_seed(8))).grade(), 0);
    }
    assert_error(database.probe(&sample()), ErrorKind::Damaged, FILE_3V3, "changed");
}

#[test]
fn the_memory_limit_is_shared_between_sectors() {
    let (folder, second) = (folder_with_3v3(), sector("std_3_3_1_1"));
    folder.add(&SectorFile::new(second));
    let database = Options::new().memory_limit(1_000_000).open_all([folder.path()]).unwrap();
    assert_eq!(value(&database, &sample()).plies(), Some(7));
    assert_error(database.preload(second), ErrorKind::OutOfMemory, "std_3_3_1_1", "leaves 369512");
    assert_eq!(value(&database, &random_position(second, &mut Rng::with_seed(8))).grade(), 0);
}

#[test]
fn threads_that_make_the_first_probe_together_agree() {
    const THREADS: u64 = 16;
    let (folder, truth, second) = (folder_with_3v3(), Database::embedded(), sector("std_3_3_1_1"));
    folder.add(&SectorFile::new(second));
    // There is room to load each file once, so a second load of either would fail the preload.
    let just_enough = Options::new().memory_limit(2 * 630_488).open_all([folder.path()]).unwrap();
    for database in every_way(&folder).into_iter().chain([just_enough.clone()]) {
        let barrier = Barrier::new(THREADS as usize);
        thread::scope(|scope| {
            for seed in 0..THREADS {
                let (database, truth, barrier) = (database.clone(), &truth, &barrier);
                scope.spawn(move || {
                    let mut rng = Rng::with_seed(seed);
                    barrier.wait();
                    for _ in 0..200 {
                        let board = random_position(Sector::STANDARD_3V3, &mut rng);
                        assert_eq!(value(&database, &board), value(truth, &board));
                        assert_eq!(value(&database, &random_position(second, &mut rng)).grade(), 0);
                    }
                });
            }
        });
    }
    for sector in just_enough.sectors() {
        assert_eq!(just_enough.preload(sector).unwrap(), Answer::Known(()));
    }
}
