"""Mill as a PettingZoo environment. It needs the extra: `pip install "malom[pettingzoo]"`."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from ._arrays import ACTIONS
from ._encodings import MOST_IN_HAND, PLANES, planes
from ._errors import InputError
from ._native import Game, Position

__all__ = ["MillEnv", "env"]

_AGENTS = {"white": "player_0", "black": "player_1"}


class MillEnv(AECEnv):  # type: ignore[misc]
    """One `Game`, an action at a time, so a player who closes a mill acts twice.

    White is `player_0`. The end gives 1 to the winner and -1 to the loser. An illegal action raises
    `InputError`, and changes nothing. The arguments are those of `Game`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "malom_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        position: Position | str | None = None,
        variant: str | None = None,
        *,
        move_limit: int | None = 100,
        repetitions: int | None = 3,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise InputError('render_mode: it must be "ansi" or None')
        self.render_mode = render_mode
        self._start = Game(position, variant, move_limit=move_limit, repetitions=repetitions)
        if self._start.is_over:
            raise InputError("position: the game is over there")
        self.game = self._start.copy()
        self.possible_agents = list(_AGENTS.values())
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in self.possible_agents:
            board = spaces.Box(0, MOST_IN_HAND, PLANES, np.int8)
            mask = spaces.Box(0, 1, (ACTIONS,), np.int8)
            self.action_spaces[agent] = spaces.Discrete(ACTIONS)
            self.observation_spaces[agent] = spaces.Dict(observation=board, action_mask=mask)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed changes nothing."""
        self.game = self._start.copy()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = _AGENTS[self.game.position.side_to_move]

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """The planes as that agent sees them, and its legal actions."""
        row, mask = self.game.row(), np.zeros(ACTIONS, np.int8)
        if agent == _AGENTS[self.game.position.side_to_move]:
            mask[self.game.legal_actions] = 1
        row[4] = self.possible_agents.index(agent)
        return {"observation": planes([row])[0], "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise InputError("action: it must be a number while the game goes on")
        self.game.push(action)
        if winner := self.game.winner:
            self.rewards = {it: 1.0 if side == winner else -1.0 for side, it in _AGENTS.items()}
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.agent_selection = _AGENTS[self.game.position.side_to_move]
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The position's text. In a notebook, `game` draws itself."""
        return str(self.game.position) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""


def env(*arguments: Any, **options: Any) -> AECEnv:
    """A `MillEnv` that refuses calls before `reset`."""
    return OrderEnforcingWrapper(MillEnv(*arguments, **options))
