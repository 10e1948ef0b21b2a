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


@dataclass(frozen=True, kw_only=True)
class GameReview:
    """One game, judged."""

    white: str | None
    black: str | None
    turns: tuple[ReviewedTurn, ...]
    deciding_ply: int | None
    """That of the blunder after which the outcome stayed as it was."""
    summary: str
    pgn: str
    """The game with its mistakes marked and explained."""


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A position in which exactly one turn reaches the goal."""

    position: Position
    goal: str
    answer: str
    length: int | None
    """The plies to the removal that wins, or that punishes the slowest wrong turn."""
