//! Writes a reviewed game as PGN.

use malom_db::{Color, Position, Variant};

use crate::{
    record::{OUR_MARK, Record},
    review::ReviewedTurn,
    summary::Summary,
};

const WIDTH: usize = 79;

fn tag(name: &str, value: &str) -> String {
    let name = String::from_iter(name.chars().filter(|&c| c.is_alphanumeric() || c == '_'));
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]\n")
}

/// The game with its own tags, comments and variations, and a mark and a comment on each mistake.
///
/// `turns` is its whole review. Reviewing the result gives the same text again.
pub fn annotated(record: &Record, turns: &[ReviewedTurn]) -> String {
    let Some(first) = turns.first() else { return String::new() };
    let is_ours =
        |name: &str| ["fen", "position", "variant"].contains(&name.to_ascii_lowercase().as_str());
    let mut text = String::from_iter(
        record.tags.iter().filter(|it| !is_ours(&it.0)).map(|(name, value)| tag(name, value)),
    );
    let (variant, result) = (first.position.variant(), record.result.unwrap_or("*"));
    // Tags also show a reader where the game begins.
    if text.is_empty() {
        text += &tag("Result", result);
    }
    if variant != Variant::Standard {
        text += &tag("Variant", &variant.to_string());
    }
    if first.position != Position::start(variant) {
        text += &tag("FEN", &first.position.to_string());
    }

    let (mut pieces, mut needs_number) = (vec![record.preface.clone()], true);
    for (turn, written) in turns.iter().zip(&record.turns) {
        let is_numbered = needs_number || turn.position.side_to_move() == Color::White;
        let label = if is_numbered { turn.label() + " " } else { String::new() };
        let ours = turn.criticism().map_or(String::new(), |words| format!("{OUR_MARK}{words}}}"));
        needs_number = !ours.is_empty() || !written.asides.is_empty();
        pieces.extend([
            format!("{label}{}{}", turn.turn, turn.mark()),
            ours,
            written.asides.clone(),
        ]);
    }
    pieces.extend(
        record
            .turns
            .iter()
            .skip(turns.len())
            .map(|unfinished| format!("{}{}", unfinished.turn, unfinished.asides)),
    );
    pieces.extend([
        format!("{OUR_MARK}{}}}", Summary::of(turns).lines().join(" ")),
        result.to_owned(),
    ]);

    // A line may break between pieces only, because the start of a line can have a meaning.
    let mut width = WIDTH;
    for piece in pieces.iter().map(|piece| piece.trim()).filter(|piece| !piece.is_empty()) {
        let fits = width + 1 + piece.len() <= WIDTH;
        width = piece.len() + if fits { width + 1 } else { 0 };
        text.push(if fits { ' ' } else { '\n' });
        text += &piece
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(|c: char| c.is_control() && c != '\n', " ");
    }
    text + "\n\n"
}
