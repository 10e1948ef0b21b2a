use malom_capi::{pd_deinit, pd_sector_count};
use malom_db::{Position, Sector, Variant};
use malom_gen::{Packer, Solver};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, position, sector};

use crate::calls::*;

#[test]
fn a_failed_init_names_the_cause_and_leaves_nothing_open() {
    let (_turn, good, bad) = (exclusive(), folder_of_3v3(), Folder::empty());
    let refused = |path: &std::path::Path, words| {
        init(good.path(), 9).unwrap();
        assert_refused(init(path, 9), BAD_FILE, words);
        assert_refused(open(Sector::STANDARD_3V3), NO_DATABASE, "none is open");
    };
    refused(&bad.path().join("absent"), "absent");
    refused(bad.path(), "no std_*.sec2");
    bad.write("std_3_3_0_0.sec2", ASSET_3V3);
    refused(bad.path(), "std.secval: the file is missing");
    bad.write("std.secval", "<html>");
    refused(bad.path(), "std.secval: it is an HTML");
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf_8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let (_turn, folder) = (exclusive(), folder_of_3v3());
    let latin_1 = folder.path().join(OsStr::from_bytes(b"m\xfchle"));
    assert_refused(init(&latin_1, 9), BAD_FILE, "m\u{fffd}hle");
    std::os::unix::fs::symlink(folder.path(), &latin_1).unwrap();
    assert_eq!(init(&latin_1, 9), Ok(1));
}

#[test]
fn a_graded_draw_is_a_draw_in_each_game() {
    let _turn = exclusive();
    for &variant in Variant::MALOM {
        let start = Position::start(variant);
        let sector = start.sector().unwrap();
        // The first is past the grade of a standard win in the other two games.
        for key1 in [variant.win_grade() - 22, 1, -1, -100] {
            let folder = Folder::with_values(&[(sector, 21)]);
            folder.add(SectorFile::new(sector).set(0, key1, 2));
            init(folder.path(), variant.stones()).unwrap();
            assert_eq!(evaluate(parts(&start)), Ok([0, -1]));
            assert_eq!(rest_of_walk(open(sector).unwrap()), [[0; 4]]);
            assert_refused(best_move(parts(&start)), NOT_COVERED, &format!("{variant}_0_1_"));
        }
    }
}

#[test]
fn a_bad_file_fails_for_its_own_positions_only() {
    let (_turn, bad) = (exclusive(), sector("std_4_3_0_0"));
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0), (bad, -40)]);
    folder.write("std_3_3_0_0.sec2", ASSET_3V3);
    folder.write(&bad.file_name(), ASSET_3V3);
    init(folder.path(), 9).unwrap();
    let four_against_three = parts(&position("a1,f6,g7,b2/b4,f2,d2 w"));
    assert_refused(evaluate(four_against_three), BAD_FILE, &bad.file_name());
    assert_refused(best_move(four_against_three), BAD_FILE, &bad.file_name());
    assert_refused(open(bad), BAD_FILE, &bad.file_name());
    assert_eq!(evaluate(parts(&position("f6,g7,b2/b4,f2,d2 w"))), Ok([1, 7]));
}

#[test]
fn a_walk_stops_at_a_damaged_entry_and_does_not_call_it_the_end() {
    let (_turn, sector) = (exclusive(), sector("std_0_1_9_8"));
    let folder = Folder::with_values(&[(sector, 0)]);
    folder.add(SectorFile::new(sector).with_redirects().set(1, 2000, 1));
    init(folder.path(), 9).unwrap();
    let handle = open(sector).unwrap();
    assert_eq!(next(handle), Ok(Some([0, 1, 0, 0])));
    for _ in 0..2 {
        assert_refused(next(handle), BAD_FILE, "the entry for");
    }
}

#[test]
fn handles_are_independent_and_end_with_their_folder() {
    let (_turn, folder) = (exclusive(), folder_of_3v3());
    init(folder.path(), 9).unwrap();
    let [first, second] = [(); 2].map(|()| open(Sector::STANDARD_3V3).unwrap());
    let rows = [first, first, second].map(|handle| next(handle).unwrap());
    assert!(rows[0] != rows[1] && rows[0] == rows[2]);

    init(folder.path(), 9).unwrap();
    let third = open(Sector::STANDARD_3V3).unwrap();
    assert_refused(next(first), BAD_ARGUMENT, "not open");
    assert!(third > second);
    pd_deinit();
    assert_refused(checked(pd_sector_count(third)), NO_DATABASE, "none is open");
}

#[test]
fn a_changed_entry_that_looks_like_a_value_gives_no_answer() {
    let (_turn, folder, mut bytes) = (exclusive(), folder_of_3v3(), ASSET_3V3.to_vec());
    bytes[1001] ^= 0x20;
    folder.write("std_3_3_0_0.sec2", bytes);
    init(folder.path(), 9).unwrap();
    let won = parts(&position("f6,g7,b2/b4,f2,d2 w"));
    assert_refused(evaluate(won), BAD_FILE, "std_3_3_0_0.sec2: its SHA-256");
    assert_refused(best_move(won), BAD_FILE, "std_3_3_0_0.sec2: its SHA-256");
}

#[test]
fn tables_and_packed_files_give_outcomes_and_moves_that_make_progress() {
    let (_turn, folder) = (exclusive(), Folder::empty());
    let solver = Solver::new(folder.path(), &[Sector::STANDARD_3V3], Default::default()).unwrap();
    solver.run(&false.into(), |_| {}).unwrap();
    assert_refused(init(folder.path(), 12), BAD_FILE, "mora_*.wdl");
    init(folder.path(), 9).unwrap();
    let won = parts(&position("f6,g7,b2/b4,f2,d2 w"));
    assert_eq!((evaluate(won), best_move(won)), (Ok([1, -1]), Ok("f6-a7".to_owned())));
    assert_eq!(best_move(parts(&position("a7,d7,g7/a4,b6,d6 wx"))).unwrap().len(), 3);
    let walk = rest_of_walk(open(Sector::STANDARD_3V3).unwrap());
    assert_eq!((walk.len(), walk.iter().filter(|row| row[2] == 0).count()), (169_626, 269));
    assert_refused(evaluate(parts(&Position::start(Variant::Standard))), NOT_COVERED, ".wdl");

    let (tables, file) =
        (malom_db::Database::open(folder.path()).unwrap(), folder.path().join("3v3.malom"));
    let packer = Packer::new(&tables, &[Sector::STANDARD_3V3], &file, Default::default()).unwrap();
    packer.run(&false.into(), |_| {}).unwrap();
    assert_refused(init(&file, 12), BAD_FILE, "it holds the game std, not mora");
    init(&file, 9).unwrap();
    assert_eq!((evaluate(won), best_move(won)), (Ok([1, -1]), Ok("f6-a7".to_owned())));
    assert_eq!(rest_of_walk(open(Sector::STANDARD_3V3).unwrap()), walk);

    std::fs::remove_file(folder.path().join("std_3_3_0_0.dtr")).unwrap();
    init(folder.path(), 9).unwrap();
    assert_refused(best_move(won), NOT_COVERED, "std_3_3_0_0.dtr");
}
