//! What a game's tags say of where it ends, and of its result.

use std::collections::HashSet;

use super::{Note, Record, Score, Tag, brackets::TagStart, tokens::Tokens};
use crate::text::{excerpt, is_padding};

/// A game has each of these once, and by custom in this order.
const IN_THEIR_ORDER: [&str; 9] =
    ["event", "site", "date", "round", "white", "black", "result", "variant", "fen"];

/// The tags of a game so far. With no turn between two games, only these can tell them apart.
#[derive(Default)]
pub(super) struct TagsSeen {
    names: HashSet<String>,
    last_line: u64,
    /// Whether a blank line came before the last, as it does before each in some files.
    is_double_spaced: bool,
    pub(super) lack_quotes: bool,
}

impl TagsSeen {
    pub(super) fn add(&mut self, tag: &Tag, is_quoted: bool) {
        self.is_double_spaced = self.is_after_a_gap(tag.line);
        self.names.insert(tag.name.to_lowercase());
        (self.last_line, self.lack_quotes) = (tag.line, !is_quoted);
    }

    fn is_after_a_gap(&self, line: u64) -> bool {
        !self.names.is_empty() && line > self.last_line + 1
    }

    /// Whether the tag that is next in `ahead` belongs to another game.
    pub(super) fn end_before<'a>(&self, next: TagStart<'a>, mut ahead: Tokens<'a>) -> bool {
        let name = next.name.to_lowercase();
        let rank = IN_THEIR_ORDER.iter().position(|usual| *usual == name);
        if rank.is_some() && self.names.contains(&name) {
            return true;
        } else if !self.is_after_a_gap(ahead.line) {
            return false;
        }
        if let (Some(rank), "event" | "white", false) = (rank, &*name, self.is_double_spaced)
            && IN_THEIR_ORDER[rank..].iter().any(|later| self.names.contains(*later))
        {
            return true;
        }
        // The tags up to the next gap stay together.
        while let Some(tag) = ahead.tag_start().and_then(|start| ahead.tag(start).ok()) {
            if self.names.contains(&tag.name.to_lowercase()) {
                return true;
            }
            ahead.take_while(is_padding);
            if ahead.line > tag.line + 1 {
                break;
            }
        }
        false
    }
}

/// Makes the Result tag and the result after the turns agree. Returns a comment that keeps what
/// had to give way.
pub(super) fn settle_result(record: &mut Record) -> Option<String> {
    let tag = record.tags.iter_mut().find(|tag| tag.is("Result"))?;
    let written = tag.value.trim();
    let mut tokens = Tokens::new(written, tag.line);
    let (tagged, marker) = (tokens.result().unwrap_or_default(), record.result);
    let mut kept = None;
    if tagged != Score::Open && marker != Score::Open && tagged != marker {
        let text = format!(
            "the Result tag is {}, but the turns end with {marker}; the tag is taken",
            excerpt(written)
        );
        record.notes.push(Note { line: tag.line, text });
        kept = Some(format!("Result: {written} in the tag, and {marker} after the turns"));
    } else if !matches!(tokens.rest, "" | "?" | "-") {
        record.notes.push(Note::taken_as(tag.line, written, "a remark on the result"));
        kept = Some(format!("Result: {written}"));
    }
    if tagged != Score::Open {
        record.result = tagged;
    }
    tag.value = record.result.to_string();
    kept
}
