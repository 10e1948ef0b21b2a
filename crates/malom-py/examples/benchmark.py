"""The speed of the package. docs/performance.md has the results.

It reads the whole game from MALOM_TABLES.
"""

import os
import resource
import subprocess
import sys
import time
import timeit
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import malom

Rows = NDArray[np.uint32]
MILLION = 1_000_000


def of_seeded_games(count: int) -> Rows:
    """The positions of games of random actions, each game in a stretch of its own."""
    rng, plies = np.random.default_rng(1), 100
    rows = malom.to_array(["startpos"] * (count // 60 + 1))
    games, found = np.arange(len(rows)), []
    for _ in range(plies):
        places, actions = np.nonzero(malom.legal_actions(rows))
        goes_on, firsts, choices = np.unique(places, return_index=True, return_counts=True)
        rows, games = rows[goes_on], games[goes_on]
        found.append((rows, games))
        rows = malom.next_positions(rows, actions[firsts + rng.integers(choices)])
    rows, games = (np.concatenate(column) for column in zip(*found, strict=True))
    return rows[np.argsort(games, kind="stable")][:count]


def rate(job: Callable[[malom.Database, int], object], count: int, memory: int) -> float:
    """The seconds for a million."""
    with malom.open(os.environ["MALOM_TABLES"], memory=memory) as database:
        start = time.perf_counter()
        job(database, count)
        return (time.perf_counter() - start) * MILLION / count


def batches(rows: Rows) -> None:
    """With no memory for a batch, a database takes its positions one by one, on one core."""
    jobs: list[tuple[str, Callable[[malom.Database, int], object], int, int]] = [
        ("outcomes", lambda it, count: it.outcomes(rows[:count]), 100_000, MILLION),
        ("action_outcomes", lambda it, count: it.action_outcomes(rows[:count]), 5_000, 200_000),
        ("balanced samples", lambda it, count: it.sample(count, balanced=True), 10_000, 300_000),
    ]
    for name, job, few, many in jobs:
        alone, together = rate(job, few, 0), rate(job, many, 1024)
        print(f"{name}: {together:.1f} s a million, {alone / together:.1f} times {alone:.0f} s")


def searches(rows: Rows) -> None:
    alone = rate(lambda it, count: it.outcomes(rows[:count]), 20_000, 0)
    jobs: list[tuple[str, Callable[[malom.Database, int], object]]] = [
        ("distances", lambda it, count: it.distances(rows[:count])),
        ("best_actions", lambda it, count: it.best_actions(rows[:count])),
        ("samples from play", lambda it, count: it.sample(count, play="beginner")),
    ]
    for name, job in jobs:
        seconds = rate(job, 5_000, 1024)
        print(f"{name}: {seconds:.0f} s a million, {seconds / alone:.1f} single outcomes each")


def peak_memory() -> None:
    """What ten million rows take beyond themselves. It runs apart, so that the peak is its own."""
    with malom.open(os.environ["MALOM_TABLES"], memory=256) as database:
        rows = np.tile(of_seeded_games(100_000), (100, 1))
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        database.outcomes(rows)
        added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"ten million outcomes with memory=256: the peak rose by {added >> 10} MiB")


def empty(position: malom.Position) -> None:
    pass


def one_probe() -> None:
    database = malom.Database([], "std")
    positions = [malom.Position.from_row(row) for row in database.sample(10_000)[0]]
    names = {"database": database, "empty": empty, "positions": positions}

    # The three take turns, so that a slow moment of the machine falls on all alike.
    timers = [
        timeit.Timer(f"for position in positions: {call}", globals=names)
        for call in ("pass", "empty(position)", "database.probe(position)")
    ]
    rounds = np.array([[timer.timeit(1) for timer in timers] for _ in range(1000)])
    loop, call, probe = rounds.min(axis=0) / len(positions) * 1e9
    call, probe = call - loop, probe - loop
    print(f"one probe of 3v3: {probe:.0f} ns, {probe / call:.1f} times an empty call")


def main() -> None:
    if sys.argv[1:] == ["memory"]:
        peak_memory()
        return
    subprocess.run([sys.executable, __file__, "memory"], check=True)
    one_probe()
    rows = of_seeded_games(MILLION)
    batches(rows)
    searches(rows)


if __name__ == "__main__":
    main()
