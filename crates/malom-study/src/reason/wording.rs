//! The sentences of a reason that has been proved.

use malom_db::{Color, Square, Turn};

use super::{Claim, Kind, tactic::Tactic};
use crate::{sight::CRAMPED, words::counted};

/// What a reason is given for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Voice {
    /// A turn that was played.
    Blunder,
    /// The one good turn of a puzzle.
    Answer,
}

/// The text and the hint. `stones` is how many the claim's side gains, unless that is the game.
pub(super) fn proved(
    voice: Voice,
    kind: Kind,
    is_missed: bool,
    claim: &Claim,
    stones: Option<i8>,
    line: &[Turn],
    tactic: &Tactic,
) -> (String, String) {
    // The turn that the sentence names: the one that was missed, or the reply.
    let place = usize::from(!is_missed);
    let Some(&named) = line.get(place) else {
        // Where a side moves twice, its first turn can leave it with no second one.
        let text = format!("It leaves {} no move, which loses the game.", !claim.side);
        return (text.clone(), text);
    };
    let deed = deed(tactic, !claim.side, place + 1, line.len());
    let fate = fate(claim, stones, tactic.kind, line.len() == place + 1);
    let verb = if is_missed { "misses" } else { "allows" };
    let without_the_turn = format!("There is a turn after which {fate}.");
    let start = match kind {
        _ if voice == Voice::Answer && is_missed => {
            return (format!("{named} {deed}. {fate}."), without_the_turn);
        }
        _ if voice == Voice::Answer => {
            let example = format!("For one, {} allows {named}, which {deed}", line[0]);
            let hint = format!("After all turns but one, {fate}.");
            return (format!("After any other turn, {fate}. {example}."), hint);
        }
        Kind::WrongStone => format!("It takes the wrong stone, and {verb} {named}, which {deed}"),
        Kind::GreedyMill => format!("The mill is greedy: it {verb} {named}, which {deed}"),
        Kind::MissedBlock => {
            let point = named.to().expect("it closes a mill");
            format!("It leaves {}'s mill on {point} open, and {named} closes it", claim.side)
        }
        _ => format!("It {verb} {named}, which {deed}"),
    };
    let text = format!("{start}. {fate}.");
    match is_missed {
        true => (text, without_the_turn),
        false => (format!("{text} With {} that does not happen.", claim.contrast), text),
    }
}

/// What the named turn does. It ends the first `named` of the line's `plies`.
fn deed(tactic: &Tactic, victim: Color, named: usize, plies: usize) -> String {
    let (at_once, mills) = (tactic.focus.plies == named, listed(tactic.mills));
    match tactic.kind {
        Kind::TwoThreats if at_once => {
            format!("threatens {} mills, on {mills}", many(tactic.mills))
        }
        Kind::TwoThreats => format!("leads to {} threats at once, on {mills}", many(tactic.mills)),
        Kind::RunningMill if at_once => format!("has a running mill between {mills}"),
        Kind::RunningMill => format!("leads to a running mill between {mills}"),
        Kind::BlockedIn if at_once => format!("leaves {victim} no move"),
        Kind::BlockedIn | Kind::Cramped => format!("hems {victim} in"),
        Kind::OutOfMoves if at_once => format!("leaves {victim} no safe move"),
        Kind::OutOfMoves => format!("runs {victim} out of safe moves"),
        _ if tactic.mills == 0 => "takes the stone that matters".to_owned(),
        _ if named == plies => "closes a mill".to_owned(),
        _ => format!("leads to a mill on {mills}"),
    }
}

/// What happens to the other side.
fn fate(claim: &Claim, stones: Option<i8>, kind: Kind, is_at_once: bool) -> String {
    let loss = match stones {
        None => "loses the game".to_owned(),
        Some(..=1) => "loses a stone".to_owned(),
        Some(count) => format!("loses {} stones", number(count.unsigned_abs().into())),
    };
    let loss = match stones.is_some() && claim.or_a_block {
        _ if claim.or_a_cramp && is_at_once => format!("is down to {CRAMPED} free moves at most"),
        _ if claim.or_a_cramp => format!("is down to {CRAMPED} free moves at most, or {loss},"),
        true if kind == Kind::BlockedIn => format!("is blocked in or {loss}"),
        true => format!("{loss} or is blocked in"),
        false => loss,
    };
    let (victim, plies) = (!claim.side, counted(claim.plies, "ply", "plies"));
    match is_at_once {
        true => format!("{victim} {loss}"),
        false => format!("{victim} {loss} within {plies}, whatever it does"),
    }
}

fn many(points: u32) -> String {
    number(points.count_ones())
}

pub(super) fn number(count: u32) -> String {
    match count {
        2 => "two".to_owned(),
        3 => "three".to_owned(),
        _ => count.to_string(),
    }
}

/// Such as `a1, a4 and b2`.
fn listed(points: u32) -> String {
    let mut names = Vec::from_iter(Square::all_in(points).map(|point| point.to_string()));
    names.sort();
    match &names[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}
