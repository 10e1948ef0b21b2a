//! The official sectors and the published values, as far as a folder of tables reaches.

use std::env;

use malom_db::{Database, Options, Outcome, Position, Sector, Variant, Walk};
use malom_testkit::{Folder, reference, sector};

/// How many of each kind were compared.
#[derive(Debug, Default, PartialEq)]
struct Compared {
    official_sectors: usize,
    positions: usize,
    starts: usize,
    shares: usize,
}

/// Most starts lie in no official sector, but a few plies lead from them into some.
fn outcome(tables: &Database, position: &Position, plies: u32) -> Option<Outcome> {
    if let Some(known) = tables.evaluate(position).unwrap().known() {
        return Some(known.outcome());
    }
    let (plies, mut best) = (plies.checked_sub(1)?, Outcome::Loss);
    for turn in position.turns() {
        best = best.max(-outcome(tables, &position.play(turn).unwrap(), plies)?);
    }
    Some(best)
}

fn compare_official_sectors(tables: &Database, game: Variant) -> usize {
    let official = reference::database();
    let sectors =
        official.sectors().into_iter().filter(|&it| it.variant() == game && tables.covers(it));
    let compare = |&sector: &Sector| {
        for position in Walk::up_to_symmetry(sector).boards() {
            let exact = official.probe(&position).unwrap().known().unwrap().outcome();
            assert_eq!(outcome(tables, &position, 0), Some(exact), "{position}");
        }
    };
    sectors.inspect(compare).count()
}

fn compare_positions(tables: &Database, game: Variant, name: &str, plies: u32) -> usize {
    let rows = reference::rows(&format!("published/{name}.tsv"));
    let compare = |row: &reference::Row| {
        // Some starts have more stones than the game.
        let position = Position::parse(game, &row["position"]).ok()?;
        assert_eq!(outcome(tables, &position, plies)?.to_string(), &row["outcome"], "{position}");
        Some(())
    };
    rows.iter().filter(|row| row.variant() == game).filter_map(compare).count()
}

fn compare_shares(tables: &Database, game: Variant) -> usize {
    let rows = reference::rows("published/sector-shares.tsv");
    let compare = |row: &reference::Row| {
        let stones = ["mover", "opponent"].map(|side| row.number(side) as u8);
        let table = tables.table(Sector::new(game, stones, [0, 0]).ok()?).unwrap().known()?;
        let counts = [table.counts().wins, table.counts().draws, table.counts().losses];
        let percent =
            |count: u64| match (100.0 * count as f64 / counts.iter().sum::<u64>() as f64).round() {
                0.0 if count > 0 => "0+".to_owned(),
                percent => percent.to_string(),
            };
        let published = ["win%", "draw%", "loss%"].map(|column| &row[column]);
        assert_eq!(counts.map(percent), published, "{table:?}: {counts:?}");
        Some(())
    };
    let is_ours = |row: &&reference::Row| row.list("variant").contains(&&*game.to_string());
    rows.iter().filter(is_ours).filter_map(compare).count()
}

fn compare(tables: &Database, game: Variant) -> Compared {
    Compared {
        official_sectors: compare_official_sectors(tables, game),
        positions: compare_positions(tables, game, "positions", 0),
        starts: compare_positions(tables, game, "start-values", 4),
        shares: compare_shares(tables, game),
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn with_four_stones_a_side() {
    for game in [Variant::Lasker, Variant::Morabaraba] {
        let folder = Folder::empty();
        let tables = super::solve(folder.path(), &format!("{game}_0_1_4_3"));
        assert_eq!(
            compare(&tables, game),
            Compared { starts: 1, shares: 4, ..Compared::default() }
        );
    }
}

fn whole(game: Variant) -> Compared {
    let folder = env::var_os("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    let tables = Options::new().embedded_fallback(false).open_all([folder]).unwrap();
    let values = std::fs::read_to_string(reference::path(&format!("malom/{game}.secval"))).unwrap();
    let name = |line: &str| {
        let words = Vec::from_iter(line.split_whitespace());
        (words.len() == 5).then(|| sector(&format!("{game}_{}", words[..4].join("_"))))
    };
    let mut official = Vec::from_iter(values.lines().filter_map(name));
    official.sort();
    assert!(tables.tables().filter(|it| it.variant() == game).eq(official), "{game} is not solved");
    compare(&tables, game)
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and the game in MALOM_TABLES"]
fn all_of_lasker_morris() {
    let expected = Compared { official_sectors: 4, positions: 1, starts: 64, shares: 64 };
    assert_eq!(whole(Variant::Lasker), expected);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and the game in MALOM_TABLES"]
fn all_of_morabaraba() {
    let expected = Compared { official_sectors: 6, positions: 66, starts: 19, shares: 100 };
    assert_eq!(whole(Variant::Morabaraba), expected);
}
