//! Move generation against the counts of Sanmill's engine.

use malom_db::{Position, Setup};
use malom_testkit::reference::rows;

fn perft(position: &Position, depth: i64) -> i64 {
    match depth {
        1 => position.turns().count() as i64,
        _ => position.turns().map(|turn| perft(&position.play(turn).unwrap(), depth - 1)).sum(),
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn counts_match_except_where_lasker_flies_with_a_stone_in_hand() {
    let rows = rows("tgf/perft.tsv");
    assert_eq!(rows.len(), 36);
    for row in rows {
        let side = if row.number("side_to_move") == 1 { "b" } else { "w" };
        let pending = if row.number("removal_pending") == 1 { "x" } else { "" };
        let position = row.position(&format!("{side}{pending}"));
        let from_fen = Position::parse(row.variant(), &row["fen"]).unwrap();
        assert_eq!(Setup { clock: 0, ..from_fen.setup() }, position.setup());
        let gap = row.number("lasker_fly_gap_depth");
        for depth in 1..=4 {
            let (ours, theirs) = (perft(&position, depth), row.number(&format!("d{depth}")));
            let differs = gap != 0 && depth >= gap;
            assert!(
                if differs { ours > theirs } else { ours == theirs },
                "{position:?} at {depth}"
            );
        }
    }
}
