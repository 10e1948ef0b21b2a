//! A slow solver that knows only the rules.

use std::collections::BTreeMap;

use malom_db::{Outcome, Position, Sector, Turn, tables::layout::Numbering};
use rayon::prelude::*;

/// What a position with no ban is worth at a clock of 0.
#[derive(Clone, Copy)]
pub struct Value {
    pub outcome: Outcome,
    /// The distance of a win or a loss.
    pub distance: Option<u8>,
    /// The plies that it takes of a move limit. A block must come before the last.
    needs: u8,
}

pub type Solved = BTreeMap<Sector, Vec<Value>>;

fn number(position: &Position) -> u64 {
    Numbering::of(position.sector().unwrap()).number(position)
}

/// That of a position with any clock and any bans.
pub fn outcome(solved: &Solved, position: &Position) -> Outcome {
    if let Some(outcome) = position.outcome() {
        return outcome;
    } else if position.has_bans() {
        return position.turns().map(|turn| of_turn(solved, position, turn)).max().unwrap();
    }
    let sector = position.sector().unwrap();
    let value = solved[&sector][number(position) as usize];
    let is_late = |limit: u8| position.setup().clock + u16::from(value.needs) > limit.into();
    if sector.move_limit().is_some_and(is_late) { Outcome::Draw } else { value.outcome }
}

pub fn of_turn(solved: &Solved, position: &Position, turn: Turn) -> Outcome {
    let after = position.play(turn).unwrap();
    let outcome = outcome(solved, &after);
    if after.side_to_move() == position.side_to_move() { outcome } else { -outcome }
}

/// A position that is not decided yet.
struct Open {
    index: usize,
    /// The best that ends the game or places or removes a stone, and the plies that it takes.
    at_once: Option<(Outcome, u8)>,
    /// Where the other turns lead.
    moves: Vec<u32>,
}

/// Solves a sector, and the one that its moves lead to, after all else that they lead to.
pub fn solve_plainly(first: Sector, solved: &mut Solved) {
    if solved.contains_key(&first) {
        return;
    }
    let leads_back = |next: &Sector| *next != first && next.successors().any(|it| it == first);
    let group = Vec::from_iter([first].into_iter().chain(first.successors().filter(leads_back)));
    for next in group.iter().flat_map(|it| it.successors()).filter(|it| !group.contains(it)) {
        solve_plainly(next, solved);
    }

    let offset = |sector| if sector == first { 0 } else { Numbering::of(first).count() };
    let look_at = |position: Position| {
        let (mut at_once, mut moves) = (position.outcome().map(|it| (it, 0)), Vec::new());
        for turn in position.turns() {
            if turn.restarts_the_clock() {
                at_once = at_once.max(Some((of_turn(solved, &position, turn), 1)));
            } else {
                let after = position.play(turn).unwrap();
                moves.push((offset(after.sector().unwrap()) + number(&after)) as u32);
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

    let unlimited = levels(&open, 0, u8::MAX);
    let limited = first.move_limit().map(|limit| levels(&open, 1, limit));
    let mut values = unlimited.iter().zip(limited.as_ref().unwrap_or(&unlimited)).map(
        |(&(_, distance), &(outcome, needs))| Value {
            outcome,
            distance: (outcome != Outcome::Draw).then_some(distance),
            needs,
        },
    );
    for sector in group {
        solved
            .insert(sector, values.by_ref().take(Numbering::of(sector).count() as usize).collect());
    }
}

/// The outcome of each position, and the level from `first` to `last` at which it is decided.
fn levels(all: &[Open], first: u8, last: u8) -> Vec<(Outcome, u8)> {
    let (mut values, mut open) = (vec![(Outcome::Draw, 0); all.len()], Vec::from_iter(all));
    for level in first..=last {
        let decide = |Open { index, at_once, moves }: &&Open| {
            let mut after = moves.iter().map(|&next| values[next as usize].0);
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
            values[index] = (outcome, level);
        }
        open.retain(|it| values[it.index].0 == Outcome::Draw);
    }
    values
}
