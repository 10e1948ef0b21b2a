//! The games other than the standard one, against a plain solver and against what others have published.

mod plain;
mod published;
mod sharing;

use std::{
    collections::BTreeMap,
    fs, iter,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use malom_db::{
    Answer, Color, Database, Detail, Game, Limits, Options, Outcome, Position, Setup, Variant,
};
use malom_gen::{ErrorKind, Solver};
use malom_testkit::{Folder, random_position, sector};
use rayon::prelude::*;

use self::plain::solve_plainly;

fn solver(folder: &Path, top: &str) -> Solver {
    Solver::new(folder, &[sector(top)], Default::default()).unwrap()
}

fn solve(folder: &Path, top: &str) -> Database {
    solver(folder, top).run(&false.into(), |_| {}).unwrap();
    Options::new().embedded_fallback(false).open_all([folder]).unwrap()
}

/// The tables of a sector and all that it leads to, beside what the plain solver finds.
struct Compared {
    tables: Database,
    plain: plain::Solved,
    _folder: Folder,
}

impl Compared {
    /// Every outcome is compared, and every `step`th distance.
    fn new(top: &str, step: usize) -> Compared {
        let (folder, mut plain) = (Folder::empty(), BTreeMap::new());
        let tables = solve(folder.path(), top);
        solve_plainly(sector(top), &mut plain);
        assert!(tables.sectors_of(sector(top).variant()).iter().eq(plain.keys()));
        for (&sector, values) in &plain {
            let table = tables.table(sector).unwrap().known().unwrap();
            values.par_iter().enumerate().for_each(|(number, value)| {
                let position = table.position(number as u64).unwrap();
                let (found, distance) = match number % step {
                    0 => (tables.evaluate_with_distance(&position), value.distance.map(u32::from)),
                    _ => (tables.evaluate(&position), None),
                };
                let found = found.unwrap().known().map(|it| (it.outcome(), it.to_removal()));
                assert_eq!(found, Some((value.outcome, distance)), "{sector}: {position}");
            });
            assert_eq!(table.verify_counts().unwrap(), Answer::Known(()));
        }
        Compared { tables, plain, _folder: folder }
    }

    /// The number of sectors, and the longest distance with and without stones in hand.
    fn summary(&self) -> (usize, [u8; 2]) {
        let mut longest = [0; 2];
        for (sector, values) in &self.plain {
            let longest = &mut longest[usize::from(sector.in_hand() == [0, 0])];
            *longest = values.iter().filter_map(|value| value.distance).fold(*longest, u8::max);
        }
        (self.plain.len(), longest)
    }

    /// Plays on from positions that are `wanted`, through clocks, bans and turns that keep the move.
    /// Every turn on the way has the plain solver's value, and a winner who ranks them wins.
    fn play(&self, games: usize, wanted: impl Fn(&Position) -> bool) {
        let (mut rng, sectors) = (fastrand::Rng::with_seed(1), Vec::from_iter(self.plain.keys()));
        let mut draw = || random_position(*sectors[rng.usize(..sectors.len())], &mut rng);
        let starts = Vec::from_iter(iter::repeat_with(&mut draw).filter(wanted).take(games));
        starts.into_par_iter().enumerate().for_each(|(seed, start)| {
            let (mut game, mut rng) =
                (Game::new(start, Limits::NONE), fastrand::Rng::with_seed(seed as u64));
            for ply in 0.. {
                let (position, all) =
                    (game.position(), self.tables.rank(&game, Detail::OUTCOMES).unwrap());
                let outcome = plain::outcome(&self.plain, &position);
                assert_eq!(all.value().known().unwrap().outcome(), outcome, "{position}");
                for ranked in all.turns() {
                    let expected = plain::of_turn(&self.plain, &position, ranked.turn);
                    assert_eq!(ranked.value.known().unwrap().outcome(), expected, "{position}");
                }
                if game.ending().is_some() || outcome == Outcome::Draw && ply > 2 {
                    break;
                }
                let mut detail = Detail::BEST;
                detail.traps = true;
                let best = self.tables.rank(&game, detail).unwrap();
                let turn = rng.choice(Vec::from_iter(best.strongest())).unwrap();
                assert_eq!(plain::of_turn(&self.plain, &position, turn), outcome, "{position}");
                assert!(ply < 200, "{start} makes no progress");
                game.play(turn).unwrap();
            }
        });
    }

    fn is_decided(&self, position: &Position) -> bool {
        plain::outcome(&self.plain, position) != Outcome::Draw
    }
}

/// It has sides that fly with one, two and three stones on the board, and sides with none there.
#[test]
fn lasker_morris_with_four_stones_a_side() {
    assert_eq!(Compared::new("lask_0_1_4_3", 1).summary(), (34, [13, 26]));
}

#[test]
fn morabaraba_with_four_stones_a_side() {
    assert_eq!(Compared::new("mora_0_1_4_3", 1).summary(), (17, [1, 16]));
}

#[test]
fn games_with_other_switches_and_four_stones_a_side() {
    for top in [
        "no-flying_0_1_4_3",
        "sanmill-lasker_0_1_4_3",
        "nerenchi_0_1_4_3",
        "cham-gonu_4_4_0_0",
        "el-filja_4_4_0_0",
        "std+stones-4+diagonals+no-flying+take-any+move-while-placing_2_2_1_2",
    ] {
        let compared = Compared::new(top, 23);
        compared.play(100, |position| compared.is_decided(position));
    }
}

/// Without flying, many wins end in a block. An odd limit cuts wins, and an even one losses.
#[test]
fn move_limits_are_exact_at_every_clock() {
    for top in [
        "no-flying+limit-7_4_4_0_0",
        "no-flying+limit-12+endgame-limit-8_4_4_0_0",
        "lask+limit-6_2_2_1_2",
    ] {
        let compared = Compared::new(top, 23);
        assert_eq!(Some(compared.summary().1[1]), sector(top).variant().switches().limit, "{top}");
        compared.play(200, |position| compared.is_decided(position));
    }
}

#[test]
#[ignore = "the smallest sectors with a ban take a plain solver minutes"]
fn sanmills_morabaraba_up_to_five_stones_against_four() {
    let compared = Compared::new("sanmill-morabaraba_5_4_0_0", 23);
    compared.play(300, sets_a_ban);
    compared.play(300, |position| compared.is_decided(position));
}

fn sets_a_ban(position: &Position) -> bool {
    position.turns().any(|turn| position.play(turn).unwrap().has_bans())
}

/// The reader searches past a ban by the rules alone, and the solver mostly by whole rows.
#[test]
fn positions_that_set_a_ban_are_worth_their_best_turn() {
    let folder = Folder::empty();
    let tables = solve(folder.path(), "sanmill-morabaraba_5_5_0_0");
    let mut changed = 0;
    for sector in ["sanmill-morabaraba_5_4_0_0", "sanmill-morabaraba_5_5_0_0"].map(sector) {
        for position in sector.shuffled_boards(Color::White, 1).filter(sets_a_ban).take(400) {
            tables.verify_distance(&position).unwrap();
            let value = |setup| tables.evaluate(&Position::new(setup).unwrap()).unwrap();
            let mut afters = position.turns().map(|turn| position.play(turn).unwrap().setup());
            changed +=
                u32::from(afters.any(|it| value(it) != value(Setup { bans: [None; 2], ..it })));
        }
    }
    assert!(changed > 20, "{changed}");
}

#[test]
fn the_quicker_win_is_listed_first_beside_one_that_ends_the_game() {
    let (folder, text) = (Folder::empty(), "a7,g1,b6/a4,f6,d2 w");
    let position = Position::parse(Variant::Morabaraba, text).unwrap();
    let ranking =
        solve(folder.path(), "mora_3_3_0_0").evaluate_turns_with_distance(&position).unwrap();
    let values = ranking.turns().iter().filter_map(|it| it.value.known());
    let wins = values.take_while(|it| it.outcome() == Outcome::Win);
    let mut plies = Vec::from_iter(wins.filter_map(|it| it.to_removal()));
    plies.dedup();
    assert_eq!(plies, [1, 3, 5, 7, 9]);
}

#[test]
fn a_stopped_run_keeps_its_planes_while_another_game_is_solved() {
    const TOP: &str = "lask_1_1_2_2";
    let (folder, stop) = (Folder::empty(), AtomicBool::new(false));
    let stopped =
        solver(folder.path(), TOP).run(&stop, |progress| stop.store(progress.share > 0.7, Relaxed));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
    let planes = || fs::read_dir(folder.path().join(".malom-solve.scratch")).map(Iterator::count);
    let left = planes().unwrap();
    solve(folder.path(), "mora_3_3_0_0");
    assert!(left >= 2 && planes().unwrap() == left);

    solve(folder.path(), TOP);
    assert!(planes().is_err());
    assert_as_if_solved_alone(folder.path(), TOP);
}

/// The search past a ban reads planes of every smaller stage, and does not check them itself.
#[test]
fn a_stopped_run_with_bans_makes_a_damaged_plane_again() {
    const TOP: &str = "sanmill-morabaraba_5_5_0_0";
    let (folder, stop) = (Folder::empty(), AtomicBool::new(false));
    let plane = folder.path().join(".malom-solve.scratch/sanmill-morabaraba_9_0_0.Hold-answered");
    let stopped = solver(folder.path(), TOP).run(&stop, |_| stop.store(plane.exists(), Relaxed));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
    let mut bytes = fs::read(&plane).unwrap();
    let before_the_seal = bytes.len() - 8;
    bytes[..before_the_seal].fill(u8::MAX);
    fs::write(&plane, bytes).unwrap();

    solve(folder.path(), TOP);
    assert_as_if_solved_alone(folder.path(), TOP);
}

/// Returns the folder that it has compared with.
fn assert_as_if_solved_alone(folder: &Path, top: &str) -> Folder {
    let alone = Folder::empty();
    solve(alone.path(), top);
    for name in fs::read_dir(alone.path()).unwrap().map(|it| it.unwrap().file_name()) {
        let [found, expected] = [folder, alone.path()].map(|it| fs::read(it.join(&name)).unwrap());
        assert!(found == expected, "{name:?}");
    }
    alone
}
