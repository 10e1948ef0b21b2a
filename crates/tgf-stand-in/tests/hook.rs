//! The lines of docs/tgf.md, at work.

#![cfg(feature = "malom-db")]

use malom_db::{Database, tgf_rules};
use tgf_stand_in::{Action, MillGame, MillState, MillVariantOptions, MillWorkbench, Setting};

/// f6,g7,b2/b4,f2,d2 w, which is won in 7 plies.
fn won(ply_since_capture: u16) -> MillState {
    let by_color_bb = [1 << 9 | 1 << 17 | 1 << 13, 1 << 14 | 1 << 11 | 1 << 12];
    MillState { by_color_bb, pieces_on_board: [3, 3], ply_since_capture, ..MillState::default() }
}

/// A search begins there, after the caller has made three moves on the workbench.
fn searching(game: &MillGame, root: MillState) -> MillWorkbench {
    let mut workbench = game.build_workbench(root);
    workbench.undo_stack.resize(3, ());
    workbench.begin_search(&[]);
    workbench
}

/// The scores for White and for Black of that win, so far below a root that is not covered.
fn scores(game: &MillGame, depth: usize, ply_since_capture: u16) -> [Option<i32>; 2] {
    let mut workbench = searching(game, MillState::default());
    workbench.state = won(ply_since_capture);
    workbench.undo_stack.resize(3 + depth, ());
    [0, 1].map(|perspective| MillGame::terminal_score(&workbench, perspective))
}

#[test]
fn a_covered_root_keeps_only_the_best_actions() {
    let mut game = MillGame::new(MillVariantOptions::standard());
    game.set_database(&Database::embedded());
    let all = [23, 19].map(|to_node| Action { kind_tag: 1, from_node: 9, to_node });
    let mut workbench = searching(&game, won(0));
    for kept in [&all[..1], &all] {
        let mut actions = all.to_vec();
        MillGame::generate_legal_ctx(&workbench, &mut actions);
        assert_eq!((&actions[..], MillGame::terminal_score(&workbench, 0)), (kept, None));
        workbench.undo_stack.push(());
    }
}

#[test]
fn the_documented_lines_are_the_ones_compiled_here() {
    let source: Vec<&str> = include_str!("../src/lib.rs").lines().map(str::trim).collect();
    let blocks = include_str!("../../../docs/tgf.md").split("```rust\n").skip(1);
    let lines = blocks.flat_map(|block| block.lines().take_while(|line| *line != "```"));
    let code: Vec<&str> =
        lines.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    assert!(code.len() >= 15);
    for line in code {
        assert!(source.contains(&line), "{line}");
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
            Some(("may_fly_with_stones_in_hand", true)),
        ),
        (twelve(), Some(("board_full_action", true))),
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
