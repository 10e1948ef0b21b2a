//! A slow solver that knows only the rules.

use std::collections::BTreeMap;

use malom_db::{Outcome, Position, Sector, tables::layout::Numbering};
use rayon::prelude::*;

/// The outcome of each position of a sector, and the distance of a win or a loss.
pub type Values = Vec<(Outcome, Option<u32>)>;

/// A position that is not decided yet.
struct Open {
    index: usize,
    /// The best that ends the game or places or removes a stone, and the plies that it takes.
    at_once: Option<(Outcome, u32)>,
    /// Where the other turns lead.
    moves: Vec<u32>,
}

/// Solves a sector, and the one that its moves lead to, after all else that they lead to.
pub fn solve_plainly(first: Sector, solved: &mut BTreeMap<Sector, Values>) {
    if solved.contains_key(&first) {
        return;
    }
    let leads_back = |next: &Sector| *next != first && next.successors().any(|it| it == first);
    let group = Vec::from_iter([first].into_iter().chain(first.successors().filter(leads_back)));
    for next in group.iter().flat_map(|it| it.successors()).filter(|it| !group.contains(it)) {
        solve_plainly(next, solved);
    }

    let number = |position: &Position| Numbering::of(position.sector().unwrap()).number(position);
    let offset = |sector| if sector == first { 0 } else { Numbering::of(first).count() };
    let look_at = |position: Position| {
        let (mut at_once, mut moves) = (position.outcome().map(|it| (it, 0)), Vec::new());
        for turn in position.turns() {
            let after = position.play(turn).unwrap();
            if turn.from().is_some() && turn.removal().is_none() {
                moves.push((offset(after.sector().unwrap()) + number(&after)) as u32);
            } else {
                let stored = || solved[&after.sector().unwrap()][number(&after) as usize].0;
                at_once = at_once.max(Some((-after.outcome().unwrap_or_else(stored), 1)));
            }
        }
        (at_once, moves)
    };
    let mut open = Vec::new();
    for &sector in &group {
        let numbering = Numbering::of(sector);
        open.par_extend((0..numbering.count()).into_par_iter().map(|number| {
            let (at_once, moves) = look_at(numbering.position(number));
            Open { index: (offset(sector) + number) as usize, at_once, moves }
        }));
    }

    let mut outcomes = vec![Outcome::Draw; open.len()];
    let mut distances = vec![None; open.len()];
    for level in 0.. {
        let decide = |Open { index, at_once, moves }: &Open| {
            let mut after = moves.iter().map(|&next| outcomes[next as usize]);
            let is_due = |outcome| at_once.is_some_and(|it| it.0 == outcome && it.1 <= level);
            if is_due(Outcome::Win) || after.clone().any(|it| it == Outcome::Loss) {
                return Some((*index, Outcome::Win));
            }
            let is_lost =
                (at_once.is_none() || is_due(Outcome::Loss)) && after.all(|it| it == Outcome::Win);
            is_lost.then_some((*index, Outcome::Loss))
        };
        let decided = Vec::from_par_iter(open.par_iter().filter_map(decide));
        if decided.is_empty() && level > 0 {
            break;
        }
        for (index, outcome) in decided {
            (outcomes[index], distances[index]) = (outcome, Some(level));
        }
        open.retain(|it| distances[it.index].is_none());
    }
    let mut values = outcomes.into_iter().zip(distances);
    for sector in group {
        solved
            .insert(sector, values.by_ref().take(Numbering::of(sector).count() as usize).collect());
    }
}
