import pytest

import malom


@pytest.fixture(autouse=True)
def no_tables_of_the_user(tmp_path, monkeypatch):
    monkeypatch.delenv("MALOM_DB", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    return malom.solve("std_3_3_1_1", out=tmp_path_factory.mktemp("tables"), progress=False)


@pytest.fixture(scope="session")
def small_game(tmp_path_factory):
    """All of a game with four stones a side."""
    variant = "std+stones-4"
    folder = malom.solve(out=tmp_path_factory.mktemp("small"), variant=variant, progress=False)
    return malom.open(folder, variant=variant)
