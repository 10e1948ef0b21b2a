//! Whole games, and the searcher with and without the probe.

use fastrand::Rng;
use malom_db::{
    Color, Database, Game, Outcome, Position, Sector, Variant, raw,
    search::{Prober, Rules},
};
use malom_engine::{AlphaBeta, Budget, Match, MatchError, NoProbe, Player, Probe};
use malom_testkit::{Folder, all_boards, position, random_position, reference, sector};

fn match_rules() -> Rules {
    let mut rules = Rules::default();
    rules.set_limits(malom_db::Limits::USUAL);
    rules
}

/// White's result, and the length of the game.
fn self_play(prober: &Prober, start: Position) -> (Outcome, u32) {
    let mut game = Game::new(start, match_rules().limits());
    for plies in 0.. {
        match game.ending().map(|ending| ending.outcome_for(Color::White)) {
            Some(outcome) => return (outcome, plies),
            None => game
                .play(
                    prober.rank_after(&game.position(), &Vec::from_iter(game.recorded())).unwrap()
                        [0]
                    .turn,
                )
                .unwrap(),
        }
    }
    unreachable!()
}

#[test]
fn perfect_play_ends_every_3v3_position_as_predicted() {
    let (database, index) = (Database::embedded(), raw::Index::new(Sector::STANDARD_3V3));
    let prober = Prober::new(&database, &match_rules());
    let value = |board: &Position| database.probe(board).unwrap().known().unwrap();
    let mut played = [0; 2];
    for start in all_boards(Sector::STANDARD_3V3).filter(|board| value(board).plies().is_none()) {
        assert_eq!(self_play(&prober, start).0, Outcome::Draw, "{start}");
        played[0] += 1;
    }
    // The decided ones, up to symmetry.
    for entry in (0..index.entries()).filter(|&entry| index.redirect(entry).is_none()) {
        let start = index.position(entry).unwrap();
        if let Some(plies) = value(&start).plies() {
            assert_eq!(self_play(&prober, start), (value(&start).outcome(), plies), "{start}");
            played[1] += 1;
        }
    }
    assert_eq!(played, [4_112, 140_621 + 28_736]);
}

/// How many of 300 positions the searcher makes worse.
fn blunders(database: &Database, from: Sector, probe: impl Probe, depth: u8) -> usize {
    let (mut searcher, mut rng) =
        (AlphaBeta::new(probe, malom_db::Limits::NONE), Rng::with_seed(1));
    let outcome = |board: &Position| database.probe(board).unwrap().known().unwrap().outcome();
    let worsens = |root: &Position| {
        let turn = searcher.search(root, depth).turn;
        turn.is_some_and(|turn| -outcome(&root.play(turn).unwrap()) < outcome(root))
    };
    (0..300).map(|_| random_position(from, &mut rng)).filter(worsens).count()
}

fn assert_only_the_probe_keeps_outcomes(database: &Database, from: Sector) {
    for depth in 1..=8 {
        let prober = Prober::new(database, &Rules::default());
        assert_eq!(blunders(database, from, prober, depth), 0, "{from} at depth {depth}");
    }
    for depth in 1..=3 {
        assert!(blunders(database, from, NoProbe, depth) > 0, "{from} at depth {depth}");
    }
}

#[test]
fn with_the_probe_the_searcher_never_worsens_3v3_and_without_it_it_does() {
    assert_only_the_probe_keeps_outcomes(&Database::embedded(), Sector::STANDARD_3V3);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_same_holds_in_3v4_and_4v3() {
    for name in ["std_3_4_0_0", "std_4_3_0_0"] {
        assert_only_the_probe_keeps_outcomes(&reference::database(), sector(name));
    }
}

#[test]
fn a_removal_into_the_database_is_scored_exactly() {
    let (rules, root) = (Rules::default(), position("a7,d7,g4/a4,b6,d6,f2 w"));
    let mut searcher = AlphaBeta::new(Prober::new(&Database::embedded(), &rules), rules.limits());
    // Every removal loses here, which a count of stones cannot see.
    assert!(searcher.search(&root, 1).turn.unwrap().removal().is_none());
    assert!(
        AlphaBeta::new(NoProbe, rules.limits()).search(&root, 1).turn.unwrap().removal().is_some()
    );
}

#[test]
fn searches_that_never_hit_are_the_same_searches() {
    let (rules, mut rng) = (match_rules(), Rng::with_seed(2));
    let mut probing = AlphaBeta::new(Prober::new(&Database::embedded(), &rules), rules.limits());
    let mut plain = AlphaBeta::new(NoProbe, rules.limits());
    for name in ["std_0_0_9_9", "std_5_5_4_4", "std_7_7_0_0", "std_8_6_0_0"].repeat(10) {
        let root = random_position(sector(name), &mut rng);
        assert_eq!(probing.search(&root, 4), plain.search(&root, 4));
    }
}

#[test]
fn the_search_alone_finds_short_wins_at_their_distance() {
    let (database, mut rng) = (Database::embedded(), Rng::with_seed(3));
    let mut searcher = AlphaBeta::new(NoProbe, malom_db::Limits::NONE);
    for _ in 0..200 {
        let root = random_position(Sector::STANDARD_3V3, &mut rng);
        let (value, score) =
            (database.probe(&root).unwrap().known().unwrap(), searcher.search(&root, 4).score);
        match value.plies().filter(|plies| *plies <= 4) {
            Some(plies) => assert_eq!(score, value.outcome() as i32 * (10_000 - plies as i32)),
            None => assert!(score.abs() < 1000),
        }
    }
}

#[test]
fn a_match_is_repeatable_fair_and_counts_blunders() {
    let database = Database::embedded();
    let mut settings =
        Match::new([Player::AlphaBetaWithDatabase, Player::AlphaBeta], Sector::STANDARD_3V3);
    settings.depth = [2; 2];
    let [helped, alone] = settings.play(&database).unwrap().tallies;
    assert_eq!(settings.play(&database).unwrap().tallies, [helped, alone]);
    assert_eq!((helped.wins + helped.draws + helped.losses, helped.wins), (100, alone.losses));
    assert!(helped.blunders == 0 && alone.blunders > 0 && helped.wins > alone.wins);
    settings.seed = 1;
    assert_ne!(settings.play(&database).unwrap().tallies, [helped, alone]);

    settings.players = [Player::Perfect; 2];
    let [first, second] = settings.play(&database).unwrap().tallies;
    assert_eq!((first, first.blunders), (second, 0));
}

#[test]
fn every_game_can_be_played_from_the_start() {
    let searchers = [Player::AlphaBeta, Player::MctsWithDatabase];
    let games = Variant::ALL.iter().filter(|game| game.switches().other_placing.is_none());
    for (variant, player) in games.flat_map(|&game| searchers.map(|by| (game, by))) {
        let mut settings =
            Match::new([player, Player::Random], Position::start(variant).sector().unwrap());
        (settings.games, settings.depth) = (10, [3; 2]);
        settings.mcts[0].budget = Budget::Simulations(300);
        let [searcher, _] = settings.play(&Database::embedded()).unwrap().tallies;
        assert!(searcher.wins >= 8, "{variant}, {player}: {searcher:?}");
    }
}

#[test]
fn tree_searches_play_different_games_from_one_start() {
    let mut settings = Match::new([Player::Mcts; 2], sector("std_0_0_9_9"));
    (settings.games, settings.limits.plies) = (40, Some(10));
    settings.mcts.iter_mut().for_each(|mcts| mcts.budget = Budget::Simulations(20));
    let [first, _] = settings.play(&Database::embedded()).unwrap().tallies;
    // Two games, played again and again, could not end in three ways.
    assert!(first.wins > 0 && first.draws > 0 && first.losses > 0, "{first:?}");
}

#[test]
fn a_match_that_cannot_be_played_says_why() {
    let mut settings = Match::new([Player::Perfect, Player::Random], sector("std_4_3_0_0"));
    let lack = settings.play(&Database::embedded()).unwrap_err().to_string();
    assert_eq!(lack, "not covered: the perfect player needs std_3_4_0_0, std_4_3_0_0");

    let folder = Folder::with_values(&[(settings.from, -40)]);
    folder.write("std_4_3_0_0.sec2", "");
    let damaged = settings.play(&Database::open(folder.path()).unwrap());
    assert!(matches!(damaged, Err(MatchError::Database(_))), "{damaged:?}");

    settings.games = 0;
    assert!(matches!(settings.play(&Database::embedded()), Err(MatchError::NoGames)));
}

#[test]
fn a_match_with_no_limits_still_ends() {
    let mut settings = Match::new([Player::Perfect; 2], sector("std_3_3_0_0"));
    (settings.games, settings.limits) = (20, malom_db::Limits::NONE);
    let [first, _] = settings.play(&Database::embedded()).unwrap().tallies;
    assert_eq!((first.wins + first.draws + first.losses, first.blunders), (20, 0));
}

/// No placement closes a mill, and White would close one at its next turn.
#[test]
fn the_tree_search_knows_that_the_last_placer_moves_again() {
    let start = Position::parse("nerenchi".parse().unwrap(), "a1,d1,e4/a7,g4+1 b").unwrap();
    let mut settings = malom_engine::MctsSettings::default();
    (settings.budget, settings.check_cache) = (Budget::Simulations(3000), true);
    let mut searcher = malom_engine::Mcts::new(&Default::default(), &settings).unwrap();
    let decision =
        searcher.search(&malom_db::Game::new(start, malom_db::Limits::USUAL), 1).unwrap();
    assert_eq!(
        (decision.proven, decision.candidates[0].plies),
        (Some(malom_db::Outcome::Win), Some(2))
    );
}
