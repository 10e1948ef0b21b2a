"""What Python adds to a probe. docs/performance.md has the results."""

import os
import subprocess
import timeit
from pathlib import Path

import numpy as np

import malom

MANIFEST = Path(__file__).parent.parent / "Cargo.toml"


def empty(position: malom.Position) -> None:
    pass


def main() -> None:
    # With no folder it has 3v3 alone, as the baseline has.
    database = malom.Database([], "std")
    boards, _ = database.sample(100_000)
    rows = boards[np.random.default_rng(1).integers(len(boards), size=1_000_000)]
    baseline = [
        "cargo",
        "run",
        "-q",
        "--release",
        "--manifest-path",
        os.fspath(MANIFEST),
        "--example",
        "batch",
    ]
    rust = float(
        subprocess.run(baseline, input=rows.tobytes(), stdout=subprocess.PIPE, check=True).stdout
    )
    python = min(timeit.repeat(lambda: database.outcomes(rows), number=1, repeat=15))
    print(f"a million positions: {python * 1e3:.1f} ms, {python / rust:.2f} times Rust")

    positions = [malom.Position.from_row(row) for row in rows[:10_000]]
    names = {"database": database, "empty": empty, "positions": positions}

    # The three take turns, so that a slow moment of the machine falls on all alike.
    timers = [
        timeit.Timer(f"for position in positions: {call}", globals=names)
        for call in ("pass", "empty(position)", "database.probe(position)")
    ]
    rounds = np.array([[timer.timeit(1) for timer in timers] for _ in range(1000)])
    loop, call, probe = rounds.min(axis=0) / len(positions) * 1e9
    call, probe = call - loop, probe - loop
    print(f"one probe: {probe:.0f} ns, {probe / call:.1f} times an empty call")


if __name__ == "__main__":
    main()
