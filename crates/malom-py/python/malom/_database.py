"""Opening a database, and asking it."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import ACTIONS, COLUMNS, as_rows
from ._errors import InputError
from ._native import Position
from ._results import GameReview, Line, Move, Puzzle, ReviewedTurn

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_native.before_fork, after_in_child=_native.after_fork)


def listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _within(name: str, number: int, least: int, bits: int) -> int:
    if not least <= number < 1 << bits:
        raise InputError(f"{name}: {number} is not from {least} to {(1 << bits) - 1}")
    return number


def _range(name: str, ends: tuple[int, int] | None) -> tuple[int, int] | None:
    return (
        None
        if ends is None
        else (_within(name, ends[0], 0, 32), _within(name, ends[1], ends[0], 32))
    )


@dataclass(frozen=True)
class _Wanted:
    sectors: list[str]
    phase: str | None
    outcomes: list[str]
    distance: tuple[int, int] | None
    balanced: bool = False


class Database(_native.Handle):
    """Tables and sector files, from `open`.

    Threads may share it, and processes inherit or unpickle it. A position is a `Position` or its
    text.
    """

    __slots__ = ()

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type["Database"], tuple[list[Path], str]]:
        return Database, (self.folders, self.variant)

    def __repr__(self) -> str:
        return f"<Database of {self.variant} in {[str(folder) for folder in self.folders]}>"

    def moves(
        self, position: Position | str, *, distance: bool = False, traps: bool = False
    ) -> list[Move]:
        """Every legal turn, best first.

        With `distance`, only the quickest wins are best, so playing those wins the game. With
        `traps`, a drawing turn tells how many of the replies lose.
        """
        names = [field.name for field in fields(Move) if field.name != "turn"]
        turns = json.loads(self._moves(position, distance, traps))["moves"]
        return [Move(turn=turn["move"], **{it: turn.get(it) for it in names}) for turn in turns]

    def line(self, position: Position | str, *, move_limit: int | None = None) -> Line:
        """Best play. `move_limit` is the plies without a placement or removal that draw."""
        limit = None if move_limit is None else _within("move_limit", move_limit, 1, 16)
        text, variant = self._line(position, limit)
        line = json.loads(text)
        return Line(
            outcome=line["outcome"],
            turns=tuple(step["move"] for step in line["line"]),
            positions=tuple(Position(step["position"], variant) for step in line["line"]),
            end=line["end"],
        )

    def review(
        self,
        record: str,
        *,
        position: Position | str | None = None,
        variant: str | None = None,
        move_limit: int | None = 100,
        repetitions: int | None = 3,
    ) -> list[GameReview]:
        """Judges each game in a text, such as PGN or "d2 d6 f4", with its variations.

        What is passed over is warned of. So is an illegal turn, or a game that cannot be read: that
        game has its `error`, and the others go on. `InputError` means that none could be read.

        `position` is where a game starts, if the record does not say. `variant` is the game to
        judge it as, even if the record names rules that the database does not hold.

        A game is drawn after `move_limit` plies without a placement or removal, or when a position
        has come `repetitions` times. None or 0 drops a rule.
        """
        limits = (
            _within("move_limit", move_limit or 0, 0, 16),
            _within("repetitions", repetitions or 0, 0, 16),
        )
        start = None if position is None else str(position)
        games = json.loads(self._review(record, start, variant, limits))
        if all("refusal" in game for game in games):
            raise InputError(games[0]["refusal"] if games else "record: it has no turn")
        for number, game in enumerate(games, 1):
            for note in [game["refusal"]] if "refusal" in game else game["notes"]:
                warnings.warn(f"game {number}: {note}" if len(games) > 1 else note, stacklevel=2)
        return [_game_review(game) for game in games]

    def puzzles(
        self,
        count: int,
        *,
        seed: int = 0,
        sectors: str | Iterable[str] = (),
        phase: str | None = None,
        goal: str | None = None,
        length: tuple[int, int] | None = None,
    ) -> list[Puzzle]:
        """Positions in which one turn alone wins or draws.

        `goal` is "win" or "draw", and `length` the least and the most plies. The rest is as in
        `sample`.
        """
        wanted = _Wanted(listed(sectors), phase, listed(goal or ()), _range("length", length))
        found = self._puzzles(_within("count", count, 0, 32), wanted, _within("seed", seed, 0, 64))
        return [
            Puzzle(
                position=Position(puzzle["position"], puzzle["variant"]),
                goal=puzzle["goal"],
                answer=puzzle["answer"],
                length=puzzle["length"],
            )
            for puzzle in json.loads(found)
        ]

    def sample(
        self,
        count: int,
        *,
        seed: int = 0,
        balanced: bool = False,
        sectors: str | Iterable[str] = (),
        phase: str | None = None,
        outcomes: str | Iterable[str] = (),
        to_removal: tuple[int, int] | None = None,
    ) -> tuple[NDArray[np.uint32], NDArray[np.int8]]:
        """Rows of positions, drawn evenly from all that is covered, and their outcomes.

        No two have the same key. With `balanced`, the outcomes take turns. A sector is such as
        "5v5", and a phase is "placing", "moving" or "flying". It raises `InputError` for what
        cannot exist. If the positions run out or are too rare, it warns with the cause.
        """
        distance = _range("to_removal", to_removal)
        wanted = _Wanted(listed(sectors), phase, listed(outcomes), distance, balanced)
        rows, labels = self._sample(
            _within("count", count, 0, 32), wanted, _within("seed", seed, 0, 64)
        )
        return rows.reshape(-1, COLUMNS), labels

    def outcomes(self, positions: ArrayLike) -> NDArray[np.int8]:
        """For each row, 1, 0 or -1 if the side to move wins, draws or loses, or `NOT_COVERED`."""
        return self._outcomes(as_rows(positions))

    def action_outcomes(self, positions: ArrayLike) -> NDArray[np.int8]:
        """For each row and each of the `ACTIONS`, the outcome for the player who makes it.

        It is 1, 0, -1, `NOT_COVERED` or `ILLEGAL`. A mill is worth the best of its removals.
        """
        return self._action_outcomes(as_rows(positions)).reshape(-1, ACTIONS)


def _reviewed(turn: dict[str, Any], variant: str) -> ReviewedTurn:
    return ReviewedTurn(
        ply=turn["ply"],
        position=Position(turn["position"], variant),
        turn=turn["move"],
        outcome=turn["outcome"],
        mistake=turn["mistake"],
        better=tuple(turn["better"]),
        marks=tuple(turn["marks"]),
        comments=tuple(turn["comments"]),
        variations=tuple(
            tuple(_reviewed(other, variant) for other in line)
            for line in turn.get("variations", ())
        ),
    )


def _game_review(game: dict[str, Any]) -> GameReview:
    if "refusal" in game:
        return GameReview(error=game["refusal"])
    totals = game["totals"]
    return GameReview(
        white=totals["white_name"],
        black=totals["black_name"],
        tags=tuple((name, text) for name, text in totals["tags"]),
        comments=tuple(game["comments"]),
        turns=tuple(_reviewed(turn, game["variant"]) for turn in game["turns"]),
        result=totals["result"],
        deciding_ply=totals["deciding_ply"],
        summary=game["summary"],
        pgn=game["pgn"],
        error=totals["error"],
    )


def open(*folders: str | os.PathLike[str], variant: str = "std") -> Database:
    """Opens packed files, and folders of tables and sector files. 3v3 is built in.

    With none, it takes the one that MALOM_DB names, or else the one that `solve` writes to.
    """
    if not folders and (named := os.environ.get("MALOM_DB")):
        folders = (named,)
    elif not folders and (usual := _native.data_folder()) and usual.exists():
        folders = (usual,)
    database = Database([Path(folder).absolute() for folder in folders], variant)
    for remark in database._remarks():
        warnings.warn(remark, stacklevel=2)
    return database
