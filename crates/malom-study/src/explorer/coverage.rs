//! Which games the database has values for.

use std::collections::{BTreeMap, BTreeSet};

use malom_db::{Database, Position, Sector, Variant};
use serde::Serialize;

use super::parameters::Parameters;
use crate::{Error, games};

/// Where a game begins on the page, if we do not play its placing.
const SOME_ENDING: &str = "a1,d2,g7,e4/a7,d6,g1,c4 w";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Coverage {
    #[serde(flatten)]
    own: GameEntry,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    files: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    games: Option<Vec<GameEntry>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameEntry {
    variant: String,
    sectors: usize,
    covered: usize,
    title: String,
    rules: String,
    has_placing: bool,
    start: String,
}

impl GameEntry {
    fn of(database: &Database, variant: Variant) -> GameEntry {
        let (sectors, start) = (Sector::all(variant), Position::checked_start(variant).ok());
        GameEntry {
            variant: variant.to_string(),
            sectors: sectors.len(),
            covered: sectors.iter().filter(|sector| database.covers(**sector)).count(),
            title: games::title(variant),
            rules: games::in_words(variant),
            has_placing: start.is_some(),
            start: start.map_or(SOME_ENDING.to_owned(), |start| start.to_string()),
        }
    }
}

impl Coverage {
    pub(super) fn of(database: &Database, asked: &Parameters) -> Result<Coverage, Error> {
        Ok(Coverage {
            own: GameEntry::of(database, asked.variant),
            files: asked.is_set("files")?.then(|| table_stems(database, asked.variant)),
            games: asked.is_set("games")?.then(|| all_games(database)),
        })
    }
}

/// Those that have a name, and then any house rules that it has tables of.
fn all_games(database: &Database) -> Vec<GameEntry> {
    let held = BTreeSet::from_iter(database.tables().map(Sector::variant));
    let others = held.into_iter().filter(|variant| !Variant::ALL.contains(variant));
    Variant::ALL.iter().copied().chain(others).map(|it| GameEntry::of(database, it)).collect()
}

/// Those of the tables that answer for a game. Some may be named after other games.
fn table_stems(database: &Database, variant: Variant) -> Vec<String> {
    let mut stems = BTreeMap::new();
    for held in database.tables() {
        if let Some(sector) = held.in_game(variant)
            && (held == sector || !stems.contains_key(&sector))
        {
            stems.insert(sector, held.to_string());
        }
    }
    stems.into_values().collect()
}
