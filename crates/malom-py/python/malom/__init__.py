"""Perfect play for Nine Men's Morris.

>>> import malom
>>> malom.open().probe("f6,g7,b2/b4,f2,d2 w").plies
7

Three stones against three is built in. `solve` adds the whole game, in minutes.
"""

from . import _native
from ._arrays import (
    ACTIONS,
    ILLEGAL,
    NOT_COVERED,
    PHASES,
    canonical_keys,
    legal_actions,
    next_positions,
    phases,
    to_array,
)
from ._database import Database, open
from ._encodings import (
    SYMMETRIES,
    from_openspiel,
    planes,
    to_openspiel,
    transform,
    transform_actions,
)
from ._errors import DamagedFileError, Error, InputError, NotCoveredError
from ._native import (
    Evaluation,
    Game,
    GameReview,
    Line,
    MatchScore,
    Move,
    PhaseScore,
    PlayerReport,
    Position,
    Puzzle,
    Reason,
    Report,
    ReviewedTurn,
    Score,
    action_name,
    action_number,
    action_numbers,
    data_folder,
)
from ._scoring import Policy
from ._solve import pack, solve
from ._types import Outcome

__version__ = _native.VERSION

__all__ = [
    "ACTIONS",
    "ILLEGAL",
    "NOT_COVERED",
    "PHASES",
    "SYMMETRIES",
    "DamagedFileError",
    "Database",
    "Error",
    "Evaluation",
    "Game",
    "GameReview",
    "InputError",
    "Line",
    "MatchScore",
    "Move",
    "NotCoveredError",
    "Outcome",
    "PhaseScore",
    "PlayerReport",
    "Policy",
    "Position",
    "Puzzle",
    "Reason",
    "Report",
    "ReviewedTurn",
    "Score",
    "action_name",
    "action_number",
    "action_numbers",
    "canonical_keys",
    "data_folder",
    "from_openspiel",
    "legal_actions",
    "next_positions",
    "open",
    "pack",
    "phases",
    "planes",
    "solve",
    "to_array",
    "to_openspiel",
    "transform",
    "transform_actions",
]
