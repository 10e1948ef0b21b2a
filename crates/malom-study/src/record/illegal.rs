//! Tells the writer of a record what is wrong with a turn.

use malom_db::{Position, Square};

use super::Written;
use crate::{judge::owed_removals, text::printable};

/// The turn as the record spells it, and the one cause. `refusal` is that of the rules.
pub(crate) fn illegal(position: &Position, written: &Written, refusal: &malom_db::Error) -> String {
    let (turn, stones) = (written.turn, position.setup().stones);
    let mover = position.side_to_move();
    let is_in = |stones: u32, square: &Square| stones & square.mask() != 0;
    let given = refusal.reason().split_once(": ").map_or(refusal.reason(), |(_, cause)| cause);
    // The rules give some causes as "this or that". The board shows which it is.
    let cause = match (turn.from(), turn.to(), turn.removal()) {
        _ if !owed_removals(position, turn).is_empty() => {
            "it closes a mill, but no removal is written".to_owned()
        }
        (from, Some(to), _) if given.contains("out of reach") => match from {
            Some(from) if !is_in(stones[0] | stones[1], &to) => {
                format!("{to} is not next to {from}")
            }
            _ => format!("{to} is taken"),
        },
        (_, _, Some(stone)) if given.contains("stands in a mill") => {
            if is_in(stones[!mover as usize], &stone) {
                format!("{stone} stands in a mill, and {} has a stone that does not", !mover)
            } else {
                format!("{} has no stone on {stone}", !mover)
            }
        }
        _ => given.to_owned(),
    };
    if written.text == turn.to_string() {
        format!("{turn} is illegal: {cause}")
    } else {
        format!("{} ({turn}) is illegal: {cause}", printable(&format!("{:.40}", written.text)))
    }
}
