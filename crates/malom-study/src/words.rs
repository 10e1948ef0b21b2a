//! Values and positions in a player's words. The wording may change.

use malom_db::{Answer, Color, Evaluation, Outcome, Position, Turn, Value};

use crate::analysis::Question;

/// Such as `1 ply` or `7 plies`.
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// The names of the first few turns, and the number of the others.
pub fn some_of(turns: &[Turn], most: usize) -> String {
    let names = Vec::from_iter(turns.iter().take(most).map(Turn::to_string)).join(", ");
    match turns.len().saturating_sub(most) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

/// Of a position, or of a turn in it. With three stones a side a table knows them too, since the next
/// removal ends the game.
pub(crate) fn plies_to_the_end(position: &Position, value: Evaluation) -> Option<u32> {
    let setup = position.setup();
    let is_last_stage = setup.stones.map(u32::count_ones) == [3, 3] && setup.in_hand == [0, 0];
    value.value().and_then(Value::plies).or(value.to_removal().filter(|_| is_last_stage))
}

/// The value of a position, or of a turn in it, with the players named.
pub fn in_words(position: &Position, answer: Answer<Evaluation>) -> String {
    let Answer::Known(value) = answer else { return answer.to_string() };
    let mover = position.side_to_move();
    let winner = if value.outcome() == Outcome::Win { mover } else { !mover };
    match (value.outcome(), value.value()) {
        (Outcome::Draw, _) if value.drawn_by().is_some() => value.to_string(),
        (Outcome::Draw, _) if position.outcome().is_some() => {
            "the game is over, and drawn".to_owned()
        }
        (Outcome::Draw, Some(exact)) => format!("draw, grade {} for {mover}", exact.grade()),
        (Outcome::Draw, None) => "draw".to_owned(),
        _ => match plies_to_the_end(position, value) {
            None => match value.to_removal() {
                Some(plies @ 2..) => {
                    format!("{winner} wins, and the next removal is {plies} plies away")
                }
                _ => format!("{winner} wins"),
            },
            Some(0) => format!("the game is over, and {winner} has won"),
            Some(plies) => format!("{winner} wins in {}", counted(plies, "ply", "plies")),
        },
    }
}

/// What a grade is.
pub const ABOUT_GRADES: &str =
    "A grade ranks draws: the higher it is, the more the opponent can still get wrong. 0 is level.";

/// Whether a value is shown with a grade.
pub fn has_grade(value: Answer<Evaluation>) -> bool {
    value.known().is_some_and(|it| it.outcome() == Outcome::Draw && it.value().is_some())
}

/// What the move limit does to a win, if it was asked about.
pub fn about_the_limit(value: Answer<Evaluation>, question: Question) -> Option<&'static str> {
    let value = value.known()?;
    Some(match (question.is_in_time(value)?, value.wdl().certain()) {
        (true, Some(_)) => "The win comes within the move limit.",
        (true, None) => "The next removal comes within the move limit. Later ones are not checked.",
        (false, _) => "The defender can hold out until the move limit draws the game.",
    })
}

/// Who is to do what.
pub fn task(position: &Position) -> String {
    let mover = position.side_to_move();
    match position.outcome() {
        Some(_) => "The game is over".to_owned(),
        None if position.setup().removal_pending => format!("{mover} to remove a stone"),
        None => format!("{mover} to move"),
    }
}

/// A line for each player who has stones in hand.
pub fn hands(position: &Position) -> impl Iterator<Item = String> {
    let hands = [Color::White, Color::Black].into_iter().zip(position.setup().in_hand);
    hands
        .filter(|(_, count)| *count > 0)
        .map(|(color, count)| format!("{color} has {count} in hand"))
}
