//! The last placements of twelve stones a side. All that they lead to is most of the game, so here a mill wins at
//! once.

use std::sync::atomic::AtomicBool;

use malom_db::{Options, Outcome, Position, Sector, Variant};
use malom_testkit::{random_position, sector};

use super::{
    cpu::Portable,
    geometry::Geometry,
    outcomes::Outcomes,
    pack,
    plane::{Plane, Pool, bytes_in_plane},
    scratch::Kind,
    stage::{Stage, StageId},
    sweep::Sweeper,
    watch::Watch,
};

fn sectors(game: Variant) -> [Sector; 3] {
    ["12_12_0_0", "11_12_1_0", "11_11_1_1"].map(|counts| sector(&format!("{game}_{counts}")))
}

fn planes<'a>(sweeper: &Sweeper<'a, Portable>, own: Sector) -> [Plane<'a>; 2] {
    let earlier = |id, kind: Kind| {
        let next = sectors(own.variant()).into_iter().find(|&it| StageId::of(it) == id);
        Ok(next.and_then(|next| planes(sweeper, next).into_iter().nth(kind.goal() as usize)))
    };
    sweeper.solve(&Stage::groups_of([own])[0], &earlier, &[], true).unwrap().remove(0).planes
}

fn by_the_rules(position: &Position) -> Outcome {
    let outcomes = position.turns().map(|turn| match turn.removal() {
        Some(_) => Outcome::Win,
        None => -by_the_rules(&position.play(turn).unwrap()),
    });
    position.outcome().or(outcomes.max()).unwrap()
}

/// Whether each sector has losses, draws and wins.
fn outcomes_met(game: Variant) -> [[bool; 3]; 3] {
    let (pool, never) = (Pool::new(bytes_in_plane(22)), AtomicBool::new(false));
    let (geometry, watch) = (Geometry::of(game), Watch::new("solve", &never, &|_| {}, 1));
    let sweeper = Sweeper { cpu: Portable, geometry: &geometry, pool: &pool, watch: &watch };
    let files = sectors(game).map(|sector| {
        let planes = planes(&sweeper, sector);
        let bytes = pack::table(Portable, &Outcomes::new(sector, &planes), &watch).unwrap();
        (sector.table_name(), bytes)
    });
    let tables = Options::new().open_bytes(files).unwrap();

    let mut rng = fastrand::Rng::with_seed(1);
    sectors(game).map(|sector| {
        let mut met = [false; 3];
        for _ in 0..3000 {
            let position = random_position(sector, &mut rng);
            let found = tables.evaluate(&position).unwrap().known().unwrap().outcome();
            assert_eq!(found, by_the_rules(&position), "{position}");
            met[(found as i8 + 1) as usize] = true;
        }
        met
    })
}

#[test]
fn a_full_board_is_a_draw_unless_its_last_stone_closes_a_mill() {
    let expected = [[false, true, false], [false, true, true], [true; 3]];
    assert_eq!(outcomes_met(Variant::Morabaraba), expected);
}

#[test]
fn in_twelve_mens_morris_the_last_stone_wins_either_way() {
    let expected = [[true, false, false], [false, false, true], [true, false, true]];
    assert_eq!(outcomes_met("twelve".parse().unwrap()), expected);
}
