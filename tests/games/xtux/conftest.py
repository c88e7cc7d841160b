import pytest

from tests.games.xtux.stage import FIELD, Stage, write_map


@pytest.fixture
def stage(tmp_path):
    """Starts a match on a small map. Players start at (100, 300) unless it says otherwise."""

    def start(
        *entities, rows=FIELD, mode="SAVETHEWORLD", events=(), objective=(), solid="", **rest
    ):
        if not any("SPAWN" in line for line in entities):
            entities = (f"SPAWN 100 {min(300, len(rows) * 64 - 64)} 64 0", *entities)
        path = write_map(
            tmp_path, rows, entities=entities, events=events, objective=objective, solid=solid
        )
        return Stage(path, mode, **rest)

    return start
