//! What stands in brackets: tags, comments and variations.

use super::{
    Tag,
    tokens::{Tokens, is_line_end, is_space},
};
use crate::text::{QUOTES, is_padding};

/// Variations within variations.
pub(crate) const DEEPEST_NESTING: usize = 64;

/// Without quotes, only these names tell a tag from a note in square brackets.
const USUAL_TAGS: [&str; 14] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "Variant",
    "FEN",
    "MFEN",
    "Position",
    "SetUp",
    "Opening",
    "Annotator",
];

/// The bracket that closes that one, if it is one.
pub(super) fn closer(opener: char) -> Option<char> {
    let pairs = [('{', '}'), ('(', ')'), ('[', ']'), ('（', '）'), ('［', '］'), ('｛', '｝')];
    let mut pairs = pairs.into_iter().chain([('【', '】'), ('〔', '〕'), ('「', '」')]);
    pairs.find(|pair| pair.0 == opener).map(|pair| pair.1)
}

/// How the start of a tag looks.
#[derive(Clone, Copy)]
pub(super) struct TagStart<'a> {
    pub(super) name: &'a str,
    pub(super) is_quoted: bool,
    /// From its text, or the quote before that.
    value: Tokens<'a>,
}

impl<'a> Tokens<'a> {
    /// Nothing is taken.
    pub(super) fn tag_start(&self) -> Option<TagStart<'a>> {
        let mut value = Tokens { rest: self.rest.strip_prefix('[')?, ..*self };
        value.take_while(is_space);
        let name = value.take_while(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '+'));
        value.take_while(|c| is_space(c) || matches!(c, ':' | '='));
        // An apostrophe inside a word, as in `[White's best]`, is no quote.
        let is_joined = value.since(*self).ends_with(char::is_alphanumeric);
        let is_quoted = value.rest.starts_with('"') || !is_joined && value.rest.starts_with(QUOTES);
        let is_usual =
            !is_joined && USUAL_TAGS.iter().any(|usual| name.eq_ignore_ascii_case(usual));
        (!name.is_empty() && (is_quoted || is_usual)).then_some(TagStart { name, is_quoted, value })
    }

    /// `[Name "value"]`. The value ends at the first quote that a `]` follows.
    pub(super) fn tag(&mut self, start: TagStart<'a>) -> Result<Tag, String> {
        let (mut ahead, mut value) = (start.value, String::new());
        let opener = ahead.rest.chars().next().filter(|_| start.is_quoted);
        ahead.take(opener.map_or(0, char::len_utf8));
        let closes = |c: char| if opener == Some('"') { c == '"' } else { QUOTES.contains(&c) };
        let mut characters = ahead.rest.chars();
        while let Some(character) = characters.next().filter(|&c| !is_line_end(c)) {
            let after = characters.as_str();
            let end = match character {
                ']' if !start.is_quoted => Some(after),
                _ if start.is_quoted && closes(character) => after_bracket(after),
                // In `[Site "D:\"]`, the line leaves no other quote to close it.
                '\\' if after.starts_with("\"]") && ends_its_line(&after[2..]) => None,
                '\\' if after.starts_with(['\\', '"']) => {
                    value.extend(characters.next());
                    continue;
                }
                _ => None,
            };
            if let Some(end) = end {
                self.take(self.rest.len() - end.len());
                if !start.is_quoted {
                    value = value.trim_matches(is_padding).to_owned();
                }
                return Ok(Tag { line: self.line, name: start.name.to_owned(), value });
            }
            value.push(character);
        }
        let word = self.word();
        self.take_line();
        Err(format!("the tag {word} has no closing {}]", if start.is_quoted { "\"" } else { "" }))
    }

    /// The text between the bracket that is next and the one that closes it.
    ///
    /// A bracket that is left open must not take in the games after it. So a tag at the start of a
    /// line ends the search, unless it is within a comment that is closed before another opens.
    pub(super) fn bracketed(&mut self, opener: char, closer: char) -> Result<Tokens<'a>, String> {
        let inside = Tokens { rest: &self.rest[opener.len_utf8()..], ..*self };
        // In `(good; but slow)`, the semicolon begins no comment.
        let mut first = inside;
        first.take_while(char::is_whitespace);
        let is_play = first.rest.starts_with(|c: char| c.is_ascii_digit() || c == '{')
            || first.action().is_some();

        let (mut depth, mut has_passed_a_tag) = (1, false);
        let mut comment_end = (opener == '{').then_some('}');
        for (place, character) in inside.rest.char_indices() {
            if is_line_end(character) {
                let next = Tokens { rest: &inside.rest[place + 1..], ..inside };
                has_passed_a_tag |= next.tag_start().is_some_and(|tag| tag.is_quoted);
                comment_end = comment_end.filter(|&end| end != '\n');
            }
            match (comment_end, character) {
                (None, _) | (_, '{') if has_passed_a_tag => break,
                (Some('}'), '}') if opener == '{' => depth = 0,
                (Some('}'), '}') => (comment_end, has_passed_a_tag) = (None, false),
                (Some(_), _) => {}
                (None, '{') => comment_end = Some('}'),
                (None, ';') if is_play && opener == '(' => comment_end = Some('\n'),
                _ if character == opener && depth == DEEPEST_NESTING => {
                    return Err(format!("variations are nested more than {DEEPEST_NESTING} deep"));
                }
                _ if character == opener => depth += 1,
                _ if character == closer => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                self.take(opener.len_utf8() + place + closer.len_utf8());
                return Ok(Tokens { rest: &inside.rest[..place], ..inside });
            }
        }
        if !has_passed_a_tag {
            // It may close beyond the text that is at hand, in a game that is too long.
            self.take(self.rest.len());
        }
        Err(format!("the {opener} is never closed"))
    }
}

fn after_bracket(text: &str) -> Option<&str> {
    text.trim_start_matches(is_space).strip_prefix(']')
}

fn ends_its_line(text: &str) -> bool {
    text.trim_start_matches(is_space).chars().next().is_none_or(is_line_end)
}
