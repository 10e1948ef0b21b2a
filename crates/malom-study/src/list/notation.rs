//! Finds a position at the start of a text, and reads the notations of other programs.

use malom_db::{Color, Position, Setup, Square, Variant};

use crate::text::{bare, excerpt, is_padding, names_a_square};

/// The order of the points in NMM_LLM's FEN and in MFEN.
const RING_BY_RING: &str =
    "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";

/// Reads a position in any notation, with nothing around it.
pub(crate) fn parse(variant: Variant, text: &str) -> Result<Position, String> {
    let setup = if text.eq_ignore_ascii_case("startpos") {
        return Position::checked_start(variant).map_err(|error| error.to_string());
    } else if is_mfen(text) {
        mfen(text).map_err(|cause| format!("MFEN: {cause}"))?
    } else if text.matches('|').count() > 1 && !text.contains('/') {
        with_bars(variant, text).map_err(|cause| format!("FEN: {cause}"))?
    } else {
        return Position::parse(variant, text).map_err(|error| error.to_string());
    };
    Position::new(Setup { variant, ..setup }).map_err(|error| error.to_string())
}

fn is_mfen(text: &str) -> bool {
    text.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("MFEN/"))
}

/// The one-line position of the Mill Interchange Format. It does not name its rules.
fn mfen(text: &str) -> Result<Setup, String> {
    let fields = Vec::from_iter(text.split_whitespace());
    let [version, profile, board, side, _, action, hands, owed, clock, _, outcome, more @ ..] =
        &fields[..]
    else {
        return Err(format!("it has {} fields, and not 11", fields.len()));
    };
    if !version.eq_ignore_ascii_case("MFEN/1.0") || *profile != "mill24-state-v1" {
        return Err("only MFEN/1.0 mill24-state-v1 is known".to_owned());
    } else if *outcome != "-" {
        return Err("the game is over, and it does not say whose turn it was".to_owned());
    } else if let Some(extension) = more.first() {
        return Err(format!("{} is a state that these rules lack", excerpt(extension)));
    } else if board.contains(['w', 'b']) {
        return Err("the board has a marked stone, which these rules lack".to_owned());
    }
    // An obligation is: who, why, from where, whose stone, how many, which ones, and who moves next.
    let removal_pending = match Vec::from_iter(owed.split(':'))[..] {
        ["-"] => false,
        [who, "mill", "b", whose, "1", _, next] if who == *side && whose != who && next != who => {
            true
        }
        _ => return Err(format!("{} is a removal that these rules lack", excerpt(owed))),
    };
    if removal_pending != (*action == "r") {
        return Err(format!("the action {} does not fit the removals owed", excerpt(action)));
    }
    let (white, black) = hands.split_once(',').unwrap_or((hands, ""));
    Ok(Setup {
        stones: stones(&board.replace('/', ""))?,
        in_hand: [count(white, "White's hand")?, count(black, "Black's hand")?],
        side_to_move: colour(side)?,
        removal_pending,
        clock: count(clock, "the plies with no progress")?,
        ..Setup::default()
    })
}

/// NMM_LLM's `BOARD|SIDE|PLACED|PLACED`.
fn with_bars(variant: Variant, text: &str) -> Result<Setup, String> {
    let [board, side, white, black] = Vec::from_iter(text.split('|').map(str::trim))[..] else {
        return Err("it is not the board, the side to move and two counts, parted by |".to_owned());
    };
    let stones = stones(&board.to_ascii_uppercase())?;
    let mut in_hand = [0; 2];
    for (side, placed) in [(Color::White, white), (Color::Black, black)] {
        let placed: u8 = count(placed, "the stones placed")?;
        let possible = stones[side as usize].count_ones() as u8..=variant.stones();
        if !possible.contains(&placed) {
            let (shown, most) = possible.into_inner();
            return Err(format!(
                "{side} has placed {placed} stones, but has {shown} on the board and {most} in all"
            ));
        }
        in_hand[side as usize] = variant.stones() - placed;
    }
    Ok(Setup { stones, in_hand, side_to_move: colour(side)?, ..Setup::default() })
}

fn stones(board: &str) -> Result<[u32; 2], String> {
    if board.len() != 24 || board.contains(|c| !matches!(c, 'W' | 'B' | '.')) {
        return Err(format!("the board {} is not 24 of W, B and .", excerpt(board)));
    }
    let mut stones = [0; 2];
    for (name, cell) in RING_BY_RING.split(' ').zip(board.chars()).filter(|(_, cell)| *cell != '.')
    {
        stones[usize::from(cell == 'B')] |= name.parse::<Square>().expect("it is a square").mask();
    }
    Ok(stones)
}

fn colour(text: &str) -> Result<Color, String> {
    match text {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        _ => Err(format!("the side to move {} is not w or b", excerpt(text))),
    }
}

fn count<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{what}: {} is not a count", excerpt(text)))
}

/// Whether a word is a whole board, with a character for each point, in a notation known or not.
fn is_a_board(word: &str) -> bool {
    let cells = word.split(['|', ',', ';', ':']).map(|part| part.trim_matches(is_padding));
    cells.filter(|part| (22..=28).contains(&part.len())).any(|part| {
        let has_stone = part.contains(['W', 'B', 'w', 'b', 'O', '@', 'X', 'o', 'x']);
        part.chars().all(|c| "WBwbO@Xox.*-_/".contains(c)) && (has_stone || word.contains('|'))
    })
}

/// Whether some of the text may be a position. Each notation has a slash or a bar.
pub(super) fn may_hold_a_position(text: &str) -> bool {
    text.contains('/') || text.contains('|') && text.split_whitespace().any(is_a_board)
}

/// A text that begins with a position, taken apart.
pub(crate) struct PositionParts<'a> {
    pub(crate) position: &'a str,
    /// The end of the text, if it has turns to play from there.
    pub(crate) turns: Option<&'a str>,
    /// Whether its value follows, as the command prints it.
    pub(crate) has_value: bool,
}

/// The text after words such as `position fen` or `Start:`, and whether they promise a position.
fn without_label(mut text: &str) -> (&str, bool) {
    let mut is_promised = false;
    for word in ["start", "starting", "setup", "position", "fen", "mfen"] {
        let Some((first, rest)) = text.trim_start_matches(is_padding).split_at_checked(word.len())
        else {
            continue;
        };
        if first.eq_ignore_ascii_case(word)
            && !rest.starts_with(|c: char| c.is_alphanumeric() || c == '/')
        {
            text = rest.trim_start_matches([' ', ':', '：', '=']);
            is_promised = word.ends_with("fen") && rest[..rest.len() - text.len()].trim() != "";
        }
    }
    (text, is_promised)
}

/// Takes Sanmill's `position fen` and `moves` apart too. The position may still be malformed.
pub(crate) fn split_position(text: &str) -> Option<PositionParts<'_>> {
    let (text, mut is_position) = without_label(text);
    let (mut end, mut turns, mut has_value) = (text.len(), None, false);
    // A position's own numbers have no dot, and its squares come before its side to move.
    let (mut has_slash, mut has_side, mut is_a_ban) = (false, false, false);
    for word in text.split(char::is_whitespace).filter(|word| !word.is_empty()) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let is_turn = has_side
            && !std::mem::replace(&mut is_a_ban, word.eq_ignore_ascii_case("not"))
            && !word.contains(':')
            && (names_a_square(word) || word.contains(['.', '…', ')']));
        if word.eq_ignore_ascii_case("moves") || is_turn {
            (end, turns) = (start, Some(&text[if is_turn { start } else { start + word.len() }..]));
            break;
        }
        let letters = word.trim_matches(|c| is_padding(c) || c == ':').to_ascii_lowercase();
        has_slash |= parts_two_sides(word);
        has_side |= has_slash && matches!(letters.as_str(), "w" | "b" | "wx" | "bx");
        if is_a_board(word) {
            (is_position, has_side) = (true, word.contains('|'));
        }
        if has_side
            && word.ends_with(':')
            && !matches!(letters.as_str(), "c" | "i" | "l" | "p" | "s")
        {
            (end, has_value) = (start + word.len() - 1, true);
            break;
        }
    }
    let position = bare(&text[..end]);
    is_position |= has_slash && (names_a_square(position) || position.contains(['+', '*', '@']))
        || is_mfen(position)
        || position.eq_ignore_ascii_case("startpos");
    is_position.then_some(PositionParts { position, turns, has_value })
}

/// Whether a word has a slash that is not that of an address, a draw or a glyph.
fn parts_two_sides(word: &str) -> bool {
    let is_glyph = ["+/-", "-/+", "+/=", "=/+", "+/−", "−/+", "+/–", "–/+"]
        .iter()
        .any(|glyph| word.trim_end_matches(is_padding).ends_with(glyph));
    word.contains('/')
        && word.replace("1/2", "").contains('/')
        && !is_glyph
        && !word.contains("://")
}
