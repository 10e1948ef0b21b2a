"""Makes a balanced training set, and scores a simple player on its test split."""

import numpy as np
from numpy.typing import NDArray

import malom


def greedy_player(positions: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Closes a mill if it can, and otherwise makes any legal action."""
    legal = malom.legal_actions(positions)
    rows, actions = np.nonzero(legal)
    merit = np.where(legal, np.random.default_rng(1).random(legal.shape), -1.0)
    merit[rows, actions] += malom.next_positions(positions[rows], actions)[:, 5]
    return np.asarray(merit.argmax(axis=1))


def main() -> None:
    with malom.open() as database:
        positions, outcomes = database.sample(750, balanced=True, seed=1)
        # A split by key stays clean, also when turned and mirrored boards are added to it later.
        keys = malom.canonical_keys(positions)
        is_test = keys % 7 == 0
        shared = np.intersect1d(keys[is_test], keys[~is_test])
        print(f"{np.sum(~is_test)} to train on, {np.sum(is_test)} to test, {len(shared)} shared")

        # In a lost position, every action keeps the outcome.
        is_scored = is_test & (outcomes >= 0)
        values = database.action_outcomes(positions[is_scored])
        played = values[np.arange(len(values)), greedy_player(positions[is_scored])]
        print(f"the player keeps the outcome in {np.mean(played == outcomes[is_scored]):.0%}")


if __name__ == "__main__":
    main()
