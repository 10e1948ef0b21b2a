//! Hits, misses, damage, preloading and counters.

use fastrand::Rng;
use malom_db::{
    Database, ErrorKind, Options, Position, Sector, Setup, Variant,
    search::{Counters, MillState, Prober, Rules, Wdl},
    tgf,
};
use malom_testkit::{
    ASSET_3V3, Folder, SectorFile, position, random_position, random_sector, sector,
};

use crate::{WON, embedded};

const THREE_FOUR: &str = "a7,d7,g4/a4,b6,d6,f2 w";

fn folder() -> Folder {
    Folder::with_values(&[
        (Sector::STANDARD_3V3, 0),
        (sector("std_3_4_0_0"), 40),
        (sector("std_1_1_8_8"), 0),
    ])
}

#[test]
fn without_a_limit_it_answers_as_the_database_does() {
    let (database, prober, mut rng) =
        (Database::embedded(), embedded(&Rules::default()), Rng::with_seed(1));
    let mut hits = [0; 2];
    for _ in 0..100_000 {
        let common = ["std_3_3_0_0", "std_3_4_0_0", "std_4_3_0_0"].map(sector);
        let from = if rng.bool() {
            common[rng.usize(..3)]
        } else {
            random_sector(Variant::Standard, &mut rng)
        };
        let settled = random_position(from, &mut rng);
        let state =
            Position::new(Setup { removal_pending: true, ..settled.setup() }).unwrap_or(settled);
        let expected = database.probe(&state).unwrap().known();
        match prober.probe_distance(&state) {
            Some(verdict) => {
                let value = expected.unwrap();
                assert_eq!(
                    (verdict.wdl().certain(), verdict.plies()),
                    (Some(value.outcome()), value.plies())
                );
                assert!(prober.covers(state.on_board(), state.in_hand()));
                hits[usize::from(state != settled)] += 1;
            }
            // A block outside the sectors is left to the engine, as is any end with many stones.
            None => {
                let stones: u8 = state.on_board().iter().chain(&state.in_hand()).sum();
                let ends = expected
                    .is_some_and(|value| value.plies() <= Some(1) && value.plies().is_some());
                assert!(
                    expected.is_none() || ends && (stones > 7 || state.outcome().is_some()),
                    "{state}"
                );
            }
        }
    }
    assert!(hits[0] > 10_000 && hits[1] > 500, "{hits:?}");
}

#[test]
fn no_state_makes_it_panic_or_answer_wrongly() {
    let (database, prober, mut rng) =
        (Database::embedded(), embedded(&Rules::default()), Rng::with_seed(2));
    /// Its counts need not be those of its masks.
    struct Careless(tgf::State, [u8; 2]);
    impl MillState for Careless {
        fn stones(&self) -> [u32; 2] {
            self.0.stones
        }
        fn on_board(&self) -> [u8; 2] {
            self.1
        }
        fn in_hand(&self) -> [u8; 2] {
            self.0.in_hand
        }
        fn side_to_move(&self) -> i8 {
            self.0.side_to_move
        }
        fn pending_removals(&self) -> [u8; 2] {
            self.0.pending_removals
        }
        fn ply_since_capture(&self) -> u16 {
            self.0.ply_since_capture
        }
    }
    let (tabled, mut hits) = (prober.with_3v3_table(), 0);
    for _ in 0..300_000 {
        let stones = [0; 2].map(|_| (0..rng.u8(2..5)).fold(0, |mask, _| mask | 1 << rng.u32(..26)));
        let mut mostly = |usual: u8| {
            if rng.u8(..12) == 0 { [1, 16, 19, 48, 255][rng.usize(..5)] } else { usual }
        };
        let (in_hand, pending_removals, counts) =
            ([mostly(0), mostly(0)], [mostly(0), mostly(0)], [mostly(3), mostly(3)]);
        let state = tgf::State {
            stones,
            in_hand,
            side_to_move: mostly(0) as i8,
            pending_removals,
            ply_since_capture: rng.u16(..),
        };
        let state = Careless(state, counts);
        assert_eq!(tabled.probe_distance(&state), prober.probe_distance(&state));
        if let Some(wdl) = prober.probe(&state) {
            let value = database.probe(&Position::from_state(Variant::Standard, &state).unwrap());
            assert_eq!(wdl.certain(), value.unwrap().known().map(|value| value.outcome()));
            hits += 1;
        }
    }
    assert!(hits > 5000 && prober.damage().is_empty(), "{hits}");
}

#[test]
fn the_default_covers_nothing_and_can_live_in_an_engine() {
    fn shareable<T: Send + Sync + Clone + std::fmt::Debug + 'static>(_: &T) {}
    let prober = Prober::default();
    shareable(&prober);
    assert_eq!((prober.probe(&position(WON)), prober.covers([3, 3], [0, 0])), (None, false));
    assert_eq!((prober.most_stones(), prober.rank(&position(WON))), (0, None));
}

#[test]
fn a_damaged_file_falls_through_and_is_reported_afterwards() {
    let folder = folder();
    folder.write("std_3_4_0_0.sec2", "<html>");
    let prober = Prober::new(&Database::open(folder.path()).unwrap(), &Rules::default());
    assert!(prober.damage().is_empty());
    assert_eq!(prober.probe(&position(THREE_FOUR)), None);
    // The search does not go back to the file at every node.
    folder.add(&SectorFile::new(sector("std_3_4_0_0")));
    assert_eq!(prober.probe(&position(THREE_FOUR)), None);
    assert_eq!(prober.probe(&position(WON)), Some(Wdl::Win));
    let [error] = &prober.damage()[..] else { panic!("{:?}", prober.damage()) };
    assert!(error.to_string().contains("std_3_4_0_0.sec2: it is an HTML"), "{error}");
}

#[test]
fn a_sector_file_that_could_not_be_read_is_tried_again() {
    let folder = folder();
    let path = folder.add(&SectorFile::new(sector("std_3_4_0_0")));
    let prober = Prober::new(&Database::open(folder.path()).unwrap(), &Rules::default());
    let aside = path.with_extension("aside");
    std::fs::rename(&path, &aside).unwrap();
    assert_eq!((prober.probe(&position(THREE_FOUR)), prober.damage().len()), (None, 1));
    std::fs::rename(&aside, &path).unwrap();
    assert_eq!(prober.probe(&position(THREE_FOUR)), Some(Wdl::Draw));
}

#[test]
fn one_bad_entry_ends_the_use_of_its_sector() {
    let (folder, bad, other) = (folder(), position("a4+8/a7+8 w"), position("b4+8/a1+8 w"));
    folder.add(SectorFile::new(sector("std_1_1_8_8")).with_redirects().set_position(&bad, 300, 1));
    let prober = Prober::new(&Database::open(folder.path()).unwrap(), &Rules::default());
    assert_eq!(
        [other, bad, other].map(|state| prober.probe(&state)),
        [Some(Wdl::Draw), None, None]
    );
    assert_eq!(prober.damage().len(), 1);
}

#[test]
fn the_stone_limit_caps_what_is_probed_and_preloaded() {
    let folder = folder();
    folder.write("std_3_3_0_0.sec2", ASSET_3V3);
    folder.add(&SectorFile::new(sector("std_3_4_0_0")));
    let database = Options::new().memory_limit(1 << 20).open_all([folder.path()]).unwrap();
    let all = Prober::new(&database, &Rules::default());
    let capped = all.with_stone_limit(6).with_stone_limit(9);
    assert_eq!((all.most_stones(), capped.most_stones()), (7, 6));
    capped.preload().unwrap();
    assert_eq!(
        [&all, &capped].map(|prober| prober.probe(&position(THREE_FOUR))),
        [Some(Wdl::Draw), None]
    );
    assert_eq!(all.preload().unwrap_err().kind(), ErrorKind::OutOfMemory);
    folder.write("std_3_3_0_0.sec2", "");
    assert_eq!(capped.probe(&position(WON)), Some(Wdl::Win));
}

#[test]
fn each_thread_counts_for_itself() {
    let prober = embedded(&Rules::default());
    let total: Counters = std::thread::scope(|scope| {
        let work = || {
            let counters = Counters::default();
            for text in [WON, THREE_FOUR, "+9/+9 w"] {
                counters.count(prober.probe(&position(text)));
            }
            counters
        };
        [scope.spawn(work), scope.spawn(work)]
            .map(|thread| thread.join().unwrap())
            .into_iter()
            .sum()
    });
    assert_eq!((total.probes(), total.hits()), (6, 2));
}
