"""What a database's methods return. An outcome is "win", "draw" or "loss"."""

from dataclasses import dataclass

from ._native import Position


@dataclass(frozen=True, kw_only=True)
class Move:
    """A legal turn, valued for the player who makes it. What is not known is None."""

    turn: str
    outcome: str | None
    best: bool
    plies: int | None = None
    """To the end of the game, with this turn."""
    grade: int | None = None
    to_removal: int | None = None
    """To the next placement or removal, with this turn."""
    replies: int | None = None
    losing_replies: int | None = None


@dataclass(frozen=True, kw_only=True)
class Line:
    """Best play from a position."""

    outcome: str
    turns: tuple[str, ...]
    positions: tuple[Position, ...]
    """The one after each turn."""
    end: str
    """It is "game_over", "repetition", "move_limit" or "not_covered"."""


@dataclass(frozen=True, kw_only=True)
class ReviewedTurn:
    """One turn of a game, valued for the player who made it."""

    ply: int
    position: Position
    """The one before the turn."""
    turn: str
    outcome: str | None
    """None if it is not covered."""
    mistake: str | None
    """It is "blunder" if it changed the outcome, and "slower" if it slowed a win."""
    better: tuple[str, ...]
    marks: tuple[str, ...] = ()
    """The record's own, such as "!?" and "$1"."""
    comments: tuple[str, ...] = ()
    variations: "tuple[tuple[ReviewedTurn, ...], ...]" = ()
    """The turns of each line that the record gives in place of this one."""


@dataclass(frozen=True, kw_only=True)
class GameReview:
    """One game, judged. One that could not be read has only its error."""

    white: str | None = None
    black: str | None = None
    tags: tuple[tuple[str, str], ...] = ()
    comments: tuple[str, ...] = ()
    """Those before the first turn."""
    turns: tuple[ReviewedTurn, ...] = ()
    """Those of the main line, up to any illegal one."""
    result: str | None = None
    """The record's: "1-0", "0-1" or "1/2-1/2"."""
    deciding_ply: int | None = None
    """That of the last blunder, if the whole game is judged and ended as that blunder left it."""
    summary: str = ""
    pgn: str = ""
    """The whole record, with its mistakes marked and explained."""
    error: str | None = None
    """Its first illegal turn, or why it could not be read."""


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A position in which exactly one turn reaches the goal."""

    position: Position
    goal: str
    answer: str
    length: int | None
    """The plies to the removal that wins, or that punishes the slowest wrong turn."""
