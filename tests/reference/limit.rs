//! The move limit in 3v4 and 4v3, against a plain search that never looks at a distance.

use std::collections::HashMap;

use fastrand::Rng;
use malom_db::{
    Database, Outcome, Position, Sector, Setup, raw,
    search::{Prober, Rules, Wdl},
};
use malom_testkit::{position, random_position, reference, sector};

struct Truth {
    database: Database,
    rules: Rules,
    indexes: HashMap<Sector, raw::Index>,
    known: HashMap<(Sector, u32, u16), Outcome>,
}

impl Truth {
    fn outcome(&mut self, position: &Position) -> Outcome {
        let unlimited = self.database.probe(position).unwrap().known().unwrap().outcome();
        let Some(sector) = position.sector() else { return unlimited };
        if unlimited == Outcome::Draw || self.rules.limits().plies_left(position) == Some(0) {
            return Outcome::Draw;
        }
        let index = self.indexes.entry(sector).or_insert_with(|| raw::Index::new(sector));
        let key = (sector, index.locate(position).unwrap().entry, position.setup().clock);
        if let Some(&outcome) = self.known.get(&key) {
            return outcome;
        }
        let mut best = Outcome::Loss;
        for turn in position.turns() {
            best = best.max(-self.outcome(&position.play(turn).unwrap()));
            if best == Outcome::Win || best > unlimited {
                break;
            }
        }
        self.known.insert(key, best);
        best
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn probes_are_never_wrong_and_the_root_is_exact_and_wins_in_time() {
    let mut rules = Rules::default();
    rules.n_move_rule = 16;
    let database = reference::database();
    let (prober, mut rng) = (Prober::new(&database, &rules), Rng::with_seed(1));
    let mut truth = Truth { database, rules, indexes: HashMap::new(), known: HashMap::new() };
    let (mut tried, mut saved_by_search) = (0, 0);
    while tried < 1000 {
        let board = random_position(sector(["std_3_4_0_0", "std_4_3_0_0"][tried % 2]), &mut rng);
        if truth.database.probe(&board).unwrap().known().unwrap().plies() < Some(6) {
            continue;
        }
        tried += 1;
        let mut position = Position::new(Setup { clock: rng.u16(..16), ..board.setup() }).unwrap();
        let (expected, probed) = (truth.outcome(&position), prober.probe(&position).unwrap());
        assert!(probed.certain().is_none_or(|certain| certain == expected), "{position}");
        let ranking = prober.rank(&position).unwrap();
        for root in &ranking {
            let outcome = -truth.outcome(&position.play(root.turn).unwrap());
            assert_eq!(root.verdict.unwrap().wdl(), outcome.into(), "{position}: {}", root.turn);
        }
        saved_by_search += usize::from(probed == Wdl::WinOrDraw && expected == Outcome::Win);

        let (mut seen, mut for_mover) = (Vec::new(), expected);
        while let Some(ranking) = prober.rank(&position) {
            position = position.play(ranking[0].turn).unwrap();
            for_mover = -for_mover;
            let board = Setup { clock: 0, ..position.setup() };
            assert!(expected == Outcome::Draw || !seen.contains(&board), "{position}");
            seen.push(board);
        }
        assert_eq!(position.outcome().unwrap_or(Outcome::Draw), for_mover, "{board}");
    }
    assert!(saved_by_search > 0);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn on_the_last_ply_a_slower_win_that_removes_a_stone_is_preferred() {
    let mut rules = Rules::default();
    rules.n_move_rule = 100;
    let prober = Prober::new(&reference::database(), &rules);
    for (clock, removes, plies) in [(0, false, 21), (99, true, 25)] {
        let best = prober.rank(&position(&format!("a4,a7,g1/d7,g7,d2,d3 w {clock}"))).unwrap()[0];
        let verdict = best.verdict.unwrap();
        assert_eq!(
            (best.turn.removal().is_some(), verdict.wdl(), verdict.plies()),
            (removes, Wdl::Win, Some(plies))
        );
    }
}
