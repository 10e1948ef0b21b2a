//! How entries are decoded: sector values, redirects and escapes.

use fastrand::Rng;
use malom_db::{ErrorKind, Outcome, Position, Variant, raw};
use malom_testkit::{Folder, SectorFile, all_boards, position, sector};

use crate::{assert_error, every_way, value};

#[test]
fn every_board_of_a_made_up_sector_reads_back_in_every_way() {
    let mut rng = Rng::with_seed(5);
    for (name, shuffled) in
        [("std_2_1_7_7", false), ("lask_1_2_3_8", true), ("mora_1_2_9_4", false)]
    {
        let (sector, level) = (sector(name), 57);
        let win = sector.variant().win_grade();
        let mut file = SectorFile::new(sector).with_redirects();
        let index = file.index().clone();
        let mut written = vec![(0, 0); index.entries() as usize];
        for entry in (0..index.entries()).filter(|&entry| index.redirect(entry).is_none()) {
            let grade = [win, -win, level, rng.i32(1 - win..win)][rng.usize(..4)];
            // Around the edges of both widths of key2, and far beyond them.
            let size = [1, 511, 512, 513, 2047, 2048, 2049, i32::MAX][rng.usize(..8)];
            let may_be_negative = grade.abs() != win && grade != level;
            let key2 = if may_be_negative && rng.bool() { -size } else { size };
            written[entry as usize] = (grade, key2);
            file.set(entry, grade - level, key2);
        }
        assert!(file.escapes.len() > 100);
        if shuffled {
            rng.shuffle(&mut file.escapes);
        }
        let folder = Folder::with_values(&[(sector, level)]);
        folder.add(&file);

        for database in every_way(&folder) {
            for board in all_boards(sector) {
                let (grade, key2) = written[index.locate(&board).unwrap().entry as usize];
                let keys = raw::keys(&database, &board).unwrap().known().unwrap();
                assert_eq!((keys.key1, keys.key2), (grade - level, key2), "{board:?}");
                let found = value(&database, &board);
                assert_eq!(found.grade(), grade);
                assert_eq!(found.outcome() as i32, grade / win);
                assert_eq!(found.plies(), (grade.abs() == win).then_some(key2 as u32));
            }
        }
    }
}

#[test]
fn one_games_win_is_a_draw_in_another() {
    let start = Position::start(Variant::Lasker);
    let sector = start.sector().unwrap();
    let folder = Folder::with_values(&[(sector, 0)]);
    folder.add(SectorFile::new(sector).set(0, 299, 5));
    let found = value(&every_way(&folder)[0], &start);
    assert_eq!((found.outcome(), found.grade(), found.plies()), (Outcome::Draw, 299, None));
}

#[test]
fn a_bad_entry_is_an_error_and_its_neighbours_still_answer() {
    let sector = sector("std_1_1_8_8");
    // The mirror that fixes a4 is operation 4, and it exchanges a7 and a1.
    let (bad, mirrored, other) =
        (position("a4+8/a7+8 w"), position("a4+8/a1+8 w"), position("b4+8/a1+8 w"));
    let entry = raw::Index::new(sector).locate(&bad).unwrap().entry;
    type Damage = fn(&mut SectorFile, u32);
    let cases: [(Damage, &str); 11] = [
        (|file, entry| _ = file.set(entry, 0, -5), "redirect to a redirect"),
        (|file, entry| _ = file.set(entry, 0, -16), "redirect to a redirect"),
        (|file, entry| _ = file.set(entry, 0, -1), "redirect"),
        (|file, entry| _ = file.set(entry, 0, -17), "redirect"),
        (|file, entry| _ = file.set(entry, 0, i32::MIN), "redirect"),
        (|file, entry| _ = file.set(entry, 300, 1), "beyond a win or a loss"),
        (|file, entry| _ = file.set(entry, -300, 2), "beyond a win or a loss"),
        (|file, entry| _ = file.set(entry, 299, 0), "impossible number of plies"),
        (|file, entry| _ = file.set(entry, -299, -2), "impossible number of plies"),
        (|file, entry| file.set(entry, 1, 5000).escapes[0].0 += 1, "the escape table lacks"),
        (|file, entry| _ = file.set(entry, 1, 5000).set(entry, 1, 6000), "lists twice"),
    ];
    for (damage, cause) in cases {
        let mut file = SectorFile::new(sector).with_redirects();
        damage(&mut file, entry);
        let folder = Folder::with_values(&[(sector, 0)]);
        folder.add(&file);
        for database in every_way(&folder) {
            for position in [bad, mirrored] {
                assert_error(
                    database.probe(&position),
                    ErrorKind::Damaged,
                    "std_1_1_8_8.sec2",
                    cause,
                );
            }
            assert_eq!(value(&database, &other).grade(), 0);
        }
    }
}

#[test]
fn random_entries_give_a_value_in_range_or_an_error() {
    let (sector, mut rng) = (sector("std_2_2_7_7"), Rng::with_seed(6));
    let mut bytes = SectorFile::new(sector).bytes();
    let end = bytes.len() - 4;
    // Mostly zeros and ones, so that redirects and escapes turn up.
    bytes[64..end].fill_with(|| [0, 0xff, 0xf0, 0x80, rng.u8(..)][rng.usize(..5)]);
    let folder = Folder::with_values(&[(sector, 0)]);
    folder.write(&sector.file_name(), bytes);
    let [first, others @ ..] = every_way(&folder);
    let mut answered = [0; 2];
    for board in all_boards(sector).step_by(7) {
        let answer = first.probe(&board).ok();
        assert!(answer.is_none_or(|answer| answer.known().unwrap().grade().abs() <= 299));
        assert!(others.iter().all(|database| database.probe(&board).ok() == answer));
        answered[usize::from(answer.is_some())] += 1;
    }
    assert!(answered.iter().all(|&count| count > 1000), "{answered:?}");
}

#[test]
fn positions_that_no_sector_stores_have_no_keys() {
    for text in ["a7,d7,g7/a4,b6,d6 wx", "a7,d7,g7/a4,b6 b"] {
        let keys = raw::keys(&malom_db::Database::embedded(), &position(text));
        assert_error(keys, ErrorKind::InvalidInput, "position", "no keys");
    }
}
