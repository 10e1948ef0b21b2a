//! The reference material: official files, and tables of what other programs answer.

use std::{collections::HashMap, env, fs, ops::Index, path::PathBuf};

use malom_db::{Answer, Database, Options, Position, Variant};

/// A path within the folder that `MALOM_REFERENCE` names.
pub fn path(relative: &str) -> PathBuf {
    let root = env::var_os("MALOM_REFERENCE").filter(|root| !root.is_empty());
    PathBuf::from(root.expect("MALOM_REFERENCE must name the reference folder")).join(relative)
}

/// The official sectors, with no help from the embedded one.
pub fn database() -> Database {
    Options::new().embedded_fallback(false).open_all([path("malom")]).unwrap()
}

/// One line of a table. Index it by a column's name.
#[derive(Debug)]
pub struct Row(HashMap<String, String>);

/// The rows of a tab-separated table with a header line.
pub fn rows(table: &str) -> Vec<Row> {
    let text = fs::read_to_string(path(table)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    lines.map(|cells| Row(header.clone().zip(cells).collect())).collect()
}

impl Index<&str> for Row {
    type Output = str;

    fn index(&self, column: &str) -> &str {
        &self.0[column]
    }
}

impl Row {
    /// A numeric column.
    pub fn number(&self, column: &str) -> i64 {
        self[column].parse().unwrap()
    }

    /// A column that holds a list.
    pub fn list(&self, column: &str) -> Vec<&str> {
        self[column].split(',').filter(|item| *item != "-").collect()
    }

    /// The column `variant`.
    pub fn variant(&self) -> Variant {
        self["variant"].parse().unwrap()
    }

    /// The stones and hands of the usual columns, followed by `side`.
    pub fn position(&self, side: &str) -> Position {
        let [white, black] = ["white", "black"]
            .map(|color| format!("{}+{}", &self[color], &self[&format!("{color}_in_hand")]));
        Position::parse(self.variant(), &format!("{white}/{black} {side}")).unwrap()
    }
}

/// Checks every puzzle that the database covers, and returns their number.
pub fn solve_puzzles(database: &Database) -> usize {
    let mut solved = 0;
    for row in rows("puzzles.tsv") {
        let puzzle = crate::position(&row["position"]);
        assert_eq!(crate::position(&row["fen"]), puzzle);
        let ranking = crate::rank(database, &puzzle).unwrap();
        let Answer::Known(value) = crate::exact(ranking.value()) else { continue };
        assert_eq!(value.outcome().to_string(), row["outcome"], "{puzzle}");
        assert_eq!(value.plies(), row["plies"].parse().ok(), "{puzzle}");
        for turn in row.list("some_best_turns") {
            let ranked = ranking.turns().iter().find(|ranked| ranked.turn.to_string() == turn);
            assert_eq!(ranked.unwrap().value, ranking.value(), "{puzzle}: {turn}");
        }
        solved += 1;
    }
    solved
}
