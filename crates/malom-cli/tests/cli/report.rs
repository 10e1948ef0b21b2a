//! `malom report`.

use malom_testkit::Folder;
use serde_json::json;

use crate::{WON, run};

/// Ada throws away a win, then wins, and then has no result. The third name is hostile.
fn games() -> String {
    let game = |white: &str, black: &str, turns: &str| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n[FEN \"{WON}\"]\n\n{turns}\n\n")
    };
    game("Ada", "Ben", "1. b2-a1 b4-b2xa1 0-1")
        + &game("Ada", "Ben", "1. f6-a7 b4-c4 2. b2-d7xc4")
        + &game("Ada", "<script>\u{1b}[2J", "1. f6-a7 *")
}

#[test]
fn each_player_has_results_blunders_and_lost_wins() {
    let players = run(&["report", "--json"], games()).objects();
    let ada = players.iter().find(|player| player["player"] == "Ada").unwrap();
    assert_eq!(ada["results"], json!({"wins": 1, "draws": 0, "losses": 1, "unfinished": 1}));
    assert_eq!(
        (&ada["kept"], &ada["phases"]),
        (&json!(0.75), &json!({"flying": {"judged": 4, "blunders": 1}}))
    );
    assert_eq!((&ada["reasons"], &ada["oversights"]), (&json!({"mill": 1}), &json!(1)));
    assert_eq!((&ada["games_with_a_win"], &ada["not_converted"]), (&json!(3), &json!([1])));
    assert_eq!(ada["examples"][0]["move"], "b2-a1");

    let text = run(&["report", "--player", "ada"], games());
    text.says("3 games: 1 won, 0 drawn, 1 lost, 1 with no result.").says("75.0% kept the outcome");
    assert!(!text.stdout.contains("Ben"));
    run(&["report", "--player", "Eve"], games()).fails_with(2, "no game has \"Eve\"");
}

#[test]
fn names_stay_text_and_the_games_are_never_written_over() {
    let folder = Folder::empty();
    let [file, page] = [folder.write("games", games()), folder.path().join("report.html")]
        .map(|it| it.display().to_string());
    let done = run(&["report", &file, "--html", &page], "");
    let html = std::fs::read_to_string(page).unwrap();
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script") && html.contains("<svg"));
    assert!(done.status == 0 && !done.stdout.contains('\u{1b}') && !html.contains('\u{1b}'));

    run(&["report", &file, "--html", &file], "").fails_with(2, "is the file of games");
    run(&["puzzles", "--games", &file, "--sheet", &file], "").fails_with(2, "is the file of games");
    assert_eq!(std::fs::read_to_string(file).unwrap(), games());
}

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn mirrored_openings_count_as_one() {
    let tables = std::env::var("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    let games =
        "1. d2 d6 2. f4 b4 3. f2 f6 4. b6 b2 5. d1 0-1\n\n1. d2 d6 2. b4 f4 3. b2 b6 1/2-1/2\n";
    let players = run(&["report", "--json", "--db", &tables], games).objects();
    assert_eq!(players[0]["openings"], json!([]));
    let opening =
        json!({"side": "white", "turns": "1. d2 d6 2. f4 b4", "games": 2, "went_wrong": 1});
    assert_eq!(players[1]["openings"], json!([opening]));
}
