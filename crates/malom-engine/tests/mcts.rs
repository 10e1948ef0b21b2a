//! The tree search, through its public API.

use std::time::Duration;

use fastrand::Rng;
use malom_db::{
    Database, Game, Outcome, Position, Sector, Setup, Variant,
    search::{Prober, Rules, Wdl},
};
use malom_engine::{Budget, Match, Mcts, MctsSettings, Player, Standings};
use malom_testkit::{position, random_position, reference, sector};

fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.set_limits(malom_db::Limits::USUAL);
    rules
}

fn settings(simulations: u32, threads: usize) -> MctsSettings {
    let mut settings = MctsSettings::default();
    (settings.budget, settings.threads) = (Budget::Simulations(simulations), threads);
    settings
}

fn alone(simulations: u32, threads: usize) -> Mcts {
    Mcts::new(&Prober::default(), &settings(simulations, threads)).unwrap()
}

fn play(
    database: &Database,
    from: &str,
    games: u32,
    simulations: [u32; 2],
    limit: u32,
) -> Standings {
    let mut contest = Match::new([Player::MctsWithDatabase, Player::Mcts], sector(from));
    (contest.games, contest.limits.plies) = (games, Some(limit));
    contest.mcts = simulations.map(|count| settings(count, 1));
    contest.play(database).unwrap()
}

#[test]
fn with_the_database_it_never_worsens_3v3_and_without_it_it_does() {
    for limit in [6, 100] {
        let [helped, alone] =
            play(&Database::embedded(), "std_3_3_0_0", 200, [1, 100], limit).tallies;
        assert!(helped.blunders == 0 && alone.blunders > 0, "{helped:?} {alone:?}");
    }
}

#[test]
fn the_built_in_sector_helps_from_outside_it() {
    let standings = play(&Database::embedded(), "std_4_3_0_0", 200, [100; 2], 30);
    assert!(standings.tallies[0].blunders == 0 && standings.score.low > 0.5, "{standings:?}");
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn three_sectors_keep_every_covered_outcome_and_win_from_4v4_and_5v4() {
    for limit in [7, 100] {
        for from in ["std_3_4_0_0", "std_4_3_0_0"] {
            let [helped, alone] = play(&reference::database(), from, 100, [1, 50], limit).tallies;
            assert!(helped.blunders == 0 && alone.blunders > 0, "{helped:?} {alone:?}");
        }
    }
    for from in ["std_4_4_0_0", "std_5_4_0_0"] {
        // A probe costs time, so the other side gets twice the simulations.
        let standings = play(&reference::database(), from, 100, [200, 400], 100);
        assert!(standings.tallies[0].blunders == 0 && standings.score.low > 0.5, "{standings:?}");
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn a_win_that_lies_beyond_the_sectors_is_not_traded_for_a_known_draw() {
    let prober = Prober::new(&reference::database(), &rules());
    let (mut searcher, mut rng) =
        (Mcts::new(&prober, &settings(20, 1)).unwrap(), Rng::with_seed(3));
    let mut tempted = 0;
    // The quiet placements of these sectors are covered, and their removals are not.
    for from in ["std_2_3_6_6", "std_3_3_6_5", "std_3_3_6_6"].repeat(3000) {
        let root = random_position(sector(from), &mut rng);
        if prober.probe(&root) == Some(Wdl::Win) && prober.rank(&root).is_none() {
            let candidates =
                searcher.search(&Game::new(root, rules().limits()), 0).unwrap().candidates;
            assert_eq!(candidates[0].at_most, Outcome::Win, "{root}");
            tempted += u32::from(candidates.iter().any(|turn| turn.at_least == Outcome::Draw));
        }
    }
    assert!(tempted > 0);
}

#[test]
fn what_it_proves_alone_is_what_the_database_says() {
    let (prober, mut rng) = (Prober::new(&Database::embedded(), &rules()), Rng::with_seed(1));
    let mut proven = [0; 3];
    for (seed, threads) in (0..300).zip([1, 3].into_iter().cycle()) {
        let setup = random_position(Sector::STANDARD_3V3, &mut rng).setup();
        let root = Position::new(Setup { clock: rng.u16(93..100), ..setup }).unwrap();
        let decision =
            alone(1500, threads).search(&Game::new(root, rules().limits()), seed).unwrap();
        let ranking = prober.rank(&root).unwrap();
        assert_eq!(decision.candidates.len(), ranking.len());
        for found in &decision.candidates {
            let truth = ranking.iter().find(|ranked| ranked.turn == found.turn).unwrap();
            let truth = truth.verdict.unwrap();
            let outcome = truth.wdl().certain().unwrap();
            assert!((found.at_least..=found.at_most).contains(&outcome), "{root}: {found:?}");
            assert!(found.plies.is_none() || found.plies >= truth.plies(), "{root}: {found:?}");
            if let Some(root_outcome) =
                decision.proven.filter(|_| decision.turn == Some(found.turn))
            {
                assert_eq!(Some(root_outcome), ranking[0].verdict.unwrap().wdl().certain());
                assert_eq!(outcome, root_outcome, "{root}");
                proven[(outcome as i8 + 1) as usize] += 1;
            }
        }
    }
    assert!(proven.iter().all(|&count| count > 0), "{proven:?}");
}

#[test]
fn a_covered_root_plays_the_best_ranked_turn_without_a_simulation() {
    let prober = Prober::new(&Database::embedded(), &rules());
    let mut searcher = Mcts::new(&prober, &settings(1000, 1)).unwrap();
    let decision =
        searcher.search(&Game::new(position("f6,g7,b2/b4,f2,d2 w"), rules().limits()), 0).unwrap();
    assert_eq!((decision.turn, decision.proven), ("f6-a7".parse().ok(), Some(Outcome::Win)));
    assert_eq!((decision.candidates[0].plies, searcher.statistics().simulations), (Some(7), 0));
}

#[test]
fn a_proven_win_gets_nearer_with_every_turn_whatever_the_defence() {
    let (prober, mut rng) = (Prober::new(&Database::embedded(), &rules()), Rng::with_seed(2));
    let mut followed = 0;
    for (from, threads) in [("std_3_4_0_0", 1), ("std_7_3_0_0", 2), ("std_9_4_0_0", 1)].repeat(60) {
        let mut searcher = Mcts::new(&prober, &settings(1500, threads)).unwrap();
        let mut game = Game::new(random_position(sector(from), &mut rng), rules().limits());
        let mut left = None;
        while game.ending().is_none() {
            let before = searcher.statistics().simulations;
            let decision = searcher.search(&game, rng.u64(..)).unwrap();
            if left.is_none() && decision.proven != Some(Outcome::Win) {
                break;
            }
            let plies = decision.candidates[0].plies.unwrap();
            assert_eq!(decision.proven, Some(Outcome::Win), "{}", game.position());
            if let Some(left) = left.replace(plies) {
                assert!(plies + 2 <= left && searcher.statistics().simulations == before);
                followed += u32::from(prober.probe(&game.position()).is_none());
            }
            let winner = game.position().side_to_move();
            game.play(decision.turn.unwrap()).unwrap();
            match rng.choice(game.position().turns().collect::<Vec<_>>()) {
                Some(reply) => game.play(reply).unwrap(),
                None => assert_eq!(
                    game.ending().map(|ending| ending.outcome_for(winner)),
                    Some(Outcome::Win)
                ),
            }
        }
    }
    assert!(followed > 10, "{followed}");
}

#[test]
fn the_draw_rules_are_part_of_the_search() {
    let search = |start: &str, turns: &str| {
        let mut game = Game::new(position(start), rules().limits());
        turns.split_whitespace().for_each(|turn| game.play(turn.parse().unwrap()).unwrap());
        let decision = alone(500, 1).search(&game, 0).unwrap();
        (decision.turn.map(|turn| turn.to_string()).unwrap_or_default(), decision.proven)
    };
    // A block wins, but not on the last ply, where a mill still does.
    assert_eq!(search("a1,b4,d6,f4/a4,a7,d7,g7 w 98", ""), ("f4-g4".into(), Some(Outcome::Win)));
    assert_eq!(search("a1,b4,d6,f4/a4,a7,d7,g7 w 99", "").1, Some(Outcome::Draw));
    assert_eq!(search("a7,d7,g4/a4,b6,d6 w 99", "").1, Some(Outcome::Win));
    assert_eq!(search("a7,d7,g7/a4,b6,d6 wx 100", "").1, Some(Outcome::Win));
    assert_eq!(search("a7,d7,g4/a4,b6,d6 w 100", ""), (String::new(), Some(Outcome::Draw)));
    assert_eq!(search("a7,d7,g7/a4,b6 b", ""), (String::new(), Some(Outcome::Loss)));
    // Black has two threats, and only a third repetition saves White.
    let (start, round) = ("c5,e3,d5/a1,d1,b2,d2,g4,f4 w", "c5-c4 g4-g7 c4-c5 g7-g4 ");
    assert_eq!(search(start, round).1, Some(Outcome::Loss));
    let (turn, proven) = search(start, &round.repeat(2));
    assert!(turn == "c5-c4" && proven.is_none_or(|outcome| outcome == Outcome::Draw));
}

#[test]
fn a_seed_repeats_a_search_on_any_number_of_threads() {
    let game = Game::new(Position::start(Variant::Standard), rules().limits());
    let mut seen = Vec::new();
    for (threads, seed) in [(1, 1), (1, 2), (2, 1), (7, 1)] {
        let mut searcher = alone(1000, threads);
        let decision = searcher.search(&game, seed).unwrap();
        assert_eq!(decision.candidates.iter().map(|turn| turn.visits).sum::<u32>(), 1000);
        assert_eq!(searcher.statistics().simulations, 1000);
        assert_eq!(searcher.search(&game, seed).unwrap(), decision);
        assert!(!seen.contains(&decision));
        seen.push(decision);
    }
    assert!(alone(1, 4).search(&game, 0).unwrap().turn.is_some());
}

#[test]
fn the_least_time_still_gives_a_turn() {
    let mut hurried = settings(1, 2);
    hurried.budget = Budget::Time(Duration::from_micros(1));
    let mut searcher = Mcts::new(&Prober::default(), &hurried).unwrap();
    let game = Game::new(Position::start(Variant::Lasker), malom_db::Limits::NONE);
    assert!(searcher.search(&game, 0).unwrap().turn.is_some());
    assert!(searcher.statistics().simulations > 0);
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let refusal = |change: fn(&mut MctsSettings)| {
        let mut settings = MctsSettings::default();
        change(&mut settings);
        assert!(settings.memory_bound() > 0 || settings.threads == 0);
        Mcts::new(&Prober::default(), &settings).unwrap_err().to_string()
    };
    assert_eq!(refusal(|bad| bad.threads = 0), "threads: 0 is not from 1 to 256");
    assert_eq!(refusal(|bad| bad.cache_kib = 15), "cache size: 15 is not from 16 to 1048576 KiB");
    for (field, message) in [
        ("threads:", refusal(|bad| bad.threads = usize::MAX)),
        ("threads:", refusal(|bad| (bad.threads, bad.tree_kib) = (256, 1 << 20))),
        ("cache size:", refusal(|bad| bad.cache_kib = usize::MAX)),
        ("tree size:", refusal(|bad| bad.tree_kib = 0)),
        ("rollout:", refusal(|bad| bad.rollout_plies = 1001)),
        ("simulations:", refusal(|bad| bad.budget = Budget::Simulations(0))),
        ("simulations:", refusal(|bad| bad.budget = Budget::Simulations(u32::MAX))),
        ("time:", refusal(|bad| bad.budget = Budget::Time(Duration::ZERO))),
        ("time:", refusal(|bad| bad.budget = Budget::Time(Duration::MAX))),
    ] {
        assert!(message.starts_with(field), "{message}");
    }
}
