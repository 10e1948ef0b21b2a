//! Text as people type and save it.

use malom_db::{Outcome, Sector, Turn, Variant};

use crate::Error;

const QUOTES: [char; 11] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '‚', '«', '»'];

/// What word processors, spreadsheets and joined files leave around a value.
pub(crate) fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '\u{200b}' | '\u{feff}')
        || QUOTES.contains(&character)
}

/// The text without its padding and its `#` comment.
pub fn bare(text: &str) -> &str {
    text.split_once('#').map_or(text, |(value, _)| value).trim_matches(is_padding)
}

/// Undoes what word processors do to the signs of a turn.
pub(crate) fn plain_sign(character: char) -> char {
    match character {
        '‐'..='—' | '−' => '-',
        '×' => 'x',
        other => other.to_ascii_lowercase(),
    }
}

/// Reads a turn, with whatever dash or cross a word processor has left in it.
///
/// # Errors
///
/// If it is no turn.
pub fn turn(text: &str) -> Result<Turn, Error> {
    Ok(text.chars().map(plain_sign).collect::<String>().parse()?)
}

/// Whether a word of the text is a square, or a turn made of squares.
pub(crate) fn names_a_square(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric() || plain_sign(c) == 'x');
    words.map(str::as_bytes).any(|word| matches!(word, [b'a'..=b'g' | b'A'..=b'G', b'1'..=b'7']))
}

/// Whether the text has words or a year, and no square. It is then neither play nor a position.
pub(crate) fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        let is_year = word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit());
        is_year
            || letters > 0 && !word.is_ascii()
            || letters > 2 && !word.contains(|c: char| c.is_ascii_digit())
    };
    text.split(|c: char| !c.is_alphanumeric()).any(is_word)
        && !names_a_square(text)
        && !text.contains('\0')
}

/// A text that begins with a position, taken apart.
pub(crate) struct PositionParts<'a> {
    pub(crate) position: &'a str,
    /// The end of the text, if it has turns to play from there.
    pub(crate) turns: Option<&'a str>,
    /// Whether its value follows, as the command prints it.
    pub(crate) has_value: bool,
}

/// Takes Sanmill's `position fen` and `moves` apart too. The position may still be malformed.
pub(crate) fn split_position(text: &str) -> Option<PositionParts<'_>> {
    fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        let (start, rest) = text.trim_start_matches(is_padding).split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric))
            .then(|| rest.trim_start_matches(':'))
    }
    let text = after_word(text, "position").unwrap_or(text);
    let text = after_word(text, "fen").unwrap_or(text);
    let (mut end, mut turns, mut has_value) = (text.len(), None, false);
    // A position's own numbers have no dot, and its squares come before its side to move.
    let (mut has_slash, mut has_side) = (false, false);
    for word in text.split(char::is_whitespace).filter(|word| !word.is_empty()) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let is_turn = has_side
            && !word.contains(':')
            && (names_a_square(word) || word.contains(['.', '…', ')']));
        if word.eq_ignore_ascii_case("moves") || is_turn {
            (end, turns) = (start, Some(&text[if is_turn { start } else { start + word.len() }..]));
            break;
        }
        has_slash |= word.contains('/');
        let letters = word.trim_matches(|c| is_padding(c) || c == ':').to_ascii_lowercase();
        has_side |= has_slash && matches!(letters.as_str(), "w" | "b" | "wx" | "bx");
        if has_side
            && word.ends_with(':')
            && !matches!(letters.as_str(), "c" | "i" | "l" | "p" | "s")
        {
            (end, has_value) = (start + word.len() - 1, true);
            break;
        }
    }
    let position = bare(&text[..end]);
    let squares_or_signs = names_a_square(position) || position.contains(['+', '*', '@']);
    let is_position =
        position.replace("1/2", "").contains('/') && squares_or_signs && !position.contains("://");
    (is_position || position.eq_ignore_ascii_case("startpos")).then_some(PositionParts {
        position,
        turns,
        has_value,
    })
}

/// Reads `5v4`, `std_5_4_0_0` or the name of that sector's file or table.
///
/// # Errors
///
/// If it names no sector, or one of another game than `variant`.
pub fn sector(text: &str, variant: Option<Variant>) -> Result<Sector, Error> {
    let text = text.to_ascii_lowercase();
    if let Some((mover, opponent)) = text.split_once('v')
        && let (Ok(mover), Ok(opponent)) = (mover.parse(), opponent.parse())
    {
        return Ok(Sector::new(variant.unwrap_or_default(), [mover, opponent], [0, 0])?);
    }
    let stem = text.strip_suffix(".sec2").or(text.strip_suffix(".wdl")).unwrap_or(&text);
    let sector: Sector = stem.parse()?;
    match variant {
        Some(variant) if variant != sector.variant() => {
            let reason = format!("{sector} is not a sector of {variant}");
            Err(Error::Input { line: None, reason, setting: Some("variant") })
        }
        _ => Ok(sector),
    }
}

/// A piece of bad input as a message may show it: short, and with control characters escaped.
pub fn excerpt(text: &str) -> String {
    format!("{:?}", format!("{text:.80}"))
}

/// The user's text for a terminal, on one line and with control characters escaped.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        // The others turn the direction of the text round.
        match character.is_control()
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

/// Reads `7`, `5-9` or `5-`, which has no upper end.
///
/// # Errors
///
/// If it is none of those, or holds no number.
pub fn range(text: &str) -> Result<std::ops::RangeInclusive<u32>, Error> {
    let plain = String::from_iter(text.chars().map(plain_sign)).replace("..", "-");
    let (low, high) = plain.split_once('-').unwrap_or((&plain, &plain));
    let end =
        |text: &str, open| if text.trim().is_empty() { Ok(open) } else { text.trim().parse() };
    match (end(low, 0), end(high, u32::MAX)) {
        (Ok(low), Ok(high)) if low <= high && !plain.is_empty() => Ok(low..=high),
        _ => Err(Error::input(format!("{} is not like 7, 5-9 or 5-", excerpt(text)))),
    }
}

/// Reads `win`, `draw` or `loss`.
///
/// # Errors
///
/// If it is none of those.
pub fn outcome(text: &str) -> Result<Outcome, Error> {
    let known = [Outcome::Win, Outcome::Draw, Outcome::Loss]
        .into_iter()
        .find(|it| text.eq_ignore_ascii_case(&it.to_string()));
    known.ok_or_else(|| Error::input(format!("{} is not win, draw or loss", excerpt(text))))
}
