//! Positions on which other readers went wrong. Those that need only 3v3 are in `tests/api`.

use malom_db::{Answer, Outcome, Position, RankedTurn, Variant};
use malom_testkit::{position, reference, sector};

fn turns_where(text: &str, wanted: impl Fn(&RankedTurn) -> bool) -> Vec<String> {
    let ranking = malom_testkit::rank(&reference::database(), &position(text)).unwrap();
    let chosen = ranking.turns().iter().filter(|ranked| wanted(ranked));
    let mut turns: Vec<String> = chosen.map(|ranked| ranked.turn.to_string()).collect();
    turns.sort();
    turns
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn values() {
    for (variant, text, expected) in [
        (Variant::Standard, "+9/+9 w", "draw, grade 0"),
        (Variant::Standard, "b4+8/a1+8 w", "draw, grade 59"),
        (Variant::Standard, "a7,d7,g4/a4,b6,d6,f2 w", "draw, grade 40"),
        (Variant::Standard, "a4,a7,d7/b4,d6,g7,d1 b", "draw, grade -40"),
        (Variant::Lasker, "+10/+10 w", "draw, grade 399"),
        (Variant::Morabaraba, "+12/+12 w", "win in 49 plies"),
        (Variant::Standard, "a7,d7+6/a4,b6,d2+6 w", "loss in 28 plies"),
        (
            Variant::Standard,
            "c3,e4,f6,f4,b4/a7,d2,g1,d5,d3 w",
            "not covered: needs sector std_5_5_0_0",
        ),
    ] {
        let answer = reference::database().probe(&Position::parse(variant, text).unwrap());
        assert_eq!(answer.unwrap().to_string(), expected, "{text}");
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn a_draw_of_negative_grade_is_held() {
    let with = |outcome| {
        turns_where("a4,a7,d7/b4,d6,g7,d1 b", |ranked| {
            ranked.value.known().unwrap().outcome() == outcome
        })
    };
    assert_eq!(with(Outcome::Draw), ["d1-a1", "d1-g1", "d6-b6"]);
    assert_eq!(with(Outcome::Loss).len(), 7);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn uncovered_removals_are_reported_and_best_turns_are_proven() {
    let text = "a7,d7+6/a4,b6,d2+6 w";
    let missing =
        turns_where(text, |ranked| ranked.value == Answer::NotCovered(sector("std_2_3_6_5")));
    assert_eq!(missing, ["g7xa4", "g7xb6", "g7xd2"]);
    let slowest = turns_where(text, |ranked| ranked.value.to_string() == "loss in 28 plies");
    assert!(!slowest.is_empty());
    assert_eq!(turns_where(text, |ranked| ranked.best), slowest);
}
