"""Positions and actions in other forms: as planes, turned and mirrored, and as in OpenSpiel."""

from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import whole_numbers
from ._arrays import ACTIONS, as_rows, in_parts
from ._errors import InputError

SYMMETRIES: Final = 16
"""Four quarter turns, each mirrored or not, each with the outer and inner rings swapped or not."""
PLANES: Final = (6, 7, 7)
MOST_IN_HAND: Final = 12

_SQUARES = np.arange(24)
_NAMES = [_native.action_name(bit) for bit in range(24)]
_RANKS_FROM_THE_TOP = np.array([7 - int(name[1]) for name in _NAMES])
_FILES = np.array([ord(name[0]) - ord("a") for name in _NAMES])
_FIRST_REMOVAL = 600


def _renumbered(squares: NDArray[np.int64], first_removal: int) -> NDArray[np.int64]:
    """What becomes of each action if each square gets that number."""
    moves = 24 + 24 * squares[:, None] + squares[None, :]
    return np.concatenate([squares, moves.ravel(), first_removal + squares])


_IMAGES = np.array([_renumbered(np.array(it), _FIRST_REMOVAL) for it in _native.symmetries()])
# OpenSpiel numbers the points as one reads, and has one number for placing and for removing.
_IN_READING_ORDER = np.lexsort((_FILES, _RANKS_FROM_THE_TOP))
_TO_OPENSPIEL = _renumbered(np.argsort(_IN_READING_ORDER), 0)
_FROM_OPENSPIEL = _renumbered(_IN_READING_ORDER, _FIRST_REMOVAL)


def _checked(part: NDArray[np.uint32], first: int) -> NDArray[np.uint32]:
    """What a row of any game must be."""
    most = [(1 << 24) - 1] * 2 + [MOST_IN_HAND] * 2 + [1, 1]
    is_bad = (part > most).any(axis=1) | (part[:, 0] & part[:, 1] > 0)
    if is_bad.any():
        place = int(is_bad.argmax())
        raise InputError(f"positions[{first + place}]: {part[place].tolist()} is not a position")
    return part


def planes(positions: ArrayLike) -> NDArray[np.int8]:
    """For each row, six planes of 7 by 7, with a7 first and 0 where the board has no point.

    They hold the stones of the side to move, those of the other side, the empty points, the count
    in the hand of each side, and 1 if a removal is pending.
    """

    def of_part(part: NDArray[np.uint32], first: int) -> NDArray[np.int8]:
        is_white = _checked(part, first)[:, 4:5] == 0
        rows = np.where(is_white, part, part[:, [1, 0, 3, 2, 4, 5]])
        points = np.empty((len(rows), PLANES[0], 24), np.int8)
        points[:, :2] = rows[:, :2, None] >> _SQUARES & 1
        points[:, 2] = 1 - points[:, 0] - points[:, 1]
        points[:, 3:] = rows[:, [2, 3, 5], None]
        boards = np.zeros((len(rows), *PLANES), np.int8)
        boards[:, :, _RANKS_FROM_THE_TOP, _FILES] = points
        return boards

    return in_parts(of_part, positions, np.int8, PLANES)


def _for_each(name: str, given: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    try:
        return np.broadcast_to(given, shape)
    except ValueError:
        raise InputError(f"{name}: its shape is {given.shape}, not () or {shape}") from None


def transform(positions: ArrayLike, symmetry: ArrayLike) -> NDArray[np.uint32]:
    """The rows under one of the `SYMMETRIES`, or each under its own. Number 0 changes nothing."""
    rows = as_rows(positions)
    numbers = _for_each("symmetry", whole_numbers("symmetry", symmetry, SYMMETRIES), (len(rows),))

    def of_part(part: NDArray[np.uint32], first: int) -> NDArray[np.uint32]:
        turned, images = _checked(part, first).copy(), _IMAGES[:, :24]
        stones = part[:, :2, None] >> _SQUARES & 1
        turned[:, :2] = (stones << images[numbers[first : first + len(part)], None]).sum(axis=2)
        return turned

    return in_parts(of_part, rows, np.uint32, rows.shape[1:])


def transform_actions(actions: ArrayLike, symmetry: ArrayLike) -> NDArray[np.int64]:
    """The actions that do the same in the positions that `transform` gives."""
    numbers = whole_numbers("actions", actions, ACTIONS)
    chosen = _for_each("symmetry", whole_numbers("symmetry", symmetry, SYMMETRIES), numbers.shape)
    return np.asarray(_IMAGES[chosen, numbers])


def to_openspiel(actions: ArrayLike) -> NDArray[np.int64]:
    """The numbers of those actions in OpenSpiel's `nine_mens_morris`."""
    return np.asarray(_TO_OPENSPIEL[whole_numbers("actions", actions, ACTIONS)])


def from_openspiel(actions: ArrayLike, removal_pending: ArrayLike) -> NDArray[np.int64]:
    """The way back. Its number of a point means a removal if one is pending, else a placement."""
    numbers = whole_numbers("actions", actions, _FIRST_REMOVAL).astype(np.int64)
    removes = _for_each("removal_pending", np.asarray(removal_pending, bool), numbers.shape)
    return np.asarray(_FROM_OPENSPIEL[numbers + _FIRST_REMOVAL * (removes & (numbers < 24))])
