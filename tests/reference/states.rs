//! States of the real TGF engine.

use std::collections::BTreeSet;

use malom_db::{
    Color, Outcome, Position, Setup, Variant,
    search::{Prober, Rules},
    tgf,
};
use malom_testkit::reference::{self, Row, rows};

fn raw_state(row: &Row) -> tgf::State {
    let board = std::array::from_fn(|node| (row["board"].as_bytes()[node] - b'0') as i8);
    let pair =
        |what: &str| ["white", "black"].map(|color| row.number(&format!("{color}_{what}")) as u8);
    tgf::State {
        stones: tgf::stones_of_board(&board).unwrap(),
        in_hand: pair("in_hand"),
        side_to_move: row.number("side_to_move") as i8,
        pending_removals: pair("pending"),
        ply_since_capture: row.number("ply_since_capture") as u16,
    }
}

/// The position as the columns of square names give it. A FEN writes side -1 as White.
fn named(row: &Row) -> Position {
    let side = if row.number("side_to_move") == 1 { "b" } else { "w" };
    let owed = row.number("white_pending") + row.number("black_pending") > 0;
    let pending = if owed && &row["outcome"] == "ongoing" { "x" } else { "" };
    row.position(&format!("{side}{pending} {}", &row["ply_since_capture"]))
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn every_state_converts_from_its_fields_and_from_its_fen() {
    let rows = rows("tgf/states.tsv");
    assert_eq!(rows.len(), 3118);
    for row in rows {
        let (expected, state) = (named(&row), raw_state(&row));
        match Position::from_state(row.variant(), &state) {
            Ok(position) => assert_eq!(position, expected),
            Err(error) => {
                assert_eq!((error.subject(), state.side_to_move), ("side_to_move", -1));
                let as_white = tgf::State { side_to_move: 0, ..state };
                assert_eq!(Position::from_state(row.variant(), &as_white).unwrap(), expected);
            }
        }
        let from_fen = Position::parse(row.variant(), &row["fen"]);
        if row["outcome"].contains("Fifty") || row["outcome"].contains("Threefold") {
            assert!(from_fen.unwrap_err().to_string().contains("the game is over"), "{row:?}");
            continue;
        }
        assert_eq!(from_fen.unwrap(), expected);
        let result = match (expected.outcome(), expected.side_to_move()) {
            (None, _) => "ongoing",
            (Some(Outcome::Draw), _) => "draw",
            (Some(Outcome::Win), Color::White) | (Some(Outcome::Loss), Color::Black) => "white",
            (Some(_), _) => "black",
        };
        assert!(row["outcome"].starts_with(result), "{row:?}");
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_first_actions_of_our_turns_are_tgfs_legal_actions() {
    let mut lasker_flights = 0;
    for row in rows("tgf/states.tsv").iter().filter(|row| &row["outcome"] == "ongoing") {
        let position = Position::from_state(row.variant(), &raw_state(row)).unwrap();
        let Setup { stones, in_hand, side_to_move, variant, .. } = position.setup();
        let in_hand = u32::from(in_hand[side_to_move as usize]);
        let tgf_cannot_fly = variant == Variant::Lasker
            && in_hand > 0
            && stones[side_to_move as usize].count_ones() + in_hand == 3;
        let is_flight = |turn: &malom_db::Turn| {
            turn.from()
                .zip(turn.to())
                .is_some_and(|(from, to)| variant.neighbours(from.mask()) & to.mask() == 0)
        };
        let turns = position.turns().filter(|turn| !(tgf_cannot_fly && is_flight(turn)));
        let ours: BTreeSet<String> =
            turns.map(|turn| tgf::actions(turn).next().unwrap().to_string()).collect();
        assert_eq!(Vec::from_iter(&ours), row.list("legal_actions"), "{position:?}");
        lasker_flights +=
            usize::from(tgf_cannot_fly && position.turns().any(|turn| is_flight(&turn)));
    }
    assert_eq!(lasker_flights, 20);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn every_ending_of_up_to_seven_stones_is_answered_unless_it_has_diagonals() {
    let (database, mut answered) = (reference::database(), 0);
    for row in rows("tgf/states.tsv").iter().filter(|row| &row["outcome"] == "ongoing") {
        let (state, setup) = (raw_state(row), named(row).setup());
        if setup.in_hand == [0, 0]
            && (setup.stones[0] | setup.stones[1]).count_ones() <= 7
            && !setup.removal_pending
        {
            let found = Prober::new(&database, &Rules::of(row.variant())).probe_distance(&state);
            let standard = Position::new(Setup { variant: Variant::Standard, ..setup }).unwrap();
            let value = database
                .probe(&standard)
                .unwrap()
                .known()
                .filter(|_| row.variant() != Variant::Morabaraba);
            assert_eq!(
                found.map(|verdict| (verdict.wdl(), verdict.plies())),
                value.map(|value| (value.outcome().into(), value.plies()))
            );
            answered += usize::from(found.is_some());
        }
    }
    assert!(answered > 700, "{answered}");
}
