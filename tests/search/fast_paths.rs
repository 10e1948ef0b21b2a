//! Each fast path against the plain one, which is what reads a sector that stays on disk.

use fastrand::Rng;
use malom_db::{
    Database, Options, Position, Sector, Setup, raw,
    search::{Prober, Rules, Wdl},
    tgf,
};
use malom_testkit::{
    ASSET_3V3, Folder, SectorFile, all_boards, position, random_position, sector, secval,
};

use crate::{WON, at_clock, embedded, limited_to};

#[test]
fn the_table_agrees_on_every_board_and_near_the_limit() {
    let (plain, mut rng) = (embedded(&limited_to(100)), Rng::with_seed(1));
    let tabled = plain.with_3v3_table();
    for board in all_boards(Sector::STANDARD_3V3) {
        assert_eq!(tabled.probe_distance(&board), plain.probe_distance(&board), "{board}");
        let late = at_clock(&board, rng.u32(70..=100));
        assert_eq!(tabled.probe_distance(&late), plain.probe_distance(&late), "{late}");
    }
    assert_eq!(tabled.with_stone_limit(6).probe(&position(WON)), Some(Wdl::Win));
    assert_eq!(tabled.with_stone_limit(5).probe(&position(WON)), None);
    assert_eq!(Prober::default().with_3v3_table().probe(&position(WON)), None);
}

#[test]
fn the_table_leaves_a_damaged_entry_to_be_reported() {
    let entry =
        raw::Index::new(Sector::STANDARD_3V3).locate(&position(WON)).unwrap().entry as usize;
    let (folder, mut bytes) =
        (Folder::with_values(&[(Sector::STANDARD_3V3, 0)]), ASSET_3V3.to_vec());
    bytes[64 + 3 * entry] += 1;
    folder.write("std_3_3_0_0.sec2", bytes);
    let prober =
        Prober::new(&Database::open(folder.path()).unwrap(), &Rules::default()).with_3v3_table();
    assert_eq!((prober.probe(&position(WON)), prober.damage().len()), (None, 1));
}

/// Sectors for each form of the index and each width of key, partly filled with random entries.
fn made_up_database(rng: &mut Rng) -> (Folder, Vec<Position>) {
    let (folder, mut positions) = (Folder::empty(), Vec::new());
    for names in [
        ["std_2_3_6_6", "std_7_1_2_2", "std_6_1_0_2"],
        ["mora_3_2_0_1", "mora_12_1_0_2", "mora_1_1_2_2"],
    ] {
        let rows = names.map(|name| (sector(name), 17));
        let variant = rows[0].0.variant();
        folder.write(&format!("{variant}.secval"), secval(variant, &rows));
        for (sector, level) in rows {
            let mut file = SectorFile::new(sector).with_redirects();
            let mut entries = std::collections::HashSet::new();
            for board in (0..400).map(|_| random_position(sector, rng)).collect::<Vec<_>>() {
                let win = variant.win_grade();
                let (grade, key2) =
                    [(win, 5), (-win, 0), (-win, 9000), (level, 3), (-3, -7), (4, 2)]
                        [rng.usize(..6)];
                if entries.insert(file.index().locate(&board).unwrap().entry) {
                    file.set_position(&board, grade - level, key2);
                }
                positions.extend(raw::images(&board).into_iter().step_by(5));
            }
            folder.add(&file);
        }
    }
    for name in ["std_3_3_0_0", "std_3_4_0_0", "std_9_9_0_0"].repeat(500) {
        let board = at_clock(&random_position(sector(name), rng), rng.u32(..=100));
        positions
            .push(Position::new(Setup { removal_pending: true, ..board.setup() }).unwrap_or(board));
    }
    rng.shuffle(&mut positions);
    (folder, positions)
}

#[test]
fn single_and_batched_probes_agree_with_the_plain_method() {
    let (folder, positions) = made_up_database(&mut Rng::with_seed(2));
    let plain = Options::new().memory_limit(0).portable(true).open(folder.path()).unwrap();
    let expected: Vec<_> = positions.iter().map(|at| plain.probe(at).unwrap()).collect();
    let judge = Prober::new(&plain, &limited_to(100));
    let expected_verdicts: Vec<_> = positions.iter().map(|at| judge.probe_distance(at)).collect();

    for portable in [false, true] {
        let database = Options::new().portable(portable).open(folder.path()).unwrap();
        let prober = Prober::new(&database, &limited_to(100));
        // The first round finds no sector in memory yet.
        for size in [positions.len(), 1, 127, 128, 129] {
            let (mut answers, mut verdicts) = (Vec::new(), Vec::new());
            for chunk in positions.chunks(size) {
                database.probe_batch(chunk, &mut answers).unwrap();
                prober.probe_batch(chunk, &mut verdicts);
            }
            assert!(answers == expected && verdicts == expected_verdicts, "in batches of {size}");
        }
        assert!(
            positions.iter().map(|at| database.probe(at).unwrap()).eq(expected.iter().copied())
        );
        assert!(
            positions
                .iter()
                .map(|at| prober.probe_distance(at))
                .eq(expected_verdicts.iter().copied())
        );
    }
}

#[test]
fn a_batch_stops_at_an_error_or_passes_over_it() {
    let (folder, bad) =
        (Folder::with_values(&[(sector("std_1_1_8_8"), 0)]), position("a4+8/a7+8 w"));
    folder.add(SectorFile::new(sector("std_1_1_8_8")).with_redirects().set_position(&bad, 300, 1));
    let (database, batch) =
        (Database::open(folder.path()).unwrap(), [position(WON), bad, position(WON)]);
    for _ in 0..2 {
        let mut answers = Vec::new();
        let error = database.probe_batch(&batch, &mut answers).unwrap_err();
        assert!(error.subject().ends_with("std_1_1_8_8.sec2") && answers.len() == 1, "{error}");
    }
    let mut verdicts = Vec::new();
    Prober::new(&database, &Rules::default()).probe_batch(&batch, &mut verdicts);
    Prober::default().probe_batch(&[tgf::State::default()], &mut verdicts);
    assert_eq!(Vec::from_iter(verdicts.iter().map(Option::is_some)), [true, false, true, false]);
}
