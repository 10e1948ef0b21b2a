//! Naming what happens in a forced line.

use malom_db::{Color, Outcome, Position, Square, Turn};

use super::{Claim, Focus, Kind, deep::stuck};
use crate::sight::after;

pub(super) struct Tactic {
    /// One of [`Kind::THEMES`].
    pub(super) kind: Kind,
    pub(super) focus: Focus,
    /// The points on which its mills close.
    pub(super) mills: u32,
}

impl Tactic {
    /// The claim's side gains something with the last turn of the line.
    pub(super) fn of(start: &Position, line: &[Turn], claim: &Claim) -> Tactic {
        let (side, mut positions) = (claim.side, vec![*start]);
        for &turn in line {
            positions.push(after(&positions[positions.len() - 1], turn));
        }
        let (end, last) = (line.len(), positions[line.len()]);
        let own = |plies: usize| positions[plies].setup().stones[side as usize];
        let others = |plies: usize| positions[plies].setup().stones[!side as usize];
        let of_mills = |kind, plies: usize, points: u32| {
            let stones = partners(&positions[plies], own(plies), points);
            Tactic { kind, focus: Focus { plies, stones, points }, mills: points }
        };

        if last.sector().is_some() && last.outcome() == Some(Outcome::Loss) {
            let focus = Focus { plies: end, stones: others(end), points: 0 };
            return Tactic { kind: Kind::BlockedIn, focus, mills: 0 };
        }
        if claim.or_a_cramp {
            let focus = Focus { plies: end, stones: stuck(&last, !side), points: 0 };
            return Tactic { kind: Kind::Cramped, focus, mills: 0 };
        }
        if let Some((from, to)) = shuttle(&last, side).filter(|_| last.outcome().is_none()) {
            let stones = from | partners(&last, own(end) ^ from, from | to);
            let focus = Focus { plies: end, stones, points: to };
            return Tactic { kind: Kind::RunningMill, focus, mills: from | to };
        }
        // The defender's last turn, unless that was the first of the line.
        let defence =
            end.checked_sub(2).filter(|&it| it > 0 && positions[it].side_to_move() != side);
        if let Some(plies) = defence {
            let (position, open) = (positions[plies], positions[plies].open_mills(side));
            if open.count_ones() > 1 {
                return of_mills(Kind::TwoThreats, plies, open);
            }
            let must_give_way = position
                .turns()
                .all(|turn| turn.from().is_some() && after(&position, turn).open_mills(side) != 0);
            if open == 0 && must_give_way {
                let stones =
                    position.turns().filter_map(Turn::from).fold(0, |all, it| all | it.mask());
                let focus = Focus { plies, stones, points: 0 };
                return Tactic { kind: Kind::OutOfMoves, focus, mills: 0 };
            }
        }
        let closing = |&plies: &usize| {
            positions[plies].side_to_move() == side && line[plies].removal().is_some()
        };
        let plies = (0..end).rfind(closing).unwrap_or(end - 1);
        of_mills(Kind::Mill, plies, line[plies].to().map_or(0, Square::mask))
    }
}

/// Those of `stones` that make a mill with one of the points.
fn partners(position: &Position, stones: u32, points: u32) -> u32 {
    let mut found = 0;
    for one in Square::all_in(stones) {
        for other in Square::all_in(stones) {
            let pair = one.mask() | other.mask();
            if position.variant().mill_points(pair) & points != 0 {
                found |= pair;
            }
        }
    }
    found
}

/// A stone that can slide out of one mill into another, and the point that it slides to. Only empty
/// hands can use it.
fn shuttle(position: &Position, side: Color) -> Option<(u32, u32)> {
    let (setup, variant) = (position.setup(), position.variant());
    let (own, taken) = (setup.stones[side as usize], setup.stones[0] | setup.stones[1]);
    if setup.in_hand[side as usize] > 0 || variant.switches().no_return {
        return None;
    }
    Square::all_in(own & variant.mill_points(own)).find_map(|stone| {
        let from = stone.mask();
        let targets = variant.neighbours(from) & !taken & variant.mill_points(own ^ from);
        Square::all_in(targets).next().map(|to| (from, to.mask()))
    })
}
