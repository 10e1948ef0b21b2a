//! The games that there are, and how much of each a database covers.

use std::io::{self, Write};

use malom_db::{Database, Sector, Variant};
use malom_study::games;
use serde::Serialize;

use crate::view::{STRONG, turns::wrapped};

/// How much of the official set of sectors is there. No turn leads to some of them from the start.
#[derive(Serialize)]
pub struct WholeGame {
    variant: String,
    pub sectors: usize,
    pub covered: usize,
}

impl WholeGame {
    pub fn of(database: &Database, variant: Variant) -> WholeGame {
        let all = Sector::all(variant);
        let covered = all.iter().filter(|&&sector| database.covers(sector)).count();
        WholeGame { variant: variant.to_string(), sectors: all.len(), covered }
    }
}

#[derive(Serialize)]
pub struct GameRow {
    #[serde(flatten)]
    whole: WholeGame,
    rules: String,
}

/// Those with a name, and any others that the database has files of.
pub fn all_games(database: &Database) -> Vec<GameRow> {
    let mut others = Vec::from_iter(database.tables().map(Sector::variant));
    others.dedup();
    others.retain(|variant| !Variant::ALL.contains(variant));
    let row =
        |&game| GameRow { whole: WholeGame::of(database, game), rules: games::in_words(game) };
    Variant::ALL.iter().chain(&others).map(row).collect()
}

pub fn write_games(out: &mut impl Write, games: &[GameRow]) -> io::Result<()> {
    const NAME: usize = 19;
    writeln!(out, "\n{STRONG}{:<NAME$} {:>12}  rules{STRONG:#}", "--variant", "sectors")?;
    for GameRow { whole: WholeGame { variant, sectors, covered }, rules } in games {
        let mut start = format!("{variant:<NAME$} {:>12}", format!("{covered} of {sectors}"));
        for line in wrapped(rules.split(' ').map(str::to_owned), 46) {
            writeln!(out, "{:<32}  {line}", std::mem::take(&mut start))?;
        }
    }
    writeln!(out, "House rules follow a name, as in std+no-flying+take-any+limit-60.")
}
