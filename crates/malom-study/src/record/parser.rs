//! Reads one game from the front of a text, and finds where the next begins.

use malom_db::Turn;

use super::{
    Aside, Branch, Note, Number, Record, Written,
    brackets::{DEEPEST_NESTING, TagStart, closer},
    from_json,
    marks::{OURS, is_suffix, take_out_ours, without_braces},
    sheet::Columns,
    tags::{TagsSeen, settle_result},
    tokens::{Tokens, is_filler, is_line_end, is_space},
};
use crate::{
    Error,
    text::{bare, excerpt, is_prose, names_a_square},
};

const CELL_ENDS: [char; 3] = [',', ';', '\t'];

/// Takes one game. A text with no game has an empty one. After an error, `tokens` stands where the
/// reading stopped.
pub(super) fn first_game(
    tokens: &mut Tokens<'_>,
    columns: &mut Option<Columns>,
) -> Result<Record, Error> {
    let mut parser = Parser { columns: *columns, ..Parser::new(*tokens) };
    let end = parser.run();
    (*tokens, *columns) = (parser.tokens, parser.columns);
    if let Next::Json = end? {
        return from_json::first_game(tokens);
    }
    if let Some(comment) = settle_result(&mut parser.record) {
        parser.keep_comment(&comment);
    }
    Ok(parser.record)
}

pub(super) enum Next {
    Token,
    /// This game has ended before the token.
    Game,
    Json,
}

/// Reads a game, or one of its variations as if that were a game.
pub(super) struct Parser<'a> {
    pub(super) tokens: Tokens<'a>,
    pub(super) record: Record,
    tags_seen: TagsSeen,
    /// The number that waits for its turn.
    pub(super) number: Option<Number>,
    pub(super) columns: Option<Columns>,
    /// The length of the text after the last turn and the marks that are joined to it.
    turn_end: usize,
    at_line_start: bool,
    /// How many variations it is inside.
    depth: usize,
    may_turn_to_numbers: bool,
    /// Whether its result has come, so that only comments can follow.
    pub(super) is_closed: bool,
    /// On a row of a score sheet, a semicolon parts the cells.
    pub(super) on_sheet_row: bool,
    /// Whether `malom line` or `malom review` printed it.
    pub(super) is_printed: bool,
}

impl<'a> Parser<'a> {
    fn new(tokens: Tokens<'a>) -> Parser<'a> {
        Parser {
            tokens,
            record: Record { line: tokens.line, ..Record::default() },
            tags_seen: TagsSeen::default(),
            number: None,
            columns: None,
            turn_end: usize::MAX,
            at_line_start: true,
            depth: 0,
            may_turn_to_numbers: true,
            is_closed: false,
            on_sheet_row: false,
            is_printed: false,
        }
    }

    pub(super) fn run(&mut self) -> Result<Next, Error> {
        loop {
            let before = self.tokens;
            match self.step().map_err(|reason| Error::at(before.line, reason))? {
                Next::Token => {}
                end => {
                    self.tokens = before;
                    return Ok(end);
                }
            }
        }
    }

    pub(super) fn has_turns(&self) -> bool {
        !self.record.main.turns.is_empty()
    }

    fn step(&mut self) -> Result<Next, String> {
        let Some(next) = self.tokens.rest.chars().next() else { return Ok(Next::Game) };
        if is_line_end(next) {
            self.tokens.take_while(is_line_end);
            (self.at_line_start, self.on_sheet_row) = (true, false);
            return Ok(Next::Token);
        }
        let before = self.tokens;
        if std::mem::take(&mut self.at_line_start) && self.depth == 0 {
            match self.whole_line()? {
                Some(next) => return Ok(next),
                // It has taken a bullet.
                None if !self.tokens.since(before).is_empty() => return Ok(Next::Token),
                None => {}
            }
        }
        if let Some(closer) = closer(next) {
            return self.bracket(next, closer);
        }
        match next {
            '#' => self.hash(),
            ';' => self.semicolon(),
            _ if is_filler(next) => _ = self.tokens.take_while(|c| is_filler(c) && !is_line_end(c)),
            _ if !self.has_turns() && self.number.is_none() && self.start_position()? => {}
            _ if self.mark() || self.closing_words() => {}
            _ if self.is_closed => return Ok(Next::Game),
            _ => return self.game_token(),
        }
        Ok(Next::Token)
    }

    fn bracket(&mut self, opener: char, closer: char) -> Result<Next, String> {
        let last = self.record.main.turns.last();
        if last.is_some_and(|last| last.turn.removal().is_none()) && { self.tokens }
            .removal_in_brackets()
            .is_some()
        {
            self.turn()?;
        } else if let Some(start) = self.tokens.tag_start().filter(|tag| self.is_a_tag(tag)) {
            if self.has_turns() || self.is_closed || self.tags_seen.end_before(start, self.tokens) {
                return Ok(Next::Game);
            }
            let tag = self.tokens.tag(start)?;
            if tag.sets_the_start() && !bare(&tag.value).is_empty() {
                self.record.set_start(tag.line, bare(&tag.value))?;
            }
            self.tags_seen.add(&tag, start.is_quoted);
            self.record.tags.push(tag);
            self.columns = None;
        } else {
            let inside = self.tokens.bracketed(opener, closer)?;
            if opener == '{' {
                self.keep_comment(inside.rest);
            } else if let Some(variation) = self.variation(inside) {
                let replaced = self.record.main.turns.last_mut().expect("a variation has one");
                replaced.asides.push(Aside::Variation(variation));
            } else {
                if names_a_square(inside.rest) {
                    self.record.notes.push(Note::taken_as(inside.line, inside.rest, "a comment"));
                }
                self.keep_words(inside.rest);
            }
        }
        Ok(Next::Token)
    }

    /// After a turn, `[White resigns]` is a note, unless this game's own tags began like that.
    fn is_a_tag(&self, tag: &TagStart<'_>) -> bool {
        let is_start = tag.name.to_ascii_lowercase().ends_with("fen");
        let is_in_header = !self.has_turns() && self.number.is_none();
        let is_like_the_first = self.tags_seen.lack_quotes && self.record.tags[0].is(tag.name);
        self.depth == 0 && (tag.is_quoted || is_start || is_in_header || is_like_the_first)
    }

    /// The play in some brackets. There is none if they hold a note, or follow no turn.
    fn variation(&mut self, inside: Tokens<'a>) -> Option<Branch> {
        let replaced = self.record.main.turns.last().filter(|_| self.depth < DEEPEST_NESTING)?.turn;
        let mut parser = Parser::new(inside);
        parser.depth = self.depth + 1;
        // Elsewhere `(1.5)` is a number, and no turn.
        parser.may_turn_to_numbers = if self.depth == 0 {
            self.record.tags.iter().take(20).any(|tag| tag.is("Site") && tag.value == "PlayOK")
        } else {
            self.may_turn_to_numbers
        };
        parser.run().ok()?;
        if parser.is_closed {
            parser.keep_comment(&parser.record.result.to_string());
        }
        let Record { mut main, notes, start, .. } = parser.record;
        let first = main.turns.first_mut()?;
        // `(f4 was threatened)` is a note, and `(12)` may be a clock's reading.
        let is_doubtful = !notes.is_empty() || inside.by_numbers;
        if !parser.tokens.rest.is_empty()
            || start.is_some()
            || is_doubtful && first.number.is_none()
        {
            return None;
        }
        // Sanmill makes the removal a step of its own, so a variation may replace that alone.
        if let (None, Some(stone), Some(to)) =
            (first.turn.to(), first.turn.removal(), replaced.to())
        {
            let step = replaced.from().map_or(Turn::placing(to), |from| Turn::moving(from, to));
            (first.turn, first.number) = (step.with_removal(stone), None);
        }
        self.record.notes.extend(notes);
        Some(main)
    }

    fn is_joined_to_the_turn(&self) -> bool {
        self.turn_end == self.tokens.rest.len()
    }

    fn mark(&mut self) -> bool {
        let is_joined = self.is_joined_to_the_turn();
        let Some(mark) = self.tokens.mark() else { return false };
        if is_joined && mark.starts_with(is_suffix) {
            self.turn_end = self.tokens.rest.len();
        }
        match self.record.main.turns.last_mut() {
            // What the command printed has the command's marks.
            Some(_) if self.is_printed => {}
            Some(last) => last.marks.push(mark.to_owned()),
            None => self.keep_comment(mark),
        }
        true
    }

    /// Joined to a turn, it says that the game is won. Otherwise it begins a comment.
    fn hash(&mut self) {
        let is_joined = self.is_joined_to_the_turn();
        self.tokens.take_while(|c| c == '#');
        if let Some(last) = self.record.main.turns.last_mut().filter(|_| is_joined) {
            if last.marks.first().is_none_or(|mark| mark != "#") {
                last.marks.insert(0, "#".to_owned());
            }
            let mut ahead = self.tokens;
            ahead.take_while(is_space);
            if !ahead.rest.starts_with(char::is_alphanumeric) || ahead.result().is_some() {
                return;
            }
        }
        let text = self.tokens.take_line();
        self.keep_words(text);
    }

    /// In PGN it begins a comment. In a sheet, and in a plain list of turns, it parts them.
    fn semicolon(&mut self) {
        let mut ahead = self.tokens;
        ahead.take_while(|c| c == ';' || is_filler(c) && !is_line_end(c));
        let (rest, is_pgn) = (ahead.peek_line(), !self.record.tags.is_empty() || self.depth > 0);
        let is_full_pair = matches!(&self.record.main.turns[..], [.., white, _] if white.number.is_some())
            && self.number.is_none();
        let is_play =
            !rest.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
        let is_third_turn = is_full_pair && rest.starts_with(char::is_alphabetic);
        let is_bare = rest.is_empty() && !(is_pgn && ahead.rest.starts_with(['{', '[']));
        if self.on_sheet_row
            || is_bare
            || !is_pgn && self.is_joined_to_the_turn() && is_play && !is_third_turn
        {
            self.tokens = ahead;
            return;
        }
        let (line, text) = (self.tokens.line, self.tokens.take_line());
        if !is_pgn && is_play && names_a_square(rest) {
            self.record.notes.push(Note::taken_as(line, text, "a comment"));
        }
        self.keep_words(&text[1..]);
    }

    /// Words after the turns of a line, such as `White resigns`.
    fn closing_words(&mut self) -> bool {
        if !self.tokens.rest.starts_with(char::is_alphabetic) || { self.tokens }.action().is_some()
        {
            return false;
        }
        if self.is_printed {
            self.tokens.take_line();
            return true;
        }
        let has_points = self.tokens.by_numbers
            && self.tokens.peek_line().contains(|c: char| c.is_ascii_digit());
        let Some(words) = self.prose_ahead().filter(|_| !has_points) else { return false };
        self.pass_over(words, "a remark");
        self.take_result_from(words);
        true
    }

    /// The rest of the line up to any comment or tag, if that is words and no play.
    pub(super) fn prose_ahead(&self) -> Option<&'a str> {
        let may_be = is_prose(self.tokens.peek_line());
        may_be.then(|| self.tokens.plain_line()).filter(|line| is_prose(line))
    }

    /// Takes words that are next, and keeps them as a comment.
    pub(super) fn pass_over(&mut self, words: &str, what: &str) {
        self.record.notes.push(Note::taken_as(self.tokens.line, words, what));
        self.tokens.take(words.len());
        self.keep_words(words);
    }

    /// As in `Black resigns, 1-0`.
    pub(super) fn take_result_from(&mut self, words: &str) {
        let last = words.split_whitespace().next_back().unwrap_or_default();
        let mut last = Tokens::new(last.trim_matches(['(', ')', '.']), 0);
        if let Some(result) = last.result().filter(|_| last.rest.is_empty() && !self.is_closed) {
            self.record.result = result;
        }
    }

    /// Keeps a text that did not stand in braces.
    pub(super) fn keep_words(&mut self, text: &str) {
        self.keep_comment(&without_braces(text));
    }

    fn keep_comment(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ");
        let (text, main) = (text.trim(), &mut self.record.main);
        match (text.strip_prefix(OURS), main.turns.last_mut()) {
            _ if text.is_empty() => {}
            (Some(words), Some(last)) => take_out_ours(&mut last.marks, words),
            (Some(_), None) => {}
            (None, Some(last)) => last.asides.push(Aside::Comment(text.to_owned())),
            (None, None) => main.comments.push(text.to_owned()),
        }
    }

    /// A result, a number or a turn.
    fn game_token(&mut self) -> Result<Next, String> {
        if let Some(result) = self.tokens.result() {
            (self.record.result, self.is_closed) = (result, true);
            return Ok(Next::Token);
        }
        let mut ahead = self.tokens;
        let digits = ahead.take_while(|c| c.is_ascii_digit());
        let dots = ahead.take_while(|c| matches!(c, '.' | '…' | ')' | ':'));
        if digits.is_empty() || dots.is_empty() && self.tokens.by_numbers {
            return self.turn().map(|()| Next::Token);
        }
        // PlayOK's first turn is a bare number after a move number.
        let may_be_a_point = self.may_turn_to_numbers && !self.has_turns() && !self.on_sheet_row;
        if dots.is_empty() && self.number.is_some() && may_be_a_point {
            self.tokens.by_numbers = true;
            return self.turn().map(|()| Next::Token);
        }

        // A spreadsheet may write a whole number as 1.0.
        let after_zero = ahead.rest.strip_prefix('0');
        if dots == "." && after_zero.is_some_and(|after| after.starts_with(CELL_ENDS)) {
            ahead.take(1);
        }
        let is_blacks = lacks_whites_cell(ahead)
            || dots.contains('…')
            || dots.contains("..")
            || ["...", "…"]
                .iter()
                .any(|gap| ahead.rest.trim_start_matches(is_space).starts_with(gap))
            || ahead.absent_turn();
        let is_past_first_pair = self.record.main.turns.len() > 1 && self.depth == 0;
        match (self.number, digits.parse()) {
            (None, Ok(1)) if !is_blacks && is_past_first_pair => return Ok(Next::Game),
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
        let (before, is_joined) = (self.tokens, self.is_joined_to_the_turn());
        let Some(turn) = self.tokens.action() else {
            let like = if self.tokens.by_numbers {
                "11, 12-16 or 16-12x21, with points from 1 to 24"
            } else {
                "a1, a1-a4, a1-a4xg7 or xg7"
            };
            return Err(format!("{} is not a turn such as {like}", self.tokens.word()));
        };
        let (text, number) = (self.tokens.since(before), self.number.take());
        self.turn_end = self.tokens.rest.trim_start_matches('"').len();
        let turns = &mut self.record.main.turns;
        match (turns.last_mut(), turn.removal()) {
            (Some(last), Some(stone)) if last.turn.removal().is_none() => {
                last.turn = last.turn.with_removal(stone);
                last.text.extend([if is_joined { "" } else { " " }, text]);
            }
            _ => turns.push(Written::new(turn, text, before.line, number)),
        }
        Ok(())
    }
}

/// Whether the rest of a sheet's row, after its number, is an empty cell and one that is not.
fn lacks_whites_cell(row: Tokens<'_>) -> bool {
    if !row.rest.starts_with([',', ';', '"']) {
        return false;
    }
    let cells = row.peek_line().trim_end_matches(CELL_ENDS).split(CELL_ENDS);
    matches!(Vec::from_iter(cells.take(4).map(bare))[..], ["", "", _])
}
