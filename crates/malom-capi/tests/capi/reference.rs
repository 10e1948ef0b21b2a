use malom_db::{Position, Setup, Turn, Variant, raw};
use malom_testkit::reference::{self, Row};

use crate::calls::*;

fn init_official(variant: Variant) {
    init(&reference::path("malom"), variant.stones()).unwrap();
}

/// Returns the number of rows.
fn for_each_row(table: &str, check: impl Fn(&Row)) -> usize {
    let (_turn, rows) = (exclusive(), reference::rows(table));
    for &variant in Variant::MALOM {
        init_official(variant);
        rows.iter().filter(|row| row.variant() == variant).for_each(&check);
    }
    rows.len()
}

fn wdl(row: &Row) -> i32 {
    ["loss", "draw", "win"].iter().position(|name| *name == &row["outcome"]).unwrap() as i32 - 1
}

/// The whole turn, by asking again after an action that closes a mill.
fn best_turn(position: &Position) -> String {
    let first = best_move(parts(position)).unwrap();
    let action: Turn = first.parse().unwrap();
    if position.play(action).is_ok() {
        return first;
    }
    let (mut setup, side) = (position.setup(), position.side_to_move() as usize);
    setup.stones[side] |= action.to().unwrap().mask();
    match action.from() {
        Some(from) => setup.stones[side] ^= from.mask(),
        None => setup.in_hand[side] -= 1,
    }
    let pending = Position::new(Setup { removal_pending: true, ..setup }).unwrap();
    first + &best_move(parts(&pending)).unwrap()
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn values_are_those_of_the_original_reader() {
    let rows = for_each_row("golden/values.tsv", |row| {
        let position = row.position(&row["side_to_move"]);
        let steps = row["plies"].parse().unwrap_or(-1);
        assert_eq!(evaluate(parts(&position)), Ok([wdl(row), steps]), "{position}");
    });
    assert_eq!(rows, 10_350);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn actions_add_up_to_a_best_turn_of_the_original_reader() {
    let rows = for_each_row("golden/moves.tsv", |row| {
        let pending = if row.number("pending_removal") == 1 { "x" } else { "" };
        let position = row.position(&format!("{}{pending}", &row["side_to_move"]));
        assert_eq!(evaluate(parts(&position)).unwrap()[0], wdl(row), "{position}");
        assert!(row.list("best_turns").contains(&&*best_turn(&position)), "{position}");
    });
    assert_eq!(rows, 988);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn a_walk_yields_every_entry_of_the_file_that_is_no_redirect() {
    let (_turn, database) = (exclusive(), reference::database());
    assert_eq!(database.sectors().len(), 28);
    for sector in database.sectors() {
        init_official(sector.variant());
        let (handle, win) = (open(sector).unwrap(), sector.variant().win_grade());
        let level = raw::sector_value(&database, sector).unwrap();
        for entry in raw::entries(&database, sector).known().unwrap() {
            let (position, raw::Entry::Keys(keys)) = entry.unwrap() else { continue };
            let ([white, black, ..], wdl) = (parts(&position), (keys.key1 + level) / win);
            assert_eq!(next(handle), Ok(Some([white, black, wdl, wdl.abs() * keys.key2])));
        }
        assert_eq!(next(handle), Ok(None));
    }
}
