//! Move generation against the counts of Sanmill's engine.

use malom_db::{Position, Setup, Variant};
use malom_testkit::{perft, reference::rows};

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn counts_match_and_differ_only_where_malom_flies_with_a_stone_in_hand() {
    let rows = rows("tgf/perft.tsv");
    assert_eq!(rows.len(), 36);
    for row in rows {
        let side = if row.number("side_to_move") == 1 { "b" } else { "w" };
        let pending = if row.number("removal_pending") == 1 { "x" } else { "" };
        let position = row.position(&format!("{side}{pending}"));
        let from_fen = Position::parse(row.variant(), &row["fen"]).unwrap();
        assert_eq!(Setup { clock: 0, ..from_fen.setup() }, position.setup());
        let gap = row.number("lasker_fly_gap_depth");
        let mut switches = row.variant().switches();
        switches.flying_with_hand = false;
        let in_tgf =
            Position::new(Setup { variant: Variant::new(switches).unwrap(), ..position.setup() });
        for depth in 1..=4 {
            assert_eq!(perft(in_tgf.as_ref().unwrap(), depth), row.number(&format!("d{depth}")));
            let (ours, theirs) = (perft(&position, depth), row.number(&format!("d{depth}")));
            let differs = gap != 0 && depth >= gap;
            assert!(
                if differs { ours > theirs } else { ours == theirs },
                "{position:?} at {depth}"
            );
        }
    }
}
