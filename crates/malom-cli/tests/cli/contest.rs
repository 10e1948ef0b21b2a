//! `malom match`.

use malom_testkit::reference;

use crate::{Run, run};

fn play(arguments: &str) -> Run {
    run(&[&["match"], &arguments.split(' ').collect::<Vec<_>>()[..]].concat(), "")
}

#[test]
fn json_follows_the_contract_to_the_letter() {
    let done = play("perfect perfect --from std_3_3_0_0 --games 10 --seed 1 --json");
    let each = r#"{"wins":4,"draws":2,"losses":4,"blunders":0}"#;
    assert_eq!(
        (done.status, done.stdout),
        (0, format!("{{\"first\":{each},\"second\":{each}}}\n"))
    );
}

#[test]
fn people_get_a_table() {
    let done = play("ab+db random --from 3V3 --games 3");
    assert!(done.stdout.starts_with("3 games from std_3_3_0_0, seed 0\nplayer"), "{}", done.stdout);
    assert_eq!(done.stdout.lines().count(), 4);
}

#[test]
fn what_cannot_be_played_is_explained() {
    for (arguments, status, cause) in [
        ("perfect ab --from 3v4", 1, "needs std_3_4_0_0.sec2, std_4_3_0_0.sec2"),
        ("ab best", 2, "perfect, random, ab, ab+db"),
        ("ab ab --from 2v3", 2, "a side has 2 stones"),
        ("ab ab --from three", 2, "std_3_4_0_0"),
        ("ab ab --from std_3_3_0_0 --variant mora", 2, "not a sector of mora"),
        ("ab ab --depth 0", 2, "--depth"),
        ("ab ab --move-limit 0", 2, "--move-limit"),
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
