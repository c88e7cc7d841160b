import pytest

from tests.games.xtux.stage import write_map


@pytest.fixture
def arena(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("data"), entities=["SPAWN 64 64 0 0"])
