"""How well a policy plays: position by position, and in games."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import whole_numbers
from ._arrays import ACTIONS, ILLEGAL, NOT_COVERED, PHASES, ROWS_IN_A_PART, native_form, phases
from ._errors import InputError
from ._native import Game, MatchScore, PhaseScore, Position, Score, action_name

if TYPE_CHECKING:
    from ._database import Database

Policy = Callable[[NDArray[np.uint32]], ArrayLike]
"""For N rows it gives N actions, or N times 624 merits, of which the highest legal one counts."""


def _chosen(
    policy: Policy, rows: NDArray[np.uint32], legal: NDArray[np.bool_], variant: str
) -> NDArray[np.integer[Any]]:
    answer = np.asarray(policy(rows.copy()))
    if answer.shape == legal.shape and answer.dtype.kind in "biuf":
        if np.isnan(answer[legal]).any():
            raise InputError("policy: the merit of a legal action is NaN")
        highest = np.where(legal, answer, -np.inf).max(axis=1, keepdims=True)
        return np.asarray((legal & (answer >= highest)).argmax(axis=1))
    if answer.shape != (len(rows),):
        raise InputError(
            f"policy: it must give numbers of shape ({len(rows)},) or {legal.shape}, "
            f"not {answer.dtype} of shape {answer.shape}"
        )
    actions = whole_numbers("policy", answer, ACTIONS)
    is_legal = legal[np.arange(len(rows)), actions]
    if not is_legal.all():
        place = is_legal.argmin()
        position = Position.from_row(rows[place], variant)
        raise InputError(f'policy: {action_name(actions[place])} is illegal in "{position}"')
    return actions


def _tally(database: "Database", policy: Policy, rows: NDArray[np.uint32]) -> NDArray[np.int64]:
    """For each phase: the rows with a choice, those kept, those best, those with no known best."""
    values = database.action_outcomes(rows)
    for row in rows[(values == NOT_COVERED).any(axis=1)]:
        # This raises the error that names what is missing.
        position = Position.from_row(row, database.variant)
        for turn in position.turns():
            database.probe(position.play(turn))
    highest = values.max(axis=1, keepdims=True)
    has_choice = ((values != ILLEGAL) & (values < highest)).any(axis=1)
    rows, values, highest = rows[has_choice], values[has_choice], highest[has_choice, 0]
    tally = np.zeros((len(PHASES), 4), np.int64)
    if len(rows):
        played = np.arange(len(rows)), _chosen(policy, rows, values != ILLEGAL, database.variant)
        best = database.best_actions(rows)
        marks = [np.ones(len(rows), bool), values[played] == highest, best[played], ~best.any(1)]
        np.add.at(tally, phases(rows, database.variant), np.stack(marks, axis=1))
    return tally


def _match(
    database: "Database", policy: Policy, opponent: str, count: int, seed: int
) -> MatchScore:
    """All games go on together, so that the policy sees many rows in a call."""
    games = [(Game(variant=database.variant), ("white", "black")[it % 2]) for it in range(count)]
    while True:
        for number, (game, side) in enumerate(games):
            while not game.is_over and game.position.side_to_move != side:
                game.push(database.reply(game, opponent, (seed * count + number) % (1 << 64)))
        waiting = [game for game, _ in games if not game.is_over]
        if not waiting:
            break
        rows = np.array([game.row() for game in waiting], np.uint32)
        legal = np.zeros((len(waiting), ACTIONS), bool)
        for mask, game in zip(legal, waiting, strict=True):
            mask[game.legal_actions] = True
        for place, action in enumerate(_chosen(policy, rows, legal, database.variant)):
            waiting[place].push(int(action))
    wins = sum(game.winner == side for game, side in games)
    draws = sum(game.winner is None for game, _ in games)
    return MatchScore._from_fields((opponent, wins, draws, count - wins - draws))


def score(
    database: "Database",
    policy: Policy,
    rows: NDArray[np.integer[Any]],
    matches: tuple[list[str], int, int],
    count: Callable[[int], object],
) -> Score:
    """`matches` is the opponents, the games against each, and the seed."""
    tally = np.zeros((len(PHASES), 4), np.int64)
    for first in range(0, len(rows), ROWS_IN_A_PART):
        part = native_form(rows[first : first + ROWS_IN_A_PART])
        tally += _tally(database, policy, part)
        count(len(part))
    by_phase = tuple(
        PhaseScore._from_fields((phase, total, kept / total, None if unknown else best / total))
        for phase, (total, kept, best, unknown) in zip(PHASES, tally.tolist(), strict=True)
        if total
    )
    total, kept = tally.sum(axis=0).tolist()[:2]
    opponents, games, seed = matches
    results = []
    for opponent in opponents if games else ():
        results.append(_match(database, policy, opponent, games, seed))
        count(games)
    error_rate = (total - kept) / total if total else None
    return Score._from_fields((error_rate, by_phase, tuple(results)))
