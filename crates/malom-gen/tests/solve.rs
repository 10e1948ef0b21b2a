//! The solver, on a part of the game that leads to no other.

mod limits;
mod plain;

use std::{
    collections::BTreeMap,
    fs,
    path::Path,
    sync::{
        LazyLock, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use malom_db::{
    Answer, Database, Detail, Game, Limits, Options, Outcome, Position, Sector, Turn, Variant,
    search::{Draws, Prober, RootTurns, Rules, Wdl},
};
use malom_gen::{Error, ErrorKind, Plan, Room, Solver, SolverOptions};
use malom_testkit::{Folder, position, random_position, sector};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

/// It has stones in hand, flying and sliding sides, and blocked ones.
const TOP: &str = "std_3_3_1_1";
const SCRATCH: &str = ".malom-solve.scratch";

static SOLVED: LazyLock<Folder> = LazyLock::new(|| {
    let folder = Folder::empty();
    solve(folder.path(), TOP).unwrap();
    folder
});

static GENERATED: LazyLock<Folder> = LazyLock::new(|| {
    let folder = Folder::empty();
    Plan::new(folder.path(), &[sector("std_4_4_0_0")]).unwrap().run(|_| {}).unwrap();
    folder
});

fn solver(folder: &Path, top: &str) -> Solver {
    Solver::new(folder, &[sector(top)], Default::default()).unwrap()
}

fn solve(folder: &Path, top: &str) -> Result<(), Error> {
    solver(folder, top).run(&false.into(), |_| {})
}

/// The SHA-256 of all in the folder but the lock.
fn contents(folder: &Path) -> BTreeMap<String, String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let sum = |name: &str| Sha256::digest(fs::read(folder.join(name)).unwrap());
    let hex = |name: &str| sum(name).iter().map(|byte| format!("{byte:02x}")).collect();
    names.filter(|name| !name.ends_with(".lock")).map(|name| (name.clone(), hex(&name))).collect()
}

fn tables_in(folder: &Path) -> Database {
    Options::new().embedded_fallback(false).open_all([folder]).unwrap()
}

fn stop_at(folder: &Path, share: f64) {
    let stop = AtomicBool::new(false);
    let stopped =
        solver(folder, TOP).run(&stop, |progress| stop.store(progress.share >= share, Relaxed));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn every_outcome_equals_that_of_the_sector_files_or_of_its_turns() {
    let (tables, exact) = (tables_in(SOLVED.path()), Database::open(GENERATED.path()).unwrap());
    assert_eq!((tables.tables().len(), exact.sectors().len()), (7, 4));
    for sector in tables.tables() {
        let table = tables.table(sector).unwrap().known().unwrap();
        (0..table.positions()).into_par_iter().for_each(|number| {
            let position = table.position(number).unwrap();
            let outcome = tables.evaluate(&position).unwrap().known().unwrap().outcome();
            let expected = match exact.probe(&position).unwrap() {
                Answer::Known(value) => Answer::Known(value.outcome()),
                Answer::NotCovered(_) => table.verify_position(number).unwrap(),
            };
            assert_eq!(Answer::Known(outcome), expected, "{position}");
        });
        assert_eq!(table.verify_counts().unwrap(), Answer::Known(()));
    }
}

/// With the test above, it also shows that format version 1 still opens. A solver that comes to
/// write other bytes needs a stored sample of these in its place.
#[test]
fn the_bytes_are_those_of_format_version_1() {
    let all = contents(SOLVED.path());
    let sums = ["std_3_3_0_0.wdl", "std_4_3_0_0.wdl", "std_3_3_1_1.wdl", "std_3_4_0_0.dtr"]
        .map(|name| &all[name][..16]);
    assert_eq!(
        sums,
        ["935d2d676dbca55d", "ba72c671ce7832c9", "fa11653a1f6ce530", "aee75f5dc4c24f71"]
    );
}

#[test]
fn every_distance_is_that_of_a_plain_search() {
    let tables = tables_in(SOLVED.path());
    let endings = Vec::from_iter(tables.tables().filter(|sector| sector.in_hand() == [0, 0]));
    assert_eq!(plain::compare_distances(&tables, &endings), 26);
}

#[test]
fn distances_can_be_left_out_and_added_later() {
    let (folder, mut options) = (Folder::empty(), SolverOptions::default());
    options.distances = false;
    Solver::new(folder.path(), &[sector("std_3_4_0_0")], options)
        .unwrap()
        .run(&false.into(), |_| {})
        .unwrap();
    assert!(contents(folder.path()).keys().all(|name| name.ends_with(".wdl")));
    let won = position("f6,g7,b2/b4,f2,d2 w");
    let ranking = tables_in(folder.path()).evaluate_turns_with_distance(&won).unwrap();
    assert_eq!((ranking.value().known().unwrap().to_removal(), ranking.best().count()), (None, 0));

    solve(folder.path(), "std_3_4_0_0").unwrap();
    let (all, whole) = (contents(folder.path()), contents(SOLVED.path()));
    assert!(all.len() == 6 && all.iter().all(|(name, sum)| whole[name] == *sum));
}

#[test]
fn a_damaged_file_of_distances_is_named_and_gives_no_distance() {
    let (sound, mut rng) = (tables_in(SOLVED.path()), fastrand::Rng::with_seed(1));
    let [table, distances] =
        ["wdl", "dtr"].map(|it| fs::read(SOLVED.path().join(format!("std_3_3_0_0.{it}"))).unwrap());
    let positions =
        Vec::from_iter((0..100).map(|_| random_position(Sector::STANDARD_3V3, &mut rng)));
    for round in 0..40 {
        let (mut bytes, place) =
            (distances.clone(), rng.usize(..[64, 1000, distances.len()][round % 3]));
        match round % 4 {
            0 => bytes.truncate(place),
            1 => bytes[place..].fill(0),
            _ => bytes[place] ^= rng.u8(1..),
        }
        let files = [("std_3_3_0_0.wdl", table.clone()), ("std_3_3_0_0.dtr", bytes)];
        let database = Options::new().embedded_fallback(false).open_tables(files).unwrap();
        for position in &positions {
            match database.evaluate_with_distance(position) {
                Ok(found) => assert_eq!(found, sound.evaluate_with_distance(position).unwrap()),
                Err(error) => assert_eq!(error.subject(), "std_3_3_0_0.dtr"),
            }
        }
        let whole = database
            .long_wins(Sector::STANDARD_3V3)
            .and_then(|it| it.known().unwrap().for_each(|_, _| {}));
        assert!(whole.is_err());
    }
}

#[test]
fn the_root_keeps_the_result_and_makes_progress() {
    let (tables, mut rules) = (tables_in(SOLVED.path()), Rules::default());
    (rules.n_move_rule, rules.threefold_repetition_rule) = (100, true);
    let prober = Prober::new(&tables, &rules);
    let root = |text: &str, recorded: &[Position]| {
        prober.root_turns(&position(text), recorded, Draws::All)
    };
    let names = |root: &RootTurns| Vec::from_iter(root.turns().iter().map(ToString::to_string));

    // The win takes 7 plies, by f6-a7 alone.
    let won = root("f6,g7,b2/b4,f2,d2 w 93", &[]).unwrap();
    assert_eq!((won.wdl(), names(&won)), (Wdl::Win, vec!["f6-a7".to_owned()]));
    // Every call of the prober answers from tables.
    let (state, mut batch) = (position("f6,g7,b2/b4,f2,d2 w 93"), Vec::new());
    let measured = prober.probe_distance(&state).unwrap();
    assert_eq!(
        (measured.wdl(), measured.plies(), measured.to_removal()),
        (Wdl::Win, None, Some(7))
    );
    assert_eq!(prober.rank(&state).unwrap()[0].verdict, Some(measured));
    prober.probe_batch(&[state], &mut batch);
    assert_eq!(batch[0].map(|verdict| verdict.wdl()), Some(Wdl::WinOrDraw));
    assert!(won.allows(1, 9, 23) && !won.allows(1, 9, 19));
    assert_eq!(root("f6,g7,b2/b4,f2,d2 w 94", &[]).unwrap().wdl(), Wdl::Draw);
    assert_eq!(root("f6,g7,b2/b4,f2,d2 w 100", &[]), None);
    let twice = [position("a7,g7,b2/b4,f2,d2 b 4"); 2];
    let round_about = root("f6,g7,b2/b4,f2,d2 w 9", &twice).unwrap();
    assert!(!round_about.turns().is_empty() && !names(&round_about).contains(&"f6-a7".to_owned()));

    // A mill is two actions, and the second is asked for on its own.
    let mill = root("a7,d7,g1/a4,b6,d6,d2 w", &[]).unwrap();
    assert_eq!(mill.wdl(), Wdl::Draw);
    assert!(mill.actions().iter().any(|action| action.to_string() == "g1-g7"));
    let removal = root("a7,d7,g7/a4,b6,d6,d2 wx", &[]).unwrap();
    assert_eq!(Vec::from_iter(removal.actions().iter().map(ToString::to_string)), ["xb6"]);

    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let start = random_position(sector(TOP), &mut rng);
        let [all, traps] = [Draws::All, Draws::Traps]
            .map(|it| prober.root_turns(&start, &[start; 0], it).unwrap());
        let share = |turn: &Turn| {
            let after = start.play(*turn).unwrap();
            let loses = |reply: &Turn| {
                let answer = tables.evaluate(&after.play(*reply).unwrap()).unwrap();
                answer.known().unwrap().outcome() == Outcome::Win
            };
            after.turns().filter(loses).count() as f64 / after.turns().count() as f64
        };
        let most = all.turns().iter().map(share).fold(0.0, f64::max);
        let expected =
            all.turns().iter().filter(|turn| all.wdl() != Wdl::Draw || share(turn) == most);
        assert!(traps.turns().iter().eq(expected), "{start}");
    }
}

#[test]
fn in_seeded_games_the_referee_and_the_ranker_keep_their_word_on_any_data() {
    let sectors = ["std_3_3_0_0", "std_3_4_0_0", "std_4_3_0_0", "std_4_4_0_0", TOP].map(sector);
    for (data, database, sectors) in [
        ("tables", tables_in(SOLVED.path()), &sectors[..]),
        ("tables and the built-in 3v3", Database::open(SOLVED.path()).unwrap(), &sectors[..]),
        ("sector files", Database::open(GENERATED.path()).unwrap(), &sectors[..4]),
    ] {
        let seen = limits::play_seeded_games(&database, sectors, 200);
        assert!(seen.has_every_kind(), "{data}: {seen:?}");
    }
}

#[test]
fn on_the_last_ply_a_slower_win_that_removes_a_stone_is_best_on_any_data() {
    let game = Game::new(position("a4,a7,g1/d7,g7,d2,d3 w 99"), Limits::USUAL);
    for database in [tables_in(SOLVED.path()), Database::open(GENERATED.path()).unwrap()] {
        let ranking = database.rank(&game, Detail::BEST).unwrap();
        assert!(ranking.best().any(|turn| turn.to_string() == "g1-a1xd2"));
        assert!(ranking.best().all(|turn| turn.removal().is_some()));
        assert_eq!(ranking.value().known().unwrap().outcome(), Outcome::Win);
    }
}

#[test]
fn the_portable_path_on_one_thread_writes_the_same_bytes() {
    let (folder, pool) =
        (Folder::empty(), rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    let mut options = SolverOptions::default();
    options.portable = true;
    pool.install(|| {
        Solver::new(folder.path(), &[sector(TOP)], options)?.run(&false.into(), |_| {})
    })
    .unwrap();
    assert_eq!(contents(folder.path()), contents(SOLVED.path()));
}

#[test]
fn a_stopped_run_goes_on_from_its_scratch_files_even_if_they_are_spoilt() {
    let folder = Folder::empty();
    stop_at(folder.path(), 0.5);
    let (resumed, fresh) = (solver(folder.path(), TOP), solver(Folder::empty().path(), TOP));
    assert!((1..fresh.sectors().len()).contains(&resumed.sectors().len()));
    assert!(resumed.needs().scratch < fresh.needs().scratch);

    stop_at(folder.path(), 0.95);
    let planes = Vec::from_iter(
        fs::read_dir(folder.path().join(SCRATCH)).unwrap().map(|it| it.unwrap().path()),
    );
    assert!(planes.len() >= 2);
    for (number, path) in planes.iter().enumerate() {
        let mut bytes = fs::read(path).unwrap();
        match number % 2 {
            0 => bytes[4096..8192].iter_mut().for_each(|byte| *byte = !*byte),
            _ => bytes.truncate(4096),
        }
        fs::write(path, bytes).unwrap();
    }
    folder.write(".malom-solve.partial", "half a table");
    solve(folder.path(), TOP).unwrap();
    assert_eq!(contents(folder.path()), contents(SOLVED.path()));
}

#[test]
fn damaged_tables_are_made_again_and_newer_ones_are_left_alone() {
    let folder = Folder::empty();
    solve(folder.path(), "std_3_4_0_0").unwrap();
    let (path, before) = (folder.path().join("std_3_4_0_0.wdl"), contents(folder.path()));
    assert!(before.iter().all(|(name, sum)| contents(SOLVED.path())[name] == *sum));
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, &bytes).unwrap();

    let repair = solver(folder.path(), "std_3_4_0_0");
    assert_eq!(repair.sectors(), [sector("std_3_4_0_0")]);
    assert_eq!(repair.damage().next().unwrap().subject(), path.to_str().unwrap());
    repair.run(&false.into(), |_| {}).unwrap();
    assert_eq!(contents(folder.path()), before);

    bytes[8] = 3;
    fs::write(&path, &bytes).unwrap();
    assert_eq!(repair.run(&false.into(), |_| {}).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn progress_rises_to_1_and_a_second_run_is_refused_meanwhile() {
    let (folder, seen) = (Folder::empty(), Mutex::new(Vec::new()));
    let first = solver(folder.path(), "std_3_3_0_0");
    let watch = |progress| {
        assert_eq!(first.run(&false.into(), |_| {}).unwrap_err().kind(), ErrorKind::Busy);
        seen.lock().unwrap().push(progress);
    };
    first.run(&false.into(), watch).unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(seen.len() > 5 && seen.is_sorted_by_key(|progress| progress.share));
    assert_eq!(seen.last().map(|last| (last.share, last.tables_written)), Some((1.0, 1)));
    assert_eq!(solver(folder.path(), "std_3_3_0_0").sectors(), []);
}

#[test]
fn what_does_not_fit_or_exist_is_refused_before_any_work() {
    let folder = Folder::empty();
    let target = folder.path().join("new");
    let whole = Solver::whole_game(&target, Variant::Standard, Default::default()).unwrap();
    assert_eq!(whole.sectors(), Sector::all(Variant::Standard));
    whole.check_room(Room { disk: 16_000_000_000, memory: 4_000_000_000 }).unwrap();
    for (room, what) in [([1 << 30, 1 << 40], "disk: "), ([1 << 40, 1 << 29], "memory: ")] {
        let error = whole.check_room(Room { disk: room[0], memory: room[1] }).unwrap_err();
        assert!(error.kind() == ErrorKind::NoRoom && error.to_string().starts_with(what));
    }
    for name in ["std_3_3_5_0", "lask_3_0_0_3"] {
        assert_eq!(
            Solver::new(&target, &[sector(name)], Default::default()).unwrap_err().kind(),
            ErrorKind::Unsupported
        );
    }
    assert!(!target.exists());
}
