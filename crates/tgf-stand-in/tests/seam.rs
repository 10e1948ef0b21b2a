//! The oracle behind the app's seam, on tables of up to four stones a side.

use std::{fs, sync::LazyLock};

use fastrand::Rng;
use malom_db::{
    Database, Missing, Options, Outcome, Position, Sector, Variant,
    search::{Draws, Rules},
    tgf::{NoAnswer, Oracle, State},
    tgf_rules, tgf_state,
};
use malom_gen::Solver;
use malom_testkit::{Folder, position, random_position, sector};
use tgf_stand_in::{
    GameStateSnapshot, MillGame, MillRules, MillVariantOptions, Setting, contest, perfect,
};

const TOP: &str = "std_3_3_1_1";
const WON: &str = "f6,g7,b2/b4,f2,d2 w";

static SOLVED: LazyLock<Folder> = LazyLock::new(|| {
    let folder = Folder::empty();
    let solver = Solver::new(folder.path(), &[sector(TOP)], Default::default()).unwrap();
    solver.run(&false.into(), |_| {}).unwrap();
    folder
});

fn usual() -> Rules {
    tgf_rules!(MillVariantOptions::standard())
}

/// The solved files whose names pass the test.
fn files(is_kept: impl Fn(&str) -> bool) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(SOLVED.path()).unwrap().map(Result::unwrap);
    let named = entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()));
    let kept = named.filter(|(name, _)| name.starts_with("std") && is_kept(name));
    kept.map(|(name, path)| (name, fs::read(path).unwrap())).collect()
}

fn oracle_of(files: Vec<(String, Vec<u8>)>) -> Oracle {
    Options::new().embedded_fallback(false).open_bytes(files).unwrap().into()
}

/// The reason for no answer, which both calls must give.
fn reason(oracle: &Oracle, state: &impl malom_db::search::MillState, rules: &Rules) -> String {
    let reason = oracle.best_tokens(state, rules, Draws::All).unwrap_err().to_string();
    assert_eq!(oracle.evaluate(state, rules).unwrap_err().to_string(), reason);
    reason
}

/// Each start is played from both sides, against the best defence and against any.
fn wins_what_is_won(player: contest::Player) {
    let (database, mut rng) = (Database::open(SOLVED.path()).unwrap(), Rng::with_seed(1));
    let (any, mut wins): (contest::Player, _) = (&|_, pick| pick, 0);
    for name in [TOP, "std_4_4_0_0", "std_3_4_0_0", "std_3_3_0_0"].repeat(8) {
        let sector = sector(name);
        let start = sector.random_board(sector.usual_mover(), |end| rng.usize(..end));
        let mover = start.side_to_move();
        for (players, side) in
            [([player, any], mover), ([any, player], !mover), ([player, player], mover)]
        {
            let game = contest::play(start, players, &mut rng);
            wins += u32::from(contest::audit(&database, &game, side).unwrap() == Outcome::Win);
        }
    }
    assert!(wins > 40, "{wins}");
}

/// The seam has one oracle for the process, so one test has all that uses it.
#[test]
fn the_apps_lines_play_perfectly_and_fill_the_overlay() {
    let (options, won) = (MillVariantOptions::standard(), GameStateSnapshot::of(&position(WON)));
    let first = || perfect::first_best_action(&won, &options).map(|action| action.token());
    assert!(!perfect::mill_perfect_db_init(Folder::empty().path().display().to_string()));
    assert_eq!(first(), None);
    let status =
        |folder: &Folder| perfect::mill_perfect_db_status(folder.path().display().to_string());
    assert!(status(&SOLVED).readable && status(&Folder::empty()).error.contains("no table"));

    assert!(perfect::mill_perfect_db_init(SOLVED.path().display().to_string()));
    assert_eq!(first().unwrap(), "f6-a7");
    wins_what_is_won(&|snapshot, pick| perfect::best_action(snapshot, &options, pick).unwrap());
    let overlay = perfect::overlay(&won, &options);
    assert_eq!(overlay.len(), MillRules::legal_actions(&won).len());
    assert!(overlay.contains(&("f6-a7".to_owned(), 1, 6)));
    assert!(overlay.contains(&("b2-a1".to_owned(), -1, 1)), "{overlay:?}");
    perfect::mill_perfect_db_deinit();
    assert_eq!((first(), perfect::overlay(&won, &options)), (None, vec![]));

    assert!(perfect::init_database_bytes(files(|_| true)));
    assert_eq!(first().unwrap(), "f6-a7");
}

/// As TGF's parallel Monte Carlo search does, it builds its own workbench from the game.
#[test]
fn a_search_that_builds_its_own_workbench_plays_perfectly() {
    let mut game = MillGame::new(MillVariantOptions::standard());
    game.set_database(&Database::open(SOLVED.path()).unwrap());
    wins_what_is_won(&|snapshot, pick| {
        let mut actions = MillRules::legal_actions(snapshot);
        MillGame::generate_legal_ctx(&game.build_workbench(snapshot), &mut actions);
        if actions.contains(&pick) { pick } else { actions[0] }
    });
}

#[test]
fn tokens_are_legal_sorted_and_keep_the_outcome() {
    let (oracle, mut rng) = (Oracle::open(SOLVED.path()).unwrap(), Rng::with_seed(2));
    let (referee, rules) = (MillRules(MillVariantOptions::standard()), usual());
    let mut removals = 0;
    for name in ["std_4_4_0_0", "std_3_4_0_0", "std_4_3_0_0"].repeat(100) {
        let mut waiting = vec![GameStateSnapshot::of(&random_position(sector(name), &mut rng))];
        while let Some(snapshot) = waiting.pop().filter(|it| it.position().outcome().is_none()) {
            let state = tgf_state!(MillRules::decode_snapshot(snapshot));
            let [all, traps] = [Draws::All, Draws::Traps]
                .map(|it| oracle.best_tokens(&state, &rules, it).unwrap());
            assert!(all.is_sorted_by(|one, next| one < next));
            assert!(!traps.is_empty() && traps.iter().all(|token| all.contains(token)));
            let legal = MillRules::legal_actions(&snapshot);
            let (outcome, steps) = oracle.evaluate(&state, &rules).unwrap();
            for token in &all {
                let action = *legal.iter().find(|action| action.token() == *token).unwrap();
                let next = referee.apply(&snapshot, action);
                let after = oracle.evaluate(&MillRules::decode_snapshot(next), &rules);
                if action.closes_a_mill() {
                    assert_eq!(after.unwrap(), (outcome, steps));
                    waiting.push(next);
                    removals += 1;
                } else if next.side_to_move != -1 {
                    let (theirs, their_steps) = after.unwrap();
                    assert_eq!(theirs, -outcome);
                    assert!(steps <= 1 || their_steps == steps - 1);
                }
            }
        }
    }
    assert!(removals > 20, "{removals}");
}

#[test]
fn the_move_limit_and_the_history_count() {
    let oracle = Oracle::open(SOLVED.path()).unwrap();
    assert_eq!(oracle.evaluate(&position(&format!("{WON} 93")), &usual()).unwrap(), (1, 7));
    assert_eq!(oracle.evaluate(&position(&format!("{WON} 94")), &usual()).unwrap(), (0, -1));
    let twice = [position(WON).play("f6-a7".parse().unwrap()).unwrap(); 2];
    let tokens = oracle.best_tokens_after(&position(WON), &twice, &usual(), Draws::All).unwrap();
    assert!(!tokens.contains(&"f6-a7".to_owned()), "{tokens:?}");
}

#[test]
fn no_answer_has_its_reason() {
    let (oracle, won) = (Oracle::open(SOLVED.path()).unwrap(), position(WON));
    let with = |change: fn(&mut MillVariantOptions)| {
        let mut options = MillVariantOptions::standard();
        change(&mut options);
        tgf_rules!(options)
    };
    let state = tgf_state!(MillRules::decode_snapshot(GameStateSnapshot::of(&won)));
    let no_flying = oracle.evaluate(&state, &with(|it| it.may_fly = false)).unwrap_err();
    assert_eq!(no_flying.to_string(), "no-flying_3_3_0_0.wdl: the table is missing");
    assert!(
        reason(&oracle, &won, &with(|it| it.one_time_use_mill = true))
            .starts_with("one_time_use_mill: ")
    );
    let placing_only = with(|it| it.mill_formation_action_in_placing_phase = Setting::Four);
    let placing = position("a1,a4,b2+1/g1,g4,d6+1 w");
    assert!(reason(&oracle, &placing, &placing_only).starts_with("mill_formation_action"));
    assert_eq!(oracle.evaluate(&won, &placing_only).unwrap(), (1, 7));
    let white_places_last = position("a1,a4,b2+1/g1,g4,d6+1 b");
    assert!(reason(&oracle, &white_places_last, &usual()).starts_with("white_moves_first"));
    let lasker = with(|it| (it.piece_count, it.may_move_in_placing_phase) = (10, true));
    assert_eq!(oracle.best_tokens(&won, &lasker, Draws::Traps).unwrap(), ["f6-a7"]);

    let start = Position::start(Variant::Standard);
    let lack = oracle.evaluate(&start, &usual()).unwrap_err();
    assert_eq!(lack.to_string(), "std_0_0_9_9.wdl: the table is missing");
    let lack = oracle.best_tokens(&start, &usual(), Draws::Traps).unwrap_err();
    assert_eq!(lack.to_string(), "std_0_1_9_8.wdl: the table is missing");
    assert_eq!(reason(&oracle, &State { side_to_move: -1, ..state }, &usual()), "the game is over");
    let owes_two = State { pending_removals: [2, 0], ..state };
    assert!(reason(&oracle, &owes_two, &usual()).starts_with("pending_removals: "));
    let many = with(|it| it.may_remove_multiple = true);
    assert!(reason(&oracle, &owes_two, &many).starts_with("may_remove_multiple: "));
    let blocked = position("a1,d1,g1,a4/a7,b4,d2,g4 w");
    assert_eq!(oracle.evaluate(&blocked, &usual()).unwrap(), (-1, 0));
    assert!(matches!(oracle.best_tokens(&blocked, &usual(), Draws::All), Err(NoAnswer::GameOver)));

    let no_distances = oracle_of(files(|name| name.ends_with(".wdl")));
    assert_eq!(no_distances.evaluate(&won, &usual()).unwrap(), (1, -1));
    let lack = no_distances.best_tokens(&won, &usual(), Draws::All).unwrap_err();
    assert!(lack.to_string().starts_with("std_3_3_0_0.dtr: "), "{lack}");

    let mut damaged = files(|_| true);
    damaged.iter_mut().for_each(|(_, bytes)| bytes[62] ^= 1);
    assert!(reason(&oracle_of(damaged), &won, &usual()).starts_with("std_3_3_0_0.wdl: "));
}

#[test]
fn a_state_that_hides_its_last_mills_gets_no_answer_where_they_could_matter() {
    let mut options = MillVariantOptions::standard();
    options.restrict_repeated_mills_formation = true;
    let (oracle, rules) = (oracle_of(vec![]), tgf_rules!(options));
    for (text, is_in_doubt) in [
        ("a7,d7,g7,b6,f6/a1,g1,c3,e3 w 1 not d7-d6", true),
        ("a7,d7,g7,b6,f6/a1,g1,c3,e3 b not d7-d6", true),
        ("a7,d7,g7,b6,f6/a1,g1,c3,e3 b 1", false),
        ("a7,d7,g7,b6,f6/a1,g1,c3,e3 w 2", false),
        ("a7,d7,g7,b6,f4/a1,g1,c3,e3 w", false),
    ] {
        let position = Position::parse(rules.variant(), text).unwrap();
        let state = MillRules::decode_snapshot(GameStateSnapshot::of(&position));
        let told = tgf_state!(state, MillRules::new(options.clone()));
        assert_eq!(Position::from_state(rules.variant(), &told).unwrap(), position);
        assert_eq!(Position::from_state(rules.variant(), &state).unwrap(), position);
        assert!(matches!(oracle.evaluate(&told, &rules), Err(NoAnswer::Missing(_))), "{text}");
        let untold = oracle.evaluate(&tgf_state!(state), &rules);
        assert_eq!(matches!(untold, Err(NoAnswer::OtherRules(_))), is_in_doubt, "{text}");
    }
}

#[test]
fn any_state_gets_an_answer_or_a_reason() {
    let (oracle, mut rng) = (Oracle::open(SOLVED.path()).unwrap(), Rng::with_seed(3));
    let mut answers = 0;
    for _ in 0..20_000 {
        let mut mask = || (0..rng.u8(..6)).fold(0, |mask, _| mask | 1 << rng.u8(..25));
        let stones = [mask(), mask()];
        let mut small = || if rng.u8(..20) == 0 { rng.u8(..) } else { rng.u8(..6) / 5 };
        let state = State {
            stones,
            in_hand: [small(), small()],
            pending_removals: [small(), small()],
            side_to_move: small() as i8,
            ply_since_capture: [0, rng.u16(..110), rng.u16(..)][rng.usize(..3)],
        };
        let mut rules = usual();
        (rules.piece_count, rules.has_diagonal_lines) = (rng.u8(8..14), rng.u8(..10) == 0);
        if let Ok(tokens) = oracle.best_tokens(&state, &rules, Draws::All) {
            assert!(!tokens.is_empty() && oracle.evaluate(&state, &rules).is_ok(), "{state:?}");
            answers += 1;
        }
    }
    assert!(answers > 100, "{answers}");
}

#[test]
fn the_status_names_what_is_missing_and_its_size() {
    let [some, none] = [files(|_| true), vec![]].map(|files| oracle_of(files).status(&usual()));
    assert_eq!(some.covered, Sector::reachable_from([sector(TOP)]));
    assert_eq!((none.covered.len(), none.missing.len(), none.objection), (0, 498 + 49, None));
    assert!(some.missing.contains(&Missing::Distances(sector("std_5_4_0_0"))));
    let solved_bytes: usize = files(|_| true).iter().map(|(_, bytes)| bytes.len()).sum();
    assert_eq!(none.missing_bytes.unwrap() - some.missing_bytes.unwrap(), solved_bytes as u64);

    assert_eq!(some.command.unwrap(), "malom solve --variant std");

    let (oracle, mut rules) = (Oracle::open(SOLVED.path()).unwrap(), usual());
    (rules.piece_count, rules.may_move_in_placing_phase) = (10, true);
    let lasker = oracle.status(&rules);
    assert_eq!((lasker.covered.len(), lasker.missing.len()), (4, 2 * (64 - 4)));
    assert!(lasker.objection.unwrap().placing_only && lasker.missing_bytes.is_none());
    rules.white_moves_first_after_placing = false;
    let lasker = oracle.status(&rules);
    assert_eq!((lasker.covered.len(), lasker.objection), (4, None));
    assert_eq!(lasker.command.unwrap(), "malom solve --variant sanmill-lasker");
    rules.may_remove_multiple = true;
    let other = oracle.status(&rules);
    assert!(other.covered.is_empty() && other.missing.is_empty() && other.objection.is_some());
}

#[test]
fn a_folder_with_nothing_to_read_is_refused_with_the_cause() {
    let folder = Folder::empty();
    let cause = || Oracle::open(folder.path()).unwrap_err().to_string();
    assert!(cause().ends_with(": it has no table; `malom solve` makes them"), "{}", cause());
    folder.write("tables.zip", "");
    assert!(cause().ends_with("tables.zip; unpack that first"), "{}", cause());
    assert!(Oracle::open(folder.path().join("absent")).unwrap_err().subject().ends_with("absent"));
}
