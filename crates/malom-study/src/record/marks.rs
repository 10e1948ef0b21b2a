//! How a review's marks and comments stand among the user's, so that the next review can take
//! them out again and leave the rest.
//!
//! A comment of ours begins with [`OURS`]. If its next words are `It turns` or `It slows`, the `??`
//! or `?` before it is ours too. Where the user has given that mark already, the words differ.

use crate::judge::Mistake;

/// Begins the text of each comment that a review adds.
pub(crate) const OURS: &str = "malom: ";

/// Ours first, and then what other programs rewrite it to.
const BLUNDER: [&str; 3] = ["??", "$4", "⁇"];
const SLOWER: [&str; 3] = ["?", "$2", "？"];

/// Whether it belongs to the marks that are joined to their turn, as in `d6!?`.
pub(crate) fn is_suffix(character: char) -> bool {
    matches!(character, '!' | '?' | '！' | '？' | '‼' | '⁇' | '⁉' | '⁈')
}

/// PGN has no way to put braces inside a comment, so they become their full-width twins.
pub(crate) fn without_braces(text: &str) -> String {
    text.replace('{', "｛").replace('}', "｝")
}

fn spellings(mistake: Mistake) -> [&'static str; 3] {
    if matches!(mistake, Mistake::Blunder(..)) { BLUNDER } else { SLOWER }
}

pub(crate) fn of(mistake: Mistake) -> &'static str {
    spellings(mistake)[0]
}

pub(crate) fn already_show(marks: &[String], mistake: Mistake) -> bool {
    marks.iter().any(|mark| spellings(mistake).contains(&mark.as_str()))
}

/// Takes out the mark that came with a comment of ours. `words` are those after [`OURS`].
pub(super) fn take_out_ours(marks: &mut Vec<String>, words: &str) {
    let spellings = match words.get(..8) {
        Some("It turns") => BLUNDER,
        Some("It slows") => SLOWER,
        _ => return,
    };
    if let Some(place) = marks.iter().rposition(|mark| spellings.contains(&mark.as_str())) {
        marks.remove(place);
    }
}
