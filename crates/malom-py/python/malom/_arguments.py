"""Checks of what callers pass. Each message names the argument, and what it must be."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError


def _wrong_type(name: str, expected: str, given: object) -> TypeError:
    return TypeError(f"{name}: it must be {expected}, not {type(given).__name__}")


def text(name: str, given: str) -> str:
    if not isinstance(given, str):
        raise _wrong_type(name, "a str", given)
    return given


def text_or_none(name: str, given: str | None) -> str | None:
    return None if given is None else text(name, given)


def texts(name: str, given: str | Iterable[str]) -> list[str]:
    if not isinstance(given, Iterable):
        raise _wrong_type(name, "a str or a list of them", given)
    if isinstance(given, str):
        return [given]
    return [text(f"{name}[{place}]", item) for place, item in enumerate(given)]


def whole(name: str, given: int, least: int, bits: int) -> int:
    try:
        number = operator.index(given)
    except TypeError:
        raise _wrong_type(name, "a whole number", given) from None
    if not least <= number < 1 << bits:
        raise InputError(f"{name}: {number} is not from {least} to {(1 << bits) - 1}")
    return number


def span(name: str, ends: tuple[int, int] | None) -> tuple[int, int] | None:
    if ends is None:
        return None
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise TypeError(f"{name}: it must be a pair of the least and the most, such as (3, 9)")
    least = whole(name, ends[0], 0, 32)
    return least, whole(name, ends[1], least, 32)


def whole_numbers(name: str, given: ArrayLike, below: int = 1 << 32) -> NDArray[np.integer[Any]]:
    """An array is not copied."""
    if np.ma.is_masked(given):
        raise InputError(f"{name}: some of its numbers are masked")
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    if not array.size:
        return array.astype(np.uint32)
    if array.dtype.kind not in "iu":
        raise InputError(f"{name}: it must hold whole numbers, not {array.dtype}")
    if array.min() < 0 or int(array.max()) >= below:
        raise InputError(
            f"{name}: it has a number that is negative or too large; the most is {below - 1}"
        )
    return array
