//! What a review comes to, for one game and for each player of many.

use std::collections::BTreeMap;

use malom_db::{Color, Outcome};
use serde::Serialize;

use crate::{
    judge::Mistake,
    record::Record,
    review::ReviewedTurn,
    words::{counted, some_of},
};

/// One player's turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayerTotals {
    /// The games that they are from.
    pub games: u64,
    /// All of them.
    pub turns: u64,
    /// Those that the database covers.
    pub judged: u64,
    /// Those that changed the outcome.
    pub blunders: u64,
    /// Those that slowed a win.
    pub slower: u64,
}

/// The sum of one game's turns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// White's turns.
    pub white: PlayerTotals,
    /// Black's turns.
    pub black: PlayerTotals,
    /// The first and the last ply of each stretch that could not be judged.
    pub gaps: Vec<[usize; 2]>,
    /// The ply of the blunder after which the outcome stayed as it was, if that is proven.
    pub deciding_ply: Option<usize>,
    /// The turns that would have held there.
    pub would_have_held: Vec<String>,
    #[serde(skip)]
    lines: Vec<String>,
}

/// The outcome for White after a turn.
fn for_white(turn: &ReviewedTurn) -> Option<Outcome> {
    let outcome = turn.judgement.value.known()?.outcome();
    Some(if turn.position.side_to_move() == Color::White { outcome } else { -outcome })
}

fn is_blunder(turn: &ReviewedTurn) -> bool {
    matches!(turn.judgement.mistake, Some(Mistake::Blunder(..)))
}

fn named(turn: &ReviewedTurn) -> String {
    format!("{} {} (ply {})", turn.label(), turn.turn, turn.ply)
}

impl Summary {
    /// Sums up the turns of a game, in their order.
    pub fn of(turns: &[ReviewedTurn]) -> Summary {
        let mut sides = [PlayerTotals { games: 1, ..PlayerTotals::default() }; 2];
        for turn in turns {
            let side = &mut sides[turn.position.side_to_move() as usize];
            side.turns += 1;
            side.judged += u64::from(for_white(turn).is_some());
            side.blunders += u64::from(is_blunder(turn));
            side.slower += u64::from(matches!(turn.judgement.mistake, Some(Mistake::Slower(_))));
        }
        let [white, black] = sides;
        let stretches =
            turns.chunk_by(|one, next| for_white(one).is_some() == for_white(next).is_some());
        let gaps = Vec::from_iter(
            stretches
                .filter(|it| for_white(&it[0]).is_none())
                .map(|it| [&it[0], &it[it.len() - 1]]),
        );

        // A gap after the last blunder may hide two more that cancel, or one that does not.
        let last_blunder = turns.iter().rposition(is_blunder).map(|place| &turns[place..]);
        let deciding = last_blunder
            .filter(|rest| rest.iter().all(|it| for_white(it) == for_white(&rest[0])))
            .map(|rest| &rest[0]);

        let mut lines = vec![format!(
            "Judged {} of {}.",
            white.judged + black.judged,
            counted(turns.len() as u64, "turn", "turns")
        )];
        match turns.iter().find(|turn| for_white(turn).is_some()) {
            None => lines = vec!["No turn is covered.".to_owned()],
            Some(first) => {
                if !gaps.is_empty() {
                    lines[0] += &format!(" Coverage begins at {}.", named(first));
                }
                for [first, last] in &gaps {
                    let end = if first.ply == last.ply {
                        String::new()
                    } else {
                        format!(" to {}", named(last))
                    };
                    lines.push(format!("Not judged: {}{end}.", named(first)));
                }
                for (side, totals) in [(Color::White, white), (Color::Black, black)] {
                    let blunders = counted(totals.blunders, "turn", "turns");
                    lines.push(format!(
                        "{side}: {blunders} changed the outcome, and {} slowed the win.",
                        totals.slower
                    ));
                }
                lines.push(match deciding {
                    Some(turn) => decision(turn),
                    None if gaps.is_empty() => "No turn changed the outcome.".to_owned(),
                    None => {
                        "What decided the game cannot be told, because some turns are not judged."
                            .to_owned()
                    }
                });
            }
        }
        Summary {
            white,
            black,
            gaps: gaps.iter().map(|ends| ends.map(|turn| turn.ply)).collect(),
            deciding_ply: deciding.map(|turn| turn.ply),
            would_have_held: deciding
                .iter()
                .flat_map(|turn| &turn.judgement.better)
                .map(ToString::to_string)
                .collect(),
            lines,
        }
    }

    /// The same in words, a sentence or two a line.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }
}

fn decision(turn: &ReviewedTurn) -> String {
    let start = format!("The game was decided by {} {}", turn.label(), turn.turn);
    match (&turn.judgement.better[..], turn.judgement.better_value.known()) {
        (better @ [_, ..], Some(value)) => {
            format!("{start}. {} would have held the {}.", some_of(better, 3), value.outcome())
        }
        _ => format!("{start}."),
    }
}

/// The totals of each player, by name. A game with no names counts for `White` and `Black`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Players(BTreeMap<String, PlayerTotals>);

impl Players {
    /// Adds a game.
    pub fn add(&mut self, record: &Record, summary: &Summary) {
        for (side, added) in [("White", summary.white), ("Black", summary.black)] {
            let name = record.tag(side).map(str::trim).filter(|name| !matches!(*name, "" | "?"));
            let sum = self.0.entry(name.unwrap_or(side).to_owned()).or_default();
            sum.games += added.games;
            sum.turns += added.turns;
            sum.judged += added.judged;
            sum.blunders += added.blunders;
            sum.slower += added.slower;
        }
    }

    /// In the order of their names, which are the user's text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, PlayerTotals)> {
        self.0.iter().map(|(name, totals)| (name.as_str(), *totals))
    }
}
