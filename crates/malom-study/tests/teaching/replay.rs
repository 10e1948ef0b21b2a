//! Checks what a reason says, with the move generator alone. It shares nothing with the search that found it.

use std::collections::HashMap;

use malom_db::{Color, Outcome, Position, Square, Turn};
use malom_study::reason::{Claim, Kind, Reason};

fn stones(position: &Position, side: Color) -> i8 {
    let setup = position.setup();
    setup.stones[side as usize].count_ones() as i8 + setup.in_hand[side as usize] as i8
}

pub fn lead(position: &Position, side: Color) -> i8 {
    stones(position, side) - stones(position, !side)
}

/// What that side could play, if it were to move.
fn turns_of(position: &Position, side: Color) -> Vec<Turn> {
    let setup = malom_db::Setup { side_to_move: side, ..position.setup() };
    Position::new(setup).unwrap().turns().collect()
}

fn moves_of(position: &Position, side: Color) -> usize {
    let mut steps = Vec::from_iter(turns_of(position, side).iter().map(|it| (it.from(), it.to())));
    steps.dedup();
    steps.len()
}

fn mills_of(position: &Position, side: Color) -> u32 {
    let closing = turns_of(position, side).into_iter().filter(|turn| turn.removal().is_some());
    closing.fold(0, |points, turn| points | turn.to().map_or(0, Square::mask))
}

/// Whether the claim has come true, if it has or the game is over.
fn verdict(claim: &Claim, position: &Position) -> Option<bool> {
    let (victim, is_over) = (!claim.side, position.outcome());
    let is_won = is_over.map(|it| {
        it == if position.side_to_move() == victim { Outcome::Loss } else { Outcome::Win }
    });
    let Some(sector) = position.sector() else { return is_won };
    if position.side_to_move() == victim {
        let can_take = || position.turns().any(|turn| turn.removal().is_some());
        let lead = lead(position, claim.side);
        if claim.lead.is_some_and(|wanted| lead > wanted || lead == wanted && !can_take()) {
            return Some(true);
        }
        if claim.or_a_cramp && sector.in_hand() == [0, 0] && sector.flying() == [false; 2] {
            let moves = moves_of(position, victim);
            if moves <= 3 && moves + 4 <= moves_of(position, claim.side) && !can_take() {
                return Some(true);
            }
        }
    }
    is_won.map(|is_won| is_won && claim.or_a_block)
}

struct Replay {
    claim: Claim,
    known: HashMap<(Position, u32), bool>,
}

impl Replay {
    fn is_forced(&mut self, position: Position, plies: u32) -> bool {
        let position = position.without_clock();
        if let Some(verdict) = verdict(&self.claim, &position).or((plies == 0).then_some(false)) {
            return verdict;
        }
        if let Some(&known) = self.known.get(&(position, plies)) {
            return known;
        }
        let mut next = Vec::from_iter(position.turns().map(|turn| position.play(turn).unwrap()));
        // The order changes only the time.
        next.sort_by_cached_key(|after| -after.promise());
        let is_forced = match position.side_to_move() == self.claim.side {
            true => next.into_iter().any(|after| self.is_forced(after, plies - 1)),
            false => next.into_iter().all(|after| self.is_forced(after, plies - 1)),
        };
        self.known.insert((position, plies), is_forced);
        is_forced
    }
}

/// `plies` counts the turn.
pub fn follows(claim: Claim, position: &Position, turn: Turn, plies: u32) -> bool {
    Replay { claim, known: HashMap::new() }.is_forced(position.play(turn).unwrap(), plies - 1)
}

/// The line is legal, the claim holds, the other turn escapes it, and the words and marks agree.
pub fn check(position: &Position, reason: &Reason) {
    let Reason { kind, text, line, focus, claim, .. } = reason;
    let context = format!("{position} in {}: {reason:?}", position.variant());
    let end = line.iter().fold(*position, |now, &turn| now.play(turn).expect(&context));
    let shown = reason.shown_in(position);
    let taken = shown.setup().stones[0] | shown.setup().stones[1];
    assert!(focus.stones & !taken == 0 && focus.points & taken == 0, "{context}");

    let Some(claim) = *claim else {
        assert!(*kind == Kind::Deep && text.contains("Nothing short explains"), "{context}");
        assert!(text.contains(&format!("After {} pl", line.len())), "{context}");
        if let Some((_, counts)) = text.split_once(" free move") {
            let loser = if text.contains("play, White") { Color::White } else { Color::Black };
            let own = format!("has {} free move", moves_of(&end, loser));
            let others = format!("against {}.", moves_of(&end, !loser));
            assert!(text.contains(&own) && counts.ends_with(&others), "{context}");
        }
        return;
    };
    assert!(line.len() as u32 <= claim.plies && verdict(&claim, &end) == Some(true), "{context}");
    assert!(follows(claim, position, line[0], claim.plies), "{context}");
    assert!(claim.contrast_plies >= claim.plies && claim.contrast != line[0], "{context}");
    assert!(!follows(claim, position, claim.contrast, claim.contrast_plies), "{context}");

    if text.contains(" within ") {
        assert!(text.contains(&format!(" within {} plies", claim.plies)), "{context}");
    }
    let victim = !claim.side;
    let from =
        if victim == position.side_to_move() { position.play(line[0]).unwrap() } else { *position };
    for (words, count) in [("loses a stone", 1), ("loses two stones", 2), ("loses three stones", 3)]
    {
        if text.contains(words) {
            assert_eq!(claim.lead, Some(lead(&from, claim.side) + count), "{context}");
            assert!(
                !claim.or_a_block || text.contains("blocked in") || claim.or_a_cramp,
                "{context}"
            );
        }
    }
    assert!(!text.contains("loses the game") || claim.lead.is_none(), "{context}");
    if text.contains("threat") && *kind != Kind::WrongStone {
        let mills = mills_of(&shown, claim.side);
        assert!(mills.count_ones() > 1 && mills == focus.points, "{context}");
    }
    match kind {
        Kind::BlockedIn => {
            assert!(end.sector().is_some() && end.turns().next().is_none(), "{context}")
        }
        Kind::OutOfMoves => {
            let opens = |turn| mills_of(&shown.play(turn).unwrap(), claim.side) != 0;
            assert!(mills_of(&shown, claim.side) == 0 && shown.turns().all(opens), "{context}");
        }
        Kind::MissedBlock => {
            assert_ne!(mills_of(position, claim.side) & focus.points, 0, "{context}")
        }
        Kind::RunningMill => {
            let in_mills = end.variant().mill_points(end.setup().stones[claim.side as usize]);
            let runs = |turn: &Turn| {
                turn.removal().and(turn.from()).is_some_and(|it| it.mask() & in_mills != 0)
            };
            assert!(turns_of(&end, claim.side).iter().any(runs), "{context}");
        }
        _ => {}
    }
}
