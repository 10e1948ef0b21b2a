"""A progress bar, for those who ask for one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def counting(show: bool, total: int | None, unit: str) -> Iterator[Callable[[int], object]]:
    """Gives a function that counts so many more as done."""
    if not show:
        yield lambda _: None
        return
    # It is slow to import, and picks the bar that suits a terminal or a notebook.
    from tqdm.auto import tqdm

    with tqdm(total=total, unit=f" {unit}") as bar:
        yield bar.update
