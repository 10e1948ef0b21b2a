//! Which rules let the probe answer.

use malom_db::{
    Database, Position, Variant,
    search::{Capture, Prober, Rules, Wdl},
};
use malom_testkit::{Folder, SectorFile, position, sector, secval};

use crate::{WON, embedded};

type Change = fn(&mut Rules);

/// The start and 3v3 of each game, all drawn but for the embedded sector.
fn database() -> Database {
    let folder = Folder::empty();
    for &variant in Variant::MALOM {
        let rows = [
            (Position::start(variant).sector().unwrap(), 0),
            (sector(&format!("{variant}_3_3_0_0")), 0),
        ];
        folder.write(&format!("{variant}.secval"), secval(variant, &rows));
        folder.add(&SectorFile::new(rows[0].0));
    }
    folder.add(&SectorFile::new(sector("mora_3_3_0_0")));
    let database = Database::open(folder.path()).unwrap();
    database.sectors().into_iter().for_each(|sector| _ = database.preload(sector).unwrap());
    database
}

/// What the prober says of the start and of a won standard ending, as an engine would pass them.
fn answers(database: &Database, rules: &Rules) -> [Option<Wdl>; 2] {
    let prober = Prober::new(database, rules);
    let start = malom_db::tgf::State { in_hand: [rules.piece_count; 2], ..Default::default() };
    let ending = malom_db::tgf::State {
        stones: malom_db::search::MillState::stones(&position(WON)),
        ..Default::default()
    };
    [prober.probe(&start), prober.probe(&ending)]
}

#[test]
fn each_variants_own_rules_pass_and_use_its_own_files() {
    let database = database();
    // Lasker endings are served by the standard sector, and Morabaraba's are not.
    for (variant, ending) in Variant::MALOM.iter().zip([Wdl::Win, Wdl::Win, Wdl::Draw]) {
        assert_eq!(Rules::of(*variant).objection(), None);
        assert_eq!(answers(&database, &Rules::of(*variant)), [Some(Wdl::Draw), Some(ending)]);
    }
    assert_eq!(answers(&Database::embedded(), &Rules::of(Variant::Morabaraba)), [None; 2]);
}

#[test]
fn other_rules_of_movement_or_capture_turn_the_probe_off() {
    let database = database();
    let cases: [(&str, Change); 9] = [
        ("piece_count", |rules| rules.piece_count = 13),
        ("fly_piece_count", |rules| rules.fly_piece_count = 4),
        ("pieces_at_least_count", |rules| rules.pieces_at_least_count = 2),
        ("may_remove_multiple", |rules| rules.may_remove_multiple = true),
        ("one_time_use_mill", |rules| rules.one_time_use_mill = true),
        ("stalemate_action", |rules| rules.stalemate_action = 4),
        ("custodian_capture", |rules| rules.custodian_capture = Capture::new(true, true)),
        ("intervention_capture", |rules| rules.intervention_capture = Capture::On),
        ("leap_capture", |rules| rules.leap_capture = Capture::On),
    ];
    for (option, change) in cases {
        let mut rules = Rules::default();
        change(&mut rules);
        rules.mill_formation_action_in_placing_phase = 4;
        let objection = rules.objection().unwrap();
        assert_eq!((objection.option, objection.placing_only), (option, false));
        assert!(objection.to_string().starts_with(option));
        assert_eq!(answers(&database, &rules), [None; 2], "{option}");
        assert_eq!(Prober::new(&database, &rules).probe(&position("a7,d7,g7/a4,b6,d6 wx 1")), None);
    }
}

#[test]
fn other_rules_of_placing_leave_the_endings_covered() {
    const STANDARD: Variant = Variant::Standard;
    const LASKER: Variant = Variant::Lasker;
    const MORABARABA: Variant = Variant::Morabaraba;

    let database = database();
    let cases: [(Variant, &str, Change); 7] = [
        (STANDARD, "mill_formation_action_in_placing_phase", |rules| {
            rules.mill_formation_action_in_placing_phase = 4
        }),
        (LASKER, "is_defender_move_first", |rules| rules.is_defender_move_first = true),
        (STANDARD, "leap_capture", |rules| rules.leap_capture = Capture::new(true, false)),
        (LASKER, "restrict_repeated_mills_formation", |rules| {
            rules.restrict_repeated_mills_formation = true
        }),
        (LASKER, "white_moves_first_after_placing", |rules| {
            rules.white_moves_first_after_placing = true
        }),
        (MORABARABA, "board_full_action", |rules| rules.board_full_action = 1),
        (MORABARABA, "stop_placing_when_two_empty_squares", |rules| {
            rules.stop_placing_when_two_empty_squares = true
        }),
    ];
    for (variant, option, change) in cases {
        let mut rules = Rules::of(variant);
        let [_, ending] = answers(&database, &rules);
        change(&mut rules);
        let objection = rules.objection().unwrap();
        assert_eq!((objection.option, objection.placing_only), (option, true));
        assert_eq!(answers(&database, &rules), [None, ending], "{option}");
    }
}

#[test]
fn another_game_reads_only_the_files_that_its_rules_leave_as_they_are() {
    let (database, won) = (database(), Some(Wdl::Win));
    for (name, expected) in [
        ("no-flying", [None, None]),
        ("std+take-any", [None, won]),
        ("std+no-return", [None, won]),
        ("std+stones-10", [None, won]),
        ("std+last-placer-moves", [None, won]),
        ("std+limit-100", [None, None]),
        ("sanmill-lasker", [None, won]),
        ("twelve", [None, Some(Wdl::Draw)]),
    ] {
        let rules = Rules::of(name.parse().unwrap());
        assert_eq!((rules.objection(), answers(&database, &rules)), (None, expected), "{name}");
    }
    for &variant in Variant::ALL {
        assert_eq!(Rules::of(variant).variant(), variant);
    }
}

#[test]
fn options_that_need_twelve_stones_do_not_matter_with_nine() {
    let mut rules = Rules::default();
    (rules.board_full_action, rules.stop_placing_when_two_empty_squares) = (0, true);
    rules.custodian_capture = Capture::new(false, true);
    assert_eq!(rules.objection(), None);
}

#[test]
fn the_removal_after_the_last_placement_is_still_placing() {
    let cases: [(Change, [bool; 3]); 3] = [
        (|_| {}, [true; 3]),
        (|rules| rules.mill_formation_action_in_placing_phase = 1, [false, false, true]),
        (|rules| rules.white_moves_first_after_placing = true, [false, true, true]),
    ];
    for (change, expected) in cases {
        let mut rules = Rules::default();
        change(&mut rules);
        let texts =
            ["a7,d7,g7/a4,b6,d6,f2 wx", "a4,b6,d6,f2/a7,d7,g7 bx", "a7,d7,g7/a4,b6,d6,f2 wx 1"];
        assert_eq!(texts.map(|text| embedded(&rules).probe(&position(text)).is_some()), expected);
    }
}

#[test]
fn where_white_would_move_twice_the_placing_phase_is_not_probed() {
    let mut rules = Rules::default();
    let covered = |rules: &Rules| {
        ["+9/+9 w", "+9/+9 b"]
            .map(|text| Prober::new(&database(), rules).probe(&position(text)).is_some())
    };
    assert_eq!(covered(&rules), [true, true]);
    rules.white_moves_first_after_placing = true;
    assert_eq!(covered(&rules), [true, false]);
}

#[test]
fn a_position_of_another_game_is_a_miss() {
    let other = Position::parse(Variant::Morabaraba, WON).unwrap();
    assert_eq!(embedded(&Rules::default()).probe(&other), None);
}

#[test]
fn a_full_board_is_probed_only_where_the_engine_calls_it_a_draw() {
    use malom_db::{Color, Database, Variant, search::Wdl};
    use malom_testkit::{Folder, SectorFile, sector};

    let full = sector("mora_12_12_0_0");
    let (folder, board) =
        (Folder::with_values(&[(full, 0)]), full.random_board(Color::White, |end| end / 2));
    folder.add(SectorFile::new(full).set_position(&board, 0, 0));
    let (database, mut rules) =
        (Database::open(folder.path()).unwrap(), Rules::of(Variant::Morabaraba));
    assert_eq!(Prober::new(&database, &rules).probe(&board), Some(Wdl::Draw));
    rules.board_full_action = 0;
    assert_eq!(Prober::new(&database, &rules).probe(&board), None);
}
