//! The tables of the whole game, against all that others have published.
//!
//! `MALOM_TABLES` names a folder to solve into, or one that is solved already.

mod plain;

use std::{env, path::PathBuf, sync::LazyLock};

use malom_db::{
    Answer, Database, Missing, Options, Outcome, Position, Sector, Variant, Walk, tgf::Oracle,
};
use malom_gen::{Plan, Solver};
use malom_testkit::{Folder, position, random_position, reference, sector};
use rayon::prelude::*;

static TABLES: LazyLock<Database> = LazyLock::new(|| {
    // Without the reference material, fail before the long solve.
    reference::path("published");
    let folder = env::var_os("MALOM_TABLES").map_or_else(
        || PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("whole game"),
        PathBuf::from,
    );
    let solver = Solver::whole_game(&folder, Variant::Standard, Default::default()).unwrap();
    // A run would write its lock, and a solved folder may be shared with other tests.
    if !solver.sectors().is_empty() {
        // Its own threads, because rayon's shared ones may be waiting for these tables.
        let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
        pool.install(|| solver.run(&false.into(), |_| {})).unwrap();
    }
    Options::new().embedded_fallback(false).table_cache_limit(1 << 28).open_all([folder]).unwrap()
});

fn outcome(position: &Position) -> Option<String> {
    Some(TABLES.evaluate(position).unwrap().known()?.outcome().to_string())
}

/// Goes in the table's order, which is several times faster than the sector's. The table's counts
/// show that its order leaves no board out.
fn compare_every_entry(sectors: &Database, sector: Sector) {
    let (tables, table) = (&*TABLES, TABLES.table(sector).unwrap().known().unwrap());
    assert_eq!(sectors.preload(sector).unwrap(), Answer::Known(()));
    (0..table.positions()).into_par_iter().for_each(|number| {
        let position = table.position(number).unwrap();
        let exact = sectors.probe(&position).unwrap().known().unwrap().outcome();
        assert_eq!(
            tables.evaluate(&position).unwrap().map(|it| it.outcome()),
            Answer::Known(exact),
            "{position}"
        );
    });
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and solves the whole game"]
fn every_entry_of_the_official_sectors() {
    let official = reference::database();
    let sectors = Vec::from_iter(
        official.sectors().into_iter().filter(|it| it.variant() == Variant::Standard),
    );
    assert_eq!(sectors.len(), 18);
    for sector in sectors {
        let table = TABLES.table(sector).unwrap().known().unwrap();
        assert_eq!(table.counts().total(), Walk::up_to_symmetry(sector).boards().count() as u64);
        compare_every_entry(&official, sector);
    }
}

/// `the_published_counts` checks the counts of these.
#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and solves the whole game"]
fn every_entry_that_the_generator_makes_up_to_6v6() {
    let (_, folder) = (&*TABLES, Folder::empty());
    let plan = Plan::new(folder.path(), &[sector("std_6_6_0_0")]).unwrap();
    plan.run(|_| {}).unwrap();
    assert_eq!(plan.sectors().len(), 16);
    for &sector in plan.sectors() {
        compare_every_entry(
            &Options::new().memory_limit(1 << 30).open_all([folder.path()]).unwrap(),
            sector,
        );
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and solves the whole game"]
fn the_published_positions_and_starts() {
    let mut checked = [0; 2];
    for (count, name) in checked.iter_mut().zip(["positions", "start-values"]) {
        let rows = reference::rows(&format!("published/{name}.tsv"));
        for row in rows.iter().filter(|row| &row["variant"] == "std") {
            // Some starts have more stones than the game, or hands that no game comes to.
            if let Some(found) = row["position"].parse().ok().as_ref().and_then(outcome) {
                assert_eq!(found, &row["outcome"], "{}", &row["position"]);
                *count += 1;
            }
        }
    }
    assert_eq!(checked, [22_839, 1]);
    assert_eq!(outcome(&position("+9/+9 b")).unwrap(), "draw");
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and solves the whole game"]
fn the_published_counts() {
    let (rows, tables) = (reference::rows("published/sector-counts.tsv"), &*TABLES);
    assert_eq!(rows.len(), 49);
    rows.par_iter().for_each(|row| {
        let table = tables.table(sector(&row["sector"])).unwrap().known().unwrap();
        let (counts, published) =
            (table.counts(), ["wins", "draws", "losses"].map(|it| row.number(it) as u64));
        assert_eq!([counts.wins, counts.draws, counts.losses], published, "{table:?}");
        // Decoding the larger ones too would take minutes.
        let [own, others] = sector(&row["sector"]).on_board();
        let is_stored = own >= others || own == 3 || table.positions() <= 25_000_000;
        if is_stored && table.positions() < 200_000_000 {
            assert_eq!(table.verify_counts().unwrap(), Answer::Known(()));
        }
    });
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and solves the whole game"]
fn the_tables_are_those_of_the_official_sectors() {
    let names = reference::rows("official-std.tsv");
    let mut official = Vec::from_iter(
        names.iter().filter_map(|row| row["file"].strip_suffix(".sec2")).map(sector),
    );
    official.sort();
    assert_eq!(Vec::from_iter(TABLES.tables()), official);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and solves the whole game"]
fn the_distances_up_to_5v5_are_those_of_a_plain_search() {
    let is_small =
        |it: &Sector| it.in_hand() == [0, 0] && it.on_board().iter().all(|&stones| stones <= 5);
    assert!(
        plain::compare_distances(&TABLES, &Vec::from_iter(TABLES.tables().filter(is_small))) > 26
    );
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and solves the whole game"]
fn no_win_is_longer_than_gassers() {
    let gasser = position("a1,a7,b6,c3,c4,d3,d5,d7/a4,b2,c5,d6,e3,f6,g1 w");
    assert_eq!(
        TABLES.evaluate_with_distance(&gasser).unwrap().known().unwrap().to_removal(),
        Some(187)
    );
    let longest = Vec::from_iter(
        TABLES
            .tables()
            .filter_map(|it| TABLES.long_wins(it).unwrap().known())
            .map(|it| it.longest()),
    );
    assert_eq!((longest.len(), longest.into_iter().max()), (49, Some(Some(187))));
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and solves the whole game"]
fn won_games_are_won_against_the_best_defence() {
    let (tables, sectors) = (&*TABLES, Sector::all(Variant::Standard));
    let (endings, openings): (Vec<Sector>, Vec<_>) =
        sectors.iter().partition(|it| it.in_hand() == [0, 0]);
    (0..1000).into_par_iter().for_each(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let phase = if seed % 2 == 0 { &endings } else { &openings };
        let mut starts =
            std::iter::repeat_with(|| random_position(phase[rng.usize(..phase.len())], &mut rng));
        let start = starts.find(|it| outcome(it).unwrap() == "win").unwrap();
        let (mut now, mut plies_left) = (start, None);
        while now.outcome().is_none() {
            let ranking = tables.evaluate_turns_with_distance(&now).unwrap();
            let plies = ranking.value().known().unwrap().to_removal().unwrap();
            assert!(now.setup().clock == 0 || plies_left == Some(plies), "{now}, from {start}");
            now = now.play(rng.choice(Vec::from_iter(ranking.best())).unwrap()).unwrap();
            plies_left = Some(plies - 1);
        }
        assert_eq!(
            (now.outcome(), now.side_to_move()),
            (Some(Outcome::Loss), !start.side_to_move()),
            "{start}"
        );
    });
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_oracle_knows_the_size_of_the_files_that_it_lacks() {
    let lacking = Options::new().embedded_fallback(false).open_all([Folder::empty().path()]);
    let status = Oracle::from(lacking.unwrap()).status(&Default::default());
    let size = |name: String| TABLES.folders()[0].join(name).metadata().unwrap().len();
    let sizes = status.missing.iter().map(|missing| match missing {
        Missing::Outcomes(sector) => size(sector.table_name()),
        Missing::Distances(sector) => size(sector.distances_name()),
    });
    assert_eq!(status.missing_bytes, Some(sizes.sum()));
    assert_eq!(Oracle::from(TABLES.clone()).status(&Default::default()).missing, []);
}
