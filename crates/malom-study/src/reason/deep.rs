//! Reasons that only the database knows: best play goes on until they show.

use malom_db::{Color, Ending, Error, Game, Outcome, Position, Square, Turn};

use super::{
    Comparison, Focus, Kind, Reason, differ_in_the_stone, kind_of_limit,
    wording::{Voice, number},
};
use crate::{
    natural,
    sight::{Goal, lead, looks, only_slides},
    words::counted,
};

const MOST_PLIES: usize = 40;

/// `goals` tell the turns apart, for the mover and for the opponent.
pub(super) fn reason(
    comparison: &Comparison,
    voice: Voice,
    goals: [Goal; 2],
) -> Result<Reason, Error> {
    let (start, played) = (comparison.game.position(), comparison.bad[0]);
    let twin = comparison.good.iter().find(|&&good| differ_in_the_stone(played, good));
    let is_missed = !comparison.good.is_empty()
        && match voice {
            Voice::Blunder => comparison.kept != Outcome::Loss,
            Voice::Answer => comparison.due == Outcome::Win,
        };
    let (first, goal) = match is_missed {
        true => (*twin.unwrap_or(&most_tempting(&start, comparison.good)), goals[0]),
        false => (most_tempting(&start, comparison.bad), goals[1]),
    };
    let winner = goal.side;
    let game = played_on(comparison, first, |now, plies| plies > 1 && goal.shows_in(now))?;

    let (line, end) = (line_of(comparison, &game), game.position());
    let fault = match voice {
        Voice::Blunder if twin.is_some() => "It takes the wrong stone. ",
        Voice::Blunder if comparison.is_greedy() => "The mill is greedy. ",
        _ => "",
    };
    let riddle = match (is_missed, voice) {
        (true, _) => format!("why {first} wins"),
        (false, Voice::Blunder) => "it".to_owned(),
        (false, Voice::Answer) => format!("why {first} and the others lose"),
    };
    let plies = counted(line.len() as u32, "ply", "plies");
    let change = change(&start, &game, !winner);
    let text =
        format!("{fault}Nothing short explains {riddle}. After {plies} of best play, {change}.");
    let focus = Focus { plies: line.len(), stones: stuck(&end, !winner), points: 0 };
    let hint = if is_missed { format!("{fault}Nothing short explains it.") } else { text.clone() };
    Ok(Reason { kind: Kind::Deep, text, hint, line, focus, claim: None })
}

/// The turn would win, but for a limit.
pub(super) fn allowed_draw(comparison: &Comparison, rule: Ending) -> Result<Reason, Error> {
    let (played, other) = (comparison.bad[0], !comparison.game.position().side_to_move());
    let game = played_on(comparison, played, |_, _| false)?;
    let is_at_once = game.ending().is_some() && line_of(comparison, &game).len() == 1;
    let text = match (rule, is_at_once) {
        (Ending::Repetition, true) => "It repeats the position, which draws the game.".to_owned(),
        (Ending::Repetition, false) => format!("It lets {other} draw by repeating a position."),
        (_, true) => "It uses up the last ply of the move limit, which draws the game.".to_owned(),
        (_, false) => {
            format!("It is too slow: {other} holds out until the move limit draws the game.")
        }
    };
    Ok(of_a_limit(comparison, &game, rule, text))
}

/// A limit would have saved a lost game.
pub(super) fn missed_draw(comparison: &Comparison, rule: Ending) -> Result<Reason, Error> {
    let better = most_tempting(&comparison.game.position(), comparison.good);
    let game = played_on(comparison, better, |_, _| false)?;
    let text = match rule {
        Ending::Repetition => format!("It misses {better}, which draws by repeating a position."),
        _ => format!("It misses {better}, which holds out until the move limit draws the game."),
    };
    Ok(of_a_limit(comparison, &game, rule, text))
}

fn of_a_limit(comparison: &Comparison, game: &Game, rule: Ending, text: String) -> Reason {
    let line = line_of(comparison, game);
    let focus = Focus { plies: 1, stones: line[0].to().map_or(0, Square::mask), points: 0 };
    let hint = match line[0] == comparison.bad[0] {
        true => text.clone(),
        false => format!("There is a turn after which the game is {rule}."),
    };
    Reason { kind: kind_of_limit(rule), text, hint, line, focus, claim: None }
}

fn most_tempting(position: &Position, turns: &[Turn]) -> Turn {
    *turns.iter().max_by_key(|&&turn| looks(position, turn)).expect("there is such a turn")
}

/// The game after `first` and natural play, which stops once `shows` says so of a position and the plies
/// to it.
fn played_on(
    comparison: &Comparison,
    first: Turn,
    shows: impl Fn(&Position, usize) -> bool,
) -> Result<Game, Error> {
    let mut game = comparison.game.clone();
    game.play(first)?;
    for plies in 1..MOST_PLIES {
        if shows(&game.position(), plies) {
            break;
        }
        let Some(turn) = natural::turn(comparison.database, &game)? else { break };
        game.play(turn)?;
    }
    Ok(game)
}

fn line_of(comparison: &Comparison, game: &Game) -> Vec<Turn> {
    game.turns()[comparison.game.turns().len()..].iter().map(|&(turn, _)| turn).collect()
}

/// What has happened to the loser since `start`.
fn change(start: &Position, game: &Game, loser: Color) -> String {
    if let Some(ending) = game.ending() {
        return format!("the game is {ending}");
    }
    let end = game.position();
    let own = counted(end.slides(loser), "free move", "free moves");
    let moves = format!("{own} against {}", end.slides(!loser));
    let stones = match lead(start, loser) - lead(&end, loser) {
        ..0 if only_slides(&end) => {
            return format!("{loser} has taken more stones, but has {moves}");
        }
        ..0 => Some("has taken more stones".to_owned()),
        0 => None,
        1 => Some("has lost a stone".to_owned()),
        count => Some(format!("has lost {} stones", number(count.unsigned_abs().into()))),
    };
    match (stones, only_slides(&end)) {
        (Some(stones), true) => format!("{loser} {stones}, and has {moves}"),
        (Some(stones), false) => format!("{loser} {stones}"),
        (None, true) => format!("{loser} has {moves}"),
        (None, false) => "nothing shows yet".to_owned(),
    }
}

/// The stones of that side which cannot slide.
pub(super) fn stuck(position: &Position, side: Color) -> u32 {
    let stones = position.setup().stones;
    let free = position.variant().neighbours(!(stones[0] | stones[1]));
    if only_slides(position) { stones[side as usize] & !free } else { 0 }
}
