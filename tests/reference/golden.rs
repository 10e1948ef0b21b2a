//! The answers of the original C++ reader.

use malom_db::{Database, Options, raw};
use malom_testkit::reference::{self, rows};

#[allow(unsafe_code)]
fn every_way() -> [Database; 3] {
    let (folder, options) = (reference::path("malom"), Options::new().embedded_fallback(false));
    // SAFETY: the reference folder is read-only.
    let mapped = unsafe { options.open_mapped(&folder) }.unwrap();
    [
        reference::database(),
        mapped,
        options.memory_limit(0).portable(true).open_all([folder]).unwrap(),
    ]
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn values_and_keys() {
    let rows = rows("golden/values.tsv");
    assert_eq!(rows.len(), 10_350);
    for database in every_way() {
        for row in &rows {
            let position = row.position(&row["side_to_move"]);
            let keys = raw::keys(&database, &position).unwrap().known().unwrap();
            let value = database.probe(&position).unwrap().known().unwrap();
            let found = [
                ("sector", position.sector().unwrap().to_string()),
                ("key1", keys.key1.to_string()),
                ("key2", keys.key2.to_string()),
                ("absolute_value", value.grade().to_string()),
                ("outcome", value.outcome().to_string()),
                ("plies", value.plies().map_or("-".to_owned(), |plies| plies.to_string())),
            ];
            for (column, found) in found {
                assert_eq!(found, row[column], "{column} of {position:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn best_turns() {
    let rows = rows("golden/moves.tsv");
    assert_eq!(rows.len(), 988);
    for database in every_way() {
        for row in &rows {
            let pending = if row.number("pending_removal") == 1 { "x" } else { "" };
            let position = row.position(&format!("{}{pending}", &row["side_to_move"]));
            let ranking = malom_testkit::rank(&database, &position).unwrap();
            let mut best: Vec<String> = ranking.best().map(|turn| turn.to_string()).collect();
            best.sort();
            assert_eq!(best, row.list("best_turns"), "{position:?}");
            assert_eq!(ranking.turns().len() as i64, row.number("legal_turns"), "{position:?}");
            let value = malom_testkit::exact(ranking.value()).known().unwrap();
            assert_eq!(i64::from(value.grade()), row.number("absolute_value"), "{position:?}");
            assert_eq!(value.outcome().to_string(), row["outcome"], "{position:?}");
            assert!(
                database.probe(&position).unwrap().known().is_none_or(|probed| probed == value)
            );
        }
    }
}
