//! A record's move numbers, which show when a turn is missing.

use malom_db::{Color, Position};

use super::tree::{Branch, Number};
use crate::Error;

/// How a game numbers its turns. A *depth* is the number of plies before a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbering {
    first_mover: Color,
    /// Whose turn comes first under each number.
    leader: Color,
    first: u32,
    /// Whether the record gives each ply a number of its own.
    by_ply: bool,
    /// The depth of a turn by the side that has made the one before it too.
    second_in_a_row: Option<usize>,
}

/// The number of plies before the last placer's first move, if that side makes both in a game from there.
pub(crate) fn second_in_a_row(start: &Position) -> Option<usize> {
    let setup = start.setup();
    match setup.in_hand[0] + setup.in_hand[1] {
        0 => start.turns().any(|turn| start.keeps_the_turn(turn)).then_some(1),
        _ if !start.variant().switches().last_placer_moves => None,
        in_hand => Some(usize::from(in_hand) + usize::from(setup.removal_pending)),
    }
}

/// The number of the next turn, as far as a position shows it. That is while each turn places a stone.
pub(crate) fn first_number(position: &Position) -> u32 {
    let (setup, switches) = (position.setup(), position.variant().switches());
    match setup.in_hand[setup.side_to_move as usize] {
        _ if switches.move_while_placing || setup.in_hand == [0, 0] => 1,
        in_hand => {
            (u32::from(switches.stones - in_hand) + u32::from(!setup.removal_pending)).max(1)
        }
    }
}

impl Numbering {
    /// That of turns from there, of which the first has that number.
    pub(crate) fn from(start: &Position, first: u32) -> Numbering {
        let (first_mover, second_in_a_row) = (start.side_to_move(), second_in_a_row(start));
        Numbering { first_mover, leader: Color::White, first, by_ply: false, second_in_a_row }
    }

    /// That of a main line, which is refused if its numbers do not fit its turns.
    pub(crate) fn of(main: &Branch, start: &Position) -> Result<Numbering, Error> {
        let (first_mover, second_in_a_row) = (start.side_to_move(), second_in_a_row(start));
        let written = |depth: usize| main.turns.get(depth).and_then(|turn| turn.number);
        // With two turns, a number for each cannot be told from a turn that is missing.
        let counts_up = |depth: usize| match (written(depth - 1), written(depth)) {
            (Some(last), Some(own)) => {
                !own.is_blacks && last.value.checked_add(1) == Some(own.value)
            }
            _ => false,
        };
        let by_ply = main.turns.len() > 2 && (1..main.turns.len()).all(counts_up);
        // Where Black begins, some put its turn first in each pair.
        let black_leads = match (written(0), written(1)) {
            (Some(first), None) => !first.is_blacks && written(2).is_some(),
            (Some(first), Some(second)) => first.is_blacks && first.value == second.value,
            (None, _) => false,
        };
        let leader = if black_leads { first_mover } else { Color::White };

        // The first number that is written fixes all the others.
        let mut numbering = Numbering { first_mover, leader, first: 0, by_ply, second_in_a_row };
        let anchor = (0..main.turns.len()).find_map(|depth| {
            Some(written(depth)?.value.saturating_sub(numbering.at(depth).value))
        });
        numbering.first = anchor.filter(|_| !by_ply).unwrap_or(1);
        numbering.check(main, 0, false)?;
        Ok(numbering)
    }

    /// The number that is due, where both players' turns share one.
    pub(crate) fn at(&self, depth: usize) -> Number {
        let depth = depth + usize::from(self.second_in_a_row.is_some_and(|it| depth >= it));
        let pairs = (depth + usize::from(self.first_mover != self.leader)) / 2;
        let side = if depth.is_multiple_of(2) { self.first_mover } else { !self.first_mover };
        Number { value: self.first.saturating_add(pairs as u32), is_blacks: side == Color::Black }
    }

    /// Refuses a variation whose numbers put it elsewhere than in place of the turn at that depth.
    pub(crate) fn check_variation(&self, variation: &Branch, depth: usize) -> Result<(), Error> {
        self.check(variation, depth, true)
    }

    /// Only its dots can show whose turn a variation begins with, so there they are needed.
    fn check(&self, branch: &Branch, depth: usize, is_variation: bool) -> Result<(), Error> {
        let needs_dots = is_variation && self.leader == Color::White;
        if self.by_ply {
            return Ok(());
        }
        for (place, written) in branch.turns.iter().enumerate() {
            let (Some(own), due) = (written.number, self.at(depth + place)) else { continue };
            let may_lack_dots = due.is_blacks && !(needs_dots && place == 0);
            // Sanmill goes on in pairs when a side moves twice.
            let in_pairs = Numbering { second_in_a_row: None, ..*self }.at(depth + place);
            if own != due && own != in_pairs && !(own.value == due.value && may_lack_dots) {
                let side = if due.is_blacks { Color::Black } else { Color::White };
                let advice = if is_variation && place == 0 {
                    "a variation takes the place of the turn before it"
                } else {
                    "a turn is missing or extra, or a number is wrong"
                };
                let (turn, due) = (written.turn, due.value);
                let reason = format!(
                    "the number {own} stands before {turn}, which is {side}'s turn {due}; {advice}"
                );
                return Err(Error::at(written.line, reason));
            }
        }
        Ok(())
    }
}
