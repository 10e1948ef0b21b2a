//! Each fast path against the plain one, which is what reads a sector that stays on disk.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use malom_db::{
    Database, Options, Position, Sector, Setup, Variant, raw,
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

/// A grade and a key2, of every kind that is decoded in its own way.
fn random_entry(variant: Variant, level: i32, rng: &mut Rng) -> (i32, i32) {
    let win = variant.win_grade();
    [(win, 5), (-win, 0), (-win, 9000), (level, 3), (-3, -7), (4, 2)][rng.usize(..6)]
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
            let mut entries = HashSet::new();
            for board in (0..400).map(|_| random_position(sector, rng)).collect::<Vec<_>>() {
                let (grade, key2) = random_entry(variant, level, rng);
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
    let plain = Options::new().memory_limit(0).portable(true).open_all([folder.path()]).unwrap();
    let expected: Vec<_> = positions.iter().map(|at| plain.probe(at).unwrap()).collect();
    let judge = Prober::new(&plain, &limited_to(100));
    let expected_verdicts: Vec<_> = positions.iter().map(|at| judge.probe_distance(at)).collect();

    for portable in [false, true] {
        let database = Options::new().portable(portable).open_all([folder.path()]).unwrap();
        let prober = Prober::new(&database, &limited_to(100));
        // The first round finds no sector in memory yet.
        for size in [positions.len(), 1, 127, 128, 129] {
            let (mut answers, mut verdicts) = (Vec::new(), Vec::new());
            for chunk in positions.chunks(size) {
                database.evaluate_batch(chunk, &mut answers).unwrap();
                prober.probe_batch(chunk, &mut verdicts);
            }
            let answers = Vec::from_iter(answers.into_iter().map(malom_testkit::exact));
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

/// The parents' own sectors are left out, since made-up entries would contradict them.
#[test]
fn rankings_agree_with_the_plain_method() {
    let mut rng = Rng::with_seed(3);
    // Flying, the other form of the index, 66 turns, moves beside placements, and the wider key.
    for name in ["std_3_2_0_4", "std_1_7_2_0", "lask_2_0_1_3", "lask_2_2_5_4", "mora_2_1_3_9"] {
        let parents = Vec::from_iter((0..150).map(|_| random_position(sector(name), &mut rng)));
        let (variant, mut files) = (parents[0].variant(), BTreeMap::new());
        for parent in &parents {
            for child in parent.turns().map(|turn| parent.play(turn).unwrap()) {
                let Some(sector) = child.sector() else { continue };
                let file = files
                    .entry(sector)
                    .or_insert_with(|| (SectorFile::new(sector).with_redirects(), HashSet::new()));
                if file.1.insert(file.0.index().locate(&child).unwrap().entry) {
                    let (grade, key2) = random_entry(variant, 0, &mut rng);
                    file.0.set_position(&child, grade, key2 + key2.signum() * rng.i32(0..9));
                }
            }
        }
        let folder = Folder::empty();
        let rows = Vec::from_iter(files.keys().map(|&sector| (sector, 0)));
        folder.write(&format!("{variant}.secval"), secval(variant, &rows));
        files.values().for_each(|(file, _)| _ = folder.add(file));

        let plain =
            Options::new().memory_limit(0).portable(true).open_all([folder.path()]).unwrap();
        let fast =
            [false, true].map(|it| Options::new().portable(it).open_all([folder.path()]).unwrap());
        for parent in &parents {
            let expected = malom_testkit::rank(&plain, parent).unwrap();
            assert!(
                fast.iter()
                    .all(|database| malom_testkit::rank(database, parent).unwrap() == expected),
                "{parent}"
            );
            let values = Vec::from_iter(
                expected.turns().iter().map(|it| malom_testkit::exact(it.value).known().unwrap()),
            );
            assert!(values.is_sorted_by(|one, next| one >= next), "{parent}");
            let mut unlisted: HashSet<_> = parent.turns().collect();
            for (ranked, value) in expected.turns().iter().zip(values) {
                let child =
                    plain.probe(&parent.play(ranked.turn).unwrap()).unwrap().known().unwrap();
                let due = (-child.grade(), child.plies().map(|plies| plies + 1));
                assert_eq!((value.grade(), value.plies()), due, "{parent}: {}", ranked.turn);
                assert!(unlisted.remove(&ranked.turn));
            }
            assert!(unlisted.is_empty(), "{parent}");
        }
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
        let error = database.evaluate_batch(&batch, &mut answers).unwrap_err();
        assert!(error.subject().ends_with("std_1_1_8_8.sec2") && answers.len() == 1, "{error}");
    }
    let mut verdicts = Vec::new();
    Prober::new(&database, &Rules::default()).probe_batch(&batch, &mut verdicts);
    Prober::default().probe_batch(&[tgf::State::default()], &mut verdicts);
    assert_eq!(Vec::from_iter(verdicts.iter().map(Option::is_some)), [true, false, true, false]);
}
