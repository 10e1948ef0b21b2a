//! Text as people type and save it.

use malom_db::{Outcome, Sector, Turn, Variant};

use crate::Error;

/// Why a line is refused. To guess at another encoding would garble names.
pub(crate) const NOT_UTF8: &str =
    "it is not UTF-8 text; save it as UTF-8, or as UTF-16 with a byte order mark";

pub(crate) const QUOTES: [char; 11] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '‚', '«', '»'];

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

/// Whether it is a line that chats and Markdown put around a pasted file.
pub(crate) fn is_code_fence(line: &str) -> bool {
    line.trim()
        .strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphabetic))
}

/// The text after a bullet such as `-`, `*` or `•`, or else all of it.
pub(crate) fn without_bullet(line: &str) -> &str {
    let start = line.trim_start_matches(is_padding);
    // Those that are signs of play too need a space after them.
    let after = match start.strip_prefix(|c| matches!(plain_sign(c), '-' | '*' | '+')) {
        Some(after) => Some(after).filter(|after| after.starts_with(char::is_whitespace)),
        None => start.strip_prefix(['•', '◦', '‣', '⁃', '·', '▪', '●', '・', '\u{f0b7}']),
    };
    after.map(str::trim_start).filter(|item| !item.is_empty()).unwrap_or(line)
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
    let variant = variant.unwrap_or(sector.variant());
    sector.in_game(variant).ok_or_else(|| {
        let reason = format!("{sector} is not a sector of {variant}");
        Error::Input { line: None, reason, setting: Some("variant") }
    })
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
