//! Reads one game from the front of a text, and finds where the next begins.

use super::{
    from_json,
    tokens::{Tokens, is_filler, is_line_end},
    written::{Note, Number, Record, Written},
};
use crate::{
    Error,
    text::{bare, excerpt, is_prose, names_a_square, split_position},
};

/// Begins the comments that a review adds. They are dropped, so that a second review replaces them.
pub(crate) const OUR_MARK: &str = "{malom: ";

const CELL_ENDS: [char; 3] = [',', ';', '\t'];

/// The game, and the text after it. A text with no game has an empty one.
pub(super) fn first_game(tokens: Tokens<'_>) -> Result<(Record, Tokens<'_>), Error> {
    let record = Record { line: tokens.line, ..Record::default() };
    let mut parser = Parser {
        tokens,
        record,
        number: None,
        turn_end: 0,
        at_line_start: true,
        on_sheet_row: false,
        is_printed: false,
    };
    loop {
        let before = parser.tokens;
        match parser.step().map_err(|reason| Error::at(before.line, reason))? {
            Next::Token => {}
            Next::Game => return Ok((parser.record, before)),
            Next::Json => return from_json::first_game(before),
        }
    }
}

enum Next {
    Token,
    /// This game has ended before the token.
    Game,
    Json,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    record: Record,
    /// The number that waits for its turn.
    number: Option<Number>,
    /// The length of the text after the last turn and its marks.
    turn_end: usize,
    at_line_start: bool,
    /// On a row of a score sheet, a semicolon parts the cells.
    on_sheet_row: bool,
    /// Whether `malom line` or `malom review` printed it. Only its numbered lines have turns.
    is_printed: bool,
}

impl Parser<'_> {
    fn step(&mut self) -> Result<Next, String> {
        let Some(next) = self.tokens.rest.chars().next() else { return Ok(Next::Game) };
        if is_line_end(next) {
            self.tokens.take_while(is_line_end);
            (self.at_line_start, self.on_sheet_row) = (true, false);
            return Ok(Next::Token);
        }
        if std::mem::take(&mut self.at_line_start)
            && let Some(next) = self.whole_line()?
        {
            return Ok(next);
        }
        let has_turns = !self.record.turns.is_empty();
        let owes_removal =
            self.record.turns.last().is_some_and(|last| last.turn.removal().is_none());
        match next {
            '(' | '[' if owes_removal && { self.tokens }.removal_in_brackets().is_some() => {
                self.turn()?
            }
            '{' | '(' => {
                let aside = self.tokens.aside()?;
                self.keep_aside(aside);
            }
            '#' => self.comment(),
            ';' => self.semicolon(),
            '$' => _ = self.tokens.take_while(|c| c == '$' || c.is_ascii_digit()),
            _ if is_filler(next) => _ = self.tokens.take_while(|c| is_filler(c) && !is_line_end(c)),
            '[' if has_turns || self.record.result.is_some() => return Ok(Next::Game),
            '[' => self.tag()?,
            _ if !has_turns && self.number.is_none() && self.start_position()? => {}
            _ if self.closing_words() => {}
            _ if self.record.result.is_some() => return Ok(Next::Game),
            _ => return self.game_token(),
        }
        Ok(Next::Token)
    }

    /// Lines that are known by their whole look.
    fn whole_line(&mut self) -> Result<Option<Next>, String> {
        let (line, has_turns) = (self.tokens.peek_line(), !self.record.turns.is_empty());
        let content = line.trim_start_matches(is_filler);
        let after_number = content.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered =
            after_number.len() < content.len() && after_number.starts_with(['.', ')']);
        let is_our_heading = content
            .strip_prefix("Game ")
            .is_some_and(|number| number.trim().parse::<u64>().is_ok());
        let is_drawing = line.contains(['─', '│']) || content.starts_with("a   b   c");

        let is_within_pgn = !self.record.tags.is_empty() && self.record.result.is_none();

        if !is_numbered && has_blacks_column_first(line) {
            return Err("Black's column stands before White's; swap them".to_owned());
        } else if !is_within_pgn && from_json::is_object(self.tokens.rest) {
            return Ok(Some(if has_turns { Next::Game } else { Next::Json }));
        } else if line.starts_with('%')
            || is_drawing
            || content.starts_with("sep=")
            || is_our_heading && !has_turns
        {
            self.tokens.take_line();
        } else if content.starts_with('#') || line.trim().is_empty() {
            return Ok(None);
        } else if self.is_printed && !is_numbered && !content.starts_with("Game ") {
            // The first position after the turns is this game's end, and the second the next one's start.
            let is_start =
                has_turns && self.record.result.is_some() && split_position(content).is_some();
            if is_start {
                return Ok(Some(Next::Game));
            } else if has_turns
                && (split_position(content).is_some() || content.starts_with("Judged "))
            {
                self.record.result = Some("*");
            }
            self.tokens.take_line();
        } else if has_turns
            && (split_position(content).is_some() || self.is_printed && !is_numbered)
        {
            return Ok(Some(Next::Game));
        } else if !is_numbered
            && is_prose(line)
            && split_position(content).is_none()
            && !content.starts_with([';', '('])
            && !self.is_row(content)
        {
            self.pass_over(line.len(), if has_turns { "a remark" } else { "a title" });
        } else {
            let next_cell = after_number.strip_prefix(".0").unwrap_or(after_number);
            self.on_sheet_row = after_number.len() < content.len()
                && next_cell.trim_start_matches(['.', '"', ' ']).starts_with(';');
            return Ok(None);
        }
        Ok(Some(Next::Token))
    }

    /// Whether a line with words in it goes on with the game, as in `18 20-24 resigns` or `1-0 on time`.
    fn is_row(&self, content: &str) -> bool {
        let is_result = Tokens { rest: content, ..self.tokens }.result().is_some();
        !self.record.turns.is_empty()
            && (is_result
                || self.tokens.by_numbers && content.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn pass_over(&mut self, length: usize, what: &str) {
        let (line, text) = (self.tokens.line, self.tokens.take(length));
        self.record.notes.push(Note::taken_as(line, text, what));
        self.keep_comment(text);
    }

    /// Words after the turns of a line, such as `White resigns`.
    fn closing_words(&mut self) -> bool {
        if !self.tokens.rest.starts_with(char::is_alphabetic) || { self.tokens }.action().is_some()
        {
            return false;
        }
        let line = self.tokens.peek_line();
        if self.is_printed {
            self.tokens.take_line();
        } else if is_prose(line)
            && !(self.tokens.by_numbers && line.contains(|c: char| c.is_ascii_digit()))
        {
            self.pass_over(line.len(), "a remark");
        } else {
            return false;
        }
        true
    }

    fn keep_aside(&mut self, aside: &str) {
        if !aside.starts_with(OUR_MARK) {
            let asides = self
                .record
                .turns
                .last_mut()
                .map_or(&mut self.record.preface, |last| &mut last.asides);
            asides.extend([" ", aside]);
        }
    }

    fn keep_comment(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.keep_aside(&format!("{{{}}}", text.trim().replace('}', ")")));
        }
    }

    /// One that runs to the end of the line.
    fn comment(&mut self) {
        let text = self.tokens.take_line();
        self.keep_comment(&text[1..]);
    }

    /// In PGN it begins a comment. In a sheet, and in a plain list of turns, it parts them.
    fn semicolon(&mut self) {
        let mut ahead = self.tokens;
        ahead.take_while(|c| c == ';' || is_filler(c) && !is_line_end(c));
        let (rest, is_pgn) = (ahead.peek_line(), !self.record.tags.is_empty());
        let is_full_pair = matches!(&self.record.turns[..], [.., white, _] if white.number.is_some())
            && self.number.is_none();
        let is_play =
            !rest.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
        let is_third_turn = is_full_pair && rest.starts_with(char::is_alphabetic);
        let is_attached = self.turn_end == self.tokens.rest.len();
        if self.on_sheet_row
            || rest.is_empty()
            || !is_pgn && is_attached && is_play && !is_third_turn
        {
            self.tokens = ahead;
        } else if !is_pgn && is_play && names_a_square(rest) {
            let length = self.tokens.rest.find(is_line_end).unwrap_or(self.tokens.rest.len());
            self.pass_over(length, "a comment");
        } else {
            self.comment();
        }
    }

    fn tag(&mut self) -> Result<(), String> {
        let (line, (name, value)) = (self.tokens.line, self.tokens.tag()?);
        match name.to_ascii_lowercase().as_str() {
            "fen" | "position" => set_once(&mut self.record.start, line, bare(&value), "start")?,
            "variant" => set_once(&mut self.record.variant, line, bare(&value), "variant")?,
            _ => {}
        }
        self.record.tags.push((name.to_owned(), value));
        Ok(())
    }

    fn start_position(&mut self) -> Result<bool, String> {
        let line = self.tokens.peek_line();
        let line = line.split(['#', '(']).next().unwrap_or(line);
        let Some(parts) = split_position(line) else { return Ok(false) };
        set_once(&mut self.record.start, self.tokens.line, parts.position, "start")?;
        self.is_printed = parts.has_value;
        match parts.turns {
            Some(turns) => self.tokens.take(line.len() - turns.len()),
            None if parts.has_value => self.tokens.take_line(),
            None => self.tokens.take(line.len()),
        };
        Ok(true)
    }

    /// A result, a number or a turn.
    fn game_token(&mut self) -> Result<Next, String> {
        if let Some(result) = self.tokens.result() {
            self.record.result = Some(result);
            return Ok(Next::Token);
        }
        let mut ahead = self.tokens;
        let digits = ahead.take_while(|c| c.is_ascii_digit());
        let marks = ahead.take_while(|c| matches!(c, '.' | '…' | ')' | ':'));
        if digits.is_empty() || marks.is_empty() && self.tokens.by_numbers {
            return self.turn().map(|()| Next::Token);
        }
        // PlayOK's first turn is a bare number after a move number.
        if marks.is_empty()
            && self.number.is_some()
            && self.record.turns.is_empty()
            && !self.on_sheet_row
        {
            self.tokens.by_numbers = true;
            return self.turn().map(|()| Next::Token);
        }

        // A spreadsheet may write a whole number as 1.0.
        if marks == "." && ahead.rest.strip_prefix('0').is_some_and(|it| it.starts_with(CELL_ENDS))
        {
            ahead.take(1);
        }
        let is_blacks = lacks_whites_cell(ahead.peek_line())
            || marks.contains('…')
            || marks.contains("..")
            || ahead.rest.trim_start_matches(' ').starts_with("...");
        match (self.number, digits.parse()) {
            (None, Ok(1)) if !is_blacks && self.record.turns.len() > 1 => return Ok(Next::Game),
            // Black's number may be given again after a comment.
            (earlier, Ok(value)) if earlier.is_none_or(|earlier| earlier.value == value) => {
                self.number = Some(Number { value, is_blacks });
            }
            _ => {
                return Err(format!(
                    "the number {} stands where a turn such as d6 or a1-a4 should",
                    excerpt(digits)
                ));
            }
        }
        self.tokens = ahead;
        Ok(Next::Token)
    }

    fn turn(&mut self) -> Result<(), String> {
        let line = self.tokens.line;
        let Some(turn) = self.tokens.action() else {
            let like = if self.tokens.by_numbers {
                "11, 12-16 or 16-12x21, with points from 1 to 24"
            } else {
                "a1, a1-a4, a1-a4xg7 or xg7"
            };
            return Err(format!("{} is not a turn such as {like}", self.tokens.word()));
        };
        self.turn_end = self.tokens.rest.trim_start_matches(['!', '?', '"']).len();
        let number = self.number.take();
        match (self.record.turns.last_mut(), turn.removal()) {
            (Some(last), Some(stone)) if last.turn.removal().is_none() => {
                last.turn = last.turn.with_removal(stone);
            }
            _ => self.record.turns.push(Written { turn, line, number, asides: String::new() }),
        }
        Ok(())
    }
}

/// Whether it is the header of a sheet in which the turns do not stand in their order.
fn has_blacks_column_first(line: &str) -> bool {
    let column =
        |name: &str| line.split(CELL_ENDS).position(|cell| bare(cell).eq_ignore_ascii_case(name));
    column("black").is_some_and(|black| column("white").is_some_and(|white| black < white))
}

/// Whether the rest of a sheet's row, after its number, is an empty cell and one that is not.
fn lacks_whites_cell(row: &str) -> bool {
    let cells = Vec::from_iter(row.trim_end_matches(CELL_ENDS).split(CELL_ENDS).take(4).map(bare));
    row.starts_with([',', ';', '"']) && matches!(cells[..], ["", "", _])
}

fn set_once(
    place: &mut Option<(u64, String)>,
    line: u64,
    value: &str,
    what: &str,
) -> Result<(), String> {
    match place.replace((line, value.to_owned())) {
        Some((first, other)) if other != value => {
            Err(format!("line {first} has given another {what}"))
        }
        _ => Ok(()),
    }
}
