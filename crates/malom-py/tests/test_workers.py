"""Threads, worker processes, and a Ctrl-C."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import malom

inherited = []


def with_the_inherited_one(rows):
    return inherited[-1].outcomes(rows)


def test_threads_and_workers_get_the_same_answers(tables):
    database = malom.open(tables)
    rows, expected = database.sample(4000)
    parts, stop = np.split(rows, 8), threading.Event()
    positions = [malom.Position.from_row(row) for row in rows[:20]]
    inherited.append(database)

    def keep_busy():
        while not stop.is_set():
            database.outcomes(rows)

    with ThreadPoolExecutor(4) as threads:
        # A fork then copies locks that are held.
        threads.submit(keep_busy)
        try:
            assert (np.concatenate(list(threads.map(database.outcomes, parts))) == expected).all()
            for method, job in [("fork", with_the_inherited_one), ("spawn", database.outcomes)]:
                with multiprocessing.get_context(method).Pool(2) as pool:
                    assert (np.concatenate(pool.map_async(job, parts).get(60)) == expected).all()
                    values = pool.map_async(database.probe, positions).get(60)
                    assert values == [database.probe(position) for position in positions]
        finally:
            stop.set()


@pytest.mark.parametrize(
    "call",
    [
        "best_actions(numpy.tile(rows, (10_000, 1)), progress=True)",
        "sample(10**9, play='expert', progress=True)",
    ],
)
def test_a_ctrl_c_stops_a_long_call(small_game, call):
    script = (
        "import signal, sys, numpy, malom; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); "
        "database = malom.open(sys.argv[1], variant=sys.argv[2]); "
        f"rows, _ = database.sample(100); database.{call}"
    )
    command = [sys.executable, "-c", script, *small_game.folders, small_game.variant]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        # The bar is drawn a second time only from inside the call.
        while child.stderr.readline().count("|") == 0 and child.poll() is None:
            pass
        child.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in child.communicate()[1]


def test_a_ctrl_c_stops_the_solver_and_the_next_call_resumes(tables, tmp_path):
    # A test run that a shell started in the background hands down an ignored SIGINT.
    script = (
        "import signal, sys, malom; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "malom.solve('6v6', out=sys.argv[1])"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path], stderr=subprocess.PIPE, text=True
    ) as child:
        while not (tmp_path / "std_3_4_0_0.wdl").exists() and child.poll() is None:
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        printed = child.communicate()[1]
    assert "solving:" in printed and "KeyboardInterrupt" in printed
    assert not (tmp_path / "std_5_5_0_0.wdl").exists()

    malom.solve("std_3_3_1_1", out=tmp_path, progress=False)
    for table in tables.iterdir():
        assert (tmp_path / table.name).read_bytes() == table.read_bytes()


@pytest.mark.parametrize("variant", ["lask", "mora"])
def test_another_game_is_solved_and_answered(variant, tmp_path):
    malom.solve(f"{variant}_3_3_0_0", out=tmp_path, variant=variant, progress=False)
    assert sorted(it.stem for it in tmp_path.glob("*.wdl")) == [f"{variant}_3_3_0_0"]
    # Only on Morabaraba's board does c5 close a mill.
    value = malom.open(tmp_path, variant=variant).probe_distance("a7,b6,g1/a4,d2,f6 w")
    assert (value.to_removal == 1) == (variant == "mora")
