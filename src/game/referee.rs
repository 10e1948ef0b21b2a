//! The referee: the only code that says whether a game is over, and how.

use std::fmt;

use super::{Color, FEWEST_STONES, Limits, Outcome, Position, Turn};
use crate::error::Error;

/// How a game has ended. It prints as a phrase, such as `drawn by repetition`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// That player is down to two stones, and has lost.
    TooFewStones(Color),
    /// That player cannot move, and has lost.
    Blocked(Color),
    /// All points are taken, in a game where that draws. In the others it blocks.
    FullBoard,
    /// The plies without a placement or removal have reached the limit, which draws.
    MoveLimit,
    /// A position has come as often as the limits allow, which draws.
    Repetition,
}

impl Ending {
    /// The result for that player.
    pub fn outcome_for(self, player: Color) -> Outcome {
        match self {
            Ending::TooFewStones(loser) | Ending::Blocked(loser) if loser == player => {
                Outcome::Loss
            }
            Ending::TooFewStones(_) | Ending::Blocked(_) => Outcome::Win,
            Ending::FullBoard | Ending::MoveLimit | Ending::Repetition => Outcome::Draw,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::TooFewStones(loser) => {
                write!(f, "won by {}, because {loser} has too few stones", !loser)
            }
            Ending::Blocked(loser) => write!(f, "won by {}, because {loser} cannot move", !loser),
            Ending::FullBoard => f.write_str("drawn, because the board is full"),
            Ending::MoveLimit => f.write_str("drawn by the move limit"),
            Ending::Repetition => f.write_str("drawn by repetition"),
        }
    }
}

/// A start, the turns since, and the limits that it is played under.
///
/// ```
/// use malom_db::{Ending, Game, Limits};
///
/// let mut game = Game::new("a1,a4,d7/g1,g4,d1 w 99".parse()?, Limits::USUAL);
/// game.play("d7-d6".parse()?)?;
/// assert_eq!(game.ending(), Some(Ending::MoveLimit));
/// # Ok::<(), malom_db::Error>(())
/// ```
///
/// It counts as Sanmill's engine does. Only a position that a move with no removal leads to counts
/// towards a repetition, so the start does not. A mill on the last ply that the limit allows is
/// made, but a block on that ply only draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    limits: Limits,
    /// What counted towards a repetition when it was taken up at `start`.
    recorded_before: Vec<Position>,
    turns: Vec<(Turn, Position)>,
}

impl Game {
    /// One with no turn yet.
    #[inline]
    pub const fn new(start: Position, limits: Limits) -> Game {
        Game::resumed(start, limits, Vec::new())
    }

    /// One that other play has led to `start`. `recorded` is as [`Game::recorded`] would be there.
    #[inline]
    pub(crate) const fn resumed(start: Position, limits: Limits, recorded: Vec<Position>) -> Game {
        Game { start, limits, recorded_before: recorded, turns: Vec::new() }
    }

    /// Where it began.
    pub const fn start(&self) -> Position {
        self.start
    }

    /// The limits that it is played under.
    pub const fn limits(&self) -> Limits {
        self.limits
    }

    /// Changes them from here on. The turns so far still count towards the new ones.
    pub const fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Each turn, with the position after it.
    pub fn turns(&self) -> &[(Turn, Position)] {
        &self.turns
    }

    /// Where it stands.
    #[inline]
    pub fn position(&self) -> Position {
        self.turns.last().map_or(self.start, |&(_, after)| after)
    }

    /// The positions that count towards a repetition, oldest first: the one after each move since
    /// the last placement or removal.
    pub fn recorded(&self) -> impl Iterator<Item = Position> + Clone {
        let restart = self.turns.iter().rposition(|(turn, _)| turn.restarts_the_clock());
        let (before, since) = match restart {
            Some(place) => (&[][..], &self.turns[place + 1..]),
            None => (&self.recorded_before[..], &self.turns[..]),
        };
        before.iter().copied().chain(since.iter().map(|&(_, after)| after))
    }

    /// How often that position is recorded, with any clock.
    pub(crate) fn times_recorded(&self, position: &Position) -> usize {
        let board = position.as_repeated();
        self.recorded().filter(|earlier| earlier.as_repeated() == board).count()
    }

    /// The positions that draw the game if they come once more, without their clocks.
    pub fn drawing_positions(&self) -> Vec<Position> {
        let Some(times) = self.limits.repetitions else { return Vec::new() };
        let mut boards = Vec::from_iter(self.recorded().map(|earlier| earlier.as_repeated()));
        boards.sort_unstable_by_key(|board| (board.mover, board.opponent, board.side_to_move));
        let runs = boards.chunk_by(|one, next| one == next);
        runs.filter(|run| run.len() + 1 >= times as usize).map(|run| run[0]).collect()
    }

    /// How it has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending_at(&self.position(), 0)
    }

    /// How a legal turn would end it.
    pub(crate) fn ending_after(&self, turn: Turn) -> Option<Ending> {
        self.ending_at(&self.position().after(turn), usize::from(!turn.restarts_the_clock()))
    }

    /// The order of the tests decides a ply on which two of them hold. `unrecorded` is 1 if the
    /// position is still to be counted.
    fn ending_at(&self, position: &Position, unrecorded: usize) -> Option<Ending> {
        let (mover, [own, others]) = (position.side_to_move, position.counts.totals());
        let has_come = |times: u32| self.times_recorded(position) + unrecorded >= times as usize;
        if own < FEWEST_STONES {
            Some(Ending::TooFewStones(mover))
        } else if others < FEWEST_STONES {
            Some(Ending::TooFewStones(!mover))
        } else if position.removal_pending {
            None
        } else if self.limits.repetitions.is_some_and(has_come) {
            Some(Ending::Repetition)
        } else if self.limits.plies_left(position) == Some(0) {
            Some(Ending::MoveLimit)
        } else if position.outcome()? == Outcome::Draw {
            Some(Ending::FullBoard)
        } else {
            Some(Ending::Blocked(mover))
        }
    }

    /// Plays a turn.
    ///
    /// # Errors
    ///
    /// If it is illegal, or the game is over.
    pub fn play(&mut self, turn: Turn) -> Result<(), Error> {
        let after = self.check(turn)?;
        self.turns.push((turn, after));
        Ok(())
    }

    /// The position after a turn, if it may be played.
    pub(crate) fn check(&self, turn: Turn) -> Result<Position, Error> {
        if let Some(draw @ (Ending::MoveLimit | Ending::Repetition)) = self.ending() {
            return Err(Error::input("turn", format!("{turn} is illegal: the game is {draw}")));
        }
        self.position().play(turn)
    }

    /// Takes back the last turn, if there is one.
    pub fn undo(&mut self) -> Option<Turn> {
        self.turns.pop().map(|(turn, _)| turn)
    }
}
