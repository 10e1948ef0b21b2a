//! The lines of docs/tgf.md for the inside of a search, at work.

use malom_db::{Database, Position, Variant, tgf_rules};
use malom_testkit::position;
use tgf_stand_in::{
    GameStateSnapshot, MillGame, MillRules, MillVariantOptions, MillWorkbench, Setting,
};

/// It is won in 7 plies.
fn won(ply_since_capture: u16) -> GameStateSnapshot {
    GameStateSnapshot::of(&position(&format!("f6,g7,b2/b4,f2,d2 w {ply_since_capture}")))
}

fn empty_board() -> GameStateSnapshot {
    GameStateSnapshot::of(&Position::start(Variant::Standard))
}

/// A search begins there, after the caller has made three moves on the workbench.
fn searching(game: &MillGame, root: GameStateSnapshot) -> MillWorkbench {
    let mut workbench = game.build_workbench(&empty_board());
    workbench.undo_stack.resize(3, ());
    workbench.state = MillRules::decode_snapshot(root);
    workbench.begin_search(&[]);
    workbench
}

/// The scores for White and for Black of that win, so far below a root that is not covered.
fn scores(game: &MillGame, depth: usize, ply_since_capture: u16) -> [Option<i32>; 2] {
    let mut workbench = searching(game, empty_board());
    workbench.state = MillRules::decode_snapshot(won(ply_since_capture));
    workbench.undo_stack.resize(3 + depth, ());
    [0, 1].map(|perspective| MillGame::terminal_score(&workbench, perspective))
}

#[test]
fn a_covered_root_keeps_only_the_best_actions() {
    let mut game = MillGame::new(MillVariantOptions::standard());
    game.set_database(&Database::embedded());
    let all = MillRules::legal_actions(&won(0));
    let best = Vec::from_iter(all.iter().copied().filter(|action| action.token() == "f6-a7"));
    let mut workbench = searching(&game, won(0));
    for kept in [&best[..], &all] {
        let mut actions = all.to_vec();
        MillGame::generate_legal_ctx(&workbench, &mut actions);
        assert_eq!((&actions[..], MillGame::terminal_score(&workbench, 0)), (kept, None));
        workbench.undo_stack.push(());
    }
}

/// The formatter may break a line elsewhere, so spaces do not count.
#[test]
fn the_documented_lines_are_the_ones_compiled_here() {
    let squeezed = |text: &str| String::from_iter(text.split_whitespace());
    let source = squeezed(concat!(
        include_str!("../src/game.rs"),
        include_str!("../src/game/game_impls.rs"),
        include_str!("../src/perfect.rs")
    ));
    let page = include_str!("../../../docs/tgf.md").split("```rust\n").skip(1);
    let readme = include_str!("../../../README.md").split("```rust,ignore\n").skip(1);
    let blocks = Vec::from_iter(page.chain(readme).flat_map(|block| block.split("```").next()));
    assert!(blocks.len() >= 5);
    for paragraph in blocks.iter().flat_map(|block| block.split("\n\n")) {
        let code = paragraph.lines().filter(|line| !line.starts_with("//"));
        assert!(source.contains(&squeezed(&String::from_iter(code))), "{paragraph}");
    }
}

#[test]
fn the_hook_scores_below_the_root_once_it_has_a_database() {
    let mut game = MillGame::new(MillVariantOptions::standard());
    assert_eq!(scores(&game, 1, 0), [None; 2]);
    game.set_database(&Database::embedded());
    assert_eq!(scores(&game, 0, 0), [None; 2]);
    assert_eq!(scores(&game, 1, 93), [Some(75), Some(-75)]);
    assert_eq!(scores(&game, 1, 94), [Some(0); 2]);
    game.options.may_fly = false;
    game.set_database(&Database::embedded());
    assert_eq!(scores(&game, 1, 0), [None; 2]);
}

#[test]
fn tgfs_presets_get_the_right_objections() {
    let standard = MillVariantOptions::standard;
    let twelve = || MillVariantOptions { piece_count: 12, has_diagonal_lines: true, ..standard() };
    let mut leaping = standard();
    (leaping.leap_capture.enabled, leaping.leap_capture.in_moving_phase) = (true, true);
    for (options, expected) in [
        (standard(), None),
        (
            MillVariantOptions { piece_count: 10, may_move_in_placing_phase: true, ..standard() },
            None,
        ),
        (twelve(), None),
        (MillVariantOptions { board_full_action: Setting::Four, ..twelve() }, None),
        (
            MillVariantOptions { may_remove_multiple: true, ..twelve() },
            Some(("may_remove_multiple", false)),
        ),
        (
            MillVariantOptions { stalemate_action: Setting::Four, ..standard() },
            Some(("stalemate_action", false)),
        ),
        (leaping, Some(("leap_capture", false))),
    ] {
        let objection = tgf_rules!(options).objection();
        assert_eq!(objection.map(|found| (found.option, found.placing_only)), expected);
    }
}
