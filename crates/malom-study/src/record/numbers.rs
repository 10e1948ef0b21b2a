//! Checks a record's move numbers, which show when a turn is missing.

use malom_db::Color;

use super::written::Written;
use crate::Error;

/// The number of each turn, where both players' turns share one.
pub(crate) fn turn_numbers(turns: &[Written], first_mover: Color) -> Result<Vec<u32>, Error> {
    let written = |place: usize| turns.get(place).and_then(|turn| turn.number);
    // Some number every ply. With two turns, that cannot be told from one that is missing.
    let counts_up = |place: usize| {
        written(place).zip(written(place - 1)).is_some_and(|(own, last)| {
            !own.is_blacks && last.value.checked_add(1) == Some(own.value)
        })
    };
    let by_ply = turns.len() > 2 && (1..turns.len()).all(counts_up);
    // Where Black begins, some put its turn first in each pair.
    let black_leads =
        written(0).is_some_and(|it| !it.is_blacks) && written(1).is_none() && written(2).is_some();
    let leader = if black_leads { first_mover } else { Color::White };

    // The first number that is written fixes all the others.
    let pair = |place: usize| ((place + usize::from(first_mover != leader)) / 2) as u32;
    let anchor =
        (0..turns.len()).find_map(|place| Some(written(place)?.value.saturating_sub(pair(place))));
    let mut numbers = Vec::with_capacity(turns.len());
    for (place, turn) in turns.iter().enumerate() {
        let due = anchor.filter(|_| !by_ply).unwrap_or(1).saturating_add(pair(place));
        let side = if place % 2 == 0 { first_mover } else { !first_mover };
        if let Some(own) = turn.number.filter(|_| !by_ply)
            && (own.value != due || own.is_blacks && side == Color::White)
        {
            let dots = if own.is_blacks { "..." } else { "." };
            let reason = format!(
                "the number {}{dots} stands before {}, which is {side}'s turn {due}; \
                 a turn is missing or extra, or a number is wrong",
                own.value, turn.turn
            );
            return Err(Error::at(turn.line, reason));
        }
        numbers.push(due);
    }
    Ok(numbers)
}
