//! The types of the calls' JSON, as the page's type checker reads them.

use std::{env, fs, path::Path};

use ts_rs::{Config, TS};

use super::{Diagram, coverage, puzzle, review, tree, turn, view};
use crate::{json, reason::Kind};

const FILE: &str = "../../web/page/api/types.d.ts";
const HEAD: &str = "// Generated from the Rust types. docs/development.md says how.\n";

macro_rules! declared {
    ($($name:ty),* $(,)?) => {
        [$(format!("\nexport {}\n", <$name>::decl(&Config::default()))),*].concat()
    };
}

#[test]
fn the_page_has_the_types_of_today() {
    let types = declared![
        json::Side,
        json::OutcomeName,
        Kind,
        json::ReasonObject,
        json::PuzzleObject,
        view::Standing,
        view::Hands,
        view::Point,
        view::Steps,
        view::Choice,
        view::LimitsObject,
        view::View,
        turn::OpponentsTurn,
        turn::Offer,
        turn::Explanation,
        tree::TreeTurn,
        tree::Tree,
        review::JudgedTurn,
        review::BranchObject,
        review::GameObject,
        review::Games,
        puzzle::Attempt,
        coverage::GameEntry,
        coverage::Coverage,
        Diagram,
    ];
    let lines = types.lines().map(|line| format!("{}\n", line.trim_end()));
    let (due, path) = (
        HEAD.to_owned() + &String::from_iter(lines),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE),
    );
    if env::var_os("MALOM_WRITE_TYPES").is_some() {
        fs::write(&path, &due).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == due, "run this test with MALOM_WRITE_TYPES=1");
}
