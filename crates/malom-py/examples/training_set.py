"""Samples positions from play, trains a small network on them, and measures it exactly.

It needs only numpy. It solves the game first, unless that has been done.
"""

import argparse
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

import malom

Rows = NDArray[np.uint32]
Floats = NDArray[np.float32]

IS_A_POINT = malom.planes(malom.to_array(["startpos"]))[0, 2] == 1
ALL_ACTIONS = np.arange(malom.ACTIONS)
# For each symmetry and each action of a turned position, the action of the original.
ORIGINALS = np.argsort([malom.transform_actions(ALL_ACTIONS, it) for it in range(16)], axis=1)


def features(rows: Rows) -> Floats:
    points = malom.planes(rows)[:, :, IS_A_POINT].astype(np.float32)
    return np.concatenate([points[:, :3].reshape(len(rows), -1), points[:, 3:, 0] / 3], axis=1)


class Network:
    """Two hidden layers. It gives a merit to each placement, move and removal."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.weights = [
            rng.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise([75, 256, 256, malom.ACTIONS])
        ]
        self.means = [np.zeros_like(it) for it in self.weights]
        self.squares = [np.zeros_like(it) for it in self.weights]

    def layers(self, rows: Rows) -> list[Floats]:
        values = [features(rows)]
        for weights in self.weights:
            values.append(np.maximum(values[-1], 0) @ weights[1:] + weights[0])
        return values

    def __call__(self, rows: Rows) -> Floats:
        return self.layers(rows)[-1]

    def learn(
        self, rows: Rows, legal: NDArray[np.bool_], best: NDArray[np.bool_], rate: float
    ) -> None:
        """One step of Adam, towards putting all weight on the best actions."""
        values = self.layers(rows)
        slope = (shares(values[-1], legal) - shares(values[-1], best)) / len(rows)
        for layer in reversed(range(len(self.weights))):
            gradient = np.vstack([slope.sum(axis=0), np.maximum(values[layer], 0).T @ slope])
            slope = (slope @ self.weights[layer][1:].T) * (values[layer] > 0)
            self.means[layer] += 0.1 * (gradient - self.means[layer])
            self.squares[layer] += 0.01 * (gradient**2 - self.squares[layer])
            self.weights[layer] -= rate * self.means[layer] / (self.squares[layer] + 1e-12) ** 0.5


def shares(merits: Floats, among: NDArray[np.bool_]) -> Floats:
    masked = np.where(among, merits, np.float32(-np.inf))
    weights = np.exp(masked - masked.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def count_shared(test: Rows, training: Rows) -> int:
    """The test rows that are trained on in any form. It uses no key, so it checks the keys."""
    seen = {row.tobytes() for row in training}
    forms = [malom.transform(test, symmetry) for symmetry in range(malom.SYMMETRIES)]
    return sum(any(form[place].tobytes() in seen for form in forms) for place in range(len(test)))


def show(title: str, score: malom.Score) -> None:
    print(f"{title}: {score.error_rate:.1%} of its actions change the outcome")
    for phase in score.phases:
        print(f"  {phase.phase}: {phase.optimal:.1%} optimal in {phase.positions} positions")
    for match in score.matches:
        print(f"  {match.opponent}: {match.wins} won, {match.draws} drawn, {match.losses} lost")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="std", help="std+stones-4 is solved in seconds")
    parser.add_argument("--positions", type=int, default=50_000)
    parser.add_argument("--steps", type=int, default=5_000)
    parser.add_argument("--games", type=int, default=20, help="against each opponent")
    parser.add_argument("--db", help="a folder or a file that has the game, so as not to solve it")
    options, rng = parser.parse_args(), np.random.default_rng(1)
    variant = options.variant

    with malom.open(options.db or malom.solve(variant=variant), variant=variant) as database:
        rows, _ = database.sample(options.positions, play="beginner", seed=1, progress=True)
        # A split by key puts all forms of a position on one side, so that turning the training
        # positions cannot make a test position.
        is_test = malom.canonical_keys(rows, variant) % 11 == 0
        test, training = rows[is_test], rows[~is_test]
        shared = count_shared(test, training)
        print(f"{len(training)} to train on, {len(test)} to test, {shared} shared")
        legal = malom.legal_actions(training, variant)
        best = database.best_actions(training, progress=True)

        network = Network(rng)
        show("untrained", database.score(network, test, games=0))
        for step in range(options.steps):
            some, symmetry = rng.integers(len(training), size=256), rng.integers(malom.SYMMETRIES)
            turned, originals = malom.transform(training[some], symmetry), ORIGINALS[symmetry]
            rate = 0.003 * (1 - step / options.steps)
            network.learn(turned, legal[some][:, originals], best[some][:, originals], rate)
        show("trained", database.score(network, test, games=options.games))


if __name__ == "__main__":
    main()
