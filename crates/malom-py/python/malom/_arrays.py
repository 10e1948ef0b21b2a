"""Many positions as one array, with a row of six whole numbers for each.

The columns are White's stones, Black's stones, White's hand, Black's hand, the side to move (0 for
White), and 1 if a removal is pending. Stones are masks of 24 bits.
"""

from collections.abc import Iterable, Sequence
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError

ACTIONS: Final = 624
"""The number of actions: 24 placements, 24 times 24 moves, and 24 removals."""
NOT_COVERED: Final = -128
"""Stands in an array for an outcome that no file has."""
ILLEGAL: Final = -127
"""Stands in an array for the outcome of an action that is not legal."""

COLUMNS: Final = 6


def _whole_numbers(name: str, given: ArrayLike) -> NDArray[np.uint32]:
    if np.ma.is_masked(given):
        raise InputError(f"{name}: some of its numbers are masked")
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    if array.size and array.dtype.kind not in "iu":
        raise InputError(f"{name}: it must hold whole numbers, not {array.dtype}")
    if array.size and array.dtype != np.uint32 and (array.min() < 0 or array.max() >= 1 << 32):
        raise InputError(f"{name}: it has a number that is negative or too large")
    return np.require(array, np.uint32, ["C", "A"])


def as_rows(positions: ArrayLike) -> NDArray[np.uint32]:
    """The array as the native code takes it. It is copied only if it is not that already."""
    rows = _whole_numbers("positions", positions)
    if rows.shape == (0,):
        return rows.reshape(0, COLUMNS)
    if rows.ndim != 2 or rows.shape[1] != COLUMNS:
        raise InputError(f"positions: its shape is {rows.shape}, not (N, {COLUMNS})")
    return rows


def to_array(
    positions: Iterable[_native.Position | str], variant: str = "std"
) -> NDArray[np.uint32]:
    """The rows of some positions of one variant. `Position.from_row` is the way back."""
    game = _native.game_name(variant)
    if isinstance(positions, str):
        raise InputError("positions: it must be a list of them, not one text")
    rows: list[Sequence[int]] = []
    for given in positions:
        position = _native.Position(given, variant) if isinstance(given, str) else given
        if position.variant != game:
            raise InputError(f"positions[{len(rows)}]: it is of {position.variant}, not {variant}")
        rows.append(position.row())
    return np.array(rows, np.uint32).reshape(-1, COLUMNS)


def canonical_keys(positions: ArrayLike, variant: str = "std") -> NDArray[np.uint64]:
    """`Position.key` for each row."""
    return _native.canonical_keys(as_rows(positions), variant)


def legal_actions(positions: ArrayLike, variant: str = "std") -> NDArray[np.bool_]:
    """For each row, which of the `ACTIONS` are legal. A mill's removal is an action of its own."""
    return _native.legal_actions(as_rows(positions), variant).reshape(-1, ACTIONS)


def next_positions(
    positions: ArrayLike, actions: ArrayLike, variant: str = "std"
) -> NDArray[np.uint32]:
    """Each row after its action. After a mill, the same side is to move, with a removal pending."""
    rows, numbers = as_rows(positions), _whole_numbers("actions", actions)
    if numbers.shape != (len(rows),):
        raise InputError(f"actions: its shape is {numbers.shape}, not ({len(rows)},)")
    return _native.next_positions(rows, numbers, variant).reshape(-1, COLUMNS)
