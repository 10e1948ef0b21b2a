//! The packer, on a part of the game that leads to no other.

mod limits;
mod plain;
mod same;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        LazyLock, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use malom_db::{Answer, Database, Detail, Game, Limits, Missing, Options};
use malom_gen::{ErrorKind, Packer, PackerOptions, Room, Solver, SolverOptions};
use malom_testkit::{Folder, packed::verify_checksums, position, sector};
use sha2::{Digest, Sha256};

/// It has placements, flying sides, and a sector of which half is stored.
const TOP: &str = "std_3_3_1_1";

static SOLVED: LazyLock<Folder> = LazyLock::new(|| solved(TOP, SolverOptions::default()));

static PACKED: LazyLock<(Folder, PathBuf)> = LazyLock::new(|| {
    let folder = Folder::empty();
    let file = folder.path().join("part.malom");
    packer(SOLVED.path(), TOP, &file).run(&false.into(), |_| {}).unwrap();
    (folder, file)
});

fn solved(top: &str, options: SolverOptions) -> Folder {
    let folder = Folder::empty();
    Solver::new(folder.path(), &[sector(top)], options)
        .unwrap()
        .run(&false.into(), |_| {})
        .unwrap();
    folder
}

fn open(path: &Path) -> Database {
    Options::new().embedded_fallback(false).open_all([path]).unwrap()
}

fn packer(tables: &Path, top: &str, file: &Path) -> Packer {
    Packer::new(&open(tables), &[sector(top)], file, Default::default()).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn every_outcome_of_the_endings_is_the_folders() {
    let (packed, tables) = (open(&PACKED.1), open(SOLVED.path()));
    assert_eq!(packed.sectors(), tables.sectors());
    for sector in tables.tables().filter(|it| it.in_hand() == [0, 0]) {
        let [own, table] = [&packed, &tables].map(|it| it.table(sector).unwrap().known().unwrap());
        assert_eq!(own.counts(), table.counts());
        same::outcomes([&packed, &tables], table, 0..table.positions());
    }
}

#[test]
fn so_are_the_values_and_best_turns_of_seeded_boards_with_any_cache() {
    let tables = open(SOLVED.path());
    for cache in [0, 1 << 20] {
        let options = Options::new().embedded_fallback(false).table_cache_limit(cache);
        let packed = options.open_all([&PACKED.1]).unwrap();
        same::values_and_best_turns([&packed, &tables], 200);
    }
}

#[test]
fn every_distance_is_that_of_a_plain_search() {
    let endings = ["std_3_3_0_0"].map(sector);
    assert_eq!(plain::compare_distances(&open(&PACKED.1), &endings), 26);
}

#[test]
fn long_wins_are_won_under_the_limit() {
    assert!(same::wins([&open(&PACKED.1), &open(SOLVED.path())], 60) > 30);
}

#[test]
fn in_seeded_games_the_ranker_keeps_its_word() {
    let packed = open(&PACKED.1);
    let sectors = ["std_3_3_0_0", "std_3_4_0_0", "std_4_3_0_0", "std_4_4_0_0", TOP].map(sector);
    let seen = limits::play_seeded_games(&packed, &sectors, 200);
    assert!(seen.has_every_kind(), "{seen:?}");
}

/// With the tests above, it also shows that format version 1 still opens. A packer that comes to
/// write other bytes needs a stored sample of these in its place.
#[test]
fn the_bytes_are_those_of_format_version_1_and_nothing_else_is_left() {
    let fingerprint = open(&PACKED.1).packed_files()[0].fingerprint();
    let sum = Sha256::digest(&fs::read(&PACKED.1).unwrap()[64..]);
    assert_eq!(fingerprint, String::from_iter(sum.iter().map(|byte| format!("{byte:02x}"))));
    assert_eq!(&fingerprint[..16], "2b9bdb6c3b28beb1");
    assert_eq!(names_in(PACKED.0.path()), ["part.malom"]);
}

#[test]
fn a_changed_or_blank_stretch_gives_an_error_and_never_another_answer() {
    let (sound, mut rng) = (fs::read(&PACKED.1).unwrap(), fastrand::Rng::with_seed(1));
    let (tables, mut errors) = (open(SOLVED.path()), 0);
    let boards = tables.tables().flat_map(|it| it.shuffled_boards(it.usual_mover(), 0).take(40));
    let boards = Vec::from_iter(boards);
    for round in 0..60 {
        let (mut bytes, place) = (sound.clone(), rng.usize(..sound.len()));
        match round % 2 {
            0 => bytes[place] ^= 1 << rng.u8(..8),
            _ => bytes[place / 4096 * 4096..].iter_mut().take(4096).for_each(|byte| *byte = 0),
        }
        let Ok(packed) = malom_testkit::packed::open(bytes) else { continue };
        assert!(verify_checksums(&packed).is_err(), "{place}");
        for board in &boards {
            match packed.evaluate(board) {
                Ok(answer) => assert_eq!(answer, tables.evaluate(board).unwrap(), "{board}"),
                Err(error) => errors += u32::from(error.subject() == malom_testkit::packed::NAME),
            }
        }
    }
    assert!(errors > 100, "{errors}");
}

#[test]
fn the_portable_path_on_one_thread_goes_on_after_stops_and_spoilt_pieces_to_the_same_bytes() {
    let folder = Folder::empty();
    let (file, mut options) = (folder.path().join("part.malom"), PackerOptions::default());
    options.portable = true;
    let packer = Packer::new(&open(SOLVED.path()), &[sector(TOP)], &file, options).unwrap();
    let (pool, work) =
        (rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(), "part.malom.unfinished");
    for share in [0.1, 0.3, 0.8] {
        let stop = AtomicBool::new(false);
        let stopped =
            pool.install(|| packer.run(&stop, |it| stop.store(it.share >= share, Relaxed)));
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(names_in(folder.path()), [work]);
    }
    let piece = |name: &str| folder.path().join(work).join(format!("{name}.piece"));
    fs::write(piece("std_4_4_0_0.Outcomes.keys"), "cut short").unwrap();
    fs::copy(piece("std_3_3_0_0.Outcomes.front"), piece("std_3_3_0_0.Outcomes.blocks")).unwrap();
    let kept = piece("0.network").metadata().unwrap().modified().unwrap();
    let is_kept = |_| {
        assert!(piece("0.network").metadata().is_ok_and(|it| it.modified().unwrap() == kept));
    };
    pool.install(|| packer.run(&false.into(), is_kept)).unwrap();
    assert!(fs::read(file).unwrap() == fs::read(&PACKED.1).unwrap());
}

#[test]
fn progress_rises_to_1_and_a_second_run_is_refused_meanwhile() {
    let (folder, shares) = (Folder::empty(), Mutex::new(Vec::new()));
    let packer = packer(SOLVED.path(), "std_3_3_0_0", &folder.path().join("3v3.malom"));
    let watch = |progress: malom_gen::SolverProgress| {
        shares.lock().unwrap().push(progress.share);
        assert_eq!(packer.run(&false.into(), |_| {}).unwrap_err().kind(), ErrorKind::Busy);
    };
    packer.run(&false.into(), watch).unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
}

#[test]
fn lasker_morris_can_be_packed_with_its_moves_among_the_placements() {
    let folder = solved("lask_2_2_1_1", SolverOptions::default());
    let file = folder.path().join("lask.malom");
    packer(folder.path(), "lask_2_2_1_1", &file).run(&false.into(), |_| {}).unwrap();
    same::values_and_best_turns([&open(&file), &open(folder.path())], 40);
}

#[test]
fn morabaraba_can_be_packed_and_so_can_a_folder_with_no_distances() {
    let mut options = SolverOptions::default();
    options.distances = false;
    let tables = solved("mora_3_3_0_0", options);
    let file = tables.path().join("mora.malom");
    let packer = packer(tables.path(), "mora_3_3_0_0", &file);
    assert_eq!(Vec::from_iter(packer.without_distances()), [sector("mora_3_3_0_0")]);
    packer.run(&false.into(), |_| {}).unwrap();
    let (packed, tables) = (open(&file), open(tables.path()));
    let table = tables.table(sector("mora_3_3_0_0")).unwrap().known().unwrap();
    same::outcomes([&packed, &tables], table, 0..table.positions());

    let standard = position("f6,g7,b2/b4,f2,d2 w");
    assert_eq!(packed.evaluate(&standard).unwrap(), Answer::NotCovered(sector("std_3_3_0_0")));
    let missing = |number| {
        let game = Game::new(table.position(number).unwrap(), Limits::NONE);
        packed.rank(&game, Detail::BEST).unwrap().missing()
    };
    assert!((0..1000).any(|it| missing(it) == Some(Missing::Distances(sector("mora_3_3_0_0")))));
}

#[test]
fn what_cannot_be_done_is_refused_before_any_work_and_no_file_is_replaced() {
    let (folder, tables) = (Folder::empty(), open(SOLVED.path()));
    let (new, taken) = (folder.path().join("new.malom"), folder.write("taken", "mine"));
    let refusal = |tables: &Database, names: &[&str], file: &Path| {
        let sectors = Vec::from_iter(names.iter().map(|name| sector(name)));
        Packer::new(tables, &sectors, file, Default::default()).unwrap_err().to_string()
    };
    for (found, cause) in [
        (refusal(&tables, &[], &new), "none to pack"),
        (refusal(&tables, &["std_5_3_0_0"], &new), "std_3_5_0_0.wdl: the table is missing"),
        (refusal(&tables, &[TOP, "mora_3_3_0_0"], &new), "one game"),
        (refusal(&open(&PACKED.1), &[TOP], &new), "packed already"),
        (refusal(&tables, &[TOP], &taken), "with other content"),
        (refusal(&tables, &["std_3_3_0_0"], &PACKED.1), "with other content"),
        (refusal(&tables, &[TOP], folder.path()), "it is a folder"),
        (refusal(&tables, &[TOP], &folder.path().join("new/")), "it is a folder"),
    ] {
        assert!(found.contains(cause), "{found}");
    }
    let small = packer(SOLVED.path(), TOP, &new).check_room(Room { disk: 1000, memory: u64::MAX });
    assert_eq!(small.unwrap_err().kind(), ErrorKind::NoRoom);
    assert_eq!(names_in(folder.path()), ["taken"]);
    assert!(packer(SOLVED.path(), TOP, &PACKED.1).is_done());
}

#[test]
fn a_table_that_contradicts_its_removals_is_not_packed() {
    use malom_db::{Outcome, tables::layout::Coding};

    let (folder, lost) = (Folder::empty(), |_: &_| Outcome::Loss);
    let table = malom_testkit::tables::table_with(sector("std_3_3_0_0"), Coding::Plain, lost);
    folder.write("std_3_3_0_0.wdl", table);
    let file = folder.path().join("wrong.malom");
    let error = packer(folder.path(), "std_3_3_0_0", &file).run(&false.into(), |_| {}).unwrap_err();
    assert!(error.to_string().starts_with("std_3_3_0_0.wdl: it contradicts"), "{error}");
    assert!(!file.exists());
}

/// A limit with a ban, a side that moves twice, and tables under the names of other games.
#[test]
fn other_rules_are_packed_too() {
    for top in ["sanmill-morabaraba_5_4_0_0", "nerenchi_3_3_1_1"] {
        let folder = solved(top, SolverOptions::default());
        let file = folder.path().join("part.malom");
        packer(folder.path(), top, &file).run(&false.into(), |_| {}).unwrap();
        let (packed, tables) = (open(&file), open(folder.path()));
        assert_eq!(packed.sectors(), tables.sectors_of(sector(top).variant()));
        for sector in packed.sectors() {
            let table = tables.table(sector).unwrap().known().unwrap();
            same::outcomes(
                [&packed, &tables],
                table,
                Vec::from_iter((0..table.positions()).step_by(499)),
            );
        }
        same::values_and_best_turns([&packed, &tables], 20);
    }
}
