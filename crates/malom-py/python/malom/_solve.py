"""Solving the game, with a progress bar."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from . import _native
from ._database import listed
from ._errors import InputError

# Python sees a Ctrl-C only in its main thread, so another one works. With just one, a new run
# waits until a stopped one has let go of the folder.
_workers: dict[int, ThreadPoolExecutor] = {}


def solve(
    sectors: str | Iterable[str] = (),
    *,
    out: str | os.PathLike[str] | None = None,
    variant: str = "std",
    distances: bool = True,
    progress: bool = True,
    force: bool = False,
) -> Path:
    """Writes the tables of the whole game, or of some sectors and all that they lead to.

    It returns the folder, which by default is the one that `open` reads. After a Ctrl-C, the same
    call carries on. With `force` it starts even if the memory or the disk seems too small.
    """
    # It is slow to import, and picks the bar that suits a terminal or a notebook.
    from tqdm.auto import tqdm

    folder = _native.data_folder() if out is None else Path(out)
    if folder is None:
        raise InputError("out: this user has no data folder, so name a folder")
    solver = _native.Solver()
    worker = _workers.setdefault(os.getpid(), ThreadPoolExecutor(1))
    run = worker.submit(solver.run, folder, listed(sectors), variant, distances, force)
    try:
        form = "solving: {percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
        with tqdm(total=1000, bar_format=form, smoothing=0, disable=not progress) as bar:
            while not run.done():
                wait([run], timeout=0.1)
                bar.update(int(1000 * solver.share) - bar.n)
    finally:
        solver.cancel()
    run.result()
    return folder
