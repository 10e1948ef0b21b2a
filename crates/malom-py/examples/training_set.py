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


def half_turned(positions: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Each ring of eight squares is a byte of the masks, so a half turn swaps its halves."""
    turned, masks = positions.copy(), positions[:, :2]
    turned[:, :2] = (masks & 0x0F0F0F) << 4 | (masks >> 4) & 0x0F0F0F
    return turned


def count_shared(test: NDArray[np.uint32], training: NDArray[np.uint32]) -> int:
    """The test rows that are trained on in either form. It uses no key, so it checks the keys."""
    seen = {row.tobytes() for row in np.concatenate([training, half_turned(training)])}
    return sum(row.tobytes() in seen for row in test)


def main() -> None:
    with malom.open() as database:
        positions, outcomes = database.sample(750, balanced=True, seed=1)
        # Half a turn of the board gives a position in another form, as a second source might.
        positions = np.concatenate([positions, half_turned(positions)])
        outcomes = np.concatenate([outcomes, outcomes])
        # A split by key puts all forms of a position on one side. One by row number would not.
        is_test = malom.canonical_keys(positions) % 7 == 0
        shared = count_shared(positions[is_test], positions[~is_test])
        print(f"{np.sum(~is_test)} to train on, {np.sum(is_test)} to test, {shared} shared")
        if shared:
            raise SystemExit("the training set has forms of test positions")

        # In a lost position, every action keeps the outcome.
        is_scored = is_test & (outcomes >= 0)
        values = database.action_outcomes(positions[is_scored])
        played = values[np.arange(len(values)), greedy_player(positions[is_scored])]
        print(f"the player keeps the outcome in {np.mean(played == outcomes[is_scored]):.0%}")


if __name__ == "__main__":
    main()
