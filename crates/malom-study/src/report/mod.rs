//! What many games show of each player.

mod html;
mod text;

use std::{cmp::Reverse, collections::BTreeMap};

use malom_db::{Color, Outcome, Position, Turn};
use serde::{Serialize, Serializer};

use crate::{
    json::{ReasonObject, Side, names},
    judge::Mistake,
    line::numbered,
    reason::{Kind, Reason},
    record::Score,
    review::{Review, ReviewedTurn},
    sample::Phase,
    summary::{PlayerTotals, Summary, is_blunder, score_after},
};

/// So many plies from the empty board name an opening.
const OPENING_PLIES: usize = 4;
const LISTED_OPENINGS: usize = 5;

/// The players of some games, by name. A game with no names counts for `White` and `Black`.
#[derive(Clone, Debug, Default)]
pub struct Report(BTreeMap<String, Player>);

/// One player's games. Only main lines count. `serde` writes it as `malom report --json` does.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The user's text, so escape it.
    #[serde(rename = "player")]
    pub name: String,
    /// The games and their turns.
    #[serde(flatten)]
    pub totals: PlayerTotals,
    /// The share of the judged turns that kept the outcome, from 0 to 1.
    pub kept: Option<f64>,
    /// By the record, or else by the rules.
    pub results: Results,
    /// The judged turns of each phase that has any.
    pub phases: BTreeMap<Phase, Tally>,
    /// The blunders of each kind.
    pub reasons: BTreeMap<Kind, u64>,
    /// The blunders that a short look would have shown.
    pub oversights: u64,
    /// The games in which the player had a won position.
    pub games_with_a_win: u64,
    /// The numbers of those that the player did not win, or that stop with the win gone.
    pub not_converted: Vec<u64>,
    /// By side, and by the key of the position that they lead to.
    #[serde(serialize_with = "only_the_worst")]
    openings: BTreeMap<(bool, u64), Opening>,
    #[serde(serialize_with = "as_a_list")]
    examples: BTreeMap<Kind, Example>,
}

/// How a player's games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub unfinished: u64,
}

/// Some judged turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Tally {
    pub judged: u64,
    pub blunders: u64,
}

/// The games of a player that began alike. Turned and mirrored boards count as one, and so do other
/// orders of the turns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The player's.
    pub side: Side,
    /// As the first of the games has them, with numbers.
    pub turns: String,
    /// How many games.
    pub games: u64,
    /// Those in which the player blundered while placing.
    pub went_wrong: u64,
    #[serde(skip)]
    position: Position,
}

/// A player's first blunder of one kind.
#[derive(Clone, Debug)]
struct Example {
    game: u64,
    number: u32,
    position: Position,
    turn: Turn,
    better: Vec<Turn>,
    reason: Reason,
}

impl Report {
    /// Adds a game, which has that number in its file.
    pub fn add(&mut self, number: u64, review: &Review, summary: &Summary) {
        for (side, totals) in [(Color::White, summary.white), (Color::Black, summary.black)] {
            let tag = side.to_string();
            let name = review.record.tag(&tag).map(str::trim).filter(|it| !matches!(*it, "" | "?"));
            let name = name.unwrap_or(&tag);
            let player = self.0.entry(name.to_owned()).or_default();
            name.clone_into(&mut player.name);
            player.add_totals(totals);
            player.add_game(number, review, side);
        }
    }

    /// In the order of their names.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.0.values()
    }

    /// Leaves out all players but those of that name, in any letter case.
    pub fn keep_only(&mut self, name: &str) {
        self.0.retain(|own, _| own.to_lowercase() == name.trim().to_lowercase());
    }
}

impl Player {
    /// The few in which the player went wrong most often.
    pub fn openings(&self) -> Vec<&Opening> {
        worst(&self.openings)
    }

    /// The kinds of the blunders, with the commonest first.
    pub fn commonest_reasons(&self) -> Vec<(Kind, u64)> {
        let mut reasons = Vec::from_iter(self.reasons.iter().map(|(&kind, &count)| (kind, count)));
        reasons.sort_by_key(|&(_, count)| Reverse(count));
        reasons
    }

    fn add_totals(&mut self, added: PlayerTotals) {
        self.totals.games += added.games;
        let totals = &mut self.totals.totals;
        totals.add(added.totals);
        let kept = (totals.judged - totals.blunders) as f64;
        self.kept = (totals.judged > 0).then(|| kept / totals.judged as f64);
    }

    fn add_game(&mut self, game: u64, review: &Review, side: Color) {
        let turns = &review.main.turns;
        let own = || turns.iter().filter(|turn| turn.position.side_to_move() == side);
        own().filter(|turn| turn.outcome().is_some()).for_each(|turn| self.add_turn(game, turn));

        let result = match review.record.result {
            Score::WonBy(winner) => Some(if winner == side { Outcome::Win } else { Outcome::Loss }),
            Score::Drawn => Some(Outcome::Draw),
            Score::Open => review.main.ending.map(|ending| ending.outcome_for(side)),
        };
        *match result {
            Some(Outcome::Win) => &mut self.results.wins,
            Some(Outcome::Draw) => &mut self.results.draws,
            Some(Outcome::Loss) => &mut self.results.losses,
            None => &mut self.results.unfinished,
        } += 1;

        let had_a_win = |turn: &ReviewedTurn| {
            score_after(turn) == Some(Score::WonBy(side))
                || turn.position.side_to_move() == side
                    && matches!(turn.mistake(), Some(Mistake::Blunder(Outcome::Win, _)))
        };
        if turns.iter().any(had_a_win) {
            self.games_with_a_win += 1;
            let is_gone =
                turns.last().and_then(score_after).is_some_and(|it| it != Score::WonBy(side));
            if result.map_or(is_gone, |result| result != Outcome::Win) {
                self.not_converted.push(game);
            }
        }

        if review.start == Position::start(review.start.variant())
            && let Some(next) = turns.get(OPENING_PLIES)
        {
            let key = (side == Color::Black, next.position.canonical_key());
            let opening = self.openings.entry(key).or_insert_with(|| {
                let first = Vec::from_iter(turns[..OPENING_PLIES].iter().map(ReviewedTurn::turn));
                let turns = numbered(&review.start, 1, &first);
                Opening {
                    side: side.into(),
                    turns,
                    games: 0,
                    went_wrong: 0,
                    position: next.position,
                }
            });
            opening.games += 1;
            let while_placing =
                |turn: &ReviewedTurn| Phase::of_position(&turn.position) == Phase::Placing;
            opening.went_wrong += u64::from(own().any(|it| is_blunder(it) && while_placing(it)));
        }
    }

    fn add_turn(&mut self, game: u64, turn: &ReviewedTurn) {
        let tally = self.phases.entry(Phase::of_position(&turn.position)).or_default();
        tally.judged += 1;
        tally.blunders += u64::from(is_blunder(turn));
        let Some(reason) = &turn.reason else { return };
        *self.reasons.entry(reason.kind).or_default() += 1;
        self.oversights += u64::from(reason.is_an_oversight());
        self.examples.entry(reason.kind).or_insert_with(|| Example {
            game,
            number: turn.number,
            position: turn.position,
            turn: turn.turn(),
            better: turn.better().to_vec(),
            reason: reason.clone(),
        });
    }
}

fn worst(openings: &BTreeMap<(bool, u64), Opening>) -> Vec<&Opening> {
    let mut worst = Vec::from_iter(openings.values().filter(|opening| opening.went_wrong > 0));
    worst.sort_by_key(|opening| (Reverse(opening.went_wrong), opening.games, &opening.turns));
    worst.truncate(LISTED_OPENINGS);
    worst
}

fn only_the_worst<S: Serializer>(
    openings: &BTreeMap<(bool, u64), Opening>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(worst(openings))
}

fn as_a_list<S: Serializer>(
    examples: &BTreeMap<Kind, Example>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(examples.values().map(|example| {
        serde_json::json!({
            "game": example.game,
            "number": example.number,
            "position": example.position.to_string(),
            "move": example.turn.to_string(),
            "better": names(&example.better),
            "reason": ReasonObject::from(&example.reason),
        })
    }))
}
