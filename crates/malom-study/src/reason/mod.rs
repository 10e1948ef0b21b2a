//! Why a turn is a mistake, or the only good one, in terms that a player can check on the board.

mod deep;
mod proof;
mod tactic;
mod wording;

use std::{fmt, str::FromStr};

use malom_db::{Color, Database, Ending, Error, Evaluation, Game, Position, Turn};
use serde::Serialize;

pub(crate) use self::proof::{Comparison, MOST_PLIES, STEPS};
use self::{proof::Proof, tactic::Tactic, wording::Voice};
use crate::{
    judge::{Judgement, Mistake},
    sight::{Sight, after, lead},
    text::excerpt,
};

/// What a reason comes down to. It prints as in the JSON, such as `two_threats`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A mill cannot be stopped.
    Mill,
    /// Two mills are threatened at once.
    TwoThreats,
    /// A stone can close a mill at every move, by going back and forth.
    RunningMill,
    /// A side is left with no move.
    BlockedIn,
    /// A side is left with no move that is safe.
    OutOfMoves,
    /// A side is left with few moves, and far fewer than the other.
    Cramped,
    /// Another turn would have forced a mill.
    MissedMill,
    /// Another would have forced the end of the game.
    MissedWin,
    /// It does not stop a mill that was open.
    MissedBlock,
    /// The mill is right, and the stone that it takes is not.
    WrongStone,
    /// It closes a mill, where no good turn does.
    GreedyMill,
    /// It allows a draw by repetition, or misses one.
    Repetition,
    /// It allows a draw by the move limit, or misses one.
    MoveLimit,
    /// Nothing short explains it.
    Deep,
}

impl Kind {
    /// Each kind, with its name and with words for a heading.
    pub const ALL: [(Kind, &str, &str); 14] = [
        (Kind::Mill, "mill", "allows a mill"),
        (Kind::TwoThreats, "two_threats", "allows two threats"),
        (Kind::RunningMill, "running_mill", "allows a running mill"),
        (Kind::BlockedIn, "blocked_in", "gets blocked in"),
        (Kind::OutOfMoves, "out_of_moves", "runs out of moves"),
        (Kind::Cramped, "cramped", "misjudges a squeeze"),
        (Kind::MissedMill, "missed_mill", "misses a mill"),
        (Kind::MissedWin, "missed_win", "misses the end"),
        (Kind::MissedBlock, "missed_block", "misses a block"),
        (Kind::WrongStone, "wrong_stone", "takes the wrong stone"),
        (Kind::GreedyMill, "greedy_mill", "closes a greedy mill"),
        (Kind::Repetition, "repetition", "misjudges a repetition"),
        (Kind::MoveLimit, "move_limit", "misjudges the move limit"),
        (Kind::Deep, "deep", "has no short reason"),
    ];
    /// Those that a puzzle can have.
    pub const THEMES: [Kind; 7] = [
        Kind::Mill,
        Kind::TwoThreats,
        Kind::RunningMill,
        Kind::BlockedIn,
        Kind::OutOfMoves,
        Kind::Cramped,
        Kind::Deep,
    ];

    /// What a blunder of this kind does, such as `allows a mill`.
    pub fn in_words(self) -> &'static str {
        Kind::ALL[self as usize].2
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Kind::ALL[*self as usize].1)
    }
}

/// Reads one of [`Kind::THEMES`], with `_`, `-` or a space between its words.
impl FromStr for Kind {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Kind, crate::Error> {
        let name = text.to_ascii_lowercase().replace(['-', ' '], "_");
        Kind::THEMES.into_iter().find(|theme| theme.to_string() == name).ok_or_else(|| {
            let known = Kind::THEMES.map(|theme| theme.to_string()).join(", ");
            crate::Error::input(format!("theme: {} is not one of {known}", excerpt(text)))
        })
    }
}

/// Why one turn is better than another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What it comes down to.
    pub kind: Kind,
    /// A few short sentences. The wording may change.
    pub text: String,
    /// As much of that as does not give the better turn away.
    pub hint: String,
    /// Play that shows it, from the position before the turn. It begins with the mistake, or with the
    /// turn that was missed.
    pub line: Vec<Turn>,
    /// Where in that line to look, and at what.
    pub focus: Focus,
    /// What the text says will happen by force, unless the reason is deep or lies in a limit.
    pub claim: Option<Claim>,
}

/// What a reason is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Focus {
    /// It shows after so many turns of the line.
    pub plies: usize,
    /// The mask of the stones that matter there.
    pub stones: u32,
    /// That of the empty points.
    pub points: u32,
}

/// What follows by force after the first turn of a line, and does not after another. The rules alone
/// prove both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// Who gets something.
    pub side: Color,
    /// It wins the game. Or else it ends a turn so many stones ahead, even if the other side then closes a
    /// mill.
    pub lead: Option<i8>,
    /// Whether some defences end in a block instead.
    pub or_a_block: bool,
    /// Whether in some the other side is only cramped. It is then to move and has no mill to close, both sides
    /// slide, and it has at most 3 moves and at least 4 fewer.
    pub or_a_cramp: bool,
    /// The most that it takes, with the first turn.
    pub plies: u32,
    /// After this turn it gets none of those, within `contrast_plies`.
    pub contrast: Turn,
    /// They count that turn, and are at least `plies`.
    pub contrast_plies: u32,
}

impl Reason {
    /// So many plies show an oversight. A mistake that takes more is a deep error.
    pub const OVERSIGHT: u32 = 4;

    /// That of a blunder in a game's position. Other turns have none.
    ///
    /// # Errors
    ///
    /// If a file is damaged or cannot be read.
    pub fn of_blunder(
        database: &Database,
        game: &Game,
        turn: Turn,
        judgement: &Judgement,
    ) -> Result<Option<Reason>, Error> {
        let (Some(Mistake::Blunder(due, kept)), good) = (judgement.mistake, &judgement.better[..])
        else {
            return Ok(None);
        };
        let comparison = Comparison { database, game, good, due, bad: &[turn], kept };
        let drawn_by = |value: Option<Evaluation>| value.and_then(Evaluation::drawn_by);
        let saving_limit = drawn_by(judgement.better_value.known()).filter(|_| !good.is_empty());
        let reason = match (drawn_by(judgement.value.known()), saving_limit) {
            (Some(rule), _) => deep::allowed_draw(&comparison, rule)?,
            (None, Some(rule)) => deep::missed_draw(&comparison, rule)?,
            (None, None) => comparison.reason(Voice::Blunder)?,
        };
        Ok(Some(reason))
    }

    /// How many plies a search with no database must look ahead to tell the better turn from the worse.
    /// There is none where ours does not get so far.
    pub fn difficulty(&self) -> Option<u32> {
        match self.claim {
            Some(claim) => Some(claim.plies),
            None if self.kind != Kind::Deep && self.line.len() == 1 => Some(1),
            None => None,
        }
    }

    /// Whether a look at each side's next two turns shows it.
    pub fn is_an_oversight(&self) -> bool {
        self.difficulty().is_some_and(|plies| plies <= Reason::OVERSIGHT)
    }

    /// Such as `an oversight, 2 plies deep`.
    pub fn depth_in_words(&self) -> String {
        let plies = |plies: u32| crate::words::counted(plies, "ply", "plies");
        match self.difficulty() {
            Some(depth) if self.is_an_oversight() => format!("an oversight, {} deep", plies(depth)),
            Some(depth) => format!("a deep error, {} deep", plies(depth)),
            None => "a deep error".to_owned(),
        }
    }

    /// The position that its focus is in, given the one before the turn.
    pub fn shown_in(&self, start: &Position) -> Position {
        self.line[..self.focus.plies].iter().fold(*start, |position, &turn| after(&position, turn))
    }
}

impl Comparison<'_> {
    /// Why its one good turn is the answer to a puzzle.
    pub(crate) fn for_the_answer(&self) -> Result<Reason, Error> {
        self.reason(Voice::Answer)
    }

    fn reason(&self, voice: Voice) -> Result<Reason, Error> {
        let mut sight = Sight::new(self.database, self.game, STEPS);
        let mut goals = self.first_goals();
        let Some(Proof { claim, line }) = self.proof(&mut sight, &mut goals)? else {
            return deep::reason(self, voice, goals);
        };
        let position = self.game.position();
        let tactic = Tactic::of(&position, &line, &claim);
        let kind = match voice {
            Voice::Blunder => self.kind_of_blunder(&claim, &line, &tactic),
            Voice::Answer => tactic.kind,
        };
        // A missed gain counts from before the turn, and a loss from after it.
        let is_missed = claim.side == position.side_to_move();
        let before = if is_missed { position } else { after(&position, line[0]) };
        let stones = claim.lead.map(|wanted| wanted - lead(&before, claim.side));
        let (text, hint) = wording::proved(voice, kind, is_missed, &claim, stones, &line, &tactic);
        let focus = match kind {
            Kind::WrongStone => removals(line[0], claim.contrast),
            _ => tactic.focus,
        };
        Ok(Reason { kind, text, hint, line, focus, claim: Some(claim) })
    }

    fn kind_of_blunder(&self, claim: &Claim, line: &[Turn], tactic: &Tactic) -> Kind {
        let (position, played) = (self.game.position(), self.bad[0]);
        let is_missed = claim.side == position.side_to_move();
        let better = if is_missed { line[0] } else { claim.contrast };
        let was_open = |reply: &Turn| {
            let point = reply.removal().and(reply.to());
            point.is_some_and(|point| point.mask() & position.open_mills(claim.side) != 0)
        };
        if differ_in_the_stone(played, better) {
            Kind::WrongStone
        } else if self.is_greedy() {
            Kind::GreedyMill
        } else if is_missed && tactic.kind != Kind::Cramped {
            if claim.lead.is_some() { Kind::MissedMill } else { Kind::MissedWin }
        } else if tactic.kind == Kind::Mill && matches!(line, [_, reply] if was_open(reply)) {
            Kind::MissedBlock
        } else {
            tactic.kind
        }
    }

    /// Whether the bad turn closes a mill, and no good one does.
    fn is_greedy(&self) -> bool {
        let closes_a_mill = |turn: &Turn| turn.removal().is_some();
        closes_a_mill(&self.bad[0]) && !self.good.is_empty() && !self.good.iter().any(closes_a_mill)
    }
}

fn differ_in_the_stone(one: Turn, other: Turn) -> bool {
    one.removal().is_some() && (one.from(), one.to()) == (other.from(), other.to())
}

/// The stones that two turns take, before either is made.
fn removals(one: Turn, other: Turn) -> Focus {
    let stones = [one, other].into_iter().filter_map(Turn::removal).map(|it| it.mask()).sum();
    Focus { plies: 0, stones, points: 0 }
}

fn kind_of_limit(rule: Ending) -> Kind {
    if rule == Ending::Repetition { Kind::Repetition } else { Kind::MoveLimit }
}

#[cfg(test)]
#[test]
fn each_kind_has_its_own_row() {
    for (place, (kind, name, _)) in Kind::ALL.into_iter().enumerate() {
        assert_eq!((kind as usize, serde_json::to_value(kind).unwrap()), (place, name.into()));
    }
}
