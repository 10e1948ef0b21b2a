"""Many positions as one array, with a row of six whole numbers for each.

The columns are White's stones, Black's stones, White's hand, Black's hand, the side to move (0 for
White), and 1 if a removal is pending. Stones are masks of 24 bits.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Final, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import whole_numbers
from ._errors import InputError
from ._progress import counting

ACTIONS: Final = 624
"""The number of actions: 24 placements, 24 times 24 moves, and 24 removals."""
NOT_COVERED: Final = -128
"""Stands in an array for a value that no file has."""
ILLEGAL: Final = -127
"""Stands in an array for the outcome of an action that is not legal."""
PHASES: Final = ("placing", "moving", "flying")
"""The names of the numbers that `phases` gives."""

COLUMNS: Final = 6
ROWS_IN_A_PART: Final = 1 << 14

Scalar = TypeVar("Scalar", bound=np.generic)


def as_rows(positions: ArrayLike) -> NDArray[np.integer[Any]]:
    rows = whole_numbers("positions", positions)
    if rows.shape == (0,):
        return rows.reshape(0, COLUMNS)
    if rows.ndim != 2 or rows.shape[1] != COLUMNS:
        raise InputError(f"positions: its shape is {rows.shape}, not (N, {COLUMNS})")
    return rows


def native_form(numbers: NDArray[np.integer[Any]]) -> NDArray[np.uint32]:
    return np.require(numbers, np.uint32, ["C", "A"])


def in_parts(
    job: Callable[[NDArray[np.uint32], int], NDArray[Scalar]],
    positions: ArrayLike,
    dtype: type[Scalar],
    width: tuple[int, ...] = (),
    size: int = ROWS_IN_A_PART,
    out: NDArray[Scalar] | None = None,
    progress: bool = False,
) -> NDArray[Scalar]:
    """Gives `job` so many rows at a time, with the place of the first, and joins its answers."""
    rows = as_rows(positions)
    shape = (len(rows), *width)
    if out is None:
        out = np.empty(shape, dtype)
    elif not (
        isinstance(out, np.ndarray)
        and (out.shape, out.dtype, out.flags.writeable) == (shape, np.dtype(dtype), True)
    ):
        raise InputError(f"out: it must be a writable {np.dtype(dtype)} array of shape {shape}")
    with counting(progress, len(rows), "positions") as count:
        for first in range(0, len(rows), size):
            part = native_form(rows[first : first + size])
            out[first : first + size] = job(part, first).reshape(-1, *width)
            count(len(part))
    return out


def to_array(
    positions: Iterable[_native.Position | str], variant: str = "std"
) -> NDArray[np.uint32]:
    """The rows of some positions of one variant. `Position.from_row` is the way back."""
    game = _native.game_name(variant)
    if isinstance(positions, str | _native.Position):
        raise InputError("positions: it must be a list of them, not one")
    rows: list[Sequence[int]] = []
    for given in positions:
        position = _native.Position(given, variant) if isinstance(given, str) else given
        if not isinstance(position, _native.Position):
            raise TypeError(f"positions[{len(rows)}]: it must be a Position or a str")
        if position.variant != game:
            raise InputError(f"positions[{len(rows)}]: it is of {position.variant}, not {variant}")
        rows.append(position.row())
    return np.array(rows, np.uint32).reshape(-1, COLUMNS)


def canonical_keys(positions: ArrayLike, variant: str = "std") -> NDArray[np.uint64]:
    """`Position.key` for each row."""
    return in_parts(partial(_native.canonical_keys, variant=variant), positions, np.uint64)


def phases(positions: ArrayLike, variant: str = "std") -> NDArray[np.int8]:
    """For each row, the place of its phase in `PHASES`."""
    return in_parts(partial(_native.phases, variant=variant), positions, np.int8)


def legal_actions(positions: ArrayLike, variant: str = "std") -> NDArray[np.bool_]:
    """For each row, which of the `ACTIONS` are legal. A mill's removal is an action of its own."""
    return in_parts(
        partial(_native.legal_actions, variant=variant), positions, np.bool_, (ACTIONS,)
    )


def next_positions(
    positions: ArrayLike, actions: ArrayLike, variant: str = "std"
) -> NDArray[np.uint32]:
    """Each row after its action. After a mill, the same side is to move, with a removal pending."""
    rows, numbers = as_rows(positions), whole_numbers("actions", actions)
    if numbers.shape != (len(rows),):
        raise InputError(f"actions: its shape is {numbers.shape}, not ({len(rows)},)")

    def played(part: NDArray[np.uint32], first: int) -> NDArray[np.uint32]:
        own = native_form(numbers[first : first + len(part)])
        return _native.next_positions(part, first, variant, own)

    return in_parts(played, rows, np.uint32, (COLUMNS,))
