"""Scoring, the environment, and OpenSpiel's actions."""

import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test

import malom
from malom.env import env


def test_the_best_actions_score_perfectly_and_the_worst_never_do(small_game):
    rows, _ = small_game.sample(1500, play="beginner")
    perfect = small_game.score(small_game.best_actions, rows, games=4)
    assert perfect.error_rate == 0 and {(it.optimal, it.best) for it in perfect.phases} == {(1, 1)}
    assert [(it.wins + it.draws, it.losses) for it in perfect.matches] == [(4, 0)] * 4

    def worst(rows):
        values = small_game.action_outcomes(rows)
        return np.where(values == malom.ILLEGAL, 2, values).argmin(axis=1)

    score = small_game.score(worst, rows, opponents="perfect", games=4)
    assert score.error_rate == 1 and score.matches[0].wins == 0


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda rows: np.full(len(rows), 623), "xc3 is illegal in"),
        (lambda rows: np.zeros((len(rows), 600)), "shape"),
        (lambda rows: np.full((len(rows), 624), np.nan), "NaN"),
    ],
)
def test_a_faulty_policy_is_told_its_fault(policy, cause):
    with pytest.raises(malom.InputError, match=cause):
        malom.open().score(policy, malom.to_array(["f6,g7,b2/b4,f2,d2 w"]), games=0)


def test_a_score_never_leaves_out_what_is_not_covered():
    with pytest.raises(malom.NotCoveredError):
        malom.open().score(malom.legal_actions, malom.to_array(["startpos"]), games=0)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("variant", ["std", "sanmill-morabaraba"])
def test_the_environment_passes_pettingzoos_own_test(variant):
    api_test(env(variant=variant, render_mode="ansi"), num_cycles=300)


def test_a_mill_is_two_steps_of_one_agent_and_the_end_pays():
    mill = env("a7,d7,g4/a4,b6,d6 w")
    mill.reset()
    with pytest.raises(malom.InputError):
        mill.step(malom.action_number("xa4"))
    for action in malom.action_numbers("g4-g7xa4"):
        assert mill.agent_selection == "player_0" and mill.last()[0]["action_mask"][action]
        assert not mill.observe("player_1")["action_mask"].any()
        mill.step(action)
    rewards = {}
    for agent in mill.agent_iter():
        rewards[agent] = mill.last()[1]
        mill.step(None)
    assert rewards == {"player_0": 1, "player_1": -1}


def test_openspiel_has_the_same_legal_actions_and_winners():
    rng, theirs = random.Random(1), pyspiel.load_game("nine_mens_morris")
    won = 0
    for _ in range(200):
        state, game = theirs.new_initial_state(), malom.Game(move_limit=None, repetitions=None)
        while not state.is_terminal() and not game.is_over:
            assert sorted(malom.to_openspiel(game.legal_actions)) == state.legal_actions()
            assert game.row()[4] == state.current_player()
            action = rng.choice(state.legal_actions())
            game.push(malom.from_openspiel(action, game.position.removal_pending))
            state.apply_action(action)
        assert state.returns()[0] == {"white": 1, None: 0, "black": -1}[game.winner]
        won += game.is_over
    assert won > 50
    # Any symmetry would pass the above, so this holds the board as OpenSpiel prints it.
    state = theirs.new_initial_state()
    state.apply_action(malom.to_openspiel(malom.action_number("d7")))
    assert str(state).startswith(".------W------.")


def test_the_example_learns_and_keeps_its_splits_apart(small_game):
    script = Path(__file__).parents[1] / "examples/training_set.py"
    options = ["--variant", small_game.variant, "--db", *small_game.folders]
    options += ["--positions", "4000", "--steps", "400", "--games", "2"]
    printed = subprocess.check_output([sys.executable, script, *options], text=True)
    before, after = map(float, re.findall(r"([\d.]+)% of its actions", printed))
    assert ", 0 shared" in printed and "perfect: 0 won" in printed and after < 0.9 * before
