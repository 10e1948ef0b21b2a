//! Tables, made from the embedded sector or made up.

use std::{
    collections::BTreeSet,
    io,
    sync::{
        Arc, LazyLock, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use fastrand::Rng;
use malom_db::{
    Answer, Database, ErrorKind, Options, Outcome, Position, Sector, Variant,
    search::{Prober, Rules, ScoreBand, Wdl},
    tables::{Source, layout::Coding},
};
use malom_testkit::{
    Folder, position, random_position, sector,
    tables::{database_of, searched_table, table_with},
};

const ENDING: Sector = Sector::STANDARD_3V3;
const WON: &str = "f6,g7,b2/b4,f2,d2 w";

static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let sectors = Database::embedded();
    table_with(ENDING, Coding::Predicted, |position| crate::value(&sectors, position).outcome())
});

fn only_the_table() -> Database {
    database_of([(ENDING, TABLE.clone())])
}

#[track_caller]
fn outcome(database: &Database, position: &Position) -> Outcome {
    database.evaluate(position).unwrap().known().unwrap().outcome()
}

#[test]
fn the_games_have_the_official_numbers_of_sectors() {
    let counts = Vec::from_iter(Variant::MALOM.iter().map(|variant| Sector::all(*variant).len()));
    assert_eq!(counts, [498, 3070, 1216]);
}

#[test]
fn a_table_gives_outcomes_and_leaves_values_to_sector_files() {
    let (tables, sectors, mut rng) = (only_the_table(), Database::embedded(), Rng::with_seed(1));
    for _ in 0..2000 {
        let position = random_position(ENDING, &mut rng);
        let (turns, exact) = (
            malom_testkit::rank(&tables, &position).unwrap(),
            malom_testkit::rank(&sectors, &position).unwrap(),
        );
        let own = turns.value().known().unwrap();
        assert_eq!(own.outcome(), crate::value(&sectors, &position).outcome());
        assert_eq!(tables.evaluate(&position).unwrap().known().unwrap().value(), None);
        assert_eq!(tables.probe(&position).unwrap(), Answer::NotCovered(ENDING));

        let keeps = |value: Answer| value.known().unwrap().outcome() == own.outcome();
        let mills = position.turns().any(|turn| turn.removal().is_some());
        // A win at once needs no file, so it is exact, and alone is best.
        let best = exact
            .turns()
            .iter()
            .filter(|it| if mills { it.best } else { keeps(malom_testkit::exact(it.value)) });
        let [mut expected, mut found] =
            [best.map(|it| it.turn).collect(), Vec::from_iter(turns.best())];
        expected.sort_by_key(ToString::to_string);
        found.sort_by_key(ToString::to_string);
        assert_eq!(found, expected, "{position}");
    }
}

#[test]
fn where_both_kinds_cover_a_position_the_sector_file_answers() {
    let both = Database::from_bytes([("STD_3_3_0_0.WDL", TABLE.clone())]).unwrap();
    assert_eq!(both.evaluate(&position(WON)).unwrap().to_string(), "win in 7 plies");
    let best = Vec::from_iter(malom_testkit::rank(&both, &position(WON)).unwrap().best());
    assert_eq!((best, both.tables().len()), (vec!["f6-a7".parse().unwrap()], 1));
}

#[test]
fn a_table_that_stores_nothing_is_answered_from_its_turns() {
    let placing = sector("std_2_3_1_0");
    let both = database_of([(placing, searched_table(placing)), (ENDING, TABLE.clone())]);
    let (sectors, mut rng) = (Database::embedded(), Rng::with_seed(2));
    for _ in 0..500 {
        let position = random_position(placing, &mut rng);
        let turns = malom_testkit::rank(&sectors, &position).unwrap();
        assert_eq!(outcome(&both, &position), turns.value().known().unwrap().outcome());
    }
    let alone = database_of([(placing, searched_table(placing))]);
    assert_eq!(
        alone.evaluate(&position("a1,d2+1/b4,f6,e3 w")).unwrap(),
        Answer::NotCovered(ENDING)
    );

    let circle = database_of([(ENDING, searched_table(ENDING))]);
    assert_eq!(circle.evaluate(&position(WON)).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn a_pending_removal_is_worth_its_best_removal() {
    let (tables, sectors) = (only_the_table(), Database::embedded());
    for text in ["a1,d1,g1/b4,f4,d6,e3 wx", "a7,d7,b6,g4/a1,d1,g1 bx"] {
        let exact = crate::value(&sectors, &position(text)).outcome();
        assert_eq!(outcome(&tables, &position(text)), exact);
        assert_eq!(
            Prober::new(&tables, &Rules::default()).probe(&position(text)),
            Some(exact.into())
        );
    }
}

#[test]
fn each_kind_of_bad_file_is_named_with_its_cause() {
    let changed = |place: usize, byte: u8| {
        let mut file = TABLE.clone();
        file[place] ^= byte;
        file
    };
    let other = searched_table(sector("std_3_4_0_0"));
    for (file, kind, cause) in [
        (Vec::new(), ErrorKind::Damaged, "cut short"),
        (TABLE[..TABLE.len() - 1].to_vec(), ErrorKind::Damaged, "cut short"),
        ([&TABLE[..], &[0]].concat(), ErrorKind::Damaged, "too long"),
        (vec![0; TABLE.len()], ErrorKind::Damaged, "all zeros"),
        (b"<!DOCTYPE html><html>".repeat(9), ErrorKind::Damaged, "not a table"),
        (malom_testkit::ASSET_3V3.to_vec(), ErrorKind::Damaged, "as a table does"),
        (other, ErrorKind::Damaged, "it holds std_3_4_0_0"),
        (changed(8, 2), ErrorKind::Unsupported, "format version 3"),
        (changed(20, 1), ErrorKind::Damaged, "header fails its checksum"),
        (changed(5000, 1), ErrorKind::Damaged, "index fails its checksum"),
    ] {
        let folder = Folder::empty();
        let path = folder.write("std_3_3_0_0.wdl", file);
        let database = Options::new().embedded_fallback(false).open_all([folder.path()]).unwrap();
        let error = database.evaluate(&position(WON)).unwrap_err();
        assert_eq!((error.kind(), error.subject()), (kind, path.to_str().unwrap()));
        assert!(error.to_string().contains(cause), "{error}");

        let prober = Prober::new(&database, &Rules::default());
        assert_eq!((prober.probe(&position(WON)), prober.damage().len()), (None, 1));
    }
}

#[derive(Default)]
struct Traffic {
    bytes: AtomicU64,
    offline: AtomicBool,
}

struct Remote(Arc<Traffic>);

impl Source for Remote {
    fn length(&self) -> io::Result<u64> {
        TABLE.length()
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        if self.0.offline.load(Relaxed) {
            return Err(io::Error::other("offline"));
        }
        self.0.bytes.fetch_add(into.len() as u64, Relaxed);
        TABLE.read_at(offset, into)
    }
}

fn remote(cache: u64) -> (Database, Arc<Traffic>) {
    let (options, traffic) = (Options::new().embedded_fallback(false), Arc::<Traffic>::default());
    let tables = [(ENDING.table_name(), Remote(traffic.clone()))];
    (options.table_cache_limit(cache).open_tables(tables).unwrap(), traffic)
}

#[test]
fn a_source_may_fail_and_recover_and_is_read_a_block_at_a_time() {
    let (database, traffic) = remote(1 << 20);
    traffic.offline.store(true, Relaxed);
    assert_eq!(
        database.evaluate(&position(WON)).unwrap_err().to_string(),
        "std_3_3_0_0.wdl: offline"
    );
    traffic.offline.store(false, Relaxed);
    assert_eq!(outcome(&database, &position(WON)), Outcome::Win);

    traffic.bytes.store(0, Relaxed);
    assert_eq!(
        (outcome(&database, &position(WON)), traffic.bytes.load(Relaxed)),
        (Outcome::Win, 0)
    );
    database.clear_table_cache();
    assert_eq!(outcome(&database, &position(WON)), Outcome::Win);
    assert!((1..1000).contains(&traffic.bytes.load(Relaxed)));
}

#[test]
fn a_read_that_fails_once_costs_a_prober_one_answer() {
    let (database, traffic) = remote(0);
    let probers = [(); 2].map(|()| Prober::new(&database, &Rules::default()));
    // The first failure meets the header, and the second a block.
    for _ in 0..2 {
        traffic.offline.store(true, Relaxed);
        assert_eq!(probers[0].probe(&position(WON)), None);
        traffic.offline.store(false, Relaxed);
        assert_eq!(probers.each_ref().map(|it| it.probe(&position(WON))), [Some(Wdl::Win); 2]);
    }
    assert_eq!(probers[0].damage()[0].to_string(), "std_3_3_0_0.wdl: offline");
}

/// It has what lies before `arrived`, and notes what else is asked for.
struct Arriving {
    arrived: Arc<AtomicU64>,
    wanted: Arc<Mutex<BTreeSet<u64>>>,
}

impl Source for Arriving {
    fn length(&self) -> io::Result<u64> {
        TABLE.length()
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        if offset >= self.arrived.load(Relaxed) {
            self.wanted.lock().unwrap().insert(offset);
            return Err(io::ErrorKind::WouldBlock.into());
        }
        TABLE.read_at(offset, into)
    }
}

#[test]
fn bytes_that_have_not_arrived_are_not_covered_and_are_all_asked_for() {
    let (arrived, wanted) = (Arc::new(AtomicU64::new(65)), Arc::<Mutex<_>>::default());
    let source = Arriving { arrived: arrived.clone(), wanted: wanted.clone() };
    let options = Options::new().embedded_fallback(false);
    let database = options.open_tables([(ENDING.table_name(), source)]).unwrap();
    let scattered = position("a7,d6,c3/g1,b4,e5 w");
    let ask = |database: &Database| database.evaluate_turns_with_distance(&scattered);

    let early = ask(&database).unwrap();
    assert_eq!((early.value(), early.best().count()), (Answer::NotCovered(ENDING), 0));
    assert!(early.turns().iter().all(|ranked| ranked.value.known().is_none()));
    let wanted = wanted.lock().unwrap().len();
    assert!(wanted > 5, "{wanted}");
    arrived.store(u64::MAX, Relaxed);
    assert_eq!(ask(&database).unwrap(), ask(&only_the_table()).unwrap());
}

#[test]
fn threads_share_a_cache_that_keeps_to_its_bound() {
    let (sectors, mut rng) = (Database::embedded(), Rng::with_seed(3));
    let positions = Vec::from_iter((0..3000).map(|_| random_position(ENDING, &mut rng)));
    let bytes_read_again = |cache| {
        let (database, traffic) = remote(cache);
        let check_all = || {
            for position in &positions {
                assert_eq!(
                    outcome(&database, position),
                    crate::value(&sectors, position).outcome()
                );
            }
        };
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(check_all)));
        check_all();
        traffic.bytes.store(0, Relaxed);
        check_all();
        traffic.bytes.load(Relaxed)
    };
    assert_eq!(bytes_read_again(8 << 20), 0);
    assert!(bytes_read_again(20_000) > 1_000_000 && bytes_read_again(0) > 1_000_000);
}

#[test]
fn a_prober_takes_outcomes_from_tables_and_doubts_them_under_a_limit() {
    let (database, mut rules) = (only_the_table(), Rules::default());
    let (free, won) = (Prober::new(&database, &rules), position(WON));
    assert!(free.covers([3, 3], [0, 0]) && !free.with_stone_limit(5).covers([3, 3], [0, 0]));
    assert_eq!((free.probe(&won), free.verdict(&won).unwrap().plies()), (Some(Wdl::Win), None));
    assert_eq!([0, 1].map(|side| free.score(&won, side, ScoreBand::TGF)), [Some(49), Some(-49)]);
    // With empty hands, Lasker Morris is the standard game.
    let lasker = Position::parse(Variant::Lasker, WON).unwrap();
    assert_eq!(Prober::new(&database, &Rules::of(Variant::Lasker)).probe(&lasker), Some(Wdl::Win));

    rules.n_move_rule = 100;
    let limited = Prober::new(&database, &rules);
    assert_eq!(limited.probe(&won), Some(Wdl::WinOrDraw));
    assert_eq!(limited.probe(&position(&format!("{WON} 100"))), Some(Wdl::Draw));
}

#[test]
fn a_wrong_outcome_under_sound_checksums_is_found_by_its_turns() {
    let sectors = Database::embedded();
    let wrong = malom_db::raw::images(&position(WON));
    let lie = |at: &Position| {
        if wrong.contains(at) { Outcome::Draw } else { crate::value(&sectors, at).outcome() }
    };
    let database = database_of([(ENDING, table_with(ENDING, Coding::Plain, lie))]);
    let table = database.table(ENDING).unwrap().known().unwrap();
    table.verify_checksums().unwrap();
    let number =
        (0..table.positions()).find(|&it| wrong.contains(&table.position(it).unwrap())).unwrap();
    for error in [
        table.verify_position(number).unwrap_err(),
        malom_testkit::rank(&database, &wrong[0]).unwrap_err(),
    ] {
        assert!(error.to_string().contains("as a draw, but the best turn is a win"), "{error}");
    }
    assert!(table.verify_counts().unwrap_err().to_string().contains("it records 0 wins"));
}
