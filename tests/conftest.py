import gc
import os
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
# Hundreds of tests start the real command, which should not compile the project each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's real files."""
    folder = os.environ.get("TUXARENA_CORPUS")
    if not folder:
        pytest.skip("TUXARENA_CORPUS is not set")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep caches, settings and saves out of the user's own folders."""
    home = tmp_path_factory.getbasetemp() / "homes" / uuid4().hex
    for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    for kind in ("APPDATA", "LOCAL_APPDATA"):
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{kind}", str(home / kind.lower()))


@pytest.fixture(autouse=True)
def silent_speaker(monkeypatch):
    """For each test anew, since importing PettingZoo chooses a real driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a game that runs in real time."""
    return (yield) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if not {"chromium", "corpus"}.isdisjoint(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """All that has been imported stays, and need not slow each collection of garbage."""
    gc.freeze()


def pytest_unconfigure():
    gc.unfreeze()


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skip as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _failed_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _failed_if_skipped((yield), collector.config)


def _failed_if_skipped(report, config):
    if report.skipped and config.getoption("--fail-on-skip"):
        report.outcome = "failed"
    return report
