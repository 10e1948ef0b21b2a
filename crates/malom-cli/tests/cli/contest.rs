//! `malom match`.

use malom_engine::{Budget, MctsSettings};
use malom_testkit::reference;
use serde_json::Value;

use crate::{Run, run};

fn play(arguments: &str) -> Run {
    run(&[&["match"], &arguments.split(' ').collect::<Vec<_>>()[..]].concat(), "")
}

#[test]
fn json_follows_the_contract_to_the_letter() {
    let done = play("perfect perfect --from std_3_3_0_0 --games 10 --seed 1 --json");
    let each = r#"{"wins":4,"draws":2,"losses":4,"blunders":0}"#;
    let score = r#"{"mean":0.5,"low":0.239,"high":0.761}"#;
    let line = format!("{{\"first\":{each},\"second\":{each},\"score\":{score}}}\n");
    assert_eq!((done.status, done.stdout), (0, line));
}

#[test]
fn people_get_a_table() {
    let done = play("ab+db random --from 3V3 --games 3");
    assert!(done.stdout.starts_with("3 games from std_3_3_0_0, seed 0\nA game is drawn when"));
    assert_eq!(done.says("or after 100 plies").stdout.lines().count(), 6);
    assert!(done.stdout.contains("\nab+db scores 1.000, with 95% confidence from 0.0"));

    let done = play("random mcts --from 5v5 --games 1 --time 1 --move-limit 4");
    let table: Vec<_> = done.stdout.lines().skip(7).collect();
    assert!(table.len() == 2 && table[0].contains("evictions") && table[1].starts_with("mcts "));
}

#[test]
fn the_cache_changes_the_counters_and_not_the_games() {
    let [off, roomy, tiny] = ["off", "all --cache-size 65536", "all --cache-size 16 --check-cache"]
        .map(|cache| {
            let rest = "--from 5v4 --games 4 --move-limit 20 --simulations 100 --threads 2 --json";
            play(&format!("mcts+db ab {rest} --cache {cache}")).objects().remove(0)
        });
    let count = |result: &Value, key: &str| result["mcts"]["first"][key].as_u64().unwrap();
    for cached in [&roomy, &tiny] {
        assert!(["first", "second", "score"].iter().all(|key| cached[key] == off[key]));
        for key in ["simulations", "tree_bytes"] {
            assert!(count(cached, key) == count(&off, key) && count(&off, key) > 0);
        }
        for key in ["cache_hits", "cache_misses", "cache_bytes"] {
            assert!(count(cached, key) > 0 && count(&off, key) == 0);
        }
    }
    assert!(count(&roomy, "cache_evictions") == 0 && count(&tiny, "cache_evictions") > 0);
    assert!(count(&tiny, "cache_bytes") <= 2 * 16 * 1024 && off["mcts"]["second"].is_null());
}

#[test]
fn each_player_may_have_a_setting_of_its_own() {
    for (players, stronger, weaker) in
        [("ab ab --depth", 3, 1), ("mcts mcts --simulations", 200, 1)]
    {
        let score = |first, second| {
            let rest = "--from 6v6 --games 60 --move-limit 20 --json";
            play(&format!("{players} {first},{second} {rest}")).objects()[0]["score"].clone()
        };
        assert!(score(stronger, weaker)["low"].as_f64().unwrap() > 0.5, "{players}");
        assert!(score(weaker, stronger)["high"].as_f64().unwrap() < 0.5, "{players}");
    }
}

#[test]
fn the_help_gives_the_real_defaults() {
    let (help, usual) = (play("--help").stdout, MctsSettings::default());
    let Budget::Simulations(simulations) = usual.budget else { panic!("the default is a count") };
    for (flag, default) in [
        ("simulations", simulations.to_string()),
        ("threads", usual.threads.to_string()),
        ("rollout", usual.rollout_plies.to_string()),
        ("tree-size", usual.tree_kib.to_string()),
        ("cache", if usual.cache { "all" } else { "off" }.to_owned()),
        ("cache-size", usual.cache_kib.to_string()),
    ] {
        let (_, entry) = help.split_once(&format!("--{flag} <")).unwrap();
        let (_, stated) = entry.split_once("[default: ").unwrap();
        assert!(stated.starts_with(&format!("{default}]")), "{flag}");
    }
}

#[test]
fn what_cannot_be_played_is_explained() {
    for (arguments, status, cause) in [
        ("perfect ab --from 3v4", 1, "needs std_3_4_0_0, std_4_3_0_0"),
        ("ab best", 2, "perfect, random, ab, ab+db, mcts, mcts+db"),
        ("ab ab --from 2v3", 2, "a side has 2 stones"),
        ("ab ab --from three", 2, "std_3_4_0_0"),
        ("ab ab --from std_3_3_0_0 --variant mora", 2, "not a sector of mora"),
        ("ab ab --depth 0", 2, "--depth"),
        ("ab ab --repetitions 1", 2, "--repetitions"),
        ("ab ab --depth 4,33", 2, "33 is not from 1 to 32"),
        ("ab ab --games 0", 2, "games: a match needs at least one"),
        ("mcts ab --simulations 0", 2, "simulations: 0 is not from 1 to 100000000"),
        ("mcts ab --simulations 1,2,3", 2, "FIRST,SECOND"),
        ("mcts ab --simulations many", 2, "--simulations"),
        ("mcts ab --simulations 5 --time 5", 2, "cannot be used with"),
        ("mcts ab --time 18446744073709551615", 2, "time: "),
        ("ab mcts --threads 1,257", 2, "threads: 257 is not from 1 to 256"),
        ("mcts ab --threads 200 --tree-size 1000000", 2, "over 16384 MiB"),
        ("mcts ab --cache-size 1", 2, "cache size: 1 is not from 16"),
        ("mcts ab --tree-size 99999999999", 2, "tree size: "),
        ("ab ab --rollout 1001", 2, "rollout: "),
        ("mcts ab --cache moves", 2, "--cache"),
    ] {
        let done = play(arguments);
        assert!(
            done.status == status && done.stderr.contains(cause),
            "{arguments}: {}",
            done.stderr
        );
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_database_beats_the_same_searcher_without_it() {
    let folder = reference::path("malom");
    let arguments = ["match", "ab+db", "ab", "--from", "3v4", "--depth", "3", "--json", "--db"];
    let result = &run(&[&arguments[..], &[folder.to_str().unwrap()]].concat(), "").objects()[0];
    assert_eq!(result["first"]["blunders"], 0);
    assert!(result["first"]["wins"].as_u64() > result["second"]["wins"].as_u64(), "{result}");
}
