//! The lines of a record that are known by their whole look: titles, headers, drawings, positions.

use super::{
    brackets::closer,
    from_json,
    parser::{Next, Parser},
    sheet::Columns,
    tokens::{Tokens, is_filler},
};
use crate::{
    list::notation::{PositionParts, split_position},
    text::{is_code_fence, is_padding, names_a_square, without_bullet},
};

impl<'a> Parser<'a> {
    /// At the start of a line. Returns nothing if the line is to be read token by token.
    pub(super) fn whole_line(&mut self) -> Result<Option<Next>, String> {
        let line = self.tokens.peek_line();
        let item = without_bullet(line);
        // A star is a result too, which nothing but a comment or a tag follows.
        if item.len() < line.len() && (!line.contains("* ") || names_a_square(item)) {
            self.tokens.take(line.len() - item.len());
        }
        let (line, has_turns) = (self.tokens.peek_line(), self.has_turns());
        let content = line.trim_start_matches(is_filler);
        let after_number = content.trim_start_matches(|c: char| c.is_ascii_digit());
        let has_number = after_number.len() < content.len();
        let is_numbered = has_number && after_number.starts_with(['.', ')']);
        let is_comment = content.starts_with(|c| matches!(c, '#' | ';') || closer(c).is_some())
            && !self.columns.is_some_and(|columns| columns.has_empty_first_cell(line));
        let is_within_pgn = !self.record.tags.is_empty() && !self.is_closed;

        if let Some(columns) = Columns::of_header(line).filter(|_| !names_a_square(line)) {
            if self.is_closed {
                return Ok(Some(Next::Game));
            }
            self.columns = Some(columns);
            self.tokens.take(line.len());
        } else if !is_within_pgn && from_json::is_object(self.tokens.rest) {
            return Ok(Some(if self.record.is_a_game() { Next::Game } else { Next::Json }));
        } else if line.starts_with('%') {
            let text = self.tokens.take_line();
            self.keep_words(&text[1..]);
        } else if is_drawing(line) || content.starts_with("sep=") {
            self.tokens.take_line();
        } else if is_comment && !self.is_printed || line.trim().is_empty() {
            return Ok(None);
        } else if let Some(title) = our_heading(content) {
            if has_turns || self.is_printed {
                return Ok(Some(Next::Game));
            }
            self.keep_words(title);
            self.tokens.take_line();
        } else if self.is_printed && !is_numbered {
            return Ok(self.printed_words(content));
        } else if self.position_ahead().is_some() && !is_numbered {
            if has_turns || self.is_closed {
                return Ok(Some(Next::Game));
            }
            self.start_position()?;
        } else if let Some(columns) = self.columns
            && let Some(next) = self.sheet_row(columns)?
        {
            return Ok(Some(next));
        } else if let Some(words) =
            self.prose_ahead().filter(|_| !is_numbered && !self.is_row(content))
        {
            self.pass_over(words, if has_turns { "a remark" } else { "a title" });
            if content.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("result")) {
                self.take_result_from(words);
            }
        } else {
            let next_cell = after_number.strip_prefix(".0").unwrap_or(after_number);
            self.on_sheet_row =
                has_number && next_cell.trim_start_matches(['.', '"', ' ']).starts_with(';');
            return Ok(None);
        }
        Ok(Some(Next::Token))
    }

    /// A line with no number in what `malom line` or `malom review` printed. Those that the command
    /// wrote say nothing that the turns do not, but the user may have added turns.
    fn printed_words(&mut self, content: &'a str) -> Option<Next> {
        let is_position = self.position_ahead().is_some() && !content.starts_with("Covered");
        if is_position && (self.is_closed || !self.has_turns()) {
            return Some(Next::Game);
        } else if !is_position && Tokens::new(content, 0).action().is_some() {
            return None;
        }
        // The first position after the turns is the game's end, and the second the next one's start.
        self.is_closed |=
            is_position || content.starts_with("Judged ") || content.starts_with("No turn");
        self.tokens.take_line();
        Some(Next::Token)
    }

    /// Whether a line with words in it goes on with the game, as in `18 20-24 resigns` or `1-0 on time`.
    fn is_row(&self, content: &str) -> bool {
        let is_result = Tokens::new(content, 0).result().is_some();
        let is_point = self.tokens.by_numbers && content.starts_with(|c: char| c.is_ascii_digit());
        self.has_turns() && (is_result || is_point)
    }

    /// The text up to any comment or bracket, and the position that it begins with.
    fn position_ahead(&self) -> Option<(&'a str, PositionParts<'a>)> {
        let line = self.tokens.peek_line();
        let start = line.len() - line.trim_start_matches(is_padding).len();
        let end = line[start..]
            .find(|c| matches!(c, '#' | ';') || closer(c).is_some())
            .map_or(line.len(), |end| start + end);
        Some((&line[..end], split_position(&line[..end])?))
    }

    pub(super) fn start_position(&mut self) -> Result<bool, String> {
        let Some((text, parts)) = self.position_ahead() else { return Ok(false) };
        self.record.set_start(self.tokens.line, parts.position)?;
        self.is_printed = parts.has_value;
        match parts.turns {
            Some(turns) => self.tokens.take(text.len() - turns.len()),
            None if parts.has_value => self.tokens.take_line(),
            None => self.tokens.take(text.len()),
        };
        Ok(true)
    }
}

/// What follows the number in a heading of `malom review`, such as `Game 2, Ada against Ben`.
fn our_heading(line: &str) -> Option<&str> {
    let number = line.strip_prefix("Game ")?;
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let title = if rest.trim().is_empty() { Some("") } else { rest.strip_prefix(", ") };
    title.filter(|_| rest.len() < number.len())
}

/// A board as the command draws it, or a rule such as `-----` or a table's `|---|---|`.
fn is_drawing(line: &str) -> bool {
    let is_rule = line.trim().len() > 3 && line.chars().all(|c| "-=_*+|: \t".contains(c));
    is_rule
        || is_code_fence(line)
        || line.contains(['─', '│']) && !names_a_square(line)
        || line.trim_start().starts_with("a   b   c")
}
