//! Distances by a plain breadth-first search, which knows only the rules and the outcomes.

use std::collections::HashMap;

use malom_db::{Database, Outcome, Position, Sector};
use rayon::prelude::*;

fn outcome(database: &Database, position: &Position) -> Outcome {
    database.evaluate(position).unwrap().known().unwrap().outcome()
}

/// The turns that keep a decided position's outcome: the key of each quiet one's position, and
/// `None` for one that removes a stone.
fn keeping(database: &Database, position: &Position, own: Outcome) -> Vec<Option<u64>> {
    let after = position.turns().map(|turn| (turn, position.play(turn).unwrap()));
    let kept = after.filter(|(_, after)| -outcome(database, after) == own);
    kept.map(|(turn, after)| turn.removal().is_none().then(|| after.canonical_key())).collect()
}

/// Compares every won or lost position of these sectors, which have empty hands and include their
/// swaps. Returns the longest distance.
pub fn compare_distances(database: &Database, sectors: &[Sector]) -> u32 {
    let mut open = Vec::new();
    for &sector in sectors {
        let table = database.table(sector).unwrap().known().unwrap();
        open.par_extend((0..table.positions()).into_par_iter().filter_map(|number| {
            let position = table.position(number).unwrap();
            let own = outcome(database, &position);
            (own != Outcome::Draw).then(|| (position, own, keeping(database, &position, own)))
        }));
    }
    let (mut settled, mut level) = (HashMap::new(), 0);
    while !open.is_empty() {
        let is_ready =
            |turn: &Option<u64>| turn.map_or(level > 0, |key| settled.contains_key(&key));
        let (now, later): (Vec<_>, Vec<_>) =
            open.into_par_iter().partition(|(_, own, turns)| match own {
                Outcome::Win => turns.iter().any(is_ready),
                _ => turns.iter().all(is_ready),
            });
        assert!(level == 0 || !now.is_empty(), "some wins never end");
        now.par_iter().for_each(|(position, ..)| {
            let found = database.evaluate_with_distance(position).unwrap().known().unwrap();
            assert_eq!(found.to_removal(), Some(level), "{position}");
        });
        settled.extend(now.iter().map(|(position, ..)| (position.canonical_key(), level)));
        (open, level) = (later, level + 1);
    }
    level - 1
}
