"""The words that results hold. A type checker refuses a comparison with any other."""

from typing import Literal

Outcome = Literal["win", "draw", "loss"]
Side = Literal["white", "black"]
Phase = Literal["placing", "moving", "flying"]
Strength = Literal["beginner", "club", "expert", "perfect"]
