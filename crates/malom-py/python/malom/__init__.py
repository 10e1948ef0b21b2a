"""Perfect play for Nine Men's Morris.

>>> import malom
>>> malom.open().probe("f6,g7,b2/b4,f2,d2 w").plies
7

Three stones against three is built in. `solve` adds the whole game, in minutes.
"""

from ._arrays import (
    ACTIONS,
    ILLEGAL,
    NOT_COVERED,
    canonical_keys,
    legal_actions,
    next_positions,
    to_array,
)
from ._database import Database, open
from ._errors import DamagedFileError, Error, InputError, NotCoveredError
from ._native import Evaluation, Position, action_name, action_number, data_folder
from ._results import GameReview, Line, Move, Puzzle, ReviewedTurn
from ._solve import pack, solve

__all__ = [
    "ACTIONS",
    "ILLEGAL",
    "NOT_COVERED",
    "DamagedFileError",
    "Database",
    "Error",
    "Evaluation",
    "GameReview",
    "InputError",
    "Line",
    "Move",
    "NotCoveredError",
    "Position",
    "Puzzle",
    "ReviewedTurn",
    "action_name",
    "action_number",
    "canonical_keys",
    "data_folder",
    "legal_actions",
    "next_positions",
    "open",
    "pack",
    "solve",
    "to_array",
]
