//! Made-up `.sec2` files, sound and damaged.

mod common;

use common::{GAMES, Game, LASK, MORA, STD, assert_refused, mask};
use malom_port::{Entry, Error, Outcome, Sector, SectorValues};

const VALUE: i32 = 20;
const FILE_NAME: &str = "std_1_1_8_7.sec2:";

/// A file of one stone against one. Entry 0 is a4 against a7, and entry 6 is its mirror image under
/// operation 4, a4 against a1.
fn file(game: Game, changes: &[(usize, (i32, i32))], escapes: &[(i32, i32)]) -> Vec<u8> {
    let mut entries = [(0, 0); 4 * 23];
    for &(number, keys) in changes {
        entries[number] = keys;
    }
    game.sec2(&entries, escapes)
}

fn open(game: Game, file: &[u8]) -> Result<Sector<&[u8]>, Error> {
    game.open(game.id([1, 1], [8, 7]), VALUE, file)
}

fn probe_entry_6(
    game: Game,
    changes: &[(usize, (i32, i32))],
    escapes: &[(i32, i32)],
) -> Result<Entry, Error> {
    open(game, &file(game, changes, escapes)).unwrap().probe(mask("a4"), mask("a1"))
}

#[test]
fn the_grade_decides_the_outcome() {
    for game in GAMES {
        let widest = -game.escape() - 1;
        for (grade, key2, outcome, plies) in [
            (game.win, 1, Outcome::Win, Some(1)),
            (game.win, widest, Outcome::Win, Some(widest as u32)),
            (game.win - 1, -widest, Outcome::Draw, None),
            (VALUE, 7, Outcome::Draw, None),
            (1 - game.win, -1, Outcome::Draw, None),
            (-game.win, 0, Outcome::Loss, Some(0)),
        ] {
            let entry = probe_entry_6(game, &[(6, (grade - VALUE, key2))], &[]).unwrap();
            assert_eq!((entry.key1, entry.key2), (grade - VALUE, key2));
            assert_eq!((entry.grade, entry.outcome, entry.plies), (grade, outcome, plies));
        }
    }
}

#[test]
fn impossible_values_are_refused() {
    for game in GAMES {
        for (grade, key2, cause) in [
            (game.win + 1, 1, "beyond"),
            (-game.win - 1, 1, "beyond"),
            (game.win, 0, "a win cannot take 0"),
            (-game.win, -1, "a loss cannot take -1"),
        ] {
            assert_refused(
                probe_entry_6(game, &[(6, (grade - VALUE, key2))], &[]),
                game.prefix,
                cause,
            );
        }
    }
}

#[test]
fn escapes_are_found_in_any_order() {
    for game in GAMES {
        let win = [(6, (game.win - VALUE, game.escape()))];
        let escapes = [(91, 1), (40, 2), (40, 3), (0, 4), (6, i32::MAX)];
        assert_eq!(probe_entry_6(game, &win, &escapes).unwrap().plies, Some(i32::MAX as u32));
    }
}

#[test]
fn an_escape_needs_exactly_one_pair() {
    let escaped = [(6, (1, STD.escape()))];
    assert_refused(probe_entry_6(STD, &escaped, &[(5, 1), (7, 1)]), FILE_NAME, "0 pairs");
    assert_refused(probe_entry_6(STD, &escaped, &[(6, 1), (0, 1), (6, 1)]), FILE_NAME, "2 pairs");
}

#[test]
fn a_pair_for_an_unescaped_entry_is_ignored() {
    assert_eq!(probe_entry_6(STD, &[(6, (1, 2))], &[(6, 9)]).unwrap().key2, 2);
}

#[test]
fn escapes_are_resolved_before_and_after_a_redirect() {
    let escaped = [(0, (0, STD.escape())), (6, (0, STD.escape()))];
    assert_eq!(probe_entry_6(STD, &escaped, &[(0, 3000), (6, 4000)]).unwrap().key2, 4000);
    assert_eq!(probe_entry_6(STD, &escaped, &[(0, 3000), (6, -5)]).unwrap().key2, 3000);
    assert_refused(probe_entry_6(STD, &escaped, &[(6, i32::MIN)]), FILE_NAME, "above 15");
}

#[test]
fn bad_redirects_are_refused() {
    for (operation, cause) in [
        (16, "above 15"),
        (0, "moves the representative"),
        (4, "leads to a redirect"),
        (15, "leads to a redirect"),
    ] {
        let redirects = [(0, (0, -5)), (6, (0, -operation - 1))];
        assert_refused(probe_entry_6(STD, &redirects, &[]), FILE_NAME, cause);
    }
}

#[test]
fn every_header_byte_is_checked() {
    for offset in 0..64 {
        let mut file = file(STD, &[], &[]);
        file[offset] ^= 1;
        let cause = match offset {
            0..4 => "version",
            4..8 => "entry size",
            8..12 => "key1 width",
            12 => "stone-difference",
            _ => "not zero",
        };
        assert_refused(open(STD, &file), FILE_NAME, cause);
    }
    assert_refused(open(STD, &file(LASK, &[], &[])), FILE_NAME, "key1 width is 14");
}

#[test]
fn the_length_must_be_exact() {
    let mut file = file(STD, &[], &[(1, 1)]);
    for length in 0..file.len() {
        assert_refused(open(STD, &file[..length]), FILE_NAME, &format!("{length} bytes"));
    }
    file.push(0);
    assert_refused(open(STD, &file), FILE_NAME, "353 bytes, not 352");
}

#[test]
fn escape_counts_and_entry_numbers_must_be_in_range() {
    assert!(open(STD, &file(STD, &[], &[(91, 0); 92])).is_ok());
    assert_refused(open(STD, &file(STD, &[], &[(91, 0); 93])), FILE_NAME, "escape count");
    for bad in [-1, 92, i32::MIN, i32::MAX] {
        assert_refused(open(STD, &file(STD, &[], &[(bad, 0)])), FILE_NAME, "entry number");
    }
}

#[test]
fn a_large_sector_has_a_limit_on_escapes() {
    let mut file = STD.sec2(&[], &[]);
    file.resize(64 + 3 * 757 * 38_760 + 4, 0);
    let count_offset = file.len() - 4;
    for (count, cause) in [(1 << 24, "length"), ((1 << 24) + 1, "count"), (-1, "count")] {
        file[count_offset..].copy_from_slice(&i32::to_le_bytes(count));
        assert_refused(STD.open(STD.id([4, 6], [0, 0]), 0, &file), "std_4_6_0_0.sec2:", cause);
    }
}

#[test]
fn a_sector_must_exist_and_have_a_value() {
    let values = SectorValues::parse(STD.variant, STD.secval(&["3 3 0 0 0"]).as_bytes()).unwrap();
    let open = |id| Sector::open(id, &values, []);
    for (on_board, in_hand) in [([2, 3], [0, 0]), ([3, 9], [0, 1]), ([255, 3], [4, 0])] {
        assert_refused(open(STD.id(on_board, in_hand)), "id:", "3 to 9 stones");
    }
    assert_refused(open(STD.id([3, 4], [0, 0])), "std.secval:", "no row for std_3_4_0_0");
    assert_refused(open(MORA.id([3, 3], [0, 0])), "std.secval:", "no row for mora_3_3_0_0");
}

#[test]
fn class_counts_are_the_published_ones() {
    let classes = [1, 4, 30, 158, 757, 2830, 8774, 22188, 46879, 82880, 124124, 157668, 170854];
    for (movers, classes) in (0..).zip(classes) {
        let file = MORA.sec2(&vec![(0, 0); classes], &[]);
        let sector = MORA.open(MORA.id([movers, 0], [12 - movers, 3]), 0, file).unwrap();
        assert_eq!(sector.entries() as usize, classes);
    }
}

#[test]
fn a_full_board_has_one_entry_in_each_class() {
    let mut entries = vec![(0, 0); 170_854];
    entries[0] = (5, 6);
    let sector = MORA.open(MORA.id([12, 12], [0, 0]), 0, MORA.sec2(&entries, &[])).unwrap();
    assert_eq!(sector.probe(0x000fff, 0xfff000).unwrap().key1, 5);
}

#[test]
fn a_damaged_file_is_refused_or_gives_only_possible_grades() {
    let (mut rng, mut opened, mut answered) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..2000 {
        let game = rng.choice(GAMES).unwrap();
        let mut file = file(game, &[(0, (1, game.escape())), (6, (0, -5))], &[(0, 5000)]);
        for _ in 0..rng.usize(1..20) {
            let offset = rng.usize(60..file.len());
            file[offset] = rng.choice([0, 0x80, 0xf0, 0xff]).unwrap();
        }
        let Ok(sector) = open(game, &file) else { continue };
        opened += 1;
        for _ in 0..100 {
            if let Ok(entry) = sector.probe(1 << rng.u32(..25), 1 << rng.u32(..25)) {
                assert!(entry.grade.abs() <= game.win);
                answered += 1;
            }
        }
    }
    assert!((100..1900).contains(&opened) && answered > 1000, "{opened} files, {answered} answers");
}
