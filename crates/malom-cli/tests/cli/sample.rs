//! `malom sample` and `malom puzzles`.

use std::collections::HashSet;

use malom_testkit::Folder;
use serde_json::Value;

use crate::{Run, WON, run};

fn sample(flags: &[&str]) -> Vec<Value> {
    run(&[&["sample", "--format", "jsonl", "--key"], flags].concat(), "").objects()
}

#[test]
fn a_balanced_sample_is_seeded_and_ends_with_its_rarest_outcome() {
    // 3v3 has 269 draws.
    let rows = sample(&["1000", "--balanced"]);
    let count = |outcome: &str| rows.iter().filter(|row| row["outcome"] == outcome).count();
    assert_eq!(["win", "draw", "loss"].map(count), [270, 269, 269]);
    assert_eq!(HashSet::<&Value>::from_iter(rows.iter().map(|row| &row["key"])).len(), rows.len());
    assert_eq!(sample(&["30", "--balanced"]), rows[..30]);
    assert_ne!(sample(&["30", "--balanced", "--seed", "1"]), rows[..30]);
    run(&["sample", "1000", "--balanced"], "").fails_with(0, "only 808 were found");
}

#[test]
fn filters_hold_and_the_labels_are_those_of_probe() {
    let rows = sample(&[
        "50",
        "--phase",
        "flying",
        "--outcome",
        "loss",
        "--to-removal",
        "10-14",
        "--turns",
    ]);
    assert_eq!(rows.len(), 50);
    for row in rows {
        assert!(
            row["outcome"] == "loss" && (10..=14).contains(&row["to_removal"].as_u64().unwrap())
        );
        let probed =
            &run(&["moves", "--json", "--distance", row["position"].as_str().unwrap()], "")
                .objects()[0];
        assert_eq!((&probed["plies"], &probed["moves"]), (&row["plies"], &row["moves"]));
    }
    run(&["sample", "1", "--phase", "placing"], "").fails_with(1, "`malom solve` would cover it");
    run(&["sample", "1", "--to-removal", "9-3"], "").fails_with(2, "is not like 7");
    run(&["export", "3v3", "--sample", "1", "--key", "--turns"], "")
        .says("grade,white,black,key,moves\n");
}

fn typed(line: &str) -> Run {
    run(&Vec::from_iter(line.split(' ')), "")
}

#[test]
fn what_cannot_exist_is_refused_with_the_cause_and_what_just_can_is_found() {
    for (line, cause) in [
        (
            "puzzles 1 --length 300-",
            "length: no such position that is covered has one of more than 26",
        ),
        ("puzzles 1 --goal win --length 6", "a win takes an odd number of plies"),
        ("puzzles 1 --goal loss", "a puzzle is won or drawn"),
        ("sample 1 --to-removal 27-", "more than 26 plies"),
        ("sample 1 --to-removal 26 --outcome win", "more than 25 plies"),
        ("sample 2 --to-removal 26 --balanced", "more than 25 plies"),
        ("sample 1 --to-removal 7 --outcome loss", "a loss an even one"),
        ("sample 1 --to-removal 0 --outcome win", "at least 1 ply"),
        ("sample 1 --to-removal 7 --outcome draw", "a draw has none"),
        ("sample 1 --sector 3v3 --phase placing", "phase: none of those sectors"),
    ] {
        assert_eq!(typed(line).fails_with(2, cause).stdout, "", "{line}");
    }
    for (plies, outcome) in [("25", "win"), ("26", "loss")] {
        assert_eq!(sample(&["1", "--to-removal", plies])[0]["outcome"], outcome);
    }
}

#[test]
fn a_search_that_only_the_tables_can_end_is_refused_or_gives_up() {
    let folder = Folder::empty();
    let db = folder.path().to_str().unwrap();
    run(&["solve", "--out", db, "3v4"], "");
    run(&["sample", "1", "--db", db, "--sector", "3v4", "--outcome", "loss"], "")
        .fails_with(2, "outcome: those sectors have no loss");
    // There is no such win, but nothing tells that beforehand.
    run(
        &["sample", "1", "--db", db, "--sector", "4v3", "--outcome", "win", "--to-removal", "3"],
        "",
    )
    .fails_with(1, "found 0 of 1 among ")
    .fails_with(1, "none was found: they are too rare or do not exist, and the search gave up");
}

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn a_search_for_what_is_too_rare_shows_its_progress_and_gives_up() {
    let tables = std::env::var("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    run(&["sample", "5", "--db", &tables, "--to-removal", "189-"], "")
        .fails_with(2, "more than 188 plies");
    run(&["puzzles", "1", "--db", &tables, "--goal", "win", "--length", "6"], "")
        .fails_with(1, "found 0 of 1 among ")
        .fails_with(1, "none was found: they are too rare")
        .fails_with(1, "forced to close a mill");
}

#[test]
fn every_puzzle_has_exactly_one_good_turn() {
    for (goal, flags) in [("win", &["--length", "5-9"][..]), ("draw", &[])] {
        let puzzles =
            run(&[&["puzzles", "4", "--json", "--goal", goal], flags].concat(), "").objects();
        assert_eq!(puzzles.len(), 4);
        for puzzle in puzzles {
            let ranked =
                &run(&["moves", "--json", puzzle["position"].as_str().unwrap()], "").objects()[0];
            let good =
                ranked["moves"].as_array().unwrap().iter().filter(|turn| turn["outcome"] == goal);
            assert_eq!(Vec::from_iter(good.map(|turn| &turn["move"])), [&puzzle["answer"]]);
            assert!(
                ranked["outcome"] == goal
                    && (goal == "draw" || puzzle["length"] == ranked["plies"])
            );
            assert!(goal == "draw" || (5..=9).contains(&puzzle["length"].as_u64().unwrap()));
        }
    }
}

#[test]
fn puzzles_come_from_blunders_and_print_with_their_answers_apart() {
    let folder = Folder::empty();
    let [games, sheet, picture] = ["games.txt", "sheet.html", "board.svg"]
        .map(|name| folder.path().join(name).display().to_string());
    let puzzle = run(&["puzzles", "1", "--json"], "").objects().remove(0);
    let position = puzzle["position"].as_str().unwrap();
    let wrong = &run(&["moves", "--json", position], "").objects()[0]["moves"][1]["move"];
    folder.write("games.txt", format!("{position}\n{}", wrong.as_str().unwrap()));
    assert_eq!(run(&["puzzles", "--json", "--games", &games], "").objects(), [puzzle]);

    let printed = run(&["puzzles", "3", "--sheet", &sheet], "");
    let page = std::fs::read_to_string(sheet).unwrap();
    let (diagrams, answers) = page.split_once("<h2>Answers").unwrap();
    assert_eq!((diagrams.matches("<svg").count(), answers.matches("<li>").count()), (3, 3));
    assert!(
        !diagrams.contains("best")
            && !printed.stdout.split_once("Answers").unwrap().0.contains("wins")
    );

    run(&["probe", WON, "--svg", &picture, "--no-answer"], "");
    let image = std::fs::read_to_string(picture).unwrap();
    assert!(image.contains("White to move") && !image.contains("wins") && !image.contains("best"));
    run(&["probe", WON, "--svg", "x.PNG"], "").fails_with(2, "it writes SVG, not PNG");
}
