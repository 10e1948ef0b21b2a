"""Opening a database, and asking it."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _scoring
from ._arguments import span, text, text_or_none, texts, whole
from ._arrays import ACTIONS, COLUMNS, as_rows, in_parts
from ._errors import InputError
from ._native import GameReview, Line, Move, Position, Puzzle, Report, Score
from ._progress import counting

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_native.before_fork, after_in_child=_native.after_fork)

_TURNS_OF_A_POSITION: Final = 16
"""About so many. A part with their outcomes is then about one batch."""
_SEARCHES_IN_A_PART: Final = 1 << 12


@dataclass(frozen=True)
class _Wanted:
    sectors: list[str]
    phase: str | None
    outcomes: list[str]
    distance: tuple[int, int] | None
    balanced: bool = False
    play: str | None = None


def _reading(
    variant: str | None,
    position: Position | str | None,
    move_limit: int | None,
    repetitions: int | None,
) -> tuple[str | None, str | None, int, int]:
    return (
        text_or_none("variant", variant),
        str(position) if isinstance(position, Position) else text_or_none("position", position),
        whole("move_limit", move_limit or 0, 0, 16),
        whole("repetitions", repetitions or 0, 0, 16),
    )


def _warn_of(notes: list[tuple[int, str]], are_several: bool) -> None:
    for number, note in notes:
        warnings.warn(f"game {number}: {note}" if are_several else note, stacklevel=3)


class Database(_native.Handle):
    """Packed files, tables and sector files, from `open`.

    Threads may share it, and processes inherit or unpickle it. A position is a `Position` or its
    text. A call on an array writes to `out` if that is given, such as a `numpy.memmap`.
    """

    __slots__ = ()

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type["Database"], tuple[list[Path], str, int]]:
        return Database, (self.folders, self.variant, self.memory)

    def __repr__(self) -> str:
        return f"<Database of {self.variant} in {[str(folder) for folder in self.folders]}>"

    def moves(
        self, position: Position | str, *, distance: bool = False, traps: bool = False
    ) -> list[Move]:
        """Every legal turn, best first.

        With `distance`, only the quickest wins are best, so playing those wins the game. With
        `traps`, a drawing turn tells how many of the replies lose.
        """
        return self._moves(position, distance, traps)

    def line(self, position: Position | str, *, move_limit: int | None = None) -> Line:
        """Best play. `move_limit` is the plies without a placement or removal that draw."""
        limit = None if move_limit is None else whole("move_limit", move_limit, 1, 16)
        return self._line(position, limit)

    def review(
        self,
        record: str,
        *,
        position: Position | str | None = None,
        variant: str | None = None,
        move_limit: int | None = 100,
        repetitions: int | None = 3,
        reasons: bool = True,
        progress: bool = False,
    ) -> list[GameReview]:
        """Judges each game in a text, such as PGN or "d2 d6 f4", with its variations.

        What is passed over is warned of. So is an illegal turn, or a game that cannot be read: that
        game has its `error`, and the others go on. `InputError` means that none could be read.

        `position` is where a game starts, if the record does not say. `variant` is the game to
        judge it as, even if the record names rules that the database does not hold.

        A game is drawn after `move_limit` plies without a placement or removal, or when a position
        has come `repetitions` times. None or 0 drops a rule. The `reasons` take most of the time.
        """
        reading = _reading(variant, position, move_limit, repetitions)
        with counting(progress, None, "games") as count:
            games, notes = self._review(text("record", record), reading, reasons, count)
        if not any(game.pgn for game in games):
            raise InputError(games[0].error if games else "record: it has no turn")
        _warn_of(notes, len(games) > 1)
        return games

    def report(
        self,
        record: str,
        *,
        position: Position | str | None = None,
        variant: str | None = None,
        move_limit: int | None = 100,
        repetitions: int | None = 3,
        progress: bool = False,
    ) -> Report:
        """What the games in a text show of each player. The arguments are those of `review`."""
        reading = _reading(variant, position, move_limit, repetitions)
        with counting(progress, None, "games") as count:
            report, notes = self._report(text("record", record), reading, count)
        if not report.players:
            raise InputError(notes[0][1] if notes else "record: it has no turn")
        _warn_of(notes, True)
        return report

    def puzzles(
        self,
        count: int,
        *,
        seed: int = 0,
        sectors: str | Iterable[str] = (),
        phase: str | None = None,
        goal: str | None = None,
        length: tuple[int, int] | None = None,
        theme: str | None = None,
        difficulty: tuple[int, int] | None = None,
        progress: bool = False,
    ) -> list[Puzzle]:
        """Positions from play in which one turn alone wins or draws.

        `goal` is "win" or "draw", and `theme` a kind of reason. `length` and `difficulty` are the
        least and the most plies. The rest is as in `sample`.
        """
        wanted = _Wanted(
            texts("sectors", sectors),
            text_or_none("phase", phase),
            [] if goal is None else [text("goal", goal)],
            span("length", length),
        )
        kind = text_or_none("theme", theme), span("difficulty", difficulty)
        total, seed = whole("count", count, 0, 32), whole("seed", seed, 0, 64)
        with counting(progress, total, "puzzles") as done:
            return self._puzzles((total, seed), wanted, kind, done)

    def sample(
        self,
        count: int,
        *,
        seed: int = 0,
        balanced: bool = False,
        play: str | None = None,
        sectors: str | Iterable[str] = (),
        phase: str | None = None,
        outcomes: str | Iterable[str] = (),
        to_removal: tuple[int, int] | None = None,
        progress: bool = False,
    ) -> tuple[NDArray[np.uint32], NDArray[np.int8]]:
        """Rows of positions, no two with the same key, and their outcomes.

        They are drawn evenly from all that is covered, or with `play` from games between opponents
        of that strength. With `balanced`, the outcomes take turns. A sector is such as "5v5", and a
        phase is "placing", "moving" or "flying". It raises `InputError` for what cannot exist. If
        the positions run out or are too rare, it warns with the cause.
        """
        wanted = _Wanted(
            texts("sectors", sectors),
            text_or_none("phase", phase),
            texts("outcomes", outcomes),
            span("to_removal", to_removal),
            bool(balanced),
            text_or_none("play", play),
        )
        total, seed = whole("count", count, 0, 32), whole("seed", seed, 0, 64)
        with counting(progress, total, "positions") as done:
            rows, labels = self._sample((total, seed), wanted, done)
        return rows.reshape(-1, COLUMNS), labels

    def outcomes(
        self, positions: ArrayLike, *, out: NDArray[np.int8] | None = None, progress: bool = False
    ) -> NDArray[np.int8]:
        """For each row, 1, 0 or -1 if the side to move wins, draws or loses, or `NOT_COVERED`."""
        size = self._batch_size()
        return in_parts(self._outcomes, positions, np.int8, (), size, out, progress)

    def distances(
        self, positions: ArrayLike, *, out: NDArray[np.int16] | None = None, progress: bool = False
    ) -> NDArray[np.int16]:
        """For each row, its `to_removal`. A draw has -1, and what is not known `NOT_COVERED`."""
        size = _SEARCHES_IN_A_PART
        return in_parts(self._distances, positions, np.int16, (), size, out, progress)

    def action_outcomes(
        self, positions: ArrayLike, *, out: NDArray[np.int8] | None = None, progress: bool = False
    ) -> NDArray[np.int8]:
        """For each row and each of the `ACTIONS`, the outcome for the player who makes it.

        It is 1, 0, -1, `NOT_COVERED` or `ILLEGAL`. A mill is worth the best of its removals.
        """
        size = self._batch_size() // _TURNS_OF_A_POSITION
        return in_parts(self._action_outcomes, positions, np.int8, (ACTIONS,), size, out, progress)

    def best_actions(
        self, positions: ArrayLike, *, out: NDArray[np.bool_] | None = None, progress: bool = False
    ) -> NDArray[np.bool_]:
        """For each row, which of the `ACTIONS` hold a draw, win soonest, or lose latest.

        A policy that keeps to them wins what is won. A row that is not covered has none.
        """
        size = _SEARCHES_IN_A_PART
        return in_parts(self._best_actions, positions, np.bool_, (ACTIONS,), size, out, progress)

    def score(
        self,
        policy: _scoring.Policy,
        positions: ArrayLike | None = None,
        *,
        opponents: str | Iterable[str] = ("beginner", "club", "expert", "perfect"),
        games: int = 20,
        seed: int = 0,
        progress: bool = False,
    ) -> Score:
        """The policy's share of right actions in each phase, and its games against each opponent.

        For N rows, `policy` gives N actions, or N times 624 merits, of which the highest legal one
        counts. The positions are by default 2,000 from beginners' games.
        """
        if not callable(policy):
            raise TypeError("policy: it must be a function of an array of positions")
        seed = whole("seed", seed, 0, 64)
        matches = texts("opponents", opponents), whole("games", games, 0, 16), seed
        for opponent in matches[0] if games else ():
            # What would stop a match is then told before the long part.
            self.reply(_native.Game(variant=self.variant), opponent)
        if positions is None:
            positions, _ = self.sample(2000, seed=seed, play="beginner")
        rows = as_rows(positions)
        with counting(progress, len(rows) + len(matches[0]) * games, "positions or games") as count:
            return _scoring.score(self, policy, rows, matches, count)


def open(*folders: str | os.PathLike[str], variant: str = "std", memory: int = 1024) -> Database:
    """Opens packed files, and folders of tables and sector files. 3v3 is built in.

    With none, it takes the one that MALOM_DB names, or else the one that `solve` writes to.
    `memory` is the MiB that a call on an array may work in. More is quicker.
    """
    if not folders and (named := os.environ.get("MALOM_DB")):
        folders = (named,)
    elif not folders and (usual := _native.data_folder()) and usual.exists():
        folders = (usual,)
    paths = [Path(folder).absolute() for folder in folders]
    database = Database(paths, variant, whole("memory", memory, 0, 24))
    for remark in database._remarks():
        warnings.warn(remark, stacklevel=2)
    return database
