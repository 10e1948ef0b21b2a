import pytest

import malom


@pytest.fixture(autouse=True)
def no_tables_of_the_user(tmp_path, monkeypatch):
    monkeypatch.delenv("MALOM_DB", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    return malom.solve("std_3_3_1_1", out=tmp_path_factory.mktemp("tables"), progress=False)
