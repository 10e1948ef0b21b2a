"""Solving the game, with a progress bar."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from . import _native
from ._arguments import texts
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
    folder = _named_or_usual("out", out)
    names = texts("sectors", sectors)
    _watch("solving", progress, lambda solver: solver.run(folder, names, variant, distances, force))
    return folder


def pack(
    out: str | os.PathLike[str],
    *,
    folder: str | os.PathLike[str] | None = None,
    variant: str = "std",
    progress: bool = True,
    force: bool = False,
) -> Path:
    """Turns a game's tables into the one small file `out`, which `open` takes, and returns it.

    `folder` is by default the one that `solve` writes to. The rest is as for `solve`.
    """
    tables, file = _named_or_usual("folder", folder), Path(out)
    _watch("packing", progress, lambda solver: solver.pack(tables, file, variant, force))
    return file


def _named_or_usual(argument: str, folder: str | os.PathLike[str] | None) -> Path:
    found = _native.data_folder() if folder is None else Path(folder)
    if found is None:
        raise InputError(f"{argument}: this user has no data folder, so name a folder")
    return found


def _watch(doing: str, progress: bool, job: Callable[[_native.Solver], None]) -> None:
    """Runs the job on another thread, so that this one can show its progress and take a Ctrl-C."""
    # It is slow to import, and picks the bar that suits a terminal or a notebook.
    from tqdm.auto import tqdm

    solver = _native.Solver()
    run = _workers.setdefault(os.getpid(), ThreadPoolExecutor(1)).submit(job, solver)
    try:
        form = doing + ": {percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
        with tqdm(total=1000, bar_format=form, smoothing=0, disable=not progress) as bar:
            while not run.done():
                wait([run], timeout=0.1)
                bar.update(int(1000 * solver.share) - bar.n)
    finally:
        solver.cancel()
    run.result()
