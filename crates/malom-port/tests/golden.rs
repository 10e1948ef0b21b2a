//! The answers of Malom's original reader.

mod common;

use std::collections::HashMap;
use std::{env, fs, path::PathBuf};

use common::{GAMES, mask};
use malom_port::{Sector, SectorValues};

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn every_golden_value_matches() {
    let folder = PathBuf::from(env::var_os("MALOM_REFERENCE").expect("MALOM_REFERENCE is unset"));
    let read = |name: &str| fs::read(folder.join(name)).unwrap_or_else(|e| panic!("{name}: {e}"));
    let table = String::from_utf8(read("golden/values.tsv")).unwrap();
    let rows: Vec<&str> = table.lines().skip(1).collect();

    let mut sectors = HashMap::new();
    for row in &rows {
        let columns: Vec<&str> = row.split('\t').collect();
        let game = GAMES.into_iter().find(|game| game.prefix == columns[0]).unwrap();
        let sides = if columns[5] == "w" { [0, 1] } else { [1, 0] };
        let masks = sides.map(|side| mask(columns[1 + side]));
        let in_hand = sides.map(|side| columns[3 + side].parse().unwrap());
        let id = game.id(masks.map(|mask| mask.count_ones() as u8), in_hand);

        let sector = sectors.entry(id).or_insert_with(|| {
            let secval = read(&format!("malom/{}.secval", game.prefix));
            let values = SectorValues::parse(game.variant, &secval).unwrap();
            Sector::open(id, &values, read(&format!("malom/{id}.sec2"))).unwrap()
        });
        let entry = sector.probe(masks[0], masks[1]).unwrap();
        let answer = [
            id.to_string(),
            entry.key1.to_string(),
            entry.key2.to_string(),
            entry.grade.to_string(),
            format!("{:?}", entry.outcome).to_lowercase(),
            entry.plies.map_or("-".into(), |plies| plies.to_string()),
        ];
        assert_eq!(answer, columns[6..], "{row}");
    }
    assert_eq!((rows.len(), sectors.len()), (10_350, 28));
}
