//! Settles what a distance cannot: whether a win survives the move limit and repetitions.
//!
//! The database gives the distance to the end, but the limit asks for the distance to the next
//! removal. This search finds that. It follows only turns that keep the win, and stops wherever
//! the distance to the end is already short enough.

use std::collections::HashMap;

use super::{Wdl, scope::Scope};
use crate::{Outcome, Position, Turn, Value};

/// Bounds the time and the memory of one ranking.
const MOST_TURNS_TRIED: u32 = 1_000_000;
/// Keeps the stack small. No line of the standard game comes near it.
const MOST_DEPTH: u32 = 600;
/// The longest stretch without a removal that is searched, when only a repetition is in the way.
const HORIZON: u32 = 200;

/// `None` is "cannot tell": a sector is missing, or the search has run out.
type Proven = Option<bool>;

pub(super) struct Proof<'a> {
    scope: &'a Scope,
    /// Positions that draw if they occur once more, with their distances.
    repeated: Vec<(Position, u32)>,
    bounds: HashMap<Position, Bounds>,
    turns_left: u32,
}

/// More plies never hurt the winner, so two numbers sum up all searches of a position.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u32,
    enough: u32,
}

/// Every turn with the position after it and that position's value. The mover's best come first,
/// since they are the likeliest to settle a search.
pub(super) fn children(scope: &Scope, position: &Position) -> Vec<(Turn, Position, Option<Value>)> {
    let with_value = |(turn, child)| (turn, child, scope.value(&child));
    let mut children: Vec<_> =
        position.turns().map(|turn| (turn, position.after(turn))).map(with_value).collect();
    children.sort_by_key(|&(.., value)| (value.is_none(), value));
    children
}

impl<'a> Proof<'a> {
    pub(super) fn new(scope: &'a Scope, repeated: impl Iterator<Item = Position>) -> Proof<'a> {
        let with_distance = |position| Some((position, scope.value(&position)?.plies()?));
        let repeated = repeated.filter_map(with_distance).collect();
        Proof { scope, repeated, bounds: HashMap::new(), turns_left: MOST_TURNS_TRIED }
    }

    /// Whether the database's winner still wins from `position`, with the plies that it has left.
    pub(super) fn win_holds(&mut self, position: &Position) -> Proven {
        self.win_holds_at(position, 0)
    }

    /// The fewest plies with which a proven win is still proven. It falls with every turn of a
    /// winner who keeps it least, so that winner never repeats a position.
    pub(super) fn plies_needed(&mut self, position: &Position) -> u32 {
        let mut too_few = 0;
        let mut enough = self.scope.limit.plies_left(position).unwrap_or(HORIZON).min(HORIZON);
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            let proven = self.search(position, middle, 0) == Some(true);
            *if proven { &mut enough } else { &mut too_few } = middle;
        }
        enough
    }

    /// Whether the fastest win from here is safe without a search.
    pub(super) fn is_plain(&self, position: &Position) -> bool {
        self.shortcut(position, self.scope.limit.plies_left(position)) == Some(Some(true))
    }

    fn win_holds_at(&mut self, position: &Position, depth: u32) -> Proven {
        let left = self.scope.limit.plies_left(position);
        if let Some(proven) = self.shortcut(position, left) {
            return proven;
        }
        let searched = left.unwrap_or(HORIZON).min(HORIZON);
        self.search(position, searched, depth).filter(|&holds| holds || left == Some(searched))
    }

    /// The answer, if it needs no search.
    fn shortcut(&self, position: &Position, left: Option<u32>) -> Option<Proven> {
        let Some(value) = self.scope.value(position) else { return Some(None) };
        let key = position.without_clock();
        if self.repeated.iter().any(|(repeated, _)| *repeated == key) {
            return Some(Some(false));
        }
        // The fastest win meets only shorter distances, and no other counts before a removal.
        let in_the_way = |&(repeated, plies): &(Position, u32)| {
            repeated.setup().in_hand == position.setup().in_hand
                && repeated.counts.totals().iter().sum::<u8>()
                    == position.counts.totals().iter().sum()
                && Some(plies) < value.plies()
        };
        match self.scope.limit.judge(position, value, left).wdl() {
            Wdl::Draw => Some(Some(false)),
            Wdl::Win | Wdl::Loss if !self.repeated.iter().any(in_the_way) => Some(Some(true)),
            _ => None,
        }
    }

    fn search(&mut self, position: &Position, left: u32, depth: u32) -> Proven {
        if let Some(proven) = self.shortcut(position, Some(left)) {
            return proven;
        }
        let key = position.without_clock();
        let mut bounds =
            self.bounds.get(&key).copied().unwrap_or(Bounds { too_few: 0, enough: u32::MAX });
        if left <= bounds.too_few || left >= bounds.enough {
            return Some(left >= bounds.enough);
        }
        let holds = self.search_turns(position, left, depth)?;
        // A line may have come back here meanwhile, but with fewer plies, which tells less.
        *if holds { &mut bounds.enough } else { &mut bounds.too_few } = left;
        self.bounds.insert(key, bounds);
        Some(holds)
    }

    fn search_turns(&mut self, position: &Position, left: u32, depth: u32) -> Proven {
        let winner_moves = self.scope.value(position)?.outcome() == Outcome::Win;
        let mut result = Some(!winner_moves);
        for (_, child, value) in children(self.scope, position) {
            self.turns_left = self.turns_left.checked_sub(1).filter(|_| depth < MOST_DEPTH)?;
            let holds = match value {
                None => None,
                Some(value) if winner_moves && value.outcome() != Outcome::Loss => continue,
                Some(_) if child.clock == 0 => self.win_holds_at(&child, depth + 1),
                Some(_) => self.search(&child, left - 1, depth + 1),
            };
            // One good turn is enough for the winner, and one escape for the loser.
            if holds == Some(winner_moves) {
                return holds;
            }
            result = result.and(holds);
        }
        result
    }
}
